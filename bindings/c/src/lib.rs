//! Pronk's [`Game`](pronk::Game) as a flat C API.
//! `include/pronk.h` is generated from this crate, and starts with its rules.
//!
//! Every function is a closure run by `status::guarded`, which turns errors and panics into a
//! status. It checks all its arguments before it changes anything.

mod actor;
mod ai;
mod arguments;
mod art;
mod commands;
mod game;
mod handles;
mod hosted;
mod level;
mod loan;
mod moving_thing;
mod picture;
mod project;
mod question;
mod roster;
mod route;
mod saving;
mod scenery;
mod search;
mod status;
mod survey;
mod tick;
mod values;

pub use actor::*;
pub use ai::*;
pub use art::*;
pub use commands::*;
pub use game::*;
pub use hosted::PronkGame;
pub use level::*;
pub use moving_thing::*;
pub use picture::*;
pub use project::*;
pub use roster::*;
pub use route::*;
pub use saving::*;
pub use scenery::*;
pub use search::*;
pub use status::*;
pub use survey::*;
pub use tick::*;
pub use values::*;
