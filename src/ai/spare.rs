//! Which variables a route can do without. It is played again with each held as it was at the
//! start, and all the switches of one name count as one.

use super::facts::{Variable, Variables, bits};
use super::rating::Proof;
use super::setting::Setting;
use super::table::Set;
use super::windows::Turn;
use crate::error::Error;
use crate::sim::World;
use crate::world::{SwitchTarget, Things};

use std::collections::BTreeMap;

/// Each costs a replay. Any beyond these count as needed.
const MOST_TRIALS: usize = 48;

pub(super) struct Sparing {
    pub proof: Proof,
    waiting: Vec<Vec<Variable>>,
    /// By their keys.
    pub spare: Set,
}

impl Sparing {
    pub fn new(setting: &Setting, variables: &Variables, proof: Proof) -> Self {
        let things = &setting.simulator.level.geometry.things;
        let mut by_name = BTreeMap::<_, Vec<Variable>>::new();
        for (switch, &thing) in (0..).zip(&things.switchable) {
            let name = &things[thing].definition.name;
            by_name
                .entry(name)
                .or_default()
                .push(Variable::Switch(switch));
        }
        let slots = bits(variables.lasting).map(|slot| vec![Variable::Slot(slot as u8)]);
        let checkpoint = (proof.deaths == 0).then(|| Variable::Checkpoint.key());
        Self {
            waiting: slots
                .chain(by_name.into_values())
                .take(MOST_TRIALS)
                .collect(),
            spare: checkpoint.into_iter().collect(),
            proof,
        }
    }

    /// Makes one trial, and returns whether that was the last.
    pub fn advance(&mut self, setting: &mut Setting) -> Result<bool, Error> {
        let Some(group) = self.waiting.pop() else {
            return Ok(true);
        };
        let start = setting.start.clone();
        let things = setting.simulator.level.geometry.things.clone();
        let (simulator, rules, _) = setting.parts();
        let mut world = start.clone();
        let mut has_changed = false;
        for &input in &self.proof.replay.inputs {
            match rules.turn(simulator.tick(&mut world, input)?) {
                // One that the route leaves alone may be what it must keep away from.
                Turn::Arrives if has_changed => self.spare.extend(group.iter().map(|it| it.key())),
                Turn::Dies if self.proof.deaths > 0 => continue,
                Turn::GoesOn => {
                    for &variable in &group {
                        has_changed |= put_back(&things, variable, &start, &mut world);
                    }
                    continue;
                }
                _ => {}
            }
            break;
        }
        Ok(false)
    }
}

/// Returns whether it had changed.
fn put_back(things: &Things, variable: Variable, start: &World, world: &mut World) -> bool {
    let (then, now) = (&start.state, &world.state);
    match variable {
        Variable::Slot(slot) if then.slots[slot as usize] != now.slots[slot as usize] => {
            world.edit(|state| state.slots[slot as usize] = then.slots[slot as usize]);
        }
        Variable::Switch(switch)
            if then.switches.flipped.has(switch) != now.switches.flipped.has(switch) =>
        {
            let definition = &things[things.switchable[usize::from(switch)]].definition;
            let on = (definition.switch == Some(true)) != then.switches.flipped.has(switch);
            let target = SwitchTarget {
                switch,
                whole_name: false,
            };
            world.edit(|state| state.switches.set(things, target, on));
        }
        _ => return false,
    }
    true
}
