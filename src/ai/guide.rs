//! A search's estimate of the ticks still to go, from the surface graph and the straight line.

use super::graph::{Direction, Graph};
use super::simulator::{Simulator, TimedState};
use super::surfaces::Section;
use super::target::Target;
use crate::world::{Bounds, Span, Vector};

/// Where the graph knows no way, the straight line is taken to be this many times slower than running,
const UNKNOWN_SLOWNESS: f64 = 6.0;
/// and to take this many seconds more.
const UNKNOWN_DELAY: f64 = 10.0;
/// How much of the straight line is added to the graph's estimate. It breaks ties, as when riding towards the target.
const TIE_BREAK: f64 = 0.1;

pub(super) struct Guide {
    pub target: Target,
    /// The target's, at `first_tick`.
    areas: Vec<Bounds>,
    first_tick: u64,
    /// For each section, the ticks from its centre.
    costs: Vec<f64>,
    ticks_per_pixel: f64,
}

impl Guide {
    pub fn new(simulator: &Simulator, graph: &Graph, target: Target, tick: u64) -> Self {
        let mut guide = Self {
            areas: target.areas(simulator, tick),
            target,
            first_tick: tick,
            costs: Vec::new(),
            ticks_per_pixel: simulator.character.tuning.rate / simulator.pace(),
        };
        let direct = graph
            .sections
            .iter()
            .map(|section| guide.direct_cost(simulator, section));
        guide.costs = graph.cheapest(direct.collect(), Direction::Backwards);
        guide
    }

    /// The ticks from a section to the target without using any link.
    fn direct_cost(&self, simulator: &Simulator, section: &Section) -> f64 {
        let tuning = &simulator.character.tuning;
        let centre = section.centre() + simulator.offset(section.platform, self.first_tick);
        let way = self.way(simulator, centre, self.first_tick);
        let running = way.length() * self.ticks_per_pixel;
        let is_close = way.x.abs() <= section.bounds().size().x + tuning.width
            && way.y.abs() <= tuning.jump.height;
        if is_close && self.is_clear(simulator, centre, way) {
            running
        } else {
            running * UNKNOWN_SLOWNESS + tuning.rate * UNKNOWN_DELAY
        }
    }

    /// Whether nothing blocks a straight move. A floor only blocks one that leads steeply down through it.
    fn is_clear(&self, simulator: &Simulator, from: Vector, way: Vector) -> bool {
        let tuning = &simulator.character.tuning;
        let hull = tuning.hull(from, tuning.height);
        let Some(hit) = simulator
            .scene(self.first_tick)
            .sweep(hull, way, Span::instant(0.0))
        else {
            return true;
        };
        let is_floor = hit.face.normal.y >= tuning.floor_normal;
        hit.fraction >= 1.0 || (is_floor && way.y >= -way.x.abs())
    }

    /// The shortest straight move that would make the box at `position` touch the target.
    pub fn way(&self, simulator: &Simulator, position: Vector, tick: u64) -> Vector {
        let tuning = &simulator.character.tuning;
        let half_width = tuning.width * 0.5;
        let moved = match self.target {
            Target::Spot { platform, .. } => {
                simulator.offset(platform, tick) - simulator.offset(platform, self.first_tick)
            }
            Target::Zones(_) => Vector::ZERO,
        };
        let ways = self.areas.iter().map(|area| {
            let touching = Bounds {
                min: area.min - Vector::new(half_width, tuning.height),
                max: area.max + Vector::new(half_width, 0.0),
            };
            touching.shifted(moved).nearest(position) - position
        });
        ways.min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)))
            .unwrap_or(Vector::ZERO)
    }

    /// px from a state's box to the target.
    pub fn distance(&self, simulator: &Simulator, at: &TimedState) -> f64 {
        self.way(simulator, at.position(), at.tick).length()
    }

    /// The ticks that running the straight line would take.
    pub fn straight(&self, simulator: &Simulator, at: &TimedState) -> f64 {
        self.distance(simulator, at) * self.ticks_per_pixel
    }

    /// The estimate for a state on a surface that the graph knows.
    pub fn on_ground(&self, simulator: &Simulator, graph: &Graph, at: &TimedState) -> Option<f64> {
        let index = graph.under(simulator, at)?;
        let section = &graph.sections[index];
        let straight = self.straight(simulator, at);
        let last_stretch = section.bounds().size().x + simulator.character.tuning.jump.height;
        if self.costs[index] <= last_stretch * self.ticks_per_pixel {
            return Some(straight);
        }
        // Counting the walk to each neighbour makes the estimate fall smoothly along a section.
        let position = at.position() - simulator.offset(section.platform, at.tick);
        let mut cost = self.costs[index];
        for side in [-1.0, 1.0] {
            if let Some(neighbour) = graph.neighbour(index, side) {
                let walk = (graph.sections[neighbour].centre() - position).length();
                cost = cost.min(self.costs[neighbour] + walk * self.ticks_per_pixel);
            }
        }
        Some(cost + straight * TIE_BREAK)
    }
}
