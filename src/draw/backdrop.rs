//! What is behind the level, and scrolls slower: the sky, the sun and two ranges of hills, or the
//! depths of a cave.

use super::canvas::{Canvas, Colour, blend, opaque};
use super::palette::{HILLS, SKY, STAR, SUN, Shades};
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

/// A row of stalactites over a row of stalagmites.
struct Gallery {
    /// It scrolls this many times slower than the level.
    slowness: i64,
    /// Pixels between spikes, on average.
    spacing: i64,
    /// Shares of the canvas's height: the solid rock at the top and the bottom, and the longest
    /// spike.
    rim: f64,
    longest: f64,
    /// How much of the rock's colour shows through the haze.
    clarity: f64,
}

/// Near, then far.
const GALLERIES: [Gallery; 2] = [
    Gallery {
        slowness: 3,
        spacing: 46,
        rim: 0.1,
        longest: 0.34,
        clarity: 0.75,
    },
    Gallery {
        slowness: 8,
        spacing: 26,
        rim: 0.24,
        longest: 0.3,
        clarity: 0.3,
    },
];
/// The haze is brightest this share of the way down the canvas.
const GLOW: f64 = 0.58;

impl Gallery {
    /// How far the rock reaches into the canvas at a column, as a share of its height.
    fn reach(&self, x: i64, seed: i64) -> f64 {
        let here = x.div_euclid(self.spacing);
        let mut longest = 0.0f64;
        for plot in here - 1..=here + 1 {
            let bits = scatter(plot, seed);
            let tip = plot * self.spacing + i64::from(bits) % self.spacing;
            let size = 0.3 + 0.7 * f64::from(bits >> 10 & 15) / 15.0;
            let nearness = 1.0 - (x - tip).abs() as f64 / (self.spacing as f64 * size);
            // Squaring hollows the sides.
            longest = longest.max(size * nearness.max(0.0) * nearness);
        }
        self.rim + self.longest * longest
    }
}

/// The inside of a cave, for one frame.
pub(super) struct Cave {
    /// For each column and gallery, the rows between the roof and the floor.
    openings: Vec<[std::ops::Range<i32>; 2]>,
    /// For each row, the colour of each gallery and then of the haze.
    colours: Vec<[Colour; 3]>,
}

impl Cave {
    pub fn new([width, height]: [i32; 2], view: View, [light, plain, dark]: Shades) -> Self {
        let rows = f64::from(height);
        let mut openings = Vec::new();
        for column in 0..i64::from(width) {
            openings.push(GALLERIES.each_ref().map(|gallery| {
                let x = column + view.corner[0].div_euclid(gallery.slowness);
                let roof = gallery.reach(x, gallery.spacing);
                let floor = 1.0 - gallery.reach(x, -gallery.spacing);
                (roof * rows) as i32..(floor * rows) as i32
            }));
        }
        let mut colours = Vec::new();
        for row in 0..height {
            let band = (f64::from(row) / rows * BANDS).floor() / BANDS;
            let haze = blend(light, plain, ((band - GLOW).abs() * 3.0).min(1.0));
            let [near, far] = GALLERIES.map(|gallery| blend(haze, dark, gallery.clarity));
            colours.push([near, far, haze]);
        }
        Self { openings, colours }
    }

    /// Of a pixel on the canvas.
    pub fn colour(&self, [x, y]: [i32; 2]) -> Colour {
        let [near, far, haze] = self.colours[y as usize];
        let [near_opening, far_opening] = &self.openings[x as usize];
        if !near_opening.contains(&y) {
            near
        } else if !far_opening.contains(&y) {
            far
        } else {
            haze
        }
    }
}
