//! One tick of the game for each of Bevy's fixed steps.

use crate::components::PronkActor;
use crate::input::PronkInput;
use crate::messages::{PronkError, PronkEvent, PronkZone, report};
use crate::resource::Pronk;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

/// Bevy's own step is 64 Hz, at which a game of 60 would run 7% fast.
pub(crate) fn keep_rate(mut pronk: ResMut<Pronk>, mut time: ResMut<Time<Fixed>>) {
    time.set_timestep_hz(pronk.game().tick_rate().into());
}

pub(crate) fn run(
    mut pronk: ResMut<Pronk>,
    mut actors: Query<(&mut PronkActor, Option<&mut PronkInput>)>,
    mut events: MessageWriter<PronkEvent>,
    mut zones: MessageWriter<PronkZone>,
    mut errors: MessageWriter<PronkError>,
) {
    let pronk = &mut *pronk;
    let game = pronk.game.get();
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
