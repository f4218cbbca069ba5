//! The last resort where it matters which things were collected, as for a door that counts coins.
//!
//! Only the state that has most goes over the level again, and that one may have dropped past a
//! coin for good. So the first state with each other haul is kept, and they get a turn each.

use super::table::{Set, digest};
use super::tree::NodeId;
use crate::world::SwitchSet;

/// What a state has collected.
#[derive(Clone, Copy)]
pub(super) struct Haul {
    pub switches: SwitchSet,
    pub count: f64,
}

impl Haul {
    fn size(&self) -> u32 {
        self.switches.0.iter().map(|word| word.count_ones()).sum()
    }

    /// How many of its things another lacks.
    fn beyond(&self, other: &Self) -> u32 {
        let pairs = self.switches.0.iter().zip(other.switches.0);
        pairs.map(|(own, other)| (own & !other).count_ones()).sum()
    }

    fn covers(&self, other: &Self) -> bool {
        self.count >= other.count && other.beyond(self) == 0
    }
}

#[derive(Default)]
pub(super) struct Hauls {
    seen: Set,
    waiting: Vec<(Haul, NodeId)>,
    /// Those that have had their turn.
    tried: Vec<Haul>,
}

impl Hauls {
    /// Whether a haul deserves a turn. It says so only once.
    pub fn is_new(&mut self, haul: &Haul) -> bool {
        let key = digest([digest(haul.switches.0), haul.count.to_bits()]);
        self.seen.insert(key) && !self.tried.iter().any(|tried| tried.covers(haul))
    }

    pub fn add(&mut self, haul: Haul, node: NodeId) {
        self.waiting.push((haul, node));
    }

    /// The state with most of what the largest haul so far has missed, and the number of its turn.
    pub fn next(&mut self) -> Option<(NodeId, u32)> {
        let largest = self.tried.iter().max_by_key(|haul| haul.size());
        let merit = |haul: &Haul| (largest.map(|largest| haul.beyond(largest)), haul.size());
        // Of equals, the last is taken, and that should be the first found.
        let &(haul, node) = self.waiting.iter().rev().max_by_key(|(it, _)| merit(it))?;
        self.waiting.retain(|(other, _)| !haul.covers(other));
        self.tried.push(haul);
        Some((node, self.tried.len() as u32))
    }
}
