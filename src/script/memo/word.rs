//! A value in eight bytes, so that comparing two is one instruction.

use crate::script::request::{Register, Registers};
use crate::script::slot::Slot;
use crate::script::value::Value;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// Bytes of text, and how many texts, that a memo has room for.
const TEXT_BYTES: usize = 1 << 14;
const MOST_TEXTS: usize = 448;

/// Equal words stand for values that Lua can't tell apart. A boolean or a number has the bits of its
/// `Slot`, apart from -0. The rest have NaN patterns that no slot has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Word(pub u64);

const PAYLOAD_BITS: u32 = 48;
/// Its payload is where the text starts, and its length in the low `LENGTH_BITS`.
const TEXT: u64 = 0xfff9;
const THING: u64 = 0xfffa;
const NIL: u64 = 0xfffb;
const OTHER: u64 = 0xfffc;
/// Any float: the one that is in this register.
const REGISTER: u64 = 0xfffd;
const LENGTH_BITS: u32 = 16;

impl Word {
    pub const NIL: Self = Self::tagged(NIL, 0);
    /// For a value that has no word. It is never stored, so it matches nothing.
    pub const UNKNOWN: Self = Self(u64::MAX);
    /// Stored where there is no answer. No value gives it.
    pub const ABSENT: Self = Self(u64::MAX - 1);

    #[inline(always)]
    pub fn in_register(register: Register) -> Self {
        Self::tagged(REGISTER, register.into())
    }

    const fn tagged(tag: u64, payload: u64) -> Self {
        Self(tag << PAYLOAD_BITS | payload)
    }
}

/// Turns values into words and back, and holds the texts and registers that words stand for.
pub(super) struct Dictionary {
    pub registers: Registers,
    texts: String,
    by_hash: FxHashMap<u64, Word>,
    /// A text has been turned away for lack of room.
    pub is_full: bool,
}

impl Dictionary {
    pub fn new() -> Self {
        Self {
            registers: [0.0; _],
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
    fn word(&self, value: Value) -> Word {
        match value {
            Value::Nil => Word::NIL,
            Value::Other => Word::tagged(OTHER, 0),
            Value::Thing(thing) => Word::tagged(THING, thing.into()),
            Value::Boolean(flag) => Word(Slot::for_boolean(flag).0),
            Value::Integer(whole) => {
                Slot::for_integer(whole).map_or(Word::UNKNOWN, |slot| Word(slot.0))
            }
            Value::Number(number) if number.is_nan() => Word::UNKNOWN,
            Value::Number(number) => Word(number.to_bits()),
            Value::Text(text) => self.text_word(text),
        }
    }

    /// The word for an answer, after putting a float in the register `keep` unless that is 0.
    #[inline(always)]
    pub fn take_in(&mut self, answer: Value, keep: Register) -> Word {
        match answer {
            Value::Number(number) if keep != 0 => {
                self.registers[usize::from(keep)] = number;
                Word::in_register(keep)
            }
            _ => self.word(answer),
        }
    }

    #[inline(never)]
    fn text_word(&self, text: &str) -> Word {
        match self.by_hash.get(&FxBuildHasher.hash_one(text)) {
            Some(&word) if self.value(word) == Value::Text(text) => word,
            _ => Word::UNKNOWN,
        }
    }

    /// `take_in` for a word that is to be stored, which adds its text if that is new.
    pub fn enter(&mut self, value: Value, keep: Register) -> Option<Word> {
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
        Some(self.take_in(value, keep)).filter(|&word| word != Word::UNKNOWN)
    }

    #[inline(always)]
    pub fn value(&self, word: Word) -> Value<'_> {
        match word.0 >> PAYLOAD_BITS {
            TEXT => {
                let start = (word.0 >> LENGTH_BITS) as u32 as usize;
                Value::Text(&self.texts[start..start + usize::from(word.0 as u16)])
            }
            REGISTER => Value::Number(self.registers[usize::from(word.0 as Register)]),
            THING => Value::Thing(word.0 as u32),
            NIL => Value::Nil,
            OTHER => Value::Other,
            _ => Slot(word.0).value(),
        }
    }
}
