//! Filling outlines, and the ground.
//!
//! Shapes are drawn into a mask, and then shaded by depth below the open air. The ground shares one
//! mask, so tiles, polygons and imports all get the same grass, with no seams between them.

use super::canvas::{Canvas, Colour, blend, opaque};
use super::palette::{EARTH, EARTH_RIM, GRASS};
use super::view::{View, scatter};
use crate::Thing;
use crate::world::{Bounds, Vector};

/// Pixels of mask beyond the canvas, so that depth is right at its top.
pub(super) const MARGIN: usize = 32;
/// Pixels. The depths at which the earth gets darker.
const STRATA: [i64; 2] = [16, 30];
/// One patch of earth in this many is a pebble.
const PEBBLE_RARITY: u32 = 37;
/// One pixel inside an outline.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// On the canvas.
    pub position: [i32; 2],
    /// Below the open air, from 1.
    pub depth: u8,
    /// Open air is beside it or below it.
    pub at_rim: bool,
}

impl Spot {
    pub fn is_edge(self) -> bool {
        self.depth == 1 || self.at_rim
    }
}

#[derive(Default)]
pub(super) struct Terrain {
    /// For each pixel, the edges that cross its row there, and in `shade` how many shapes cover it.
    cover: Vec<i16>,
    depths: Vec<u8>,
    /// The canvas position of the mask's top left corner, and its size.
    corner: [i32; 2],
    size: [usize; 2],
}

impl Terrain {
    /// Shapes that join into one, with grass on top.
    pub fn ground(&mut self, canvas: &mut Canvas, view: View, things: &[Thing]) {
        self.begin(canvas, [[i32::MIN; 2], [i32::MAX; 2]]);
        for &thing in things {
            self.add(view, thing, Vector::ZERO);
        }
        self.shade(canvas, |pixel, spot| {
            let x = i64::from(spot.position[0]) + view.corner[0];
            let y = i64::from(spot.position[1]) + view.corner[1];
            *pixel = opaque(match spot.depth {
                1 => GRASS[0],
                2..=3 => GRASS[1],
                4 => GRASS[2],
                5 if scatter(x >> 1, 0) & 1 == 0 => GRASS[2],
                _ if spot.at_rim => EARTH_RIM,
                depth => earth(x, y, depth),
            });
        });
    }

    /// Fills the pieces of one thing, as one outline. `paint` gives a colour and its opacity.
    pub fn fill(
        &mut self,
        canvas: &mut Canvas,
        view: View,
        pieces: &[Thing],
        shift: Vector,
        paint: impl Fn(Spot) -> (Colour, f64),
    ) {
        let mut bounds = Bounds::EMPTY;
        for piece in pieces {
            bounds = bounds.union(piece.bounds().into());
        }
        let [[left, top], [right, bottom]] = view.corners(bounds.shifted(shift));
        self.begin(canvas, [[left - 2, top - 2], [right + 2, bottom + 2]]);
        for &piece in pieces {
            self.add(view, piece, shift);
        }
        self.shade(canvas, |pixel, spot| {
            let (colour, opacity) = paint(spot);
            *pixel = opaque(blend([pixel[0], pixel[1], pixel[2]], colour, opacity));
        });
    }

    /// Clears the mask, and fits it to the part of a box that is on or near the canvas.
    fn begin(&mut self, canvas: &Canvas, [top_left, bottom_right]: [[i32; 2]; 2]) {
        let limit = |point: [i32; 2]| {
            [
                point[0].clamp(-1, canvas.size()[0] + 1),
                point[1].clamp(-(MARGIN as i32), canvas.size()[1] + 1),
            ]
        };
        self.corner = limit(top_left);
        self.size = [0, 1].map(|axis| (limit(bottom_right)[axis] - self.corner[axis]) as usize);
        self.cover.clear();
        self.cover.resize(self.size[0] * self.size[1], 0);
    }

    /// Every outline is clockwise, so adding them up gives their union.
    fn add(&mut self, view: View, thing: Thing, shift: Vector) {
        let corner = Vector::from(self.corner.map(f64::from));
        let bounds = thing.bounds();
        // However thin a shape is, it gets a row of pixels.
        let swell = (1.0 - (bounds.top - bounds.bottom) * view.zoom).max(0.0);
        let mut points = thing
            .outline()
            .map(|point| view.project(Vector::from(point) + shift) - corner);
        let Some(first) = points.next() else {
            return;
        };
        let mut start = first;
        for end in points.chain([first]) {
            if start.y != end.y {
                self.add_edge(start, end, swell);
            }
            start = end;
        }
    }

    fn add_edge(&mut self, start: Vector, end: Vector, swell: f64) {
        let [width, height] = self.size;
        let row_at = |y: f64| ((y - 0.5).ceil().max(0.0) as usize).min(height);
        let winding = if end.y < start.y { 1 } else { -1 };
        for row in row_at(start.y.min(end.y))..row_at(start.y.max(end.y) + swell) {
            let share = (row as f64 + 0.5 - start.y) / (end.y - start.y);
            let x = start.towards(end, share.clamp(0.0, 1.0)).x;
            let column = (x + 0.5).max(0.0) as usize;
            if column < width {
                let cell = &mut self.cover[row * width + column];
                *cell = cell.wrapping_add(winding);
            }
        }
    }

    /// Has `paint` colour each covered pixel.
    fn shade(&mut self, canvas: &mut Canvas, paint: impl Fn(&mut [u8; 4], Spot)) {
        let [width, height] = self.size;
        if width < 3 {
            return;
        }
        for row in self.cover.chunks_mut(width) {
            let mut count = 0i16;
            for cell in row {
                count = count.wrapping_add(*cell);
                *cell = count;
            }
        }
        self.depths.clear();
        self.depths.resize(width, u8::MAX);
        for row in 0..height.saturating_sub(1) {
            let here = &self.cover[row * width..][..width];
            let below = &self.cover[(row + 1) * width..][..width];
            let y = self.corner[1] + row as i32;
            for (depth, &count) in self.depths.iter_mut().zip(here) {
                *depth = if count > 0 {
                    depth.saturating_add(1)
                } else {
                    0
                };
            }
            if y < 0 || y as usize >= canvas.height {
                continue;
            }
            let pixels = &mut canvas.pixels[y as usize * canvas.width..][..canvas.width];
            for column in (1..width - 1).filter(|&column| here[column] > 0) {
                let x = self.corner[0] + column as i32;
                let at_rim = here[column - 1].min(here[column + 1]).min(below[column]) <= 0;
                let spot = Spot {
                    position: [x, y],
                    depth: self.depths[column],
                    at_rim,
                };
                paint(&mut pixels[x as usize], spot);
            }
        }
    }
}

/// The strata meet in a chequer, and the odd pebble is a shade lighter.
#[inline]
fn earth(x: i64, y: i64, depth: u8) -> Colour {
    let depth = i64::from(depth) + 2 * ((x + y) & 1);
    let stratum = usize::from(depth > STRATA[0]) + usize::from(depth > STRATA[1]);
    let is_pebble = scatter(x >> 2, y >> 1).is_multiple_of(PEBBLE_RARITY);
    EARTH[stratum.saturating_sub(usize::from(is_pebble))]
}
