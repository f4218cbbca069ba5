//! The surface graph: sections, and the walks, drops and jumps between them that this character was
//! seen to make. It guides the explorer for bots, who have no time to look everywhere. A link that
//! is missing here is not impossible.

use super::surface_graph::{Link, LinkKind, SurfaceGraph};
use super::trial::Trial;
use crate::ai::simulator::Simulator;
use crate::ai::surface_finder::SurfaceFinder;
use crate::ai::surfaces::{Section, Surfaces};
use crate::error::Error;
use crate::world::{Bounds, Vector};
use serde::{Deserialize, Serialize};

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

/// A moving platform is tried at this many points of its round trip.
const PHASES: u64 = 6;
/// A platform is seldom there at once.
/// This is the share of its round trip that is expected to go in waiting for it.
const EXPECTED_WAIT: f64 = 0.25;
/// A flight along one surface is a link only if it takes under this share of the time on foot.
const WORTHWHILE_FLIGHT: f64 = 0.9;

/// Along the links, or against them.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

/// Which links a mind may go by. The walks are known as soon as the sections are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Links {
    Walks,
    All,
}

/// The section and the tick at which a set of trial flights starts, and its side: -1 or 1.
type Launch = (usize, u64, f64);

#[derive(Default)]
pub(super) struct Graph {
    pub surfaces: Arc<Surfaces>,
    pub links: Vec<Link>,
    /// For each section, the indexes of the links that leave it, and of those that arrive.
    departures: Vec<Vec<usize>>,
    arrivals: Vec<Vec<usize>>,
    /// Until the sections are known.
    finder: Option<SurfaceFinder>,
    /// Still to be tried, last first.
    launches: Vec<Launch>,
}

/// Building it, a little at a time.
impl Graph {
    /// An empty graph of a region, to be filled in by `work`.
    pub fn new(simulator: &Simulator, region: Bounds) -> Self {
        Self {
            finder: Some(SurfaceFinder::new(simulator, region)),
            ..Self::default()
        }
    }

    pub fn has_sections(&self) -> bool {
        self.finder.is_none()
    }

    pub fn is_complete(&self) -> bool {
        self.finder.is_none() && self.launches.is_empty()
    }

    /// Does one small piece of the building, and returns its cost in simulated ticks.
    /// A place that is tried for room counts as one.
    pub fn advance(&mut self, simulator: &mut Simulator) -> Result<u64, Error> {
        let begun = simulator.simulated;
        if let Some(finder) = &mut self.finder {
            if let Some(places) = finder.next_edge(simulator) {
                return Ok(places);
            }
            self.surfaces = Arc::new(finder.finish(simulator));
            self.finder = None;
            self.begin_links(simulator);
        } else if let Some(launch) = self.launches.pop() {
            self.try_flights(simulator, launch)?;
        }
        Ok(simulator.simulated - begun)
    }

    fn push(&mut self, link: Link) {
        self.departures[link.from].push(self.links.len());
        self.arrivals[link.to].push(self.links.len());
        self.links.push(link);
    }

    fn neighbour(&self, section: usize, side: f64) -> Option<usize> {
        Some(self.surfaces.neighbour(section as u32, side)? as usize)
    }

    fn begin_links(&mut self, simulator: &Simulator) {
        let count = self.surfaces.sections.len();
        self.departures = vec![Vec::new(); count];
        self.arrivals = vec![Vec::new(); count];
        for section in 0..count {
            if let Some(next) = self.neighbour(section, 1.0) {
                let ticks = self.ticks_on_foot(simulator, section, next);
                let walk = |from, to| Link {
                    from,
                    to,
                    kind: LinkKind::Walk,
                    ticks,
                    path: Vec::new(),
                };
                self.push(walk(section, next));
                self.push(walk(next, section));
            }
            for tick in launch_ticks(simulator, &self.surfaces.sections[section]) {
                self.launches
                    .extend([-1.0, 1.0].map(|side| (section, tick, side)));
            }
        }
    }

    fn try_flights(&mut self, simulator: &mut Simulator, launch: Launch) -> Result<(), Error> {
        let (index, tick, side) = launch;
        let surfaces = self.surfaces.clone();
        let section = &surfaces.sections[index];
        let is_end = self.neighbour(index, side).is_none();
        let end = [section.left(), section.right()][usize::from(side > 0.0)];
        let applies = |trial: &Trial| match trial {
            Trial::WalkOff => is_end,
            // It has no side, so once is enough.
            Trial::DropThrough => section.one_way && side > 0.0,
            _ => !trial.needs_script() || !simulator.character.scripts.list.is_empty(),
        };
        let trials: Vec<_> = Trial::ALL.into_iter().filter(applies).collect();
        for trial in trials {
            let is_from_end = is_end && trial.has_run_up();
            let at = if is_from_end { end } else { section.centre() };
            let at = at + simulator.offset(section.platform, tick);
            let speed = side * f64::from(trial.has_run_up()) * simulator.pace;
            if let Some(start) = simulator.stand(at, section.is_ceiling, speed, tick)
                && let Some((end, path)) = trial.fly(simulator, start, side)?
                && let Some(to) = surfaces.under(simulator, &end).map(|to| to as usize)
            {
                let ticks = (end.tick - tick) as f64
                    + self.ticks_to_board(simulator, index, path[0].into(), tick)
                    + self.ticks_to_board(simulator, to, end.position(), end.tick);
                let (from, kind) = (index, trial.kind());
                self.add_flight(
                    simulator,
                    Link {
                        from,
                        to,
                        kind,
                        ticks,
                        path,
                    },
                );
            }
        }
        Ok(())
    }

    fn add_flight(&mut self, simulator: &Simulator, link: Link) {
        let Link { from, to, .. } = link;
        let [here, there] = [from, to].map(|it| self.surfaces.sections[it].surface);
        let on_foot = self.ticks_on_foot(simulator, from, to);
        let is_rival =
            |&it: &usize| self.links[it].to == to && self.links[it].kind != LinkKind::Walk;
        match self.departures[from].iter().copied().find(is_rival) {
            _ if here == there && link.ticks >= on_foot * WORTHWHILE_FLIGHT => {}
            Some(known) if self.links[known].ticks > link.ticks => self.links[known] = link,
            Some(_) => {}
            None => self.push(link),
        }
    }

    /// The walk between a section's centre and one end of a flight, and any wait for its platform.
    fn ticks_to_board(&self, simulator: &Simulator, section: usize, at: Vector, tick: u64) -> f64 {
        let section = &self.surfaces.sections[section];
        let centre = section.centre() + simulator.offset(section.platform, tick);
        let platforms = &simulator.level.geometry.things.platforms;
        let period = (section.platform).map_or(0.0, |it| simulator.period(platforms[it as usize]));
        let wait = period * EXPECTED_WAIT * simulator.tuning().rate;
        wait + simulator.ticks_to_run((at - centre).length())
    }

    fn ticks_on_foot(&self, simulator: &Simulator, from: usize, to: usize) -> f64 {
        let way = self.surfaces.sections[to].centre() - self.surfaces.sections[from].centre();
        simulator.ticks_to_run(way.length())
    }
}

/// The ticks at which to try flights from a section: once, or spread over the round trip of the
/// slowest platform near.
fn launch_ticks(simulator: &Simulator, section: &Section) -> Vec<u64> {
    let tuning = simulator.tuning();
    let within_a_jump = simulator.pace + tuning.jump.height;
    let movers = simulator.nearest_movers(section.centre(), within_a_jump);
    let periods = movers.map(|thing| simulator.period(thing));
    let Some(seconds) = periods.reduce(f64::max) else {
        return vec![0];
    };
    let interval = (seconds * tuning.rate) as u64 / PHASES;
    (0..PHASES).map(|phase| interval * phase).collect()
}

/// Reading it.
impl Graph {
    /// With its platforms where they are at `tick`.
    pub fn shown(&self, simulator: &Simulator, tick: u64) -> SurfaceGraph<'_> {
        let mut sections = Vec::new();
        for section in &self.surfaces.sections {
            let offset = simulator.offset(section.platform, tick);
            let points = section.points.iter().map(|&point| point + offset);
            sections.push(points.map(|point| [point.x, point.y]).collect());
        }
        SurfaceGraph {
            sections,
            links: &self.links,
        }
    }

    /// Dijkstra's algorithm: lowers each section's cost to the least that the links allow.
    pub fn cheapest(&self, mut costs: Vec<f64>, direction: Direction, links: Links) -> Vec<f64> {
        let exits = match direction {
            Direction::Forwards => &self.departures,
            Direction::Backwards => &self.arrivals,
        };
        // The bits of a positive float are in the order of its value.
        let mut waiting = BinaryHeap::new();
        for (section, cost) in costs.iter().enumerate() {
            waiting.push(Reverse((cost.to_bits(), section)));
        }
        while let Some(Reverse((bits, section))) = waiting.pop() {
            let is_outdated = bits != costs[section].to_bits();
            if is_outdated {
                continue;
            }
            for link in exits[section].iter().map(|&it| &self.links[it]) {
                let next = if link.from == section {
                    link.to
                } else {
                    link.from
                };
                let cost = costs[section] + link.ticks;
                if cost < costs[next] && (links == Links::All || link.kind == LinkKind::Walk) {
                    costs[next] = cost;
                    waiting.push(Reverse((cost.to_bits(), next)));
                }
            }
        }
        costs
    }
}
