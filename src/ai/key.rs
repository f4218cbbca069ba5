//! When two states count as the same to a search. Nodes hold exact states, and only this is coarse.

use super::simulator::{Simulator, TimedState};
use crate::sim::{HoldPhase, mix};
use crate::world::{Bounds, Vector};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// Seconds in a step of the coarsest pass. Each later pass halves it, and the cells with it.
const COARSEST_STEP: f64 = 8.0 / 60.0;
/// Only this many of the nearest platforms count, since each multiplies the states.
const MOST_PLATFORMS: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Resolution {
    pub pass: u32,
    pub step_ticks: u32,
    /// px, and px/s.
    pub cell: Vector,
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
        let across =
            (simulator.pace() * COARSEST_STEP * 0.75).clamp(tuning.width * 0.5, tuning.width * 2.0);
        let up = (tuning.jump.height / 4.0).clamp(tuning.height * 0.25, tuning.height);
        Self {
            pass,
            step_ticks: simulator.ticks(COARSEST_STEP * fineness),
            cell: Vector::new(across, up) * fineness,
            speeds: Vector::new(simulator.pace() / 5.0, tuning.jump.arc.impulse / 3.0) * fineness,
            horizon: simulator.pace() + 2.0 * tuning.jump.height,
        }
    }

    /// How many variants of one situation are tried. This is what keeps a script's counters from blowing a search up.
    pub fn most_variants(&self) -> u16 {
        6 << self.pass
    }

    /// `brink` marks the last tick from which a ground jump can be made.
    pub fn key(&self, simulator: &Simulator, at: &TimedState, brink: bool) -> Key {
        let state = &at.state;
        let body = &at.state.body;
        let scripts = &simulator.character.scripts;
        let bucket = |value: f64, size: f64| (value / size + 0.5).floor() as i64 as u64;
        let scene = simulator.scene(at.tick);
        let platform = simulator.platform(state);
        let position = body.position - scene.offset(platform, 0.0);
        let slots = &state.slots[..scripts.initial_state.len()];
        let set = slots
            .iter()
            .zip(&scripts.initial_state)
            .fold(0, |bits, (slot, initial)| {
                bits << 1 | u64::from(slot.number() != initial.number())
            });

        let flags = [
            u8::from(body.ground.is_some())
                | u8::from(brink) << 1
                | u8::from(body.coyote > 0) << 2
                | u8::from(body.short_hop) << 3,
            body.buttons,
            if scripts.list.is_empty() {
                0
            } else {
                body.facing as u8
            },
            u8::from(matches!(
                body.flight.hold,
                HoldPhase::Held | HoldPhase::Fresh
            )),
            body.crouch.min(255) as u8,
            body.flight.hold_ticks.div_ceil(self.step_ticks).min(255) as u8,
            u8::from(body.height + body.tuck < simulator.character.tuning.height * 0.99),
            platform.map_or(0, |platform| platform as u8 | 1),
        ];
        let motion = [
            bucket(position.x, self.cell.x),
            bucket(position.y, self.cell.y),
            bucket(body.velocity.x, self.speeds.x),
            bucket(body.velocity.y, self.speeds.y),
        ];
        let situation = motion
            .into_iter()
            .chain([u64::from_le_bytes(flags), set, self.phases(simulator, at)])
            .fold(0, mix);
        // The leading bits of a float are a logarithmic scale: fine near zero, and slow to grow.
        let sizes = slots
            .iter()
            .map(|slot| slot.number().to_bits() >> (51 - self.pass));
        let variant = sizes
            .chain(state.mailbox.bytes().iter().map(|&byte| u64::from(byte)))
            .fold(situation, mix);
        let side = 2.0 * self.cell.x.max(self.cell.y) * f64::from(1 << self.pass);
        Key {
            situation,
            variant,
            region: [
                bucket(body.position.x, side),
                bucket(body.position.y, side),
                set,
            ]
            .into_iter()
            .fold(1, mix),
        }
    }

    /// How far the nearest platforms are through their round trips, or 0 with none near.
    pub fn phases(&self, simulator: &Simulator, at: &TimedState) -> u64 {
        let geometry = &simulator.level.geometry;
        let position = at.state.body.position;
        let mut nearest = [(f64::INFINITY, u32::MAX); MOST_PLATFORMS + 1];
        geometry
            .platform_grid
            .near(Bounds::around([position]).grown(self.horizon), |index| {
                if nearest[..MOST_PLATFORMS]
                    .iter()
                    .all(|&(_, other)| other != index)
                {
                    nearest[MOST_PLATFORMS] = (
                        (geometry.platforms[index as usize]
                            .territory
                            .nearest(position)
                            - position)
                            .length(),
                        index,
                    );
                    nearest.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
                }
            });
        let near = nearest[..MOST_PLATFORMS].iter().filter_map(|&(_, index)| {
            geometry
                .platforms
                .get(index as usize)
                .map(|platform| (index, platform))
        });
        let phase = |(index, platform): (u32, &crate::world::Platform)| {
            mix(
                index.into(),
                (platform
                    .path
                    .travelled(at.tick, simulator.character.tuning.rate)
                    / (2.0 * self.cell.x)) as u64,
            )
        };
        near.map(phase).fold(0, u64::wrapping_add)
    }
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
