//! What the scripts of an actor or a thing draw.

use super::Game;
use super::member::ActorId;
use crate::error::Error;
use crate::script::{Drawing, Hook};
use crate::sim::{Culprit, Failure};

impl Game {
    /// Runs an actor's `on_draw` hooks, and returns what they draw, in order.
    /// Call it once for each picture.
    ///
    /// Drawing changes nothing, except that a script that fails is switched off if
    /// [errors are tolerated](Self::tolerate_script_errors).
    ///
    /// # Errors
    /// If a script fails, runs away or tries to change anything.
    pub fn drawings(&mut self, id: ActorId) -> Result<Vec<Drawing>, Error> {
        let index = self.now.index_of(id)?;
        let member = &mut self.now.members[index];
        let running = member.role.character.running;
        let drawings = member.role.attempt(&mut self.faults, |role| {
            let moment = self.now.shared.moment(&role.level, self.now.tick, id);
            self.vm
                .draw(&role.character, moment, &member.progress.state)
        })?;
        if member.role.character.running != running {
            member.progress.restart_mind();
        }
        Ok(drawings)
    }

    /// As [`drawings`](Self::drawings), for the [moving thing](Self::moving_thing) with this id.
    /// Any other thing draws nothing.
    ///
    /// # Errors
    /// As for `drawings`.
    pub fn thing_drawings(&mut self, thing: u32) -> Result<Vec<Drawing>, Error> {
        loop {
            let moving = self.now.moving_thing(thing);
            let Some(moving) = moving.filter(|it| it.character().listens_for(Hook::Draw)) else {
                return Ok(Vec::new());
            };
            let shared = &self.now.shared;
            let mut state = moving.state();
            state.switches.copy_from(&shared.switches);
            let moment = self.now.level.level.at(self.now.tick);
            let moment = moment.within(&shared.bodies.surroundings).seen_by(thing);
            let culprit = Culprit::Thing(moving.state.slot);
            match self.vm.draw(moving.character(), moment, &state) {
                Ok(drawings) => return Ok(drawings),
                Err(error) => self
                    .now
                    .switch_off(&mut self.faults, Failure { culprit, error })?,
            }
        }
    }
}
