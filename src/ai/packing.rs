//! Keeping very many worlds, each as its differences from one of them.

use crate::sim::World;

use std::sync::Arc;

pub(super) struct Packer {
    pub start: Box<World>,
    reference: Vec<u64>,
}

/// The count of a world's words, and then each 64 of them as a mask and those that differ.
#[derive(Clone)]
pub(super) struct Packed(Arc<[u64]>);

impl Packer {
    pub fn new(start: &World) -> Self {
        let mut reference = Vec::new();
        start.pack(&mut reference);
        Self {
            start: Box::new(start.clone()),
            reference,
        }
    }

    fn reference(&self, index: usize) -> u64 {
        self.reference.get(index).copied().unwrap_or(0)
    }

    pub fn pack(&self, world: &World) -> Packed {
        let mut words = Vec::with_capacity(2 * self.reference.len() + 16);
        world.pack(&mut words);
        let count = words.len();
        words.push(count as u64);
        let mut mask = 0;
        for index in 0..count {
            if index % 64 == 0 {
                mask = words.len();
                words.push(0);
            }
            if words[index] != self.reference(index) {
                words[mask] |= 1 << (index % 64);
                words.push(words[index]);
            }
        }
        Packed(words[count..].into())
    }

    pub fn unpack(&self, Packed(packed): &Packed, world: &mut World) {
        let mut rest = packed[1..].iter().copied();
        let mut mask = 0;
        let word = |index: usize| {
            if index.is_multiple_of(64) {
                mask = rest.next().unwrap_or(0);
            }
            let own = (mask >> (index % 64) & 1 == 1).then(|| rest.next());
            own.flatten().unwrap_or_else(|| self.reference(index))
        };
        let words: Vec<u64> = (0..packed[0] as usize).map(word).collect();
        world.unpack(&words);
    }

    pub fn unpacked(&self, packed: &Packed) -> Box<World> {
        let mut world = self.start.clone();
        self.unpack(packed, &mut world);
        world
    }
}

impl Packed {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}
