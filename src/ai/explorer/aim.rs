//! Working on a near miss as a player would: try it a little differently, and keep what gets
//! nearer.

use super::archive::Novelty;
use super::outcome::Sequel;
use super::queue::Job;
use super::rollout::{Rollout, STEP};
use super::wants::{Want, range};
use crate::ai::strokes::{RUN_UP, inputs_of};
use crate::ai::variation::Controls;
use crate::ai::windows::Turn;
use crate::error::Error;
use crate::sim::{Input, World};

/// Seconds. Of a longer flight, only the end is changed.
const LONGEST_FLIGHT: f64 = 4.0;
/// Seconds for which a try goes on after its nearest point.
const OVERRUN: f64 = 1.0;
/// In one job.
const TRIES: u32 = 10;
/// Getting nearer means by this share of the miss.
const NEARER: f64 = 0.02;
/// Jobs without getting nearer after which it gives up: for the widest miss, and a hair's breadth.
const FEWEST_ROUNDS: f64 = 2.0;
const MOST_ROUNDS: f64 = 24.0;

struct Flight {
    /// Up to a little after its nearest point, for a change to act on.
    inputs: Vec<Input>,
    /// How many lead to that point.
    nearest: usize,
    miss: f64,
    has_gained: bool,
}

impl Rollout<'_> {
    pub fn aim(&mut self, job: Job, want: Want) -> Result<(), Error> {
        let explorer = self.view.explorer;
        let tree = &explorer.tree;
        let lineage = tree[job.node].lineage;
        let run_up = self.simulator.ticks(RUN_UP);
        let strokes = tree.flight(job.node, run_up);
        let length = (strokes.iter().map(|stroke| stroke.ticks).sum::<u32>())
            .min(lineage.ticks - lineage.take_off + run_up)
            .min(self.simulator.ticks(LONGEST_FLIGHT));
        let root = tree.ancestor_at(job.node, lineage.ticks - length);
        let mut fixed = inputs_of(&tree.strokes(root, job.node));
        let inputs = fixed.split_off(fixed.len() - length as usize);

        self.start_at(root);
        self.is_quiet = true;
        for input in fixed {
            self.tick(input)?;
        }
        self.is_quiet = false;
        let mut world = self.world.clone();
        let mut dice = self.dice(job);
        let controls = Controls::read_by_scripts(explorer.atlas.reads);
        let mut best = self.try_flight(&mut world, want, &inputs, f64::INFINITY)?;
        // A node is only near the nearest point, so the first round always has something to tell.
        let first_miss = if job.round == 0 { f64::MAX } else { best.miss };
        for _ in 0..TRIES {
            if best.has_gained {
                break;
            }
            let mut inputs = best.inputs.clone();
            controls.vary(self.simulator, &mut inputs, &mut dice);
            let flight = self.try_flight(&mut world, want, &inputs, best.miss)?;
            // One that is only as good is taken too, since it may be a step towards a better one.
            if flight.miss <= best.miss || flight.has_gained {
                best = flight;
            }
        }

        if !best.has_gained && best.miss >= first_miss * (1.0 - NEARER) {
            let nearness = (1.0 - best.miss / range(self.simulator)).max(0.0);
            let hope = nearness * nearness * nearness * nearness;
            let rounds = FEWEST_ROUNDS + (MOST_ROUNDS - FEWEST_ROUNDS) * hope;
            self.outcome.again = f64::from(job.round) < rounds;
            return Ok(());
        }
        for &input in &best.inputs[..best.nearest] {
            self.tick(input)?;
        }
        match best.inputs.last() {
            Some(&last) if best.has_gained => self.fly(last, false),
            _ => self.stop(false, Some(Sequel::Missed(want, best.miss))),
        }
    }

    /// From where the rollout is, which stays there.
    fn try_flight(
        &mut self,
        world: &mut World,
        want: Want,
        inputs: &[Input],
        record: f64,
    ) -> Result<Flight, Error> {
        let Self {
            view, simulator, ..
        } = self;
        world.clone_from(&self.world);
        let last = inputs.last().copied().unwrap_or_default();
        let overrun = simulator.ticks(OVERRUN) as usize;
        let longest = 2 * simulator.ticks(LONGEST_FLIGHT) as usize;
        let hopeless = record + range(simulator) * 0.25;
        let mut flight = Flight {
            inputs: Vec::new(),
            nearest: 0,
            miss: f64::INFINITY,
            has_gained: false,
        };
        let mut last_miss = f64::INFINITY;
        let held = inputs.iter().copied().chain(std::iter::repeat(last));
        for input in held.take(longest) {
            let was_grounded = world.state.grounded();
            let turn = view
                .explorer
                .brief
                .rules()
                .turn(simulator.tick(world, input)?);
            flight.inputs.push(input);
            let played = flight.inputs.len();
            let has_arrived = turn == Turn::Arrives && view.explorer.arrival.is_none();
            if matches!(turn, Turn::Dies | Turn::Trespasses) {
                break;
            }
            let miss = view.miss(simulator, want, world);
            let is_worth = |section: u32| {
                let worth = view.worth(Want::Section(section), &self.situation);
                let is_wanted = view.group(Want::Section(section)) == view.group(want);
                worth == Novelty::First || (is_wanted && worth != Novelty::None)
            };
            let may_be_new = !was_grounded || miss < simulator.cell().x;
            let is_there = match want {
                Want::Area(_) => miss == 0.0 || (miss.is_infinite() && last_miss.is_finite()),
                _ => false,
            };
            if has_arrived
                || is_there
                || (may_be_new && view.surfaces.under(simulator, world).is_some_and(is_worth))
            {
                flight.has_gained = true;
                flight.nearest = played;
                return Ok(flight);
            }
            if miss < flight.miss {
                flight.miss = miss;
                flight.nearest = played;
            }
            let is_leaving = miss >= last_miss && (world.state.grounded() || miss > hopeless);
            if played >= inputs.len() && (is_leaving || played > flight.nearest + overrun) {
                break;
            }
            last_miss = miss;
        }
        let kept = flight.nearest + simulator.ticks(STEP) as usize;
        flight.inputs.truncate(kept);
        Ok(flight)
    }
}
