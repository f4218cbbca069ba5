//! The present form of a save, which is JSON.
//!
//! The names of these fields, and of those in the types that they hold, are players' data. A new
//! field needs only a default. To rename or reinterpret one, raise `VERSION` and upgrade the JSON.
//! `tests/saves` has a file of each version.

use crate::ai::{Destination, Mind};
use crate::anim::Animator;
use crate::game::ignored_press::{IgnoredPress, PressWatcher};
use crate::game::kept::Kept;
use crate::game::member::{ActorId, Member, Progress, Request, Role};
use crate::script::{Slot, Value};
use crate::sim::{Body, Character, Input, Letter, Log, Mailbox, State, is_sound};
use crate::world::{SwitchSet, Switches, Vector};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

pub(super) const VERSION: &str = "format 2";
/// Of a `Mind` in postcard's format. Raise the last number when anything in one changes.
const MIND_VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "/1");

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    pub level_digest: u64,
    pub tick_rate: u32,
    pub tick: u64,
    pub level_bots: Option<usize>,
    pub switches: Kept<Switches>,
    /// Each driven thing's offset now, and at the end of the next tick.
    pub driven: Vec<[Vector; 2]>,
    /// Those that are characters, and are on.
    #[serde(default)]
    pub things: Vec<SavedThing>,
    pub members: Vec<SavedMember>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedThing {
    pub id: u32,
    pub state: SavedState,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedMember {
    pub id: ActorId,
    pub request: Request,
    pub state: SavedState,
    held: Input,
    input: Input,
    log: Log,
    unreported: Log,
    appeared: bool,
    placed: bool,
    /// It starts afresh if it can't be read.
    animator: serde_json::Value,
    presses: PressWatcher,
    ignored_press: Option<IgnoredPress>,
    /// It outlasts a mind that can't be read.
    destination: Option<Destination>,
    mind: Option<SavedMind>,
}

/// Only the planner that wrote it can read it. Under any other, it starts afresh.
#[derive(Serialize, Deserialize)]
struct SavedMind {
    version: String,
    base64: String,
}

/// A state without the switches, which a game has once.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedState {
    /// Its character's width and height.
    pub size: [f64; 2],
    body: Body,
    pub scripts: Vec<SavedScript>,
    mail: Vec<SavedLetter>,
    unseen: SwitchSet,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedScript {
    name: String,
    values: Vec<(String, SavedValue)>,
}

#[derive(Serialize, Deserialize)]
enum SavedValue {
    Boolean(bool),
    Integer(i64),
    Number(f64),
    Text(String),
    Thing(u32),
}

#[derive(Serialize, Deserialize)]
struct SavedLetter {
    name: String,
    value: Option<f64>,
    /// A bit for each script that has failed on it.
    #[serde(default)]
    failed: u64,
}

impl SavedMember {
    pub fn of(Member { id, role, progress }: &Member) -> Self {
        // Naming every field makes the compiler point here when one is added.
        let Progress {
            state,
            held,
            input,
            log,
            unreported,
            appeared,
            placed,
            animator,
            presses,
            ignored_press,
            mind,
        } = progress;
        Self {
            id: *id,
            request: role.request.clone(),
            state: SavedState::of(state, &role.character),
            held: *held,
            input: *input,
            // As a snapshot has them, so that going back to one gives the same save.
            log: Log::clone(&log.clone()),
            unreported: Log::clone(&unreported.clone()),
            appeared: *appeared,
            placed: *placed,
            animator: serde_json::json!(animator),
            presses: *presses,
            ignored_press: *ignored_press,
            destination: mind.as_ref().and_then(|mind| mind.destination().cloned()),
            mind: mind.as_deref().and_then(SavedMind::of),
        }
    }

    /// `None` if it holds what no tick makes.
    pub fn progress(self, role: &Role, tick: u64, switches: &Switches) -> Option<Progress> {
        let mut state = self.state.state(&role.character)?;
        state.switches.copy_from(switches);
        let animator = Animator::deserialize(self.animator).ok();
        let mind = match (self.mind.and_then(SavedMind::mind), self.destination) {
            (None, Some(destination)) => {
                let mut mind = Mind::default();
                mind.send(destination, role.level.at(tick)).ok()?;
                Some(mind)
            }
            (mind, _) => mind,
        };
        Some(Progress {
            animator: animator
                .filter(Animator::is_sound)
                .unwrap_or_else(|| Animator::at_spawn(&state.body)),
            state: state.into(),
            held: self.held,
            input: self.input,
            log: self.log.into(),
            unreported: self.unreported.into(),
            appeared: self.appeared,
            placed: self.placed,
            presses: self.presses,
            ignored_press: self.ignored_press,
            mind: mind.map(Box::new),
        })
    }
}

impl SavedMind {
    fn of(mind: &Mind) -> Option<Self> {
        Some(Self {
            version: MIND_VERSION.to_owned(),
            base64: BASE64_STANDARD.encode(postcard::to_allocvec(mind).ok()?),
        })
    }

    fn mind(self) -> Option<Mind> {
        let bytes = BASE64_STANDARD.decode(self.base64).ok();
        let bytes = bytes.filter(|_| self.version == MIND_VERSION)?;
        match postcard::take_from_bytes(&bytes) {
            Ok((mind, [])) => Some(mind),
            _ => None,
        }
    }
}

impl SavedState {
    pub fn of(state: &State, character: &Character) -> Self {
        let State {
            body,
            mailbox,
            slots,
            unseen,
            switches: _,
        } = state;
        let scripts = &character.scripts;
        let value = |slot: usize| match scripts.read(slot, slots[slot]) {
            Value::Boolean(flag) => SavedValue::Boolean(flag),
            Value::Integer(whole) => SavedValue::Integer(whole),
            Value::Text(text) => SavedValue::Text(text.to_owned()),
            Value::Thing(thing) => SavedValue::Thing(thing),
            _ => SavedValue::Number(slots[slot].number()),
        };
        let scripts = scripts.list.iter().map(|attached| SavedScript {
            name: attached.script.name.clone(),
            values: attached
                .slots()
                .map(|(name, slot)| (name.to_owned(), value(slot)))
                .collect(),
        });
        let mail = mailbox.letters().map(|letter| SavedLetter {
            name: letter.name.to_owned(),
            value: letter.value,
            failed: letter.failed,
        });
        Self {
            size: character.size(),
            body: *body,
            scripts: scripts.collect(),
            mail: mail.collect(),
            unseen: *unseen,
        }
    }

    /// Whether the character has its size and its list of scripts.
    pub fn is_of(&self, character: &Character) -> bool {
        let names = character.scripts.list.iter().map(|one| &one.script.name);
        self.size == character.size() && names.eq(self.scripts.iter().map(|script| &script.name))
    }

    /// A value that the scripts no longer declare is dropped, and a new one starts as declared.
    pub fn state(&self, character: &Character) -> Option<State> {
        let letters = self.mail.iter().map(|letter| Letter {
            name: &letter.name,
            value: letter.value,
            failed: letter.failed,
        });
        let mut state = State {
            body: Some(self.body).filter(is_sound)?,
            mailbox: Mailbox::of(letters)?,
            unseen: self.unseen,
            ..State::blank()
        };
        let scripts = &character.scripts;
        state.slots[..scripts.initial_state.len()].copy_from_slice(&scripts.initial_state);
        for (attached, saved) in scripts.list.iter().zip(&self.scripts) {
            // The entries of a list may share its name, so each saved value is taken once.
            let mut left: Vec<_> = saved.values.iter().collect();
            for (name, slot) in attached.slots() {
                let place = left.iter().position(|(other, _)| other == name);
                let stored: Option<Slot> =
                    place.and_then(|place| scripts.store(slot, left.remove(place).1.value()));
                state.slots[slot] = stored.unwrap_or(state.slots[slot]);
            }
        }
        Some(state)
    }
}

impl SavedValue {
    fn value(&self) -> Value<'_> {
        match self {
            Self::Boolean(flag) => Value::Boolean(*flag),
            Self::Integer(whole) => Value::Integer(*whole),
            Self::Number(number) => Value::Number(*number),
            Self::Text(text) => Value::Text(text),
            Self::Thing(thing) => Value::Thing(*thing),
        }
    }
}
