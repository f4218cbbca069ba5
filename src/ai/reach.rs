//! Can this level be beaten? Searches at finer and finer resolutions, and is honest about the answer.

use super::graph::Graph;
use super::guide::{Target, goal_zones};
use super::jump_window::rate_jumps;
use super::polish::Route as Draft;
use super::route::{Approach, Question, Route, RouteStatus};
use super::search::{Caution, Ending, Search};
use super::simulator::{Simulator, TimedState};
use crate::error::Error;
use crate::sim::{Character, State};
use crate::world::{Bounds, Moment, Vector};

const REPORT_EVERY: u64 = 250_000;
/// A pass costs at least this many times the one before it.
const PASS_GROWTH: u64 = 8;
/// Simulated ticks for all passes after the first, with and without scripts: some seconds, so that a plain "no" comes
/// soon. They also get whatever the budget has above the default.
const REFINEMENT: (u64, u64) = (6_000_000, 16_000_000);
/// Script state can multiply the states without end. So the first pass also ends when it has come no nearer and found
/// next to no new place for this many simulated ticks, and for as long as it had run before that.
const PATIENCE: u64 = 4_000_000;
/// The first route found is often tighter than it need be. Unasked, this many seconds of window are worth this many simulated ticks.
const COMFORT: (f64, u64) = (0.1, 700_000);
/// Simulated ticks of tidying for each tick of a route.
const POLISH: u64 = 300;

struct Inquiry<'a> {
    simulator: &'a mut Simulator,
    graph: Graph,
    start: TimedState,
    zones: Vec<u32>,
    progress: &'a mut dyn FnMut(u64, f64),
}

/// Looks for inputs that take `start`, at `moment`, to a goal. `progress` gets the simulated ticks and the closest approach.
pub(crate) fn reach(
    character: &Character,
    moment: Moment,
    start: &State,
    question: &Question,
    mut progress: impl FnMut(u64, f64),
) -> Result<Route, Error> {
    let simulator = &mut Simulator::new(character, moment.level);
    let zones = goal_zones(moment.level, question.goal.as_deref())?;
    let position = start.body.position;
    let target = Target::Zones(zones.clone());
    let blank = Route {
        status: RouteStatus::Budget,
        inputs: Vec::new(),
        tick_rate: character.tuning.rate,
        jumps: Vec::new(),
        simulated_ticks: 0,
        closest: Approach {
            distance: f64::INFINITY,
            position: start.position(),
        },
        step_ticks: 0,
        reached: Vec::new(),
    };
    if target.holds(simulator, start, moment.tick) {
        return Ok(Route {
            status: RouteStatus::Found,
            closest: Approach {
                distance: 0.0,
                position: start.position(),
            },
            ..blank
        });
    }
    let mut graph = Graph::new(
        simulator,
        start,
        target
            .areas(simulator, moment.tick)
            .into_iter()
            .fold(Bounds::around([position]), Bounds::union),
    );
    while !graph.is_complete() && simulator.simulated < question.budget / 3 {
        graph.work(
            simulator,
            REPORT_EVERY.min(question.budget / 3 - simulator.simulated),
        )?;
        progress(simulator.simulated, f64::INFINITY);
    }

    let wanted = if question.min_window > 0 {
        question.min_window
    } else {
        simulator.ticks(COMFORT.0).into()
    };
    let mut inquiry = Inquiry {
        simulator,
        graph,
        start: TimedState {
            state: *start,
            tick: moment.tick,
        },
        zones,
        progress: &mut progress,
    };
    let mut best = inquiry.refine(blank.clone(), &Caution::default(), question.budget)?;
    let deadline = if question.min_window > 0 {
        question.budget
    } else {
        question.budget.min(inquiry.simulator.simulated + COMFORT.1)
    };
    let mut caution = Caution {
        gap: wanted.min(inquiry.simulator.ticks(0.25).into()) as u32,
        banned: Vec::new(),
    };
    let mut latest = best.clone();
    while latest.status == RouteStatus::Found
        && best.tightest().unwrap_or(u64::MAX) < wanted
        && inquiry.simulator.simulated < deadline
    {
        caution.banned.extend(
            latest
                .jumps
                .iter()
                .filter(|jump| jump.window < wanted)
                .map(|jump| Vector::new(jump.position[0], jump.position[1])),
        );
        latest = inquiry.refine(blank.clone(), &caution, deadline)?;
        if latest.status == RouteStatus::Found
            && latest.tightest().unwrap_or(u64::MAX) > best.tightest().unwrap_or(u64::MAX)
        {
            best = latest.clone();
        }
    }
    if best.arrives() && best.tightest().unwrap_or(u64::MAX) < question.min_window {
        best.status = RouteStatus::Tight;
    }
    Ok(Route {
        simulated_ticks: inquiry.simulator.simulated,
        ..best
    })
}

impl Inquiry<'_> {
    /// Runs passes until one finds a route, or the next is too fine to finish.
    fn refine(
        &mut self,
        mut answer: Route,
        caution: &Caution,
        mut deadline: u64,
    ) -> Result<Route, Error> {
        let refinement = if self.simulator.character.scripts.list.is_empty() {
            REFINEMENT.1
        } else {
            REFINEMENT.0
        };
        let refinement = refinement + deadline.saturating_sub(Question::DEFAULT_BUDGET);
        for pass in 0.. {
            let mut search = Search::new(
                self.simulator,
                &self.graph,
                Target::Zones(self.zones.clone()),
                &self.start,
                pass,
            );
            let begun = self.simulator.simulated;
            search.caution = caution.clone();
            let ending = self.run_pass(&mut search, deadline, answer.closest.distance)?;
            if let Some(Ending::Found(node)) = ending {
                return self.present(search.inputs(node), answer);
            }
            let (distance, node, position) = search.closest;
            if distance < answer.closest.distance {
                answer.closest = Approach {
                    distance,
                    position: [position.x, position.y],
                };
                answer.inputs = search.inputs(node);
            }
            if search.reached.len() >= answer.reached.len() {
                answer.reached = search
                    .reached
                    .iter()
                    .map(|point| [point.x, point.y])
                    .collect();
            }
            if ending != Some(Ending::Exhausted) {
                break;
            }
            answer.status = RouteStatus::Exhausted;
            answer.step_ticks = search.resolution.step_ticks;
            if pass == 0 {
                deadline = deadline.min(self.simulator.simulated.saturating_add(refinement));
            }
            // A pass that can't finish may still find a route, so the second is always begun.
            let hopeless = pass > 0
                && (self.simulator.simulated - begun) * PASS_GROWTH
                    > deadline.saturating_sub(self.simulator.simulated);
            if search.resolution.step_ticks == 1 || hopeless {
                break;
            }
        }
        Ok(answer)
    }

    /// `None` at the deadline. `closest` is that of the earlier passes.
    fn run_pass(
        &mut self,
        search: &mut Search,
        deadline: u64,
        closest: f64,
    ) -> Result<Option<Ending>, Error> {
        let begun = self.simulator.simulated;
        let mut last_gain = begun;
        let mut places = 0;
        let mut distance = f64::INFINITY;
        while self.simulator.simulated < deadline {
            let ending = search.work(
                self.simulator,
                &self.graph,
                deadline.min(self.simulator.simulated + REPORT_EVERY),
            )?;
            (self.progress)(self.simulator.simulated, search.closest.0.min(closest));
            if ending.is_some() {
                return Ok(ending);
            } else if search.reached.len() > places + places / 20
                || search.closest.0 < distance - search.resolution.cell.x
            {
                last_gain = self.simulator.simulated;
                places = search.reached.len();
                distance = search.closest.0;
            } else if search.resolution.pass == 0
                && self.simulator.simulated - last_gain > PATIENCE.max(last_gain - begun)
            {
                return Ok(Some(Ending::Exhausted));
            }
        }
        Ok(None)
    }

    /// Tidies a route, proves it by a fresh replay, and rates its jumps.
    fn present(&mut self, inputs: Vec<crate::sim::Input>, answer: Route) -> Result<Route, Error> {
        let unrepeatable = || {
            Error::new("the route that was found did not replay")
                .help("run `pronk sim --sync-test`, and report this if it passes")
        };
        let mut route = Draft::replayed(self.simulator, self.start, inputs, &self.zones)?
            .ok_or_else(unrepeatable)?;
        route.polish(
            self.simulator,
            self.simulator.simulated + POLISH * route.inputs.len() as u64,
        )?;
        let route = Draft::replayed(self.simulator, self.start, route.inputs, &self.zones)?
            .ok_or_else(unrepeatable)?;
        let jumps = rate_jumps(self.simulator, &self.graph, &route)?;
        let end = route.before(self.simulator, route.inputs.len())?;
        Ok(Route {
            status: RouteStatus::Found,
            jumps,
            closest: Approach {
                distance: 0.0,
                position: end.state.position(),
            },
            inputs: route.inputs,
            ..answer
        })
    }
}
