//! The inputs that a mind has decided on, each with the state that it is meant for.

use crate::ai::simulator::Simulator;
use crate::error::Error;
use crate::sim::{Input, State, World};
use crate::world::{SwitchSet, Switches};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Step {
    input: Input,
    /// The hash of the state that this input leads to.
    leads_to: u64,
    /// Where the character is before it.
    position: [f64; 2],
}

/// A queue whose copies share their steps, since a game may keep a copy for every tick.
#[derive(Clone, Debug, Default)]
struct Steps {
    all: Arc<[Step]>,
    taken: usize,
}

impl Steps {
    fn left(&self) -> &[Step] {
        &self.all[self.taken..]
    }
}

impl From<Vec<Step>> for Steps {
    fn from(steps: Vec<Step>) -> Self {
        Self {
            all: steps.into(),
            taken: 0,
        }
    }
}

impl PartialEq for Steps {
    fn eq(&self, other: &Self) -> bool {
        self.left() == other.left()
    }
}

impl Serialize for Steps {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.left().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Steps {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from)
    }
}

/// A hash of the character alone.
/// Others may work the switches, and a plan holds until that makes a difference.
fn own_hash(state: &State) -> u64 {
    let alone = State {
        switches: Switches::UNTOUCHED,
        unseen: SwitchSet::EMPTY,
        ..*state
    };
    alone.hash()
}

/// Enough to recognise a state at a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Mark {
    tick: u64,
    hash: u64,
}

impl Mark {
    fn of(at: &World) -> Self {
        Self {
            tick: at.tick,
            hash: own_hash(&at.state),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    /// The state that the next step is meant for.
    start: Mark,
    steps: Steps,
}

impl Plan {
    pub fn empty_at(here: &World) -> Self {
        Self {
            start: Mark::of(here),
            steps: Steps::default(),
        }
    }

    /// Whether the character is where the plan expects it.
    /// A push or a change of level makes it not so.
    pub fn starts_at(&self, here: &World) -> bool {
        self.start == Mark::of(here)
    }

    pub fn len(&self) -> usize {
        self.steps.left().len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn path(&self) -> impl Iterator<Item = [f64; 2]> {
        self.steps.left().iter().map(|step| step.position)
    }

    /// Takes the next input.
    pub fn advance(&mut self) -> Option<Input> {
        let step = *self.steps.left().first()?;
        self.steps.taken += 1;
        self.start = Mark {
            tick: self.start.tick.wrapping_add(1),
            hash: step.leads_to,
        };
        Some(step.input)
    }

    /// Adds inputs after `end`, the state that the plan leads to, and moves `end` on.
    pub fn extend(
        &mut self,
        simulator: &mut Simulator,
        end: &mut World,
        inputs: &[Input],
    ) -> Result<(), Error> {
        let mut steps = self.steps.left().to_vec();
        for &input in inputs {
            let position = end.state.position();
            simulator.tick(end, input)?;
            steps.push(Step {
                input,
                leads_to: own_hash(&end.state),
                position,
            });
        }
        self.steps = steps.into();
        Ok(())
    }

    /// Ends the plan at the first safe place at least `keep` ticks ahead, and returns the state
    /// that it then leads to.
    pub fn shorten(
        &mut self,
        simulator: &mut Simulator,
        here: &World,
        keep: usize,
    ) -> Result<World, Error> {
        let steps = self.steps.left();
        let mut at = here.clone();
        for (index, step) in steps.iter().enumerate() {
            if index >= keep && at.state.grounded() && simulator.is_safe(&at)? {
                self.steps = steps[..index].to_vec().into();
                break;
            }
            simulator.tick(&mut at, step.input)?;
        }
        Ok(at)
    }
}
