//! Tidying a route: no press and no detour that it can do without. Each change is kept only if a replay still arrives.

use super::simulator::{Simulator, TimedState};
use crate::error::Error;
use crate::sim::{Button, Input, TickEvent};
use crate::world::tolerance::NUDGE;
use std::ops::Range;

/// Seconds for which a shortened route may carry on past its end, since walking can be a little slower.
const OVERRUN: f64 = 1.0;
/// Seconds. The longest walk tried as a shortcut.
const LONGEST_WALK: f64 = 6.0;
/// Seconds by which one run of input may be lengthened.
const LONGEST_STRETCH: f64 = 60.0;
/// A snapshot is kept at every this many ticks, to replay from.
const SNAPSHOT_EVERY: usize = 32;

/// A route that is known to arrive.
pub(super) struct Route<'a> {
    pub inputs: Vec<Input>,
    pub zones: &'a [u32],
    snapshots: Vec<TimedState>,
}

/// The runs of ticks for which a button is held.
pub(super) fn presses(inputs: &[Input], button: Button) -> Vec<Range<usize>> {
    let mut start = 0;
    let runs = inputs
        .chunk_by(|a, b| a.holds(button) == b.holds(button))
        .map(|run| {
            start += run.len();
            (start - run.len()..start, run[0].holds(button))
        });
    runs.filter(|(_, held)| *held)
        .map(|(range, _)| range)
        .collect()
}

impl<'a> Route<'a> {
    /// Replays the inputs afresh. `None` if they don't arrive.
    pub fn replayed(
        simulator: &mut Simulator,
        start: TimedState,
        inputs: Vec<Input>,
        zones: &'a [u32],
    ) -> Result<Option<Self>, Error> {
        let mut route = Self {
            inputs: Vec::new(),
            zones,
            snapshots: vec![start],
        };
        Ok(route.adopt(simulator, 0, inputs)?.then_some(route))
    }

    /// The state before the input at `index`.
    pub fn before(&self, simulator: &mut Simulator, index: usize) -> Result<TimedState, Error> {
        let kept = (index / SNAPSHOT_EVERY).min(self.snapshots.len() - 1);
        let mut at = self.snapshots[kept];
        self.inputs[kept * SNAPSHOT_EVERY..index]
            .iter()
            .try_for_each(|&input| simulator.tick(&mut at, input).map(drop))?;
        Ok(at)
    }

    pub fn arrives(&self, events: &[TickEvent]) -> bool {
        events
            .iter()
            .any(|event| matches!(event, TickEvent::Enter(zone) if self.zones.contains(zone)))
    }

    /// Takes `rest` in place of the inputs from `index` on, if that arrives alive.
    fn adopt(
        &mut self,
        simulator: &mut Simulator,
        index: usize,
        rest: Vec<Input>,
    ) -> Result<bool, Error> {
        let mut at = self.before(simulator, index)?;
        let mut snapshots = Vec::new();
        let mut played = Vec::new();
        let last = Input {
            buttons: 0,
            ..rest.last().copied().unwrap_or_default()
        };
        for input in rest
            .into_iter()
            .chain(std::iter::repeat_n(last, simulator.ticks(OVERRUN) as usize))
        {
            let log = simulator.tick(&mut at, input)?;
            played.push(input);
            if log.has(TickEvent::Die) {
                break;
            } else if self.arrives(&log.events) {
                self.inputs.splice(index.., played);
                self.snapshots
                    .splice(index / SNAPSHOT_EVERY + 1.., snapshots);
                return Ok(true);
            } else if (index + played.len()).is_multiple_of(SNAPSHOT_EVERY) {
                snapshots.push(at);
            }
        }
        Ok(false)
    }

    /// Shortcuts stop at `deadline` simulated ticks. Needless presses are always taken out.
    pub fn polish(&mut self, simulator: &mut Simulator, deadline: u64) -> Result<(), Error> {
        while self.drop_presses(simulator)? {}
        let mut index = 0;
        while index < self.inputs.len() && simulator.simulated < deadline {
            self.try_walking(simulator, index)?;
            index += self.inputs[index.min(self.inputs.len() - 1)..]
                .chunk_by(|a, b| a == b)
                .next()
                .map_or(1, <[Input]>::len);
        }
        self.steady_the_stick(simulator, deadline)?;
        while self.drop_presses(simulator)? {}
        Ok(())
    }

    fn drop_presses(&mut self, simulator: &mut Simulator) -> Result<bool, Error> {
        let mut dropped = false;
        for button in Button::ALL {
            for press in presses(&self.inputs, button).into_iter().rev() {
                let Some(rest) = self.inputs.get(press.start..) else {
                    continue;
                };
                let without = rest.iter().enumerate().map(|(offset, input)| {
                    if offset < press.len() {
                        input.with(button, false)
                    } else {
                        *input
                    }
                });
                let without: Vec<Input> = without.collect();
                dropped |= self.adopt(simulator, press.start, without.clone())? || {
                    let slower = self.stretched(simulator, press.start, &without)?;
                    slower.len() > without.len() && self.adopt(simulator, press.start, slower)?
                };
            }
        }
        Ok(dropped)
    }

    /// `rest`, with each run of input held on for as long as that brings it nearer to where the route ended that run.
    /// This makes up for a press that only saved time, as a hop into a crawl does.
    fn stretched(
        &self,
        simulator: &mut Simulator,
        index: usize,
        rest: &[Input],
    ) -> Result<Vec<Input>, Error> {
        let start = self.before(simulator, index)?;
        let mut route = start;
        let mut at = start;
        let mut inputs = Vec::new();
        let mut done = index;
        for run in rest.chunk_by(|a, b| a == b) {
            for (&old, &new) in self.inputs[done..].iter().zip(run) {
                simulator.tick(&mut route, old)?;
                if simulator.tick(&mut at, new)?.has(TickEvent::Die) {
                    return Ok(Vec::new());
                }
            }
            done += run.len();
            inputs.extend(run);
            let distance =
                |at: &TimedState| (at.state.body.position - route.state.body.position).length();
            for _ in 0..simulator.ticks(LONGEST_STRETCH) {
                let mut next = at;
                simulator.tick(&mut next, run[0])?;
                if distance(&next) >= distance(&at) - NUDGE {
                    break;
                }
                at = next;
                inputs.push(run[0]);
            }
            // One that is this far off has failed, and following it further would cost much on a long route.
            if distance(&at) > 2.0 * (simulator.pace() + simulator.character.tuning.jump.height) {
                return Ok(Vec::new());
            }
        }
        Ok(inputs)
    }

    /// Tries plain walking from here to the furthest later point of the route that it passes.
    fn try_walking(&mut self, simulator: &mut Simulator, index: usize) -> Result<(), Error> {
        let start = self.before(simulator, index)?;
        if !start.state.grounded() {
            return Ok(());
        }
        // The points at which the route lands or changes its input, and how many presses it has made by then.
        let mut at = start;
        let mut marks = Vec::new();
        let mut pressed = 0;
        for later in index
            ..self
                .inputs
                .len()
                .min(index + 3 * simulator.ticks(LONGEST_WALK) as usize)
        {
            pressed += (self.inputs[later].buttons & !at.state.body.buttons).count_ones();
            let landed = simulator
                .tick(&mut at, self.inputs[later])?
                .landing()
                .is_some();
            if at.state.grounded()
                && (landed || self.inputs.get(later + 1) != Some(&self.inputs[later]))
            {
                marks.push((later + 1, at.state.body.position, pressed));
            }
        }
        let mut shortcuts = Vec::new();
        let stride = simulator.pace() / simulator.character.tuning.rate;
        for way in [-1.0, 1.0] {
            let mut at = start;
            let walk = Input::default().stick(way, 0.0);
            for ticks in 0..simulator.ticks(LONGEST_WALK) as usize {
                let position = at.state.body.position;
                let passed = marks.iter().filter(|(later, mark, pressed)| {
                    (*mark - position).length() <= stride
                        && (*pressed > 0 || index + ticks + 2 < *later)
                });
                shortcuts.extend(passed.map(|&(later, ..)| (later, ticks, walk)));
                let log = simulator.tick(&mut at, walk)?;
                if self.arrives(&log.events) {
                    let is_better = pressed > 0 || index + ticks + 1 < self.inputs.len();
                    shortcuts.extend(is_better.then_some((self.inputs.len(), ticks + 1, walk)));
                }
                if self.arrives(&log.events)
                    || log.has(TickEvent::Die)
                    || (at.state.body.wall != 0 && at.state.body.position == position)
                {
                    break;
                }
            }
        }
        shortcuts.sort_by_key(|&(later, ticks, _)| (std::cmp::Reverse(later), ticks));
        for (later, ticks, walk) in shortcuts.into_iter().take(8) {
            if self.adopt(
                simulator,
                index,
                std::iter::repeat_n(walk, ticks)
                    .chain(self.inputs[later..].iter().copied())
                    .collect(),
            )? {
                break;
            }
        }
        Ok(())
    }

    /// Takes out wobbles of the stick: a run is left out, or held like the one before it.
    fn steady_the_stick(&mut self, simulator: &mut Simulator, deadline: u64) -> Result<(), Error> {
        let run_at = |inputs: &[Input], index: usize| {
            inputs[index..]
                .chunk_by(|a, b| a.stick == b.stick)
                .next()
                .map_or(0, <[Input]>::len)
        };
        let mut index = 0;
        while index < self.inputs.len() && simulator.simulated < deadline {
            let length = run_at(&self.inputs, index);
            let total = self.inputs.len();
            let (run, rest) = self.inputs[index..].split_at(length);
            let idle = run.iter().all(|input| input.buttons == 0) && !rest.is_empty();
            let stick = self.inputs[index.saturating_sub(1)].stick;
            let steadied = (stick != run[0].stick).then(|| {
                run.iter()
                    .map(|input| Input { stick, ..*input })
                    .chain(rest.iter().copied())
                    .collect()
            });
            let mut changed = false;
            for candidate in [idle.then(|| rest.to_vec()), steadied]
                .into_iter()
                .flatten()
            {
                changed = changed || self.adopt(simulator, index, candidate)?;
            }
            index += if changed && self.inputs.len() < total {
                0
            } else {
                length
            };
        }
        Ok(())
    }
}
