//! ASCII maps.

use crate::error::Error;
use crate::world::tolerance::WORLD_LIMIT;
use crate::world::{Blueprint, Bounds, Cells, Outline, Solid, Vector, ZoneKind};

/// A one-way tile is drawn this share of a tile thick. Only its top matters.
pub(in crate::load) const PLANK: f64 = 0.25;

const SYMBOLS: &str = ". #=^G/\\P";

/// Adds a map to a level, and returns the row of its spawn. An error comes with its row, counted from the top.
pub(in crate::load) fn read(
    map: &str,
    tile: f64,
    level: &mut Blueprint,
) -> Result<Option<usize>, (usize, Error)> {
    let rows: Vec<&str> = map.trim_end().lines().map(str::trim_end).collect();
    let mut spawn_row = None;
    let mut blocks = Blocks::default();
    for (index, text) in rows.iter().enumerate() {
        let row = (rows.len() - 1 - index) as i32;
        if f64::from(row + 1).max(text.len() as f64) * tile > WORLD_LIMIT {
            return Err((
                index,
                Error::new("the map reaches beyond the world's range of 10^7 px")
                    .help("make it or its `tile` smaller"),
            ));
        }
        for (column, symbol) in (0..).zip(text.chars()) {
            let corner = |right: i32, up: i32| {
                Vector::new(f64::from(column + right) * tile, f64::from(row + up) * tile)
            };
            match symbol {
                '.' | ' ' => {}
                '#' => blocks.solid.insert(column, row),
                '=' => blocks.one_way.insert(column, row),
                '^' => blocks.hazard.insert(column, row),
                'G' => blocks.goal.insert(column, row),
                '/' | '\\' => {
                    let ramp = Outline::ring(vec![
                        corner(0, 0),
                        corner(i32::from(symbol == '/'), 1),
                        corner(1, 0),
                    ]);
                    if let Some(outline) = ramp {
                        level
                            .add_shape(Solid::fixed(outline, false))
                            .map_err(|error| (index, error))?;
                    }
                }
                'P' if spawn_row.is_some() => {
                    return Err((
                        index,
                        Error::new("the map has a second spawn `P`").help("keep one of them"),
                    ));
                }
                'P' => {
                    (level.spawn, spawn_row) =
                        (Some(corner(0, 0).towards(corner(1, 0), 0.5)), Some(index))
                }
                _ => {
                    let shown = if symbol == '\t' {
                        "a tab".to_owned()
                    } else {
                        format!("`{}`", symbol.escape_debug())
                    };
                    let help = "use `#` solid, `=` one-way, `/` and `\\` slopes, `^` hazard, `P` spawn, `G` goal, and `.` or a space for nothing";
                    return Err((
                        index,
                        Error::new(format!(
                            "unknown tile {shown} in column {} of the map",
                            column + 1
                        ))
                        .help(help),
                    ));
                }
            }
        }
    }
    blocks
        .add_to(level, Vector::new(tile, tile))
        .map_err(|error| (0, error))?;
    Ok(spawn_row)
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
            level.add_shape(plank(row))?;
        }
        for (cells, name, kind) in [
            (self.hazard, "hazard", ZoneKind::Hazard),
            (self.goal, "goal", ZoneKind::Goal),
        ] {
            for area in cells.merge(size, true)? {
                level.add_zone(name, kind, area)?;
            }
        }
        Ok(())
    }
}

/// The first line of the file that is written as a row of the map, but that YAML did not keep as one.
/// Lines count from 1, and the map's key is on `key_line`.
pub(in crate::load) fn lost_row(file: &str, key_line: usize, map: &str) -> Option<usize> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
    let mut lines = file.lines().zip(1..).skip(key_line - 1);
    let key_indent = indent(lines.next()?.0);
    // A comment level with the key is a banner, unless the map has nothing else.
    let is_under_key = |line: &str| {
        indent(line) > key_indent || (map.trim().is_empty() && line.trim_start().starts_with('#'))
    };
    let written = lines
        .filter(|(line, _)| !line.trim().is_empty())
        .take_while(|(line, _)| is_under_key(line));
    let mut kept = map
        .lines()
        .map(str::trim)
        .filter(|row| !row.is_empty())
        .peekable();
    let mut left_out = written.filter(|(line, _)| kept.next_if_eq(&line.trim()).is_none());
    left_out
        .find(|(line, _)| line.chars().all(|symbol| SYMBOLS.contains(symbol)))
        .map(|(_, number)| number)
}

/// The one-way platform at the top of a row of tiles.
pub(in crate::load) fn plank(row: Bounds) -> Solid {
    Solid::fixed(
        Outline::rectangle(Bounds {
            min: Vector::new(row.min.x, row.max.y - row.size().y * PLANK),
            max: row.max,
        }),
        true,
    )
}
