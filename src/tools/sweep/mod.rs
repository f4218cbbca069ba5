//! Which values keep a level beatable, or the scenarios passing?
//!
//! A sweep has no search of its own. A `Scan` chooses the values of one `Axis`, and a `Probe` asks the
//! planner about each, starting from its neighbours' routes.

mod axis;
mod criterion;
mod finding;
mod keys;
mod scan;
mod summary;

pub(crate) use axis::Axis;
pub(crate) use criterion::{Criterion, Matchup, Probe, Suite};
pub(crate) use finding::{Band, Finding, Range, Status, nearest_wins};
pub(crate) use keys::{axis_of, every_axis};

use crate::ai::Route;
use finding::{Lead, Routes};
use scan::Scan;
use std::collections::VecDeque;
use std::sync::Arc;

/// A sweep under way. Either call [`work`](Self::work) until it is done, or [`take`](Self::take) its
/// probes to other threads. The answer is the same.
pub(crate) struct Sweep {
    criterion: Arc<Criterion>,
    /// One for each axis, and then one for each row of a grid.
    scans: Vec<Scan>,
    axis_count: usize,
    is_grid: bool,
    is_quick: bool,
    waiting: VecDeque<(Ticket, Probe)>,
    /// What holds with no value changed, if that was asked.
    present: Option<Arc<Finding>>,
    /// How many probes have yet to be settled.
    open: usize,
}

/// What a probe is for.
#[derive(Clone, Copy)]
pub(crate) enum Ticket {
    Present,
    Value { scan: usize, value: f64 },
}

impl Sweep {
    /// Each axis by itself.
    pub fn new(criterion: Criterion, axes: Vec<Axis>) -> Self {
        let mut sweep = Self::unstarted(criterion, axes);
        match sweep.axis_count {
            1 => sweep.begin(&Routes::default()),
            // All the axes cross there, so one search serves them.
            _ => sweep.ask(Ticket::Present, Vec::new(), Lead::default()),
        }
        sweep
    }

    /// For showing beside play: it goes out from the answer at the present value, and takes only a
    /// second look at each other one.
    pub fn quick(criterion: Criterion, axis: Axis, present: &Route) -> Self {
        let mut sweep = Self {
            is_quick: true,
            ..Self::unstarted(criterion, vec![axis])
        };
        sweep.begin(&Routes::of(present.clone()));
        sweep
    }

    fn unstarted(criterion: Criterion, axes: Vec<Axis>) -> Self {
        Self {
            criterion: Arc::new(criterion),
            axis_count: axes.len(),
            scans: axes.into_iter().map(|axis| Scan::new(axis, None)).collect(),
            is_grid: false,
            is_quick: false,
            waiting: VecDeque::new(),
            present: None,
            open: 0,
        }
    }

    /// Both axes by themselves, and then the first again at each sample of the second.
    pub fn grid(criterion: Criterion, axes: [Axis; 2]) -> Self {
        Self {
            is_grid: true,
            ..Self::new(criterion, axes.into())
        }
    }

    fn begin(&mut self, present: &Routes) {
        for index in 0..self.scans.len() {
            if self.scans[index].axis.holds_present() || present.any_arrives() {
                self.scans[index].seed = present.clone();
            }
            self.ask_wave(index);
        }
    }

    fn ask(&mut self, ticket: Ticket, changes: Vec<(String, String)>, lead: Lead) {
        let probe = Probe::new(self.criterion.clone(), changes, lead);
        self.waiting.push_back((ticket, probe));
        self.open += 1;
    }

    fn ask_wave(&mut self, scan: usize) {
        for (value, mut lead) in self.scans[scan].next_wave() {
            lead.is_second_look |= self.is_quick;
            let changes = self.scans[scan].changes_to(value);
            self.ask(Ticket::Value { scan, value }, changes, lead);
        }
    }

    fn add_rows(&mut self) {
        let [across, up] = [0, 1].map(|index| self.scans[index].axis.clone());
        for value in up.samples() {
            let mut row = Scan::new(across.clone(), Some((up.clone(), value)));
            let seed = self.scans[1].routes_near(value);
            if across.holds_present() || seed.any_arrives() {
                row.seed = seed;
            }
            self.scans.push(row);
            self.ask_wave(self.scans.len() - 1);
        }
    }

    /// A probe that can be worked now. There may be more once others are settled.
    pub fn take(&mut self) -> Option<(Ticket, Probe)> {
        self.waiting.pop_front()
    }

    pub fn settle(&mut self, ticket: Ticket, finding: Finding) {
        self.open -= 1;
        match ticket {
            Ticket::Present => {
                self.begin(&finding.routes);
                self.present = Some(Arc::new(finding));
            }
            Ticket::Value { scan, value } => {
                self.scans[scan].record(value, finding);
                self.ask_wave(scan);
            }
        }
        if self.is_grid && self.open == 0 && self.scans.len() == self.axis_count {
            self.add_rows();
        }
    }

    /// Works on this thread for about so many simulated ticks, and says whether that settled a
    /// value.
    pub fn work(&mut self, ticks: u64) -> bool {
        let Some((ticket, mut probe)) = self.take() else {
            return false;
        };
        let Some(finding) = probe.work(ticks) else {
            self.waiting.push_front((ticket, probe));
            return false;
        };
        self.settle(ticket, finding);
        true
    }

    pub fn is_done(&self) -> bool {
        self.open == 0
    }

    /// How many of the samples have been tried, and how many there are. Edges take a few more.
    pub fn progress(&self) -> (usize, usize) {
        let tried = self.scans.iter().map(Scan::samples_tried).sum();
        let count = |index: usize| self.scans[index].sample_count();
        let rows = if self.is_grid { count(0) * count(1) } else { 0 };
        (tried, (0..self.axis_count).map(count).sum::<usize>() + rows)
    }

    pub fn present(&self) -> Option<&Finding> {
        self.present.as_deref()
    }

    /// What is known of each axis so far.
    pub fn bands(&self) -> Vec<Band> {
        self.scans[..self.axis_count]
            .iter()
            .map(Scan::band)
            .collect()
    }

    /// A grid's rows so far, each with its value of the second axis, from the lowest.
    pub fn rows(&self) -> Vec<(f64, Band)> {
        let row = |scan: &Scan| Some((scan.crossing.as_ref()?.1, scan.band()));
        self.scans.iter().filter_map(row).collect()
    }
}
