//! Step 4: from a press to a take-off, and what a release does.

use super::Jumper;
use super::Mover;
use crate::sim::body::{HoldPhase, JumpProgress};
use crate::sim::events::TickEvent;
use crate::world::Vector;
use crate::world::tolerance::NUDGE;

/// Down on the stick, for dropping through a platform.
const STICK_DOWN: f64 = -0.5;
/// px. Running along a one-way slope would climb back onto it from any less.
const SLOPE_DROP: f64 = 2.0;

impl Mover<'_> {
    #[inline]
    pub fn buffer_press(&mut self) {
        self.body.buffer = self.tuning.assists.buffer_ticks + 1;
    }

    /// Goes on with a crouch, or acts on a waiting press. True if that press is one in the air,
    /// which only a script can use.
    #[inline]
    pub fn jump_from_ground(&mut self) -> bool {
        if self.body.crouch > 0 {
            self.crouch_on();
        } else if self.body.buffer > 0 && self.jumper == Jumper::Nobody {
            if self.body.ground.is_none() && self.body.coyote == 0 {
                return true;
            }
            self.take_press();
        }
        false
    }

    /// Whether `jump_from_ground` would take a waiting press.
    pub fn is_about_to_jump(&self) -> bool {
        let body = &*self.body;
        let has_footing = body.ground.is_some() || body.coyote > 0;
        body.buffer > 0 && body.crouch == 0 && self.jumper == Jumper::Nobody && has_footing
    }

    fn take_press(&mut self) {
        self.body.buffer = 0;
        self.log.press_taken = true;
        if self.input.stick.y <= STICK_DOWN && self.drop_through_platform() {
            return;
        }
        self.body.crouch = self.tuning.jump.anticipation_ticks;
        self.body.short_hop = self.body.crouch > 0 && !self.input.jump_held();
        if self.body.crouch == 0 {
            self.take_off(self.tuning.jump.arc.impulse, Jumper::Ground, true);
        }
    }

    /// One tick of the anticipation. The jump is promised by now, even if the ground runs out.
    fn crouch_on(&mut self) {
        let jump = &self.tuning.jump;
        self.body.crouch -= 1;
        // The take-off tick counts as held, unless it is the only chance to let go.
        if self.body.crouch > 0 || jump.anticipation_ticks == 1 {
            self.body.short_hop |= !self.input.jump_held();
        }
        if self.body.crouch == 0 {
            let impulse = match jump.short_impulse {
                Some(short) if self.body.short_hop => short,
                _ => jump.arc.impulse,
            };
            self.take_off(impulse, Jumper::Ground, true);
        }
    }

    pub fn take_off(&mut self, impulse: f64, jumper: Jumper, with_hold: bool) {
        let mut arc = self.tuning.jump.arc;
        let ground = self.body.ground;
        arc.hold_ticks *= u32::from(with_hold);
        let from_ground = ground.is_some() || jumper == Jumper::Ground;
        self.log.events.push(TickEvent::Jump);
        self.let_go_of_ground();
        let body = &mut *self.body;
        let mut direction = Vector::UP;
        let start_speed = match self.tuning.momentum {
            _ if !from_ground => 0.0,
            None => body.drift.y.max(0.0),
            Some(momentum) => {
                // A sinking platform takes nothing from a jump, and nor does the fall during coyote
                // time.
                let speed = if ground.is_some() {
                    body.velocity.y - body.drift.y.min(0.0)
                } else {
                    body.velocity.y.max(0.0)
                };
                let normal = ground.map_or(Vector::UP, |face| face.normal);
                direction =
                    direction.rotated(libm::atan2(-normal.x, normal.y) * momentum.jump_tilt);
                direction = direction * momentum.compensated(&arc, impulse * direction.y, speed);
                speed
            }
        };
        let (at_once, boost) = arc.split(impulse);
        // A jump in coyote time never slows a character that something else has launched.
        let at_least = if from_ground && ground.is_none() {
            body.velocity.y
        } else {
            f64::NEG_INFINITY
        };
        body.velocity = Vector::new(
            body.velocity.x + direction.x * at_once,
            (start_speed + direction.y * at_once).max(at_least),
        );
        body.flight = JumpProgress {
            hold: if with_hold {
                HoldPhase::Fresh
            } else {
                HoldPhase::Over
            },
            hold_ticks: arc.hold_ticks,
            boost: direction * boost,
            base_speed: start_speed.max(0.0),
            launch_speed: if at_once > 0.0 { at_once } else { impulse },
            rising: false,
        };
        self.log.press_taken |= body.buffer > 0;
        body.buffer = 0;
        body.coyote = 0;
        body.crouch = 0;
        body.short_hop = false;
        self.jumper = jumper;
    }

    #[inline(always)]
    pub fn notice_release(&mut self) {
        let body = &mut *self.body;
        if body.flight.hold == HoldPhase::Held && !self.input.jump_held() {
            body.velocity.y = body
                .velocity
                .y
                .min(body.flight.base_speed + self.tuning.jump.arc.release_speed);
            body.flight.hold = HoldPhase::Released;
            body.flight.hold_ticks = 0;
        }
    }

    pub fn end_hold(&mut self) {
        self.body.flight.hold = HoldPhase::Over;
        self.body.flight.hold_ticks = 0;
    }

    /// Puts the feet just under a one-way platform, from where it no longer holds them.
    pub fn drop_through_platform(&mut self) -> bool {
        let Some(face) = self
            .body
            .ground
            .filter(|&face| self.scene().edge(face).one_way)
        else {
            return false;
        };
        let down = Vector::DOWN
            * if face.normal.x == 0.0 {
                NUDGE
            } else {
                SLOPE_DROP
            };
        if self.sweep_solids(down).is_some() {
            return false;
        }
        self.body.velocity.y = self.body.velocity.y.min(0.0);
        self.fall();
        self.advance(down);
        self.body.coyote = 0;
        true
    }
}
