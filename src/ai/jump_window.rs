//! How tight each jump of a route is: over how many ticks its press could be moved and still land in the same place.

use super::draft::{Draft, coasting};
use super::graph::Graph;
use super::route::RouteJump;
use super::simulator::Simulator;
use crate::error::Error;
use crate::sim::{Button, TickEvent};
use std::ops::Range;

/// Seconds. A press is moved no further than this either way.
const FURTHEST_MOVE: f64 = 2.0;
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

/// What came of a press that made a jump.
struct Attempt {
    tick: u64,
    take_off: [f64; 2],
    arrival: Arrival,
}

/// One press of jump in a route.
struct Press<'a> {
    graph: &'a Graph,
    draft: &'a Draft<'a>,
    held: Range<usize>,
    /// A press that ran into a neighbour would no longer be a press. This is the first index that it can be moved to,
    earliest: usize,
    /// and this is where the next press starts.
    next_press: usize,
}

/// A jump that a script makes without a press has no window, and is left out.
pub(super) fn rate_jumps(
    simulator: &mut Simulator,
    graph: &Graph,
    draft: &Draft,
) -> Result<Vec<RouteJump>, Error> {
    let presses = draft.presses(Button::Jump);
    let mut jumps = Vec::new();
    let mut earliest = 0;
    for (index, held) in presses.iter().enumerate() {
        let press = Press {
            graph,
            draft,
            held: held.clone(),
            earliest,
            next_press: presses.get(index + 1).map_or(usize::MAX, |next| next.start),
        };
        jumps.extend(press.rate(simulator)?);
        earliest = held.end + 1;
    }
    Ok(jumps)
}

impl Press<'_> {
    /// `None` if it makes no jump.
    fn rate(&self, simulator: &mut Simulator) -> Result<Option<RouteJump>, Error> {
        let start = self.held.start;
        let Some(original) = self.attempt(simulator, start)? else {
            return Ok(None);
        };
        let furthest = simulator.ticks(FURTHEST_MOVE) as usize;
        let earlier = self.earliest.max(start.saturating_sub(furthest))..start;
        let later = start + 1..(start + furthest).min(self.next_press - 1);
        let slack_before = self.count_successes(simulator, earlier.rev(), original.arrival)?;
        let slack_after = self.count_successes(simulator, later, original.arrival)?;
        Ok(Some(RouteJump {
            tick: original.tick,
            window: slack_before + 1 + slack_after,
            position: original.take_off,
        }))
    }

    /// How many of these starts in a row get to the same place, or to the goal.
    fn count_successes(
        &self,
        simulator: &mut Simulator,
        starts: impl Iterator<Item = usize>,
        wanted: Arrival,
    ) -> Result<u64, Error> {
        let mut count = 0;
        for start in starts {
            match self.attempt(simulator, start)? {
                Some(Attempt { arrival, .. }) if arrival == wanted || arrival == Arrival::Goal => {
                    count += 1
                }
                _ => break,
            }
        }
        Ok(count)
    }

    /// Plays the route with this press moved to `start`, up to the landing after its jump. `None` if there is no jump.
    fn attempt(&self, simulator: &mut Simulator, start: usize) -> Result<Option<Attempt>, Error> {
        let inputs = &self.draft.inputs;
        let end = (start + self.held.len()).min(self.next_press.saturating_sub(1));
        let moved = start..end.max(start + 1);
        let tuning = &simulator.character.tuning;
        let longest_delay = (tuning.assists.buffer_ticks + tuning.jump.anticipation_ticks) as usize;
        let last_chance = (moved.end + longest_delay + 1).min(self.next_press);

        let first = self.held.start.min(start);
        let mut at = self.draft.before(simulator, first)?;
        let mut attempt = None;
        for index in first..inputs.len() + simulator.ticks(OVERRUN) as usize {
            let input = inputs
                .get(index)
                .copied()
                .unwrap_or_else(|| coasting(inputs));
            let is_another_press = input.holds(Button::Jump) && !self.held.contains(&index);
            let take_off = at.state.position();
            let log = simulator.tick(
                &mut at,
                input.jump(is_another_press || moved.contains(&index)),
            )?;
            if attempt.is_none() && index >= start && log.has(TickEvent::Jump) {
                attempt = Some(Attempt {
                    tick: at.tick,
                    take_off,
                    arrival: Arrival::Nowhere,
                });
            }
            if log.has(TickEvent::Die) {
                break;
            }
            let is_at_goal = self.draft.arrives(&log.events);
            let Some(attempt) = &mut attempt else {
                if is_at_goal || index + 1 >= last_chance {
                    break;
                }
                continue;
            };
            if is_at_goal {
                attempt.arrival = Arrival::Goal;
                break;
            }
            if let Some(ground) = at.state.body.ground {
                attempt.arrival = match self.graph.under(simulator, &at) {
                    Some(section) => Arrival::Surface(self.graph.sections[section].surface),
                    None => Arrival::Edge(ground.edge),
                };
                break;
            }
        }
        Ok(attempt)
    }
}
