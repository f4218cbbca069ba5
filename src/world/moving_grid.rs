//! A spatial index of items that move. Each is linked into the one cell that holds its centre, and
//! a query looks that much further. Moving an item allocates nothing.

use super::table::{Table, cell_of};
use super::vector::Bounds;

const TILES_IN_A_CELL: f64 = 4.0;
/// Up to this many items, reading them all is quicker than finding their cells.
const FEW: usize = 6;
const NONE: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct MovingGrid {
    cell: f64,
    cells_per_pixel: f64,
    table: Table,
    /// Each cell's first item. The last list has those that are larger than a cell.
    heads: Vec<u32>,
    links: Vec<Link>,
    /// Half of the longest side that an item in a cell has had.
    margin: f64,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    list: u32,
    next: u32,
}

const UNLINKED: Link = Link {
    list: NONE,
    next: NONE,
};

impl Clone for MovingGrid {
    fn clone(&self) -> Self {
        Self {
            heads: self.heads.clone(),
            links: self.links.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, other: &Self) {
        self.heads.clone_from(&other.heads);
        self.links.clone_from(&other.links);
        self.cell = other.cell;
        self.cells_per_pixel = other.cells_per_pixel;
        self.table = other.table;
        self.margin = other.margin;
    }
}

impl MovingGrid {
    /// For about `count` items that are mostly within `area`.
    pub fn new(tile: f64, area: Bounds, count: usize) -> Self {
        let cell = TILES_IN_A_CELL * tile;
        let table = Table::new(area.size() * (1.0 / cell), 2 * count + 4);
        Self {
            cell,
            cells_per_pixel: 1.0 / cell,
            table,
            heads: vec![NONE; table.cells() + 1],
            links: vec![UNLINKED; count],
            margin: 0.0,
        }
    }

    #[inline]
    pub fn set(&mut self, item: usize, bounds: Bounds) {
        let side = bounds.size().x.max(bounds.size().y);
        let list = if side <= self.cell {
            self.margin = self.margin.max(side * 0.5);
            let [column, row] = cell_of(bounds.centre(), self.cells_per_pixel);
            self.table.index(column, row)
        } else {
            self.table.cells()
        };
        if self
            .links
            .get(item)
            .is_none_or(|link| link.list != list as u32)
        {
            self.link(item, list);
        }
    }

    fn link(&mut self, item: usize, list: usize) {
        self.remove(item);
        if self.links.len() <= item {
            self.links.resize(item + 1, UNLINKED);
        }
        self.links[item] = Link {
            list: list as u32,
            next: std::mem::replace(&mut self.heads[list], item as u32),
        };
    }

    pub fn remove(&mut self, item: usize) {
        let Some(&Link { list, next }) = self.links.get(item).filter(|link| link.list != NONE)
        else {
            return;
        };
        self.links[item] = UNLINKED;
        let mut other = self.heads[list as usize] as usize;
        if other == item {
            self.heads[list as usize] = next;
            return;
        }
        while self.links[other].next as usize != item {
            other = self.links[other].next as usize;
        }
        self.links[other].next = next;
    }

    /// Calls `visit` once with every item that meets `area`, and with some that don't.
    #[inline]
    pub fn near(&self, area: Bounds, mut visit: impl FnMut(usize)) {
        // A whole pixel more covers the rounding of a centre.
        let area = area.grown(self.margin + 1.0);
        let cells = area.size() * self.cells_per_pixel;
        let count = self.links.len();
        if count <= FEW || (cells.x + 1.0) * (cells.y + 1.0) > count as f64 {
            let items = 0..count;
            return items
                .filter(|&item| self.links[item].list != NONE)
                .for_each(visit);
        }
        let [[left, bottom], [right, top]] =
            [area.min, area.max].map(|corner| cell_of(corner, self.cells_per_pixel));
        let mut visit_list = |list: usize| {
            let mut item = self.heads[list];
            while item != NONE {
                visit(item as usize);
                item = self.links[item as usize].next;
            }
        };
        visit_list(self.table.cells());
        for row in bottom..(top + 1).min(bottom + self.table.rows) {
            for column in left..(right + 1).min(left + self.table.columns) {
                visit_list(self.table.index(column, row));
            }
        }
    }
}
