//! Behaviour trees. A tree decides where to go, and the pilot gets there.

use super::guide::Target;
use super::pilot::Pilot;
use super::waypoints::Waypoints;
use crate::error::Error;
use crate::sim::{Input, State};
use crate::world::{Bounds, Vector};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Success,
    Failure,
    Running,
}

/// What a bot knows in one tick.
pub(crate) struct Senses<'a> {
    pub tick: u64,
    pub own: &'a State,
    pub player: &'a State,
    pub waypoints: &'a Waypoints,
}

/// What a node remembers while it runs. One that sits out a tick starts afresh.
#[derive(Clone, Debug, Default)]
struct Memory {
    last_tick: Option<u64>,
    /// The child, the stop on a patrol, or the ticks waited.
    progress: usize,
    /// The targets still to visit, last first.
    stops: Vec<Target>,
    children: Vec<Memory>,
}

pub(crate) struct Brain {
    tree: Behaviour,
    memory: Memory,
    pub pilot: Pilot,
    /// The action that is running, for the overlay.
    pub doing: &'static str,
}

/// One pass over the tree.
struct Turn<'a> {
    senses: &'a Senses<'a>,
    pilot: &'a Pilot,
    target: Option<Target>,
    doing: &'static str,
}

impl Brain {
    pub fn new(tree: Behaviour, pilot: Pilot) -> Self {
        Self {
            tree,
            memory: Memory::default(),
            pilot,
            doing: "",
        }
    }

    pub fn decide(&mut self, senses: &Senses) -> Result<Input, Error> {
        let mut turn = Turn {
            senses,
            pilot: &self.pilot,
            target: None,
            doing: "",
        };
        if self.pilot.graph.is_complete() {
            turn.run(&self.tree, &mut self.memory);
        }
        let Turn { target, doing, .. } = turn;
        self.doing = doing;
        self.pilot.steer(senses.own, senses.tick, target.as_ref())
    }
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
}

impl Turn<'_> {
    fn run(&mut self, node: &Behaviour, memory: &mut Memory) -> Status {
        let tick = self.senses.tick;
        let own = self.senses.own;
        let player = self.senses.player;
        if memory.last_tick.is_none_or(|last| last + 1 != tick) {
            *memory = Memory::default();
        }
        let holds = |condition: bool| {
            if condition {
                Status::Success
            } else {
                Status::Failure
            }
        };
        let in_zone = |state: &State, zone: u32| {
            holds(
                self.pilot
                    .has_arrived(state, tick, &Target::Zones(vec![zone])),
            )
        };
        let distance = (player.body.position - own.body.position).length();
        let status = match node {
            Behaviour::Sequence(children) => self.sequence(children, memory),
            Behaviour::Selector(children) => {
                memory.children.resize_with(children.len(), Memory::default);
                let mut statuses = children
                    .iter()
                    .zip(&mut memory.children)
                    .map(|(child, memory)| self.run(child, memory));
                statuses
                    .find(|&status| status != Status::Failure)
                    .unwrap_or(Status::Failure)
            }
            Behaviour::Not(child) => {
                memory.children.resize_with(1, Memory::default);
                Some(self.run(child, &mut memory.children[0]))
                    .filter(|&status| status != Status::Running)
                    .map_or(Status::Running, |status| holds(status == Status::Failure))
            }
            Behaviour::PlayerWithin(range) => holds(distance <= *range),
            Behaviour::PlayerInZone(zone) => in_zone(player, *zone),
            Behaviour::InZone(zone) => in_zone(own, *zone),
            Behaviour::Grounded => holds(own.grounded()),
            Behaviour::GoTo(place) => self.go_to(place, memory),
            Behaviour::Chase(range) if distance <= *range => Status::Success,
            Behaviour::Chase(_) => self.chase(memory),
            Behaviour::Flee(range) if distance >= *range => Status::Success,
            Behaviour::Flee(_) => self.flee(memory),
            Behaviour::Patrol(places) => self.patrol(places, memory),
            Behaviour::Wait(seconds)
                if memory.progress >= self.pilot.simulator().ticks(*seconds) as usize =>
            {
                Status::Success
            }
            Behaviour::Wait(_) => {
                memory.progress += 1;
                self.head_for(None, "wait")
            }
        };
        memory.last_tick = (status == Status::Running).then_some(tick);
        status
    }

    /// Actions that are done stay done, but the conditions before the running one are asked again.
    fn sequence(&mut self, children: &[Behaviour], memory: &mut Memory) -> Status {
        memory.children.resize_with(children.len(), Memory::default);
        for (index, child) in children.iter().enumerate() {
            if index >= memory.progress || child.is_condition() {
                match self.run(child, &mut memory.children[index]) {
                    Status::Success => memory.progress = memory.progress.max(index + 1),
                    other => return other,
                }
            }
        }
        Status::Success
    }

    fn head_for(&mut self, target: Option<Target>, doing: &'static str) -> Status {
        if target
            .as_ref()
            .is_some_and(|target| self.pilot.has_given_up(target))
        {
            // The pilot keeps its verdict for as long as it is given the same target.
            self.target = target;
            return Status::Failure;
        }
        self.target = target;
        self.doing = doing;
        Status::Running
    }

    fn go_to(&mut self, place: &Landmark, memory: &mut Memory) -> Status {
        let Senses {
            tick,
            own,
            waypoints,
            ..
        } = *self.senses;
        if memory.last_tick.is_none() {
            let spot = |index: usize| self.pilot.spot_near(waypoints.points[index].1, 0);
            memory.stops = match *place {
                Landmark::Zone(zone) => vec![Target::Zones(vec![zone])],
                Landmark::Point(point) => vec![self.pilot.spot_near(point, 0)],
                Landmark::Waypoint(index) => {
                    let route = waypoints
                        .nearest(own.body.position)
                        .and_then(|nearest| waypoints.route(nearest, index));
                    route
                        .unwrap_or_else(|| vec![index])
                        .into_iter()
                        .rev()
                        .map(spot)
                        .collect()
                }
            };
        }
        while memory
            .stops
            .pop_if(|stop| self.pilot.has_arrived(own, tick, stop))
            .is_some()
        {}
        memory.stops.last().map_or(Status::Success, |stop| {
            self.head_for(Some(stop.clone()), "go to")
        })
    }

    /// A player in the air is chased to where they last stood.
    fn chase(&mut self, memory: &mut Memory) -> Status {
        let Senses { tick, player, .. } = *self.senses;
        let simulator = self.pilot.simulator();
        if player.grounded() {
            let platform = simulator.platform(player);
            memory.stops = vec![Target::Spot {
                point: player.body.position - simulator.scene(tick).offset(platform, 0.0),
                platform,
                radius: 1.0,
            }];
        } else if memory.stops.is_empty() {
            memory
                .stops
                .push(self.pilot.spot_near(player.body.position, tick));
        }
        self.head_for(memory.stops.last().cloned(), "chase")
    }

    fn flee(&mut self, memory: &mut Memory) -> Status {
        let Senses {
            tick, own, player, ..
        } = *self.senses;
        if memory
            .progress
            .is_multiple_of(self.pilot.simulator().ticks(0.75) as usize)
            || memory.stops.is_empty()
        {
            memory.stops = self
                .pilot
                .refuge(own, tick, player.body.position)
                .map_or(std::mem::take(&mut memory.stops), |refuge| vec![refuge]);
        }
        memory.progress += 1;
        self.head_for(memory.stops.last().cloned(), "flee")
    }

    /// Without places, it goes round the level's waypoints, or else to and fro past the spawn. A stop that is out of reach is skipped.
    fn patrol(&mut self, places: &[Landmark], memory: &mut Memory) -> Status {
        let mut places = places.to_vec();
        if places.is_empty() {
            places.extend((0..self.senses.waypoints.points.len()).map(Landmark::Waypoint));
        }
        if places.is_empty() {
            let around = Bounds::around(self.pilot.simulator().level.spawn)
                .grown(self.pilot.simulator().pace());
            places.extend(
                [around.min.x, around.max.x]
                    .map(|x| Landmark::Point(Vector::new(x, around.centre().y))),
            );
        }
        memory.children.resize_with(1, Memory::default);
        if self.run(
            &Behaviour::GoTo(places[memory.progress % places.len()].clone()),
            &mut memory.children[0],
        ) != Status::Running
        {
            memory.progress += 1;
        }
        self.doing = "patrol";
        Status::Running
    }
}
