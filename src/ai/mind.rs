//! Everything about a bot or an autopilot that changes, as one value.

use super::activity::{Activity, Destination};
use super::behaviour::{Surroundings, Tree, TreeMemory};
use super::cache::{MindCache, Workspace};
use super::pilot::Pilot;
use super::places::spot_near;
use super::simulator::TimedState;
use super::target::Target;
use crate::error::Error;
use crate::sim::{Character, Input, State};
use crate::world::{Level, Moment};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

/// What the AI remembers about one character. Put back a copy, and it makes the same decisions again.
///
/// It is cheap to clone, and any value that deserialises is safe: one that doesn't fit its level starts afresh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mind {
    /// The state that the graph is built from: that of the first decision.
    origin: Option<Origin>,
    /// The rounds that it has spent on the graph.
    graph_rounds: u32,
    errand: Option<Errand>,
    memory: TreeMemory,
    pilot: Pilot,
    activity: Activity,
}

/// A state that the copies of a mind share.
#[derive(Clone, Debug, PartialEq)]
struct Origin(Arc<State>);

impl Serialize for Origin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Origin {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Arc::new(State::deserialize(deserializer)?)))
    }
}

/// Where it has been sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Errand {
    destination: Destination,
    /// When it was sent. A point over a moving platform means the platform that was there then.
    tick: u64,
    /// The destination in this level's terms, once there is a graph.
    target: Option<Target>,
}

impl Mind {
    /// Heads for a destination, ahead of any tree, until it arrives or gives up.
    ///
    /// # Errors
    /// If the level has no such zone, or the point is not finite. The mind is then unchanged.
    pub fn send(&mut self, destination: Destination, moment: Moment) -> Result<(), Error> {
        Target::of(&destination, moment.level)?;
        self.errand = Some(Errand {
            destination,
            tick: moment.tick,
            target: None,
        });
        self.pilot.forget_verdict();
        self.activity = Activity::GoingTo;
        Ok(())
    }

    /// Forgets its destination. A bot goes back to its tree.
    pub fn stop(&mut self) {
        if self.errand.take().is_some() {
            self.pilot = Pilot::default();
        }
        self.activity = Activity::Idle;
    }

    /// Forgets all but its destination. Call it when the character, its running scripts, the tree or the level change.
    pub fn restart(&mut self) {
        let mut errand = self.errand.take();
        *self = Self::default();
        if let Some(errand) = &mut errand {
            errand.target = None;
            self.activity = Activity::GoingTo;
        }
        self.errand = errand;
    }

    /// Where it was sent, until it arrives or gives up. [`activity`](Self::activity) then says which.
    pub fn destination(&self) -> Option<&Destination> {
        self.errand.as_ref().map(|errand| &errand.destination)
    }

    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// The character's position before each input that is planned.
    pub fn path(&self) -> impl Iterator<Item = [f64; 2]> {
        self.pilot.plan.path()
    }

    /// The place to stand that a [`Destination::Point`] has turned out to mean, as it is at `tick`.
    pub fn spot(&self, cache: &MindCache, tick: u64) -> Option<[f64; 2]> {
        let simulator = &cache.workspace()?.simulator;
        let target = self.errand.as_ref()?.target.as_ref()?;
        match *target {
            Target::Spot {
                point, platform, ..
            } if target.fits(&simulator.level) => {
                let spot = point + simulator.offset(platform, tick);
                Some([spot.x, spot.y])
            }
            _ => None,
        }
    }

    /// The input for the tick that starts at `moment`. Call it once in every tick in which the AI is in charge: for a
    /// bot, with its tree, and for any other character while it has a [`destination`](Self::destination).
    ///
    /// # Errors
    /// If a script fails in a tick that was only imagined. The mind is then unchanged.
    pub fn decide(
        &mut self,
        cache: &mut MindCache,
        character: &Character,
        moment: Moment,
        state: &State,
        tree: Option<Tree>,
    ) -> Result<Input, Error> {
        let mut next = self.clone();
        if !next.fits(moment.level) {
            next.restart();
        }
        let here = TimedState {
            state: *state,
            tick: moment.tick,
        };
        let origin = next
            .origin
            .get_or_insert_with(|| Origin(Arc::new(*state)))
            .clone();
        let input = cache.with(character, moment.level, &origin.0, |workspace| {
            next.think(workspace, &here, tree)
        })?;
        *self = next;
        Ok(input)
    }

    /// Builds a tick's worth more of [`MindCache::graph`], and says whether it is complete. No decision depends on this.
    pub fn explore(
        &self,
        cache: &mut MindCache,
        character: &Character,
        level: &Level,
        state: &State,
    ) -> Result<bool, Error> {
        let origin = match (&self.origin, cache.workspace()) {
            (Some(origin), _) => *origin.0,
            (None, Some(workspace)) if workspace.simulator.runs(character, level) => {
                workspace.origin
            }
            (None, _) => *state,
        };
        cache.with(character, level, &origin, |workspace| {
            workspace.build_graph(workspace.graph_rounds + 1)
        })
    }

    fn fits(&self, level: &Level) -> bool {
        let target = self
            .errand
            .as_ref()
            .and_then(|errand| errand.target.as_ref());
        target.is_none_or(|target| target.fits(level))
            && self.memory.fits(level)
            && self.pilot.fits(level)
    }

    fn think(
        &mut self,
        workspace: &mut Workspace,
        here: &TimedState,
        tree: Option<Tree>,
    ) -> Result<Input, Error> {
        self.graph_rounds = self.graph_rounds.saturating_add(1);
        if !workspace.build_graph(self.graph_rounds)? {
            return self.pilot.steer(workspace, here, None);
        }
        self.graph_rounds = workspace.graph_rounds;

        let mut target = None;
        if self.errand.is_some() {
            target = self.run_errand(workspace, here);
        } else if let Some(tree) = tree {
            let surroundings = Surroundings {
                simulator: &workspace.simulator,
                graph: &workspace.graph,
                pilot: &self.pilot,
                here,
            };
            let choice = self.memory.run(tree, surroundings);
            self.activity = choice.activity;
            target = choice.target;
        }
        self.pilot.steer(workspace, here, target.as_ref())
    }

    /// The errand's target, if it has one in this level. The errand ends here once it is done or hopeless.
    fn run_errand(&mut self, workspace: &Workspace, here: &TimedState) -> Option<Target> {
        let simulator = &workspace.simulator;
        let mut errand = self.errand.take()?;
        if errand.target.is_none() {
            errand.target = match Target::of(&errand.destination, &simulator.level) {
                Ok(Target::Spot { point, .. }) => {
                    Some(spot_near(simulator, &workspace.graph, point, errand.tick))
                }
                Ok(zones) => Some(zones),
                // A reload has taken the zone away.
                Err(_) => None,
            };
        }
        let target = errand.target.clone();
        self.activity = match &target {
            Some(target) if target.holds(simulator, &here.state, here.tick) => Activity::Arrived,
            Some(target) if !self.pilot.has_given_up(simulator, target) => {
                self.errand = Some(errand);
                Activity::GoingTo
            }
            _ => Activity::GaveUp,
        };
        target
    }
}
