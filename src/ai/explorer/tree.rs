//! The states that were kept, and the inputs that lead to each.

use super::archive::{Novelty, Situation};
use super::wants::Want;
use crate::ai::packing::{Packed, Packer};
use crate::ai::strokes::{Footing, Stroke, inputs_of};
use crate::sim::{Input, World};
use crate::world::Vector;

use std::sync::Arc;

pub(in crate::ai) type NodeId = u32;

/// What a state inherits from those before it.
#[derive(Clone, Copy, Default)]
pub(in crate::ai) struct Lineage {
    /// Counted from the search's start, as the next three are.
    pub ticks: u32,
    /// When it last stood before leaving the ground.
    pub take_off: u32,
    /// When it made the first press whose window is yet to be judged, in a search that takes care.
    pub unrated: Option<u32>,
    /// When the presses before that were.
    pub rated: u32,
    pub last_press: u32,
    pub presses: u32,
    /// The last section that it stood on, and the guide's estimate there.
    pub section: Option<u32>,
    pub estimate: f32,
    /// The chart's key for where it last stood.
    pub station: u64,
    /// For how many ticks values have been running, such as a breath or a timer, since it last
    /// stood with none doing so.
    pub age: u32,
    /// Digests of its variables, and of its other script values.
    pub exact: u64,
    pub gauges: u64,
    /// It has touched a goal, so it can't be trapped.
    pub has_won: bool,
}

impl Lineage {
    pub(super) fn accept_presses(&mut self) {
        (self.unrated, self.rated) = (None, self.ticks);
    }
}

pub(in crate::ai) struct Node {
    pub parent: NodeId,
    pub(super) strokes: Box<[Stroke]>,
    pub(super) packed: Packed,
    pub situation: Arc<Situation>,
    pub lineage: Lineage,
    pub position: Vector,
    /// px to the target.
    pub(super) distance: f64,
    pub is_grounded: bool,
    /// The nearest wants that were still worth having, with their misses in px.
    pub(super) near: Box<[(Want, f32)]>,
    /// Why it was kept.
    pub novelty: Novelty,
    /// The fields of `c` that scripts read on the way here.
    pub(super) reads: u64,
}

pub(in crate::ai) struct Tree {
    pub(super) packer: Packer,
    pub nodes: Vec<Node>,
    /// Roughly, with each node's share of the archive and the queue.
    pub(super) bytes: usize,
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node as usize]
    }
}

impl std::ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node as usize]
    }
}

impl Tree {
    pub(super) fn new(start: &World) -> Self {
        Self {
            packer: Packer::new(start),
            nodes: Vec::new(),
            bytes: 0,
        }
    }

    pub(super) fn add(&mut self, node: Node) -> NodeId {
        self.bytes += 3 * size_of::<Node>() + node.packed.bytes() + size_of_val(&*node.strokes);
        self.nodes.push(node);
        self.nodes.len() as NodeId - 1
    }

    pub fn world(&self, node: NodeId) -> Box<World> {
        self.packer.unpacked(&self[node].packed)
    }

    /// The node, and then each before it.
    pub(super) fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| (node != 0).then(|| self[node].parent))
    }

    /// The latest of a node's ancestors that is at most this many ticks from the start.
    pub(super) fn ancestor_at(&self, node: NodeId, ticks: u32) -> NodeId {
        let mut ancestors = self.ancestors(node);
        let found = ancestors.find(|&node| self[node].lineage.ticks <= ticks);
        found.unwrap_or(0)
    }

    pub fn strokes(&self, ancestor: NodeId, node: NodeId) -> Vec<Stroke> {
        let after = self.ancestors(node).take_while(|&node| node != ancestor);
        let mut strokes = Vec::new();
        for node in after.collect::<Vec<_>>().into_iter().rev() {
            for stroke in &self[node].strokes {
                stroke.add_to(&mut strokes);
            }
        }
        strokes
    }

    /// From the start.
    pub fn inputs(&self, node: NodeId) -> Vec<Input> {
        inputs_of(&self.strokes(0, node))
    }

    /// The strokes of the flight that ends at a node, after at least `run_up` ticks on the ground
    /// if it had so many.
    pub(super) fn flight(&self, node: NodeId, run_up: u32) -> Vec<Stroke> {
        let lineage = &self[node].lineage;
        let first = lineage.take_off.saturating_sub(run_up);
        let ancestor = self.ancestor_at(node, first);
        let mut strokes = self.strokes(ancestor, node);
        let mut ticks = self[ancestor].lineage.ticks;
        let mut earlier = 0;
        for (index, stroke) in strokes.iter().enumerate() {
            ticks += stroke.ticks;
            if ticks <= first || (stroke.footing == Footing::Lands && ticks <= lineage.take_off) {
                earlier = index + 1;
            }
        }
        strokes.split_off(earlier)
    }
}
