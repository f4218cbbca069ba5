//! All that a reader fills in as it walks a map.

use super::account::Account;
use super::line::ImportLine;
use super::roles::Roles;
use super::sketch::Sketch;
use super::terrain::Terrain;
use crate::error::{Error, plain_name, suggest};
use crate::load::loader::Loaded;
use crate::load::project::Origin;
use crate::load::yaml::At;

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

/// Which of a project's levels or a world's maps the key `level` names.
/// `None` stands for all of them.
pub(super) fn find_level<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    wanted: &At<String>,
    origin: &Origin,
) -> Loaded<Option<usize>> {
    let plain = plain_name(&wanted.value);
    let index = names.clone().position(|name| plain_name(name) == plain);
    if index.is_some() || plain == "all" {
        return Ok(index);
    }
    let message = format!("{} has no level called `{}`", origin.label(), wanted.value);
    Err(wanted
        .location
        .mistake(message, suggest(&wanted.value, names)))
}
