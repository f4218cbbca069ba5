//! Getting to a target in real time: searching a little in each tick, from where the present plan
//! will have got to.

use super::cache::{Quest, RunningSearch, Workspace};
use super::graph::Links;
use super::plan::Plan;
use crate::ai::explorer::Ending;
use crate::ai::simulator::Simulator;
use crate::ai::target::Target;
use crate::error::Error;
use crate::sim::{Input, World, mix};
use crate::world::tolerance::WORLD_LIMIT;
use crate::world::{Level, Vector};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

/// The rounds of thought that all the minds get in a tick.
pub(super) const MOST_ROUNDS: u32 = 16;
/// Seconds between starting a search and acting on it.
/// After a search that got nowhere, the next has twice as long.
const SHORTEST_LEAD: f64 = 0.1;
/// The doubling stops when a search has had this many seconds of a lone mind's thought,
const THOROUGH_SEARCH: f64 = 3.0;
/// or after this many times.
const MOST_DOUBLINGS: u32 = 8;
/// A search with a longer lead than this is dropped when its target moves.
/// A shorter one is soon over anyway.
const BRIEF_DOUBLINGS: u32 = 2;
/// Seconds of a lone mind's thought that one search gets at most, which bounds the cost of
/// replaying it.
const LONGEST_SEARCH: f64 = 10.0;
/// Seconds by which a place must be nearer the target to be worth going to, when no whole route was
/// found.
const WORTHWHILE_GAIN: f64 = 0.2;

/// What the pilot has made of its target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Progress {
    #[default]
    Undecided,
    /// Looking for a way on from the end of the plan, with this many rounds done.
    Searching { quest: SharedQuest, rounds: u32 },
    /// The plan arrives there.
    Planned(Target),
    /// With the level's switches and driven things as this digest has them.
    OutOfReach { target: Target, level: u64 },
}

/// The copies of a mind share it.
#[derive(Clone, Debug, PartialEq)]
struct SharedQuest(Arc<Quest>);

impl Serialize for SharedQuest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SharedQuest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Arc::new(Quest::deserialize(deserializer)?)))
    }
}

/// What a pilot has to go by in one tick.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub here: &'a World,
    /// The driven things' offsets.
    pub driven: &'a [Vector],
    /// Of thought.
    pub rounds: u32,
    pub links: Links,
}

impl Situation<'_> {
    fn level_digest(&self) -> u64 {
        let switches = self.here.state.switches.flipped.iter().map(u64::from);
        let offsets = self
            .driven
            .iter()
            .flat_map(|offset| [offset.x.to_bits(), offset.y.to_bits()]);
        switches.chain(offsets).fold(0, mix)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pilot {
    pub plan: Plan,
    progress: Progress,
    /// Of the next search's lead.
    doublings: u32,
}

impl Pilot {
    /// Whether it could have come from this level.
    pub fn fits(&self, level: &Level) -> bool {
        let is_in_range = |offset: &Vector| offset.length() <= 4.0 * WORLD_LIMIT;
        let target_fits = match &self.progress {
            Progress::Undecided => true,
            Progress::Searching { quest, .. } => {
                quest.0.target.fits(level) && quest.0.driven.iter().all(is_in_range)
            }
            Progress::Planned(target) | Progress::OutOfReach { target, .. } => target.fits(level),
        };
        target_fits && self.doublings <= MOST_DOUBLINGS
    }

    pub fn is_searching(&self) -> bool {
        matches!(self.progress, Progress::Searching { .. })
    }

    /// It keeps this verdict for as long as it is given the same target, and the level stays as it
    /// is.
    pub fn has_given_up(&self, simulator: &Simulator, target: &Target) -> bool {
        matches!(&self.progress, Progress::OutOfReach { target: lost, .. } if lost.is_near(simulator, target))
    }

    /// Lets it try again for a target that it has given up on.
    pub fn forget_verdict(&mut self) {
        if matches!(self.progress, Progress::OutOfReach { .. }) {
            self.progress = Progress::Undecided;
        }
    }

    /// The input for now. Without a target it finishes any jump and stands.
    /// With one, the graph must have its sections.
    pub fn steer(
        &mut self,
        workspace: &mut Workspace,
        situation: Situation,
        target: Option<&Target>,
    ) -> Result<Input, Error> {
        let here = situation.here;
        if !self.plan.starts_at(here) {
            self.plan = Plan::empty_at(here);
            self.progress = Progress::Undecided;
        }
        if let Some(target) = target {
            self.reconsider(&mut workspace.simulator, situation, target)?;
            self.search_on(workspace, situation)?;
            workspace.simulator.drive(situation.driven);
        } else {
            self.progress = Progress::Undecided;
            self.plan.shorten(&mut workspace.simulator, here, 0)?;
        }
        if self.plan.is_empty() {
            let mut end = here.clone();
            self.plan
                .extend(&mut workspace.simulator, &mut end, &[Input::default()])?;
        }
        Ok(self.plan.advance().unwrap_or_default())
    }

    /// Starts a new search, unless what it has will do for this target.
    fn reconsider(
        &mut self,
        simulator: &mut Simulator,
        situation: Situation,
        target: &Target,
    ) -> Result<(), Error> {
        let here = situation.here;
        let will_do = match &self.progress {
            Progress::Undecided => false,
            Progress::Searching { quest, .. } => {
                quest.0.links == situation.links
                    && (self.doublings <= BRIEF_DOUBLINGS
                        || quest.0.target.is_near(simulator, target))
            }
            Progress::Planned(old) => {
                old.is_near(simulator, target)
                    && (self.plan.len() > 1 || target.holds(simulator, here))
            }
            Progress::OutOfReach { target: old, level } => {
                old.is_near(simulator, target) && *level == situation.level_digest()
            }
        };
        if will_do {
            return Ok(());
        }
        if self.is_searching() {
            self.doublings = 0;
        }
        let lead = SHORTEST_LEAD * f64::from(1 << self.doublings);
        let lead = simulator.ticks(lead) as usize;
        let mut end = self.plan.shorten(simulator, here, lead)?;
        let standing = vec![Input::default(); lead.saturating_sub(self.plan.len())];
        self.plan.extend(simulator, &mut end, &standing)?;
        let quest = Quest {
            target: target.clone(),
            state: end.state,
            tick: end.tick,
            driven: situation.driven.to_vec(),
            links: situation.links,
        };
        self.progress = Progress::Searching {
            quest: SharedQuest(Arc::new(quest)),
            rounds: 0,
        };
        Ok(())
    }

    /// Gives the search, if there is one, this tick's rounds.
    fn search_on(&mut self, workspace: &mut Workspace, situation: Situation) -> Result<(), Error> {
        let Progress::Searching { quest, rounds } = &mut self.progress else {
            return Ok(());
        };
        let most_rounds = workspace.simulator.ticks(LONGEST_SEARCH) * MOST_ROUNDS;
        *rounds = rounds.saturating_add(situation.rounds).min(most_rounds);
        let is_due = self.plan.is_empty();
        if *rounds == 0 && is_due {
            // Its turn has not come within its lead.
            self.doublings = (self.doublings + 1).min(MOST_DOUBLINGS);
            self.progress = Progress::Undecided;
            return Ok(());
        }
        if situation.rounds == 0 && !is_due {
            return Ok(());
        }
        let is_thorough = *rounds >= workspace.simulator.ticks(THOROUGH_SEARCH) * MOST_ROUNDS;
        let Some((finished, simulator)) = workspace.search(&quest.0, *rounds, is_due)? else {
            return Ok(());
        };
        let quest = quest.0.clone();
        if self.take_up(simulator, finished, &quest)? {
            return Ok(());
        }
        match finished.ending {
            // It is too soon to give up, or to think for long.
            _ if quest.links == Links::Walks => {
                self.doublings = (self.doublings + 1).min(BRIEF_DOUBLINGS)
            }
            None if !is_thorough && self.doublings < MOST_DOUBLINGS => self.doublings += 1,
            // With things moving about, the same search may do better a little later.
            None if simulator.has_movers() => {}
            _ => {
                self.progress = Progress::OutOfReach {
                    target: quest.target.clone(),
                    level: situation.level_digest(),
                };
                self.doublings = 0;
            }
        }
        Ok(())
    }

    /// Adds a search's route to the plan, or else its way to a nearer place.
    /// False if it has neither.
    fn take_up(
        &mut self,
        simulator: &mut Simulator,
        finished: &RunningSearch,
        quest: &Quest,
    ) -> Result<bool, Error> {
        let (estimate, resting_place) = finished.explorer.resting_place;
        let worthwhile = finished.baseline - simulator.tuning().rate * WORTHWHILE_GAIN;
        self.progress = Progress::Undecided;
        let node = match finished.ending {
            Some(Ending::Found(node)) => {
                self.progress = Progress::Planned(quest.target.clone());
                self.doublings = 0;
                node
            }
            _ if estimate < worthwhile && resting_place != 0 => resting_place,
            _ => return Ok(false),
        };
        self.plan.extend(
            simulator,
            &mut quest.start(simulator),
            &finished.explorer.tree.inputs(node),
        )?;
        Ok(true)
    }
}
