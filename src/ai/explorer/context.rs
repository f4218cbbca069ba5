//! What a state has achieved: doors opened, upgrades found.
//! Each such context is a level of its own to explore.
//!
//! Nothing says which script values and switches are achievements, so that is learnt from how they
//! change. A cooldown, a coin or a crumbling block must make no context, since each would double
//! the search.

use super::hauls::Haul;
use super::resolution::Resolution;
use super::rules::{Fate, Step};
use super::table::{Set, digest};
use crate::ai::simulator::{Simulator, TimedState};
use crate::script::Slot;
use crate::sim::{State, mix};
use crate::world::{Bounds, SwitchSet, Switches, ThingKind};

/// A value that has changed inside zones in this many ways is a move's own, such as a swimmer's
/// breath.
const MOST_SIGHTINGS: usize = 4;
/// One that touching things has set to this many values is a count, such as of coins.
const LEAST_COUNT: usize = 4;
/// One that has had this many goes on for ever.
const MOST_COUNT: usize = 300;
/// Beyond this many contexts, a mere mixture of known achievements is no new one.
const MOST_MIXTURES: usize = 32;
/// A thing that goes within this many cells of the box was used up by it.
const TOUCHING_CELLS: f64 = 2.0;
/// A used-up thing bears on the states within this many regions of it.
const BEARING_REGIONS: f64 = 3.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Context {
    /// A digest of the achievements, and 0 without any.
    pub id: u64,
    /// The same, except for the state that has counted furthest and for one whose haul has its
    /// turn. Only those go over the level again.
    pub era: u64,
    /// The turn of the haul that it comes from, or 0.
    pub turn: u32,
    /// States with other hauls may be in this context too.
    pub is_shared: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Achievement,
    Count,
    Passing,
}

/// What is known of one script value.
#[derive(Clone)]
struct SlotRecord {
    role: Role,
    start: Slot,
    /// The values to which touching something has set it.
    given: Vec<Slot>,
    /// Digests of the other changes.
    sightings: Vec<u64>,
}

#[derive(Clone)]
pub(in crate::ai) struct Contexts {
    slots: Vec<SlotRecord>,
    start_flipped: SwitchSet,
    /// The switches that were seen to change.
    seen: SwitchSet,
    /// Of those, the ones that went when the box touched them. The others are achievements.
    usable: SwitchSet,
    /// The ones that changed along with a script's value, as a counted coin does.
    counted: SwitchSet,
    known: Set,
    /// Every achievement of a known context, and the most that any has.
    facts: Set,
    most_facts: usize,
    best_count: f64,
}

impl Contexts {
    pub fn new(simulator: &Simulator, start: &State) -> Self {
        let record = |&start: &Slot| SlotRecord {
            role: Role::Achievement,
            start,
            given: Vec::new(),
            sightings: Vec::new(),
        };
        Self {
            slots: simulator.slots(start).iter().map(record).collect(),
            start_flipped: start.switches.flipped,
            seen: SwitchSet::EMPTY,
            usable: SwitchSet::EMPTY,
            counted: SwitchSet::EMPTY,
            known: Set::default(),
            facts: Set::default(),
            most_facts: 0,
            best_count: 0.0,
        }
    }

    /// Lets a search go on from a state that has less than the best so far.
    pub(super) fn forget_records(&mut self) {
        self.most_facts = 0;
        self.best_count = 0.0;
    }

    pub fn has_counts(&self) -> bool {
        self.slots.iter().any(|record| record.role == Role::Count)
    }

    pub fn reset_counts(&self, state: &mut State) {
        for (record, slot) in self.slots.iter().zip(&mut state.slots) {
            if record.role == Role::Count {
                *slot = record.start;
            }
        }
    }

    pub(super) fn is_passing(&self, slot: usize) -> bool {
        self.slots[slot].role == Role::Passing
    }

    pub(super) fn is_usable(&self, switch: u16) -> bool {
        self.usable.has(switch)
    }

    /// Learns from a step, and returns a bit for each script value that it changed.
    pub(super) fn learn(
        &mut self,
        simulator: &Simulator,
        resolution: &Resolution,
        before: &TimedState,
        step: &Step,
    ) -> u64 {
        let mut changed = 0;
        let mut has_gained = false;
        for (index, record) in self.slots.iter_mut().enumerate() {
            let old = before.state.slots[index];
            let new = step.at.state.slots[index];
            if old == new {
                continue;
            }
            changed |= 1 << index;
            // Dying resets what it will, which says nothing about a value.
            let was_reset = step.fate == Fate::Died;
            if record.role != Role::Passing && !was_reset {
                record.learn(simulator, resolution, old, new, step);
                has_gained |= record.role != Role::Passing;
            }
        }
        if simulator.level.geometry.has_switches {
            self.learn_switches(simulator, resolution, before, &step.at);
        }
        if has_gained {
            let flipped = &step.at.state.switches.flipped;
            for switch in flipped.differences(&before.state.switches.flipped).iter() {
                self.counted.set(switch, true);
            }
        }
        changed
    }

    fn learn_switches(
        &mut self,
        simulator: &Simulator,
        resolution: &Resolution,
        before: &TimedState,
        at: &TimedState,
    ) {
        let switches = &at.state.switches;
        let things = &simulator.level.geometry.things;
        let flipped = switches.flipped.differences(&self.start_flipped);
        let timed = switches.timers().iter().map(|timer| timer.target.switch);
        for switch in flipped.iter().chain(timed) {
            let Some(&thing) = things.switchable.get(usize::from(switch)) else {
                continue;
            };
            if self.seen.has(switch) {
                continue;
            }
            self.seen.set(switch, true);
            let scene = simulator.scene(at.tick);
            let was_on = scene.is_on_with(thing, &self.start_flipped);
            let swept = simulator
                .hull(before)
                .bounds()
                .union(simulator.hull(at).bounds());
            let is_near = swept
                .grown(TOUCHING_CELLS * resolution.cell.x)
                .meets(scene.thing_bounds(thing, 0.0));
            self.usable.set(switch, was_on && is_near);
        }
    }

    /// The context of a state that comes from one in `parent`.
    pub(super) fn of(&mut self, simulator: &Simulator, state: &State, parent: Context) -> Context {
        let mut facts = Vec::new();
        for (index, record) in (0..).zip(&self.slots) {
            let slot = state.slots[index as usize];
            if record.role == Role::Achievement && slot != record.start {
                facts.push(digest([0, index, slot.0]));
            }
        }
        if simulator.level.geometry.has_switches {
            self.add_switch_facts(&state.switches, &mut facts);
        }
        let mut id = facts.iter().fold(0u64, |sum, &fact| sum.wrapping_add(fact));
        let is_refused = id != 0 && id != parent.id && !self.admit(id, &facts);
        if is_refused {
            id = parent.id;
        }
        let count = self.count(state);
        self.best_count = self.best_count.max(count);
        let mut era = id;
        if count > 0.0 && count == self.best_count {
            era = mix(era, count.to_bits());
        }
        if parent.turn > 0 {
            era = mix(era, parent.turn.into());
        }
        Context {
            id,
            era,
            turn: parent.turn,
            is_shared: is_refused || !self.counted.is_empty(),
        }
    }

    /// The context of a state whose haul gets its turn. Its mixture is never refused.
    pub(super) fn for_turn(&mut self, simulator: &Simulator, state: &State, turn: u32) -> Context {
        self.most_facts = 0;
        let parent = Context {
            turn,
            ..Context::default()
        };
        self.of(simulator, state, parent)
    }

    fn count(&self, state: &State) -> f64 {
        let pairs = self.slots.iter().zip(&state.slots);
        pairs
            .filter(|(record, _)| record.role == Role::Count)
            .map(|(record, slot)| (slot.number() - record.start.number()).abs())
            .fold(0.0, |sum, count| sum + count)
    }

    pub(super) fn haul(&self, state: &State) -> Haul {
        let mut switches = SwitchSet::EMPTY;
        for switch in state
            .switches
            .flipped
            .differences(&self.start_flipped)
            .iter()
        {
            switches.set(switch, self.counted.has(switch) || !self.usable.has(switch));
        }
        Haul {
            switches,
            count: self.count(state),
        }
    }

    /// How many of the things that a state has used up were counted, and are missing from its count.
    pub(super) fn loss(&self, state: &State) -> u32 {
        if !self.has_counts() {
            return 0;
        }
        let spent = self.spent(&state.switches);
        let counted = spent.iter().filter(|&&switch| self.counted.has(switch));
        (counted.count() as u32).saturating_sub(self.count(state) as u32)
    }

    fn add_switch_facts(&self, switches: &Switches, facts: &mut Vec<u64>) {
        for switch in switches.flipped.differences(&self.start_flipped).iter() {
            if !self.usable.has(switch) {
                facts.push(digest([1, switch.into()]));
            }
        }
        for timer in switches.timers() {
            // A door that will open, or that will shut again, is not the same as one that stays as
            // it is.
            if !self.usable.has(timer.target.switch) {
                facts.push(digest([2, timer.target.switch.into()]));
            }
        }
    }

    fn admit(&mut self, id: u64, facts: &[u64]) -> bool {
        let is_welcome = self.known.contains(&id)
            || self.known.len() < MOST_MIXTURES
            || facts.len() > self.most_facts
            || facts.iter().any(|fact| !self.facts.contains(fact));
        if is_welcome {
            self.known.insert(id);
            self.facts.extend(facts);
            self.most_facts = self.most_facts.max(facts.len());
        }
        is_welcome
    }

    /// A digest of the used-up shapes and hazards near a state, or 0 without any.
    pub(super) fn gaps_near(
        &self,
        simulator: &Simulator,
        resolution: &Resolution,
        at: &TimedState,
    ) -> u64 {
        let things = &simulator.level.geometry.things;
        let scene = simulator.scene(at.tick);
        let near = Bounds::around([at.position()]).grown(BEARING_REGIONS * resolution.region);
        let mut gaps = 0u64;
        for switch in at.state.switches.flipped.iter() {
            if !self.usable.has(switch) {
                continue;
            }
            let thing = things.switchable[usize::from(switch)];
            if things[thing].definition.kind != ThingKind::Trigger
                && near.meets(scene.thing_bounds(thing, 0.0))
            {
                gaps = gaps.wrapping_add(digest([switch.into()]));
            }
        }
        gaps
    }

    /// How many shapes a state has used up for good, or will have.
    pub(super) fn spent_shapes(&self, simulator: &Simulator, switches: &Switches) -> u32 {
        let things = &simulator.level.geometry.things;
        let is_shape = |&&switch: &&u16| {
            let thing = things.switchable[usize::from(switch)];
            !things[thing].definition.kind.is_zone()
        };
        self.spent(switches).iter().filter(is_shape).count() as u32
    }

    /// The switches of the things that a state has used up for good, or will have. They are sorted.
    pub(super) fn spent(&self, switches: &Switches) -> Vec<u16> {
        let mut gone = switches.flipped.differences(&self.start_flipped);
        for timer in switches.timers() {
            gone.set(timer.target.switch, !timer.on && timer.lasting == 0);
        }
        let is_spent = |&switch: &u16| self.usable.has(switch) && !switches.waiting.has(switch);
        gone.iter().filter(is_spent).collect()
    }
}

impl SlotRecord {
    fn learn(
        &mut self,
        simulator: &Simulator,
        resolution: &Resolution,
        old: Slot,
        new: Slot,
        step: &Step,
    ) {
        let is_number = new.value().number().is_some();
        if step.has_touched {
            if !self.given.contains(&new) {
                self.given.push(new);
            }
            if self.given.len() >= LEAST_COUNT {
                let counts = is_number && self.given.len() < MOST_COUNT;
                self.role = if counts { Role::Count } else { Role::Passing };
            }
            return;
        }
        // A flag that has only ever been raised may be an upgrade, wherever that happened.
        if !is_number && old == self.start && self.given.iter().all(|&given| given == new) {
            self.given = vec![new];
            return;
        }
        let sighting = mix(resolution.region_of(step.at.position()), new.0);
        if !self.sightings.contains(&sighting) {
            self.sightings.push(sighting);
        }
        if self.sightings.len() >= MOST_SIGHTINGS || !simulator.is_in_any_zone(&step.at) {
            self.role = Role::Passing;
        }
    }
}
