//! Finding the places from which a level can't be finished.
//!
//! Each foothold of the survey that the chart doesn't have as safe gets a search of its own. That
//! follows the winning route where it can, and ends as soon as it is somewhere safe. It is a trap
//! only if that search is exhausted.

use super::explorer::{Ending, Explorer, Node, NodeId, Novelty, Purpose};
use super::setting::Setting;
use super::simulator::{LONGEST_FALL, Simulator};
use super::strokes::Stroke;
use super::table::Set;
use crate::error::Error;
use crate::sim::{Input, TickEvent, World};
use crate::world::Bounds;

use std::cmp::Reverse;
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
    /// It is much like another, and such can be past counting. They share one search's patience.
    Variant,
    /// What has changed in it is no part of any station, so it must get to the goal itself.
    Extreme,
}

/// It is `Exhausted` unless it was cut short.
pub(super) async fn find_traps(
    setting: &mut Setting,
    survey: &mut Explorer,
    way: &[Stroke],
    found: &mut Vec<DeadEnd>,
) -> Result<Ending, Error> {
    let mut atlas = survey.take_atlas();
    atlas.add_route(&setting.simulator, &setting.surfaces, way);
    let mut patience = survey.brief.patience;
    for (id, suspicion) in suspects(survey) {
        setting.pause(1).await;
        let node = &survey.tree[id];
        let is_safe = (atlas.chart.as_ref()).is_some_and(|it| it.is_safe(node.lineage.station));
        let purpose = match suspicion {
            _ if node.lineage.has_won || found.iter().any(|trap| trap.holds(node)) => continue,
            Suspicion::Extreme => Purpose::Route,
            _ if is_safe => continue,
            Suspicion::Variant if patience == 0 => continue,
            _ => Purpose::Escape,
        };
        let (world, brief) = (survey.tree.world(id), setting.brief(purpose, way));
        let (simulator, surfaces) = (&mut setting.simulator, &setting.surfaces);
        let mut escape = Explorer::new(simulator, surfaces, &world, brief, atlas)?;
        let begun = simulator.simulated;
        let ending = setting.run(&mut escape).await?;
        if suspicion == Suspicion::Variant {
            patience = patience.saturating_sub(setting.simulator.simulated - begun);
        }
        atlas = escape.take_atlas();
        match ending {
            Ending::Exhausted => {
                let trap = DeadEnd::new(world, survey.tree.inputs(id), &escape);
                trap.add_to(found, &mut setting.simulator)?;
            }
            Ending::OutOfBudget | Ending::OutOfMemory => return Ok(ending),
            Ending::Found(_) | Ending::Safe => {}
        }
    }
    Ok(Ending::Exhausted)
}

/// A place is reported once, so the simplest way into it comes first. Of equals, the latest is
/// nearest the goal, and whatever led to it is safe if it is.
fn suspects(survey: &Explorer) -> Vec<(NodeId, Suspicion)> {
    let mut tried = BTreeSet::new();
    let mut suspects = Vec::new();
    for &(node, novelty) in &survey.footholds {
        let section = survey.tree[node].lineage.section;
        let surface = section.map(|section| survey.surfaces[section].surface);
        let is_first = match novelty {
            Novelty::Fact { staleness, number } => {
                staleness == 0 && tried.insert((surface, number))
            }
            _ => novelty == Novelty::First,
        };
        suspects.push(match is_first {
            true => (node, Suspicion::Foothold),
            false => (node, Suspicion::Variant),
        });
    }
    suspects.extend(survey.extremes.iter().map(|&it| (it, Suspicion::Extreme)));
    let facts = |node: NodeId| survey.tree[node].situation.facts.len();
    suspects.sort_by_key(|&(node, suspicion)| (suspicion, facts(node), Reverse(node)));
    suspects
}

impl DeadEnd {
    fn new(world: Box<World>, inputs: Vec<Input>, escape: &Explorer) -> Self {
        let nodes = escape.tree.nodes.iter();
        let standing = nodes.clone().filter(|node| node.is_grounded);
        Self {
            world,
            inputs,
            sections: standing.filter_map(|node| node.lineage.section).collect(),
            extent: Bounds::around(nodes.clone().map(|node| node.position)),
            stations: nodes.map(|node| node.lineage.station).collect(),
        }
    }

    fn holds(&self, node: &Node) -> bool {
        let section = node.lineage.section.filter(|_| node.is_grounded);
        self.extent.grown(1.0).holds(node.position)
            && section.is_none_or(|section| self.sections.contains(&section))
    }

    /// One that leads into a known trap is more of the same.
    fn add_to(mut self, found: &mut Vec<Self>, simulator: &mut Simulator) -> Result<(), Error> {
        let mut known = found.iter_mut();
        if let Some(known) = known.find(|known| !known.stations.is_disjoint(&self.stations)) {
            known.sections.append(&mut self.sections);
            known.stations.extend(self.stations);
            known.extent = known.extent.union(self.extent);
            return Ok(());
        }
        let (mut rested, mut inputs) = (self.world.clone(), self.inputs.clone());
        for _ in 0..simulator.ticks(LONGEST_FALL) {
            if rested.state.grounded() && rested.state.body.speed == 0.0 {
                if simulator.is_safe(&rested)? {
                    (self.world, self.inputs) = (rested, inputs);
                }
                break;
            }
            inputs.push(Input::default());
            if (simulator.tick(&mut rested, Input::default())?).has(TickEvent::Die) {
                break;
            }
        }
        found.push(self);
        Ok(())
    }
}
