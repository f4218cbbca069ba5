//! A set of a level's switches.

use super::tolerance::MOST_SWITCHES;
use serde::{Deserialize, Serialize};

const WORDS: usize = MOST_SWITCHES / 64;

/// A bit for each of a level's switches. It is serialised as a list of their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<u16>", try_from = "Vec<u16>")]
pub(crate) struct SwitchSet(pub [u64; WORDS]);

impl SwitchSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn has(&self, switch: u16) -> bool {
        self.0[usize::from(switch) / 64] >> (switch % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, switch: u16, present: bool) {
        let word = &mut self.0[usize::from(switch) / 64];
        *word &= !(1 << (switch % 64));
        *word |= u64::from(present) << (switch % 64);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// The switches that are in just one of the two.
    pub fn differences(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] ^ other.0[index]))
    }

    pub fn iter(self) -> impl Iterator<Item = u16> {
        (0..).zip(self.0).flat_map(|(index, mut word)| {
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros() as u16)?;
                word &= word - 1;
                Some(index * 64 + bit)
            })
        })
    }

    /// The least that is no less than `start`.
    #[inline]
    pub fn first_from(&self, start: usize) -> Option<u16> {
        let mut mask = u64::MAX << (start % 64);
        for (index, word) in self.0.iter().enumerate().skip(start / 64) {
            if word & mask != 0 {
                return Some(index as u16 * 64 + (word & mask).trailing_zeros() as u16);
            }
            mask = u64::MAX;
        }
        None
    }

    /// Adds the words that aren't zero, and returns a bit for each of them.
    pub fn pack(&self, words: &mut Vec<u64>) -> u16 {
        let mut used = 0;
        for (index, &word) in self.0.iter().enumerate() {
            if word != 0 {
                used |= 1 << index;
                words.push(word);
            }
        }
        used
    }

    /// Takes what `pack` added off the front of `words`.
    pub fn unpack(used: u16, words: &mut &[u64]) -> Self {
        Self(std::array::from_fn(|index| match used >> index & 1 {
            0 => 0,
            _ => next_word(words),
        }))
    }
}

/// Takes a word off the front of a packed form.
#[inline]
pub(crate) fn next_word(words: &mut &[u64]) -> u64 {
    *words.split_off_first().expect("only `pack` makes these")
}

impl From<SwitchSet> for Vec<u16> {
    fn from(set: SwitchSet) -> Self {
        set.iter().collect()
    }
}

impl TryFrom<Vec<u16>> for SwitchSet {
    type Error = &'static str;

    fn try_from(switches: Vec<u16>) -> Result<Self, Self::Error> {
        let mut set = Self::EMPTY;
        for switch in switches {
            if usize::from(switch) >= MOST_SWITCHES {
                return Err("this is not a Pronk state: no level has so many switches");
            }
            set.set(switch, true);
        }
        Ok(set)
    }
}
