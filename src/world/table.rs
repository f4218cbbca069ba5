//! The layout that both spatial indexes use: cells that wrap round a table, so that memory follows the content.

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
        let [mut columns, mut rows] = [size.x, size.y].map(|side| (side as usize + 3).next_power_of_two());
        while columns.saturating_mul(rows) > 2 * budget {
            *(if columns > rows { &mut columns } else { &mut rows }) /= 2;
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
