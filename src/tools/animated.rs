//! One character on a bare `Vm`, for long runs that need no `Game`.

use super::row::Row;
use crate::anim::Animator;
use crate::error::Error;
use crate::load::LoadedCharacter;
use crate::sim::{Events, Input, State, Vm};
use crate::world::{Level, Vector};

/// A state, and the animation that watches it.
pub(crate) struct Animated<'a> {
    pub state: State,
    pub tick: u64,
    animator: Animator,
    loaded: &'a LoadedCharacter,
    level: &'a Level,
    vm: Vm,
}

impl<'a> Animated<'a> {
    pub fn spawn(
        loaded: &'a LoadedCharacter,
        level: &'a Level,
        velocity: Vector,
    ) -> Result<Self, Error> {
        let mut vm = Vm::new();
        let state = vm.spawn_moving(&loaded.character, level.at(0), velocity)?;
        Ok(Self {
            state,
            tick: 0,
            animator: Animator::at_spawn(&state),
            loaded,
            level,
            vm,
        })
    }

    #[inline]
    pub fn step(&mut self, input: Input) -> Result<(), Error> {
        let LoadedCharacter {
            character, sprite, ..
        } = self.loaded;
        let events = self
            .vm
            .tick(character, self.level.at(self.tick), &mut self.state, input)?;
        self.animator
            .watch(character, sprite, &self.state, events.log);
        self.tick += 1;
        Ok(())
    }

    pub fn events(&self) -> Events<'_> {
        self.vm.events()
    }

    pub fn row(&self) -> Row<'_> {
        Row {
            tick: self.tick,
            character: &self.loaded.character,
            level: self.level,
            state: &self.state,
            clip: self.events().clip().unwrap_or(self.animator.phase.name()),
            notices: &[],
            events: self.events(),
        }
    }
}
