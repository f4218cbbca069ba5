//! The tick, and the state that it changes. Nothing here knows about files or clocks.
//!
//! Start at [`tick`], which reads top to bottom. The other files are its steps.

mod air;
mod body_size;
mod character;
mod contacts;
mod cruise;
mod events;
mod ground;
mod hooks;
mod host;
mod input;
mod intervention;
mod jump;
mod ledges;
mod mailbox;
mod packed;
mod slide;
mod spawn;
mod state;
mod tape;
mod tick;
mod vm;
mod wedge;

pub use character::Character;
pub use events::{Event, Events};
pub(crate) use events::{Log, TickEvent};
pub use input::Button;
pub use input::Input;
pub(crate) use intervention::Intervention;
pub(crate) use mailbox::BUILT_IN_EVENTS;
pub use state::ScriptValue;
pub use state::State;
pub(crate) use state::{Body, HoldPhase, mix, next_random};
pub(crate) use tape::{LONGEST_TAPE, Tape};
pub use vm::Vm;
