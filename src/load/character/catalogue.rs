//! Every value of a character that can be tuned, from the schema of its file and from its scripts.

use super::dial::{Dial, decimal, plain_unit};
use super::extends::JUMP_QUANTITIES;
use super::file::{CharacterFile, HoldMode};
use super::overrides::script_name;
use super::scripts::entry_parts;
use super::tunable::{Choice, Control, Tunable, Tunables};
use crate::error::Error;
use crate::load::loader::Loader;
use crate::load::project::Folder;
use crate::load::values::DIMENSIONS;
use crate::load::yaml::{self, Node, Value};
use crate::script::{Attached, Parameter};
use crate::sim::Character;
use crate::units::Dimension;
use crate::world::Level;
use serde_json::Value as Json;
use std::sync::LazyLock;

static SCHEMA: LazyLock<Json> = LazyLock::new(|| {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    generator.into_root_schema_for::<CharacterFile>().to_value()
});

/// The group of the keys at the top of the file.
const TOP_GROUP: &str = "physics";
/// It changes how a character looks, and not how it moves.
const LOOKS: &str = "sprite";

impl Loader<'_> {
    /// With the project's overrides in place.
    pub fn tunables(
        &mut self,
        name: &str,
        level: &Level,
        tick_rate: u32,
    ) -> Result<Tunables, Error> {
        self.located(|loader| {
            let project = loader.project;
            let child = loader.child_of(project.overrides_of(name))?;
            let origin = project.find(Folder::Characters, name, None)?;
            let bytes = loader.yaml_bytes(&origin)?;
            let text = crate::load::text::decode(&origin.label(), &bytes)?;
            let own = loader.open_text(origin.clone(), text)?;
            let mut merged = loader.with_parents(own)?;
            child.apply(&mut merged)?;
            let loaded =
                loader.resolve_character(origin.stem(), &merged, Some(level), tick_rate)?;

            let mut list = List {
                root: &merged,
                character: &loaded.character,
                tile: level.tile(),
                values: Vec::new(),
            };
            list.add_keys(&SCHEMA, &[]);
            list.add_scripts();
            Ok(Tunables {
                values: list.sorted(),
                path: project.path_on_disk(&origin),
                label: origin.label(),
                is_built_in: !origin.is_on_disk(),
                bytes,
            })
        })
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
            _ if value.key.starts_with("scripts.") => 2,
            "jump" | "hold" => 0,
            "body" => 3,
            TOP_GROUP => 4,
            "momentum" => 5,
            _ => 1,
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

    /// Whether a key can be set as the character stands. Some keys exclude each other.
    fn is_in_play(&self, path: &[&str]) -> bool {
        let is_written = self.written(path).is_some();
        match path {
            [LOOKS] => false,
            ["jump", key] if JUMP_QUANTITIES.contains(key) => is_written,
            ["jump", "hold", "mode"] => true,
            ["jump", "hold", "share"] => self.hold_mode() == HoldMode::Boost,
            ["jump", "hold", _] => is_written,
            _ => true,
        }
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
            let text = written.as_deref().or(default);
            let dial = match text {
                Some(text) => Dial::new(text, default, Some(dimension), self.tile),
                None => self.dial_of_sibling(path[0], help),
            };
            let control = dial.map_or(Control::Fixed, Control::Dial);
            self.push(path, help, text.unwrap_or("auto"), control);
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
            self.push(path, help, text, Control::Choice(choices));
        } else if definition["anyOf"].is_array() {
            // A map that can be switched off as a whole.
            let (_, settings) = definition_of(definition);
            let help = settings["description"].as_str().unwrap_or_default();
            let choices = vec![Choice::new("off", ""), Choice::new("on", "")];
            let text = if written.is_some() { "on" } else { "off" };
            self.push(path, help, text, Control::Choice(choices));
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

    fn push(&mut self, path: &[&str], help: &str, text: &str, control: Control) {
        let (group, name) = match path {
            [key] => (TOP_GROUP, (*key).to_owned()),
            [.., group, key] => (*group, (*key).to_owned()),
            [] => return,
        };
        self.values.push(Tunable {
            key: path.join("."),
            group: group.to_owned(),
            name,
            help: help.to_owned(),
            text: text.to_owned(),
            is_written: self.written(path).is_some(),
            control,
            around: Default::default(),
        });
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

    /// The level's scripts are left out, since their values belong in the level's file.
    fn add_scripts(&mut self) {
        let entries = self.root.get("scripts").map_or(&[][..], Node::items);
        for (listed, settings) in entries.iter().filter_map(entry_parts) {
            let mut attached = self.character.scripts.list.iter();
            let Some(attached) = attached.find(|it| it.script.name == script_name(listed)) else {
                continue;
            };
            for (name, parameter) in &attached.params {
                let written = settings.and_then(|settings| settings.get(name));
                self.add_parameter(attached, name, parameter, written);
            }
        }
    }

    fn add_parameter(
        &mut self,
        attached: &Attached,
        name: &str,
        parameter: &Parameter,
        written: Option<&Node>,
    ) {
        let script = &attached.script;
        let whole = Tunable {
            key: format!("scripts.{}.{name}", script.name),
            group: script.name.clone(),
            name: name.to_owned(),
            help: script.sources.own.opening_comment(),
            text: written.map_or_else(|| default_text(parameter), plain_text),
            is_written: written.is_some(),
            control: Control::Fixed,
            around: Default::default(),
        };
        let Parameter::List(items) = parameter else {
            let control = self.control_of(parameter, &whole.text);
            self.values.push(Tunable { control, ..whole });
            return;
        };
        let texts: Vec<String> = match written {
            Some(list) => list.items().iter().map(yaml::inline).collect(),
            None => items.iter().map(default_text).collect(),
        };
        for (index, (item, text)) in items.iter().zip(&texts).enumerate() {
            let before: String = texts[..index].iter().map(|it| format!("{it}, ")).collect();
            let after: String = texts[index + 1..]
                .iter()
                .map(|it| format!(", {it}"))
                .collect();
            self.values.push(Tunable {
                name: format!("{name} {}", index + 1),
                text: text.clone(),
                control: self.control_of(item, text),
                around: [format!("[{before}"), format!("{after}]")],
                ..whole.clone()
            });
        }
    }

    fn control_of(&self, parameter: &Parameter, text: &str) -> Control {
        let dial = match parameter {
            Parameter::Boolean(_) => {
                return Control::Choice(vec![Choice::new("false", ""), Choice::new("true", "")]);
            }
            Parameter::Integer(_) => Dial::new(text, None, None, self.tile).map(Dial::whole),
            Parameter::Quantity(quantity) => Dial::new(text, None, quantity.dimension, self.tile),
            Parameter::Text(_) | Parameter::List(_) => None,
        };
        dial.map_or(Control::Fixed, Control::Dial)
    }
}

/// The name and the schema of a key's type, past the `null` that it may also be.
fn definition_of(property: &Json) -> (&str, &'static Json) {
    let reference = property["anyOf"][0]["$ref"].as_str().unwrap_or_default();
    let name = reference.trim_start_matches("#/definitions/");
    (name, &SCHEMA["definitions"][name])
}

fn plain_text(node: &Node) -> String {
    node.text()
        .map_or_else(|| yaml::inline(node), str::to_owned)
}

/// A script's default, as YAML.
fn default_text(parameter: &Parameter) -> String {
    match parameter {
        Parameter::Integer(whole) => whole.to_string(),
        Parameter::Boolean(flag) => flag.to_string(),
        Parameter::Text(text) => yaml::word(text),
        Parameter::Quantity(quantity) if quantity.resolve(1.0).is_infinite() => "none".to_owned(),
        Parameter::Quantity(quantity) => {
            let value = quantity.resolve(1.0);
            let in_tiles = value != quantity.resolve(2.0);
            decimal(value) + &plain_unit(quantity.dimension, in_tiles)
        }
        Parameter::List(items) => {
            let items: Vec<String> = items.iter().map(default_text).collect();
            format!("[{}]", items.join(", "))
        }
    }
}
