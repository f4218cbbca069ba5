//! A search's estimate of the ticks still to go: the straight line, and what is known of the way.

use super::simulator::Simulator;
use super::strokes::{Footing, Stroke};
use super::surfaces::Surfaces;
use super::target::{Patch, Target};
use crate::sim::World;
use crate::world::{Bounds, Scene, Vector};

/// How much of the straight line is added to the known estimate.
/// It breaks ties, as when riding towards the target.
const TIE_BREAK: f64 = 0.1;

pub(super) struct Guide {
    patches: Vec<Patch>,
    /// For each section, the ticks from its centre. It is empty if only the straight line is known.
    pub costs: Vec<f64>,
    ticks_per_pixel: f64,
    /// A search may follow it with harder moves before it has tried the easy ones everywhere.
    pub is_trusted: bool,
}

impl Guide {
    /// It knows only the straight line.
    pub fn new(simulator: &Simulator, target: &Target) -> Self {
        Self {
            patches: target.patches(simulator),
            costs: Vec::new(),
            is_trusted: false,
            ticks_per_pixel: simulator.ticks_to_run(1.0),
        }
    }

    /// It leads along an earlier route, which may no longer work.
    pub fn by_route(
        simulator: &Simulator,
        surfaces: &Surfaces,
        target: &Target,
        route: &[Stroke],
    ) -> Self {
        let mut guide = Self::new(simulator, target);
        guide.is_trusted = !route.is_empty();
        guide.costs = vec![f64::INFINITY; surfaces.sections.len()];
        let mut ticks_left = 0.0;
        for (index, stroke) in route.iter().enumerate().rev() {
            let from = match stroke.footing {
                Footing::Ground => route[index.saturating_sub(1)].end(),
                _ => stroke.end(),
            };
            let trodden = Bounds::around([from, stroke.end()]).grown(1.0);
            surfaces.near(trodden, |section| {
                let walk = (surfaces[section].centre().x - stroke.end().x).abs();
                let cost = &mut guide.costs[section as usize];
                if stroke.footing != Footing::Adrift {
                    *cost = cost.min(ticks_left + walk * guide.ticks_per_pixel);
                }
            });
            ticks_left += f64::from(stroke.ticks);
        }
        guide
    }

    /// The shortest straight move that would make the box at `position` touch the target, if there
    /// is a target.
    pub fn way(&self, simulator: &Simulator, scene: Scene, position: Vector) -> Option<Vector> {
        let way = |patch: &Patch| simulator.touching(patch.at(scene)).nearest(position) - position;
        (self.patches.iter().map(way)).min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)))
    }

    /// px from a state's box to the target. It is infinite without one.
    pub fn distance(&self, simulator: &Simulator, at: &World) -> f64 {
        let way = self.way(simulator, simulator.scene_of(at), at.position());
        way.map_or(f64::INFINITY, Vector::length)
    }

    /// The ticks that running this far would take, or none if it is infinite.
    pub fn ticks_for(&self, distance: f64) -> f64 {
        if distance.is_finite() {
            distance * self.ticks_per_pixel
        } else {
            0.0
        }
    }

    /// The estimate for a state on a section, if the way from there is known.
    pub fn on_ground(
        &self,
        simulator: &Simulator,
        surfaces: &Surfaces,
        index: u32,
        at: &World,
    ) -> Option<f64> {
        let mut cost = *self.costs.get(index as usize).filter(|it| it.is_finite())?;
        let section = &surfaces[index];
        let straight = self.ticks_for(self.distance(simulator, at));
        let last_stretch = section.right().x - section.left().x + simulator.tuning().jump.height;
        if cost <= last_stretch * self.ticks_per_pixel {
            return Some(straight);
        }
        // Counting the walk to each neighbour makes the estimate fall smoothly along a section.
        let position = at.position() - simulator.offset(section.platform, at.tick);
        for side in [-1.0, 1.0] {
            if let Some(neighbour) = surfaces.neighbour(index, side) {
                let walk = (surfaces[neighbour].centre() - position).length();
                cost = cost.min(self.costs[neighbour as usize] + walk * self.ticks_per_pixel);
            }
        }
        Some(cost + straight * TIE_BREAK)
    }
}
