//! What a game may do to a character between two ticks.

use super::tick::{Lua, Tick};
use crate::error::Error;
use crate::script::Host;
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
        let start = self.hull();
        self.touch_zones(Vector::ZERO);
        match intervention {
            Intervention::Place(position) if !self.teleport(position) => return Ok(false),
            Intervention::Place(_) => {}
            Intervention::Push(change) => self.push(change.into()),
            Intervention::Kill => self.die(),
        }
        self.report(&mut lua, Some(start))?;
        if self.dead {
            // No time passes, so the platforms stay where they are.
            self.respawn(&mut lua, 0.0)?;
        }
        Ok(true)
    }

    /// Puts the feet at `position`, passing nothing on the way. False if there is no room there.
    pub fn teleport(&mut self, position: Vector) -> bool {
        let hull = self.tuning.hull(position, self.body.height);
        if !self.scene.has_room(hull, self.clock) {
            return false;
        }
        let ground = self.body.ground;
        self.body.position = position;
        self.body.buried = false;
        self.touch_zones(Vector::ZERO);
        if ground.is_some() {
            self.keep_footing(0.0);
            // The ground that was left is somewhere else.
            self.body.coyote = 0;
        }
        true
    }
}
