//! Ticks that never happened: the jump that a press would make, and the last one again under new files.

use super::timeline::Timeline;
use crate::sim::{Character, Input, State, TickEvent, Vm};
use crate::world::{Level, Vector};

/// Seconds of input that are run again, and for which a flight is followed.
const SPAN: f64 = 3.0;

/// A path, and the last jump on it.
#[derive(Clone, Default)]
pub(super) struct Trail {
    pub points: Vec<Vector>,
    pub jump: Option<Measured>,
}

/// From take-off to landing.
#[derive(Clone, Copy)]
pub(super) struct Measured {
    pub take_off: Vector,
    pub apex: Vector,
    pub landing: Vector,
}

impl Measured {
    pub fn describe(&self) -> String {
        format!(
            "{:.1} high, {:.1} far",
            self.apex.y - self.take_off.y,
            (self.landing.x - self.take_off.x).abs()
        )
    }
}

/// A stretch of play.
#[derive(Clone)]
pub(super) struct Take {
    pub start: State,
    pub tick: u64,
    pub inputs: Vec<Input>,
}

impl Take {
    /// The last few seconds in which anything was held. Time spent in the editor doesn't count.
    pub fn latest(timeline: &Timeline, rate: f64) -> Option<Self> {
        let active = timeline
            .past()
            .skip_while(|record| record.input == Input::default());
        let mut records: Vec<_> = active.take((2.0 * SPAN * rate) as usize).collect();
        // It starts on the ground, so that a jump is never cut in two, and after the last death.
        let is_start = |(age, record): (usize, &&super::timeline::Record)| {
            record.player.appeared
                || (age as f64 >= SPAN * rate && record.player.actor.state.grounded())
        };
        records.truncate(
            records
                .iter()
                .enumerate()
                .skip(1)
                .position(is_start)
                .map_or(records.len(), |age| age + 2),
        );
        let first = records.pop().filter(|_| !records.is_empty())?;
        Some(Self {
            start: first.player.actor.state,
            tick: first.tick,
            inputs: records.iter().rev().map(|record| record.input).collect(),
        })
    }

    /// Runs the inputs, and then lets the character come down. A script's fault ends the trail early.
    pub fn replay(&self, vm: &mut Vm, character: &Character, level: &Level) -> Trail {
        self.run(vm, character, level, Input::default())
    }

    fn run(&self, vm: &mut Vm, character: &Character, level: &Level, afterwards: Input) -> Trail {
        // The feet as they would be untucked, so that the height shown is the height typed.
        let feet = |state: &State| state.body.position - Vector::UP * state.body.tuck;
        let mut state = self.start;
        let mut in_flight = false;
        let mut trail = Trail {
            points: vec![feet(&state)],
            jump: None,
        };
        let inputs = self.inputs.iter().copied().chain(std::iter::repeat_n(
            afterwards,
            (SPAN * character.tuning.rate) as usize,
        ));
        for (index, input) in inputs.enumerate() {
            let before = feet(&state);
            let Ok(log) = vm
                .tick(
                    character,
                    level.at(self.tick + index as u64),
                    &mut state,
                    input,
                )
                .map(|events| events.log)
            else {
                break;
            };
            if log.has(TickEvent::Die) {
                break;
            }
            if log.has(TickEvent::Jump) && !std::mem::replace(&mut in_flight, true) {
                trail.jump = Some(Measured {
                    take_off: before,
                    apex: before,
                    landing: before,
                });
            }
            if let Some(jump) = trail.jump.as_mut().filter(|_| in_flight) {
                let top = log.apex.map_or(feet(&state).y, |(height, _)| height);
                jump.apex = if top > jump.apex.y {
                    Vector::new(feet(&state).x, top)
                } else {
                    jump.apex
                };
                jump.landing = feet(&state);
            }
            trail.points.push(feet(&state));
            in_flight &= !state.grounded();
            let waits_for_release =
                afterwards != Input::default() && trail.jump.is_none() && self.start.grounded();
            if index + 1 >= self.inputs.len()
                && state.grounded()
                && state.body.crouch == 0
                && !waits_for_release
            {
                break;
            }
        }
        trail
    }
}

/// The arcs of a tap and of a full hold from here. In the air, they are those of letting go and of holding on.
pub(super) fn predict(
    vm: &mut Vm,
    character: &Character,
    level: &Level,
    tick: u64,
    state: &State,
    steering: Input,
) -> [Trail; 2] {
    let mut start = *state;
    let steering = Input {
        buttons: 0,
        ..steering
    };
    let may_jump = state.grounded() || state.body.coyote > 0;
    let holding = state.body.buttons & crate::sim::Button::Jump.bit() != 0;
    if may_jump {
        start.body.buttons = 0;
    }
    let tap = Take {
        start,
        tick,
        inputs: vec![steering.jump(may_jump), steering],
    }
    .run(vm, character, level, steering);
    let full = Take {
        start,
        tick,
        inputs: vec![steering.jump(may_jump || holding)],
    }
    .run(vm, character, level, steering.jump(may_jump || holding));
    [tap, full]
}
