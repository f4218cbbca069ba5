//! What a search tries to get to, and by how much a position misses it.

use crate::ai::simulator::Simulator;
use crate::ai::table::digest;
use crate::world::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::ai) enum Want {
    Section(u32),
    /// One outline of a zone.
    Area(u32),
    /// What the search is for.
    Target,
}

impl Want {
    pub(super) fn key(self) -> u64 {
        match self {
            Self::Section(section) => digest([0, section.into()]),
            Self::Area(area) => digest([1, area.into()]),
            Self::Target => digest([2]),
        }
    }
}

/// px. A miss by more than this is not worth aiming at.
pub(super) fn range(simulator: &Simulator) -> f64 {
    let tuning = &simulator.character.tuning;
    1.5 * tuning.jump.height + 3.0 * tuning.height
}

/// Whether no fixed solid is between two positions. The far side of a wall is no near miss.
pub(super) fn is_in_sight(simulator: &Simulator, from: Vector, to: Vector) -> bool {
    let scene = simulator.scene(0);
    let eye = from + Vector::UP * (simulator.character.tuning.height * 0.5);
    scene.ray(eye, to - from, 0.0).is_none_or(|hit| {
        let edge = scene.edge(hit.face);
        hit.fraction >= 1.0 || edge.one_way || edge.platform.is_some()
    })
}
