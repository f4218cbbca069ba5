//! The tree that a YAML file becomes.

use crate::error::{Error, shorten};

/// A node's document, and its number in the order of visiting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::load) struct Location {
    pub document: u32,
    pub ordinal: u32,
}

/// A map's value has the location of its key.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::load) struct Node {
    pub value: Value,
    pub location: Location,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::load) enum Value {
    Null,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

/// An error that may not have been given its line yet.
#[derive(Debug)]
pub(in crate::load) struct Mistake {
    pub error: Error,
    pub location: Option<Location>,
}

impl Location {
    /// Of keys that clash, the one to blame: this, unless another is in a file that overrides this
    /// one's.
    pub fn or_override(self, others: impl IntoIterator<Item = Self>) -> Self {
        // A child is opened before its parents, so the lowest document overrides the rest.
        let mut best = self;
        for other in others {
            if other.document < best.document {
                best = other;
            }
        }
        best
    }

    pub fn mistake(self, message: impl Into<String>, help: impl Into<String>) -> Mistake {
        self.blame(Error::new(message).help(help))
    }

    pub fn blame(self, error: Error) -> Mistake {
        Mistake {
            error,
            location: Some(self),
        }
    }
}

impl Mistake {
    pub fn or_at(self, location: Location) -> Self {
        Self {
            location: self.location.or(Some(location)),
            ..self
        }
    }
}

impl From<Error> for Mistake {
    fn from(error: Error) -> Self {
        Self {
            error,
            location: None,
        }
    }
}

impl Node {
    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// Empty for anything but a map.
    pub fn entries(&self) -> &[(String, Node)] {
        if let Value::Map(entries) = &self.value {
            entries
        } else {
            &[]
        }
    }

    /// Empty for anything but a list.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries()
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, node)| node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Value::Map(entries) = &mut self.value else {
            return None;
        };
        entries
            .iter_mut()
            .find(|(name, _)| name == key)
            .map(|(_, node)| node)
    }

    pub fn take(&mut self, key: &str) -> Option<Node> {
        let Value::Map(entries) = &mut self.value else {
            return None;
        };
        let index = entries.iter().position(|(name, _)| name == key)?;
        let (_, node) = entries.remove(index);
        Some(node)
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value {
            Some(text)
        } else {
            None
        }
    }

    /// In quotes or not.
    pub fn integer(&self) -> Option<i64> {
        if let Value::Integer(whole) = self.value {
            Some(whole)
        } else {
            self.text()?.trim().parse().ok()
        }
    }

    /// YAML 1.1's words count too, since that is what people write.
    pub fn boolean(&self) -> Option<bool> {
        match &self.value {
            Value::Boolean(flag) => Some(*flag),
            Value::Text(text) => match text.to_lowercase().as_str() {
                "yes" | "on" | "true" => Some(true),
                "no" | "off" | "false" => Some(false),
                _ => None,
            },
            _ => None,
        }
    }

    /// Lays `child` over this node. Maps merge key by key, and anything else is replaced.
    pub fn merge(&mut self, child: Node) {
        self.location = child.location;
        match (&mut self.value, child.value) {
            (Value::Map(entries), Value::Map(changes)) => {
                let known: std::collections::BTreeMap<String, usize> = entries
                    .iter()
                    .map(|(key, _)| key.clone())
                    .zip(0..)
                    .collect();
                for (key, change) in changes {
                    match known.get(&key) {
                        Some(&index) => entries[index].1.merge(change),
                        None => entries.push((key, change)),
                    }
                }
            }
            (value, replacement) => *value = replacement,
        }
    }

    /// What a message calls this value.
    pub fn describe(&self) -> String {
        match &self.value {
            Value::Null => "nothing".into(),
            Value::Boolean(flag) => format!("`{flag}`"),
            Value::Integer(whole) => format!("`{whole}`"),
            Value::Float(number) => format!("`{number}`"),
            Value::Text(text) => format!("`{}`", shorten(text)),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Map(_) => "a map".into(),
        }
    }
}
