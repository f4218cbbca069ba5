//! Telling one level from another. Saved games hold the result, so it must never change.

use super::level::Level;

impl Level {
    /// Of its geometry and its spawn. It is the same on every machine.
    pub(crate) fn digest(&self) -> u64 {
        self.digest_with_counts_of(size_of::<u64>())
    }

    /// The first form of a save wrote each count in as many bytes as its machine's word has.
    pub(crate) fn digest_with_counts_of(&self, bytes_in_count: usize) -> u64 {
        let geometry = &self.geometry;
        let edges = geometry.edges.iter();
        let areas = geometry.zones.areas.iter();
        let points = edges
            .flat_map(|edge| [edge.start, edge.end])
            .chain(areas.flat_map(|area| [area.bounds.min, area.bounds.max]))
            .chain(self.spawn);
        let mut bytes: Vec<u8> = points
            .flat_map(|point| [point.x, point.y])
            .flat_map(f64::to_le_bytes)
            .collect();
        let things = &geometry.things;
        for count in [
            geometry.platforms.len(),
            geometry.zones.named.len(),
            things.records.len(),
            things.switchable.len(),
            things.driven.len(),
        ] {
            bytes.extend(&(count as u64).to_le_bytes()[..bytes_in_count]);
        }
        bytes.extend(
            things
                .characters
                .iter()
                .flat_map(|thing| thing.to_le_bytes()),
        );
        sip_hash(&bytes)
    }
}

/// SipHash-1-3 with a key of zeros (Aumasson and Bernstein, 2012).
fn sip_hash(bytes: &[u8]) -> u64 {
    let mut state =
        [*b"somepseu", *b"dorandom", *b"lygenera", *b"tedbytes"].map(u64::from_be_bytes);
    let (words, rest) = bytes.as_chunks();
    let mut last = [0; 8];
    last[..rest.len()].copy_from_slice(rest);
    last[7] = bytes.len() as u8;
    for &word in words.iter().chain([&last]) {
        let word = u64::from_le_bytes(word);
        state[3] ^= word;
        state = sip_round(state);
        state[0] ^= word;
    }
    state[2] ^= 0xff;
    let [a, b, c, d] = sip_round(sip_round(sip_round(state)));
    a ^ b ^ c ^ d
}

fn sip_round([mut a, mut b, mut c, mut d]: [u64; 4]) -> [u64; 4] {
    a = a.wrapping_add(b);
    c = c.wrapping_add(d);
    b = b.rotate_left(13) ^ a;
    d = d.rotate_left(16) ^ c;
    a = a.rotate_left(32).wrapping_add(d);
    c = c.wrapping_add(b);
    b = b.rotate_left(17) ^ c;
    d = d.rotate_left(21) ^ a;
    [a, b, c.rotate_left(32), d]
}
