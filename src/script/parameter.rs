//! The values in a script's `p`.

use crate::units::Quantity;
use mlua::{IntoLua, Lua};
use std::collections::BTreeSet;

const WRONG_KIND: &str = "this kind of value can't be a parameter";

/// A parameter's default or value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Parameter {
    Integer(i64),
    Quantity(Quantity),
    Boolean(bool),
    Text(String),
    List(Vec<Parameter>),
}

impl Parameter {
    /// A quantity if the text is one, and otherwise a string.
    /// A number, a space and an unknown unit is a mistake.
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

    /// Reads a default from a script's `params`.
    pub(super) fn from_lua(value: &mlua::Value) -> Result<Self, String> {
        let mlua::Value::Table(table) = value else {
            return Self::single_from_lua(value);
        };
        let is_list = table.pairs::<mlua::Value, mlua::Value>().count() == table.raw_len();
        if !is_list {
            return Err(WRONG_KIND.into());
        }
        let mut items = Vec::new();
        for item in table.sequence_values() {
            items.push(Self::single_from_lua(&item.unwrap_or(mlua::Value::Nil))?);
        }
        Ok(Self::List(items))
    }

    fn single_from_lua(value: &mlua::Value) -> Result<Self, String> {
        match value {
            mlua::Value::Boolean(flag) => Ok(Self::Boolean(*flag)),
            mlua::Value::Integer(whole) => Ok(Self::Integer(*whole)),
            mlua::Value::Number(number) if !number.is_nan() => {
                Ok(Self::Quantity(Quantity::bare(*number)))
            }
            mlua::Value::String(text) => Self::guess(&text.to_string_lossy()),
            _ => Err(WRONG_KIND.into()),
        }
    }

    pub(super) fn collect_strings(&self, strings: &mut BTreeSet<String>) {
        match self {
            Self::Text(text) => _ = strings.insert(text.clone()),
            Self::List(items) => items.iter().for_each(|item| item.collect_strings(strings)),
            _ => {}
        }
    }

    /// What a hook sees, with quantities in px and seconds.
    pub(super) fn to_lua(&self, lua: &Lua, tile: f64) -> mlua::Result<mlua::Value> {
        match self {
            Self::Integer(whole) => whole.into_lua(lua),
            Self::Quantity(quantity) => Ok(mlua::Value::Number(quantity.resolve(tile))),
            Self::Boolean(flag) => flag.into_lua(lua),
            Self::Text(text) => text.as_str().into_lua(lua),
            Self::List(items) => {
                let mut values = Vec::new();
                for item in items {
                    values.push(item.to_lua(lua, tile)?);
                }
                values.into_lua(lua)
            }
        }
    }
}
