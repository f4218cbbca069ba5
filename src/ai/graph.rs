//! The surface graph: sections, and the walks, drops and jumps between them that this character was seen to make.
//! It only guides the search. A link that is missing here is not impossible.

use super::simulator::{Simulator, TimedState};
use super::surface_graph::{Link, LinkKind, SurfaceGraph};
use super::surfaces::{Section, Survey};
use super::trial::{Landing, Trial};
use crate::error::Error;
use crate::sim::State;
use crate::world::{Bounds, Grid, Vector};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// px. How far from the start and the goal surfaces are surveyed.
const SURVEY_RADIUS: f64 = 4000.0;
/// A moving platform is tried at this many points of its round trip.
const PHASES: u64 = 6;
/// A platform is seldom there at once. This is the share of its round trip that is expected to go in waiting for it.
const EXPECTED_WAIT: f64 = 0.25;
/// A flight along one surface is a link only if it takes under this share of the time on foot.
const WORTHWHILE_FLIGHT: f64 = 0.9;

/// Along the links, or against them.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Forwards,
    Backwards,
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
    pub sections: Vec<Section>,
    pub links: Vec<Link>,
    /// Of the sections.
    grid: Grid,
    /// Until the sections are known.
    survey: Option<Survey>,
    template: State,
    /// Still to be tried, last first.
    launches: Vec<Launch>,
}

/// Building it, a little at a time.
impl Graph {
    /// An empty graph round `interest`, to be filled in by `work`. Trial flights start with the script state of `template`.
    pub fn new(simulator: &Simulator, template: &State, interest: Bounds) -> Self {
        Self {
            sections: Vec::new(),
            links: Vec::new(),
            grid: Grid::default(),
            survey: Some(Survey::new(simulator, interest.grown(SURVEY_RADIUS))),
            template: *template,
            launches: Vec::new(),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.survey.is_none() && self.launches.is_empty()
    }

    /// Builds on for about `budget` simulated ticks. A place that the survey tries counts as one.
    pub fn work(&mut self, simulator: &mut Simulator, budget: u64) -> Result<(), Error> {
        let start = simulator.simulated;
        let mut surveyed = 0;
        while !self.is_complete() && simulator.simulated - start + surveyed < budget {
            if let Some(survey) = &mut self.survey {
                if let Some(places) = survey.next_edge(simulator) {
                    surveyed += places;
                } else {
                    self.sections = survey.finish(simulator);
                    self.survey = None;
                    self.begin_links(simulator);
                }
            } else if let Some(launch) = self.launches.pop() {
                self.try_flights(simulator, launch)?;
            }
        }
        Ok(())
    }

    fn begin_links(&mut self, simulator: &Simulator) {
        let bounds: Vec<Bounds> = self.sections.iter().map(Section::bounds).collect();
        self.grid = Grid::new(&bounds);
        for section in 0..self.sections.len() {
            if let Some(next) = self.neighbour(section, 1.0) {
                let ticks = self.ticks_on_foot(simulator, section, next);
                let walk = |from, to| Link {
                    from,
                    to,
                    kind: LinkKind::Walk,
                    ticks,
                    path: Vec::new(),
                };
                self.links.push(walk(section, next));
                self.links.push(walk(next, section));
            }
            for tick in launch_ticks(simulator, &self.sections[section]) {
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
        let section = &self.sections[index];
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
                simulator.pace()
            } else {
                0.0
            };
            if let Some(start) = simulator.stand(&self.template, position, side * speed, tick)
                && let Some(landing) = trial.fly(simulator, start, side)?
            {
                self.add_link(simulator, index, landing);
            }
        }
        Ok(())
    }

    fn add_link(&mut self, simulator: &Simulator, from: usize, landing: Landing) {
        let Some(to) = self.under(simulator, &landing.end).filter(|&to| to != from) else {
            return;
        };
        let ticks = self.ticks_between_centres(simulator, from, to, &landing);
        let is_one_surface = self.sections[to].surface == self.sections[from].surface;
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
        // A section's flights are tried together, so its links are the last ones.
        let latest_first = self.links.iter_mut().rev();
        let mut siblings =
            latest_first.take_while(|other| other.from == from && other.kind != LinkKind::Walk);
        match siblings.find(|other| other.to == to) {
            Some(known) if known.ticks > ticks => *known = link,
            Some(_) => {}
            None => self.links.push(link),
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
            let section = &self.sections[section];
            let centre = section.centre() + simulator.offset(section.platform, tick);
            simulator.ticks_to_run((Vector::new(x, y) - centre).length())
        };
        let wait = |section: usize| match self.sections[section].platform {
            Some(platform) => simulator.period(platform) * EXPECTED_WAIT,
            None => 0.0,
        };
        let flight = (landing.end.tick - landing.first_tick) as f64;
        flight
            + (wait(from) + wait(to)) * simulator.character.tuning.rate
            + walk(from, landing.path[0], landing.first_tick)
            + walk(to, landing.end.state.position(), landing.end.tick)
    }

    fn ticks_on_foot(&self, simulator: &Simulator, from: usize, to: usize) -> f64 {
        let way = self.sections[to].centre() - self.sections[from].centre();
        simulator.ticks_to_run(way.length())
    }
}

/// The ticks at which to try flights from a section: once, or spread over the round trip of the slowest platform near.
fn launch_ticks(simulator: &Simulator, section: &Section) -> Vec<u64> {
    let tuning = &simulator.character.tuning;
    let within_a_jump = section
        .bounds()
        .grown(simulator.pace() + tuning.jump.height);
    let mut platforms = simulator.level.geometry.platform_grid.list(within_a_jump);
    platforms.extend(section.platform);
    let periods = platforms
        .into_iter()
        .map(|platform| simulator.period(platform));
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
        for section in &self.sections {
            let offset = simulator.offset(section.platform, tick);
            let points = section.points.iter().map(|&point| point + offset);
            sections.push(points.map(|point| [point.x, point.y]).collect());
        }
        SurfaceGraph {
            sections,
            links: &self.links,
        }
    }

    /// The next section of the same surface to one side, which is -1 or 1.
    pub fn neighbour(&self, section: usize, side: f64) -> Option<usize> {
        let next = section.checked_add_signed(side as isize)?;
        (self.sections.get(next)?.surface == self.sections[section].surface).then_some(next)
    }

    /// The section that a state stands on.
    pub fn under(&self, simulator: &Simulator, at: &TimedState) -> Option<usize> {
        if !at.state.grounded() {
            return None;
        }
        let platform = simulator.platform_under(&at.state);
        let position = at.position() - simulator.offset(platform, at.tick);
        let underfoot = Bounds::around([position]).grown(simulator.character.tuning.width);
        // The distance, and then the index to break a tie.
        let mut nearest: Option<(f64, usize)> = None;
        self.grid.near(underfoot, |index| {
            let section = &self.sections[index as usize];
            let distance = (section.bounds().nearest(position) - position).length();
            let candidate = (distance, index as usize);
            if section.platform == platform && nearest.is_none_or(|nearest| candidate < nearest) {
                nearest = Some(candidate);
            }
        });
        nearest.map(|(_, index)| index)
    }

    /// Dijkstra's algorithm: lowers each section's cost to the least that the links allow.
    pub fn cheapest(&self, mut costs: Vec<f64>, direction: Direction) -> Vec<f64> {
        let mut exits = vec![Vec::new(); costs.len()];
        for link in &self.links {
            match direction {
                Direction::Forwards => exits[link.from].push((link.to, link.ticks)),
                Direction::Backwards => exits[link.to].push((link.from, link.ticks)),
            }
        }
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
            for &(next, ticks) in &exits[section] {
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
