//! Which jobs a node earns by its novelty, and how urgent each is.
//!
//! Getting about is in the order of `urgency`. Working at a want is in the order of its miss, and
//! is shared fairly among the wants.

use super::archive::Novelty;
use super::outcome::Visit;
use super::queue::{Job, Lane, Task};
use super::state::Explorer;
use super::tree::NodeId;
use super::wants::Want;
use crate::ai::table::{bucket, digest};
use crate::world::tolerance::MOST_SWITCHES;

/// With a guide to trust: the ticks by which each rank of job waits for the one before it, what a
/// press costs, and how much more the way ahead counts than the way behind.
const RANK_DELAY: f64 = 60.0;
const PRESS_COST: f64 = 10.0;
const GREED: f64 = 2.0;
/// Ticks. More than any way takes, so that one term of a priority outweighs the next.
const AGES: f64 = 1e7;
/// px. It is added to every miss, so that a hair's breadth doesn't outweigh everything.
pub(super) const LEAST_MISS: f64 = 8.0;
/// The priority of exploring where nothing is wanted, as a miss in px.
const AIMLESS: f64 = 2_000.0;
/// What a priority is multiplied by each time the effort on its want has doubled.
const FAIRNESS: f64 = 1.6;
/// How often one node is explored.
const MOST_ROUNDS: u32 = 8;

/// The priority of working at a miss in px.
pub(super) fn by_miss(miss: f64, novelty: Novelty) -> f64 {
    (LEAST_MISS + miss) * f64::from(1 + novelty.rank())
}

impl Explorer {
    /// By what was novel about its ground, its cell and its manner.
    pub(super) fn schedule(&mut self, id: NodeId, visit: &Visit, novelty: [Novelty; 3]) {
        let [as_ground, in_cell, in_manner] = novelty;
        let (travel, explore) = (Job::new(id, Task::Travel), Job::new(id, Task::Explore));
        if as_ground != Novelty::None {
            self.schedule_travel(travel, as_ground);
            self.schedule_standing(id, visit, as_ground);
        } else if visit.is_under_way {
            self.schedule_travel(travel, in_cell.min(Novelty::Sooner));
        }
        match in_cell {
            // A walk that has come to an edge goes on by jumping.
            Novelty::First if visit.is_brink => {
                (self.queue).push(Lane::Spread, self.urgency(id, 1), explore)
            }
            Novelty::First => self.schedule_spreading(explore),
            Novelty::None if in_manner == Novelty::None => {}
            _ if visit.is_brink && in_cell != Novelty::None => {
                self.schedule_travel(explore, in_cell)
            }
            _ => self.schedule_exploring(explore),
        }
        self.schedule_repeats(id);
    }

    /// The least comes first: by the guide if it is trusted, and otherwise blindly.
    pub(super) fn urgency(&self, id: NodeId, rank: u32) -> f64 {
        let (node, guide) = (&self.tree[id], &self.brief.guide);
        if !guide.is_trusted {
            return self.blind_urgency(id, rank, node.situation.progress());
        }
        let lineage = &node.lineage;
        let behind = f64::from(lineage.ticks) + PRESS_COST * f64::from(lineage.presses);
        let ahead = f64::from(lineage.estimate).min(AGES + guide.ticks_for(node.distance));
        behind + GREED * (ahead + RANK_DELAY * f64::from(rank))
    }

    /// By rank, by the most progress, and then by the straight line.
    fn blind_urgency(&self, id: NodeId, rank: u32, progress: u64) -> f64 {
        let straight = self.brief.guide.ticks_for(self.tree[id].distance);
        let order = 2 * MOST_SWITCHES as u64 * u64::from(1 + rank) - progress;
        AGES * order as f64 + straight.min(AGES - 1.0)
    }

    fn schedule_travel(&mut self, job: Job, novelty: Novelty) {
        let situation = &self.tree[job.node].situation;
        let (lane, progress) = match novelty {
            Novelty::First => {
                return (self.queue).push(Lane::Travel, self.urgency(job.node, 0), job);
            }
            Novelty::Fact { .. } | Novelty::Sooner => (Lane::Carry, situation.progress()),
            _ if situation.key & 1 == 0 => (Lane::Mix, situation.progress()),
            // Mixtures can be past counting, and the fullest is not always the best. So half of
            // them come in an order of chance.
            _ => (
                Lane::Mix,
                (situation.key >> 1) % (1 + self.archive.progress),
            ),
        };
        // A guide knows nothing of facts.
        let priority = self.blind_urgency(job.node, novelty.rank(), progress);
        self.queue.push(lane, priority, job);
    }

    /// Ground comes before air, and anywhere near a want before anywhere else.
    fn schedule_spreading(&mut self, mut job: Job) {
        let node = &self.tree[job.node];
        let want = self.nearest_want(job.node);
        job.want = want.map(|it| it.0);
        let is_near = want.is_some_and(|(_, miss, _)| miss <= self.range);
        let rank = 1 + u32::from(!node.is_grounded) + 2 * u32::from(!is_near);
        // Empty air is most of a level, so it is tried more coarsely.
        let [x, y] = [node.position.x, node.position.y].map(|it| bucket(it, self.range / 3.0));
        if !node.is_grounded && !is_near && self.queue.take_turn(digest([x, y])) > 1 {
            return self.schedule_exploring(job);
        }
        (self.queue).push(Lane::Spread, self.urgency(job.node, rank), job);
    }

    fn schedule_exploring(&mut self, mut job: Job) {
        let want = self.nearest_want(job.node);
        (job.want, job.turn) = (want.map(|it| it.0), 0);
        let weighed = |(_, miss, worth)| miss * if worth == Novelty::First { 1.0 } else { 2.0 };
        let miss = want.map_or(AIMLESS, weighed).min(AIMLESS);
        let novelty = self.tree[job.node].novelty;
        (self.queue).push(
            Lane::Widen,
            by_miss(miss, novelty) * f64::from(1 + job.round),
            job,
        );
    }

    /// Of a node's wants that are still worth having, with its miss and its worth.
    fn nearest_want(&self, id: NodeId) -> Option<(Want, f64, Novelty)> {
        let node = &self.tree[id];
        let mut near = node.near.iter().filter(|it| !self.is_won(it.0));
        near.find_map(|&(want, miss)| {
            let worth = self.worth(want, &node.situation);
            (worth < Novelty::Sooner).then_some((want, miss.into(), worth))
        })
    }

    fn is_won(&self, want: Want) -> bool {
        want == Want::Target && self.arrival.is_some()
    }

    /// For a job that is worth another round from the same node.
    pub(super) fn schedule_again(&mut self, job: Job) {
        let job = job.in_round(job.round + 1);
        let priority = match (job.task, job.lane) {
            (Task::Explore, _) if job.round < MOST_ROUNDS => {
                return self.schedule_exploring(job);
            }
            (Task::Explore, _) => return,
            (Task::Ease, Lane::Aim) => job.priority() * FAIRNESS,
            (_, Lane::Aim) => job.priority(),
            _ => by_miss(0.0, self.tree[job.node].novelty),
        };
        self.queue.push(Lane::Aim, priority, job);
    }

    /// The most urgent job of a lane that is still worth doing.
    pub(super) fn next_job(&mut self, lane: Lane) -> Option<Job> {
        loop {
            let mut job = self.queue.pop(lane)?;
            let Some(want) = job.want else {
                return Some(job);
            };
            let node = &self.tree[job.node];
            let worth = match self.is_won(want) {
                true => Novelty::None,
                false => self.worth(want, &node.situation),
            };
            let is_reached = worth >= Novelty::Sooner;
            match job.task {
                Task::Explore if is_reached && lane == Lane::Spread => self.schedule_spreading(job),
                Task::Explore if is_reached => self.schedule_exploring(job),
                Task::Ease if is_reached && node.novelty != worth => {}
                _ if worth == Novelty::None => {}
                _ if matches!(lane, Lane::Travel | Lane::Spread | Lane::Mix) => return Some(job),
                // Each job for a want lets the other wants catch up.
                _ => {
                    let tag = worth.max(node.novelty).tag();
                    let turns = (self.queue).turns(digest([self.group(want), tag, lane as u64]));
                    let turn = (1 + *turns / 4).ilog2();
                    if turn <= job.turn {
                        *turns += 1;
                        return Some(job);
                    }
                    let later = (job.turn..turn).fold(job.priority(), |it, _| it * FAIRNESS);
                    job.turn = turn;
                    self.queue.push(lane, later, job);
                }
            }
        }
    }
}
