//! What the parts of an imported map were taken for, where no level file says.

use super::grid::Grid;
use super::vector::{Bounds, Vector};
use std::sync::Arc;

/// One shape of a map from Tiled or LDtk whose role was guessed from its names.
/// See [`Level::guesses_in`](crate::Level::guesses_in).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guess {
    /// What the map calls it.
    pub name: Arc<str>,
    /// The key of `import` that gives its role, such as `solid` or `ignore`, or a zone's name.
    pub role: Arc<str>,
    /// False if its names leave a doubt.
    pub is_sure: bool,
    /// Its corners. Those of a point are all in one place.
    pub outline: Vec<[f64; 2]>,
    /// False for a line.
    pub is_closed: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Guesses {
    all: Vec<Guess>,
    grid: Grid,
}

impl Guesses {
    pub fn new(all: Vec<Guess>) -> Self {
        let bounds =
            |guess: &Guess| Bounds::around(guess.outline.iter().copied().map(Vector::from));
        let grid = Grid::new(&Vec::from_iter(all.iter().map(bounds)));
        Self { all, grid }
    }

    pub fn near(&self, area: Bounds) -> impl Iterator<Item = &Guess> {
        let near = self.grid.list(area).into_iter();
        near.map(|index| &self.all[index as usize])
    }
}
