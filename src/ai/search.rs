//! A resumable weighted A* over real states, at one resolution.
//!
//! The estimate can mislead, as when the way to the goal begins by fetching an upgrade. So three queues take turns:
//! the best states, the best states on the ground, and the states in the least visited regions.

use super::graph::Graph;
use super::guide::{Guide, Target};
use super::key::{Key, Resolution, Table};
use super::simulator::{Simulator, TimedState};
use crate::error::Error;
use crate::script::{Field, Slot};
use crate::sim::{Body, Button, Input, State, TickEvent};
use crate::world::{Bounds, Face, Vector};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const GREED: f64 = 2.0;
/// Seconds that a press costs. With air time costing `GREED` times as much too, a hop never looks better than a walk.
const PRESS_COST: f64 = 0.1;
/// Seconds by which a new way to a known state must be cheaper.
const WORTH_REOPENING: f64 = 0.25;
/// A step that changes too little to tell is repeated, up to this many times.
const MOST_REPEATS: u32 = 24;
/// About 500 MB.
const MOST_WAITING: usize = 1_500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Found(u32),
    Exhausted,
    OutOfMemory,
}

/// Some ticks of one input. Jump is let go for the first `gap` of them, to press it again.
#[derive(Clone, Copy, PartialEq)]
struct Move {
    input: Input,
    gap: u32,
}

struct Node {
    parent: u32,
    made: Move,
    ticks: u32,
    /// Until the node is expanded.
    waiting: Option<Box<Waiting>>,
}

/// A state without its unused room, and what the search knows of it.
struct Waiting {
    body: Body,
    slots: Box<[Slot]>,
    whole: Option<Box<State>>,
    tick: u64,
    key: Key,
    cost: f64,
    /// The estimate, less the straight line. A state in the air inherits this from its take-off.
    detour: f64,
}

/// Where a move led.
struct Outcome {
    at: TimedState,
    ticks: u32,
    cost: f64,
    key: Key,
    reads: u64,
    arrived: bool,
    lost: bool,
}

/// What keeps a search from the tight jumps of an earlier route.
#[derive(Clone, Default)]
pub(super) struct Caution {
    /// Ticks for which jump is let go before it is pressed again.
    pub gap: u32,
    /// No jump may take off within a cell of these.
    pub banned: Vec<Vector>,
}

pub(super) struct Search {
    pub caution: Caution,
    pub guide: Guide,
    pub resolution: Resolution,
    nodes: Vec<Node>,
    queues: [BinaryHeap<Reverse<(u64, u32)>>; 3],
    turn: usize,
    waiting: usize,
    cheapest: Table<f32>,
    variants: Table<u16>,
    visits: Table<u32>,
    /// Nothing outside this can come back to the level.
    limits: Bounds,
    /// One position in each region reached.
    pub reached: Vec<Vector>,
    /// The distance, node and position of the nearest approach.
    pub closest: (f64, u32, Vector),
    /// The estimate and node of the most promising place to stop, for a bot that is out of time.
    pub resting_place: (f64, u32),
}

impl Search {
    pub fn new(
        simulator: &Simulator,
        graph: &Graph,
        target: Target,
        start: &TimedState,
        pass: u32,
    ) -> Self {
        let tuning = &simulator.character.tuning;
        let position = start.state.body.position;
        let guide = Guide::new(simulator, graph, target, start.tick);
        let resolution = Resolution::new(simulator, pass);
        let margin = 2.0 * (tuning.jump.height + tuning.height);
        let mut limits = simulator
            .level
            .bounds
            .union(Bounds::around([position]))
            .grown(margin.max(simulator.pace()));
        limits.max.y += 8.0 * margin;
        let estimate = guide
            .on_ground(simulator, graph, start)
            .unwrap_or(f64::from(u32::MAX));
        let detour = guide
            .on_ground(simulator, graph, start)
            .map_or(0.0, |estimate| estimate - guide.straight(simulator, start));
        let mut search = Self {
            closest: (
                guide.way(simulator, position, start.tick).length(),
                0,
                position,
            ),
            resting_place: (estimate, 0),
            caution: Caution::default(),
            guide,
            resolution,
            nodes: Vec::new(),
            queues: Default::default(),
            turn: 0,
            waiting: 0,
            cheapest: Table::default(),
            variants: Table::default(),
            visits: Table::default(),
            limits,
            reached: Vec::new(),
        };
        let root = Outcome {
            at: *start,
            ticks: 0,
            cost: 0.0,
            key: resolution.key(simulator, start, false),
            reads: 0,
            arrived: false,
            lost: false,
        };
        search.add(
            simulator,
            0,
            Move {
                input: Input::default(),
                gap: 0,
            },
            &root,
            detour,
        );
        search
    }

    /// Searches on until `simulator` has simulated `deadline` ticks in all.
    pub fn work(
        &mut self,
        simulator: &mut Simulator,
        graph: &Graph,
        deadline: u64,
    ) -> Result<Option<Ending>, Error> {
        while simulator.simulated < deadline {
            if self.waiting == 0 || self.waiting > MOST_WAITING {
                return Ok(Some(if self.waiting == 0 {
                    Ending::Exhausted
                } else {
                    Ending::OutOfMemory
                }));
            }
            self.turn += 1;
            let Some(Reverse((_, index))) = self.queues[[0, 1, 0, 2][self.turn % 4]].pop() else {
                continue;
            };
            let Some(node) = self.nodes[index as usize].waiting.take() else {
                continue;
            };
            self.waiting -= 1;
            if let Some(found) = self.expand(simulator, graph, index, &node)? {
                return Ok(Some(Ending::Found(found)));
            }
        }
        Ok(None)
    }

    /// The inputs from the start to a node.
    pub fn inputs(&self, mut index: u32) -> Vec<Input> {
        let mut inputs = Vec::new();
        while index != 0 {
            let node = &self.nodes[index as usize];
            inputs.extend((0..node.ticks).rev().map(|tick| node.made.at(tick)));
            index = node.parent;
        }
        inputs.reverse();
        inputs
    }

    /// Tries each direction with and without jump, and then whatever else the scripts turn out to read.
    fn expand(
        &mut self,
        simulator: &mut Simulator,
        graph: &Graph,
        index: u32,
        node: &Waiting,
    ) -> Result<Option<u32>, Error> {
        let mut start = TimedState {
            state: node.whole.as_deref().copied().unwrap_or_else(State::blank),
            tick: node.tick,
        };
        start.state.body = node.body;
        start.state.slots[..node.slots.len()].copy_from_slice(&node.slots);
        let holding = node.body.buttons & Button::Jump.bit() != 0;
        let on_one_way = node
            .body
            .ground
            .is_some_and(|face| simulator.scene(node.tick).edge(face).one_way);
        let scripted = !simulator.character.scripts.list.is_empty();

        let only_runs = self.is_on_open_floor(simulator, &start);
        let gap = (self.resolution.step_ticks / 2)
            .max(self.caution.gap)
            .max(1);

        for way in [1.0, -1.0, 0.0] {
            let plain = Move {
                input: Input::default().stick(way, 0.0),
                gap: 0,
            };
            let mut moves = vec![
                plain,
                Move {
                    input: plain.input.jump(true),
                    gap: 0,
                },
            ];
            moves.extend(holding.then_some(Move { gap, ..moves[1] }));
            moves.extend((on_one_way && way == 0.0).then_some(Move {
                input: Input::default().stick(0.0, -1.0).jump(true),
                gap: u32::from(holding),
            }));
            moves.truncate(if only_runs { 1 } else { usize::MAX });
            let mut results: Vec<(Body, u64)> = Vec::new();
            let mut next = 0;
            while let Some(&made) = moves.get(next) {
                let outcome = self.step(simulator, &start, node.key, node.cost, made)?;
                for variant in made.variants(if only_runs { 0 } else { outcome.reads }) {
                    moves.extend((!moves.contains(&variant)).then_some(variant));
                }
                // A button that changes nothing is dropped, but a script may be waiting on a jump that is still held.
                let state = &outcome.at.state;
                let result = (
                    Body {
                        buttons: 0,
                        buffer: 0,
                        ..state.body
                    },
                    state.slots[..node.slots.len()]
                        .iter()
                        .fold(outcome.at.tick, |digest, slot| {
                            crate::sim::mix(digest, slot.0)
                        }),
                );
                if !results.contains(&result) || (next == 1 && holding && scripted) {
                    results.push(result);
                    if let Some(found) =
                        self.follow(simulator, graph, index, made, outcome, node.detour)?
                    {
                        return Ok(Some(found));
                    }
                }
                next += 1;
            }
        }
        Ok(None)
    }

    /// Whether a state stands far from any corner, zone, platform or target. Jumping about there would take most of a search.
    fn is_on_open_floor(&self, simulator: &Simulator, at: &TimedState) -> bool {
        let geometry = &simulator.level.geometry;
        let position = at.state.body.position;
        let far = self.resolution.horizon * f64::from(2 << self.resolution.pass);
        let ends_near = |edge: u32| {
            let edge = &geometry.edges[edge as usize];
            [edge.start, edge.end]
                .iter()
                .any(|end| (end.x - position.x).abs() < far)
        };
        let is_plain =
            |face: Face| !ends_near(face.edge) && !geometry.edges[face.edge as usize].one_way;
        if !at.state.body.ground.is_some_and(is_plain)
            || self.guide.way(simulator, position, at.tick).x.abs() < far
        {
            return false;
        }
        let area = Bounds::between(
            position - Vector::new(far, 4.0 * far),
            position + Vector::new(far, 4.0 * far),
        );
        !geometry.edge_grid.list(area).into_iter().any(ends_near)
            && geometry.platform_grid.list(area).is_empty()
            && geometry.zones.within(area).next().is_none()
    }

    /// Adds a move's outcome. In the air it goes on with the same input, so that a whole jump is one expansion.
    fn follow(
        &mut self,
        simulator: &mut Simulator,
        graph: &Graph,
        mut parent: u32,
        mut made: Move,
        mut outcome: Outcome,
        mut detour: f64,
    ) -> Result<Option<u32>, Error> {
        while !outcome.lost && (outcome.arrived || self.is_new(simulator, &outcome)) {
            let estimate = self.guide.on_ground(simulator, graph, &outcome.at);
            detour = estimate.map_or(detour, |estimate| {
                estimate - self.guide.straight(simulator, &outcome.at)
            });
            parent = self.add(simulator, parent, made, &outcome, detour);
            if outcome.arrived {
                return Ok(Some(parent));
            }
            if let Some(estimate) = estimate.filter(|&estimate| estimate < self.resting_place.0)
                && simulator.is_safe(outcome.at)?
            {
                self.resting_place = (estimate, parent);
            }
            if outcome.at.state.grounded() && outcome.at.state.body.crouch == 0 {
                break;
            }
            made.gap = 0;
            outcome = self.step(simulator, &outcome.at, outcome.key, outcome.cost, made)?;
        }
        Ok(None)
    }

    fn is_new(&mut self, simulator: &Simulator, outcome: &Outcome) -> bool {
        let margin = (WORTH_REOPENING * simulator.character.tuning.rate) as f32;
        match self.cheapest.get(&outcome.key.variant) {
            Some(&known) => {
                (outcome.cost as f32) < known * 0.9 - margin
                    || (outcome.at.state.grounded() && (outcome.cost as f32) < known - margin)
            }
            None if outcome.key.variant == outcome.key.situation => true,
            None => {
                let count = self.variants.entry(outcome.key.situation).or_default();
                *count = count.saturating_add(1);
                *count <= self.resolution.most_variants()
            }
        }
    }

    fn add(
        &mut self,
        simulator: &Simulator,
        parent: u32,
        made: Move,
        outcome: &Outcome,
        detour: f64,
    ) -> u32 {
        let Outcome {
            at: TimedState { state, tick },
            key,
            cost,
            ..
        } = outcome;
        let index = self.nodes.len() as u32;
        let position = state.body.position;
        self.cheapest.insert(key.variant, *cost as f32);
        let visits = self.visits.entry(key.region).or_default();
        if *visits == 0 {
            self.reached.push(position);
        }
        *visits += 1;
        let distance = self.guide.way(simulator, position, *tick).length();
        if distance < self.closest.0 {
            self.closest = (distance, index, position);
        }
        let promise = ((cost
            + GREED * (detour + self.guide.straight(simulator, &outcome.at)).max(0.0))
            * 16.0) as u64;
        self.queues[0].push(Reverse((promise, index)));
        if state.grounded() {
            self.queues[1].push(Reverse((promise, index)));
        }
        self.queues[2].push(Reverse((
            u64::from(*visits) << 32 | promise.min(u32::MAX.into()),
            index,
        )));
        let slots = state.slots[..simulator.character.scripts.initial_state.len()].into();
        let whole = (!state.mailbox.is_empty()).then(|| Box::new(*state));
        let waiting = Waiting {
            body: state.body,
            slots,
            whole,
            tick: *tick,
            key: *key,
            cost: *cost,
            detour,
        };
        self.nodes.push(Node {
            parent,
            made,
            ticks: outcome.ticks,
            waiting: Some(Box::new(waiting)),
        });
        self.waiting += 1;
        index
    }

    /// Holds an input for one step, or until something happens that is worth deciding about.
    fn step(
        &self,
        simulator: &mut Simulator,
        start: &TimedState,
        key: Key,
        cost: f64,
        made: Move,
    ) -> Result<Outcome, Error> {
        let pressed = made.input.buttons & !start.state.body.buttons != 0 || made.gap > 0;
        let cost = cost
            + if pressed {
                PRESS_COST * simulator.character.tuning.rate
            } else {
                0.0
            };
        let mut outcome = Outcome {
            at: *start,
            ticks: 0,
            cost,
            key,
            reads: 0,
            arrived: false,
            lost: false,
        };
        let step_ticks = self.resolution.step_ticks + made.gap;
        for _ in 0..MOST_REPEATS {
            let mut eventful = false;
            let mut brink = false;
            let before = outcome.at.state.body;
            for _ in 0..step_ticks {
                let last_on_ground = if outcome.ticks > 0 && outcome.at.state.grounded() {
                    Some(outcome.at)
                } else {
                    None
                };
                let take_off = outcome.at.state.body.position;
                let log = simulator.tick(&mut outcome.at, made.at(outcome.ticks))?;
                outcome.reads |= log.reads;
                if let Some(last) = last_on_ground.filter(|_| log.has(TickEvent::Fall)) {
                    outcome.at = last;
                    brink = true;
                    break;
                }
                let body = &outcome.at.state.body;
                outcome.ticks += 1;
                outcome.cost += if body.ground.is_some() { 1.0 } else { GREED };
                for event in &log.events {
                    match (event, &self.guide.target) {
                        (TickEvent::Die, _) => outcome.lost = true,
                        (TickEvent::Jump, _) => {
                            outcome.lost |= self.caution.banned.iter().any(|&spot| {
                                (spot - take_off).length() < self.resolution.cell.x * 0.5
                            });
                        }
                        (TickEvent::Enter(zone), Target::Zones(zones)) if zones.contains(zone) => {
                            outcome.arrived = true
                        }
                        (
                            TickEvent::Land(_)
                            | TickEvent::Wall(_)
                            | TickEvent::Apex
                            | TickEvent::Enter(_),
                            _,
                        ) => eventful = true,
                        _ => {}
                    }
                }
                outcome.lost |= !self.limits.meets(Bounds {
                    min: body.position,
                    max: body.position,
                });
                brink = body.coyote == 1;
                if matches!(self.guide.target, Target::Spot { .. })
                    && body.ground.is_some()
                    && !outcome.lost
                {
                    outcome.arrived = self.guide.straight(simulator, &outcome.at) == 0.0
                        && simulator.is_safe(outcome.at)?;
                }
                if outcome.lost || outcome.arrived || eventful || brink {
                    break;
                }
            }
            outcome.key = self.resolution.key(simulator, &outcome.at, brink);
            let frozen = || {
                outcome.at.state.body == before
                    && outcome.at.state.slots == start.state.slots
                    && self.resolution.phases(simulator, &outcome.at) == 0
            };
            if outcome.key.variant != key.variant
                || outcome.lost
                || outcome.arrived
                || brink
                || frozen()
            {
                break;
            }
        }
        Ok(outcome)
    }
}

impl Move {
    fn at(self, tick: u32) -> Input {
        if tick < self.gap {
            self.input.jump(false)
        } else {
            self.input
        }
    }

    /// This move with each further input that a script read during it.
    fn variants(self, reads: u64) -> impl Iterator<Item = Self> {
        let read = |fields: &[Field]| fields.iter().any(|&field| reads >> field as u32 & 1 == 1);
        let input = self.input;
        let way = self.input.axes()[0];
        let vertical = read(&[Field::MoveY]) && input.stick[1] == 0;
        let variants = [
            (
                read(&[
                    Field::ActionPressed,
                    Field::ActionHeld,
                    Field::ActionReleased,
                ]),
                input.action(true),
            ),
            (
                read(&[
                    Field::SpecialPressed,
                    Field::SpecialHeld,
                    Field::SpecialReleased,
                ]),
                input.special(true),
            ),
            (
                read(&[
                    Field::AttackPressed,
                    Field::AttackHeld,
                    Field::AttackReleased,
                ]),
                input.attack(true),
            ),
            (
                read(&[Field::GrabPressed, Field::GrabHeld, Field::GrabReleased]),
                input.grab(true),
            ),
            (vertical, input.stick(way, 1.0)),
            (vertical, input.stick(way, -1.0)),
        ];
        variants
            .into_iter()
            .filter(|(wanted, _)| *wanted)
            .map(move |(_, input)| Self { input, ..self })
    }
}
