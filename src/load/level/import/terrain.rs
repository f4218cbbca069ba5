//! Turning what an editor drew into shapes, zones and a spawn.

use super::account::Decision;
use super::properties::Properties;
use super::shape::{EditorShape, Lattice, to_level};
use super::verdict::{Basis, Role};
use crate::error::Error;
use crate::load::level::legend::plank;
use crate::world::tolerance::WORLD_LIMIT;
use crate::world::{Blueprint, Bounds, Cells, Corner, Definition, Outline, Solid, Vector};
use std::collections::BTreeMap;

/// Editor px. A line becomes a solid this thick.
const LINE_THICKNESS: f64 = 1.0;
/// A line steeper than this is thickened sideways, and any other downwards.
const STEEP_LINE: f64 = 2.0;
/// Editor px.
/// A zone that is drawn as a point or a line grows by this, so that it can be walked into.
const POINT_MARGIN: f64 = 4.0;

/// The whole cells of one role on one lattice, which join into rectangles.
struct CellLayer {
    role: Role,
    lattice: Lattice,
    cells: Cells,
    art_layers: Vec<usize>,
}

/// The middle of one outline of a thing, for telling whether the art shows that thing.
pub(super) struct Landmark {
    pub thing: u32,
    pub position: Vector,
    /// For a zone, the layers that have its own pictures. Any picture may stand for the ground.
    pub art_layers: Option<Vec<usize>>,
}

pub(super) struct Terrain {
    scale: f64,
    /// The size of the unit `tiles`, for props.
    tile: f64,
    /// Whether the level's plain tiles are left to its own `map`.
    keeps_apart: bool,
    layers: Vec<CellLayer>,
    /// Each layer's place, by its role and the bits of its lattice.
    places: BTreeMap<(Role, [u64; 4]), usize>,
    pub spawn_basis: Option<Basis>,
    blueprint: Blueprint,
    landmarks: Vec<Landmark>,
}

impl Terrain {
    pub fn new(scale: f64, tile: f64, keeps_apart: bool) -> Self {
        Self {
            scale,
            tile,
            keeps_apart,
            layers: Vec::new(),
            places: BTreeMap::new(),
            spawn_basis: None,
            blueprint: Blueprint::default(),
            landmarks: Vec::new(),
        }
    }

    /// An upright cell, with the layer of the art that is being read.
    pub fn add_cell(
        &mut self,
        role: &Role,
        lattice: Lattice,
        [column, row]: [i32; 2],
        art_layer: Option<usize>,
    ) {
        if *role == Role::Ignored {
            return;
        }
        let place = *self
            .places
            .entry((role.clone(), lattice.bits()))
            .or_insert(self.layers.len());
        if place == self.layers.len() {
            self.layers.push(CellLayer {
                role: role.clone(),
                lattice,
                cells: Cells::default(),
                art_layers: Vec::new(),
            });
        }
        let layer = &mut self.layers[place];
        layer.cells.insert(column, row);
        if layer.art_layers.last() != art_layer.as_ref() {
            layer.art_layers.extend(art_layer);
        }
    }

    /// One thing, made of these shapes. `art_layer` has its picture, if it has one.
    pub fn add(
        &mut self,
        decision: &Decision,
        shapes: &[EditorShape],
        properties: &Properties,
        art_layer: Option<usize>,
    ) -> Result<(), Error> {
        match &decision.role {
            Role::Ignored => {}
            Role::Spawn => {
                for shape in self.in_level(shapes)? {
                    self.add_spawn(shape.bounds(), decision.basis);
                }
            }
            role => {
                let outlines = self.outlines(shapes, !role.is_ground())?;
                self.add_outlines(role, outlines, properties, art_layer.as_slice())?;
            }
        }
        Ok(())
    }

    fn in_level(&self, shapes: &[EditorShape]) -> Result<Vec<EditorShape>, Error> {
        let shapes = shapes.iter().filter(|shape| !shape.points.is_empty());
        let moved =
            Vec::from_iter(shapes.map(|shape| shape.moved(|point| to_level(point, self.scale))));
        let is_sane = moved
            .iter()
            .flat_map(|shape| &shape.points)
            .copied()
            .all(is_in_world);
        is_sane.then_some(moved).ok_or_else(out_of_range)
    }

    pub fn outlines(&self, shapes: &[EditorShape], is_zone: bool) -> Result<Vec<Outline>, Error> {
        let outlines = |shape| match is_zone {
            true => self.zone_outlines(shape),
            false => self.solid_outlines(shape),
        };
        let shapes = self.in_level(shapes)?;
        Ok(shapes.iter().flat_map(outlines).collect())
    }

    /// The first of those with the best reason counts.
    fn add_spawn(&mut self, body: Bounds, basis: Basis) {
        if Some(basis) > self.spawn_basis {
            self.spawn_basis = Some(basis);
            self.blueprint.spawn = Some(Vector::new(body.centre().x, body.min.y));
        }
    }

    /// A line, or a polygon that is flat or crosses itself, is solid along its strokes.
    fn solid_outlines(&self, shape: &EditorShape) -> Vec<Outline> {
        let sharp = |&point| Corner { point, radius: 0.0 };
        let corners: Vec<Corner> = shape.points.iter().map(sharp).collect();
        if shape.closed
            && let Ok(outline) = Outline::polygon(&corners)
        {
            return vec![outline];
        }
        let mut outlines = Vec::new();
        for (start, end) in shape.strokes() {
            let is_steep = (end.y - start.y).abs() > STEEP_LINE * (end.x - start.x).abs();
            let direction = if is_steep {
                Vector::RIGHT
            } else {
                Vector::DOWN
            };
            let depth = direction * (LINE_THICKNESS * self.scale);
            outlines.extend(Outline::ring(vec![start, end, end + depth, start + depth]));
        }
        outlines
    }

    fn zone_outlines(&self, shape: &EditorShape) -> Vec<Outline> {
        let bounds = shape.bounds();
        let margin = POINT_MARGIN * self.scale;
        if bounds.size().x * bounds.size().y == 0.0 {
            return vec![Outline::rectangle(bounds.grown(margin))];
        }
        if shape.fills_bounds() {
            return vec![Outline::rectangle(bounds)];
        }
        if shape.closed
            && let Some(outline) = Outline::ring(shape.points.clone())
        {
            return vec![outline];
        }
        let mut outlines = Vec::new();
        for (start, end) in shape.strokes().filter(|(start, end)| start != end) {
            let aside = (end - start).unit().normal() * margin;
            let band = vec![start + aside, end + aside, end - aside, start - aside];
            outlines.extend(Outline::ring(band));
        }
        outlines
    }

    fn add_outlines(
        &mut self,
        role: &Role,
        outlines: Vec<Outline>,
        properties: &Properties,
        art_layers: &[usize],
    ) -> Result<(), Error> {
        if outlines.is_empty() {
            return Ok(());
        }
        let mut definition = Definition::plain(role.kind());
        definition.props = properties.props(self.tile);
        if let Role::Zone(name) = role {
            definition.name = Some(name.to_string());
        }
        if definition.can_be_touched() || self.keeps_apart {
            let thing = self.blueprint.next_thing();
            for outline in &outlines {
                self.add_landmark(thing, outline, (!role.is_ground()).then_some(art_layers));
            }
            return self.blueprint.add_thing(definition, outlines);
        }
        for outline in outlines {
            let solid = Solid::fixed(outline, *role == Role::OneWay);
            self.add_landmark(solid.thing, &solid.outline, None);
            self.blueprint.add_shape(solid)?;
        }
        Ok(())
    }

    fn add_landmark(&mut self, thing: u32, outline: &Outline, art_layers: Option<&[usize]>) {
        let position = outline.bounds().centre();
        let art_layers = art_layers.map(Vec::from);
        self.landmarks.push(Landmark {
            thing,
            position,
            art_layers,
        });
    }

    /// Joins the cells into rectangles, and returns all that was found.
    pub fn finish(mut self) -> Result<(Blueprint, Vec<Landmark>), Error> {
        for layer in std::mem::take(&mut self.layers) {
            let is_one_way = layer.role == Role::OneWay;
            for block in layer.lattice.blocks(layer.cells, self.scale, !is_one_way)? {
                let block = within_world(block)?;
                let outline = if is_one_way {
                    plank(block)
                } else {
                    Outline::rectangle(block)
                };
                self.add_outlines(
                    &layer.role,
                    vec![outline],
                    &Properties::default(),
                    &layer.art_layers,
                )?;
            }
        }
        Ok((self.blueprint, self.landmarks))
    }
}

pub(super) fn is_in_world(point: Vector) -> bool {
    point.x.abs() <= WORLD_LIMIT && point.y.abs() <= WORLD_LIMIT
}

pub(super) fn within_world(block: Bounds) -> Result<Bounds, Error> {
    (is_in_world(block.min) && is_in_world(block.max))
        .then_some(block)
        .ok_or_else(out_of_range)
}

pub(super) fn out_of_range() -> Error {
    Error::new("the map reaches beyond the world's range of 10^7 px")
        .help("move it nearer the origin, or use a smaller `scale`")
}
