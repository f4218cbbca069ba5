//! From text to nodes.

use super::guard::{self, DEEPEST, MOST_VALUES};
use super::node::{Location, Node, Value};
use crate::error::{Error, shorten};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

/// Bytes of text, counting what aliases stand for.
const MOST_TEXT: usize = 32 << 20;
const NO_BREAK_SPACE: char = '\u{a0}';

pub(in crate::load) fn parse(file: &str, text: &str, document: u32) -> Result<Node, Error> {
    guard::check(file, text)?;
    let walk = Walk {
        document,
        ..Walk::default()
    };
    walk.run(text).map_err(|failure| {
        let line = failure.location().map_or(1, |location| location.line());
        match walk.error.take() {
            Some((error, Some(location))) => error.at(file, text, line_of(text, location)),
            Some((error, None)) => error.at(file, text, line),
            None => syntax_error(file, text, &failure.to_string(), line),
        }
    })
}

/// The line of a node that `parse` made from this text.
pub(in crate::load) fn line_of(text: &str, location: Location) -> usize {
    let stopped = Walk {
        stop_at: Some(location.ordinal),
        ..Walk::default()
    }
    .run(text);
    stopped
        .err()
        .and_then(|failure| failure.location())
        .map_or(1, |location| location.line())
}

fn syntax_error(file: &str, text: &str, message: &str, line: usize) -> Error {
    // The parser may stop up to two lines after a slip, or one before it.
    let numbered = text.lines().zip(1..);
    for (nearby, number) in numbered.skip(line.saturating_sub(3)).take(4) {
        if let Some(error) = slip_in(nearby) {
            return error.at(file, text, number);
        }
    }
    if message.contains("more than one document") {
        return Error::new("the file holds more than one YAML document")
            .help("remove this `---`, or give each part a file of its own")
            .at(file, text, second_document_line(text).unwrap_or(1));
    }
    let (message, help) = if message.contains("repetition limit")
        || message.contains("recursion limit")
    {
        (
            "its aliases stand for too much",
            "write the values out, or use fewer aliases",
        )
    } else if message.contains("flow") {
        (
            message,
            "look for a missing comma, or a bracket that is never closed",
        )
    } else {
        (
            message,
            "check the indentation, and that each `key: value` has a space after its colon. In a `map`, begin rows with `.` rather than spaces",
        )
    };
    Error::new(format!("this is not valid YAML: {}", shorten(message)))
        .help(help)
        .at(file, text, line)
}

/// A slip that the parser would misname.
fn slip_in(line: &str) -> Option<Error> {
    if line.trim_start_matches(' ').starts_with('\t') {
        let error = Error::new("this line is indented with a tab, which YAML forbids");
        Some(error.help("indent with spaces"))
    } else if line.contains(NO_BREAK_SPACE) {
        Some(Error::new("this is not valid YAML").help("retype this line"))
    } else if line.starts_with("```") {
        let error = Error::new("this line is a Markdown fence, not YAML");
        Some(error.help("remove it, and the one at the end"))
    } else {
        None
    }
}

/// The first `---` with something before it.
fn second_document_line(text: &str) -> Option<usize> {
    let mut has_begun = false;
    for (line, number) in text.lines().zip(1..) {
        if has_begun && line.starts_with("---") {
            return Some(number);
        }
        has_begun |= !line.trim().is_empty() && !line.starts_with('#');
    }
    None
}

/// One pass over a document.
#[derive(Default)]
struct Walk {
    document: u32,
    stop_at: Option<u32>,
    visited: Cell<u32>,
    text_bytes: Cell<usize>,
    /// An error of our own, which `serde_yaml` would only keep as text.
    error: RefCell<Option<(Error, Option<Location>)>>,
}

impl Walk {
    fn run(&self, text: &str) -> Result<Node, serde_yaml::Error> {
        Seed {
            walk: self,
            depth: 0,
        }
        .deserialize(serde_yaml::Deserializer::from_str(text))
    }

    fn fail<E: de::Error>(&self, error: Error, location: Option<Location>) -> E {
        self.error.borrow_mut().get_or_insert((error, location));
        E::custom("stopped")
    }
}

#[derive(Clone, Copy)]
struct Seed<'a> {
    walk: &'a Walk,
    depth: usize,
}

impl Seed<'_> {
    /// Numbers the node that is being visited.
    fn location<E: de::Error>(self) -> Result<Location, E> {
        let ordinal = self.walk.visited.replace(self.walk.visited.get() + 1);
        match ordinal {
            _ if Some(ordinal) == self.walk.stop_at => Err(E::custom("found")),
            _ if ordinal > MOST_VALUES || self.walk.text_bytes.get() > MOST_TEXT => {
                Err(self.walk.fail(guard::too_many(), None))
            }
            _ if self.depth > DEEPEST => Err(self.walk.fail(guard::too_deep(), None)),
            _ => Ok(Location {
                document: self.walk.document,
                ordinal,
            }),
        }
    }

    fn node<E: de::Error>(self, value: Value) -> Result<Node, E> {
        Ok(Node {
            location: self.location()?,
            value,
        })
    }

    fn inner(self) -> Self {
        Self {
            depth: self.depth + 1,
            ..self
        }
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Node;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a plain value without a `!tag`")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.node(Value::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.node(Value::Null)
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Node, E> {
        self.node(Value::Boolean(flag))
    }

    fn visit_i64<E: de::Error>(self, whole: i64) -> Result<Node, E> {
        self.node(Value::Integer(whole))
    }

    fn visit_u64<E: de::Error>(self, whole: u64) -> Result<Node, E> {
        self.visit_i128(whole.into())
    }

    fn visit_i128<E: de::Error>(self, whole: i128) -> Result<Node, E> {
        self.node(i64::try_from(whole).map_or(Value::Float(whole as f64), Value::Integer))
    }

    fn visit_u128<E: de::Error>(self, whole: u128) -> Result<Node, E> {
        self.visit_f64(whole as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Node, E> {
        if !number.is_finite() {
            let error = Error::new("`.nan` and `.inf` are not finite numbers")
                .help("write a number, or `none` for no limit");
            return Err(self.walk.fail(error, None));
        }
        self.node(Value::Float(number))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.walk
            .text_bytes
            .set(self.walk.text_bytes.get() + text.len());
        self.node(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let location = self.location()?;
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(self.inner())? {
            list.push(item);
        }
        Ok(Node {
            value: Value::List(list),
            location,
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let location = self.location()?;
        let mut entries = Vec::<(String, Node)>::new();
        let mut merged = Vec::new();
        let mut seen = BTreeSet::new();
        while let Some(key) = items.next_key_seed(self.inner())? {
            let fail = |message: String, help: &str| {
                Err(self
                    .walk
                    .fail(Error::new(message).help(help), Some(key.location)))
            };
            let node = Node {
                location: key.location,
                ..items.next_value_seed(self.inner())?
            };
            let name = match &key.value {
                Value::Text(text) => text.clone(),
                Value::Integer(whole) => whole.to_string(),
                _ => {
                    return fail(
                        format!("a key must be a name, not {}", key.describe()),
                        "write `key: value`",
                    );
                }
            };
            // In `{duration: 0,5}` the comma starts a new key.
            if let Some((_, previous)) = entries.last()
                && let Value::Integer(whole) = previous.value
                && node.value == Value::Null
                && name.starts_with(|letter: char| letter.is_ascii_digit())
            {
                return fail(
                    format!("`{whole},{name}` has a decimal comma"),
                    &format!("write `{whole}.{name}`"),
                );
            }
            if name == "<<" {
                merged.extend(if let Value::List(maps) = node.value {
                    maps
                } else {
                    vec![node]
                });
            } else if seen.insert(name.clone()) {
                entries.push((name, node));
            } else {
                return fail(
                    format!("duplicate key: `{}` is written twice", shorten(&name)),
                    "keep one of them",
                );
            }
        }
        for source in merged {
            let Value::Map(defaults) = source.value else {
                return Err(self.walk.fail(
                    Error::new("`<<` merges a map, or a list of maps").help("write `<<: *anchor`"),
                    Some(source.location),
                ));
            };
            entries.extend(
                defaults
                    .into_iter()
                    .filter(|(name, _)| seen.insert(name.clone())),
            );
        }
        Ok(Node {
            value: Value::Map(entries),
            location,
        })
    }
}
