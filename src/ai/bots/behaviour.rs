//! Behaviour trees. A tree decides where to go, and the pilot gets there.

use super::activity::Activity;
use super::graph::{Graph, Links};
use super::pilot::Pilot;
use super::places::{refuge, spot_near};
use super::waypoints::Waypoints;
use crate::ai::simulator::Simulator;
use crate::ai::target::Target;
use crate::sim::{State, World};
use crate::world::{Bounds, Level, Vector};
use serde::{Deserialize, Serialize};

/// Seconds between one choice of refuge and the next.
const FLEE_INTERVAL: f64 = 0.75;
/// px. How near a chase aims to get to where the player stands.
const CHASE_RADIUS: f64 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Landmark {
    Waypoint(usize),
    Zone(u32),
    Point(Vector),
}

/// Lengths are in px, and times in seconds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Behaviour {
    Sequence(Vec<Behaviour>),
    Selector(Vec<Behaviour>),
    Not(Box<Behaviour>),
    PlayerWithin(f64),
    PlayerInZone(u32),
    InZone(u32),
    Grounded,
    GoTo(Landmark),
    /// Until this near the player.
    Chase(f64),
    /// Until this far from the player.
    Flee(f64),
    Patrol(Vec<Landmark>),
    Wait(f64),
}

impl Behaviour {
    fn is_condition(&self) -> bool {
        match self {
            Self::PlayerWithin(_) | Self::PlayerInZone(_) | Self::InZone(_) | Self::Grounded => {
                true
            }
            Self::Not(inner) => inner.is_condition(),
            Self::Sequence(children) | Self::Selector(children) => {
                children.iter().all(Self::is_condition)
            }
            _ => false,
        }
    }

    /// How many nodes it has, itself included. Nodes are numbered in reading order.
    fn size(&self) -> u32 {
        match self {
            Self::Sequence(children) | Self::Selector(children) => {
                1 + children.iter().map(Self::size).sum::<u32>()
            }
            Self::Not(inner) => 1 + inner.size(),
            // A patrol runs a `GoTo` of its own.
            Self::Patrol(_) => 2,
            _ => 1,
        }
    }
}

/// A bot's tree, and what it asks about.
#[derive(Clone, Copy)]
pub(crate) struct Tree<'a> {
    pub behaviour: &'a Behaviour,
    pub waypoints: &'a Waypoints,
    /// With no player, the conditions about one fail, `chase` fails and `flee` succeeds.
    pub player: Option<&'a State>,
}

/// The bot itself, and what it knows of the level.
pub(super) struct Surroundings<'a> {
    pub simulator: &'a Simulator,
    pub graph: &'a Graph,
    pub links: Links,
    pub pilot: &'a Pilot,
    pub here: &'a World,
}

/// What a tree wants in one tick.
#[derive(Default)]
pub(super) struct Choice {
    pub target: Option<Target>,
    pub activity: Activity,
}

/// The nodes that were left running. Any other node starts afresh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct TreeMemory {
    /// The tick in which they ran.
    tick: u64,
    running: Vec<NodeMemory>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct NodeMemory {
    number: u32,
    /// The child, the stop on a patrol, or the ticks spent.
    progress: usize,
    /// The targets still to visit, last first.
    stops: Vec<Target>,
}

impl NodeMemory {
    fn count(&mut self) {
        self.progress = self.progress.wrapping_add(1);
    }
}

impl TreeMemory {
    /// Whether it could have come from this level.
    pub fn fits(&self, level: &Level) -> bool {
        let mut stops = self.running.iter().flat_map(|node| &node.stops);
        stops.all(|stop| stop.fits(level))
    }

    /// Runs the tree for one tick.
    pub fn run(&mut self, tree: Tree, bot: Surroundings) -> Choice {
        let tick = bot.here.tick;
        if self.tick.wrapping_add(1) != tick {
            self.running.clear();
        }
        let mut turn = Turn {
            tree,
            bot,
            were_running: std::mem::take(&mut self.running),
            running: Vec::new(),
            choice: Choice::default(),
        };
        turn.run(tree.behaviour, 0);
        self.tick = tick;
        self.running = turn.running;
        turn.choice
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Success,
    Failure,
    Running,
}

impl Status {
    fn of(condition: bool) -> Self {
        if condition {
            Self::Success
        } else {
            Self::Failure
        }
    }
}

/// One pass over the tree.
struct Turn<'a> {
    tree: Tree<'a>,
    bot: Surroundings<'a>,
    were_running: Vec<NodeMemory>,
    running: Vec<NodeMemory>,
    choice: Choice,
}

impl Turn<'_> {
    fn run(&mut self, node: &Behaviour, number: u32) -> Status {
        let mut memory = self.recall(number);
        let own = &self.bot.here.state;
        let status = match node {
            Behaviour::Sequence(children) => self.sequence(children, &mut memory),
            Behaviour::Selector(children) => self.selector(children, number),
            Behaviour::Not(child) => match self.run(child, number + 1) {
                Status::Success => Status::Failure,
                Status::Failure => Status::Success,
                Status::Running => Status::Running,
            },
            Behaviour::PlayerWithin(range) => Status::of(self.player_distance() <= *range),
            Behaviour::PlayerInZone(zone) => Status::of(
                self.tree
                    .player
                    .is_some_and(|player| self.is_in_zone(player, *zone)),
            ),
            Behaviour::InZone(zone) => Status::of(self.is_in_zone(own, *zone)),
            Behaviour::Grounded => Status::of(own.grounded()),
            Behaviour::GoTo(landmark) => self.go_to(landmark, &mut memory),
            Behaviour::Chase(range) => self.chase(*range, &mut memory),
            Behaviour::Flee(range) => self.flee(*range, &mut memory),
            Behaviour::Patrol(landmarks) => self.patrol(landmarks, &mut memory),
            Behaviour::Wait(seconds) => self.wait(*seconds, &mut memory),
        };
        if status == Status::Running {
            self.running.push(memory);
        }
        status
    }

    fn recall(&mut self, number: u32) -> NodeMemory {
        match self
            .were_running
            .iter()
            .position(|node| node.number == number)
        {
            Some(index) => self.were_running.swap_remove(index),
            None => NodeMemory {
                number,
                ..NodeMemory::default()
            },
        }
    }

    fn player_distance(&self) -> f64 {
        match self.tree.player {
            Some(player) => (player.body.level_position() - self.bot.here.position()).length(),
            None => f64::INFINITY,
        }
    }

    fn is_in_zone(&self, state: &State, zone: u32) -> bool {
        let simulator = self.bot.simulator;
        let scene = simulator
            .scene(self.bot.here.tick)
            .with_switches(&state.switches);
        scene.is_in_zone(zone, simulator.hull(state), 0.0)
    }

    /// Actions that are done stay done, but the conditions before the running one are asked again.
    fn sequence(&mut self, children: &[Behaviour], memory: &mut NodeMemory) -> Status {
        let mut number = memory.number + 1;
        for (index, child) in children.iter().enumerate() {
            if index >= memory.progress || child.is_condition() {
                match self.run(child, number) {
                    Status::Success => memory.progress = memory.progress.max(index + 1),
                    other => return other,
                }
            }
            number += child.size();
        }
        Status::Success
    }

    fn selector(&mut self, children: &[Behaviour], own_number: u32) -> Status {
        let mut number = own_number + 1;
        for child in children {
            let status = self.run(child, number);
            if status != Status::Failure {
                return status;
            }
            number += child.size();
        }
        Status::Failure
    }

    /// Heads for a node's next stop, or stands if it has none.
    fn head_on(&mut self, memory: &NodeMemory, activity: Activity) -> Status {
        // A lost target is still handed to the pilot, which would otherwise forget that it is lost.
        self.choice.target = memory.stops.last().cloned();
        if let Some(target) = &self.choice.target
            && self.bot.pilot.has_given_up(self.bot.simulator, target)
        {
            return Status::Failure;
        }
        self.choice.activity = activity;
        Status::Running
    }

    fn wait(&mut self, seconds: f64, memory: &mut NodeMemory) -> Status {
        if memory.progress >= self.bot.simulator.ticks(seconds) as usize {
            return Status::Success;
        }
        memory.count();
        self.head_on(memory, Activity::Waiting)
    }

    fn go_to(&mut self, landmark: &Landmark, memory: &mut NodeMemory) -> Status {
        let here = self.bot.here;
        if memory.stops.is_empty() {
            memory.stops = self.stops_to(landmark);
        }
        while let Some(stop) = memory.stops.last() {
            if !stop.holds(self.bot.simulator, here) {
                return self.head_on(memory, Activity::GoingTo);
            }
            memory.stops.pop();
        }
        Status::Success
    }

    /// The stops on the way to a landmark, last first.
    fn stops_to(&self, landmark: &Landmark) -> Vec<Target> {
        // A level's points are written for tick 0.
        let spot = |point| spot_near(self.bot.simulator, self.bot.graph, point, 0);
        match *landmark {
            Landmark::Zone(zone) => vec![Target::Zones(vec![zone])],
            Landmark::Point(point) => vec![spot(point)],
            Landmark::Waypoint(index) => {
                let way = self.tree.waypoints.way_to(self.bot.here.position(), index);
                way.into_iter().rev().map(spot).collect()
            }
        }
    }

    /// A player in the air is chased to where they last stood.
    fn chase(&mut self, range: f64, memory: &mut NodeMemory) -> Status {
        let Some(player) = self.tree.player else {
            return Status::Failure;
        };
        if self.player_distance() <= range {
            return Status::Success;
        }
        let simulator = self.bot.simulator;
        let tick = self.bot.here.tick;
        if player.grounded() {
            let platform = simulator.platform_under(player);
            memory.stops = vec![Target::Spot {
                point: player.body.level_position() - simulator.offset(platform, tick),
                platform,
                radius: CHASE_RADIUS,
            }];
        } else if memory.stops.is_empty() {
            memory.stops = vec![spot_near(
                simulator,
                self.bot.graph,
                player.body.level_position(),
                tick,
            )];
        }
        self.head_on(memory, Activity::Chasing)
    }

    fn flee(&mut self, range: f64, memory: &mut NodeMemory) -> Status {
        let Some(player) = self.tree.player else {
            return Status::Success;
        };
        if self.player_distance() >= range {
            return Status::Success;
        }
        let bot = &self.bot;
        let interval = bot.simulator.ticks(FLEE_INTERVAL) as usize;
        let is_due = memory.progress.is_multiple_of(interval) || memory.stops.is_empty();
        if is_due
            && let Some(refuge) = refuge(
                bot.simulator,
                bot.graph,
                bot.links,
                bot.here,
                player.body.level_position(),
            )
        {
            memory.stops = vec![refuge];
        }
        memory.count();
        self.head_on(memory, Activity::Fleeing)
    }

    /// A stop that is out of reach is skipped.
    fn patrol(&mut self, landmarks: &[Landmark], memory: &mut NodeMemory) -> Status {
        let stop = self.patrol_stop(landmarks, memory.progress);
        if self.run(&Behaviour::GoTo(stop), memory.number + 1) != Status::Running {
            memory.count();
        }
        self.choice.activity = Activity::Patrolling;
        Status::Running
    }

    /// Without landmarks, a patrol goes round the level's waypoints, or else a second's run to each
    /// side of the spawn.
    fn patrol_stop(&self, landmarks: &[Landmark], count: usize) -> Landmark {
        if !landmarks.is_empty() {
            return landmarks[count % landmarks.len()].clone();
        }
        let waypoints = self.tree.waypoints.points.len();
        if waypoints > 0 {
            return Landmark::Waypoint(count % waypoints);
        }
        let simulator = self.bot.simulator;
        let beat = Bounds::around(simulator.level.spawn).grown(simulator.pace);
        let x = if count.is_multiple_of(2) {
            beat.min.x
        } else {
            beat.max.x
        };
        Landmark::Point(Vector::new(x, beat.centre().y))
    }
}
