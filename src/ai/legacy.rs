//! The shapes that `app` and `cli` still call. Delete this file once they run on `Game`.

use super::cache::MindCache;
use super::graph::Graph;
use super::guide::Target;
use super::simulator::TimedState;
use super::{Behaviour, Mind, Tree, Waypoints};
pub(crate) use super::{RouteStatus as Status, simulator::Simulator};
use crate::error::Error;
use crate::sim::{Character, Input, State, Tape};
use crate::world::{Level, Vector};

pub(crate) const DEFAULT_BUDGET: u64 = super::Question::DEFAULT_BUDGET;

pub(crate) struct Question<'a> {
    pub goal: Option<&'a str>,
    pub budget: u64,
    pub min_window: u64,
}

#[derive(serde::Serialize)]
pub(crate) struct RatedJump {
    pub tick: u64,
    pub window: u64,
    #[serde(flatten)]
    pub position: Vector,
}

pub(crate) struct Reach {
    pub status: Status,
    pub tape: Tape,
    pub jumps: Vec<RatedJump>,
    pub simulated_ticks: u64,
    pub closest: (f64, Vector),
    pub reached: Vec<Vector>,
    route: super::Route,
}

impl Reach {
    pub fn has_route(&self) -> bool {
        self.route.arrives()
    }
    pub fn tightest(&self) -> u64 {
        self.route.tightest().unwrap_or(u64::MAX)
    }
    pub fn summary(&self, _: f64) -> String {
        self.route.to_string()
    }
}

fn vector([x, y]: [f64; 2]) -> Vector {
    Vector::new(x, y)
}

pub(crate) fn reach(
    simulator: &mut Simulator,
    start: &State,
    question: Question,
    progress: impl FnMut(u64, f64),
) -> Result<Reach, Error> {
    let question = super::Question {
        goal: question.goal.map(Into::into),
        budget: question.budget,
        min_window: question.min_window,
    };
    let route = super::reach(
        &simulator.character,
        simulator.level.at(0),
        start,
        &question,
        progress,
    )?;
    Ok(Reach {
        status: route.status,
        tape: route.inputs.iter().copied().collect(),
        jumps: route
            .jumps
            .iter()
            .map(|jump| RatedJump {
                tick: jump.tick,
                window: jump.window,
                position: vector(jump.position),
            })
            .collect(),
        simulated_ticks: route.simulated_ticks,
        closest: (route.closest.distance, vector(route.closest.position)),
        reached: route.reached.iter().copied().map(vector).collect(),
        route,
    })
}

pub(crate) struct Senses<'a> {
    pub tick: u64,
    pub own: &'a State,
    pub player: &'a State,
    pub waypoints: &'a Waypoints,
}

pub(crate) struct Brain {
    tree: Behaviour,
    pub pilot: Pilot,
    pub doing: super::Activity,
}

impl Brain {
    pub fn new(tree: Behaviour, pilot: Pilot) -> Self {
        Self {
            tree,
            pilot,
            doing: Default::default(),
        }
    }

    pub fn decide(&mut self, senses: &Senses) -> Result<Input, Error> {
        let Pilot {
            mind,
            cache,
            simulator,
            ..
        } = &mut self.pilot;
        let tree = Tree {
            behaviour: &self.tree,
            waypoints: senses.waypoints,
            player: Some(senses.player),
        };
        let input = mind.decide(
            cache,
            &simulator.character,
            simulator.level.at(senses.tick),
            senses.own,
            Some(tree),
        );
        self.doing = mind.activity();
        input
    }
}

pub(crate) struct Pilot {
    mind: Mind,
    cache: MindCache,
    simulator: Simulator,
    origin: State,
    pilot: super::pilot::Pilot,
    empty: Graph,
}

impl Pilot {
    pub fn new(character: &Character, level: &Level, state: &State) -> Self {
        let simulator = Simulator::new(character, level);
        let empty = Graph::new(
            &simulator,
            state,
            crate::world::Bounds::around([state.body.position]),
        );
        Self {
            mind: Mind::default(),
            cache: MindCache::default(),
            simulator,
            origin: *state,
            pilot: Default::default(),
            empty,
        }
    }
    pub fn graph(&self) -> &Graph {
        self.cache
            .workspace()
            .map_or(&self.empty, |workspace| &workspace.graph)
    }
    pub fn survey(&mut self) -> Result<bool, Error> {
        self.mind.explore(
            &mut self.cache,
            &self.simulator.character,
            &self.simulator.level,
            &self.origin,
        )
    }
    pub fn steer(
        &mut self,
        state: &State,
        tick: u64,
        target: Option<&Target>,
    ) -> Result<Input, Error> {
        let ready = self.survey()?;
        self.cache.with(
            &self.simulator.character,
            &self.simulator.level,
            &self.origin,
            |workspace| {
                self.pilot.steer(
                    workspace,
                    &TimedState {
                        state: *state,
                        tick,
                    },
                    target.filter(|_| ready),
                )
            },
        )
    }
    pub fn has_arrived(&self, state: &State, tick: u64, target: &Target) -> bool {
        target.holds(&self.simulator, state, tick)
    }
    pub fn has_given_up(&self, target: &Target) -> bool {
        self.pilot.has_given_up(&self.simulator, target)
    }
    pub fn path(&self) -> impl Iterator<Item = Vector> {
        self.mind.path().chain(self.pilot.plan.path()).map(vector)
    }
    pub fn spot_near(&self, point: Vector, tick: u64) -> Target {
        super::places::spot_near(&self.simulator, self.graph(), point, tick)
    }
}
