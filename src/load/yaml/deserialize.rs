//! From nodes to file types, with messages for people and a location for each.

use super::node::{Location, Mistake, Node, Value};
use crate::error::{Error, plain_name, shorten, suggest};
use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use std::fmt;
use std::marker::PhantomData;

/// Asks the deserialiser for a value's location as well.
const WITH_LOCATION: &str = "pronk::At";

/// A value and where it was written, for errors that only show later.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::load) struct At<T> {
    pub value: T,
    pub location: Location,
}

/// Where a key was written, if it was.
pub(in crate::load) fn location_of<T>(key: &Option<At<T>>) -> Option<Location> {
    key.as_ref().map(|key| key.location)
}

impl<'de, T: de::Deserialize<'de>> de::Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Pair<T>(PhantomData<T>);
        impl<'de, T: de::Deserialize<'de>> Visitor<'de> for Pair<T> {
            type Value = At<T>;
            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a value")
            }
            fn visit_map<A: de::MapAccess<'de>>(self, mut pair: A) -> Result<At<T>, A::Error> {
                let (location, value) = pair
                    .next_entry::<u64, T>()?
                    .ok_or_else(|| de::Error::custom("a value is missing"))?;
                Ok(At {
                    value,
                    location: Location {
                        document: (location >> 32) as u32,
                        ordinal: location as u32,
                    },
                })
            }
        }
        deserializer.deserialize_newtype_struct(WITH_LOCATION, Pair(PhantomData))
    }
}

#[cfg(feature = "workbench")]
impl<T: schemars::JsonSchema> schemars::JsonSchema for At<T> {
    fn inline_schema() -> bool {
        true
    }
    fn schema_name() -> std::borrow::Cow<'static, str> {
        T::schema_name()
    }
    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        generator.subschema_for::<T>()
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(out)
    }
}

impl std::error::Error for Mistake {}

impl de::Error for Mistake {
    /// Text after a line break is the suggestion.
    fn custom<T: fmt::Display>(message: T) -> Self {
        let message = message.to_string();
        message
            .split_once('\n')
            .map_or_else(
                || Error::new(&message),
                |(message, help)| Error::new(message).help(help),
            )
            .into()
    }

    fn invalid_type(found: de::Unexpected, wanted: &dyn de::Expected) -> Self {
        let found = match found {
            de::Unexpected::Unit => "nothing".to_owned(),
            de::Unexpected::Seq => "a list".to_owned(),
            de::Unexpected::Map => "a map".to_owned(),
            other => shorten(&other.to_string()),
        };
        Error::new(format!("found {found}"))
            .help(format!("write {wanted}"))
            .into()
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        let help = if key.contains(':') {
            "put a space after the colon".to_owned()
        } else {
            suggest(key, known.iter().copied())
        };
        Error::new(format!("unknown key `{}`", shorten(key)))
            .help(help)
            .into()
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Error::new(format!("unknown choice `{}`", shorten(word)))
            .help(suggest(word, known.iter().copied()))
            .into()
    }

    fn missing_field(key: &'static str) -> Self {
        Error::new(format!("the key `{key}` is missing"))
            .help(format!("add `{key}`"))
            .into()
    }
}

impl Node {
    fn unexpected(&self, wanted: &str) -> Mistake {
        Error::new(format!("found {}", self.describe()))
            .help(format!("write {wanted}"))
            .into()
    }
}

impl<'de> IntoDeserializer<'de, Mistake> for &'de Node {
    type Deserializer = Self;
    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for &'de Node {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.value {
            Value::Null => visitor.visit_unit(),
            Value::Boolean(flag) => visitor.visit_bool(*flag),
            Value::Integer(whole) => visitor.visit_i64(*whole),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => visitor.visit_seq(Items(items.iter())),
            Value::Map(entries) => visitor.visit_map(Entries {
                rest: entries,
                current: None,
            }),
        }
    }

    /// A key that is written must have a value: an empty one is more often a slip than a wish for the default.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_some(self)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_bool(
            self.boolean()
                .ok_or_else(|| self.unexpected("`true` or `false`"))?,
        )
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.integer() {
            Some(whole @ 0..) => visitor.visit_u64(whole as u64),
            _ => Err(self.unexpected("a whole number, 0 or more")),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::Integer(whole) => visitor.visit_string(whole.to_string()),
            _ => Err(self.unexpected("a name or some text")),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.value {
            Value::List(items) => visitor.visit_seq(Items(items.iter())),
            Value::Null => visitor.visit_seq(Items([].iter())),
            _ => Err(self.unexpected("a list, as `[a, b]` or as lines that begin with `- `")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        match &self.value {
            Value::List(items) if items.len() == length => visitor.visit_seq(Items(items.iter())),
            _ => Err(self.unexpected(&format!(
                "a list of {length} numbers, with a point for decimals"
            ))),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.deserialize_struct("", &[], visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        match &self.value {
            Value::Map(_) | Value::Null => visitor.visit_map(Entries {
                rest: self.entries(),
                current: None,
            }),
            _ if keys.is_empty() => Err(self.unexpected("a map of `name: value`")),
            _ => Err(self.unexpected(&format!("a map with keys from {}", keys.join(", ")))),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        if name != WITH_LOCATION {
            return visitor.visit_newtype_struct(self);
        }
        let location = u64::from(self.location.document) << 32 | u64::from(self.location.ordinal);
        visitor.visit_map(de::value::MapDeserializer::new(std::iter::once((
            location, self,
        ))))
    }

    /// A choice is a word, whatever its case, or a map of one word to its settings.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        const NOTHING: &Node = &Node {
            value: Value::Null,
            location: Location {
                document: 0,
                ordinal: 0,
            },
        };
        let (word, settings) = match (&self.value, self.entries()) {
            (Value::Text(word), _) => (word, NOTHING),
            (_, [(word, settings)]) => (word, settings),
            _ => return Err(self.unexpected(&format!("exactly one of {}", choices.join(", ")))),
        };
        let word = choices
            .iter()
            .copied()
            .find(|choice| plain_name(choice) == plain_name(word))
            .unwrap_or(word);
        let location = if std::ptr::eq(settings, NOTHING) || settings.value == Value::Null {
            self.location
        } else {
            settings.location
        };
        let pair = de::value::MapDeserializer::new(std::iter::once((word, settings)));
        visitor
            .visit_enum(de::value::MapAccessDeserializer::new(pair))
            .map_err(|mistake: Mistake| mistake.or_at(location))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u32 u128 f32 f64 char str bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}

struct Items<'de>(std::slice::Iter<'de, Node>);

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Mistake;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Mistake> {
        self.0
            .next()
            .map(|item| {
                seed.deserialize(item)
                    .map_err(|mistake| mistake.or_at(item.location))
            })
            .transpose()
    }
}

struct Entries<'de> {
    rest: &'de [(String, Node)],
    current: Option<&'de (String, Node)>,
}

impl<'de> de::MapAccess<'de> for Entries<'de> {
    type Error = Mistake;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Mistake> {
        self.current = self.rest.split_off_first();
        let read = |(key, node): &(String, Node)| {
            seed.deserialize(key.as_str().into_deserializer())
                .map_err(|mistake: Mistake| mistake.or_at(node.location))
        };
        self.current.map(read).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mistake> {
        let (key, node) = self
            .current
            .ok_or_else(|| Error::new("a value is missing"))?;
        seed.deserialize(node)
            .map_err(|mistake| match mistake.location {
                Some(_) => mistake,
                None => node.location.blame(mistake.error.about(key)),
            })
    }
}
