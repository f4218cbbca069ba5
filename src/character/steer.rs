//! Running and steering.

use super::SPEED_LIMIT;

/// Infinity stands for `none` and `instant`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Run {
    pub speed: f64,
    pub acceleration: f64,
    pub deceleration: f64,
    pub air_control: f64,
}

impl Run {
    /// The speed after one tick of steering with `stick`, given `grip` x the usual forces.
    #[inline(always)]
    pub fn steer(&self, speed: f64, stick: f64, grip: f64, dt: f64) -> f64 {
        if grip <= 0.0 {
            return speed;
        }
        let (target, force) = if stick == 0.0 {
            (0.0, self.deceleration)
        } else if self.speed == f64::INFINITY {
            // With no top speed to take a share of, half a stick is half the force.
            (SPEED_LIMIT.copysign(stick), self.acceleration * stick.abs())
        } else {
            let target = stick * self.speed;
            (
                target,
                if (speed - target) * stick > 0.0 {
                    self.deceleration
                } else {
                    self.acceleration
                },
            )
        };
        let change = force * grip * dt;
        let gap = target - speed;
        if gap.abs() <= change {
            target
        } else {
            speed + change.copysign(gap)
        }
    }
}
