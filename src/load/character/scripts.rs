//! A character's `scripts` list: finding each script, and laying the YAML's parameters over its
//! defaults.

use crate::error::{Error, closest, shorten, suggest};
use crate::load::loader::{Loaded, Loader};
use crate::load::parameters;
use crate::load::project::{Folder, Origin};
use crate::load::yaml::{At, Node, Value};
use crate::script::{MOST_SCRIPTS, MOST_SLOTS, Parameter, Script, Scripts, Source};
use crate::world::Level;
use std::any::Any;
use std::sync::Arc;

/// Bytes.
const LARGEST_SCRIPT: u64 = 1 << 20;
const LIST_HELP: &str =
    "write `scripts: [hover, {double_jump: {count: 2}}]`, or one `- name` to a line";

/// What a level carries until a character is loaded for it.
struct LevelScripts {
    scripts: Scripts,
    too_many: Error,
}

fn carried_by(level: &Level) -> Option<&LevelScripts> {
    (level.scripts.as_deref()? as &dyn Any).downcast_ref()
}

pub(super) fn level_script_names(level: &Level) -> Vec<String> {
    let list = carried_by(level).map_or(&[][..], |carried| &carried.scripts.list);
    list.iter().map(|it| it.script.name.clone()).collect()
}

/// Adds the level's scripts after a character's own, but for those that it lists itself.
/// `changes` are overrides of parameters, each with the name of its script.
pub(super) fn add_level_scripts(
    scripts: &mut Scripts,
    level: &Level,
    changes: &[(String, Node)],
) -> Loaded<()> {
    let Some(carried) = carried_by(level) else {
        return Ok(());
    };
    for attached in &carried.scripts.list {
        if scripts.find(&attached.script.name).is_some() {
            continue;
        }
        if !has_room(scripts, &attached.script) {
            return Err(carried.too_many.clone().into());
        }
        scripts.from_level |= 1 << scripts.list.len();
        let mut params = attached.params.clone();
        for (name, settings) in changes {
            if *name == attached.script.name {
                params = overridden(&attached.script, params, Some(settings))?;
            }
        }
        scripts.attach(attached.script.clone(), params);
    }
    Ok(())
}

fn has_room(scripts: &Scripts, script: &Script) -> bool {
    scripts.list.len() < MOST_SCRIPTS
        && scripts.initial_state.len() + script.state.len() <= MOST_SLOTS
}

impl Loader<'_> {
    pub(in crate::load) fn script_at(&self, origin: &Origin) -> Result<Script, Error> {
        Script::compile(&origin.stem(), self.lua_source(origin)?, |name| {
            self.lua_source(&self.find_module(name, origin)?)
        })
    }

    /// Whether a script in `scripts` requires this file, and loads with it.
    #[cfg(feature = "workbench")]
    pub(in crate::load) fn is_module(&self, file: &Origin) -> bool {
        let requires_it = |name: &String| {
            let origin = self.project.find(Folder::Scripts, name, None).ok()?;
            let script = self.script_at(&origin).ok()?;
            let modules = script.sources.modules.iter();
            let mut found =
                modules.filter_map(|module| self.find_module(&module.name, &origin).ok());
            found.find(|module| module.is_same_file(file))
        };
        self.project
            .names(Folder::Scripts)
            .iter()
            .any(|name| requires_it(name).is_some())
    }

    /// The name and the text of each file in `scripts`, the embedded ones among them.
    #[cfg(feature = "workbench")]
    pub fn script_sources(&self) -> Vec<(String, Source)> {
        let with_source = |name: String| {
            let origin = self.project.find(Folder::Scripts, &name, None).ok()?;
            Some((name, self.lua_source(&origin).ok()?))
        };
        let names = self.project.names(Folder::Scripts);
        names.into_iter().filter_map(with_source).collect()
    }

    fn lua_source(&self, origin: &Origin) -> Result<Source, Error> {
        Ok(Source {
            file: origin.label(),
            text: self.text(origin, LARGEST_SCRIPT)?,
        })
    }

    /// Finds what `require` names, beside the script or in `scripts`.
    /// As in Lua, a dot leads into a folder.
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

    /// Loads a level's own `scripts`, and leaves them with it.
    pub(in crate::load) fn give_scripts(
        &mut self,
        level: &mut Level,
        list: Option<&Node>,
    ) -> Loaded<()> {
        let Some(list) = list else { return Ok(()) };
        let scripts = self.scripts(Some(list), level.tile())?;
        let message = format!(
            "with these, a character has more than {MOST_SCRIPTS} scripts or {MOST_SLOTS} state values"
        );
        let too_many = self.locate(
            list.location
                .mistake(message, "take some off the level or the character"),
        );
        level.scripts = Some(Arc::new(LevelScripts { scripts, too_many }));
        Ok(())
    }

    fn attach_script(&self, entry: &Node, scripts: &mut Scripts) -> Loaded<()> {
        let Some((name, settings)) = entry_parts(entry) else {
            let message =
                "each entry of `scripts` is one script, with its parameters indented under it";
            return Err(entry.location.mistake(message, LIST_HELP));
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
        if !has_room(scripts, &script) {
            let message = format!(
                "`{name}` is one too many: a character has at most {MOST_SCRIPTS} scripts and {MOST_SLOTS} state values"
            );
            return Err(entry
                .location
                .mistake(message, "move constants from `state` to `params`"));
        }
        let params = overridden(&script, script.params.clone(), settings)?;
        scripts.attach(Arc::new(script), params);
        Ok(())
    }
}

/// The script that an entry of the list names, and its parameters if it has any.
pub(super) fn entry_parts(entry: &Node) -> Option<(&str, Option<&Node>)> {
    match (entry.text(), entry.entries()) {
        (Some(name), _) => Some((name, None)),
        (_, [(name, settings)]) => Some((name, Some(settings))),
        _ => None,
    }
}

/// A script's parameters, with those that the YAML sets in place of those in `params`.
fn overridden(
    script: &Script,
    mut params: Vec<(String, Parameter)>,
    settings: Option<&Node>,
) -> Loaded<Vec<(String, Parameter)>> {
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
        let Some(index) = names().position(|name| name == key) else {
            let message = format!("`{}` has no parameter `{key}`", script.name);
            return Err(node.location.mistake(message, suggest(key, names())));
        };
        params[index].1 = parameters::read(key, Some(&script.params[index].1), node)?;
    }
    Ok(params)
}
