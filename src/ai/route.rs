//! The planner's answer to whether there is a way.

use super::strokes::Stroke;
use crate::sim::{Button, Input};

use std::fmt;

/// How a search for a [`Route`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RouteStatus {
    /// The inputs were replayed afresh, and arrive.
    /// They die on the way only if no other route was found.
    Found,
    /// So do these, but a press is tighter than was asked for, and no easier route was found.
    Tight,
    /// The search ran out of things to try, which is not a proof that there is none.
    Exhausted,
    /// The budget ran out, so the answer is unknown.
    Budget,
}

/// One press of jump in a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RouteJump {
    /// The level's tick count once the tick with the `jump` event has run.
    pub tick: u64,
    /// The consecutive ticks to which this press alone could be moved and still reach the same
    /// surface, with all that the rest of the route needs.
    pub window: u64,
    /// Where it takes off.
    pub position: [f64; 2],
}

/// One press of any button in a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoutePress {
    /// What is pressed.
    pub button: Button,
    /// The level's tick count once the tick with the press has run.
    pub tick: u64,
    /// The consecutive ticks to which this press alone could be moved and still reach the same
    /// surface, with all that the rest of the route needs.
    pub window: u64,
    /// Where the character is when it presses.
    pub position: [f64; 2],
}

/// The nearest that a search came to its goal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approach {
    /// From the character's box to the goal, in px.
    pub distance: f64,
    /// Where the character was.
    pub position: [f64; 2],
}

/// The nearest failure that stands in the way of a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Miss {
    /// Where the character came nearest.
    pub position: [f64; 2],
    /// The px by which it fell short.
    pub short: f64,
}

/// The answer to a [`Question`](super::Question). It prints as a summary of a sentence or two.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// How the search ended.
    pub status: RouteStatus,
    /// One for each tick: to the goal if it [`arrives`](Self::arrives), or else to the closest
    /// approach.
    pub inputs: Vec<Input>,
    /// The jumps on the way to the goal.
    pub jumps: Vec<RouteJump>,
    /// Every press on the way to the goal, in order, those of jump included.
    pub presses: Vec<RoutePress>,
    /// How often it dies on the way, as when a key lies where there is no other way back.
    pub deaths: u32,
    /// The nearest that it came to the goal.
    pub closest: Approach,
    /// Without a route: the jump that fails, and by how much.
    pub miss: Option<Miss>,
    /// Positions spread over all the area that a search without a route got to.
    pub reached: Vec<[f64; 2]>,
    /// What the answer cost.
    pub simulated_ticks: u64,
    /// The status is `Budget` because the search had no more room, and not for want of ticks.
    pub ran_out_of_memory: bool,
    /// For mending it: the last way that led to the goal, and the way to each of the nearest misses.
    pub(super) way: Vec<Stroke>,
    pub(super) leads: Vec<Vec<Stroke>>,
    /// The one to `miss`.
    #[cfg_attr(not(feature = "workbench"), allow(dead_code))]
    pub(super) miss_inputs: Vec<Input>,
    /// Whether the question was about every press.
    pub(super) all_presses: bool,
    pub(super) tick_rate: f64,
}

impl Route {
    /// Whether the inputs get to the goal, however tight their jumps are.
    pub fn arrives(&self) -> bool {
        matches!(self.status, RouteStatus::Found | RouteStatus::Tight)
    }

    /// The inputs to the goal, or else to the miss.
    #[cfg(feature = "workbench")]
    pub(crate) fn shown_inputs(&self) -> &[Input] {
        self.miss.map_or(&self.inputs, |_| &self.miss_inputs)
    }

    /// The smallest window of any jump, or `None` without jumps.
    pub fn tightest(&self) -> Option<u64> {
        self.jumps.iter().map(|jump| jump.window).min()
    }

    /// The jumps that the question's least window holds for, or the presses.
    pub(crate) fn timed(&self) -> Vec<RoutePress> {
        if self.all_presses {
            return self.presses.clone();
        }
        let as_press = |jump: &RouteJump| RoutePress {
            button: Button::Jump,
            tick: jump.tick,
            window: jump.window,
            position: jump.position,
        };
        self.jumps.iter().map(as_press).collect()
    }

    /// The smallest window of those. A route without any is as easy as can be.
    pub(super) fn ease(&self) -> u64 {
        self.timed()
            .iter()
            .map(|press| press.window)
            .min()
            .unwrap_or(u64::MAX)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let simulated = self.simulated_ticks;
        let distance = self.closest.distance;
        let at = self
            .miss
            .map_or(self.closest.position, |miss| miss.position);
        // Adding zero turns -0 into 0.
        let [x, y] = at.map(|part| (part * 10.0).round() / 10.0 + 0.0);
        let closest = match self.miss {
            Some(Miss { short, .. }) => {
                format!(
                    "The nearest try at what is in the way is {short:.1} px short, at {x:.1}, {y:.1}."
                )
            }
            None => format!("It got within {distance:.1} px of the goal, at {x:.1}, {y:.1}."),
        };
        let stopped = if self.ran_out_of_memory {
            "ran out of memory"
        } else {
            "stopped"
        };
        match self.status {
            RouteStatus::Found => {
                let ticks = self.inputs.len();
                let seconds = ticks as f64 / self.tick_rate;
                write!(
                    formatter,
                    "Found a route of {ticks} ticks ({seconds:.2} s), after simulating {simulated}."
                )?;
                match self.deaths {
                    0 => Ok(()),
                    1 => formatter.write_str(" It dies once on the way."),
                    deaths => write!(formatter, " It dies {deaths} times on the way."),
                }
            }
            RouteStatus::Tight => write!(
                formatter,
                "Too tight: the easiest route found has a {} with a window of {} ticks.",
                if self.all_presses { "press" } else { "jump" },
                self.ease()
            ),
            RouteStatus::Exhausted => write!(
                formatter,
                "No route found after simulating {simulated} ticks, which is not a proof that there is none. {closest}"
            ),
            RouteStatus::Budget => write!(
                formatter,
                "No answer: the search {stopped} after simulating {simulated} ticks. {closest}"
            ),
        }
    }
}
