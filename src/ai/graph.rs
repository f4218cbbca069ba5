//! The surface graph: sections, and the walks, drops and jumps between them that this character was seen to make.
//! It only guides the search. A link that is missing here is not impossible.

use super::simulator::{Simulator, TimedState};
use super::surface_graph::{Link, LinkKind, SurfaceGraph};
use super::surfaces::{Section, Survey};
use crate::error::Error;
use crate::sim::{Input, State, TickEvent};
use crate::world::{Bounds, Grid, Vector};

/// px. How far from the start and the goal surfaces are surveyed.
const SURVEY_RADIUS: f64 = 4000.0;
/// Seconds. A trial flight ends here.
const LONGEST_FLIGHT: f64 = 4.0;
/// A moving platform is tried at this many points of its round trip.
const PHASES: u64 = 6;

/// A pattern of buttons for one trial flight.
#[derive(Clone, Copy, PartialEq)]
enum Trial {
    WalkOff,
    DropThrough,
    Full,
    Tap,
    /// Steering only before, or only after, the apex.
    SteerEarly,
    SteerLate,
    /// At each apex or wall: jump again, or hold another button.
    Again,
    Action,
    Special,
}

pub(crate) struct Graph {
    pub sections: Vec<Section>,
    pub links: Vec<Link>,
    grid: Grid,
    survey: Option<Survey>,
    template: State,
    /// The flights still to try: a section, a tick and a direction.
    waiting: Vec<(usize, u64, f64)>,
}

impl Graph {
    /// An empty graph round `interest`, to be filled in by `work`. Trial flights start with the script state of `template`.
    pub fn new(simulator: &Simulator, template: &State, interest: Bounds) -> Self {
        let survey = Some(Survey::new(simulator, interest.grown(SURVEY_RADIUS)));
        Self {
            sections: Vec::new(),
            links: Vec::new(),
            grid: Grid::default(),
            survey,
            template: *template,
            waiting: Vec::new(),
        }
    }

    /// With its platforms where they are at `tick`.
    pub(super) fn shown(&self, simulator: &Simulator, tick: u64) -> SurfaceGraph<'_> {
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

    pub fn is_complete(&self) -> bool {
        self.survey.is_none() && self.waiting.is_empty()
    }

    /// Builds on for about `budget` simulated ticks.
    pub fn work(&mut self, simulator: &mut Simulator, budget: u64) -> Result<(), Error> {
        let start = simulator.simulated;
        let mut surveyed = 0;
        while !self.is_complete() && simulator.simulated - start + surveyed < budget {
            if let Some(survey) = &mut self.survey {
                match survey.next_edge(simulator) {
                    Some(places) => surveyed += places,
                    None => {
                        self.sections = survey.finish(simulator);
                        self.begin_links(simulator);
                    }
                }
            } else if let Some((section, tick, way)) = self.waiting.pop() {
                self.try_flights(simulator, section, tick, way)?;
            }
        }
        Ok(())
    }

    fn begin_links(&mut self, simulator: &Simulator) {
        self.survey = None;
        self.grid = Grid::new(
            &self
                .sections
                .iter()
                .map(Section::bounds)
                .collect::<Vec<_>>(),
        );
        let geometry = &simulator.level.geometry;
        let tuning = &simulator.character.tuning;
        for (index, section) in self.sections.iter().enumerate() {
            if let Some(next) = self
                .sections
                .get(index + 1)
                .filter(|next| next.surface == section.surface)
            {
                let ticks =
                    (next.centre() - section.centre()).length() / simulator.pace() * tuning.rate;
                self.links
                    .extend(
                        [(index, index + 1), (index + 1, index)].map(|(from, to)| Link {
                            from,
                            to,
                            kind: LinkKind::Walk,
                            ticks,
                            path: Vec::new(),
                        }),
                    );
            }
            let nearby = geometry.platform_grid.list(
                section
                    .bounds()
                    .grown(simulator.pace() + tuning.jump.height),
            );
            let periods = section
                .platform
                .into_iter()
                .chain(nearby)
                .map(|platform| geometry.platforms[platform as usize].path.period());
            let period = periods
                .reduce(f64::max)
                .map(|seconds| (seconds * tuning.rate) as u64);
            for phase in 0..if period.is_some() { PHASES } else { 1 } {
                self.waiting.extend(
                    [-1.0, 1.0].map(|way| (index, period.unwrap_or(0) / PHASES * phase, way)),
                );
            }
        }
    }

    fn try_flights(
        &mut self,
        simulator: &mut Simulator,
        index: usize,
        tick: u64,
        way: f64,
    ) -> Result<(), Error> {
        let section = &self.sections[index];
        let is_end = self
            .sections
            .get(index.wrapping_add_signed(way as isize))
            .is_none_or(|next| next.surface != section.surface);
        let end = section.points[if way < 0.0 {
            0
        } else {
            section.points.len() - 1
        }];
        let centre = section.centre();
        let platform = section.platform;
        let scripted = !simulator.character.scripts.list.is_empty();
        let trials = [
            (Trial::WalkOff, is_end, 1.0),
            (Trial::DropThrough, section.one_way && way > 0.0, 0.0),
            (Trial::Full, true, 1.0),
            (Trial::Tap, true, 1.0),
            (Trial::SteerEarly, true, 0.0),
            (Trial::SteerLate, true, 0.0),
            (Trial::Again, scripted, 1.0),
            (Trial::Again, scripted, 0.0),
            (Trial::Action, scripted, 1.0),
            (Trial::Special, scripted, 1.0),
        ];
        for (trial, _, run_up) in trials.into_iter().filter(|(_, wanted, _)| *wanted) {
            let mut at = TimedState {
                state: self.template,
                tick,
            };
            let body = &mut at.state.body;
            body.position = if is_end && run_up > 0.0 { end } else { centre }
                + simulator.scene(tick).offset(platform, 0.0);
            body.speed = way * run_up * simulator.pace();
            body.buttons = 0;
            // Any face will do: it tells `settle` to look for the ground.
            body.ground = Some(crate::world::Face {
                edge: 0,
                normal: Vector::UP,
            });
            let wanted = body.position;
            match simulator.settle(&at) {
                Ok(state)
                    if state.grounded()
                        && (state.body.position - wanted).length()
                            < simulator.character.tuning.height =>
                {
                    at.state = state
                }
                _ => continue,
            }
            self.fly(simulator, index, at, trial, way)?;
        }
        Ok(())
    }

    fn fly(
        &mut self,
        simulator: &mut Simulator,
        from: usize,
        mut at: TimedState,
        trial: Trial,
        way: f64,
    ) -> Result<(), Error> {
        let mut path = vec![at.state.body.position];
        let mut past_apex = false;
        let mut let_go = false;
        let first_tick = at.tick;
        let patience = simulator.character.tuning.jump.anticipation_ticks + simulator.ticks(0.2);
        for tick in 0..simulator.ticks(LONGEST_FLIGHT) {
            let steers = match trial {
                Trial::DropThrough => false,
                Trial::SteerEarly => !past_apex,
                Trial::SteerLate => past_apex,
                _ => true,
            };
            let input = Input::default()
                .stick(
                    if steers { way } else { 0.0 },
                    if trial == Trial::DropThrough && tick == 0 {
                        -1.0
                    } else {
                        0.0
                    },
                )
                .jump(trial != Trial::WalkOff && !let_go && (trial != Trial::Tap || tick == 0))
                .action(trial == Trial::Action && past_apex)
                .special(trial == Trial::Special && past_apex);
            let log = simulator.tick(&mut at, input)?;
            let turned = log
                .events
                .iter()
                .any(|event| matches!(event, TickEvent::Apex | TickEvent::Wall(_)));
            past_apex = past_apex || log.has(TickEvent::Apex);
            let_go = trial == Trial::Again && turned;
            if log.has(TickEvent::Die) {
                break;
            }
            if log.landing().is_some() {
                path.push(at.state.body.position);
                let kind = if matches!(trial, Trial::WalkOff | Trial::DropThrough) {
                    LinkKind::Drop
                } else {
                    LinkKind::Jump
                };
                self.add_link(simulator, from, &at, first_tick, kind, path);
                break;
            } else if at.state.grounded() && tick > patience {
                break;
            } else if tick % simulator.ticks(0.06) == 0 {
                path.push(at.state.body.position);
            }
        }
        Ok(())
    }

    fn add_link(
        &mut self,
        simulator: &Simulator,
        from: usize,
        landed: &TimedState,
        first_tick: u64,
        kind: LinkKind,
        path: Vec<Vector>,
    ) {
        let Some(to) = self.under(simulator, landed).filter(|&to| to != from) else {
            return;
        };
        let walk = |section: usize, position: Vector, tick: u64| {
            let centre = self.sections[section].centre()
                + simulator
                    .scene(tick)
                    .offset(self.sections[section].platform, 0.0);
            (position - centre).length() / simulator.pace() * simulator.character.tuning.rate
        };
        // A platform is seldom there at once.
        let wait = |section: usize| {
            self.sections[section].platform.map_or(0.0, |platform| {
                simulator.level.geometry.platforms[platform as usize]
                    .path
                    .period()
                    / 4.0
            })
        };
        let flight = (landed.tick - first_tick) as f64
            + (wait(from) + wait(to)) * simulator.character.tuning.rate;
        let link = Link {
            from,
            to,
            kind,
            ticks: flight
                + walk(from, path[0], first_tick)
                + walk(to, landed.state.body.position, landed.tick),
            path: path.iter().map(|point| [point.x, point.y]).collect(),
        };
        let on_foot = (self.sections[to].centre() - self.sections[from].centre()).length()
            / simulator.pace()
            * simulator.character.tuning.rate;
        if self.sections[to].surface == self.sections[from].surface && link.ticks >= on_foot * 0.9 {
            return;
        }
        // A section's flights are tried together, so its links are the last ones.
        match self
            .links
            .iter_mut()
            .rev()
            .take_while(|other| other.from == from && other.kind != LinkKind::Walk)
            .find(|other| other.to == to)
        {
            Some(other) if other.ticks > link.ticks => *other = link,
            Some(_) => {}
            None => self.links.push(link),
        }
    }

    /// The section that a grounded state stands on.
    pub(super) fn under(&self, simulator: &Simulator, at: &TimedState) -> Option<usize> {
        let platform = simulator.platform(&at.state);
        let position = at.state.body.position - simulator.scene(at.tick).offset(platform, 0.0);
        at.state
            .body
            .ground
            .and_then(|_| self.nearest(position, platform, simulator.character.tuning.width))
    }

    /// The nearest section within `radius` of a position in a platform's frame.
    pub(super) fn nearest(
        &self,
        position: Vector,
        platform: Option<u32>,
        radius: f64,
    ) -> Option<usize> {
        let mut best: Option<(f64, usize)> = None;
        self.grid
            .near(Bounds::around([position]).grown(radius), |index| {
                let section = &self.sections[index as usize];
                let candidate = (
                    (section.bounds().nearest(position) - position).length(),
                    index as usize,
                );
                if section.platform == platform && best.is_none_or(|best| candidate < best) {
                    best = Some(candidate);
                }
            });
        best.map(|(_, index)| index)
    }
}
