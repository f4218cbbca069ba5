//! The layout that both spatial indexes use: cells that wrap round a table, so that memory follows the content.

use super::vector::Vector;

/// Rows that are stored together, column by column. This keeps a cell's neighbours within one page of memory.
const BAND: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Table {
    /// Both are powers of two, and at least `BAND`.
    pub columns: usize,
    pub rows: usize,
}

impl Table {
    /// Large enough for `size`, in cells, unless that takes more than twice `budget`.
    pub fn new(size: Vector, budget: usize) -> Self {
        let [mut columns, mut rows] = [size.x, size.y].map(|side| (side as usize + 3).max(BAND).next_power_of_two());
        while columns.saturating_mul(rows) > 2 * budget.max(BAND * BAND) {
            *(if columns > rows { &mut columns } else { &mut rows }) /= 2;
        }
        Self { columns, rows }
    }

    pub fn cells(self) -> usize {
        self.columns * self.rows
    }

    #[inline(always)]
    pub fn index(self, column: usize, row: usize) -> usize {
        (row & (self.rows - BAND)) * self.columns + (column & (self.columns - 1)) * BAND + row % BAND
    }
}
