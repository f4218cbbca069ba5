//! What the commands do beyond playing: scenarios, checks, measuring and traces.

mod actor;
#[cfg(feature = "cli")]
mod check;

mod measure;
mod row;
#[cfg(feature = "cli")]
pub(crate) mod save;
#[cfg(feature = "cli")]
mod scenario;
mod sync_test;

pub(crate) use crate::game::{IgnoredPress as Ignored, PressWatcher};
pub(crate) use actor::Actor;
#[cfg(feature = "cli")]
pub(crate) use check::Checker;
pub(crate) use measure::measure;
pub(crate) use row::write_row;
#[cfg(feature = "cli")]
pub(crate) use scenario::complaints;
pub(crate) use sync_test::SyncTest;
