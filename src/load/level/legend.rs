//! A level's `legend`: more letters for its map.

use super::file::{LetterFile, LetterKindFile};
use super::things::{count, definition};
use crate::error::{Error, shorten};
use crate::load::loader::{Loaded, Loader};
use crate::load::values::Scale;
use crate::load::yaml::{Location, Node};
use crate::world::{Blueprint, Bounds, Cells, Definition, Outline, ThingKind, Vector};
use std::collections::BTreeMap;

/// What a map means without a legend.
const USUAL_SYMBOLS: &str = ". #=^G/\\P";

/// A one-way tile is drawn this share of a tile thick. Only its top matters.
const PLANK: f64 = 0.25;

#[derive(Default)]
pub(super) struct Legend {
    letters: BTreeMap<char, Letter>,
}

pub(super) struct Letter {
    pub definition: Definition,
    pub is_separate: bool,
    /// How many things each of its cells or groups is.
    pub count: usize,
    pub location: Location,
    /// Where the map has it.
    cells: Cells,
}

impl Loader<'_> {
    pub(super) fn legend(&mut self, level: &Node, scale: Scale) -> Loaded<Legend> {
        let mut legend = Legend::default();
        for (key, node) in level.get("legend").map_or(&[][..], Node::entries) {
            let symbol = symbol(key).map_err(|error| node.location.blame(error))?;
            let mut letter = self.letter(node, scale)?;
            let checked = letter.definition.checked();
            letter.definition = checked.map_err(|error| node.location.blame(error))?;
            legend.letters.insert(symbol, letter);
        }
        Ok(legend)
    }

    /// Its definition is still to be checked.
    pub(super) fn letter(&mut self, node: &Node, scale: Scale) -> Loaded<Letter> {
        let file: LetterFile = Self::read(node)?;
        let kind = match file.kind {
            Some(LetterKindFile::Solid) => ThingKind::Solid,
            Some(LetterKindFile::OneWay) => ThingKind::OneWay,
            Some(LetterKindFile::Goal) => ThingKind::Goal,
            Some(LetterKindFile::Hazard) => ThingKind::Hazard,
            Some(LetterKindFile::Trigger) | None => ThingKind::Trigger,
        };
        self.warn_of_forgotten_kind(node);
        let definition = definition(kind, &file.common(), node, scale)?;
        if let Some(separate) = node.get("separate").filter(|_| definition.is_character())
            && file.separate == Some(false)
        {
            return Err(separate.location.mistake(
                "a letter with a `character` is a thing in each cell",
                "list a larger one under `shapes` or `zones`, with a `rect`",
            ));
        }
        Ok(Letter {
            is_separate: file.separate == Some(true) || definition.is_character(),
            count: count(&file.common(), node)?,
            definition,
            location: node.location,
            cells: Cells::default(),
        })
    }
}

fn symbol(key: &str) -> Result<char, Error> {
    let Some(symbol) = key
        .parse::<char>()
        .ok()
        .filter(|symbol| !symbol.is_whitespace())
    else {
        let message = format!(
            "a `legend` is keyed by single letters, not `{}`",
            shorten(key)
        );
        return Err(Error::new(message).help("write `k: {name: key}`"));
    };
    if USUAL_SYMBOLS.contains(symbol) {
        let message = format!("`{symbol}` already has a meaning in a map");
        return Err(Error::new(message).help("choose another letter for the `legend`"));
    }
    Ok(symbol)
}

impl Legend {
    pub fn has_meaning(&self, symbol: char) -> bool {
        USUAL_SYMBOLS.contains(symbol) || self.letters.contains_key(&symbol)
    }

    /// Where to note the cells of one of its letters.
    pub fn cells_of(&mut self, symbol: char) -> Option<&mut Cells> {
        self.letters
            .get_mut(&symbol)
            .map(|letter| &mut letter.cells)
    }

    pub fn add_to(self, level: &mut Blueprint, tile: f64) -> Loaded<()> {
        for letter in self.letters.into_values() {
            let location = letter.location;
            letter
                .add_to(level, tile)
                .map_err(|error| location.blame(error))?;
        }
        Ok(())
    }
}

impl Letter {
    fn add_to(self, level: &mut Blueprint, tile: f64) -> Result<(), Error> {
        let is_one_way =
            self.definition.kind == ThingKind::OneWay && !self.definition.is_character();
        let add = |cells: Cells| {
            let blocks = cells
                .merge(Vector::new(tile, tile), !is_one_way)?
                .into_iter();
            let outlines = blocks.map(if is_one_way {
                plank
            } else {
                Outline::rectangle
            });
            (0..self.count)
                .try_for_each(|_| level.add_thing(self.definition.clone(), outlines.clone()))
        };
        if self.is_separate {
            self.cells.separated().try_for_each(add)
        } else {
            self.cells.groups()?.into_iter().try_for_each(add)
        }
    }
}

/// The one-way platform at the top of a row of tiles.
pub(super) fn plank(row: Bounds) -> Outline {
    let min = Vector::new(row.min.x, row.max.y - row.size().y * PLANK);
    Outline::rectangle(Bounds { min, ..row })
}
