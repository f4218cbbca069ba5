//! Draws any level and its actors: a mesh for each thing, and a sprite for each actor.

use bevy::asset::RenderAssetUsages;
use bevy::camera::ScalingMode;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_pronk::pronk::{self, Thing, ThingKind};
use bevy_pronk::{Pronk, PronkActor, PronkReloaded, PronkThing, sprite_transform};
use std::collections::BTreeSet;

const SKY: Color = Color::srgb_u8(28, 32, 52);
const BOT_TINT: Color = Color::srgb_u8(140, 170, 255);
/// In front of the level.
const ACTOR_DEPTH: f32 = 1.0;

/// On the child that holds an actor's sprite.
#[derive(Component)]
struct Figure;

pub fn plugin(app: &mut App) {
    let has_new_files = run_once.or_eager(on_message::<PronkReloaded>);
    app.insert_resource(ClearColor(SKY))
        .add_observer(add_figure)
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((Camera2d, Msaa::Off));
        })
        .add_systems(
            Update,
            (
                (build_level, frame_level, upload_sheets).run_if(has_new_files),
                show_switches,
                pose_figures,
            )
                .chain(),
        );
}

fn frame_level(mut pronk: ResMut<Pronk>, camera: Single<(&mut Projection, &mut Transform)>) {
    let bounds = pronk.game().level().bounds();
    let [left, bottom, right, top] =
        [bounds.left, bounds.bottom, bounds.right, bounds.top].map(|edge| edge as f32);
    let area = Rect::new(left, bottom, right, top);
    let (mut projection, mut transform) = camera.into_inner();
    transform.translation = area.center().extend(0.0);
    *projection = Projection::Orthographic(OrthographicProjection {
        scaling_mode: ScalingMode::AutoMin {
            min_width: area.width(),
            min_height: area.height(),
        },
        ..OrthographicProjection::default_2d()
    });
}

fn build_level(
    mut commands: Commands,
    mut pronk: ResMut<Pronk>,
    old: Query<Entity, With<PronkThing>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    for entity in &old {
        commands.entity(entity).despawn();
    }
    for thing in pronk.game().things() {
        let [x, y] = thing.offset();
        commands.spawn((
            PronkThing::new(thing),
            Transform::from_xyz(x as f32, y as f32, 0.0),
            Mesh2d(meshes.add(mesh(thing))),
            MeshMaterial2d(materials.add(color(thing))),
        ));
    }
}

/// The thing's shape at no offset.
fn mesh(thing: Thing) -> Mesh {
    let [offset_x, offset_y] = thing.offset();
    let corners: Vec<[f32; 2]> = thing
        .outline()
        .map(|[x, y]| [(x - offset_x) as f32, (y - offset_y) as f32])
        .collect();
    let mut triangles: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(corners.iter().copied(), &[], &mut triangles);
    let positions: Vec<[f32; 3]> = corners.iter().map(|&[x, y]| [x, y, 0.0]).collect();
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
    .with_inserted_indices(Indices::U32(triangles))
}

fn color(thing: Thing) -> Color {
    let [red, green, blue, alpha] = thing.color().unwrap_or(match thing.kind() {
        ThingKind::Solid => [86, 104, 128, 255],
        ThingKind::OneWay => [170, 130, 90, 255],
        ThingKind::Hazard => [220, 70, 70, 255],
        ThingKind::Goal => [90, 210, 120, 160],
        _ => [120, 180, 255, 70],
    });
    Color::srgba_u8(red, green, blue, alpha)
}

fn show_switches(mut pronk: ResMut<Pronk>, mut things: Query<(&PronkThing, &mut Visibility)>) {
    let off = pronk.game().things().filter(|thing| !thing.is_on());
    let off: BTreeSet<u32> = off.map(|thing| thing.id()).collect();
    for (thing, mut visibility) in &mut things {
        visibility.set_if_neq(if off.contains(&thing.id()) {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        });
    }
}

fn add_figure(
    add: On<Add, PronkActor>,
    mut commands: Commands,
    mut pronk: ResMut<Pronk>,
    actors: Query<&PronkActor>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let actor = pronk.game().actor(actors.get(add.entity)?.id())?;
    let mut sprite = Sprite::from_image(images.add(image(actor.sprite())));
    if actor.is_bot() {
        sprite.color = BOT_TINT;
    }
    commands
        .entity(add.entity)
        .insert(Visibility::default())
        .despawn_children()
        .with_child((Figure, sprite));
    Ok(())
}

fn upload_sheets(
    mut pronk: ResMut<Pronk>,
    actors: Query<&PronkActor>,
    mut figures: Query<(&ChildOf, &mut Sprite), With<Figure>>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    for (child_of, mut sprite) in &mut figures {
        let actor = pronk.game().actor(actors.get(child_of.parent())?.id())?;
        sprite.image = images.add(image(actor.sprite()));
    }
    Ok(())
}

fn image(sheet: &pronk::Sprite) -> Image {
    let [width, height] = sheet.size().map(|length| length as u32);
    Image::new(
        Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        TextureDimension::D2,
        sheet.pixels().as_flattened().to_vec(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

fn pose_figures(
    mut pronk: ResMut<Pronk>,
    actors: Query<&PronkActor>,
    mut figures: Query<(&ChildOf, &mut Sprite, &mut Transform), With<Figure>>,
) -> Result {
    for (child_of, mut sprite, mut transform) in &mut figures {
        let pose = pronk
            .game()
            .actor(actors.get(child_of.parent())?.id())?
            .pose();
        let [left, top, width, height] = pose.area.map(|length| length as f32);
        sprite.rect = Some(Rect::new(left, top, left + width, top + height));
        *transform = sprite_transform(&pose);
        transform.translation.z = ACTOR_DEPTH;
    }
    Ok(())
}
