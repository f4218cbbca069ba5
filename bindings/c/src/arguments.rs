//! Checks on what a host passes in. Each takes the argument's name, for the message.

use crate::status::{Failure, Outcome};
use serde_json::{Map, Value};
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

pub(crate) fn required<T>(name: &str, pointer: Option<T>) -> Outcome<T> {
    pointer.ok_or_else(|| Failure::argument(name, "is null"))
}

pub(crate) fn finite(name: &str, number: f64) -> Outcome<f64> {
    if !number.is_finite() {
        return Err(Failure::argument(name, "is not a finite number"));
    }
    Ok(number)
}

/// `pointer` must be null, or lead to a zero that outlives the call.
pub(crate) unsafe fn optional_text<'a>(
    name: &str,
    pointer: *const c_char,
) -> Outcome<Option<&'a str>> {
    if pointer.is_null() {
        return Ok(None);
    }
    match unsafe { CStr::from_ptr(pointer) }.to_str() {
        Ok(text) => Ok(Some(text)),
        Err(_) => Err(Failure::argument(name, "is not UTF-8")),
    }
}

/// As for `optional_text`.
pub(crate) unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Outcome<&'a str> {
    required(name, unsafe { optional_text(name, pointer) }?)
}

/// As for `optional_text`. A null pointer is an empty object.
pub(crate) unsafe fn json_object(
    name: &str,
    pointer: *const c_char,
) -> Outcome<Map<String, Value>> {
    let json = unsafe { optional_text(name, pointer) }?.unwrap_or("{}");
    serde_json::from_str(json)
        .map_err(|error| Failure::argument(name, &format!("is not a JSON object: {error}")))
}

fn check_array<T>(name: &str, pointer: *const T, length: usize) -> Outcome {
    if pointer.is_null() {
        return Err(Failure::argument(name, "is null"));
    }
    // A negative length arrives as a huge one.
    if length > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::argument(name, "has an impossible length"));
    }
    Ok(())
}

/// `pointer` must be null, or lead to `length` values that outlive the call.
pub(crate) unsafe fn array<'a, T>(
    name: &str,
    pointer: *const T,
    length: usize,
) -> Outcome<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    check_array(name, pointer, length)?;
    Ok(unsafe { std::slice::from_raw_parts(pointer, length) })
}

/// `pointer` must be null, or lead to room for `length` values that outlives the call.
pub(crate) unsafe fn room<'a, T>(
    name: &str,
    pointer: *mut T,
    length: usize,
) -> Outcome<&'a mut [MaybeUninit<T>]> {
    if length == 0 {
        return Ok(&mut []);
    }
    check_array(name, pointer, length)?;
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), length) })
}

/// The host's room for a list, and for its length.
pub(crate) struct List<'a, T> {
    room: &'a mut [MaybeUninit<T>],
    count: &'a mut MaybeUninit<usize>,
}

impl<'a, T> List<'a, T> {
    /// As for `room`.
    pub unsafe fn new(
        entries: *mut T,
        capacity: usize,
        count: Option<&'a mut MaybeUninit<usize>>,
    ) -> Outcome<Self> {
        let count = required("count", count)?;
        let room = unsafe { room("the array", entries, capacity) }?;
        Ok(Self { room, count })
    }

    /// Converts and writes as many as fit, and counts them all.
    pub fn fill<S>(self, sources: impl IntoIterator<Item = S>, mut convert: impl FnMut(S) -> T) {
        let mut count = 0;
        for source in sources {
            if let Some(entry) = self.room.get_mut(count) {
                entry.write(convert(source));
            }
            count += 1;
        }
        self.count.write(count);
    }
}
