//! Finding the places from which a level can't be finished.
//!
//! Each foothold of the survey that the chart doesn't have as safe gets a search of its own. That
//! follows the winning route where it can, and ends as soon as it is somewhere safe. It is a trap
//! only if that search is exhausted.

use super::explorer::{Atlas, Ending, Explorer, NodeId, Novelty, Purpose};
use super::setting::Setting;
use super::simulator::SAFE_WAIT;
use super::strokes::Stroke;
use super::table::Set;
use crate::error::Error;
use crate::sim::{Input, World};
use crate::world::Bounds;

use std::collections::BTreeSet;

/// A trap, in the explorer's terms.
pub(super) struct DeadEnd {
    /// At a standstill, if it can be.
    pub world: Box<World>,
    pub inputs: Vec<Input>,
    pub sections: BTreeSet<u32>,
    /// A section may go on past a gate, and this doesn't.
    pub extent: Bounds,
    stations: Set,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Suspicion {
    Foothold,
    /// It is much like another, and such can be past counting.
    Variant,
    /// What has changed in it is no part of any station, so it must get to the goal itself.
    Extreme,
}

pub(super) struct TrapSearch {
    /// Unless an escape has it.
    atlas: Atlas,
    route: Vec<Stroke>,
    /// Last first.
    suspects: Vec<(NodeId, Suspicion)>,
    escape: Option<(NodeId, Suspicion, Box<Explorer>)>,
    /// The simulated ticks that variants may still have.
    patience: u64,
    pub found: Vec<DeadEnd>,
}

impl TrapSearch {
    pub fn new(setting: &Setting, survey: &mut Explorer) -> Self {
        let route = survey.tree.strokes(0, survey.arrival.unwrap_or(0));
        let mut atlas = survey.take_atlas();
        atlas.add_route(&setting.simulator, &setting.surfaces, &route);
        let mut tried = BTreeSet::new();
        let suspicion = |&(node, novelty): &(NodeId, Novelty)| {
            let section = survey.tree[node].lineage.section;
            let surface = section.map(|section| setting.surfaces[section].surface);
            match novelty {
                Novelty::First => (node, Suspicion::Foothold),
                Novelty::Fact {
                    staleness: 0,
                    number,
                } if tried.insert((surface, number)) => (node, Suspicion::Foothold),
                _ => (node, Suspicion::Variant),
            }
        };
        let mut suspects: Vec<_> = survey.footholds.iter().map(suspicion).collect();
        suspects.extend(
            survey
                .extremes
                .iter()
                .map(|&node| (node, Suspicion::Extreme)),
        );
        // A place is reported once, so the simplest way into it comes first. Of equals, the latest
        // is nearest the goal, and whatever led to it is safe if it is.
        suspects.sort_by_key(|&(node, suspicion)| {
            let facts = survey.tree[node].situation.facts.len();
            (std::cmp::Reverse((suspicion, facts)), node)
        });
        Self {
            atlas,
            route,
            suspects,
            escape: None,
            patience: survey.brief.patience,
            found: Vec::new(),
        }
    }

    /// Does one small piece of work. It is `Exhausted` when no suspect is left.
    pub fn advance(
        &mut self,
        setting: &mut Setting,
        survey: &Explorer,
    ) -> Result<Option<Ending>, Error> {
        let Some((_, suspicion, escape)) = &mut self.escape else {
            let Some((node, suspicion)) = self.suspects.pop() else {
                return Ok(Some(Ending::Exhausted));
            };
            setting.overhead += 1;
            if self.is_in_doubt(survey, node, suspicion) {
                let purpose = match suspicion {
                    Suspicion::Extreme => Purpose::Route,
                    _ => Purpose::Escape,
                };
                let (brief, atlas) = (
                    setting.brief(purpose, &self.route),
                    std::mem::take(&mut self.atlas),
                );
                let world = survey.tree.world(node);
                let escape = Explorer::new(
                    &mut setting.simulator,
                    &setting.surfaces,
                    &world,
                    brief,
                    atlas,
                )?;
                self.escape = Some((node, suspicion, Box::new(escape)));
            }
            return Ok(None);
        };
        let begun = setting.simulator.simulated;
        let ending = setting.advance(escape)?;
        if *suspicion == Suspicion::Variant {
            self.patience = (self.patience).saturating_sub(setting.simulator.simulated - begun);
        }
        let Some((node, _, mut escape)) = self.escape.take_if(|_| ending.is_some()) else {
            return Ok(None);
        };
        self.atlas = escape.take_atlas();
        match ending {
            Some(Ending::Exhausted) => self.note_trap(setting, survey, node, &escape)?,
            Some(Ending::OutOfBudget | Ending::OutOfMemory) => return Ok(ending),
            _ => {}
        }
        Ok(None)
    }

    fn is_in_doubt(&self, survey: &Explorer, id: NodeId, suspicion: Suspicion) -> bool {
        let node = &survey.tree[id];
        let lineage = &node.lineage;
        let is_safe = (self.atlas.chart.as_ref()).is_some_and(|it| it.is_safe(lineage.station));
        let is_reported = |trap: &DeadEnd| {
            let section = lineage.section.filter(|_| node.is_grounded);
            trap.extent.grown(1.0).holds(node.position)
                && section.is_none_or(|section| trap.sections.contains(&section))
        };
        let is_open = match suspicion {
            Suspicion::Foothold => !is_safe,
            Suspicion::Variant => !is_safe && self.patience > 0,
            Suspicion::Extreme => true,
        };
        is_open && !lineage.has_won && !self.found.iter().any(is_reported)
    }

    fn note_trap(
        &mut self,
        setting: &mut Setting,
        survey: &Explorer,
        node: NodeId,
        escape: &Explorer,
    ) -> Result<(), Error> {
        let nodes = escape.tree.nodes().iter();
        let standing = nodes.clone().filter(|node| node.is_grounded);
        let mut trap = DeadEnd {
            world: survey.tree.world(node),
            inputs: survey.tree.inputs(node),
            sections: standing.filter_map(|node| node.lineage.section).collect(),
            extent: Bounds::around(nodes.clone().map(|node| node.position)),
            stations: nodes.map(|node| node.lineage.station).collect(),
        };
        // One that leads into a known trap is more of the same.
        let mut known = self.found.iter_mut();
        if let Some(known) = known.find(|known| !known.stations.is_disjoint(&trap.stations)) {
            known.sections.append(&mut trap.sections);
            known.stations.extend(trap.stations);
            known.extent = known.extent.union(trap.extent);
            return Ok(());
        }
        let simulator = &mut setting.simulator;
        if simulator.is_safe(&trap.world)? {
            for _ in 0..simulator.ticks(SAFE_WAIT) {
                if trap.world.state.body.speed != 0.0 {
                    simulator.tick(&mut trap.world, Input::default())?;
                    trap.inputs.push(Input::default());
                }
            }
        }
        self.found.push(trap);
        Ok(())
    }
}
