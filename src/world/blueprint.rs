//! A level in the making.

use super::art::Art;
use super::geometry::Geometry;
use super::guesses::Guesses;
use super::level::Level;
use super::shape::{Outline, Solid};
use super::thing::{Definition, Movement, ThingKind, Things};
use super::tiles::too_many_edges;
use super::tolerance::{MOST_EDGES, WORLD_LIMIT};
use super::vector::{Bounds, Vector};
use super::zone::Zones;
use crate::error::Error;
use std::sync::Arc;

#[derive(Debug, Default)]
pub(crate) struct Blueprint {
    pub spawn: Option<Vector>,
    pub art: Option<Art>,
    pub guesses: Guesses,
    things: Things,
    shapes: Vec<Solid>,
    zones: Zones,
    edge_count: usize,
}

impl Blueprint {
    /// Adds one thing, made of these outlines.
    pub fn add_thing(
        &mut self,
        definition: Definition,
        outlines: impl IntoIterator<Item = Outline>,
    ) -> Result<(), Error> {
        let kind = definition.kind;
        let thing = self.things.add(definition)?;
        let first_area = self.zones.areas.len();
        for outline in outlines {
            self.count(thing, &outline)?;
            if kind.is_zone() {
                self.zones.add(&self.things, thing, outline)?;
            } else {
                self.shapes.push(Solid {
                    outline,
                    one_way: kind == ThingKind::OneWay,
                    thing,
                });
            }
        }
        let record = &mut self.things.records[thing as usize];
        record.areas = first_area..self.zones.areas.len();
        if let Movement::Path(path) = &record.definition.movement {
            let Bounds { min, max } = path.territory(record.bounds);
            if max.x.max(max.y).max(-min.x).max(-min.y) > WORLD_LIMIT {
                let message = "the `path` takes it beyond the world's range of 10^7 px";
                return Err(Error::new(message).help("shorten it"));
            }
        }
        Ok(())
    }

    /// The id that the next thing gets.
    pub fn next_thing(&self) -> u32 {
        self.things.records.len() as u32
    }

    /// Adds to the plain tiles.
    pub fn add_shape(&mut self, shape: Solid) -> Result<(), Error> {
        self.count(shape.thing, &shape.outline)?;
        self.shapes.push(shape);
        Ok(())
    }

    /// Adds a zone that has only a name.
    pub fn add_zone(&mut self, name: &str, kind: ThingKind, area: Bounds) -> Result<(), Error> {
        let definition = Definition {
            name: Some(name.to_owned()),
            ..Definition::plain(kind)
        };
        self.add_thing(definition, [Outline::rectangle(area)])
    }

    /// The outlines of the shapes so far that are not one-way.
    pub fn solids(&self) -> impl Iterator<Item = &Outline> {
        let solids = self.shapes.iter().filter(|shape| !shape.one_way);
        solids.map(|shape| &shape.outline)
    }

    pub fn has_shapes(&self) -> bool {
        !self.shapes.is_empty()
    }

    fn count(&mut self, thing: u32, outline: &Outline) -> Result<(), Error> {
        let bounds = &mut self.things.records[thing as usize].bounds;
        *bounds = bounds.union(outline.bounds());
        self.edge_count += outline.points.len();
        if self.edge_count > MOST_EDGES {
            return Err(too_many_edges());
        }
        Ok(())
    }

    pub fn build(self, tile: f64) -> Level {
        let bounds = Bounds::around(self.spawn).union(self.things.reach());
        Level {
            geometry: Arc::new(Geometry::new(tile, self.things, self.shapes, self.zones)),
            spawn: self.spawn,
            spawn_error: Level::no_room_at_spawn(),
            bounds,
            scripts: None,
            documents: None,
            art: self.art.map(Arc::new),
            guesses: Arc::new(self.guesses),
        }
    }
}
