//! Running and steering.

use super::SPEED_LIMIT;

/// Infinity stands for `none` and `instant`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Run {
    pub speed: f64,
    pub acceleration: f64,
    pub deceleration: f64,
    /// In place of `acceleration`, while steering against the motion.
    pub turn: Option<f64>,
    /// In place of `deceleration`, above `speed` while steering along the motion.
    pub overspeed: Option<f64>,
    pub air_control: f64,
}

impl Run {
    /// `turn` changes in proportion, so that a script's ice is as slippery in a turn.
    pub fn set_acceleration(&mut self, acceleration: f64) {
        self.turn = in_proportion(self.turn, self.acceleration, acceleration);
        self.acceleration = acceleration;
    }

    /// `overspeed` changes in proportion.
    pub fn set_deceleration(&mut self, deceleration: f64) {
        self.overspeed = in_proportion(self.overspeed, self.deceleration, deceleration);
        self.deceleration = deceleration;
    }

    /// The speed after one tick of steering with `stick`, given `grip` x the usual forces.
    #[inline(always)]
    pub fn steer(&self, mut speed: f64, stick: f64, grip: f64, mut dt: f64) -> f64 {
        if grip <= 0.0 {
            return speed;
        }
        if stick == 0.0 {
            return approach(speed, 0.0, self.deceleration * grip * dt);
        }
        // With no top speed to take a share of, half a stick is half the force.
        let (target, effort) = if self.speed == f64::INFINITY {
            (SPEED_LIMIT.copysign(stick), stick.abs())
        } else {
            (stick * self.speed, 1.0)
        };
        if speed == target {
            return target;
        }
        if let Some(turn) = self.turn
            && speed * stick < 0.0
        {
            let braking = turn * effort * grip;
            let time_to_stop = speed.abs() / braking;
            if time_to_stop >= dt {
                return approach(speed, 0.0, braking * dt);
            }
            speed = 0.0;
            dt -= time_to_stop;
        }
        let is_too_fast = self.speed != f64::INFINITY && (speed - target) * stick > 0.0;
        let force = match self.overspeed {
            _ if !is_too_fast => self.acceleration * effort,
            Some(overspeed) if speed.abs() > self.speed => overspeed,
            _ => self.deceleration,
        };
        approach(speed, target, force * grip * dt)
    }
}

#[inline(always)]
fn approach(speed: f64, target: f64, change: f64) -> f64 {
    let gap = target - speed;
    if gap.abs() <= change {
        target
    } else {
        speed + change.copysign(gap)
    }
}

/// A force after the one that it stands in for has changed from `old` to `new`.
/// To or from 0 or `instant` there is no proportion, so `new` itself applies.
fn in_proportion(force: Option<f64>, old: f64, new: f64) -> Option<f64> {
    let force = force?;
    if new == old {
        return Some(force);
    }
    let share = new / old;
    share.is_normal().then_some(force * share)
}
