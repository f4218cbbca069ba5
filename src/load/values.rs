//! The quantities in file types, and the ranges that they are held to.

use super::loader::Loaded;
use super::yaml::At;
use crate::error::Error;
use crate::units::{Dimension, Quantity};
use crate::world::tolerance::WORLD_LIMIT;
use crate::world::{Bounds, Vector};
use serde::de::{self, Deserializer, Visitor};

/// px. The tile of a level that names none, and of a file that is loaded without a level.
pub(crate) const DEFAULT_TILE: f64 = 16.0;
/// px. A rectangle that is no wider or taller than this has no area.
const THINNEST_RECTANGLE: f64 = 1e-3;

/// A quantity of one dimension, by its index in `DIMENSIONS`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Typed<const DIMENSION: usize>(pub Quantity);

pub(super) const DIMENSIONS: [Dimension; 6] = [
    Dimension::Length,
    Dimension::Time,
    Dimension::Speed,
    Dimension::Acceleration,
    Dimension::Angle,
    Dimension::Ratio,
];

pub(super) type Length = At<Typed<0>>;
pub(super) type Time = At<Typed<1>>;
pub(super) type Speed = At<Typed<2>>;
pub(super) type Acceleration = At<Typed<3>>;
pub(super) type Angle = At<Typed<4>>;
pub(super) type Ratio = At<Typed<5>>;

/// Reads a number or a text with a unit. With no dimension, any unit will do.
pub(super) struct QuantityVisitor(pub Option<Dimension>);

impl Visitor<'_> for QuantityVisitor {
    type Value = Quantity;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.0.map_or("a number", Dimension::describe))
    }

    fn visit_i64<E: de::Error>(self, whole: i64) -> Result<Quantity, E> {
        Ok(Quantity::bare(whole as f64))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Quantity, E> {
        Ok(Quantity::bare(number))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Quantity, E> {
        let quantity = match (Quantity::parse(text), self.0) {
            (Ok(quantity), Some(wanted)) => quantity.expect(wanted),
            (parsed, _) => parsed,
        };
        quantity.map_err(|problem| {
            E::custom(format!("{problem}\nwrite {}", &self as &dyn de::Expected))
        })
    }
}

impl<'de, const DIMENSION: usize> de::Deserialize<'de> for Typed<DIMENSION> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_any(QuantityVisitor(Some(DIMENSIONS[DIMENSION])))
            .map(Self)
    }
}

#[cfg(feature = "workbench")]
impl<const DIMENSION: usize> schemars::JsonSchema for Typed<DIMENSION> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("{:?}", DIMENSIONS[DIMENSION]).into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["number", "string"], "description": DIMENSIONS[DIMENSION].describe() })
    }
}

/// One name, or a list of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Names(pub Vec<String>);

impl<'de> de::Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OneOrMore;
        impl<'de> Visitor<'de> for OneOrMore {
            type Value = Vec<String>;
            fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str("a name, or a list of names")
            }
            fn visit_str<E: de::Error>(self, name: &str) -> Result<Vec<String>, E> {
                Ok(vec![name.to_owned()])
            }
            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Vec<String>, E> {
                Ok(vec![number.to_string()])
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, names: A) -> Result<Vec<String>, A::Error> {
                de::Deserialize::deserialize(de::value::SeqAccessDeserializer::new(names))
            }
        }
        deserializer.deserialize_any(OneOrMore).map(Self)
    }
}

#[cfg(feature = "workbench")]
impl schemars::JsonSchema for Names {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Names".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["string", "integer", "array"], "items": { "type": ["string", "integer"] } })
    }
}

/// The values that a key accepts.
#[derive(Clone, Copy)]
pub(super) struct Range {
    low: f64,
    high: f64,
    low_allowed: bool,
    /// What `none` and `instant` stand for, where they are allowed.
    none: Option<f64>,
}

impl Range {
    pub const POSITIVE: Self = Self {
        low: 0.0,
        high: WORLD_LIMIT,
        low_allowed: false,
        none: None,
    };
    /// 0 or more, where `none` switches the thing off.
    pub const AMOUNT: Self = Self {
        low_allowed: true,
        none: Some(0.0),
        ..Self::POSITIVE
    };
    /// 0 or more, where `none` or `instant` is infinity.
    pub const LIMIT: Self = Self {
        none: Some(f64::INFINITY),
        ..Self::AMOUNT
    };
    pub const SHARE: Self = Self::between(0.0, 1.0);
    pub const COORDINATE: Self = Self::between(-WORLD_LIMIT, WORLD_LIMIT);

    pub const fn between(low: f64, high: f64) -> Self {
        Self {
            low,
            high,
            low_allowed: true,
            none: None,
        }
    }

    pub const fn up_to(self, high: f64) -> Self {
        Self { high, ..self }
    }

    fn contains(self, value: f64) -> bool {
        let is_high_enough = value > self.low || (self.low_allowed && value == self.low);
        is_high_enough && value <= self.high
    }

    /// The error for a value that it doesn't contain.
    fn refuse(self, key: &str, value: f64) -> Error {
        let Self { low, high, .. } = self;
        let is_positive = low >= 0.0 && !self.contains(0.0);
        let message = if value == f64::INFINITY {
            format!("`{key}` must be a number here")
        } else if low == -WORLD_LIMIT {
            format!("`{key}` is beyond the world's range: {value:e} is further out than 10^7")
        } else if value <= 0.0 && is_positive {
            format!("`{key}` must be positive, not {value}")
        } else {
            format!("`{key}` is out of range: it is {value}")
        };
        let start = if self.low_allowed { "from" } else { "above" };
        Error::new(message).help(format!("use a value {start} {low} and up to {high}"))
    }
}

/// Turns typed quantities into px and seconds for one tile size.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub tile: f64,
}

impl Scale {
    /// For values that are not lengths.
    pub const PLAIN: Self = Self { tile: 1.0 };
    pub fn value<const DIMENSION: usize>(
        self,
        key: &str,
        typed: &At<Typed<DIMENSION>>,
        range: Range,
    ) -> Loaded<f64> {
        let Typed(quantity) = typed.value;
        // A finite number of tiles may still overflow, and that is not `none`.
        let is_none = quantity.resolve(1.0) == f64::INFINITY;
        if is_none && let Some(meaning) = range.none {
            return Ok(meaning);
        }
        let value = quantity.resolve(self.tile);
        if !range.contains(value) {
            return Err(typed.location.blame(range.refuse(key, value)));
        }
        Ok(value)
    }

    pub fn optional<const DIMENSION: usize>(
        self,
        key: &str,
        typed: &Option<At<Typed<DIMENSION>>>,
        range: Range,
    ) -> Loaded<Option<f64>> {
        typed
            .as_ref()
            .map(|typed| self.value(key, typed, range))
            .transpose()
    }

    /// The key's value, or else the default.
    pub fn or<const DIMENSION: usize>(
        self,
        key: &str,
        typed: &Option<At<Typed<DIMENSION>>>,
        range: Range,
        default: f64,
    ) -> Loaded<f64> {
        Ok(self.optional(key, typed, range)?.unwrap_or(default))
    }

    pub fn point(self, key: &str, [x, y]: &[Length; 2]) -> Loaded<Vector> {
        Ok(Vector::new(
            self.value(key, x, Range::COORDINATE)?,
            self.value(key, y, Range::COORDINATE)?,
        ))
    }

    /// x, y, width and height.
    pub fn rectangle(self, [x, y, width, height]: &[Length; 4]) -> Loaded<Bounds> {
        let min = self.point("rect", &[*x, *y])?;
        let size = Vector::new(
            width.value.0.resolve(self.tile),
            height.value.0.resolve(self.tile),
        );
        let max = min + size;
        if !(size.x > THINNEST_RECTANGLE && size.y > THINNEST_RECTANGLE) {
            Err(width.location.mistake(
                "the `rect` has no area: its width and height must be positive",
                "write [x, y, width, height], from the bottom left corner",
            ))
        } else if max.x.max(max.y) > WORLD_LIMIT {
            Err(width.location.mistake(
                "the `rect` reaches beyond the world's range of 10^7 px",
                "make it smaller",
            ))
        } else {
            Ok(Bounds { min, max })
        }
    }
}
