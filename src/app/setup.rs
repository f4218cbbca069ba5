//! What to load, and how to start.

use super::note::note_warnings;
use crate::{ActorId, Error, Game, Project};

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub project: Project,
    pub character: String,
    pub level: String,
    pub tick_rate: u32,
    pub spawn: Option<[f64; 2]>,
    pub velocity: [f64; 2],
    /// Besides the level's own.
    pub bots: Vec<String>,
}

impl Setup {
    /// The command line that gives this setup.
    pub fn flags(&self) -> String {
        let mut flags = format!(
            "-c {} -l {} --tick-rate {}",
            self.character, self.level, self.tick_rate
        );
        flags += &crate::tools::set_flags(&self.project, &self.character);
        if let Some([x, y]) = self.spawn {
            flags += &format!(" --spawn {x},{y}");
        }
        let [vx, vy] = self.velocity;
        if vx != 0.0 || vy != 0.0 {
            flags += &format!(" --velocity {vx},{vy}");
        }
        flags
    }

    /// A game with only the character in it. Warnings go to stderr.
    pub fn open_alone(&self) -> Result<(Game, ActorId), Error> {
        let mut game = self.open_level()?;
        let player = game.add_at(&self.character, None, self.velocity)?;
        note_warnings(&game);
        Ok((game, player))
    }

    /// The game, with nobody in it yet.
    pub(super) fn open_level(&self) -> Result<Game, Error> {
        let mut game = Game::open(self.project.clone(), &self.level, self.tick_rate)?;
        if let Some(spawn) = self.spawn {
            game.set_spawn(spawn)?;
        }
        Ok(game)
    }

    /// Adds the player, whose id it returns, and the bots.
    pub(super) fn add_everyone(&self, game: &mut Game) -> Result<ActorId, Error> {
        let player = game.add_at(&self.character, None, self.velocity)?;
        game.add_level_bots()?;
        for bot in &self.bots {
            game.add_bot(bot)?;
        }
        Ok(player)
    }
}
