//! The arguments of a call on `c`, each checked as it is read.

use super::api::Method;
use super::refusals::refused;
use super::value::Value;
use crate::error::Error;

/// px. No length in a call is larger than the world.
const LONGEST: f64 = 4e7;

/// No call has more.
pub(super) const MOST_ARGUMENTS: usize = 5;

pub(super) struct Arguments<'a> {
    pub method: Method,
    /// Those after `c`.
    pub values: &'a [Value<'a>],
}

impl<'a> Arguments<'a> {
    /// Any past the last is nil.
    #[inline]
    pub fn get(&self, index: usize) -> Value<'a> {
        self.values.get(index).copied().unwrap_or(Value::Nil)
    }

    #[inline]
    pub fn number(&self, index: usize) -> Result<f64, Error> {
        match self.get(index).number() {
            Some(number) if number.is_finite() => Ok(number),
            _ => Err(self.wrong(index, "a finite number")),
        }
    }

    #[inline]
    pub fn optional_number(&self, index: usize) -> Result<Option<f64>, Error> {
        match self.get(index) {
            Value::Nil => Ok(None),
            _ => self.number(index).map(Some),
        }
    }

    /// This one and the next, as x and y.
    #[inline]
    pub fn pair(&self, index: usize) -> Result<[f64; 2], Error> {
        Ok([self.number(index)?, self.number(index + 1)?])
    }

    /// The same, for a place or a move, which is cut to the size of the world.
    #[inline]
    pub fn lengths(&self, index: usize) -> Result<[f64; 2], Error> {
        Ok(self.pair(index)?.map(within_world))
    }

    /// The same, where each may be left out for 0.
    #[inline]
    pub fn offset(&self, index: usize) -> Result<[f64; 2], Error> {
        let x = self.optional_number(index)?.unwrap_or(0.0);
        let y = self.optional_number(index + 1)?.unwrap_or(0.0);
        Ok([x, y].map(within_world))
    }

    /// A length of 0 or more, which may be infinite.
    pub fn distance(&self, index: usize) -> Result<f64, Error> {
        match self.get(index).number() {
            Some(distance) if distance >= 0.0 => Ok(within_world(distance)),
            _ => Err(self.wrong(index, "a distance of 0 or more")),
        }
    }

    /// It may be infinite.
    #[inline]
    pub fn time(&self, index: usize) -> Result<f64, Error> {
        match self.get(index).number() {
            Some(time) if !time.is_nan() => Ok(time),
            _ => Err(self.wrong(index, "a time in seconds")),
        }
    }

    #[inline]
    pub fn name(&self, index: usize) -> Result<&'a str, Error> {
        match self.get(index) {
            Value::Text(text) if !text.is_empty() => Ok(text),
            _ => Err(self.wrong(index, "a name in quotes")),
        }
    }

    #[cold]
    pub fn wrong(&self, index: usize, wanted: &str) -> Error {
        let name = self.method.name();
        let what = format!("argument {} of `c:{name}`", index + 1);
        let error = refused(&what, wanted, self.get(index));
        let is_quantity =
            matches!(self.get(index), Value::Text(text) if text.starts_with(char::is_numeric));
        match self.method.signature() {
            Some((_, names)) if !is_quantity => error.help(format!("write `c:{name}({names})`")),
            _ => error,
        }
    }
}

#[inline]
fn within_world(length: f64) -> f64 {
    length.clamp(-LONGEST, LONGEST)
}

/// `is_given` says whether the argument at an index below `count` is anything but nil.
#[inline]
pub(super) fn refuse_extra(
    method: Method,
    count: usize,
    is_given: impl Fn(usize) -> bool,
) -> Result<(), Error> {
    let Some((most, names)) = method.signature() else {
        return Ok(());
    };
    let Some(index) = (most..count).find(|&index| is_given(index)) else {
        return Ok(());
    };
    let name = method.name();
    Err(
        Error::new(format!("`c:{name}` has no argument {}", index + 1))
            .help(format!("write `c:{name}({names})`")),
    )
}
