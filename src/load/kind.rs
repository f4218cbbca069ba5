//! Telling what a file is from what is in it, and loading it as that.

use super::character::LoadedCharacter;
use super::disk::LARGEST_FILE;
use super::level::LoadedLevel;
use super::loader::{Loaded, Loader};
use super::project::Origin;
use super::scenario::Defaults;
use super::schema::schema_of;
use super::text::has_json_key;
use super::values::Scale;
use super::yaml::Node;
use super::{bot, character, controls, level, scenario};
use crate::error::{Error, closest};
use crate::script::Script;

/// How much a top-level key counts towards a kind.
/// A misspelt one counts too, so that its error comes from the right kind.
const KNOWN_KEY_SCORE: usize = 3;
const MISSPELT_KEY_SCORE: usize = 1;
/// Looking for a near match is slow, so only this many keys are scored.
const MOST_KEYS: usize = 64;

/// A file of whichever kind it turned out to be.
pub(crate) enum AnyFile {
    Character(Box<LoadedCharacter>),
    Level {
        loaded: Box<LoadedLevel>,
        label: String,
    },
    Script(Script),
    /// A valid file with nothing more to look into, and what it is called.
    Other(&'static str),
}

impl AnyFile {
    pub fn kind_name(&self) -> &'static str {
        match self {
            Self::Character(_) => Kind::Character.name(),
            Self::Level { .. } => Kind::Level.name(),
            Self::Script(_) => "script",
            Self::Other(name) => name,
        }
    }
}

/// The kinds of YAML file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Character,
    Level,
    Bot,
    Scenarios,
    Controls,
}

impl Kind {
    pub const ALL: [Self; 5] = [
        Self::Character,
        Self::Level,
        Self::Bot,
        Self::Scenarios,
        Self::Controls,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Level => "level",
            Self::Bot => "bot",
            Self::Scenarios => "scenarios",
            Self::Controls => "controls",
        }
    }

    /// The top-level keys that give it away.
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Character => &[
                "jump",
                "extends",
                "body",
                "integrator",
                "run",
                "fall",
                "assists",
                "momentum",
                "sprite",
                "scripts",
            ],
            Self::Level => &[
                "map",
                "tile",
                "spawn",
                "shapes",
                "zones",
                "import",
                "signs",
                "legend",
                "scripts",
                "waypoints",
                "links",
                "bots",
            ],
            Self::Bot => &["behaviour"],
            Self::Scenarios => &["tests"],
            Self::Controls => &["keyboard", "gamepad", "dead_zone"],
        }
    }

    fn score(self, root: &Node) -> usize {
        let mut score = 0;
        for (key, _) in root.entries().iter().take(MOST_KEYS) {
            if self.keys().contains(&key.as_str()) {
                score += KNOWN_KEY_SCORE;
            } else if key != "format" && closest(key, self.keys().iter().copied()).is_some() {
                score += MISSPELT_KEY_SCORE;
            }
        }
        score
    }

    /// The kind with the best score, and the first of those that tie.
    fn of(root: &Node) -> Option<Self> {
        let mut best = None;
        let mut best_score = 0;
        for kind in Self::ALL {
            let score = kind.score(root);
            if score > best_score {
                best = Some(kind);
                best_score = score;
            }
        }
        best
    }

    pub fn schema(self) -> serde_json::Value {
        let mut schema = match self {
            Self::Character => schema_of::<character::file::CharacterFile>(),
            Self::Level => schema_of::<level::file::LevelFile>(),
            Self::Bot => schema_of::<bot::file::BotFile>(),
            Self::Scenarios => schema_of::<scenario::file::ScenarioFile>(),
            Self::Controls => schema_of::<controls::ControlsFile>(),
        };
        // These may be written as a bare word, which the Rust type doesn't show.
        if let Some(nodes) = schema
            .pointer_mut("/definitions/NodeFile/oneOf")
            .and_then(serde_json::Value::as_array_mut)
        {
            nodes.push(serde_json::json!({ "enum": ["chase", "flee", "patrol"] }));
        }
        schema["title"] = format!("Pronk {}", self.name()).into();
        schema
    }
}

impl Loader<'_> {
    /// Loads a file of any kind. `character` is for the scenarios that name none.
    pub fn any_file(
        &mut self,
        path: &str,
        character: Option<&str>,
        tick_rate: u32,
    ) -> Result<AnyFile, Error> {
        let origin = self.project.find_path(path, None)?;
        match origin.extension().as_str() {
            "lua" => match self.script_at(&origin) {
                // A module may return anything.
                Err(_) if self.is_module(&origin) => Ok(AnyFile::Other("module")),
                script => script.map(AnyFile::Script),
            },
            "tape" | "txt" => {
                self.tape_at(&origin)?;
                Ok(AnyFile::Other("tape"))
            }
            "json" if has_json_key(&self.text(&origin, LARGEST_FILE)?, "frames") => {
                self.located(|loader| {
                    loader.sprite_from(&origin, Default::default(), Scale::PLAIN)
                })?;
                Ok(AnyFile::Other("sprite sheet"))
            }
            "tsx" | "tsj" | "tx" | "tj" | "ldtkl" | "png" => {
                Err(Error::new("this file is only checked as part of another")
                    .help("check the map or the sprite sheet that uses it")
                    .in_file(&origin.label()))
            }
            _ if level::is_editor_map(&origin) => self.located(|loader| loader.any_level(origin)),
            _ => self.located(|loader| loader.any_yaml(origin, character, tick_rate)),
        }
    }

    fn any_yaml(
        &mut self,
        origin: Origin,
        character: Option<&str>,
        tick_rate: u32,
    ) -> Loaded<AnyFile> {
        let root = self.open(origin.clone())?;
        let Some(kind) = Kind::of(&root) else {
            let help = "a character has `jump`, a level `map` or `shapes`, a bot `behaviour`, scenarios `tests`, and controls `keyboard`";
            return Err(root
                .location
                .mistake("can't tell what kind of file this is", help));
        };
        // The file is about to be parsed again, and may be large.
        drop(root);
        match kind {
            Kind::Character => {
                let loaded = self.character_at(origin, None, tick_rate)?;
                return Ok(AnyFile::Character(loaded.into()));
            }
            Kind::Level => return self.any_level(origin),
            Kind::Bot => _ = self.bot_at(origin, None, tick_rate)?,
            Kind::Scenarios => {
                let defaults = Defaults {
                    character,
                    level: "playground",
                    tick_rate,
                    overrides: &[],
                };
                self.scenarios_at(origin, defaults)?;
            }
            Kind::Controls => _ = self.bindings_at(origin)?,
        }
        Ok(AnyFile::Other(kind.name()))
    }

    fn any_level(&mut self, origin: Origin) -> Loaded<AnyFile> {
        let label = origin.label();
        let loaded = self.level_at(origin)?.into();
        Ok(AnyFile::Level { loaded, label })
    }
}
