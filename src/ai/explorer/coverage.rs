//! Which ground and which zones a search has got to, and in which contexts.

use super::table::{Set, digest};
use crate::ai::simulator::Simulator;
use crate::world::{Bounds, Vector};

/// Something to get to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Want {
    Section(u32),
    /// One outline of a zone.
    Area(u32),
    /// What the search is for.
    Target,
}

impl Want {
    pub fn digest(self, context: u64) -> u64 {
        match self {
            Self::Section(section) => digest([context, 0, section.into()]),
            Self::Area(area) => digest([context, 1, area.into()]),
            Self::Target => digest([context, 2]),
        }
    }
}

/// Stands for any context.
const ANY: u64 = u64::MAX;

#[derive(Default)]
pub(super) struct Coverage {
    reached: Set,
    /// Each section with each context in which it was stood on, in the order of reaching.
    pub sections: Vec<(u64, u32)>,
    pub distinct_sections: usize,
    pub zones: Vec<u32>,
    /// It goes up with everything new.
    pub gains: u64,
}

impl Coverage {
    pub fn has(&self, context: u64, want: Want) -> bool {
        self.reached.contains(&want.digest(context))
    }

    pub fn has_ever(&self, want: Want) -> bool {
        self.has(ANY, want)
    }

    pub fn add(&mut self, context: u64, want: Want) {
        if !self.reached.insert(want.digest(context)) {
            return;
        }
        self.gains += 1;
        let is_first = self.reached.insert(want.digest(ANY));
        if let Want::Section(section) = want {
            self.sections.push((context, section));
            self.distinct_sections += usize::from(is_first);
        }
    }

    /// An event names only the zone, so the outline is taken to be its nearest.
    pub fn add_zone(
        &mut self,
        simulator: &Simulator,
        context: u64,
        zone: u32,
        position: Vector,
        tick: u64,
    ) {
        if !self.zones.contains(&zone) {
            self.zones.push(zone);
        }
        let zones = &simulator.level.geometry.zones;
        let scene = simulator.scene(tick);
        let tuning = &simulator.character.tuning;
        let near = Bounds::around([position]).grown(2.0 * (tuning.width + tuning.height));
        let mut nearest: Option<(f64, u32)> = None;
        zones.grid.near(near, |index| {
            let area = &zones.areas[index as usize];
            let bounds = area.bounds.shifted(scene.thing_offset(area.thing, 0.0));
            let candidate = ((bounds.nearest(position) - position).length(), index);
            if area.zone == zone && nearest.is_none_or(|nearest| candidate < nearest) {
                nearest = Some(candidate);
            }
        });
        if let Some((_, area)) = nearest {
            self.add(context, Want::Area(area));
        }
    }
}
