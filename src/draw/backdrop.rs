//! The sky, the sun, and two ranges of hills that scroll slower than the level.

use super::canvas::{Canvas, blend, opaque};
use super::palette::{HILLS, SKY, STAR, SUN};
use super::view::{View, scatter};

/// The sky is this many flat bands, which suits pixel art and a GIF's palette.
const BANDS: f64 = 16.0;
/// Pixels between trees, at the least.
const TREE_SPACING: i64 = 110;

pub(super) fn draw(canvas: &mut Canvas, view: View) {
    let [width, height] = canvas.size();
    let horizon = f64::from(height) * 0.8;
    for (y, row) in canvas.pixels.chunks_mut(canvas.width.max(1)).enumerate() {
        let place =
            ((y as f64 / horizon * BANDS).floor() / BANDS).min(0.999) * (SKY.len() - 1) as f64;
        row.fill(opaque(blend(
            SKY[place as usize],
            SKY[place as usize + 1],
            place.fract(),
        )));
    }
    let drift = view.corner[0].div_euclid(40);
    for x in 0..width {
        let bits = scatter(i64::from(x) + drift, 7);
        if bits.is_multiple_of(9) {
            canvas.dot(
                [x, (bits >> 4) as i32 % (height * 2 / 5).max(1)],
                STAR,
                0.3 + 0.25 * f64::from(bits >> 14 & 1),
            );
        }
    }
    let sun = [width * 7 / 10, horizon as i32 - 30];
    canvas.disc(sun, 38.5, SUN, 0.12);
    canvas.disc(sun, 27.5, SUN, 0.85);

    for (layer, (colour, slowness, rise)) in [(HILLS[0], 8, 14.0), (HILLS[1], 3, -14.0)]
        .into_iter()
        .enumerate()
    {
        let shift = view.corner[0].div_euclid(slowness) + 900 * layer as i64;
        let crest = |x: i64| {
            (horizon
                - rise
                - 11.0 * libm::sin(x as f64 / 67.0)
                - 5.0 * libm::sin(x as f64 / 29.0 + 2.0)) as i32
        };
        for x in 0..width {
            for y in crest(i64::from(x) + shift).max(0)..height {
                canvas.pixels[(y * width + x) as usize] = opaque(colour);
            }
        }
        for plot in (shift - TREE_SPACING).div_euclid(TREE_SPACING)
            ..=(shift + i64::from(width)).div_euclid(TREE_SPACING) + 1
        {
            let bits = scatter(plot, layer as i64);
            let x = plot * TREE_SPACING + i64::from(bits % 60);
            if bits >> 8 & 3 != 0 {
                acacia(
                    canvas,
                    [(x - shift) as i32, crest(x) + 1],
                    7 + 7 * layer as i32 + (bits >> 10 & 3) as i32,
                    colour,
                );
            }
        }
    }
}

/// A forked trunk under a flat crown.
fn acacia(canvas: &mut Canvas, [x, y]: [i32; 2], size: i32, colour: super::Colour) {
    canvas.fill([x - size / 12, y - size / 2], [x + 1, y + 2], colour, 1.0);
    for lean in [-size / 2, 0, size / 2 + 1] {
        canvas.line([x, y - size / 2], [x + lean, y - size - 1], colour, 1.0);
    }
    for row in 0..size / 4 + 1 {
        let half = size - row * row / 2 - row;
        canvas.fill(
            [x - half, y - size - row - 1],
            [x + half, y - size - row],
            colour,
            1.0,
        );
    }
}
