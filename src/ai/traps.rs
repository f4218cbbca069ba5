//! Finding the places from which a level can't be finished.
//!
//! A place is under suspicion if the chart has no links from it to a goal. Most have none only
//! because nothing went on from there, so each gets a search of its own, and it is a trap only if
//! that is exhausted too.
//!
//! Some traps have nowhere to stand: a wedge, a pit of springs, a checkpoint over spikes.
//! So a state in the air is under suspicion too, if letting go of everything doesn't bring it down.

use super::audit::Audit;
use super::explorer::{Brief, Chart, Ending, Explorer, Purpose, Witness};
use super::setting::Setting;
use super::simulator::{SAFE_WAIT, TimedState};
use crate::error::Error;
use crate::sim::{Input, TickEvent};
use crate::world::{Bounds, Vector};

use std::collections::BTreeSet;

/// Looking over this many places of the chart costs about a simulated tick.
const PLACES_PER_TICK: usize = 16;
/// Two traps are one place if they have this share of their ground in common, whatever is switched.
const SAME_GROUND: f64 = 0.8;
/// Seconds within which a state in the air should come to stand somewhere.
const LONGEST_DRIFT: f64 = 4.0;

/// A state from which no way on is known.
pub(super) struct Suspect {
    /// The survey's node that it comes from, by this many ticks with nothing held.
    pub node: u32,
    pub idle_ticks: usize,
    pub at: TimedState,
}

/// Where a state gets to with nothing held.
#[derive(Clone, Copy, PartialEq)]
enum Drift {
    /// On this section.
    Stands(u32),
    /// In a zone that ends the matter.
    Ends,
    StaysAloft,
}

/// A trap, in the explorer's terms.
pub(super) struct DeadEnd {
    /// At a standstill, if it can be.
    pub suspect: Suspect,
    /// Contexts and sections.
    footholds: BTreeSet<(u64, u32)>,
    pub sections: BTreeSet<u32>,
    /// A section may go on past a gate, and this doesn't.
    pub extent: Bounds,
}

pub(super) struct TrapSearch {
    /// Unless an escape has it, as all do but the audit's.
    chart: Option<Chart>,
    audit: Option<Audit>,
    /// Last first.
    witnesses: Vec<Witness>,
    escape: Option<(Suspect, Explorer)>,
    pub found: Vec<DeadEnd>,
    /// Every context and section from which an escape has failed.
    doomed: BTreeSet<(u64, u32)>,
    /// Every region that such an escape got to.
    doomed_regions: BTreeSet<u64>,
    /// The context, the checkpoint and the region of each drift's end that has had its search.
    drifts: BTreeSet<(u64, Option<u64>, u64)>,
    /// An escape ran out of memory.
    pub is_in_doubt: bool,
}

impl TrapSearch {
    pub fn new(mut chart: Chart, audit: Option<Audit>) -> Self {
        let mut witnesses = std::mem::take(&mut chart.witnesses);
        // Those that stand come first. Then the lightest burdens do, and like ones together, since
        // each new one means going over the chart.
        witnesses.sort_by_cached_key(|witness| {
            let burden = &witness.burden;
            let checkpoint = burden.checkpoint.map(|at| [at.x.to_bits(), at.y.to_bits()]);
            (
                witness.footing.is_none(),
                burden.spent.len(),
                burden.spent.clone(),
                checkpoint,
            )
        });
        witnesses.reverse();
        Self {
            chart: Some(chart),
            audit,
            witnesses,
            escape: None,
            found: Vec::new(),
            doomed: BTreeSet::new(),
            doomed_regions: BTreeSet::new(),
            drifts: BTreeSet::new(),
            is_in_doubt: false,
        }
    }

    /// Does one small piece of work, and returns whether that was the last.
    /// `survey` is the search that made the chart.
    pub fn advance(&mut self, setting: &mut Setting, survey: &Explorer) -> Result<bool, Error> {
        if self.escape.is_some() {
            self.escape_on(setting)?;
            return Ok(false);
        }
        let (Some(witness), Some(chart)) = (self.witnesses.pop(), &mut self.chart) else {
            return Ok(true);
        };
        let mut suspect = Suspect {
            node: witness.node,
            idle_ticks: 0,
            at: survey.state(witness.node),
        };
        let drift = match witness.footing {
            Some((_, section)) => Drift::Stands(section),
            None => suspect.drift(setting)?,
        };
        if witness.footing.is_some() || drift == Drift::StaysAloft {
            setting.overhead += (chart.assume(&witness.burden) / PLACES_PER_TICK) as u64;
        }
        let mut is_audited = false;
        let is_settled = match drift {
            Drift::Ends => true,
            Drift::Stands(section) if self.doomed.contains(&(witness.context, section)) => true,
            Drift::Stands(section) => {
                let audit = self.audit.as_mut();
                is_audited = audit.is_some_and(|audit| audit.takes_up(setting, &witness, section));
                !is_audited
                    && witness
                        .footing
                        .is_none_or(|(place, _)| chart.is_safe(place))
            }
            Drift::StaysAloft => {
                let region = survey.region_of(suspect.at.position());
                let checkpoint = suspect
                    .at
                    .state
                    .body
                    .checkpoint
                    .map(|at| survey.region_of(at));
                self.doomed_regions.contains(&region)
                    || !self.drifts.insert((witness.context, checkpoint, region))
            }
        };
        if is_settled {
            return Ok(false);
        }
        let brief = Brief {
            contexts: Some(survey.contexts().clone()),
            chart: self.chart.take_if(|_| !is_audited),
            ..setting.brief(Purpose::Escape)
        };
        let explorer = Explorer::new(
            &mut setting.simulator,
            &setting.surfaces,
            &suspect.at,
            brief,
        )?;
        self.escape = Some((suspect, explorer));
        Ok(false)
    }

    fn escape_on(&mut self, setting: &mut Setting) -> Result<(), Error> {
        let Some((_, explorer)) = &mut self.escape else {
            return Ok(());
        };
        let ending = setting.advance(explorer)?;
        let is_out = match (&self.chart, &mut self.audit) {
            (Some(_), Some(audit)) => audit.is_passed(setting, explorer),
            _ => explorer.is_safe(),
        };
        let Some((mut suspect, mut explorer)) = self.escape.take_if(|_| is_out || ending.is_some())
        else {
            return Ok(());
        };
        if let Some(chart) = explorer.take_chart() {
            self.chart = Some(chart);
        }
        if is_out {
            return Ok(());
        }
        if ending == Some(Ending::OutOfMemory) {
            self.is_in_doubt = true;
            return Ok(());
        }
        let footholds: BTreeSet<(u64, u32)> = explorer.footholds().iter().copied().collect();
        self.doomed.extend(&footholds);
        let region_of = |&position: &Vector| explorer.region_of(position);
        self.doomed_regions
            .extend(explorer.reached().iter().map(region_of));
        suspect.stop(setting)?;
        let dead_end = DeadEnd {
            suspect,
            sections: footholds.iter().map(|&(_, section)| section).collect(),
            extent: explorer.extent(),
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
                known.extent = known.extent.union(dead_end.extent);
            }
            None => self.found.push(dead_end),
        }
        Ok(())
    }
}

impl Suspect {
    fn drift(&mut self, setting: &mut Setting) -> Result<Drift, Error> {
        for _ in 0..setting.simulator.ticks(LONGEST_DRIFT) {
            let log = setting.simulator.tick(&mut self.at, Input::default())?;
            self.idle_ticks += 1;
            let is_over = log.events.iter().any(|event| {
                matches!(event, TickEvent::Enter(zone) if setting.goals.contains(zone) || setting.avoided.contains(zone))
            });
            if is_over {
                return Ok(Drift::Ends);
            }
            if let Some(section) = setting.surfaces.under(&setting.simulator, &self.at) {
                return Ok(Drift::Stands(section));
            }
        }
        Ok(Drift::StaysAloft)
    }

    fn stop(&mut self, setting: &mut Setting) -> Result<(), Error> {
        let simulator = &mut setting.simulator;
        if !simulator.is_safe(self.at)? {
            return Ok(());
        }
        for _ in 0..simulator.ticks(SAFE_WAIT) {
            if self.at.state.body.speed == 0.0 {
                break;
            }
            simulator.tick(&mut self.at, Input::default())?;
            self.idle_ticks += 1;
        }
        Ok(())
    }
}

impl DeadEnd {
    fn is_the_place_of(&self, other: &Self) -> bool {
        let shared = self.sections.intersection(&other.sections).count();
        let larger = self.sections.len().max(other.sections.len());
        !self.footholds.is_disjoint(&other.footholds)
            || (shared > 0 && shared as f64 >= SAME_GROUND * larger as f64)
    }
}
