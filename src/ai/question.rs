//! What the planner is asked.

use super::route::Route;

/// A request for a [`Route`] or a [`Survey`](super::Survey).
/// The default asks for any way to any goal.
///
/// ```
/// let question = pronk::Question::default().goal("roof").without("dash").min_window(4);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub(super) goal: Option<String>,
    pub(super) budget: u64,
    pub(super) min_window: u64,
    pub(super) all_presses: bool,
    pub(super) without: Vec<String>,
    pub(super) avoid: Vec<String>,
    pub(super) at_spawn: bool,
    pub(super) gates: bool,
    pub(super) earlier: Option<Route>,
    pub(super) threads: usize,
    pub(super) is_hasty: bool,
    is_second_look: bool,
}

impl Default for Question {
    fn default() -> Self {
        Self {
            goal: None,
            budget: Self::DEFAULT_BUDGET,
            min_window: 0,
            all_presses: false,
            without: Vec::new(),
            avoid: Vec::new(),
            at_spawn: false,
            gates: false,
            earlier: None,
            threads: 1,
            is_hasty: false,
            is_second_look: false,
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

    /// Stops searching after this many simulated ticks. Tidying and rating a route that was found
    /// may take more. A budget above the default also makes the search try harder before it says
    /// no.
    #[must_use]
    pub fn budget(mut self, ticks: u64) -> Self {
        self.budget = ticks;
        self
    }

    /// Keeps looking, within the budget, for a route with no jump whose window is under this many
    /// ticks.
    #[must_use]
    pub fn min_window(mut self, ticks: u64) -> Self {
        self.min_window = ticks;
        self
    }

    /// With true, [`min_window`](Self::min_window) holds for every press of any button.
    #[must_use]
    pub fn all_presses(mut self, all: bool) -> Self {
        self.all_presses = all;
        self
    }

    /// Searches with this script switched off, as well as any named before.
    #[must_use]
    pub fn without(mut self, script: &str) -> Self {
        self.without.push(script.to_owned());
        self
    }

    /// Never touches the zone with this name, nor any named before.
    #[must_use]
    pub fn avoid(mut self, zone: &str) -> Self {
        self.avoid.push(zone.to_owned());
        self
    }

    /// With true, it starts as the actor was added, at tick 0 and with the switches as the level's
    /// file has them. Otherwise it starts from where the actor is now.
    #[must_use]
    pub fn at_spawn(mut self, at_spawn: bool) -> Self {
        self.at_spawn = at_spawn;
        self
    }

    /// With true, a survey also finds out which of the character's scripts the level needs.
    #[must_use]
    pub fn gates(mut self, gates: bool) -> Self {
        self.gates = gates;
        self
    }

    /// Shares the work among this many threads, instead of doing it all on the caller's. The answer
    /// is the same at any count.
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = count;
        self
    }

    /// Takes any route as it is, with no windows unless it has a `min_window`, and gives no reason
    /// for a no. Mending a failed search, it only looks for whether the same misses now succeed.
    #[must_use]
    pub(crate) fn hasty(mut self) -> Self {
        self.is_hasty = true;
        self
    }

    /// Has a hasty search give up as soon as one that mends a failure does, whatever it mends.
    #[cfg(feature = "workbench")]
    #[must_use]
    pub(crate) fn second_look(mut self) -> Self {
        self.is_second_look = true;
        self
    }

    /// Whether a search is to give up soon, given how to tell that the earlier one failed.
    pub(super) fn is_second_look(&self, has_failed: impl Fn(&Route) -> bool) -> bool {
        self.is_hasty && (self.is_second_look || self.earlier.as_ref().is_some_and(has_failed))
    }

    /// Replays an earlier answer first, which settles it at once if that still arrives.
    /// If it doesn't, the search goes on from as far as it gets, and along the way that it went.
    #[must_use]
    pub fn mending(mut self, earlier: &Route) -> Self {
        self.earlier = Some(earlier.clone());
        self
    }
}
