//! A value in eight bytes, so that comparing two is one instruction.

use crate::script::value::Value;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// Bytes of text, and how many texts, that a memo has room for.
const TEXT_BYTES: usize = 1 << 14;
const MOST_TEXTS: usize = 448;

/// Equal words stand for values that Lua can't tell apart. NaN patterns tag all but a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Word(pub u64);

const TAG_BITS: u32 = 16;
const PAYLOAD_BITS: u32 = u64::BITS - TAG_BITS;
const PAYLOAD: u64 = u64::MAX >> TAG_BITS;
const BOOLEAN: u64 = 0x7ff9;
const INTEGER: u64 = 0x7ffa;
/// Its payload is where the text starts, and its length in the low `LENGTH_BITS`.
const TEXT: u64 = 0x7ffb;
const THING: u64 = 0x7ffc;
const NIL: u64 = 0x7ffd;
const OTHER: u64 = 0x7ffe;
const LENGTH_BITS: u32 = 16;

impl Word {
    pub const NIL: Self = Self::tagged(NIL, 0);
    /// For a value that has no word. It is never stored, so it matches nothing.
    pub const UNKNOWN: Self = Self(u64::MAX);

    const fn tagged(tag: u64, payload: u64) -> Self {
        Self(tag << PAYLOAD_BITS | payload & PAYLOAD)
    }

    #[inline(always)]
    fn integer(self) -> i64 {
        (self.0 as i64) << TAG_BITS >> TAG_BITS
    }
}

/// Turns values into words and back, and holds the texts that words stand for.
pub(super) struct Dictionary {
    texts: String,
    by_hash: FxHashMap<u64, Word>,
    /// A text has been turned away for lack of room.
    pub is_full: bool,
}

impl Dictionary {
    pub fn new() -> Self {
        Self {
            texts: String::with_capacity(TEXT_BYTES),
            by_hash: FxHashMap::with_capacity_and_hasher(MOST_TEXTS, FxBuildHasher),
            is_full: false,
        }
    }

    pub fn clear(&mut self) {
        self.texts.clear();
        self.by_hash.clear();
        self.is_full = false;
    }

    #[inline(always)]
    pub fn word(&self, value: Value) -> Word {
        match value {
            Value::Nil => Word::NIL,
            Value::Other => Word::tagged(OTHER, 0),
            Value::Boolean(flag) => Word::tagged(BOOLEAN, flag.into()),
            Value::Thing(thing) => Word::tagged(THING, thing.into()),
            Value::Integer(whole) if Word(whole as u64).integer() == whole => {
                Word::tagged(INTEGER, whole as u64)
            }
            Value::Number(number) if !number.is_nan() => Word(number.to_bits()),
            Value::Integer(_) | Value::Number(_) => Word::UNKNOWN,
            Value::Text(text) => self.text_word(text),
        }
    }

    #[inline(never)]
    fn text_word(&self, text: &str) -> Word {
        match self.by_hash.get(&FxBuildHasher.hash_one(text)) {
            Some(&word) if self.value(word) == Value::Text(text) => word,
            _ => Word::UNKNOWN,
        }
    }

    /// The word for a value, after adding its text if that is new.
    pub fn enter(&mut self, value: Value) -> Option<Word> {
        if let Value::Text(text) = value
            && self.text_word(text) == Word::UNKNOWN
        {
            let start = self.texts.len();
            self.is_full |= start + text.len() > TEXT_BYTES || self.by_hash.len() == MOST_TEXTS;
            if !self.is_full {
                let word = Word::tagged(TEXT, (start << LENGTH_BITS | text.len()) as u64);
                self.texts.push_str(text);
                let hash = FxBuildHasher.hash_one(text);
                self.by_hash.entry(hash).or_insert(word);
            }
        }
        Some(self.word(value)).filter(|&word| word != Word::UNKNOWN)
    }

    #[inline(always)]
    pub fn value(&self, word: Word) -> Value<'_> {
        match word.0 >> PAYLOAD_BITS {
            BOOLEAN => Value::Boolean(word.0 & 1 == 1),
            INTEGER => Value::Integer(word.integer()),
            TEXT => {
                let start = ((word.0 & PAYLOAD) >> LENGTH_BITS) as usize;
                Value::Text(&self.texts[start..start + usize::from(word.0 as u16)])
            }
            THING => Value::Thing(word.0 as u32),
            NIL => Value::Nil,
            OTHER => Value::Other,
            _ => Value::Number(f64::from_bits(word.0)),
        }
    }
}
