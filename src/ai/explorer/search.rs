//! The round of work: take a batch of jobs, roll them out, and merge what came of them in order.
//! A batch doesn't depend on who rolls it out, so neither does the answer.

use super::archive::Archive;
use super::atlas::Atlas;
use super::brief::{Brief, Purpose};
use super::outcome::{Outcome, WON};
use super::queue::{Job, Lane, Queue, Task};
use super::rollout::Rollout;
use super::state::{Explorer, Resort};
use super::tree::{NodeId, Tree};
use super::wants::Want;
use crate::ai::simulator::Simulator;
use crate::ai::strokes::RUN_UP;
use crate::ai::surfaces::Surfaces;
use crate::ai::table::{Set, Table};
use crate::error::Error;
use crate::sim::World;
use crate::world::Bounds;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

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
        surfaces: &Arc<Surfaces>,
        start: &World,
        brief: Brief,
        mut atlas: Atlas,
    ) -> Result<Self, Error> {
        let tuning = simulator.tuning();
        let margin = 2.0 * (tuning.jump.height + tuning.height);
        let level = simulator.extent().union(Bounds::around([start.position()]));
        let mut limits = level.grown(margin.max(simulator.pace));
        limits.max.y += HEADROOM * margin;
        limits.min.y = f64::NEG_INFINITY;
        if let Some(chart) = &mut atlas.chart {
            chart.declare_safe(WON);
        }
        let mut explorer = Self {
            brief,
            surfaces: surfaces.clone(),
            tree: Tree::new(start),
            atlas,
            archive: Archive::default(),
            queue: Queue::default(),
            resorts: BTreeMap::new(),
            put_off: Set::default(),
            aimed: Table::default(),
            batch: Vec::new(),
            outcomes: Vec::new(),
            limits,
            floor: level.min.y - margin * 0.5,
            range: 1.5 * tuning.jump.height + 3.0 * tuning.height,
            run_up: simulator.ticks(RUN_UP),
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
        explorer.start_from(simulator, start)?;
        (explorer.queue).push(Lane::Travel, 0.0, Job::new(0, Task::Stand(0)));
        Ok(explorer)
    }

    /// Drops all the work that is left, and searches on from a world, however that came about.
    pub fn start_from(&mut self, simulator: &mut Simulator, world: &World) -> Result<(), Error> {
        self.queue.clear();
        self.resorts.clear();
        let outcome = Rollout::run(self, simulator, |rollout| rollout.begin_with(world))?;
        self.merge(Job::new(0, Task::Travel), outcome);
        Ok(())
    }

    /// Rolls out one job, or with more threads than one a whole batch.
    /// `None` if there is more to do.
    pub fn advance(&mut self, simulator: &mut Simulator) -> Result<Option<Ending>, Error> {
        self.spent += 1;
        if self.batch.is_empty() {
            if let Some(ending) = self.ending(simulator) {
                return Ok(Some(ending));
            }
            if !self.take_batch() {
                return Ok((!self.take_resort()).then_some(Ending::Exhausted));
            }
        }
        let (begun, left) = (simulator.simulated, &self.batch[self.outcomes.len()..]);
        let outcomes = simulator.share(left, |simulator, &job| self.roll_out(simulator, job))?;
        // A job that simulates nothing is not free.
        let ticks = simulator.simulated - begun + 10 * outcomes.len() as u64;
        self.spent += ticks;
        self.queue.charge(self.batch[0].lane, ticks);
        self.outcomes.extend(outcomes);
        if self.outcomes.len() == self.batch.len() {
            for (job, outcome) in take(&mut self.batch)
                .into_iter()
                .zip(take(&mut self.outcomes))
            {
                self.merge(job, outcome);
            }
        }
        Ok(None)
    }

    fn roll_out(&self, simulator: &mut Simulator, job: Job) -> Result<Outcome, Error> {
        Rollout::run(self, simulator, |rollout| {
            match (job.task, job.want, &self.brief.care) {
                (Task::Travel, ..) => rollout.travel(job),
                (Task::Explore, ..) => rollout.explore(job),
                (Task::Aim, Some(want), _) => rollout.aim(job, want),
                (Task::Ease, _, Some(care)) => rollout.ease(job, care),
                (Task::Stand(since), ..) => rollout.repeat(job, since, None),
                (Task::Repeat(from, to, count), ..) => rollout.repeat(job, to, Some((from, count))),
                (Task::Probe(slots), ..) => rollout.probe(job.node, slots),
                (Task::Aim | Task::Ease, ..) => Ok(()),
            }
        })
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
    fn take_batch(&mut self) -> bool {
        let to_ease = self.patience_to_ease();
        let usual = self.brief.patience + PATIENCE_PER_SECTION * self.sections_stood_on as u64;
        let patience = to_ease.unwrap_or(usual);
        let is_brief = self.brief.is_second_look || to_ease.is_some();
        let size = match self.brief.purpose {
            Purpose::Errand => 1,
            _ if self.brief.guide.is_trusted => BATCH.min(2 + self.queue.drought() / TICKS_PER_JOB),
            _ => BATCH,
        };
        while self.batch.is_empty()
            && let Some(lane) = self.queue.next_lane(patience, is_brief)
        {
            let mut taken = 0;
            while (taken < size || self.batch.len() < 2 && size > 1)
                && let Some(job) = self.next_job(lane)
            {
                let first = self.batch.first().unwrap_or(&job);
                if job.priority() > 2.0 * first.priority() + 1.0 {
                    self.queue.push(lane, job.priority(), job);
                    break;
                }
                taken += match job.task {
                    Task::Ease => 8,
                    Task::Aim => 2,
                    _ => 1,
                };
                self.batch.push(job);
            }
        }
        !self.batch.is_empty()
    }

    /// Takes up what was put off, if anything was.
    fn take_resort(&mut self) -> bool {
        let Some((resort, nodes)) = self.resorts.pop_first() else {
            return false;
        };
        let known = self.footholds.len();
        for (node, visit) in nodes {
            self.tree[node].lineage.accept_presses();
            if resort == Resort::AfterWinning {
                (self.queue).push(Lane::Carry, 0.0, Job::new(node, Task::Travel));
            }
            self.register(node, visit);
        }
        let gains = &self.footholds[known..];
        if let Some(care) = self.brief.care.as_mut().filter(|_| !gains.is_empty()) {
            self.queue.renew_all();
            if let Resort::Tight(Reverse(window)) = resort {
                care.window = care.window.min(window);
            }
        } else if gains.iter().any(|(_, novelty)| novelty.rank() <= 1) {
            self.queue.renew(&[Lane::Carry, Lane::Mix]);
        }
        true
    }

    pub fn has_stood_on(&self, section: u32) -> bool {
        self.archive.has(Want::Section(section).key())
    }

    /// For the next search.
    pub fn take_atlas(&mut self) -> Atlas {
        self.atlas.is_handed_on = true;
        take(&mut self.atlas)
    }
}
