//! Who is in a game.

use super::Game;
use super::actor::Actor;
use super::commands::{check_position, check_velocity};
use super::files::Source;
use super::member::{ActorId, Request, Role};
use super::shared::thing_of;
use crate::error::Error;
use crate::world::Timer;

impl Game {
    /// Adds a character, by name or path, at rest at the level's spawn.
    /// Characters pass through each other, unless one's `body` has a `kind`.
    ///
    /// # Errors
    /// If a file is missing or has a mistake in it, the body doesn't fit at the spawn, or a script
    /// fails.
    pub fn add(&mut self, character: &str) -> Result<ActorId, Error> {
        self.add_at(character, None, [0.0; 2])
    }

    /// As [`add`](Self::add), with a starting velocity, and perhaps a spawn of its own to start
    /// from and return to.
    ///
    /// # Errors
    /// As for `add`.
    pub fn add_at(
        &mut self,
        character: &str,
        spawn: Option<[f64; 2]>,
        velocity: [f64; 2],
    ) -> Result<ActorId, Error> {
        let source = Source::Character(character.to_owned());
        self.add_request(Request {
            spawn,
            velocity,
            ..Request::new(source)
        })
    }

    /// Adds a bot, by name or path, at the level's spawn.
    /// Its "player" is the nearest actor that is not a bot.
    ///
    /// # Errors
    /// As for [`add`](Self::add).
    pub fn add_bot(&mut self, bot: &str) -> Result<ActorId, Error> {
        self.add_request(Request::new(Source::Bot(bot.to_owned())))
    }

    /// As [`add_bot`](Self::add_bot), with a spawn of its own.
    ///
    /// # Errors
    /// As for [`add`](Self::add).
    pub fn add_bot_at(&mut self, bot: &str, spawn: [f64; 2]) -> Result<ActorId, Error> {
        let source = Source::Bot(bot.to_owned());
        self.add_request(Request {
            spawn: Some(spawn),
            ..Request::new(source)
        })
    }

    /// Adds the bots that the level lists, and returns those that are new. From now on, a reload
    /// adds and removes bots as that list changes.
    ///
    /// # Errors
    /// As for [`add`](Self::add).
    pub fn add_level_bots(&mut self) -> Result<Vec<ActorId>, Error> {
        let first_new = ActorId::from(self.next_id);
        let mut wanted = self.now.clone();
        wanted.level_bots.get_or_insert(0);
        self.carry(&wanted, self.files.clone())?;
        Ok(self
            .actors()
            .map(|actor| actor.id())
            .filter(|&id| id >= first_new)
            .collect())
    }

    fn add_request(&mut self, request: Request) -> Result<ActorId, Error> {
        if let Some(spawn) = request.spawn {
            check_position("the spawn", spawn)?;
        }
        check_velocity("the starting velocity", request.velocity)?;
        let mut files = self.files.clone();
        let id = ActorId::from(self.next_id);
        let role = Role::new(request, &mut files, &self.faults)?;
        self.change_now(|now, vm, faults| {
            let mut tried = faults.clone();
            now.spawn(id, role, vm, &mut tried)?;
            *faults = tried;
            Ok(())
        })?;
        self.files = files;
        self.next_id += 1;

        self.roster_changed();
        Ok(id)
    }

    /// Takes a character or a bot out of the game.
    ///
    /// # Errors
    /// If it is not in the game.
    pub fn remove(&mut self, id: ActorId) -> Result<(), Error> {
        let index = self.now.index_of(id)?;
        self.change_now(|now, vm, faults| {
            now.members.remove(index);
            // Nobody's ticks would count for its timed changes any more.
            let owner = Timer::owner_for(thing_of(id));
            let things = &now.level.level.geometry.things;
            now.shared
                .switches
                .undo_timers(things, |timer| timer.owner == owner);
            now.settle_switches(vm, faults)
        })?;
        self.roster_changed();
        Ok(())
    }

    /// One character or bot, to read.
    ///
    /// # Errors
    /// If it is not in the game.
    pub fn actor(&self, id: ActorId) -> Result<Actor<'_>, Error> {
        self.now.actor(id)
    }

    /// Every character and bot, in the order in which they were added.
    pub fn actors(&self) -> impl ExactSizeIterator<Item = Actor<'_>> + Clone {
        self.now.actors()
    }

    /// Brings what is kept beside the members into line with them.
    pub(super) fn roster_changed(&mut self) {
        self.now.shared.list_players(&self.now.members);
        self.now.shared.hand_out(&mut self.now.members);
        let members = &self.now.members;
        self.drafts.resize_with(members.len(), Default::default);
        self.mind_cache
            .keep_those_of(|id| self.now.member(id.into()).is_some());
        let characters = members.iter().map(|member| &member.role.character);
        self.faults
            .keep_those_of(characters.chain(&self.now.cast.cast.characters));
    }
}
