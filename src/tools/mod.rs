//! Tapes in, rows out: this joins `sim` and `anim`.

mod actor;
mod explain;
mod measure;
mod row;
#[cfg(feature = "cli")]
pub(crate) mod save;
mod sync_test;

pub(crate) use actor::Actor;
pub(crate) use explain::{Ignored, PressWatcher};
pub(crate) use measure::measure;
pub(crate) use row::write_row;
pub(crate) use sync_test::SyncTest;
