//! The runner at full speed, without a window.

use super::Runner;
use crate::Error;
use crate::app::session::{Mode, Session};
use crate::tools::RoofRun;

/// Seconds. A runner that gains no roof in this long is stuck.
const PATIENCE: f64 = 60.0;

pub(crate) struct Crossing {
    /// How many it has stood on, with the first.
    pub platforms: u64,
    pub ticks: u64,
    pub falls: u64,
    pub run: Option<RoofRun>,
}

/// Runs until it has stood on this many platforms, or falls, or is stuck.
/// Only with `remember` does its memory grow.
pub(crate) fn cross(
    session: &mut Session<Runner>,
    platforms: u64,
    remember: bool,
) -> Result<Crossing, Error> {
    let Session {
        live, mode: runner, ..
    } = session;
    runner.may_recentre = !remember;
    let mut run = remember.then(|| RoofRun {
        spawn: live.game.level().spawn().unwrap_or_default(),
        roofs: Vec::from_iter(runner.roofs.get(0)),
        tape: Default::default(),
    });
    let patience = (PATIENCE * live.rate()) as u64;
    let mut deadline = patience;
    while runner.roofs.current + 1 < platforms
        && runner.falls == 0
        && live.game.tick_count() < deadline
    {
        let before = runner.roofs.current;
        if let Err(error) = runner.tick(live) {
            // The roofs ahead have run out of the world's range.
            if remember && runner.roofs.level(live.player().character()).is_err() {
                let message = format!("only {} platforms fit in one level", before + 1);
                return Err(Error::new(message).help("export fewer"));
            }
            return Err(error);
        }
        if runner.roofs.current > before {
            deadline = live.game.tick_count() + patience;
        }
        if let Some(run) = &mut run {
            run.tape.push(live.player().input(), 1);
            for number in before + 1..=runner.roofs.current {
                run.roofs.extend(runner.roofs.get(number));
            }
        }
    }
    Ok(Crossing {
        platforms: runner.roofs.current + 1,
        ticks: live.game.tick_count(),
        falls: runner.falls,
        run,
    })
}
