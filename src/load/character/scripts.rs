//! A character's `scripts` list: finding each script, and laying the YAML's parameters over its defaults.

use crate::error::{Error, closest, shorten, suggest};
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin};
use crate::load::values::QuantityVisitor;
use crate::load::yaml::{At, Node, Value};
use crate::script::{MOST_SCRIPTS, MOST_SLOTS, Parameter, Script, Scripts, Source};
use serde::Deserializer;
use std::mem::discriminant;
use std::sync::Arc;

/// Bytes.
const LARGEST_SCRIPT: u64 = 1 << 20;
const LIST_HELP: &str =
    "write `scripts: [hover, {double_jump: {count: 2}}]`, or one `- name` to a line";

impl Loader<'_> {
    pub(in crate::load) fn script_at(&self, origin: &Origin) -> Result<Script, Error> {
        Script::compile(&origin.stem(), self.lua_source(origin)?, |name| {
            self.lua_source(&self.find_module(name, origin)?)
        })
    }

    fn lua_source(&self, origin: &Origin) -> Result<Source, Error> {
        Ok(Source {
            file: origin.label(),
            text: self.text(origin, LARGEST_SCRIPT)?,
        })
    }

    /// Finds what `require` names, beside the script or in `scripts`. As in Lua, a dot leads into a folder.
    fn find_module(&self, name: &str, script: &Origin) -> Result<Origin, Error> {
        let typed = shorten(name);
        let is_word = |part: &str| {
            !part.is_empty()
                && part
                    .chars()
                    .all(|letter| letter.is_alphanumeric() || "_- ".contains(letter))
        };
        if name.ends_with(".lua") || !name.split(['.', '/']).all(is_word) {
            return Err(Error::new(format!("`{typed}` is not the name of a module"))
                .help("write `require \"name\"` for `name.lua`, or `require \"folder.name\"`"));
        }
        let path = format!("{}.lua", name.replace('.', "/"));
        self.project
            .find(Folder::Scripts, &path, Some(script))
            .map_err(|_| {
                let names = self.project.names(Folder::Scripts);
                let help = match closest(name, names.iter().map(String::as_str)) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!(
                        "put `{}` beside the script, or in `scripts`",
                        shorten(&path)
                    ),
                };
                Error::new(format!("there is no module called `{typed}`")).help(help)
            })
    }

    pub(super) fn scripts(&mut self, list: Option<&Node>, tile: f64) -> Loaded<Scripts> {
        let mut scripts = Scripts::new(tile);
        let Some(list) = list else {
            return Ok(scripts);
        };
        match &list.value {
            Value::Null => {}
            Value::List(entries) => {
                for entry in entries {
                    self.attach_script(entry, &mut scripts)?;
                }
            }
            _ => {
                let message = format!("`scripts` must be a list, not {}", list.describe());
                return Err(list.location.mistake(message, LIST_HELP));
            }
        }
        Ok(scripts)
    }

    fn attach_script(&self, entry: &Node, scripts: &mut Scripts) -> Loaded<()> {
        let (name, settings) = match (entry.text(), entry.entries()) {
            (Some(name), _) => (name, None),
            (_, [(name, settings)]) => (name.as_str(), Some(settings)),
            _ => {
                let message =
                    "each entry of `scripts` is one script, with its parameters indented under it";
                return Err(entry.location.mistake(message, LIST_HELP));
            }
        };
        let typed_name = At {
            value: name.to_owned(),
            location: entry.location,
        };
        let origin = self.find(Folder::Scripts, &typed_name)?;
        if scripts.find(&origin.stem()).is_some() {
            return Err(entry.location.mistake(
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
                .location
                .mistake(message, "move constants from `state` to `params`"));
        }
        let params = overridden(&script, settings)?;
        scripts.attach(Arc::new(script), params);
        Ok(())
    }
}

/// A script's parameters, with those that the YAML sets in place of their defaults.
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
        return Err(settings.location.mistake(
            format!(
                "a script's parameters are a map, not {}",
                settings.describe()
            ),
            help,
        ));
    }
    for (key, node) in settings.entries() {
        let Some((_, parameter)) = params.iter_mut().find(|(name, _)| name == key) else {
            let message = format!("`{}` has no parameter `{key}`", script.name);
            return Err(node.location.mistake(message, suggest(key, names())));
        };
        *parameter = like(Some(parameter), node).map_err(|mistake| {
            let location = mistake.location.unwrap_or(node.location);
            location.blame(mistake.error.about(key))
        })?;
    }
    Ok(params)
}

/// Each item is like the default at its index. Past the last, it is like them all if they are of one kind.
fn list_like(defaults: &[Parameter], items: &[Node]) -> Loaded<Parameter> {
    let are_alike = defaults
        .windows(2)
        .all(|pair| discriminant(&pair[0]) == discriminant(&pair[1]));
    let usual = if are_alike { defaults.last() } else { None };
    let mut list = Vec::new();
    for (index, item) in items.iter().enumerate() {
        list.push(like(defaults.get(index).or(usual), item)?);
    }
    Ok(Parameter::List(list))
}

/// Reads a value of the same kind as its default. The items of an empty list have none.
fn like(default: Option<&Parameter>, node: &Node) -> Loaded<Parameter> {
    match (default, &node.value) {
        (Some(Parameter::Boolean(_)), _) => Loader::read(node).map(Parameter::Boolean),
        (Some(Parameter::Text(_)), _) => Loader::read(node).map(Parameter::Text),
        (Some(Parameter::List(defaults)), Value::List(items)) => list_like(defaults, items),
        (Some(Parameter::List(_)), _) => Err(node.location.mistake(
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
