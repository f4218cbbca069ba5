//! A character's list of scripts. It is plain data, free of any Lua state.

use super::api::Hook;
use super::definition::Script;
use super::parameter::Parameter;
use super::slot::Slot;
use std::sync::Arc;

/// One bit each in a `u64`.
pub(crate) const MOST_SCRIPTS: usize = 64;

/// A script as one character uses it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attached {
    pub script: Arc<Script>,
    pub params: Vec<(String, Parameter)>,
    pub first_slot: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Scripts {
    pub list: Vec<Attached>,
    pub tile: f64,
    /// For each hook, a bit for each script that defines it.
    pub listeners: [u64; Hook::ALL.len()],
    pub initial_state: Vec<Slot>,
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
        self.initial_state
            .extend(script.state.iter().map(|(_, slot)| *slot));
        self.list.push(Attached {
            script,
            params,
            first_slot,
        });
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
            .map(|((name, _), slot)| (name.as_str(), slot))
    }
}
