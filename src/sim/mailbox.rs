//! Events that wait for the next tick.
//! Names are stored as text, so a state means the same in any process.

use crate::error::{Error, shorten};

const CAPACITY: usize = 318;
/// With a script's place in the list, it marks the next event as one that the script failed on.
const FAILED: u8 = 0x80;
/// Bytes beyond the capacity, for those marks.
const MOST_MARKS: usize = 64;
/// Bytes beyond the capacity, for what other characters send in one tick.
pub(super) const ROOM_FOR_OTHERS: u16 = 640;
const ROOM: usize = CAPACITY + MOST_MARKS + ROOM_FOR_OTHERS as usize;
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
    bytes: [u8; ROOM],
}

impl Mailbox {
    pub const EMPTY: Self = Self {
        length: 0,
        bytes: [0; ROOM],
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
        if usize::from(self.length + Self::size_of(name)) > CAPACITY {
            let help = format!(
                "events share {CAPACITY} bytes a tick, and each takes {} and its name",
                1 + VALUE_BYTES
            );
            return Err(Error::new("too many events in one tick").help(help));
        }
        self.forward(name, value);
        Ok(())
    }

    /// The bytes that an event takes.
    pub fn size_of(name: &str) -> u16 {
        (1 + name.len() + VALUE_BYTES) as u16
    }

    /// Posts another character's event, for which room was set aside.
    pub fn forward(&mut self, name: &str, value: Option<f64>) {
        let start = usize::from(self.length);
        let size = usize::from(Self::size_of(name));
        let Some(entry) = self.bytes.get_mut(start..start + size) else {
            return;
        };
        entry[0] = name.len() as u8;
        entry[1..=name.len()].copy_from_slice(name.as_bytes());
        entry[1 + name.len()..]
            .copy_from_slice(&value.map_or(f64::NAN, |value| value + 0.0).to_le_bytes());
        self.length += size as u16;
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        if other.is_empty() {
            self.clear();
        } else {
            self.resized(other.length).copy_from_slice(other.bytes());
        }
    }

    /// The same events, with the one at this place in the queue left only to the scripts in
    /// `readers`. It is dropped if there are none.
    pub fn narrowed(&self, place: usize, listeners: u64, readers: u64) -> Self {
        let mut letters: Vec<Letter> = self.letters().collect();
        letters[place].failed |= listeners & !readers;
        let narrowed = Self::of(letters.iter().copied()).filter(|_| readers != 0);
        narrowed.unwrap_or_else(|| {
            letters.remove(place);
            Self::of(letters).expect("fewer events always fit")
        })
    }

    /// `None` if they don't fit, or one has a name that can't be sent.
    pub fn of<'a>(letters: impl IntoIterator<Item = Letter<'a>>) -> Option<Self> {
        let mut bytes = Vec::new();
        for letter in letters {
            Self::check_name(letter.name).ok()?;
            let mut alone = Self::EMPTY;
            alone.post(letter.name, letter.value).ok()?;
            let scripts = (0..64).filter(|script| letter.failed >> script & 1 == 1);
            bytes.extend(scripts.map(|script| FAILED | script));
            bytes.extend(alone.bytes());
        }
        Self::from_bytes(&bytes)
    }

    /// `None` unless the bytes are what sending their own events would give.
    pub fn checked(bytes: &[u8]) -> Option<Self> {
        Self::of(Self::from_bytes(bytes)?.letters()).filter(|mailbox| mailbox.bytes() == bytes)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }

    /// Its bytes, to be filled with those of another of this length.
    pub fn resized(&mut self, length: u16) -> &mut [u8] {
        self.length = length;
        &mut self.bytes[..usize::from(length)]
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut mailbox = Self {
            length: bytes.len() as u16,
            ..Self::EMPTY
        };
        mailbox.bytes.get_mut(..bytes.len())?.copy_from_slice(bytes);
        Some(mailbox)
    }

    pub fn letters(&self) -> impl Iterator<Item = Letter<'_>> {
        let mut rest = self.bytes();
        std::iter::from_fn(move || {
            let mut failed = 0;
            let length = loop {
                match *rest.split_off_first()? {
                    mark @ FAILED.. => failed |= 1 << (mark % 64),
                    length => break usize::from(length),
                }
            };
            let name = str::from_utf8(rest.split_off(..length)?).ok()?;
            let value = f64::from_le_bytes(rest.split_off(..VALUE_BYTES)?.try_into().ok()?);
            Some(Letter {
                name,
                value: value.is_finite().then_some(value),
                failed,
            })
        })
    }
}

/// An event that waits.
#[derive(Clone, Copy)]
pub(crate) struct Letter<'a> {
    pub name: &'a str,
    pub value: Option<f64>,
    /// A bit for each script whose `on_event` failed on it, and so doesn't get it again.
    pub failed: u64,
}

impl PartialEq for Mailbox {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl Default for Mailbox {
    fn default() -> Self {
        Self::EMPTY
    }
}
