//! Running the real tick on behalf of a search, and counting what that costs.

use crate::error::Error;
use crate::sim::{Character, Input, Log, State, TickEvent, Vm};
use crate::world::{Level, Scene, Vector};
use std::sync::Arc;

/// A character in a level, with the budget's meter.
pub(crate) struct Simulator {
    pub character: Character,
    pub level: Level,
    pub simulated: u64,
    vm: Vm,
}

/// A state and the tick that it is at.
#[derive(Clone, Copy)]
pub(super) struct TimedState {
    pub state: State,
    pub tick: u64,
}

impl TimedState {
    pub fn position(&self) -> Vector {
        position_of(&self.state)
    }
}

/// Where a character is in the level.
#[inline]
pub(super) fn position_of(state: &State) -> Vector {
    let [x, y] = state.position();
    Vector::new(x, y)
}

impl Simulator {
    pub fn new(character: &Character, level: &Level) -> Self {
        Self {
            character: character.clone(),
            level: level.clone(),
            simulated: 0,
            vm: Vm::quiet(),
        }
    }

    /// Whether it was made for this very character and level.
    pub(super) fn runs(&self, character: &Character, level: &Level) -> bool {
        Arc::ptr_eq(&self.level.geometry, &level.geometry)
            && self.level.spawn == level.spawn
            && Arc::ptr_eq(&self.character.scripts, &character.scripts)
            && self.character.running == character.running
            && self.character.tuning == character.tuning
    }

    /// How far a platform has moved by a tick. A place on a platform is kept without this, in the platform's frame.
    pub(super) fn offset(&self, platform: Option<u32>, tick: u64) -> Vector {
        self.scene(tick).offset(platform, 0.0)
    }

    pub(super) fn has_moving_platforms(&self) -> bool {
        !self.level.geometry.platforms.is_empty()
    }

    #[inline]
    pub(super) fn tick(&mut self, at: &mut TimedState, input: Input) -> Result<&Log, Error> {
        self.simulated += 1;
        at.tick += 1;
        Ok(self
            .vm
            .tick(
                &self.character,
                self.level.at(at.tick - 1),
                &mut at.state,
                input,
            )?
            .log)
    }

    /// Puts a state down where its body says it is, as a reload would.
    pub(super) fn settle(&mut self, at: &TimedState) -> Result<State, Error> {
        self.vm.adopt(
            &at.state,
            (&self.character, &self.level),
            &self.character,
            self.level.at(at.tick),
        )
    }

    /// Carries a state over from another level without platforms.
    pub(super) fn carry(&mut self, state: &State, from: &Level) -> Result<State, Error> {
        self.vm.adopt(
            state,
            (&self.character, from),
            &self.character,
            self.level.at(0),
        )
    }

    pub(super) fn scene(&self, tick: u64) -> Scene<'_> {
        Scene::new(self.level.at(tick), self.character.tuning.rate)
    }

    /// The platform that a state stands on.
    pub(super) fn platform(&self, state: &State) -> Option<u32> {
        self.level
            .geometry
            .edges
            .get(state.body.ground?.edge as usize)?
            .platform
    }

    pub(super) fn ticks(&self, seconds: f64) -> u32 {
        (seconds * self.character.tuning.rate).round().max(1.0) as u32
    }

    /// px/s. The run speed, or a stand-in for a character that has none or no cap.
    pub(super) fn pace(&self) -> f64 {
        let tuning = &self.character.tuning;
        let fallback = tuning.jump.arc.impulse.max(tuning.width);
        if tuning.run.speed.is_finite() && tuning.run.speed > 0.0 {
            tuning.run.speed
        } else {
            fallback
        }
    }

    /// Whether letting go of everything here leaves the character standing.
    pub(super) fn is_safe(&mut self, mut at: TimedState) -> Result<bool, Error> {
        for _ in 0..self.ticks(0.5) {
            if self.tick(&mut at, Input::default())?.has(TickEvent::Die) || !at.state.grounded() {
                return Ok(false);
            }
            if at.state.body.speed == 0.0 && self.level.geometry.platforms.is_empty() {
                break;
            }
        }
        Ok(true)
    }
}
