//! What a search tries to get to.

use crate::ai::table::digest;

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
            Self::Section(section) => digest([u64::from(section) << 2]),
            Self::Area(area) => digest([u64::from(area) << 2 | 1]),
            Self::Target => digest([2]),
        }
    }
}
