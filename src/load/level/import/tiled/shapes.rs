//! The geometry of Tiled's objects and tiles, in editor px with y down.

use super::files::{Object, Point};
use crate::load::level::import::labels::Form;
use crate::load::level::import::shape::EditorShape;
use crate::world::{Outline, Vector};
use std::f64::consts::TAU;

/// Editor px. Collision shapes are drawn by hand, and a point this near the tile's border was meant
/// to be on it.
const WELD: f64 = 2.0;
const ELLIPSE_SIDES: usize = 32;
/// A rectangle that is more than this many times as long as it is thick is as good as a line.
const THIN: f64 = 8.0;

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

    pub fn shape(&self) -> EditorShape {
        let size = self.size();
        let shape = if let Some(points) = &self.polygon {
            EditorShape::polygon(vectors(points))
        } else if let Some(points) = &self.polyline {
            EditorShape {
                points: vectors(points),
                closed: false,
            }
        } else if self.ellipse {
            ellipse(size)
        } else if self.capsule.or(false) {
            capsule(size)
        } else {
            EditorShape::rectangle(Vector::ZERO, size)
        };
        shape.moved(|point| self.in_layer(point))
    }

    pub fn form(&self) -> Form {
        let shape = self.shape();
        let size = shape.bounds().size();
        let is_thin = size.x.max(size.y) > THIN * size.x.min(size.y);
        if size == Vector::ZERO || shape.points.is_empty() {
            Form::Point
        } else if !shape.closed || is_thin {
            Form::Line
        } else if shape.fills_bounds() {
            Form::Box
        } else {
            Form::Outline
        }
    }
}

fn vectors(points: &[Point]) -> Vec<Vector> {
    points
        .iter()
        .map(|point| Vector::new(point.x, point.y))
        .collect()
}

fn around_circle(step: usize) -> Vector {
    Vector::RIGHT.rotated(TAU * step as f64 / ELLIPSE_SIDES as f64)
}

fn ellipse(size: Vector) -> EditorShape {
    let mut points = Vec::new();
    for way in (0..ELLIPSE_SIDES).map(around_circle) {
        points.push(Vector::new((1.0 + way.x) * size.x, (1.0 + way.y) * size.y) * 0.5);
    }
    EditorShape::polygon(points)
}

/// A rectangle whose shorter sides are half circles.
fn capsule(size: Vector) -> EditorShape {
    let radius = size.x.min(size.y) * 0.5;
    let inner = EditorShape::rectangle(
        Vector::new(radius, radius),
        size - Vector::new(radius, radius) * 2.0,
    );
    let quarter = ELLIPSE_SIDES / 4;
    let mut points = Vec::new();
    // From the left of the top left corner.
    // Each quarter is turned exactly, so that the straight sides are level.
    let mut start = Vector::LEFT;
    for centre in inner.points {
        for way in (0..quarter).map(around_circle) {
            points.push(centre + (start * way.x + start.normal() * way.y) * radius);
        }
        start = start.normal();
        points.push(centre + start * radius);
    }
    EditorShape::polygon(points)
}

/// A tile's collision shape with its near misses on the border, unless that would flatten it.
pub(super) fn welded(shape: EditorShape, size: Vector) -> EditorShape {
    let weld = |value: f64, side: f64| {
        let border = if value < side * 0.5 { 0.0 } else { side };
        if (value - border).abs() <= WELD {
            border
        } else {
            value
        }
    };
    let welded = shape.moved(|point| Vector::new(weld(point.x, size.x), weld(point.y, size.y)));
    if shape.closed && Outline::ring(welded.points.clone()).is_none() {
        shape
    } else {
        welded
    }
}

/// A tile's size after the flips in its `gid`.
pub(super) fn flipped_size(size: Vector, gid: u32) -> Vector {
    if gid & FLIP_DIAGONAL == 0 {
        size
    } else {
        Vector::new(size.y, size.x)
    }
}

/// A point of a tile after the flips in its `gid`. Tiled applies the diagonal one first.
pub(super) fn flipped(point: Vector, size: Vector, gid: u32) -> Vector {
    let mut point = flipped_size(point, gid);
    let size = flipped_size(size, gid);
    if gid & FLIP_HORIZONTAL != 0 {
        point.x = size.x - point.x;
    }
    if gid & FLIP_VERTICAL != 0 {
        point.y = size.y - point.y;
    }
    point
}

/// The share of a tile object's width and height that lies before its position.
pub(super) fn anchor(alignment: &str) -> Vector {
    match alignment {
        "topleft" => Vector::new(0.0, 0.0),
        "top" => Vector::new(0.5, 0.0),
        "topright" => Vector::new(1.0, 0.0),
        "left" => Vector::new(0.0, 0.5),
        "center" => Vector::new(0.5, 0.5),
        "right" => Vector::new(1.0, 0.5),
        "bottom" => Vector::new(0.5, 1.0),
        "bottomright" => Vector::new(1.0, 1.0),
        _ => Vector::new(0.0, 1.0),
    }
}
