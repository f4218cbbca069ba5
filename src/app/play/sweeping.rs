//! Which band is worked out next, and the changes that would mend a level without a route.

use super::Play;
use super::judge::Finding;
use super::verdict::HARD_WINDOW;
use crate::Question;
use crate::app::live::Live;
use crate::tools::Tunable;
use crate::tools::sweep::{self, Criterion, Matchup, Sweep};

impl Play {
    /// Whether the level has a verdict that a value could change.
    fn has_bands(&self, live: &Live) -> bool {
        self.workbench.subject.is_none()
            && !self.is_locked(live)
            && !matches!(self.judge.route(), Finding::Failed(_))
    }

    #[cfg(feature = "panel")]
    pub(in crate::app) fn band_of(&self, live: &Live, value: &Tunable) -> Option<&sweep::Band> {
        self.judge.bands.of(value).filter(|_| self.has_bands(live))
    }

    pub(super) fn awaits_chosen_band(&self) -> bool {
        let chosen = self.values().get(self.workbench.chosen);
        self.workbench.subject.is_none()
            && !matches!(self.judge.route(), Finding::Failed(_))
            && chosen.is_some_and(|value| !self.judge.bands.is_whole(value))
    }

    /// The chosen value comes first, and then the rest from the top.
    fn next_to_sweep(&self) -> Option<&Tunable> {
        let chosen = self.values().get(self.workbench.chosen);
        let mut values = chosen.into_iter().chain(self.values());
        values.find(|value| !self.judge.bands.is_whole(value))
    }

    /// The verdict and a survey under way come first, so that the game keeps a core.
    pub(super) fn attend_bands(&mut self, live: &Live) {
        self.judge.bands.listen(self.judge.pace);
        let is_surveying = matches!(self.judge.survey(), Finding::Pending { .. });
        let is_free = !self.is_judging() && !is_surveying && self.workbench.attempt.is_none();
        let is_wanted = is_free && self.workbench.is_open && self.has_bands(live);
        let wanted = self.next_to_sweep().filter(|_| is_wanted).cloned();
        let Some(axis) = self.judge.bands.turn_to(wanted.as_ref()) else {
            return;
        };
        let matchup = Matchup {
            project: live.game.project().clone(),
            character: self.setup.character.clone(),
            level: live.game.level().clone(),
            tick_rate: self.setup.tick_rate,
            velocity: self.setup.velocity,
            has_assists: self.has_assists,
        };
        let mut question = Question::default()
            .at_spawn(true)
            .min_window((HARD_WINDOW * live.rate()) as u64 + 1)
            .all_presses(true);
        for script in &self.setup.without {
            question = question.without(script);
        }
        if let Finding::Known(present) = self.judge.route() {
            let criterion = Criterion::Reach(matchup.into(), question.into());
            let sweep = Sweep::quick(criterion, axis, present);
            self.judge.bands.start(self.judge.pace, sweep);
        }
    }

    /// Without a route: values that each give one, with the text for each. The smallest change comes
    /// first, but an easy route before a tight one.
    #[cfg_attr(
        not(feature = "panel"),
        allow(dead_code, reason = "they are only buttons")
    )]
    pub(in crate::app) fn mends(&self, live: &Live) -> Option<Vec<(&Tunable, String)>> {
        let is_lost = matches!(self.judge.route(), Finding::Known(route) if !route.arrives());
        if !is_lost || !self.has_bands(live) {
            return None;
        }
        let values = self.values();
        let bands = values.iter().filter_map(|it| self.judge.bands.of(it));
        let mends = sweep::nearest_wins(bands)
            .into_iter()
            .filter_map(|(band, range)| {
                let value = values.iter().find(|it| it.is_for_same(&band.axis.value))?;
                let is_change = band.axis.present != Some(range.at);
                is_change.then(|| (value, band.axis.dial.describe(range.at)))
            });
        Some(mends.collect())
    }

    /// Whether every band is whole.
    #[cfg(feature = "panel")]
    pub(in crate::app) fn has_swept_all(&self) -> bool {
        self.next_to_sweep().is_none()
    }
}
