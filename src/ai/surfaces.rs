//! Where a character can stand, split into sections.

use super::simulator::Simulator;
use crate::sim::World;
use crate::world::{Bounds, Grid, Vector};

/// px. Stands in for a width of zero in a division.
pub(super) const LEAST_WIDTH: f64 = 1e-9;

/// A stretch of one surface.
/// Its points are positions of the character, from left to right, in its platform's frame.
#[derive(Clone, Debug)]
pub(super) struct Section {
    pub points: Vec<Vector>,
    /// Only one that can move.
    pub platform: Option<u32>,
    /// Sections of one surface are consecutive, and can be walked between.
    pub surface: u32,
    /// The x of that surface's two ends.
    pub ends: [f64; 2],
    pub one_way: bool,
    /// It is for a character that is upside down.
    pub is_ceiling: bool,
}

impl Section {
    pub fn left(&self) -> Vector {
        self.points[0]
    }

    pub fn right(&self) -> Vector {
        self.points[self.points.len() - 1]
    }

    pub fn centre(&self) -> Vector {
        self.at((self.left().x + self.right().x) * 0.5)
    }

    /// Its point at this x, or its nearer end.
    pub fn at(&self, x: f64) -> Vector {
        let last_pair = &self.points[self.points.len() - 2..];
        let pair = self
            .points
            .windows(2)
            .find(|pair| pair[1].x >= x)
            .unwrap_or(last_pair);
        point_at(pair[0], pair[1], x)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.points.iter().copied())
    }
}

/// The point of a line at this x, or its nearer end.
pub(super) fn point_at(left: Vector, right: Vector, x: f64) -> Vector {
    let share = (x - left.x) / (right.x - left.x).max(LEAST_WIDTH);
    left.towards(right, share.clamp(0.0, 1.0))
}

#[derive(Default)]
pub(super) struct Surfaces {
    pub sections: Vec<Section>,
    /// Of each section, in its platform's frame.
    bounds: Vec<Bounds>,
    /// Lists each section by everywhere that it gets to.
    grid: Grid,
}

impl std::ops::Index<u32> for Surfaces {
    type Output = Section;

    fn index(&self, section: u32) -> &Section {
        &self.sections[section as usize]
    }
}

impl Surfaces {
    pub fn new(simulator: &Simulator, sections: Vec<Section>) -> Self {
        let things = &simulator.level.geometry.things;
        let bounds: Vec<Bounds> = sections.iter().map(Section::bounds).collect();
        let mut territories = bounds.clone();
        for (territory, section) in territories.iter_mut().zip(&sections) {
            if let Some(platform) = section.platform {
                *territory = things[things.platforms[platform as usize]].territory(*territory);
            }
        }
        Self {
            sections,
            bounds,
            grid: Grid::new(&territories),
        }
    }

    /// Calls `visit` with each section that may get to an area, perhaps more than once.
    pub fn near(&self, area: Bounds, visit: impl FnMut(u32)) {
        self.grid.near(area, visit);
    }

    /// The next section of the same surface to one side, which is -1 or 1.
    pub fn neighbour(&self, section: u32, side: f64) -> Option<u32> {
        let next = section.checked_add_signed(side as i32)?;
        (self.sections.get(next as usize)?.surface == self[section].surface).then_some(next)
    }

    /// The section at a position where something once stood. A moving platform's will do, wherever
    /// that is now.
    pub fn at(&self, simulator: &Simulator, position: Vector) -> Option<u32> {
        let tuning = simulator.tuning();
        let mut nearest: Option<(f64, u32)> = None;
        self.near(Bounds::around([position]).grown(tuning.height), |index| {
            let distance = match self[index].platform {
                Some(_) => tuning.width * 0.5,
                None => (self[index].at(position.x) - position).length(),
            };
            if distance <= tuning.height && nearest.is_none_or(|it| (distance, index) < it) {
                nearest = Some((distance, index));
            }
        });
        nearest.map(|(_, index)| index)
    }

    /// The section that a state stands on.
    pub fn under(&self, simulator: &Simulator, at: &World) -> Option<u32> {
        let body = &at.state.body;
        body.ground?;
        let tuning = simulator.tuning();
        let (platform, mut position) = simulator.footing(at);
        if body.upside_down {
            // A ceiling's points are for a box of the full height.
            position.y -= tuning.height - body.height;
        }
        let underfoot = Bounds::around([at.position()]).grown(tuning.width.max(tuning.height));
        // The distance, and then the index to break a tie.
        let mut nearest: Option<(f64, u32)> = None;
        self.near(underfoot, |index| {
            let section = &self[index];
            let way = self.bounds[index as usize].nearest(position) - position;
            let candidate = (way.dot(way), index);
            let is_underfoot = section.platform == platform
                && section.is_ceiling == body.upside_down
                && way.x.abs() <= tuning.width
                && way.y.abs() <= tuning.height * 0.5;
            if is_underfoot && nearest.is_none_or(|nearest| candidate < nearest) {
                nearest = Some(candidate);
            }
        });
        nearest.map(|(_, index)| index)
    }
}
