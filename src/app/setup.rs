//! What to load, and how to start.

use super::note::{note, note_warnings};
use crate::load::Loader;
use crate::tools::{Conditions, lint};
use crate::{ActorId, Error, Game, Project};

pub(crate) const DEFAULT_LEVEL: &str = "playground";
pub(crate) const DEFAULT_TICK_RATE: u32 = 60;

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub project: Project,
    pub character: String,
    pub level: String,
    pub tick_rate: u32,
    pub spawn: Option<[f64; 2]>,
    pub velocity: [f64; 2],
    /// Scripts that the character goes without.
    pub without: Vec<String>,
    /// Besides the level's own.
    pub bots: Vec<String>,
}

impl Setup {
    /// With the default for whatever the conditions leave out.
    pub fn new(project: Project, conditions: Conditions) -> Result<Self, Error> {
        let level = conditions
            .level
            .as_deref()
            .unwrap_or(DEFAULT_LEVEL)
            .to_owned();
        let character = match &conditions.character {
            Some(character) => character.clone(),
            None => Loader::new(&project).character_of_level(&level)?,
        };
        Ok(Self {
            project: conditions.applied_to(project, &character),
            character,
            level,
            tick_rate: conditions.tick_rate.unwrap_or(DEFAULT_TICK_RATE),
            spawn: conditions.spawn,
            velocity: conditions.velocity.unwrap_or_default(),
            without: conditions.without,
            bots: conditions.bots,
        })
    }

    /// The lines that make a tape play with this setup.
    pub fn tape_heading(&self) -> String {
        let conditions = Conditions {
            level: Some(self.level.clone()),
            tick_rate: Some(self.tick_rate),
            spawn: self.spawn,
            velocity: Some(self.velocity).filter(|&velocity| velocity != [0.0; 2]),
            without: self.without.clone(),
            bots: self.bots.clone(),
            ..Conditions::of_character(&self.project, &self.character)
        };
        conditions.to_string().trim_end().to_owned()
    }

    /// A game with only the character in it. Warnings go to stderr.
    pub fn open_alone(&self) -> Result<(Game, ActorId), Error> {
        let mut game = self.open_level()?;
        let player = self.add_player(&mut game)?;
        note_warnings(&game);
        self.note_things(&game, player);
        Ok((game, player))
    }

    /// Warns on stderr of the level's things that can't work for the player, and returns the first.
    pub(super) fn note_things(&self, game: &Game, player: ActorId) -> Option<Error> {
        let character = game.actor(player).ok()?.character();
        let warnings = lint(game.project(), &self.level, game.level(), character);
        for warning in &warnings {
            note(format_args!("warning: {warning}"));
        }
        warnings.into_iter().next()
    }

    pub fn add_player(&self, game: &mut Game) -> Result<ActorId, Error> {
        let player = game.add_at(&self.character, None, self.velocity)?;
        if !self.without.is_empty() {
            game.leave_out(player, &self.without)?;
        }
        Ok(player)
    }

    /// The game, with nobody in it yet.
    pub fn open_level(&self) -> Result<Game, Error> {
        let mut game = Game::open(self.project.clone(), &self.level, self.tick_rate)?;
        if let Some(spawn) = self.spawn {
            game.set_spawn(spawn)?;
        }
        Ok(game)
    }

    /// Adds the player, whose id it returns, and the bots.
    pub fn add_everyone(&self, game: &mut Game) -> Result<ActorId, Error> {
        let player = self.add_player(game)?;
        game.add_level_bots()?;
        for bot in &self.bots {
            game.add_bot(bot)?;
        }
        Ok(player)
    }
}
