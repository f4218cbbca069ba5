//! A tile as one layer or object uses it: its role, its shapes and its picture.

use super::files::Object;
use super::shapes::{flipped, flipped_size, welded};
use super::tilesets::FoundTile;
use super::types::Types;
use crate::load::level::import::account::Decision;
use crate::load::level::import::collector::Collector;
use crate::load::level::import::labels::{Form, Label, Owner, Part, Place};
use crate::load::level::import::properties::Properties;
use crate::load::level::import::shape::EditorShape;
use crate::load::level::import::sketch::Cutting;
use crate::load::level::import::table::Source;
use crate::load::level::import::verdict::Role;
use crate::world::Vector;
use std::rc::Rc;

pub(super) struct Stamp {
    /// Its collision shapes, or else the whole tile, by what was decided of them.
    /// There is at least one.
    pub pieces: Vec<(Decision, Vec<EditorShape>)>,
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

pub(super) fn object_labels(owner: Owner, object: &Object, properties: &Properties) -> Vec<Label> {
    let mut labels = Vec::new();
    for name in [object.class(), object.name.as_deref()]
        .into_iter()
        .flatten()
    {
        if !name.is_empty() {
            labels.push(Label::new(owner, Source::Name, name));
        }
    }
    labels.extend(properties.labels(owner));
    // A collision shape's number is its own only within its tile.
    let id = object.id.0.filter(|_| owner == Owner::Itself);
    labels.extend(id.map(|id| Label::new(owner, Source::Number, &format!("id {id}"))));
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
        labels.push(Label::new(Owner::Tile, source, class));
    }
    labels.extend(properties.labels(Owner::Tile));
    labels.extend(found.fixed_labels(types));
    labels
}

impl Stamp {
    /// `object` is the one that shows the tile, if it isn't on a tile layer.
    pub fn new(
        found: FoundTile,
        object: Option<&Object>,
        place: &Rc<Place>,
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
        let mut labels = object_labels(Owner::Itself, owner, &own);
        labels.extend(tile_labels(found, owner, &inherited.without(&own), types));
        let properties = own.over(&inherited);

        let size = found.size(cell);
        let whole = EditorShape::rectangle(Vector::ZERO, size);
        let drawn = drawn_shapes(found, &properties, types, &whole);
        let form = match (object, drawn.is_empty()) {
            (None, true) => Form::Cell,
            (None, false) => Form::ShapedTile,
            (Some(_), true) => Form::Box,
            (Some(_), false) => Form::Outline,
        };
        let decision = collector.judge(Part::new(labels.clone(), place, form));
        // A ladder's or a pool's zone is the whole tile, so that neighbours join up.
        let is_square =
            [Role::zone("ladder"), Role::zone("water"), Role::Spawn].contains(&decision.role);
        let mut pieces: Vec<(Decision, Vec<EditorShape>)> = Vec::new();
        if drawn.is_empty() || is_square {
            let shape = whole.leaning(&decision.role);
            pieces.push((decision, vec![shape]));
        } else {
            for (own, shape) in drawn {
                let decision = match own.is_empty() {
                    true => decision.clone(),
                    false => {
                        collector.judge(Part::new([own, labels.clone()].concat(), place, form))
                    }
                };
                match pieces
                    .iter_mut()
                    .find(|(other, _)| other.verdict == decision.verdict)
                {
                    Some((_, shapes)) => shapes.push(shape),
                    None => pieces.push((decision, vec![shape])),
                }
            }
        }
        let is_whole = match (&pieces[..], &pieces[0].1[..]) {
            ([_], [only]) => only.fills_bounds() && only.bounds() == whole.bounds(),
            _ => false,
        };
        let set = found.set;
        Self {
            pieces,
            properties,
            cutting: found.cutting(size, &mut collector.sketch),
            size,
            offset: Vector::new(set.tileoffset.x, set.tileoffset.y),
            keeps_aspect: set.fillmode.0.as_deref() == Some("preserve-aspect-fit"),
            fits_grid: set.tilerendersize.0.as_deref() == Some("grid"),
            is_whole,
        }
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
                object_labels(Owner::Shape, object, &own),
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
