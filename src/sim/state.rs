//! Everything about a character that changes, as one plain value.

use super::character::Character;
use super::contacts::{LEFT_WALL, RIGHT_WALL};
use super::input::Input;
use super::mailbox::Mailbox;
use super::packed::Packed;
use crate::error::Error;
use crate::script::{MOST_SLOTS, Slot, Value};
use crate::world::{Face, Vector};
use serde::{Deserialize, Serialize};

/// One character's position, velocity, timers and script state. A snapshot is a copy.
///
/// A state belongs to the character and level that it was made under. [`Vm::adopt`](super::Vm::adopt)
/// carries it to others. Its serialised form is for rollback and networking, and is readable only by the same release.
/// Reading it refuses values that no tick could have made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Packed", try_from = "Packed")]
// In this order, the body and the mailbox's length, which every tick reads, share their cache lines.
#[repr(C)]
pub struct State {
    pub(crate) body: Body,
    pub(crate) mailbox: Mailbox,
    pub(crate) slots: [Slot; MOST_SLOTS],
}

/// The part of the state that the native core uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Body {
    pub position: Vector,
    /// On the ground it is relative to the ground, and follows from `speed`.
    pub velocity: Vector,
    /// Along the ground, positive to the right.
    pub speed: f64,
    pub ground: Option<Face>,
    /// Held up between two faces too steep to walk on: grounded, with nowhere to go but up.
    pub wedged: bool,
    /// It has respawned inside a platform, and is crushed again until there is room.
    pub buried: bool,
    pub height: f64,
    /// How far the bottom of the box is lifted.
    pub tuck: f64,
    /// The velocity of the platform last left, which air steering leaves alone.
    pub drift: Vector,
    pub facing: i8,
    /// Those held in the previous tick.
    pub buttons: u8,
    pub air_ticks: u32,
    /// For these three, 0 is off and the rest count down.
    pub coyote: u32,
    pub buffer: u32,
    pub crouch: u32,
    pub short_hop: bool,
    pub flight: JumpProgress,
    /// A bit for each side on which the contact with a wall lasts.
    pub wall: u8,
    /// The edge of the last wall found.
    #[serde(skip)]
    pub wall_edge: Hint,
    pub at_ceiling: bool,
    pub random: u64,
}

/// An index that only saves a search, and is checked before use. It is no part of a state's value, so all are equal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hint(pub u32);

impl PartialEq for Hint {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The jump in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct JumpProgress {
    pub hold: HoldPhase,
    /// How many more ticks the hold sustains or boosts.
    pub hold_ticks: u32,
    pub boost: Vector,
    /// The upward speed that the character had from a lift or a ramp, which a release doesn't cut.
    pub base_speed: f64,
    /// The jump's own speed at take-off, or 0 without a jump.
    pub launch_speed: f64,
    /// An apex is still to come.
    pub rising: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum HoldPhase {
    #[default]
    Over,
    /// The take-off tick, which always counts as held.
    Fresh,
    Held,
    Released,
}

/// One value of a script's `state`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ScriptValue<'a> {
    /// `true` or `false`.
    Boolean(bool),
    /// An integer or a float.
    Number(f64),
    /// A string.
    Text(&'a str),
}

impl State {
    pub(crate) const BLANK_SLOTS: [Slot; MOST_SLOTS] = [Slot(0); MOST_SLOTS];

    pub(crate) fn blank() -> Self {
        Self {
            body: Body::default(),
            slots: Self::BLANK_SLOTS,
            mailbox: Mailbox::EMPTY,
        }
    }

    /// The bottom centre of the box, in px, with y up.
    pub fn position(&self) -> [f64; 2] {
        [self.body.position.x, self.body.position.y]
    }

    /// In px/s. On the ground it is relative to the ground.
    pub fn velocity(&self) -> [f64; 2] {
        [self.body.velocity.x, self.body.velocity.y]
    }

    /// The present height of the box, which a tuck or a crouch makes smaller.
    pub fn height(&self) -> f64 {
        self.body.height
    }

    /// Whether the character stands on something or rides it.
    pub fn grounded(&self) -> bool {
        self.body.ground.is_some()
    }

    /// -1 for left and 1 for right.
    pub fn facing(&self) -> f64 {
        f64::from(self.body.facing)
    }

    /// The direction straight out of the ground underfoot, if there is any.
    pub fn ground_normal(&self) -> Option<[f64; 2]> {
        self.body.ground.map(|face| face.normal.into())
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

    /// The buttons that were held in the last tick, against which the next finds its presses.
    pub fn held(&self) -> Input {
        Input {
            buttons: self.body.buttons,
            ..Input::default()
        }
    }

    /// Every value of every script's `state`, as the script's name, the value's name and the value.
    pub fn script_values<'a>(
        &'a self,
        character: &'a Character,
    ) -> impl Iterator<Item = (&'a str, &'a str, ScriptValue<'a>)> {
        character.scripts.list.iter().flat_map(move |attached| {
            attached.slots().map(move |(name, index)| {
                let value = match self.slots[index].value() {
                    Value::Boolean(flag) => ScriptValue::Boolean(flag),
                    _ => ScriptValue::Number(self.slots[index].number()),
                };
                (attached.script.name.as_str(), name, value)
            })
        })
    }

    /// A value from a script's `state`, with a boolean as 0 or 1.
    pub fn script_value(&self, character: &Character, script: &str, name: &str) -> Option<f64> {
        let (_, slot) = character
            .scripts
            .find(script)?
            .slots()
            .find(|(other, _)| *other == name)?;
        Some(self.slots[slot].number())
    }

    /// Sends an event, which the scripts' `on_event` hooks get in the next tick.
    ///
    /// # Errors
    /// If the name is a built-in event's or is over 64 bytes, the value is not finite, or too many events are waiting.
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
        let Body {
            position,
            velocity,
            speed,
            ground,
            wedged,
            buried,
            height,
            tuck,
            drift,
            facing,
            buttons,
            air_ticks,
            coyote,
            buffer,
            crouch,
            short_hop,
            flight,
            wall,
            wall_edge: _,
            at_ceiling,
            random,
        } = self.body;
        let JumpProgress {
            hold,
            hold_ticks,
            boost,
            base_speed,
            launch_speed,
            rising,
        } = flight;
        let (edge, normal) =
            ground.map_or((u32::MAX, Vector::ZERO), |face| (face.edge, face.normal));
        let vectors = [position, velocity, drift, boost, normal]
            .into_iter()
            .flat_map(|vector| [vector.x, vector.y]);
        // Adding zero turns -0 into 0.
        let numbers = vectors
            .chain([speed, height, tuck, base_speed, launch_speed])
            .map(|number| (number + 0.0).to_bits());
        let counts = [
            edge,
            buried.into(),
            air_ticks,
            coyote,
            buffer,
            crouch,
            hold_ticks,
        ]
        .map(u64::from);
        let flags = [
            wedged.into(),
            facing as u8,
            buttons,
            short_hop.into(),
            hold as u8,
            rising.into(),
            wall,
            at_ceiling.into(),
        ];
        let words = numbers
            .chain(counts)
            .chain([u64::from_le_bytes(flags), random])
            .chain(self.slots.iter().map(|slot| slot.0));
        words
            .chain(self.mailbox.bytes().iter().map(|&byte| u64::from(byte)))
            .fold(0, mix)
    }
}

/// Folds a word into a digest, with SplitMix64's finaliser.
#[inline]
pub(crate) fn mix(digest: u64, word: u64) -> u64 {
    let mut bits = (digest ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// The next number in [0, 1) from a generator's state.
pub(crate) fn next_random(seed: &mut u64) -> f64 {
    *seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    (mix(*seed, 0) >> 11) as f64 / (1u64 << 53) as f64
}
