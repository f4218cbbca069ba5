//! Which jobs a node gets, and how urgent each is.

use super::archive::Novelty;
use super::outcome::{Fate, Visit};
use super::queue::{Job, Lane, Task};
use super::repeat::THOROUGH_REPEATS;
use super::state::Explorer;
use super::tree::NodeId;
use super::wants::Want;
use crate::ai::facts::{Fact, Variable};
use crate::ai::simulator::Simulator;
use crate::ai::strokes::RUN_UP;
use crate::ai::surfaces::Surfaces;
use crate::ai::table::digest;
use crate::world::tolerance::MOST_SWITCHES;

/// With a guide to trust: the ticks by which each rank of job waits for the one before it, what a
/// press costs, and how much more the way ahead counts than the way behind.
const RANK_DELAY: f64 = 60.0;
const PRESS_COST: f64 = 10.0;
const GREED: f64 = 2.0;
/// Without one, a rank waits for good, and so does each switch less of progress.
const BLIND_RANK_DELAY: f64 = 1e11;
const BLIND_FACT_DELAY: f64 = 1e7;
const MOST_PROGRESS: usize = MOST_SWITCHES;
/// px. It is added to every miss, so that a hair's breadth doesn't outweigh everything.
const LEAST_MISS: f64 = 8.0;
/// The priority of exploring where nothing is wanted, as a miss in px.
const AIMLESS: f64 = 2_000.0;
/// What a priority is multiplied by each time the effort on its want has doubled.
const FAIRNESS: f64 = 1.6;
/// How many flights to one place are eased at once, before the easiest of them is worked on.
const RIVALS: u32 = 2;
/// How often one node is explored.
const MOST_ROUNDS: u32 = 8;

impl Novelty {
    /// How many ranks it waits.
    pub(super) fn rank(self) -> u32 {
        match self {
            Self::First => 0,
            Self::Fact { staleness, .. } => 1 + staleness,
            Self::Sooner => 2,
            Self::Mixture | Self::None => 4,
        }
    }

    /// What it is shared effort with.
    fn tag(self) -> u64 {
        match self {
            Self::First => 0,
            Self::Fact { number, .. } => 2 + u64::from(number),
            _ => 1,
        }
    }
}

impl Explorer {
    /// By what was novel about its ground, its cell and its manner.
    pub(super) fn schedule(
        &mut self,
        simulator: &Simulator,
        surfaces: &Surfaces,
        id: NodeId,
        visit: &Visit,
        [as_ground, in_cell, in_manner]: [Novelty; 3],
    ) {
        if as_ground != Novelty::None {
            self.schedule_travel(id, as_ground, Job::new(id, Task::Travel));
            if visit.period > 0 || self.tree[id].lineage.exact != 0 || visit.section.is_none() {
                let variable = match as_ground {
                    Novelty::Fact { number, .. } => self.atlas.situations.facts[number as usize]
                        .0
                        .variable
                        .key(),
                    other => other.tag(),
                };
                self.schedule_repeat(id, Task::Stand(id), variable);
            }
        }
        if visit.is_under_way && as_ground == Novelty::None {
            self.schedule_travel(id, in_cell.min(Novelty::Sooner), Job::new(id, Task::Travel));
        }
        let explore = Job::new(id, Task::Explore);
        if in_cell == Novelty::First {
            let job = self.directed(surfaces, explore).1;
            let job = Job {
                want: job.want.filter(|_| !visit.is_brink),
                ..job
            };
            let rank = if visit.is_brink {
                1
            } else {
                self.spreading_rank(job)
            };
            let priority = self.urgency(id, rank);
            self.queue.push(Lane::Spread, priority, job);
        } else if visit.is_brink && in_cell != Novelty::None {
            // A walk that has come to an edge goes on by jumping, so that is as urgent as travel.
            self.schedule_travel(id, in_cell, explore);
        } else if in_cell.min(in_manner) != Novelty::None {
            self.schedule_exploring(surfaces, explore);
        }
        self.repeat_what_counted(simulator, id);
    }

    /// Ground comes before air, and anywhere near a want before anywhere else.
    fn spreading_rank(&self, job: Job) -> u32 {
        let node = &self.tree[job.node];
        let is_near =
            |&(want, miss): &(Want, f32)| Some(want) == job.want && f64::from(miss) <= self.range;
        1 + u32::from(!node.is_grounded) + 2 * u32::from(!node.near.iter().any(is_near))
    }

    /// The least comes first: by the guide if it is trusted, and otherwise by rank, by the most
    /// progress, and then by the straight line.
    fn urgency(&self, id: NodeId, rank: u32) -> f64 {
        let node = &self.tree[id];
        let (lineage, guide) = (&node.lineage, &self.brief.guide);
        let straight = guide.ticks_for(node.distance).min(BLIND_FACT_DELAY - 1.0);
        if guide.is_trusted {
            let behind = f64::from(lineage.ticks) + PRESS_COST * f64::from(lineage.presses);
            let ahead = f64::from(lineage.estimate).min(BLIND_FACT_DELAY + straight);
            return behind + GREED * (ahead + RANK_DELAY * f64::from(rank));
        }
        self.blind_urgency(id, rank)
    }

    fn blind_urgency(&self, id: NodeId, rank: u32) -> f64 {
        let node = &self.tree[id];
        let straight = self
            .brief
            .guide
            .ticks_for(node.distance)
            .min(BLIND_FACT_DELAY - 1.0);
        let missing = MOST_PROGRESS.saturating_sub(node.situation.progress() as usize);
        BLIND_RANK_DELAY * f64::from(1 + rank) + BLIND_FACT_DELAY * missing as f64 + straight
    }

    fn schedule_travel(&mut self, id: NodeId, novelty: Novelty, job: Job) {
        // A guide knows nothing of facts.
        let mut priority = match novelty {
            Novelty::First => self.urgency(id, 0),
            _ => self.blind_urgency(id, novelty.rank()),
        };
        let lane = match novelty {
            Novelty::First => Lane::Travel,
            Novelty::Fact { .. } | Novelty::Sooner => Lane::Carry,
            Novelty::Mixture | Novelty::None => Lane::Mix,
        };
        // Mixtures can be past counting, and the fullest is not always the best. So half of them
        // come in an order of chance.
        let situation = &self.tree[id].situation;
        if lane == Lane::Mix && situation.key & 1 == 1 {
            let shift = (situation.key >> 1) % (1 + self.archive.progress);
            priority += BLIND_FACT_DELAY * (situation.progress() as f64 - shift as f64);
        }
        self.queue.push(lane, priority, job);
    }

    /// A job with the nearest of its node's wants that is still worth having, and that one's miss.
    fn directed(&self, surfaces: &Surfaces, job: Job) -> (f64, Job) {
        let node = &self.tree[job.node];
        let view = self.view(surfaces);
        let worth = |&(want, miss): &(Want, f32)| {
            let worth = view.worth(want, &node.situation);
            let weight = if worth == Novelty::First { 1.0 } else { 2.0 };
            (worth < Novelty::Sooner).then_some((weight * f64::from(miss), Some(want)))
        };
        let (miss, want) = node.near.iter().find_map(worth).unwrap_or((AIMLESS, None));
        (
            miss.min(AIMLESS),
            Job {
                want,
                turn: 0,
                ..job
            },
        )
    }

    fn schedule_exploring(&mut self, surfaces: &Surfaces, job: Job) {
        let (miss, job) = self.directed(surfaces, job);
        let novelty = self.tree[job.node].novelty;
        let lane = match novelty {
            Novelty::First => Lane::Widen,
            _ => Lane::Revisit,
        };
        let priority = (LEAST_MISS + miss) * f64::from((1 + job.round) * (1 + novelty.rank()));
        self.queue.push(lane, priority, job);
    }

    pub(super) fn schedule_aim(
        &mut self,
        surfaces: &Surfaces,
        id: NodeId,
        want: Want,
        miss: f64,
        round: u32,
    ) {
        let node = &self.tree[id];
        let view = self.view(surfaces);
        let worth = view.worth(want, &node.situation);
        let is_too_wide =
            miss > self.range && (want != Want::Target || miss > 2.0 * self.closest.0);
        if worth == Novelty::None || is_too_wide {
            return;
        }
        let novelty = if node.novelty == Novelty::None {
            worth
        } else {
            worth.max(node.novelty)
        };
        let take_off = node.lineage.section.map_or(u64::MAX, u64::from);
        // What one mixture can't get to, another may.
        let is_mixture = novelty == Novelty::Mixture && worth < novelty;
        let kind = u64::from(miss == 0.0) ^ if is_mixture { node.situation.key } else { 0 };
        let flight = digest([view.group(want), novelty.tag(), take_off, kind]);
        let least = self.aimed.entry(flight).or_insert(f32::INFINITY);
        if round > 0 || (miss as f32) < *least {
            *least = least.min(miss as f32);
            let job = Job {
                want: Some(want),
                round,
                ..Job::new(id, Task::Aim)
            };
            // On a known way, a link that has just failed is likely to need only a little mending.
            if self.brief.guide.is_trusted && miss == 0.0 && worth == Novelty::First {
                self.queue.push(Lane::Travel, self.urgency(id, 1), job);
            } else {
                let priority = (LEAST_MISS + miss) * f64::from(1 + novelty.rank());
                self.queue.push(Lane::Aim, priority, job);
            }
        }
    }

    /// A flight that is yet to be rated is as urgent as the travel that it would lead to.
    /// Its `window` is 0 until then.
    pub(super) fn schedule_ease(
        &mut self,
        surfaces: &Surfaces,
        id: NodeId,
        visit: &Visit,
        window: u32,
    ) {
        let round = u32::from(window > 0);
        let want = match visit.fate {
            Fate::Arrived => Some(Want::Target),
            _ => visit.section.map(Want::Section),
        };
        let node = &self.tree[id];
        let view = self.view(surfaces);
        let novelty = match want {
            Some(want) => view.worth(want, &node.situation),
            None => view.novelty(visit.keys, None, &[], &node.situation, node.lineage.age)[1],
        };
        let is_progress = self.is_progress(surfaces, visit, &node.situation);
        // Known ground may be worth reaching at more than a run.
        let is_faster = novelty == Novelty::None
            && visit.keys.is_rushing
            && !self.archive.has(visit.keys.manner);
        if is_faster && is_progress {
            let job = Job {
                round,
                ..Job::new(id, Task::Ease)
            };
            if self.take_turn(visit.keys.manner) <= RIVALS {
                self.queue.push(Lane::Spread, self.urgency(id, 0), job);
            }
            return;
        }
        if novelty == Novelty::None || (novelty != Novelty::First && !is_progress) {
            return;
        }
        let group = want.map_or(visit.keys.cell, |want| view.group(want));
        let rivals = self.take_turn(digest([group, novelty.tag(), 1]));
        let rank = novelty.rank() + rivals.ilog2();
        let lane = match novelty {
            _ if !is_progress => Lane::Mix,
            _ if rivals > RIVALS || round > 0 => Lane::Aim,
            Novelty::Sooner => Lane::Mix,
            _ => Lane::Travel,
        };
        let job = Job {
            want,
            round,
            ..Job::new(id, Task::Ease)
        };
        let priority = match lane {
            // Of those that are tight, the widest is the likeliest to become wide enough.
            Lane::Aim if round > 0 => 3.0 * LEAST_MISS / f64::from(window.max(1)),
            Lane::Aim => LEAST_MISS * f64::from(1 + novelty.rank()),
            _ => self.urgency(id, rank),
        };
        self.tree[id].novelty = novelty;
        self.queue.push(lane, priority, job);
    }

    /// Emptying a gun before anything has been switched is not the same as doing so afterwards.
    fn kind_of_repeat(&self, id: NodeId, variable: Variable) -> u64 {
        let mut facts = self.tree[id].situation.facts.iter();
        variable.key() ^ u64::from(facts.any(|fact| matches!(fact.variable, Variable::Switch(_))))
    }

    /// Counts one more job of a kind, from 1.
    fn take_turn(&mut self, kind: u64) -> u32 {
        let turns = self.turns.entry(kind).or_default();
        *turns += 1;
        *turns
    }

    /// The first repeat for each variable may go on for long, and the later ones ever less.
    fn schedule_repeat(&mut self, id: NodeId, task: Task, variable: u64) {
        let is_standing = matches!(task, Task::Stand(_));
        let turn = self.take_turn(digest([variable, is_standing.into()]));
        self.schedule_next(Job {
            turn,
            ..Job::new(id, task)
        });
    }

    /// For each count that a node has just changed, repeats what it did since that last changed.
    fn repeat_what_counted(&mut self, simulator: &Simulator, id: NodeId) {
        let situation = self.tree[id].situation.clone();
        if self.tree[id].novelty >= Novelty::Sooner
            || situation.key == self.tree[self.tree[id].parent].situation.key
        {
            return;
        }
        for &Fact { variable, .. } in &situation.facts {
            let tree = &self.tree;
            let value = |node: NodeId| {
                let mut facts = tree[node].situation.facts.iter();
                facts.find(|fact| fact.variable == variable).copied()
            };
            let has_changed = |&node: &NodeId| value(node) != value(tree[node].parent);
            if matches!(variable, Variable::Slot(_) | Variable::ThingSlot(..)) && has_changed(&id) {
                let run_up = tree[id]
                    .lineage
                    .ticks
                    .saturating_sub(simulator.ticks(RUN_UP));
                let recent = tree.ancestors(id).skip(1).take(32).find(has_changed);
                let from = recent.unwrap_or_else(|| tree.ancestor_at(tree[id].parent, run_up));
                self.schedule_repeat(
                    id,
                    Task::Repeat(from, id, variable),
                    self.kind_of_repeat(id, variable),
                );
            }
        }
    }

    /// For a job that goes on from where it got to.
    pub(super) fn schedule_next(&mut self, mut job: Job) {
        // Most cycles turn out to do nothing, so those that work are counted afresh.
        if let (Task::Repeat(.., variable), 1) = (job.task, job.round) {
            job.turn = self.take_turn(digest([self.kind_of_repeat(job.node, variable), 2]));
        }
        match job.task {
            // Until it is known what is restless, that splits every situation.
            Task::Stand(0) if !self.brief.guide.is_trusted => {
                self.queue.push(Lane::Travel, 0.0, job)
            }
            Task::Repeat(..)
                if job.turn <= THOROUGH_REPEATS * if job.round == 0 { 4 } else { 1 } =>
            {
                self.queue
                    .push(Lane::Spread, self.urgency(job.node, 3), job)
            }
            _ => {
                let priority =
                    f64::from(job.turn) * f64::from(job.turn) * f64::from(1u32 << job.round.min(8));
                self.queue.push(Lane::Wait, priority, job);
            }
        }
    }

    /// For a job that is worth another round from the same node.
    pub(super) fn schedule_again(
        &mut self,
        surfaces: &Surfaces,
        lane: Lane,
        priority: f64,
        job: Job,
    ) {
        let round = job.round + 1;
        let job = Job { round, ..job };
        match job.task {
            Task::Explore if round < MOST_ROUNDS => self.schedule_exploring(surfaces, job),
            Task::Explore => {}
            Task::Ease if lane == Lane::Aim => self.queue.push(lane, priority * FAIRNESS, job),
            _ if lane == Lane::Aim => self.queue.push(lane, priority, job),
            _ => self.queue.push(
                Lane::Aim,
                LEAST_MISS * f64::from(1 + self.tree[job.node].novelty.rank()),
                job,
            ),
        }
    }

    /// The most urgent job of a lane that is still worth doing. Each job for a want lets the other
    /// wants catch up.
    pub(super) fn next_job(&mut self, surfaces: &Surfaces, lane: Lane) -> Option<(f64, Job)> {
        loop {
            let (priority, job) = self.queue.pop(lane)?;
            let Some(want) = job.want else {
                return Some((priority, job));
            };
            let node = &self.tree[job.node];
            let view = self.view(surfaces);
            let worth = view.worth(want, &node.situation);
            let key = digest([
                view.group(want),
                worth.max(node.novelty).tag(),
                lane as u64 + 2,
            ]);
            let is_done = want == Want::Target && self.arrival.is_some();
            match job.task {
                Task::Explore if worth >= Novelty::Sooner || is_done => {
                    self.tree[job.node].near = node
                        .near
                        .iter()
                        .copied()
                        .filter(|it| it.0 != want)
                        .collect();
                    if lane != Lane::Spread {
                        self.schedule_exploring(surfaces, job);
                        continue;
                    }
                    let job = self.directed(surfaces, job).1;
                    self.queue
                        .push(lane, self.urgency(job.node, self.spreading_rank(job)), job);
                    continue;
                }
                _ if worth == Novelty::None || is_done => continue,
                Task::Ease if worth >= Novelty::Sooner && node.novelty != worth => continue,
                _ => {}
            }
            if !matches!(lane, Lane::Aim | Lane::Widen | Lane::Revisit) {
                return Some((priority, job));
            }
            let turns = self.turns.entry(key).or_default();
            let turn = (1 + *turns / 4).ilog2();
            if turn <= job.turn {
                *turns += 1;
                return Some((priority, job));
            }
            let later = (job.turn..turn).fold(priority, |priority, _| priority * FAIRNESS);
            self.queue.push(lane, later, Job { turn, ..job });
        }
    }
}
