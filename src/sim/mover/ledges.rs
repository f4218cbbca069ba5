//! The assists that forgive a corner: steps, ledge push and corner correction. Each move is swept.

use super::Mover;
use super::ground::STEEPEST_FOLLOWED;
use crate::world::tolerance::{NUDGE, SEAM, TOUCH};
use crate::world::{Face, Hit, Hull, Vector};

/// A rounded corner is passed one chord at a time.
const MOST_CHORDS: usize = 32;

impl Mover<'_> {
    /// Climbs onto an obstacle no higher than `step_height`, or over a seam. Returns its top.
    pub fn step_up(&mut self, mut obstacle: Face, way: f64) -> Option<Face> {
        let hull = self.hull();
        let reach = self.tuning.assists.step_height.max(SEAM);
        let summit = |face: Face| {
            self.scene().face_end(
                Face {
                    normal: Vector::UP,
                    ..face
                },
                hull,
                Vector::LEFT * way,
                self.clock,
            ) - hull.position
        };
        if summit(obstacle).y > reach + TOUCH {
            return None;
        }
        let up = Vector::UP
            * (reach
                * self
                    .sweep(hull, Vector::UP * reach)
                    .map_or(1.0, |hit| hit.fraction));
        for _ in 0..MOST_CHORDS {
            let over = Vector::RIGHT * (way * ((summit(obstacle).x * way).max(0.0) + NUDGE));
            if summit(obstacle).y > up.y + TOUCH || over.x.abs() > reach + hull.half_width {
                return None;
            }
            let down = -up + Vector::DOWN * SEAM;
            let blocked = self.sweep(hull.shifted(up), over);
            let hit = blocked.or_else(|| self.sweep(hull.shifted(up + over), down))?;
            if blocked.is_none() && self.is_floor(hit.face) {
                self.advance(up);
                self.advance(over);
                self.advance_to(down, Some(hit));
                return Some(hit.face);
            }
            if std::mem::replace(&mut obstacle, hit.face) == hit.face {
                return None;
            }
        }
        None
    }

    /// At the end of the ground, steps down a stair or a seam.
    /// With momentum a stair is a drop like any other.
    pub fn step_off_end(&mut self, way: f64) -> Option<Face> {
        let stair = if self.tuning.momentum.is_some() {
            0.0
        } else {
            self.tuning.assists.step_height
        };
        self.step_down(Vector::RIGHT * (way * NUDGE), stair.max(SEAM))
    }

    /// Moves by `over` and then down onto a floor within `depth`, or not at all.
    pub fn step_down(&mut self, over: Vector, depth: f64) -> Option<Face> {
        let down = Vector::DOWN * depth;
        let hit = self
            .sweep(self.hull().shifted(over), down)
            .filter(|hit| self.is_floor(hit.face) && self.sweep(self.hull(), over).is_none())?;
        self.advance(over);
        self.advance_to(down, Some(hit));
        Some(hit.face)
    }

    /// The speed after `ledge_push`, which acts once nothing is under the front half of the box.
    pub fn pushed_off_ledge(&self, face: Face, speed: f64) -> f64 {
        let hull = self.hull();
        let facing = f64::from(self.body.facing);
        let assists = &self.tuning.assists;
        if !self.is_floor(face)
            || speed * facing >= assists.ledge_push
            || self.input.stick.x * facing < 0.0
            || speed * facing < 0.0
        {
            return speed;
        }
        let room = (self
            .scene()
            .face_end(face, hull, Vector::RIGHT * facing, self.clock)
            .x
            - hull.position.x)
            * facing;
        let front = Hull {
            half_width: hull.half_width * 0.5,
            ..hull
        }
        .shifted(Vector::RIGHT * (facing * hull.half_width * 0.5));
        // Ground that could be walked down to is no ledge.
        let step =
            assists.step_height.max(SEAM) + hull.half_width * (face.normal.x / face.normal.y).abs();
        let depth = (hull.half_width * self.tuning.steepest_grade().min(STEEPEST_FOLLOWED))
            .max(step)
            + NUDGE;
        let slopes_on = |hit: Hit| {
            self.is_floor(hit.face)
                && (hit.face.normal.x != 0.0 || hit.fraction * depth <= step + TOUCH)
        };
        if room < hull.half_width - TOUCH
            && !self
                .sweep(front, Vector::DOWN * depth)
                .is_some_and(slopes_on)
        {
            facing * assists.ledge_push
        } else {
            speed
        }
    }

    /// A flight is level at its apex, so feet that have just reached a ledge's height get onto it,
    /// however slow they are.
    pub fn slip_onto_ledge(&mut self, sideways: f64) -> bool {
        let over = Vector::RIGHT * TOUCH.copysign(sideways);
        let is_free = self.sweep(self.hull(), over).is_none();
        if is_free {
            self.advance(over);
        }
        is_free
    }

    /// Moves a rising head round a corner that it clips by no more than `corner_correction`.
    /// Returns which way it went.
    pub fn round_corner(&mut self, ceiling: Face) -> Option<f64> {
        let hull = self.hull();
        let limit = self.tuning.assists.corner_correction;
        let shift_clear = |way: f64| {
            let mut face = ceiling;
            let side = Vector::RIGHT * way;
            for _ in 0..MOST_CHORDS {
                let shift = self
                    .scene()
                    .face_end(
                        Face {
                            normal: side,
                            ..face
                        },
                        hull,
                        Vector::DOWN,
                        self.clock,
                    )
                    .x
                    - hull.position.x;
                let motion = Vector::RIGHT * shift;
                if shift.abs() > limit + TOUCH
                    || self
                        .sweep(hull, motion)
                        .is_some_and(|hit| hit.fraction < 1.0)
                {
                    return None;
                }
                match self.sweep(hull.shifted(motion), Vector::UP * limit.min(1.0)) {
                    Some(hit) => face = hit.face,
                    None => return Some((shift, way)),
                }
            }
            None
        };
        if limit <= 0.0 {
            return None;
        }
        let (shift, way) = match [-1.0, 1.0].map(shift_clear) {
            [Some(left), Some(right)] if right.0.abs() < left.0.abs() => right,
            [left, right] => left.or(right)?,
        };
        self.advance(Vector::RIGHT * shift);
        Some(way)
    }
}
