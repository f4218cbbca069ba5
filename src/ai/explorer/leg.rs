//! A part of a route from one place to stand to the next, whose inputs can be changed for as long as
//! it comes to the same.

use super::brief::Care;
use super::state::Explorer;
use crate::ai::facts::Fact;
use crate::ai::simulator::Simulator;
use crate::ai::target::Turn;
use crate::ai::windows::{Arrival, Replay, SETTLING, Trial, coasting, shared_start};
use crate::error::Error;
use crate::sim::{Input, World};

/// The share of its speed that it must keep, if that is what it is for.
const KEPT_SPEED: f64 = 0.95;
/// It only tips the balance between flights whose windows are alike.
const STRAIN_OF_A_STROKE: f64 = 1e-4;

pub(super) struct Rating {
    /// The least, up to the one that is wanted, and the index of the press that has it.
    pub window: u32,
    pub tightest: usize,
    /// The sum of the windows' inverse squares. Unlike the least, it falls when any of several tight
    /// presses gets easier.
    pub strain: f64,
}

pub(super) struct Leg<'a> {
    search: &'a Explorer,
    pub simulator: &'a mut Simulator,
    care: &'a Care,
    /// It may begin with the leg before, and its own inputs are from the index `first` on.
    pub replay: Replay,
    first: usize,
    /// What it is to come to, and at how many px/s along the ground.
    end: (Option<Arrival>, Vec<Fact>),
    least_speed: f64,
    world: Box<World>,
}

/// A flight must leave every fact as it was. Those that aren't needed are ignored by now.
fn facts_of(search: &Explorer, simulator: &Simulator, world: &World) -> Vec<Fact> {
    let mut facts = Vec::new();
    search.atlas.variables.read(simulator, world, &mut facts);
    facts
}

impl<'a> Leg<'a> {
    /// `None` if the inputs, played from `start` after the replay `before`, make no leg.
    pub fn new(
        (search, care): (&'a Explorer, &'a Care),
        simulator: &'a mut Simulator,
        (mut before, start, inputs): (Replay, &World, &[Input]),
        is_for_speed: bool,
    ) -> Result<Option<Self>, Error> {
        before.worlds.push(search.tree.packer.pack(start));
        let (mut world, mut turn) = (Box::new(start.clone()), Turn::GoesOn);
        for &input in inputs {
            turn = search.brief.rules.turn(simulator.tick(&mut world, input)?);
        }
        let arrival = Arrival::of(simulator, &search.surfaces, turn, &world);
        let mut leg = Self {
            search,
            care,
            first: before.inputs.len(),
            replay: before,
            end: (arrival, facts_of(search, simulator, &world)),
            least_speed: f64::from(is_for_speed) * KEPT_SPEED * world.state.body.speed.abs(),
            simulator,
            world,
        };
        Ok((arrival.is_some() && leg.change_to(inputs)?.is_some()).then_some(leg))
    }

    /// Plays inputs up to the first end of their presses, coasting on a little if need be. If that
    /// is the leg's end it takes them, and returns the replay that it had.
    pub fn change_to(&mut self, inputs: &[Input]) -> Result<Option<Replay>, Error> {
        let (search, first) = (self.search, self.first);
        let (simulator, world, packer) =
            (&mut *self.simulator, &mut *self.world, &search.tree.packer);
        let shared = shared_start(inputs, &self.replay.inputs[first..]);
        let mut replay = self.replay.truncated(first + shared);
        packer.unpack(&self.replay.worlds[first + shared], world);
        let last_press = replay.presses().pop();
        let mut last_press = last_press.and_then(|it| it.held.start.checked_sub(first));
        let settling = simulator.ticks(SETTLING) as usize;
        for index in shared..inputs.len() + 2 * settling {
            let input = inputs.get(index).copied().unwrap_or(coasting(inputs));
            if input.buttons & !world.state.body.buttons != 0 {
                last_press = Some(index);
            }
            let log = replay.tick(simulator, packer, world, input)?;
            let turn = search.brief.rules.turn(log);
            let is_over = match last_press {
                Some(press) => input.buttons == 0 && index + 1 >= press + settling,
                None => index + 1 >= inputs.len(),
            };
            if (is_over || log.landing().is_some() || turn != Turn::GoesOn)
                && let Some(arrival) = Arrival::of(simulator, &search.surfaces, turn, world)
            {
                let end = (Some(arrival), facts_of(search, simulator, world));
                let is_fast = world.state.body.speed.abs() >= self.least_speed;
                if arrival == Arrival::Goal || (end == self.end && is_fast) {
                    return Ok(Some(std::mem::replace(&mut self.replay, replay)));
                } else if last_press.is_some() || turn != Turn::GoesOn {
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Keeps a change to its inputs if it comes to the same.
    fn try_out(&mut self, change: impl FnOnce(&mut Vec<Input>)) -> Result<bool, Error> {
        let mut inputs = self.replay.inputs.clone();
        change(&mut inputs);
        Ok(self.change_to(&inputs[self.first..])?.is_some())
    }

    /// Drops each press that it can, each long wait, and then each change of the stick.
    pub fn tidy(&mut self) -> Result<(), Error> {
        let first = self.first;
        let presses = self.replay.presses().into_iter().rev();
        for press in presses.filter(|it| it.held.start >= first) {
            self.try_out(|inputs| press.move_in(inputs, None))?;
        }
        let mut end = self.replay.inputs.len();
        while end > first {
            let before = self.replay.inputs[first..end].iter().rev();
            let idle = before.take_while(|&&it| it == Input::default()).count();
            // A shorter pause may be what gives a press its window.
            if idle > 2 * self.care.window as usize {
                self.try_out(|inputs| drop(inputs.drain(end - idle..end)))?;
            }
            end = (end - idle.max(1)).min(self.replay.inputs.len());
        }
        for axis in [1, 0] {
            let mut start = first;
            while let Some(inputs) = self.replay.inputs.get(start..).filter(|it| !it.is_empty()) {
                let lean = inputs[0].stick[axis];
                let run = start
                    ..start
                        + inputs
                            .iter()
                            .take_while(|it| it.stick[axis] == lean)
                            .count();
                let last = self.replay.inputs[first.max(start.saturating_sub(1))];
                let plain = if axis == 0 { last.stick[0] } else { 0 };
                // Going back costs as long again to make up for.
                let detour = start..start + run.len() * (1 + usize::from(lean != 0));
                let straighten = |all: &mut Vec<Input>| {
                    all[run.clone()]
                        .iter_mut()
                        .for_each(|it| it.stick[axis] = plain);
                };
                let is_detour = axis == 0 && detour.len() < inputs.len() && plain != 0;
                let length = self.replay.inputs.len();
                let is_cut = lean != plain
                    && !self.try_out(straighten)?
                    && is_detour
                    && self.try_out(|all| drop(all.drain(detour)))?;
                start = if is_cut && self.replay.inputs.len() < length {
                    start
                } else {
                    run.end
                };
            }
        }
        Ok(())
    }

    /// With a `rival`, it begins with that one's tightest press, and stops once the strain is above
    /// that one's.
    pub fn rate(&mut self, rival: Option<&Rating>, is_quick: bool) -> Result<Rating, Error> {
        let (search, care, replay) = (self.search, self.care, &self.replay);
        let (first, limit) = rival.map_or((0, f64::INFINITY), |it| (it.tightest, it.strain));
        let trial = Trial {
            rules: &search.brief.rules,
            surfaces: &search.surfaces,
            packer: &search.tree.packer,
            replay,
            enough: care.window,
            is_quick,
        };
        let is_alike = |simulator: &mut Simulator, (was, _): (&World, usize), is: &World| {
            Ok(facts_of(search, simulator, was) == facts_of(search, simulator, is))
        };
        let mut rating = Rating {
            window: care.window,
            tightest: 0,
            strain: STRAIN_OF_A_STROKE * replay.inputs.chunk_by(|a, b| a == b).count() as f64,
        };
        let presses = replay.presses();
        for index in (0..presses.len()).map(|index| (index + first) % presses.len()) {
            let (window, jump) = trial.window(self.simulator, &presses[index], is_alike)?;
            if care.all_presses || jump.is_some() {
                rating.strain += 1.0 / f64::from(window * window);
                if window < rating.window {
                    (rating.window, rating.tightest) = (window, index);
                }
            }
            if rating.strain > limit {
                break;
            }
        }
        Ok(rating)
    }
}
