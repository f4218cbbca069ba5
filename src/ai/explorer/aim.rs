//! Working on a near miss as a player would: try it a little differently, and keep what gets
//! nearer.

use super::archive::Novelty;
use super::outcome::Sequel;
use super::queue::{Job, Lane, Task};
use super::rollout::Rollout;
use super::schedule::by_miss;
use super::state::Explorer;
use super::tree::NodeId;
use super::wants::Want;
use crate::ai::packing::Packed;
use crate::ai::simulator::LONGEST_FALL;
use crate::ai::strokes::inputs_of;
use crate::ai::table::digest;
use crate::ai::target::Turn;
use crate::ai::variation::Controls;
use crate::ai::windows::shared_start;
use crate::error::Error;
use crate::sim::{Input, World};

/// Seconds for which a try goes on after its nearest point.
const OVERRUN: f64 = 1.0;
/// In one job.
const TRIES: u32 = 10;
/// Ticks between the states of a flight that are kept.
const MARK_EVERY: usize = 8;
/// Getting nearer means by this share of the miss.
const NEARER: f64 = 0.02;
/// Jobs without getting nearer after which it gives up: for the widest miss, and a hair's breadth.
const FEWEST_ROUNDS: f64 = 2.0;
const MOST_ROUNDS: f64 = 24.0;

/// Shifting a float by this leaves eight steps to each doubling.
const NEARER_SHIFT: u32 = f64::MANTISSA_DIGITS - 4;
/// Simulated ticks of patience for each such step nearer: about ten jobs.
const ENCOURAGEMENT: u64 = 12_000;

impl Explorer {
    pub(super) fn note_miss(&mut self, node: NodeId, want: Want, miss: f64) {
        let group = self.group(want);
        let least = self.misses.entry(group).or_insert((miss, node, want));
        // A miss that keeps shrinking is worth staying with, unless a way is known already.
        let [now, before] = [miss, least.0].map(|it| (it + 1.0).to_bits() >> NEARER_SHIFT);
        if now < before && self.brief.care.is_none() && !self.archive.has(want.key()) {
            self.queue.refund(Lane::Aim, ENCOURAGEMENT);
        }
        if miss < least.0 || self.archive.has(least.2.key()) {
            *least = (miss, node, want);
        }
    }

    /// Of the flights from one section to one want, each that is the nearest so far is aimed.
    pub(super) fn schedule_aim(&mut self, id: NodeId, want: Want, miss: f64, round: u32) {
        let node = &self.tree[id];
        let worth = self.worth(want, &node.situation);
        let is_too_wide =
            miss > self.range && (want != Want::Target || miss > 2.0 * self.closest.0);
        if worth == Novelty::None || is_too_wide {
            return;
        }
        let novelty = match node.novelty {
            Novelty::None => worth,
            own => worth.max(own),
        };
        let take_off = node.lineage.section.map_or(u64::MAX, u64::from);
        // What one mixture can't get to, another may.
        let is_mixture = novelty == Novelty::Mixture && worth < novelty;
        let kind = u64::from(miss == 0.0) ^ if is_mixture { node.situation.key } else { 0 };
        let flight = digest([self.group(want), novelty.tag(), take_off, kind]);
        let least = self.aimed.entry(flight).or_insert(f32::INFINITY);
        if round > 0 || (miss as f32) < *least {
            *least = least.min(miss as f32);
            let job = Job::new(id, Task::Aim).wanting(Some(want)).in_round(round);
            // On a known way, a link that has just failed is likely to need only a little mending.
            match self.brief.guide.is_trusted && miss == 0.0 && worth == Novelty::First {
                true => self.queue.push(Lane::Travel, self.urgency(id, 1), job),
                false => self.queue.push(Lane::Aim, by_miss(miss, novelty), job),
            }
        }
    }
}

/// How near a flight has come: the least miss, the count of inputs that led there, and the latest.
#[derive(Clone, Copy)]
struct Nearness {
    least: f64,
    at: usize,
    latest: f64,
}

struct Flight {
    /// Up to a little after its nearest point, for a change to act on.
    inputs: Vec<Input>,
    /// After every `MARK_EVERY` of them. A try goes on from the last that it shares.
    marks: Vec<(Packed, Nearness)>,
    nearness: Nearness,
    has_gained: bool,
}

impl Rollout<'_> {
    pub fn aim(&mut self, job: Job, want: Want) -> Result<(), Error> {
        let search = self.search;
        let tree = &search.tree;
        let lineage = tree[job.node].lineage;
        let run_up = search.run_up;
        let strokes = tree.flight(job.node, run_up);
        // Of a long flight, only the end is changed.
        let length = (strokes.iter().map(|stroke| stroke.ticks).sum::<u32>())
            .min(lineage.ticks - lineage.take_off + run_up)
            .min(self.simulator.ticks(LONGEST_FALL));
        let root = tree.ancestor_at(job.node, lineage.ticks - length);
        let mut fixed = inputs_of(&tree.strokes(root, job.node));
        let inputs = fixed.split_off(fixed.len() - length as usize);

        self.start_at(root);
        self.play_quietly(fixed)?;
        let mut world = self.simulator.borrow_world(&self.world);
        let mut dice = self.dice(job);
        let controls = Controls::read_by_scripts(search.atlas.reads);
        let mut best = self.try_flight(&mut world, want, &inputs, None)?;
        // A node is only near the nearest point, so the first round always has something to tell.
        let first_miss = if job.round == 0 {
            f64::MAX
        } else {
            best.nearness.least
        };
        for _ in 0..TRIES {
            if best.has_gained {
                break;
            }
            let mut inputs = best.inputs.clone();
            controls.vary(self.simulator, &mut inputs, &mut dice);
            let flight = self.try_flight(&mut world, want, &inputs, Some(&best))?;
            // One that is only as good is taken too, since it may be a step towards a better one.
            if flight.nearness.least <= best.nearness.least || flight.has_gained {
                best = flight;
            }
        }
        self.simulator.spare_worlds.push(world);

        let Nearness { least, at, .. } = best.nearness;
        if !best.has_gained && least >= first_miss * (1.0 - NEARER) {
            let nearness = (1.0 - least / search.range).max(0.0);
            let hope = nearness * nearness * nearness * nearness;
            let rounds = FEWEST_ROUNDS + (MOST_ROUNDS - FEWEST_ROUNDS) * hope;
            self.outcome.again = f64::from(job.round) < rounds;
            return Ok(());
        }
        for &input in &best.inputs[..at] {
            self.tick(input)?;
        }
        match best.inputs.last() {
            Some(&last) if best.has_gained => self.fly(last, false),
            _ => self.stop(false, Some(Sequel::Missed(want, least))),
        }
    }

    /// From where the rollout is, which stays there.
    fn try_flight(
        &mut self,
        world: &mut World,
        want: Want,
        inputs: &[Input],
        best: Option<&Flight>,
    ) -> Result<Flight, Error> {
        let (search, simulator) = (self.search, &mut *self.simulator);
        let (old_inputs, marks) = best.map_or((&[][..], &[][..]), |it| (&it.inputs, &it.marks));
        let shared = shared_start(inputs, old_inputs) / MARK_EVERY;
        let mut marks = marks[..shared.min(marks.len())].to_vec();
        let mut near = Nearness {
            least: f64::INFINITY,
            at: 0,
            latest: f64::INFINITY,
        };
        world.clone_from(&self.world);
        if let Some((packed, nearness)) = marks.last() {
            search.tree.packer.unpack(packed, world);
            near = *nearness;
        }
        let overrun = simulator.ticks(OVERRUN) as usize;
        let longest = 2 * simulator.ticks(LONGEST_FALL) as usize;
        let hopeless = best.map_or(f64::INFINITY, |it| it.nearness.least + search.range * 0.25);
        let last = inputs.last().copied().unwrap_or_default();
        let held = || inputs.iter().copied().chain(std::iter::repeat(last));
        let is_worth = |section: u32| {
            let worth = search.worth(Want::Section(section), &self.situation);
            let is_wanted = search.group(Want::Section(section)) == search.group(want);
            worth == Novelty::First || (is_wanted && worth != Novelty::None)
        };
        let (mut played, mut has_gained) = (marks.len() * MARK_EVERY, false);
        for input in held().take(longest).skip(played) {
            let was_grounded = world.state.grounded();
            let turn = search.brief.rules.turn(simulator.tick(world, input)?);
            played += 1;
            if matches!(turn, Turn::Dies | Turn::Trespasses) {
                break;
            }
            let miss = search.miss(simulator, want, world);
            let may_be_new = !was_grounded || miss < simulator.cell.x;
            // A zone that goes when it is touched is suddenly out of reach.
            let has_touched = miss == 0.0 || (miss.is_infinite() && near.latest.is_finite());
            has_gained = (turn == Turn::Arrives && search.arrival.is_none())
                || (has_touched && matches!(want, Want::Area(_)))
                || (may_be_new
                    && search
                        .surfaces
                        .under(simulator, world)
                        .is_some_and(is_worth));
            if miss < near.least || has_gained {
                (near.least, near.at) = (miss, played);
            }
            let is_leaving = miss >= near.latest && (world.state.grounded() || miss > hopeless);
            if has_gained || (played >= inputs.len() && (is_leaving || played > near.at + overrun))
            {
                break;
            }
            near.latest = miss;
            if played % MARK_EVERY == 0 {
                marks.push((search.tree.packer.pack(world), near));
            }
        }
        Ok(Flight {
            inputs: held()
                .take(played.min(near.at + self.step as usize))
                .collect(),
            marks,
            nearness: near,
            has_gained,
        })
    }
}
