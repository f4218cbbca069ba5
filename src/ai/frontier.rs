//! The states that a search has found: how it got to each, and which to go on from next.
//!
//! The estimate can mislead, as when the way to the goal begins by fetching an upgrade. So three queues take turns:
//! the best states, the best states on the ground, and the states in the least visited regions.

use super::key::{Key, Table};
use super::moves::{Move, Outcome};
use super::simulator::{Simulator, TimedState};
use crate::script::Slot;
use crate::sim::{Body, Input, State};
use crate::world::{Switches, Vector};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A queue's priorities are whole numbers, with this many to a tick.
const PRIORITY_STEPS: f64 = 16.0;

#[derive(Clone, Copy)]
enum Queue {
    Best,
    BestOnGround,
    LeastVisited,
}

const TURNS: [Queue; 4] = [
    Queue::Best,
    Queue::BestOnGround,
    Queue::Best,
    Queue::LeastVisited,
];

/// A state's number, in the order of finding. The start is 0.
pub(super) type NodeId = u32;

struct Node {
    parent: NodeId,
    made: Move,
    ticks: u32,
    /// Until the node is taken.
    waiting: Option<Box<Waiting>>,
}

/// A state without its unused room, and what the search knows of it.
struct Waiting {
    body: Body,
    slots: Box<[Slot]>,
    /// Only for a state that has more in it than those.
    whole: Option<Box<State>>,
    tick: u64,
    key: Key,
    cost: f64,
    detour: f64,
}

/// A state to go on from.
pub(super) struct Parent {
    pub node: NodeId,
    pub outcome: Outcome,
    /// The estimate, less the straight line. A state in the air inherits this from its take-off.
    pub detour: f64,
}

#[derive(Default)]
pub(super) struct Frontier {
    nodes: Vec<Node>,
    /// Priorities and nodes, lowest first. A node stays in the other queues once it is taken from one.
    queues: [BinaryHeap<Reverse<(u64, NodeId)>>; 3],
    turn: usize,
    /// How many nodes have not been taken.
    pub waiting: usize,
    /// How many nodes each region has.
    visits: Table<u32>,
    /// One position in each region.
    pub reached: Vec<Vector>,
}

impl Frontier {
    /// Adds where `made` led from `parent`. `promise` is the ticks that the whole route through it is guessed to take.
    pub fn add(
        &mut self,
        simulator: &Simulator,
        parent: NodeId,
        made: Move,
        outcome: &Outcome,
        detour: f64,
        promise: f64,
    ) -> NodeId {
        let node = self.nodes.len() as NodeId;
        let state = &outcome.at.state;
        let visits = self.visits.entry(outcome.key.region).or_default();
        if *visits == 0 {
            self.reached.push(outcome.at.position());
        }
        *visits += 1;

        let priority = (promise * PRIORITY_STEPS) as u64;
        let visits_first = u64::from(*visits) << u32::BITS | priority.min(u32::MAX.into());
        self.queues[Queue::Best as usize].push(Reverse((priority, node)));
        if state.grounded() {
            self.queues[Queue::BestOnGround as usize].push(Reverse((priority, node)));
        }
        self.queues[Queue::LeastVisited as usize].push(Reverse((visits_first, node)));

        let used_slots = simulator.character.scripts.initial_state.len();
        // Naming every field makes the compiler point here when one is added.
        let State {
            body: _,
            slots: _,
            mailbox,
            switches,
            unseen,
        } = state;
        let is_bare = mailbox.is_empty() && *switches == Switches::UNTOUCHED && unseen.is_empty();
        let waiting = Waiting {
            body: state.body,
            slots: state.slots[..used_slots].into(),
            whole: (!is_bare).then(|| Box::new(*state)),
            tick: outcome.at.tick,
            key: outcome.key,
            cost: outcome.cost,
            detour,
        };
        self.nodes.push(Node {
            parent,
            made,
            ticks: outcome.ticks,
            waiting: Some(Box::new(waiting)),
        });
        self.waiting += 1;
        node
    }

    /// The next state to go on from, or `None` when there are no more.
    pub fn take(&mut self) -> Option<Parent> {
        while self.waiting > 0 {
            self.turn += 1;
            let queue = TURNS[self.turn % TURNS.len()];
            if let Some(Reverse((_, node))) = self.queues[queue as usize].pop()
                && let Some(waiting) = self.nodes[node as usize].waiting.take()
            {
                self.waiting -= 1;
                return Some(waiting.unpack(node));
            }
        }
        None
    }

    /// The inputs from the start to a node.
    pub fn inputs(&self, mut node: NodeId) -> Vec<Input> {
        let mut inputs = Vec::new();
        while node != 0 {
            let Node {
                parent,
                made,
                ticks,
                ..
            } = self.nodes[node as usize];
            inputs.extend((0..ticks).rev().map(|tick| made.input_at(tick)));
            node = parent;
        }
        inputs.reverse();
        inputs
    }
}

impl Waiting {
    fn unpack(&self, node: NodeId) -> Parent {
        let mut state = self.whole.as_deref().copied().unwrap_or_else(State::blank);
        state.body = self.body;
        state.slots[..self.slots.len()].copy_from_slice(&self.slots);
        let at = TimedState {
            state,
            tick: self.tick,
        };
        Parent {
            node,
            outcome: Outcome::starting(at, self.key, self.cost),
            detour: self.detour,
        }
    }
}
