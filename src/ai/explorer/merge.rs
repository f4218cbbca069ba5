//! Taking in what came of a job. This is all that ever changes a search.

use super::archive::{Novelty, Situation};
use super::atlas::PROBES;
use super::brief::Purpose;
use super::keys::Keys;
use super::outcome::{Fate, Outcome, Sequel, Stop, Visit};
use super::queue::{Job, Lane, Task};
use super::state::{Explorer, Resort};
use super::tree::NodeId;
use super::wants::Want;
use crate::ai::facts::{Variable, bits};
use crate::sim::mix;

use std::cmp::Reverse;

impl Explorer {
    pub(super) fn merge(&mut self, job: Job, outcome: Outcome) {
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
        for variable in outcome.restless {
            variables.ignored.insert(variable.key());
            if let Variable::Slot(slot) = variable {
                variables.restless |= 1 << slot;
            }
        }
        if outcome.lasting & !variables.lasting != 0 {
            variables.lasting |= outcome.lasting;
            // Whatever follows from the node has the new facts.
            (self.queue).push(Lane::Carry, 0.0, Job::new(job.node, Task::Travel));
        }
        if outcome.again {
            self.schedule_again(job);
        }
        for (mut id, stops) in outcome.paths {
            // The path's nearest to each want.
            let mut misses: Vec<(Want, f32, NodeId)> = Vec::new();
            for stop in stops {
                id = self.take_in(job, id, stop);
                let node = &self.tree[id];
                for &(want, miss) in node.near.iter().filter(|_| node.novelty != Novelty::None) {
                    match misses.iter_mut().find(|(known, ..)| *known == want) {
                        Some(known) if miss < known.1 => *known = (want, miss, id),
                        Some(_) => {}
                        None => misses.push((want, miss, id)),
                    }
                }
            }
            for (want, miss, id) in misses {
                self.note_miss(id, want, miss.into());
                self.schedule_aim(id, want, miss.into(), 0);
            }
        }
    }

    fn take_in(&mut self, job: Job, parent: NodeId, stop: Stop) -> NodeId {
        let (mut node, mut visit) = (stop.node, stop.visit);
        let situations = &mut self.atlas.situations;
        let known_facts = situations.facts.len();
        node.parent = parent;
        node.situation = situations.add(&node.situation);
        // A variable that never stops having new values must not keep the search going.
        if situations.facts[known_facts..].iter().any(|it| it.1 < 2) {
            self.queue.renew(&[Lane::Carry, Lane::Mix]);
        }
        let id = self.tree.add(node);
        self.spent += 2;

        if let Some((from, want)) = visit.link
            && !self.atlas.has_link(from, self.group(want))
        {
            let strokes = self.tree.flight(id, self.run_up);
            self.atlas.add_link(from, want, self.group(want), strokes);
        }
        let (slots, keys) = stop.unprobed;
        let probed = &mut self.atlas.probed;
        let mut is_due = |key: u64| {
            let count = probed.entry(key).or_default();
            *count += 1;
            *count <= PROBES
        };
        if keys.into_iter().filter(|&key| is_due(key)).count() > 0 {
            // With a guide, the way is mostly known already.
            let is_guided = self.brief.guide.is_trusted;
            let lane = if is_guided { Lane::Wait } else { Lane::Travel };
            self.queue.push(lane, 0.0, Job::new(id, Task::Probe(slots)));
            for slot in bits(slots) {
                let task = Task::Repeat(parent, id, Variable::Slot(slot as u8));
                self.schedule_repeat(Job::new(id, task), id);
            }
        }

        let is_last_resort = visit.fate == Fate::Died && self.brief.purpose == Purpose::Route;
        let mut resort = is_last_resort.then_some(Resort::Death);
        match stop.sequel {
            None => {}
            Some(Sequel::UnderWay) => visit.is_under_way = true,
            Some(Sequel::Continue) => self.schedule_repeat(job.in_round(job.round + 1), id),
            Some(Sequel::Missed(want, miss)) => {
                // A link that failed has no miss yet, and its node is wherever it ended up.
                let is_aimed = job.task == Task::Aim;
                if is_aimed {
                    self.note_miss(id, want, miss);
                }
                self.schedule_aim(id, want, miss, is_aimed.into());
                if visit.fate != Fate::Alive || (visit.section.is_some() && !is_aimed) {
                    return id;
                }
            }
            Some(Sequel::Unrated) => {
                self.schedule_ease(id, &visit, 0);
                return id;
            }
            Some(Sequel::Rated(window)) if window < self.window() => {
                self.schedule_ease(id, &visit, window);
                resort = resort.or(Some(Resort::Tight(Reverse(window))));
            }
            Some(Sequel::Rated(_)) => {
                self.tree[id].lineage.accept_presses();
                visit.is_under_way = true;
            }
            Some(Sequel::Planted) => {
                self.footholds.push((id, Novelty::First));
                (self.queue).push(Lane::Travel, 0.0, Job::new(id, Task::Travel));
            }
            Some(Sequel::Suspect) => self.footholds.push((id, Novelty::First)),
            Some(Sequel::Extreme) => self.extremes.push(id),
        }
        if visit.fate == Fate::Arrived && self.brief.purpose == Purpose::Survey {
            self.arrive(id);
            self.tree[id].lineage.has_won = true;
            resort = Some(Resort::AfterWinning);
        }
        let key = mix(visit.keys.cell, self.tree[id].situation.key);
        match resort {
            None => self.register(id, visit),
            Some(Resort::Death | Resort::AfterWinning) if !self.put_off.insert(key) => {}
            Some(resort) => self.resorts.entry(resort).or_default().push((id, visit)),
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

    /// Of a state's section, its cell and its manner.
    pub(super) fn novelty(
        &self,
        keys: Keys,
        section: Option<u32>,
        situation: &Situation,
        age: u32,
    ) -> [Novelty; 3] {
        let of = |key| (self.archive).novelty(key, situation, &self.atlas.situations, age);
        let on_section = section.map_or(Novelty::None, |it| of(Want::Section(it).key()));
        // Manners are many, so only single facts count there.
        let in_manner = Some(of(keys.manner)).filter(|&it| it < Novelty::Sooner);
        [
            on_section,
            of(keys.cell),
            in_manner.unwrap_or(Novelty::None),
        ]
    }

    /// Whether any of these outlines of zones has yet to be touched.
    pub(super) fn is_untouched(&self, areas: &[u32]) -> bool {
        (areas.iter()).any(|&area| !self.archive.has(Want::Area(area).key()))
    }

    /// Records a node in the archive, and gives it the jobs that its novelty earns.
    pub(super) fn register(&mut self, id: NodeId, visit: Visit) {
        let node = &self.tree[id];
        let (situation, lineage) = (&node.situation, node.lineage);
        // Ground doesn't count until the presses that led there have been rated.
        let section = visit.section.filter(|_| lineage.unrated.is_none());
        let [on_section, in_cell, in_manner] =
            self.novelty(visit.keys, section, situation, lineage.age);
        let is_new_zone = self.is_untouched(&visit.areas);
        let is_gain = match self.landmarks() {
            Some(_) => section.is_some() && self.is_progress(id, &visit),
            None => on_section == Novelty::First || is_new_zone,
        };
        if is_gain {
            self.queue.renew_all();
        } else if situation.progress() > self.archive.progress {
            self.queue.renew(&[Lane::Carry, Lane::Mix]);
        }
        let areas = visit.areas.iter().map(|&area| Want::Area(area));
        let wants = areas.chain(section.map(Want::Section)).map(Want::key);
        for key in wants.chain([visit.keys.cell, visit.keys.manner]) {
            self.archive.record(key, situation, lineage.age);
        }

        if node.distance < self.closest.0 {
            self.closest = (node.distance, id);
        }
        if visit.is_resting_place && f64::from(lineage.estimate) < self.resting_place.0 {
            self.resting_place = (lineage.estimate.into(), id);
        }
        self.has_flipped |= visit.is_upside_down;
        self.sections_stood_on += usize::from(on_section == Novelty::First);
        if in_cell == Novelty::First {
            self.pioneers.push(id);
        }
        let is_off_the_map =
            visit.section.is_none() && (node.is_grounded || visit.fate == Fate::Died);
        let as_ground = if is_off_the_map { in_cell } else { on_section };
        if !matches!(as_ground, Novelty::None | Novelty::Sooner) {
            self.footholds.push((id, as_ground));
        }
        if visit.fate == Fate::Arrived {
            self.arrive(id);
        }
        let novelty = match is_new_zone {
            true => Novelty::First,
            false => on_section.min(in_cell).min(in_manner),
        };
        self.tree[id].novelty = novelty;
        // Past a goal, all that matters is what else can be reached.
        if !lineage.has_won || novelty.rank() <= 1 {
            self.schedule(id, &visit, [as_ground, in_cell, in_manner]);
        }
    }
}
