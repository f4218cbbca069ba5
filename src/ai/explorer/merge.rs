//! Taking in what came of a job. This is all that ever changes a search.

use super::archive::Novelty;
use super::brief::{Care, Purpose};
use super::outcome::{Fate, Outcome, Sequel, Stop, Visit};
use super::queue::{Job, Lane, Task};
use super::state::{Explorer, Resort};
use super::tree::NodeId;
use super::wants::Want;
use crate::ai::simulator::Simulator;
use crate::ai::strokes::RUN_UP;
use crate::ai::surfaces::Surfaces;
use crate::sim::mix;

use std::cmp::Reverse;

/// Shifting a float by this leaves eight steps to each doubling.
const NEARER_SHIFT: u32 = f64::MANTISSA_DIGITS - 4;

impl Explorer {
    pub(super) fn merge(
        &mut self,
        simulator: &Simulator,
        surfaces: &Surfaces,
        lane: Lane,
        (priority, job): (f64, Job),
        outcome: Outcome,
    ) {
        self.atlas.reads |= outcome.reads;
        for zone in outcome.zones {
            self.zones[zone as usize] = true;
        }
        if let Some(chart) = &mut self.atlas.chart {
            for (from, to) in outcome.crossings {
                chart.connect(from, to);
            }
        }
        let variables = &mut self.atlas.variables;
        (variables.ignored).extend(outcome.restless.iter().map(|variable| variable.key()));
        if outcome.lasting & !variables.lasting != 0 {
            variables.lasting |= outcome.lasting;
            // Whatever follows from the node has the new facts.
            self.queue
                .push(Lane::Carry, 0.0, Job::new(job.node, Task::Travel));
        }
        if outcome.again {
            self.schedule_again(surfaces, lane, priority, job);
        }
        for (mut parent, stops) in outcome.paths {
            let mut misses: Vec<(Want, f32, NodeId)> = Vec::new();
            for stop in stops {
                parent = self.take_in(simulator, surfaces, job, parent, stop);
                let node = &self.tree[parent];
                if node.novelty == Novelty::None {
                    continue;
                }
                for &(want, miss) in &node.near {
                    match misses.iter_mut().find(|(known, ..)| *known == want) {
                        Some(known) if miss < known.1 => *known = (want, miss, parent),
                        Some(_) => {}
                        None => misses.push((want, miss, parent)),
                    }
                }
            }
            for (want, miss, node) in misses {
                self.note_miss(surfaces, node, want, miss.into());
                self.schedule_aim(surfaces, node, want, miss.into(), 0);
            }
        }
    }

    fn take_in(
        &mut self,
        simulator: &Simulator,
        surfaces: &Surfaces,
        job: Job,
        parent: NodeId,
        stop: Stop,
    ) -> NodeId {
        let Stop {
            mut node,
            mut visit,
            sequel,
        } = stop;
        let known_facts = self.atlas.situations.facts.len();
        node.parent = parent;
        node.situation = self.atlas.situations.add(&node.situation);
        // A variable that never stops having new values must not keep the search going.
        if self.atlas.situations.facts[known_facts..]
            .iter()
            .any(|&(_, earlier)| earlier < 2)
        {
            self.queue.renew(&[Lane::Carry, Lane::Mix]);
        }
        let id = self.tree.add(node);
        self.spent += 2;

        if let Some((from, want)) = visit.link {
            let group = self.view(surfaces).group(want);
            if !self.atlas.has_link(from, group) {
                let strokes = self.tree.flight(id, simulator.ticks(RUN_UP));
                self.atlas.add_link(from, want, group, strokes);
            }
        }
        let (slots, keys) = std::mem::take(&mut visit.unprobed);
        let probed = &mut self.atlas.probed;
        if keys.into_iter().filter(|&key| probed.insert(key)).count() > 0 {
            // With a guide, the way is mostly known already.
            let lane = if self.brief.guide.is_trusted {
                Lane::Wait
            } else {
                Lane::Travel
            };
            self.queue.push(lane, 0.0, Job::new(id, Task::Probe(slots)));
        }

        let mut resort = match (visit.fate, self.brief.purpose) {
            (Fate::Died, Purpose::Route) => Some(Resort::Death),
            _ => None,
        };
        match sequel {
            None => {}
            Some(Sequel::Continue(next)) if next.task == Task::Travel => visit.is_under_way = true,
            Some(Sequel::Continue(next)) => self.schedule_next(Job { node: id, ..next }),
            Some(Sequel::Missed(want, miss)) => {
                // A link that failed has no miss yet, and its node is wherever it ended up.
                let is_aimed = job.task == Task::Aim;
                if is_aimed {
                    self.note_miss(surfaces, id, want, miss);
                }
                self.schedule_aim(surfaces, id, want, miss, is_aimed.into());
                if visit.fate != Fate::Alive || (visit.section.is_some() && !is_aimed) {
                    return id;
                }
            }
            Some(Sequel::Unrated) => {
                self.schedule_ease(surfaces, id, &visit, 0);
                return id;
            }
            Some(Sequel::Rated(window)) => {
                if self
                    .brief
                    .care
                    .as_ref()
                    .is_some_and(|care| window < care.window)
                {
                    self.schedule_ease(surfaces, id, &visit, window);
                    resort = resort.or(Some(Resort::Tight(Reverse(window))));
                } else {
                    self.tree[id].lineage.unrated = None;
                    visit.is_under_way = true;
                }
            }
            Some(Sequel::Planted) => {
                self.footholds.push((id, Novelty::First));
                self.queue
                    .push(Lane::Travel, 0.0, Job::new(id, Task::Travel));
            }
            Some(Sequel::Suspect) => self.footholds.push((id, Novelty::First)),
            Some(Sequel::Extreme) => self.extremes.push(id),
        }
        if visit.fate == Fate::Arrived && self.brief.purpose == Purpose::Survey {
            self.arrive(id);
            self.tree[id].lineage.has_won = true;
            resort = Some(Resort::AfterWinning);
        }
        match resort {
            Some(resort @ Resort::Tight(_)) => {
                self.resorts.entry(resort).or_default().push((id, visit))
            }
            Some(resort) => {
                let key = mix(visit.keys.cell, self.tree[id].situation.key);
                if self.put_off.insert(key) {
                    self.resorts.entry(resort).or_default().push((id, visit));
                }
            }
            None => self.register(simulator, surfaces, id, visit),
        }
        id
    }

    fn arrive(&mut self, node: NodeId) {
        if self.arrival.is_none() {
            self.arrival = Some(node);
            self.closest = (0.0, node);
            self.queue.renew_all();
        }
    }

    /// Records a node in the archive, and gives it the jobs that its novelty earns.
    pub(super) fn register(
        &mut self,
        simulator: &Simulator,
        surfaces: &Surfaces,
        id: NodeId,
        visit: Visit,
    ) {
        let node = &self.tree[id];
        let (situation, lineage) = (node.situation.clone(), node.lineage);
        // Ground doesn't count until the presses that led there have been rated.
        let (keys, section) = (
            visit.keys,
            visit.section.filter(|_| lineage.unrated.is_none()),
        );
        let novelty =
            (self.view(surfaces)).novelty(keys, section, &visit.areas, &situation, lineage.age);
        let [on_section, in_cell, _, in_zone] = novelty;
        let is_gain = match &self.brief.care {
            Some(Care { route: Some(_), .. }) => {
                section.is_some() && self.is_progress(surfaces, &visit, &situation)
            }
            _ => on_section == Novelty::First || in_zone == Novelty::First,
        };
        if situation.progress() > self.archive.progress {
            self.queue.renew(&[Lane::Carry, Lane::Mix]);
        }
        self.archive
            .record_fully(keys.cell, &situation, lineage.age);
        self.archive.record(keys.manner, &situation);
        let areas = visit.areas.iter().map(|&area| Want::Area(area));
        for want in areas.chain(section.map(Want::Section)) {
            self.archive
                .record_fully(want.key(), &situation, lineage.age);
        }

        if visit.fate == Fate::Arrived {
            self.arrive(id);
        }
        let distance = self.tree[id].distance;
        if distance < self.closest.0 {
            self.closest = (distance, id);
        }
        if visit.is_resting_place && f64::from(lineage.estimate) < self.resting_place.0 {
            self.resting_place = (lineage.estimate.into(), id);
        }
        self.has_flipped |= visit.is_upside_down;
        self.sections_stood_on += usize::from(on_section == Novelty::First);
        if is_gain {
            self.queue.renew_all();
        }
        if in_cell == Novelty::First {
            self.pioneers.push(id);
        }
        let is_off_the_map =
            visit.section.is_none() && (self.tree[id].is_grounded || visit.fate == Fate::Died);
        let as_ground = if is_off_the_map { in_cell } else { on_section };
        if !matches!(as_ground, Novelty::None | Novelty::Sooner) {
            self.footholds.push((id, as_ground));
        }
        self.tree[id].novelty = novelty.into_iter().min().unwrap_or(Novelty::None);
        // Past a goal, all that matters is what else can be reached.
        if lineage.has_won && self.tree[id].novelty.rank() > 1 {
            return;
        }
        self.schedule(
            simulator,
            surfaces,
            id,
            &visit,
            [as_ground, in_cell, novelty[2]],
        );
    }

    fn note_miss(&mut self, surfaces: &Surfaces, node: NodeId, want: Want, miss: f64) {
        let group = self.view(surfaces).group(want);
        let least = self.misses.entry(group).or_insert((miss, node, want));
        // A miss that keeps shrinking is worth staying with.
        let [now, before] = [miss, least.0].map(|it| (it + 1.0).to_bits() >> NEARER_SHIFT);
        if now < before && !self.archive.has(want.key()) {
            self.queue.renew(&[Lane::Aim]);
        }
        if miss < least.0 || self.archive.has(least.2.key()) {
            *least = (miss, node, want);
        }
    }
}
