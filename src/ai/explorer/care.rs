//! How a search that takes care puts off a flight until it has been eased, and a tight one for as
//! long as there is any other way on.

use super::archive::Novelty;
use super::brief::Care;
use super::outcome::{Fate, Visit};
use super::queue::{Job, Lane, Task};
use super::schedule::{LEAST_MISS, by_miss};
use super::state::{Explorer, Resort};
use super::tree::NodeId;
use super::wants::Want;
use crate::ai::facts::Fact;
use crate::ai::table::{Set, digest};
use crate::sim::mix;

use std::cmp::Reverse;

/// How many flights to one place are eased at once, before the easiest of them is worked on.
const RIVALS: u32 = 2;

impl Explorer {
    /// The least that it accepts by now, in ticks.
    pub fn window(&self) -> u32 {
        self.brief.care.as_ref().map_or(0, |care| care.window)
    }

    pub(super) fn landmarks(&self) -> Option<&Set> {
        self.brief.care.as_ref()?.landmarks.as_ref()
    }

    /// Whether a node is further along the route that is being eased, if there is one.
    pub(super) fn is_progress(&self, id: NodeId, visit: &Visit) -> bool {
        let (Some(landmarks), situation) = (self.landmarks(), &self.tree[id].situation) else {
            return true;
        };
        let (Some(section), Fate::Alive) = (visit.section, visit.fate) else {
            return visit.fate == Fate::Arrived;
        };
        let want = Want::Section(section);
        let brings = |&fact: &Fact| {
            let number = self.atlas.situations.number_of(fact);
            landmarks.contains(&Care::key(section, Some(fact)))
                && number.is_none_or(|it| !self.archive.has_seen(want.key(), it))
        };
        match self.worth(want, situation) {
            Novelty::First => landmarks.contains(&Care::key(section, None)),
            Novelty::None => false,
            _ if landmarks.contains(&mix(situation.key, Care::key(section, None))) => true,
            _ => situation.facts.iter().any(brings),
        }
    }

    /// The window of the easiest tight flight that would still be progress.
    pub(super) fn widest_resort(&mut self) -> Option<u32> {
        loop {
            let (&Resort::Tight(Reverse(window)), nodes) = self.resorts.first_key_value()? else {
                return None;
            };
            if nodes.iter().any(|(id, visit)| self.is_progress(*id, visit)) {
                return Some(window);
            }
            self.resorts.pop_first();
        }
    }

    /// Gives up taking care, apart from tidying.
    pub fn hurry(&mut self) {
        while matches!(self.resorts.first_key_value(), Some((Resort::Tight(_), _))) {
            self.take_resort();
        }
        if let Some(care) = &mut self.brief.care {
            care.window = 1;
        }
        self.queue.renew_all();
    }

    /// A flight that is yet to be rated is as urgent as the travel that it would lead to.
    /// Its `window` is 0 until then.
    pub(super) fn schedule_ease(&mut self, id: NodeId, visit: &Visit, window: u32) {
        let want = match visit.fate {
            Fate::Arrived => Some(Want::Target),
            _ => visit.section.map(Want::Section),
        };
        let job = Job::new(id, Task::Ease).in_round((window > 0).into());
        let (node, keys) = (&self.tree[id], visit.keys);
        let novelty = match want {
            Some(want) => self.worth(want, &node.situation),
            None => self.novelty(visit.keys, None, &node.situation, node.lineage.age)[1],
        };
        let is_progress = self.is_progress(id, visit);
        if novelty == Novelty::None || (novelty != Novelty::First && !is_progress) {
            // Known ground may be worth reaching at more than a run.
            let is_faster = is_progress && keys.is_rushing && !self.archive.has(keys.manner);
            if is_faster && self.queue.take_turn(keys.manner) <= RIVALS {
                self.queue.push(Lane::Spread, self.urgency(id, 0), job);
            }
            return;
        }
        let group = want.map_or(keys.cell, |want| self.group(want));
        let rivals = self.queue.take_turn(digest([group, novelty.tag()]));
        let urgency = self.urgency(id, novelty.rank() + rivals.ilog2());
        let (lane, priority) = match novelty {
            _ if !is_progress => (Lane::Mix, urgency),
            // Of those that are tight, the widest is the likeliest to become wide enough.
            _ if window > 0 => (Lane::Aim, 3.0 * LEAST_MISS / f64::from(window)),
            _ if rivals > RIVALS => (Lane::Aim, by_miss(0.0, novelty)),
            Novelty::Sooner => (Lane::Mix, urgency),
            _ => (Lane::Travel, urgency),
        };
        self.tree[id].novelty = novelty;
        self.queue.push(lane, priority, job.wanting(want));
    }
}
