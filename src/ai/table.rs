//! Tables whose keys are digests. Nothing may depend on the order of their entries.

use crate::sim::mix;

pub(super) type Table<V> = rustc_hash::FxHashMap<u64, V>;
pub(super) type Set = rustc_hash::FxHashSet<u64>;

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
