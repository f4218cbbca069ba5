//! Turning a grid of equal cells into few rectangles.

use super::tolerance::MOST_EDGES;
use super::vector::{Bounds, Vector};
use crate::error::Error;
use std::collections::BTreeMap;

/// A set of cells, with rows counting upwards.
/// It takes a bit for each, so a huge map is refused before it fills memory.
#[derive(Debug, Default)]
pub(crate) struct Cells {
    words: Vec<Word>,
}

/// 64 neighbours in one row.
#[derive(Debug)]
struct Word {
    row: i32,
    first_column: i32,
    bits: u64,
}

/// A rectangle of cells. `right` and `top` are just outside it.
#[derive(Clone, Copy)]
struct Block {
    left: i32,
    right: i32,
    bottom: i32,
    top: i32,
}

impl Cells {
    pub fn insert(&mut self, column: i32, row: i32) {
        let offset = column.rem_euclid(64);
        let first_column = column - offset;
        match self.words.last_mut() {
            Some(word) if word.row == row && word.first_column == first_column => {
                word.bits |= 1 << offset
            }
            _ => self.words.push(Word {
                row,
                first_column,
                bits: 1 << offset,
            }),
        }
    }

    /// Joins the cells into rectangles of `size` px a cell.
    /// Rows join only with `stack`, since each row of one-way cells is a platform of its own.
    pub fn merge(self, size: Vector, stack: bool) -> Result<Vec<Bounds>, Error> {
        let mut blocks: Vec<Block> = Vec::new();
        // For each span of columns, the block that may still grow upwards.
        let mut latest: BTreeMap<(i32, i32), usize> = BTreeMap::new();
        for run in self.runs() {
            match latest.get(&(run.left, run.right)) {
                Some(&index) if stack && blocks[index].top == run.bottom => {
                    blocks[index].top = run.top
                }
                _ if 4 * blocks.len() >= MOST_EDGES => return Err(too_many_edges()),
                _ => {
                    latest.insert((run.left, run.right), blocks.len());
                    blocks.push(run);
                }
            }
        }
        let corner = |column: i32, row: i32| {
            Vector::new(f64::from(column) * size.x, f64::from(row) * size.y)
        };
        let bounds = |block: Block| Bounds {
            min: corner(block.left, block.bottom),
            max: corner(block.right, block.top),
        };
        Ok(blocks.into_iter().map(bounds).collect())
    }

    /// Each cell by itself, from the bottom left.
    pub fn separated(self) -> impl Iterator<Item = Self> {
        self.runs().flat_map(|run| {
            (run.left..run.right).map(move |column| {
                let mut cell = Self::default();
                cell.insert(column, run.bottom);
                cell
            })
        })
    }

    /// The groups of cells that share sides, from the bottom left.
    pub fn groups(self) -> Result<Vec<Self>, Error> {
        let runs: Vec<Block> = self.runs().take(MOST_EDGES + 1).collect();
        if runs.len() > MOST_EDGES {
            return Err(too_many_edges());
        }
        // Each run points to an earlier one of its group, or to itself.
        let mut leaders: Vec<usize> = (0..runs.len()).collect();
        let mut below = 0;
        for (index, run) in runs.iter().enumerate() {
            while (runs[below].top, runs[below].right) <= (run.bottom, run.left) {
                below += 1;
            }
            let touches =
                |&other: &usize| runs[other].top == run.bottom && runs[other].left < run.right;
            for other in (below..index).take_while(touches) {
                let [one, two] = [index, other].map(|run| first_of_group(&mut leaders, run));
                leaders[one.max(two)] = one.min(two);
            }
        }
        let mut groups: BTreeMap<usize, Self> = BTreeMap::new();
        for (index, run) in runs.iter().enumerate() {
            let group = groups
                .entry(first_of_group(&mut leaders, index))
                .or_default();
            (run.left..run.right).for_each(|column| group.insert(column, run.bottom));
        }
        Ok(groups.into_values().collect())
    }

    /// The unbroken stretches of each row, from the bottom left.
    fn runs(mut self) -> impl Iterator<Item = Block> {
        self.words
            .sort_unstable_by_key(|word| (word.row, word.first_column));
        self.words.dedup_by(|later, kept| {
            let is_same = later.row == kept.row && later.first_column == kept.first_column;
            if is_same {
                kept.bits |= later.bits;
            }
            is_same
        });
        let cells_of = |word: Word| {
            (0..64)
                .filter(move |offset| word.bits >> offset & 1 == 1)
                .map(move |offset| (word.first_column + offset, word.row))
        };
        let mut cells = self.words.into_iter().flat_map(cells_of).peekable();
        std::iter::from_fn(move || {
            let (left, row) = cells.next()?;
            let mut right = left + 1;
            while cells.next_if_eq(&(right, row)).is_some() {
                right += 1;
            }
            Some(Block {
                left,
                right,
                bottom: row,
                top: row + 1,
            })
        })
    }
}

fn first_of_group(leaders: &mut [usize], mut run: usize) -> usize {
    while leaders[run] != run {
        // Skipping a step keeps later searches short.
        leaders[run] = leaders[leaders[run]];
        run = leaders[run];
    }
    run
}

pub(super) fn too_many_edges() -> Error {
    Error::new(format!("the level has more than {MOST_EDGES} edges"))
        .help("a block of tiles has 4, and a rounded corner up to 256: simplify it, or split it into several levels")
}
