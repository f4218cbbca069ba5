//! Everything about a bot or an autopilot that changes, as one value.

use super::activity::{Activity, Destination};
use super::behaviour::{Surroundings, Tree, TreeMemory};
use super::cache::{MindCache, Thinker, Workspace, region_round};
use super::graph::Links;
use super::imagining::roamers_offsets;
use super::pilot::{MOST_ROUNDS, Pilot, Situation};
use super::places::spot_near;
use crate::ai::target::Target;
use crate::error::Error;
use crate::sim::{Input, State, World};
use crate::world::tolerance::WORLD_LIMIT;
use crate::world::{Bounds, Level, Moment, Vector};

use serde::{Deserialize, Serialize};

/// Seconds for which a mind stands waiting for its graph.
/// Then it sets off without the jumps, and shares its thought with the building.
const GRAPH_WAIT: f64 = 0.25;

/// How the minds share a tick's thought, so that ten bots cost little more than one.
#[derive(Clone, Copy)]
pub(crate) struct Crowd {
    /// The actor whose search gets all of this tick's thought.
    pub turn: u64,
    /// How many graphs they need: one for each character in each region.
    pub graphs: u32,
}

/// What the AI remembers about one character.
/// Put back a copy, and it makes the same decisions again.
///
/// It is cheap to clone, and any value that deserialises is safe: one that doesn't fit its level
/// starts afresh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mind {
    /// What the graph is built round: where it made its first decision.
    origin: Option<Vector>,
    /// The rounds that it has spent on the graph.
    graph_rounds: u32,
    errand: Option<Errand>,
    memory: TreeMemory,
    pilot: Pilot,
    activity: Activity,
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

    /// Forgets all but its destination.
    /// Call it when the character, its running scripts, the tree or the level change.
    pub fn restart(&mut self) {
        let mut errand = self.errand.take();
        *self = Self::default();
        if let Some(errand) = &mut errand {
            errand.target = None;
            self.activity = Activity::GoingTo;
        }
        self.errand = errand;
    }

    /// Where it was sent, until it arrives or gives up. [`activity`](Self::activity) then says
    /// which.
    pub fn destination(&self) -> Option<&Destination> {
        self.errand.as_ref().map(|errand| &errand.destination)
    }

    /// Of its graph, once it has made a decision.
    pub fn region(&self, level: &Level) -> Option<Bounds> {
        self.origin.map(|origin| region_round(level, origin))
    }

    pub fn is_searching(&self) -> bool {
        self.pilot.is_searching()
    }

    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// The character's position before each input that is planned.
    pub fn path(&self) -> impl Iterator<Item = [f64; 2]> {
        self.pilot.plan.path()
    }

    /// The place to stand that a [`Destination::Point`] has turned out to mean, as it is at `tick`.
    pub fn spot(&self, cache: &MindCache, id: u64, tick: u64) -> Option<[f64; 2]> {
        let simulator = &cache.workspace_of(id)?.simulator;
        let target = self.errand.as_ref()?.target.as_ref()?;
        let (point, platform) = target.spot().filter(|_| target.fits(&simulator.level))?;
        Some((point + simulator.offset(platform, tick)).into())
    }

    /// The input for the tick that starts at `moment`. Call it once in every tick in which the AI
    /// is in charge: for a bot, with its tree, and for any other character while it has a
    /// [`destination`](Self::destination).
    ///
    /// # Errors
    /// If a script fails in a tick that was only imagined. The mind is then unchanged.
    pub fn decide(
        &mut self,
        cache: &mut MindCache,
        thinker: Thinker,
        moment: Moment,
        state: &State,
        tree: Option<Tree>,
        crowd: Crowd,
    ) -> Result<Input, Error> {
        let mut next = self.clone();
        if !next.fits(moment.level) {
            next.restart();
        }
        let origin = *next.origin.get_or_insert(state.body.level_position());
        let input = cache.with(thinker, origin, |workspace| {
            let driven = &roamers_offsets(moment);
            workspace.simulator.drive(driven);
            let here = workspace.simulator.world(state, moment.tick);
            let mut situation = Situation {
                here: &here,
                driven,
                rounds: if crowd.turn == thinker.id {
                    MOST_ROUNDS
                } else {
                    0
                },
                links: Links::All,
            };
            match next.build_graph(workspace, crowd)? {
                None => {
                    workspace.simulator.drive(situation.driven);
                    return next.pilot.steer(workspace, situation, None);
                }
                Some(Links::Walks) => {
                    situation.links = Links::Walks;
                    situation.rounds /= 2;
                }
                Some(Links::All) => {}
            }
            next.think(workspace, situation, tree)
        })?;
        *self = next;
        Ok(input)
    }

    /// Builds a tick's worth more of [`MindCache::graph`], and says whether it is complete.
    /// No decision depends on this.
    pub fn explore(
        &self,
        cache: &mut MindCache,
        thinker: Thinker,
        state: &State,
    ) -> Result<bool, Error> {
        let kept = cache
            .workspace_of(thinker.id)
            .map(|workspace| workspace.origin);
        let origin = self.origin.or(kept).unwrap_or(state.body.level_position());
        cache.with(thinker, origin, |workspace| {
            Ok(workspace.build_graph(workspace.graph_rounds + MOST_ROUNDS)? == Some(Links::All))
        })
    }

    fn fits(&self, level: &Level) -> bool {
        let target = self
            .errand
            .as_ref()
            .and_then(|errand| errand.target.as_ref());
        target.is_none_or(|target| target.fits(level))
            && self
                .origin
                .is_none_or(|origin| origin.length() <= 4.0 * WORLD_LIMIT)
            && self.memory.fits(level)
            && self.pilot.fits(level)
    }

    /// Spends this tick's share on the graph, and returns the links to go by, or `None` to wait.
    fn build_graph(
        &mut self,
        workspace: &mut Workspace,
        crowd: Crowd,
    ) -> Result<Option<Links>, Error> {
        let share = (MOST_ROUNDS / crowd.graphs.max(1)).max(1);
        let has_waited = self.graph_rounds >= workspace.simulator.ticks(GRAPH_WAIT) * share;
        let has_set_off = has_waited && workspace.build_graph(self.graph_rounds)?.is_some();
        self.graph_rounds = self.graph_rounds.saturating_add(if has_set_off {
            share.div_ceil(2)
        } else {
            share
        });
        let links = workspace.build_graph(self.graph_rounds)?;
        if links == Some(Links::All) {
            self.graph_rounds = workspace.graph_rounds;
            return Ok(links);
        }
        Ok(links.filter(|_| has_set_off))
    }

    fn think(
        &mut self,
        workspace: &mut Workspace,
        situation: Situation,
        tree: Option<Tree>,
    ) -> Result<Input, Error> {
        let here = situation.here;
        workspace.simulator.drive(situation.driven);
        let mut target = None;
        if self.errand.is_some() {
            target = self.run_errand(workspace, here);
        } else if let Some(tree) = tree {
            let surroundings = Surroundings {
                simulator: &workspace.simulator,
                graph: &workspace.graph,
                links: situation.links,
                pilot: &self.pilot,
                here,
            };
            let choice = self.memory.run(tree, surroundings);
            self.activity = choice.activity;
            target = choice.target;
        }
        self.pilot.steer(workspace, situation, target.as_ref())
    }

    /// The errand's target, if it has one in this level.
    /// The errand ends here once it is done or hopeless.
    fn run_errand(&mut self, workspace: &Workspace, here: &World) -> Option<Target> {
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
            Some(target) if target.holds(simulator, here) => Activity::Arrived,
            Some(target) if !self.pilot.has_given_up(simulator, target) => {
                self.errand = Some(errand);
                Activity::GoingTo
            }
            _ => Activity::GaveUp,
        };
        target
    }
}
