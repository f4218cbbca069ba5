//! Stepping and rewinding through what was played.

use super::Play;
use crate::Error;
use crate::app::live::Live;
use crate::app::session::Mode;
use crate::load::Command;

/// Seconds for which a step or rewind key is held before it repeats, and before it hurries.
const REPEAT_AFTER: f64 = 0.25;
const HURRY_AFTER: f64 = 1.5;
/// Seconds of play that a hurrying key passes in a second.
const HURRIED_PACE: f64 = 3.0;

impl Play {
    /// Goes back or on by some ticks, through what was played if there is any.
    pub(super) fn scrub(&mut self, live: &mut Live, ticks: isize) -> Result<(), Error> {
        live.paused = true;
        let unplayed = ticks - live.timeline.behind() as isize;
        if let Err(error) = live.seek(ticks, &self.setup.character, self.has_assists) {
            self.refuse(&error);
            return Ok(());
        }
        for _ in 0..unplayed {
            if !self.is_over() {
                self.tick(live)?;
            }
        }
        Ok(())
    }

    pub(super) fn keep_scrubbing(&mut self, live: &mut Live, seconds: f64) -> Result<(), Error> {
        let way = isize::from(live.controls.holds(Command::Step))
            - isize::from(live.controls.holds(Command::Rewind));
        if way == 0 {
            self.scrubbed = 0.0;
            return Ok(());
        }
        let ticks_after = |held: f64| {
            let repeated = (held - REPEAT_AFTER).max(0.0);
            let hurried = (held - HURRY_AFTER).max(0.0) * (HURRIED_PACE - 1.0);
            ((repeated + hurried) * live.rate()) as isize
        };
        let ticks = ticks_after(self.scrubbed + seconds) - ticks_after(self.scrubbed);
        self.scrubbed += seconds;
        self.scrub(live, way * ticks)
    }
}
