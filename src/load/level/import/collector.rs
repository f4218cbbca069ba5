//! Turning what an editor drew into shapes, zones and a spawn, and keeping an account of it.

use super::roles::{Role, Roles};
use crate::error::Error;
use crate::load::level::file::ImportFile;
use crate::load::level::map::plank;
use crate::load::loader::Loaded;
use crate::world::tolerance::WORLD_LIMIT;
use crate::world::{Blueprint, Bounds, Cells, Corner, Outline, Solid, Vector};
use std::collections::BTreeMap;

/// Cells over all layers, empty ones too.
pub(super) const MOST_CELLS: usize = 16 << 20;

/// Editor px. A line becomes a solid this thick.
const LINE_THICKNESS: f64 = 1.0;

/// A drawn shape. A line is open, and a point has one point.
#[derive(Clone, Debug)]
pub(super) struct EditorShape {
    pub points: Vec<Vector>,
    pub closed: bool,
}

impl EditorShape {
    pub fn rectangle(corner: Vector, size: Vector) -> Self {
        Self {
            points: vec![
                corner,
                corner + Vector::new(size.x, 0.0),
                corner + size,
                corner + Vector::new(0.0, size.y),
            ],
            closed: true,
        }
    }

    pub fn moved(&self, change: impl Fn(Vector) -> Vector) -> Self {
        Self {
            points: self.points.iter().copied().map(change).collect(),
            closed: self.closed,
        }
    }
}

/// Where a layer's cell (0, 0) begins, and the size of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lattice {
    pub origin: Vector,
    pub cell: Vector,
}

pub(super) struct Collector<'a> {
    pub roles: Roles<'a>,
    scale: f64,
    cells: Vec<(Role, Lattice, Cells)>,
    found: Blueprint,
    /// How many of each thing had each role.
    account: BTreeMap<(Role, String), usize>,
    warnings: Vec<Error>,
}

impl<'a> Collector<'a> {
    pub fn new(file: &'a ImportFile, scale: f64) -> Self {
        Self {
            roles: Roles::new(file),
            scale,
            cells: Vec::new(),

            found: Blueprint::default(),
            account: BTreeMap::new(),
            warnings: Vec::new(),
        }
    }

    pub fn note(&mut self, role: Role, what: String, count: usize) {
        *self.account.entry((role, what)).or_default() += count;
    }

    /// A whole cell, with rows counting downwards.
    pub fn add_cell(
        &mut self,
        role: Role,
        lattice: Lattice,
        column: i32,
        row: i32,
    ) -> Result<(), Error> {
        if column.unsigned_abs().max(row.unsigned_abs()) > 1 << 30 {
            return Err(out_of_range());
        }
        if role == Role::Spawn {
            let corner = lattice.origin
                + Vector::new(
                    f64::from(column) * lattice.cell.x,
                    f64::from(row) * lattice.cell.y,
                );
            return self.add_figure(role, &EditorShape::rectangle(corner, lattice.cell));
        }
        match self
            .cells
            .iter_mut()
            .rev()
            .find(|(other, same, _)| (*other, *same) == (role, lattice))
        {
            Some((.., cells)) => cells.insert(column, -row - 1),
            None if role != Role::Ignored => {
                let mut cells = Cells::default();
                cells.insert(column, -row - 1);
                self.cells.push((role, lattice, cells));
            }
            None => {}
        }
        Ok(())
    }

    pub fn add_figure(&mut self, role: Role, figure: &EditorShape) -> Result<(), Error> {
        if role == Role::Ignored || figure.points.is_empty() {
            return Ok(());
        }
        let EditorShape { points, closed } = figure.moved(|point| self.to_world(point));
        if !points
            .iter()
            .all(|point| point.x.abs() <= WORLD_LIMIT && point.y.abs() <= WORLD_LIMIT)
        {
            return Err(out_of_range());
        }
        let bounds = Bounds::around(points.iter().copied());
        match role {
            Role::Spawn => {
                _ = self
                    .found
                    .spawn
                    .get_or_insert(Vector::new(bounds.centre().x, bounds.min.y))
            }
            // A point marks a place, so it gets a size that can be walked into.
            Role::Zone(name) => {
                let margin = if bounds.size().x * bounds.size().y == 0.0 {
                    4.0 * self.scale
                } else {
                    0.0
                };
                self.found
                    .add_zone(name, Role::zone_kind(name), bounds.grown(margin))?;
            }
            _ => self.add_solid(&points, closed, role == Role::OneWay)?,
        }
        Ok(())
    }

    fn add_solid(&mut self, points: &[Vector], closed: bool, one_way: bool) -> Result<(), Error> {
        let corners: Vec<Corner> = points
            .iter()
            .map(|&point| Corner { point, radius: 0.0 })
            .collect();
        if let Some(outline) = closed.then(|| Outline::polygon(&corners).ok()).flatten() {
            return self.found.add_shape(Solid::fixed(outline, one_way));
        }
        // A line, or a polygon that is flat or crosses itself, is solid along its strokes.
        let last = if closed {
            points.len()
        } else {
            points.len() - 1
        };
        for (&start, &end) in points.iter().zip(points.iter().cycle().skip(1)).take(last) {
            let is_steep = (end.y - start.y).abs() > 2.0 * (end.x - start.x).abs();
            let depth = if is_steep {
                Vector::RIGHT
            } else {
                Vector::DOWN
            } * (LINE_THICKNESS * self.scale);
            if let Some(outline) = Outline::ring(vec![start, end, end + depth, start + depth]) {
                self.found.add_shape(Solid::fixed(outline, one_way))?;
            }
        }
        Ok(())
    }

    fn to_world(&self, point: Vector) -> Vector {
        Vector::new(point.x * self.scale + 0.0, -point.y * self.scale + 0.0)
    }

    /// Adds everything to the level. Returns the account, and any warnings.
    pub fn finish(mut self, level: &mut Blueprint) -> Loaded<(Vec<String>, Vec<Error>)> {
        self.roles.check_all_met()?;
        for (role, lattice, cells) in std::mem::take(&mut self.cells) {
            for block in cells.merge(lattice.cell * self.scale, role != Role::OneWay)? {
                let block = block.shifted(self.to_world(lattice.origin));
                if ![block.min.x, block.min.y, block.max.x, block.max.y]
                    .iter()
                    .all(|side| side.abs() <= WORLD_LIMIT)
                {
                    return Err(out_of_range().into());
                }
                match role {
                    Role::Zone(name) => self.found.add_zone(name, Role::zone_kind(name), block)?,
                    Role::OneWay => self.found.add_shape(plank(block))?,
                    _ => self
                        .found
                        .add_shape(Solid::fixed(Outline::rectangle(block), false))?,
                }
            }
        }
        if self.found.shapes.is_empty() {
            let help = "name its ground in a level file, as `import: {file: ..., solid: [Layer]}`. `pronk check` lists what the map has";
            self.warnings
                .push(Error::new("nothing in the map was recognised as solid").help(help));
        }
        let line = |((role, what), count): ((Role, String), usize)| {
            let role = match role {
                Role::Solid => "solid".to_owned(),
                Role::OneWay => "one-way".to_owned(),
                Role::Spawn => "spawn".to_owned(),
                Role::Zone(name) => format!("zone `{name}`"),
                Role::Ignored => "ignored".to_owned(),
            };
            if count > 1 {
                format!("{role}: {what} ({count})")
            } else {
                format!("{role}: {what}")
            }
        };
        let mut report: Vec<String> = self.account.into_iter().map(line).collect();
        report.extend(
            self.found
                .spawn
                .is_none()
                .then(|| "spawn: none in the imported file".to_owned()),
        );
        *level = self.found;
        Ok((report, self.warnings))
    }
}

fn out_of_range() -> Error {
    Error::new("the map reaches beyond the world's range of 10^7 px")
        .help("move it nearer the origin, or use a smaller `scale`")
}

pub(super) fn too_many_cells() -> Error {
    Error::new(format!(
        "the map's layers have more than {MOST_CELLS} cells between them"
    ))
    .help("split it into several levels")
}
