//! The immutable level, and how it is put together from shapes.

use super::clearance::Clearance;
use super::edge::{Bend, Edge};
use super::grid::Grid;
use super::platform::Platform;
use super::seams;
use super::shape::Solid;
use super::tiles::too_many_edges;
use super::tolerance::{ABYSS, MOST_EDGES, WORLD_LIMIT};
use super::vector::{Bounds, Rect, Vector};
use super::zone::{ZoneKind, Zones};
use crate::error::Error;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

/// A level's geometry, zones and spawn. It never changes, and a clone is cheap.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) spawn: Option<Vector>,
    /// Where the spawn was written, for the message when a body doesn't fit there.
    pub(crate) spawn_error: Error,
    /// Of everything in it, the spawn included.
    pub(crate) bounds: Bounds,
}

/// A level at the start of one tick, which fixes where its platforms are. See [`Level::at`].
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    pub(crate) level: &'a Level,
    pub(crate) tick: u64,
}

#[derive(Debug)]
pub(crate) struct Geometry {
    pub tile: f64,
    pub shapes: Vec<Solid>,
    /// The fixed ones first, then each platform's.
    pub edges: Vec<Edge>,
    pub bends: Vec<Bend>,
    pub platforms: Vec<Platform>,
    pub zones: Zones,
    pub clearance: Clearance,
    pub edge_grid: Grid,
    /// Lists the fixed shapes, which come first in `shapes`.
    pub shape_grid: Grid,
    pub platform_grid: Grid,
}

/// A level in the making.
#[derive(Debug, Default)]
pub(crate) struct Blueprint {
    pub shapes: Vec<Solid>,
    pub zones: Zones,
    pub spawn: Option<Vector>,
    /// Of what `add_shape` and `add_zone` have added.
    pub edge_count: usize,
}

impl Blueprint {
    pub fn add_shape(&mut self, shape: Solid) -> Result<(), Error> {
        self.count_edges(shape.outline.points.len())?;
        self.shapes.push(shape);
        Ok(())
    }

    pub fn add_zone(&mut self, name: &str, kind: ZoneKind, area: Bounds) -> Result<(), Error> {
        self.count_edges(4)?;
        if self.zones.add(name, kind, area) {
            return Ok(());
        }
        Err(Error::new(format!(
            "another zone called `{name}` is of a different `kind`"
        ))
        .help("zones that share a name act as one: give them one kind, or two names"))
    }

    fn count_edges(&mut self, more: usize) -> Result<(), Error> {
        self.edge_count += more;
        if self.edge_count > MOST_EDGES {
            Err(too_many_edges())
        } else {
            Ok(())
        }
    }

    pub fn build(self, tile: f64) -> Level {
        let Self {
            mut shapes,
            mut zones,
            spawn,
            ..
        } = self;
        shapes.sort_by_key(|shape| shape.path.is_some());
        let fixed = &shapes[..shapes.partition_point(|shape| shape.path.is_none())];
        let mut bends = Vec::new();
        let mut edges = seams::weld(fixed.iter().flat_map(|shape| shape.edges(&mut bends)));
        let edge_grid = Grid::new(&edges.iter().map(Edge::bounds).collect::<Vec<_>>());
        let fixed_edges = edges.len();
        let fixed_bounds: Vec<Bounds> = fixed.iter().map(|shape| shape.outline.bounds()).collect();

        let mut platforms = Vec::new();
        for (index, shape) in shapes.iter().enumerate() {
            let Some(path) = shape.path.clone() else {
                continue;
            };
            let first = edges.len() as u32;
            let platform = Some(platforms.len() as u32);
            edges.extend(
                shape
                    .edges(&mut bends)
                    .into_iter()
                    .map(|edge| Edge { platform, ..edge }),
            );
            let bounds = shape.outline.bounds();
            platforms.push(Platform {
                shape: index,
                territory: path.territory(bounds),
                path,
                bounds,
                edges: first..edges.len() as u32,
            });
        }
        let territories: Vec<Bounds> = platforms
            .iter()
            .map(|platform| platform.territory)
            .collect();
        zones.index();

        let everything = fixed_bounds
            .iter()
            .chain(&territories)
            .chain(zones.areas.iter().map(|(area, _)| area));
        let bounds = everything.fold(Bounds::around(spawn), |all, &part| all.union(part));
        let shape_grid = Grid::new(&fixed_bounds);
        let platform_grid = Grid::new(&territories);
        let areas = territories
            .iter()
            .copied()
            .chain(zones.areas.iter().map(|(area, _)| *area));
        let clearance = Clearance::new(tile, &edges[..fixed_edges], areas);
        let geometry = Geometry {
            tile,
            shapes,
            edges,
            bends,
            platforms,
            zones,
            clearance,
            edge_grid,
            shape_grid,
            platform_grid,
        };
        Level {
            geometry: Arc::new(geometry),
            spawn,
            spawn_error: Level::no_room_at_spawn(),
            bounds,
        }
    }
}

impl Level {
    /// The level after `tick` ticks. A state spawned at `at(0)` takes its first tick with `at(0)`, its second with `at(1)`, and so on.
    pub fn at(&self, tick: u64) -> Moment<'_> {
        Moment { level: self, tick }
    }

    /// The same level, with characters starting (and starting again) at this position.
    #[must_use]
    pub fn with_spawn(&self, [x, y]: [f64; 2]) -> Self {
        let spawn = Vector::new(x, y);
        let bounds = self.bounds.union(Bounds::around([spawn]));
        Self {
            geometry: self.geometry.clone(),
            spawn: Some(spawn),
            spawn_error: Self::no_room_at_spawn(),
            bounds,
        }
    }

    /// The size of a tile in px.
    pub fn tile(&self) -> f64 {
        self.geometry.tile
    }

    /// The smallest rectangle round the spawn and everywhere that a thing gets to.
    pub fn bounds(&self) -> Rect {
        if self.bounds == Bounds::EMPTY {
            Rect::default()
        } else {
            self.bounds.into()
        }
    }

    /// Where characters start, if the level says.
    pub fn spawn(&self) -> Option<[f64; 2]> {
        self.spawn.map(Into::into)
    }

    /// Tells this level's geometry from another's, in any process of one release.
    pub(crate) fn digest(&self) -> u64 {
        let geometry = &self.geometry;
        let edges = geometry
            .edges
            .iter()
            .flat_map(|edge| [edge.start, edge.end]);
        let areas = geometry
            .zones
            .areas
            .iter()
            .flat_map(|(area, _)| [area.min, area.max]);
        let mut hasher = DefaultHasher::new();
        for point in edges.chain(areas).chain(self.spawn) {
            hasher.write_u64(point.x.to_bits());
            hasher.write_u64(point.y.to_bits());
        }
        hasher.write_usize(geometry.platforms.len());
        hasher.write_usize(geometry.zones.named.len());
        hasher.finish()
    }

    /// False for a position that has fallen out of the level, or left the world's range.
    #[inline]
    pub(crate) fn holds(&self, position: Vector) -> bool {
        position.y >= self.bounds.min.y - ABYSS
            && position.y <= 2.0 * WORLD_LIMIT
            && position.x.abs() <= 2.0 * WORLD_LIMIT
    }

    pub(crate) fn no_room_at_spawn() -> Error {
        Error::new("the spawn is inside a solid, or the character's body doesn't fit there")
            .help("move the spawn into the open")
    }
}
