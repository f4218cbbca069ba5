//! What scripts draw in `on_draw`.

use super::canvas::{Canvas, Colour, Font};
use super::palette::{DUST, GOOD, PANEL, TEXT};
use super::view::View;
use crate::Drawing;
use crate::world::Vector;

/// Pixels, inside its border.
const BAR_SIZE: [i32; 2] = [18, 2];

/// Draws all but the tints. `placed` says where in the picture each of a script's points belongs.
pub(super) fn draw(
    canvas: &mut Canvas,
    view: View,
    drawings: &[Drawing],
    placed: impl Fn([f64; 2]) -> Vector,
) {
    let on_canvas = |point: &[f64; 2]| view.to_screen(placed(*point));
    for drawing in drawings {
        match drawing {
            Drawing::Line { from, to, color } => {
                let (colour, opacity) = paint(*color, DUST);
                canvas.line(on_canvas(from), on_canvas(to), colour, opacity);
                canvas.dot(on_canvas(to), colour, opacity);
            }
            Drawing::Circle { at, radius, color } => {
                let (colour, opacity) = paint(*color, DUST);
                canvas.ring(on_canvas(at), radius * view.zoom, colour, opacity);
            }
            Drawing::Text { at, text, color } => {
                let (colour, opacity) = paint(*color, TEXT);
                let [x, y] = on_canvas(at);
                let [width, height] = Font::Small.measure(text);
                let left = x - width / 2;
                let top = y - height;
                canvas.faded_text([left + 1, top + 1], text, Font::Small, PANEL, opacity);
                canvas.faded_text([left, top], text, Font::Small, colour, opacity);
            }
            Drawing::Bar { at, share, color } => {
                bar(canvas, on_canvas(at), *share, paint(*color, GOOD));
            }
            Drawing::Tint { .. } => {}
        }
    }
}

/// The colour that is laid over the sprite, and how strongly.
pub(super) fn tint(drawings: &[Drawing]) -> Option<(Colour, f64)> {
    drawings.iter().rev().find_map(|drawing| match drawing {
        Drawing::Tint { color } => Some(paint(Some(*color), TEXT)),
        _ => None,
    })
}

fn paint(color: Option<[u8; 4]>, usual: Colour) -> (Colour, f64) {
    match color {
        Some([red, green, blue, alpha]) => ([red, green, blue], f64::from(alpha) / 255.0),
        None => (usual, 1.0),
    }
}

fn bar(canvas: &mut Canvas, [x, y]: [i32; 2], share: f64, (colour, opacity): (Colour, f64)) {
    let [width, height] = BAR_SIZE;
    let left = x - width / 2;
    let top = y - height - 1;
    let full = (f64::from(width) * share).ceil() as i32;
    canvas.fill(
        [left - 1, top - 1],
        [left + width + 1, y],
        PANEL,
        0.85 * opacity,
    );
    canvas.fill([left, top], [left + full, top + height], colour, opacity);
}
