//! One timed change of a switch, or of all the switches of a name.

use super::thing::{NOBODY, Things, is_player, player_thing};
use serde::{Deserialize, Serialize};

/// What one change acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SwitchTarget {
    pub switch: u16,
    /// Every thing of that one's name, and not it alone.
    pub whole_name: bool,
}

/// A change that waits, or that lasts and will then be undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Timer {
    pub target: SwitchTarget,
    pub on: bool,
    /// Ticks until the change, or 0 once it is made.
    pub wait: u32,
    /// Ticks from the change to its undoing, or 0 if it is for good.
    pub lasting: u32,
    /// Of the characters that share the switches, the one whose ticks count and whose death undoes
    /// it.
    pub owner: u32,
}

/// Marks an owner as a thing, and not a player.
pub(super) const OF_A_THING: u32 = 1 << 31;

impl Timer {
    /// For a player it is its number.
    #[inline]
    pub fn owner_for(thing: u32) -> u32 {
        match thing {
            NOBODY => 0,
            _ if is_player(thing) => thing - player_thing(0),
            _ => thing | OF_A_THING,
        }
    }

    #[inline]
    pub fn is_of_a_thing(&self) -> bool {
        self.owner & OF_A_THING != 0
    }
}

impl SwitchTarget {
    /// A state from another level may name a switch that this one lacks, which is then nothing.
    pub fn things(self, things: &Things) -> &[u32] {
        let Some(thing) = things.switchable.get(usize::from(self.switch)) else {
            return &[];
        };
        match &things[*thing].definition.name {
            Some(name) if self.whole_name => things.named(name),
            _ => std::slice::from_ref(thing),
        }
    }

    pub(super) fn switches(self, things: &Things) -> impl Iterator<Item = u16> {
        let own = self.things(things).iter();
        own.filter_map(|&thing| things[thing].switch)
    }

    /// The same things, by the first of their switches, and by name only if they are several.
    pub(super) fn simplified(self, things: &Things) -> Self {
        let mut switches = self.switches(things);
        Self {
            switch: switches.next().unwrap_or(self.switch),
            whole_name: switches.next().is_some(),
        }
    }
}
