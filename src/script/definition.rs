//! What a script declares. It is plain data, free of any Lua state.

use super::api::Hook;
use super::fault::Fault;
use super::parameter::Parameter;
use super::sandbox::{Loading, Sandbox};
use super::slot::Slot;
use super::source::{Module, Source, SourceLine, Sources};
use super::value::Value;
use crate::error::{Error, plain_name, suggest};
use std::collections::BTreeSet;

/// That one script may require, directly or through others.
const MOST_MODULES: usize = 32;
/// The keys of a script's table that are not hooks.
const SECTIONS: [&str; 3] = ["params", "state", "keep"];

const PARAMETER_HELP: &str = "a parameter is a quantity such as \"2 tiles\", a number, a boolean, a string, or a list of those";
const STATE_HELP: &str = "a list has a fixed length, so write out its entries, as in `{ 0, 0, 0 }`, and put constants in `params` or a `local`";

#[derive(Debug, PartialEq)]
pub(crate) struct Script {
    /// The file's stem.
    pub name: String,
    pub sources: Sources,
    /// Both are sorted by name. `state` includes what is declared in `keep`.
    pub params: Vec<(String, Parameter)>,
    pub state: Vec<Variable>,
    pub lists: Vec<List>,
    pub(super) hooks: Vec<Hook>,
    /// Those written in it and its modules, and those that its state starts with.
    pub(super) strings: BTreeSet<String>,
}

/// A list in `s`. Each entry is a `Variable`, with a name such as `trail[1]`.
#[derive(Debug, PartialEq)]
pub(crate) struct List {
    pub name: String,
    pub length: usize,
}

/// The name of a list's entry, counted from 1.
pub(super) fn entry_name(list: &str, index: usize) -> String {
    format!("{list}[{index}]")
}

/// One value of `s`.
#[derive(Debug, PartialEq)]
pub(crate) struct Variable {
    pub name: String,
    pub(super) initial: Initial,
    /// Dying doesn't reset it.
    pub(super) is_kept: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Initial {
    Plain(Slot),
    /// Its index depends on the parameters that a character gives.
    Text(String),
}

impl Script {
    /// Runs the top level in a machine of its own, and checks what it returns.
    /// `find_module` reads the file for each name that it requires.
    pub fn compile(
        name: &str,
        source: Source,
        find_module: impl Fn(&str) -> Result<Source, Error>,
    ) -> Result<Self, Error> {
        let mut script = Self {
            name: name.to_owned(),
            sources: Sources {
                own: source,
                modules: Vec::new(),
            },
            params: Vec::new(),
            state: Vec::new(),
            lists: Vec::new(),
            hooks: Vec::new(),
            strings: BTreeSet::new(),
        };
        match script.read_definition(find_module) {
            Ok(()) => Ok(script),
            Err(fault) if fault.error.file().is_some() => Err(fault.error),
            Err(fault) => Err(fault.located(&script.sources, SourceLine::START)),
        }
    }

    fn read_definition(
        &mut self,
        find_module: impl Fn(&str) -> Result<Source, Error>,
    ) -> Result<(), Fault> {
        let mut sandbox = Sandbox::new()?;
        // Lua can't reach files.
        // It stops at each module that it lacks, and is started again with it.
        let definition = loop {
            let (name, place) = match sandbox.load(&self.sources)? {
                Loading::Done(definition) => break definition,
                Loading::Needs { module, place } => (module, place),
            };
            if self.sources.modules.len() == MOST_MODULES {
                let message = format!("a script may require at most {MOST_MODULES} modules");
                let error = Error::new(message).help("join some of them");
                return Err(Fault { error, place });
            }
            let source = find_module(&name).map_err(|error| Fault { error, place })?;
            self.sources.modules.push(Module { name, source });
        };
        self.strings = sandbox.written_strings(&self.sources)?;
        for (key, value) in self.entries("return", mlua::Value::Table(definition.clone()))? {
            match (key.as_str(), Hook::named(&key)) {
                ("params", _) => self.read_params(value)?,
                ("state" | "keep", _) => self.read_state(&key, value)?,
                (_, Some(hook)) => self.read_hook(hook, &value, &sandbox)?,
                (_, None) => self.check_helper(&key, &value)?,
            }
        }
        // The sort is stable, so a list's entries stay in order.
        self.state
            .sort_by(|a, b| a.declared_name().cmp(b.declared_name()));
        sandbox.freeze(&definition)
    }

    fn read_params(&mut self, table: mlua::Value) -> Result<(), Fault> {
        for (name, value) in self.entries("params", table)? {
            match Parameter::from_lua(&value) {
                Ok(parameter) => self.params.push((name, parameter)),
                Err(problem) => {
                    let message = format!("the parameter `{name}`: {problem}");
                    return Err(self.fault(&name, message, PARAMETER_HELP));
                }
            }
        }
        Ok(())
    }

    /// `section` is `state` or `keep`.
    fn read_state(&mut self, section: &str, table: mlua::Value) -> Result<(), Fault> {
        for (name, value) in self.entries(section, table)? {
            if name.contains('[') {
                let message = format!("the name of the state value `{name}` can't have a `[`");
                return Err(self.fault(section, message, STATE_HELP));
            }
            if self.state.iter().any(|other| other.declared_name() == name) {
                let message = format!("`{name}` is in both `state` and `keep`");
                return Err(self.fault(&name, message, "both are reached through `s`: rename one"));
            }
            let Some(initials) = Initial::all_of(&value) else {
                let message = format!(
                    "the state value `{name}` must be a finite number, a boolean or a string, or a list of at least one of those"
                );
                return Err(self.fault(&name, message, STATE_HELP));
            };
            if value.is_table() {
                let (name, length) = (name.clone(), initials.len());
                self.lists.push(List { name, length });
            }
            for (index, initial) in (1..).zip(initials) {
                if let Initial::Text(text) = &initial {
                    self.strings.insert(text.clone());
                }
                self.state.push(Variable {
                    name: if value.is_table() {
                        entry_name(&name, index)
                    } else {
                        name.clone()
                    },
                    initial,
                    is_kept: section == "keep",
                });
            }
        }
        Ok(())
    }

    fn read_hook(
        &mut self,
        hook: Hook,
        value: &mlua::Value,
        sandbox: &Sandbox,
    ) -> Result<(), Fault> {
        let name = hook.name();
        let Some(function) = value.as_function() else {
            let message = format!("`{name}` must be a function");
            return Err(self.fault(name, message, "write `function(c, s, p) ... end`"));
        };
        // `function M:on_tick(s, p)` works, with `self` for `c`.
        // Any other argument is one place out.
        let arguments = sandbox.first_arguments(function)?;
        let [first, second, ..] = &arguments;
        let place = SourceLine::of(function);
        let line = self
            .sources
            .at(place)
            .text
            .lines()
            .nth(place.line.saturating_sub(1));
        let has_colon = line.is_some_and(|line| line.contains(&format!(":{name}")));
        let is_state = matches!(second.as_str(), "" | "_" | "s" | "st" | "state");
        if first == "self" && has_colon && !is_state {
            let message = format!(
                "`{name}` is defined with a colon, so `self` gets the character and `{second}` gets the state"
            );
            let error = Error::new(message)
                .help(format!("write a dot in place of the `:` before `{name}`"));
            return Err(Fault {
                error,
                place: Some(place),
            });
        }
        if let Some(error) = misplaced_argument(hook, &arguments) {
            return Err(Fault {
                error,
                place: Some(place),
            });
        }
        self.hooks.push(hook);
        Ok(())
    }

    /// Any other entry is the script's own business, unless it was probably meant for Pronk.
    fn check_helper(&self, key: &str, value: &mlua::Value) -> Result<(), Fault> {
        let known = || Hook::ALL.iter().map(|hook| hook.name()).chain(SECTIONS);
        let is_near = |name: &str| {
            let slips = strsim::damerau_levenshtein(&plain_name(key), &plain_name(name));
            let is_same_kind = value.is_table() == SECTIONS.contains(&name);
            slips == 0 || (is_same_kind && slips <= 1 + name.len() / 8)
        };
        let has_hook_prefix = key.strip_prefix("on").is_some_and(|rest| {
            rest.starts_with(|letter: char| letter == '_' || letter.is_uppercase())
        });
        // Nothing calls a `tick` or an `update` that is named only once.
        let is_unused = self
            .sources
            .all()
            .map(|source| lines_with(&source.text, key).count())
            .sum::<usize>()
            == 1;
        let lacks_prefix = Hook::named(&format!("on_{key}")).is_some() || key == "update";
        let is_never_called = value.is_function() && lacks_prefix && is_unused;
        if !(has_hook_prefix || is_never_called || key == "parameters" || known().any(is_near)) {
            return Ok(());
        }
        let meant = match key {
            "update" | "on_update" => "on_tick",
            "on_die" | "on_death" | "on_respawn" => "on_spawn",
            "on_collide" | "on_collision" | "on_contact" | "on_trigger" => "on_touch",
            _ => key,
        };
        let help = format!(
            "{} (A helper needs a name that is not like a hook's.)",
            suggest(meant, known())
        );
        Err(self.fault(key, format!("unknown hook `{key}`"), &help))
    }

    /// A table's entries, sorted by name.
    fn entries(&self, what: &str, table: mlua::Value) -> Result<Vec<(String, mlua::Value)>, Fault> {
        let problem = || {
            let message = format!("`{what}` must be a table of named values");
            self.fault(what, message, "write `{ name = value }`")
        };
        let table = table.as_table().ok_or_else(problem)?;
        let mut entries = Vec::new();
        for entry in table.pairs::<mlua::Value, mlua::Value>() {
            let (key, value) = entry?;
            let name = key.as_string().ok_or_else(problem)?;
            entries.push((name.to_string_lossy(), value));
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(entries)
    }

    /// Lua keeps no line for a table's entry, so this finds the first line of code with that word.
    fn fault(&self, word: &str, message: String, help: &str) -> Fault {
        let place = self.sources.all().enumerate().find_map(|(chunk, source)| {
            let line = lines_with(&source.text, word).next()?;
            Some(SourceLine { chunk, line })
        });
        Fault {
            error: Error::new(message).help(help),
            place,
        }
    }
}

/// For `on_touch = function(c, thing)`, where `thing.height` would be a value of `s` or of `p`.
fn misplaced_argument(hook: Hook, arguments: &[String; 4]) -> Option<Error> {
    let usual_names: &[&str] = match hook {
        Hook::Touch => &["thing", "other", "zone", "shape", "object", "target"],
        Hook::Interrupt => &["by"],
        _ => return None,
    };
    let [_, second, third, own] = arguments;
    let (typed, gets) = match (own.is_empty(), third.is_empty()) {
        (false, _) => return None,
        (true, false) => (third, "params"),
        (true, true) => (second, "state"),
    };
    if !usual_names.contains(&typed.as_str()) {
        return None;
    }
    let message = format!(
        "`{typed}` gets the script's {gets}: the own argument of `{}` is its fourth",
        hook.name()
    );
    Some(Error::new(message).help(format!("write `function(c, s, p, {typed})`")))
}

/// The line of each use of a word, outside comments.
fn lines_with<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    (1..).zip(text.lines()).flat_map(move |(number, line)| {
        let code = line.split_once("--").map_or(line, |(code, _)| code);
        let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words
            .filter(move |&other| other == word)
            .map(move |_| number)
    })
}

impl Variable {
    /// Its name, or that of the list of which it is an entry.
    pub fn declared_name(&self) -> &str {
        self.name
            .split_once('[')
            .map_or(&self.name, |(list, _)| list)
    }
}

impl Initial {
    /// One for a plain value, and one for each entry of a list.
    fn all_of(value: &mlua::Value) -> Option<Vec<Self>> {
        let Some(table) = value.as_table() else {
            return Some(vec![Self::from_lua(value)?]);
        };
        let entries = table
            .sequence_values()
            .map(|entry| Self::from_lua(&entry.ok()?));
        let entries: Vec<Self> = entries.collect::<Option<_>>()?;
        let is_list = table.pairs::<mlua::Value, mlua::Value>().count() == entries.len();
        (is_list && !entries.is_empty()).then_some(entries)
    }

    fn from_lua(value: &mlua::Value) -> Option<Self> {
        let plain = match value {
            mlua::Value::Boolean(flag) => Value::Boolean(*flag),
            mlua::Value::Integer(whole) => Value::Integer(*whole),
            mlua::Value::Number(number) => Value::Number(*number),
            mlua::Value::String(text) => return Some(Self::Text(text.to_str().ok()?.to_owned())),
            _ => return None,
        };
        Slot::new(plain).map(Self::Plain)
    }
}
