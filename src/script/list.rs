//! A character's list of scripts. It is plain data, free of any Lua state.

use super::api::Hook;
use super::definition::{Initial, Script};
use super::parameter::Parameter;
use super::slot::Slot;
use super::value::Value;
use std::sync::Arc;

/// One bit each in a `u64`.
pub(crate) const MOST_SCRIPTS: usize = 64;

/// A script as one character uses it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attached {
    pub script: Arc<Script>,
    pub params: Vec<(String, Parameter)>,
    pub first_slot: usize,
    /// The strings that its state can hold, sorted, so that an index means the same in every
    /// process.
    pub strings: Vec<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Scripts {
    pub list: Vec<Attached>,
    pub tile: f64,
    /// For each hook, a bit for each script that defines it.
    pub listeners: [u64; Hook::ALL.len()],
    pub initial_state: Vec<Slot>,
    /// A bit for each slot that dying leaves alone.
    pub kept: u64,
    /// A bit for each script that the level brought.
    pub from_level: u64,
    /// For each slot, its script's place in the list.
    owners: Vec<usize>,
}

impl Scripts {
    pub fn new(tile: f64) -> Self {
        Self {
            tile,
            ..Self::default()
        }
    }

    /// The caller keeps within `MOST_SCRIPTS` and `MOST_SLOTS`.
    pub fn attach(&mut self, script: Arc<Script>, params: Vec<(String, Parameter)>) {
        for &hook in &script.hooks {
            self.listeners[hook as usize] |= 1 << self.list.len();
        }
        let first_slot = self.initial_state.len();
        let mut strings = script.strings.clone();
        for (_, parameter) in &params {
            parameter.collect_strings(&mut strings);
        }
        let strings: Vec<String> = strings.into_iter().collect();
        for variable in &script.state {
            self.kept |= u64::from(variable.is_kept) << self.initial_state.len();
            self.owners.push(self.list.len());
            self.initial_state.push(match &variable.initial {
                Initial::Plain(slot) => *slot,
                Initial::Text(text) => {
                    Slot::for_text(strings.partition_point(|other| other < text))
                }
            });
        }
        self.list.push(Attached {
            script,
            params,
            first_slot,
            strings,
        });
    }

    /// What the slot at `index` holds. A string that only another character has is false.
    #[inline]
    pub fn read(&self, index: usize, slot: Slot) -> Value<'_> {
        match slot.value() {
            Value::Other => self.read_text(index, slot),
            value => value,
        }
    }

    #[inline(never)]
    fn read_text(&self, index: usize, slot: Slot) -> Value<'_> {
        let strings = &self.list[self.owners[index]].strings;
        match slot.text_index().and_then(|text| strings.get(text)) {
            Some(text) => Value::Text(text),
            None => Value::Boolean(false),
        }
    }

    /// The value as the slot at `index` would hold it, if it can.
    #[inline]
    pub fn store(&self, index: usize, value: Value) -> Option<Slot> {
        match value {
            Value::Text(text) => self.store_text(index, text),
            Value::Thing(thing) => {
                let starts_as_false = self.initial_state[index].value() == Value::Boolean(false);
                starts_as_false.then(|| Slot::for_thing(thing))
            }
            _ => Slot::new(value),
        }
    }

    #[inline(never)]
    fn store_text(&self, index: usize, text: &str) -> Option<Slot> {
        let strings = &self.list[self.owners[index]].strings;
        let found = strings.binary_search_by(|other| other.as_str().cmp(text));
        found.ok().map(Slot::for_text)
    }

    /// Whether the slot at `index` starts with the same kind of value as another list's at
    /// `other_index`.
    pub fn starts_like(&self, index: usize, other: &Self, other_index: usize) -> bool {
        let kind = |slot: Slot| (slot.is_boolean(), slot.text_index().is_some());
        kind(self.initial_state[index]) == kind(other.initial_state[other_index])
    }

    /// A script's place in the list.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.list
            .iter()
            .position(|attached| attached.script.name == name)
    }

    pub fn find(&self, name: &str) -> Option<&Attached> {
        self.list
            .iter()
            .find(|attached| attached.script.name == name)
    }
}

impl Attached {
    /// Each state value's name and slot.
    pub fn slots(&self) -> impl Iterator<Item = (&str, usize)> {
        self.script
            .state
            .iter()
            .zip(self.first_slot..)
            .map(|(variable, slot)| (variable.name.as_str(), slot))
    }

    pub fn slot_named(&self, name: &str) -> Option<usize> {
        self.slots()
            .find(|&(other, _)| other == name)
            .map(|(_, slot)| slot)
    }
}
