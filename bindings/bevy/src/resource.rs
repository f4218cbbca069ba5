//! The game, and what the plug-in remembers about it.

use bevy_ecs::prelude::*;
use bevy_math::DVec2;
use bevy_platform::cell::SyncCell;
use pronk::{ActorId, Error, Game};
use std::collections::BTreeMap;

/// The game that the plug-in runs.
///
/// Insert another to go to the next level. Each entity with a `PronkCharacter` or a `PronkBot` then
/// starts afresh in the new game, and the entities that the plug-in spawned for the old one are
/// despawned.
#[derive(Resource)]
pub struct Pronk {
    /// A `Game` is not `Sync`, as a resource must be.
    pub(crate) game: SyncCell<Game>,
    /// The entity of each actor.
    pub(crate) entities: BTreeMap<ActorId, Entity>,
    /// The game or its files are new, so an entity that is not in it may be able to join.
    pub(crate) has_new_files: bool,
    /// What the last tick failed with.
    pub(crate) tick_error: Option<Error>,
    /// The warnings and script errors that have been reported, and still hold.
    pub(crate) known_problems: Vec<Error>,
    /// The tick count after the plug-in's last tick. At any other, there is nothing to blend from.
    pub(crate) ticked_to: Option<u64>,
    /// The offset of each thing with an entity, before that tick.
    pub(crate) thing_offsets: BTreeMap<u32, DVec2>,
}

impl Pronk {
    /// Takes over a game. Any actors that are in it get entities.
    pub fn new(game: Game) -> Self {
        Self {
            game: SyncCell::new(game),
            entities: BTreeMap::new(),
            has_new_files: true,
            tick_error: None,
            known_problems: Vec::new(),
            ticked_to: None,
            thing_offsets: BTreeMap::new(),
        }
    }

    /// The game: for switches, driven things, pushes, the AI, saves and what to draw. Even reading
    /// it takes a `ResMut`, as it can't be shared between threads. Leave `tick` to the plug-in.
    ///
    /// An actor that comes into it gets an entity before the next tick, and one that leaves has its
    /// entity despawned.
    pub fn game(&mut self) -> &mut Game {
        self.game.get()
    }

    /// The entity of an actor.
    pub fn entity(&self, id: ActorId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// Whether the actors with entities are just those of the game.
    pub(crate) fn has_same_roster(&mut self) -> bool {
        let ids = self.game.get().actors().map(|actor| actor.id());
        ids.eq(self.entities.keys().copied())
    }

    pub(crate) fn remove_actor(&mut self, id: ActorId) {
        self.entities.remove(&id);
        // It fails only if the game has lost the actor already.
        self.game().remove(id).ok();
    }
}
