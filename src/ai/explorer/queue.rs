//! Which jobs are next. Each kind of work has a lane, and the lanes share the effort, as the open
//! lists of an alternating search do (Röger and Helmert, 2010).

use super::tree::NodeId;
use super::wants::Want;
use crate::ai::facts::Variable;
use crate::ai::table::Table;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Task {
    /// Walk both ways, and follow the links that are known from here.
    Travel,
    /// Try moves. The first round on the ground has the plain jumps, and the rest is improvised.
    Explore,
    /// Vary the flight that ends here, to get nearer.
    Aim,
    /// Vary the presses that end here, to widen their windows.
    Ease,
    /// Stand, as it has since this node.
    Stand(NodeId),
    /// Play what lies between these two nodes for as long as that changes the variable.
    Repeat(NodeId, NodeId, Variable),
    /// Find out which of the script values with these bits last.
    Probe(u64),
}

/// They are in the order of their urgency.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Job {
    /// The bits of a positive float, which are in the order of its value.
    priority: u64,
    pub node: NodeId,
    pub task: Task,
    /// What it is for. It is dropped, or put off, once that has been reached.
    pub want: Option<Want>,
    /// How often it has been done before.
    pub round: u32,
    /// How much effort like jobs had had when it got its priority.
    pub turn: u32,
    pub lane: Lane,
}

impl Job {
    pub fn new(node: NodeId, task: Task) -> Self {
        Self {
            priority: 0,
            node,
            task,
            want: None,
            round: 0,
            turn: 0,
            lane: Lane::Travel,
        }
    }

    pub fn wanting(self, want: Option<Want>) -> Self {
        Self { want, ..self }
    }

    pub fn in_round(self, round: u32) -> Self {
        Self { round, ..self }
    }

    pub fn priority(self) -> f64 {
        f64::from_bits(self.priority)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lane {
    /// From ground on which nothing had stood.
    Travel,
    /// From cells that nothing had visited.
    Spread,
    /// Travel that takes a fact to where it has not been.
    Carry,
    Aim,
    /// Exploring known cells again, in other manners or with other facts, nearest to a want first.
    Widen,
    /// Standing, repeats and probes.
    Wait,
    /// Travel with a new mixture of old facts.
    Mix,
}

/// Each lane's share of the effort, and whether it has an end of its own. One that hasn't is given
/// up when it has had its share of the search's patience since the last gain.
const LANES: [(Lane, u64, bool); 7] = [
    (Lane::Travel, 64, true),
    (Lane::Spread, 16, true),
    (Lane::Carry, 4, false),
    (Lane::Aim, 4, false),
    (Lane::Widen, 3, false),
    (Lane::Wait, 2, false),
    (Lane::Mix, 2, false),
];
/// The shares of those without an end.
const SHARES: u64 = 15;
/// Simulated ticks that each lane starts with, so that after a gain the larger shares go first.
const HANDICAP: u64 = 6_000;

#[derive(Default)]
pub(super) struct Queue {
    lanes: [BinaryHeap<Reverse<Job>>; LANES.len()],
    /// Simulated ticks since the last gain.
    spent: [u64; LANES.len()],
    /// How many jobs of each kind there have been.
    turns: Table<u32>,
}

impl Queue {
    /// The least priority comes first.
    pub fn push(&mut self, lane: Lane, priority: f64, mut job: Job) {
        (job.lane, job.priority) = (lane, (priority.max(0.0) + 0.0).to_bits());
        self.lanes[lane as usize].push(Reverse(job));
    }

    pub fn pop(&mut self, lane: Lane) -> Option<Job> {
        self.lanes[lane as usize].pop().map(|it| it.0)
    }

    pub fn clear(&mut self) {
        self.lanes = Default::default();
        self.renew_all();
    }

    pub fn turns(&mut self, kind: u64) -> &mut u32 {
        self.turns.entry(kind).or_default()
    }

    /// Counts one more job of a kind, from 1.
    pub fn take_turn(&mut self, kind: u64) -> u32 {
        *self.turns(kind) += 1;
        *self.turns(kind)
    }

    /// The one that is furthest behind its share, if any has work and patience left.
    pub fn next_lane(&self, patience: u64, is_second_look: bool) -> Option<Lane> {
        let is_open = |&&(lane, share, ends): &&(Lane, u64, bool)| {
            let allowance = match (lane, ends) {
                (Lane::Spread, _) if is_second_look => patience / 2,
                (_, true) => u64::MAX,
                (_, false) => patience / SHARES * share,
            };
            !self.lanes[lane as usize].is_empty() && self.spent[lane as usize] < allowance
        };
        let open = LANES.iter().filter(is_open);
        let next =
            open.min_by_key(|&&(lane, share, _)| (HANDICAP + self.spent[lane as usize]) / share);
        next.map(|&(lane, ..)| lane)
    }

    pub fn charge(&mut self, lane: Lane, ticks: u64) {
        self.spent[lane as usize] += ticks;
    }

    /// Simulated ticks since the last gain.
    pub fn drought(&self) -> u64 {
        self.spent.iter().sum()
    }

    /// Something has been reached for the first time.
    pub fn renew_all(&mut self) {
        self.spent.fill(0);
    }

    pub fn refund(&mut self, lane: Lane, ticks: u64) {
        self.spent[lane as usize] = self.spent[lane as usize].saturating_sub(ticks);
    }

    /// There is a new fact, or a way to go on that had been put off.
    pub fn renew(&mut self, lanes: &[Lane]) {
        for &lane in lanes {
            self.spent[lane as usize] = 0;
        }
    }
}
