//! Custom properties and fields, as labels for guessing and as props for scripts.

use super::labels::{Label, Owner};
use super::table::Source;
use super::words::Topic;
use crate::error::plain_name;
use crate::script::Parameter;
use crate::world::{Prop, check_prop_name};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::collections::BTreeMap;

/// Letters. The rest of a longer value names nothing.
const LONGEST_NAME: usize = 64;

/// A value that only matters if it is of the expected type, since other tools write these files
/// too.
#[derive(Clone, Copy, Debug)]
pub(super) struct Loose<T>(pub Option<T>);

impl<T> Default for Loose<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy> Loose<T> {
    pub fn or(self, default: T) -> T {
        self.0.unwrap_or(default)
    }
}

impl<'de, T: serde::de::DeserializeOwned> Deserialize<'de> for Loose<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(T::deserialize(Value::deserialize(deserializer)?).ok()))
    }
}

/// Each name and value.
/// A class's value is a map of its members, and a reference to an object is null.
#[derive(Clone, Debug, Default)]
pub(super) struct Properties(pub Vec<(String, Value)>);

impl Properties {
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(own, _)| own == name)
    }

    /// Those that `overriding` does not have.
    pub fn without(&self, overriding: &Self) -> Self {
        let kept = self.0.iter().filter(|(name, _)| !overriding.has(name));
        Self(kept.cloned().collect())
    }

    /// With those of `inherited` that it does not have itself.
    pub fn over(&self, inherited: &Self) -> Self {
        let mut all = inherited.without(self);
        all.0.extend(self.0.iter().cloned());
        all
    }

    pub fn number(&self, plain: &str) -> Option<f64> {
        let (_, value) = self.0.iter().find(|(name, _)| plain_name(name) == plain)?;
        let number = match value {
            Value::String(text) => text.trim().parse().ok(),
            _ => value.as_f64(),
        };
        number.filter(|number| number.is_finite())
    }

    pub fn labels(&self, owner: Owner) -> Vec<Label> {
        let mut labels = Vec::new();
        for (name, value) in &self.0 {
            add_labels(owner, name, value, &mut labels);
        }
        // Phaser's way to say one-way.
        let has = |plain: &str, source: Source| {
            labels
                .iter()
                .any(|label| *label.key == *plain && label.source == source)
        };
        if has("collideup", Source::Flag) && has("collidedown", Source::Denied) {
            labels.push(Label::new(owner, Source::Flag, "one way"));
        }
        labels
    }

    /// Those that a thing can have. `tile` is the size of the unit `tiles`.
    pub fn props(&self, tile: f64) -> BTreeMap<String, Prop> {
        let mut props = BTreeMap::new();
        for (name, value) in &self.0 {
            if check_prop_name(name).is_ok()
                && let Some(prop) = prop(value, tile)
            {
                props.insert(name.clone(), prop);
            }
        }
        props
    }
}

fn add_labels(owner: Owner, name: &str, value: &Value, labels: &mut Vec<Label>) {
    let source = match value {
        Value::Null => Source::Quiet,
        Value::Bool(true) | Value::Object(_) => Source::Flag,
        Value::Bool(false) => Source::Denied,
        Value::Number(number) if number.as_f64() == Some(0.0) => Source::Zero,
        Value::Array(items) if items.is_empty() => Source::Quiet,
        Value::String(text) => match text.trim().to_lowercase().as_str() {
            // It is unset, but some games only ask whether a tile has a property.
            "" => Source::Mention,
            "true" | "yes" => Source::Flag,
            "false" | "no" | "none" => Source::Denied,
            "0" => Source::Zero,
            _ => Source::Property,
        },
        _ => Source::Property,
    };
    let value_source = if tells_kind(name) {
        Source::Name
    } else {
        Source::Mention
    };
    labels.push(Label::new(owner, source, name));
    match value {
        Value::Object(members) => {
            for (name, value) in members {
                add_labels(owner, name, value, labels);
            }
        }
        Value::Array(items) => {
            for text in items.iter().filter_map(Value::as_str) {
                add_value(owner, text, value_source, labels);
            }
        }
        Value::String(text) if source == Source::Property => {
            add_value(owner, text, value_source, labels)
        }
        Value::Number(number) if source == Source::Property => {
            labels.push(Label::new(owner, Source::Quiet, &number.to_string()));
        }
        _ => {}
    }
}

/// `type: exit` says what a thing is. `leads_to: exit` and `item_type: spring` don't.
pub(super) fn tells_kind(name: &str) -> bool {
    let property = Label::new(Owner::Itself, Source::Quiet, name);
    let is_of_another = property.has(Topic::Reference) || property.has(Topic::Item);
    let is_kind = property.has(Topic::Kind)
        || property.has(Topic::Collision)
        || matches!(&*property.key, "spawn" | "terrain" | "trigger");
    is_kind && !is_of_another
}

/// An enum with several values lists them with commas.
fn add_value(owner: Owner, text: &str, source: Source, labels: &mut Vec<Label>) {
    let text: String = text.chars().take(LONGEST_NAME).collect();
    if text.contains(',') {
        labels.push(Label::new(owner, Source::Quiet, &text));
    }
    for part in text.split(',') {
        labels.push(Label::new(owner, source, part.trim()));
    }
}

fn prop(value: &Value, tile: f64) -> Option<Prop> {
    match value {
        Value::Bool(flag) => Some(Prop::Boolean(*flag)),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => Some(Prop::Integer(whole)),
            None => number.as_f64().map(Prop::Number),
        },
        Value::String(text) if text.is_empty() => None,
        Value::String(text) => match Parameter::guess(text) {
            Ok(Parameter::Quantity(quantity)) => Some(Prop::Number(quantity.resolve(tile))),
            _ => Some(Prop::Text(text.clone())),
        },
        Value::Array(items) => {
            let mut list = Vec::new();
            for item in items {
                if item.is_array() {
                    return None;
                }
                list.push(prop(item, tile)?);
            }
            Some(Prop::List(list))
        }
        Value::Null | Value::Object(_) => None,
    }
}
