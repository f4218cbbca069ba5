//! The files that a game runs on.
//! A change is made to a copy, which takes over only if all of it works.

use crate::ai::Behaviour;
use crate::error::Error;
use crate::load::{LoadedCast, LoadedCharacter, LoadedLevel, Loader, Project, check_tick_rate};
use crate::world::Level;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The file that an actor is made from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Source {
    Character(String),
    Bot(String),
    /// A place in the level's `bots`.
    LevelBot(usize),
}

/// What a source loads as. Actors of one source share it.
#[derive(Clone, Debug)]
pub(super) struct Definition {
    source: Source,
    pub name: String,
    pub loaded: LoadedCharacter,
    /// Only a bot has one.
    pub behaviour: Option<Behaviour>,
    /// Where the level puts its bot.
    pub spawn: Option<[f64; 2]>,
    pub warnings: Vec<Error>,
}

#[derive(Clone)]
pub(super) struct Files {
    pub project: Project,
    pub tick_rate: u32,
    /// The name or path that loads the level, unless the host handed it over.
    level_source: Option<String>,
    pub level: Arc<LoadedLevel>,
    pub cast: Arc<LoadedCast>,
    /// The host's spawn, in place of the level's own.
    spawn: Option<[f64; 2]>,
    definitions: Vec<Arc<Definition>>,
    pub level_warnings: Vec<Error>,
    /// It goes up with each change, so what was made under other files can be told.
    pub version: u64,
}

impl Files {
    pub fn open(project: &Project, level: &str, tick_rate: u32) -> Result<Self, Error> {
        let project = project.with_own_reads();
        let mut loader = Loader::new(&project);
        let loaded = loader.level(level)?;
        let level_warnings = loader.warnings;
        let files = Self {
            level_source: Some(level.to_owned()),
            level_warnings,
            ..Self::new(project, loaded, tick_rate)?
        };
        files.with_cast()
    }

    pub fn around(project: &Project, level: Level, tick_rate: u32) -> Result<Self, Error> {
        let level = overridden(project, level)?;
        Self::new(project.with_own_reads(), nameless(level), tick_rate)?.with_cast()
    }

    fn new(project: Project, level: LoadedLevel, tick_rate: u32) -> Result<Self, Error> {
        check_tick_rate(tick_rate)?;
        Ok(Self {
            project,
            tick_rate,
            level_source: None,
            level: Arc::new(level),
            cast: Arc::default(),
            spawn: None,
            definitions: Vec::new(),
            level_warnings: Vec::new(),
            version: 0,
        })
    }

    /// With the characters of the level's things read again.
    fn with_cast(mut self) -> Result<Self, Error> {
        if self.cast.cast.is_empty() && self.level.level.geometry.things.characters.is_empty() {
            return Ok(self);
        }
        let mut loader = Loader::new(&self.project);
        self.cast = Arc::new(loader.cast(&self.level.level, self.tick_rate)?);
        for warning in loader.warnings {
            if !self.level_warnings.contains(&warning) {
                self.level_warnings.push(warning);
            }
        }
        Ok(self)
    }

    /// With the level read again from `project`.
    /// Each character and bot is, when it is next asked for.
    pub fn read_again(&self, project: Project) -> Result<Self, Error> {
        let mut files = Self {
            project,
            definitions: Vec::new(),
            ..self.next_version()
        };
        if let Some(source) = &self.level_source {
            let mut loader = Loader::new(&files.project);
            files.level = Arc::new(loader.level(source)?);
            files.level_warnings = loader.warnings;
        } else {
            files.follow_things(&self.project)?;
        }
        let files = files.with_cast()?;
        Ok(match self.spawn {
            Some(spawn) => files.with_spawn(spawn),
            None => files,
        })
    }

    pub fn with_level(&self, level: Level) -> Result<Self, Error> {
        let level = overridden(&self.project, level)?;
        let mut files = self.next_version();
        // A character depends only on the size of a tile and on the level's scripts, but a bot
        // names the level's places.
        let old = &self.level.level;
        let is_alike =
            level.tile() == old.tile() && level.scripts.is_none() && old.scripts.is_none();
        files
            .definitions
            .retain(|definition| is_alike && definition.behaviour.is_none());
        files.level_warnings.clear();
        files.level_source = None;
        files.level = Arc::new(nameless(level));
        files.spawn = None;
        files.with_cast()
    }

    /// With another project that differs only in the overrides of one source.
    pub fn with_overridden(&self, source: &Source, project: Project) -> Result<Self, Error> {
        let mut files = self.next_version();
        files.project = project;
        files.follow_things(&self.project)?;
        files
            .definitions
            .retain(|definition| definition.source != *source);
        files.with_cast()
    }

    /// Changes the level's things, if their overrides are no longer those of the `earlier` project.
    fn follow_things(&mut self, earlier: &Project) -> Result<(), Error> {
        if self.project.thing_overrides() != earlier.thing_overrides() {
            let level = Loader::new(&self.project).overridden_level(&self.level.level)?;
            Arc::make_mut(&mut self.level).level = level;
            // A bot names the level's places.
            self.definitions.retain(|it| it.behaviour.is_none());
        }
        Ok(())
    }

    pub fn with_spawn(&self, spawn: [f64; 2]) -> Self {
        let mut files = self.next_version();
        Arc::make_mut(&mut files.level).level = self.level.level.with_spawn(spawn);
        files.spawn = Some(spawn);
        files
    }

    fn next_version(&self) -> Self {
        Self {
            version: self.version + 1,
            ..self.clone()
        }
    }

    /// Whether a source is in use or is one of the project's own, as opposed to any path at all.
    pub fn knows(&self, source: &Source) -> bool {
        let is_listed = match source {
            Source::Character(name) => self.project.character_names().contains(name),
            Source::Bot(name) => self.project.bot_names().contains(name),
            Source::LevelBot(index) => *index < self.level.bot_count(),
        };
        is_listed || self.loaded(source).is_some()
    }

    fn loaded(&self, source: &Source) -> Option<&Arc<Definition>> {
        self.definitions
            .iter()
            .find(|definition| definition.source == *source)
    }

    /// Loads a source, the first time that it is asked for.
    pub fn definition(&mut self, source: &Source) -> Result<Arc<Definition>, Error> {
        if let Some(definition) = self.loaded(source) {
            return Ok(definition.clone());
        }
        // A level's bots of one file share their character, and so its Lua and its surface graph.
        if let Source::LevelBot(index) = *source
            && let (model, spawn) = self.level.bot_model(index)
            && model != index
        {
            let model = self.definition(&Source::LevelBot(model))?;
            let definition = Arc::new(Definition {
                source: source.clone(),
                spawn,
                ..Definition::clone(&model)
            });
            self.definitions.push(definition.clone());
            return Ok(definition);
        }
        // Reading a file again must not hide that it has changed under those who read it before.
        let project = self.project.with_own_reads();
        let outcome = self.load(Loader::new(&project), source);
        self.project.add_reads_of(&project);
        let definition = Arc::new(outcome?);
        self.definitions.push(definition.clone());
        Ok(definition)
    }

    fn load(&self, mut loader: Loader, source: &Source) -> Result<Definition, Error> {
        let bot = match source {
            Source::Character(name) => {
                let loaded = loader.character(name, Some(&self.level.level), self.tick_rate)?;
                loader
                    .warnings
                    .extend(self.level.curve_warning(&loaded.character));
                return Ok(Definition {
                    source: source.clone(),
                    name: loaded.name.clone(),
                    loaded,
                    behaviour: None,
                    spawn: None,
                    warnings: loader.warnings,
                });
            }
            Source::Bot(name) => loader.bot(name, &self.level, self.tick_rate)?,
            Source::LevelBot(index) => loader.level_bot(*index, &self.level, self.tick_rate)?,
        };
        Ok(Definition {
            source: source.clone(),
            name: bot.name,
            loaded: bot.character,
            behaviour: Some(bot.behaviour),
            spawn: bot.spawn.map(Into::into),
            warnings: loader.warnings,
        })
    }
}

/// A level that is handed over stays as it is, unless the project overrides things.
fn overridden(project: &Project, level: Level) -> Result<Level, Error> {
    if project.thing_overrides().is_empty() {
        return Ok(level);
    }
    Loader::new(project).overridden_level(&level)
}

fn nameless(level: Level) -> LoadedLevel {
    LoadedLevel::plain("level".to_owned(), level)
}
