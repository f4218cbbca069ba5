//! Sweeping each of the panel's values, one after another, while play goes on.
//!
//! As with the verdict, a band comes only from the sweep that is open, and any change closes that.

use super::job::{Job, Pace, SLICE};
use crate::tools::Tunable;
use crate::tools::sweep::{Axis, Band, Sweep};

#[derive(Default)]
pub(crate) struct Bands {
    /// Whole or in the making.
    fresh: Vec<Band>,
    /// That of the value which is being changed, since a band doesn't depend on its own value.
    held: Option<Band>,
    /// The value that the job sweeps.
    swept: Option<Tunable>,
    job: Job<Option<Band>>,
}

impl Bands {
    /// Whatever is known of a value, which is true of the files that are running.
    pub fn of(&self, value: &Tunable) -> Option<&Band> {
        let mut all = self.held.iter().chain(&self.fresh);
        all.find(|band| band.axis.value.is_for_same(value))
    }

    /// Whether nothing is left to find out about a value.
    pub fn is_whole(&self, value: &Tunable) -> bool {
        let is_done = |band: &Band| band.is_whole && band.axis.value.is_for_same(value);
        !value.has_slider() || self.fresh.iter().any(is_done)
    }

    /// The files have changed.
    pub fn forget(&mut self) {
        self.fresh.clear();
        self.job.stop();
    }

    /// Keeps a band on show until it is held no longer, or has been made again.
    pub fn hold(&mut self, band: Option<Band>) {
        self.held = band;
    }

    /// Stops the sweep of any other value, and gives this one's axis if it is time to `start` on it.
    pub fn turn_to(&mut self, wanted: Option<&Tunable>) -> Option<Axis> {
        let is_wanted = |open: &Tunable| wanted.is_some_and(|it| it.is_for_same(open));
        if !self.swept.as_ref().is_some_and(is_wanted) {
            self.job.stop();
        }
        Axis::of_slider(wanted.filter(|_| self.job.can_start())?)
    }

    /// The sweep is of one axis.
    pub fn start(&mut self, pace: Pace, mut sweep: Sweep) {
        self.swept = Some(sweep.bands().remove(0).axis.value);
        let slice =
            move || (!sweep.is_done()).then(|| sweep.work(SLICE).then(|| sweep.bands().remove(0)));
        self.job.start(pace, std::iter::from_fn(slice));
    }

    /// Takes in what has been found.
    pub fn listen(&mut self, pace: Pace) {
        while let Some(news) = self.job.news(pace) {
            let Some(band) = news else { continue };
            let is_same = |old: &Band| old.axis.value.is_for_same(&band.axis.value);
            self.held.take_if(|held| band.is_whole && is_same(held));
            self.fresh.retain(|old| !is_same(old));
            self.fresh.push(band);
        }
    }
}
