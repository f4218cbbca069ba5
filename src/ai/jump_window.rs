//! How tight each jump of a route is.

use super::graph::Graph;
use super::polish::{Route, presses};
use super::route::RouteJump;
use super::simulator::{Simulator, TimedState};
use crate::error::Error;
use crate::sim::{Button, Input, TickEvent};
use std::ops::Range;

/// Seconds. A press is moved no further than this either way.
const WIDEST: f64 = 2.0;
/// Seconds for which a flight is followed past the end of the route.
const OVERRUN: f64 = 5.0;

/// Where a flight ends.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    Surface(u32),
    /// Ground that the graph doesn't know, by its edge.
    Edge(u32),
    Goal,
    Nowhere,
}

struct Attempt {
    take_off: Option<(u64, [f64; 2])>,
    arrival: Arrival,
    touched_goal: bool,
}

/// A jump that a script makes without a press has no window, and is left out.
pub(super) fn rate_jumps(
    simulator: &mut Simulator,
    graph: &Graph,
    route: &Route,
) -> Result<Vec<RouteJump>, Error> {
    let all = presses(&route.inputs, Button::Jump);
    let widest = simulator.ticks(WIDEST) as usize;
    let mut jumps = Vec::new();
    for (index, press) in all.iter().enumerate() {
        // A press that ran into its neighbour would no longer be a press.
        let earliest = index
            .checked_sub(1)
            .map_or(0, |previous| all[previous].end + 1)
            .max(press.start.saturating_sub(widest));
        let next = all.get(index + 1).map_or(usize::MAX, |next| next.start);
        let fly = |simulator: &mut Simulator, start: usize| {
            fly(
                simulator,
                graph,
                route,
                press,
                start
                    ..(start + press.len())
                        .min(next.saturating_sub(1))
                        .max(start + 1),
                next,
            )
        };
        let Attempt {
            take_off: Some((tick, position)),
            arrival,
            ..
        } = fly(simulator, press.start)?
        else {
            continue;
        };
        let mut window = 1;
        let (earlier, later): (Vec<usize>, Vec<usize>) = (
            (earliest..press.start).rev().collect(),
            (press.start + 1..(press.start + widest).min(next - 1)).collect(),
        );
        for starts in [earlier, later] {
            for start in starts {
                let moved = fly(simulator, start)?;
                if moved.take_off.is_none() || !(moved.touched_goal || moved.arrival == arrival) {
                    break;
                }
                window += 1;
            }
        }
        jumps.push(RouteJump {
            tick,
            window,
            position,
        });
    }
    Ok(jumps)
}

/// Plays the route with one press `moved`, up to the landing after its jump.
fn fly(
    simulator: &mut Simulator,
    graph: &Graph,
    route: &Route,
    press: &Range<usize>,
    moved: Range<usize>,
    next_press: usize,
) -> Result<Attempt, Error> {
    let first = press.start.min(moved.start);
    let mut at: TimedState = route.before(simulator, first)?;
    let mut flight = Attempt {
        take_off: None,
        arrival: Arrival::Nowhere,
        touched_goal: false,
    };
    let tuning = &simulator.character.tuning;
    let last_chance =
        (moved.end + (tuning.assists.buffer_ticks + tuning.jump.anticipation_ticks) as usize + 1)
            .min(next_press);
    let coasting = Input {
        buttons: 0,
        ..route.inputs.last().copied().unwrap_or_default()
    };
    for index in first..route.inputs.len() + simulator.ticks(OVERRUN) as usize {
        let input = route.inputs.get(index).copied().unwrap_or(coasting);
        let position = at.state.position();
        let log = simulator.tick(
            &mut at,
            input.jump(
                moved.contains(&index) || (input.holds(Button::Jump) && !press.contains(&index)),
            ),
        )?;
        if log.has(TickEvent::Jump) && index >= moved.start {
            flight.take_off.get_or_insert((at.tick, position));
        }
        if log.has(TickEvent::Die) || (flight.take_off.is_none() && index + 1 >= last_chance) {
            break;
        } else if route.arrives(&log.events) {
            flight.arrival = Arrival::Goal;
            flight.touched_goal = true;
            break;
        } else if let Some(face) = at.state.body.ground.filter(|_| flight.take_off.is_some()) {
            flight.arrival = graph
                .under(simulator, &at)
                .map_or(Arrival::Edge(face.edge), |section| {
                    Arrival::Surface(graph.sections[section].surface)
                });
            break;
        }
    }
    Ok(flight)
}
