//! LDtk's entities, with their fields and pictures.

use super::files::{Definitions, Entity};
use crate::error::Error;
use crate::load::level::import::account::Part;
use crate::load::level::import::collector::Collector;
use crate::load::level::import::labels::{Label, Owner, Role, Source, Tier};
use crate::load::level::import::properties::Properties;
use crate::load::level::import::shape::EditorShape;
use crate::load::level::import::sketch::{Cutting, LayerStyle, Sketch};
use crate::load::level::import::verdict::Form;
use crate::load::project::Origin;
use crate::world::Vector;
use serde_json::Value;

/// Along each axis. A picture that would repeat more often is cut short.
const MOST_REPEATS: f64 = 256.0;

/// What a layer gives to each of its entities.
#[derive(Clone, Copy)]
pub(super) struct EntityLayer<'a> {
    pub name: &'a str,
    pub definitions: &'a Definitions,
    pub origin: &'a Origin,
    pub offset: Vector,
    pub tier: Tier<'a>,
    pub style: LayerStyle,
}

impl EntityLayer<'_> {
    pub fn add(self, entity: &Entity, collector: &mut Collector) -> Result<(), Error> {
        let properties = fields(entity);
        let mut labels = vec![Label::new(Source::Name, &entity.name)];
        labels.extend(properties.labels());
        let tag = |tag: &String| Label::new(Source::Flag, tag);
        let tags: Vec<Label> = entity.tags.iter().map(tag).collect();
        let tiers = [
            Tier::new(Owner::Itself, &labels),
            Tier::new(Owner::Itself, &tags),
            self.tier,
        ];
        let verdict = collector.roles.judge(&tiers, Form::Box);
        let part = Part::new(format!("entity `{}`", entity.name), self.name, Form::Box);
        collector.account.note(&verdict, part, 1);
        // The character takes the place of the spawn's picture.
        if verdict.role != Role::Spawn {
            self.sketch(entity, &mut collector.sketch);
        }
        let size = Vector::new(entity.width, entity.height);
        let shape = EditorShape::rectangle(self.corner(entity, size), size);
        collector
            .terrain
            .add(&verdict, &[shape.leaning(&verdict.role)], &properties)
    }

    /// The top left corner of something of this size that shares the entity's pivot.
    fn corner(self, entity: &Entity, size: Vector) -> Vector {
        let [pivot_x, pivot_y] = entity.pivot;
        self.offset + (Vector::from(entity.px) - Vector::new(pivot_x * size.x, pivot_y * size.y))
    }

    fn sketch(self, entity: &Entity, sketch: &mut Sketch) {
        let Some(picture) = entity
            .picture
            .0
            .as_ref()
            .filter(|area| area.w >= 1.0 && area.h >= 1.0)
        else {
            return;
        };
        let tileset = self.definitions.tileset(Some(picture.tileset_uid));
        let Some(path) = tileset.and_then(|tileset| tileset.rel_path.as_ref()) else {
            return;
        };
        let definition = self.definitions.entity(&entity.name);
        let opacity = definition.and_then(|definition| definition.tile_opacity);
        let style = self.style.faded(opacity.unwrap_or(1.0));
        let image = sketch.image(path, self.origin, None);
        let size = Vector::new(entity.width, entity.height);
        let natural = Vector::new(picture.w, picture.h);
        let drawn = match definition.map_or("", |definition| &definition.tile_render_mode) {
            "Repeat" => {
                let area = [picture.x, picture.y, picture.w, picture.h];
                return repeat(
                    Cutting { image, area },
                    self.corner(entity, size),
                    size,
                    style,
                    sketch,
                );
            }
            "FullSizeCropped" | "FullSizeUncropped" => natural,
            "Stretch" | "NineSlice" | "Cover" => size,
            _ => natural * (size.x / natural.x).min(size.y / natural.y),
        };
        let cutting = Cutting {
            image,
            area: [picture.x, picture.y, picture.w, picture.h],
        };
        let corner = self.corner(entity, drawn);
        sketch.add(cutting, style, |point| {
            corner + Vector::new(point.x * drawn.x / natural.x, point.y * drawn.y / natural.y)
        });
    }
}

/// Fills a rectangle with copies of a picture.
fn repeat(cutting: Cutting, corner: Vector, size: Vector, style: LayerStyle, sketch: &mut Sketch) {
    let [left, top, width, height] = cutting.area;
    let count = |length: f64, step: f64| (length / step).ceil().min(MOST_REPEATS) as u32;
    for row in 0..count(size.y, height) {
        for column in 0..count(size.x, width) {
            let shift = Vector::new(f64::from(column) * width, f64::from(row) * height);
            let area = [
                left,
                top,
                width.min(size.x - shift.x),
                height.min(size.y - shift.y),
            ];
            sketch.add(Cutting { area, ..cutting }, style, |point| {
                corner + shift + point
            });
        }
    }
}

/// A point, a tile or a reference to an entity is no value that a prop can have.
fn fields(entity: &Entity) -> Properties {
    let mut properties = Vec::new();
    for field in entity.fields.0.iter().flatten() {
        let value = match &field.value {
            Value::Object(_) => Value::Null,
            value => value.clone(),
        };
        properties.push((field.name.clone(), value));
    }
    Properties(properties)
}
