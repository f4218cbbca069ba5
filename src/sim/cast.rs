//! The characters of a level's things.

use super::character::Character;
use crate::error::Error;
use crate::script::Hook;
use crate::world::Level;

/// It never changes. A thing's slot is its place among the level's things that are characters.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cast {
    /// Things of one character and one size share an entry.
    pub characters: Vec<Character>,
    /// For each slot, its index in `characters`.
    roles: Vec<usize>,
    /// Gives an error the file and line of one of the level's things.
    pub blame: Option<fn(&Level, u32, Error) -> Error>,
    /// For each of `characters`, whether its ticks may be left out while they would change nothing.
    may_sleep: Vec<bool>,
}

impl Cast {
    /// Adds a character, and returns its index.
    pub fn add_character(&mut self, character: Character) -> usize {
        // Whoever prints from a hook expects a line for each tick.
        let mut scripts = character.scripts.list.iter();
        let prints = scripts.any(|attached| {
            let mut sources = attached.script.sources.all();
            sources.any(|source| source.text.contains("print"))
        });
        self.may_sleep.push(!prints);
        self.characters.push(character);
        self.characters.len() - 1
    }

    /// Gives the next slot the character with this index.
    pub fn add_thing(&mut self, role: usize) {
        self.roles.push(role);
    }

    /// How many things it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.roles.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.roles.is_empty()
    }

    /// The index in `characters` of a slot's character.
    #[inline]
    pub fn role(&self, slot: usize) -> usize {
        self.roles[slot]
    }

    #[inline]
    pub fn character(&self, slot: usize) -> &Character {
        &self.characters[self.roles[slot]]
    }

    pub(super) fn may_sleep(&self, slot: usize) -> bool {
        self.may_sleep[self.roles[slot]]
    }

    /// Whether any of them has an `on_touch`, so that others must note what they touch.
    pub(super) fn listens_for_touches(&self) -> bool {
        let mut characters = self.characters.iter();
        characters.any(|character| character.listens_for(Hook::Touch))
    }
}
