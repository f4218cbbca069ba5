//! What lasts in a world, besides where the character is.
//!
//! A **variable** is a script's value, a switch, the checkpoint, or the place or a value of a thing
//! that moves by itself. A **fact** is that one of them is not as it was at the start, and roughly
//! how. A **situation** is all the facts of one world. Which variables count is found by trying:
//! see `lasting_slots` here, and `Explorer`'s repeats.

use super::simulator::{LONGEST_FALL, Simulator};
use super::table::{Set, Table};
use crate::error::Error;
use crate::script::Slot;
use crate::sim::{Input, TickEvent, World, mix};
use crate::world::Vector;

/// Seconds of standing after which a cooldown is over.
const REST: f64 = 1.0;
/// Smaller changes of a value are not told apart.
const LEAST_CHANGE: f64 = 0.125;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Variable {
    Slot(u8),
    Checkpoint,
    Switch(u16),
    /// Of a thing that is a character.
    Place(u32),
    ThingSlot(u32, u8),
    /// How many switches have changed. Only its highest value is ever novel, so the state that has
    /// done the most goes everywhere.
    Progress,
}

impl Variable {
    pub fn key(self) -> u64 {
        let [kind, thing, index]: [u64; 3] = match self {
            Self::Slot(slot) => [0, 0, slot.into()],
            Self::Checkpoint => [1, 0, 0],
            Self::Switch(switch) => [2, 0, switch.into()],
            Self::Place(thing) => [3, thing.into(), 0],
            Self::ThingSlot(thing, slot) => [4, thing.into(), slot.into()],
            Self::Progress => [5, 0, 0],
        };
        mix(0, kind << 56 | thing << 16 | index)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fact {
    pub variable: Variable,
    pub value: u64,
}

impl Fact {
    pub fn key(self) -> u64 {
        mix(self.variable.key(), self.value)
    }

    /// Of a whole situation.
    pub fn key_of(facts: &[Self]) -> u64 {
        facts.iter().fold(0, |key, fact| mix(key, fact.key()))
    }
}

/// How a value has changed. A whole change is exact up to 16 and then within an eighth, and any
/// other is within a half, from `LEAST_CHANGE` up, so even a clock has few facts. Running out is always told apart.
pub(super) fn roughly(value: Slot, initial: Slot) -> u64 {
    let (Some(now), Some(then)) = (value.value().number(), initial.value().number()) else {
        return value.0;
    };
    let change = (now - then).abs().max(LEAST_CHANGE).copysign(now - then);
    let kept_bits = if is_whole(change) { 3 } else { 0 };
    let shift = f64::MANTISSA_DIGITS - 1 - kept_bits;
    change.to_bits() >> shift << shift | u64::from(now <= 0.0)
}

fn is_whole(number: f64) -> bool {
    number == number as i64 as f64
}

impl Variable {
    pub fn value_in(self, facts: &[Fact]) -> Option<u64> {
        let own = facts.iter().find(|fact| fact.variable == self);
        own.map(|fact| fact.value)
    }

    /// Its exact value, if it is a script's.
    pub fn count(self, world: &World) -> Option<f64> {
        match self {
            Self::Slot(slot) => Some(world.state.slots[usize::from(slot)].number()),
            Self::ThingSlot(thing, slot) => {
                let own = world.things().find(|it| it.thing == thing)?;
                Some(own.values[usize::from(slot)].number())
            }
            _ => None,
        }
    }
}

/// Reads a world's facts.
#[derive(Default)]
pub(super) struct Variables {
    /// The scripts' values at the start, and a bit for each that has been seen to last.
    pub initial: Vec<Slot>,
    pub lasting: u64,
    /// Those that change for ever by themselves, as a patrol or a wobble does, and once there is a
    /// route those that it can do without.
    pub ignored: Set,
    /// A bit for each script value of the first kind. Its phase is part of a manner.
    pub restless: u64,
    /// Each thing's place and values at the start.
    things: Table<(Vector, Vec<Slot>)>,
}

impl Variables {
    pub fn new(simulator: &Simulator, start: &World) -> Self {
        let things = start.things().map(|it| {
            (
                it.thing.into(),
                (it.body.level_position(), it.values.to_vec()),
            )
        });
        Self {
            initial: simulator.slots(&start.state).to_vec(),
            things: things.collect(),
            ..Self::default()
        }
    }

    /// A digest of the script values that are not known to last.
    pub fn gauges(&self, world: &World) -> u64 {
        let slots = world.state.slots[..self.initial.len()].iter().enumerate();
        let fleeting = slots.filter(|(index, _)| self.lasting >> index & 1 == 0);
        fleeting.fold(0, |all, (_, slot)| {
            all.rotate_left(7).wrapping_mul(31) ^ slot.0
        })
    }

    /// Puts a world's facts in `facts`.
    /// Returns a digest of the exact values behind them, to tell whether any is changing.
    pub fn read(&self, simulator: &Simulator, world: &World, facts: &mut Vec<Fact>) -> u64 {
        facts.clear();
        let mut exact = 0u64;
        let mut note = |variable: Variable, value: Option<u64>, bits: u64| {
            if self.ignored.is_empty() || !self.ignored.contains(&variable.key()) {
                facts.extend(value.map(|value| Fact { variable, value }));
                exact = exact.rotate_left(7).wrapping_mul(31) ^ bits;
            }
        };
        let state = &world.state;
        for slot in bits(self.lasting) {
            let (value, initial) = (state.slots[slot], self.initial[slot]);
            if value.number() != initial.number() {
                let variable = Variable::Slot(slot as u8);
                note(variable, Some(roughly(value, initial)), value.0);
            }
        }
        if let Some(checkpoint) = state.body.checkpoint.map(|at| simulator.cell_of(at)) {
            note(Variable::Checkpoint, Some(checkpoint), checkpoint);
        }
        if simulator.level.geometry.has_switches {
            for switch in state.switches.flipped.iter() {
                note(Variable::Switch(switch), Some(0), switch.into());
            }
            for timer in state.switches.timers() {
                let (stage, ticks) = match timer.wait {
                    0 => (1, timer.lasting),
                    wait => (2, wait),
                };
                let variable = Variable::Switch(timer.target.switch);
                note(variable, Some(stage), ticks.into());
            }
        }
        for it in world.things() {
            let (thing, body) = (it.thing, it.body);
            let start = self.things.get(&thing.into());
            let at = body.level_position();
            if start.is_none_or(|&(start, _)| start != at) {
                // Where something is in mid-flight will not last, only that it is on its way.
                let is_settled = body.ground.is_some() || body.velocity == Vector::ZERO;
                let bits = at.x.to_bits() ^ at.y.to_bits().rotate_left(32);
                let value = if is_settled { simulator.cell_of(at) } else { 0 };
                note(Variable::Place(thing), Some(value), bits);
            }
            for (index, &value) in it.values.iter().enumerate() {
                let initial = start.map_or(Slot(0), |(_, slots)| slots[index]);
                if value.number() != initial.number() {
                    let rough = is_whole(value.number()).then(|| roughly(value, initial));
                    note(Variable::ThingSlot(thing, index as u8), rough, value.0);
                }
            }
        }
        let is_flipped =
            |fact: &&Fact| matches!(fact.variable, Variable::Switch(_)) && fact.value == 0;
        let value = facts.iter().filter(is_flipped).count() as u64;
        if value > 1 {
            let variable = Variable::Progress;
            facts.push(Fact { variable, value });
        }
        exact
    }
}

/// The index of each bit that is set.
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// A bit for each of the `candidates` among a world's script values whose difference from `other`
/// lasts. It rests, and then hops beside a twin that has the other value: a difference that neither
/// shows in the hop nor outlives it was only the leavings of a move. None does if it can't rest there.
pub(super) fn lasting_slots(
    simulator: &mut Simulator,
    world: &World,
    other: &[Slot],
    candidates: u64,
) -> Result<u64, Error> {
    let mut rested = Box::new(world.clone());
    if candidates == 0 || !settle(simulator, &mut rested, 0, REST)? {
        return Ok(0);
    }
    let differs = |&slot: &usize| rested.state.slots[slot].number() != other[slot].number();
    let survivors: Vec<usize> = bits(candidates).filter(differs).collect();
    if survivors.is_empty() {
        return Ok(0);
    }
    let mut hopped = rested.clone();
    let hold = simulator.ticks(REST * 0.25);
    settle(simulator, &mut hopped, hold, 0.0)?;
    let mut lasting = 0;
    let mut twin = rested.clone();
    for slot in survivors {
        twin.clone_from(&rested);
        twin.edit(|state| state.slots[slot] = other[slot]);
        settle(simulator, &mut twin, hold, 0.0)?;
        let is_forgotten = twin.tick == hopped.tick
            && twin.state.position() == hopped.state.position()
            && twin.state.slots[slot].number() == hopped.state.slots[slot].number();
        lasting |= u64::from(!is_forgotten) << slot;
    }
    Ok(lasting)
}

/// Holds jump for some ticks, and then nothing until it has stood for some seconds.
/// False if it dies.
fn settle(
    simulator: &mut Simulator,
    world: &mut World,
    jump_ticks: u32,
    seconds: f64,
) -> Result<bool, Error> {
    let mut stood = 0;
    for tick in 0..simulator.ticks(LONGEST_FALL + seconds) {
        let log = simulator.tick(world, Input::default().jump(tick < jump_ticks))?;
        if log.has(TickEvent::Die) {
            return Ok(false);
        }
        stood += u32::from(world.state.grounded() && tick >= jump_ticks);
        if stood >= simulator.ticks(seconds) {
            break;
        }
    }
    Ok(true)
}
