//! [`Game`]: the whole runtime without a window. Start at `tick.rs`.
//!
//! This file holds the type. Each of the others gives it one group of methods, or is a part of it.

mod actor;
mod carry;
mod commands;
mod draft;
mod drawing;
mod faults;
mod files;
mod ignored_press;
mod kept;
mod looks;
mod member;
mod moving_thing;
mod questions;
mod reload;
mod roster;
mod rounds;
mod saving;
mod scenery;
mod shared;
mod snapshot;
mod tick;

pub use actor::Actor;
pub use ignored_press::IgnoredPress;
#[cfg(feature = "workbench")]
#[cfg(feature = "workbench")]
pub(crate) use ignored_press::PressWatcher;
pub use member::ActorId;
pub use moving_thing::MovingThing;
pub use snapshot::Snapshot;

use crate::ai::MindCache;
use crate::error::Error;
use crate::load::Project;
use crate::sim::Vm;
use crate::world::Level;
use draft::Draft;
use faults::Faults;
use files::Files;
use looks::Reports;

/// A level with characters and bots in it, and the files that they came from.
///
/// ```
/// use pronk::{Game, Input, Project};
///
/// let mut game = Game::open(Project::embedded(), "playground", 60)?;
/// let hero = game.add("hero")?;
/// game.hold(hero, Input::default().stick(1.0, 0.0).jump(true))?;
/// game.tick()?;
/// assert!(game.actor(hero)?.events().contains("jump"));
/// # Ok::<(), pronk::Error>(())
/// ```
///
/// A call that returns an error has changed nothing. Every call that takes an [`ActorId`] refuses
/// one that is not in the game, and every call that takes a number refuses NaN and one out of
/// range.
pub struct Game {
    files: Files,
    /// All that ticks change.
    now: Snapshot,
    /// No id is used twice, even after going back in time, so a stale one never names another
    /// actor.
    next_id: u64,
    faults: Faults,
    vm: Vm,
    /// Room for a tick's work, with an entry for each member.
    drafts: Vec<Draft>,
    /// The same for the things that are characters.
    reports: Reports,
    /// The AI's graphs and searches. They follow from the minds, so no snapshot holds them.
    mind_cache: MindCache,
    /// It is made by the first `reload`, so a game that never reloads has no thread for it.
    #[cfg(feature = "watch")]
    watcher: Option<crate::load::Watcher>,
}

impl std::fmt::Debug for Game {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Game")
            .field("level", &self.level_name())
            .field("now", &self.now)
            .finish_non_exhaustive()
    }
}

impl Game {
    /// A game at tick 0 with nobody in it.
    /// `level` is a name or a path, and `tick_rate` is from 10 to 1000.
    ///
    /// # Errors
    /// If a file is missing or has a mistake in it, or a thing that is a character can't start.
    pub fn open(project: Project, level: &str, tick_rate: u32) -> Result<Self, Error> {
        Self::with_files(Files::open(&project, level, tick_rate)?)
    }

    /// As [`open`](Self::open), in a level that the game has built or loaded itself.
    ///
    /// # Errors
    /// If the tick rate is out of range, or a thing that is a character can't be loaded or start.
    pub fn with_level(project: Project, level: Level, tick_rate: u32) -> Result<Self, Error> {
        Self::with_files(Files::around(&project, level, tick_rate)?)
    }

    fn with_files(files: Files) -> Result<Self, Error> {
        let mut game = Self {
            now: Snapshot::empty(files.level.clone(), files.cast.clone(), files.tick_rate),
            files,
            next_id: 0,
            faults: Faults::default(),
            vm: Vm::new(),
            drafts: Vec::new(),
            reports: Reports::default(),
            mind_cache: MindCache::default(),
            #[cfg(feature = "watch")]
            watcher: None,
        };
        game.now
            .start_things(&mut game.vm, &mut game.faults, true)?;
        Ok(game)
    }

    /// Makes a change between two ticks. If a thing's script fails in it, nothing has changed.
    fn change_now<T>(
        &mut self,
        change: impl FnOnce(&mut Snapshot, &mut Vm, &mut Faults) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let has_things = !self.now.shared.bodies.is_empty();
        let before = has_things.then(|| (self.now.clone(), self.faults.clone()));
        let outcome = change(&mut self.now, &mut self.vm, &mut self.faults);
        if let (Err(_), Some(before)) = (&outcome, before) {
            (self.now, self.faults) = before;
        }
        outcome
    }

    /// How many ticks have run.
    pub fn tick_count(&self) -> u64 {
        self.now.tick
    }

    /// The ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        self.files.tick_rate
    }

    /// Where the files come from.
    /// Whatever is loaded through it counts for the next [`reload`](Self::reload).
    pub fn project(&self) -> &Project {
        &self.files.project
    }

    /// What looks wrong in the files of the level and the actors, though it didn't stop them from
    /// loading.
    pub fn warnings(&self) -> impl Iterator<Item = &Error> {
        let mut warnings: Vec<&Error> = self.files.level_warnings.iter().collect();
        for member in &self.now.members {
            for warning in &member.role.definition.warnings {
                // Several characters may extend the file at fault.
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        warnings.into_iter()
    }

    /// With `true`, a script that fails is switched off, and the call goes on without it.
    /// It is back once it or its parameters have changed.
    /// With `false`, the default, the call fails.
    pub fn tolerate_script_errors(&mut self, tolerate: bool) {
        self.faults.tolerated = tolerate;
    }

    /// The error of each script that is switched off, oldest first.
    pub fn script_errors(&self) -> impl ExactSizeIterator<Item = &Error> {
        self.faults.errors()
    }
}
