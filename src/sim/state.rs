//! Everything about a character that changes, as one plain value.

use super::body::{Body, LEFT_WALL, RIGHT_WALL};
use super::character::Character;
use super::input::Input;
use super::mailbox::Mailbox;
use super::random::mix;
use crate::error::Error;
use crate::script::{MOST_SLOTS, Slot, Value};
use crate::world::{Level, SwitchSet, Switches};

/// One character's position, velocity, timers and script state. A snapshot is a copy.
///
/// A state belongs to the character and level that it was made under.
/// [`Vm::adopt`](super::Vm::adopt) carries it to others. Its serialised form is for rollback and
/// networking, and is readable only by the same release. Reading it refuses values that no tick
/// could have made.
///
/// It is 17 kB, nearly all of which is room for a timed change of every switch. A tick, `clone_from`,
/// the serialised form and a [`Snapshot`](crate::Snapshot) touch only what is in use.
#[derive(Copy, Debug, PartialEq)]
// In this order, the body and the mailbox's length, which every tick reads, share their cache
// lines.
#[repr(C)]
pub struct State {
    pub(crate) body: Body,
    pub(crate) mailbox: Mailbox,
    pub(crate) slots: [Slot; MOST_SLOTS],
    /// The switches that a game or its other characters have changed since this one's last tick.
    pub(crate) unseen: SwitchSet,
    pub(crate) switches: Switches,
}

/// What a tick changes. A thing keeps these apart, and the characters of a game share the switches.
pub(crate) struct Parts<'a> {
    pub body: &'a mut Body,
    /// At least as many as the scripts declare.
    pub slots: &'a mut [Slot],
    pub mailbox: &'a mut Mailbox,
    pub unseen: &'a mut SwitchSet,
    pub switches: &'a mut Switches,
}

impl Parts<'_> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Parts<'_> {
        Parts {
            body: self.body,
            slots: self.slots,
            mailbox: self.mailbox,
            unseen: self.unseen,
            switches: self.switches,
        }
    }

    /// Copies what is in use, but for the switches.
    #[inline]
    pub fn copy_own_from(&mut self, other: &Parts, used_slots: usize, has_switches: bool) {
        *self.body = *other.body;
        self.slots[..used_slots].copy_from_slice(&other.slots[..used_slots]);
        self.mailbox.copy_from(other.mailbox);
        if has_switches {
            *self.unseen = *other.unseen;
        }
    }
}

#[expect(
    clippy::non_canonical_clone_impl,
    reason = "a plain copy takes the unused room too"
)]
impl Clone for State {
    fn clone(&self) -> Self {
        *self
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.copy_from(other, MOST_SLOTS, true);
    }
}

/// One value of a script's `state` or `keep`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ScriptValue<'a> {
    /// `true` or `false`.
    Boolean(bool),
    /// An integer or a float.
    Number(f64),
    /// A string.
    Text(&'a str),
    /// A shape or a zone, by its [`Thing::id`](crate::Thing::id).
    Thing(u32),
}

impl State {
    pub(crate) const BLANK_SLOTS: [Slot; MOST_SLOTS] = [Slot(0); MOST_SLOTS];

    pub(crate) fn blank() -> Self {
        Self {
            body: Body::default(),
            slots: Self::BLANK_SLOTS,
            mailbox: Mailbox::EMPTY,
            switches: Switches::UNTOUCHED,
            unseen: SwitchSet::EMPTY,
        }
    }

    #[inline(always)]
    pub(crate) fn parts(&mut self) -> Parts<'_> {
        // Naming every field makes the compiler point here when one is added.
        let Self {
            body,
            mailbox,
            slots,
            unseen,
            switches,
        } = self;
        Parts {
            body,
            slots,
            mailbox,
            unseen,
            switches,
        }
    }

    /// Copies what is in use, which among the scripts' values is the first `used_slots`.
    #[inline]
    pub(crate) fn copy_from(&mut self, other: &Self, used_slots: usize, has_switches: bool) {
        let Self {
            body,
            mailbox,
            slots,
            unseen,
            switches,
        } = other;
        self.body = *body;
        self.slots[..used_slots].copy_from_slice(&slots[..used_slots]);
        self.mailbox.copy_from(mailbox);
        if has_switches {
            self.switches.copy_from(switches);
            self.unseen = *unseen;
        }
    }

    /// The bottom centre of the box, in px, with y up.
    #[inline]
    pub fn position(&self) -> [f64; 2] {
        self.body.level_position().into()
    }

    /// In px/s. On the ground it is relative to the ground.
    #[inline]
    pub fn velocity(&self) -> [f64; 2] {
        self.body.turned(self.body.velocity).into()
    }

    /// The present width of the box, which is the character's own unless a script has changed it.
    #[inline]
    pub fn width(&self, character: &Character) -> f64 {
        self.body.width.unwrap_or(character.tuning.width)
    }

    /// The present height of the box, which a tuck or a crouch makes smaller.
    #[inline]
    pub fn height(&self) -> f64 {
        self.body.height
    }

    /// Whether the character stands on something or rides it.
    #[inline]
    pub fn grounded(&self) -> bool {
        self.body.ground.is_some()
    }

    /// -1 for left and 1 for right.
    #[inline]
    pub fn facing(&self) -> f64 {
        f64::from(self.body.facing)
    }

    /// The direction straight out of the ground underfoot, if there is any.
    pub fn ground_normal(&self) -> Option<[f64; 2]> {
        self.body
            .ground
            .map(|face| self.body.turned(face.normal).into())
    }

    /// 1, or -1 while a script has turned gravity over.
    pub fn up(&self) -> f64 {
        if self.body.upside_down { -1.0 } else { 1.0 }
    }

    /// The name of each thing whose switch differs from the level's file, sorted.
    /// A nameless one is "".
    pub fn switched<'a>(&self, level: &'a Level) -> Vec<&'a str> {
        let things = &level.geometry.things;
        let flipped = self.switches.flipped.iter();
        let mut names: Vec<&str> = flipped
            .filter_map(|switch| things.switchable.get(usize::from(switch)))
            .map(|&thing| things[thing].definition.name.as_deref().unwrap_or_default())
            .collect();
        names.sort_unstable();
        names
    }

    /// The side of the wall that it has run into and still touches: -1 left, 1 right, 0 neither.
    pub fn wall(&self) -> f64 {
        match self.body.wall {
            0 => 0.0,
            LEFT_WALL => -1.0,
            RIGHT_WALL => 1.0,
            _ => self.facing(),
        }
    }

    /// How far the `tuck` assist has lifted the feet, in px.
    pub fn tuck(&self) -> f64 {
        self.body.tuck
    }

    /// For how many more ticks a press is still a ground jump, after leaving the ground.
    pub fn coyote_ticks(&self) -> u32 {
        self.body.coyote
    }

    /// For how many more ticks a press of jump waits to be used.
    pub fn buffer_ticks(&self) -> u32 {
        self.body.buffer
    }

    /// For how many more ticks it crouches before a jump.
    pub fn anticipation_ticks(&self) -> u32 {
        self.body.crouch
    }

    /// The buttons that were held in the last tick, against which the next finds its presses.
    pub fn held(&self) -> Input {
        Input {
            buttons: self.body.buttons,
            ..Input::default()
        }
    }

    /// Every value of every script's `state`, as the script's name, the value's name and the value.
    /// Each entry of a list comes by itself, with a name such as `trail[1]`.
    pub fn script_values<'a>(
        &'a self,
        character: &'a Character,
    ) -> impl Iterator<Item = (&'a str, &'a str, ScriptValue<'a>)> {
        character.scripts.list.iter().flat_map(move |attached| {
            attached.slots().map(move |(name, index)| {
                let value = match character.scripts.read(index, self.slots[index]) {
                    Value::Text(text) => ScriptValue::Text(text),
                    Value::Thing(thing) => ScriptValue::Thing(thing),
                    Value::Boolean(flag) => ScriptValue::Boolean(flag),
                    _ => ScriptValue::Number(self.slots[index].number()),
                };
                (attached.script.name.as_str(), name, value)
            })
        })
    }

    /// A number from a script's `state`, with a boolean as 0 or 1. [`State::script_values`] has the
    /// other kinds.
    pub fn script_value(&self, character: &Character, script: &str, name: &str) -> Option<f64> {
        let slot = self.slots[character.scripts.find(script)?.slot_named(name)?];
        match slot.value() {
            Value::Boolean(flag) => Some(f64::from(flag)),
            other => other.number(),
        }
    }

    /// Sends an event, which the scripts' `on_event` hooks get in the next tick.
    ///
    /// # Errors
    /// If the name is a built-in event's or is over 64 bytes, the value is not finite, or too many
    /// events are waiting.
    pub fn send(&mut self, name: &str, value: f64) -> Result<(), Error> {
        Mailbox::check_name(name)?;
        if !value.is_finite() {
            return Err(Error::new(format!(
                "the value of the event `{name}` must be finite"
            )));
        }
        self.mailbox.post(name, Some(value))
    }

    /// A digest of the whole state, equal in every process and build profile of one release.
    pub fn hash(&self) -> u64 {
        // Naming every field makes the compiler point here when one is added.
        let Self {
            body,
            mailbox,
            slots,
            switches,
            unseen,
        } = self;
        slots
            .iter()
            .map(|slot| slot.0)
            .chain(mailbox.bytes().iter().map(|&byte| u64::from(byte)))
            .chain(switches.words())
            .chain(unseen.iter().map(u64::from))
            .fold(body.digest(), mix)
    }
}
