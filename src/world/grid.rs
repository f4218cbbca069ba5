//! A spatial index whose memory follows the content, not the extent.
//!
//! Cells wrap round a table, so a far island shares cells with near ones and costs nothing extra.
//! An item is also listed one cell down and left of where it lies, so a small query reads one cell.
//! Items too large for the budget move to a coarser tier.

use super::vector::{Bounds, Vector};

/// px. About two characters wide.
const FINEST_CELL: f64 = 32.0;
/// Cell coordinates are counted from here, so that truncation rounds them down.
const ORIGIN: f64 = -268_435_456.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    tiers: Vec<Tier>,
}

#[derive(Clone, Debug)]
struct Tier {
    cells_per_pixel: f64,
    /// Both are powers of two.
    columns: usize,
    rows: usize,
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

/// An item's bounds as (min x, min y, -max x, -max y): one vector comparison tests all four.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    sides: [f32; 4],
    item: u32,
}

impl Grid {
    pub fn new(items: &[Bounds]) -> Self {
        let budget = 12 * items.len() + (1 << 16);
        let mut waiting: Vec<u32> = (0..items.len() as u32).collect();
        let (mut tiers, mut cell) = (Vec::new(), FINEST_CELL);
        while !waiting.is_empty() {
            let cost = |item: &u32| {
                let ([left, bottom], [right, top]) = listed_in(items[*item as usize], 1.0 / cell);
                (right - left + 1).saturating_mul(top - bottom + 1)
            };
            waiting.sort_by_cached_key(cost);
            let mut total = 0usize;
            let fitting = waiting.iter().take_while(|item| {
                total = total.saturating_add(cost(item));
                total <= budget
            });
            let later = waiting.split_off(fitting.count());
            if !waiting.is_empty() {
                tiers.push(Tier::new(items, &waiting, cell, budget));
            }
            (waiting, cell) = (later, cell * 8.0);
        }
        Self { tiers }
    }

    pub fn is_empty(&self) -> bool {
        self.tiers.is_empty()
    }

    /// Calls `visit` with every item that meets `area`, and perhaps with near misses and repeats.
    #[inline]
    pub fn near(&self, area: Bounds, mut visit: impl FnMut(u32)) {
        // Rounding to f32 never reorders two numbers, so no true overlap is lost.
        let limits = [area.max.x as f32, area.max.y as f32, -area.min.x as f32, -area.min.y as f32];
        for tier in &self.tiers {
            let ([left, bottom], [right, top]) =
                (cell_of(area.min, tier.cells_per_pixel), cell_of(area.max, tier.cells_per_pixel));
            let columns = right.wrapping_sub(left).clamp(1, tier.columns);
            for row in 0..top.wrapping_sub(bottom).clamp(1, tier.rows) {
                for column in 0..columns {
                    let index = tier.index(left.wrapping_add(column), bottom.wrapping_add(row));
                    for entry in &tier.entries[tier.starts[index] as usize..tier.starts[index + 1] as usize] {
                        if (0..4).fold(true, |all, side| all & (entry.sides[side] <= limits[side])) {
                            visit(entry.item);
                        }
                    }
                }
            }
        }
    }

    /// The same items, once each and in order.
    pub fn list(&self, area: Bounds) -> Vec<u32> {
        let mut items = Vec::new();
        self.near(area, |item| items.push(item));
        items.sort_unstable();
        items.dedup();
        items
    }
}

#[inline]
fn cell_of(point: Vector, cells_per_pixel: f64) -> [usize; 2] {
    [point.x, point.y].map(|value| ((value - ORIGIN) * cells_per_pixel) as u32 as usize)
}

fn listed_in(bounds: Bounds, cells_per_pixel: f64) -> ([usize; 2], [usize; 2]) {
    (cell_of(bounds.min, cells_per_pixel).map(|cell| cell.saturating_sub(1)), cell_of(bounds.max, cells_per_pixel))
}

impl Tier {
    fn new(items: &[Bounds], members: &[u32], cell: f64, budget: usize) -> Self {
        let size = members.iter().fold(Bounds::EMPTY, |all, &item| all.union(items[item as usize])).size();
        let [mut columns, mut rows] = [size.x, size.y].map(|side| ((side / cell) as usize + 3).next_power_of_two());
        while columns.saturating_mul(rows) > 2 * budget {
            *(if columns > rows { &mut columns } else { &mut rows }) /= 2;
        }
        let mut tier = Self { cells_per_pixel: 1.0 / cell, columns, rows, starts: Vec::new(), entries: Vec::new() };
        let mut starts = vec![0u32; columns * rows + 1];
        for &item in members {
            tier.cells(items[item as usize]).for_each(|index| starts[index] += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut entries = vec![Entry::default(); total as usize];
        for &item in members {
            let bounds @ Bounds { min, max } = items[item as usize];
            for index in tier.cells(bounds) {
                starts[index] -= 1;
                entries[starts[index] as usize] =
                    Entry { sides: [min.x as f32, min.y as f32, -max.x as f32, -max.y as f32], item };
            }
        }
        (tier.starts, tier.entries) = (starts, entries);
        tier
    }

    fn cells(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        let ([left, bottom], [right, top]) = listed_in(bounds, self.cells_per_pixel);
        let rows = (bottom..=top).take(self.rows);
        rows.flat_map(move |row| (left..=right).take(self.columns).map(move |column| self.index(column, row)))
    }

    #[inline]
    fn index(&self, column: usize, row: usize) -> usize {
        (row & (self.rows - 1)) * self.columns + (column & (self.columns - 1))
    }
}
