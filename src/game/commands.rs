//! What a host does to an actor or the level between two ticks.

use super::Game;
use super::member::ActorId;
use crate::anim::Animator;
use crate::character::SPEED_LIMIT;
use crate::error::Error;
use crate::sim::{Input, Intervention, TickEvent};
use crate::world::Vector;
use crate::world::tolerance::WORLD_LIMIT;

impl Game {
    /// Sets what a character holds from now on. It waits while the AI has the character.
    ///
    /// # Errors
    /// If the actor is a bot.
    #[inline]
    pub fn hold(&mut self, id: ActorId, input: Input) -> Result<(), Error> {
        let index = self.index_of_character(id)?;
        self.now.members[index].progress.held = input;
        Ok(())
    }

    /// Sends an event, which the actor's scripts get in `on_event` in the next tick.
    ///
    /// # Errors
    /// As for [`State::send`](crate::State::send).
    pub fn send(&mut self, id: ActorId, name: &str, value: f64) -> Result<(), Error> {
        let index = self.now.index_of(id)?;
        self.now.members[index].progress.state.send(name, value)
    }

    /// Teleports an actor's feet to `position`, keeping its velocity. It stays, and the answer is
    /// false, if there is no room there.
    ///
    /// # Errors
    /// If a script fails.
    pub fn place(&mut self, id: ActorId, position: [f64; 2]) -> Result<bool, Error> {
        check_position("the position", position)?;
        self.intervene(id, Intervention::Place(position.into()))
    }

    /// Adds to an actor's velocity, in px/s, as for a knock-back.
    ///
    /// # Errors
    /// If a script fails.
    pub fn push(&mut self, id: ActorId, velocity: [f64; 2]) -> Result<(), Error> {
        check_velocity("a push", velocity)?;
        self.intervene(id, Intervention::Push(velocity.into()))?;
        Ok(())
    }

    /// Kills an actor, which starts again at its spawn at once.
    ///
    /// # Errors
    /// If a script fails.
    pub fn kill(&mut self, id: ActorId) -> Result<(), Error> {
        self.intervene(id, Intervention::Kill)?;
        Ok(())
    }

    /// Switches every thing of this name on or off, for good. A solid waits to come on until
    /// nobody is in its way. Actors notice in their next tick.
    ///
    /// # Errors
    /// If the level has nothing of that name, one of them has no `switch`, or the script of one
    /// that is a character fails as it starts.
    pub fn switch(&mut self, name: &str, on: bool) -> Result<(), Error> {
        let things = self.level().geometry.things.clone();
        self.change_now(|now, vm, faults| {
            now.shared.switch(&things, name, on)?;
            now.settle_switches(vm, faults)
        })
    }

    /// As [`switch`](Self::switch), for just the thing with this [`id`](crate::Thing::id).
    ///
    /// # Errors
    /// As for `switch`.
    pub fn switch_thing(&mut self, thing: u32, on: bool) -> Result<(), Error> {
        let things = self.level().geometry.things.clone();
        self.change_now(|now, vm, faults| {
            now.shared.switch_thing(&things, thing, on)?;
            now.settle_switches(vm, faults)
        })
    }

    /// Sends every driven thing of this name to an offset from where its file puts it. It gets
    /// there at the end of the next tick, carrying, pushing and crushing on the way, and stays.
    ///
    /// # Errors
    /// If the level has nothing of that name, or one of them is not `driven`.
    pub fn drive(&mut self, name: &str, offset: [f64; 2]) -> Result<(), Error> {
        check_position("the offset", offset)?;
        let things = &self.files.level.level.geometry.things;
        self.now.shared.drive(things, name, offset.into())
    }

    fn intervene(&mut self, id: ActorId, intervention: Intervention) -> Result<bool, Error> {
        let index = self.now.index_of(id)?;
        self.change_now(|now, vm, faults| {
            let member = &mut now.members[index];
            let progress = &mut member.progress;
            let running = member.role.character.running;
            let took = member.role.attempt(faults, |role| {
                let moment = now
                    .shared
                    .moment(&role.level, now.tick, id)
                    .sharing_timers(true);
                vm.intervene(&role.character, moment, &mut progress.state, intervention)
            })?;
            if member.role.character.running != running {
                progress.restart_mind();
            }
            if !took {
                return Ok(false);
            }
            let log = vm.events().log.clone();
            progress.unreported.append(&log);
            progress.placed |= matches!(intervention, Intervention::Place(_));
            if log.has(TickEvent::Die) {
                progress.placed = true;
                progress.animator = Animator::at_spawn(&progress.state.body);
            }
            now.shared.switches.copy_from(&progress.state.switches);
            now.catch_up(vm, faults, Some((index, &log)))?;
            Ok(true)
        })
    }

    /// Refuses a bot, which takes orders only from its tree.
    #[inline]
    pub(super) fn index_of_character(&self, id: ActorId) -> Result<usize, Error> {
        let index = self.now.index_of(id)?;
        let role = &self.now.members[index].role;
        if role.is_bot() {
            let name = &role.definition.name;
            return Err(Error::new(format!(
                "`{name}` is a bot, and only its behaviour plays it"
            ))
            .help("add a character, to play it yourself"));
        }
        Ok(index)
    }
}

pub(super) fn check_position(what: &str, position: [f64; 2]) -> Result<(), Error> {
    if position.iter().all(|part| part.abs() <= WORLD_LIMIT) {
        return Ok(());
    }
    Err(Error::new(format!(
        "{what} must be within 10^7 px, and is {position:?}"
    )))
}

pub(super) fn check_velocity(what: &str, velocity: [f64; 2]) -> Result<(), Error> {
    if Vector::from(velocity).length() <= SPEED_LIMIT {
        return Ok(());
    }
    Err(Error::new(format!(
        "{what} must be within 10^7 px/s, and is {velocity:?}"
    )))
}
