//! Can this level be beaten? Searches at finer and finer resolutions, and is honest about the answer.
//!
//! Every budget and deadline here is in simulated ticks, so that an answer is the same on every machine.

use super::draft::Draft;
use super::graph::Graph;
use super::jump_window::rate_jumps;
use super::moves::Caution;
use super::polish::polish;
use super::route::{Approach, Question, Route, RouteStatus};
use super::search::{Ending, Search};
use super::simulator::{Simulator, TimedState};
use super::target::{Target, goal_zones};
use crate::error::Error;
use crate::sim::{Character, Input, State};
use crate::world::{Bounds, Moment, Vector};

const REPORT_EVERY: u64 = 250_000;
/// The graph gets at most one part in this many of the budget.
const GRAPH_PARTS: u64 = 3;
/// A pass costs at least this many times the one before it.
const PASS_GROWTH: u64 = 8;
/// For all passes after the first: some seconds, so that a plain "no" comes soon. They also get whatever the budget has
/// above the default.
const REFINEMENT_WITH_SCRIPTS: u64 = 6_000_000;
const REFINEMENT_WITHOUT_SCRIPTS: u64 = 16_000_000;
/// Script state can multiply the states without end. So the first pass also ends when it has come no nearer and found
/// next to no new place for this long, and for as long as it had run before that.
const PATIENCE: u64 = 4_000_000;
/// New places are next to none unless they are over one part in this many of those already known.
const GAIN_PARTS: usize = 20;
/// The first route found is often tighter than it need be. Unasked, a window of this many seconds is looked for,
const COMFORTABLE_WINDOW: f64 = 0.1;
/// for this long.
const COMFORT_BUDGET: u64 = 700_000;
/// Seconds. The longest that a search for an easier route lets go of jump between presses.
const LONGEST_RELEASE: f64 = 0.25;
/// Of tidying, for each tick of a route.
const POLISH_PER_TICK: u64 = 300;

/// Looks for inputs that take `start`, at `moment`, to a goal. `progress` gets the simulated ticks and the closest approach.
pub(crate) fn reach(
    character: &Character,
    moment: Moment,
    start: &State,
    question: &Question,
    mut progress: impl FnMut(u64, f64),
) -> Result<Route, Error> {
    let simulator = Simulator::new(character, moment.level);
    let goals = goal_zones(moment.level, question.goal.as_deref())?;
    let target = Target::Zones(goals.clone());
    let start = TimedState {
        state: *start,
        tick: moment.tick,
    };
    let areas = target.areas(&simulator, start.tick);
    let interest = areas
        .into_iter()
        .fold(Bounds::around([start.position()]), Bounds::union);
    let mut inquiry = Inquiry {
        graph: Graph::new(&simulator, &start.state, interest),
        simulator,
        start,
        goals,
        progress: &mut progress,
    };
    if target.holds(&inquiry.simulator, &start.state, start.tick) {
        let mut route = inquiry.no_answer();
        route.status = RouteStatus::Found;
        route.closest.distance = 0.0;
        return Ok(route);
    }
    inquiry.build_graph(question.budget / GRAPH_PARTS)?;
    let first = inquiry.find(&Caution::default(), question.budget)?;
    let mut route = inquiry.ease(first, question)?;
    if route.arrives() && ease_of(&route) < question.min_window {
        route.status = RouteStatus::Tight;
    }
    route.simulated_ticks = inquiry.simulator.simulated;
    Ok(route)
}

/// The window of a route's hardest jump. One without jumps is as easy as can be.
fn ease_of(route: &Route) -> u64 {
    route.tightest().unwrap_or(u64::MAX)
}

struct Inquiry<'a> {
    simulator: Simulator,
    graph: Graph,
    start: TimedState,
    goals: Vec<u32>,
    progress: &'a mut dyn FnMut(u64, f64),
}

impl Inquiry<'_> {
    fn no_answer(&self) -> Route {
        Route {
            status: RouteStatus::Budget,
            inputs: Vec::new(),
            jumps: Vec::new(),
            closest: Approach {
                distance: f64::INFINITY,
                position: self.start.state.position(),
            },
            reached: Vec::new(),
            simulated_ticks: 0,
            step_ticks: 0,
            tick_rate: self.simulator.character.tuning.rate,
        }
    }

    fn ticks_until(&self, deadline: u64) -> u64 {
        deadline.saturating_sub(self.simulator.simulated)
    }

    fn build_graph(&mut self, deadline: u64) -> Result<(), Error> {
        while !self.graph.is_complete() && self.simulator.simulated < deadline {
            let budget = REPORT_EVERY.min(self.ticks_until(deadline));
            self.graph.work(&mut self.simulator, budget)?;
            (self.progress)(self.simulator.simulated, f64::INFINITY);
        }
        Ok(())
    }

    /// Searches again and again, each time with the tight jumps so far banned, and returns the easiest route.
    fn ease(&mut self, first: Route, question: &Question) -> Result<Route, Error> {
        let mut wanted = question.min_window;
        let mut deadline = question.budget;
        if wanted == 0 {
            wanted = self.simulator.ticks(COMFORTABLE_WINDOW).into();
            deadline = deadline.min(self.simulator.simulated + COMFORT_BUDGET);
        }
        let mut caution = Caution {
            release_ticks: wanted.min(self.simulator.ticks(LONGEST_RELEASE).into()) as u32,
            banned: Vec::new(),
        };
        let mut easiest = first.clone();
        let mut latest = first;
        while latest.arrives() && ease_of(&easiest) < wanted && self.simulator.simulated < deadline
        {
            for jump in latest.jumps.iter().filter(|jump| jump.window < wanted) {
                let [x, y] = jump.position;
                caution.banned.push(Vector::new(x, y));
            }
            latest = self.find(&caution, deadline)?;
            if latest.arrives() && ease_of(&latest) > ease_of(&easiest) {
                easiest = latest.clone();
            }
        }
        Ok(easiest)
    }

    /// Runs passes until one finds a route, or the next is too fine to finish.
    fn find(&mut self, caution: &Caution, mut deadline: u64) -> Result<Route, Error> {
        let mut answer = self.no_answer();
        for pass in 0.. {
            let begun = self.simulator.simulated;
            let target = Target::Zones(self.goals.clone());
            let mut search = Search::new(
                &self.simulator,
                &self.graph,
                target,
                &self.start,
                pass,
                caution.clone(),
            );
            let ending = self.run_pass(&mut search, deadline, answer.closest.distance)?;
            if let Some(Ending::Found(node)) = ending {
                return self.present(&search.inputs(node), answer);
            }
            if search.closest.distance < answer.closest.distance {
                answer.closest = search.closest;
                answer.inputs = search.inputs(search.closest_node);
            }
            if search.reached().len() >= answer.reached.len() {
                answer.reached = search
                    .reached()
                    .iter()
                    .map(|point| [point.x, point.y])
                    .collect();
            }
            if ending != Some(Ending::Exhausted) {
                break;
            }
            answer.status = RouteStatus::Exhausted;
            answer.step_ticks = search.rules.resolution.step_ticks;
            if answer.step_ticks == 1 {
                break;
            }
            if pass == 0 {
                // A pass that can't finish may still find a route, so the second is always begun.
                deadline = self.refinement_deadline(deadline);
            } else if (self.simulator.simulated - begun) * PASS_GROWTH > self.ticks_until(deadline)
            {
                break;
            }
        }
        Ok(answer)
    }

    /// When the finer passes must end, if they start now.
    fn refinement_deadline(&self, deadline: u64) -> u64 {
        let usual = if self.simulator.has_scripts() {
            REFINEMENT_WITH_SCRIPTS
        } else {
            REFINEMENT_WITHOUT_SCRIPTS
        };
        let extra = deadline.saturating_sub(Question::DEFAULT_BUDGET);
        deadline.min(self.simulator.simulated.saturating_add(usual + extra))
    }

    /// `None` at the deadline. `closest_before` is that of the earlier passes.
    fn run_pass(
        &mut self,
        search: &mut Search,
        deadline: u64,
        closest_before: f64,
    ) -> Result<Option<Ending>, Error> {
        let resolution = search.rules.resolution;
        let begun = self.simulator.simulated;
        // When the search last got on, and how far it had got then.
        let mut last_gain = begun;
        let mut places = 0;
        let mut distance = f64::INFINITY;
        while self.simulator.simulated < deadline {
            let next_report = deadline.min(self.simulator.simulated + REPORT_EVERY);
            let ending = search.work(&mut self.simulator, &self.graph, next_report)?;
            let now = self.simulator.simulated;
            (self.progress)(now, search.closest.distance.min(closest_before));
            if ending.is_some() {
                return Ok(ending);
            }
            let has_spread = search.reached().len() > places + places / GAIN_PARTS;
            let is_nearer = search.closest.distance < distance - resolution.cell.x;
            if has_spread || is_nearer {
                last_gain = now;
                places = search.reached().len();
                distance = search.closest.distance;
            } else if resolution.pass == 0 && now - last_gain > PATIENCE.max(last_gain - begun) {
                return Ok(Some(Ending::Exhausted));
            }
        }
        Ok(None)
    }

    /// Tidies a route, proves it by a fresh replay, and rates its jumps.
    fn present(&mut self, inputs: &[Input], answer: Route) -> Result<Route, Error> {
        let simulator = &mut self.simulator;
        let mut draft = prove(simulator, self.start, inputs, &self.goals)?;
        let deadline = simulator.simulated + POLISH_PER_TICK * draft.inputs.len() as u64;
        polish(simulator, &mut draft, deadline)?;
        let draft = prove(simulator, self.start, &draft.inputs, &self.goals)?;
        let jumps = rate_jumps(simulator, &self.graph, &draft)?;
        let end = draft.before(simulator, draft.inputs.len())?;
        Ok(Route {
            status: RouteStatus::Found,
            inputs: draft.inputs,
            jumps,
            closest: Approach {
                distance: 0.0,
                position: end.state.position(),
            },
            ..answer
        })
    }
}

fn prove<'a>(
    simulator: &mut Simulator,
    start: TimedState,
    inputs: &[Input],
    goals: &'a [u32],
) -> Result<Draft<'a>, Error> {
    Draft::replayed(simulator, start, inputs, goals)?.ok_or_else(|| {
        Error::new("the route that was found did not replay")
            .help("run `pronk sim --sync-test`, and report this if it passes")
    })
}
