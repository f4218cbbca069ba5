//! ASCII maps.

use crate::error::Error;
use crate::world::tolerance::WORLD_LIMIT;
use crate::world::{Blueprint, Bounds, Outline, Shape, Vector, ZoneKind, merge_cells};

/// A one-way tile is drawn this share of a tile thick. Only its top matters.
pub(super) const PLANK: f64 = 0.25;

/// Adds a map to a level, and returns the row of its spawn. An error comes with its row, counted from the top.
pub(super) fn read(map: &str, tile: f64, level: &mut Blueprint) -> Result<Option<usize>, (usize, Error)> {
    let rows: Vec<&str> = map.trim_end().lines().map(str::trim_end).collect();
    let (size, mut spawn_row) = (Vector::new(tile, tile), None);
    let (mut solid, mut one_way, mut hazard, mut goal) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, text) in rows.iter().enumerate() {
        let row = (rows.len() - 1 - index) as i32;
        if f64::from(row + 1).max(text.len() as f64) * tile > WORLD_LIMIT {
            return Err((
                index,
                Error::new("the map reaches beyond the world's range of 10^7 px").help("make it or its `tile` smaller"),
            ));
        }
        for (column, symbol) in (0..).zip(text.chars()) {
            let corner = |right: i32, up: i32| Vector::new(f64::from(column + right) * tile, f64::from(row + up) * tile);
            match symbol {
                '.' | ' ' => {}
                '#' => solid.push((column, row)),
                '=' => one_way.push((column, row)),
                '^' => hazard.push((column, row)),
                'G' => goal.push((column, row)),
                '/' | '\\' => {
                    let ramp = Outline::ring(vec![corner(0, 0), corner(i32::from(symbol == '/'), 1), corner(1, 0)]);
                    level.shapes.extend(ramp.map(|outline| Shape::fixed(outline, false)));
                }
                'P' if spawn_row.is_some() => {
                    return Err((index, Error::new("the map has a second spawn `P`").help("keep one of them")));
                }
                'P' => (level.spawn, spawn_row) = (Some(corner(0, 0).towards(corner(1, 0), 0.5)), Some(index)),
                _ => {
                    let shown = if symbol == '\t' { "a tab".to_owned() } else { format!("`{}`", symbol.escape_debug()) };
                    let help = "use `#` solid, `=` one-way, `/` and `\\` slopes, `^` hazard, `P` spawn, `G` goal, and `.` or a space for nothing";
                    return Err((
                        index,
                        Error::new(format!("unknown tile {shown} in column {} of the map", column + 1)).help(help),
                    ));
                }
            }
        }
    }
    level.shapes.extend(merge_cells(solid, size, true).into_iter().map(|block| Shape::fixed(Outline::rectangle(block), false)));
    level.shapes.extend(merge_cells(one_way, size, false).into_iter().map(plank));
    for (cells, name, kind) in [(hazard, "hazard", ZoneKind::Hazard), (goal, "goal", ZoneKind::Goal)] {
        for area in merge_cells(cells, size, true) {
            level.zones.add(name, kind, area);
        }
    }
    Ok(spawn_row)
}

/// The one-way platform at the top of a row of tiles.
pub(super) fn plank(row: Bounds) -> Shape {
    Shape::fixed(Outline::rectangle(Bounds { min: Vector::new(row.min.x, row.max.y - row.size().y * PLANK), max: row.max }), true)
}
