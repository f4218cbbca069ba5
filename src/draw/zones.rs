//! Pictures that stretch to fit a thing: spikes, flags, ladders, springs and enemies.

use super::appearance::{Appearance, Corners};
use super::canvas::{Canvas, Colour};
use super::icons;
use super::palette::{METAL, PANEL, TEXT};

/// These are in pixels.
const SPIKE_WIDTH: i32 = 8;
const SPIKE_HEIGHT: i32 = 14;
const FLAG_WIDTH: i32 = 12;
const RUNG_SPACING: i32 = 5;
const LOWEST_SPRING: i32 = 8;
pub(super) const TALLEST_SPRING: i32 = 16;
const STEPS_A_SECOND: f64 = 5.0;

/// Those that hang from a ceiling point down.
pub(super) fn spikes(canvas: &mut Canvas, corners: Corners, appearance: &Appearance, hang: bool) {
    let [[left, top], [right, bottom]] = corners;
    let [lit, shaded, _] = appearance.shades;
    let height = SPIKE_HEIGHT.min(bottom - top);
    let [canvas_width, _] = canvas.size();
    let mut fill = |[left, right]: [i32; 2], [from, to]: [i32; 2], colour: Colour, opacity: f64| {
        let rows = if hang {
            [bottom - to, bottom - from]
        } else {
            [top + from, top + to]
        };
        canvas.fill(
            [left, rows[0]],
            [right, rows[1]],
            colour,
            opacity * appearance.opacity,
        );
    };
    fill([left, right], [height, bottom - top], shaded, 0.8);
    for x in left.max(0)..right.min(canvas_width) {
        let across = (x - left) % SPIKE_WIDTH;
        let tip = height * (2 * across + 1 - SPIKE_WIDTH).abs() / SPIKE_WIDTH - 1;
        let colour = if across < SPIKE_WIDTH / 2 {
            lit
        } else {
            shaded
        };
        fill([x, x + 1], [tip.max(0), height], colour, 1.0);
    }
}

pub(super) fn flag(canvas: &mut Canvas, corners: Corners, appearance: &Appearance) {
    let [[left, top], [right, bottom]] = corners;
    let Appearance {
        shades, opacity, ..
    } = *appearance;
    let pole = (left + right) / 2 - 4;
    let peak = bottom - (bottom - top).clamp(22, 32);
    canvas.fill([pole, peak], [pole + 1, bottom], TEXT, opacity);
    for column in 0..FLAG_WIDTH {
        let x = pole + 1 + column;
        let taper = column / 3;
        canvas.fill(
            [x, peak + taper],
            [x + 1, peak + 9 - taper],
            shades[1],
            opacity,
        );
    }
}

pub(super) fn ladder(canvas: &mut Canvas, corners: Corners, appearance: &Appearance) {
    let [[left, top], [right, bottom]] = corners;
    let Appearance {
        shades, opacity, ..
    } = *appearance;
    for y in top.max(0)..bottom.min(canvas.size()[1]) {
        if (y - top) % RUNG_SPACING == 2 {
            canvas.fill([left + 2, y], [right - 2, y + 1], shades[0], opacity);
        }
    }
    for rail in [left + 2, right - 3] {
        canvas.fill([rail, top], [rail + 1, bottom], shades[1], opacity);
    }
}

/// A cap on a coil on a plate.
pub(super) fn spring(canvas: &mut Canvas, corners: Corners, appearance: &Appearance) {
    let [[left, top], [right, bottom]] = corners;
    let [light, plain, dark] = appearance.shades;
    let cap = bottom - (bottom - top).clamp(LOWEST_SPRING, TALLEST_SPRING);
    let mut row = |y: i32, inset: i32, colour: Colour| {
        canvas.fill(
            [left + inset, y],
            [right - inset, y + 1],
            colour,
            appearance.opacity,
        );
    };
    row(cap, 1, light);
    row(cap + 1, 0, plain);
    row(cap + 2, 0, dark);
    let inset = ((right - left) / 5).min(4);
    for y in cap + 3..bottom - 1 {
        if (y - cap) % 2 == 0 {
            row(y, inset, METAL[0]);
        } else {
            row(y, inset + 2, METAL[2]);
        }
    }
    row(bottom - 1, 1, METAL[1]);
}

/// A scowling dome that fills its box.
/// It looks and waddles the way that it goes, which is -1, 0 or 1.
pub(super) fn enemy(canvas: &mut Canvas, corners: Corners, appearance: &Appearance, way: i32) {
    let [[left, top], [right, bottom]] = corners;
    let [light, plain, dark] = appearance.shades;
    let opacity = appearance.opacity;
    let radius = (right - left).min(bottom - top) / 2;
    let belly = bottom - 2;
    for y in top.max(0)..belly.min(canvas.size()[1]) {
        let rise = f64::from((top + radius - y).max(0)) - 0.5;
        let inset = radius
            - (f64::from(radius) * f64::from(radius) - rise * rise)
                .sqrt()
                .round() as i32;
        let colour = match y - top {
            0 => PANEL,
            1 | 2 => light,
            _ if y >= belly - 2 => dark,
            _ => plain,
        };
        canvas.fill([left + inset, y], [left + inset + 1, y + 1], PANEL, opacity);
        canvas.fill(
            [left + inset + 1, y],
            [right - inset - 1, y + 1],
            colour,
            opacity,
        );
        canvas.fill(
            [right - inset - 1, y],
            [right - inset, y + 1],
            PANEL,
            opacity,
        );
    }
    let stride = way * ((appearance.seconds * STEPS_A_SECOND) as i32 & 1);
    for foot in [left + 2 + stride, right - 6 - stride] {
        canvas.fill([foot, belly], [foot + 4, bottom], PANEL, opacity);
    }
    let middle = [(left + right) / 2 + way, (top + bottom) / 2];
    icons::FACE.draw(canvas, middle, appearance);
}
