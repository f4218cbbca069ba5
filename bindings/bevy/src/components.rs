//! What ties an entity to an actor or a thing.

use crate::input::PronkInput;
use bevy_ecs::prelude::*;
use bevy_math::DVec2;
use bevy_transform::components::Transform;
use pronk::{Actor, ActorId, Thing};

/// Puts a character into the game, for as long as the entity has this.
///
/// Inserting another turns it into that character, where it is.
/// If it can't be added there is a `PronkError`, and it is tried again after each reload.
#[derive(Component, Clone, Debug, PartialEq)]
#[component(immutable)]
#[require(PronkInput, Transform)]
pub struct PronkCharacter {
    pub(crate) name: String,
    pub(crate) spawn: Option<[f64; 2]>,
}

impl PronkCharacter {
    /// A character by name or path, at the level's spawn.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            spawn: None,
        }
    }

    /// With a spawn of its own, in px. It counts only when the character is added.
    #[must_use]
    pub fn at(mut self, spawn: impl Into<DVec2>) -> Self {
        self.spawn = Some(spawn.into().to_array());
        self
    }
}

/// Puts a bot into the game, for as long as the entity has this.
/// Inserting another replaces the bot.
///
/// On an entity that also has a [`PronkCharacter`], it is the bot that counts.
#[derive(Component, Clone, Debug, PartialEq)]
#[component(immutable)]
#[require(Transform)]
pub struct PronkBot {
    pub(crate) name: String,
    pub(crate) spawn: Option<[f64; 2]>,
}

impl PronkBot {
    /// A bot by name or path, at the level's spawn.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            spawn: None,
        }
    }

    /// With a spawn of its own, in px.
    #[must_use]
    pub fn at(mut self, spawn: impl Into<DVec2>) -> Self {
        self.spawn = Some(spawn.into().to_array());
        self
    }
}

/// The plug-in puts this on the entity of each character and bot.
///
/// The x and y of the entity's `Transform` follow the bottom centre of its box, in px, blended
/// between the last two ticks. The rest of the `Transform` is yours. Writing x or y moves nobody:
/// call `Game::place`.
#[derive(Component, Debug)]
#[require(Transform)]
pub struct PronkActor {
    id: ActorId,
    /// Where the last tick took it from.
    pub(crate) from: DVec2,
    /// Where the last tick took it to.
    pub(crate) to: DVec2,
}

impl PronkActor {
    pub(crate) fn new(actor: Actor) -> Self {
        let position = actor.state().position().into();
        Self {
            id: actor.id(),
            from: position,
            to: position,
        }
    }

    /// What the game's methods know it by.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// Where it was after the last tick, in px.
    /// Rules should read this, as the `Transform` is up to a tick behind.
    pub fn position(&self) -> DVec2 {
        self.to
    }
}

/// Makes an entity follow a thing that moves, blended as actors are, so that those who ride it
/// don't shake.
///
/// The x and y of its `Transform` are the thing's `offset`, so give it the shape that the thing has
/// at no offset. Things are numbered anew when the level is reloaded: spawn these again on
/// `PronkReloaded`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Transform)]
pub struct PronkThing {
    id: u32,
}

impl PronkThing {
    /// Follows one of `Game::things`.
    pub fn new(thing: Thing) -> Self {
        Self { id: thing.id() }
    }

    /// The thing's `id`.
    pub fn id(&self) -> u32 {
        self.id
    }
}
