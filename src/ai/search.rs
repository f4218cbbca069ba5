//! A resumable weighted A* over real states, at one resolution.

use super::frontier::{Frontier, NodeId, Parent};
use super::graph::Graph;
use super::guide::Guide;
use super::key::Table;
use super::moves::{AIR_COST, Caution, Move, Outcome, Rules, holds_jump};
use super::route::Approach;
use super::simulator::{Simulator, TimedState};
use super::target::Target;
use crate::error::Error;
use crate::sim::{Body, Input, mix};
use crate::world::Vector;

/// The weight of the estimate against the cost so far.
const GREED: f64 = AIR_COST;
/// Seconds by which a new way to a known state must be cheaper.
const WORTH_REOPENING: f64 = 0.25;
/// In the air, where near misses abound, it must also be under this share of the known cost.
const WORTH_REOPENING_IN_AIR: f32 = 0.9;
/// About 500 MB.
const MOST_WAITING: usize = 1_500_000;
/// The estimate for a start that is on no known surface.
const NO_ESTIMATE: f64 = u32::MAX as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Found(NodeId),
    Exhausted,
    OutOfMemory,
}

/// The most promising place to stop, for a bot that is out of time.
#[derive(Clone, Copy)]
pub(super) struct RestingPlace {
    pub estimate: f64,
    pub node: NodeId,
}

/// What a move did, leaving out the buttons themselves. A button that changes nothing is not worth following.
#[derive(PartialEq)]
struct Effect {
    body: Body,
    /// Of the tick and the scripts' state.
    digest: u64,
}

impl Effect {
    fn of(simulator: &Simulator, at: &TimedState) -> Self {
        let slots = &at.state.slots[..simulator.character.scripts.initial_state.len()];
        Self {
            body: Body {
                buttons: 0,
                buffer: 0,
                ..at.state.body
            },
            digest: slots
                .iter()
                .fold(at.tick, |digest, slot| mix(digest, slot.0)),
        }
    }
}

pub(super) struct Search {
    pub rules: Rules,
    frontier: Frontier,
    /// The least cost at which each variant has been reached.
    cheapest: Table<f32>,
    /// How many variants each situation has.
    variants: Table<u16>,
    pub closest: Approach,
    pub closest_node: NodeId,
    pub resting_place: RestingPlace,
}

impl Search {
    pub fn new(
        simulator: &Simulator,
        graph: &Graph,
        target: Target,
        start: &TimedState,
        pass: u32,
        caution: Caution,
    ) -> Self {
        let guide = Guide::new(simulator, graph, target, start.tick);
        let estimate = guide.on_ground(simulator, graph, start);
        let detour = estimate.map_or(0.0, |estimate| estimate - guide.straight(simulator, start));
        let mut search = Self {
            closest: Approach {
                distance: guide.distance(simulator, start),
                position: start.state.position(),
            },
            closest_node: 0,
            resting_place: RestingPlace {
                estimate: estimate.unwrap_or(NO_ESTIMATE),
                node: 0,
            },
            rules: Rules::new(simulator, guide, start.position(), pass, caution),
            frontier: Frontier::default(),
            cheapest: Table::default(),
            variants: Table::default(),
        };
        let key = search.rules.resolution.key(simulator, start, false);
        let root = Outcome::starting(*start, key, 0.0);
        search.add(simulator, 0, Move::default(), &root, detour);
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
            if self.frontier.waiting > MOST_WAITING {
                return Ok(Some(Ending::OutOfMemory));
            }
            let Some(parent) = self.frontier.take() else {
                return Ok(Some(Ending::Exhausted));
            };
            for stick in [1.0, -1.0, 0.0] {
                if let Some(found) = self.expand(simulator, graph, &parent, stick)? {
                    return Ok(Some(Ending::Found(found)));
                }
            }
        }
        Ok(None)
    }

    /// The inputs from the start to a node.
    pub fn inputs(&self, node: NodeId) -> Vec<Input> {
        self.frontier.inputs(node)
    }

    /// One position in each region reached.
    pub fn reached(&self) -> &[Vector] {
        &self.frontier.reached
    }

    /// Tries one direction with and without jump, and then with whatever else the scripts turn out to read.
    /// Returns the node that arrives, if one does.
    fn expand(
        &mut self,
        simulator: &mut Simulator,
        graph: &Graph,
        parent: &Parent,
        stick: f64,
    ) -> Result<Option<NodeId>, Error> {
        let start = &parent.outcome;
        let plain = Input::default().stick(stick, 0.0);
        let mut moves = vec![Move::holding(plain)];
        let only_runs = self.rules.is_on_open_floor(simulator, &start.at);
        if !only_runs {
            self.rules
                .add_jumps(simulator, &start.at, stick, &mut moves);
        }
        let mut effects = Vec::new();
        let mut tried = 0;
        while let Some(&made) = moves.get(tried) {
            tried += 1;
            let outcome = self.rules.play(simulator, start, made)?;
            if !only_runs {
                made.add_variants(outcome.reads, &mut moves);
            }
            // Holding jump on may do nothing yet, while a script waits for it.
            let may_matter_later = made == Move::holding(plain.jump(true))
                && holds_jump(&start.at)
                && simulator.has_scripts();
            let effect = Effect::of(simulator, &outcome.at);
            if effects.contains(&effect) && !may_matter_later {
                continue;
            }
            effects.push(effect);
            if let Some(found) = self.follow(simulator, graph, parent, made, outcome)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Adds a move's outcome. In the air it goes on with the same input, so that a whole jump is one expansion.
    fn follow(
        &mut self,
        simulator: &mut Simulator,
        graph: &Graph,
        parent: &Parent,
        mut made: Move,
        mut outcome: Outcome,
    ) -> Result<Option<NodeId>, Error> {
        let mut node = parent.node;
        let mut detour = parent.detour;
        while !outcome.lost && (outcome.arrived || self.admit(simulator, &outcome)) {
            let guide = &self.rules.guide;
            let estimate = guide.on_ground(simulator, graph, &outcome.at);
            if let Some(estimate) = estimate {
                detour = estimate - guide.straight(simulator, &outcome.at);
            }
            node = self.add(simulator, node, made, &outcome, detour);
            if outcome.arrived {
                return Ok(Some(node));
            }
            if let Some(estimate) = estimate
                && estimate < self.resting_place.estimate
                && simulator.is_safe(outcome.at)?
            {
                self.resting_place = RestingPlace { estimate, node };
            }
            let is_winding_up = outcome.at.state.body.crouch > 0;
            if outcome.at.state.grounded() && !is_winding_up {
                break;
            }
            made = Move::holding(made.input);
            outcome = self.rules.play(simulator, &outcome, made)?;
        }
        Ok(None)
    }

    /// Whether an outcome is new, or a much cheaper way to a known state. It counts against its situation's variants.
    fn admit(&mut self, simulator: &Simulator, outcome: &Outcome) -> bool {
        let key = outcome.key;
        if let Some(&known) = self.cheapest.get(&key.variant) {
            let margin = (WORTH_REOPENING * simulator.character.tuning.rate) as f32;
            let share = if outcome.at.state.grounded() {
                1.0
            } else {
                WORTH_REOPENING_IN_AIR
            };
            return (outcome.cost as f32) < known * share - margin;
        }
        let has_no_script_state = key.variant == key.situation;
        if has_no_script_state {
            return true;
        }
        let count = self.variants.entry(key.situation).or_default();
        *count = count.saturating_add(1);
        *count <= self.rules.resolution.most_variants()
    }

    fn add(
        &mut self,
        simulator: &Simulator,
        parent: NodeId,
        made: Move,
        outcome: &Outcome,
        detour: f64,
    ) -> NodeId {
        let guide = &self.rules.guide;
        let estimate = (detour + guide.straight(simulator, &outcome.at)).max(0.0);
        let promise = outcome.cost + GREED * estimate;
        let node = self
            .frontier
            .add(simulator, parent, made, outcome, detour, promise);
        self.cheapest
            .insert(outcome.key.variant, outcome.cost as f32);
        let distance = guide.distance(simulator, &outcome.at);
        if distance < self.closest.distance {
            self.closest = Approach {
                distance,
                position: outcome.at.state.position(),
            };
            self.closest_node = node;
        }
        node
    }
}
