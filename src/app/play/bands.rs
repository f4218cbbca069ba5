//! Sweeping each of the panel's values on another thread, one after another.
//!
//! As with the verdict, a band comes only down the channel of the sweep that is open, and any change
//! closes that.

use crate::tools::Tunable;
use crate::tools::sweep::{Axis, Band, Sweep};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::{self, JoinHandle};

/// Simulated ticks between two looks at whether the band is still wanted: a few milliseconds.
const SLICE: u64 = 10_000;

#[derive(Default)]
pub(crate) struct Bands {
    /// Whole or in the making.
    fresh: Vec<Band>,
    /// That of the value which is being changed, since a band doesn't depend on its own value.
    held: Option<Band>,
    /// The value that is being swept, and its news. Dropping that stops the thread.
    open: Option<(Tunable, Receiver<Option<Band>>)>,
    thread: Option<JoinHandle<()>>,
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
        self.open = None;
    }

    /// Keeps a band on show until it is held no longer, or has been made again.
    pub fn hold(&mut self, band: Option<Band>) {
        self.held = band;
    }

    /// Stops the sweep of any other value, and gives this one's axis if it is time to `start` on it.
    pub fn turn_to(&mut self, wanted: Option<&Tunable>) -> Option<Axis> {
        let is_wanted = |open: &Tunable| wanted.is_some_and(|it| it.is_for_same(open));
        self.open.take_if(|(open, _)| !is_wanted(open));
        // The last thread must be gone first, so that they can't pile up.
        let is_idle = self.thread.as_ref().is_none_or(JoinHandle::is_finished);
        Axis::of_slider(wanted.filter(|_| is_idle && self.open.is_none())?)
    }

    /// The sweep is of one axis.
    pub fn start(&mut self, mut sweep: Sweep) {
        let value = sweep.bands().remove(0).axis.value;
        let (sender, receiver) = mpsc::channel();
        let work = move || {
            while !sweep.is_done() {
                let news = sweep.work(SLICE).then(|| sweep.bands().remove(0));
                if sender.send(news).is_err() {
                    return;
                }
            }
        };
        self.thread = thread::Builder::new().spawn(work).ok();
        self.open = Some((value, receiver));
    }

    /// Takes in what the thread has found.
    pub fn listen(&mut self) {
        while let Some((_, news)) = &self.open {
            match news.try_recv() {
                Ok(Some(band)) => {
                    let is_same = |old: &Band| old.axis.value.is_for_same(&band.axis.value);
                    self.held.take_if(|held| band.is_whole && is_same(held));
                    self.fresh.retain(|old| !is_same(old));
                    self.fresh.push(band);
                }
                Ok(None) => {}
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => self.open = None,
            }
        }
    }
}
