//! A spatial index whose memory follows the content, not the extent.
//!
//! Cells wrap round a [`Table`], so a far island shares cells with near ones and costs nothing
//! extra. An item is also listed one cell down and left of where it lies, so a small query reads
//! one cell. Items too large for the budget move to a coarser tier.

use super::table::{Table, cell_of};
use super::vector::{Bounds, Vector};
use wide::f32x8;

/// px. Smaller cells make a large level miss the cache, and larger ones list too much.
const FINEST_CELL: f64 = 64.0;
/// px. Nothing is further out than this.
const REACH: f64 = 1e9;
/// Items in a block. Most cells fit in one.
const LANES: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    tiers: Vec<Tier>,
}

#[derive(Clone, Debug)]
struct Tier {
    cell: f64,
    cells_per_pixel: f64,
    table: Table,
    starts: Vec<u32>,
    blocks: Vec<Block>,
}

/// Bounds as (min x, min y, -max x, -max y), laid out so that one vector comparison tests several
/// items.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Block {
    sides: [[f32; LANES]; 4],
    items: [u32; LANES],
}

impl Block {
    const EMPTY: Self = Self {
        sides: [[f32::NAN; LANES]; 4],
        items: [0; LANES],
    };

    /// A bit for each item that is within the limits.
    #[inline(always)]
    fn within(&self, limits: [f32; 4]) -> u32 {
        // The compiler doesn't reliably turn a plain loop into vector instructions.
        let side = |index: usize| {
            f32x8::from_array(self.sides[index]).simd_le(f32x8::splat(limits[index]))
        };
        (side(0) & side(1) & side(2) & side(3)).to_bitmask()
    }
}

impl Grid {
    /// An item whose bounds are empty is never found.
    pub fn new(items: &[Bounds]) -> Self {
        let budget = 12 * items.len() + (1 << 16);
        let mut waiting: Vec<(Bounds, u32)> = items.iter().copied().zip(0..).collect();
        waiting.retain(|&(bounds, _)| bounds != Bounds::EMPTY);
        let mut tiers = Vec::new();
        let mut cell = FINEST_CELL;
        while !waiting.is_empty() {
            let cost = |(bounds, _): &(Bounds, u32)| {
                let ([left, bottom], [right, top]) = listed_in(*bounds, 1.0 / cell);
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
                tiers.push(Tier::new(&waiting, cell, budget));
            }
            waiting = later;
            cell *= 8.0;
        }
        Self { tiers }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tiers.is_empty()
    }

    /// Calls `visit` with every item that meets `area`, and perhaps with near misses and repeats.
    #[inline]
    pub fn near(&self, area: Bounds, mut visit: impl FnMut(u32)) {
        let limits = limits_of(area);
        let mut visit_cell = |blocks: &[Block]| {
            for block in blocks {
                let mut lanes = block.within(limits);
                while lanes != 0 {
                    visit(block.items[lanes.trailing_zeros() as usize % LANES]);
                    lanes &= lanes - 1;
                }
            }
        };
        match self.only_cell(area) {
            Some(blocks) => visit_cell(blocks),
            None => self.cells_near(area, &mut visit_cell),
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

    /// The items that meet `area`, or without one, all `count` of them.
    pub fn list_or_all(&self, area: Option<Bounds>, count: usize) -> Vec<u32> {
        area.map_or_else(|| (0..count as u32).collect(), |area| self.list(area))
    }

    /// The usual case: one cell lists all that meets `area`.
    #[inline(always)]
    fn only_cell(&self, area: Bounds) -> Option<&[Block]> {
        let [tier] = &self.tiers[..] else { return None };
        (area.size().x < tier.cell && area.size().y < tier.cell)
            .then(|| tier.blocks_at(cell_of(area.min, tier.cells_per_pixel)))
    }

    fn cells_near(&self, area: Bounds, visit: &mut dyn FnMut(&[Block])) {
        for tier in &self.tiers {
            let ([left, bottom], [right, top]) = listed_in(area, tier.cells_per_pixel);
            for row in 0..top.saturating_sub(bottom + 1).clamp(1, tier.table.rows) {
                for column in 0..right.saturating_sub(left + 1).clamp(1, tier.table.columns) {
                    visit(tier.blocks_at([left + 1 + column, bottom + 1 + row]));
                }
            }
        }
    }
}

/// Rounding to f32 never reorders two numbers, so no true overlap is lost.
#[inline(always)]
fn limits_of(area: Bounds) -> [f32; 4] {
    [
        area.max.x as f32,
        area.max.y as f32,
        -area.min.x as f32,
        -area.min.y as f32,
    ]
}

#[inline]
fn listed_in(bounds: Bounds, cells_per_pixel: f64) -> ([usize; 2], [usize; 2]) {
    let cell = |point: Vector| {
        cell_of(
            Bounds::around([Vector::ZERO]).grown(REACH).nearest(point),
            cells_per_pixel,
        )
    };
    (cell(bounds.min).map(|cell| cell - 1), cell(bounds.max))
}

impl Tier {
    fn new(members: &[(Bounds, u32)], cell: f64, budget: usize) -> Self {
        let size = members
            .iter()
            .fold(Bounds::EMPTY, |all, &(bounds, _)| all.union(bounds))
            .size();
        let table = Table::new(size * (1.0 / cell), budget);
        let mut tier = Self {
            cell,
            cells_per_pixel: 1.0 / cell,
            table,
            starts: vec![0],
            blocks: Vec::new(),
        };
        let mut counts = vec![0u32; table.cells()];
        for &(bounds, _) in members {
            tier.cells(bounds).for_each(|index| counts[index] += 1);
        }
        tier.starts.extend(counts.iter().scan(0, |total, count| {
            *total += count.div_ceil(LANES as u32);
            Some(*total)
        }));
        let mut blocks = vec![Block::EMPTY; tier.starts[counts.len()] as usize];
        for &(bounds @ Bounds { min, max }, item) in members {
            for index in tier.cells(bounds) {
                counts[index] -= 1;
                let block = tier.starts[index] as usize + counts[index] as usize / LANES;
                let lane = counts[index] as usize % LANES;
                for (lanes, side) in blocks[block]
                    .sides
                    .iter_mut()
                    .zip([min.x, min.y, -max.x, -max.y])
                {
                    lanes[lane] = side as f32;
                }
                blocks[block].items[lane] = item;
            }
        }
        Self { blocks, ..tier }
    }

    fn cells(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        let ([left, bottom], [right, top]) = listed_in(bounds, self.cells_per_pixel);
        let rows = (bottom..=top).take(self.table.rows);
        rows.flat_map(move |row| {
            (left..=right)
                .take(self.table.columns)
                .map(move |column| self.table.index(column, row))
        })
    }

    #[inline(always)]
    fn blocks_at(&self, [column, row]: [usize; 2]) -> &[Block] {
        let index = self.table.index(column, row);
        &self.blocks[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}
