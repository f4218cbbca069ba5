//! Telling what a file is from what is in it, and checking it as that.

use super::loader::{Loaded, Loader};
use super::project::{LARGEST_FILE, Origin};
use super::scenario::Defaults;
use super::yaml::Node;
use crate::error::{Error, closest};
use crate::sim::{Input, Vm};
use crate::world::Vector;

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
        ["character", "level", "bot", "scenarios", "controls"][self as usize]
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
                "waypoints",
                "links",
                "bots",
            ],
            Self::Bot => &["behaviour"],
            Self::Scenarios => &["tests"],
            Self::Controls => &["keyboard", "gamepad", "dead_zone"],
        }
    }

    /// A misspelt key counts too, so that its error comes from the right kind.
    fn of(root: &Node) -> Option<Self> {
        let score = |kind: &Self| -> usize {
            let keys = root
                .entries()
                .iter()
                .take(64)
                .map(|(key, _)| key.as_str())
                .filter(|&key| key != "format");
            keys.map(|key| {
                if kind.keys().contains(&key) {
                    3
                } else {
                    usize::from(closest(key, kind.keys().iter().copied()).is_some())
                }
            })
            .sum()
        };
        Self::ALL
            .into_iter()
            .rev()
            .max_by_key(score)
            .filter(|kind| score(kind) > 0)
    }

    #[cfg(feature = "cli")]
    pub fn schema(self) -> serde_json::Value {
        let generator = schemars::generate::SchemaSettings::draft07().into_generator();
        let mut schema = match self {
            Self::Character => {
                generator.into_root_schema_for::<super::character::file::CharacterFile>()
            }
            Self::Level => generator.into_root_schema_for::<super::level::file::LevelFile>(),
            Self::Bot => generator.into_root_schema_for::<super::bot::BotFile>(),
            Self::Scenarios => generator.into_root_schema_for::<super::scenario::ScenarioFile>(),
            Self::Controls => generator.into_root_schema_for::<super::controls::ControlsFile>(),
        }
        .to_value();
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
    /// Validates a file of any kind. Returns what it is, and what an import made of it.
    pub fn check(
        &mut self,
        path: &str,
        character: Option<&str>,
        tick_rate: u32,
    ) -> Result<(&'static str, Vec<String>), Error> {
        self.located(|loader| {
            let origin = loader.project.find_path(path, None)?;
            match origin.extension().as_str() {
                "lua" => Ok(loader.script_at(&origin).map(|_| ("script", Vec::new()))?),
                "tape" | "txt" => Ok(loader.tape_at(&origin).map(|_| ("tape", Vec::new()))?),
                "json" if loader.text(&origin, LARGEST_FILE)?.contains("\"frames\"") => Ok(loader
                    .sheet(&origin, Vector::ZERO)
                    .map(|_| ("sprite sheet", Vec::new()))?),
                "tsx" | "tsj" | "tx" | "tj" | "ldtkl" | "png" => {
                    Err(Error::new("this file is only checked as part of another")
                        .help("check the map or the sprite sheet that uses it")
                        .in_file(&origin.label())
                        .into())
                }
                "tmx" | "tmj" | "json" | "ldtk" => {
                    Ok(("level", loader.check_level(origin, character, tick_rate)?))
                }
                _ => loader.check_yaml(origin, character, tick_rate),
            }
        })
    }

    fn check_yaml(
        &mut self,
        origin: Origin,
        character: Option<&str>,
        tick_rate: u32,
    ) -> Loaded<(&'static str, Vec<String>)> {
        let root = self.open(origin.clone())?;
        let help = "a character has `jump`, a level `map` or `shapes`, a bot `behaviour`, scenarios `tests`, and controls `keyboard`";
        let kind = Kind::of(&root).ok_or_else(|| {
            root.place
                .mistake("can't tell what kind of file this is", help)
        })?;
        drop(root);
        match kind {
            Kind::Character => drop(self.character_at(origin, 16.0, tick_rate)?),
            Kind::Level => {
                return Ok((kind.name(), self.check_level(origin, character, tick_rate)?));
            }
            Kind::Bot => drop(self.bot_at(origin, None, tick_rate)?),
            Kind::Scenarios => drop(self.scenarios_at(
                origin,
                Defaults {
                    character: character.unwrap_or("hero"),
                    level: "playground",
                    tick_rate,
                },
            )?),
            Kind::Controls => drop(self.bindings_at(origin)?),
        }
        Ok((kind.name(), Vec::new()))
    }

    /// What depends on the body is only a warning, since the level may be meant for another character or for `--spawn`.
    fn check_level(
        &mut self,
        origin: Origin,
        character: Option<&str>,
        tick_rate: u32,
    ) -> Loaded<Vec<String>> {
        let label = origin.label();
        let stage = self.level_at(origin)?;
        self.bots(&stage, &[], tick_rate)?;
        // The character's own mistakes are reported when it is checked.
        if let Ok(mut cast) = Loader::new(self.project).character(
            character.or(stage.intended_character()).unwrap_or("hero"),
            stage.level.tile(),
            tick_rate,
        ) {
            cast.character.running = 0;
            self.warnings.extend(stage.curve_warning(&cast.character));
            let mut vm = Vm::quiet();
            let dies = vm
                .spawn(&cast.character, stage.level.at(0))
                .and_then(|mut state| {
                    Ok(vm
                        .tick(
                            &cast.character,
                            stage.level.at(0),
                            &mut state,
                            Input::default(),
                        )?
                        .contains("die"))
                });
            let doomed = Error::new("the character dies as soon as it spawns")
                .help("move the spawn out of the hazard")
                .in_file(&label);
            self.warnings
                .extend(dies.map_or_else(Some, |dies| dies.then_some(doomed)));
        }
        Ok(stage.report)
    }
}
