//! Tidying a route: no press and no detour that it can do without. Each change is kept only if a replay still arrives.

use super::step::{Snapshot, World};
use crate::error::Error;
use crate::sim::{Button, Happening, Input};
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
    snapshots: Vec<Snapshot>,
}

/// The runs of ticks for which a button is held.
pub(super) fn presses(inputs: &[Input], button: Button) -> Vec<Range<usize>> {
    let mut start = 0;
    let runs = inputs.chunk_by(|a, b| a.holds(button) == b.holds(button)).map(|run| {
        start += run.len();
        (start - run.len()..start, run[0].holds(button))
    });
    runs.filter(|(_, held)| *held).map(|(range, _)| range).collect()
}

impl<'a> Route<'a> {
    /// Replays the inputs afresh. `None` if they don't arrive.
    pub fn replayed(world: &mut World, start: Snapshot, inputs: Vec<Input>, zones: &'a [u32]) -> Result<Option<Self>, Error> {
        let mut route = Self { inputs: Vec::new(), zones, snapshots: vec![start] };
        Ok(route.adopt(world, 0, inputs)?.then_some(route))
    }

    /// The state before the input at `index`.
    pub fn before(&self, world: &mut World, index: usize) -> Result<Snapshot, Error> {
        let kept = (index / SNAPSHOT_EVERY).min(self.snapshots.len() - 1);
        let mut at = self.snapshots[kept];
        self.inputs[kept * SNAPSHOT_EVERY..index].iter().try_for_each(|&input| world.tick(&mut at, input).map(drop))?;
        Ok(at)
    }

    pub fn arrives(&self, happenings: &[Happening]) -> bool {
        happenings.iter().any(|happening| matches!(happening, Happening::Enter(zone) if self.zones.contains(zone)))
    }

    /// Takes `rest` in place of the inputs from `index` on, if that arrives alive.
    fn adopt(&mut self, world: &mut World, index: usize, rest: Vec<Input>) -> Result<bool, Error> {
        let (mut at, mut snapshots, mut played) = (self.before(world, index)?, Vec::new(), Vec::new());
        let last = Input { buttons: 0, ..rest.last().copied().unwrap_or_default() };
        for input in rest.into_iter().chain(std::iter::repeat_n(last, world.ticks(OVERRUN) as usize)) {
            let log = world.tick(&mut at, input)?;
            played.push(input);
            if log.has(Happening::Die) {
                break;
            } else if self.arrives(&log.happenings) {
                self.inputs.splice(index.., played);
                self.snapshots.splice(index / SNAPSHOT_EVERY + 1.., snapshots);
                return Ok(true);
            } else if (index + played.len()).is_multiple_of(SNAPSHOT_EVERY) {
                snapshots.push(at);
            }
        }
        Ok(false)
    }

    /// Shortcuts stop at `deadline` simulated ticks. Needless presses are always taken out.
    pub fn polish(&mut self, world: &mut World, deadline: u64) -> Result<(), Error> {
        while self.drop_presses(world)? {}
        let mut index = 0;
        while index < self.inputs.len() && world.simulated < deadline {
            self.try_walking(world, index)?;
            index += self.inputs[index.min(self.inputs.len() - 1)..].chunk_by(|a, b| a == b).next().map_or(1, <[Input]>::len);
        }
        self.steady_the_stick(world, deadline)?;
        while self.drop_presses(world)? {}
        Ok(())
    }

    fn drop_presses(&mut self, world: &mut World) -> Result<bool, Error> {
        let mut dropped = false;
        for button in Button::ALL {
            for press in presses(&self.inputs, button).into_iter().rev() {
                let Some(rest) = self.inputs.get(press.start..) else { continue };
                let without = rest
                    .iter()
                    .enumerate()
                    .map(|(offset, input)| if offset < press.len() { input.with(button, false) } else { *input });
                let without: Vec<Input> = without.collect();
                dropped |= self.adopt(world, press.start, without.clone())? || {
                    let slower = self.stretched(world, press.start, &without)?;
                    slower.len() > without.len() && self.adopt(world, press.start, slower)?
                };
            }
        }
        Ok(dropped)
    }

    /// `rest`, with each run of input held on for as long as that brings it nearer to where the route ended that run.
    /// This makes up for a press that only saved time, as a hop into a crawl does.
    fn stretched(&self, world: &mut World, index: usize, rest: &[Input]) -> Result<Vec<Input>, Error> {
        let start = self.before(world, index)?;
        let (mut route, mut at, mut inputs, mut done) = (start, start, Vec::new(), index);
        for run in rest.chunk_by(|a, b| a == b) {
            for (&old, &new) in self.inputs[done..].iter().zip(run) {
                world.tick(&mut route, old)?;
                if world.tick(&mut at, new)?.has(Happening::Die) {
                    return Ok(Vec::new());
                }
            }
            done += run.len();
            inputs.extend(run);
            let distance = |at: &Snapshot| (at.state.body.position - route.state.body.position).length();
            for _ in 0..world.ticks(LONGEST_STRETCH) {
                let mut next = at;
                world.tick(&mut next, run[0])?;
                if distance(&next) >= distance(&at) - NUDGE {
                    break;
                }
                at = next;
                inputs.push(run[0]);
            }
            // One that is this far off has failed, and following it further would cost much on a long route.
            if distance(&at) > 2.0 * (world.pace() + world.character.tuning.jump.height) {
                return Ok(Vec::new());
            }
        }
        Ok(inputs)
    }

    /// Tries plain walking from here to the furthest later point of the route that it passes.
    fn try_walking(&mut self, world: &mut World, index: usize) -> Result<(), Error> {
        let start = self.before(world, index)?;
        if !start.state.grounded() {
            return Ok(());
        }
        // The points at which the route lands or changes its input, and how many presses it has made by then.
        let (mut at, mut marks, mut pressed) = (start, Vec::new(), 0);
        for later in index..self.inputs.len().min(index + 3 * world.ticks(LONGEST_WALK) as usize) {
            pressed += (self.inputs[later].buttons & !at.state.body.buttons).count_ones();
            let landed = world.tick(&mut at, self.inputs[later])?.landing().is_some();
            if at.state.grounded() && (landed || self.inputs.get(later + 1) != Some(&self.inputs[later])) {
                marks.push((later + 1, at.state.body.position, pressed));
            }
        }
        let (mut shortcuts, stride) = (Vec::new(), world.pace() / world.character.tuning.rate);
        for way in [-1.0, 1.0] {
            let (mut at, walk) = (start, Input::default().stick(way, 0.0));
            for ticks in 0..world.ticks(LONGEST_WALK) as usize {
                let position = at.state.body.position;
                let passed = marks.iter().filter(|(later, mark, pressed)| {
                    (*mark - position).length() <= stride && (*pressed > 0 || index + ticks + 2 < *later)
                });
                shortcuts.extend(passed.map(|&(later, ..)| (later, ticks, walk)));
                let log = world.tick(&mut at, walk)?;
                if self.arrives(&log.happenings) {
                    let is_better = pressed > 0 || index + ticks + 1 < self.inputs.len();
                    shortcuts.extend(is_better.then_some((self.inputs.len(), ticks + 1, walk)));
                }
                if self.arrives(&log.happenings)
                    || log.has(Happening::Die)
                    || (at.state.body.wall != 0 && at.state.body.position == position)
                {
                    break;
                }
            }
        }
        shortcuts.sort_by_key(|&(later, ticks, _)| (std::cmp::Reverse(later), ticks));
        for (later, ticks, walk) in shortcuts.into_iter().take(8) {
            if self.adopt(world, index, std::iter::repeat_n(walk, ticks).chain(self.inputs[later..].iter().copied()).collect())? {
                break;
            }
        }
        Ok(())
    }

    /// Takes out wobbles of the stick: a run is left out, or held like the one before it.
    fn steady_the_stick(&mut self, world: &mut World, deadline: u64) -> Result<(), Error> {
        let run_at =
            |inputs: &[Input], index: usize| inputs[index..].chunk_by(|a, b| a.stick == b.stick).next().map_or(0, <[Input]>::len);
        let mut index = 0;
        while index < self.inputs.len() && world.simulated < deadline {
            let (length, total) = (run_at(&self.inputs, index), self.inputs.len());
            let (run, rest) = self.inputs[index..].split_at(length);
            let idle = run.iter().all(|input| input.buttons == 0) && !rest.is_empty();
            let stick = self.inputs[index.saturating_sub(1)].stick;
            let steadied = (stick != run[0].stick)
                .then(|| run.iter().map(|input| Input { stick, ..*input }).chain(rest.iter().copied()).collect());
            let mut changed = false;
            for candidate in [idle.then(|| rest.to_vec()), steadied].into_iter().flatten() {
                changed = changed || self.adopt(world, index, candidate)?;
            }
            index += if changed && self.inputs.len() < total { 0 } else { length };
        }
        Ok(())
    }
}
