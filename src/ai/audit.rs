//! Traps that come of having too few of something, where a goal needs a count of coins or keys.
//!
//! A chart's links say nothing of counts. So the poorest state on each surface gets a search
//! without it, and so does one for each loss, as by dying or shopping.

use super::explorer::{Explorer, Witness};
use super::setting::Setting;
use crate::error::Error;
use crate::sim::TickEvent;

use std::collections::BTreeSet;

/// States that are taken to fare alike.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    context: u64,
    surface: u32,
    loss: u32,
}

#[derive(Default)]
pub(super) struct Audit {
    /// Those from which a goal was reached.
    passed: BTreeSet<Case>,
    case: Case,
    /// How many footholds of that case's search have been looked at.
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
        self.case = Case {
            context: witness.context,
            surface: setting.surfaces[section].surface,
            loss: witness.burden.loss,
        };
        self.checked = 0;
        !self.passed.contains(&self.case)
    }

    /// Whether the case's search has got to a goal, or to where its loss is known to do no harm.
    pub fn is_passed(&mut self, setting: &Setting, search: &Explorer) -> bool {
        let unchecked = &search.footholds()[self.checked..];
        self.checked += unchecked.len();
        let is_harmless = |&(context, section): &(u64, u32)| {
            self.passed.contains(&Case {
                context,
                surface: setting.surfaces[section].surface,
                ..self.case
            })
        };
        let is_passed = search.arrival().is_some() || unchecked.iter().any(is_harmless);
        if is_passed {
            self.passed.insert(self.case);
        }
        is_passed
    }
}
