//! Values that YAML hands to scripts: a script's parameters, and a thing's props.

use super::loader::{Loaded, Loader};
use super::values::QuantityVisitor;
use super::yaml::{Node, Value};
use crate::error::Error;
use crate::script::Parameter;
use serde::Deserializer;
use std::mem::discriminant;

/// Reads the value of `key`, which must be of the same kind as its default if it has one.
pub(super) fn read(key: &str, default: Option<&Parameter>, node: &Node) -> Loaded<Parameter> {
    like(default, node).map_err(|mistake| {
        let location = mistake.location.unwrap_or(node.location);
        location.blame(mistake.error.about(key))
    })
}

/// Each item is like the default at its index.
/// Past the last, it is like them all if they are of one kind.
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
        (None, Value::Null | Value::List(_) | Value::Map(_)) => Err(node.location.mistake(
            format!("found {}", node.describe()),
            "write a number, a quantity, a boolean or a string: maps and lists can't be nested here",
        )),
        (None, Value::Text(text)) => {
            Parameter::guess(text).map_err(|problem| Error::new(problem).into())
        }
        _ => node
            .deserialize_any(QuantityVisitor(None))
            .map(Parameter::Quantity),
    }
}
