//! The tick, and the state that it changes. Nothing here knows about files or clocks.
//!
//! Start at `Tick::run`, which reads top to bottom. It calls the scripts, and leaves the physics to
//! the `Mover`, which knows no Lua.

mod bodies;
mod body;
mod cast;
mod character;
mod claims;
mod events;
mod hooks;
mod host;
mod input;
mod intervention;
mod launching;
mod mailbox;
mod mover;
mod packed;
mod queries;
mod random;
mod spawn;
mod state;
#[cfg(feature = "workbench")]
mod tape;
mod tick;
mod vm;
mod words;
mod world;

pub(crate) use bodies::{Bodies, Culprit, Failure, Player, Players, Round, ThingState};
pub(crate) use body::{Body, HoldPhase};
pub(crate) use cast::Cast;
pub use character::Character;
pub use events::{Event, Events};
pub(crate) use events::{Log, TickEvent};
pub use input::{Button, Input};
pub(crate) use intervention::{Act, Intervention};
#[cfg(feature = "workbench")]
pub(crate) use mailbox::BUILT_IN_EVENTS;
pub(crate) use mailbox::{Letter, Mailbox};
pub(crate) use packed::is_sound;
pub(crate) use random::{mix, next_random};
pub use state::{ScriptValue, State};
#[cfg(feature = "workbench")]
pub(crate) use tape::{LONGEST_TAPE, Tape};
pub use vm::Vm;
pub(crate) use world::{Stage, World};
