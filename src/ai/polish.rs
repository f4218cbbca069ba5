//! Tidying a route: no press, detour or wobble of the stick that it can do without.

use super::draft::{Draft, Turn, astray};
use super::simulator::{Simulator, TimedState};
use crate::error::Error;
use crate::sim::{Button, Input, TickEvent};
use crate::world::Vector;
use crate::world::tolerance::NUDGE;
use std::cmp::Reverse;

/// Seconds. The longest walk tried as a shortcut.
const LONGEST_WALK: f64 = 6.0;
/// A shortcut may cut out a part of the route that is this many times as long as that.
const LONGEST_DETOUR: usize = 3;
/// How many shortcuts from one place are replayed.
const MOST_SHORTCUTS: usize = 8;
/// Seconds by which one run of input may be lengthened.
const LONGEST_STRETCH: f64 = 60.0;

/// Of tidying, for each tick of a route. Needless presses are taken out whatever that costs.
const TICKS_PER_TICK: u64 = 40;
/// A short route gets this many all the same.
const FEWEST_TICKS: u64 = 60_000;

/// How far the tidying has got.
enum PolishStep {
    /// Trying the route without each of these presses, last first, so that a change leaves the
    /// others where they are.
    Presses {
        waiting: Vec<(Button, usize)>,
        has_dropped: bool,
        is_last: bool,
    },
    Walks {
        index: usize,
    },
    Stick {
        index: usize,
    },
}

impl PolishStep {
    fn presses(draft: &Draft, is_last: bool) -> Self {
        let starts = draft
            .presses()
            .into_iter()
            .map(|(button, held)| (button, held.start));
        Self::Presses {
            waiting: starts.collect(),
            has_dropped: false,
            is_last,
        }
    }
}

pub(super) struct Polish {
    step: PolishStep,
    /// The simulator's count at which the present step stops.
    deadline: u64,
}

impl Polish {
    pub fn new(draft: &Draft) -> Self {
        Self {
            step: PolishStep::presses(draft, false),
            deadline: 0,
        }
    }

    /// It only takes out needless presses.
    pub fn of_presses(draft: &Draft) -> Self {
        Self {
            step: PolishStep::presses(draft, true),
            deadline: 0,
        }
    }

    /// Tries one change, and returns whether the route is now tidy.
    pub fn advance(&mut self, simulator: &mut Simulator, draft: &mut Draft) -> Result<bool, Error> {
        let length = draft.inputs.len();
        let has_time = simulator.simulated < self.deadline;
        let next_deadline =
            simulator.simulated + FEWEST_TICKS.max(TICKS_PER_TICK * length as u64) / 2;
        match &mut self.step {
            PolishStep::Presses {
                waiting,
                has_dropped,
                is_last,
            } => match waiting.pop() {
                Some((button, start)) => {
                    *has_dropped |= drop_press(simulator, draft, button, start)?
                }
                None if *has_dropped => self.step = PolishStep::presses(draft, *is_last),
                None if *is_last => return Ok(true),
                None => {
                    self.step = PolishStep::Walks { index: 0 };
                    self.deadline = next_deadline;
                }
            },
            PolishStep::Walks { index } if *index < length && has_time => {
                try_walking(simulator, draft, *index)?;
                *index += run_length(&draft.inputs[*index..], |a, b| a == b).max(1);
            }
            PolishStep::Walks { .. } => {
                self.step = PolishStep::Stick { index: 0 };
                self.deadline = next_deadline;
            }
            PolishStep::Stick { index } if *index < length && has_time => {
                *index += steady_the_stick(simulator, draft, *index)?
            }
            PolishStep::Stick { .. } => self.step = PolishStep::presses(draft, true),
        }
        Ok(false)
    }
}

/// How many of the first inputs are alike.
fn run_length(inputs: &[Input], are_alike: fn(&Input, &Input) -> bool) -> usize {
    inputs.chunk_by(are_alike).next().map_or(0, <[Input]>::len)
}

/// Tries the route without one press, and returns whether it could go.
fn drop_press(
    simulator: &mut Simulator,
    draft: &mut Draft,
    button: Button,
    start: usize,
) -> Result<bool, Error> {
    if !draft
        .inputs
        .get(start)
        .is_some_and(|input| input.holds(button))
    {
        return Ok(false);
    }
    let mut without = draft.inputs[start..].to_vec();
    for input in without.iter_mut().take_while(|input| input.holds(button)) {
        *input = input.with(button, false);
    }
    if draft.try_ending(simulator, start, &without, 0)? {
        return Ok(true);
    }
    match stretched(simulator, draft, start, &without)? {
        Some(slower) => draft.try_ending(simulator, start, &slower, slower.len()),
        None => Ok(false),
    }
}

/// `ending`, with each run of input held on for as long as that brings it nearer to where the route
/// ended that run. This makes up for a press that only saved time, as a hop into a crawl does.
/// `None` if it fails or changes nothing.
fn stretched(
    simulator: &mut Simulator,
    draft: &Draft,
    index: usize,
    ending: &[Input],
) -> Result<Option<Vec<Input>>, Error> {
    let mut changed = draft.before(simulator, index)?;
    let mut inputs = Vec::new();
    let mut done = index;
    for run in ending.chunk_by(|a, b| a == b) {
        let held = run[0];
        for _ in run {
            if simulator.tick(&mut changed, held)?.has(TickEvent::Die) {
                return Ok(None);
            }
        }
        done += run.len();
        inputs.extend(run);
        let lag = |at: &TimedState| (at.position() - draft.position(done - 1)).length();
        for _ in 0..simulator.ticks(LONGEST_STRETCH) {
            let mut next = changed;
            simulator.tick(&mut next, held)?;
            if lag(&next) >= lag(&changed) - NUDGE {
                break;
            }
            changed = next;
            inputs.push(held);
        }
        if lag(&changed) > astray(simulator) {
            return Ok(None);
        }
    }
    Ok((inputs.len() > ending.len()).then_some(inputs))
}

/// A point at which the route lands or changes its input, where a shortcut could join it.
struct Junction {
    /// Of the input that follows.
    index: usize,
    position: Vector,
    /// Whether the route presses a button on the way there.
    is_after_press: bool,
}

/// Walking one way for some ticks, and then going on with the route.
struct Shortcut {
    walk: Input,
    ticks: usize,
    rejoins_at: usize,
}

/// The part of a route that a shortcut could cut out.
struct Detour {
    index: usize,
    start: TimedState,
    junctions: Vec<Junction>,
    has_press: bool,
}

/// Tries plain walking from `index` to the furthest later point of the route that it passes.
fn try_walking(simulator: &mut Simulator, draft: &mut Draft, index: usize) -> Result<(), Error> {
    let start = draft.before(simulator, index)?;
    if !start.state.grounded() {
        return Ok(());
    }
    let detour = Detour::follow(simulator, draft, index, start)?;
    let mut shortcuts = detour.shortcuts(simulator, draft, -1.0)?;
    shortcuts.extend(detour.shortcuts(simulator, draft, 1.0)?);
    shortcuts.sort_by_key(|shortcut| (Reverse(shortcut.rejoins_at), shortcut.ticks));
    for shortcut in shortcuts.iter().take(MOST_SHORTCUTS) {
        let mut ending = vec![shortcut.walk; shortcut.ticks];
        // A button that is still held from the part cut out would be a new press, and at no chosen
        // moment.
        let mut held_over = draft.inputs[shortcut.rejoins_at - 1].buttons;
        for &input in &draft.inputs[shortcut.rejoins_at..] {
            held_over &= input.buttons;
            ending.push(Input {
                buttons: input.buttons & !held_over,
                ..input
            });
        }
        if draft.try_ending(simulator, index, &ending, shortcut.ticks)? {
            break;
        }
    }
    Ok(())
}

impl Detour {
    fn follow(
        simulator: &mut Simulator,
        draft: &Draft,
        index: usize,
        start: TimedState,
    ) -> Result<Self, Error> {
        let inputs = &draft.inputs;
        let longest = LONGEST_DETOUR * simulator.ticks(LONGEST_WALK) as usize;
        let mut at = start;
        let mut junctions = Vec::new();
        let mut has_press = false;
        for later in index..inputs.len().min(index + longest) {
            let input = inputs[later];
            has_press |= input.buttons & !at.state.body.buttons != 0;
            let has_landed = simulator.tick(&mut at, input)?.landing().is_some();
            let is_changing = inputs.get(later + 1) != Some(&input);
            if at.state.grounded() && (has_landed || is_changing) {
                junctions.push(Junction {
                    index: later + 1,
                    position: at.position(),
                    is_after_press: has_press,
                });
            }
        }
        Ok(Self {
            index,
            start,
            junctions,
            has_press,
        })
    }

    /// Walks to one side, and returns each way of rejoining the route that saves a press or some
    /// time.
    fn shortcuts(
        &self,
        simulator: &mut Simulator,
        draft: &Draft,
        side: f64,
    ) -> Result<Vec<Shortcut>, Error> {
        /// Ticks that a shortcut may seem to save only because it stops a stride short.
        const SLACK: usize = 2;
        let stride = simulator.pace() / simulator.character.tuning.rate;
        let walk = Input::default().stick(side, 0.0);
        let mut at = self.start;
        let mut shortcuts = Vec::new();
        for ticks in 0..simulator.ticks(LONGEST_WALK) as usize {
            let position = at.position();
            for junction in &self.junctions {
                let is_better =
                    junction.is_after_press || self.index + ticks + SLACK < junction.index;
                if is_better && (junction.position - position).length() <= stride {
                    shortcuts.push(Shortcut {
                        walk,
                        ticks,
                        rejoins_at: junction.index,
                    });
                }
            }
            let turn = draft.turn(simulator.tick(&mut at, walk)?);
            if turn == Turn::Arrives {
                let ticks = ticks + 1;
                let end = draft.inputs.len();
                if self.has_press || self.index + ticks < end {
                    shortcuts.push(Shortcut {
                        walk,
                        ticks,
                        rejoins_at: end,
                    });
                }
                break;
            }
            let is_stuck = at.state.body.wall != 0 && at.position() == position;
            if is_stuck || turn != Turn::GoesOn {
                break;
            }
        }
        Ok(shortcuts)
    }
}

/// Takes out a wobble of the stick: the run at `index` is left out, or held like the one before it.
/// Returns how far on the next run is.
fn steady_the_stick(
    simulator: &mut Simulator,
    draft: &mut Draft,
    index: usize,
) -> Result<usize, Error> {
    let old_length = draft.inputs.len();
    let earlier_stick = draft.inputs[index.saturating_sub(1)].stick;
    let mut ending = draft.inputs[index..].to_vec();
    let length = run_length(&ending, |a, b| a.stick == b.stick);
    let (run, rest) = ending.split_at_mut(length);
    let can_go = !rest.is_empty() && run.iter().all(|input| input.buttons == 0);
    let is_gone = can_go && draft.try_ending(simulator, index, rest, 0)?;
    if !is_gone && run[0].stick != earlier_stick {
        for input in run {
            input.stick = earlier_stick;
        }
        draft.try_ending(simulator, index, &ending, 0)?;
    }
    // A route that got shorter has a new run at this index.
    Ok(if draft.inputs.len() < old_length {
        0
    } else {
        length
    })
}
