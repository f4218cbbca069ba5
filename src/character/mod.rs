//! A character's resolved tuning, the jump solver and steering. Nothing here knows Lua or YAML.

mod gravity;
mod solve;
mod steer;

pub(crate) use gravity::{Gravity, Integrator};
pub(crate) use solve::{Ascent, LONGEST_RISE, Wanted};
pub(crate) use steer::Run;

use crate::world::{Hull, ThingKind, Vector};

/// px/s. Every velocity is kept under this, so that positions stay finite.
pub(crate) const SPEED_LIMIT: f64 = 1e7;

/// Everything about how a character moves, in px, seconds and ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tuning {
    /// Ticks a second.
    pub rate: f64,
    pub width: f64,
    pub height: f64,
    /// What a player is to the others. They pass through a trigger.
    pub kind: ThingKind,
    pub run: Run,
    /// The least upward part of a normal that can be walked on.
    pub floor_normal: f64,
    pub jump: Jump,
    pub fall_gravity_scale: f64,
    pub max_fall: f64,
    pub assists: Assists,
    pub momentum: Option<Momentum>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Jump {
    pub arc: Ascent,
    /// The height of the full jump.
    pub height: f64,
    pub anticipation_ticks: u32,
    /// The impulse after a release during the anticipation.
    pub short_impulse: Option<f64>,
}

/// The apex hang shapes the jump, so it is part of the [`Ascent`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Assists {
    pub coyote_ticks: u32,
    pub buffer_ticks: u32,
    pub ledge_push: f64,
    pub tuck: f64,
    pub corner_correction: f64,
    pub step_height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Momentum {
    pub slope_gravity: f64,
    pub jump_tilt: f64,
    pub compensation: f64,
    pub drag: f64,
    pub stick: f64,
}

impl Tuning {
    /// The box at this position and height.
    #[inline]
    pub fn hull(&self, position: Vector, height: f64) -> Hull {
        Hull {
            position,
            half_width: self.width * 0.5,
            height,
        }
    }

    /// The same character with every assist off, and a jump that is still as high.
    pub fn without_assists(mut self) -> Self {
        self.assists = Assists::default();
        self.jump.arc.hang_speed = 0.0;
        self.jump.arc.impulse = self.jump.arc.impulse_for(self.jump.height, true);
        self
    }

    /// The rise over the run of the steepest walkable slope.
    pub fn steepest_grade(&self) -> f64 {
        (1.0 - self.floor_normal * self.floor_normal)
            .max(0.0)
            .sqrt()
            / self.floor_normal
    }
}

impl Momentum {
    /// The share of an upward impulse that is left when the character is already `rising`.
    pub fn compensated(&self, arc: &Ascent, impulse: f64, rising: f64) -> f64 {
        if rising <= 0.0 || impulse <= 0.0 {
            return 1.0;
        }
        1.0 + (arc.even_impulse(impulse, rising) / impulse - 1.0) * self.compensation
    }
}
