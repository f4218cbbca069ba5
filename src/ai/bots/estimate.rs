//! Guiding a bot's search by the surface graph.

use super::graph::{Direction, Graph, Links};
use crate::ai::guide::Guide;
use crate::ai::simulator::Simulator;
use crate::ai::surfaces::Section;
use crate::ai::target::Target;
use crate::world::{Span, Vector};

/// Where the graph knows no way, the straight line is taken to be this many times slower than
/// running,
const UNKNOWN_SLOWNESS: f64 = 6.0;
/// and to take this many seconds more.
const UNKNOWN_DELAY: f64 = 10.0;

impl Guide {
    pub(super) fn by_graph(
        simulator: &Simulator,
        (graph, links): (&Graph, Links),
        target: &Target,
        tick: u64,
    ) -> Self {
        let mut guide = Self::new(simulator, target);
        let sections = graph.surfaces.sections.iter();
        let direct = sections.map(|section| guide.direct_cost(simulator, section, tick));
        guide.costs = graph.cheapest(direct.collect(), Direction::Backwards, links);
        guide.is_trusted = true;
        guide
    }

    /// The ticks from a section to the target without using any link.
    fn direct_cost(&self, simulator: &Simulator, section: &Section, tick: u64) -> f64 {
        let tuning = simulator.tuning();
        let centre = section.centre() + simulator.offset(section.platform, tick);
        let way = self.way(simulator, simulator.scene(tick), centre);
        let way = way.unwrap_or(Vector::ZERO);
        let running = self.ticks_for(way.length());
        let is_close = way.y.abs() <= tuning.jump.height
            && way.x.abs() <= section.right().x - section.left().x + tuning.width;
        if is_close && is_clear(simulator, centre, way, tick) {
            running
        } else {
            running * UNKNOWN_SLOWNESS + tuning.rate * UNKNOWN_DELAY
        }
    }
}

/// Whether nothing blocks a straight move.
/// A floor only blocks one that leads steeply down through it.
fn is_clear(simulator: &Simulator, from: Vector, way: Vector, tick: u64) -> bool {
    let tuning = simulator.tuning();
    let hull = tuning.hull(from, tuning.height);
    let Some(hit) = simulator.scene(tick).sweep(hull, way, Span::instant(0.0)) else {
        return true;
    };
    let is_floor = hit.face.normal.y >= tuning.floor_normal;
    hit.fraction >= 1.0 || (is_floor && way.y >= -way.x.abs())
}
