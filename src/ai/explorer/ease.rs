//! Making one flight tidy and easy: take out what it can do without, and vary the rest for wider
//! windows.

use super::brief::Care;
use super::outcome::Sequel;
use super::queue::Job;
use super::rollout::Rollout;
use super::state::Explorer;
use super::tree::NodeId;
use crate::ai::facts::Fact;
use crate::ai::simulator::Simulator;
use crate::ai::strokes::inputs_of;
use crate::ai::target::Turn;
use crate::ai::variation::{Controls, make_room};
use crate::ai::windows::{Arrival, Replay, SETTLING, Trial, coasting};
use crate::error::Error;
use crate::sim::{Input, TickEvent, World};

/// In one job.
const TRIES: u32 = 12;
/// Jobs without a gain after which it gives up.
const MOST_ROUNDS: u32 = 6;
/// Seconds for which changed inputs may coast on past their end.
const OVERRUN: f64 = 1.0;

/// The share of its speed that a flight must keep, if it is not for new ground.
const KEPT_SPEED: f64 = 0.95;
/// Getting easier means down to this share of the strain.
const EASIER: f64 = 0.9;
/// It only tips the balance between flights whose windows are alike.
const STRAIN_OF_A_STROKE: f64 = 1e-4;

struct Rating {
    /// The least, up to the one that is wanted, and the index of the press that has it.
    window: usize,
    tightest: usize,
    /// The sum of the windows' inverse squares. Unlike the least, it falls when any of several tight
    /// presses gets easier.
    strain: f64,
}

/// A flight must leave every fact as it was. Those that aren't needed are ignored by now.
fn facts_of(search: &Explorer, simulator: &Simulator, world: &World) -> Vec<Fact> {
    let mut facts = Vec::new();
    search.atlas.variables.read(simulator, world, &mut facts);
    facts
}

/// From a place to stand to the next.
struct Leg<'a> {
    search: &'a Explorer,
    care: &'a Care,
    /// The leg before, if this one begins where that lands. Moving its presses moves its landing.
    before: Replay,
    start: &'a World,
    /// What it is to come to.
    end: (Arrival, Vec<Fact>),
    /// px/s along the ground, if its speed is what it is for.
    least_speed: f64,
    world: Box<World>,
}

impl Leg<'_> {
    /// Plays inputs up to the first end of their presses. `None` unless that is the leg's end.
    fn play(
        &mut self,
        simulator: &mut Simulator,
        inputs: &[Input],
    ) -> Result<Option<Replay>, Error> {
        let search = self.search;
        let world = &mut *self.world;
        world.clone_from(self.start);
        let mut replay = self.before.clone();
        let mut last_press = None;
        let overrun = std::iter::repeat_n(coasting(inputs), simulator.ticks(OVERRUN) as usize);
        let settling = simulator.ticks(SETTLING) as usize;
        for (index, input) in inputs.iter().copied().chain(overrun).enumerate() {
            if input.buttons & !world.state.body.buttons != 0 {
                last_press = Some(index);
            }
            let log = replay.tick(simulator, &search.tree.packer, world, input)?;
            let turn = search.brief.rules.turn(log);
            let has_landed = log.events.iter().any(|it| matches!(it, TickEvent::Land(_)));
            let is_due = match last_press {
                Some(press) => has_landed || (input.buttons == 0 && index + 1 >= press + settling),
                None => has_landed || index + 1 >= inputs.len(),
            };
            if !is_due && turn == Turn::GoesOn {
                continue;
            }
            if let Some(arrival) = Arrival::of(simulator, &self.search.surfaces, turn, world) {
                let end = (arrival, facts_of(search, simulator, world));
                let is_right = arrival == Arrival::Goal
                    || (end == self.end && world.state.body.speed.abs() >= self.least_speed);
                if is_right || last_press.is_some() || turn != Turn::GoesOn {
                    return Ok(is_right.then_some(replay));
                }
            }
        }
        Ok(None)
    }

    /// Drops each press that it can, each long wait, and then each change of the stick.
    fn tidy(&mut self, simulator: &mut Simulator, mut best: Replay) -> Result<Replay, Error> {
        let first = self.before.inputs.len();
        let presses = best.presses().into_iter().rev();
        for press in presses.filter(|it| it.held.start >= first) {
            let mut inputs = best.inputs.clone();
            let held = inputs
                .iter_mut()
                .take(press.held.end)
                .skip(press.held.start);
            held.for_each(|input| *input = input.with(press.button, false));
            best = self.play(simulator, &inputs[first..])?.unwrap_or(best);
        }
        let mut end = best.inputs.len();
        while end > first {
            let is_idle = |input: &&Input| **input == Input::default();
            let idle = (best.inputs[first..end].iter().rev().take_while(is_idle)).count();
            // A shorter pause may be what gives a press its window.
            if idle > 2 * self.care.window as usize {
                let inputs = [&best.inputs[first..end - idle], &best.inputs[end..]].concat();
                best = self.play(simulator, &inputs)?.unwrap_or(best);
            }
            end = (end - idle.max(1)).min(best.inputs.len());
        }
        for axis in [1, 0] {
            let mut start = first;
            while start < best.inputs.len() {
                let lean = best.inputs[start].stick[axis];
                let rest = best.inputs[start..].iter();
                let run = start..start + rest.take_while(|it| it.stick[axis] == lean).count();
                let plain = match axis {
                    0 => best.inputs[first.max(start.saturating_sub(1))].stick[0],
                    _ => 0,
                };
                if lean != plain {
                    let mut inputs = best.inputs.clone();
                    for input in &mut inputs[run.clone()] {
                        input.stick[axis] = plain;
                    }
                    best = self.play(simulator, &inputs[first..])?.unwrap_or(best);
                }
                start = run.end;
            }
        }
        Ok(best)
    }

    /// It begins with the press `first`, and stops once the strain is above `limit`.
    fn rate(
        &mut self,
        simulator: &mut Simulator,
        replay: &Replay,
        first: usize,
        limit: f64,
    ) -> Result<Rating, Error> {
        let search = self.search;
        let presses = replay.presses();
        let enough = self.care.window as usize;
        let mut rating = Rating {
            window: enough,
            tightest: 0,
            strain: STRAIN_OF_A_STROKE * replay.strokes.len() as f64,
        };
        let trial = Trial {
            rules: &search.brief.rules,
            surfaces: &search.surfaces,
            packer: &search.tree.packer,
            replay,
        };
        let is_alike = |simulator: &mut Simulator, (was, _): (&World, usize), is: &World| {
            Ok(facts_of(search, simulator, was) == facts_of(search, simulator, is))
        };
        for index in (0..presses.len()).map(|index| (index + first) % presses.len()) {
            let (press, is_quick) = (&presses[index], self.care.is_quick);
            let (window, jump) =
                trial.window(simulator, press, Some(enough), is_quick, is_alike)?;
            if self.care.all_presses || jump.is_some() {
                rating.strain += 1.0 / (window * window) as f64;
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

impl Rollout<'_> {
    pub fn ease(&mut self, job: Job, care: &Care) -> Result<(), Error> {
        let search = self.search;
        let (tree, atlas) = (&search.tree, &search.atlas);
        let node = &tree[job.node];
        let first_press = node.lineage.unrated.unwrap_or(node.lineage.ticks);
        let earliest = first_press.saturating_sub(care.window.max(search.run_up));
        // The leg before this one has been rated, and must stay as it is.
        let follows_a_press =
            |id: NodeId| tree[tree[id].parent].lineage.presses < tree[id].lineage.presses;
        let is_root = |&id: &NodeId| {
            let own = &tree[id].lineage;
            own.unrated.is_none() && (own.ticks <= earliest || follows_a_press(id))
        };
        let root = tree.ancestors(job.node).skip(1).find(is_root).unwrap_or(0);

        self.start_at(root);
        let mut dice = self.dice(job);
        let simulator = &mut *self.simulator;
        let mut before = Replay::default();
        if follows_a_press(root) {
            let mut world = tree.world(tree[root].parent);
            for input in inputs_of(&tree[root].strokes) {
                before.tick(simulator, &tree.packer, &mut world, input)?;
            }
        }
        let first = before.inputs.len();
        let inputs = inputs_of(&tree.strokes(root, job.node));
        let mut world = self.world.clone();
        let mut turn = Turn::GoesOn;
        for &input in &inputs {
            turn = search.brief.rules.turn(simulator.tick(&mut world, input)?);
        }
        let Some(arrival) = Arrival::of(simulator, &search.surfaces, turn, &world) else {
            return Ok(());
        };
        let facts = facts_of(search, simulator, &world);
        let speed = world.state.body.speed.abs();
        let mut leg = Leg {
            search,
            care,
            before,
            start: &self.world,
            end: (arrival, facts),
            least_speed: job.want.map_or(KEPT_SPEED * speed, |_| 0.0),
            world,
        };
        let Some(mut best) = leg.play(simulator, &inputs)? else {
            return Ok(());
        };
        if job.round == 0 {
            best = leg.tidy(simulator, best)?;
        }
        let mut rating = leg.rate(simulator, &best, 0, f64::INFINITY)?;
        let first_window = if job.round == 0 { 0 } else { rating.window };
        let first_strain = rating.strain;
        let controls = Controls::read_by_scripts(atlas.reads);
        for attempt in TRIES * job.round..TRIES * (job.round + 1) {
            if rating.window >= care.window as usize {
                break;
            }
            let mut inputs = best.inputs[first..].to_vec();
            let press = best.presses().into_iter().nth(rating.tightest);
            let press = press.and_then(|it| it.held.start.checked_sub(first));
            match (press, attempt < 2 || dice.chance(0.2)) {
                (Some(press), true) => {
                    make_room(&mut inputs, press, care.window, attempt % 2 == 1, &mut dice)
                }
                // The last leg's press was rated as if nothing followed it so soon.
                (None, true) => {
                    let pause =
                        [coasting(&leg.before.inputs), Input::default()][attempt as usize % 2];
                    let ticks = care.window / 2 + dice.duration(care.window);
                    inputs.splice(..0, std::iter::repeat_n(pause, ticks as usize));
                }
                (_, false) => controls.vary(simulator, &mut inputs, &mut dice),
            }
            let Some(replay) = leg.play(simulator, &inputs)? else {
                continue;
            };
            let tried = leg.rate(simulator, &replay, rating.tightest, rating.strain)?;
            // One that is only as good may be a step towards a better one.
            if tried.strain <= rating.strain {
                (rating, best) = (tried, replay);
            }
        }
        if rating.window <= first_window && rating.strain > first_strain * EASIER {
            self.outcome.again = job.round < MOST_ROUNDS;
            return Ok(());
        }
        self.is_quiet = true;
        for &input in &best.inputs[first..] {
            self.tick(input)?;
        }
        self.stop(false, Some(Sequel::Rated(rating.window as u32)))
    }
}
