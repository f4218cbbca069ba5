//! Moving through the air, and the two ways across the border with the ground.

use super::Jumper;
use super::Mover;
use super::ground::SHORTEST_HOP;
use super::slide::{Landing, Passage};
use crate::character::{Gravity, Integrator, SPEED_LIMIT};
use crate::sim::body::{HoldPhase, JumpProgress};
use crate::sim::events::TickEvent;
use crate::world::tolerance::SEAM;
use crate::world::{Face, Span, Vector};

/// The cosine of 20 degrees. A return to a curve within that angle keeps its whole speed.
const GLANCING: f64 = 0.9396926207859084;

impl Mover<'_> {
    /// The sideways speed and the drift after this tick's steering.
    #[inline(always)]
    pub fn steered_in_air(&self) -> (f64, f64) {
        let stick = self.input.stick.x;
        let speed = self.body.velocity.x;
        let drift = self.body.drift.x;
        if self.overrides.run.air_control <= 0.0 {
            return (speed, drift);
        }
        let drift = if stick * drift < 0.0 { 0.0 } else { drift };
        let run = &self.overrides.run;
        let own_speed = run.steer(speed - drift, stick, run.air_control, self.dt);
        (drift + own_speed, drift)
    }

    /// What acts in the air during this tick, apart from a boost.
    #[inline(always)]
    pub fn forces(&self, pushing: bool) -> Gravity {
        let progress = &self.body.flight;
        let tuning = self.tuning;
        let held = (progress.hold == HoldPhase::Fresh) | self.input.jump_held();
        let mut forces =
            tuning
                .jump
                .arc
                .forces(pushing, held, progress.hold == HoldPhase::Released);
        forces.rising *= self.overrides.gravity_scale;
        forces.falling *= self.overrides.gravity_scale * tuning.fall_gravity_scale;
        forces.max_fall = if self.overrides.max_fall < SPEED_LIMIT {
            self.overrides.max_fall
        } else {
            SPEED_LIMIT
        };
        // The stepped integrators are there to copy a jump.
        // Off a lip they would only pump energy in or out.
        if tuning.momentum.is_some() && progress.launch_speed == 0.0 {
            forces.integrator = Integrator::Exact;
        }
        forces
    }

    /// The forces, and a boost's sideways part.
    /// It uses up a tick of the hold, so it is asked for once a flight.
    fn take_forces(&mut self) -> (Gravity, f64) {
        let pushing = self.body.flight.hold_ticks > 0;
        let mut forces = self.forces(pushing);
        let progress = &mut self.body.flight;
        if progress.hold == HoldPhase::Fresh {
            progress.hold = HoldPhase::Held;
        }
        if !pushing {
            return (forces, 0.0);
        }
        progress.hold_ticks -= 1;
        self.log.pushed = true;
        forces.boost = progress.boost.y;
        (forces, progress.boost.x)
    }

    /// Flies for `time`, and returns what is left of it after a landing.
    #[inline]
    pub fn fly(&mut self, mut time: f64) -> f64 {
        let (forces, sideways) = self.take_forces();
        // A platform that was left in this tick has already carried the character to the tick's
        // end.
        let carried = if self.clock >= 1.0 {
            self.body.drift - self.conveyed
        } else {
            Vector::ZERO
        };
        while time > 0.0 && !self.dead {
            let before = self.body.velocity;
            let stretch = forces.advance(before.y, time);
            let after = Vector::new(
                before.x + sideways * stretch.time,
                stretch.end_speed.min(SPEED_LIMIT),
            );
            let motion = Vector::new((before.x + after.x) * 0.5 * stretch.time, stretch.rise)
                - carried * stretch.time;
            let span = Span {
                from: self.clock,
                to: if stretch.time < time {
                    self.clock + (1.0 - self.clock) * stretch.time / time
                } else {
                    1.0
                },
            };
            let passage = Passage {
                before,
                after,
                exact: forces.integrator == Integrator::Exact,
                mean_rise: stretch.rise / stretch.time,
            };
            self.body.velocity = after;
            // Pressing on a ceiling is no new rise, so it has no new apex.
            self.body.flight.rising |=
                before.y > 0.0 && (!self.body.at_ceiling || self.jumper != Jumper::Nobody);
            if let Some(landing) = self.slide(motion, span, Some(&passage)) {
                self.land(landing, passage.velocity_at(landing.share));
                return time - stretch.time * landing.share;
            }
            if self.body.velocity.y <= 0.0 && self.body.flight.rising {
                let share = if before.y > after.y.max(0.0) {
                    (before.y / (before.y - after.y)).min(1.0)
                } else {
                    0.0
                };
                self.pass_apex(self.dt - time + stretch.time * share);
            }
            time -= stretch.time;
        }
        0.0
    }

    fn pass_apex(&mut self, time: f64) {
        // A tuck lifts the feet, which are the box's lower edge only when it is upright.
        let tuck = if self.body.upside_down {
            0.0
        } else {
            self.body.tuck
        };
        self.log.apex = Some((self.body.level_position().y - tuck, time));
        self.body.flight.rising = false;
        self.log.events.push(TickEvent::Apex);
        if self.body.flight.hold_ticks == 0 {
            self.end_hold();
        }
    }

    /// Whether a face that is hit at this velocity becomes the ground.
    pub fn can_land(&self, face: Face, velocity: Vector) -> bool {
        if self.is_floor(face) {
            return true;
        }
        let curved = self.scene().bend(face).is_some();
        self.tuning.momentum.is_some()
            && self.scene().edge(face).rideable
            && (face.normal.y > 0.0 || curved)
            && self.holds_on(
                face,
                (velocity - self.scene().velocity(face)).dot(face.normal.tangent()),
            )
    }

    fn land(&mut self, Landing { face, wedged, .. }: Landing, velocity: Vector) {
        let relative = velocity - self.scene().velocity(face);
        let along = relative.dot(face.normal.tangent());
        let speed = match self.tuning.momentum {
            None => relative.x,
            Some(_) if self.scene().bend(face).is_some() => (along.abs() / GLANCING)
                .min(relative.length())
                .copysign(along),
            Some(_) => along,
        };
        self.stand_on(face, speed);
        self.body.wedged = wedged;
        // A flight that ends in its first tick and goes neither up nor down, as under a low
        // ceiling, was none.
        let stayed = self
            .fell_from
            .take()
            .is_some_and(|height| (height - self.body.position.y).abs() <= SEAM);
        if stayed && self.jumper == Jumper::Nobody {
            self.log.forget_fall();
        } else {
            let impact = (-relative.dot(face.normal)).max(0.0);
            let is_soft = impact < SHORTEST_HOP * self.press(Vector::UP);
            self.may_be_graze = is_soft && self.scene().bend(face).is_some();
            self.log.events.push(TickEvent::Land(impact));
        }
        self.touch_face(face, velocity);
    }

    /// Makes a face the ground, without an event.
    pub fn stand_on(&mut self, face: Face, speed: f64) {
        let body = &mut *self.body;
        body.ground = Some(face);
        body.wedged = false;
        body.drift = Vector::ZERO;
        body.flight = JumpProgress::default();
        body.coyote = 0;
        self.set_ground_speed(face, speed);
    }

    /// Leaves the ground without a jump.
    pub fn fall(&mut self) {
        self.log.events.push(TickEvent::Fall);
        self.fell_from = Some(self.body.position.y);
        self.let_go_of_ground();
        self.body.coyote = self.tuning.assists.coyote_ticks + 1;
    }

    /// Turns the velocity from the ground's frame into the world's.
    pub fn let_go_of_ground(&mut self) {
        let Some(face) = self.body.ground.take() else {
            return;
        };
        self.conveyed = face.normal.tangent() * self.own().belt(face);
        self.body.drift = self.own().velocity(face);
        let body = &mut *self.body;
        body.velocity += body.drift;
        body.speed = 0.0;
        body.wedged = false;
        self.log.events.push(TickEvent::LeftGround);
    }
}
