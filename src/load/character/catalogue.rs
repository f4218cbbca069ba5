//! Every value of a character that can be tuned, from the schema of its file and from its scripts.

use super::dial::{Dial, decimal, plain_unit};
use super::extends::JUMP_QUANTITIES;
use super::file::{CharacterFile, HoldMode};
use super::script_values::script_values;
use super::thing_values::place_values;
use super::tunable::{Choice, Control, Home, Tunable, Tunables, TunedFile, implied, plain_text};
use crate::error::Error;
use crate::load::level::is_editor_map;
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin};
use crate::load::schema::schema_of;
use crate::load::values::DIMENSIONS;
use crate::load::yaml::{self, Node, Value};

use crate::sim::Character;
use crate::units::Dimension;
use crate::world::Level;
use serde_json::Value as Json;
use std::sync::LazyLock;

static SCHEMA: LazyLock<Json> = LazyLock::new(schema_of::<CharacterFile>);

/// The group of the keys at the top of the file.
const TOP_GROUP: &str = "physics";
/// It changes how a character looks, and not how it moves.
const LOOKS: &str = "sprite";
/// When a third quantity is changed, the one of the jump's pair that comes first here stays.
const STAYING_ORDER: [&str; 4] = ["height", "gravity", "duration", "impulse"];

impl Loader<'_> {
    /// With the project's overrides in place. `level_name` is what loads the level, if anything does.
    /// The place of the things called `thing` comes last, if there are any.
    pub fn tunables(
        &mut self,
        name: &str,
        level: &Level,
        level_name: Option<&str>,
        thing: Option<&str>,
        tick_rate: u32,
    ) -> Result<Tunables, Error> {
        self.located(|loader| {
            let project = loader.project;
            let child = loader.child_of(project.overrides_of(name))?;
            let origin = project.find(Folder::Characters, name, None)?;
            let (own_file, own) = loader.tuned_file(&origin)?;
            let mut merged = loader.with_parents(own)?;
            child.apply(&mut merged, Some(level))?;
            let loaded =
                loader.resolve_character(origin.stem(), &merged, &child, Some(level), tick_rate)?;

            let mut list = List {
                root: &merged,
                character: &loaded.character,
                tile: level.tile(),
                values: Vec::new(),
            };
            list.add_keys(&SCHEMA, &[]);
            list.values
                .extend(script_values(&merged, &loaded.character, level.tile()));

            let thing = thing.filter(|name| !level.geometry.things.named(name).is_empty());
            let (mut level_file, mut level_node) = (None, None);
            let level_origin = level_name.map(|name| project.find(Folder::Levels, name, None));
            if let Some(origin) = level_origin.transpose()?
                && !is_editor_map(&origin)
                && (loaded.character.scripts.from_level != 0 || thing.is_some())
            {
                let (file, mut node) = loader.tuned_file(&origin)?;
                child.apply_to_level(&mut node);
                for mut value in script_values(&node, &loaded.character, level.tile()) {
                    // A script that the character lists too has the character's parameters.
                    if !list.values.iter().any(|own| own.is_for_same(&value)) {
                        value.home = Home::Level;
                        list.values.push(value);
                    }
                }
                (level_file, level_node) = (Some(file), Some(node));
            }
            let mut values = list.sorted();
            if let Some(name) = thing {
                values.extend(place_values(name, level, level_node.as_ref()));
            }
            Ok(Tunables {
                values,
                own: own_file,
                level: level_file,
            })
        })
    }

    fn tuned_file(&mut self, origin: &Origin) -> Loaded<(TunedFile, Node)> {
        let bytes = self.yaml_bytes(origin)?;
        let text = crate::load::text::decode(&origin.label(), &bytes)?;
        let file = TunedFile {
            path: self.project.path_on_disk(origin),
            label: origin.label(),
            is_built_in: !origin.is_on_disk() && !self.project.is_in_page(),
            is_in_page: self.project.is_in_page(),
            bytes,
        };
        Ok((file, self.open_text(origin.clone(), text)?))
    }
}

struct List<'a> {
    root: &'a Node,
    character: &'a Character,
    tile: f64,
    values: Vec<Tunable>,
}

impl List<'_> {
    /// The jump first, since that is what is tuned most, and the rarest keys last.
    fn sorted(mut self) -> Vec<Tunable> {
        self.values.sort_by_key(|value| match value.group.as_str() {
            _ if value.key.starts_with("scripts.") => 3,
            "jump" if value.is_written && JUMP_QUANTITIES.contains(&value.name.as_str()) => 0,
            "jump" | "hold" => 1,
            "body" => 4,
            TOP_GROUP => 5,
            "momentum" => 6,
            _ => 2,
        });
        self.values
    }

    fn written(&self, path: &[&str]) -> Option<&Node> {
        path.iter().try_fold(self.root, |node, key| node.get(key))
    }

    fn hold_mode(&self) -> HoldMode {
        let mode = self.written(&["jump", "hold", "mode"]);
        mode.and_then(|mode| Loader::read(mode).ok())
            .unwrap_or(HoldMode::None)
    }

    /// Whether a key can be set as the character stands.
    fn is_in_play(&self, path: &[&str]) -> bool {
        match path {
            [LOOKS] => false,
            ["jump", "hold", key] => *key == "mode" || self.hold_mode().keys().contains(key),
            _ => true,
        }
    }

    /// What makes room for a key that follows from those that are written.
    fn needs_of_implied(&self, path: &[&str]) -> Vec<(String, String)> {
        let parent = &path[..path.len() - 1];
        let rivals = match parent {
            ["jump"] => &STAYING_ORDER,
            _ => self.hold_mode().keys(),
        };
        let mut needs = Vec::new();
        for rival in rivals.iter().rev() {
            let path = [parent, &[rival]].concat();
            if let Some(node) = self.written(&path) {
                let text = if needs.is_empty() {
                    String::new()
                } else {
                    yaml::inline(node)
                };
                needs.push((path.join("."), text));
            }
        }
        needs
    }

    fn add_keys(&mut self, schema: &Json, parent: &[&str]) {
        for (key, property) in schema["properties"].as_object().into_iter().flatten() {
            let path = [parent, &[key.as_str()]].concat();
            if self.is_in_play(&path) {
                self.add_key(property, &path);
            }
        }
    }

    fn add_key(&mut self, property: &Json, path: &[&str]) {
        let (kind, definition) = definition_of(property);
        let help = property
            .get("description")
            .unwrap_or(&definition["description"]);
        let help = help.as_str().unwrap_or_default();
        let default = property["default"].as_str();
        let written = self.written(path).map(plain_text);
        let is_named = |dimension: &Dimension| format!("{dimension:?}") == kind;

        if let Some(dimension) = DIMENSIONS.into_iter().find(is_named) {
            let implied = implied(&path.join("."), &self.character.tuning.jump)
                .filter(|_| written.is_none())
                .map(|number| decimal(number) + &plain_unit(Some(dimension), false));
            let text = written.as_deref().or(implied.as_deref()).or(default);
            let dial = match text {
                Some(text) => Dial::new(text, default, Some(dimension), self.tile),
                None => self.dial_of_sibling(path[0], help),
            };
            let control = dial.map_or(Control::Fixed, Control::Dial);
            let mut value = self.value(path, help, text.unwrap_or("auto"), control);
            if implied.is_some() {
                value.needs = self.needs_of_implied(path);
            }
            self.values.push(value);
        } else if let Some(words) = definition["oneOf"].as_array() {
            let mut choices = Vec::new();
            for word in words {
                let text = |key: &str| word[key].as_str().unwrap_or_default();
                let mut choice = Choice::new(text("const"), text("description"));
                if path == ["jump", "hold", "mode"] {
                    choice.needs = self.needs_of_hold_mode(&choice.word);
                }
                choices.push(choice);
            }
            let text = written.as_deref().or(default).unwrap_or_default();
            self.values
                .push(self.value(path, help, text, Control::Choice(choices)));
        } else if definition["anyOf"].is_array() {
            // A map that can be switched off as a whole.
            let (_, settings) = definition_of(definition);
            let help = settings["description"].as_str().unwrap_or_default();
            let choices = vec![Choice::new("off", ""), Choice::new("on", "")];
            let text = if written.is_some() { "on" } else { "off" };
            self.values
                .push(self.value(path, help, text, Control::Choice(choices)));
            if written.is_some() {
                self.add_keys(settings, path);
            }
        } else {
            self.add_keys(definition, path);
        }
    }

    /// A key without a default follows another, which its help names last. Its dial starts there.
    fn dial_of_sibling(&self, group: &str, help: &str) -> Option<Dial> {
        let followed = help.rsplit('`').nth(1)?;
        let mut siblings = self.values.iter().filter(|value| value.group == group);
        match &siblings.find(|value| value.name == followed)?.control {
            Control::Dial(dial) => Some(dial.clone()),
            _ => None,
        }
    }

    fn value(&self, path: &[&str], help: &str, text: &str, control: Control) -> Tunable {
        let group = match path {
            [.., group, _] => group,
            _ => TOP_GROUP,
        };
        Tunable {
            key: path.join("."),
            group: group.to_owned(),
            name: path[path.len() - 1].to_owned(),
            help: help.to_owned(),
            text: text.to_owned(),
            is_written: self.written(path).is_some(),
            home: Home::Character,
            origin: None,
            control,
            around: Default::default(),
            needs: Vec::new(),
        }
    }

    fn needs_of_hold_mode(&self, word: &str) -> Vec<(String, String)> {
        let node = Node {
            value: Value::Text(word.to_owned()),
            location: self.root.location,
        };
        let Ok(mode) = Loader::read::<HoldMode>(&node) else {
            return Vec::new();
        };
        let jump = &self.character.tuning.jump;
        let lacks = |key: &str| self.written(&["jump", "hold", key]).is_none();
        let mut needs = Vec::new();
        let mut need = |key: &str, value: String| needs.push((key.to_owned(), value));
        let hold = self.written(&["jump", "hold"]);
        for (key, _) in hold.map_or(&[][..], Node::entries) {
            if key != "mode" && !mode.keys().contains(&key.as_str()) {
                need(&format!("jump.hold.{key}"), String::new());
            }
        }
        match mode.keys() {
            ["min_height", other] if lacks("min_height") && lacks(other) => {
                let third = (jump.height / 3.0).floor();
                need("jump.hold.min_height", format!("{third} px"));
            }
            ["time", ..] if lacks("time") => {
                let centiseconds = (jump.arc.full().time / 3.0 * 100.0).ceil();
                need("jump.hold.time", format!("{} s", centiseconds / 100.0));
            }
            _ => {}
        }
        if mode == HoldMode::Boost && lacks("share") {
            need("jump.hold.share", "50%".to_owned());
        }
        if mode == HoldMode::Squat && jump.anticipation_ticks == 0 {
            need("jump.anticipation", "3 frames".to_owned());
        }
        needs
    }
}

/// The name and the schema of a key's type, past the `null` that it may also be.
fn definition_of(property: &Json) -> (&str, &'static Json) {
    let reference = property["anyOf"][0]["$ref"].as_str().unwrap_or_default();
    let name = reference.trim_start_matches("#/definitions/");
    (name, &SCHEMA["definitions"][name])
}
