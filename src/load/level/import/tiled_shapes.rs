//! The geometry of Tiled's objects and tiles, in editor px with y down.

use super::collector::EditorShape;
use super::tiled_files::{Object, Point};
use crate::world::{Outline, Vector};

/// Editor px. Collision shapes are drawn by hand, and a point this near the tile's border was meant to be on it.
const WELD: f64 = 2.0;
const ELLIPSE_SIDES: usize = 32;

const FLIP_HORIZONTAL: u32 = 1 << 31;
const FLIP_VERTICAL: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
/// The bits of a tile's number that are not flags.
pub(super) const TILE_BITS: u32 = (1 << 28) - 1;

impl Object {
    pub fn size(&self) -> Vector {
        Vector::new(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }

    /// Moves a point from the object's own frame into its layer's.
    pub fn in_layer(&self, point: Vector) -> Vector {
        let degrees = self.rotation.unwrap_or(0.0).rem_euclid(360.0);
        let turned = match degrees {
            // Quarter turns must be exact, or a floor would be a slope.
            0.0 => point,
            90.0 => point.normal(),
            180.0 => -point,
            270.0 => point.tangent(),
            _ => point.rotated(degrees.to_radians()),
        };
        Vector::new(self.x, self.y) + turned
    }

    pub fn figure(&self) -> EditorShape {
        let size = self.size();
        let listed = |points: &Vec<Point>| {
            points
                .iter()
                .map(|point| Vector::new(point.x, point.y))
                .collect::<Vec<_>>()
        };
        let on_ellipse = |step: usize| {
            let way =
                Vector::RIGHT.rotated(std::f64::consts::TAU * step as f64 / ELLIPSE_SIDES as f64);
            Vector::new((1.0 + way.x) * size.x, (1.0 + way.y) * size.y) * 0.5
        };
        let figure = match (&self.polygon, &self.polyline) {
            (Some(points), _) => EditorShape {
                points: listed(points),
                closed: true,
            },
            (_, Some(points)) => EditorShape {
                points: listed(points),
                closed: false,
            },
            _ if self.ellipse => EditorShape {
                points: (0..ELLIPSE_SIDES).map(on_ellipse).collect(),
                closed: true,
            },
            _ => EditorShape::rectangle(Vector::ZERO, size),
        };
        figure.moved(|point| self.in_layer(point))
    }
}

/// A tile's collision shape with its near misses on the border, unless that would flatten it.
pub(super) fn welded(figure: EditorShape, size: Vector) -> EditorShape {
    let weld = |value: f64, side: f64| {
        let border = if value < side * 0.5 { 0.0 } else { side };
        if (value - border).abs() <= WELD {
            border
        } else {
            value
        }
    };
    let welded = figure.moved(|point| Vector::new(weld(point.x, size.x), weld(point.y, size.y)));
    if figure.closed && Outline::ring(welded.points.clone()).is_none() {
        figure
    } else {
        welded
    }
}

/// A tile's size after its flips.
pub(super) fn flipped_size(size: Vector, tile: u32) -> Vector {
    if tile & FLIP_DIAGONAL == 0 {
        size
    } else {
        Vector::new(size.y, size.x)
    }
}

/// A point of a tile after its flips. Tiled applies the diagonal one first.
pub(super) fn flipped(point: Vector, size: Vector, tile: u32) -> Vector {
    let point = flipped_size(point, tile);
    let size = flipped_size(size, tile);
    Vector::new(
        if tile & FLIP_HORIZONTAL == 0 {
            point.x
        } else {
            size.x - point.x
        },
        if tile & FLIP_VERTICAL == 0 {
            point.y
        } else {
            size.y - point.y
        },
    )
}

/// The share of a tile object's width and height that lies before its position.
pub(super) fn anchor(alignment: &str) -> Vector {
    match alignment {
        "" | "unspecified" => Vector::new(0.0, 1.0),
        _ => {
            let share = |low: bool, high: bool| {
                if low {
                    0.0
                } else if high {
                    1.0
                } else {
                    0.5
                }
            };
            Vector::new(
                share(alignment.ends_with("left"), alignment.ends_with("right")),
                share(
                    alignment.starts_with("top"),
                    alignment.starts_with("bottom"),
                ),
            )
        }
    }
}
