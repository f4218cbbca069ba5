//! Going back in time: to a snapshot, or to bytes that may have come from a disk or a peer.

use super::Game;
use super::carry::Change;
use super::commands::{check_position, check_velocity};
use super::member::{ActorId, Member, Progress, Request, Role};
use super::shared::Shared;
use super::snapshot::Snapshot;
use crate::error::{Error, ErrorKind};
use crate::sim::{Character, mix};
use crate::world::{Switches, Vector};
use serde::{Deserialize, Serialize};

/// A save is this, the release's line, a `Saved` in postcard's format, and a digest of all three.
const SIGNATURE: &[u8] = b"pronk save ";
const RELEASE: &[u8] = concat!(env!("CARGO_PKG_VERSION"), "\n").as_bytes();
/// No game counts its ticks or its actors this far, and counting on from here can't overflow.
const LARGEST_COUNT: u64 = 1 << 53;

#[derive(Serialize, Deserialize)]
struct Saved {
    level_digest: u64,
    tick_rate: u32,
    tick: u64,
    level_bots: Option<usize>,
    switches: Switches,
    driven: Vec<[Vector; 2]>,
    members: Vec<SavedMember>,
}

#[derive(Serialize, Deserialize)]
struct SavedMember {
    id: ActorId,
    request: Request,
    layout_digest: u64,
    progress: Progress,
}

impl Game {
    /// A copy of all that changes, which is cheap enough to keep for every tick.
    pub fn snapshot(&self) -> Snapshot {
        self.now.clone()
    }

    /// Goes back, or on, to a snapshot. From there, the same calls give the same bits.
    ///
    /// Actors added since are gone, and those removed are back, each with the character and the
    /// assists that it had. The files and the overrides stay as they are now: a snapshot made under
    /// others is carried over, as in a reload.
    ///
    /// # Errors
    /// If the snapshot is another game's, or can't be carried over.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        if snapshot.game != self.now.game {
            return Err(refusal("the snapshot is of another game")
                .help("use `save` and `load` to go from one game to another"));
        }
        self.carry(snapshot, self.files.clone())
    }

    /// What a snapshot holds, as bytes for a file or a peer.
    /// Only the same release of Pronk reads them.
    pub fn save(&self) -> Vec<u8> {
        let members = self.now.members.iter().map(|member| SavedMember {
            id: member.id,
            request: member.role.request.clone(),
            layout_digest: layout_digest(&member.role.character),
            progress: member.progress.clone(),
        });
        let saved = Saved {
            level_digest: self.files.level.level.digest(),
            tick_rate: self.files.tick_rate,
            tick: self.now.tick,
            level_bots: self.now.level_bots,
            switches: self.now.shared.switches,
            driven: self.now.shared.moving.driven.clone(),
            members: members.collect(),
        };
        let mut bytes = postcard::to_extend(&saved, [SIGNATURE, RELEASE].concat())
            .expect("plain values can always be written to memory");
        bytes.extend(digest(&bytes).to_le_bytes());
        bytes
    }

    /// Goes on from a save, with its actors, under their ids, in place of those that are here.
    ///
    /// The level and the tick rate must be the same. A character's tuning may have changed, but not
    /// its size or what its scripts keep. One that was added by a path must have been added to this
    /// game too.
    ///
    /// # Errors
    /// If the bytes are damaged or foreign, with the kind [`ErrorKind::Save`], or an actor's file
    /// is broken.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let saved = decode(bytes)?;
        if saved.tick_rate != self.files.tick_rate {
            return Err(refusal(format!(
                "the game was saved at {} ticks a second",
                saved.tick_rate
            )));
        }
        if saved.level_digest != self.files.level.level.digest() {
            return Err(refusal(
                "the game was saved in another level, or this one has changed",
            ));
        }
        let ids_rise = saved.members.is_sorted_by(|one, next| one.id < next.id);
        let mut offsets = saved.driven.iter().flatten();
        let driven_fit = saved.driven.len() == self.now.shared.moving.driven.len()
            && offsets.all(|&offset| check_position("", offset.into()).is_ok());
        if saved.tick > LARGEST_COUNT || !ids_rise || !driven_fit {
            return Err(damaged());
        }
        let mut change = self.begin_change(&self.now, self.files.clone());
        change.snapshot.tick = saved.tick;
        change.snapshot.shared = Shared::with(saved.switches, saved.driven);
        change.snapshot.level_bots = saved.level_bots;
        for member in saved.members {
            self.load_member(member, &mut change)?;
        }
        self.commit(change);
        Ok(())
    }

    fn load_member(&self, saved: SavedMember, change: &mut Change) -> Result<(), Error> {
        let SavedMember {
            id,
            request,
            progress,
            ..
        } = saved;
        let is_sound = u64::from(id) <= LARGEST_COUNT
            && check_position("", request.spawn.unwrap_or_default()).is_ok()
            && check_velocity("", request.velocity).is_ok()
            && progress.animator.is_sound();
        if !is_sound {
            return Err(damaged());
        }
        let role = match self.now.member(id) {
            Some(present) if present.role.request == request => present.role.clone(),
            _ if change.files.knows(&request.source) => {
                Role::new(request, &mut change.files, &change.faults)?
            }
            _ => {
                return Err(
                    refusal("the save has a character or a bot that this game lacks")
                        .help("add one that was given by its path before loading"),
                );
            }
        };
        if saved.layout_digest != layout_digest(&role.character) {
            let name = &role.definition.name;
            return Err(refusal(format!(
                "the size or the scripts of `{name}` have changed since the save"
            )));
        }
        change.next_id = change.next_id.max(u64::from(id) + 1);
        change.snapshot.members.push(Member { id, role, progress });
        Ok(())
    }
}

fn decode(bytes: &[u8]) -> Result<Saved, Error> {
    if !bytes.starts_with(SIGNATURE) {
        return Err(refusal("this is not a saved game"));
    }
    let (signed, tail) = bytes.split_last_chunk().ok_or_else(damaged)?;
    if digest(signed) != u64::from_le_bytes(*tail) {
        return Err(damaged());
    }
    let versioned = signed.strip_prefix(SIGNATURE).ok_or_else(damaged)?;
    let Some(body) = versioned.strip_prefix(RELEASE) else {
        return Err(refusal("the game was saved by another release of Pronk"));
    };
    match postcard::take_from_bytes(body) {
        Ok((saved, [])) => Ok(saved),
        _ => Err(damaged()),
    }
}

/// It finds accidents. Anyone can forge it, so what it covers is checked as well.
fn digest(bytes: &[u8]) -> u64 {
    bytes.iter().map(|&byte| u64::from(byte)).fold(0, mix)
}

/// Covers what gives a state its meaning: the size of the box, which value is in which slot,
/// and the strings that a slot's index may stand for.
fn layout_digest(character: &Character) -> u64 {
    let mut layout = character.size().map(f64::to_bits).into_iter().fold(0, mix);
    for attached in &character.scripts.list {
        layout = mix(layout, digest(attached.script.name.as_bytes()));
        for text in &attached.strings {
            layout = mix(layout, digest(text.as_bytes()));
        }
        for (name, slot) in attached.slots() {
            layout = mix(layout, digest(name.as_bytes()));
            layout = mix(
                layout,
                character.scripts.initial_state[slot].is_boolean().into(),
            );
        }
    }
    layout
}

fn refusal(message: impl Into<String>) -> Error {
    Error::new(message).of_kind(ErrorKind::Save)
}

fn damaged() -> Error {
    refusal("the saved game is damaged")
}
