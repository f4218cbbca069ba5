//! Trying values in a running game, saving them to the character's or the level's file, and undoing
//! that.

use super::save::{cannot_write, save};
use crate::error::Error;
use crate::game::{ActorId, Game, MovingThing};
use crate::load::{
    Home, Loader, Override, Project, Tunable, Tunables, TunedFile, is_key_of_things,
};
use std::fs;

/// Keys and their values, as `--set` takes them. An empty value takes an override away.
pub(super) type Changes = Vec<(String, String)>;

/// The values of one character, which is an actor's or else some things'.
pub(crate) struct Tuner {
    actor: Option<ActorId>,
    /// The name or path that loads the character.
    character: String,
    /// The one that loads the level, unless that was handed over.
    level: Option<String>,
    /// The name of the things whose place is among the values.
    thing: Option<String>,
    tunables: Tunables,
    trial: Option<Trial>,
    /// What a built-in character has been given, which no file holds yet.
    unsaved: Changes,
    /// The latest is last.
    history: Vec<Step>,
}

/// Values that are in the game, and neither kept nor dropped yet.
struct Trial {
    changes: Changes,
    /// The game's overrides before it.
    earlier: Changes,
    /// The file that they belong in, as it was then.
    file: TunedFile,
    home: Home,
}

/// How to take back one kept change.
struct Step {
    key: String,
    home: Home,
    overrides: Changes,
    unsaved: Changes,
    written: Option<Written>,
}

struct Written {
    before: TunedFile,
    after: Vec<u8>,
}

impl Tuner {
    pub fn new(
        game: &Game,
        actor: Option<ActorId>,
        character: &str,
        level: Option<&str>,
    ) -> Result<Self, Error> {
        Ok(Self {
            actor,
            character: character.to_owned(),
            level: level.map(str::to_owned),
            thing: None,
            tunables: read(game, actor, character, level, None)?,
            trial: None,
            unsaved: Vec::new(),
            history: Vec::new(),
        })
    }

    /// Reads the values again, after a reload or in another game.
    pub fn resume(
        &mut self,
        game: &Game,
        actor: Option<ActorId>,
        level: Option<&str>,
    ) -> Result<(), Error> {
        self.actor = actor;
        if self.level.as_deref() != level {
            self.level = level.map(str::to_owned);
            self.thing = None;
            for step in &mut self.history {
                step.overrides.retain(|(key, _)| !is_key_of_things(key));
            }
        }
        self.refresh(game)
    }

    /// The place of the things of this name is listed from the next `resume`.
    pub fn choose_thing(&mut self, name: Option<&str>) {
        self.thing = name.map(str::to_owned);
    }

    pub fn tunables(&self) -> &Tunables {
        &self.tunables
    }

    pub fn is_trying(&self) -> bool {
        self.trial.is_some()
    }

    #[cfg(feature = "panel")]
    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    fn refresh(&mut self, game: &Game) -> Result<(), Error> {
        let (level, thing) = (self.level.as_deref(), self.thing.as_deref());
        let mut tunables = read(game, self.actor, &self.character, level, thing)?;
        tunables.keep_places_of(&self.tunables);
        self.tunables = tunables;
        Ok(())
    }

    /// Puts a value into the game, and into no file. One that is refused changes nothing.
    pub fn try_value(&mut self, game: &mut Game, value: &Tunable, text: &str) -> Result<(), Error> {
        let earlier = match &self.trial {
            Some(trial) => trial.earlier.clone(),
            None => self.overrides(game),
        };
        let changes = value.changes(text);
        self.set_overrides(game, &laid_over(&earlier, &changes))?;
        let is_it =
            |thing: &MovingThing| game.character_of(thing.id()) == Some(self.character.as_str());
        let character = match self.actor {
            Some(actor) => Some(game.actor(actor)?.character()),
            None => game.moving_things().find(is_it).map(|it| it.character()),
        };
        if let Some(character) = character {
            self.tunables.follow(character);
        }
        let file = match self.trial.take() {
            Some(trial) => trial.file,
            None => self.tunables.file_of(value).clone(),
        };
        self.trial = Some(Trial {
            changes,
            earlier,
            file,
            home: value.home,
        });
        Ok(())
    }

    /// Writes what is being tried to its file.
    /// If that fails, the game goes back to the file's value.
    pub fn keep(&mut self, game: &mut Game) -> Result<(), Error> {
        let Some(trial) = self.trial.take() else {
            return Ok(());
        };
        let mut step = Step {
            key: trial.changes[0].0.clone(),
            home: trial.home,
            overrides: trial.earlier.clone(),
            unsaved: self.unsaved.clone(),
            written: None,
        };
        let awaits_copy = trial.file.is_built_in && trial.home == Home::Character;
        if awaits_copy {
            self.unsaved = laid_over(&self.unsaved, &trial.changes);
        }
        if awaits_copy || trial.home == Home::Nowhere {
            self.history.push(step);
            return self.refresh(game);
        }
        match self.write(game, &trial) {
            Ok(written) => {
                let overrides = without(&trial.earlier, &trial.changes);
                let adopted = self.adopt(game, &overrides, Some(&written), trial.home);
                if written.before.bytes != written.after {
                    step.written = Some(written);
                    self.history.push(step);
                }
                adopted?;
                self.refresh(game)
            }
            Err(error) => {
                // If the file is broken now, its own error is on show, and this one says more.
                _ = self.set_overrides(game, &trial.earlier);
                _ = self.refresh(game);
                Err(error)
            }
        }
    }

    /// Takes back the last change that was kept, and gives its key.
    pub fn undo(&mut self, game: &mut Game) -> Result<Option<String>, Error> {
        if self.is_trying() {
            self.keep(game)?;
        }
        let Some(step) = self.history.pop() else {
            return Ok(None);
        };
        let mut saved = None;
        if let Some(written) = &step.written {
            let reverse = Written {
                before: TunedFile {
                    bytes: written.after.clone(),
                    ..written.before.clone()
                },
                after: written.before.bytes.clone(),
            };
            if let Err(error) = reverse.save(game) {
                // The editor's own undo may yet bring the file back to where this step applies.
                self.history.push(step);
                return Err(error);
            }
            saved = Some(reverse);
        }
        self.adopt(game, &step.overrides, saved.as_ref(), step.home)?;
        self.unsaved = step.unsaved;
        self.refresh(game)?;
        Ok(Some(step.key))
    }

    /// Gives a built-in character a file of its own, with what has been changed so far.
    pub fn save_copy(&mut self, game: &mut Game) -> Result<(), Error> {
        let path = &self.tunables.own.path;
        let bytes = self.rewritten(game, &self.tunables.own.bytes, &self.unsaved)?;
        if path.exists() {
            return Err(changed_meanwhile(&self.tunables.own.label));
        }
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(|error| cannot_write(path, &error))?;
        }
        save(path, &bytes)?;
        self.set_overrides(game, &without(&self.overrides(game), &self.unsaved))?;
        self.unsaved.clear();
        self.history.clear();
        self.refresh(game)
    }

    fn write(&self, game: &Game, trial: &Trial) -> Result<Written, Error> {
        let TunedFile { bytes, label, .. } = &trial.file;
        let rewritten =
            |earlier: &Changes| self.rewritten(game, bytes, &laid_over(earlier, &trial.changes));
        let after = match &self.level {
            Some(level) if trial.home == Home::Level => {
                let project = game.project().with_own_reads();
                let changes = as_overrides(&trial.changes);
                Loader::new(&project).level_rewritten(level, bytes, &changes, game.level().tile())
            }
            _ => match rewritten(&Vec::new()) {
                Err(_) if rewritten(&trial.earlier).is_ok() => Err(needs_overrides(label)),
                outcome => outcome,
            },
        };
        let written = Written {
            before: trial.file.clone(),
            after: after?,
        };
        if *bytes != written.after {
            written.save(game)?;
        }
        Ok(written)
    }

    fn rewritten(&self, game: &Game, bytes: &[u8], changes: &Changes) -> Result<Vec<u8>, Error> {
        let changes = as_overrides(changes);
        let project = game.project().with_own_reads();
        let rate = game.tick_rate();
        Loader::new(&project).rewritten(&self.character, bytes, &changes, game.level(), rate)
    }

    fn overrides(&self, game: &Game) -> Changes {
        let overrides = game.project().overrides_around(&self.character);
        let as_pair = |it: &Override| (it.key.clone(), it.value.clone());
        overrides.iter().map(as_pair).collect()
    }

    /// Has the game take up a save, with these overrides. A level's file is read again in the same
    /// step, or else a thing would be back in its old place, or twice as far, until the next reload.
    /// So is a page's file, which nothing watches.
    fn adopt(
        &self,
        game: &mut Game,
        overrides: &Changes,
        saved: Option<&Written>,
        home: Home,
    ) -> Result<(), Error> {
        let is_read_now = |it: &&Written| home == Home::Level || it.before.is_in_page;
        let Some(Written { before, after }) = saved.filter(is_read_now) else {
            return self.set_overrides(game, overrides);
        };
        let mut project = game.project().clone().without_thing_overrides();
        if !before.is_on_disk() {
            project = project.with_bytes(&before.label, after.clone());
        }
        game.set_project_in_place(project.with_overrides(&self.character, overrides.clone()))
    }

    fn set_overrides(&self, game: &mut Game, overrides: &Changes) -> Result<(), Error> {
        let pairs = overrides.iter().map(|(key, value)| (key, value));
        match self.actor {
            Some(actor) => game.set_overrides(actor, pairs),
            None => game.set_cast_overrides(&self.character, pairs),
        }
    }
}

impl Written {
    /// Replaces the file only if it still holds what it did. One that is not on disk is left to
    /// `adopt`.
    fn save(&self, game: &Game) -> Result<(), Error> {
        let TunedFile { path, label, .. } = &self.before;
        if self.before.is_built_in {
            return Ok(());
        }
        let present = match self.before.is_in_page {
            true => game.project().page_file(label).to_owned(),
            false => fs::read(path).map_err(|error| cannot_write(path, &error))?,
        };
        if present != self.before.bytes {
            return Err(changed_meanwhile(label));
        }
        if self.before.is_on_disk() {
            save(path, &self.after)?;
        }
        Ok(())
    }
}

/// The project without its overrides of things, which were for the level that is being left.
pub(crate) fn for_another_level(project: &Project) -> Project {
    project.clone().without_thing_overrides()
}

fn as_overrides(changes: &Changes) -> Vec<Override> {
    let as_override = |(key, value): &(String, String)| Override::new(key, value);
    changes.iter().map(as_override).collect()
}

fn needs_overrides(label: &str) -> Error {
    Error::new("this value goes with others that only `--set` gives, so it can't be saved alone")
        .help("write those in the file, and start without `--set`")
        .in_file(label)
}

fn changed_meanwhile(label: &str) -> Error {
    Error::new("the file was edited meanwhile, so it is left as it is").in_file(label)
}

fn read(
    game: &Game,
    actor: Option<ActorId>,
    character: &str,
    level: Option<&str>,
    thing: Option<&str>,
) -> Result<Tunables, Error> {
    // Reading through the game's own project would hide a save from the next reload.
    let project = game.project().with_own_reads();
    let mut tunables =
        Loader::new(&project).tunables(character, game.level(), level, thing, game.tick_rate())?;
    if actor.is_none() {
        // A thing's box is its `rect`, and the level's scripts don't run for it.
        tunables.values.retain(|value| {
            value.is_of_a_thing() || (value.home == Home::Character && value.group != "body")
        });
    }
    Ok(tunables)
}

fn without(earlier: &Changes, changes: &Changes) -> Changes {
    let is_replaced = |key: &str| {
        let covers = |(other, _): &(String, String)| {
            key == other
                || key
                    .strip_prefix(other)
                    .is_some_and(|rest| rest.starts_with('.'))
        };
        changes.iter().any(covers)
    };
    let mut kept = earlier.clone();
    kept.retain(|(key, _)| !is_replaced(key));
    kept
}

fn laid_over(earlier: &Changes, changes: &Changes) -> Changes {
    let mut all = [without(earlier, changes), changes.clone()].concat();
    all.retain(|(_, value)| !value.is_empty());
    all
}
