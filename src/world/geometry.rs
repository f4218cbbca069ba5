//! A level's shapes as edges, with the indexes that find them.

use super::clearance::Clearance;
use super::edge::{Bend, Edge};
use super::grid::Grid;
use super::seams;
use super::shape::Solid;
use super::surroundings::Surroundings;
use super::thing::{Things, is_player};
use super::vector::Bounds;
use super::zone::Zones;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

#[derive(Debug)]
pub(crate) struct Geometry {
    pub tile: f64,
    pub things: Arc<Things>,
    /// In both of these, the fixed ones come first, and then each platform's.
    pub shapes: Vec<Solid>,
    pub edges: Vec<Edge>,
    pub bends: Vec<Bend>,
    pub platforms: Vec<Platform>,
    /// A mirror image has none: zones are always asked about the right way up.
    pub zones: Zones,
    pub clearance: Clearance,
    pub edge_grid: Grid,
    /// Lists the fixed shapes.
    pub shape_grid: Grid,
    /// Leaves out the roamers.
    pub platform_grid: Grid,
    /// The roamers where their file puts them.
    pub surroundings: Surroundings,
    /// Whether any thing can be switched. Each tick asks, so it is kept at hand.
    pub has_switches: bool,
    pub is_mirrored: bool,
    /// What it was before its things were edited, if they were.
    pub(super) unedited: Option<Arc<Geometry>>,
    mirror: OnceLock<Box<Geometry>>,
    parts: OnceLock<Parts>,
}

/// The edges of the fixed shapes once more, with each thing welded only to itself. A character that
/// passes through one thing then finds the faces of the others. They are made on first use, and their
/// indexes follow on from those of the geometry's own edges.
#[derive(Debug)]
pub(super) struct Parts {
    pub edges: Vec<Edge>,
    pub grid: Grid,
}

/// A shape that moves or can be switched.
#[derive(Clone, Debug)]
pub(crate) struct Platform {
    pub thing: u32,
    /// At no offset.
    pub bounds: Bounds,
    pub territory: Bounds,
    pub shapes: Range<usize>,
    pub edges: Range<u32>,
}

impl Geometry {
    pub(super) fn new(tile: f64, things: Things, shapes: Vec<Solid>, mut zones: Zones) -> Self {
        let territories = zones.index(&things);
        Self {
            zones,
            ..Self::build(tile, Arc::new(things), shapes, territories, false)
        }
    }

    /// The level upside down, in which an upturned character is upright. So nothing that moves a
    /// character needs to know which way is up. It is made on first use.
    pub fn mirror(&self) -> &Self {
        self.mirror.get_or_init(|| {
            let solids = self.shapes.iter().filter(|shape| !shape.one_way);
            let shapes = solids.map(|shape| Solid {
                outline: shape.outline.mirrored(),
                ..*shape
            });
            let zones = self
                .zones
                .territories(&self.things)
                .map(Bounds::mirrored)
                .collect();
            Box::new(Self::build(
                self.tile,
                self.things.clone(),
                shapes.collect(),
                zones,
                true,
            ))
        })
    }

    /// `busy` starts as everywhere that zones get to.
    fn build(
        tile: f64,
        things: Arc<Things>,
        mut shapes: Vec<Solid>,
        mut busy: Vec<Bounds>,
        is_mirrored: bool,
    ) -> Self {
        let platform_of = |shape: &Solid| things[shape.thing].platform;
        let is_marked = |thing: u32| things[thing].definition.is_marked();
        let oriented = |bounds: Bounds| {
            if is_mirrored {
                bounds.mirrored()
            } else {
                bounds
            }
        };
        shapes.sort_by_key(platform_of);
        let fixed = &shapes[..shapes.partition_point(|shape| platform_of(shape).is_none())];
        let mut bends = Vec::new();
        let mut edges = seams::weld(
            fixed.iter().flat_map(|shape| shape.edges(&mut bends)),
            is_marked,
        );
        let edge_grid = Grid::new(&edges.iter().map(Edge::bounds).collect::<Vec<_>>());
        let fixed_edges = edges.len();
        let fixed_bounds: Vec<Bounds> = fixed.iter().map(|shape| shape.outline.bounds()).collect();
        let marked = fixed.iter().filter(|shape| is_marked(shape.thing));
        busy.extend(marked.map(|shape| shape.outline.bounds()));

        let mut platforms = Vec::new();
        let mut first_shape = fixed.len();
        for (&thing, index) in things.platforms.iter().zip(0..) {
            let count = shapes[first_shape..].partition_point(|shape| shape.thing == thing);
            let own_shapes = first_shape..first_shape + count;
            first_shape += count;
            let parts = shapes[own_shapes.clone()]
                .iter()
                .flat_map(|shape| shape.edges(&mut bends));
            let own_edges = if count > 1 {
                seams::weld(parts, |_| true)
            } else {
                parts.collect()
            };
            let first_edge = edges.len() as u32;
            edges.extend(own_edges.into_iter().map(|edge| Edge {
                platform: Some(index),
                ..edge
            }));
            let record = &things[thing];
            platforms.push(Platform {
                thing,
                bounds: oriented(record.bounds),
                territory: oriented(record.listed(record.bounds)),
                shapes: own_shapes,
                edges: first_edge..edges.len() as u32,
            });
        }
        let territories: Vec<Bounds> = platforms
            .iter()
            .map(|platform| platform.territory)
            .collect();
        busy.extend(&territories);
        busy.retain(|&bounds| bounds != Bounds::EMPTY);

        Self {
            clearance: Clearance::new(tile, &edges[..fixed_edges], busy.into_iter()),
            shape_grid: Grid::new(&fixed_bounds),
            platform_grid: Grid::new(&territories),
            surroundings: Surroundings::new(&things, tile),
            has_switches: !things.switchable.is_empty(),
            tile,
            things,
            shapes,
            edges,
            bends,
            platforms,
            zones: Zones::default(),
            edge_grid,
            is_mirrored,
            unedited: None,
            mirror: OnceLock::new(),
            parts: OnceLock::new(),
        }
    }

    pub(super) fn parts(&self) -> &Parts {
        self.parts.get_or_init(|| {
            // The fixed shapes' bends come first, so they get the indexes that they have.
            let mut bends = Vec::new();
            let fixed = self.shapes[..self.fixed_shape_count()].iter();
            let mut loose: Vec<Edge> = fixed.flat_map(|shape| shape.edges(&mut bends)).collect();
            loose.sort_by_key(|edge| edge.thing);
            let edges: Vec<Edge> = loose
                .chunk_by(|one, other| one.thing == other.thing)
                .flat_map(|own| seams::weld(own.iter().copied(), |_| true))
                .collect();
            let grid = Grid::new(&edges.iter().map(Edge::bounds).collect::<Vec<_>>());
            Parts { edges, grid }
        })
    }

    /// Whether an edge's index is one of the `Parts`.
    #[inline(always)]
    pub fn is_part(&self, index: u32) -> bool {
        index as usize >= self.edges.len()
    }

    /// `None` for an index from another level.
    #[inline(always)]
    pub fn edge(&self, index: u32) -> Option<&Edge> {
        self.edges.get(index as usize).or_else(|| self.part(index))
    }

    #[cold]
    fn part(&self, index: u32) -> Option<&Edge> {
        if is_player(index / 4) {
            return None;
        }
        self.parts().edges.get(index as usize - self.edges.len())
    }

    pub fn fixed_shape_count(&self) -> usize {
        self.platforms
            .first()
            .map_or(self.shapes.len(), |platform| platform.shapes.start)
    }
}
