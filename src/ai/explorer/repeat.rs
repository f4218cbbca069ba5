//! Doing one thing for as long as it changes what lasts. That opens a door of forty hits, empties a
//! gun, and outwaits a countdown. Standing still is the simplest such thing.

use super::archive::Novelty;
use super::brief::Purpose;
use super::outcome::{Fate, Sequel, Visit};
use super::queue::{Job, Lane, Task};
use super::rollout::Rollout;
use super::state::Explorer;
use super::tree::NodeId;
use crate::ai::facts::{Fact, Variable, lasting_slots};
use crate::ai::strokes::Follower;
use crate::ai::table::digest;
use crate::error::Error;
use crate::sim::Input;

use std::collections::BTreeMap;

/// Seconds. It ends when nothing has changed for the first. Each round is twice as long as the
/// last, from that up to the second.
const CALM: f64 = 2.0;
const LONGEST_ROUND: f64 = 64.0;
/// Seconds after which it gives up.
const LONGEST_STAND: f64 = 900.0;
const LONGEST_REPEAT: f64 = 300.0;
/// How many repeats that work are seen through for each variable, however dry the search is.
const THOROUGH_REPEATS: u32 = 3;
/// Seconds in which things that start in the air come to rest.
const DROP: f64 = 1.0;
/// Seconds for which things that keep moving are watched at the start.
const WATCH: f64 = 30.0;

impl Explorer {
    /// On new ground, it stands if anything may change there.
    pub(super) fn schedule_standing(&mut self, id: NodeId, visit: &Visit, novelty: Novelty) {
        let has_values = self.tree[id].lineage.exact != 0 || self.atlas.variables.restless != 0;
        if visit.period > 0 || has_values || visit.section.is_none() {
            let facts = &self.atlas.situations.facts;
            let kind = match novelty {
                Novelty::Fact { number, .. } => facts[number as usize].0.variable.key(),
                other => other.tag(),
            };
            let mut job = Job::new(id, Task::Stand(id));
            job.turn = self.queue.take_turn(digest([kind]));
            self.schedule_repeat(job, id);
        }
    }

    /// For each count that a node has just changed, repeats what it did since that last changed.
    pub(super) fn schedule_repeats(&mut self, id: NodeId) {
        let (node, parent) = (&self.tree[id], self.tree[id].parent);
        if node.novelty >= Novelty::Sooner || node.situation.key == self.tree[parent].situation.key
        {
            return;
        }
        let run_up = node.lineage.ticks.saturating_sub(self.run_up);
        for &Fact { variable, .. } in &node.situation.clone().facts {
            let tree = &self.tree;
            let value = |node: NodeId| variable.value_in(&tree[node].situation.facts);
            let has_changed = |&node: &NodeId| value(node) != value(tree[node].parent);
            if matches!(variable, Variable::Slot(_) | Variable::ThingSlot(..)) && has_changed(&id) {
                let recent = tree.ancestors(id).skip(1).take(32).find(has_changed);
                let from = recent.unwrap_or_else(|| tree.ancestor_at(parent, run_up));
                self.schedule_repeat(Job::new(id, Task::Repeat(from, id, variable)), id);
            }
        }
    }

    /// From a node. The first repeat of each kind may go on for long, and the later ones ever less.
    pub(super) fn schedule_repeat(&mut self, mut job: Job, node: NodeId) {
        job.node = node;
        // Most cycles turn out to do nothing, so those that work are counted afresh.
        if let (Task::Repeat(.., variable), 0 | 1) = (job.task, job.round) {
            // Emptying a gun before anything has been switched is not the same as doing so after.
            let mut facts = self.tree[node].situation.facts.iter();
            let has_switched = facts.any(|it| matches!(it.variable, Variable::Switch(_)));
            let kind = digest([variable.key(), has_switched.into(), job.round.into(), 0]);
            job.turn = self.queue.take_turn(kind);
        }
        let is_thorough = job.turn <= THOROUGH_REPEATS * if job.round == 0 { 4 } else { 1 };
        let turn = f64::from(job.turn);
        let (lane, priority) = match job.task {
            // Until it is known what is restless, that splits every situation.
            Task::Stand(0) if !self.brief.guide.is_trusted => (Lane::Travel, 0.0),
            Task::Repeat(..) if is_thorough => (Lane::Spread, self.urgency(node, 3)),
            _ => (Lane::Wait, turn * turn * f64::from(1 << job.round.min(8))),
        };
        self.queue.push(lane, priority, job);
    }
}

/// The rough values that each variable has gone through.
#[derive(Default)]
struct History {
    values: BTreeMap<Variable, Vec<Option<u64>>>,
    last: Option<Vec<Fact>>,
}

impl History {
    fn note(&mut self, facts: &[Fact]) {
        let Some(last) = self.last.replace(facts.to_vec()).filter(|it| it != facts) else {
            return;
        };
        for &Fact { variable, .. } in last.iter().chain(facts) {
            let values = self.values.entry(variable);
            let values = values.or_insert_with(|| vec![variable.value_in(&last)]);
            if values.last() != Some(&variable.value_in(facts)) {
                values.push(variable.value_in(facts));
            }
        }
    }

    /// What a thing changes unprompted, and what comes round again and again.
    fn restless(&self) -> impl Iterator<Item = Variable> {
        let is_restless = |(variable, values): &(&Variable, &Vec<Option<u64>>)| match variable {
            Variable::Place(_) | Variable::ThingSlot(..) => values.len() > 1,
            _ => (values.iter().filter(|&it| Some(it) == values.last())).count() > 2,
        };
        self.values.iter().filter(is_restless).map(|(&it, _)| it)
    }
}

impl Rollout<'_> {
    /// It began at the node `to`. Without a `cycle`'s first node and variable, it stands.
    pub fn repeat(
        &mut self,
        job: Job,
        to: NodeId,
        cycle: Option<(NodeId, Variable)>,
    ) -> Result<(), Error> {
        let search = self.search;
        self.start_at(job.node);
        let mut length = CALM;
        if search.brief.purpose != Purpose::Errand {
            length = LONGEST_ROUND.min(CALM * f64::from(1 << job.round.min(8)));
        }
        let end = self.lineage.ticks + self.simulator.ticks(length);
        let goes_on = match cycle {
            None => self.stand(to, end)?,
            Some((from, count)) => self.cycle(from, to, count, end)?,
        };
        if self.fate != Fate::Alive {
            return Ok(());
        }
        let elapsed = self.lineage.ticks - search.tree[to].lineage.ticks;
        let longest = cycle.map_or(LONGEST_STAND, |_| LONGEST_REPEAT);
        if goes_on && elapsed < self.simulator.ticks(longest) {
            return self.stop(false, Some(Sequel::Continue));
        }
        let is_watching = to == 0 && !search.atlas.is_handed_on;
        if is_watching && goes_on {
            let before = search.tree.world(job.node);
            let slots = 0..search.atlas.variables.initial.len();
            let running =
                slots.filter(|&slot| before.state.slots[slot] != self.world.state.slots[slot]);
            let running = running.map(|slot| Variable::Slot(slot as u8));
            self.outcome.restless.extend(running);
        }
        let has_changed = self.situation.key != search.tree[to].situation.key;
        let sequel = has_changed.then_some(Sequel::Suspect);
        let is_extreme = (is_watching && job.round > 0)
            || (cycle.is_some() && job.round > 0 && job.turn <= THOROUGH_REPEATS);
        self.stop(false, is_extreme.then_some(Sequel::Extreme).or(sequel))
    }

    /// Returns whether there is more to wait for. It has stood since the node `first`.
    fn stand(&mut self, first: NodeId, end: u32) -> Result<bool, Error> {
        let search = self.search;
        let began = search.tree[first].lineage.ticks;
        let is_watching = first == 0 && !search.atlas.is_handed_on;
        let mut period = self.simulator.period_near(&self.world);
        if is_watching && self.world.things().next().is_some() {
            period = period.max(self.simulator.ticks(WATCH));
        }
        let calm = self.simulator.ticks(CALM);
        let mut history = History::default();
        let mut changed = self.lineage.ticks;
        while self.lineage.ticks < end && self.fate == Fate::Alive && !self.is_safe {
            let exact = self.lineage.exact;
            let (body, slots) = (self.world.state.body, self.world.state.slots);
            for _ in 0..self.step {
                self.tick(Input::default())?;
            }
            if is_watching
                && self.fate == Fate::Alive
                && self.lineage.ticks > self.simulator.ticks(DROP)
            {
                history.note(&self.situation.facts);
            }
            let state = &self.world.state;
            let is_running = exact != self.lineage.exact || slots != state.slots;
            let is_frozen = body == state.body;
            if is_running || (!is_frozen && self.idleness() == 0.0) {
                changed = self.lineage.ticks;
            } else if self.lineage.ticks >= began + period
                && (is_frozen || self.lineage.ticks >= changed + calm)
            {
                self.outcome.restless.extend(history.restless());
                return Ok(false);
            }
        }
        self.outcome.restless.extend(history.restless());
        Ok(true)
    }

    /// Returns whether the last time round changed the count, in the way that the first did.
    fn cycle(
        &mut self,
        from: NodeId,
        to: NodeId,
        count: Variable,
        end: u32,
    ) -> Result<bool, Error> {
        let tree = &self.search.tree;
        let strokes = tree.strokes(from, to);
        let [first, second] = [from, to].map(|it| count.count(&tree.world(it)));
        let trend = second.partial_cmp(&first);
        let presses = tree[to].lineage.presses > tree[from].lineage.presses;
        let holds = strokes.first().is_some_and(|it| it.input.buttons != 0);
        while self.lineage.ticks < end && self.fate == Fate::Alive && !self.is_safe {
            let before = count.count(&self.world);
            // A button must be let go to be pressed again.
            if (presses && holds) || strokes.is_empty() {
                self.tick(Input::default())?;
            }
            let mut follower = Follower::new(self.simulator, &strokes, &self.world);
            while let Some(input) = follower.next(self.simulator, &self.world) {
                if !self.tick(input)? {
                    return Ok(false);
                }
            }
            self.stop(false, None)?;
            let after = count.count(&self.world);
            if after == before || after.partial_cmp(&before) != trend {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn probe(&mut self, node: NodeId, slots: u64) -> Result<(), Error> {
        self.start_at(node);
        let variables = &self.search.atlas.variables;
        let (initial, slots) = (&variables.initial, slots & !variables.lasting);
        self.outcome.lasting = lasting_slots(self.simulator, &self.world, initial, slots)?;
        Ok(())
    }
}
