//! Traps that come of having too few of something, where a goal needs a count of coins or keys.
//!
//! A chart's links say nothing of counts. So the poorest state on each surface gets a search
//! without it, and so does each that has lost more, as by dying.

use super::explorer::{Explorer, Witness};
use super::setting::Setting;
use crate::error::Error;
use crate::sim::TickEvent;

use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Audit {
    /// For a context and a surface, the greatest loss with which a goal was reached from there.
    afforded: BTreeMap<(u64, u32), u32>,
    /// The context, the surface and the loss that are being tried.
    case: ((u64, u32), u32),
    /// How many of that search's footholds have been looked at.
    checked: usize,
}

impl Audit {
    /// `None` if the survey's route gets to a goal without counting anything.
    pub fn if_needed(setting: &mut Setting, survey: &Explorer) -> Result<Option<Self>, Error> {
        let contexts = survey.contexts();
        let Some(arrival) = survey.arrival().filter(|_| contexts.has_counts()) else {
            return Ok(None);
        };
        let mut at = setting.start;
        for input in survey.inputs(arrival) {
            contexts.reset_counts(&mut at.state);
            let log = setting.simulator.tick(&mut at, input)?;
            let is_goal =
                |event: &_| matches!(event, TickEvent::Enter(zone) if setting.goals.contains(zone));
            if log.events.iter().any(is_goal) {
                return Ok(None);
            }
        }
        Ok(Some(Self::default()))
    }

    /// Whether a witness needs a search. If so, that is now the case in hand.
    pub fn takes_up(&mut self, setting: &Setting, witness: &Witness, section: u32) -> bool {
        let ground = (witness.context, setting.surfaces[section].surface);
        self.case = (ground, witness.burden.loss);
        self.checked = 0;
        !self.affords(ground)
    }

    /// Whether the case's search has got to a goal, or to where its loss is known to do no harm.
    pub fn is_passed(&mut self, setting: &Setting, search: &Explorer) -> bool {
        let unchecked = &search.footholds()[self.checked..];
        self.checked += unchecked.len();
        let is_afforded = |&(context, section): &(u64, u32)| {
            self.affords((context, setting.surfaces[section].surface))
        };
        let is_passed = search.arrival().is_some() || unchecked.iter().any(is_afforded);
        if is_passed {
            self.afforded.insert(self.case.0, self.case.1);
        }
        is_passed
    }

    fn affords(&self, ground: (u64, u32)) -> bool {
        let (_, loss) = self.case;
        self.afforded.get(&ground).is_some_and(|&most| most >= loss)
    }
}
