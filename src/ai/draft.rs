//! Inputs that are known to arrive. A change to them is kept only if a replay still arrives.

use super::simulator::{Simulator, TimedState};
use crate::error::Error;
use crate::sim::{Button, Input, TickEvent};
use std::iter::repeat_n;
use std::ops::Range;

/// Seconds for which changed inputs may coast on past their end, since walking can be a little slower.
const OVERRUN: f64 = 1.0;
/// A snapshot is kept at every this many ticks, to replay from.
const SNAPSHOT_EVERY: usize = 32;

pub(super) struct Draft<'a> {
    pub inputs: Vec<Input>,
    goals: &'a [u32],
    snapshots: Vec<TimedState>,
}

impl<'a> Draft<'a> {
    /// Replays the inputs afresh. `None` if they don't arrive.
    pub fn replayed(
        simulator: &mut Simulator,
        start: TimedState,
        inputs: &[Input],
        goals: &'a [u32],
    ) -> Result<Option<Self>, Error> {
        let mut draft = Self {
            inputs: Vec::new(),
            goals,
            snapshots: vec![start],
        };
        let arrives = draft.try_ending(simulator, 0, inputs)?;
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

    /// Whether a tick with these events entered a goal.
    pub fn arrives(&self, events: &[TickEvent]) -> bool {
        events
            .iter()
            .any(|event| matches!(event, TickEvent::Enter(zone) if self.goals.contains(zone)))
    }

    /// Takes `ending` in place of the inputs from `index` on, if that arrives alive.
    pub fn try_ending(
        &mut self,
        simulator: &mut Simulator,
        index: usize,
        ending: &[Input],
    ) -> Result<bool, Error> {
        let mut at = self.before(simulator, index)?;
        let mut snapshots = Vec::new();
        let mut played = Vec::new();
        let overrun = repeat_n(coasting(ending), simulator.ticks(OVERRUN) as usize);
        for input in ending.iter().copied().chain(overrun) {
            let log = simulator.tick(&mut at, input)?;
            played.push(input);
            if log.has(TickEvent::Die) {
                break;
            }
            if self.arrives(&log.events) {
                self.inputs.splice(index.., played);
                self.snapshots
                    .splice(index / SNAPSHOT_EVERY + 1.., snapshots);
                return Ok(true);
            }
            if (index + played.len()).is_multiple_of(SNAPSHOT_EVERY) {
                snapshots.push(at);
            }
        }
        Ok(false)
    }

    /// The runs of ticks for which a button is held.
    pub fn presses(&self, button: Button) -> Vec<Range<usize>> {
        let mut presses = Vec::new();
        let mut start = 0;
        for run in self
            .inputs
            .chunk_by(|a, b| a.holds(button) == b.holds(button))
        {
            if run[0].holds(button) {
                presses.push(start..start + run.len());
            }
            start += run.len();
        }
        presses
    }
}

/// What is held after some inputs have run out: the last stick, and no buttons.
pub(super) fn coasting(inputs: &[Input]) -> Input {
    let last = inputs.last().copied().unwrap_or_default();
    Input { buttons: 0, ..last }
}
