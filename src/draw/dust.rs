//! Dust. A puff is drawn from its age alone, so it rewinds with the character.

use super::canvas::{Canvas, Colour};
use super::figure::feet_of;
use super::palette::{DUST, GOLD, RUBY};
use super::view::{View, scatter};
use crate::world::Vector;
use crate::{Actor, State};

pub(crate) const DUST_SECONDS: f64 = 0.4;
/// px/s. Anything gentler than these raises no dust.
const DUSTY_LANDING: f64 = 60.0;
const DUSTY_SKID: f64 = 20.0;
const DUSTY_RUN: f64 = 100.0;
/// Ticks from one puff to the next.
const SKID_INTERVAL: u64 = 3;
const RUN_INTERVAL: u64 = 11;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Puff {
    position: Vector,
    normal: Vector,
    /// px. How far it spreads.
    spread: f64,
    /// A burst goes every way, and has a colour of its own.
    burst: Option<Colour>,
}

impl Puff {
    /// What an actor's last tick, which began with `before`, kicked up.
    pub fn of(before: &State, actor: Actor, tick: u64) -> Option<Self> {
        let after = actor.state();
        let events = actor.events();
        let normal = after
            .ground_normal()
            .or(before.ground_normal())
            .map_or(Vector::UP * after.up(), Vector::from);
        let puff = |position: Vector, spread, burst| {
            Some(Self {
                position,
                normal,
                spread,
                burst,
            })
        };

        if let Some(position) = actor.died_at() {
            return puff(position.into(), 30.0, Some(RUBY[0]));
        }
        if events.contains("goal") {
            return puff(feet_of(after), 40.0, Some(GOLD));
        }
        if events.contains("jump") {
            return puff(feet_of(before), 11.0, None);
        }
        let landing = events.iter().find(|event| event.name == "land");
        let impact = landing.and_then(|event| event.value).unwrap_or(0.0);
        if impact > DUSTY_LANDING {
            return puff(feet_of(after), (impact / 16.0).min(26.0), None);
        }
        let speed = Vector::from(after.velocity()).dot(normal.tangent()) * after.up();
        let skids = speed * after.facing() < -DUSTY_SKID && tick.is_multiple_of(SKID_INTERVAL);
        let runs = speed.abs() > DUSTY_RUN && tick.is_multiple_of(RUN_INTERVAL);
        if after.grounded() && (skids || runs) {
            return puff(feet_of(before), 4.0, None);
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, view: View, age: f64, seed: u64) {
        let life_left = (1.0 - age / DUST_SECONDS).clamp(0.0, 1.0);
        let opacity = if life_left > 0.4 { 0.85 } else { 0.45 };
        for mote in 0..(self.spread / 2.0) as i64 {
            let bits = scatter(seed as i64, mote);
            let reach = f64::from(bits & 255) / 255.0;
            let lift = f64::from(bits >> 8 & 255) / 255.0;
            let side = if mote % 2 == 0 { 1.0 } else { -1.0 };
            let way = match self.burst {
                Some(_) => Vector::UP.rotated(lift * std::f64::consts::TAU),
                None => self.normal.tangent() * side + self.normal * (0.1 + lift * 0.4),
            };
            let distance = self.spread * (0.4 + 0.6 * reach) * (1.0 - life_left * life_left);
            let centre = view.to_screen(self.position + self.normal * 2.0 + way * distance);
            let radius = (0.4 + 1.7 * life_left * (1.2 - reach)) * view.zoom;
            canvas.disc(centre, radius, self.burst.unwrap_or(DUST), opacity);
        }
    }
}
