//! What an actor's scripts draw.

use super::Game;
use super::member::ActorId;
use crate::error::Error;
use crate::script::Drawing;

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
            let moment = role
                .level
                .at(self.now.tick)
                .within(&self.now.shared.resting);
            self.vm
                .draw(&role.character, moment, &member.progress.state)
        })?;
        if member.role.character.running != running {
            member.progress.restart_mind();
        }
        Ok(drawings)
    }
}
