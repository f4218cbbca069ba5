//! The values that pass between Lua and Rust.

/// A Lua value on its way in or out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Nil,
    Boolean(bool),
    Integer(i64),
    Number(f64),
    Text(&'a str),
    /// A shape or a zone, by its index in the level.
    Thing(u32),
    /// A table, a function or a string that is not UTF-8.
    Other,
}

impl Value<'_> {
    /// What a search gives a script: the thing, or false.
    #[inline]
    pub fn found(thing: Option<u32>) -> Self {
        thing.map_or(Self::Boolean(false), Self::Thing)
    }
    #[inline]
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Integer(whole) => Some(whole as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}
