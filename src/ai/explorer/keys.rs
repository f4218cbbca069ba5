//! How finely states are told apart. Nodes hold exact states, and only these keys are coarse.

use crate::ai::facts::{Variables, bits, roughly};
use crate::ai::simulator::Simulator;
use crate::ai::table::{bucket, digest};
use crate::sim::{HoldPhase, World, mix};
use crate::world::Vector;

/// How many speeds are told apart up to that of a run, and up to that of a jump.
const SPEEDS: Vector = Vector::new(3.0, 2.0);
/// At the last moment to jump, a little more speed may clear the gap.
const BRINK_SPEEDS: f64 = 24.0;
/// Where things and ways of moving are concerned, a place is this many cells across.
const COARSE: f64 = 2.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Keys {
    /// Where it is. On the ground, this also has the side that it runs to, and whether this is the
    /// last moment at which to jump.
    pub cell: u64,
    /// Roughly where it is, with its velocity, what its scripts are doing, and what moves nearby.
    pub manner: u64,
    /// What the chart of a survey takes for the same ground, given the same situation.
    pub station: u64,
    /// It is faster than a run.
    pub is_rushing: bool,
}

impl Keys {
    pub fn of(simulator: &Simulator, world: &World, is_brink: bool, variables: &Variables) -> Self {
        let lasting = variables.lasting;
        let tuning = simulator.tuning();
        let state = &world.state;
        let body = &state.body;
        let position = Vector::from(state.position());
        let cell = simulator.cell;
        let coarsely = |at: Vector| {
            bucket(at.x, cell.x * COARSE) ^ bucket(at.y, cell.y * COARSE).rotate_left(32)
        };
        let is_grounded = state.grounded();
        let stance = u64::from(is_grounded) | u64::from(body.upside_down) << 1;
        let place = mix(
            stance << 60,
            bucket(position.x, cell.x) ^ bucket(position.y, cell.y).rotate_left(32),
        );
        let side = if is_grounded || is_brink {
            body.facing
        } else {
            0
        };

        let speeds = if is_brink { BRINK_SPEEDS } else { SPEEDS.x };
        let holds_jump = matches!(body.flight.hold, HoldPhase::Held | HoldPhase::Fresh);
        let motion = u64::from_le_bytes([
            stance as u8 | u8::from(holds_jump) << 2 | u8::from(body.crouch > 0) << 3,
            u8::from(body.height + body.tuck < tuning.height * 0.99),
            body.claim.unwrap_or(u8::MAX),
            body.wall,
            bucket(body.velocity.x, simulator.pace / speeds) as u8,
            bucket(body.velocity.y, tuning.jump.arc.impulse / SPEEDS.y) as u8,
            u8::from(is_grounded && body.speed.abs() >= simulator.pace * 0.99),
            0,
        ]);
        let mut mode = 0u64;
        for (index, slot) in simulator.slots(state).iter().enumerate() {
            // A few charges are counted, and a gauge is only empty or not.
            let number = slot.number();
            let level = match number as u8 {
                whole @ 1..4 if f64::from(whole) == number => whole + 1,
                _ => u8::from(number != 0.0),
            };
            // One that lasts is part of the situation instead.
            if lasting >> index & 1 == 0 {
                mode = mode.wrapping_mul(5).wrapping_add(level.into());
            }
        }
        for slot in bits(variables.restless) {
            mode = mix(mode, roughly(state.slots[slot], variables.initial[slot]));
        }
        // A sum, so that it doesn't matter which is nearer.
        let mut neighbours = 0u64;
        simulator.neighbours(world, |thing, at, velocity| {
            let heading = u64::from(velocity.x > 0.0) << 1 | u64::from(velocity.y > 0.0);
            neighbours = neighbours.wrapping_add(digest([thing.into(), coarsely(at), heading]));
        });
        let is_rushing = body.velocity.x.abs() > simulator.pace * 1.1;
        Self {
            is_rushing,
            cell: mix(place, u64::from(side as u8) << 1 | u64::from(is_brink)),
            manner: digest([coarsely(position), motion, mode ^ neighbours]),
            // Before a value was known to last, states that differ in it passed for the same.
            station: mix(place ^ lasting.rotate_left(1), u64::from(is_rushing)),
        }
    }
}
