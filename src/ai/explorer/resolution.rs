//! How finely the explorer tells states apart. Nodes hold exact states, and only this is coarse.

use super::table::{bucket, digest};
use crate::ai::simulator::{Simulator, TimedState};
use crate::script::Slot;
use crate::sim::{HoldPhase, mix};
use crate::world::{Switches, Vector};

/// Seconds for which an input is held before deciding again.
const STEP: f64 = 8.0 / 60.0;
/// A cell's width, as a share of the run in one step.
/// Below 1, so that a step of running always leaves its cell.
const CELL_WIDTH: f64 = 0.75;
/// How many cells a jump's height is cut into, and likewise the run speed and the jump's impulse.
const CELLS_IN_JUMP: f64 = 4.0;
const SPEEDS_IN_RUN: f64 = 5.0;
const SPEEDS_IN_JUMP: f64 = 3.0;
/// Shifting a float by this leaves its sign, its exponent and one more bit: a scale that is fine
/// near zero.
const ROUGH_SHIFT: u32 = 51;
/// A box below this share of the character's height is crouching.
const UPRIGHT: f64 = 0.99;
/// Seconds. Timed changes that are due this near together count as the same.
const TIMER_STEP: f64 = 0.5;
/// A moving thing is slow if a phase of it takes this many seconds, or this many phases of another.
const SLOW: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Resolution {
    pub step_ticks: u32,
    /// px.
    pub cell: Vector,
    /// px. The side of a square of about two cells.
    pub region: f64,
    /// px/s.
    pub speeds: Vector,
    /// px. A thing further off than this has no bearing on a state.
    pub horizon: f64,
    timer_ticks: u32,
}

impl Resolution {
    pub fn new(simulator: &Simulator) -> Self {
        let tuning = &simulator.character.tuning;
        let across = simulator.pace() * STEP * CELL_WIDTH;
        let up = tuning.jump.height / CELLS_IN_JUMP;
        // However fast the character is, a cell stays near its own size.
        let cell = Vector::new(
            across.clamp(tuning.width * 0.5, tuning.width * 2.0),
            up.clamp(tuning.height * 0.25, tuning.height),
        );
        Self {
            step_ticks: simulator.ticks(STEP),
            cell,
            region: 2.0 * cell.x.max(cell.y),
            speeds: Vector::new(
                simulator.pace() / SPEEDS_IN_RUN,
                tuning.jump.arc.impulse / SPEEDS_IN_JUMP,
            ),
            horizon: simulator.pace() + 2.0 * tuning.jump.height,
            timer_ticks: simulator.ticks(TIMER_STEP),
        }
    }

    pub fn region_of(&self, position: Vector) -> u64 {
        digest([
            bucket(position.x, self.region),
            bucket(position.y, self.region),
        ])
    }

    pub fn cell_of(&self, position: Vector) -> u64 {
        digest([
            bucket(position.x, self.cell.x),
            bucket(position.y, self.cell.y),
        ])
    }

    /// States with the same key are the same to the explorer, given the same context.
    pub fn key(&self, simulator: &Simulator, at: &TimedState, is_brink: bool) -> u64 {
        let state = &at.state;
        let body = &state.body;
        let (platform, position) = simulator.footing(at);
        let holds_jump = matches!(body.flight.hold, HoldPhase::Held | HoldPhase::Fresh);
        let byte = |count: u32| count.min(u8::MAX.into()) as u8;
        let flags = u8::from(state.grounded())
            | u8::from(is_brink) << 1
            | u8::from(body.coyote > 0) << 2
            | u8::from(body.short_hop) << 3
            | u8::from(holds_jump) << 4
            | u8::from(is_crouching(simulator, at)) << 5
            | u8::from(body.upside_down) << 6
            // Only a script's moves depend on facing.
            | u8::from(simulator.has_scripts() && body.facing > 0) << 7;
        let counts = u64::from_le_bytes([
            flags,
            body.buttons,
            byte(body.crouch),
            byte(body.flight.hold_ticks.div_ceil(self.step_ticks)),
            body.claim.unwrap_or(u8::MAX),
            platform.map_or(0, |platform| platform as u8 | 1),
            bucket(body.velocity.x, self.speeds.x) as u8,
            bucket(body.velocity.y, self.speeds.y) as u8,
        ]);
        let mut key = digest([self.cell_of(position), counts, self.phases(simulator, at)]);
        for &slot in simulator.slots(state) {
            key = mix(key, roughly(slot));
        }
        for &byte in state.mailbox.bytes() {
            key = mix(key, byte.into());
        }
        if simulator.level.geometry.has_switches {
            key = mix(key, self.timers(&state.switches, |_| true));
        }
        key
    }

    /// A digest of how far the nearest moving things are through their round trips, or 0 with none
    /// near.
    pub fn phases(&self, simulator: &Simulator, at: &TimedState) -> u64 {
        let mut phases = 0u64;
        for thing in simulator.nearest_movers(at.position(), self.horizon) {
            // A sum, so that it doesn't matter which is nearer.
            phases = phases.wrapping_add(self.phase(simulator, thing, at.tick));
        }
        phases
    }

    pub fn phase(&self, simulator: &Simulator, thing: u32, tick: u64) -> u64 {
        let steps = simulator.travelled(thing, tick) / self.region;
        digest([thing.into(), steps as u64])
    }

    /// A moving thing nearby that is so slow that standing brings no news between its phases.
    pub fn slow_mover(&self, simulator: &Simulator, at: &TimedState) -> Option<u32> {
        let things = &simulator.level.geometry.things;
        let mut shortest = 1.0f64;
        let mut slowest = (0.0, None);
        for thing in simulator.nearest_movers(at.position(), self.horizon) {
            let Some(time) = things[thing].path().and_then(|it| it.time_for(self.region)) else {
                continue;
            };
            shortest = shortest.min(time);
            if time > slowest.0 {
                slowest = (time, Some(thing));
            }
        }
        let (longest, thing) = slowest;
        thing.filter(|_| longest > SLOW * shortest)
    }

    /// A digest of how soon the timed changes of the switches that `count` are due, or 0 without
    /// any.
    pub fn timers(&self, switches: &Switches, count: impl Fn(u16) -> bool) -> u64 {
        let mut timers = 0u64;
        for timer in switches.timers() {
            if count(timer.target.switch) {
                timers = timers.wrapping_add(digest([
                    timer.target.switch.into(),
                    timer.wait.div_ceil(self.timer_ticks).into(),
                    timer.lasting.div_ceil(self.timer_ticks).into(),
                ]));
            }
        }
        timers
    }
}

pub(super) fn is_crouching(simulator: &Simulator, at: &TimedState) -> bool {
    let body = &at.state.body;
    body.height + body.tuck < simulator.character.tuning.height * UPRIGHT
}

/// The rough size of a number. A boolean, a string or a thing is itself.
fn roughly(slot: Slot) -> u64 {
    match slot.value().number() {
        Some(number) => number.to_bits() >> ROUGH_SHIFT,
        None => slot.0,
    }
}
