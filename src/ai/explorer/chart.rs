//! Which stations are safe: a way to a goal has been played from each, or to one that is safe.
//! A station is a place to stand in one situation.

use crate::ai::table::{Set, Table};

#[derive(Default)]
pub(in crate::ai) struct Chart {
    safe: Set,
    /// For each station that is not known to be safe, those from which it has been reached.
    sources: Table<Vec<u64>>,
}

impl Chart {
    pub fn is_safe(&self, station: u64) -> bool {
        self.safe.contains(&station)
    }

    pub(super) fn connect(&mut self, from: u64, to: u64) {
        if self.is_safe(to) {
            self.declare_safe(from);
        } else if from != to && !self.is_safe(from) {
            let sources = self.sources.entry(to).or_default();
            if !sources.contains(&from) {
                sources.push(from);
            }
        }
    }

    pub(super) fn declare_safe(&mut self, station: u64) {
        let mut waiting = vec![station];
        while let Some(station) = waiting.pop() {
            if self.safe.insert(station) {
                waiting.extend(self.sources.remove(&station).unwrap_or_default());
            }
        }
    }
}
