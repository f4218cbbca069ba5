//! The states of the things that are characters, and where everyone is.

use crate::script::Slot;
use crate::sim::body::Body;
use crate::sim::cast::Cast;
use crate::sim::mailbox::Mailbox;
use crate::sim::random::mix;
use crate::sim::state::State;
use crate::sim::words::{pack_own, unpack_own};
use crate::world::{Bounds, Level, Stance, Surroundings, SwitchSet, Vector, next_word};
use std::ops::Range;
use std::sync::Arc;

/// A bit for each slot. A level has no more such things than it may have switches.
pub(super) type SlotSet = SwitchSet;

/// A thing that is off has no state: what is here for it is never read.
#[derive(Debug)]
pub(crate) struct Bodies {
    /// It follows from the states, the players' and the host's driving.
    pub surroundings: Surroundings,
    pub(super) layouts: Arc<[Layout]>,
    pub(super) things: Vec<Own>,
    /// Every thing's script values, one after another.
    pub(super) values: Vec<Slot>,
    pub(super) on: SlotSet,
    /// Those whose next tick may change something. Leaving the others out changes no result.
    pub(super) awake: SlotSet,
    /// The furthest beyond its box that a sleeper has looked.
    pub(super) farthest_watch: f64,
    /// The switches, as they were when `on` last followed them.
    pub(super) flipped: SwitchSet,
}

/// What never changes about one thing.
#[derive(Debug)]
pub(super) struct Layout {
    pub thing: u32,
    /// Its box in the file.
    pub home: Bounds,
    pub values: Range<usize>,
}

/// One thing's state, but for its script values. Its lists are nearly always empty.
#[derive(Clone, Debug)]
pub(super) struct Own {
    pub body: Body,
    /// A mailbox's bytes.
    pub mail: Vec<u8>,
    /// The switches near it that others have changed since its last tick.
    pub unseen: Vec<u16>,
    /// While it sleeps: where a change might make its tick come out differently.
    pub watch: Bounds,
}

/// A thing that is a character, and is on.
#[derive(Clone, Copy)]
pub(crate) struct ThingState<'a> {
    /// Its id in the level.
    pub thing: u32,
    /// Its place in the `Cast`.
    pub slot: usize,
    pub body: &'a Body,
    /// Those that its scripts declare.
    pub values: &'a [Slot],
    /// A mailbox's bytes.
    pub mail: &'a [u8],
    pub unseen: &'a [u16],
}

impl ThingState<'_> {
    /// As a whole state, without any switches.
    pub fn state(&self) -> State {
        let mut state = State::blank();
        state.body = *self.body;
        state.slots[..self.values.len()].copy_from_slice(self.values);
        lend_lists(
            self.mail,
            self.unseen,
            &mut state.mailbox,
            &mut state.unseen,
        );
        state
    }
}

#[cold]
fn lend_lists(mail: &[u8], switches: &[u16], mailbox: &mut Mailbox, unseen: &mut SwitchSet) {
    mailbox.resized(mail.len() as u16).copy_from_slice(mail);
    switches.iter().for_each(|&switch| unseen.set(switch, true));
}

impl Default for Own {
    fn default() -> Self {
        Self {
            body: Body::default(),
            mail: Vec::new(),
            unseen: Vec::new(),
            watch: Bounds::EMPTY,
        }
    }
}

impl Own {
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.body = other.body;
        self.watch = other.watch;
        if !(self.is_bare() && other.is_bare()) {
            self.mail.clone_from(&other.mail);
            self.unseen.clone_from(&other.unseen);
        }
    }

    #[inline]
    pub fn is_bare(&self) -> bool {
        self.mail.is_empty() && self.unseen.is_empty()
    }

    /// Copies its lists into the forms that a tick works on.
    pub fn lend_lists(&self, mailbox: &mut Mailbox, unseen: &mut SwitchSet) {
        lend_lists(&self.mail, &self.unseen, mailbox, unseen);
    }

    /// Takes them back, and leaves those forms empty.
    #[cold]
    pub fn take_lists(&mut self, mailbox: &mut Mailbox, unseen: &mut SwitchSet) {
        self.mail.clear();
        self.mail.extend(mailbox.bytes());
        mailbox.clear();
        self.unseen.clear();
        self.unseen.extend(std::mem::take(unseen).iter());
    }
}

impl Clone for Bodies {
    fn clone(&self) -> Self {
        Self {
            surroundings: self.surroundings.clone(),
            layouts: self.layouts.clone(),
            things: self.things.clone(),
            values: self.values.clone(),
            ..*self
        }
    }

    /// Between two of one level, it allocates nothing and copies no state of a thing that is off.
    fn clone_from(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.layouts, &other.layouts) {
            *self = other.clone();
            return;
        }
        if other.is_empty() {
            return self
                .surroundings
                .copy_from(&other.surroundings, 0, std::iter::empty());
        }
        let gone = self.on.iter().filter(|&slot| !other.on.has(slot));
        let slots = other.on.iter().chain(gone).map(usize::from);
        self.surroundings
            .copy_from(&other.surroundings, other.things.len(), slots);
        for slot in other.on.iter().map(usize::from) {
            self.things[slot].copy_from(&other.things[slot]);
            let values = other.layouts[slot].values.clone();
            self.values[values.clone()].copy_from_slice(&other.values[values]);
        }
        self.on = other.on;
        self.awake = other.awake;
        self.farthest_watch = other.farthest_watch;
        self.flipped = other.flipped;
    }
}

impl Bodies {
    /// With no players, and no thing on yet.
    pub fn new(level: &Level, cast: &Cast) -> Self {
        let things = &level.geometry.things;
        let mut surroundings = level.geometry.surroundings.clone();
        surroundings.notes_touches = cast.listens_for_touches();
        let mut layouts = Vec::new();
        let mut count = 0;
        for (slot, &thing) in things.characters.iter().enumerate().take(cast.len()) {
            let first = count;
            count += cast.character(slot).scripts.initial_state.len();
            let home = things[thing].bounds;
            surroundings.remove(slot, home);
            layouts.push(Layout {
                thing,
                home,
                values: first..count,
            });
        }
        Self {
            surroundings,
            things: vec![Own::default(); layouts.len()],
            layouts: layouts.into(),
            values: vec![Slot(0); count],
            on: SlotSet::EMPTY,
            awake: SlotSet::EMPTY,
            farthest_watch: 0.0,
            flipped: SwitchSet::EMPTY,
        }
    }

    /// Whether the level has no things that are characters.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.things.is_empty()
    }

    /// The thing in a slot, if it is on.
    pub fn get(&self, slot: usize) -> Option<ThingState<'_>> {
        let own = self.things.get(slot).filter(|_| self.on.has(slot as u16))?;
        let layout = &self.layouts[slot];
        Some(ThingState {
            thing: layout.thing,
            slot,
            body: &own.body,
            values: &self.values[layout.values.clone()],
            mail: &own.mail,
            unseen: &own.unseen,
        })
    }

    /// Those that are on, in the order of the level's file.
    pub fn iter(&self) -> impl Iterator<Item = ThingState<'_>> {
        self.on.iter().filter_map(|slot| self.get(slot.into()))
    }

    /// Gives a thing a state of its character, whose switches are ignored, or else takes it out.
    pub fn put(&mut self, slot: usize, state: Option<&State>) {
        self.on.set(slot as u16, state.is_some());
        self.awake.set(slot as u16, state.is_some());
        let Some(state) = state else {
            return self.hide_thing(slot);
        };
        self.things[slot] = Own {
            mail: state.mailbox.bytes().to_vec(),
            unseen: state.unseen.iter().collect(),
            ..Own::default()
        };
        let values = &mut self.values[self.layouts[slot].values.clone()];
        values.copy_from_slice(&state.slots[..values.len()]);
        self.stand_in(slot, &state.body);
    }

    /// Puts a thing's box where this body is, for others to find until it has a state.
    pub fn stand_in(&mut self, slot: usize, body: &Body) {
        self.things[slot].body = *body;
        self.move_thing(slot, None);
    }

    /// Folds the things into a digest. A level without any leaves it as it is.
    pub fn hash(&self, digest: u64) -> u64 {
        self.iter().fold(digest, |digest, state| {
            let words = [state.thing.into(), state.body.digest()].into_iter();
            words
                .chain(state.values.iter().map(|value| value.0))
                .chain(state.mail.iter().map(|&byte| byte.into()))
                .chain(state.unseen.iter().map(|&switch| switch.into()))
                .fold(digest, mix)
        })
    }

    /// Adds an exact form of the things that are on.
    pub fn pack(&self, words: &mut Vec<u64>) {
        let start = words.len();
        words.push(0);
        words[start] = self.on.pack(words).into();
        let mut mailbox = Mailbox::EMPTY;
        for slot in self.on.iter().map(usize::from) {
            let own = &self.things[slot];
            let mut unseen = SwitchSet::EMPTY;
            own.lend_lists(&mut mailbox, &mut unseen);
            own.body.pack(words);
            let values = &self.values[self.layouts[slot].values.clone()];
            pack_own(values, &mailbox, &unseen, words);
        }
    }

    /// Takes what `pack` added off the front of `words`. `flipped` are the switches that go with it.
    pub fn unpack(&mut self, words: &mut &[u64], flipped: &SwitchSet) {
        let on = SlotSet::unpack(next_word(words) as u16, words);
        for slot in self.on.iter().filter(|&slot| !on.has(slot)) {
            self.hide_thing(slot.into());
        }
        let mut mailbox = Mailbox::EMPTY;
        let mut unseen = SwitchSet::EMPTY;
        for slot in on.iter().map(usize::from) {
            self.things[slot].body = Body::unpack(words);
            let values = &mut self.values[self.layouts[slot].values.clone()];
            unpack_own(values, &mut mailbox, &mut unseen, words);
            self.things[slot].take_lists(&mut mailbox, &mut unseen);
            self.move_thing(slot, None);
        }
        self.on = on;
        self.flipped = *flipped;
        self.wake_all();
    }

    pub fn wake_all(&mut self) {
        self.awake = self.on;
        self.farthest_watch = 0.0;
    }

    /// For when the things are already as these switches have them.
    pub fn take_switches_as_seen(&mut self, flipped: &SwitchSet) {
        self.flipped = *flipped;
    }

    pub(super) fn hide_thing(&mut self, slot: usize) {
        self.surroundings.remove(slot, self.layouts[slot].home);
    }

    /// Puts a thing's place where its state has it. It has come from the offset `from` in this tick,
    /// or else has been here all along.
    #[inline]
    pub(super) fn move_thing(&mut self, slot: usize, from: Option<Vector>) {
        let home = self.layouts[slot].home;
        let body = &self.things[slot].body;
        show(
            &mut self.surroundings,
            slot,
            home,
            body,
            home.size().x,
            from,
        );
    }

    /// The same for the player at an index, whose character has this width.
    #[inline]
    pub fn show_player(&mut self, index: usize, body: &Body, width: f64, from: Option<Vector>) {
        let slot = self.surroundings.first_player() + index;
        let home = Bounds::around([Vector::ZERO]);
        show(&mut self.surroundings, slot, home, body, width, from);
    }
}

#[inline]
fn show(
    surroundings: &mut Surroundings,
    slot: usize,
    home: Bounds,
    body: &Body,
    usual_width: f64,
    from: Option<Vector>,
) {
    if body.buried {
        return surroundings.remove(slot, home);
    }
    // A box that changes size hangs from its top, so that it lifts and lowers its riders.
    let growth = Vector::new(body.width.unwrap_or(usual_width), body.height) - home.size();
    let bounds = Bounds {
        min: home.min - Vector::new(growth.x * 0.5, growth.y),
        max: home.max + Vector::new(growth.x * 0.5, 0.0),
    };
    let offset = body.level_position() - Vector::new(home.centre().x, bounds.min.y);
    surroundings.set(slot, bounds, [from.unwrap_or(offset), offset]);
    let stance = &mut surroundings.place_mut(slot).stance;
    *stance = Stance {
        velocity: body.turned(body.velocity),
        ground: body.ground,
        upside_down: body.upside_down,
        facing: body.facing,
        move_x: stance.move_x,
    };
}
