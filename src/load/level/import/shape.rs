//! A shape as an editor has it, in its own pixels with y down.

use super::verdict::Role;
use crate::error::Error;
use crate::world::{Bounds, Cells, Vector};

/// A column or row. Past this, sums of them could overflow.
const FURTHEST_CELL: u32 = 1 << 30;

/// A line is open, and a point has one point.
#[derive(Clone, Debug)]
pub(super) struct EditorShape {
    pub points: Vec<Vector>,
    pub closed: bool,
}

impl EditorShape {
    pub fn polygon(points: Vec<Vector>) -> Self {
        Self {
            points,
            closed: true,
        }
    }

    pub fn rectangle(corner: Vector, size: Vector) -> Self {
        Self::polygon(vec![
            corner,
            corner + Vector::new(size.x, 0.0),
            corner + size,
            corner + Vector::new(0.0, size.y),
        ])
    }

    /// The ground within `area`, whose heights at the left and the right side are given.
    pub fn ramp(area: Bounds, [left, right]: [f64; 2]) -> Self {
        let Bounds { min, max } = area;
        Self::polygon(vec![
            Vector::new(min.x, max.y - left),
            Vector::new(max.x, max.y - right),
            max,
            Vector::new(min.x, max.y),
        ])
    }

    /// For a slope, the triangle within its bounds. Any other role leaves it as it is.
    pub fn leaning(&self, role: &Role) -> Self {
        let area = self.bounds();
        match role {
            Role::SlopeUp => Self::ramp(area, [0.0, area.size().y]),
            Role::SlopeDown => Self::ramp(area, [area.size().y, 0.0]),
            _ => self.clone(),
        }
    }

    pub fn moved(&self, change: impl Fn(Vector) -> Vector) -> Self {
        Self {
            points: self.points.iter().copied().map(change).collect(),
            closed: self.closed,
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.points.iter().copied())
    }

    /// Whether it is an upright rectangle.
    pub fn fills_bounds(&self) -> bool {
        let corners = self.bounds().corners();
        self.closed
            && self.points.len() == corners.len()
            && corners.iter().all(|corner| self.points.contains(corner))
    }

    /// The start and end of each side.
    pub fn strokes(&self) -> impl Iterator<Item = (Vector, Vector)> {
        let count = self.points.len();
        let strokes = if self.closed {
            count
        } else {
            count.saturating_sub(1)
        };
        (0..strokes).map(move |index| (self.points[index], self.points[(index + 1) % count]))
    }
}

/// Where a layer's cell (0, 0) begins, and the size of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lattice {
    pub origin: Vector,
    pub cell: Vector,
}

impl Lattice {
    /// The top left corner of a cell, with rows counting downwards.
    pub fn corner(self, [column, row]: [i32; 2]) -> Vector {
        self.origin
            + Vector::new(
                f64::from(column) * self.cell.x,
                f64::from(row) * self.cell.y,
            )
    }

    /// The same cell with rows counting upwards, as the level's do, unless it is out of range.
    pub fn upright([column, row]: [i32; 2]) -> Option<[i32; 2]> {
        (column.unsigned_abs().max(row.unsigned_abs()) <= FURTHEST_CELL).then(|| [column, -row - 1])
    }

    /// For a key.
    pub fn bits(self) -> [u64; 4] {
        [self.origin.x, self.origin.y, self.cell.x, self.cell.y].map(f64::to_bits)
    }

    /// From upright columns and rows to the level's px.
    pub fn placed(self, block: Bounds, scale: f64) -> Bounds {
        let size = self.cell * scale;
        let [min, max] = [block.min, block.max].map(|at| Vector::new(at.x * size.x, at.y * size.y));
        Bounds { min, max }.shifted(to_level(self.origin, scale))
    }

    /// Upright cells, joined into rectangles in the level's px. Rows join only with `stack`.
    pub fn blocks(self, cells: Cells, scale: f64, stack: bool) -> Result<Vec<Bounds>, Error> {
        let blocks = cells.merge(Vector::new(1.0, 1.0), stack)?.into_iter();
        Ok(blocks.map(|block| self.placed(block, scale)).collect())
    }
}

/// From the editor's pixels to the level's. Adding zero turns -0 into 0.
pub(super) fn to_level(point: Vector, scale: f64) -> Vector {
    Vector::new(point.x * scale + 0.0, -point.y * scale + 0.0)
}
