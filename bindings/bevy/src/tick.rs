//! One tick of the game for each of Bevy's fixed steps.

use crate::components::{PronkActor, PronkThing};
use crate::input::PronkInput;
use crate::messages::{PronkError, PronkEvent, PronkZone, report};
use crate::resource::Pronk;
use crate::roster::match_entities;
use crate::transforms::offsets;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemParam, SystemState};
use bevy_time::{Fixed, Time};

/// Bevy's own step is 64 Hz, at which a game of 60 would run 7% fast.
pub(crate) fn keep_rate(mut pronk: ResMut<Pronk>, mut time: ResMut<Time<Fixed>>) {
    time.set_timestep_hz(pronk.game().tick_rate().into());
}

#[derive(SystemParam)]
pub(crate) struct Parts<'w, 's> {
    pronk: ResMut<'w, Pronk>,
    actors: Query<'w, 's, (&'static mut PronkActor, Option<&'static mut PronkInput>)>,
    things: Query<'w, 's, &'static PronkThing>,
    events: MessageWriter<'w, PronkEvent>,
    zones: MessageWriter<'w, PronkZone>,
    errors: MessageWriter<'w, PronkError>,
}

/// It is one system, so that nothing can add an actor between its two steps, and Bevy has little to
/// schedule.
pub(crate) fn run(world: &mut World, parts: &mut SystemState<Parts>) {
    match_entities(world);
    // It fails while there is no game.
    if let Ok(parts) = parts.get_mut(world) {
        tick(parts);
    }
}

fn tick(parts: Parts) {
    let Parts {
        mut pronk,
        mut actors,
        things,
        mut events,
        mut zones,
        mut errors,
    } = parts;
    let pronk = &mut *pronk;
    let game = pronk.game.get();
    pronk.thing_offsets = offsets(game, things.iter());
    for (mut component, input) in &mut actors {
        let Ok(actor) = game.actor(component.id()) else {
            continue;
        };
        // The app may have moved it since the last tick.
        component.to = actor.state().position().into();
        component.from = component.to;
        if let Some(mut input) = input
            && !actor.is_bot()
        {
            game.hold(component.id(), input.take_for_tick()).ok();
        }
    }

    if let Err(error) = game.tick() {
        // Nobody has moved, so the next tick is likely to fail in the same way.
        if pronk.tick_error.as_ref() != Some(&error) {
            errors.write(PronkError::logged(None, error.clone()));
        }
        pronk.tick_error = Some(error);
        return;
    }
    pronk.tick_error = None;
    pronk.ticked_to = Some(game.tick_count());

    // In the game's order, so that messages don't come in the order in which Bevy stores entities.
    for actor in game.actors() {
        let Some(&entity) = pronk.entities.get(&actor.id()) else {
            continue;
        };
        if let Ok((mut component, _)) = actors.get_mut(entity) {
            component.to = actor.state().position().into();
        }
        report(
            entity,
            actor,
            |event| _ = events.write(event),
            |zone| _ = zones.write(zone),
        );
    }
}
