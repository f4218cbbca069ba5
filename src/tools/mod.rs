//! What the commands do beyond playing: scenarios, checks, measuring, traces and exports.

mod animated;
mod check;
mod export;
mod follow;
mod guard;
mod hook_trial;
mod lint;
mod measure;
mod paste;
mod row;
pub(crate) mod save;
mod scenario;
pub(crate) mod sweep;
mod sync_test;
mod tuner;
#[cfg(test)]
mod tuner_tests;
#[cfg(test)]
mod world_tests;

#[cfg(feature = "panel")]
pub(crate) use crate::load::{Bundle, Dial};
pub(crate) use crate::load::{
    Conditions, Control, DEFAULT_CHARACTER, EARLIER_RUN, Home, Recording, Replay, Trail, Tunable,
};
pub(crate) use animated::Animated;
pub(crate) use check::Checker;
pub(crate) use export::RoofRun;
pub(crate) use follow::follow;
pub(crate) use guard::{Format, guard, save_new};
pub(crate) use lint::lint;
pub(crate) use measure::measure;
pub(crate) use paste::{Numbers, Paste};
pub(crate) use row::{Row, write_row};
pub(crate) use scenario::complaints;
pub(crate) use sync_test::SyncTest;
pub(crate) use tuner::{Tuner, for_another_level};

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Whether a character's file says that a player can be it, if it says.
pub(crate) fn playable(project: &crate::Project, name: &str) -> Option<bool> {
    // Reading through the game's own project would hide a save from the next reload.
    crate::load::Loader::new(&project.with_own_reads()).playable(name)
}
