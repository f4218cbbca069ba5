//! A game at one tick.

use super::actor::Actor;
use super::faults::Faults;
use super::member::{ActorId, Member, Role};
use super::moving_thing::MovingThing;
use super::shared::{Shared, thing_of};
use crate::error::Error;
use crate::load::{LoadedCast, LoadedLevel};
use crate::sim::{Log, Stage, Vm, World};
use crate::world::tolerance::MOST_ACTORS;
use crate::world::{Rect, Scene, Thing};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// A copy of all that changes in a [`Game`](super::Game), to go back to or to read.
///
/// It holds who is in the game as which character, their states, animation and events, what is held, the bots' plans,
/// the switches, the driven things and the things that are characters.
/// It is read under the files that it was made under, whatever has been reloaded since.
#[derive(Clone)]
pub struct Snapshot {
    /// Tells one game's snapshots from another's.
    pub(super) game: u64,
    pub(super) tick: u64,
    pub(super) level: Arc<LoadedLevel>,
    /// As it runs: perhaps without a script that failed.
    pub(super) cast: Arc<LoadedCast>,
    pub(super) tick_rate: u32,
    pub(super) shared: Shared,
    /// In the order of their ids.
    pub(super) members: Vec<Member>,
    /// How many of the level's bots have been added, if they were asked for.
    pub(super) level_bots: Option<usize>,
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Snapshot")
            .field("tick", &self.tick)
            .field("actors", &self.actors().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}

impl Snapshot {
    /// The start of a new game.
    pub(super) fn empty(level: Arc<LoadedLevel>, cast: Arc<LoadedCast>, tick_rate: u32) -> Self {
        static GAMES: AtomicU64 = AtomicU64::new(0);
        Self {
            game: GAMES.fetch_add(1, Ordering::Relaxed),
            tick: 0,
            shared: Shared::new(&level.level, &cast.cast),
            level,
            cast,
            tick_rate,
            members: Vec::new(),
            level_bots: None,
        }
    }

    /// The same game at the same tick, with nobody in it.
    pub(super) fn without_members(&self) -> Self {
        Self {
            level: self.level.clone(),
            cast: self.cast.clone(),
            shared: self.shared.clone(),
            members: Vec::new(),
            ..*self
        }
    }

    /// How many ticks had run.
    pub fn tick_count(&self) -> u64 {
        self.tick
    }

    /// One character or bot, as it was.
    ///
    /// # Errors
    /// If it was not in the game.
    pub fn actor(&self, id: ActorId) -> Result<Actor<'_>, Error> {
        Ok(self.view(&self.members[self.index_of(id)?]))
    }

    /// Every character and bot, in the order in which they were added.
    pub fn actors(&self) -> impl ExactSizeIterator<Item = Actor<'_>> + Clone {
        self.members.iter().map(|member| self.view(member))
    }

    fn view<'a>(&'a self, member: &'a Member) -> Actor<'a> {
        Actor::new(member, self.tick, &self.shared)
    }

    /// Adds an actor at its spawn. Its scripts may switch things as they start.
    pub(super) fn spawn(
        &mut self,
        id: ActorId,
        role: Arc<Role>,
        vm: &mut Vm,
        faults: &mut Faults,
    ) -> Result<(), Error> {
        if self.members.len() == MOST_ACTORS {
            return Err(Error::new(format!(
                "a game has at most {MOST_ACTORS} characters and bots"
            ))
            .help("make enemies things with a `character`, which need no planner"));
        }
        self.shared.list_players(&self.members);
        let member = Member::spawn(id, role, vm, faults, |vm, role| {
            let moment = self.shared.moment(&role.level, self.tick, id);
            let velocity = role.request.velocity.into();
            vm.spawn_among(
                &role.character,
                moment.sharing_timers(true),
                velocity,
                &self.shared.switches,
            )
        })?;
        self.shared
            .switches
            .copy_from(&member.progress.state.switches);
        let log = Log::clone(&member.progress.log);
        let index = self.members.partition_point(|other| other.id < id);
        self.members.insert(index, member);
        self.shared.list_players(&self.members);
        self.catch_up(vm, faults, Some((index, &log)))
    }

    /// Lets everyone take up what the host has done to the switches.
    pub(super) fn settle_switches(
        &mut self,
        vm: &mut Vm,
        faults: &mut Faults,
    ) -> Result<(), Error> {
        self.shared.list_players(&self.members);
        self.shared
            .end_waiting(&self.level.level, self.tick, self.tick_rate);
        self.catch_up(vm, faults, None)
    }

    /// What the actor at an index plays under, and its world without the other actors.
    pub(super) fn world_of(&self, index: usize) -> (Stage<'_>, World) {
        let Member { id, role, progress } = &self.members[index];
        let stage = Stage {
            level: &role.level,
            character: &role.character,
            cast: &self.cast.cast,
        };
        let bodies = self.shared.bodies.clone();
        let world = World::new(stage, &progress.state, self.tick, bodies, thing_of(*id));
        (stage, world)
    }

    /// The level's zones, and then its shapes, where they were.
    pub fn things(&self) -> impl Iterator<Item = Thing<'_>> {
        self.scene().things(None)
    }

    /// Those of [`things`](Self::things) that may show within `area`.
    pub fn things_in(&self, area: Rect) -> impl Iterator<Item = Thing<'_>> {
        self.scene().things(Some(area))
    }

    /// The things with a `character` that are on, in the order of the level's file.
    pub fn moving_things(&self) -> impl Iterator<Item = MovingThing<'_>> {
        let states = self.shared.bodies.iter();
        states.filter_map(|state| self.moving_thing(state.thing))
    }

    /// The one of those with this [`id`](Thing::id).
    pub fn moving_thing(&self, thing: u32) -> Option<MovingThing<'_>> {
        let record = &self.level.level.geometry.things[thing];
        let slot = record.actor?;
        let state = self.shared.bodies.get(slot.into());
        Some(MovingThing {
            state: state.filter(|state| !state.body.buried)?,
            cast: &self.cast,
            looks: &self.shared.looks,
            is_zone: record.definition.kind.is_zone(),
            tick: self.tick,
        })
    }

    fn scene(&self) -> Scene<'_> {
        let moment = self
            .level
            .level
            .at(self.tick)
            .within(&self.shared.bodies.surroundings);
        Scene::new(moment, f64::from(self.tick_rate), &self.shared.switches)
    }

    pub(super) fn member(&self, id: ActorId) -> Option<&Member> {
        let index = self.members.binary_search_by_key(&id, |member| member.id);
        index.ok().map(|index| &self.members[index])
    }

    #[inline]
    pub(super) fn index_of(&self, id: ActorId) -> Result<usize, Error> {
        self.members
            .binary_search_by_key(&id, |member| member.id)
            .map_err(|_| {
                Error::new(format!("there is no actor {} in the game", u64::from(id)))
                    .help("it was removed, or was added after the tick that the game went back to")
            })
    }
}
