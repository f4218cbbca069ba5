//! LDtk's entities, with their fields and pictures.

use super::files::{Definitions, Entity};
use crate::error::Error;
use crate::load::level::import::collector::Collector;
use crate::load::level::import::labels::{Form, Label, Owner, Part, Place};
use crate::load::level::import::properties::Properties;
use crate::load::level::import::shape::EditorShape;
use crate::load::level::import::sketch::{Cutting, LayerStyle, Sketch};
use crate::load::level::import::table::Source;
use crate::load::project::Origin;
use crate::world::{Bounds, PlacedTile, Vector};
use serde_json::Value;
use std::rc::Rc;

/// What a layer gives to each of its entities.
#[derive(Clone, Copy)]
pub(super) struct EntityLayer<'a> {
    pub definitions: &'a Definitions,
    pub origin: &'a Origin,
    pub offset: Vector,
    pub place: &'a Rc<Place>,
    pub style: LayerStyle,
}

impl EntityLayer<'_> {
    pub fn add(self, entity: &Entity, collector: &mut Collector) -> Result<(), Error> {
        let properties = fields(entity);
        let mut labels = vec![Label::new(Owner::Itself, Source::Name, &entity.name)];
        labels.extend(properties.labels(Owner::Itself));
        labels.extend(
            entity
                .tags
                .iter()
                .map(|tag| Label::new(Owner::Tags, Source::Flag, tag)),
        );
        let decision = collector.judge(Part::new(labels, self.place, Form::Box));
        collector.account.count(&decision);
        let picture = self
            .picture(entity, &mut collector.sketch)
            .unwrap_or_default();
        let size = Vector::new(entity.width, entity.height);
        let shape = EditorShape::rectangle(self.corner(entity, size), size);
        collector.add(
            &decision,
            &[shape.leaning(&decision.role)],
            &properties,
            picture,
        )
    }

    /// The top left corner of something of this size that shares the entity's pivot.
    fn corner(self, entity: &Entity, size: Vector) -> Vector {
        let [pivot_x, pivot_y] = entity.pivot;
        self.offset + (Vector::from(entity.px) - Vector::new(pivot_x * size.x, pivot_y * size.y))
    }

    fn picture(self, entity: &Entity, sketch: &mut Sketch) -> Option<Vec<PlacedTile>> {
        let picture = entity
            .picture
            .0
            .as_ref()
            .filter(|area| area.w >= 1.0 && area.h >= 1.0)?;
        let path = self
            .definitions
            .tileset(Some(picture.tileset_uid))?
            .rel_path
            .as_ref()?;
        let definition = self.definitions.entity(&entity.name);
        let opacity = definition.and_then(|definition| definition.tile_opacity);
        let style = self.style.faded(opacity.unwrap_or(1.0));
        let mut cutting = Cutting {
            image: sketch.image(path, self.origin, None),
            area: [picture.x, picture.y, picture.w, picture.h],
        };
        let size = Vector::new(entity.width, entity.height);
        let natural = Vector::new(picture.w, picture.h);
        let ratios = Vector::new(size.x / natural.x, size.y / natural.y);
        let cropped = |zoom: f64| {
            Vector::new(
                natural.x.min(size.x / zoom).max(1.0),
                natural.y.min(size.y / zoom).max(1.0),
            )
        };
        // How much of the picture shows, and how large it is drawn.
        let (shown, drawn) = match definition.map_or("", |definition| &definition.tile_render_mode)
        {
            "Repeat" => {
                let corner = self.corner(entity, size);
                return Some(sketch.repeated(
                    cutting,
                    style,
                    Bounds::between(corner, corner + size),
                    corner,
                ));
            }
            "FullSizeUncropped" => (natural, natural),
            "FullSizeCropped" => (cropped(1.0), cropped(1.0)),
            "Cover" => (cropped(ratios.x.max(ratios.y)), size),
            "Stretch" | "NineSlice" => (natural, size),
            _ => (natural, natural * ratios.x.min(ratios.y)),
        };
        // A crop keeps the side of the picture that the pivot is on.
        let [pivot_x, pivot_y] = entity.pivot;
        let spare = natural - shown;
        cutting.area = [
            picture.x + spare.x * pivot_x,
            picture.y + spare.y * pivot_y,
            shown.x,
            shown.y,
        ];
        let corner = self.corner(entity, drawn);
        let place = |point: Vector| {
            corner
                + Vector::new(
                    point.x * drawn.x / shown.x.floor(),
                    point.y * drawn.y / shown.y.floor(),
                )
        };
        Some(Vec::from_iter(sketch.tile(cutting, style, place)))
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
