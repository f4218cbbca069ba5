//! The layout that both spatial indexes use: cells that wrap round a table, so that memory follows
//! the content.

use super::vector::Vector;

#[derive(Clone, Copy, Debug)]
pub(super) struct Table {
    /// Both are powers of two.
    pub columns: usize,
    pub rows: usize,
}

impl Table {
    /// Large enough for `size`, in cells, unless that takes more than twice `budget`.
    pub fn new(size: Vector, budget: usize) -> Self {
        let [mut columns, mut rows] =
            [size.x, size.y].map(|side| (side as usize + 3).next_power_of_two());
        while columns.saturating_mul(rows) > 2 * budget {
            *(if columns > rows {
                &mut columns
            } else {
                &mut rows
            }) /= 2;
        }
        Self { columns, rows }
    }

    pub fn cells(self) -> usize {
        self.columns * self.rows
    }

    #[inline(always)]
    pub fn index(self, column: usize, row: usize) -> usize {
        (row & (self.rows - 1)) * self.columns + (column & (self.columns - 1))
    }
}

/// The cell that holds a point, counted from -2^31. At 2^52 a float's low bits are its whole part,
/// which is quicker than a cast. The sum rounds to the nearest, so half a cell comes off first.
#[inline(always)]
pub(super) fn cell_of(point: Vector, cells_per_pixel: f64) -> [usize; 2] {
    [point.x, point.y].map(|value| {
        (value * cells_per_pixel - 0.5 + ((1u64 << 52) + (1 << 31)) as f64).to_bits() as u32
            as usize
    })
}
