//! The sky, the sun, and two ranges of hills that scroll slower than the level.

use super::canvas::{Canvas, Colour, blend, opaque};
use super::palette::{HILLS, SKY, STAR, SUN};
use super::view::{View, scatter};

/// The sky is this many flat bands, which suits pixel art and a GIF's palette.
const BANDS: f64 = 16.0;
/// Pixels between trees, at the least.
const TREE_SPACING: i64 = 110;

/// The horizon is this share of the way down the canvas.
const HORIZON: f64 = 0.8;
/// The stars scroll this many times slower than the level.
const STAR_SLOWNESS: i64 = 40;

struct Range {
    colour: Colour,
    /// It scrolls this many times slower than the level.
    slowness: i64,
    /// Pixels above the horizon.
    rise: f64,
    /// Pixels. That of its smallest tree.
    tree_size: i32,
}

/// Far, then near.
const RANGES: [Range; 2] = [
    Range {
        colour: HILLS[0],
        slowness: 8,
        rise: 14.0,
        tree_size: 7,
    },
    Range {
        colour: HILLS[1],
        slowness: 3,
        rise: -14.0,
        tree_size: 14,
    },
];

pub(super) fn draw(canvas: &mut Canvas, view: View) {
    let horizon = canvas.height as f64 * HORIZON;
    sky(canvas, horizon);
    stars(canvas, view);
    let sun = [canvas.size()[0] * 7 / 10, horizon as i32 - 30];
    canvas.disc(sun, 38.5, SUN, 0.12);
    canvas.disc(sun, 27.5, SUN, 0.85);
    for (seed, range) in (0..).zip(&RANGES) {
        hills(canvas, view, horizon, range, seed);
    }
}

fn sky(canvas: &mut Canvas, horizon: f64) {
    for (y, row) in canvas.pixels.chunks_mut(canvas.width.max(1)).enumerate() {
        let band = (y as f64 / horizon * BANDS).floor();
        let shade = (band / BANDS).min(0.999) * (SKY.len() - 1) as f64;
        let above = shade as usize;
        row.fill(opaque(blend(SKY[above], SKY[above + 1], shade.fract())));
    }
}

fn stars(canvas: &mut Canvas, view: View) {
    let [width, height] = canvas.size();
    let shift = view.corner[0].div_euclid(STAR_SLOWNESS);
    for x in 0..width {
        let bits = scatter(i64::from(x) + shift, 7);
        if bits.is_multiple_of(9) {
            let y = (bits >> 4) as i32 % (height * 2 / 5).max(1);
            let brightness = 0.3 + 0.25 * f64::from(bits >> 14 & 1);
            canvas.dot([x, y], STAR, brightness);
        }
    }
}

fn hills(canvas: &mut Canvas, view: View, horizon: f64, range: &Range, seed: i64) {
    let [width, height] = canvas.size();
    let shift = view.corner[0].div_euclid(range.slowness) + 900 * seed;
    let crest = |x: i64| {
        let swell = 11.0 * libm::sin(x as f64 / 67.0);
        let ripple = 5.0 * libm::sin(x as f64 / 29.0 + 2.0);
        (horizon - range.rise - swell - ripple) as i32
    };
    for x in 0..width {
        for y in crest(i64::from(x) + shift).max(0)..height {
            canvas.pixels[(y * width + x) as usize] = opaque(range.colour);
        }
    }

    let first_plot = shift.div_euclid(TREE_SPACING) - 1;
    let last_plot = (shift + i64::from(width)).div_euclid(TREE_SPACING) + 1;
    for plot in first_plot..=last_plot {
        let bits = scatter(plot, seed);
        let has_tree = bits >> 8 & 3 != 0;
        if has_tree {
            let x = plot * TREE_SPACING + i64::from(bits % 60);
            let size = range.tree_size + (bits >> 10 & 3) as i32;
            acacia(
                canvas,
                [(x - shift) as i32, crest(x) + 1],
                size,
                range.colour,
            );
        }
    }
}

/// A forked trunk under a flat crown.
fn acacia(canvas: &mut Canvas, [x, y]: [i32; 2], size: i32, colour: Colour) {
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
