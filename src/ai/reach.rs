//! Can this level be beaten? Searches at finer and finer resolutions, and is honest about the answer.

use super::graph::Graph;
use super::guide::Target;
use super::polish::Route;
use super::search::{Ending, Search};
use super::step::{Snapshot, World};
use super::window::{RatedJump, rate_jumps};
use crate::error::{Error, suggest};
use crate::sim::State;
use crate::trace::Tape;
use crate::world::{Bounds, Hull, Vector, ZoneKind};

/// Simulated ticks.
pub(crate) const DEFAULT_BUDGET: u64 = 60_000_000;
const REPORT_EVERY: u64 = 250_000;
/// A pass costs at least this many times the one before it.
const PASS_GROWTH: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    /// The tape was replayed afresh and arrives.
    Found,
    /// There is no route at the resolution reached, which is not a proof.
    Exhausted,
    /// Unknown.
    Budget,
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
    pub step_ticks: u32,
    pub reached: Vec<Vector>,
}

impl Reach {
    pub fn summary(&self, rate: f64) -> String {
        let (Self { simulated_ticks, step_ticks, closest: (distance, Vector { x, y }), .. }, ticks) = (self, self.tape.ticks());
        let closest = format!("It got within {distance:.1} px of the goal, at {x:.1}, {y:.1}.");
        match self.status {
            Status::Found => {
                format!("Found a route of {ticks} ticks ({:.2} s), after simulating {simulated_ticks}.", ticks as f64 / rate)
            }
            Status::Exhausted => {
                format!("No route found in steps of {step_ticks} ticks, which is not a proof that there is none. {closest}")
            }
            Status::Budget => format!("No answer: the search stopped after simulating {simulated_ticks} ticks. {closest}"),
        }
    }
}

/// Looks for inputs that take `start`, at tick 0, into the named zone or else any goal. `progress` gets the simulated ticks and the closest approach.
pub(crate) fn reach(
    world: &mut World,
    start: &State,
    goal: Option<&str>,
    budget: u64,
    _min_window: u64,
    mut progress: impl FnMut(u64, f64),
) -> Result<Reach, Error> {
    let (zones, start) = (goal_zones(world, goal)?, Snapshot { state: *start, tick: 0 });
    let (target, position) = (Target::Zones(zones.clone()), start.state.body.position);
    let mut answer = Reach {
        status: Status::Budget,
        tape: Tape::default(),
        jumps: Vec::new(),
        simulated_ticks: 0,
        closest: (f64::INFINITY, position),
        step_ticks: 0,
        reached: Vec::new(),
    };
    let hull = Hull { position, half_width: world.character.tuning.width * 0.5, height: start.state.height() };
    if zones.iter().any(|&zone| world.level.geometry.zones.holds(zone, hull)) {
        return Ok(Reach { status: Status::Found, closest: (0.0, position), ..answer });
    }
    let mut graph =
        Graph::new(world, &start.state, target.areas(world, 0).into_iter().fold(Bounds::around([position]), Bounds::union));
    while !graph.is_complete() && world.simulated < budget / 3 {
        graph.work(world, REPORT_EVERY.min(budget / 3 - world.simulated))?;
        progress(world.simulated, answer.closest.0);
    }

    for pass in 0.. {
        let (mut search, begun) = (Search::new(world, &graph, target.clone(), &start, pass), world.simulated);
        let mut ending = None;
        while ending.is_none() && world.simulated < budget {
            ending = search.work(world, &graph, budget.min(world.simulated + REPORT_EVERY))?;
            progress(world.simulated, search.closest.0.min(answer.closest.0));
        }
        if let Some(Ending::Found(node)) = ending {
            let unrepeatable = || {
                Error::new("the route that was found did not replay")
                    .help("run `pronk sim --sync-test`, and report this if it passes")
            };
            let mut route = Route::replayed(world, start, search.inputs(node), &zones)?.ok_or_else(unrepeatable)?;
            route.polish(world, world.simulated + 400 * route.inputs.len() as u64)?;
            let route = Route::replayed(world, start, route.inputs, &zones)?.ok_or_else(unrepeatable)?;
            answer.jumps = rate_jumps(world, &graph, &route)?;
            let end = route.before(world, route.inputs.len())?.state.body.position;
            (answer.status, answer.closest, answer.tape) = (Status::Found, (0.0, end), route.inputs.into_iter().collect());
            break;
        }
        let (distance, node, position) = search.closest;
        if distance < answer.closest.0 {
            (answer.closest, answer.tape) = ((distance, position), search.inputs(node).into_iter().collect());
        }
        if search.reached.len() >= answer.reached.len() {
            answer.reached = search.reached;
        }
        if ending != Some(Ending::Exhausted) {
            break;
        }
        (answer.status, answer.step_ticks) = (Status::Exhausted, search.resolution.step_ticks);
        // A pass that can't finish may still find a route, so the second is always begun.
        let hopeless = pass > 0 && (world.simulated - begun) * PASS_GROWTH > budget.saturating_sub(world.simulated);
        if search.resolution.step_ticks == 1 || hopeless {
            break;
        }
    }
    Ok(Reach { simulated_ticks: world.simulated, ..answer })
}

fn goal_zones(world: &World, name: Option<&str>) -> Result<Vec<u32>, Error> {
    let zones = &world.level.geometry.zones;
    if let Some(name) = name {
        let help = || suggest(name, zones.named.iter().map(|zone| zone.name.as_str()));
        return Ok(vec![
            zones.find(name).ok_or_else(|| Error::new(format!("the level has no goal or zone called `{name}`")).help(help()))?,
        ]);
    }
    let goals: Vec<u32> =
        (0..).zip(&zones.named).filter(|(_, zone)| zone.kind == ZoneKind::Goal).map(|(index, _)| index).collect();
    if goals.is_empty() {
        Err(Error::new("the level has no goal").help("put a `G` in its map, or add a zone with `kind: goal`"))
    } else {
        Ok(goals)
    }
}
