//! A search's estimate of the ticks still to go: the straight line, and what is known of the way.

use super::graph::{Direction, Graph, Links};
use super::simulator::Simulator;
use super::strokes::{Footing, Stroke};
use super::surfaces::{Section, Surfaces};
use super::target::{Patch, Target};
use crate::sim::World;
use crate::world::{Bounds, Scene, Span, Vector};

/// Where the graph knows no way, the straight line is taken to be this many times slower than
/// running,
const UNKNOWN_SLOWNESS: f64 = 6.0;
/// and to take this many seconds more.
const UNKNOWN_DELAY: f64 = 10.0;
/// How much of the straight line is added to the known estimate.
/// It breaks ties, as when riding towards the target.
const TIE_BREAK: f64 = 0.1;

pub(super) struct Guide {
    pub target: Target,
    patches: Vec<Patch>,
    /// For each section, the ticks from its centre. It is empty if only the straight line is known.
    costs: Vec<f64>,
    ticks_per_pixel: f64,
    /// A search may follow it with harder moves before it has tried the easy ones everywhere.
    pub is_trusted: bool,
}

impl Guide {
    /// It knows only the straight line.
    pub fn new(simulator: &Simulator, target: Target) -> Self {
        Self {
            patches: target.patches(simulator),
            target,
            costs: Vec::new(),
            is_trusted: false,
            ticks_per_pixel: simulator.ticks_to_run(1.0),
        }
    }

    pub fn by_graph(
        simulator: &Simulator,
        graph: &Graph,
        links: Links,
        target: Target,
        tick: u64,
    ) -> Self {
        let mut guide = Self::new(simulator, target);
        let sections = graph.surfaces.sections.iter();
        let direct = sections.map(|section| guide.direct_cost(simulator, section, tick));
        guide.costs = graph.cheapest(direct.collect(), Direction::Backwards, links);
        guide.is_trusted = true;
        guide
    }

    /// It leads along an earlier route, which may no longer work.
    pub fn by_route(
        simulator: &Simulator,
        surfaces: &Surfaces,
        target: Target,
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

    /// The ticks from a section to the target without using any link.
    fn direct_cost(&self, simulator: &Simulator, section: &Section, tick: u64) -> f64 {
        let tuning = &simulator.character.tuning;
        let centre = section.centre() + simulator.offset(section.platform, tick);
        let way = self.way(simulator, centre, tick).unwrap_or(Vector::ZERO);
        let running = way.length() * self.ticks_per_pixel;
        let is_close = way.y.abs() <= tuning.jump.height
            && way.x.abs() <= section.right().x - section.left().x + tuning.width;
        if is_close && is_clear(simulator, centre, way, tick) {
            running
        } else {
            running * UNKNOWN_SLOWNESS + tuning.rate * UNKNOWN_DELAY
        }
    }

    /// The shortest straight move that would make the box at `position` touch the target, if there
    /// is a target.
    fn way(&self, simulator: &Simulator, position: Vector, tick: u64) -> Option<Vector> {
        self.way_among(simulator, simulator.scene(tick), position)
    }

    pub fn way_in(&self, simulator: &Simulator, world: &World) -> Option<Vector> {
        self.way_among(simulator, simulator.scene_of(world), world.position())
    }

    fn way_among(&self, simulator: &Simulator, scene: Scene, position: Vector) -> Option<Vector> {
        let ways = self
            .patches
            .iter()
            .map(|patch| simulator.touching(patch.at(scene)).nearest(position) - position);
        ways.min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)))
    }

    /// px from a state's box to the target. It is infinite without one.
    pub fn distance(&self, simulator: &Simulator, at: &World) -> f64 {
        self.way_in(simulator, at)
            .map_or(f64::INFINITY, Vector::length)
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
        let mut cost = self
            .costs
            .get(index as usize)
            .copied()
            .filter(|cost| cost.is_finite())?;
        let section = &surfaces[index];
        let straight = self.ticks_for(self.distance(simulator, at));
        let last_stretch =
            section.right().x - section.left().x + simulator.character.tuning.jump.height;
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

/// Whether nothing blocks a straight move.
/// A floor only blocks one that leads steeply down through it.
fn is_clear(simulator: &Simulator, from: Vector, way: Vector, tick: u64) -> bool {
    let tuning = &simulator.character.tuning;
    let hull = tuning.hull(from, tuning.height);
    let Some(hit) = simulator.scene(tick).sweep(hull, way, Span::instant(0.0)) else {
        return true;
    };
    let is_floor = hit.face.normal.y >= tuning.floor_normal;
    hit.fraction >= 1.0 || (is_floor && way.y >= -way.x.abs())
}
