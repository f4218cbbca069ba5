//! Making one flight tidy and easy: take out what it can do without, and vary the rest for wider
//! windows.

use super::brief::Care;
use super::leg::{Leg, Rating};
use super::outcome::Sequel;
use super::queue::Job;
use super::rollout::Rollout;
use crate::ai::strokes::inputs_of;
use crate::ai::variation::{Controls, make_room};
use crate::ai::windows::{Replay, coasting};
use crate::error::Error;
use crate::sim::Input;

use std::mem::take;

/// In one job, unless they take more than so many simulated ticks.
const TRIES: u32 = 12;
const JOB_TICKS: u64 = 3_000;
/// Jobs without a gain after which it gives up.
const MOST_ROUNDS: u32 = 6;
/// Getting easier means down to this share of the strain.
const EASIER: f64 = 0.9;
/// Seconds. After a rough pass, a leg takes in this much of the way to its first press.
const LONGEST_WALK: f64 = 3.0;

impl Rollout<'_> {
    pub fn ease(&mut self, job: Job, care: &Care) -> Result<(), Error> {
        let (before, inputs) = self.start_leg(job, care)?;
        let (mut dice, first) = (self.dice(job), before.inputs.len());
        let (search, simulator) = (self.search, &mut *self.simulator);
        let way = (before, &*self.world, &inputs[..]);
        let Some(mut leg) = Leg::new((search, care), simulator, way, job.want.is_none())? else {
            return Ok(());
        };
        if job.round == 0 {
            leg.tidy()?;
        }
        let mut rating = leg.rate(None, true)?;
        let (first_window, first_strain) = (rating.window, rating.strain);
        let controls = Controls::read_by_scripts(search.atlas.reads);
        let deadline = leg.simulator.simulated + JOB_TICKS;
        let is_easy = |rating: &Rating| rating.window >= care.window;
        let mut is_estimate = true;
        for attempt in TRIES * job.round.. {
            if is_easy(&rating) && search.landmarks().is_none() && take(&mut is_estimate) {
                rating = leg.rate(None, false)?;
            }
            let is_spent = attempt == TRIES * (job.round + 1) || leg.simulator.simulated > deadline;
            if is_easy(&rating) || is_spent {
                break;
            }
            let mut inputs = leg.replay.inputs[first..].to_vec();
            let press = leg.replay.presses().into_iter().nth(rating.tightest);
            let press = press.and_then(|it| it.held.start.checked_sub(first));
            let pauses = attempt % 2 == 1;
            match (press, attempt < 2 || dice.chance(0.2)) {
                (Some(at), true) => make_room(&mut inputs, at, care.window, pauses, &mut dice),
                // The last leg's press was rated as if nothing followed it so soon.
                (None, true) => {
                    let pause = [coasting(&leg.replay.inputs[..first]), Input::default()];
                    let ticks = (care.window / 2 + dice.duration(care.window)) as usize;
                    inputs.splice(..0, vec![pause[usize::from(pauses)]; ticks]);
                }
                (_, false) => controls.vary(leg.simulator, &mut inputs, &mut dice),
            }
            if let Some(former) = leg.change_to(&inputs)? {
                // One that is only as good may be a step towards a better one.
                match leg.rate(Some(&rating), true)? {
                    tried if tried.strain <= rating.strain => (rating, is_estimate) = (tried, true),
                    _ => leg.replay = former,
                }
            }
        }
        if job.round > 0 && rating.window <= first_window && rating.strain > first_strain * EASIER {
            self.outcome.again = job.round < MOST_ROUNDS;
            return Ok(());
        }
        let inputs = leg.replay.inputs.split_off(first);
        self.play_quietly(inputs)?;
        self.stop(false, Some(Sequel::Rated(rating.window)))
    }

    /// Goes to where the leg that ends at a job's node begins, and returns its inputs. The leg before
    /// must stay as it is, and is returned too if this one may narrow its windows.
    fn start_leg(&mut self, job: Job, care: &Care) -> Result<(Replay, Vec<Input>), Error> {
        let (search, tree) = (self.search, &self.search.tree);
        let lineage = &tree[job.node].lineage;
        let first_press = lineage.unrated.unwrap_or(lineage.ticks);
        let longest = self.simulator.ticks(LONGEST_WALK);
        let longest = search.landmarks().map_or(longest, |_| search.run_up);
        let earliest = first_press.saturating_sub(care.window.max(longest));
        let (start, is_close) = (earliest.max(lineage.rated), earliest <= lineage.rated);
        let root = tree.ancestor_at(tree[job.node].parent, start);
        self.start_at(root);
        let inputs = inputs_of(&tree.strokes(root, job.node));
        let (earlier, mut before) = (inputs_of(&tree[root].strokes), Replay::default());
        // It was rated as if it coasted on.
        let mut soon = inputs.iter().take(care.window as usize);
        if is_close && root != 0 && soon.any(|&it| it != coasting(&earlier)) {
            let mut world = tree.world(tree[root].parent);
            for input in earlier {
                before.tick(self.simulator, &tree.packer, &mut world, input)?;
            }
        }
        Ok((before, inputs))
    }
}
