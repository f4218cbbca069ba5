//! A level with some of its things moved, or given other props.

use super::geometry::Geometry;
use super::level::Level;
use super::shape::Outline;
use super::thing::{Prop, Things};
use super::tolerance::WORLD_LIMIT;
use super::vector::{Bounds, Vector};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What changes for all the things of one name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edit {
    pub offset: Vector,
    pub props: BTreeMap<String, Prop>,
}

impl Level {
    /// Its geometry before any edit.
    pub(crate) fn unedited(&self) -> &Arc<Geometry> {
        self.geometry.unedited.as_ref().unwrap_or(&self.geometry)
    }

    /// Whether the things of this name stay within the world's range when they are moved so far.
    pub(crate) fn has_range_for(&self, name: &str, offset: Vector) -> bool {
        let things = &self.unedited().things;
        things.named(name).iter().all(|&thing| {
            let Bounds { min, max } = things[thing].reach().shifted(offset);
            max.x.max(max.y).max(-min.x).max(-min.y) <= WORLD_LIMIT
        })
    }

    /// With these edits, by the things' names, in place of any earlier ones.
    pub(crate) fn edited(&self, edits: &BTreeMap<String, Edit>) -> Self {
        let geometry = match (edits.is_empty(), &self.geometry.unedited) {
            (true, None) => return self.clone(),
            (true, Some(unedited)) => unedited.clone(),
            (false, _) => Arc::new(edited(self.unedited(), edits)),
        };
        Self {
            bounds: geometry.things.reach().union(Bounds::around(self.spawn)),
            geometry,
            ..self.clone()
        }
    }
}

fn edited(geometry: &Arc<Geometry>, edits: &BTreeMap<String, Edit>) -> Geometry {
    let mut things = Things::clone(&geometry.things);
    let mut offsets = vec![Vector::ZERO; things.records.len()];
    for (name, edit) in edits {
        for &thing in geometry.things.named(name) {
            let record = &mut things.records[thing as usize];
            record.bounds = record.bounds.shifted(edit.offset);
            record.definition.props.extend(edit.props.clone());
            offsets[thing as usize] = edit.offset;
        }
    }
    let mut shapes = geometry.shapes.clone();
    for shape in &mut shapes {
        shift(&mut shape.outline, offsets[shape.thing as usize]);
    }
    let mut zones = geometry.zones.clone();
    for area in &mut zones.areas {
        let offset = offsets[area.thing as usize];
        area.bounds = area.bounds.shifted(offset);
        if let Some(polygon) = &mut area.polygon {
            shift(polygon, offset);
        }
    }
    let mut edited = Geometry::new(geometry.tile, things, shapes, zones);
    edited.unedited = Some(geometry.clone());
    edited
}

fn shift(outline: &mut Outline, offset: Vector) {
    for point in &mut outline.points {
        *point += offset;
    }
}
