//! The values that pass between Lua and Rust.

/// A Lua value on its way in or out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Nil,
    Boolean(bool),
    Integer(i64),
    Number(f64),
    Text(&'a str),
    /// A table, a function or a string that is not UTF-8.
    Other,
}

impl Value<'_> {
    #[inline]
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Integer(whole) => Some(whole as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}
