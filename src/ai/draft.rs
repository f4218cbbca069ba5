//! Inputs that are known to arrive. A change to them is kept only if a replay still arrives.

use super::route::Foothold;
use super::setting::Setting;
use super::simulator::{Simulator, TimedState};
use crate::error::Error;
use crate::sim::{Button, Input, Log, TickEvent, next_random};
use crate::world::Vector;

use std::iter::repeat_n;
use std::ops::Range;

/// Seconds for which changed inputs may coast on past their end, since walking can be a little
/// slower.
const OVERRUN: f64 = 1.0;
/// A snapshot is kept at every this many ticks, to replay from.
const SNAPSHOT_EVERY: usize = 32;
/// Every this many ticks on the ground is a foothold.
const FOOTHOLD_EVERY: usize = 4;
/// Seconds of running. A replay that is this far and a jump's height off the route has failed.
const ASTRAY: f64 = 0.5;

/// How one tick bears on a route.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    GoesOn,
    Arrives,
    Dies,
    /// Into a zone that is to be avoided.
    Trespasses,
}

/// Where an input leads.
#[derive(Clone, Copy)]
struct Point {
    position: Vector,
    is_grounded: bool,
    has_died: bool,
}

#[derive(Clone)]
pub(super) struct Draft {
    pub inputs: Vec<Input>,
    points: Vec<Point>,
    goals: Vec<u32>,
    avoided: Vec<u32>,
    snapshots: Vec<TimedState>,
    /// No change may add to them.
    pub deaths: u32,
}

impl Draft {
    /// Replays the inputs afresh. `None` if they don't arrive, or die more than `deaths` times.
    pub fn replayed(
        setting: &mut Setting,
        inputs: &[Input],
        deaths: u32,
    ) -> Result<Option<Self>, Error> {
        let mut draft = Self {
            inputs: Vec::new(),
            points: Vec::new(),
            goals: setting.goals.clone(),
            avoided: setting.avoided.clone(),
            snapshots: vec![setting.start],
            deaths,
        };
        let arrives = draft.try_ending(&mut setting.simulator, 0, inputs, inputs.len())?;
        Ok(arrives.then_some(draft))
    }

    /// The state before the input at `index`.
    pub fn before(&self, simulator: &mut Simulator, index: usize) -> Result<TimedState, Error> {
        let snapshot = (index / SNAPSHOT_EVERY).min(self.snapshots.len() - 1);
        let mut at = self.snapshots[snapshot];
        for &input in &self.inputs[snapshot * SNAPSHOT_EVERY..index] {
            simulator.tick(&mut at, input)?;
        }
        Ok(at)
    }

    /// Where the input at `index` leads.
    pub fn position(&self, index: usize) -> Vector {
        self.points[index.min(self.points.len() - 1)].position
    }

    pub fn turn(&self, log: &Log) -> Turn {
        let enters = |zones: &[u32]| {
            log.events
                .iter()
                .any(|event| matches!(event, TickEvent::Enter(zone) if zones.contains(zone)))
        };
        if log.events.is_empty() {
            Turn::GoesOn
        } else if enters(&self.avoided) {
            Turn::Trespasses
        } else if log.has(TickEvent::Die) {
            Turn::Dies
        } else if enters(&self.goals) {
            Turn::Arrives
        } else {
            Turn::GoesOn
        }
    }

    /// Takes `ending` in place of the inputs from `index` on, if that arrives.
    /// After its first `fresh` inputs, it is to follow the route.
    pub fn try_ending(
        &mut self,
        simulator: &mut Simulator,
        index: usize,
        ending: &[Input],
        fresh: usize,
    ) -> Result<bool, Error> {
        let mut at = self.before(simulator, index)?;
        let mut snapshots = Vec::new();
        let mut played = Vec::new();
        let mut points = Vec::new();
        let mut deaths = self.points[..index]
            .iter()
            .filter(|point| point.has_died)
            .count() as u32;
        let astray = astray(simulator);
        let overrun = repeat_n(coasting(ending), simulator.ticks(OVERRUN) as usize);
        for input in ending.iter().copied().chain(overrun) {
            let turn = self.turn(simulator.tick(&mut at, input)?);
            played.push(input);
            points.push(Point {
                position: at.position(),
                is_grounded: at.state.grounded(),
                has_died: turn == Turn::Dies,
            });
            deaths += u32::from(turn == Turn::Dies);
            if turn == Turn::Trespasses || deaths > self.deaths {
                break;
            }
            if turn == Turn::Arrives {
                self.inputs.splice(index.., played);
                self.points.splice(index.., points);
                self.snapshots
                    .splice(index / SNAPSHOT_EVERY + 1.., snapshots);
                self.deaths = deaths;
                return Ok(true);
            }
            if !(index + played.len()).is_multiple_of(SNAPSHOT_EVERY) {
                continue;
            }
            snapshots.push(at);
            if (fresh + 1..=ending.len()).contains(&played.len()) && self.deaths == 0 {
                let same_input =
                    (self.inputs.len() + played.len()).saturating_sub(ending.len() + 1);
                if (at.position() - self.position(same_input)).length() > astray {
                    break;
                }
            }
        }
        Ok(false)
    }

    /// The ticks for which each button is held, in the order of the presses.
    pub fn presses(&self) -> Vec<(Button, Range<usize>)> {
        let mut presses = Vec::new();
        for button in Button::ALL {
            let mut start = 0;
            for run in self
                .inputs
                .chunk_by(|a, b| a.holds(button) == b.holds(button))
            {
                if run[0].holds(button) {
                    presses.push((button, start..start + run.len()));
                }
                start += run.len();
            }
        }
        presses.sort_by_key(|(_, held)| held.start);
        presses
    }

    pub fn trail(&self) -> Vec<Foothold> {
        let mut trail = Vec::new();
        let mut was_grounded = false;
        for (index, point) in self.points.iter().enumerate() {
            if point.is_grounded && (!was_grounded || index.is_multiple_of(FOOTHOLD_EVERY)) {
                let ticks_left = (self.points.len() - index) as f64;
                trail.push(Foothold {
                    position: point.position,
                    ticks_left,
                });
            }
            was_grounded = point.is_grounded;
        }
        trail
    }
}

/// px from the route at which a replay has failed.
/// Following it further would cost much on a long route.
pub(super) fn astray(simulator: &Simulator) -> f64 {
    ASTRAY * simulator.pace() + simulator.character.tuning.jump.height
}

/// What is held after some inputs have run out: the last stick, and no buttons.
pub(super) fn coasting(inputs: &[Input]) -> Input {
    let last = inputs.last().copied().unwrap_or_default();
    Input { buttons: 0, ..last }
}

/// Makes the change of input at `index` earlier or later, alone or with all that follows it, as
/// chance has it.
pub(super) fn shift_change(inputs: &mut Vec<Input>, index: usize, ticks: usize, random: &mut u64) {
    let before = inputs[index - 1];
    let after = inputs[index];
    let earlier = index.saturating_sub(ticks)..index;
    let later = index..inputs.len().min(index + ticks);
    match (next_random(random) * 4.0) as u8 {
        0 => inputs[earlier].fill(after),
        1 => inputs[later].fill(before),
        2 => drop(inputs.drain(earlier)),
        _ => drop(inputs.splice(index..index, repeat_n(before, ticks))),
    }
}
