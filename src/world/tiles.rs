//! Turning a grid of equal cells into few rectangles.

use super::vector::{Bounds, Vector};
use std::collections::BTreeMap;

/// Joins cells, given as (column, row) with rows counting upwards, into rectangles of `size` px a cell.
/// Rows join only with `stack`, since each row of one-way cells is a platform of its own.
pub(crate) fn merge_cells(mut cells: Vec<(i32, i32)>, size: Vector, stack: bool) -> Vec<Bounds> {
    cells.sort_unstable_by_key(|&(column, row)| (row, column));
    cells.dedup();
    // Left, right, bottom and top, with the last block of each span ready to grow upwards.
    let mut blocks: Vec<[i32; 4]> = Vec::new();
    let mut latest: BTreeMap<(i32, i32), usize> = BTreeMap::new();
    for run in cells.chunk_by(|a, b| a.1 == b.1 && a.0 + 1 == b.0) {
        let (left, right, row) = (run[0].0, run[run.len() - 1].0 + 1, run[0].1);
        match latest.get(&(left, right)) {
            Some(&index) if stack && blocks[index][3] == row => blocks[index][3] += 1,
            _ => {
                latest.insert((left, right), blocks.len());
                blocks.push([left, right, row, row + 1]);
            }
        }
    }
    let corner = |column: i32, row: i32| Vector::new(f64::from(column) * size.x, f64::from(row) * size.y);
    blocks.into_iter().map(|[left, right, bottom, top]| Bounds { min: corner(left, bottom), max: corner(right, top) }).collect()
}
