//! What a route needs of all that it changes. Each answer comes of playing it with that put back.

use super::facts::{Variable, Variables, bits, lasting_slots, roughly};
use super::proof::Proof;
use super::setting::Setting;
use super::simulator::Simulator;
use super::table::{Set, Table};
use super::target::{Rules, Turn};
use crate::error::Error;
use crate::sim::{State, World, mix};
use crate::world::{SwitchTarget, Things, Timer};

use std::collections::BTreeMap;

/// Each costs a replay. Any beyond these count as needed.
const MOST_TRIALS: usize = 48;

/// Has `variables` ignore those that a route arrives without. All the switches of one name count as
/// one.
pub(super) async fn ignore_spare(
    setting: &mut Setting,
    proof: &Proof,
    variables: &mut Variables,
) -> Result<(), Error> {
    let level = setting.simulator.level.clone();
    let things = &level.geometry.things;
    let mut by_name = BTreeMap::<_, Vec<Variable>>::new();
    for (switch, &thing) in (0..).zip(&things.switchable) {
        let group = by_name.entry(&things[thing].definition.name);
        group.or_default().push(Variable::Switch(switch));
    }
    let slots = bits(variables.lasting).map(|slot| vec![Variable::Slot(slot as u8)]);
    let groups: Vec<_> = slots.chain(by_name.into_values()).collect();
    let ignored = &mut variables.ignored;
    ignored.extend((proof.deaths == 0).then(|| Variable::Checkpoint.key()));
    for group in groups.iter().take(MOST_TRIALS) {
        let start = &proof.packer.start;
        let (mut world, mut has_changed) = (start.clone(), false);
        for &input in &proof.replay.inputs {
            match (setting.rules).turn(setting.simulator.tick(&mut world, input)?) {
                Turn::GoesOn => {
                    for &variable in group {
                        has_changed |= put_back(things, variable, &start.state, &mut world);
                    }
                }
                Turn::Dies if proof.deaths > 0 => {}
                turn => {
                    // One that the route leaves alone may be what it must keep away from.
                    let is_spare = turn == Turn::Arrives && has_changed;
                    ignored.extend(group.iter().filter(|_| is_spare).map(|it| it.key()));
                    break;
                }
            }
        }
        setting.pause(0).await;
    }
    Ok(())
}

/// Returns whether it had changed.
fn put_back(things: &Things, variable: Variable, then: &State, world: &mut World) -> bool {
    let is_flipped = |state: &State, switch| state.switches.flipped.has(switch);
    match variable {
        Variable::Slot(slot) if then.slots[slot as usize] != world.state.slots[slot as usize] => {
            world.edit(|state| state.slots[slot as usize] = then.slots[slot as usize]);
        }
        Variable::Switch(switch)
            if is_flipped(then, switch) != is_flipped(&world.state, switch) =>
        {
            let definition = &things[things.switchable[usize::from(switch)]].definition;
            let on = (definition.switch == Some(true)) != is_flipped(then, switch);
            let whole_name = false;
            let target = SwitchTarget { switch, whole_name };
            world.edit(|state| state.switches.set(things, target, on));
        }
        _ => return false,
    }
    true
}

/// The rest of a route after one of its presses.
pub(super) struct Rest<'a> {
    pub proof: &'a Proof,
    pub rules: &'a Rules,
    /// The variables that are known to be spare.
    pub ignored: &'a Set,
    /// The answer for each rough difference.
    pub known: Table<bool>,
}

impl Rest<'_> {
    /// Whether it still arrives from `original`, which is after the input at index `end`, with what
    /// the moved press left lasting.
    pub fn does_with(
        &mut self,
        simulator: &mut Simulator,
        (original, end): (&World, usize),
        moved: &World,
    ) -> Result<bool, Error> {
        let counts = |variable: &Variable| !self.ignored.contains(&variable.key());
        let (was, is) = (&original.state, &moved.state);
        let mut switches = was.switches.flipped.differences(&is.switches.flipped);
        for timer in was.switches.timers().iter().chain(is.switches.timers()) {
            let is_in = |timers: &[Timer]| timers.iter().any(|it| it.target == timer.target);
            if !(is_in(was.switches.timers()) && is_in(is.switches.timers())) {
                switches.set(timer.target.switch, true);
            }
        }
        let switches = switches.iter().map(Variable::Switch).filter(counts);
        let mut key = switches.fold(0, |key, it| mix(key, it.key()));
        let mut differs = key != 0;
        let mut slots = 0;
        for (slot, (&then, &now)) in simulator.slots(was).iter().zip(&is.slots).enumerate() {
            if then.number() != now.number() && counts(&Variable::Slot(slot as u8)) {
                slots |= 1 << slot;
                key = mix(key ^ slot as u64, roughly(now, then));
            }
        }
        if let Some(answer) = self.known.get(&key).copied().or((key == 0).then_some(true)) {
            return Ok(answer);
        }

        let mut hybrid = Box::new(original.clone());
        if differs {
            hybrid.edit(|state| state.switches.copy_from(&is.switches));
        }
        for slot in bits(lasting_slots(simulator, moved, &was.slots, slots)?) {
            hybrid.edit(|state| state.slots[slot] = is.slots[slot]);
            differs = true;
        }
        let rest = (&self.proof.replay.inputs[..], end + 1);
        let answer = !differs || (self.proof).arrives(simulator, self.rules, &mut hybrid, rest)?;
        self.known.insert(key, answer);
        Ok(answer)
    }
}
