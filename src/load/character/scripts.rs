//! A character's `scripts` list: finding each script, and laying the YAML's parameters over its defaults.

use crate::error::{Error, suggest};
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin};
use crate::load::values::QuantityVisitor;
use crate::load::yaml::{Node, Value};
use crate::script::{MOST_SCRIPTS, MOST_SLOTS, Parameter, Script, Scripts};
use serde::Deserializer;
use std::sync::Arc;

/// Bytes.
const LARGEST_SCRIPT: u64 = 1 << 20;

impl Loader<'_> {
    pub(in crate::load) fn script_at(&self, origin: &Origin) -> Result<Script, Error> {
        Script::compile(
            &origin.stem(),
            &origin.label(),
            &self.text(origin, LARGEST_SCRIPT)?,
        )
    }

    pub(in crate::load) fn scripts(&mut self, list: Option<&Node>, tile: f64) -> Loaded<Scripts> {
        let help = "write `scripts: [hover, {double_jump: {count: 2}}]`, or one `- name` to a line";
        let entries = match list {
            None
            | Some(Node {
                value: Value::Null, ..
            }) => &[][..],
            Some(Node {
                value: Value::List(entries),
                ..
            }) => entries,
            Some(other) => {
                return Err(other.place.mistake(
                    format!("`scripts` must be a list, not {}", other.describe()),
                    help,
                ));
            }
        };
        let mut scripts = Scripts::new(tile);
        for entry in entries {
            let (name, settings) = match (entry.text(), entry.entries()) {
                (Some(name), _) => (name, None),
                (_, [(name, settings)]) => (name.as_str(), Some(settings)),
                _ => {
                    return Err(entry
                        .place
                        .mistake("each entry of `scripts` is one script, with its parameters indented under it", help));
                }
            };
            let origin = self
                .project
                .find(Folder::Scripts, name, Some(self.origin(entry.place)))
                .map_err(|error| entry.place.blame(error))?;
            if scripts.find(&origin.stem()).is_some() {
                return Err(entry.place.mistake(
                    format!("the script `{}` is listed twice", origin.stem()),
                    "list it once, or copy it under another name",
                ));
            }
            let script = self.script_at(&origin)?;
            if scripts.list.len() == MOST_SCRIPTS
                || scripts.initial_state.len() + script.state.len() > MOST_SLOTS
            {
                let message = format!(
                    "`{name}` is one too many: a character has at most {MOST_SCRIPTS} scripts and {MOST_SLOTS} state values"
                );
                return Err(entry
                    .place
                    .mistake(message, "move constants from `state` to `params`"));
            }
            let params = overridden(&script, settings)?;
            scripts.attach(Arc::new(script), params);
        }
        Ok(scripts)
    }
}

fn overridden(script: &Script, settings: Option<&Node>) -> Loaded<Vec<(String, Parameter)>> {
    let mut params = script.params.clone();
    let names = || script.params.iter().map(|(name, _)| name.as_str());
    let Some(settings) = settings.filter(|settings| settings.value != Value::Null) else {
        return Ok(params);
    };
    if !matches!(settings.value, Value::Map(_)) {
        let help = format!(
            "write `{}: {{{}: ...}}`",
            script.name,
            names().next().unwrap_or("name")
        );
        return Err(settings.place.mistake(
            format!(
                "a script's parameters are a map, not {}",
                settings.describe()
            ),
            help,
        ));
    }
    for (key, node) in settings.entries() {
        let unknown = || {
            node.place.mistake(
                format!("`{}` has no parameter `{key}`", script.name),
                suggest(key, names()),
            )
        };
        let (_, parameter) = params
            .iter_mut()
            .find(|(name, _)| name == key)
            .ok_or_else(unknown)?;
        *parameter = like(Some(parameter), node).map_err(|mistake| {
            mistake
                .place
                .unwrap_or(node.place)
                .blame(mistake.error.about(key))
        })?;
    }
    Ok(params)
}

/// Reads a value of the same kind as its default. The items of an empty list have none.
fn like(default: Option<&Parameter>, node: &Node) -> Loaded<Parameter> {
    match (default, &node.value) {
        (Some(Parameter::Boolean(_)), _) => Loader::read(node).map(Parameter::Boolean),
        (Some(Parameter::Text(_)), _) => Loader::read(node).map(Parameter::Text),
        (Some(Parameter::List(defaults)), Value::List(items)) => {
            let alike = defaults
                .windows(2)
                .all(|pair| std::mem::discriminant(&pair[0]) == std::mem::discriminant(&pair[1]));
            let default = |index: usize| defaults.get(index).or(defaults.last().filter(|_| alike));
            items
                .iter()
                .enumerate()
                .map(|(index, item)| like(default(index), item))
                .collect::<Loaded<_>>()
                .map(Parameter::List)
        }
        (Some(Parameter::List(_)), _) => Err(node.place.mistake(
            format!("found {}", node.describe()),
            "write a list, as `[1, 2]`",
        )),
        (None | Some(Parameter::Integer(_)), Value::Integer(whole)) => {
            Ok(Parameter::Integer(*whole))
        }
        (Some(Parameter::Quantity(default)), _) => node
            .deserialize_any(QuantityVisitor(default.dimension))
            .map(Parameter::Quantity),
        (None, _) if node.boolean().is_some() => Loader::read(node).map(Parameter::Boolean),
        (None, Value::Text(text)) => {
            Parameter::guess(text).map_err(|problem| Error::new(problem).into())
        }
        _ => node
            .deserialize_any(QuantityVisitor(None))
            .map(Parameter::Quantity),
    }
}
