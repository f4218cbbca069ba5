//! One player's world on a bare `Vm`, for long runs that need no `Game`.

use super::row::Row;
use crate::anim::Animator;
use crate::error::Error;
use crate::load::{LoadedCast, LoadedCharacter};
use crate::sim::{Events, Input, Stage, State, Vm, World};
use crate::world::{Level, Vector};

/// A world, and the animation that watches its player.
pub(crate) struct Animated<'a> {
    pub world: World,
    pub stage: Stage<'a>,
    animator: Animator,
    loaded: &'a LoadedCharacter,
    vm: Vm,
}

impl<'a> Animated<'a> {
    pub fn spawn(
        loaded: &'a LoadedCharacter,
        level: &'a Level,
        cast: &'a LoadedCast,
        velocity: Vector,
    ) -> Result<Self, Error> {
        let stage = Stage {
            level,
            character: &loaded.character,
            cast: &cast.cast,
        };
        let mut vm = Vm::new();
        let world = World::spawn(&mut vm, stage, &[], velocity)?;
        Ok(Self {
            animator: Animator::at_spawn(&world.state().body),
            world,
            stage,
            loaded,
            vm,
        })
    }

    #[inline]
    pub fn step(&mut self, input: Input) -> Result<(), Error> {
        let LoadedCharacter {
            character, sprite, ..
        } = self.loaded;
        let log = self.world.tick(&mut self.vm, self.stage, input)?;
        self.animator
            .watch(character, sprite, &self.world.state().body, log);
        Ok(())
    }

    /// The player's.
    #[inline]
    pub fn state(&self) -> &State {
        self.world.state()
    }

    pub fn events(&self) -> Events<'_> {
        self.vm.events()
    }

    pub fn row(&self) -> Row<'_> {
        Row {
            tick: self.world.tick,
            character: &self.loaded.character,
            level: self.stage.level,
            state: self.state(),
            bodies: self.world.bodies(),
            clip: self.events().clip().unwrap_or(self.animator.phase.name()),
            notices: &[],
            events: self.events(),
        }
    }
}
