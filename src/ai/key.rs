//! When two states count as the same to a search. Nodes hold exact states, and only this is coarse.

use super::simulator::{Simulator, TimedState};
use crate::sim::{HoldPhase, State, mix};
use crate::world::{Bounds, Vector};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// Seconds in a step of the coarsest pass. Each later pass halves it, and the cells with it.
const COARSEST_STEP: f64 = 8.0 / 60.0;
/// Only this many of the nearest platforms count, since each multiplies the states.
const MOST_PLATFORMS: usize = 2;

/// A cell's width, as a share of the run in one step. Below 1, so that a step of running always leaves its cell.
const CELL_WIDTH: f64 = 0.75;
/// In the coarsest pass, how many cells a jump's height is cut into, and likewise the run speed and the jump's impulse.
const CELLS_IN_JUMP: f64 = 4.0;
const SPEEDS_IN_RUN: f64 = 5.0;
const SPEEDS_IN_JUMP: f64 = 3.0;
/// How many variants of one situation the coarsest pass tries. Each later pass tries twice as many.
const MOST_VARIANTS: u16 = 6;
/// Shifting a float by this leaves its sign, its exponent and one more bit.
const COARSEST_SHIFT: u32 = 51;
/// A box below this share of the character's height is crouching.
const UPRIGHT: f64 = 0.99;

/// How finely one pass of a search tells states apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Resolution {
    pub pass: u32,
    pub step_ticks: u32,
    /// px.
    pub cell: Vector,
    /// px/s.
    speeds: Vector,
    /// px. A platform further off than this has no bearing.
    pub horizon: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key {
    /// Place, motion, timers, buttons, platforms, and which script values are set.
    pub situation: u64,
    /// The situation and the rough size of each script value.
    pub variant: u64,
    /// Only the neighbourhood and which script values are set. A search spreads itself over these.
    pub region: u64,
}

impl Resolution {
    pub fn new(simulator: &Simulator, pass: u32) -> Self {
        let tuning = &simulator.character.tuning;
        let fineness = 1.0 / f64::from(1 << pass);
        let across = simulator.pace() * COARSEST_STEP * CELL_WIDTH;
        let up = tuning.jump.height / CELLS_IN_JUMP;
        // However fast the character is, a cell stays near its own size.
        let cell = Vector::new(
            across.clamp(tuning.width * 0.5, tuning.width * 2.0),
            up.clamp(tuning.height * 0.25, tuning.height),
        );
        let speeds = Vector::new(
            simulator.pace() / SPEEDS_IN_RUN,
            tuning.jump.arc.impulse / SPEEDS_IN_JUMP,
        );
        Self {
            pass,
            step_ticks: simulator.ticks(COARSEST_STEP * fineness),
            cell: cell * fineness,
            speeds: speeds * fineness,
            horizon: simulator.pace() + 2.0 * tuning.jump.height,
        }
    }

    /// How many variants of one situation are tried. This is what keeps a script's counters from blowing a search up.
    pub fn most_variants(&self) -> u16 {
        MOST_VARIANTS << self.pass
    }

    /// `brink` marks the last tick from which a ground jump can be made.
    pub fn key(&self, simulator: &Simulator, at: &TimedState, brink: bool) -> Key {
        let state = &at.state;
        let initial_slots = &simulator.character.scripts.initial_state;
        let slots = &state.slots[..initial_slots.len()];
        let mut changed_slots = 0;
        for (slot, initial) in slots.iter().zip(initial_slots) {
            changed_slots = changed_slots << 1 | u64::from(slot.number() != initial.number());
        }

        if state.body.upside_down {
            changed_slots = mix(changed_slots, 1);
        }
        if simulator.level.geometry.has_switches {
            changed_slots = state
                .switches
                .flipped
                .iter()
                .map(u64::from)
                .fold(changed_slots, mix);
        }
        let position = at.position();
        let platform = simulator.platform_under(state);
        let on_platform = position - simulator.offset(platform, at.tick);
        let situation = [
            bucket(on_platform.x, self.cell.x),
            bucket(on_platform.y, self.cell.y),
            bucket(state.body.velocity.x, self.speeds.x),
            bucket(state.body.velocity.y, self.speeds.y),
            self.flags(simulator, state, platform, brink),
            changed_slots,
            self.phases(simulator, at),
        ];
        let situation = situation.into_iter().fold(0, mix);

        let mut variant = situation;
        for slot in slots {
            // The leading bits of a float are a logarithmic scale: fine near zero, and slow to grow.
            variant = mix(
                variant,
                slot.number().to_bits() >> (COARSEST_SHIFT - self.pass),
            );
        }
        for &byte in state.mailbox.bytes() {
            variant = mix(variant, byte.into());
        }

        // A region is two cells of the coarsest pass across.
        let side = 2.0 * self.cell.x.max(self.cell.y) * f64::from(1 << self.pass);
        let region = [
            bucket(position.x, side),
            bucket(position.y, side),
            changed_slots,
        ];
        Key {
            situation,
            variant,
            region: region.into_iter().fold(1, mix),
        }
    }

    /// The contacts, timers and buttons that bear on what a state can do next, a byte for each.
    fn flags(
        &self,
        simulator: &Simulator,
        state: &State,
        platform: Option<u32>,
        brink: bool,
    ) -> u64 {
        let body = &state.body;
        let byte = |count: u32| count.min(u8::MAX.into()) as u8;
        let footing = u8::from(state.grounded())
            | u8::from(brink) << 1
            | u8::from(body.coyote > 0) << 2
            | u8::from(body.short_hop) << 3;
        // Only a script's moves depend on facing.
        let facing = if simulator.has_scripts() {
            body.facing as u8
        } else {
            0
        };
        let holds_jump = matches!(body.flight.hold, HoldPhase::Held | HoldPhase::Fresh);
        let is_crouching = body.height + body.tuck < simulator.character.tuning.height * UPRIGHT;
        u64::from_le_bytes([
            footing,
            body.buttons,
            facing,
            holds_jump.into(),
            byte(body.crouch),
            byte(body.flight.hold_ticks.div_ceil(self.step_ticks)),
            is_crouching.into(),
            platform.map_or(0, |platform| platform as u8 | 1),
        ])
    }

    /// A digest of how far the nearest platforms are through their round trips, or 0 with none near.
    pub fn phases(&self, simulator: &Simulator, at: &TimedState) -> u64 {
        let mut digest = 0u64;
        for platform in self
            .nearest_platforms(simulator, at.position())
            .into_iter()
            .flatten()
        {
            let phase = simulator.travelled(platform, at.tick) / (2.0 * self.cell.x);
            // A sum, so that it doesn't matter which is nearer.
            digest = digest.wrapping_add(mix(platform.into(), phase as u64));
        }
        digest
    }

    fn nearest_platforms(
        &self,
        simulator: &Simulator,
        position: Vector,
    ) -> [Option<u32>; MOST_PLATFORMS] {
        let geometry = &simulator.level.geometry;
        // Distances and platforms, nearest first. The last place is for the newcomer.
        let mut nearest = [(f64::INFINITY, None); MOST_PLATFORMS + 1];
        let in_sight = Bounds::around([position]).grown(self.horizon);
        geometry.platform_grid.near(in_sight, |platform| {
            // The grid may name a platform more than once.
            if nearest[..MOST_PLATFORMS]
                .iter()
                .any(|&(_, known)| known == Some(platform))
            {
                return;
            }
            let territory = geometry.platforms[platform as usize].territory;
            let distance = (territory.nearest(position) - position).length();
            nearest[MOST_PLATFORMS] = (distance, Some(platform));
            nearest.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        });
        std::array::from_fn(|place| nearest[place].1)
    }
}

/// The number of the cell of this size that a value is in.
fn bucket(value: f64, size: f64) -> u64 {
    (value / size + 0.5).floor() as i64 as u64
}

/// Keys are already well mixed.
#[derive(Default)]
pub(super) struct Unmixed(u64);

impl Hasher for Unmixed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |digest, &byte| mix(digest, byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

pub(super) type Table<V> = HashMap<u64, V, BuildHasherDefault<Unmixed>>;
