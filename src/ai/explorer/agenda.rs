//! What is still to be tried, in order.

use super::novelty::News;
use super::table::rank;
use super::tree::NodeId;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Which moves to try from a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Repertoire {
    /// The stick and jump, and whatever is already held.
    Plain,
    /// Whatever else the scripts read.
    Scripted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Job {
    pub node: NodeId,
    pub repertoire: Repertoire,
    /// The node's.
    pub news: News,
}

pub(super) struct Agenda {
    jobs: BinaryHeap<Reverse<(u64, Job)>>,
    spare: BinaryHeap<Reverse<Spare>>,
    /// Those to go on from only when all else has failed.
    pub last_resorts: Vec<NodeId>,
    /// Ticks by which each tier waits for the one before it.
    tier_delay: f64,
}

/// A node that was passed over.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spare {
    priority: u32,
    pub node: NodeId,
    pub was_put_off: bool,
}

/// A spare node that is far from everything unreached waits this many times as long.
const FAR_DELAY: u32 = 4;

impl Agenda {
    pub fn new(tier_delay: f64) -> Self {
        Self {
            jobs: BinaryHeap::new(),
            spare: BinaryHeap::new(),
            last_resorts: Vec::new(),
            tier_delay,
        }
    }

    /// `promise` is the ticks that the whole route through the node is guessed to take.
    /// It orders the first tier, and `harder_promise` the others.
    pub fn add(
        &mut self,
        node: NodeId,
        news: News,
        can_jump: bool,
        promise: f64,
        harder_promise: f64,
    ) {
        let (plain_tier, scripted_tier) = match news {
            News::Place if can_jump => (0.0, 2.0),
            News::Place => (1.0, 2.0),
            _ => (3.0, 4.0),
        };
        for (tier, repertoire) in [
            (plain_tier, Repertoire::Plain),
            (scripted_tier, Repertoire::Scripted),
        ] {
            let job = Job {
                node,
                repertoire,
                news,
            };
            let priority = if tier == 0.0 {
                promise
            } else {
                harder_promise + tier * self.tier_delay
            };
            self.jobs.push(Reverse((rank(priority), job)));
        }
    }

    pub fn next(&mut self) -> Option<Job> {
        self.jobs.pop().map(|Reverse((_, job))| job)
    }

    /// `visits` is how many spare nodes its region has had, so that the regions take turns.
    pub fn add_spare(&mut self, node: NodeId, visits: u32) {
        self.spare.push(Reverse(Spare {
            priority: visits,
            node,
            was_put_off: false,
        }));
    }

    pub fn next_spare(&mut self) -> Option<Spare> {
        self.spare.pop().map(|Reverse(spare)| spare)
    }

    /// For one that is far from everything unreached.
    pub fn put_off(&mut self, spare: Spare) {
        let priority = spare.priority.saturating_mul(FAR_DELAY);
        self.spare.push(Reverse(Spare {
            priority,
            was_put_off: true,
            ..spare
        }));
    }
}
