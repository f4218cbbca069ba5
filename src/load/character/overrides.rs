//! Changing single keys of a character or its level without a file, as `--set`, a scenario's `set`
//! and the panel do.

use super::extends::{lay_over, read_momentum_switch};
use super::file::CharacterFile;
use super::scripts::{entry_parts, level_script_names};
use crate::error::{Error, shorten, suggest};
use crate::load::loader::{Document, Loaded, Loader};
use crate::load::overriding::{Override, is_key_of_things};
use crate::load::project::Origin;
use crate::load::thing_keys::{self, ThingSetting};
use crate::load::yaml::{self, Location, Node, Value};
use crate::world::Level;
use std::path::Path;

/// No key of a character lies deeper than this.
const MOST_PARTS: usize = 8;

/// A child of a character that exists in no file.
#[derive(Default)]
pub(in crate::load) struct Child {
    /// What a file could say too.
    keys: Option<Node>,
    /// For each script, the parameters to change. A file could only replace the whole list.
    pub(super) parameters: Vec<(String, Node)>,
    /// Scripts that the character may lack, as the same parameters go to other characters too.
    optional_scripts: Vec<String>,
    /// The last word on a key stands.
    pub(super) things: Vec<ThingSetting>,
}

impl Child {
    /// Adds a map of dotted keys to their values.
    #[cfg(feature = "workbench")]
    pub fn set_all(&mut self, map: &Node) -> Loaded<()> {
        if !map.is_map() {
            return Err(map.location.mistake(
                format!("`set` must be a map, not {}", map.describe()),
                "write `set: {jump.height: 4 tiles}`",
            ));
        }
        for (key, value) in map.entries() {
            self.set(key, value.clone())?;
        }
        Ok(())
    }

    /// Lays `later` over this child. Its parameters are only for the scripts and things that there are.
    #[cfg(feature = "workbench")]
    pub fn add_shared(&mut self, later: Self) {
        for (script, _) in &later.parameters {
            if self.parameters.iter().all(|(own, _)| own != script) {
                self.optional_scripts.push(script.clone());
            }
        }
        self.parameters.extend(later.parameters);
        let optional = |setting| ThingSetting {
            is_optional: true,
            ..setting
        };
        self.things.extend(later.things.into_iter().map(optional));
        if let Some(keys) = later.keys {
            self.add_keys(keys);
        }
    }

    fn add_keys(&mut self, more: Node) {
        match &mut self.keys {
            Some(keys) => keys.merge(more),
            None => self.keys = Some(more),
        }
    }

    fn set(&mut self, key: &str, value: Node) -> Loaded<()> {
        if is_key_of_things(key) {
            return thing_keys::add_settings(key, value, &mut self.things);
        }
        let parts: Vec<&str> = key.split('.').map(str::trim).collect();
        if parts.contains(&"") || parts.len() > MOST_PARTS {
            return Err(value.location.mistake(
                format!("`{}` is not a key", shorten(key)),
                "write a key as `jump.height` or `scripts.hover.time`",
            ));
        }
        match parts.as_slice() {
            ["extends" | "format", ..] => {
                let message = format!("`{}` can only be written in a file", parts[0]);
                return Err(value
                    .location
                    .mistake(message, "write it in the character's file"));
            }
            ["scripts"] if !value.entries().is_empty() => {
                self.parameters.extend(value.entries().iter().cloned());
            }
            ["scripts", script, rest @ ..] => {
                let parameters = nested(rest, value);
                self.optional_scripts.retain(|other| other != script);
                self.parameters.push(((*script).to_owned(), parameters));
            }
            _ => self.add_keys(nested(&parts, value)),
        }
        Ok(())
    }

    /// The level with its things changed.
    pub fn edit(&self, level: &Level) -> Loaded<Level> {
        thing_keys::edited(level, &self.things)
    }

    /// Changes a character that already has all that it inherits.
    /// The parameters of the level's scripts are left for when those are added.
    pub(super) fn apply(&self, character: &mut Node, level: Option<&Level>) -> Loaded<()> {
        for setting in self.things.iter().filter(|it| !it.is_optional) {
            let known = level.map_or(Ok(()), |it| thing_keys::check_name(it, &setting.name));
            known.map_err(|error| setting.value.location.blame(error))?;
        }
        if let Some(keys) = &self.keys {
            let mut checked = keys.clone();
            read_momentum_switch(&mut checked);
            Loader::read::<CharacterFile>(&checked)?;
            lay_over(character, keys.clone())?;
            read_momentum_switch(character);
        }
        for (script, parameters) in &self.parameters {
            let Err(mut names) = set_parameters(character, script, parameters) else {
                continue;
            };
            names.extend(level.into_iter().flat_map(level_script_names));
            if !names.contains(script) && !self.optional_scripts.contains(script) {
                return Err(parameters.location.mistake(
                    format!(
                        "neither the character nor the level has a script called `{}`",
                        shorten(script)
                    ),
                    suggest(script, names.iter().map(String::as_str)),
                ));
            }
        }
        Ok(())
    }

    /// Changes the parameters of the scripts that a level lists.
    #[cfg(feature = "workbench")]
    pub(super) fn apply_to_level(&self, level: &mut Node) {
        for (script, parameters) in &self.parameters {
            // The rest are the character's.
            _ = set_parameters(level, script, parameters);
        }
    }

    /// What a character's own file must hold for it to load as `changed`, which `apply` made.
    #[cfg(feature = "workbench")]
    pub(super) fn fold_into(&self, own: &mut Node, changed: &Node) {
        if let Some(keys) = &self.keys {
            own.merge(keys.clone());
        }
        if let (Some(jump), Some(changed)) = (own.get_mut("jump"), changed.get("jump")) {
            drop_keys_not_in(jump, changed);
        }
        if !self.parameters.is_empty()
            && let Some(scripts) = changed.get("scripts")
        {
            own.merge(nested(&["scripts"], scripts.clone()));
        }
    }
}

impl Loader<'_> {
    /// The level with the project's overrides of things, in place of any that it had.
    pub fn overridden_level(&mut self, level: &Level) -> Result<Level, Error> {
        let overrides = self.project.thing_overrides();
        self.located(|loader| loader.child_of(&overrides)?.edit(level))
    }

    /// Each override is a document of one line, so that an error can quote it.
    pub(in crate::load) fn child_of(&mut self, overrides: &[Override]) -> Loaded<Child> {
        let mut child = Child::default();
        for Override { key, value, label } in overrides {
            let document = self.documents.len() as u32;
            let text = format!("{key}={}", value.replace('\n', " "));
            let quoted = |error: Error| error.at(label, &text, 1);
            if value.trim().is_empty() {
                let error = Error::new(format!("`{}` has no value", shorten(key)));
                return Err(quoted(error.help("write it as `jump.height=4 tiles`")).into());
            }
            let mut node = yaml::parse(label, value, document).map_err(quoted)?;
            node.location = Location {
                document,
                ordinal: 0,
            };
            let origin = Origin::Memory(label.into());
            self.documents.push(Document { origin, text });
            child.set(key, node)?;
        }
        Ok(child)
    }
}

/// `value` inside a map for each of the keys.
fn nested(keys: &[&str], mut value: Node) -> Node {
    for key in keys.iter().rev() {
        value = Node {
            location: value.location,
            value: Value::Map(vec![((*key).to_owned(), value)]),
        };
    }
    value
}

/// The name by which a script is known, whether it is listed by that or by a path.
pub(super) fn script_name(listed: &str) -> &str {
    let stem = Path::new(listed).file_stem().and_then(|stem| stem.to_str());
    stem.unwrap_or(listed)
}

/// If the character has no such script, the error lists those that it has.
fn set_parameters(
    character: &mut Node,
    script: &str,
    parameters: &Node,
) -> Result<(), Vec<String>> {
    let mut names = Vec::new();
    if let Some(list) = character.get_mut("scripts")
        && let Value::List(entries) = &mut list.value
    {
        for entry in entries {
            let Some((listed, _)) = entry_parts(entry) else {
                continue;
            };
            if script_name(listed) == script {
                // The entry keeps its place, since a path in it is relative to its own file.
                let location = entry.location;
                let changes = nested(&[listed], parameters.clone());
                entry.merge(changes);
                entry.location = location;
                return Ok(());
            }
            names.push(script_name(listed).to_owned());
        }
    }
    Err(names)
}

/// A new pair of quantities, or a new hold mode, takes the place of other keys.
#[cfg(feature = "workbench")]
fn drop_keys_not_in(own: &mut Node, changed: &Node) {
    let Value::Map(entries) = &mut own.value else {
        return;
    };
    entries.retain(|(key, _)| changed.get(key).is_some());
    for (key, node) in entries {
        if let Some(changed) = changed.get(key) {
            drop_keys_not_in(node, changed);
        }
    }
}
