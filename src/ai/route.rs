//! What the planner is asked, and what it answers.

use crate::sim::Input;
use std::fmt;

/// A request for a route. The default asks for any route to any goal.
///
/// ```
/// let question = pronk::Question::default().goal("roof").min_window(4).budget(5_000_000);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub(super) goal: Option<String>,
    pub(super) budget: u64,
    pub(super) min_window: u64,
}

impl Default for Question {
    fn default() -> Self {
        Self {
            goal: None,
            budget: Self::DEFAULT_BUDGET,
            min_window: 0,
        }
    }
}

impl Question {
    /// The simulated ticks that a search gets unless it is given a [`budget`](Self::budget).
    pub const DEFAULT_BUDGET: u64 = 60_000_000;

    /// Asks for the zone with this name, instead of any goal.
    #[must_use]
    pub fn goal(mut self, name: &str) -> Self {
        self.goal = Some(name.to_owned());
        self
    }

    /// Stops searching after this many simulated ticks. Tidying and rating a route that was found may take more.
    #[must_use]
    pub fn budget(mut self, ticks: u64) -> Self {
        self.budget = ticks;
        self
    }

    /// Keeps looking, within the budget, for a route with no jump whose window is under this many ticks.
    #[must_use]
    pub fn min_window(mut self, ticks: u64) -> Self {
        self.min_window = ticks;
        self
    }
}

/// How a search for a [`Route`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RouteStatus {
    /// The inputs were replayed afresh, and arrive alive.
    Found,
    /// So do these, but a jump is tighter than was asked for, and no easier route was found.
    Tight,
    /// There is no route at the resolution reached, which is not a proof that there is none.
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
    /// The consecutive ticks to which this press alone could be moved and still reach the same surface.
    pub window: u64,
    /// Where it takes off.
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

/// The answer to a [`Question`]. It prints as a summary of a sentence or two.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// How the search ended.
    pub status: RouteStatus,
    /// One for each tick: to the goal if it [`arrives`](Self::arrives), or else to the closest approach.
    pub inputs: Vec<Input>,
    /// The jumps on the way to the goal.
    pub jumps: Vec<RouteJump>,
    /// The nearest that it came to the goal.
    pub closest: Approach,
    /// Positions spread over all the area that a search without a route got to.
    pub reached: Vec<[f64; 2]>,
    /// What the answer cost.
    pub simulated_ticks: u64,
    /// The ticks in a step of the finest pass that ran to its end.
    pub(super) step_ticks: u32,
    pub(super) tick_rate: f64,
}

impl Route {
    /// Whether the inputs get to the goal, however tight their jumps are.
    pub fn arrives(&self) -> bool {
        matches!(self.status, RouteStatus::Found | RouteStatus::Tight)
    }

    /// The smallest window of any jump, or `None` without jumps.
    pub fn tightest(&self) -> Option<u64> {
        self.jumps.iter().map(|jump| jump.window).min()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let simulated = self.simulated_ticks;
        let distance = self.closest.distance;
        let [x, y] = self.closest.position;
        let closest = format!("It got within {distance:.1} px of the goal, at {x:.1}, {y:.1}.");
        match self.status {
            RouteStatus::Found => {
                let ticks = self.inputs.len();
                let seconds = ticks as f64 / self.tick_rate;
                write!(
                    formatter,
                    "Found a route of {ticks} ticks ({seconds:.2} s), after simulating {simulated}."
                )
            }
            RouteStatus::Tight => write!(
                formatter,
                "Too tight: the easiest route found has a jump with a window of {} ticks.",
                self.tightest().unwrap_or_default()
            ),
            RouteStatus::Exhausted => write!(
                formatter,
                "No route found in steps of {} ticks, which is not a proof that there is none. {closest}",
                self.step_ticks
            ),
            RouteStatus::Budget => write!(
                formatter,
                "No answer: the search stopped after simulating {simulated} ticks. {closest}"
            ),
        }
    }
}
