//! How tight a press is: to how many consecutive ticks it alone could be moved, and still lead to
//! the same surface with all that is needed.

use super::packing::{Packed, Packer};
use super::simulator::Simulator;
use super::strokes::Stroke;
use super::surfaces::Surfaces;
use super::target::{Rules, Turn};
use crate::error::Error;
use crate::sim::{Button, Input, Log, TickEvent, World};

use std::ops::Range;

/// Seconds. A press is moved no further than this either way.
const FURTHEST_MOVE: f64 = 2.0;
/// Seconds for which a flight is followed past the end of the inputs.
const OVERRUN: f64 = 5.0;
/// Seconds that a press which makes no jump has to take effect.
/// Where the character next stands is what it leads to.
pub(super) const SETTLING: f64 = 0.5;

/// What a press leads to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    Surface(u32),
    /// Ground that is no surface, by its edge.
    Edge(u32),
    Goal,
    /// As a route may mean to.
    Death,
    Nowhere,
}

impl Arrival {
    /// `None` while it is in the air.
    pub fn of(
        simulator: &Simulator,
        surfaces: &Surfaces,
        turn: Turn,
        world: &World,
    ) -> Option<Self> {
        Some(match turn {
            Turn::Arrives => Self::Goal,
            Turn::Dies => Self::Death,
            Turn::Trespasses => Self::Nowhere,
            Turn::GoesOn => {
                let ground = world.state.body.ground?;
                match surfaces.under(simulator, world) {
                    Some(section) => Self::Surface(surfaces[section].surface),
                    None => Self::Edge(ground.edge),
                }
            }
        })
    }
}

/// Inputs that have been played, with the world before each.
#[derive(Clone, Default)]
pub(super) struct Replay {
    pub inputs: Vec<Input>,
    pub strokes: Vec<Stroke>,
    pub worlds: Vec<Packed>,
    /// The buttons that were held before the first.
    held: u8,
}

#[derive(Clone)]
pub(super) struct Press {
    pub button: Button,
    pub held: Range<usize>,
    /// From the release before it to the next press. Beyond those, it would no longer be a press.
    room: Range<usize>,
}

impl Replay {
    /// Plays one more input.
    pub fn tick<'a>(
        &mut self,
        simulator: &'a mut Simulator,
        packer: &Packer,
        world: &mut World,
        input: Input,
    ) -> Result<&'a Log, Error> {
        if self.inputs.is_empty() {
            self.held = world.state.body.buttons;
        }
        let (from, was_grounded) = (world.position(), world.state.grounded());
        self.worlds.push(packer.pack(world));
        self.inputs.push(input);
        simulator.tick(world, input)?;
        Stroke::of_tick(simulator, input, from, was_grounded, world).add_to(&mut self.strokes);
        Ok(simulator.log())
    }

    /// In order. A button that was held from before the start is no press.
    pub fn presses(&self) -> Vec<Press> {
        let mut presses: Vec<Press> = Vec::new();
        for button in Button::ALL {
            let (mut start, mut earliest) = (0, usize::from(self.held & button.bit() != 0));
            for run in (self.inputs).chunk_by(|a, b| a.holds(button) == b.holds(button)) {
                let held = start..start + run.len();
                start = held.end;
                if !run[0].holds(button) {
                    continue;
                }
                if let Some(last) = presses.last_mut().filter(|last| last.button == button) {
                    last.room.end = held.start;
                }
                if held.start >= earliest {
                    let room = earliest..usize::MAX;
                    presses.push(Press { button, held, room });
                }
                earliest = start + 1;
            }
        }
        presses.sort_by_key(|press| press.held.start);
        presses
    }
}

/// What is held after some inputs have run out: the last stick, and no buttons.
pub(super) fn coasting(inputs: &[Input]) -> Input {
    let last = inputs.last().copied().unwrap_or_default();
    Input { buttons: 0, ..last }
}

/// The tick and the take-off.
type Jump = (u64, [f64; 2]);

/// What came of a press.
struct Outcome {
    jump: Option<Jump>,
    arrival: Arrival,
    /// The index of the input that got there.
    end: usize,
}

/// A replay whose presses are on trial.
pub(super) struct Trial<'a> {
    pub rules: &'a Rules,
    pub surfaces: &'a Surfaces,
    pub packer: &'a Packer,
    pub replay: &'a Replay,
}

impl Trial<'_> {
    /// Returns a press's window, measured no further than `enough`, and its jump. If it `is_quick`
    /// it bisects, and so overlooks any gap in the window. `will_do` says whether the world that a
    /// moved press led to has all that is needed of the original's, which is after the input at
    /// that index.
    pub fn window(
        &self,
        simulator: &mut Simulator,
        press: &Press,
        enough: Option<usize>,
        is_quick: bool,
        mut will_do: impl FnMut(&mut Simulator, (&World, usize), &World) -> Result<bool, Error>,
    ) -> Result<(usize, Option<Jump>), Error> {
        let Press { button, held, room } = press;
        let mut world = simulator.borrow_world(&self.packer.start);
        let settled = held.start + simulator.ticks(SETTLING) as usize;
        let settled = settled.max(held.end);
        let as_jump = (*button != Button::Jump).then_some(settled);
        let mut original = self.attempt(simulator, &mut world, press, held.start, as_jump)?;
        if original.jump.is_none() && as_jump.is_none() {
            original = self.attempt(simulator, &mut world, press, held.start, Some(settled))?;
        }
        let expected = simulator.borrow_world(&world);
        let settled = original.jump.is_none().then_some(original.end);

        let furthest = simulator.ticks(FURTHEST_MOVE) as usize;
        let last = (held.start + furthest)
            .min(room.end - 1)
            .min(settled.unwrap_or(usize::MAX));
        let limits = [
            furthest.min(held.start - room.start),
            last.saturating_sub(held.start + 1),
        ];
        let mut window = 1;
        for (limit, side) in limits.into_iter().zip([-1, 1]) {
            // It works when moved by `good`, and is not known to by `bad`.
            let mut bad = 1 + limit.min(enough.map_or(limit, |it| it.saturating_sub(window)));
            let mut good = 0;
            while good + 1 < bad {
                let by = if is_quick { (good + 3 * bad) / 4 } else { good }.max(good + 1);
                let start = held.start.wrapping_add_signed(side * by as isize);
                let moved = self.attempt(simulator, &mut world, press, start, settled)?;
                let works = moved.jump.is_some() == original.jump.is_some()
                    && (moved.arrival == Arrival::Goal
                        || (moved.arrival == original.arrival
                            && will_do(simulator, (&expected, original.end), &world)?));
                *(if works { &mut good } else { &mut bad }) = by;
            }
            window += good;
        }
        simulator.spare_worlds.extend([world, expected]);
        Ok((window, original.jump))
    }

    /// Plays with the press moved to `start`: until it stands at or after the index `settled`, or
    /// without one up to the landing after its jump.
    fn attempt(
        &self,
        simulator: &mut Simulator,
        world: &mut World,
        press: &Press,
        start: usize,
        settled: Option<usize>,
    ) -> Result<Outcome, Error> {
        let Press { button, held, room } = press;
        let inputs = &self.replay.inputs;
        let moved = start..(start + held.len()).min(room.end - 1).max(start + 1);
        let tuning = simulator.tuning();
        let longest_delay = (tuning.assists.buffer_ticks + tuning.jump.anticipation_ticks) as usize;
        let last_chance = (moved.end + longest_delay + 1).min(room.end);

        let first = held.start.min(start);
        self.packer.unpack(&self.replay.worlds[first], world);
        let mut outcome = Outcome {
            jump: None,
            arrival: Arrival::Nowhere,
            end: first,
        };
        for index in first..inputs.len() + simulator.ticks(OVERRUN) as usize {
            let input = inputs.get(index).copied().unwrap_or(coasting(inputs));
            let is_another_press = input.holds(*button) && !held.contains(&index);
            let take_off = world.state.position();
            let input = input.with(*button, is_another_press || moved.contains(&index));
            let log = simulator.tick(world, input)?;
            outcome.end = index;
            if settled.is_none() && index >= start && log.has(TickEvent::Jump) {
                outcome.jump.get_or_insert((world.tick, take_off));
            }
            let turn = self.rules.turn(log);
            let has_acted = settled.map_or(outcome.jump.is_some(), |settled| index >= settled);
            if has_acted || turn != Turn::GoesOn {
                if let Some(arrival) = Arrival::of(simulator, self.surfaces, turn, world) {
                    outcome.arrival = arrival;
                    break;
                }
            } else if settled.is_none() && index + 1 >= last_chance {
                break;
            }
        }
        Ok(outcome)
    }
}
