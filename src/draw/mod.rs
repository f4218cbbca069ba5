//! From state to an RGBA buffer, for the window, PNGs and GIFs alike. Nothing here knows about the window.

mod backdrop;
mod canvas;
mod dust;
mod encode;
mod figure;
pub(crate) mod marks;
pub(crate) mod palette;
pub(crate) mod panels;
mod picture;
mod terrain;
mod view;
mod zones;

pub(crate) use canvas::{Canvas, Colour, Font};
pub(crate) use dust::{DUST_SECONDS, Puff};
pub(crate) use encode::{Animation, write_png};
pub(crate) use figure::Figure;
pub(crate) use picture::{Still, still};
pub(crate) use view::View;

use crate::world::{Scene, Vector};

/// Draws the level: sky, ground, platforms, zones and signs. It keeps its buffers from frame to frame.
#[derive(Default)]
pub(crate) struct Painter {
    terrain: terrain::Terrain,
}

impl Painter {
    /// `clock` is how far through the scene's tick the platforms are.
    pub fn level(
        &mut self,
        canvas: &mut Canvas,
        view: View,
        scene: Scene,
        clock: f64,
        signs: &[(Vector, String)],
    ) {
        backdrop::draw(canvas, view);
        for (at, text) in signs {
            let point = view.to_screen(*at);
            let size = Font::Small.measure(text);
            for (row, line) in (0..).zip(text.lines()) {
                let corner = [
                    point[0] - Font::Small.measure(line)[0] / 2,
                    point[1].saturating_sub(size[1]) + row * Font::Small.line_height(),
                ];
                canvas.text(corner, line, Font::Small, palette::SIGN);
            }
        }
        zones::draw(canvas, view, scene);
        self.terrain.draw(canvas, view, scene, clock);
    }
}
