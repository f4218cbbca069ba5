//! A tile as one layer or object uses it: its role, its shapes and its picture.

use super::files::Object;
use super::shapes::{flipped, flipped_size, welded};
use super::tilesets::FoundTile;
use super::types::Types;
use crate::load::level::import::collector::Collector;
use crate::load::level::import::labels::{Label, Owner, Role, Source, Tier, name_in};
use crate::load::level::import::properties::Properties;
use crate::load::level::import::shape::EditorShape;
use crate::load::level::import::sketch::Cutting;
use crate::load::level::import::verdict::{Form, Verdict};
use crate::world::Vector;

pub(super) struct Stamp {
    /// Its collision shapes, or else the whole tile, each with its own verdict.
    /// There is at least one.
    pub shapes: Vec<(Verdict, EditorShape)>,
    pub name: Option<String>,
    /// The object's, over the tile's.
    pub properties: Properties,
    pub cutting: Option<Cutting>,
    /// In its image's pixels.
    pub size: Vector,
    offset: Vector,
    keeps_aspect: bool,
    /// Whether a tile layer scales it to the map's cells.
    pub fits_grid: bool,
    /// Whether its one shape is the whole tile.
    is_whole: bool,
}

pub(super) fn object_labels(object: &Object, properties: &Properties) -> Vec<Label> {
    let mut labels = Vec::new();
    for name in [object.class(), object.name.as_deref()]
        .into_iter()
        .flatten()
    {
        if !name.is_empty() {
            labels.push(Label::new(Source::Name, name));
        }
    }
    labels.extend(properties.labels());
    labels
}

/// The object that shows a tile overrides its class. `properties` are those that it leaves.
pub(super) fn tile_labels(
    found: FoundTile,
    object: &Object,
    properties: &Properties,
    types: &Types,
) -> Vec<Label> {
    let mut labels = Vec::new();
    if let Some(class) = found.tile.class() {
        let is_overridden = object.class().is_some();
        let source = if is_overridden {
            Source::Quiet
        } else {
            Source::Name
        };
        labels.push(Label::new(source, class));
    }
    labels.extend(properties.labels());
    labels.extend(found.fixed_labels(types));
    labels
}

impl Stamp {
    /// `object` is the one that shows the tile, if it isn't on a tile layer.
    pub fn new(
        found: FoundTile,
        object: Option<&Object>,
        layer_tiers: &[Tier],
        cell: Vector,
        types: &Types,
        collector: &mut Collector,
    ) -> Self {
        let no_object = Object::default();
        let owner = object.unwrap_or(&no_object);
        let own = types.properties(&owner.properties, None);
        // A class's members give way to the tile's properties, even if the class is the object's.
        let class = owner.class().or(found.tile.class());
        let inherited = types.properties(&found.tile.properties, class);
        let own_labels = object_labels(owner, &own);
        let tile_labels = tile_labels(found, owner, &inherited.without(&own), types);
        let properties = own.over(&inherited);
        let mut tiers = vec![
            Tier::new(Owner::Itself, &own_labels),
            Tier::new(Owner::Tile, &tile_labels),
        ];
        tiers.extend(layer_tiers);

        let size = found.size(cell);
        let whole = EditorShape::rectangle(Vector::ZERO, size);
        let drawn = drawn_shapes(found, &properties, types, &whole);
        let form = match (object, drawn.is_empty()) {
            (None, true) => Form::Cell,
            (None, false) => Form::ShapedTile,
            (Some(_), true) => Form::Box,
            (Some(_), false) => Form::ShapedObject,
        };
        let verdict = collector.roles.judge(&tiers, form);
        // A ladder's or a pool's zone is the whole tile, so that neighbours join up.
        let role = &verdict.role;
        let ignores_shapes =
            role.is_zone("ladder") || role.is_zone("water") || *role == Role::Spawn;
        let mut shapes = Vec::new();
        if drawn.is_empty() || ignores_shapes {
            shapes.push((verdict.clone(), whole.leaning(role)));
        } else {
            for (labels, shape) in drawn {
                let mut shape_tiers = vec![Tier::new(Owner::Tile, &labels)];
                shape_tiers.extend(&tiers);
                shapes.push((collector.roles.judge(&shape_tiers, form), shape));
            }
        }
        let is_whole = match &shapes[..] {
            [(_, only)] => only.fills_bounds() && only.bounds() == whole.bounds(),
            _ => false,
        };
        let set = found.set;
        Self {
            shapes,
            name: name_in(&tiers[..2]),
            properties,
            cutting: found.cutting(size, &mut collector.sketch),
            size,
            offset: Vector::new(set.tileoffset.x, set.tileoffset.y),
            keeps_aspect: set.fillmode.0.as_deref() == Some("preserve-aspect-fit"),
            fits_grid: set.tilerendersize.0.as_deref() == Some("grid"),
            is_whole,
        }
    }

    /// Each different verdict among its shapes.
    pub fn verdicts(&self) -> Vec<&Verdict> {
        let mut verdicts: Vec<&Verdict> = self.shapes.iter().map(|(verdict, _)| verdict).collect();
        verdicts.sort();
        verdicts.dedup();
        verdicts
    }

    /// Whether, drawn in `frame`, it is just one cell, which can join its neighbours.
    pub fn fills(&self, cell: Vector, frame: Vector, gid: u32) -> bool {
        let has_margins = self.keeps_aspect && flipped_size(self.size, gid).cross(frame) != 0.0;
        self.is_whole && frame == cell && self.offset == Vector::ZERO && !has_margins
    }

    /// Where a point of the tile goes, from the top left corner of a frame of this size.
    /// `gid` has the flips.
    pub fn place(&self, point: Vector, gid: u32, frame: Vector) -> Vector {
        let natural = flipped_size(self.size, gid);
        let mut drawn = frame;
        if self.keeps_aspect {
            drawn = natural * (frame.x / natural.x).min(frame.y / natural.y);
        }
        let point = flipped(point, self.size, gid) + self.offset;
        let scaled = Vector::new(
            point.x * (drawn.x / natural.x),
            point.y * (drawn.y / natural.y),
        );
        scaled + (frame - drawn) * 0.5
    }
}

/// The tile's collision shapes with their own labels, or the slope that its `LeftTop` and
/// `RightTop` give.
fn drawn_shapes(
    found: FoundTile,
    properties: &Properties,
    types: &Types,
    whole: &EditorShape,
) -> Vec<(Vec<Label>, EditorShape)> {
    let area = whole.bounds();
    let mut shapes = Vec::new();
    for object in found
        .tile
        .objectgroup
        .iter()
        .flat_map(|group| &group.objects)
    {
        if object.form() != Form::Point {
            let own = types.properties(&object.properties, object.class());
            shapes.push((
                object_labels(object, &own),
                welded(object.shape(), area.size()),
            ));
        }
    }
    if shapes.is_empty()
        && let Some(left) = properties.number("lefttop")
        && let Some(right) = properties.number("righttop")
    {
        let heights = [left, right].map(|height| height.clamp(0.0, area.size().y));
        shapes.push((Vec::new(), EditorShape::ramp(area, heights)));
    }
    shapes
}
