//! Named areas: goals, hazards and triggers for scripts.

use super::edge::Hull;
use super::grid::Grid;
use super::tolerance::SLACK_Y;
use super::vector::{Bounds, Vector};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ZoneKind {
    Goal,
    Hazard,
    Trigger,
}

/// All the rectangles that share a name.
#[derive(Clone, Debug)]
pub(crate) struct Zone {
    pub name: String,
    pub kind: ZoneKind,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Zones {
    pub named: Vec<Zone>,
    /// Each rectangle, with its index in `named`.
    pub areas: Vec<(Bounds, u32)>,
    by_name: BTreeMap<String, u32>,
    pub(super) grid: Grid,
}

impl Zones {
    /// Adds a rectangle. Returns false if the name already belongs to a zone of another kind.
    pub fn add(&mut self, name: &str, kind: ZoneKind, area: Bounds) -> bool {
        let zone = self.find(name).unwrap_or_else(|| {
            self.by_name
                .insert(name.to_owned(), self.named.len() as u32);
            self.named.push(Zone {
                name: name.to_owned(),
                kind,
            });
            self.named.len() as u32 - 1
        });
        self.areas.push((area, zone));
        self.named[zone as usize].kind == kind
    }

    pub(super) fn index(&mut self) {
        self.grid = Grid::new(&self.areas.iter().map(|(area, _)| *area).collect::<Vec<_>>());
    }

    pub fn is_empty(&self) -> bool {
        self.areas.is_empty()
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.by_name.get(name).copied()
    }

    pub fn goals(&self) -> Vec<u32> {
        (0..)
            .zip(&self.named)
            .filter(|(_, zone)| zone.kind == ZoneKind::Goal)
            .map(|(index, _)| index)
            .collect()
    }

    pub fn within(&self, area: Bounds) -> impl Iterator<Item = (Bounds, &Zone)> {
        self.grid
            .list(area)
            .into_iter()
            .map(|index| self.areas[index as usize])
            .map(|(area, zone)| (area, &self.named[zone as usize]))
    }

    /// Calls `visit` with each zone that the box overlaps during `motion`, and the share of the way at which it does.
    pub fn crossed(&self, hull: Hull, motion: Vector, mut visit: impl FnMut(u32, f64)) {
        let from = hull.bounds();
        self.grid.near(from.union(from.shifted(motion)), |index| {
            let (area, zone) = self.areas[index as usize];
            let low = area.min - from.max;
            let high = area.max - from.min;
            let mut enter = 0.0f64;
            let mut exit = 1.0f64;
            for (low, high, step) in [
                (low.x + SLACK_Y, high.x - SLACK_Y, motion.x),
                (low.y + SLACK_Y, high.y - SLACK_Y, motion.y),
            ] {
                if step != 0.0 {
                    enter = enter.max((low / step).min(high / step));
                    exit = exit.min((low / step).max(high / step));
                } else if low >= 0.0 || high <= 0.0 {
                    return;
                }
            }
            if enter < exit {
                visit(zone, enter);
            }
        });
    }

    pub fn holds(&self, zone: u32, hull: Hull) -> bool {
        let mut found = false;
        self.crossed(hull, Vector::ZERO, |other, _| found |= other == zone);
        found
    }
}
