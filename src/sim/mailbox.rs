//! Events that wait for the next tick.
//! Names are stored as text, so a state means the same in any process.

use crate::error::{Error, shorten};

const CAPACITY: usize = 318;
const VALUE_BYTES: usize = 8;
const LONGEST_NAME: usize = 64;

/// Scripts and hosts may not send these, nor anything that begins with `pronk.`.
pub(crate) const BUILT_IN_EVENTS: [&str; 12] = [
    "jump",
    "apex",
    "land",
    "fall",
    "wall",
    "ceiling",
    "goal",
    "crush",
    "die",
    "reload",
    "reload_error",
    "script_error",
];

/// Each entry is the name's length, the name, and the value, with NaN for none.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Mailbox {
    length: u16,
    bytes: [u8; CAPACITY],
}

impl Mailbox {
    pub const EMPTY: Self = Self {
        length: 0,
        bytes: [0; CAPACITY],
    };

    pub fn check_name(name: &str) -> Result<(), Error> {
        if BUILT_IN_EVENTS.contains(&name) || name.starts_with("pronk.") {
            Err(Error::new(format!(
                "`{}` is the name of a built-in event",
                shorten(name)
            ))
            .help("choose a name of your own"))
        } else if name.len() > LONGEST_NAME {
            Err(
                Error::new(format!("an event's name has at most {LONGEST_NAME} bytes"))
                    .help("shorten it"),
            )
        } else {
            Ok(())
        }
    }

    /// The name must have passed `check_name`.
    pub fn post(&mut self, name: &str, value: Option<f64>) -> Result<(), Error> {
        let start = usize::from(self.length);
        let size = 1 + name.len() + VALUE_BYTES;
        let help = || {
            format!(
                "events share {CAPACITY} bytes a tick, and each takes {} and its name",
                1 + VALUE_BYTES
            )
        };
        let entry = self
            .bytes
            .get_mut(start..start + size)
            .ok_or_else(|| Error::new("too many events in one tick").help(help()))?;
        entry[0] = name.len() as u8;
        entry[1..=name.len()].copy_from_slice(name.as_bytes());
        entry[1 + name.len()..]
            .copy_from_slice(&value.map_or(f64::NAN, |value| value + 0.0).to_le_bytes());
        self.length += size as u16;
        Ok(())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// The same events, but for the one at this place in the queue.
    pub fn without(&self, place: usize) -> Self {
        let mut rest = Self::EMPTY;
        for (_, (name, value)) in self
            .entries()
            .enumerate()
            .filter(|&(index, _)| index != place)
        {
            // Fewer events always fit.
            _ = rest.post(name, value);
        }
        rest
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut mailbox = Self {
            length: bytes.len() as u16,
            ..Self::EMPTY
        };
        mailbox.bytes.get_mut(..bytes.len())?.copy_from_slice(bytes);
        Some(mailbox)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, Option<f64>)> {
        let mut rest = self.bytes();
        std::iter::from_fn(move || {
            let length = usize::from(*rest.split_off_first()?);
            let name = str::from_utf8(rest.split_off(..length)?).ok()?;
            let value = f64::from_le_bytes(rest.split_off(..VALUE_BYTES)?.try_into().ok()?);
            Some((name, value.is_finite().then_some(value)))
        })
    }
}

impl PartialEq for Mailbox {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}
