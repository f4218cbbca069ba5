//! A character with its sprite, and one running instance of it.

use crate::anim::Animator;
use crate::error::Error;
use crate::load::LoadedCharacter;
use crate::sim::{Input, State, Vm};
use crate::world::{Moment, Vector};

/// A state, and the animation that watches it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Actor {
    pub state: State,
    pub animator: Animator,
}

impl Actor {
    pub fn spawn(
        vm: &mut Vm,
        loaded: &LoadedCharacter,
        moment: Moment,
        velocity: Vector,
    ) -> Result<Self, Error> {
        let state = vm.spawn_moving(&loaded.character, moment, velocity)?;
        Ok(Self {
            state,
            animator: Animator::at_spawn(&state),
        })
    }

    /// The tick's events are left in `vm`.
    #[inline]
    pub fn step(
        &mut self,
        vm: &mut Vm,
        loaded: &LoadedCharacter,
        moment: Moment,
        input: Input,
    ) -> Result<(), Error> {
        let events = vm.tick(&loaded.character, moment, &mut self.state, input)?;
        self.animator
            .watch(&loaded.character, &loaded.sprite, &self.state, events.log);
        Ok(())
    }
}
