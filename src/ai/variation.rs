//! Random changes to inputs. The dice are seeded by the job, so a search is the same everywhere.

use super::simulator::Simulator;
use super::table::digest;
use crate::script::Field;
use crate::sim::{Button, Input, next_random};

use std::iter::repeat_n;

/// Seconds. The most by which a change of input is moved, the longest that a new one is held, and
/// the longest wait that is put before it all.
const LONGEST_SHIFT: f64 = 0.2;
const LONGEST_HOLD: f64 = 0.6;
const LONGEST_DELAY: f64 = 3.0;

/// How often a part of the inputs is put in again, at most.
const MOST_REPEATS: u32 = 16;

pub(super) struct Dice(u64);

impl Dice {
    pub fn new(seed: [u32; 3]) -> Self {
        Self(digest(seed.map(u64::from)))
    }

    pub fn chance(&mut self, share: f64) -> bool {
        next_random(&mut self.0) < share
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (next_random(&mut self.0) * limit as f64) as usize
    }

    /// At least one, and more often few than many.
    pub fn duration(&mut self, longest: u32) -> u32 {
        let share = next_random(&mut self.0);
        1 + (share * share * f64::from(longest)) as u32
    }

    fn lean(&mut self) -> f64 {
        self.below(3) as f64 - 1.0
    }
}

/// The inputs that are worth trying: across, jump, and whatever scripts read.
#[derive(Clone, Copy)]
pub(super) struct Controls {
    /// A bit for each field of `c`.
    reads: u64,
}

impl Controls {
    pub fn read_by_scripts(reads: u64) -> Self {
        Self { reads }
    }

    /// Those that only scripts read.
    pub fn buttons(self) -> impl Iterator<Item = Button> + Clone {
        // Each button has three fields in a row: pressed, held and released.
        let is_read = move |&button: &Button| {
            self.reads >> (Field::JumpPressed as u32 + 3 * button as u32) & 0b111 != 0
        };
        Button::ALL.into_iter().skip(1).filter(is_read)
    }

    /// Up and down, if scripts read them.
    pub fn leans(self) -> impl Iterator<Item = f64> {
        [-1.0, 1.0]
            .into_iter()
            .filter(move |_| self.has_up_and_down())
    }

    fn has_up_and_down(self) -> bool {
        self.reads >> Field::MoveY as u32 & 1 == 1
    }

    /// An input with one control changed, and the button if that is a new press.
    pub fn change(self, input: Input, dice: &mut Dice) -> (Input, Option<Button>) {
        let [x, y] = input.axes();
        let mut buttons = std::iter::once(Button::Jump).chain(self.buttons());
        let choices = buttons.clone().count() + 1 + usize::from(self.has_up_and_down());
        let choice = dice.below(choices);
        match buttons.nth(choice) {
            Some(button) if input.holds(button) && dice.chance(0.5) => {
                (input.with(button, false), None)
            }
            Some(Button::Jump) => (input.jump(true), Some(Button::Jump)),
            Some(button) => {
                let aims = self.has_up_and_down() && dice.chance(0.5);
                let y = if aims { dice.lean() } else { y };
                (input.stick(x, y).with(button, true), Some(button))
            }
            None => {
                // Either of the two other leans.
                let turned =
                    |lean: f64, dice: &mut Dice| (lean + 2.0 + dice.below(2) as f64) % 3.0 - 1.0;
                match choice + 1 == choices && self.has_up_and_down() {
                    true => (input.stick(x, turned(y, dice)), None),
                    false => (input.stick(turned(x, dice), y), None),
                }
            }
        }
    }

    /// Changes some inputs once or a few times, as a player would try a jump a little differently.
    pub fn vary(self, simulator: &Simulator, inputs: &mut Vec<Input>, dice: &mut Dice) {
        loop {
            let changes = (1..inputs.len()).filter(|&index| inputs[index] != inputs[index - 1]);
            let changes: Vec<usize> = changes.collect();
            if inputs.is_empty() || dice.chance(0.06) {
                let ticks = dice.duration(simulator.ticks(LONGEST_DELAY)) as usize;
                inputs.splice(..0, repeat_n(Input::default(), ticks));
            } else if changes.len() > 2 && dice.chance(0.15) {
                // What helped once may help again, as a tap of a hover does.
                let first = dice.below(changes.len() - 2);
                let (start, end) = (changes[first], changes[first + 2]);
                let times = dice.duration(MOST_REPEATS);
                inputs.splice(end..end, inputs[start..end].repeat(times as usize));
            } else if !changes.is_empty() && dice.chance(0.6) {
                let ticks = dice.duration(simulator.ticks(LONGEST_SHIFT)) as usize;
                shift(inputs, changes[dice.below(changes.len())], ticks, dice);
            } else {
                self.overwrite(simulator, inputs, dice);
            }
            if !dice.chance(0.4) {
                return;
            }
        }
    }

    /// Changes one control for a while, or to the end.
    fn overwrite(self, simulator: &Simulator, inputs: &mut [Input], dice: &mut Dice) {
        let start = dice.below(inputs.len());
        let ticks = match dice.chance(0.3) {
            true => inputs.len(),
            false => dice.duration(simulator.ticks(LONGEST_HOLD)) as usize,
        };
        let old = inputs[start];
        let (new, pressed) = self.change(old, dice);
        for input in inputs[start..].iter_mut().take(ticks) {
            let changed = (old.buttons ^ new.buttons) | pressed.map_or(0, Button::bit);
            input.buttons = input.buttons & !changed | new.buttons & changed;
            for axis in (0..2).filter(|&axis| old.stick[axis] != new.stick[axis]) {
                input.stick[axis] = new.stick[axis];
            }
        }
        if let Some(button) = pressed.filter(|_| start > 0) {
            inputs[start - 1] = inputs[start - 1].with(button, false);
        }
    }
}

/// A press is moved alone, so what goes with it must last. This holds up or down to both sides of
/// the press at `index`, and if it `pauses` stands before it.
pub(super) fn make_room(
    inputs: &mut Vec<Input>,
    index: usize,
    ticks: u32,
    pauses: bool,
    dice: &mut Dice,
) {
    let ticks = (ticks / 2 + dice.duration(ticks)) as usize;
    let lean = inputs[index].stick[1];
    let end = inputs.len().min(index + ticks);
    let start = if pauses {
        index
    } else {
        index.saturating_sub(ticks)
    };
    for input in &mut inputs[start..end] {
        input.stick[1] = lean;
    }
    if pauses {
        let pause = Input {
            stick: [0, lean],
            buttons: 0,
        };
        inputs.splice(index..index, repeat_n(pause, ticks));
    }
}

/// Makes the change of input at `index` earlier or later, alone or with all that follows it.
fn shift(inputs: &mut Vec<Input>, index: usize, ticks: usize, dice: &mut Dice) {
    let (before, after) = (inputs[index - 1], inputs[index]);
    let earlier = index.saturating_sub(ticks)..index;
    let later = index..inputs.len().min(index + ticks);
    match dice.below(4) {
        0 => inputs[earlier].fill(after),
        1 => inputs[later].fill(before),
        2 => drop(inputs.drain(earlier)),
        _ => drop(inputs.splice(index..index, repeat_n(before, ticks))),
    }
}
