//! The endless run across rooftops: making the roofs, and picking a speed and a jump for each gap.

use super::ballistic::Ballistic;
use super::simulator::{Simulator, TimedState};
use crate::error::Error;
use crate::sim::{Character, Input, State, TickEvent, next_random};
use crate::world::{Blueprint, Bounds, Level, Outline, Solid, Vector};
use std::collections::VecDeque;

/// Roofs kept behind and ahead of the runner. Nothing else is remembered.
const BEHIND: usize = 2;
const AHEAD: usize = 5;
/// px. Every building stands on this.
const STREET: f64 = -320.0;
/// The slowest that the AI runs, as a share of top speed.
const SLOWEST: f64 = 0.5;
/// Seconds. No run-up and jump takes longer.
const LONGEST_STRIDE: f64 = 12.0;

/// How to take one gap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stride {
    /// The stick, which sets the speed.
    pub speed: f64,
    /// For how many ticks jump is held, which sets the strength.
    pub hold: u32,
}

pub(crate) struct Runner {
    seed: u64,
    simulator: Simulator,
    pub roofs: VecDeque<Bounds>,
    /// How many roofs have been dropped from the front.
    passed: u64,
    /// The height of a jump held for each number of ticks, from 1.
    heights: Vec<f64>,
}

impl Runner {
    pub fn new(character: &Character, seed: u64) -> Self {
        let simulator = Simulator::new(character, &Blueprint::default().build(16.0));
        let first = Bounds {
            min: Vector::new(0.0, STREET),
            max: Vector::new((simulator.pace() * 1.5).round(), 0.0),
        };
        let mut runner = Self {
            seed,
            simulator,
            roofs: [first].into(),
            passed: 0,
            heights: Vec::new(),
        };
        runner.recast(character);
        runner.build(0);
        runner
    }

    /// Roofs that are already built stay as they are.
    pub fn recast(&mut self, character: &Character) {
        let arc = &character.tuning.jump.arc;
        self.heights = (1..=(arc.full().time / arc.dt).ceil().clamp(1.0, 2000.0) as u32)
            .map(|ticks| arc.apex(ticks).height)
            .collect();
        self.simulator.character = character.clone();
    }

    pub fn top_speed(&self) -> f64 {
        self.simulator.pace()
    }

    pub fn height_of(&self, stride: Stride) -> f64 {
        self.heights[(stride.hold as usize).clamp(1, self.heights.len()) - 1]
    }

    pub fn level(&self) -> &Level {
        &self.simulator.level
    }

    pub fn longest_hold(&self) -> u32 {
        self.heights.len() as u32
    }

    /// The roof with this number, if it is still or already there.
    pub fn roof(&self, number: u64) -> Option<Bounds> {
        self.roofs
            .get(usize::try_from(number.checked_sub(self.passed)?).ok()?)
            .copied()
    }

    /// The number of the roof at a position, or of the last one before it.
    pub fn roof_at(&self, position: Vector) -> u64 {
        let half_width = self.simulator.character.tuning.width * 0.5;
        self.passed
            + self
                .roofs
                .iter()
                .rposition(|roof| roof.min.x - half_width <= position.x)
                .unwrap_or(0) as u64
    }

    /// Where a runner starts, or starts again, on a roof.
    pub fn start_of(&self, roof: Bounds) -> Vector {
        Vector::new(
            roof.min.x + self.simulator.character.tuning.width,
            roof.max.y,
        )
    }

    /// Moves the window of roofs on to where the state stands, and carries the state into the new level.
    pub fn keep_up(&mut self, state: &mut State) -> Result<(), Error> {
        let number = self.roof_at(state.body.position);
        let old = self.simulator.level.clone();
        if state.grounded() && old.spawn != self.roof(number).map(|roof| self.start_of(roof)) {
            self.build(number);
            *state = self.simulator.carry(state, &old)?;
        }
        Ok(())
    }

    /// Moves everything back to the origin, so that a run can go on for longer than the world is wide. Returns the shift.
    pub fn recentre(&mut self, state: &mut State) -> Result<Vector, Error> {
        let shift = Vector::LEFT * self.roofs[0].min.x;
        let number = self.roof_at(state.body.position);
        let old = self.simulator.level.clone();
        self.roofs
            .iter_mut()
            .for_each(|roof| *roof = roof.shifted(shift));
        state.body.position += shift;
        self.build(number);
        *state = self.simulator.carry(state, &old)?;
        Ok(shift)
    }

    fn build(&mut self, current: u64) {
        while current - self.passed > BEHIND as u64 {
            self.roofs.pop_front();
            self.passed += 1;
        }
        while self.roof(current + AHEAD as u64).is_none() {
            let next = self.next_roof(self.roofs[self.roofs.len() - 1]);
            self.roofs.push_back(next);
        }
        let shapes = self
            .roofs
            .iter()
            .map(|&roof| Solid::fixed(Outline::rectangle(roof), false))
            .collect();
        let spawn = self.roof(current).map(|roof| self.start_of(roof));
        self.simulator.level = Blueprint {
            shapes,
            spawn,
            ..Blueprint::default()
        }
        .build(16.0);
    }

    /// A roof that the solver says is comfortably within this character's reach.
    fn next_roof(&mut self, last: Bounds) -> Bounds {
        let [rise, gap, length] = [(); 3].map(|()| next_random(&mut self.seed));
        let tuning = &self.simulator.character.tuning;
        let pace = self.simulator.pace();
        let band = (1.5 * tuning.jump.height).min(-STREET * 0.5);
        let top = (last.max.y + (rise * 1.4 - 0.75) * tuning.jump.height)
            .clamp(-band, band)
            .round();
        let reach = Ballistic::of(&self.simulator.character)
            .time_to(top - last.max.y)
            .unwrap_or(0.0)
            * pace;
        let left = (last.max.x + (reach * (0.25 + 0.5 * gap)).max(2.0 * tuning.width)).round();
        Bounds {
            min: Vector::new(left, STREET),
            max: Vector::new(
                (left + pace * (0.55 + 0.8 * length) + 2.0 * tuning.width).round(),
                top,
            ),
        }
    }

    /// Picks a stride for the next gap from a state on a roof, and returns it with its inputs up to the landing.
    pub fn plan(&mut self, state: &State) -> Result<Option<(Stride, Vec<Input>)>, Error> {
        let number = self.roof_at(state.body.position);
        let (Some(from), Some(to)) = (self.roof(number), self.roof(number + 1)) else {
            return Ok(None);
        };
        let tuning = self.simulator.character.tuning;
        let ballistic = Ballistic::of(&self.simulator.character);
        let across = to.min.x + to.size().x * 0.2 - self.take_off(from);
        let up = to.max.y - from.max.y;
        // The solver gives the speed for each strength. The gentlest that clears the edge with room to spare goes first.
        let solved = (1..)
            .zip(&self.heights)
            .filter(|(_, height)| **height >= up + tuning.height * 0.75)
            .filter_map(|(hold, &height)| {
                let speed = across / ballistic.rising(height).time_to(up)? / self.simulator.pace();
                (speed <= 1.0).then_some(Stride {
                    speed: (speed.max(SLOWEST) * 100.0).round() / 100.0,
                    hold,
                })
            });
        let mut strides: Vec<Stride> = solved.take(4).collect();
        let longest = self.longest_hold();
        strides.extend((5..=20).rev().flat_map(|speed| {
            (1..=8).map(move |part| Stride {
                speed: f64::from(speed) / 20.0,
                hold: (longest * part).div_ceil(8),
            })
        }));
        for stride in strides {
            let (inputs, path) = self.rehearse(state, stride, false)?;
            if path
                .last()
                .is_some_and(|end| end.y == to.max.y && end.x >= to.min.x && end.x <= to.centre().x)
            {
                return Ok(Some((stride, inputs)));
            }
        }
        Ok(None)
    }

    /// The x at which the AI jumps: with both feet still on the roof.
    fn take_off(&self, roof: Bounds) -> f64 {
        roof.max.x - self.simulator.character.tuning.width
    }

    /// Runs a stride with the real tick, jumping at the edge or `at_once`. Returns its inputs and positions.
    pub fn rehearse(
        &mut self,
        state: &State,
        stride: Stride,
        at_once: bool,
    ) -> Result<(Vec<Input>, Vec<Vector>), Error> {
        let edge = self
            .roof(self.roof_at(state.body.position))
            .filter(|_| !at_once)
            .map_or(f64::NEG_INFINITY, |roof| self.take_off(roof));
        let hold = stride.hold + self.simulator.character.tuning.jump.anticipation_ticks;
        let mut held = 0;
        let mut inputs = Vec::new();
        let path = self.trace(state, |state| {
            let jumps = held < hold
                && (held > 0 || (state.body.position.x >= edge && state.body.buttons == 0));
            held += u32::from(jumps);
            inputs.push(Input::default().stick(stride.speed, 0.0).jump(jumps));
            inputs.last().copied()
        })?;
        Ok((inputs, path))
    }

    /// Where these inputs lead.
    pub fn follow(
        &mut self,
        state: &State,
        mut inputs: impl Iterator<Item = Input>,
    ) -> Result<Vec<Vector>, Error> {
        self.trace(state, |_| inputs.next())
    }

    /// The positions up to a landing or a fall.
    fn trace(
        &mut self,
        state: &State,
        mut choose: impl FnMut(&State) -> Option<Input>,
    ) -> Result<Vec<Vector>, Error> {
        let mut at = TimedState {
            state: *state,
            tick: 0,
        };
        let mut path = Vec::new();
        for _ in 0..self.simulator.ticks(LONGEST_STRIDE) {
            let Some(input) = choose(&at.state) else {
                break;
            };
            let log = self.simulator.tick(&mut at, input)?;
            if log.has(TickEvent::Die) {
                break;
            }
            path.push(at.state.body.position);
            if log.landing().is_some() || at.state.body.position.y < STREET {
                break;
            }
        }
        Ok(path)
    }
}
