//! All that a reader fills in as it walks a map.

use super::account::Account;
use super::line::ImportLine;
use super::roles::Roles;
use super::sketch::Sketch;
use super::terrain::Terrain;
use crate::error::Error;

/// Over all layers, empty ones too.
const MOST_CELLS: usize = 16 << 20;

pub(super) struct Collector<'a> {
    pub roles: Roles<'a>,
    pub terrain: Terrain,
    pub account: Account,
    pub sketch: Sketch,
    pub line: ImportLine,
    /// Editor px. The side of the cells of the map's first grid.
    pub cell: Option<f64>,
    /// The level to suggest, if the one that was read by default turns out empty.
    pub other_level: Option<String>,
    /// The reader's own, besides the doubts in the account.
    pub warnings: Vec<Error>,
    pub cells_read: usize,
}

impl Collector<'_> {
    /// Called before a layer is unpacked.
    pub fn count_cells(&mut self, cells: usize) -> Result<(), Error> {
        self.cells_read = self.cells_read.saturating_add(cells);
        if self.cells_read <= MOST_CELLS {
            return Ok(());
        }
        let message = format!("the map's layers have more than {MOST_CELLS} cells between them");
        Err(Error::new(message).help("split it into several levels"))
    }
}
