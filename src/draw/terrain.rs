//! Solids, one-way platforms and moving platforms.
//!
//! Shapes are first joined into one mask, and then shaded by depth below the open air.
//! So tiles, polygons and imports all get the same grass, with no seams between them.

use super::canvas::{Canvas, Colour, opaque};
use super::palette::{EARTH, EARTH_RIM, FAINT, GRASS, METAL, WOOD};
use super::view::{View, scatter};
use crate::world::{Outline, Scene, Vector};

/// Pixels of mask beyond the canvas, so that depth is right at its top.
const MARGIN: usize = 32;

#[derive(Default)]
pub(super) struct Terrain {
    /// For each pixel, the edges that cross its row there, and after `resolve` how many shapes cover it.
    cover: Vec<i16>,
    depths: Vec<u8>,
    /// The canvas position of the mask's top left corner, and its size.
    corner: [i32; 2],
    size: [usize; 2],
}

impl Terrain {
    pub fn draw(&mut self, canvas: &mut Canvas, view: View, scene: Scene, clock: f64) {
        let geometry = scene.geometry;
        let visible = view.bounds(MARGIN as f64);
        let shapes: Vec<_> = geometry
            .shape_grid
            .list(visible)
            .into_iter()
            .map(|index| &geometry.shapes[index as usize])
            .collect();
        for shape in shapes.iter().filter(|shape| shape.one_way) {
            self.prop(canvas, view, &shape.outline, Vector::ZERO, WOOD);
        }
        for index in geometry.platform_grid.list(visible) {
            let platform = &geometry.platforms[index as usize];
            let shape = &geometry.shapes[platform.shape];
            let centre = platform.bounds.centre();
            for leg in platform.path.offsets.windows(2) {
                canvas.line(
                    view.to_screen(centre + leg[0]),
                    view.to_screen(centre + leg[1]),
                    FAINT,
                    0.35,
                );
            }
            self.prop(
                canvas,
                view,
                &shape.outline,
                scene.offset(Some(index), clock),
                if shape.one_way { WOOD } else { METAL },
            );
        }

        self.begin(canvas, [[i32::MIN; 2], [i32::MAX; 2]]);
        shapes
            .iter()
            .filter(|shape| !shape.one_way)
            .for_each(|shape| self.add(view, &shape.outline, Vector::ZERO));
        self.shade(canvas, |[x, y], depth, at_rim| {
            let [x, y] = [i64::from(x) + view.corner[0], i64::from(y) + view.corner[1]];
            match depth {
                1 => GRASS[0],
                2..=3 => GRASS[1],
                4..=5 if depth == 4 || scatter(x >> 1, 0) & 1 == 0 => GRASS[2],
                _ if at_rim => EARTH_RIM,
                // The strata meet in a chequer, and the odd pebble is a shade lighter.
                _ => {
                    let stratum = usize::from(i64::from(depth) + 2 * ((x + y) & 1) > 16)
                        + usize::from(i64::from(depth) + 2 * ((x + y) & 1) > 30);
                    EARTH[if scatter(x >> 2, y >> 1).is_multiple_of(37) {
                        stratum.saturating_sub(1)
                    } else {
                        stratum
                    }]
                }
            }
        });
    }

    /// One shape by itself, with a light top and a dark rim.
    fn prop(
        &mut self,
        canvas: &mut Canvas,
        view: View,
        outline: &Outline,
        offset: Vector,
        colours: [Colour; 3],
    ) {
        let [top_left, bottom_right] = view.corners(outline.bounds().shifted(offset));
        self.begin(
            canvas,
            [
                top_left.map(|side| side - 2),
                bottom_right.map(|side| side + 2),
            ],
        );
        self.add(view, outline, offset);
        let is_joint = |x: i32| (x - top_left[0]) % 8 == 7;
        self.shade(canvas, |[x, _], depth, at_rim| {
            colours[if depth == 1 {
                0
            } else {
                1 + usize::from(at_rim || is_joint(x))
            }]
        });
    }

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
    fn add(&mut self, view: View, outline: &Outline, offset: Vector) {
        let [width, height] = self.size;
        let place = |point: Vector| {
            view.project(point + offset)
                - Vector::new(f64::from(self.corner[0]), f64::from(self.corner[1]))
        };
        // However thin a shape is, it gets a row of pixels.
        let swell = (1.0 - outline.bounds().size().y * view.zoom).max(0.0);
        for (start, end) in outline
            .segments()
            .map(|(start, end)| (place(start), place(end)))
            .filter(|(start, end)| start.y != end.y)
        {
            let rows = [start.y.min(end.y), start.y.max(end.y) + swell]
                .map(|y| ((y - 0.5).ceil().max(0.0) as usize).min(height));
            for row in rows[0]..rows[1] {
                let x = start
                    .towards(
                        end,
                        ((row as f64 + 0.5 - start.y) / (end.y - start.y)).clamp(0.0, 1.0),
                    )
                    .x;
                if let Some(cell) =
                    self.cover[row * width..][..width].get_mut((x + 0.5).max(0.0) as usize)
                {
                    *cell = cell.wrapping_add(if end.y < start.y { 1 } else { -1 });
                }
            }
        }
    }

    /// Colours each covered pixel by its position, its depth from 1, and whether open air is beside or below it.
    fn shade(&mut self, canvas: &mut Canvas, colour: impl Fn([i32; 2], u8, bool) -> Colour) {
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
            let Some(pixels) = usize::try_from(y).ok().and_then(|y| {
                canvas
                    .pixels
                    .get_mut(y * canvas.width..(y + 1) * canvas.width)
            }) else {
                continue;
            };
            for column in (1..width - 1).filter(|&column| here[column] > 0) {
                let x = self.corner[0] + column as i32;
                let at_rim = here[column - 1].min(here[column + 1]).min(below[column]) <= 0;
                pixels[x as usize] = opaque(colour([x, y], self.depths[column], at_rim));
            }
        }
    }
}
