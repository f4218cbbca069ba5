//! Numbers for another engine's bare loop, which has no hold, no apex hang and no scripts.

use super::measure::Sheet;
use crate::character::{Ascent, Integrator, Tuning, Wanted};
use serde::Serialize;

/// px. A tap that falls short of the full jump by less than this is no short hop.
const SAME_HEIGHT: f64 = 1e-6;

/// In px and seconds.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Numbers {
    pub impulse: f64,
    pub gravity: f64,
    pub fall_gravity: f64,
    /// Letting go of jump caps the upward speed at this.
    pub release_speed: Option<f64>,
}

/// For each order of a tick. One is absent if no parabola is like the measured jump.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Paste {
    pub move_first: Option<Numbers>,
    pub gravity_first: Option<Numbers>,
}

impl Paste {
    pub fn new(sheet: &Sheet, tuning: &Tuning) -> Self {
        Self {
            move_first: numbers(Integrator::MoveFirst, sheet, tuning),
            gravity_first: numbers(Integrator::GravityFirst, sheet, tuning),
        }
    }
}

fn numbers(order: Integrator, sheet: &Sheet, tuning: &Tuning) -> Option<Numbers> {
    if sheet.height <= 0.0 || sheet.duration <= 0.0 {
        return None;
    }
    let arc = Ascent::plain(order, tuning.jump.arc.dt).solved(Wanted {
        height: Some(sheet.height),
        duration: Some(sheet.duration),
        ..Wanted::default()
    })?;
    let has_short_hop = sheet.min_height < sheet.height - SAME_HEIGHT;
    Some(Numbers {
        impulse: arc.impulse,
        gravity: arc.gravity,
        fall_gravity: arc.gravity * tuning.fall_gravity_scale,
        release_speed: has_short_hop.then(|| arc.cut_to(sheet.min_height).release_speed),
    })
}
