//! From a level file to a level.

#[cfg(feature = "workbench")]
mod blame;
mod cast;
pub(super) mod file;
mod import;
mod legend;
mod map;
mod misplaced;
mod things;
mod waypoints;

use crate::ai::Waypoints;
use crate::error::Error;
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin, Project};
use crate::load::values::{DEFAULT_TILE, Range, Scale};
use crate::load::yaml::{At, Node};
use crate::sim::Character;
use crate::world::{Blueprint, Level, Vector};
#[cfg(feature = "workbench")]
pub(crate) use blame::ThingWarning;
pub(crate) use cast::LoadedCast;
use file::{ImportFile, LetterKindFile, LevelFile, ZoneKindFile};
pub(super) use import::is_editor_map;
use import::{Imported, Setting};
pub(super) use things::read_prop;

/// It leaves room among a game's actors for players.
const MOST_BOTS: usize = 1000;
const TILE_SIZES: Range = Range::between(0.01, 1e5);

/// All that a level file describes.
#[derive(Clone, Debug)]
pub(crate) struct LoadedLevel {
    pub name: String,
    pub level: Level,
    /// The character that it is made for.
    character: Option<String>,
    /// The bottom centre of each, and its text.
    pub signs: Vec<(Vector, String)>,
    pub waypoints: Waypoints,
    pub(super) bots: Vec<PlacedBot>,
    tightest_bowl: Option<Bowl>,
    /// For an import without a `scale`: the side of its cells, and the warning for a body that they
    /// dwarf.
    unscaled: Option<(f64, Error)>,
}

/// A bot that a level names. It is loaded later, when the tick rate is known.
#[derive(Clone, Debug)]
pub(super) struct PlacedBot {
    pub origin: Origin,
    /// `None` for the level's own spawn.
    pub spawn: Option<Vector>,
}

/// A curve that a character rides on the inside.
#[derive(Clone, Debug)]
struct Bowl {
    radius: f64,
    /// For a body that is larger than the radius.
    warning: Error,
}

impl LoadedLevel {
    /// A level with nothing but its geometry.
    pub fn plain(name: String, level: Level) -> Self {
        Self {
            name,
            level,
            character: None,
            signs: Vec::new(),
            waypoints: Waypoints::default(),
            bots: Vec::new(),
            tightest_bowl: None,
            unscaled: None,
        }
    }

    pub fn bot_count(&self) -> usize {
        self.bots.len()
    }

    /// The place in the list of the first bot that is made from the same file as this one, and this
    /// one's spawn.
    pub fn bot_model(&self, index: usize) -> (usize, Option<[f64; 2]>) {
        let bot = &self.bots[index];
        let first = self
            .bots
            .iter()
            .position(|other| other.origin.label() == bot.origin.label());
        (first.unwrap_or(index), bot.spawn.map(Into::into))
    }

    /// The name or path that loads the character that the level is made for.
    pub fn intended_character(&self) -> Option<&str> {
        self.character.as_deref()
    }

    /// A warning if an imported map's tiles are far larger than this character.
    #[cfg(feature = "workbench")]
    pub fn scale_warning(&self, character: &Character) -> Option<Error> {
        let (cell, warning) = self.unscaled.as_ref()?;
        let [width, height] = character.size();
        (*cell >= import::DWARFING_CELL * width.max(height)).then(|| warning.clone())
    }

    /// A warning if a curve is too tight for this character to ride.
    pub fn curve_warning(&self, character: &Character) -> Option<Error> {
        let bowl = self.tightest_bowl.as_ref()?;
        let [width, height] = character.size();
        let side = width.max(height);
        if bowl.radius >= side {
            return None;
        }
        let help = format!("a body of {width} x {height} px needs a radius of at least {side} px");
        Some(bowl.warning.clone().help(help))
    }
}

fn setting_of(file: &LevelFile, tile: f64) -> Setting {
    let mut zones = file.zones.iter().flatten();
    let mut letters = file.legend.iter().flat_map(|legend| legend.values());
    let in_map = |symbol| {
        file.map
            .as_ref()
            .is_some_and(|map| map.value.contains(symbol))
    };
    Setting {
        tile,
        has_map: file.map.is_some(),
        has_spawn: file.spawn.is_some() || in_map('P'),
        has_goal: in_map('G')
            || zones.any(|zone| zone.value.kind == Some(ZoneKindFile::Goal))
            || letters.any(|letter| letter.value.kind == Some(LetterKindFile::Goal)),
    }
}

impl Project {
    /// Loads a YAML level, or a Tiled or LDtk file.
    ///
    /// # Errors
    /// If a file is missing or has a mistake in it.
    pub fn level(&self, name: &str) -> Result<Level, Error> {
        Ok(Loader::new(self).level(name)?.level)
    }
}

impl Loader<'_> {
    pub fn level(&mut self, name: &str) -> Result<LoadedLevel, Error> {
        let origin = self.project.find(Folder::Levels, name, None)?;
        let mut loaded = self.located(|loader| loader.level_at(origin))?;
        loaded.level = self.overridden_level(&loaded.level)?;
        Ok(loaded)
    }

    /// Who plays a level where nobody is named: its own `character`, or else the default.
    #[cfg(feature = "workbench")]
    pub fn character_of_level(&mut self, name: &str) -> Result<String, Error> {
        self.located(|loader| {
            let root = loader.level_root(name)?;
            let written = root.as_ref().and_then(|root| root.get("character"));
            // Loading the level explains a value of the wrong kind.
            match written.filter(|node| node.text().is_some()) {
                Some(node) => loader.character_name(&Self::read(node)?),
                None => Ok(super::character::DEFAULT_CHARACTER.to_owned()),
            }
        })
    }

    /// A level's YAML. An editor's map has none.
    #[cfg(feature = "workbench")]
    pub(super) fn level_root(&mut self, name: &str) -> Loaded<Option<Node>> {
        let origin = self.project.find(Folder::Levels, name, None)?;
        if is_editor_map(&origin) {
            return Ok(None);
        }
        self.open(origin).map(Some)
    }

    pub(super) fn level_at(&mut self, origin: Origin) -> Loaded<LoadedLevel> {
        let name = origin.stem();
        if is_editor_map(&origin) {
            let imported = self.import(&origin, &ImportFile::default(), None, Setting::NONE)?;
            let mut level = imported.blueprint.build(DEFAULT_TILE);
            level.spawn_error = Level::no_room_at_spawn().in_file(&origin.label());
            let mut loaded = LoadedLevel::plain(name, level);
            loaded.unscaled = imported.unscaled;
            return Ok(loaded);
        }
        let node = self.open(origin)?;
        self.level_from(name, &node)
    }

    pub(super) fn level_from(&mut self, name: String, node: &Node) -> Loaded<LoadedLevel> {
        let node = &*import::without_blank_lists(node);
        if let Some(map) = node.get("map") {
            self.check_map_is_block(map)?;
        }
        let file: LevelFile =
            Self::read(node).map_err(|mistake| misplaced::explain(node, mistake))?;
        self.warn_of_keys_in_props(node);
        let default_scale = Scale { tile: DEFAULT_TILE };
        let tile = default_scale.or("tile", &file.tile, TILE_SIZES, DEFAULT_TILE)?;
        let scale = Scale { tile };

        let Imported {
            mut blueprint,
            unscaled,
        } = match &file.import {
            Some(At { value: import, .. }) => self.import(
                &self.find_path(&import.file)?,
                import,
                node.get("import"),
                setting_of(&file, tile),
            )?,
            None => Imported::default(),
        };
        let spawn_error = self.add_map_and_spawn(&file, node, scale, &mut blueprint)?;
        for shape in node.get("shapes").map_or(&[][..], Node::items) {
            things::add_shape(shape, scale, &mut blueprint)?;
        }
        for zone in node.get("zones").map_or(&[][..], Node::items) {
            self.add_zone(zone, scale, &mut blueprint)?;
        }
        let mut level = blueprint.build(tile);
        self.give_scripts(&mut level, node.get("scripts"))?;
        self.note_cast(&mut level)?;
        let typed_shapes = file.shapes.as_deref().unwrap_or_default();
        level.spawn_error = spawn_error.unwrap_or_else(|| {
            Level::no_room_at_spawn().in_file(&self.origin(node.location).label())
        });

        let mut loaded = LoadedLevel::plain(name, level);
        loaded.unscaled = unscaled;
        if let Some(name) = &file.character {
            loaded.character = Some(self.character_name(name)?);
        }
        for sign in file.signs.iter().flatten() {
            let position = scale.point("at", &sign.at)?;
            loaded.signs.push((position, sign.text.clone()));
        }
        loaded.waypoints = waypoints::resolve(&file, scale)?;
        if let Some(extra) = file.bots.iter().flatten().nth(MOST_BOTS) {
            return Err(extra.bot.location.mistake(
                format!("a level has at most {MOST_BOTS} bots"),
                "make enemies things with a `character`, which need no planner",
            ));
        }
        for placed in file.bots.iter().flatten() {
            let origin = self.find(Folder::Bots, &placed.bot)?;
            let spawn = match &placed.spawn {
                Some(spawn) => Some(scale.point("spawn", spawn)?),
                None => None,
            };
            loaded.bots.push(PlacedBot { origin, spawn });
        }
        if let Some((radius, mistake)) = things::tightest_bowl(&loaded.level, typed_shapes, scale) {
            let warning = self.locate(mistake);
            loaded.tightest_bowl = Some(Bowl { radius, warning });
        }
        Ok(loaded)
    }

    /// If the file has a spawn, returns the error for a body that doesn't fit there, with the
    /// spawn's line.
    fn add_map_and_spawn(
        &mut self,
        file: &LevelFile,
        node: &Node,
        scale: Scale,
        blueprint: &mut Blueprint,
    ) -> Loaded<Option<Error>> {
        let legend = self.legend(node, scale)?;
        let mut error_in_map = None;
        if let Some(map) = &file.map
            && let Some(row) = self.add_map(map, legend, scale.tile, blueprint)?
        {
            error_in_map = Some(self.at_row(map, row, Level::no_room_at_spawn()));
        }
        let Some(spawn) = &file.spawn else {
            return Ok(error_in_map);
        };
        if error_in_map.is_some() {
            self.warn(spawn.location.mistake(
                "the level has both a `spawn` and a `P` in its map, and `spawn` wins",
                "keep one of them",
            ));
        }
        blueprint.spawn = Some(scale.point("spawn", &spawn.value)?);
        let mistake = spawn.location.blame(Level::no_room_at_spawn());
        Ok(Some(self.locate(mistake)))
    }

    /// What finds the same character later.
    /// A path in the file is relative to the file, so it is given in full.
    fn character_name(&self, name: &At<String>) -> Loaded<String> {
        let origin = match self.find(Folder::Characters, name) {
            // A page that was exported for another character doesn't hold this one.
            #[cfg(feature = "workbench")]
            Err(_) if self.project.is_in_page() => return Ok(name.value.clone()),
            found => found?,
        };
        let is_path = std::path::Path::new(&name.value).extension().is_some();
        Ok(if is_path {
            origin.label()
        } else {
            name.value.clone()
        })
    }
}
