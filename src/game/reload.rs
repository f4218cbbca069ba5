//! Changing the files under a running game.

use super::Game;
use super::commands::check_position;
use super::files::{Files, Source};
use super::member::{ActorId, Member, Request, Role};
use super::shared::Shared;
use crate::error::Error;
use crate::load::Project;
use crate::world::Level;

impl Game {
    /// Takes up any files that have been saved, and says whether there were some. Every actor is
    /// carried over as by [`Vm::adopt`](crate::Vm::adopt).
    ///
    /// With the `watch` feature it costs next to nothing, so call it every frame: it answers once a
    /// save has been finished for some milliseconds. Without it, each call reads all the files that
    /// are in use.
    ///
    /// # Errors
    /// Once for each save that leaves something broken. The last good files go on running.
    pub fn reload(&mut self) -> Result<bool, Error> {
        Ok(self.reload_with(|_| Ok(()))?.is_some())
    }

    /// As [`reload`](Self::reload), for a host that loads more from the [`project`](Self::project).
    /// After a save it calls `load`, whose files are watched too, and whose error refuses the whole
    /// reload.
    ///
    /// # Errors
    /// As for `reload`.
    pub fn reload_with<T>(
        &mut self,
        load: impl FnOnce(&Project) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        if !self.have_files_changed() {
            return Ok(None);
        }
        // After a load that works, only what it read is watched.
        // One that fails may not have got to every file.
        let project = self.files.project.clone();
        let watched = project.with_own_reads();
        watched.add_reads_of(&project);
        project.forget_reads();
        let outcome = self.files.read_again(project.clone()).and_then(|files| {
            let loaded = load(&project)?;
            self.change_files(files)?;
            Ok(Some(loaded))
        });
        if outcome.is_err() {
            project.add_reads_of(&watched);
        }
        outcome
    }

    #[cfg(feature = "watch")]
    fn have_files_changed(&mut self) -> bool {
        let watch = || crate::load::Watcher::new(&self.files.project);
        self.watcher.get_or_insert_with(watch).changed()
    }

    #[cfg(not(feature = "watch"))]
    fn have_files_changed(&mut self) -> bool {
        self.files.project.take_changes()
    }

    /// Loads everything again from another project, as a reload does. This is how to change a file
    /// that was given as a string.
    ///
    /// # Errors
    /// If a file is missing or broken, or an actor can't be carried over.
    pub fn set_project(&mut self, project: Project) -> Result<(), Error> {
        self.change_files(self.files.read_again(project.with_own_reads())?)?;
        #[cfg(feature = "watch")]
        {
            self.watcher = None;
        }
        Ok(())
    }

    /// As `set_project`, with a changed clone of the game's own, so that the same files stay watched.
    #[cfg(feature = "workbench")]
    pub(crate) fn set_project_in_place(&mut self, project: Project) -> Result<(), Error> {
        let mut files = self.files.read_again(project.with_own_reads())?;
        files.project = project;
        self.change_files(files)
    }

    /// Swaps the level under the actors, who stay where they are if there is room.
    /// To go on to the next level, open another game.
    ///
    /// # Errors
    /// If an actor can't be carried over, or a bot names a place that the level lacks.
    pub fn set_level(&mut self, level: Level) -> Result<(), Error> {
        self.change_files(self.files.with_level(level)?)
    }

    /// Moves the level's spawn, for all actors without one of their own. Reloads keep it there.
    ///
    /// # Errors
    /// If it is out of range, or one of those actors doesn't fit there.
    pub fn set_spawn(&mut self, spawn: [f64; 2]) -> Result<(), Error> {
        check_position("the spawn", spawn)?;
        let files = self.files.with_spawn(spawn);
        for Member { role, .. } in &self.now.members {
            if role.request.spawn.or(role.definition.spawn).is_none() {
                // Only its body is in question, and a script might print.
                let mut character = role.character.clone();
                character.running = 0;
                self.vm.spawn(&character, files.level.level.at(0))?;
            }
        }
        self.change_files(files)
    }

    fn change_files(&mut self, files: Files) -> Result<(), Error> {
        self.carry(&self.now.clone(), files)
    }

    /// Turns an actor into another character, where it is.
    ///
    /// # Errors
    /// If the actor is a bot, a file is missing or broken, or the state can't be carried over.
    pub fn set_character(&mut self, id: ActorId, character: &str) -> Result<(), Error> {
        let index = self.index_of_character(id)?;
        let mut request = self.now.members[index].role.request.clone();
        request.source = Source::Character(character.to_owned());
        self.change_request(id, request)
    }

    /// Overrides keys of an actor's character, as [`Project::with_overrides`] does, in place of any
    /// earlier ones. Every actor of that character is carried over as in a reload, and reloads keep
    /// the overrides. They count as files: they take as long to load, and no snapshot or save holds
    /// them.
    ///
    /// ```
    /// # let mut game = pronk::Game::open(pronk::Project::embedded(), "playground", 60)?;
    /// # let hero = game.add("like_celeste")?;
    /// game.set_overrides(hero, [("run.speed", "200 px/s")])?;
    /// assert_eq!(game.actor(hero)?.character().run_speed(), 200.0);
    /// # Ok::<(), pronk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the actor is a bot, a key or a value is wrong, or the state can't be carried over.
    pub fn set_overrides(
        &mut self,
        id: ActorId,
        overrides: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Result<(), Error> {
        let index = self.index_of_character(id)?;
        let source = &self.now.members[index].role.request.source;
        let mut project = self.files.project.clone();
        if let Source::Character(name) = source {
            project = project.with_overrides(name, overrides);
        }
        self.change_files(self.files.with_overridden(source, project)?)
    }

    /// As `set_overrides`, for the things that are this character.
    #[cfg(feature = "workbench")]
    pub(crate) fn set_cast_overrides(
        &mut self,
        character: &str,
        overrides: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Result<(), Error> {
        let project = self
            .files
            .project
            .clone()
            .with_overrides(character, overrides);
        let source = Source::Character(character.to_owned());
        self.change_files(self.files.with_overridden(&source, project)?)
    }

    /// Switches all of an actor's assists off, or back on, as by
    /// [`Character::without_assists`](crate::Character::without_assists).
    ///
    /// # Errors
    /// If the actor is not in the game.
    pub fn set_assists(&mut self, id: ActorId, on: bool) -> Result<(), Error> {
        let index = self.now.index_of(id)?;
        let mut request = self.now.members[index].role.request.clone();
        request.assists = on;
        self.change_request(id, request)
    }

    fn change_request(&mut self, id: ActorId, request: Request) -> Result<(), Error> {
        let mut change = self.begin_change(&self.now, self.files.clone());
        let changed = Role::new(request, &mut change.files, &change.faults)?;
        for member in &self.now.members {
            let role = if member.id == id {
                &changed
            } else {
                &member.role
            };
            change.carry_member(member, role.clone(), &mut self.vm)?;
        }
        change.settle(&mut self.vm)?;
        self.commit(change);
        Ok(())
    }

    /// Goes back to tick 0, with every actor as if it had just been added, under the files that are
    /// running.
    ///
    /// # Errors
    /// If a body doesn't fit at its spawn, or a script fails.
    pub fn restart(&mut self) -> Result<(), Error> {
        let mut change = self.begin_change(&self.now, self.files.clone());
        change.snapshot.tick = 0;
        change.snapshot.shared = Shared::new(self.level(), &self.files.cast.cast);
        change
            .snapshot
            .start_things(&mut self.vm, &mut change.faults, false)?;
        for member in &self.now.members {
            change.spawn(member.id, member.role.clone(), &mut self.vm)?;
        }
        self.commit(change);
        Ok(())
    }
}
