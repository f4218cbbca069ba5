//! Keeping one entity for each actor. A "request" is a `PronkCharacter` or a `PronkBot`.

use crate::components::{PronkActor, PronkBot, PronkCharacter};
use crate::messages::{PronkError, report};
use crate::resource::Pronk;
use bevy_ecs::prelude::*;
use pronk::{ActorId, Error};

type HasRequest = Or<(With<PronkCharacter>, With<PronkBot>)>;

pub(crate) fn on_request(insert: On<Insert, (PronkCharacter, PronkBot)>, mut commands: Commands) {
    let entity = insert.entity;
    commands.queue(move |world: &mut World| {
        // A new game tries every request, and trying this one twice would report a mistake twice.
        let pronk = world.get_resource::<Pronk>();
        if pronk.is_some_and(|pronk| pronk.has_new_files) {
            match_entities(world);
        } else {
            grant_request(world, entity);
        }
    });
}

pub(crate) fn on_request_removed(
    remove: On<Remove, (PronkCharacter, PronkBot)>,
    mut commands: Commands,
) {
    let entity = remove.entity;
    commands.queue(move |world: &mut World| {
        let Ok(mut remaining) = world.get_entity_mut(entity) else {
            return;
        };
        remaining.remove::<PronkActor>();
        // It may have had both kinds.
        grant_request(world, entity);
    });
}

pub(crate) fn on_actor_removed(
    remove: On<Remove, PronkActor>,
    actors: Query<&PronkActor>,
    pronk: Option<ResMut<Pronk>>,
) {
    if let Some(mut pronk) = pronk
        && let Ok(actor) = actors.get(remove.entity)
        && pronk.entity(actor.id()) == Some(remove.entity)
    {
        pronk.remove_actor(actor.id());
    }
}

/// Catches up with a new game, and with actors that came or went by a reload, a rollback or a call
/// on the game.
pub(crate) fn match_entities(world: &mut World) {
    let Some(pronk) = world.get_resource_mut::<Pronk>() else {
        return;
    };
    let pronk = pronk.into_inner();
    if !pronk.has_new_files && pronk.has_same_roster() {
        return;
    }
    let has_new_files = std::mem::take(&mut pronk.has_new_files);

    despawn_departed(world);
    spawn_newcomers(world);
    if has_new_files {
        take_in_outsiders(world);
    }
}

fn despawn_departed(world: &mut World) {
    let pronk = world.resource_mut::<Pronk>().into_inner();
    let game = pronk.game.get();
    let mut departed = Vec::new();
    pronk.entities.retain(|&id, &mut entity| {
        let is_present = game.actor(id).is_ok();
        if !is_present {
            departed.push(entity);
        }
        is_present
    });
    for entity in departed {
        world.try_despawn(entity).ok();
    }
}

fn spawn_newcomers(world: &mut World) {
    let Some(mut pronk) = world.get_resource_mut::<Pronk>() else {
        return;
    };
    let mut newcomers: Vec<ActorId> = pronk.game().actors().map(|actor| actor.id()).collect();
    newcomers.retain(|&id| pronk.entity(id).is_none());
    for id in newcomers {
        let entity = world.spawn_empty().id();
        link(world, entity, id);
    }
}

/// Deals with the entities of an earlier game, and those that could not be added before.
fn take_in_outsiders(world: &mut World) {
    let mut concerned = world.query_filtered::<Entity, Or<(HasRequest, With<PronkActor>)>>();
    let mut entities: Vec<Entity> = concerned.iter(world).collect();
    // The order of adding decides ids and ties, so it must not follow how Bevy stores them.
    entities.sort_by_key(|entity| entity.index_u32());
    let mut requests = world.query_filtered::<(), HasRequest>();
    for entity in entities {
        if actor_of(world, entity).is_some() {
            continue;
        }
        if requests.get(world, entity).is_ok() {
            grant_request(world, entity);
        } else {
            world.try_despawn(entity).ok();
        }
    }
}

/// An entity's actor in the present game.
fn actor_of(world: &World, entity: Entity) -> Option<ActorId> {
    let id = world.get::<PronkActor>(entity)?.id();
    let owner = world.get_resource::<Pronk>()?.entity(id)?;
    (owner == entity).then_some(id)
}

fn grant_request(world: &mut World, entity: Entity) {
    let old = actor_of(world, entity);
    match add_or_change(world, entity, old) {
        Ok(Some(id)) => link(world, entity, id),
        Ok(None) => {}
        Err(error) => {
            // An id from an earlier game would name somebody else.
            if old.is_none() {
                world.entity_mut(entity).remove::<PronkActor>();
            }
            world.write_message(PronkError::logged(Some(entity), error));
        }
    }
}

/// Returns the id if the actor is a new one.
fn add_or_change(
    world: &mut World,
    entity: Entity,
    old: Option<ActorId>,
) -> Result<Option<ActorId>, Error> {
    let bot = world.get::<PronkBot>(entity).cloned();
    let character = world.get::<PronkCharacter>(entity).cloned();
    let Some(mut pronk) = world.get_resource_mut::<Pronk>() else {
        return Ok(None);
    };
    let game = pronk.game();
    let id = match (bot, character) {
        (None, None) => return Ok(None),
        (Some(bot), _) => match bot.spawn {
            Some(spawn) => game.add_bot_at(&bot.name, spawn)?,
            None => game.add_bot(&bot.name)?,
        },
        (None, Some(character)) => {
            if let Some(old) = old
                && game.actor(old).is_ok_and(|actor| !actor.is_bot())
            {
                game.set_character(old, &character.name)?;
                return Ok(None);
            }
            game.add_at(&character.name, character.spawn, [0.0; 2])?
        }
    };
    // This takes out any actor that it replaces, and lets the app see a `PronkActor` being added.
    world.entity_mut(entity).remove::<PronkActor>();
    Ok(Some(id))
}

fn link(world: &mut World, entity: Entity, id: ActorId) {
    let Some(pronk) = world.get_resource_mut::<Pronk>() else {
        return;
    };
    let pronk = pronk.into_inner();
    let Ok(actor) = pronk.game.get().actor(id) else {
        return;
    };
    pronk.entities.insert(id, entity);
    let component = PronkActor::new(actor);
    let mut events = Vec::new();
    let mut zones = Vec::new();
    // One that a rollback has brought back has the events of a tick that was reported long ago.
    if actor.appeared() {
        report(
            entity,
            actor,
            |event| events.push(event),
            |zone| zones.push(zone),
        );
    }
    world.write_message_batch(events);
    world.write_message_batch(zones);
    match world.get_entity_mut(entity) {
        Ok(mut entity) => _ = entity.insert(component),
        // One of the app's observers has despawned it in the meantime.
        Err(_) => world.resource_mut::<Pronk>().remove_actor(id),
    }
}
