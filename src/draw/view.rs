//! Which part of the world is on the canvas.

use crate::world::{Bounds, Vector};

/// Pixels. Anything further off the canvas is brought in to here, so that sums of coordinates can't
/// overflow.
const FAR: f64 = 1e8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    /// The canvas's top left corner, in whole pixels of the zoomed world with y down.
    pub corner: [i64; 2],
    /// Canvas pixels to a px.
    pub zoom: f64,
    pub size: [i32; 2],
}

impl View {
    pub fn centred(centre: Vector, zoom: f64, size: [i32; 2]) -> Self {
        let corner = [
            (centre.x * zoom).round() as i64 - i64::from(size[0] / 2),
            (-centre.y * zoom).round() as i64 - i64::from(size[1] / 2),
        ];
        Self { corner, zoom, size }
    }

    /// In fractions of a pixel.
    pub fn project(&self, point: Vector) -> Vector {
        Vector::new(
            point.x * self.zoom - self.corner[0] as f64,
            -point.y * self.zoom - self.corner[1] as f64,
        )
    }

    pub fn to_screen(self, point: impl Into<Vector>) -> [i32; 2] {
        let Vector { x, y } = self.project(point.into());
        [x, y].map(|value| (value.clamp(-FAR, FAR) + 0.5).floor() as i32)
    }

    pub fn to_world(self, [x, y]: [f64; 2]) -> Vector {
        Vector::new(x + self.corner[0] as f64, -(y + self.corner[1] as f64)) * (1.0 / self.zoom)
    }

    /// The top left and bottom right corners.
    pub fn corners(&self, area: Bounds) -> [[i32; 2]; 2] {
        [
            self.to_screen(Vector::new(area.min.x, area.max.y)),
            self.to_screen(Vector::new(area.max.x, area.min.y)),
        ]
    }

    /// Whether a point is on the canvas.
    pub fn shows(&self, point: impl Into<Vector>) -> bool {
        let point = point.into();
        self.bounds(0.0).nearest(point) == point
    }

    /// What is on the canvas, or within `margin` pixels of it.
    pub fn bounds(&self, margin: f64) -> Bounds {
        Bounds::between(
            self.to_world([-margin; 2]),
            self.to_world(self.size.map(|side| f64::from(side) + margin)),
        )
    }
}

/// A repeatable scatter of bits for a place, for stars and pebbles.
#[inline]
pub(super) fn scatter(x: i64, y: i64) -> u32 {
    let bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d) >> 12
}
