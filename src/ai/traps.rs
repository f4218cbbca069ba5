//! Finding the places from which a level can't be finished.
//!
//! A place is under suspicion if the chart has no links from it to a goal. Most have none only because nothing went on
//! from there, so each gets a search of its own, and it is a trap only if that is exhausted too.

use super::explorer::{Brief, Chart, Ending, Explorer, Purpose, Witness};
use super::setting::Setting;
use super::simulator::SAFE_WAIT;
use crate::error::Error;
use crate::sim::{Input, State};

use std::collections::BTreeSet;

/// Looking over this many places of the chart costs about a simulated tick.
const PLACES_PER_TICK: usize = 16;
/// Two traps are one place if they have this share of their ground in common, whatever is switched.
const SAME_GROUND: f64 = 0.8;

/// A trap, in the explorer's terms.
pub(super) struct DeadEnd {
    pub witness: Witness,
    /// From the witness to a standstill.
    pub stopping: Vec<Input>,
    pub end: State,
    /// Contexts and sections.
    footholds: BTreeSet<(u64, u32)>,
    pub sections: BTreeSet<u32>,
}

pub(super) struct TrapSearch {
    /// Unless an escape has it.
    chart: Option<Chart>,
    /// Last first.
    suspects: Vec<Witness>,
    escape: Option<(Witness, Explorer)>,
    pub found: Vec<DeadEnd>,
    /// Every context and section from which an escape has failed.
    doomed: BTreeSet<(u64, u32)>,
    /// An escape ran out of memory.
    pub is_in_doubt: bool,
}

impl TrapSearch {
    pub fn new(mut chart: Chart) -> Self {
        let mut suspects = std::mem::take(&mut chart.witnesses);
        // The lightest burdens come first, and like ones together, since each new one means going over the chart.
        suspects.sort_by_cached_key(|witness| {
            let burden = &witness.burden;
            let checkpoint = burden.checkpoint.map(|at| [at.x.to_bits(), at.y.to_bits()]);
            (burden.spent.len(), burden.spent.clone(), checkpoint)
        });
        suspects.reverse();
        Self {
            chart: Some(chart),
            suspects,
            escape: None,
            found: Vec::new(),
            doomed: BTreeSet::new(),
            is_in_doubt: false,
        }
    }

    /// Does one small piece of work, and returns whether that was the last. `survey` is the search that made the chart.
    pub fn advance(&mut self, setting: &mut Setting, survey: &Explorer) -> Result<bool, Error> {
        if self.escape.is_some() {
            self.escape_on(setting, survey)?;
            return Ok(false);
        }
        let (Some(witness), Some(chart)) = (self.suspects.pop(), &mut self.chart) else {
            return Ok(true);
        };
        setting.overhead += (chart.assume(&witness.burden) / PLACES_PER_TICK) as u64;
        if chart.is_safe(witness.place) || self.doomed.contains(&(witness.context, witness.section))
        {
            return Ok(false);
        }
        let brief = Brief {
            contexts: Some(survey.contexts().clone()),
            chart: self.chart.take(),
            ..setting.brief(Purpose::Escape)
        };
        let start = survey.state(witness.node);
        let explorer = Explorer::new(&mut setting.simulator, &setting.surfaces, &start, brief)?;
        self.escape = Some((witness, explorer));
        Ok(false)
    }

    fn escape_on(&mut self, setting: &mut Setting, survey: &Explorer) -> Result<(), Error> {
        let Some((_, explorer)) = &mut self.escape else {
            return Ok(());
        };
        let ending = setting.advance(explorer)?;
        let is_out = explorer.is_safe();
        let Some((witness, mut explorer)) = self.escape.take_if(|_| is_out || ending.is_some())
        else {
            return Ok(());
        };
        self.chart = explorer.take_chart();
        if is_out {
            return Ok(());
        }
        if ending == Some(Ending::OutOfMemory) {
            self.is_in_doubt = true;
            return Ok(());
        }
        let footholds: BTreeSet<(u64, u32)> = explorer.footholds().iter().copied().collect();
        self.doomed.extend(&footholds);
        let mut end = survey.state(witness.node);
        let mut stopping = Vec::new();
        if setting.simulator.is_safe(end)? {
            while end.state.body.speed != 0.0
                && stopping.len() < setting.simulator.ticks(SAFE_WAIT) as usize
            {
                setting.simulator.tick(&mut end, Input::default())?;
                stopping.push(Input::default());
            }
        }
        let dead_end = DeadEnd {
            stopping,
            end: end.state,
            witness,
            sections: footholds.iter().map(|&(_, section)| section).collect(),
            footholds,
        };
        match self
            .found
            .iter_mut()
            .find(|known| known.is_the_place_of(&dead_end))
        {
            Some(known) => {
                known.footholds.extend(dead_end.footholds);
                known.sections.extend(dead_end.sections);
            }
            None => self.found.push(dead_end),
        }
        Ok(())
    }
}

impl DeadEnd {
    fn is_the_place_of(&self, other: &Self) -> bool {
        let shared = self.sections.intersection(&other.sections).count();
        let larger = self.sections.len().max(other.sections.len());
        !self.footholds.is_disjoint(&other.footholds)
            || shared as f64 >= SAME_GROUND * larger as f64
    }
}
