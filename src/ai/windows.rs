//! How tight a press is: to how many consecutive ticks it alone could be moved, and still lead to
//! the same surface with all that is needed.

use super::packing::{Packed, Packer};
use super::simulator::Simulator;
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
#[derive(Default)]
pub(super) struct Replay {
    pub inputs: Vec<Input>,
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

impl Press {
    /// When it would be held if it began at another index.
    fn moved_to(&self, start: usize) -> Range<usize> {
        start
            ..(start + self.held.len())
                .min(self.room.end - 1)
                .max(start + 1)
    }

    /// Takes it out of some inputs, and puts it back at another index if there is one.
    pub fn move_in(&self, inputs: &mut [Input], start: Option<usize>) {
        let moved = start.map_or(0..0, |start| self.moved_to(start));
        for (range, is_held) in [(self.held.clone(), false), (moved, true)] {
            for input in inputs.iter_mut().take(range.end).skip(range.start) {
                *input = input.with(self.button, is_held);
            }
        }
    }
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
        self.worlds.push(packer.pack(world));
        self.inputs.push(input);
        simulator.tick(world, input)
    }

    pub fn truncated(&self, length: usize) -> Self {
        Self {
            inputs: self.inputs[..length].to_vec(),
            worlds: self.worlds[..length].to_vec(),
            held: self.held,
        }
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

/// How many inputs two flights begin with alike, leaving at least one of the first to play.
pub(super) fn shared_start(inputs: &[Input], others: &[Input]) -> usize {
    let shared = inputs.iter().zip(others).take_while(|(a, b)| a == b);
    shared.skip(1).count()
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
    /// A window is measured no further than this.
    pub enough: u32,
    /// It tries the furthest move first, and so may overlook a gap.
    pub is_quick: bool,
}

impl Trial<'_> {
    /// Returns a press's window and its jump. `will_do` says whether the world that a moved press
    /// led to has all that is needed of the original's, which is after the input at that index.
    pub fn window(
        &self,
        simulator: &mut Simulator,
        press: &Press,
        mut will_do: impl FnMut(&mut Simulator, (&World, usize), &World) -> Result<bool, Error>,
    ) -> Result<(u32, Option<Jump>), Error> {
        let Press { button, held, room } = press;
        let worlds = &self.replay.worlds;
        let mut world = simulator.borrow_world(&self.packer.start);
        // The latest world without the press, from which to go on when it is moved later still.
        let mut waited = (held.start, worlds[held.start].clone());
        let mut attempt = |simulator: &mut Simulator, world: &mut World, start: usize, until| {
            let (from, packed) = match start >= waited.0 {
                true => (waited.0, &waited.1),
                false => (start.min(held.start), &worlds[start.min(held.start)]),
            };
            self.packer.unpack(packed, world);
            let (outcome, before) = self.attempt(simulator, world, press, from..start, until)?;
            if let Some(before) = before.filter(|_| start == from + 1) {
                waited = (start, before);
            }
            Ok::<_, Error>(outcome)
        };
        let settled = Some(
            held.end
                .max(held.start + simulator.ticks(SETTLING) as usize),
        );
        let until = settled.filter(|_| *button != Button::Jump);
        let mut original = attempt(simulator, &mut world, held.start, (until, false))?;
        if original.jump.is_none() && until.is_none() {
            original = attempt(simulator, &mut world, held.start, (settled, false))?;
        }
        let expected = simulator.borrow_world(&world);
        let settled = original.jump.is_none().then_some(original.end);
        // One that flew into the goal may as well land first.
        let until = (settled, original.arrival == Arrival::Goal);

        let furthest = simulator.ticks(FURTHEST_MOVE) as usize;
        let earlier = furthest.min(held.start - room.start);
        let last = (held.start + furthest).min(room.end - 1);
        let later = (last.min(settled.unwrap_or(last))).saturating_sub(held.start + 1);
        let mut window = 1;
        for (limit, side) in [(earlier, -1), (later, 1)] {
            let limit = limit.min((self.enough - window) as usize);
            let mut works = |by: usize| {
                let start = held.start.wrapping_add_signed(side * by as isize);
                let moved = attempt(simulator, &mut world, start, until)?;
                match moved.arrival {
                    _ if moved.jump.is_some() != original.jump.is_some() => Ok(false),
                    Arrival::Goal => Ok(true),
                    other if other != original.arrival => Ok(false),
                    _ => will_do(simulator, (&expected, original.end), &world),
                }
            };
            let is_wide = self.is_quick && limit > 1 && works(limit)?;
            let mut by = if is_wide { limit } else { 0 };
            while by < limit && works(by + 1)? {
                by += 1;
            }
            window += by as u32;
        }
        simulator.spare_worlds.extend([world, expected]);
        Ok((window, original.jump))
    }

    /// Plays on from the start of `wait`, with the press moved to its end: until it stands at or
    /// after the index `settled`, or without one up to the landing after its jump. If it `must_win`,
    /// it plays on to the end. Also returns the world before the press, if it had to wait for that.
    fn attempt(
        &self,
        simulator: &mut Simulator,
        world: &mut World,
        press @ Press { button, held, room }: &Press,
        wait: Range<usize>,
        (settled, must_win): (Option<usize>, bool),
    ) -> Result<(Outcome, Option<Packed>), Error> {
        let (inputs, start, tuning) = (&self.replay.inputs, wait.end, simulator.tuning());
        let moved = press.moved_to(start);
        let longest_delay = (tuning.assists.buffer_ticks + tuning.jump.anticipation_ticks) as usize;
        let last_chance = (moved.end + longest_delay + 1).min(room.end);
        let last_to_win = inputs.len() + simulator.ticks(SETTLING) as usize;
        let mut before = None;
        let mut outcome = Outcome {
            jump: None,
            arrival: Arrival::Nowhere,
            end: wait.start,
        };
        for index in wait.start..inputs.len() + simulator.ticks(OVERRUN) as usize {
            if index == start && !wait.is_empty() {
                before = Some(self.packer.pack(world));
            }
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
            let may_end = has_acted && (!must_win || index >= last_to_win);
            if (may_end || turn != Turn::GoesOn)
                && let Some(arrival) = Arrival::of(simulator, self.surfaces, turn, world)
            {
                outcome.arrival = arrival;
                break;
            } else if !has_acted && settled.is_none() && index + 1 >= last_chance {
                break;
            }
        }
        Ok((outcome, before))
    }
}
