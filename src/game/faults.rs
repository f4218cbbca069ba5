//! Playing on without a script that has failed.

use crate::error::Error;
use crate::script::Attached;
use crate::sim::Character;

/// The scripts that are switched off, each until it or its parameters change.
#[derive(Clone, Default)]
pub(super) struct Faults {
    list: Vec<(Attached, Error)>,
    /// Otherwise nothing is switched off, and a fault is an error.
    pub tolerated: bool,
}

impl Faults {
    pub fn errors(&self) -> impl ExactSizeIterator<Item = &Error> {
        self.list.iter().map(|(_, error)| error)
    }

    /// Switches off the script that `error` blames.
    /// Gives the error back if it blames none that is running.
    pub fn switch_off(&mut self, character: &mut Character, error: Error) -> Result<(), Error> {
        let Some(index) = error.script() else {
            return Err(error);
        };
        if !self.tolerated || character.running & 1 << index == 0 {
            return Err(error);
        }
        character.running &= !(1 << index);
        let attached = &character.scripts.list[index];
        if !self.blames(attached) {
            self.list.push((attached.clone(), error));
        }
        Ok(())
    }

    /// Switches off, in a character that has just been loaded, what is known to fail.
    pub fn apply(&self, character: &mut Character) {
        for (index, attached) in character.scripts.list.iter().enumerate() {
            if self.blames(attached) {
                character.running &= !(1 << index);
            }
        }
    }

    /// Forgets the faults of scripts that none of these characters has.
    pub fn keep_those_of<'a>(&mut self, characters: impl Iterator<Item = &'a Character> + Clone) {
        self.list.retain(|(faulty, _)| {
            let mut in_use = characters
                .clone()
                .flat_map(|character| &character.scripts.list);
            in_use.any(|attached| is_same(faulty, attached))
        });
    }

    fn blames(&self, attached: &Attached) -> bool {
        self.list
            .iter()
            .any(|(faulty, _)| is_same(faulty, attached))
    }
}

fn is_same(one: &Attached, other: &Attached) -> bool {
    one.script == other.script && one.params == other.params
}
