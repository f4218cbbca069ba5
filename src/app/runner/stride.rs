//! Picking a speed and a jump for each gap, and trying them with the real tick.

use super::roofs::{Roofs, STREET, top_speed};
use crate::world::{Bounds, Vector};
use crate::{Actor, Ballistic, Character, Input, State, Vm};

/// The slowest that the solver has the AI run, as a share of top speed.
const SLOWEST: f64 = 0.5;
/// Seconds. No run-up and jump takes longer.
const LONGEST_STRIDE: f64 = 12.0;
/// The AI aims this share of the way along the next roof.
const AIM: f64 = 0.2;
/// A jump must clear the next roof by this share of the body's height.
const CLEARANCE: f64 = 0.75;
/// How many of the solver's strides are tried before a plain sweep of speeds and holds.
const SOLVED_TRIES: usize = 4;
/// The sweep goes down from top speed to a quarter of it, in twentieths, with eight holds at each.
const SPEED_STEPS: u32 = 20;
const HOLD_STEPS: u32 = 8;

/// How to take one gap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stride {
    /// The stick, which sets the speed.
    pub speed: f64,
    /// For how many ticks jump is held, which sets the strength.
    pub hold: u32,
}

impl Stride {
    pub fn input(self, jump: bool) -> Input {
        Input::default().stick(self.speed, 0.0).jump(jump)
    }

    /// The ticks for which the button is down, with any crouch before the jump.
    pub fn press_ticks(self, character: &Character) -> u32 {
        self.hold + character.anticipation_ticks()
    }
}

/// Ticks that have only been imagined, up to a landing or a fall.
pub(super) struct Rehearsal {
    pub inputs: Vec<Input>,
    pub path: Vec<Vector>,
    /// A script failed on the last input.
    has_failed: bool,
}

pub(super) struct Planner {
    vm: Vm,
    /// The height of a jump held for each number of ticks, from 1.
    heights: Vec<f64>,
}

impl Planner {
    pub fn new(character: &Character) -> Self {
        Self {
            vm: Vm::quiet(),
            heights: character.jump_heights(),
        }
    }

    pub fn longest_hold(&self) -> u32 {
        self.heights.len() as u32
    }

    pub fn height_of(&self, stride: Stride) -> f64 {
        self.heights[stride.hold.clamp(1, self.longest_hold()) as usize - 1]
    }

    /// Picks a stride for the next gap, and returns it with its inputs up to the landing.
    pub fn plan(&mut self, runner: Actor, roofs: &Roofs) -> Option<(Stride, Vec<Input>)> {
        let character = runner.character();
        let number = roofs.number_at(runner.state().position()[0], character);
        let from = roofs.get(number)?;
        let to = roofs.get(number + 1)?;
        // It jumps with both feet still on the roof.
        let take_off = Vector::new(from.max.x - character.size()[0], from.max.y);
        for stride in self.candidates(character, take_off, to) {
            let Rehearsal {
                mut inputs,
                path,
                has_failed,
            } = self.rehearse(runner, stride, take_off.x);
            if has_failed {
                // Only a real tick can report a script and switch it off, so this is played as far
                // as that.
                let pressed = inputs
                    .iter()
                    .filter(|input| **input == stride.input(true))
                    .count();
                if pressed > 0 {
                    inputs.resize(
                        inputs.len() + stride.press_ticks(character) as usize - pressed,
                        stride.input(true),
                    );
                }
                return Some((stride, inputs));
            }
            let lands_well =
                |end: &Vector| end.y == to.max.y && (to.min.x..=to.centre().x).contains(&end.x);
            if path.last().is_some_and(lands_well) {
                return Some((stride, inputs));
            }
        }
        None
    }

    /// The solver gives the speed for each strength. The gentlest that clears the edge goes first.
    fn candidates(&self, character: &Character, take_off: Vector, to: Bounds) -> Vec<Stride> {
        let across = to.min.x + to.size().x * AIM - take_off.x;
        let up = to.max.y - take_off.y;
        let ballistic = Ballistic::of(character);
        let mut strides = Vec::new();
        for (hold, &height) in (1..).zip(&self.heights) {
            if strides.len() == SOLVED_TRIES {
                break;
            }
            if height < up + character.size()[1] * CLEARANCE {
                continue;
            }
            let Some(time) = ballistic.rising(height).time_to(up) else {
                continue;
            };
            let speed = across / time / top_speed(character);
            if speed <= 1.0 {
                // The stick moves in hundredths.
                let speed = (speed.max(SLOWEST) * 100.0).round() / 100.0;
                strides.push(Stride { speed, hold });
            }
        }
        for speed in (SPEED_STEPS / 4..=SPEED_STEPS).rev() {
            for hold in 1..=HOLD_STEPS {
                strides.push(Stride {
                    speed: f64::from(speed) / f64::from(SPEED_STEPS),
                    hold: (self.longest_hold() * hold).div_ceil(HOLD_STEPS),
                });
            }
        }
        strides
    }

    /// Runs a stride, jumping once it has got to `take_off_x`.
    pub fn rehearse(&mut self, runner: Actor, stride: Stride, take_off_x: f64) -> Rehearsal {
        let press_ticks = stride.press_ticks(runner.character());
        let mut pressed = 0;
        self.follow(runner, |state| {
            let may_press = state.position()[0] >= take_off_x && state.held() == Input::default();
            let jumps = pressed < press_ticks && (pressed > 0 || may_press);
            pressed += u32::from(jumps);
            Some(stride.input(jumps))
        })
    }

    /// Runs the inputs that `choose` gives.
    pub fn follow(
        &mut self,
        runner: Actor,
        mut choose: impl FnMut(&State) -> Option<Input>,
    ) -> Rehearsal {
        let character = runner.character();
        let mut state = *runner.state();
        let mut rehearsal = Rehearsal {
            inputs: Vec::new(),
            path: Vec::new(),
            has_failed: false,
        };
        for tick in 0..(LONGEST_STRIDE * f64::from(character.tick_rate())) as u64 {
            let Some(input) = choose(&state) else {
                break;
            };
            rehearsal.inputs.push(input);
            let Ok(events) = self
                .vm
                .tick(character, runner.moment(tick), &mut state, input)
            else {
                rehearsal.has_failed = true;
                break;
            };
            if events.contains("die") {
                break;
            }
            rehearsal.path.push(state.position().into());
            if events.contains("land") || state.position()[1] < STREET {
                break;
            }
        }
        rehearsal
    }
}
