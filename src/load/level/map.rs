//! ASCII maps.

use super::legend::{Legend, plank};
use crate::error::Error;
use crate::load::loader::{Loaded, Loader};
use crate::load::yaml::{At, Node, Value};
use crate::world::tolerance::WORLD_LIMIT;
use crate::world::{Blueprint, Cells, Outline, Solid, ThingKind, Vector};

impl Loader<'_> {
    /// Refuses a `map` whose rows YAML has joined or dropped.
    pub(super) fn check_map_is_block(&self, map: &Node) -> Loaded<()> {
        let mut lines = self.document(map.location).text.lines();
        let is_folded = lines.any(|line| line.trim_start().starts_with("map: >"));
        if map.value == Value::Null || is_folded {
            return Err(map.location.mistake(
                "a `map` needs a `|` before its rows",
                "write `map: |`: without it, YAML joins the rows or takes `#` for a comment",
            ));
        }
        Ok(())
    }

    /// Adds a map to a level, and returns the row of its spawn, counted from the top.
    pub(super) fn add_map(
        &mut self,
        map: &At<String>,
        mut legend: Legend,
        tile: f64,
        level: &mut Blueprint,
    ) -> Loaded<Option<usize>> {
        let rows: Vec<&str> = map.value.trim_end().lines().map(str::trim_end).collect();
        let mut reader = RowReader {
            tile,
            height: rows.len(),
            level,
            blocks: Blocks::default(),
            legend: &mut legend,
            spawn_row: None,
        };
        for (index, text) in rows.iter().enumerate() {
            reader
                .add_row(index, text)
                .map_err(|error| self.at_row(map, index, error))?;
        }
        let RowReader {
            blocks, spawn_row, ..
        } = reader;
        blocks
            .add_to(level, Vector::new(tile, tile))
            .map_err(|error| self.at_row(map, 0, error))?;
        self.warn_of_lost_row(map, &legend);
        legend.add_to(level, tile)?;
        Ok(spawn_row)
    }

    fn warn_of_lost_row(&mut self, map: &At<String>, legend: &Legend) {
        let document = self.document(map.location);
        if let Some(line) = lost_row(&document.text, self.line(map.location), &map.value, legend) {
            let message =
                "this row is not in the map: YAML takes it for a comment, or joins it to another";
            let help = "write `map: |`, indent every row alike, and begin rows with `.` rather than spaces";
            let warning = document.blame(Error::new(message).help(help), line);
            self.warn(warning.into());
        }
    }

    /// Gives an error the line of a map's row, if the map is written as a block, and otherwise that
    /// of its key.
    pub(super) fn at_row(&self, map: &At<String>, row: usize, error: Error) -> Error {
        let document = self.document(map.location);
        let key_line = self.line(map.location);
        let row_line = key_line + 1 + row;
        let wanted = map.value.lines().nth(row).unwrap_or_default().trim();
        let written = document.text.lines().nth(row_line - 1);
        let is_block = written.is_some_and(|line| line.trim() == wanted);
        document.blame(error, if is_block { row_line } else { key_line })
    }
}

struct RowReader<'a> {
    tile: f64,
    /// In rows.
    height: usize,
    level: &'a mut Blueprint,
    blocks: Blocks,
    legend: &'a mut Legend,
    spawn_row: Option<usize>,
}

impl RowReader<'_> {
    /// `index` counts from the top, and the level's rows from the bottom.
    fn add_row(&mut self, index: usize, text: &str) -> Result<(), Error> {
        let tile = self.tile;
        let row = (self.height - 1 - index) as i32;
        if f64::from(row + 1).max(text.len() as f64) * tile > WORLD_LIMIT {
            return Err(
                Error::new("the map reaches beyond the world's range of 10^7 px")
                    .help("make it or its `tile` smaller"),
            );
        }
        for (column, symbol) in (0..).zip(text.chars()) {
            let corner = |right: i32, up: i32| {
                Vector::new(f64::from(column + right) * tile, f64::from(row + up) * tile)
            };
            match symbol {
                '.' | ' ' => {}
                '#' => self.blocks.solid.insert(column, row),
                '=' => self.blocks.one_way.insert(column, row),
                '^' => self.blocks.hazard.insert(column, row),
                'G' => self.blocks.goal.insert(column, row),
                '/' => self.add_ramp([corner(0, 0), corner(1, 1), corner(1, 0)])?,
                '\\' => self.add_ramp([corner(0, 0), corner(0, 1), corner(1, 0)])?,
                'P' if self.spawn_row.is_some() => {
                    return Err(
                        Error::new("the map has a second spawn `P`").help("keep one of them")
                    );
                }
                'P' => {
                    self.level.spawn = Some(corner(0, 0).towards(corner(1, 0), 0.5));
                    self.spawn_row = Some(index);
                }
                _ => match self.legend.cells_of(symbol) {
                    Some(cells) => cells.insert(column, row),
                    None => return Err(unknown_tile(symbol, column)),
                },
            }
        }
        Ok(())
    }

    fn add_ramp(&mut self, corners: [Vector; 3]) -> Result<(), Error> {
        match Outline::ring(corners.into()) {
            Some(outline) => self.level.add_shape(Solid::fixed(outline, false)),
            None => Ok(()),
        }
    }
}

fn unknown_tile(symbol: char, column: i32) -> Error {
    let shown = match symbol {
        '\t' => "a tab".to_owned(),
        _ => format!("`{}`", symbol.escape_debug()),
    };
    let message = format!("unknown tile {shown} in column {} of the map", column + 1);
    let help = "use `#` solid, `=` one-way, `/` and `\\` slopes, `^` hazard, `P` spawn, `G` goal, and `.` or a space for nothing, or give the letter a meaning in `legend`";
    Error::new(message).help(help)
}

/// The cells that join into rectangles.
#[derive(Default)]
struct Blocks {
    solid: Cells,
    one_way: Cells,
    hazard: Cells,
    goal: Cells,
}

impl Blocks {
    fn add_to(self, level: &mut Blueprint, size: Vector) -> Result<(), Error> {
        for block in self.solid.merge(size, true)? {
            level.add_shape(Solid::fixed(Outline::rectangle(block), false))?;
        }
        for row in self.one_way.merge(size, false)? {
            level.add_shape(Solid::fixed(plank(row), true))?;
        }
        for (cells, name, kind) in [
            (self.hazard, "hazard", ThingKind::Hazard),
            (self.goal, "goal", ThingKind::Goal),
        ] {
            for area in cells.merge(size, true)? {
                level.add_zone(name, kind, area)?;
            }
        }
        Ok(())
    }
}

/// The first line of the file that is written as a row of the map, but that YAML did not keep as
/// one. Lines count from 1, and the map's key is on `key_line`.
fn lost_row(file: &str, key_line: usize, map: &str, legend: &Legend) -> Option<usize> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
    let mut lines = file.lines().zip(1..).skip(key_line - 1);
    let key_indent = indent(lines.next()?.0);
    // A comment level with the key is a banner, unless the map has nothing else.
    let is_under_key = |line: &str| {
        indent(line) > key_indent || (map.trim().is_empty() && line.trim_start().starts_with('#'))
    };
    let rows = map.lines().map(str::trim);
    let mut kept = rows.filter(|row| !row.is_empty()).peekable();
    for (line, number) in lines {
        if line.trim().is_empty() {
            continue;
        }
        if !is_under_key(line) {
            break;
        }
        let was_kept = kept.next_if_eq(&line.trim()).is_some();
        if !was_kept && line.chars().all(|symbol| legend.has_meaning(symbol)) {
            return Some(number);
        }
    }
    None
}
