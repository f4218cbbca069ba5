//! A character's sheet, measured by running the real tick on flat ground.

use crate::character::LONGEST_RISE;
use crate::error::Error;
use crate::load::DEFAULT_TILE;
use crate::sim::{Character, Input, State, TickEvent, Vm};
use crate::world::tolerance::WORLD_LIMIT;
use crate::world::{Level, LevelBuilder, NewThing, Rect, ThingKind};
use serde::Serialize;

/// Seconds. A character that is still gaining speed after this run-up has no top speed.
const LONGEST_RUN_UP: f64 = 20.0;

/// In px and seconds. A time or distance is absent if the character never came down.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Sheet {
    pub height: f64,
    pub min_height: f64,
    pub duration: f64,
    pub airtime: Option<f64>,
    pub min_airtime: Option<f64>,
    pub run_speed: f64,
    pub has_top_speed: bool,
    pub running_height: f64,
    pub distance: Option<f64>,
    pub widest_gap: Option<f64>,
    pub impulse: f64,
    pub gravity: f64,
    pub fall_gravity: f64,
}

/// Seconds. A jump is followed for this long.
const LONGEST_FLIGHT: f64 = 4.0 * LONGEST_RISE;
/// Seconds. A script that jumps on the release gets one after this long.
const LONGEST_CHARGE: f64 = 3.0;
/// A speed that changes by less than this share in a tick is steady.
const STEADY: f64 = 1e-7;
/// About this many moments within coyote time are tried for the widest gap.
const COYOTE_SAMPLES: usize = 32;

#[derive(Default)]
struct Leap {
    height: f64,
    duration: f64,
    airtime: Option<f64>,
    distance: Option<f64>,
}

struct Bench<'a> {
    vm: Vm,
    character: &'a Character,
    floor: Level,
    /// Ground that ends at x = 0, with a pit so deep that nothing lands in it.
    ledge: Level,
}

pub(crate) fn measure(character: &Character) -> Result<Sheet, Error> {
    let ground = |right: f64| {
        let slab = Rect {
            left: -WORLD_LIMIT,
            bottom: -DEFAULT_TILE,
            right,
            top: 0.0,
        };
        LevelBuilder::new(DEFAULT_TILE)
            .spawn([0.0; 2])
            .thing(NewThing::rect(ThingKind::Solid, slab))
            .build()
    };
    let mut bench = Bench {
        vm: Vm::quiet(),
        character,
        floor: ground(WORLD_LIMIT)?,
        ledge: ground(0.0)?,
    };
    let tuning = &character.tuning;
    let right = Input::default().stick(1.0, 0.0);
    let standing = bench.vm.spawn(character, bench.floor.at(0))?;
    let (running, has_top_speed) = bench.run_up(standing, right)?;
    let full = bench.leap(standing, Input::default(), u64::MAX)?;
    let tap = bench.leap(standing, Input::default(), 1)?;
    let long = bench.leap(running, right, u64::MAX)?;
    Ok(Sheet {
        height: full.height,
        min_height: tap.height,
        duration: full.duration,
        airtime: full.airtime,
        min_airtime: tap.airtime,
        run_speed: running.body.velocity.x,
        has_top_speed,
        running_height: long.height,
        distance: long.distance,
        widest_gap: bench.widest_gap(running, right)?,
        impulse: tuning.jump.arc.impulse,
        gravity: tuning.jump.arc.gravity,
        fall_gravity: tuning.jump.arc.gravity * tuning.fall_gravity_scale,
    })
}

impl Bench<'_> {
    fn ticks(&self, seconds: f64) -> u64 {
        (seconds * self.character.tuning.rate) as u64
    }

    fn run_up(&mut self, mut state: State, input: Input) -> Result<(State, bool), Error> {
        for _ in 0..self.ticks(LONGEST_RUN_UP) {
            let before = state.body.velocity.x;
            self.vm
                .tick(self.character, self.floor.at(0), &mut state, input)?;
            if state.grounded() && (state.body.velocity.x - before).abs() <= before.abs() * STEADY {
                return Ok((state, true));
            }
        }
        Ok((state, false))
    }

    /// One jump with the button held for `held` ticks.
    /// Heights are the head's, so that a tuck adds nothing.
    fn leap(&mut self, mut state: State, steering: Input, held: u64) -> Result<Leap, Error> {
        let tuning = &self.character.tuning;
        let mut leap = Leap::default();
        let mut take_off = None::<(u64, f64)>;
        let dt = tuning.jump.arc.dt;
        let mut highest_apex = f64::NEG_INFINITY;
        for tick in 0..self.ticks(LONGEST_FLIGHT) {
            let before = state.body;
            let charging_until = take_off.map_or(tick, |(start, _)| start);
            let input = steering.jump(tick < held && charging_until < self.ticks(LONGEST_CHARGE));
            let events = self
                .vm
                .tick(self.character, self.floor.at(0), &mut state, input)?;
            let log = events.log;
            if log.has(TickEvent::Jump) {
                take_off.get_or_insert((tick, before.position.x));
            }
            let Some((start, start_x)) = take_off else {
                continue;
            };
            let body = &state.body;
            let elapsed = (tick - start) as f64 * dt;
            leap.height = leap.height.max(body.position.y - body.tuck);
            if let Some((height, time)) = log.apex
                && height > highest_apex + 1e-9
            {
                highest_apex = height;
                leap.height = leap.height.max(height);
                leap.duration = elapsed + time;
            }
            if let Some(speed) = log.landing() {
                // The landing falls between two rows, this share of the way through the tick.
                let mean_speed = (speed + (-before.velocity.y).max(0.0)) * 0.5;
                let share = if mean_speed > 0.0 {
                    (before.position.y / mean_speed / dt).min(1.0)
                } else {
                    1.0
                };
                leap.airtime = Some(elapsed + share * dt);
                leap.distance = Some(
                    before.position.x + (body.position.x - before.position.x) * share - start_x,
                );
                break;
            }
        }
        Ok(leap)
    }

    /// Jumps from the very end of a ledge, on the last tick of coyote time or before, and finds
    /// where the feet pass its height again.
    fn widest_gap(&mut self, running: State, steering: Input) -> Result<Option<f64>, Error> {
        let character = self.character;
        let mut widest = None::<f64>;
        let half_width = character.tuning.width * 0.5;
        let coyote = u64::from(character.tuning.assists.coyote_ticks);
        let mut start = self.vm.adopt(
            &running,
            (character, &self.floor),
            character,
            self.floor.at(0),
        )?;
        start.body.position.x = half_width;
        start = self.vm.adopt(
            &start,
            (character, &self.floor),
            character,
            self.ledge.at(0),
        )?;
        let stride = 1 + coyote as usize / COYOTE_SAMPLES;
        for delay in (0..=coyote).rev().step_by(stride).chain([0]) {
            let mut state = start;
            for tick in 0..self.ticks(LONGEST_FLIGHT) {
                let before = state.body.position;
                let input = steering.jump(tick >= delay);
                let events = self
                    .vm
                    .tick(character, self.ledge.at(0), &mut state, input)?;
                if events.contains("die") {
                    break;
                }
                let after = state.body.position;
                if before.y > 0.0 && after.y <= 0.0 {
                    let crossing = before.towards(after, before.y / (before.y - after.y));
                    let gap = crossing.x + half_width;
                    widest = Some(widest.map_or(gap, |widest| widest.max(gap)));
                    if tick > delay {
                        break;
                    }
                }
            }
        }
        Ok(widest)
    }
}
