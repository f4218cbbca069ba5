//! Named areas: goals, hazards and triggers for scripts.

use super::edge::{Edge, Hull};
use super::grid::Grid;
use super::shape::Outline;
use super::thing::{ThingKind, Things};
use super::tolerance::SLACK_Y;
use super::vector::{Bounds, Vector};
use crate::error::Error;
use std::collections::BTreeMap;

/// All the areas that share a name, which are entered and left as one.
#[derive(Clone, Debug)]
pub(crate) struct Zone {
    pub name: String,
    pub kind: ThingKind,
}

/// One outline of a zone, at no offset.
#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub bounds: Bounds,
    /// `None` if it fills its bounds.
    pub polygon: Option<Box<Outline>>,
    /// An index into [`Zones::named`].
    pub zone: u32,
    pub thing: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Zones {
    pub named: Vec<Zone>,
    pub areas: Vec<Area>,
    by_name: BTreeMap<String, u32>,
    /// Lists each area by its territory.
    pub grid: Grid,
}

impl Zones {
    pub(super) fn add(
        &mut self,
        things: &Things,
        thing: u32,
        outline: Outline,
    ) -> Result<(), Error> {
        let kind = things[thing].definition.kind;
        let name = things[thing].definition.name.as_deref().unwrap_or_default();
        let zone = self.find(name).unwrap_or(self.named.len() as u32);
        match self.named.get(zone as usize) {
            None => {
                self.by_name.insert(name.to_owned(), zone);
                self.named.push(Zone {
                    name: name.to_owned(),
                    kind,
                });
            }
            Some(other) if other.kind == kind => {}
            Some(_) => {
                return Err(Error::new(format!(
                    "another zone called `{name}` is of a different `kind`"
                ))
                .help("zones that share a name act as one: give them one kind, or two names"));
            }
        }
        let bounds = outline.bounds();
        let is_rectangle = outline.points == bounds.corners();
        let polygon = (!is_rectangle).then(|| Box::new(outline));
        self.areas.push(Area {
            bounds,
            polygon,
            zone,
            thing,
        });
        Ok(())
    }

    /// Returns the territories.
    pub(super) fn index(&mut self, things: &Things) -> Vec<Bounds> {
        let territories: Vec<Bounds> = self.territories(things).collect();
        self.grid = Grid::new(&territories);
        territories
    }

    /// Everywhere that each area gets to, which is nowhere for a roamer's.
    pub(super) fn territories(&self, things: &Things) -> impl Iterator<Item = Bounds> {
        self.areas
            .iter()
            .map(|area| things[area.thing].listed(area.bounds))
    }

    pub fn is_empty(&self) -> bool {
        self.areas.is_empty()
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.by_name.get(name).copied()
    }

    pub fn goals(&self) -> Vec<u32> {
        let goals = (0..)
            .zip(&self.named)
            .filter(|(_, zone)| zone.kind == ThingKind::Goal);
        goals.map(|(index, _)| index).collect()
    }
}

impl Area {
    /// The share of `motion` after which the box first overlaps it, if it does.
    #[inline]
    pub fn entry(&self, hull: Hull, motion: Vector) -> Option<f64> {
        let share = self.entry_into_bounds(hull.bounds(), motion)?;
        let Some(polygon) = &self.polygon else {
            return Some(share);
        };
        if polygon.contains(hull.bounds().centre()) {
            return Some(0.0);
        }
        let sides = polygon.segments().map(|(start, end)| Edge::new(start, end));
        sides
            .filter_map(|side| side.crossing(hull, motion))
            .reduce(f64::min)
    }

    #[inline]
    fn entry_into_bounds(&self, from: Bounds, motion: Vector) -> Option<f64> {
        let low = self.bounds.min - from.max;
        let high = self.bounds.max - from.min;
        if low.x.max(low.y) + SLACK_Y < 0.0 && high.x.min(high.y) - SLACK_Y > 0.0 {
            return Some(0.0);
        }
        let mut enter = 0.0f64;
        let mut exit = 1.0f64;
        for (low, high, step) in [(low.x, high.x, motion.x), (low.y, high.y, motion.y)] {
            let low = low + SLACK_Y;
            let high = high - SLACK_Y;
            if step != 0.0 {
                enter = enter.max((low / step).min(high / step));
                exit = exit.min((low / step).max(high / step));
            } else if low >= 0.0 || high <= 0.0 {
                return None;
            }
        }
        (enter < exit).then_some(enter)
    }
}
