//! Dust. A puff is drawn from its age alone, so it rewinds with the character.

use super::canvas::Canvas;
use super::palette::{DUST, GOLD, HAZARD};
use super::view::{View, scatter};
use crate::sim::{Log, State, TickEvent};
use crate::world::Vector;

pub(crate) const DUST_SECONDS: f64 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Puff {
    position: Vector,
    normal: Vector,
    /// px. How far it spreads.
    spread: f64,
    /// A burst goes every way, and has a colour of its own.
    burst: Option<super::Colour>,
}

impl Puff {
    /// What the tick from `before` to `after` kicked up.
    pub fn of(before: &State, after: &State, log: &Log, tick: u64) -> Option<Self> {
        let normal = after
            .body
            .ground
            .or(before.body.ground)
            .map_or(Vector::UP, |face| face.normal);
        let puff = |state: &State, spread: f64, burst| {
            Some(Self {
                position: state.body.position,
                normal,
                spread,
                burst,
            })
        };
        let skids = after.grounded() && after.body.speed * f64::from(after.body.facing) < -20.0;
        if log.has(TickEvent::Die) {
            puff(before, 30.0, Some(HAZARD[0]))
        } else if log
            .events
            .iter()
            .any(|event| matches!(event, TickEvent::Goal(_)))
        {
            puff(after, 40.0, Some(GOLD))
        } else if log.has(TickEvent::Jump) {
            puff(before, 11.0, None)
        } else if let Some(speed) = log.landing().filter(|&speed| speed > 60.0) {
            puff(after, (speed / 16.0).min(26.0), None)
        } else if (skids && tick.is_multiple_of(3))
            || (after.body.speed.abs() > 100.0 && tick.is_multiple_of(11))
        {
            puff(before, 4.0, None)
        } else {
            None
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, view: View, seconds: f64, seed: u64) {
        let left = (1.0 - seconds / DUST_SECONDS).clamp(0.0, 1.0);
        for mote in 0..(self.spread / 2.0) as i64 {
            let bits = scatter(seed as i64, mote);
            let [reach, lift] = [bits & 255, bits >> 8 & 255].map(|part| f64::from(part) / 255.0);
            let way = match self.burst {
                Some(_) => Vector::UP.rotated(lift * std::f64::consts::TAU),
                None => {
                    self.normal.tangent() * if mote % 2 == 0 { 1.0 } else { -1.0 }
                        + self.normal * (0.1 + lift * 0.4)
                }
            };
            let place = self.position
                + self.normal * 2.0
                + way * (self.spread * (0.4 + 0.6 * reach) * (1.0 - left * left));
            canvas.disc(
                view.to_screen(place),
                (0.4 + 1.7 * left * (1.2 - reach)) * view.zoom,
                self.burst.unwrap_or(DUST),
                if left > 0.4 { 0.85 } else { 0.45 },
            );
        }
    }
}
