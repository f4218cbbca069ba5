//! Bot files: a character and a behaviour tree.

pub(super) mod file;
mod tree;

use crate::ai::Behaviour;
use crate::error::Error;
use crate::load::character::{DEFAULT_CHARACTER, LoadedCharacter};
use crate::load::level::{LoadedLevel, PlacedBot};
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin};
use crate::load::values::{DEFAULT_TILE, Scale};
use crate::world::Vector;
use file::BotFile;
use tree::TreeReader;

/// A bot, ready to be put into its level.
#[derive(Clone, Debug)]
pub(crate) struct BotPlan {
    pub name: String,
    pub character: LoadedCharacter,
    pub behaviour: Behaviour,
    pub spawn: Option<Vector>,
}

impl Loader<'_> {
    /// The level's own bots, and then those named.
    #[cfg(feature = "workbench")]
    pub fn bots(
        &mut self,
        loaded_level: &LoadedLevel,
        names: &[String],
        tick_rate: u32,
    ) -> Result<Vec<BotPlan>, Error> {
        let mut wanted = loaded_level.bots.clone();
        for name in names {
            let origin = self.project.find(Folder::Bots, name, None)?;
            wanted.push(PlacedBot {
                origin,
                spawn: None,
            });
        }
        let mut plans = Vec::new();
        for PlacedBot { origin, spawn } in wanted {
            let plan =
                self.located(|loader| loader.bot_at(origin, Some(loaded_level), tick_rate))?;
            plans.push(BotPlan { spawn, ..plan });
        }
        Ok(plans)
    }

    pub fn bot(
        &mut self,
        name: &str,
        level: &LoadedLevel,
        tick_rate: u32,
    ) -> Result<BotPlan, Error> {
        let origin = self.project.find(Folder::Bots, name, None)?;
        self.located(|loader| loader.bot_at(origin, Some(level), tick_rate))
    }

    /// The bot at this place in the level's list.
    pub fn level_bot(
        &mut self,
        index: usize,
        level: &LoadedLevel,
        tick_rate: u32,
    ) -> Result<BotPlan, Error> {
        let PlacedBot { origin, spawn } = level.bots[index].clone();
        let plan = self.located(|loader| loader.bot_at(origin, Some(level), tick_rate))?;
        Ok(BotPlan { spawn, ..plan })
    }

    /// Without a level, the names of zones and waypoints are not checked.
    pub(super) fn bot_at(
        &mut self,
        origin: Origin,
        loaded_level: Option<&LoadedLevel>,
        tick_rate: u32,
    ) -> Loaded<BotPlan> {
        let name = origin.stem();
        let node = self.open(origin)?;
        let file: BotFile = Self::read(&node)?;
        let tile = loaded_level.map_or(DEFAULT_TILE, |loaded| loaded.level.tile());
        let Some(tree) = &file.behaviour else {
            return Err(node
                .location
                .mistake("a bot needs a `behaviour`", "add `behaviour: chase`"));
        };
        let reader = TreeReader {
            loaded_level,
            scale: Scale { tile },
        };
        let behaviour = reader.behaviour(tree)?;
        let character = match &file.character {
            Some(name) => self.find(Folder::Characters, name)?,
            None => {
                let bot = Some(self.origin(node.location));
                self.project
                    .find(Folder::Characters, DEFAULT_CHARACTER, bot)?
            }
        };
        Ok(BotPlan {
            name,
            character: self.character_at(
                character,
                loaded_level.map(|loaded| &loaded.level),
                tick_rate,
            )?,
            behaviour,
            spawn: None,
        })
    }
}
