//! Mixing bits, for hashes and for random numbers that rewind with a state.

/// Folds a word into a digest, with SplitMix64's finaliser.
#[inline]
pub(crate) fn mix(digest: u64, word: u64) -> u64 {
    let mut bits = (digest ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// The next number in [0, 1) from a generator's state.
pub(crate) fn next_random(seed: &mut u64) -> f64 {
    *seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    (mix(*seed, 0) >> 11) as f64 / (1u64 << 53) as f64
}
