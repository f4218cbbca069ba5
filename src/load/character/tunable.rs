//! One value of a character that can be tuned, and how it is changed.

use super::dial::Dial;
use std::path::PathBuf;

/// A character's values, and the file that they belong in.
#[derive(Clone, Debug)]
pub(crate) struct Tunables {
    pub values: Vec<Tunable>,
    /// Its own file. For a built-in character, this is where a copy would take its place.
    pub path: PathBuf,
    /// What messages call that file.
    pub label: String,
    pub is_built_in: bool,
    /// What the file held when the values were read.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tunable {
    /// As `--set` takes it.
    pub key: String,
    /// The map that it is in, or its script.
    pub group: String,
    /// What it is called within its group.
    pub name: String,
    pub help: String,
    /// The present value, as it is written.
    pub text: String,
    /// False for a default.
    pub is_written: bool,
    pub control: Control,
    /// For an item of a list: the rest of the list, before and after it.
    pub(super) around: [String; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Control {
    Dial(Dial),
    Choice(Vec<Choice>),
    /// A script's text, which could be anything.
    Fixed,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    pub word: String,
    pub help: String,
    /// Keys that it can't do without, with values to start from, and keys that it can't have, with none.
    pub(super) needs: Vec<(String, String)>,
}

impl Tunables {
    /// A slider must not jump when it is let go, so a range changes only once its value is near an end.
    pub fn keep_ranges_of(&mut self, earlier: &Self) {
        for value in &mut self.values {
            let old = earlier.values.iter().find(|old| old.is_for_same(value));
            if let Some(Control::Dial(old)) = old.map(|old| &old.control)
                && let Control::Dial(dial) = &mut value.control
            {
                dial.keep_range_of(old);
            }
        }
    }
}

impl Choice {
    pub(super) fn new(word: &str, help: &str) -> Self {
        Self {
            word: word.to_owned(),
            help: help.to_owned(),
            needs: Vec::new(),
        }
    }
}

impl Tunable {
    /// Whether both stand for one value, at whatever time.
    pub fn is_for_same(&self, other: &Self) -> bool {
        self.key == other.key && self.name == other.name
    }

    /// The keys and values that make it `text`.
    pub fn changes(&self, text: &str) -> Vec<(String, String)> {
        let [before, after] = &self.around;
        let mut changes = vec![(self.key.clone(), format!("{before}{text}{after}"))];
        if let Control::Choice(choices) = &self.control
            && let Some(choice) = choices.iter().find(|choice| choice.word == text)
        {
            changes.extend(choice.needs.iter().cloned());
        }
        changes
    }
}
