//! Going back in time: to a snapshot, or to bytes that may have come from a disk or a peer.

mod first;
mod form;
mod seal;

use super::Game;
use super::carry::Change;
use super::commands::{check_position, check_velocity};
use super::member::{Member, Role};
use super::shared::Shared;
use super::snapshot::Snapshot;
use crate::error::Error;
use crate::sim::{Bodies, Character, ThingState};
use crate::world::tolerance::MOST_ACTORS;
use form::{Saved, SavedMember, SavedState, SavedThing};
use seal::{damaged, refusal};

/// No game counts its ticks or its actors this far, and counting on from here can't overflow.
const LARGEST_COUNT: u64 = 1 << 53;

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

    /// What a snapshot holds, as bytes for a file or a peer. Later releases of Pronk read them too.
    pub fn save(&self) -> Vec<u8> {
        let bodies = &self.now.shared.bodies;
        let thing = |thing: ThingState| SavedThing {
            id: thing.thing,
            state: SavedState::of(&thing.state(), self.now.cast.cast.character(thing.slot)),
        };
        let saved = Saved {
            level_digest: self.level().digest(),
            tick_rate: self.files.tick_rate,
            tick: self.now.tick,
            level_bots: self.now.level_bots,
            switches: self.now.shared.switches.clone(),
            driven: bodies.surroundings.driven_offsets().collect(),
            things: bodies.iter().map(thing).collect(),
            members: self.now.members.iter().map(SavedMember::of).collect(),
        };
        let json = serde_json::to_vec(&saved).expect("plain values can always be written");
        seal::close(form::VERSION, &json)
    }

    /// Goes on from a save, with its actors, under their ids, in place of those that are here.
    ///
    /// The level and the tick rate must be the same. A character's tuning may have changed, but not
    /// its size or its list of scripts, whose values are carried over by name. One that was added
    /// by a path must have been added to this game too.
    ///
    /// # Errors
    /// If the bytes are damaged or foreign, with the kind [`ErrorKind::Save`](crate::ErrorKind),
    /// or an actor's file is broken.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let (mut saved, nameless): (Saved, _) = match seal::open(bytes)? {
            (form::VERSION, json) => (serde_json::from_slice(json).map_err(|_| damaged())?, vec![]),
            (first::VERSION, bytes) => {
                let (json, values) = first::upgrade(bytes).ok_or_else(damaged)?;
                (serde_json::from_value(json).map_err(|_| damaged())?, values)
            }
            _ => {
                let message = "the game was saved by a later release of Pronk";
                return Err(refusal(message).help("update Pronk"));
            }
        };
        if saved.tick_rate != self.files.tick_rate {
            return Err(refusal(format!(
                "the game was saved at {} ticks a second",
                saved.tick_rate
            )));
        }
        let is_of_level = |bytes| saved.level_digest == self.level().digest_with_counts_of(bytes);
        if !is_of_level(size_of::<u64>()) && !is_of_level(size_of::<u32>()) {
            return Err(refusal(
                "the game was saved in another level, or this one has changed",
            ));
        }
        let ids_rise = saved.members.is_sorted_by(|one, next| one.id < next.id);
        let mut offsets = saved.driven.iter().flatten();
        let driven_fit = saved.driven.len() == self.level().geometry.things.driven.len()
            && offsets.all(|&offset| check_position("", offset.into()).is_ok());
        if saved.tick > LARGEST_COUNT
            || saved.members.len() > MOST_ACTORS
            || !ids_rise
            || !driven_fit
        {
            return Err(damaged());
        }
        let mut change = self.begin_change(&self.now, self.files.clone());
        change.snapshot.tick = saved.tick;
        saved
            .switches
            .simplify_timers(&self.level().geometry.things);
        let mut bodies = Bodies::new(self.level(), &self.files.cast.cast);
        bodies
            .surroundings
            .drive(&self.level().geometry.things, saved.driven);
        bodies.take_switches_as_seen(&saved.switches.flipped);
        for thing in saved.things {
            self.load_thing(thing, &mut bodies)?;
        }
        change.snapshot.shared = Shared {
            switches: saved.switches,
            bodies,
            looks: Default::default(),
        };
        change.snapshot.level_bots = saved.level_bots;
        for (index, member) in saved.members.into_iter().enumerate() {
            self.load_member(member, nameless.get(index), &mut change)?;
        }
        change.settle(&mut self.vm)?;
        self.commit(change);
        Ok(())
    }

    fn load_thing(&self, saved: SavedThing, bodies: &mut Bodies) -> Result<(), Error> {
        let record = self.level().geometry.things.records.get(saved.id as usize);
        let slot = record.and_then(|record| record.actor).map(usize::from);
        let cast = &self.files.cast.cast;
        let Some(slot) = slot.filter(|&slot| saved.state.is_of(cast.character(slot))) else {
            return Err(refusal(
                "the character of one of the level's things has changed since the save",
            ));
        };
        let state = saved
            .state
            .state(cast.character(slot))
            .ok_or_else(damaged)?;
        bodies.put(slot, Some(&state));
        Ok(())
    }

    /// `nameless` are its scripts' values, if the save is of the first form.
    fn load_member(
        &self,
        mut saved: SavedMember,
        nameless: Option<&first::Values>,
        change: &mut Change,
    ) -> Result<(), Error> {
        let id = saved.id;
        let request = saved.request.clone();
        let is_sound = u64::from(id) <= LARGEST_COUNT
            && check_position("", request.spawn.unwrap_or_default()).is_ok()
            && check_velocity("", request.velocity).is_ok();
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
        let character = &role.character;
        if let Some(values) = nameless
            && let Some(scripts) = values.named(character.size(), &layouts(character))
        {
            saved.state.size = character.size();
            saved.state.scripts = serde_json::from_value(scripts).map_err(|_| damaged())?;
        }
        if !saved.state.is_of(character) {
            let name = &role.definition.name;
            return Err(refusal(format!(
                "the size or the scripts of `{name}` have changed since the save"
            )));
        }
        let snapshot = &mut change.snapshot;
        let progress = saved.progress(&role, snapshot.tick, &snapshot.shared.switches);
        let progress = progress.ok_or_else(damaged)?;
        snapshot.members.push(Member { id, role, progress });
        change.next_id = change.next_id.max(u64::from(id) + 1);
        Ok(())
    }
}

fn layouts(character: &Character) -> Vec<first::Layout> {
    let scripts = &character.scripts;
    let layouts = scripts.list.iter().map(|attached| first::Layout {
        script: attached.script.name.clone(),
        strings: attached.strings.clone(),
        values: attached
            .slots()
            .map(|(name, slot)| (name.to_owned(), scripts.initial_state[slot].is_boolean()))
            .collect(),
    });
    layouts.collect()
}
