//! Where to draw, between two ticks.

use crate::components::{PronkActor, PronkThing};
use crate::resource::Pronk;
use bevy_ecs::prelude::*;
use bevy_math::{DVec2, Quat};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use pronk::{Game, Pose};
use std::collections::BTreeMap;

pub(crate) fn move_actors(
    mut pronk: ResMut<Pronk>,
    time: Res<Time<Fixed>>,
    mut actors: Query<(&mut PronkActor, &mut Transform)>,
) {
    let game = pronk.game();
    for (mut component, transform) in &mut actors {
        let Ok(actor) = game.actor(component.id()) else {
            continue;
        };
        let position = DVec2::from(actor.state().position());
        // A rollback or a reload may have moved it too.
        if actor.appeared() || position != component.to {
            component.from = position;
            component.to = position;
        }
        let blended = component.from.lerp(position, time.overstep_fraction_f64());
        translate(transform, blended);
    }
}

pub(crate) fn move_things(
    mut pronk: ResMut<Pronk>,
    time: Res<Time<Fixed>>,
    mut things: Query<(&PronkThing, &mut Transform), Without<PronkActor>>,
) {
    let now = offsets(pronk.game(), things.iter().map(|(thing, _)| thing));
    let has_just_ticked = Some(pronk.game().tick_count()) == pronk.ticked_to;
    for (thing, transform) in &mut things {
        let Some(&to) = now.get(&thing.id()) else {
            continue;
        };
        let moving = pronk.game().moving_thing(thing.id());
        let has_appeared = moving.is_some_and(|moving| moving.appeared());
        let from = match pronk.thing_offsets.get(&thing.id()) {
            Some(&from) if has_just_ticked && !has_appeared => from,
            _ => to,
        };
        translate(transform, from.lerp(to, time.overstep_fraction_f64()));
    }
}

/// Where the wanted things are now, by id.
pub(crate) fn offsets<'a>(
    game: &Game,
    wanted: impl Iterator<Item = &'a PronkThing>,
) -> BTreeMap<u32, DVec2> {
    let mut offsets = BTreeMap::new();
    for thing in wanted {
        offsets.insert(thing.id(), DVec2::ZERO);
    }
    if offsets.is_empty() {
        return offsets;
    }
    for thing in game.things() {
        if let Some(offset) = offsets.get_mut(&thing.id()) {
            *offset = thing.offset().into();
        }
    }
    offsets
}

/// What stands still is not marked as changed.
fn translate(mut transform: Mut<Transform>, position: DVec2) {
    let translation = position.as_vec2().extend(transform.translation.z);
    if transform.translation != translation {
        transform.translation = translation;
    }
}

/// The `Transform` for a centred sprite that shows `pose.area` of the actor's sheet, as a child of
/// its entity. It holds the facing, the lean and the squash.
pub fn sprite_transform(pose: &Pose) -> Transform {
    let right = DVec2::from(pose.right);
    let up = DVec2::from(pose.up);
    let [_, _, width, height] = pose.area;
    let [left, top] = pose.corner;
    let centre = DVec2::from(pose.feet)
        + right * (left + width as f64 / 2.0)
        + up * (top - height as f64 / 2.0);
    // The two axes are at right angles, so a turn and a scale hold them.
    // A mirrored frame has a negative width.
    let unmirrored_right = -up.normalize_or(DVec2::Y).perp();
    let scale = DVec2::new(right.dot(unmirrored_right), up.length());
    Transform {
        translation: centre.as_vec2().extend(0.0),
        rotation: Quat::from_rotation_z(unmirrored_right.to_angle() as f32),
        scale: scale.as_vec2().extend(1.0),
    }
}
