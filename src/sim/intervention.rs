//! What a game may do to a character between two ticks.

use super::tick::{Lua, Tick};
use crate::error::Error;

use crate::world::Vector;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Intervention {
    /// Teleports it, keeping its velocity.
    Place(Vector),
    /// Adds to its velocity.
    Push(Vector),
    Kill,
}

impl Tick<'_> {
    /// Acts at once, and calls the hooks for what follows. False if there is no room for a `Place`.
    pub fn intervene(&mut self, intervention: Intervention, mut lua: Lua) -> Result<bool, Error> {
        self.mover.note_start(self.unseen);
        self.mover.follow_switches();
        match intervention {
            Intervention::Place(position) if !self.mover.teleport(position) => return Ok(false),
            Intervention::Place(_) => {}
            Intervention::Push(change) => self.mover.push(change),
            Intervention::Kill => self.mover.die(),
        }
        self.report(&mut lua)?;
        // No time passes, so the platforms stay where they are.
        self.respawn_if_dead(&mut lua, 0.0)?;
        Ok(true)
    }
}
