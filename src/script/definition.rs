//! What a script declares. It is plain data, free of any Lua state.

use super::api::Hook;
use super::fault::Fault;
use super::parameter::Parameter;
use super::sandbox::Sandbox;
use super::slot::Slot;
use super::value::Value;
use crate::error::{Error, suggest};

#[derive(Debug, PartialEq)]
pub(crate) struct Script {
    /// The file's stem.
    pub name: String,
    pub file: String,
    pub source: String,
    /// Both are sorted by name.
    pub params: Vec<(String, Parameter)>,
    pub state: Vec<(String, Slot)>,
    pub(super) hooks: Vec<Hook>,
}

impl Script {
    /// Runs the top level in a machine of its own, and checks what it returns.
    pub fn compile(name: &str, file: &str, source: &str) -> Result<Self, Error> {
        let mut script = Self {
            name: name.to_owned(),
            file: file.to_owned(),
            source: source.to_owned(),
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
            match key.as_str() {
                "params" => self.read_params(value)?,
                "state" => self.read_state(value)?,
                _ => self.read_hook(&key, &value)?,
            }
        }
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

    fn read_state(&mut self, table: mlua::Value) -> Result<(), Fault> {
        for (name, value) in self.entries("state", table)? {
            let Some(slot) = Slot::new(simple(&value)) else {
                let message =
                    format!("the state value `{name}` must be a finite number or a boolean");
                return Err(self.fault(&name, message, STATE_HELP));
            };
            self.state.push((name, slot));
        }
        Ok(())
    }

    fn read_hook(&mut self, key: &str, value: &mlua::Value) -> Result<(), Fault> {
        let Some(hook) = Hook::named(key) else {
            let help = if key.starts_with("on") || !value.is_function() {
                let hooks = Hook::ALL.iter().map(|hook| hook.name());
                suggest(key, hooks.chain(["params", "state"]))
            } else {
                "make a helper a `local function` above the `return`".into()
            };
            return Err(self.fault(key, format!("unknown hook `{key}`"), &help));
        };
        if !value.is_function() {
            let message = format!("`{key}` must be a function");
            return Err(self.fault(key, message, "write `function(c, s, p) ... end`"));
        }
        self.hooks.push(hook);
        Ok(())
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
        let has_word = |line: &str| {
            let code = line.split_once("--").map_or(line, |(code, _)| code);
            let mut words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            words.any(|other| other == word)
        };
        let index = self.source.lines().position(has_word);
        Fault {
            error: Error::new(message).help(help),
            line: index.map(|index| index + 1),
        }
    }
}

const PARAMETER_HELP: &str = "a parameter is a quantity such as \"2 tiles\", a number, a boolean, a string, or a list of those";
const STATE_HELP: &str =
    "keep each number under a name of its own, and put constants in `params` or a `local`";

/// A number or a boolean as itself, and anything else as `Other`.
fn simple(value: &mlua::Value) -> Value<'static> {
    match *value {
        mlua::Value::Boolean(flag) => Value::Boolean(flag),
        mlua::Value::Integer(whole) => Value::Integer(whole),
        mlua::Value::Number(number) => Value::Number(number),
        _ => Value::Other,
    }
}
