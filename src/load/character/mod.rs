//! From a character file to a character.

#[cfg(feature = "workbench")]
mod catalogue;
#[cfg(feature = "workbench")]
mod dial;
mod extends;
pub(super) mod file;
mod hold;
mod jump;
mod overrides;
#[cfg(feature = "workbench")]
mod rewrite;
#[cfg(feature = "workbench")]
mod script_values;
mod scripts;
mod slips;
#[cfg(feature = "workbench")]
mod thing_values;
#[cfg(feature = "workbench")]
mod tunable;
mod tuning;

use crate::anim::Sprite;
use crate::error::Error;
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin, Project};
use crate::load::values::{DEFAULT_TILE, Scale};
use crate::load::yaml::Node;
use crate::sim::Character;
use crate::world::Level;

#[cfg(feature = "workbench")]
pub(crate) use dial::Dial;
use file::CharacterFile;
use overrides::Child;
use std::ops::RangeInclusive;
use std::sync::Arc;
#[cfg(feature = "workbench")]
pub(crate) use tunable::{Control, Home, Tunable, Tunables, TunedFile};

/// Who plays where nobody is named.
pub(crate) const DEFAULT_CHARACTER: &str = "hero";
const TICK_RATES: RangeInclusive<u32> = 10..=1000;

/// All that a character file describes.
#[derive(Clone, Debug)]
pub(crate) struct LoadedCharacter {
    pub name: String,
    pub character: Character,
    pub sprite: Arc<Sprite>,
}

impl Project {
    /// Loads a character with its scripts and the level's, and solves its jump for this level's
    /// tile size and `tick_rate` (10 to 1000).
    ///
    /// # Errors
    /// If a file is missing or has a mistake in it, or the tick rate is out of range.
    pub fn character(&self, name: &str, level: &Level, tick_rate: u32) -> Result<Character, Error> {
        Ok(Loader::new(self)
            .character(name, Some(level), tick_rate)?
            .character)
    }
}

pub(crate) fn check_tick_rate(tick_rate: u32) -> Result<(), Error> {
    if TICK_RATES.contains(&tick_rate) {
        return Ok(());
    }
    Err(Error::new(format!(
        "the tick rate must be from {} to {}, not {tick_rate}",
        TICK_RATES.start(),
        TICK_RATES.end()
    )))
}

impl Loader<'_> {
    /// The level gives the size of a tile, and its own scripts.
    pub fn character(
        &mut self,
        name: &str,
        level: Option<&Level>,
        tick_rate: u32,
    ) -> Result<LoadedCharacter, Error> {
        self.located(|loader| {
            let project = loader.project;
            // The overrides are opened first, so that they get the blame for a clash with the file.
            let child = loader.child_of(project.overrides_of(name))?;
            let origin = project.find(Folder::Characters, name, None)?;
            let node = loader.open(origin.clone())?;
            loader.character_from(origin.stem(), node, &child, level, tick_rate)
        })
    }

    /// Its `playable`, if it has or inherits one. A broken file has none.
    #[cfg(feature = "workbench")]
    pub fn playable(&mut self, name: &str) -> Option<bool> {
        let origin = self.project.find(Folder::Characters, name, None).ok()?;
        let node = self.open(origin).ok()?;
        Self::read::<CharacterFile>(&self.with_parents(node).ok()?)
            .ok()?
            .playable
    }

    /// The text of a file that gives this character from any folder: its own, or else one that
    /// extends it.
    #[cfg(feature = "workbench")]
    pub fn portable_character(&mut self, name: &str) -> Result<String, Error> {
        self.located(|loader| {
            let origin = loader.project.find(Folder::Characters, name, None)?;
            let node = loader.open(origin.clone())?;
            let names_others = ["extends", "scripts", "sprite"]
                .iter()
                .any(|key| node.get(key).is_some());
            if names_others && let Ok(path) = std::path::absolute(origin.path()) {
                let quoted = serde_json::json!(path.display().to_string());
                return Ok(format!("format: 1\nextends: {quoted}\n"));
            }
            // The schema's path is relative to the old folder.
            let lines = loader.document(node.location).text.lines();
            let kept = lines.filter(|line| !line.contains("$schema"));
            Ok(kept.map(|line| format!("{line}\n")).collect())
        })
    }

    pub(super) fn character_at(
        &mut self,
        origin: Origin,
        level: Option<&Level>,
        tick_rate: u32,
    ) -> Loaded<LoadedCharacter> {
        let name = origin.stem();
        let node = self.open(origin)?;
        self.character_from(name, node, &Child::default(), level, tick_rate)
    }

    pub(super) fn character_from(
        &mut self,
        name: String,
        node: Node,
        child: &Child,
        level: Option<&Level>,
        tick_rate: u32,
    ) -> Loaded<LoadedCharacter> {
        check_tick_rate(tick_rate)?;
        let mut node = self.with_parents(node)?;
        child.apply(&mut node, level)?;
        self.resolve_character(name, &node, child, level, tick_rate)
    }

    /// `node` has all that the character inherits, and `child` has been applied to it.
    fn resolve_character(
        &mut self,
        name: String,
        node: &Node,
        child: &Child,
        level: Option<&Level>,
        tick_rate: u32,
    ) -> Loaded<LoadedCharacter> {
        let file = Self::read::<CharacterFile>(node)?;
        let tile = level.map_or(DEFAULT_TILE, Level::tile);
        let scale = Scale { tile };
        let tuning = tuning::resolve(&file, node.location, scale, f64::from(tick_rate))?;
        for slip in slips::find(&file, &tuning) {
            self.warn(slip);
        }
        let mut scripts = self.scripts(node.get("scripts"), tile)?;
        if let Some(level) = level {
            scripts::add_level_scripts(&mut scripts, level, &child.parameters)?;
        }
        let sprite = self.sprite(file.sprite.unwrap_or_default(), scale)?.into();
        Ok(LoadedCharacter {
            name,
            character: Character::new(tuning, scripts),
            sprite,
        })
    }
}
