//! A game at one tick.

use super::actor::Actor;
use super::faults::Faults;
use super::member::{ActorId, Member, Role};
use super::shared::Shared;
use crate::error::Error;
use crate::load::LoadedLevel;
use crate::sim::Vm;
use crate::world::{Rect, Scene, Thing};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// A copy of all that changes in a [`Game`](super::Game), to go back to or to read.
///
/// It holds who is in the game as which character, their states, animation and events, what is held, the bots' plans,
/// the switches and the driven things.
/// It is read under the files that it was made under, whatever has been reloaded since.
#[derive(Clone)]
pub struct Snapshot {
    /// Tells one game's snapshots from another's.
    pub(super) game: u64,
    pub(super) tick: u64,
    pub(super) level: Arc<LoadedLevel>,
    tick_rate: u32,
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
    pub(super) fn empty(level: Arc<LoadedLevel>, tick_rate: u32) -> Self {
        static GAMES: AtomicU64 = AtomicU64::new(0);
        Self {
            game: GAMES.fetch_add(1, Ordering::Relaxed),
            tick: 0,
            shared: Shared::new(&level.level),
            level,
            tick_rate,
            members: Vec::new(),
            level_bots: None,
        }
    }

    /// The same game at the same tick, with nobody in it.
    pub(super) fn without_members(&self) -> Self {
        Self {
            level: self.level.clone(),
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
        Actor::new(member, self.tick, &self.shared.resting)
    }

    /// Adds an actor at its spawn. Its scripts may switch things as they start.
    pub(super) fn spawn(
        &mut self,
        id: ActorId,
        role: Arc<Role>,
        vm: &mut Vm,
        faults: &mut Faults,
    ) -> Result<(), Error> {
        let surroundings = self.shared.surroundings_of(id);
        let member = Member::spawn(
            id,
            role,
            self.tick,
            &surroundings,
            &self.shared.switches,
            vm,
            faults,
        )?;
        self.shared
            .switches
            .copy_from(&member.progress.state.switches);
        let place = self.members.partition_point(|other| other.id < id);
        self.members.insert(place, member);
        Ok(())
    }

    /// Brings the switches up to date after a change between two ticks.
    pub(super) fn settle_switches(&mut self) {
        self.shared.settle(
            &self.level.level,
            self.tick,
            self.tick_rate,
            &mut self.members,
        );
    }

    /// The level's zones, and then its shapes, where they were.
    pub fn things(&self) -> impl Iterator<Item = Thing<'_>> {
        self.scene().things(None)
    }

    /// Those of [`things`](Self::things) that may show within `area`.
    pub fn things_in(&self, area: Rect) -> impl Iterator<Item = Thing<'_>> {
        self.scene().things(Some(area))
    }

    fn scene(&self) -> Scene<'_> {
        let moment = self.level.level.at(self.tick).within(&self.shared.moving);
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
