//! The one search behind routes, surveys and bots. It grows a tree of real states, and every budget
//! in it is in simulated ticks, so an answer is the same on every machine.
//!
//! 1. It **spreads**: a state is gone on from only if it is news where it is (`novelty`), the
//!    biggest news and the fewest buttons first.
//! 2. It **aims** at what it nearly reached (`misses`), by changing those flights a tick at a time
//!    (`attempt`).
//! 3. It **widens** to the states that it had passed over, starting near what is still unreached.
//!
//! Anything new takes it back to the first. Start at `Explorer::advance` in `search.rs`.

mod agenda;
mod attempt;
mod chart;
mod charting;
mod context;
mod coverage;
mod expansion;
mod growth;
mod hauls;
mod misses;
mod moves;
mod novelty;
mod resolution;
mod rules;
mod search;
mod table;
mod tree;

pub(super) use chart::{Chart, Witness};
pub(super) use growth::Purpose;
pub(super) use rules::{Ban, Caution};
pub(super) use search::{Brief, Ending, Explorer};
