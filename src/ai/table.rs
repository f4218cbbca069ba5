//! Tables whose keys are digests. Nothing may depend on the order of their entries.

use crate::sim::mix;

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

/// The keys are already well mixed.
#[derive(Default)]
pub(super) struct Unmixed(u64);

impl Hasher for Unmixed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = mix(self.0, byte.into());
        }
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

pub(super) type Table<V> = HashMap<u64, V, BuildHasherDefault<Unmixed>>;
pub(super) type Set = HashSet<u64, BuildHasherDefault<Unmixed>>;

#[inline]
pub(super) fn digest<const N: usize>(words: [u64; N]) -> u64 {
    words.into_iter().fold(0, mix)
}

/// The number of the cell of this size that a value is in.
#[inline]
pub(super) fn bucket(value: f64, size: f64) -> u64 {
    // Casting rounds towards zero, which is quicker than `floor`, so the value is first made
    // positive.
    const SHIFT: f64 = (1u64 << 36) as f64 + 0.5;
    (value / size + SHIFT) as u64
}

/// A priority as a whole number, in the same order.
pub(super) fn rank(priority: f64) -> u64 {
    (priority.max(0.0) + 0.0).to_bits()
}
