//! Shrinking and regrowing the box. It regrows only where there is room.

use super::Mover;
use crate::world::tolerance::ARRIVAL;
use crate::world::{Hit, Span, Vector};

/// A tuck leaves at least this share of a crouching box.
pub(super) const LEAST_SHARE: f64 = 0.05;

impl Mover<'_> {
    /// Sweeps the box past solids alone.
    pub fn sweep_solids(&self, motion: Vector) -> Option<Hit> {
        self.scene()
            .sweep_where(self.hull(), motion, Span::instant(self.clock), |edge| {
                !edge.one_way
            })
    }

    #[inline(always)]
    pub fn width(&self) -> f64 {
        self.body.width.unwrap_or(self.tuning.width)
    }

    /// Moves the sides towards the width that this tick wants. The centre stays where it can.
    #[inline]
    pub fn fit_width(&mut self) {
        if self.overrides.width != self.width() {
            self.move_sides();
        }
    }

    fn move_sides(&mut self) {
        let mut width = self.overrides.width;
        let growth = width - self.width();
        if growth > 0.0 {
            let [left, right] = [Vector::LEFT, Vector::RIGHT].map(|way| {
                let hit = self.sweep_solids(way * growth);
                growth * hit.map_or(1.0, |hit| hit.fraction)
            });
            let gain = growth.min(left + right);
            if gain < growth {
                if gain <= ARRIVAL {
                    return;
                }
                width = self.width() + gain;
            }
            let leftwards = (gain * 0.5).max(gain - right).min(left);
            self.body.position.x += gain * 0.5 - leftwards;
        }
        self.body.width = Some(width).filter(|&width| width != self.tuning.width);
        // The box stands on a slope with a corner, which has moved.
        if self.body.ground.is_some() {
            self.keep_footing(growth.abs() * self.ground_grade());
        }
        self.touch_zones(Vector::ZERO);
    }

    /// Moves the head towards the height that this tick wants. The feet stay in place.
    #[inline]
    pub fn fit_height(&mut self) {
        if self.overrides.height - self.body.tuck != self.body.height {
            self.resize();
        }
    }

    fn resize(&mut self) {
        let wanted =
            (self.overrides.height - self.body.tuck).max(self.overrides.height * LEAST_SHARE);
        let growth = wanted - self.body.height;
        let hit = if growth > 0.0 {
            self.sweep_solids(Vector::UP * growth)
        } else {
            None
        };
        self.body.height = hit
            .filter(|hit| hit.fraction < 1.0)
            .map_or(wanted, |hit| self.body.height + growth * hit.fraction);
        self.touch_zones(Vector::ZERO);
    }

    /// Moves the feet to where the rise puts them. The head stays on its path.
    #[inline]
    pub fn fit_tuck(&mut self) {
        if (self.tuning.assists.tuck > 0.0 || self.body.tuck > 0.0) && !self.dead {
            self.move_feet();
            self.fit_height();
        }
    }

    fn move_feet(&mut self) {
        let body = &*self.body;
        if body.ground.is_some() {
            // On the ground, what is still tucked can only come back at the top.
            self.body.tuck = 0.0;
            return;
        }
        let launch = if body.flight.launch_speed > 0.0 {
            body.flight.launch_speed
        } else {
            self.tuning.jump.arc.impulse
        };
        let wanted = self.tuning.assists.tuck * (body.velocity.y / launch).clamp(0.0, 1.0);
        let head = body.position.y + body.height;
        let lift = (wanted - body.tuck).min(body.height - self.overrides.height * LEAST_SHARE);
        if lift == 0.0 {
            return;
        }
        let hit = if lift < 0.0 {
            self.sweep(self.hull(), Vector::UP * lift)
        } else {
            None
        };
        self.body.tuck = (self.body.tuck + lift * hit.map_or(1.0, |hit| hit.fraction)).max(0.0);
        if lift < 0.0 {
            self.advance_to(Vector::UP * lift, hit);
        } else {
            self.body.position.y += lift;
        }
        self.body.height = head - self.body.position.y;
    }
}
