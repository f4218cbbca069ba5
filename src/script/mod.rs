//! The Lua sandbox and its bindings. The only user of `mlua`.
//! Nothing here knows about files or physics.

mod api;
mod arguments;
mod bindings;
mod bytecode;
mod definition;
mod drawing;
mod fault;
mod list;
#[allow(unsafe_code)]
mod locale;
#[allow(unsafe_code)]
mod machine;
mod memo;
mod native;
mod parameter;
mod program;
mod refusals;
mod request;
mod rewrite;
mod sandbox;
mod slot;
mod source;
mod usage;
mod value;

pub(crate) use api::{Field, Hook, Host, Sighting, Subject, SwitchOrder, ThingField, World};
pub(crate) use definition::Script;
pub use drawing::Drawing;
pub(crate) use list::{Attached, MOST_SCRIPTS, Scripts};
pub(crate) use parameter::Parameter;
pub(crate) use program::{Manner, Program};
pub(crate) use slot::{MOST_SLOTS, Slot};
pub(crate) use source::Source;
pub(crate) use value::Value;
