//! The `things` of an import: objects and tiles that work as a legend's letters do.

use super::properties::Properties;
use super::room::Obstacles;
use super::shape::{EditorShape, Lattice};
use super::terrain::{Terrain, within_world};
use crate::error::Error;
use crate::load::level::legend::{Letter, plank};
use crate::load::loader::{Loaded, Loader};
use crate::load::values::Scale;
use crate::load::yaml::Node;
use crate::world::tolerance::MOST_EDGES;
use crate::world::{Blueprint, Bounds, Cells, Definition, Outline, PlacedTile, ThingKind, Vector};
use std::collections::BTreeMap;

pub(super) struct Entry {
    /// What it is called in the map.
    pub name: String,
    /// Its definition may still lack a name.
    pub letter: Letter,
}

impl Loader<'_> {
    pub(super) fn imported_things(
        &mut self,
        import: Option<&Node>,
        scale: Scale,
    ) -> Loaded<Vec<Entry>> {
        let mut entries = Vec::new();
        for (name, node) in import
            .and_then(|import| import.get("things"))
            .map_or(&[][..], Node::entries)
        {
            let letter = self.letter(node, scale)?;
            let named = with_name(letter.definition.clone(), name);
            named
                .checked()
                .map_err(|error| node.location.blame(error))?;
            let name = name.clone();
            entries.push(Entry { name, letter });
        }
        Ok(entries)
    }
}

fn with_name(mut definition: Definition, name: &str) -> Definition {
    definition.name.get_or_insert_with(|| name.to_owned());
    definition
}

/// Cells that make one thing where they touch.
struct Patch {
    entry: usize,
    definition: Definition,
    lattice: Lattice,
    /// By row and column.
    pictures: BTreeMap<[i32; 2], Vec<PlacedTile>>,
}

struct Found {
    entry: usize,
    definition: Definition,
    outlines: Vec<Outline>,
    picture: Vec<PlacedTile>,
}

pub(super) struct Things<'a> {
    entries: &'a [Entry],
    /// By entry, lattice, and name with props.
    patches: BTreeMap<(usize, [u64; 4], String), Patch>,
    found: Vec<Found>,
}

impl<'a> Things<'a> {
    pub fn new(entries: &'a [Entry]) -> Self {
        Self {
            entries,
            patches: BTreeMap::new(),
            found: Vec::new(),
        }
    }

    /// The level file's, over the map's own name and properties.
    pub fn definition(
        &self,
        entry: usize,
        name: &str,
        properties: &Properties,
        tile: f64,
    ) -> Definition {
        let mut definition = with_name(self.entries[entry].letter.definition.clone(), name);
        for (key, prop) in properties.props(tile) {
            definition.props.entry(key).or_insert(prop);
        }
        definition
    }

    /// A point stands for a box of side `cell`, in editor px, that stands on it.
    pub fn add(
        &mut self,
        entry: usize,
        definition: Definition,
        shapes: &[EditorShape],
        cell: f64,
        picture: Vec<PlacedTile>,
        terrain: &Terrain,
    ) -> Result<(), Error> {
        let bounds = Bounds::around(shapes.iter().flat_map(|shape| shape.points.iter().copied()));
        if bounds == Bounds::EMPTY {
            return Ok(());
        }
        let is_zone = definition.kind.is_zone();
        let outlines = if bounds.size() == Vector::ZERO {
            let corner = bounds.min - Vector::new(cell * 0.5, cell);
            terrain.outlines(
                &[EditorShape::rectangle(corner, Vector::new(cell, cell))],
                is_zone,
            )?
        } else {
            terrain.outlines(shapes, is_zone)?
        };
        self.found.push(Found {
            entry,
            definition,
            outlines,
            picture,
        });
        Ok(())
    }

    pub fn add_cell(
        &mut self,
        entry: usize,
        definition: Definition,
        lattice: Lattice,
        [column, row]: [i32; 2],
        picture: Option<PlacedTile>,
    ) {
        let likeness = format!("{:?} {:?}", definition.name, definition.props);
        let patch = self
            .patches
            .entry((entry, lattice.bits(), likeness))
            .or_insert(Patch {
                entry,
                definition,
                lattice,
                pictures: BTreeMap::new(),
            });
        patch
            .pictures
            .entry([row, column])
            .or_default()
            .extend(picture);
    }

    /// Adds the things to a level that has its ground, and returns their pictures.
    pub fn finish(
        mut self,
        level: &mut Blueprint,
        scale: f64,
    ) -> Result<BTreeMap<u32, Vec<PlacedTile>>, Error> {
        self.join_cells(scale)?;
        // Characters come last, to make way for all the rest.
        self.found
            .sort_by_key(|found| found.definition.is_character());
        let mut obstacles = None;
        let mut pictures = BTreeMap::new();
        for Found {
            entry,
            definition,
            mut outlines,
            mut picture,
        } in self.found
        {
            let Some(whole) = outlines.iter().map(Outline::bounds).reduce(Bounds::union) else {
                continue;
            };
            if definition.is_character() {
                let obstacles = obstacles
                    .get_or_insert_with(|| Obstacles::new(level.solids().cloned().collect()));
                let shift = obstacles.way_out(whole);
                picture.iter_mut().for_each(|tile| tile.corner += shift);
                outlines = vec![Outline::rectangle(whole.shifted(shift))];
                if definition.kind == ThingKind::Solid && definition.switch != Some(false) {
                    obstacles.add(outlines[0].clone());
                }
            }
            for _ in 0..self.entries[entry].letter.count {
                pictures.insert(level.next_thing(), picture.clone());
                level.add_thing(definition.clone(), outlines.clone())?;
            }
        }
        Ok(pictures)
    }

    fn join_cells(&mut self, scale: f64) -> Result<(), Error> {
        for patch in std::mem::take(&mut self.patches).into_values() {
            let mut cells = Cells::default();
            patch
                .pictures
                .keys()
                .for_each(|&[row, column]| cells.insert(column, row));
            let groups: Box<dyn Iterator<Item = Cells>> =
                match self.entries[patch.entry].letter.is_separate {
                    true => Box::new(cells.separated()),
                    false => Box::new(cells.groups()?.into_iter()),
                };
            let is_plank =
                patch.definition.kind == ThingKind::OneWay && !patch.definition.is_character();
            for group in groups {
                let (mut outlines, mut picture) = (Vec::new(), Vec::<PlacedTile>::new());
                for block in group.merge(Vector::new(1.0, 1.0), !is_plank)? {
                    let [left, right] = [block.min.x, block.max.x].map(|side| side as i32);
                    for row in block.min.y as i32..block.max.y as i32 {
                        let in_row = patch.pictures.range([row, left]..[row, right]);
                        picture.extend(in_row.flat_map(|(_, tiles)| tiles));
                    }
                    let block = within_world(patch.lattice.placed(block, scale))?;
                    outlines.push(if is_plank {
                        plank(block)
                    } else {
                        Outline::rectangle(block)
                    });
                }
                if self.found.len() > MOST_EDGES {
                    return Err(Error::new("the map has too many `things`")
                        .help("split it into several levels"));
                }
                let (entry, definition) = (patch.entry, patch.definition.clone());
                self.found.push(Found {
                    entry,
                    definition,
                    outlines,
                    picture,
                });
            }
        }
        Ok(())
    }
}
