//! Where each guess lies, so that it can be shown over the level.

use super::account::{Account, Decision};
use super::shape::{EditorShape, Lattice, to_level};
use super::terrain::is_in_world;
use super::verdict::Role;
use crate::world::{Cells, Guess, Guesses, Vector};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Each with the place of its verdict in the account.
#[derive(Default)]
pub(super) struct Marks {
    shapes: Vec<(usize, EditorShape)>,
    cells: BTreeMap<(usize, [u64; 4]), (Lattice, Cells)>,
}

impl Marks {
    pub fn add(&mut self, decision: &Decision, shapes: &[EditorShape]) {
        if decision.is_shown {
            self.shapes
                .extend(shapes.iter().map(|shape| (decision.verdict, shape.clone())));
        }
    }

    pub fn add_cell(&mut self, decision: &Decision, lattice: Lattice, [column, row]: [i32; 2]) {
        if decision.is_shown {
            let entry = self.cells.entry((decision.verdict, lattice.bits()));
            entry
                .or_insert((lattice, Cells::default()))
                .1
                .insert(column, row);
        }
    }

    pub fn finish(self, account: &Account, scale: f64) -> Guesses {
        let mut outlines: Vec<(usize, Vec<Vector>, bool)> = Vec::new();
        for (verdict, shape) in self.shapes {
            outlines.push((
                verdict,
                shape.moved(|point| to_level(point, scale)).points,
                shape.closed,
            ));
        }
        for ((index, _), (lattice, cells)) in self.cells {
            let verdict = &account.verdicts[index];
            if verdict.role != Role::Ignored || verdict.doubt.is_some() {
                // Tiles that are too scattered to join could not have been ground either.
                let blocks = lattice.blocks(cells, scale, true).unwrap_or_default();
                outlines.extend(
                    blocks
                        .iter()
                        .map(|block| (index, block.corners().to_vec(), true)),
                );
            }
        }
        outlines
            .retain(|(_, points, _)| !points.is_empty() && points.iter().copied().all(is_in_world));
        let texts = account
            .verdicts
            .iter()
            .map(|verdict| [&*verdict.name, verdict.role.key()].map(Arc::from));
        let texts: Vec<[Arc<str>; 2]> = texts.collect();
        let guess = |(index, points, is_closed): (usize, Vec<Vector>, bool)| Guess {
            name: texts[index][0].clone(),
            role: texts[index][1].clone(),
            is_sure: account.verdicts[index].doubt.is_none(),
            outline: points.into_iter().map(Into::into).collect(),
            is_closed,
        };
        Guesses::new(outlines.into_iter().map(guess).collect())
    }
}
