//! What a tick has changed, so that one in which a script fails can be taken back.

use super::players::Players;
use super::state::{Bodies, Own, SlotSet};
use crate::script::{MOST_SLOTS, Slot};
use crate::sim::body::Body;
use crate::sim::mailbox::Mailbox;
use crate::sim::state::{Parts, State};
use crate::world::{SwitchSet, Switches};

/// Each character is copied just before its first act. The room is kept from tick to tick.
pub(super) struct Journal {
    /// Both are laid out as in `Bodies`.
    pub things: Vec<Own>,
    pub values: Vec<Slot>,
    saved: SlotSet,
    players: Vec<PlayerCopy>,
    saved_players: Vec<bool>,
    switches: Switches,
    on: SlotSet,
    flipped: SwitchSet,
    has_switches: bool,
}

/// A state without the switches.
struct PlayerCopy {
    body: Body,
    slots: [Slot; MOST_SLOTS],
    mailbox: Mailbox,
    unseen: SwitchSet,
}

impl PlayerCopy {
    fn blank() -> Self {
        Self {
            body: Body::default(),
            slots: State::BLANK_SLOTS,
            mailbox: Mailbox::EMPTY,
            unseen: SwitchSet::EMPTY,
        }
    }

    /// `switches` only stand in.
    fn parts<'a>(&'a mut self, switches: &'a mut Switches) -> Parts<'a> {
        Parts {
            body: &mut self.body,
            slots: &mut self.slots,
            mailbox: &mut self.mailbox,
            unseen: &mut self.unseen,
            switches,
        }
    }
}

impl Default for Journal {
    fn default() -> Self {
        Self {
            things: Vec::new(),
            values: Vec::new(),
            saved: SlotSet::EMPTY,
            players: Vec::new(),
            saved_players: Vec::new(),
            switches: Switches::UNTOUCHED,
            on: SlotSet::EMPTY,
            flipped: SwitchSet::EMPTY,
            has_switches: false,
        }
    }
}

impl Journal {
    #[inline]
    pub fn begin(&mut self, bodies: &Bodies, switches: &Switches, has_switches: bool) {
        if self.things.len() < bodies.things.len() || self.values.len() < bodies.values.len() {
            self.things.resize_with(bodies.things.len(), Own::default);
            self.values.resize(bodies.values.len(), Slot(0));
        }
        let players = bodies.surroundings.players().len();
        if self.players.len() < players {
            self.players.resize_with(players, PlayerCopy::blank);
        }
        self.saved_players.clear();
        self.saved_players.resize(players, false);
        self.saved = SlotSet::EMPTY;
        self.on = bodies.on;
        self.has_switches = has_switches;
        if has_switches {
            self.flipped = bodies.flipped;
            self.switches.copy_from(switches);
        }
    }

    /// True if this is the first time in the tick.
    #[inline]
    pub fn save_thing(&mut self, bodies: &Bodies, slot: usize) -> bool {
        if self.saved.has(slot as u16) {
            return false;
        }
        self.saved.set(slot as u16, true);
        self.things[slot].copy_from(&bodies.things[slot]);
        for index in bodies.layouts[slot].values.clone() {
            self.values[index] = bodies.values[index];
        }
        true
    }

    #[inline]
    pub fn save_player(&mut self, players: &mut impl Players, index: usize) {
        if !std::mem::replace(&mut self.saved_players[index], true) {
            let player = players.player(index);
            let used = player.character.scripts.initial_state.len();
            let mut copy = self.players[index].parts(&mut self.switches);
            copy.copy_own_from(&player.parts, used, self.has_switches);
        }
    }

    /// Puts every state back, and every character's place.
    #[cold]
    pub fn undo(&mut self, bodies: &mut Bodies, players: &mut impl Players) {
        if self.has_switches {
            players.switches().copy_from(&self.switches);
            bodies.flipped = self.flipped;
        }
        bodies.on = self.on;
        for slot in self.saved.iter().map(usize::from) {
            bodies.things[slot].copy_from(&self.things[slot]);
            let values = bodies.layouts[slot].values.clone();
            bodies.values[values.clone()].copy_from_slice(&self.values[values]);
        }
        for slot in 0..bodies.things.len() {
            bodies.hide_thing(slot);
            if self.on.has(slot as u16) {
                bodies.move_thing(slot, None);
            }
        }
        bodies.wake_all();
        for (index, &is_saved) in self.saved_players.iter().enumerate() {
            let mut player = players.player(index);
            if is_saved {
                let used = player.character.scripts.initial_state.len();
                let copy = self.players[index].parts(&mut self.switches);
                player.parts.copy_own_from(&copy, used, self.has_switches);
            }
            bodies.show_player(
                index,
                player.parts.body,
                player.character.tuning.width,
                None,
            );
        }
    }
}
