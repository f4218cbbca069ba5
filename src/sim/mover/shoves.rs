//! Changes of velocity and place that come from outside the physics: from a script, or from a game.

use super::Mover;
use crate::character::SPEED_LIMIT;
use crate::sim::body::JumpProgress;
use crate::world::tolerance::{ARRIVAL, NUDGE};
use crate::world::{Hull, NOBODY, Span, ThingKind, Vector};

/// px/s. A velocity that points away from the ground by less than this is along it.
const LIFT_OFF: f64 = 1e-6;

impl Mover<'_> {
    /// On the ground this is the speed along it, so that `c.vx = c.vx` changes nothing.
    pub fn vx(&self) -> f64 {
        match self.body.ground {
            Some(_) => self.body.speed,
            None => self.body.velocity.x,
        }
    }

    pub fn set_vx(&mut self, speed: f64) {
        match self.body.ground {
            Some(face) => self.set_ground_speed(face, limited(speed)),
            None => self.body.velocity.x = limited(speed),
        }
    }

    pub fn set_vy(&mut self, speed: f64) {
        let mut velocity = Vector::new(self.body.velocity.x, limited(speed));
        match self.body.ground {
            Some(face) if velocity.dot(face.normal) > LIFT_OFF => {
                // A script that writes both gets both, in either order.
                if self.overrides.steered {
                    velocity.x = self.body.speed;
                }
                self.lift_off(velocity);
            }
            Some(_) => {}
            None => self.body.velocity = velocity,
        }
    }

    /// Adds to the velocity.
    pub fn push(&mut self, change: Vector) {
        let velocity = self.body.velocity + change;
        if let Some(face) = self.body.ground
            && change.y != 0.0
            && velocity.dot(face.normal) > LIFT_OFF
        {
            return self.lift_off(velocity);
        }
        self.set_vx(self.vx() + change.x);
        if self.body.ground.is_none() {
            self.set_vy(velocity.y);
        }
    }

    fn lift_off(&mut self, velocity: Vector) {
        self.body.velocity = Vector::new(limited(velocity.x), limited(velocity.y));
        self.body.crouch = 0;
        self.fall();
    }

    /// Moves the box at once, swept. False if something was in the way.
    pub fn shift(&mut self, motion: Vector) -> bool {
        let hit = self.sweep(self.hull(), motion);
        let share = hit.map_or(1.0, |hit| hit.fraction);
        self.advance_to(motion, hit);
        if self.body.ground.is_some() && motion != Vector::ZERO && share > 0.0 {
            let drop = if motion.y > 0.0 {
                0.0
            } else {
                motion.x.abs() * self.ground_grade()
            };
            self.keep_footing(drop);
        }
        self.touch_shapes();
        // Rounding must not decide whether a move that ends on a face was whole.
        share >= 1.0 || (share > 0.0 && motion.length() * (1.0 - share) <= ARRIVAL)
    }

    /// The rise over the run of the ground underfoot.
    pub(super) fn ground_grade(&self) -> f64 {
        match self.body.ground {
            Some(face) if self.is_floor(face) => (face.normal.x / face.normal.y).abs(),
            _ => 0.0,
        }
    }

    /// Puts the box at a position in the level's frame, passing nothing on the way. False if there
    /// is no room there.
    pub fn teleport(&mut self, position: Vector) -> bool {
        let mut hull = Hull {
            position,
            ..self.hull()
        };
        let is_crowded = self.upright().would_engulf(hull, NOBODY);
        if self.body.upside_down {
            hull = hull.mirrored();
        }
        let has_room = !is_crowded && self.scene().has_room(hull, self.clock);
        if has_room {
            self.put_at(hull.position);
        }
        has_room
    }

    /// Sends it flying from a position where it has room. Both are in the level's frame.
    pub fn launch(&mut self, position: Vector, velocity: Vector) {
        if self.body.ground.is_some() {
            self.fall();
        }
        let body = &mut *self.body;
        body.velocity = body.turned(velocity);
        body.drift = Vector::ZERO;
        body.flight = JumpProgress::default();
        body.position = position;
        // Turning a position over is its own inverse.
        self.put_at(self.body.level_position());
        self.face(velocity.x);
    }

    /// Gets out of the way of a solid that has come this far into it, or is crushed.
    pub fn be_shoved(&mut self, motion: Vector) {
        let motion = self.body.turned(motion);
        let start = self.body.position;
        let own = self.own().place_of(self.moment.viewer);
        let is_solid = own.is_some_and(|own| own.kind == ThingKind::Solid);
        self.overrun = is_solid.then(|| -motion.unit());
        self.slide(motion, Span::instant(self.clock), None);
        self.overrun = None;
        if (start + motion - self.body.position).dot(motion.unit()) > NUDGE {
            self.crush();
        } else if self.body.ground.is_some() {
            self.keep_footing(motion.x.abs() * self.ground_grade());
        }
    }

    fn put_at(&mut self, position: Vector) {
        self.log.was_placed = true;
        self.body.position = position;
        self.body.buried = false;
        self.body.wall = 0;
        self.body.at_ceiling = false;
        if self.body.ground.is_some() {
            self.keep_footing(0.0);
            self.stand_on_thing_under_centre();
        }
        // The ground that was left is somewhere else.
        self.body.coyote = 0;
        self.fell_from = None;
        self.touch_here();
    }

    /// Turns gravity over. The box keeps its place and its true velocity.
    pub fn turn_over(&mut self) {
        if self.body.ground.is_some() {
            self.fall();
        }
        let body = &mut *self.body;
        body.position = self
            .tuning
            .hull(body.position, body.height)
            .mirrored()
            .position;
        body.velocity = body.velocity.mirrored();
        body.drift = body.drift.mirrored();
        body.upside_down = !body.upside_down;
        // What was tucked grows back at the head.
        body.tuck = 0.0;
        body.flight = JumpProgress::default();
        body.coyote = 0;
        body.crouch = 0;
        body.at_ceiling = false;
        self.geometry = self.upright().turned(self.body.upside_down).geometry;
        self.input.stick = self.input.stick.mirrored();
        self.conveyed = self.conveyed.mirrored();
        self.fell_from = None;
    }
}

fn limited(speed: f64) -> f64 {
    speed.clamp(-SPEED_LIMIT, SPEED_LIMIT)
}
