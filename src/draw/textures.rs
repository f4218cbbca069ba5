//! The patterns that fill a thing's true outline.

use super::appearance::Appearance;
use super::canvas::{Colour, blend};
use super::looks::{Look, number};
use super::palette::METAL;
use super::terrain::Spot;
use super::view::View;
use super::view::scatter;
use crate::Thing;
use crate::world::Vector;

/// These are in pixels.
const PLANK_WIDTH: i64 = 8;
const BRICK: [i64; 2] = [8, 5];
const CHEVRON_SPACING: i64 = 12;
const DEEPEST_CHEVRON: i64 = 8;
const GUST_SPACING: [i64; 2] = [44, 11];
const GUST_LENGTH: i64 = 15;
/// Pixels in a second.
const GUST_SPEED: f64 = 70.0;
const WAVE_SPEED: f64 = 8.0;
const STRIPE_SPEED: f64 = 24.0;
/// The opacity of the dashes round what is off.
const GHOST_EDGE: f64 = 0.7;

/// A colour and its opacity.
type Paint = (Colour, f64);

pub(super) struct Texture {
    appearance: Appearance,
    /// Where the pattern starts on the canvas. It goes with the thing as it moves.
    origin: [i64; 2],
    /// Of the whole thing, in pixels.
    height: i64,
    /// The way that a belt or a wind goes, on the canvas.
    way: Vector,
    /// Pixels that the pattern has flowed.
    flow: i64,
}

impl Texture {
    pub fn new(thing: Thing, appearance: Appearance, view: View) -> Self {
        let bounds = thing.bounds();
        let speed = match appearance.look {
            _ if appearance.is_ghost => 0.0,
            Look::Belt => thing.belt().abs() * view.zoom,
            Look::Wind => GUST_SPEED,
            Look::Blade => STRIPE_SPEED,
            _ => WAVE_SPEED,
        };
        let force = |key| number(thing, key).unwrap_or(0.0);
        let way = match appearance.look {
            Look::Belt => Vector::new(thing.belt(), 0.0),
            _ => Vector::new(force("force_x"), -force("force_y")),
        };
        Self {
            appearance,
            origin: view
                .to_screen(Vector::from(thing.offset()) + appearance.shift)
                .map(i64::from),
            height: ((bounds.top - bounds.bottom) * view.zoom) as i64,
            way: if way.length().is_normal() {
                way.unit()
            } else {
                Vector::RIGHT
            },
            flow: i64::from((appearance.seconds * speed) as i64 as i32),
        }
    }

    #[inline]
    pub fn paint(&self, spot: Spot) -> Paint {
        let x = i64::from(spot.position[0]) - self.origin[0];
        let y = i64::from(spot.position[1]) - self.origin[1];
        let [light, plain, _] = self.appearance.shades;
        if self.appearance.is_ghost && spot.is_edge() {
            let is_dash = (x + y) & 2 == 0;
            return (light, if is_dash { GHOST_EDGE } else { 0.0 });
        }
        let (colour, opacity) = match self.appearance.look {
            Look::Plank => (self.plank(x, spot), 1.0),
            Look::Ice => (self.ice(x, y, spot), 1.0),
            Look::Door => (self.door(x, y, spot), 1.0),
            Look::Crumble => (self.bricks(x, y, spot), 1.0),
            Look::Belt => (self.belt(x, spot), 1.0),
            Look::Block => (self.block(x, y, spot), 1.0),
            Look::Blade => (self.stripes(x, y, spot), 1.0),
            Look::Lava => (self.liquid(x, y, spot).0, 1.0),
            Look::Water => self.liquid(x, y, spot),
            Look::Wind => self.gusts(x, y),
            Look::Marker if spot.is_edge() => (light, 0.9),
            Look::Marker => (plain, 0.3),
            // The rest have a picture, and this only shows how far they reach.
            _ => (plain, 0.15),
        };
        (colour, opacity * self.appearance.opacity)
    }

    /// Gives a face a light top and a dark rim.
    fn edged(&self, spot: Spot, face: Colour) -> Colour {
        let [light, _, dark] = self.appearance.shades;
        if spot.depth == 1 {
            light
        } else if spot.at_rim {
            dark
        } else {
            face
        }
    }

    fn plank(&self, x: i64, spot: Spot) -> Colour {
        let [_, plain, dark] = self.appearance.shades;
        let at_joint = (x + 1) % PLANK_WIDTH == 0;
        self.edged(spot, if at_joint { dark } else { plain })
    }

    fn block(&self, x: i64, y: i64, spot: Spot) -> Colour {
        let [_, plain, dark] = self.appearance.shades;
        let is_stud = x & 7 == 4 && y & 7 == 4;
        self.edged(
            spot,
            if is_stud {
                dark
            } else {
                blend(plain, dark, 0.3)
            },
        )
    }

    fn ice(&self, x: i64, y: i64, spot: Spot) -> Colour {
        let [light, plain, dark] = self.appearance.shades;
        let is_glint = matches!((x + y).rem_euclid(19), 0 | 1 | 4);
        let face = match spot.depth {
            0..=2 => light,
            3..=10 if is_glint => light,
            3..=10 => plain,
            11..=12 if (x + y) & 1 == 0 => plain,
            _ => blend(plain, dark, 0.5),
        };
        self.edged(spot, face)
    }

    /// Upright boards, held by iron bands.
    fn door(&self, x: i64, y: i64, spot: Spot) -> Colour {
        let [light, plain, dark] = self.appearance.shades;
        let face = match (x & 3, y & 15) {
            (2, 3) => METAL[0],
            (_, 2..=4) => METAL[2],
            (0, _) => blend(plain, dark, 0.6),
            (1, _) => blend(plain, light, 0.3),
            _ => plain,
        };
        self.edged(spot, face)
    }

    /// Loose and cracked.
    fn bricks(&self, x: i64, y: i64, spot: Spot) -> Colour {
        let [light, plain, dark] = self.appearance.shades;
        let [width, height] = BRICK;
        let course = y.div_euclid(height);
        let along = x + i64::from(scatter(course, 1) & 7);
        let bits = scatter(along.div_euclid(width), course);
        let across = along.rem_euclid(width);
        let down = y.rem_euclid(height);
        let is_crack = bits & 3 == 0 && across == down + 2;
        let face = if across == 0 || down == height - 1 || is_crack {
            dark
        } else if down == 0 {
            blend(plain, light, 0.5)
        } else {
            plain
        };
        self.edged(spot, face)
    }

    /// The tread and the arrows go at the belt's true speed.
    fn belt(&self, x: i64, spot: Spot) -> Colour {
        let [light, plain, dark] = self.appearance.shades;
        let along = x * self.way.x as i64 - self.flow;
        let middle = (self.height / 2 + 1).min(DEEPEST_CHEVRON);
        let off_middle = (i64::from(spot.depth) - middle).abs();
        let is_arrow = off_middle <= 3 && (along + off_middle).rem_euclid(CHEVRON_SPACING) < 3;
        match spot.depth {
            1 if along.rem_euclid(6) < 4 => METAL[0],
            1 => METAL[2],
            _ if spot.at_rim => METAL[2],
            _ if is_arrow => light,
            2 => dark,
            _ if off_middle <= 4 => plain,
            _ => dark,
        }
    }

    fn stripes(&self, x: i64, y: i64, spot: Spot) -> Colour {
        let [light, plain, dark] = self.appearance.shades;
        if spot.is_edge() {
            light
        } else if (x + y + self.flow) & 7 < 3 {
            dark
        } else {
            plain
        }
    }

    fn liquid(&self, x: i64, y: i64, spot: Spot) -> Paint {
        let [light, plain, dark] = self.appearance.shades;
        let is_crest = (x + self.flow) & 15 < 9;
        let is_ripple = y & 3 == 0 && scatter((x - self.flow / 2) >> 2, y).is_multiple_of(23);
        match spot.depth {
            1 if is_crest => (light, 0.9),
            2 if !is_crest => (light, 0.9),
            _ if is_ripple => (light, 0.4),
            0..=9 => (plain, 0.5),
            10..=13 if (x + y) & 1 == 0 => (plain, 0.5),
            _ => (blend(plain, dark, 0.6), 0.55),
        }
    }

    /// Arrows that fly with the wind, each in a lane of its own.
    fn gusts(&self, x: i64, y: i64) -> Paint {
        let [light, plain, _] = self.appearance.shades;
        let [spacing, lane_width] = GUST_SPACING;
        let point = Vector::new(x as f64, y as f64);
        let across = point.cross(self.way).round() as i64;
        let head_start = i64::from(scatter(across.div_euclid(lane_width), 3));
        let along = point.dot(self.way).round() as i64;
        let behind_tip = (self.flow + head_start - along).rem_euclid(spacing);
        let off_middle = (across.rem_euclid(lane_width) - lane_width / 2).abs();
        if off_middle == behind_tip && off_middle <= 2 {
            (light, 0.8)
        } else if off_middle == 0 && behind_tip < GUST_LENGTH {
            (
                light,
                if behind_tip < GUST_LENGTH / 2 {
                    0.7
                } else {
                    0.35
                },
            )
        } else {
            (plain, 0.1)
        }
    }
}
