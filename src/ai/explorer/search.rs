//! The round of work: take a batch of jobs, roll them out, and merge what came of them in order.
//! A batch doesn't depend on who rolls it out, so neither does the answer.

use super::archive::{Archive, Novelty, Situation};
use super::atlas::Atlas;
use super::brief::{Brief, Care, Purpose};
use super::outcome::{Fate, Outcome, Visit, WON};
use super::queue::{Job, Lane, Queue, Task};
use super::rollout::Rollout;
use super::state::{Batch, Explorer, Resort};
use super::tree::{NodeId, Tree};
use super::view::View;
use super::wants::{Want, range};
use crate::ai::simulator::Simulator;
use crate::ai::surfaces::Surfaces;
use crate::ai::table::{Set, Table};
use crate::error::Error;
use crate::sim::{World, mix};
use crate::world::{Bounds, Vector};

use std::cmp::Reverse;
use std::collections::BTreeMap;

const MOST_BYTES: usize = 800 << 20;
/// Jobs in a batch: enough to share out among threads, and few enough to go by fresh knowledge.
const BATCH: u64 = 32;
/// With a guide, most jobs are never needed. So a batch has one for each this many simulated ticks
/// since the last gain.
const TICKS_PER_JOB: u64 = 400;
/// Patience for each section of the level, as a fact may have to be carried across all of them.
const PATIENCE_PER_SECTION: u64 = 300;
/// The room above a level, in margins. Scripts can fly, and what goes up comes down again.
const HEADROOM: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ai) enum Ending {
    Found(NodeId),
    /// An escape has got to where the chart is safe.
    Safe,
    Exhausted,
    OutOfBudget,
    OutOfMemory,
}

impl Explorer {
    /// `atlas` is a new one, or else that of an earlier search with the same simulator.
    pub fn new(
        simulator: &mut Simulator,
        surfaces: &Surfaces,
        start: &World,
        brief: Brief,
        mut atlas: Atlas,
    ) -> Result<Self, Error> {
        let tuning = &simulator.character.tuning;
        let margin = 2.0 * (tuning.jump.height + tuning.height);
        let level = simulator
            .extent()
            .union(Bounds::around([start.state.position().into()]));
        let mut limits = level.grown(margin.max(simulator.pace()));
        limits.max.y += HEADROOM * margin;
        let floor = level.min.y - margin * 0.5;
        limits.min.y = f64::NEG_INFINITY;
        if let Some(chart) = &mut atlas.chart {
            chart.declare_safe(WON);
        }
        let mut explorer = Self {
            brief,
            tree: Tree::new(start),
            atlas,
            archive: Archive::default(),
            queue: Queue::default(),
            resorts: BTreeMap::new(),
            put_off: Set::default(),
            aimed: Table::default(),
            turns: Table::default(),
            limits,
            floor,
            range: range(simulator),
            batch: Batch {
                lane: Lane::Travel,
                jobs: Vec::new(),
                outcomes: Vec::new(),
            },
            arrival: None,
            closest: (f64::INFINITY, 0),
            resting_place: (f64::INFINITY, 0),
            misses: BTreeMap::new(),
            pioneers: Vec::new(),
            footholds: Vec::new(),
            extremes: Vec::new(),
            zones: vec![false; simulator.level.geometry.zones.named.len()],
            sections_stood_on: 0,
            has_flipped: false,
            spent: 0,
        };
        for zone in simulator.zones_at(start) {
            explorer.zones[zone as usize] = true;
        }
        explorer.plant(simulator, surfaces, start)?;
        explorer
            .queue
            .push(Lane::Travel, 0.0, Job::new(0, Task::Stand(0)));
        Ok(explorer)
    }

    /// Searches on from a world, however that came about.
    pub fn plant(
        &mut self,
        simulator: &mut Simulator,
        surfaces: &Surfaces,
        world: &World,
    ) -> Result<(), Error> {
        let mut rollout = Rollout::new(self.view(surfaces), simulator);
        rollout.begin_with(world)?;
        let outcome = rollout.outcome;
        let job = (0.0, Job::new(0, Task::Travel));
        self.merge(simulator, surfaces, Lane::Travel, job, outcome);
        Ok(())
    }

    /// Rolls out one job, or with more threads than one a whole batch.
    /// `None` if there is more to do.
    pub fn advance(
        &mut self,
        simulator: &mut Simulator,
        surfaces: &Surfaces,
    ) -> Result<Option<Ending>, Error> {
        self.spent += 1;
        if self.batch.jobs.is_empty() {
            if let Some(ending) = self.ending(simulator) {
                return Ok(Some(ending));
            }
            if !self.take_batch(surfaces) {
                let has_resort = self.take_resort(simulator, surfaces);
                return Ok((!has_resort).then_some(Ending::Exhausted));
            }
        }
        let begun = simulator.simulated;
        let (view, left) = (
            self.view(surfaces),
            &self.batch.jobs[self.batch.outcomes.len()..],
        );
        let outcomes =
            simulator.share(left, |simulator, &(_, job)| roll_out(view, simulator, job))?;
        // A job that simulates nothing is not free.
        let ticks = simulator.simulated - begun + 10 * outcomes.len() as u64;
        self.spent += ticks;
        self.queue.charge(self.batch.lane, ticks);
        self.batch.outcomes.extend(outcomes);
        if self.batch.outcomes.len() == self.batch.jobs.len() {
            let jobs = std::mem::take(&mut self.batch.jobs);
            for (job, outcome) in jobs
                .into_iter()
                .zip(std::mem::take(&mut self.batch.outcomes))
            {
                self.merge(simulator, surfaces, self.batch.lane, job, outcome);
            }
        }
        Ok(None)
    }

    fn ending(&self, simulator: &Simulator) -> Option<Ending> {
        let chart = self.atlas.chart.as_ref();
        let is_safe = || chart.is_some_and(|chart| chart.is_safe(self.tree[0].lineage.station));
        match (self.brief.purpose, self.arrival) {
            (Purpose::Escape, _) if is_safe() => Some(Ending::Safe),
            (purpose, Some(node)) if purpose != Purpose::Survey => Some(Ending::Found(node)),
            _ if simulator.simulated >= self.brief.deadline => Some(Ending::OutOfBudget),
            _ if self.tree.bytes > MOST_BYTES => Some(Ending::OutOfMemory),
            _ => None,
        }
    }

    /// False if no lane has work and patience left.
    fn take_batch(&mut self, surfaces: &Surfaces) -> bool {
        let mut patience =
            self.brief.patience + PATIENCE_PER_SECTION * self.sections_stood_on as u64;
        if self
            .brief
            .care
            .as_ref()
            .is_some_and(|care| care.route.is_some())
        {
            // The tighter the way on that it has, the more it is worth looking for another.
            let window = u64::from(self.widest_resort(surfaces).unwrap_or(1));
            patience = self.brief.patience / (window * window).min(self.brief.patience);
            if self.queue.drought() > patience {
                return false;
            }
        }
        let size = match self.brief.purpose {
            Purpose::Errand => 1,
            _ if self.brief.guide.is_trusted => BATCH.min(2 + self.queue.drought() / TICKS_PER_JOB),
            _ => BATCH,
        };
        while let Some(lane) = self.queue.next_lane(patience, self.brief.is_second_look) {
            self.batch.lane = lane;
            let mut taken = 0;
            while (taken < size || self.batch.jobs.len() < 2 && size > 1)
                && let Some((priority, job)) = self.next_job(surfaces, lane)
            {
                if self
                    .batch
                    .jobs
                    .first()
                    .is_some_and(|first| priority > 2.0 * first.0 + 1.0)
                {
                    self.queue.push(lane, priority, job);
                    break;
                }
                taken += job.task.size();
                self.batch.jobs.push((priority, job));
            }
            if !self.batch.jobs.is_empty() {
                return true;
            }
        }
        false
    }

    /// Whether it would be getting on to stand on a section, as a search that takes care sees it.
    pub(super) fn is_progress(
        &self,
        surfaces: &Surfaces,
        visit: &Visit,
        situation: &Situation,
    ) -> bool {
        let Some(route) = self.brief.care.as_ref().and_then(|it| it.route.as_ref()) else {
            return true;
        };
        let (Some(section), Fate::Alive) = (visit.section, visit.fate) else {
            return visit.fate == Fate::Arrived;
        };
        let key = Want::Section(section).key();
        let mut facts = self.archive.unseen(key, situation, &self.atlas.situations);
        match self.view(surfaces).worth(Want::Section(section), situation) {
            Novelty::First => route.contains(&Care::key(section, None)),
            Novelty::None => false,
            _ if route.contains(&mix(situation.key, Care::key(section, None))) => true,
            _ => facts.any(|fact| route.contains(&Care::key(section, Some(fact)))),
        }
    }

    /// The window of the easiest tight flight that would still be progress.
    fn widest_resort(&mut self, surfaces: &Surfaces) -> Option<u32> {
        loop {
            let (&Resort::Tight(Reverse(window)), nodes) = self.resorts.first_key_value()? else {
                return None;
            };
            let is_live = |(node, visit): &(NodeId, Visit)| {
                self.is_progress(surfaces, visit, &self.tree[*node].situation)
            };
            if nodes.iter().any(is_live) {
                return Some(window);
            }
            self.resorts.pop_first();
        }
    }

    /// Takes up what was put off, if anything was.
    fn take_resort(&mut self, simulator: &Simulator, surfaces: &Surfaces) -> bool {
        let Some((resort, nodes)) = self.resorts.pop_first() else {
            return false;
        };
        let known = self.footholds.len();
        let window = match resort {
            Resort::Tight(Reverse(window)) => window,
            _ => u32::MAX,
        };
        for (node, visit) in nodes {
            self.tree[node].lineage.unrated = None;
            if resort == Resort::AfterWinning {
                self.queue
                    .push(Lane::Carry, 0.0, Job::new(node, Task::Travel));
            }
            self.register(simulator, surfaces, node, visit);
        }
        let is_careful = self.brief.care.is_some();
        if self.footholds[known..]
            .iter()
            .any(|(_, novelty)| is_careful || novelty.rank() <= 1)
        {
            self.queue.renew(&[Lane::Carry, Lane::Mix]);
            if let Some(care) = &mut self.brief.care {
                self.queue.renew_all();
                care.window = care.window.min(window);
            }
        }
        true
    }

    pub fn has_stood_on(&self, section: u32) -> bool {
        self.archive.has(Want::Section(section).key())
    }

    /// What was missed and never reached, the nearest first: the miss in px, the node that came so
    /// near, and where it would have had to be, unless that is the target.
    pub fn misses(
        &self,
        simulator: &Simulator,
        surfaces: &Surfaces,
    ) -> Vec<(f64, NodeId, Option<Vector>)> {
        let open = (self.misses.values()).filter(|(.., want)| !self.archive.has(want.key()));
        let mut open: Vec<_> = open.copied().collect();
        open.sort_by(|a, b| a.0.total_cmp(&b.0));
        let located = |(miss, node, want)| {
            let world = self.tree.world(node);
            let place = self.view(surfaces).nearest(simulator, want, &world);
            (miss, node, (want != Want::Target).then_some(place))
        };
        open.into_iter().map(located).collect()
    }

    /// Gives up taking care, apart from tidying.
    pub fn hurry(&mut self, simulator: &Simulator, surfaces: &Surfaces) {
        while matches!(self.resorts.first_key_value(), Some((Resort::Tight(_), _))) {
            self.take_resort(simulator, surfaces);
        }
        if let Some(care) = &mut self.brief.care {
            care.window = 1;
        }
        self.queue.renew_all();
    }

    /// For the next search.
    pub fn take_atlas(&mut self) -> Atlas {
        self.atlas.is_handed_on = true;
        std::mem::take(&mut self.atlas)
    }

    /// Drops all the work that is left, so that only what is planted next is searched.
    pub fn clear_queue(&mut self) {
        self.queue = Queue::default();
        self.resorts.clear();
    }
}

fn roll_out(view: View, simulator: &mut Simulator, job: Job) -> Result<Outcome, Error> {
    let mut rollout = Rollout::new(view, simulator);
    match (job.task, job.want, &view.explorer.brief.care) {
        (Task::Travel, ..) => rollout.travel(job)?,
        (Task::Explore, ..) => rollout.explore(job)?,
        (Task::Aim, Some(want), _) => rollout.aim(job, want)?,
        (Task::Ease, _, Some(care)) => rollout.ease(job, care)?,
        (Task::Stand(since), ..) => rollout.repeat(job, since, None)?,
        (Task::Repeat(from, to, count), ..) => rollout.repeat(job, to, Some((from, count)))?,
        (Task::Probe(slots), ..) => rollout.probe(job.node, slots)?,
        (Task::Aim | Task::Ease, ..) => {}
    }
    Ok(rollout.outcome)
}
