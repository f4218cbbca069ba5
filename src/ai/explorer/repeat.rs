//! Doing one thing for as long as it changes what lasts. That opens a door of forty hits, empties a
//! gun, and outwaits a countdown. Standing still is the simplest such thing.

use super::brief::Purpose;
use super::outcome::{Fate, Sequel};
use super::queue::Job;
use super::rollout::{Rollout, STEP};
use super::tree::NodeId;
use crate::ai::facts::{Fact, Variable, lasting_slots};
use crate::ai::strokes::Follower;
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
pub(super) const THOROUGH_REPEATS: u32 = 3;
/// Seconds in which things that start in the air come to rest.
const DROP: f64 = 1.0;
/// Seconds for which things that keep moving are watched at the start.
const WATCH: f64 = 30.0;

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
            let value_in = |facts: &[Fact]| {
                let own = facts.iter().find(|fact| fact.variable == variable);
                own.map(|fact| fact.value)
            };
            let values = self.values.entry(variable);
            let values = values.or_insert_with(|| vec![value_in(&last)]);
            if values.last() != Some(&value_in(facts)) {
                values.push(value_in(facts));
            }
        }
    }

    /// What a thing changes unprompted, and what comes round again and again.
    fn restless(&self) -> impl Iterator<Item = Variable> {
        let is_restless = |(variable, values): &(&Variable, &Vec<Option<u64>>)| match variable {
            Variable::Place(_) | Variable::ThingSlot(..) => values.len() > 1,
            _ => {
                values
                    .iter()
                    .filter(|&it| Some(it) == values.last())
                    .count()
                    > 2
            }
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
        let explorer = self.view.explorer;
        self.start_at(job.node);
        let mut length = CALM;
        if explorer.brief.purpose != Purpose::Errand {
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
        let elapsed = self.lineage.ticks - explorer.tree[to].lineage.ticks;
        let longest = if cycle.is_some() {
            LONGEST_REPEAT
        } else {
            LONGEST_STAND
        };
        if goes_on && elapsed < self.simulator.ticks(longest) {
            let round = job.round + 1;
            return self.stop(false, Some(Sequel::Continue(Job { round, ..job })));
        }
        let is_outwaited = goes_on && to == 0 && !explorer.atlas.is_handed_on;
        if is_outwaited {
            let before = explorer.tree.world(job.node);
            let slots = 0..explorer.atlas.variables.initial.len();
            let running =
                slots.filter(|&slot| before.state.slots[slot] != self.world.state.slots[slot]);
            let running = running.map(|slot| Variable::Slot(slot as u8));
            self.outcome.restless.extend(running);
        }
        let has_changed = self.situation.key != explorer.tree[to].situation.key;
        let sequel = has_changed.then_some(Sequel::Suspect);
        let is_extreme =
            is_outwaited || (cycle.is_some() && job.round > 0 && job.turn <= THOROUGH_REPEATS);
        self.stop(false, is_extreme.then_some(Sequel::Extreme).or(sequel))
    }

    /// Returns whether there is more to wait for. It has stood since the node `first`.
    fn stand(&mut self, first: NodeId, end: u32) -> Result<bool, Error> {
        let explorer = self.view.explorer;
        let began = explorer.tree[first].lineage.ticks;
        let is_watching = first == 0 && !explorer.atlas.is_handed_on;
        let mut period = self.simulator.period_near(&self.world);
        if is_watching && self.simulator.bodies(&self.world).next().is_some() {
            period = period.max(self.simulator.ticks(WATCH));
        }
        let calm = self.simulator.ticks(CALM);
        let mut history = History::default();
        let mut changed = self.lineage.ticks;
        while self.lineage.ticks < end && self.fate == Fate::Alive && !self.is_safe {
            let exact = self.lineage.exact;
            let before = (
                self.world.state.body,
                self.simulator.slots(&self.world.state).to_vec(),
            );
            for _ in 0..self.simulator.ticks(STEP) {
                self.tick(Input::default())?;
            }
            if is_watching
                && self.fate == Fate::Alive
                && self.lineage.ticks > self.simulator.ticks(DROP)
            {
                history.note(&self.situation.facts);
            }
            let state = &self.world.state;
            let is_running = exact != self.lineage.exact || before.1 != self.simulator.slots(state);
            let is_frozen = before.0 == state.body;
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

    /// Returns whether the last time round changed the count.
    fn cycle(
        &mut self,
        from: NodeId,
        to: NodeId,
        count: Variable,
        end: u32,
    ) -> Result<bool, Error> {
        let strokes = self.view.explorer.tree.strokes(from, to);
        while self.lineage.ticks < end && self.fate == Fate::Alive && !self.is_safe {
            let before = count.count(self.simulator, &self.world);
            self.tick(Input::default())?;
            let mut follower = Follower::new(self.simulator, &strokes, &self.world);
            while let Some(input) = follower.next(self.simulator, &self.world) {
                if !self.tick(input)? {
                    return Ok(false);
                }
            }
            self.stop(false, None)?;
            if before == count.count(self.simulator, &self.world) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn probe(&mut self, node: NodeId, slots: u64) -> Result<(), Error> {
        self.start_at(node);
        let variables = &self.view.explorer.atlas.variables;
        let slots = slots & !variables.lasting;
        if slots != 0 {
            let lasting = lasting_slots(self.simulator, &self.world, &variables.initial, slots)?;
            self.outcome.lasting = lasting.unwrap_or(0);
        }
        Ok(())
    }
}
