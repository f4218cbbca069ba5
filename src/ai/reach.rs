//! Can this level be beaten? Searches at finer and finer resolutions, and is honest about the answer.

use super::graph::Graph;
use super::guide::Target;
use super::polish::Route;
use super::search::{Caution, Ending, Search};
use super::step::{Simulator, TimedState};
use super::window::{RatedJump, rate_jumps};
use crate::error::{Error, suggest};
use crate::sim::State;
use crate::sim::Tape;
use crate::world::{Bounds, Vector};

/// Simulated ticks.
pub(crate) const DEFAULT_BUDGET: u64 = 60_000_000;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    /// The tape was replayed afresh and arrives.
    Found,
    /// So does this one, but it has a jump tighter than was asked for, and no easier route was found.
    Tight,
    /// There is no route at the resolution reached, which is not a proof.
    Exhausted,
    /// Unknown.
    Budget,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Question<'a> {
    /// A zone's name, or else any goal.
    pub goal: Option<&'a str>,
    /// Simulated ticks.
    pub budget: u64,
    /// The search goes on, within the budget, for a route with no jump tighter than this.
    pub min_window: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Reach {
    pub status: Status,
    /// The route, or else the way to the closest approach.
    pub tape: Tape,
    pub jumps: Vec<RatedJump>,
    pub simulated_ticks: u64,
    /// The nearest that the box came to the goal, and where.
    pub closest: (f64, Vector),
    /// The ticks in a step of the finest pass that ran to its end.
    step_ticks: u32,
    pub reached: Vec<Vector>,
}

impl Reach {
    pub fn has_route(&self) -> bool {
        matches!(self.status, Status::Found | Status::Tight)
    }
    pub fn tightest(&self) -> u64 {
        self.jumps
            .iter()
            .map(|jump| jump.window)
            .min()
            .unwrap_or(u64::MAX)
    }

    pub fn summary(&self, rate: f64) -> String {
        let Self {
            simulated_ticks,
            step_ticks,
            closest: (distance, Vector { x, y }),
            ..
        } = self;
        let ticks = self.tape.ticks();
        let closest = format!("It got within {distance:.1} px of the goal, at {x:.1}, {y:.1}.");
        match self.status {
            Status::Found => {
                format!(
                    "Found a route of {ticks} ticks ({:.2} s), after simulating {simulated_ticks}.",
                    ticks as f64 / rate
                )
            }
            Status::Tight => format!(
                "Too tight: the easiest route found has a jump with a window of {} ticks.",
                self.tightest()
            ),
            Status::Exhausted => {
                format!(
                    "No route found in steps of {step_ticks} ticks, which is not a proof that there is none. {closest}"
                )
            }
            Status::Budget => format!(
                "No answer: the search stopped after simulating {simulated_ticks} ticks. {closest}"
            ),
        }
    }
}

struct Inquiry<'a> {
    simulator: &'a mut Simulator,
    graph: Graph,
    start: TimedState,
    zones: Vec<u32>,
    progress: &'a mut dyn FnMut(u64, f64),
}

/// Looks for inputs that take `start`, at tick 0, to a goal. `progress` gets the simulated ticks and the closest approach.
pub(crate) fn reach(
    simulator: &mut Simulator,
    start: &State,
    question: Question,
    mut progress: impl FnMut(u64, f64),
) -> Result<Reach, Error> {
    let zones = goal_zones(simulator, question.goal)?;
    let position = start.body.position;
    let target = Target::Zones(zones.clone());
    let blank = Reach {
        status: Status::Budget,
        tape: Tape::default(),
        jumps: Vec::new(),
        simulated_ticks: 0,
        closest: (f64::INFINITY, position),
        step_ticks: 0,
        reached: Vec::new(),
    };
    if target.holds(simulator, start, 0) {
        return Ok(Reach {
            status: Status::Found,
            closest: (0.0, position),
            ..blank
        });
    }
    let mut graph = Graph::new(
        simulator,
        start,
        target
            .areas(simulator, 0)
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
            tick: 0,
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
    while latest.status == Status::Found
        && best.tightest() < wanted
        && inquiry.simulator.simulated < deadline
    {
        caution.banned.extend(
            latest
                .jumps
                .iter()
                .filter(|jump| jump.window < wanted)
                .map(|jump| jump.position),
        );
        latest = inquiry.refine(blank.clone(), &caution, deadline)?;
        if latest.status == Status::Found && latest.tightest() > best.tightest() {
            best = latest.clone();
        }
    }
    if best.has_route() && best.tightest() < question.min_window {
        best.status = Status::Tight;
    }
    Ok(Reach {
        simulated_ticks: inquiry.simulator.simulated,
        ..best
    })
}

impl Inquiry<'_> {
    /// Runs passes until one finds a route, or the next is too fine to finish.
    fn refine(
        &mut self,
        mut answer: Reach,
        caution: &Caution,
        mut deadline: u64,
    ) -> Result<Reach, Error> {
        let refinement = if self.simulator.character.scripts.list.is_empty() {
            REFINEMENT.1
        } else {
            REFINEMENT.0
        };
        let refinement = refinement + deadline.saturating_sub(DEFAULT_BUDGET);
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
            let ending = self.run_pass(&mut search, deadline, answer.closest.0)?;
            if let Some(Ending::Found(node)) = ending {
                return self.present(search.inputs(node), answer);
            }
            let (distance, node, position) = search.closest;
            if distance < answer.closest.0 {
                answer.closest = (distance, position);
                answer.tape = search.inputs(node).into_iter().collect();
            }
            if search.reached.len() >= answer.reached.len() {
                answer.reached = search.reached;
            }
            if ending != Some(Ending::Exhausted) {
                break;
            }
            answer.status = Status::Exhausted;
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
    fn present(&mut self, inputs: Vec<crate::sim::Input>, answer: Reach) -> Result<Reach, Error> {
        let unrepeatable = || {
            Error::new("the route that was found did not replay")
                .help("run `pronk sim --sync-test`, and report this if it passes")
        };
        let mut route = Route::replayed(self.simulator, self.start, inputs, &self.zones)?
            .ok_or_else(unrepeatable)?;
        route.polish(
            self.simulator,
            self.simulator.simulated + POLISH * route.inputs.len() as u64,
        )?;
        let route = Route::replayed(self.simulator, self.start, route.inputs, &self.zones)?
            .ok_or_else(unrepeatable)?;
        let jumps = rate_jumps(self.simulator, &self.graph, &route)?;
        let end = route.before(self.simulator, route.inputs.len())?;
        Ok(Reach {
            status: Status::Found,
            jumps,
            closest: (0.0, end.state.body.position),
            tape: route.inputs.into_iter().collect(),
            ..answer
        })
    }
}

fn goal_zones(simulator: &Simulator, name: Option<&str>) -> Result<Vec<u32>, Error> {
    let zones = &simulator.level.geometry.zones;
    if let Some(name) = name {
        let help = || suggest(name, zones.named.iter().map(|zone| zone.name.as_str()));
        return Ok(vec![zones.find(name).ok_or_else(|| {
            Error::new(format!("the level has no goal or zone called `{name}`")).help(help())
        })?]);
    }
    let no_goal = || {
        Error::new("the level has no goal")
            .help("put a `G` in its `map` (in Tiled or LDtk, an object called Goal), or add a zone with `kind: goal`")
    };
    Some(zones.goals())
        .filter(|goals| !goals.is_empty())
        .ok_or_else(no_goal)
}
