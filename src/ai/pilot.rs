//! Getting to a target in real time: searching a little in each tick, from where the present plan will have got to.

use super::cache::{RunningSearch, SearchRequest, Workspace};
use super::plan::Plan;
use super::search::{Ending, RestingPlace};
use super::simulator::{Simulator, TimedState};
use super::target::Target;
use crate::error::Error;
use crate::sim::Input;
use crate::world::Level;
use serde::{Deserialize, Serialize};

/// Seconds between starting a search and acting on it. After a search that got nowhere, the next has twice as long.
const SHORTEST_LEAD: f64 = 0.1;
/// This makes the longest lead 3.2 s.
const MOST_DOUBLINGS: u32 = 5;
/// A search with a longer lead than this is dropped when its target moves. A shorter one is soon over anyway.
const BRIEF_DOUBLINGS: u32 = 2;
/// Seconds for which one search goes on at most, which bounds the cost of replaying it.
const LONGEST_SEARCH: f64 = 10.0;
/// A search may be refined this many times before the target counts as out of reach.
const FINEST_PASS: u32 = 1;
/// Seconds by which a place must be nearer the target to be worth going to, when no whole route was found.
const WORTHWHILE_GAIN: f64 = 0.2;

/// What the pilot has made of its target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Progress {
    #[default]
    Undecided,
    /// Looking for a way on from the end of the plan, with this many rounds done.
    Searching {
        target: Target,
        rounds: u32,
    },
    /// The plan arrives there.
    Planned(Target),
    OutOfReach(Target),
}

/// How hard the next search tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Effort {
    /// Of the lead.
    doublings: u32,
    pass: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pilot {
    pub plan: Plan,
    progress: Progress,
    effort: Effort,
}

impl Pilot {
    /// Whether it could have come from this level.
    pub fn fits(&self, level: &Level) -> bool {
        let target_fits = match &self.progress {
            Progress::Undecided => true,
            Progress::Searching { target, .. }
            | Progress::Planned(target)
            | Progress::OutOfReach(target) => target.fits(level),
        };
        target_fits && self.effort.doublings <= MOST_DOUBLINGS && self.effort.pass <= FINEST_PASS
    }

    /// It keeps this verdict for as long as it is given the same target.
    pub fn has_given_up(&self, simulator: &Simulator, target: &Target) -> bool {
        matches!(&self.progress, Progress::OutOfReach(lost) if lost.is_near(simulator, target))
    }

    /// Lets it try again for a target that it has given up on.
    pub fn forget_verdict(&mut self) {
        if matches!(self.progress, Progress::OutOfReach(_)) {
            self.progress = Progress::Undecided;
        }
    }

    /// The input for `here`. Without a target it finishes any jump and stands. With one, the graph must be complete.
    pub fn steer(
        &mut self,
        workspace: &mut Workspace,
        here: &TimedState,
        target: Option<&Target>,
    ) -> Result<Input, Error> {
        if !self.plan.starts_at(here) {
            self.plan = Plan::empty_at(here);
            self.progress = Progress::Undecided;
        }
        if let Some(target) = target {
            self.reconsider(&mut workspace.simulator, here, target)?;
            self.search_on(workspace, here)?;
        } else {
            self.progress = Progress::Undecided;
            self.plan.shorten(&mut workspace.simulator, here, 0)?;
        }
        if self.plan.is_empty() {
            let mut end = *here;
            self.plan
                .extend(&mut workspace.simulator, &mut end, &[Input::default()])?;
        }
        Ok(self.plan.advance().unwrap_or_default())
    }

    /// Starts a new search, unless what it has will do for this target.
    fn reconsider(
        &mut self,
        simulator: &mut Simulator,
        here: &TimedState,
        target: &Target,
    ) -> Result<(), Error> {
        let will_do = match &self.progress {
            Progress::Undecided => false,
            Progress::Searching { target: old, .. } => {
                self.effort.doublings <= BRIEF_DOUBLINGS || old.is_near(simulator, target)
            }
            Progress::Planned(old) => {
                old.is_near(simulator, target)
                    && (self.plan.len() > 1 || target.holds(simulator, &here.state, here.tick))
            }
            Progress::OutOfReach(old) => old.is_near(simulator, target),
        };
        if will_do {
            return Ok(());
        }
        if matches!(self.progress, Progress::Searching { .. }) {
            self.effort = Effort::default();
        }
        let lead = SHORTEST_LEAD * f64::from(1 << self.effort.doublings);
        let lead = simulator.ticks(lead) as usize;
        let mut end = self.plan.shorten(simulator, here, lead)?;
        let standing = vec![Input::default(); lead.saturating_sub(self.plan.len())];
        self.plan.extend(simulator, &mut end, &standing)?;
        self.progress = Progress::Searching {
            target: target.clone(),
            rounds: 0,
        };
        Ok(())
    }

    /// Gives the search, if there is one, another round.
    fn search_on(&mut self, workspace: &mut Workspace, here: &TimedState) -> Result<(), Error> {
        let Progress::Searching { target, rounds } = &mut self.progress else {
            return Ok(());
        };
        let most_rounds = workspace.simulator.ticks(LONGEST_SEARCH);
        *rounds = rounds.saturating_add(1).min(most_rounds);
        let request = SearchRequest {
            here,
            plan: &self.plan,
            target,
            pass: self.effort.pass,
            rounds: *rounds,
        };
        match workspace.search(&request)? {
            Some((finished, simulator)) => self.act_on(simulator, finished),
            None => Ok(()),
        }
    }

    fn act_on(&mut self, simulator: &mut Simulator, finished: &RunningSearch) -> Result<(), Error> {
        let search = &finished.search;
        let target = search.rules.guide.target.clone();
        let mut end = finished.root;
        if let Some(Ending::Found(node)) = finished.ending {
            self.progress = Progress::Planned(target);
            self.effort = Effort::default();
            return self.plan.extend(simulator, &mut end, &search.inputs(node));
        }
        self.progress = Progress::Undecided;
        let RestingPlace { estimate, node } = search.resting_place;
        if estimate < finished.baseline - simulator.character.tuning.rate * WORTHWHILE_GAIN {
            return self.plan.extend(simulator, &mut end, &search.inputs(node));
        }
        match finished.ending {
            Some(Ending::Exhausted) if self.effort.pass < FINEST_PASS => self.effort.pass += 1,
            None if self.effort.doublings < MOST_DOUBLINGS => self.effort.doublings += 1,
            // With platforms about, the same search may do better a little later.
            None if simulator.has_moving_platforms() => self.effort.pass = 0,
            _ => {
                self.progress = Progress::OutOfReach(target);
                self.effort = Effort::default();
            }
        }
        Ok(())
    }
}
