//! The surface graph: sections, and the walks, drops and jumps between them that this character was
//! seen to make. It guides the explorer for bots, who have no time to look everywhere. A link that
//! is missing here is not impossible.

use super::surface_graph::{Link, LinkKind, SurfaceGraph};
use super::trial::{Landing, Trial};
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

/// Where and when a set of trial flights starts.
#[derive(Clone, Copy)]
struct Launch {
    section: usize,
    tick: u64,
    /// -1 for left and 1 for right.
    side: f64,
}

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
            surfaces: Arc::default(),
            links: Vec::new(),
            departures: Vec::new(),
            arrivals: Vec::new(),
            finder: Some(SurfaceFinder::new(simulator, region)),
            launches: Vec::new(),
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
                for side in [-1.0, 1.0] {
                    self.launches.push(Launch {
                        section,
                        tick,
                        side,
                    });
                }
            }
        }
    }

    fn try_flights(&mut self, simulator: &mut Simulator, launch: Launch) -> Result<(), Error> {
        let Launch {
            section: index,
            tick,
            side,
        } = launch;
        let section = &self.surfaces.sections[index];
        let is_end = self.neighbour(index, side).is_none();
        let mut trials = Vec::new();
        if is_end {
            trials.push(Trial::WalkOff);
        }
        // Dropping through has no side, so once is enough.
        if section.one_way && side > 0.0 {
            trials.push(Trial::DropThrough);
        }
        trials.extend(Trial::PLAIN);
        if simulator.has_scripts() {
            trials.extend(Trial::SCRIPTED);
        }

        let offset = simulator.offset(section.platform, tick);
        let centre = section.centre() + offset;
        let is_ceiling = section.is_ceiling;
        let end = if side < 0.0 {
            section.left()
        } else {
            section.right()
        };
        for trial in trials {
            let position = if is_end && trial.has_run_up() {
                end + offset
            } else {
                centre
            };
            let speed = if trial.has_run_up() {
                simulator.pace
            } else {
                0.0
            };
            if let Some(start) = simulator.stand(position, is_ceiling, side * speed, tick)
                && let Some(landing) = trial.fly(simulator, start, side)?
            {
                self.add_link(simulator, index, landing);
            }
        }
        Ok(())
    }

    fn add_link(&mut self, simulator: &Simulator, from: usize, landing: Landing) {
        let to = self
            .surfaces
            .under(simulator, &landing.end)
            .map(|to| to as usize);
        let Some(to) = to.filter(|&to| to != from) else {
            return;
        };
        let ticks = self.ticks_between_centres(simulator, from, to, &landing);
        let is_one_surface =
            self.surfaces.sections[to].surface == self.surfaces.sections[from].surface;
        if is_one_surface && ticks >= self.ticks_on_foot(simulator, from, to) * WORTHWHILE_FLIGHT {
            return;
        }
        let link = Link {
            from,
            to,
            kind: landing.kind,
            ticks,
            path: landing.path,
        };
        let is_rival =
            |&other: &usize| self.links[other].to == to && self.links[other].kind != LinkKind::Walk;
        match self.departures[from].iter().copied().find(is_rival) {
            Some(known) if self.links[known].ticks > ticks => self.links[known] = link,
            Some(_) => {}
            None => self.push(link),
        }
    }

    /// A flight's ticks, with the walk at each end and any wait for a platform.
    fn ticks_between_centres(
        &self,
        simulator: &Simulator,
        from: usize,
        to: usize,
        landing: &Landing,
    ) -> f64 {
        let walk = |section: usize, [x, y]: [f64; 2], tick: u64| {
            let section = &self.surfaces.sections[section];
            let centre = section.centre() + simulator.offset(section.platform, tick);
            simulator.ticks_to_run((Vector::new(x, y) - centre).length())
        };
        let wait = |section: usize| match self.surfaces.sections[section].platform {
            Some(platform) => {
                let thing = simulator.level.geometry.things.platforms[platform as usize];
                simulator.period(thing) * EXPECTED_WAIT
            }
            None => 0.0,
        };
        let flight = (landing.end.tick - landing.first_tick) as f64;
        flight
            + (wait(from) + wait(to)) * simulator.tuning().rate
            + walk(from, landing.path[0], landing.first_tick)
            + walk(to, landing.end.state.position(), landing.end.tick)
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
            for &link in &exits[section] {
                let Link {
                    from,
                    to,
                    ticks,
                    kind,
                    ..
                } = self.links[link];
                if links == Links::Walks && kind != LinkKind::Walk {
                    continue;
                }
                let next = if from == section { to } else { from };
                let cost = costs[section] + ticks;
                if cost < costs[next] {
                    costs[next] = cost;
                    waiting.push(Reverse((cost.to_bits(), next)));
                }
            }
        }
        costs
    }
}
