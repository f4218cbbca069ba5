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

pub(super) struct Agenda {
    jobs: BinaryHeap<Reverse<(u64, NodeId, Repertoire)>>,
    /// The nodes that were passed over, by priority, each with whether it has been put off again.
    spare: BinaryHeap<Reverse<(u32, NodeId, bool)>>,
    /// Those to go on from only when all else has failed.
    pub last_resorts: Vec<NodeId>,
    /// Ticks by which each tier waits for the one before it.
    tier_delay: f64,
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
    pub fn add(&mut self, node: NodeId, news: News, can_jump: bool, promise: f64) {
        let (plain_tier, scripted_tier) = match news {
            News::Place if can_jump => (0.0, 2.0),
            News::Place => (1.0, 2.0),
            _ => (3.0, 4.0),
        };
        for (tier, repertoire) in [
            (plain_tier, Repertoire::Plain),
            (scripted_tier, Repertoire::Scripted),
        ] {
            self.jobs.push(Reverse((
                rank(promise + tier * self.tier_delay),
                node,
                repertoire,
            )));
        }
    }

    pub fn next(&mut self) -> Option<(NodeId, Repertoire)> {
        let Reverse((_, node, repertoire)) = self.jobs.pop()?;
        Some((node, repertoire))
    }

    /// `visits` is how many spare nodes its region has had, so that the regions take turns.
    pub fn add_spare(&mut self, node: NodeId, visits: u32) {
        self.spare.push(Reverse((visits, node, false)));
    }

    pub fn next_spare(&mut self, is_near: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        loop {
            let Reverse((priority, node, was_put_off)) = self.spare.pop()?;
            if was_put_off || is_near(node) {
                return Some(node);
            }
            self.spare
                .push(Reverse((priority.saturating_mul(FAR_DELAY), node, true)));
        }
    }
}
