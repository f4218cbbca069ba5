//! Paths, on which a thing's place is a pure function of time.

use super::vector::{Bounds, Vector};

/// Offsets that a shape moves through and back, or round and round, at a constant speed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Path {
    pub offsets: Vec<Vector>,
    /// The distance along the path at each offset.
    distances: Vec<f64>,
    speed: f64,
    /// Its last offset is then its first again.
    is_loop: bool,
}

impl Path {
    /// `None` if the offsets go nowhere.
    pub fn new(mut offsets: Vec<Vector>, speed: f64, is_loop: bool) -> Option<Self> {
        offsets.extend(offsets.first().copied().filter(|_| is_loop));
        offsets.dedup_by(|a, b| (*a - *b).length() < 1e-6);
        let mut distances = vec![0.0];
        for pair in offsets.windows(2) {
            distances.push(distances[distances.len() - 1] + (pair[1] - pair[0]).length());
        }
        (offsets.len() > 1).then_some(Self {
            offsets,
            distances,
            speed,
            is_loop,
        })
    }

    fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    fn round_trip(&self) -> f64 {
        self.length() * if self.is_loop { 1.0 } else { 2.0 }
    }

    /// Seconds for a round trip.
    pub fn period(&self) -> f64 {
        self.round_trip() / self.speed
    }

    /// The distance covered so far on the present round trip.
    pub fn travelled(&self, tick: u64, rate: f64) -> f64 {
        tick as f64 * self.speed / rate % (self.round_trip())
    }

    /// Everywhere that a shape with these bounds gets to.
    pub fn territory(&self, bounds: Bounds) -> Bounds {
        self.offsets.iter().fold(Bounds::EMPTY, |all, &offset| {
            all.union(bounds.shifted(offset))
        })
    }

    pub fn offset(&self, tick: u64, rate: f64) -> Vector {
        let round = self.travelled(tick, rate);
        let distance = round.min(2.0 * self.length() - round);
        let leg = self
            .distances
            .partition_point(|&start| start <= distance)
            .clamp(1, self.offsets.len() - 1)
            - 1;
        self.offsets[leg]
            + (self.offsets[leg + 1] - self.offsets[leg]).unit() * (distance - self.distances[leg])
    }
}
