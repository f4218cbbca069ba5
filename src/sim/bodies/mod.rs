//! The things that are characters: their states, and a tick of them and the players together.
//!
//! Start at `tick.rs`. `state.rs` has the value, `round.rs` does all that follows from one
//! character's act, `order.rs` says whose turn it is, and `journal.rs` takes a failed tick back.

mod changes;
mod journal;
mod order;
mod players;
mod round;
mod scratch;
mod state;
mod tick;

pub(crate) use players::{Culprit, Failure, Player, Players};
pub(crate) use round::Round;
pub(crate) use scratch::Scratch;
pub(crate) use state::{Bodies, ThingState};
