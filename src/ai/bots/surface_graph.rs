//! The surface graph as a game sees it: plain data to draw.

/// Where a character can stand, and the ways between those places that it was seen to take.
///
/// The graph only guides the planner, so a link that is missing here may still be possible.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SurfaceGraph<'a> {
    /// Short stretches of ground.
    /// Each is a line of the character's positions from left to right, at the tick asked for.
    pub sections: Vec<Vec<[f64; 2]>>,
    /// The ways from one section to another.
    pub links: &'a [Link],
}

/// A way from one section of a [`SurfaceGraph`] to another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The index of the section that it leaves.
    pub from: usize,
    /// The index of the section that it arrives on.
    pub to: usize,
    /// How it is taken.
    pub kind: LinkKind,
    /// About how many ticks it takes, from the middle of one section to the middle of the other.
    pub ticks: f64,
    /// Positions along the flight. A walk has none.
    pub path: Vec<[f64; 2]>,
}

/// How a [`Link`] is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkKind {
    /// Along one surface.
    Walk,
    /// Off an edge, or down through a one-way platform.
    Drop,
    /// With a press of jump.
    Jump,
}
