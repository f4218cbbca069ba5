//! Turning what an editor drew into shapes, zones and a spawn, and keeping an account of it.

use super::roles::{Role, Roles};
use crate::error::Error;
use crate::load::level::file::ImportFile;
use crate::load::level::legend::plank;
use crate::load::loader::Loaded;
use crate::world::tolerance::WORLD_LIMIT;
use crate::world::{Blueprint, Bounds, Cells, Corner, Outline, Solid, Vector};
use std::collections::BTreeMap;

/// Cells over all layers, empty ones too.
pub(super) const MOST_CELLS: usize = 16 << 20;

/// Editor px. A line becomes a solid this thick.
const LINE_THICKNESS: f64 = 1.0;
/// A line steeper than this is thickened sideways, and any other downwards.
const STEEP_LINE: f64 = 2.0;
/// Editor px. A zone that is drawn as a point or a line grows by this, so that it can be walked into.
const POINT_MARGIN: f64 = 4.0;
/// A column or row. Past this, sums of them could overflow.
const FURTHEST_CELL: u32 = 1 << 30;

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

/// The whole cells of one role on one lattice, which join into rectangles.
struct CellLayer {
    role: Role,
    lattice: Lattice,
    cells: Cells,
}

pub(super) struct Collector<'a> {
    pub roles: Roles<'a>,
    scale: f64,
    layers: Vec<CellLayer>,
    found: Blueprint,
    /// How many of each thing had each role.
    account: BTreeMap<(Role, String), usize>,
}

impl<'a> Collector<'a> {
    pub fn new(file: &'a ImportFile, scale: f64) -> Self {
        Self {
            roles: Roles::new(file),
            scale,
            layers: Vec::new(),

            found: Blueprint::default(),
            account: BTreeMap::new(),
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
        if column.unsigned_abs().max(row.unsigned_abs()) > FURTHEST_CELL {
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
        if role == Role::Ignored {
            return Ok(());
        }
        let is_wanted = |layer: &CellLayer| layer.role == role && layer.lattice == lattice;
        let index = self.layers.iter().rposition(is_wanted).unwrap_or_else(|| {
            self.layers.push(CellLayer {
                role,
                lattice,
                cells: Cells::default(),
            });
            self.layers.len() - 1
        });
        // The level's rows count upwards.
        self.layers[index].cells.insert(column, -row - 1);
        Ok(())
    }

    pub fn add_figure(&mut self, role: Role, figure: &EditorShape) -> Result<(), Error> {
        if role == Role::Ignored || figure.points.is_empty() {
            return Ok(());
        }
        let EditorShape { points, closed } = figure.moved(|point| self.to_world(point));
        if !points.iter().copied().all(is_in_world) {
            return Err(out_of_range());
        }
        let bounds = Bounds::around(points.iter().copied());
        match role {
            Role::Spawn => {
                let feet = Vector::new(bounds.centre().x, bounds.min.y);
                self.found.spawn.get_or_insert(feet);
            }
            Role::Zone(name) => {
                let is_flat = bounds.size().x * bounds.size().y == 0.0;
                let margin = if is_flat {
                    POINT_MARGIN * self.scale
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
        if closed && let Ok(outline) = Outline::polygon(&corners) {
            return self.found.add_shape(Solid::fixed(outline, one_way));
        }
        // A line, or a polygon that is flat or crosses itself, is solid along its strokes.
        let strokes = if closed {
            points.len()
        } else {
            points.len() - 1
        };
        for index in 0..strokes {
            let start = points[index];
            let end = points[(index + 1) % points.len()];
            let is_steep = (end.y - start.y).abs() > STEEP_LINE * (end.x - start.x).abs();
            let direction = if is_steep {
                Vector::RIGHT
            } else {
                Vector::DOWN
            };
            let depth = direction * (LINE_THICKNESS * self.scale);
            if let Some(outline) = Outline::ring(vec![start, end, end + depth, start + depth]) {
                self.found.add_shape(Solid::fixed(outline, one_way))?;
            }
        }
        Ok(())
    }

    /// Adding zero turns -0 into 0.
    fn to_world(&self, point: Vector) -> Vector {
        Vector::new(point.x * self.scale + 0.0, -point.y * self.scale + 0.0)
    }

    /// Joins the cells into rectangles, and returns all that was found.
    pub fn finish(mut self) -> Loaded<Blueprint> {
        self.roles.check_all_met()?;
        for CellLayer {
            role,
            lattice,
            cells,
        } in std::mem::take(&mut self.layers)
        {
            for block in cells.merge(lattice.cell * self.scale, role != Role::OneWay)? {
                let block = block.shifted(self.to_world(lattice.origin));
                if !is_in_world(block.min) || !is_in_world(block.max) {
                    return Err(out_of_range().into());
                }
                match role {
                    Role::Zone(name) => self.found.add_zone(name, Role::zone_kind(name), block)?,
                    Role::OneWay => self.found.add_shape(Solid::fixed(plank(block), true))?,
                    _ => self
                        .found
                        .add_shape(Solid::fixed(Outline::rectangle(block), false))?,
                }
            }
        }
        Ok(self.found)
    }

    /// A line for each thing that was taken or ignored.
    #[cfg(feature = "cli")]
    pub fn report(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for ((role, what), &count) in &self.account {
            let role = match role {
                Role::Solid => "solid".to_owned(),
                Role::OneWay => "one-way".to_owned(),
                Role::Spawn => "spawn".to_owned(),
                Role::Zone(name) => format!("zone `{name}`"),
                Role::Ignored => "ignored".to_owned(),
            };
            lines.push(if count > 1 {
                format!("{role}: {what} ({count})")
            } else {
                format!("{role}: {what}")
            });
        }
        if self.found.spawn.is_none() {
            lines.push("spawn: none in the imported file".to_owned());
        }
        lines
    }
}

fn is_in_world(point: Vector) -> bool {
    point.x.abs() <= WORLD_LIMIT && point.y.abs() <= WORLD_LIMIT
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
