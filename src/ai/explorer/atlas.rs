//! What a search learns of a level, which serves the next search of it too.

use super::archive::Situations;
use super::chart::Chart;
use super::wants::Want;
use crate::ai::facts::Variables;
use crate::ai::simulator::Simulator;
use crate::ai::strokes::{Footing, Stroke};
use crate::ai::surfaces::Surfaces;
use crate::ai::table::{Set, Table, digest};
use crate::sim::World;

use std::sync::Arc;

/// How often that is worth doing. The first move to make a value may do so by chance.
pub(super) const PROBES: u32 = 3;

/// Strokes that once led from a section to a want.
#[derive(Clone)]
pub(super) struct Link {
    pub want: Want,
    strokes: Arc<[Stroke]>,
    /// The links along one route share its strokes.
    first: usize,
}

impl Link {
    pub fn strokes(&self) -> &[Stroke] {
        &self.strokes[self.first..]
    }
}

#[derive(Default)]
pub(in crate::ai) struct Atlas {
    pub variables: Variables,
    pub(super) situations: Situations,
    /// How often each script value has been tried at each size, for whether it lasts or can grow.
    pub(super) probed: Table<u32>,
    /// The fields of `c` that scripts have read. Input that nothing reads needn't be tried.
    pub(super) reads: u64,
    /// By the section that they leave.
    links: Table<Vec<Link>>,
    /// Each pair of a section and a group of wants that has a link.
    linked: Set,
    /// It comes from an earlier search, which has watched what changes by itself.
    pub(super) is_handed_on: bool,
    /// Only in a survey.
    pub chart: Option<Chart>,
}

impl Atlas {
    pub fn new(simulator: &Simulator, start: &World) -> Self {
        Self {
            variables: Variables::new(simulator, start),
            ..Self::default()
        }
    }

    pub(super) fn links(&self, section: Option<u32>) -> &[Link] {
        let links = section.and_then(|it| self.links.get(&it.into()));
        links.map_or(&[], Vec::as_slice)
    }

    pub(super) fn has_link(&self, section: u32, group: u64) -> bool {
        self.linked.contains(&digest([section.into(), group]))
    }

    pub(super) fn add_link(&mut self, section: u32, want: Want, group: u64, strokes: Vec<Stroke>) {
        self.linked.insert(digest([section.into(), group]));
        self.push(section, want, strokes.into(), 0);
    }

    pub fn forget_links(&mut self) {
        self.links.clear();
        self.linked.clear();
    }

    fn push(&mut self, section: u32, want: Want, strokes: Arc<[Stroke]>, first: usize) {
        let links = self.links.entry(section.into()).or_default();
        links.push(Link {
            want,
            strokes,
            first,
        });
    }

    /// Makes the rest of a route a link from each place at which it lands or walks.
    pub fn add_route(&mut self, simulator: &Simulator, surfaces: &Surfaces, strokes: &[Stroke]) {
        let shared: Arc<[Stroke]> = strokes.into();
        let mut last = surfaces.under(simulator, &simulator.start);
        for (index, stroke) in strokes.iter().enumerate() {
            let section = surfaces.at(simulator, stroke.end());
            let Some(section) = section.filter(|_| stroke.footing != Footing::Adrift) else {
                continue;
            };
            let from = last.replace(section).unwrap_or(section);
            if stroke.footing == Footing::Lands {
                self.push(section, Want::Target, shared.clone(), index + 1);
            } else if surfaces[from].surface == surfaces[section].surface {
                let walked = from.min(section)..=from.max(section);
                for walked in walked.filter(|&it| it != from || index == 0) {
                    self.push(walked, Want::Target, shared.clone(), index);
                }
            }
        }
    }
}
