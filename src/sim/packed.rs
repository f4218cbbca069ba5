//! A state's serialised form. It may come from a file or a peer, so reading it checks everything.

use super::body::{Body, LEFT_WALL, RIGHT_WALL};
use super::mailbox::Mailbox;
use super::state::State;
use crate::script::{MOST_SCRIPTS, MOST_SLOTS, Slot};
use crate::world::{SwitchSet, Switches, Vector};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// px, or px/s, or px/s^2.
/// Far above what a tick can make, and far below where its arithmetic overflows.
const LARGEST: f64 = 1e15;
/// How far rounding may take a normal's length from 1.
const UNIT_ERROR: f64 = 1e-9;

/// A state without its unused room.
#[derive(Serialize, Deserialize)]
struct Packed {
    body: Body,
    slots: Vec<u64>,
    mailbox: Vec<u8>,
    switches: Switches,
    unseen: SwitchSet,
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Packed::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Packed::deserialize(deserializer)?
            .unpack()
            .map_err(de::Error::custom)
    }
}

impl Packed {
    fn of(state: &State) -> Self {
        let used = state
            .slots
            .iter()
            .rposition(|slot| slot.0 != 0)
            .map_or(0, |last| last + 1);
        Self {
            body: state.body,
            switches: state.switches,
            unseen: state.unseen,
            slots: state.slots[..used].iter().map(|slot| slot.0).collect(),
            mailbox: state.mailbox.bytes().to_vec(),
        }
    }
    fn unpack(self) -> Result<State, String> {
        let refusal =
            |field: &str| format!("this is not a Pronk state: its `{field}` is out of range");
        if let Some(field) = bad_field(&self.body) {
            return Err(refusal(field));
        }
        Ok(State {
            body: self.body,
            switches: self.switches,
            unseen: self.unseen,
            slots: unpack_slots(&self.slots).ok_or_else(|| refusal("slots"))?,
            mailbox: Mailbox::checked(&self.mailbox).ok_or_else(|| refusal("mailbox"))?,
        })
    }
}

/// False for a body with a value that no tick makes.
pub(crate) fn is_sound(body: &Body) -> bool {
    bad_field(body).is_none()
}

/// The first field with a value that no tick makes.
/// A tick copes with any count, and with an edge of another level.
fn bad_field(body: &Body) -> Option<&'static str> {
    let number_fits = |number: f64| number.abs() <= LARGEST;
    let vector_fits = |vector: Vector| number_fits(vector.x) && number_fits(vector.y);
    let size_fits = |size: f64| (0.0..=LARGEST).contains(&size);
    let flight = &body.flight;
    let checks = [
        ("position", vector_fits(body.position)),
        ("velocity", vector_fits(body.velocity)),
        ("speed", number_fits(body.speed)),
        (
            "ground",
            body.ground
                .is_none_or(|face| (face.normal.length() - 1.0).abs() <= UNIT_ERROR),
        ),
        ("height", size_fits(body.height)),
        ("width", body.width.is_none_or(size_fits)),
        ("tuck", size_fits(body.tuck)),
        ("drift", vector_fits(body.drift)),
        (
            "claim",
            body.claim
                .is_none_or(|script| usize::from(script) < MOST_SCRIPTS),
        ),
        ("checkpoint", body.checkpoint.is_none_or(vector_fits)),
        ("checkpoint_stoop", size_fits(body.checkpoint_stoop)),
        ("facing", matches!(body.facing, -1 | 1)),
        (
            "flight",
            vector_fits(flight.boost)
                && size_fits(flight.base_speed)
                && number_fits(flight.launch_speed),
        ),
        ("wall", body.wall & !(LEFT_WALL | RIGHT_WALL) == 0),
    ];
    checks
        .into_iter()
        .find_map(|(field, fits)| (!fits).then_some(field))
}

/// Each must be what storing its own value would give.
fn unpack_slots(words: &[u64]) -> Option<[Slot; MOST_SLOTS]> {
    let mut slots = State::BLANK_SLOTS;
    for (slot, &word) in slots.get_mut(..words.len())?.iter_mut().zip(words) {
        *slot = Some(Slot(word)).filter(|slot| slot.is_well_formed())?;
    }
    Some(slots)
}
