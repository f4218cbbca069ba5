//! Values with much unused room, kept so that a snapshot pays only for what is in use.

use crate::script::MOST_SLOTS;
use crate::sim::{Log, State};
use crate::world::Switches;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

/// A value that has a compact form.
pub(super) trait Packable {
    fn pack_into(&self, words: &mut Vec<u64>);
    fn unpacked(words: &[u64]) -> Box<Self>;
}

/// A clone is packed, and is unpacked when it is first read.
pub(super) struct Kept<T> {
    whole: OnceLock<Box<T>>,
    /// Empty once the value may have changed.
    words: Vec<u64>,
}

impl<T> From<T> for Kept<T> {
    fn from(value: T) -> Self {
        Self {
            whole: Box::new(value).into(),
            words: Vec::new(),
        }
    }
}

impl<T: Packable> Clone for Kept<T> {
    fn clone(&self) -> Self {
        let mut words = self.words.clone();
        if words.is_empty() {
            words.reserve(32);
            self.pack_into(&mut words);
            words.shrink_to_fit();
        }
        Self {
            whole: OnceLock::new(),
            words,
        }
    }
}

impl<T: Packable> Deref for Kept<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.whole.get_or_init(|| T::unpacked(&self.words))
    }
}

impl<T: Packable> DerefMut for Kept<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        if !self.words.is_empty() {
            _ = Self::deref(self);
            self.words.clear();
        }
        self.whole.get_mut().expect("it has just been unpacked")
    }
}

impl<T: Packable + Serialize> Serialize for Kept<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Kept<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::from)
    }
}

impl Packable for State {
    fn pack_into(&self, words: &mut Vec<u64>) {
        self.pack(MOST_SLOTS, words);
    }

    fn unpacked(mut words: &[u64]) -> Box<Self> {
        let mut state = Box::new(Self::blank());
        state.unpack(MOST_SLOTS, &mut words);
        state
    }
}

impl Packable for Switches {
    fn pack_into(&self, words: &mut Vec<u64>) {
        self.pack(words);
    }

    fn unpacked(mut words: &[u64]) -> Box<Self> {
        let mut switches = Box::new(Self::UNTOUCHED);
        switches.unpack(&mut words);
        switches
    }
}

/// A log whose clone takes no room if there is nothing in it to read, as in most ticks.
#[derive(Default)]
pub(super) struct KeptLog(Option<Box<Log>>);

impl From<Log> for KeptLog {
    fn from(log: Log) -> Self {
        Self(Some(Box::new(log)))
    }
}

impl Clone for KeptLog {
    fn clone(&self) -> Self {
        let log = self.0.as_ref();
        Self(
            log.filter(|log| !log.events.is_empty() || log.clip().is_some())
                .cloned(),
        )
    }
}

impl Deref for KeptLog {
    type Target = Log;

    #[inline]
    fn deref(&self) -> &Log {
        self.0.as_deref().unwrap_or_else(|| Log::blank())
    }
}

impl DerefMut for KeptLog {
    #[inline]
    fn deref_mut(&mut self) -> &mut Log {
        self.0.get_or_insert_default()
    }
}
