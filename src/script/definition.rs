//! What a script declares, and a character's list of scripts. Both are plain data, free of any Lua state.

use super::api::{Hook, Value};
use super::machine::Fault;
use super::sandbox::Sandbox;
use super::slot::Slot;
use crate::error::{Error, suggest};
use crate::units::Quantity;
use std::sync::Arc;

/// One bit each in a `u64`.
pub(crate) const MOST_SCRIPTS: usize = 64;

/// A parameter's default or value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Parameter {
    Integer(i64),
    Quantity(Quantity),
    Boolean(bool),
    Text(String),
    List(Vec<Parameter>),
}

#[derive(Debug, PartialEq)]
pub(crate) struct Script {
    /// The file's stem.
    pub name: String,
    pub file: String,
    pub source: String,
    /// Both are sorted by name.
    pub params: Vec<(String, Parameter)>,
    pub state: Vec<(String, Slot)>,
    hooks: Vec<Hook>,
}

/// A script as one character uses it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attached {
    pub script: Arc<Script>,
    pub params: Vec<(String, Parameter)>,
    pub first_slot: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Scripts {
    pub list: Vec<Attached>,
    pub tile: f64,
    /// For each hook, a bit for each script that defines it.
    pub listeners: [u64; Hook::ALL.len()],
    pub initial_state: Vec<Slot>,
}

impl Scripts {
    pub fn new(tile: f64) -> Self {
        Self {
            tile,
            ..Self::default()
        }
    }

    /// The caller keeps within `MOST_SCRIPTS` and `MOST_SLOTS`.
    pub fn attach(&mut self, script: Arc<Script>, params: Vec<(String, Parameter)>) {
        for &hook in &script.hooks {
            self.listeners[hook as usize] |= 1 << self.list.len();
        }
        let first_slot = self.initial_state.len();
        self.initial_state
            .extend(script.state.iter().map(|(_, slot)| *slot));
        self.list.push(Attached {
            script,
            params,
            first_slot,
        });
    }

    pub fn find(&self, name: &str) -> Option<&Attached> {
        self.list
            .iter()
            .find(|attached| attached.script.name == name)
    }
}

impl Attached {
    /// Each state value's name and slot.
    pub fn slots(&self) -> impl Iterator<Item = (&str, usize)> {
        self.script
            .state
            .iter()
            .zip(self.first_slot..)
            .map(|((name, _), slot)| (name.as_str(), slot))
    }
}

impl Script {
    /// Runs the top level in a machine of its own, and checks what it returns.
    pub fn compile(name: &str, file: &str, source: &str) -> Result<Self, Error> {
        let name = name.to_owned();
        let file = file.to_owned();
        let source = source.to_owned();
        let mut script = Self {
            name,
            file,
            source,
            params: Vec::new(),
            state: Vec::new(),
            hooks: Vec::new(),
        };
        script
            .read_definition()
            .map_err(|fault| fault.located(&script.file, &script.source, 1))?;
        Ok(script)
    }

    fn read_definition(&mut self) -> Result<(), Fault> {
        let mut sandbox = Sandbox::new()?;
        let definition = sandbox.load(&self.source)?;
        for (key, value) in self.entries("return", mlua::Value::Table(definition.clone()))? {
            match (
                key.as_str(),
                Hook::ALL.iter().find(|hook| hook.name() == key),
            ) {
                ("params", _) => {
                    for (name, value) in self.entries("params", value)? {
                        let parameter = parameter(&value, true).map_err(|problem| {
                            self.fault(
                                &name,
                                format!("the parameter `{name}`: {problem}"),
                                PARAMETER_HELP,
                            )
                        })?;
                        self.params.push((name, parameter));
                    }
                }
                ("state", _) => {
                    for (name, value) in self.entries("state", value)? {
                        let problem = || {
                            self.fault(
                                &name,
                                format!(
                                    "the state value `{name}` must be a finite number or a boolean"
                                ),
                                STATE_HELP,
                            )
                        };
                        self.state
                            .push((name.clone(), Slot::new(simple(&value)).ok_or_else(problem)?));
                    }
                }
                (_, Some(&hook)) if value.is_function() => self.hooks.push(hook),
                (_, Some(_)) => {
                    return Err(self.fault(
                        &key,
                        format!("`{key}` must be a function"),
                        "write `function(c, s, p) ... end`",
                    ));
                }
                (_, None) => {
                    let known = Hook::ALL
                        .iter()
                        .map(|hook| hook.name())
                        .chain(["params", "state"]);
                    let help = if key.starts_with("on") || !value.is_function() {
                        suggest(&key, known)
                    } else {
                        "make a helper a `local function` above the `return`".into()
                    };
                    return Err(self.fault(&key, format!("unknown hook `{key}`"), &help));
                }
            }
        }
        sandbox.freeze(&definition)
    }

    /// A table's entries, sorted by name.
    fn entries(&self, what: &str, table: mlua::Value) -> Result<Vec<(String, mlua::Value)>, Fault> {
        let problem = || {
            self.fault(
                what,
                format!("`{what}` must be a table of named values"),
                "write `{ name = value }`",
            )
        };
        let mut entries = Vec::new();
        for entry in table
            .as_table()
            .ok_or_else(problem)?
            .pairs::<mlua::Value, mlua::Value>()
        {
            let (key, value) = entry?;
            entries.push((
                key.as_string().ok_or_else(problem)?.to_string_lossy(),
                value,
            ));
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(entries)
    }

    /// Lua keeps no line for a table's entry, so this finds the first line of code with that word.
    fn fault(&self, word: &str, message: String, help: &str) -> Fault {
        let has_word = |line: &str| {
            line.split("--")
                .next()
                .unwrap_or("")
                .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .any(|other| other == word)
        };
        Fault {
            error: Error::new(message).help(help),
            line: self
                .source
                .lines()
                .position(has_word)
                .map(|index| index + 1),
        }
    }
}

const PARAMETER_HELP: &str = "a parameter is a quantity such as \"2 tiles\", a number, a boolean, a string, or a list of those";
const STATE_HELP: &str =
    "keep each number under a name of its own, and put constants in `params` or a `local`";

fn simple(value: &mlua::Value) -> Value<'static> {
    match *value {
        mlua::Value::Boolean(flag) => Value::Boolean(flag),
        mlua::Value::Integer(whole) => Value::Integer(whole),
        mlua::Value::Number(number) => Value::Number(number),
        _ => Value::Other,
    }
}

fn parameter(value: &mlua::Value, may_be_list: bool) -> Result<Parameter, String> {
    match value {
        mlua::Value::Boolean(flag) => Ok(Parameter::Boolean(*flag)),
        mlua::Value::Integer(whole) => Ok(Parameter::Integer(*whole)),
        mlua::Value::Number(number) if !number.is_nan() => {
            Ok(Parameter::Quantity(Quantity::bare(*number)))
        }
        mlua::Value::String(text) => Parameter::guess(&text.to_string_lossy()),
        mlua::Value::Table(list)
            if may_be_list
                && list.pairs::<mlua::Value, mlua::Value>().count() == list.raw_len() =>
        {
            let items = list
                .sequence_values()
                .map(|item| parameter(&item.unwrap_or(mlua::Value::Nil), false));
            items.collect::<Result<_, _>>().map(Parameter::List)
        }
        _ => Err("this kind of value can't be a parameter".into()),
    }
}

impl Parameter {
    /// A quantity if the text is one, and otherwise a string. A number, a space and an unknown unit is a mistake.
    pub fn guess(text: &str) -> Result<Self, String> {
        let starts_with_number = text
            .split_once(' ')
            .is_some_and(|(number, _)| number.parse::<f64>().is_ok_and(f64::is_finite));
        match Quantity::parse(text) {
            Ok(quantity) if quantity.dimension.is_some() => Ok(Self::Quantity(quantity)),
            Err(problem) if starts_with_number => Err(problem),
            _ => Ok(Self::Text(text.to_owned())),
        }
    }
}
