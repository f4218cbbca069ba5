//! Carrying a game's state over to other files.
//! Reloading and going back in time both come through here.

use super::Game;
use super::faults::Faults;
use super::files::{Files, Source};
use super::member::{ActorId, Member, Request, Role};
use super::snapshot::Snapshot;
use crate::error::Error;
use crate::sim::{Culprit, Failure, Log, TickEvent, Vm};
use crate::world::{Level, Surroundings};
use std::sync::Arc;

/// A change in the making. It works on copies, so one that fails leaves the game as it was.
pub(super) struct Change {
    pub files: Files,
    pub faults: Faults,
    pub next_id: u64,
    pub snapshot: Snapshot,
    /// The roamers, as they stood in the level that the actors are carried from.
    old_surroundings: Surroundings,
}

impl Game {
    /// A change to the tick of `past`, under `files`, with nobody in it yet.
    pub(super) fn begin_change(&self, past: &Snapshot, files: Files) -> Change {
        let mut snapshot = past.without_members();
        snapshot.level = files.level.clone();
        snapshot.cast = files.cast.clone();
        if !shares_things_with(past, &files) {
            let (old_level, level) = (&past.level.level, &files.level.level);
            snapshot.shared = past.shared.carried(old_level, level, &files.cast.cast);
            // Those who stand on a player find it where it was.
            snapshot.shared.list_players(&past.members);
        }
        snapshot.leave_out_faults(&self.faults);
        Change {
            old_surroundings: past.shared.bodies.surroundings.clone(),
            files,
            faults: self.faults.clone(),
            next_id: self.next_id,
            snapshot,
        }
    }

    pub(super) fn commit(&mut self, change: Change) {
        self.files = change.files;
        self.faults = change.faults;
        self.next_id = change.next_id;
        self.now = change.snapshot;
        for member in &mut self.now.members {
            make_room(&mut member.progress.log);
            make_room(&mut member.progress.unreported);
        }
        self.roster_changed();
    }

    /// Makes `past` the present, under `files`.
    pub(super) fn carry(&mut self, past: &Snapshot, files: Files) -> Result<(), Error> {
        let mut change = self.begin_change(past, files);
        if !shares_things_with(past, &change.files) {
            change.carry_things(past, &mut self.vm)?;
        }
        for member in &past.members {
            // The present role knows which scripts have failed since.
            let present = self.now.member(member.id);
            let same = present.filter(|present| present.role.request == member.role.request);
            let latest = &same.unwrap_or(member).role;
            if let Some(role) = change.renew(latest)? {
                change.carry_member(member, role, &mut self.vm)?;
            }
        }
        change.settle(&mut self.vm)?;
        self.add_new_level_bots(&mut change)?;
        self.commit(change);
        Ok(())
    }

    fn add_new_level_bots(&mut self, change: &mut Change) -> Result<(), Error> {
        let Some(added) = change.snapshot.level_bots else {
            return Ok(());
        };
        let count = change.files.level.bot_count();
        for index in added..count {
            let request = Request::new(Source::LevelBot(index));
            // When going back to before the level had this bot, it keeps its id.
            let mut members = self.now.members.iter();
            let id = match members.find(|member| member.role.request == request) {
                Some(member) if change.snapshot.member(member.id).is_none() => member.id,
                _ => change.new_id(),
            };
            let role = Role::new(request, &mut change.files, &change.faults)?;
            change.spawn(id, role, &mut self.vm)?;
        }
        change.snapshot.level_bots = Some(count);
        Ok(())
    }
}

impl Change {
    fn new_id(&mut self) -> ActorId {
        self.next_id += 1;
        ActorId::from(self.next_id - 1)
    }

    /// A role under this change's files. There is none for a bot that the level no longer lists.
    fn renew(&mut self, role: &Arc<Role>) -> Result<Option<Arc<Role>>, Error> {
        if role.version == self.files.version {
            return Ok(Some(role.clone()));
        }
        if let Source::LevelBot(index) = role.request.source
            && index >= self.files.level.bot_count()
        {
            return Ok(None);
        }
        Role::new(role.request.clone(), &mut self.files, &self.faults).map(Some)
    }

    pub fn spawn(&mut self, id: ActorId, role: Arc<Role>, vm: &mut Vm) -> Result<(), Error> {
        self.snapshot.spawn(id, role, vm, &mut self.faults)
    }

    /// Lets everyone take up what new scripts have switched, and starts the things that are new.
    pub fn settle(&mut self, vm: &mut Vm) -> Result<(), Error> {
        self.snapshot.shared.list_players(&self.snapshot.members);
        self.snapshot.catch_up(vm, &mut self.faults, None)?;
        self.snapshot.start_things(vm, &mut self.faults, false)
    }

    /// Carries each thing that is a character over as an actor is. One whose place in the file was
    /// edited, or that no longer has room, is left to start afresh.
    fn carry_things(&mut self, past: &Snapshot, vm: &mut Vm) -> Result<(), Error> {
        let level = self.snapshot.level.clone();
        let old_things = &past.level.level.geometry.things;
        let things = &level.level.geometry.things;
        let mut pairs = Vec::new();
        for old in past.shared.bodies.iter() {
            let new = things
                .successor(old_things, old.thing)
                .map(|thing| (thing, &things[thing]));
            if let Some((thing, record)) = new
                && let Some(slot) = record.actor.map(usize::from)
                && record.bounds.min == old_things[old.thing].bounds.min
                && record.definition.switch == old_things[old.thing].definition.switch
                && !old.body.buried
            {
                // Each must find the others in their places, whichever is carried first.
                self.snapshot.shared.bodies.stand_in(slot, old.body);
                pairs.push((old, thing, slot));
            }
        }
        for (old, thing, slot) in pairs {
            let mut state = old.state();
            state.switches.copy_from(&past.shared.switches);
            let then = past
                .level
                .level
                .at(past.tick)
                .within(&self.old_surroundings);
            let old_character = past.cast.cast.character(old.slot);
            let adopted = loop {
                let snapshot = &mut self.snapshot;
                let now = level
                    .level
                    .at(past.tick)
                    .within(&snapshot.shared.bodies.surroundings);
                let character = snapshot.cast.cast.character(slot);
                match vm.adopt_from(&state, old_character, then, character, now.seen_by(thing)) {
                    Err(error) if error.script().is_some() => {
                        let culprit = Culprit::Thing(slot);
                        snapshot.switch_off(&mut self.faults, Failure { culprit, error })?;
                    }
                    outcome => break outcome.ok(),
                }
            };
            self.snapshot.shared.bodies.put(slot, adopted.as_ref());
        }
        Ok(())
    }

    /// Adds `old` as it would be in `role`. Members must come in the order of their ids.
    pub fn carry_member(
        &mut self,
        old: &Member,
        mut role: Arc<Role>,
        vm: &mut Vm,
    ) -> Result<(), Error> {
        let is_another_bot = role.is_bot() && role.definition.name != old.role.definition.name;
        if is_another_bot || role.is_bot() != old.role.is_bot() {
            return self.spawn(old.id, role, vm);
        }
        let mut progress = old.progress.clone();
        if !role.shares_states_with(&old.role) {
            let tick = self.snapshot.tick;
            let then = old.role.level.at(tick).within(&self.old_surroundings);
            let shared = &self.snapshot.shared;
            *progress.state = role.attempt(&mut self.faults, |role| {
                let now = shared
                    .moment(&role.level, tick, old.id)
                    .sharing_timers(true);
                vm.adopt_from(
                    &old.progress.state,
                    &old.role.character,
                    then,
                    &role.character,
                    now,
                )
            })?;
            // A script that is new may have switched something as it started.
            let old_things = &old.role.level.geometry.things;
            let carried = old
                .progress
                .state
                .switches
                .carried(old_things, &role.level.geometry.things);
            if progress.state.switches != carried {
                self.snapshot
                    .shared
                    .switches
                    .copy_from(&progress.state.switches);
            }
            renumber_zones(&mut progress.log, &old.role.level, &role.level);
            renumber_zones(&mut progress.unreported, &old.role.level, &role.level);
        }
        if !role.shares_plans_with(&old.role) {
            progress.restart_mind();
        }
        self.snapshot.members.push(Member {
            id: old.id,
            role,
            progress,
        });
        Ok(())
    }
}

/// Whether the things of a snapshot are those of these files, as they stand.
fn shares_things_with(past: &Snapshot, files: &Files) -> bool {
    let [old, new] = [&past.cast, &files.cast].map(|cast| &cast.cast.characters);
    Arc::ptr_eq(&past.level.level.geometry, &files.level.level.geometry)
        && old.len() == new.len()
        && (old.iter().zip(new)).all(|(old, new)| Arc::ptr_eq(&old.scripts, &new.scripts))
}

/// Events know a zone by its place in the level. Those of a zone that is gone go with it.
fn renumber_zones(log: &mut Log, old: &Level, new: &Level) {
    log.events.retain_mut(|event| {
        let (TickEvent::Enter(zone) | TickEvent::Exit(zone) | TickEvent::Goal(zone)) = event else {
            return true;
        };
        let named = old.geometry.zones.named.get(*zone as usize);
        let Some(index) = named.and_then(|named| new.geometry.zones.find(&named.name)) else {
            return false;
        };
        *zone = index;
        true
    });
}

/// A copy of a log has no spare room, and a tick must not allocate.
fn make_room(log: &mut Log) {
    let copy = std::mem::take(log);
    log.append(&copy);
}
