//! What the plug-in tells the app.

use bevy_ecs::prelude::*;
use bevy_math::DVec2;
use pronk::{Actor, Error};

/// Something happened to a character or a bot.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PronkEvent {
    /// Whom it happened to.
    pub entity: Entity,
    /// `jump`, `apex`, `land`, `fall`, `wall`, `ceiling`, `goal`, `crush`, `die`, or what a script
    /// emitted.
    pub name: String,
    /// The speed of impact for `land`, `wall` and `ceiling`, or the number that a script emitted.
    pub value: Option<f64>,
    /// Where its feet were at the end of the tick, in px.
    /// In a tick in which it died, where that was.
    pub position: DVec2,
    /// For `goal`, the name of the zone.
    pub zone: Option<String>,
}

/// A character or a bot entered or left a named zone.
/// Within a tick, entering is sent before leaving.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PronkZone {
    /// Who did.
    pub entity: Entity,
    /// The zone's name.
    pub name: String,
    /// False if it left.
    pub entered: bool,
}

/// Saved files have been taken up, so the level and the sprites may have changed.
/// It needs the `watch` feature.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PronkReloaded;

/// A file is broken, a script failed or an actor could not be added.
/// Each is sent once, and logged too.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PronkError {
    /// The entity that could not be added or changed.
    pub entity: Option<Entity>,
    /// With its file and line.
    pub error: Error,
}

impl PronkError {
    pub(crate) fn logged(entity: Option<Entity>, error: Error) -> Self {
        log::error!("{error}");
        Self { entity, error }
    }
}

/// Sends what has just happened to an actor.
pub(crate) fn report(
    entity: Entity,
    actor: Actor,
    mut send_event: impl FnMut(PronkEvent),
    mut send_zone: impl FnMut(PronkZone),
) {
    for event in actor.events().iter() {
        let zone = actor.goal().filter(|_| event.name == "goal");
        send_event(PronkEvent {
            entity,
            name: event.name.to_owned(),
            value: event.value,
            position: actor.died_at().unwrap_or(actor.state().position()).into(),
            zone: zone.map(str::to_owned),
        });
    }
    let crossing = |name: &str, entered| PronkZone {
        entity,
        name: name.to_owned(),
        entered,
    };
    for name in actor.zones_entered() {
        send_zone(crossing(name, true));
    }
    for name in actor.zones_left() {
        send_zone(crossing(name, false));
    }
}
