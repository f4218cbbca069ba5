//! Finishing a whole route: playing it afresh, taking out the presses that it can do without, and
//! measuring each window in full.

use super::facts::{Variable, bits, lasting_slots, roughly};
use super::packing::Packer;
use super::route::{RouteJump, RoutePress};
use super::setting::Setting;
use super::simulator::Simulator;
use super::table::Set;
use super::windows::{Needs, Press, Replay, Rules, Trial, Turn};
use crate::error::Error;
use crate::sim::{Input, World, mix};
use crate::world::{Timer, Vector};

/// Presses that are rated at once.
const BATCH: usize = 16;
/// Ticks between looks at whether a changed route has strayed.
const LOOK_EVERY: usize = 16;

/// A route that has been seen to arrive.
pub(super) struct Proof {
    pub replay: Replay,
    pub deaths: u32,
    pub end: Vector,
    packer: Packer,
}

impl Proof {
    /// `None` if the inputs don't arrive, or die more than `most_deaths` times.
    pub fn of(
        setting: &mut Setting,
        inputs: &[Input],
        most_deaths: u32,
    ) -> Result<Option<Self>, Error> {
        let packer = Packer::new(&setting.start);
        let mut world = packer.start.clone();
        let (mut replay, mut deaths) = (Replay::default(), 0);
        let (simulator, rules, _) = setting.parts();
        for &input in inputs {
            match rules.turn(replay.tick(simulator, &packer, &mut world, input)?) {
                Turn::GoesOn => {}
                Turn::Dies if deaths < most_deaths => deaths += 1,
                Turn::Dies | Turn::Trespasses => break,
                Turn::Arrives => {
                    return Ok(Some(Self {
                        replay,
                        deaths,
                        end: world.state.position().into(),
                        packer,
                    }));
                }
            }
        }
        Ok(None)
    }

    /// Whether a world arrives by `inputs` from `index` on, without straying from the route.
    fn arrives(
        &self,
        simulator: &mut Simulator,
        rules: Rules,
        world: &mut World,
        inputs: &[Input],
        index: usize,
    ) -> Result<bool, Error> {
        let astray = simulator.pace() * 0.5 + simulator.character.tuning.jump.height;
        let mut planned = self.packer.start.clone();
        for (index, &input) in inputs.iter().enumerate().skip(index) {
            if index % LOOK_EVERY == 0 {
                self.packer.unpack(&self.replay.worlds[index], &mut planned);
                let [here, there] = [&*world, &planned].map(|it| Vector::from(it.state.position()));
                if (here - there).length() > astray {
                    break;
                }
            }
            match rules.turn(simulator.tick(world, input)?) {
                Turn::GoesOn => {}
                Turn::Dies if self.deaths > 0 => {}
                turn => return Ok(turn == Turn::Arrives),
            }
        }
        Ok(false)
    }
}

/// Taking out needless presses, last first, so that the worlds before each stay true.
pub(super) struct Pruning {
    proof: Proof,
    inputs: Vec<Input>,
    waiting: Vec<Press>,
}

impl Pruning {
    pub fn new(proof: Proof) -> Self {
        Self {
            inputs: proof.replay.inputs.clone(),
            waiting: proof.replay.presses(),
            proof,
        }
    }

    /// Tries one press, and returns whether that was the last.
    pub fn advance(&mut self, setting: &mut Setting) -> Result<bool, Error> {
        let Some(Press { button, held, .. }) = self.waiting.pop() else {
            return Ok(true);
        };
        let hold = |inputs: &mut [Input], is_held: bool| {
            for input in &mut inputs[held.clone()] {
                *input = input.with(button, is_held);
            }
        };
        let mut world = self
            .proof
            .packer
            .unpacked(&self.proof.replay.worlds[held.start]);
        let (simulator, rules, _) = setting.parts();
        hold(&mut self.inputs, false);
        if !(self.proof).arrives(simulator, rules, &mut world, &self.inputs, held.start)? {
            hold(&mut self.inputs, true);
        }
        Ok(false)
    }

    pub fn finish(self, setting: &mut Setting) -> Result<Proof, Error> {
        if self.inputs == self.proof.replay.inputs {
            return Ok(self.proof);
        }
        Ok(Proof::of(setting, &self.inputs, self.proof.deaths)?.unwrap_or(self.proof))
    }
}

pub(super) struct Rating {
    pub proof: Proof,
    /// Last first.
    waiting: Vec<Press>,
    pub jumps: Vec<RouteJump>,
    pub presses: Vec<RoutePress>,
    /// The variables that are known to be no need of the route's.
    ignored: Set,
}

impl Rating {
    pub fn new(proof: Proof, ignored: Set) -> Self {
        let mut waiting = proof.replay.presses();
        waiting.reverse();
        Self {
            proof,
            waiting,
            jumps: Vec::new(),
            presses: Vec::new(),
            ignored,
        }
    }

    /// Rates a press, or with more threads than one a few. Returns whether all are rated.
    pub fn advance(&mut self, setting: &mut Setting) -> Result<bool, Error> {
        let (simulator, rules, surfaces) = setting.parts();
        let batch: Vec<Press> = self.waiting.iter().rev().take(BATCH).cloned().collect();
        let Proof { replay, packer, .. } = &self.proof;
        let rated = simulator.share(&batch, |simulator, press| {
            let mut rest = Rest {
                rating: self,
                rules,
                known: Vec::new(),
            };
            let trial = Trial {
                rules,
                surfaces,
                packer,
                replay,
                press,
            };
            let (window, outcome) = trial.window(simulator, &mut rest, usize::MAX, false)?;
            Ok((window as u64, outcome.jump))
        })?;
        for (press, (window, jump)) in batch.iter().zip(rated) {
            self.waiting.pop();
            let before = self
                .proof
                .packer
                .unpacked(&self.proof.replay.worlds[press.held.start]);
            self.presses.push(RoutePress {
                button: press.button,
                tick: before.tick + 1,
                window,
                position: before.state.position(),
            });
            self.jumps.extend(jump.map(|(tick, position)| RouteJump {
                tick,
                window,
                position,
            }));
        }
        Ok(self.waiting.is_empty())
    }
}

/// Asks the rest of the route: does it still arrive with what the moved press left lasting?
struct Rest<'a> {
    rating: &'a Rating,
    rules: Rules<'a>,
    /// The answer for each rough difference.
    known: Vec<(u64, bool)>,
}

impl Needs for Rest<'_> {
    fn are_met(
        &mut self,
        simulator: &mut Simulator,
        (original, end): (&World, usize),
        moved: &World,
    ) -> Result<bool, Error> {
        let counts = |variable: Variable| !self.rating.ignored.contains(&variable.key());
        let (was, is) = (&original.state, &moved.state);
        let mut switches = was.switches.flipped.differences(&is.switches.flipped);
        for timer in was.switches.timers().iter().chain(is.switches.timers()) {
            let is_in = |timers: &[Timer]| timers.iter().any(|it| it.target == timer.target);
            if !(is_in(was.switches.timers()) && is_in(is.switches.timers())) {
                switches.set(timer.target.switch, true);
            }
        }
        let switches = switches.iter().map(Variable::Switch);
        let mut differing: Vec<Variable> = switches.filter(|&it| counts(it)).collect();
        let mut key = differing.iter().fold(0, |key, it| mix(key, it.key()));
        let mut slots = 0;
        for (slot, (&then, &now)) in simulator.slots(was).iter().zip(&is.slots).enumerate() {
            if then.number() != now.number() && counts(Variable::Slot(slot as u8)) {
                slots |= 1 << slot;
                key = mix(key ^ slot as u64, roughly(now, then));
            }
        }
        if key == 0 {
            return Ok(true);
        }
        if let Some(&(_, answer)) = self.known.iter().find(|(known, _)| *known == key) {
            return Ok(answer);
        }

        let mut hybrid = Box::new(original.clone());
        if !differing.is_empty() {
            hybrid.edit(|state| state.switches.copy_from(&is.switches));
        }
        if slots != 0 {
            for slot in bits(lasting_slots(simulator, moved, &was.slots, slots)?.unwrap_or(0)) {
                hybrid.edit(|state| state.slots[slot] = is.slots[slot]);
                differing.push(Variable::Slot(slot as u8));
            }
        }
        let proof = &self.rating.proof;
        let answer = differing.is_empty()
            || proof.arrives(
                simulator,
                self.rules,
                &mut hybrid,
                &proof.replay.inputs,
                end + 1,
            )?;
        self.known.push((key, answer));
        Ok(answer)
    }
}
