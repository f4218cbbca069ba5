//! A scenario's `expect`.

use crate::error::{closest, suggest};
use crate::load::loader::{Loaded, Loader};
use crate::load::values::{QuantityVisitor, Scale};
use crate::load::yaml::Node;
use crate::script::{Attached, Parameter, Scripts, Source};
use crate::sim::BUILT_IN_EVENTS;
use crate::units::Dimension;
use crate::world::Level;
use serde::Deserializer;
use std::collections::BTreeSet;

/// A plain number in `expect` must match to within this.
const NEAR_ENOUGH: f64 = 0.01;

/// A range narrower than this is shown as one number.
/// It is that of a plain number, with room for rounding.
const NARROW: f64 = 2.001 * NEAR_ENOUGH;

/// The values that pass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowed {
    low: f64,
    high: f64,
}

impl Allowed {
    fn around(middle: f64, margin: f64) -> Self {
        Self {
            low: middle - margin,
            high: middle + margin,
        }
    }

    /// What to say if `found` doesn't pass.
    pub fn complaint(self, what: &str, found: f64) -> Option<String> {
        let Self { low, high } = self;
        if (low..=high).contains(&found) {
            return None;
        }
        let wanted = if high == f64::INFINITY {
            format!("at least {low}")
        } else if low == f64::NEG_INFINITY {
            format!("at most {high}")
        } else if high - low < NARROW {
            rounded((low + high) * 0.5).to_string()
        } else {
            format!("from {} to {}", rounded(low), rounded(high))
        };
        Some(format!(
            "expected {what} to be {wanted}, but it was {}",
            rounded(found)
        ))
    }
}

/// To six decimals. Adding zero turns -0 into 0.
fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

/// One expectation.
#[derive(Clone, Debug)]
pub(crate) enum Expected {
    /// `x`, `y`, `vx`, `vy`, `width`, `height` or `peak`.
    Measure(String, Allowed),
    Grounded(bool),
    Anim(String),
    Events(String, Allowed),
    /// One of `THING_KEYS`, of the thing at this index among those of a name that are on.
    Thing {
        name: String,
        index: usize,
        key: String,
        range: Allowed,
    },
    State {
        script: String,
        name: String,
        range: Allowed,
    },
}

/// `count` is of all those of the name that are on.
const THING_KEYS: [(&str, Option<Dimension>); 6] = [
    ("x", Some(Dimension::Length)),
    ("y", Some(Dimension::Length)),
    ("vx", Some(Dimension::Speed)),
    ("vy", Some(Dimension::Speed)),
    ("grounded", None),
    ("count", Some(Dimension::Ratio)),
];

pub(super) fn read(expect: &Node, scripts: &Scripts, level: &Level) -> Loaded<Vec<Expected>> {
    let scale = Scale { tile: level.tile() };
    let mut expected = Vec::new();
    for (key, node) in expect.entries() {
        match key.as_str() {
            "grounded" => expected.push(Expected::Grounded(Loader::read(node)?)),
            "anim" => expected.push(Expected::Anim(Loader::read(node)?)),
            "events" => {
                for (name, count) in node.entries() {
                    expected.push(event_count(name, count, scripts, scale)?);
                }
            }
            "things" => {
                for (name, things) in node.entries() {
                    thing_values(name, things, level, &mut expected)?;
                }
            }
            "state" => {
                for (path, value) in node.entries() {
                    expected.push(state_value(path, value, scripts, scale)?);
                }
            }
            _ => {
                let dimension = match key.as_str() {
                    "vx" | "vy" => Dimension::Speed,
                    _ => Dimension::Length,
                };
                let allowed = allowed(node, Some(dimension), scale)?;
                expected.push(Expected::Measure(key.clone(), allowed));
            }
        }
    }
    Ok(expected)
}

fn thing_values(
    name: &str,
    node: &Node,
    level: &Level,
    expected: &mut Vec<Expected>,
) -> Loaded<()> {
    let things = &level.geometry.things;
    let names = things.characters.iter();
    let names: BTreeSet<&str> = names
        .filter_map(|&thing| things[thing].definition.name.as_deref())
        .collect();
    if !names.contains(name) {
        let message = format!("the level has no thing called `{name}` that has a `character`");
        return Err(node.location.mistake(message, suggest(name, names)));
    }
    let listed = match node.items() {
        [] => std::slice::from_ref(node),
        items => items,
    };
    for (index, thing) in listed.iter().enumerate() {
        if thing.entries().is_empty() {
            let message = format!("nothing is expected of `{name}`");
            return Err(thing
                .location
                .mistake(message, "write `{x: 112, y: 0}` or `{count: 0}`"));
        }
        for (key, value) in thing.entries() {
            let Some(&(_, dimension)) = THING_KEYS.iter().find(|known| known.0 == key) else {
                let help = suggest(key, THING_KEYS.map(|known| known.0));
                return Err(value
                    .location
                    .mistake(format!("a thing has no `{key}`"), help));
            };
            expected.push(Expected::Thing {
                name: name.to_owned(),
                index,
                key: key.clone(),
                range: allowed(value, dimension, Scale { tile: level.tile() })?,
            });
        }
    }
    Ok(())
}

fn event_count(name: &str, count: &Node, scripts: &Scripts, scale: Scale) -> Loaded<Expected> {
    // A slip such as `died: 0` would always pass.
    if let Some(meant) = closest(name, BUILT_IN_EVENTS)
        && meant != name
        && !scripts.list.iter().any(|attached| may_emit(attached, name))
    {
        let message = format!("nothing gives the event `{name}`");
        return Err(count
            .location
            .mistake(message, format!("did you mean `{meant}`?")));
    }
    let allowed = allowed(count, Some(Dimension::Ratio), scale)?;
    Ok(Expected::Events(name.to_owned(), allowed))
}

/// Whether the name is one of a script's parameters, or begins one of its strings.
fn may_emit(attached: &Attached, name: &str) -> bool {
    let as_parameter = Parameter::Text(name.to_owned());
    let begins_a_string = |source: &Source| {
        source.text.contains(&format!("\"{name}")) || source.text.contains(&format!("'{name}"))
    };
    attached
        .params
        .iter()
        .any(|(_, value)| *value == as_parameter)
        || attached.script.sources.all().any(begins_a_string)
}

/// `path` is `script.name`.
fn state_value(path: &str, value: &Node, scripts: &Scripts, scale: Scale) -> Loaded<Expected> {
    let mut known = Vec::new();
    for attached in &scripts.list {
        for (name, _) in attached.slots() {
            known.push(format!("{}.{name}", attached.script.name));
        }
    }
    if known.iter().any(|other| other == path)
        && let Some((script, name)) = path.rsplit_once('.')
    {
        return Ok(Expected::State {
            script: script.to_owned(),
            name: name.to_owned(),
            range: allowed(value, None, scale)?,
        });
    }
    let help = suggest(path, known.iter().map(String::as_str));
    Err(value
        .location
        .mistake(format!("the character has no state `{path}`"), help))
}

/// Reads a value, `{min, max}` or `{about, within}`.
/// With no dimension, any unit will do, and so will a boolean.
fn allowed(node: &Node, dimension: Option<Dimension>, scale: Scale) -> Loaded<Allowed> {
    let number = |node: &Node| {
        if dimension.is_none()
            && let Some(flag) = node.boolean()
        {
            return Ok(f64::from(flag));
        }
        match node.deserialize_any(QuantityVisitor(dimension)) {
            Ok(quantity) => Ok(quantity.resolve(scale.tile)),
            Err(mistake) => Err(mistake.or_at(node.location)),
        }
    };
    let part = |key: &str, default: f64| node.get(key).map_or(Ok(default), number);
    let keys: Vec<&str> = node.entries().iter().map(|(key, _)| key.as_str()).collect();
    match keys[..] {
        [] => Ok(Allowed::around(number(node)?, NEAR_ENOUGH)),
        ["about", "within"] | ["within", "about"] => {
            Ok(Allowed::around(part("about", 0.0)?, part("within", 0.0)?))
        }
        ["min" | "max"] | ["min", "max"] | ["max", "min"] => Ok(Allowed {
            low: part("min", f64::NEG_INFINITY)?,
            high: part("max", f64::INFINITY)?,
        }),
        _ => Err(node.location.mistake(
            format!("unknown range `{}`", keys.join(", ")),
            "write a value, `{min: a, max: b}` or `{about: a, within: b}`",
        )),
    }
}
