//! A quick way to know that a move meets nothing: bitmaps of where there is anything, in squares of
//! half a tile.
//!
//! A window is 8 x 8 squares in one word. Windows overlap by half, so a small move lies within one.
//! They wrap round a table, which can make open space look taken, but never the other way.

use super::edge::Edge;
use super::table::{Table, cell_of};
use super::tolerance::{NUDGE, TOUCH};
use super::vector::{Bounds, Vector};

/// The squares that may stop a motion to the right, to the left, up and down.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Window([u64; 4]);

#[derive(Clone, Debug)]
pub(crate) struct Clearance {
    squares_per_pixel: f64,
    table: Table,
    windows: Vec<Window>,
}

impl Clearance {
    /// `areas` are taken whichever way a box moves: zones, and all that platforms get to.
    pub fn new(tile: f64, edges: &[Edge], areas: impl Iterator<Item = Bounds>) -> Self {
        // An edge on the border of two squares belongs to the one inside its solid.
        // A move's area reaches further than this.
        let edges = edges.iter().map(|edge| {
            let trim = (edge.end - edge.start).unit() * (TOUCH / 8.0);
            let [x, y] = ways(-edge.normal);
            let bounds = Bounds::between(edge.start + trim, edge.end - trim)
                .shifted(edge.normal * (-TOUCH / 8.0));
            (bounds, std::array::from_fn(|way| way == x || way == y))
        });
        let items: Vec<(Bounds, [bool; 4])> = edges
            .chain(areas.map(|area| (area.grown(NUDGE), [true; 4])))
            .collect();

        let squares_per_pixel = 2.0 / tile.max(2.0);
        let budget = 4 * items.len() + (1 << 14);
        let size = items
            .iter()
            .fold(Bounds::EMPTY, |all, (bounds, _)| all.union(*bounds))
            .size();
        let table = Table::new(size * (squares_per_pixel / 4.0), budget);
        let mut clearance = Self {
            squares_per_pixel,
            table,
            windows: vec![Window([0; 4]); table.cells()],
        };
        let mut work = 0;
        for (bounds, ways) in items {
            work += clearance.mark(bounds, ways);
            // A level of many huge shapes would be slow to load, and would leave little open
            // anyway.
            if work > 64 * budget {
                clearance.windows.fill(Window([u64::MAX; 4]));
                break;
            }
        }
        clearance
    }

    /// Returns how many windows that took.
    fn mark(&mut self, bounds: Bounds, ways: [bool; 4]) -> usize {
        let [[left, bottom], [right, top]] =
            [bounds.min, bounds.max].map(|corner| cell_of(corner, self.squares_per_pixel));
        let right = right.min(left + 4 * self.table.columns);
        let top = top.min(bottom + 4 * self.table.rows);
        let columns = left / 4 - 1..right / 4 + 1;
        let rows = bottom / 4 - 1..top / 4 + 1;
        for (column, row) in rows
            .clone()
            .flat_map(|row| columns.clone().map(move |column| (column, row)))
        {
            let within = |square: usize, window: usize| square.saturating_sub(4 * window).min(7);
            let bits = squares(
                [within(left, column), within(bottom, row)],
                [within(right, column), within(top, row)],
            );
            let index = self.table.index(column, row);
            self.windows[index]
                .0
                .iter_mut()
                .zip(ways)
                .filter(|(_, stops)| *stops)
                .for_each(|(word, _)| *word |= bits);
        }
        columns.len() * rows.len()
    }

    /// True only if a box that keeps within `area` during `motion` meets no edge, platform or zone.
    #[inline(always)]
    pub fn is_clear(&self, area: Bounds, motion: Vector) -> bool {
        let [[left, bottom], [right, top]] =
            [area.min, area.max].map(|corner| cell_of(corner, self.squares_per_pixel));
        let far = [right.wrapping_sub(left & !3), top.wrapping_sub(bottom & !3)];
        let Window(words) = &self.windows[self.table.index(left / 4, bottom / 4)];
        let [x, y] = ways(motion);
        far[0] < 8
            && far[1] < 8
            && (words[x] | words[y]) & squares([left % 4, bottom % 4], far) == 0
    }
}

/// The words of a window for a motion's two parts.
/// A part that is zero takes the other's, and standing still counts as up.
#[inline(always)]
fn ways(motion: Vector) -> [usize; 2] {
    let across = usize::from(motion.x < 0.0);
    let upright = 2 + usize::from(motion.y < 0.0);
    let first = if motion.x == 0.0 { upright } else { across };
    [first, if motion.y == 0.0 { first } else { upright }]
}

/// The bits of a window's squares between two corners, both included.
#[inline(always)]
fn squares([left, bottom]: [usize; 2], [right, top]: [usize; 2]) -> u64 {
    /// For each count, that many of the first columns, and of the first rows.
    const FIRST: [[u64; 2]; 9] = {
        let mut table = [[0; 2]; 9];
        let mut count = 1;
        while count <= 8 {
            table[count] = [
                ((1 << count) - 1) * 0x0101_0101_0101_0101,
                u64::MAX >> (64 - 8 * count),
            ];
            count += 1;
        }
        table
    };
    (FIRST[right + 1][0] ^ FIRST[left][0]) & (FIRST[top + 1][1] ^ FIRST[bottom][1])
}
