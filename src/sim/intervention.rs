//! What a game or another character may do to a character, outside its own tick.

use super::tick::{Lua, Tick};
use crate::error::Error;
use crate::script::{Hook, Value};
use crate::world::Vector;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Intervention {
    /// Teleports it, keeping its velocity.
    Place(Vector),
    /// Adds to its velocity.
    Push(Vector),
    Kill,
}

/// What one character among many is run for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Act {
    Tick,
    /// A thing starts afresh.
    Start {
        position: Vector,
        velocity: Vector,
    },
    /// One that is on already is put there, where there is room.
    Launch {
        position: Vector,
        velocity: Vector,
    },
    /// A solid has moved this far into it, after its own tick.
    Shove(Vector),
    /// This thing or player has begun to touch it.
    Touched(u32),
}

impl Tick<'_> {
    /// `clock` is how far through the tick the platforms are, for any act but the tick itself.
    #[inline]
    pub fn act(&mut self, act: Act, clock: f64, lua: Lua) -> Result<(), Error> {
        match act {
            Act::Tick => self.run(lua),
            _ => {
                self.mover.clock = clock;
                self.act_outside_tick(act, lua)
            }
        }
    }

    #[inline(never)]
    fn act_outside_tick(&mut self, act: Act, mut lua: Lua) -> Result<(), Error> {
        if let Act::Start { position, velocity } = act {
            return self.start_at(position, velocity, lua);
        }
        self.mover.note_touches_as_old();
        match act {
            Act::Launch { position, velocity } => self.mover.launch(position, velocity),
            Act::Shove(motion) => self.mover.be_shoved(motion),
            Act::Touched(thing) => {
                let Vector { x, y } = self.mover.body.velocity;
                // Adding zero turns -0 into 0.
                let [vx, vy] = [x, y].map(|part| Value::Number(part + 0.0));
                self.call(&mut lua, Hook::Touch, &[Value::Thing(thing), vx, vy])?;
            }
            Act::Tick | Act::Start { .. } => {}
        }
        self.report(&mut lua)?;
        self.respawn_if_dead(&mut lua, self.mover.clock)
    }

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
