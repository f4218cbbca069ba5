//! Resting between two faces that are each too steep to stand on. Either may move.

use super::Mover;
use crate::world::tolerance::{SEAM, TOUCH};
use crate::world::{Face, Vector};

/// px/s. A wedge that opens so fast that the box would sink faster than this drops it.
const FASTEST_SINKING: f64 = 480.0;
/// A bound on the faces that the box slides over on its way down into a wedge.
const MOST_FACES: usize = 6;

/// Where the box comes to rest: the moves that take it there, and its ground.
struct Seat {
    moves: [Vector; MOST_FACES],
    ground: Face,
}

impl Mover<'_> {
    /// The ground that two faces make, if they hold the box up.
    /// It is level, and moves with the face that bears more weight.
    pub fn wedge(&self, one: Face, other: Face) -> Option<Face> {
        let holds_up = one.normal.x * other.normal.x < 0.0
            && one.normal.y / one.normal.x.abs() + other.normal.y / other.normal.x.abs() > TOUCH;
        let rank = |face: Face| (face.normal.y, self.scene().edge(face).platform);
        let bearer = if rank(one) >= rank(other) { one } else { other };
        holds_up.then_some(Face {
            normal: Vector::UP,
            ..bearer
        })
    }

    /// Whether the box would be stuck at once if it dropped from here.
    pub fn is_over_wedge(&self) -> bool {
        self.seat(SEAM).is_some()
    }

    /// After the platforms have moved: follows the wedge down as it opens.
    /// Without one, it finds other ground or falls.
    pub fn stay_wedged(&mut self) {
        let has_floor = self
            .footing(Vector::UP)
            .is_some_and(|face| self.is_floor(face));
        if !has_floor && !self.scene().has_platforms_near(self.hull().bounds()) {
            return;
        }
        let Some(Seat { moves, ground }) =
            self.seat(FASTEST_SINKING * self.dt).filter(|_| !has_floor)
        else {
            return self.keep_footing(0.0);
        };
        // At rest the moves are only rounding.
        if moves.iter().any(|motion| motion.length() > TOUCH) {
            moves.into_iter().for_each(|motion| self.advance(motion));
        }
        self.body.ground = Some(ground);
    }

    /// Slides a copy of the box down by at most `depth`, until two faces hold it.
    fn seat(&self, mut depth: f64) -> Option<Seat> {
        let mut hull = self.hull();
        let mut moves = [Vector::ZERO; MOST_FACES];
        let mut slope: Option<Face> = None;
        for index in 0..MOST_FACES {
            let sideways = slope.map_or(0.0, |slope| depth * slope.normal.y / slope.normal.x);
            let motion = Vector::new(sideways, -depth);
            let hit = self
                .sweep(hull, motion)
                .filter(|hit| !self.is_floor(hit.face))?;
            moves[index] = motion * hit.fraction;
            hull = hull.shifted(moves[index]);
            depth *= 1.0 - hit.fraction;
            if let Some(ground) = slope.and_then(|slope| self.wedge(slope, hit.face)) {
                return Some(Seat { moves, ground });
            }
            if hit.face.normal.x == 0.0 {
                return None;
            }
            slope = Some(hit.face);
        }
        None
    }
}
