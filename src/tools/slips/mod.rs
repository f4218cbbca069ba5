//! Misspellings between a level and a character's scripts, which neither file shows by itself.

mod names;
mod props;
mod spelling;
mod tokens;

pub(super) use names::near_misses;
pub(super) use props::misspelt_props;
