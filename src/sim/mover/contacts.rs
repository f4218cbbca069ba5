//! Walls and ceilings. A contact begins with a hit, and lasts while the box touches the face or
//! hits it again in each tick.

use super::Mover;
use crate::sim::body::{LEFT_WALL, RIGHT_WALL};
use crate::sim::events::TickEvent;
use crate::world::tolerance::{LOOSE_CONTACT, NUDGE};
use crate::world::{Face, Vector};

/// A normal that points further down than this (50 degrees from the vertical) is a ceiling's.
pub(super) const CEILING_NORMAL: f64 = -0.64;

impl Mover<'_> {
    /// Records a wall or a ceiling.
    /// A wall keeps the velocity until the tick's end, in case the box clears it.
    pub fn bump(&mut self, face: Face, velocity: Vector, flying: bool) {
        let normal = face.normal;
        let surface = self.scene().velocity(face);
        let impact = (-(velocity - surface).dot(normal)).max(0.0);
        let is_ceiling = normal.y <= CEILING_NORMAL;
        if is_ceiling {
            if !std::mem::replace(&mut self.body.at_ceiling, true) {
                self.log.events.push(TickEvent::Ceiling(impact));
            }
            self.hits.ceiling = true;
        } else if !self.is_floor(face) {
            let wall = if normal.x < 0.0 {
                RIGHT_WALL
            } else {
                LEFT_WALL
            };
            if self.body.wall & wall == 0 {
                self.log.events.push(TickEvent::Wall(impact));
            }
            self.body.wall |= wall;
            self.hits.walls |= wall;
        }
        self.touch_face(face, if flying { velocity } else { self.body.velocity });
        if !flying {
            return;
        }
        let velocity = &mut self.body.velocity;
        // Instant steering would turn this into a way up any slope.
        if self.tuning.momentum.is_some()
            && normal.x * normal.y != 0.0
            && self.overrides.run.acceleration.is_finite()
        {
            *velocity = *velocity - normal * (*velocity - surface).dot(normal).min(0.0);
        } else if is_ceiling {
            velocity.y = velocity.y.min(surface.y);
        }
        if is_ceiling {
            self.end_hold();
        }
    }

    /// After the move: stops against a wall that is still in the way, and forgets contacts that
    /// have ended.
    #[inline]
    pub fn settle_contacts(&mut self) {
        if self.body.at_ceiling && !self.hits.ceiling {
            self.body.at_ceiling = self.body.ground.is_none() && self.touches_ceiling();
        }
        for (wall, side) in [(LEFT_WALL, -1.0), (RIGHT_WALL, 1.0)] {
            if self.body.wall & wall != 0 {
                self.settle_wall(wall, side);
            }
        }
    }

    fn settle_wall(&mut self, wall: u8, side: f64) {
        let was_hit = self.hits.walls & wall != 0;
        let Some(face) = self.wall_at(side) else {
            // A wall that pushes a runner along hits in each tick, though the runner ends each a
            // step ahead.
            if !was_hit && !self.follows_wall(side) {
                self.body.wall &= !wall;
            }
            return;
        };
        self.body.wall_edge.0 = face.edge;
        let surface = self.scene().velocity(face).x;
        if was_hit && self.body.ground.is_none() && (self.body.velocity.x - surface) * side > 0.0 {
            self.body.velocity.x = surface;
            self.body.drift.x = 0.0;
        }
    }

    /// Whether it has run into a wall that lies this way, and still touches it.
    pub(super) fn rests_against_wall(&self, way: f64) -> bool {
        let wall = if way < 0.0 { LEFT_WALL } else { RIGHT_WALL };
        self.body.wall & wall != 0 && self.wall_at(1f64.copysign(way)).is_some()
    }

    fn follows_wall(&self, side: f64) -> bool {
        let is_loose = |face: Face| face.normal.y != 0.0 || self.scene().moves(face);
        self.wall_within(side * LOOSE_CONTACT).is_some_and(is_loose)
    }

    /// Walking at `speed` has run into `wall`.
    /// Returns the speed that is left: enough to keep up with one that moves away.
    pub fn stop_at(&mut self, wall: Face, ground: Face, speed: f64) -> f64 {
        let along = ground.normal.tangent();
        let carried = self.scene().velocity(ground);
        self.bump(wall, along * speed + carried, false);
        let share = (self.scene().velocity(wall) - carried).dot(wall.normal)
            / (along * speed).dot(wall.normal);
        if share > 0.0 {
            speed * share.min(1.0)
        } else {
            0.0
        }
    }

    fn touches_ceiling(&self) -> bool {
        self.sweep(self.hull(), Vector::UP * NUDGE)
            .is_some_and(|hit| hit.face.normal.y <= CEILING_NORMAL)
    }

    /// The wall that touches the box on this side.
    pub fn wall_at(&self, side: f64) -> Option<Face> {
        self.wall_within(side * NUDGE)
    }

    fn wall_within(&self, reach: f64) -> Option<Face> {
        let hit = self.sweep(self.hull(), Vector::RIGHT * reach)?;
        (!self.is_floor(hit.face) && hit.face.normal.y > CEILING_NORMAL).then_some(hit.face)
    }
}
