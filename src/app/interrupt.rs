//! Ctrl-C, SIGTERM and SIGHUP end a game between two ticks, so that it can save what was played.

use crate::Error;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// A game that has not ended by then is stuck, perhaps on a pipe that nobody reads.
const GRACE: Duration = Duration::from_secs(3);
/// The exit status that shells give a program ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Runs a game's loop, which must return once [`is_requested`] is true. The process then exits.
pub(crate) fn interruptible(play: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
    let on_signal = || {
        REQUESTED.store(true, Ordering::Relaxed);
        std::thread::sleep(GRACE);
        std::process::exit(INTERRUPTED);
    };
    ctrlc::set_handler(on_signal)
        .map_err(|error| Error::new(format!("can't listen for Ctrl-C: {error}")))?;
    play()?;
    if is_requested() {
        std::process::exit(INTERRUPTED);
    }
    Ok(())
}

pub(crate) fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
