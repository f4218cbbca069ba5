//! How a search that takes care puts off a flight until it has been eased, and a tight one for as
//! long as there is any other way on.

use super::archive::Novelty;
use super::brief::{Care, Pass};
use super::outcome::{Fate, Visit};
use super::queue::{Job, Lane, Task};
use super::schedule::{LEAST_MISS, by_miss};
use super::state::{Explorer, Resort};
use super::tree::NodeId;
use super::wants::Want;
use crate::ai::facts::Fact;
use crate::ai::table::{Set, digest};

use std::cmp::Reverse;

/// How many flights to one place are eased at once, before the easiest of them is worked on.
const RIVALS: u32 = 2;

impl Explorer {
    /// The least that it accepts by now, in ticks.
    pub fn window(&self) -> u32 {
        self.brief.care.as_ref().map_or(0, |care| care.window)
    }

    pub(super) fn landmarks(&self) -> Option<&Set> {
        match &self.brief.care.as_ref()?.pass {
            Pass::Rough(landmarks) => Some(landmarks),
            Pass::Exact(_) => None,
        }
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
            landmarks.contains(&Care::landmark(section, fact.key()))
                && number.is_none_or(|it| !self.archive.has_seen(want.key(), it))
        };
        match self.worth(want, situation) {
            Novelty::First => landmarks.contains(&Care::landmark(section, 0)),
            Novelty::None => false,
            _ if landmarks.contains(&Care::landmark(section, situation.key)) => true,
            _ => situation.facts.iter().any(brings),
        }
    }

    /// `Care::patience`, if it applies. In a rough pass, the tighter the way on that it has, the more
    /// it is worth looking for another.
    pub(super) fn patience_to_ease(&mut self) -> Option<u64> {
        let patience = self.brief.care.as_ref()?.patience?;
        let window = u64::from(self.widest_resort()?);
        Some(patience / self.landmarks().map_or(1, |_| window * window))
    }

    /// The window of the easiest tight flight that would still be progress.
    fn widest_resort(&mut self) -> Option<u32> {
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
        // A flight of few presses is likelier to be easy, so it is no rival of one of many.
        let take_off = self.tree.ancestor_at(id, node.lineage.unrated.unwrap_or(0));
        let presses = node.lineage.presses - self.tree[take_off].lineage.presses;
        let group = want.map_or(keys.cell, |want| self.group(want));
        let rivals = (self.queue).take_turn(digest([group, novelty.tag(), presses.min(3).into()]));
        let urgency = self.urgency(id, novelty.rank() + rivals.ilog2());
        let (lane, priority) = match novelty {
            _ if !is_progress && window == 0 && rivals <= RIVALS => (Lane::Spread, urgency),
            _ if !is_progress => (Lane::Mix, urgency),
            // Of those that are tight, the widest is the likeliest to become wide enough.
            _ if window > 0 => (Lane::Aim, 3.0 * LEAST_MISS / f64::from(window)),
            _ if rivals > RIVALS => (Lane::Aim, by_miss(0.0, novelty) * f64::from(presses) / 2.0),
            Novelty::Sooner => (Lane::Mix, urgency),
            _ => (Lane::Travel, urgency),
        };
        self.tree[id].novelty = novelty;
        self.queue.push(lane, priority, job.wanting(want));
    }
}
