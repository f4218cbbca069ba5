//! Spikes, flags, ladders, water and other zones.

use super::canvas::{Canvas, Font};
use super::palette::{GOLD, GOOD, HAZARD, METAL, SIGN, TEXT, WATER, WOOD};
use super::view::View;
use crate::world::{Bounds, Vector};
use crate::{Thing, ThingKind};

/// These four are in pixels.
const SPIKE_WIDTH: i32 = 8;
const SPIKE_HEIGHT: i32 = 14;
const FLAG_WIDTH: i32 = 12;
const RUNG_SPACING: i32 = 5;
/// A view that is zoomed out further has no room for names.
const LEAST_ZOOM_FOR_NAMES: f64 = 0.5;

/// The top left and the bottom right, on the canvas.
type Corners = [[i32; 2]; 2];

pub(super) fn draw(canvas: &mut Canvas, view: View, zone: Thing, shift: Vector) {
    let corners = view.corners(Bounds::from(zone.bounds()).shifted(shift));
    let [[left, top], [right, bottom]] = corners;
    match (zone.kind(), zone.name().unwrap_or_default()) {
        (ThingKind::Hazard, _) => spikes(canvas, corners),
        (ThingKind::Goal, _) => flag(canvas, corners),
        (_, "ladder") => ladder(canvas, corners),
        (_, "water") => {
            canvas.fill([left, top], [right, bottom], WATER, 0.45);
            canvas.fill([left, top], [right, top + 1], METAL[0], 0.8);
        }
        (_, name) => {
            canvas.fill([left, top], [right, bottom], GOOD, 0.3);
            canvas.outline([left, top], [right, bottom], GOOD, 0.9);
            if view.zoom >= LEAST_ZOOM_FOR_NAMES {
                let start = (left + right - Font::Small.measure(name)[0]) / 2;
                canvas.text([start, top - 10], name, Font::Small, SIGN);
            }
        }
    }
}

fn spikes(canvas: &mut Canvas, [[left, top], [right, bottom]]: Corners) {
    let [lit, shaded] = HAZARD;
    let height = SPIKE_HEIGHT.min(bottom - top);
    canvas.fill([left, top + height], [right, bottom], shaded, 0.8);
    for x in left.max(0)..right.min(canvas.size()[0]) {
        let across = (x - left) % SPIKE_WIDTH;
        let tip = top + height * (2 * across + 1 - SPIKE_WIDTH).abs() / SPIKE_WIDTH - 1;
        let colour = if across < SPIKE_WIDTH / 2 {
            lit
        } else {
            shaded
        };
        canvas.fill([x, tip.max(top)], [x + 1, top + height], colour, 1.0);
    }
}

fn flag(canvas: &mut Canvas, [[left, top], [right, bottom]]: Corners) {
    let pole = (left + right) / 2 - 4;
    let peak = bottom - (bottom - top).clamp(22, 32);
    canvas.fill([left, top], [right, bottom], GOLD, 0.15);
    canvas.fill([pole, peak], [pole + 1, bottom], TEXT, 1.0);
    for column in 0..FLAG_WIDTH {
        let x = pole + 1 + column;
        let taper = column / 3;
        canvas.fill([x, peak + taper], [x + 1, peak + 9 - taper], GOLD, 1.0);
    }
}

fn ladder(canvas: &mut Canvas, [[left, top], [right, bottom]]: Corners) {
    for y in top.max(0)..bottom.min(canvas.size()[1]) {
        if (y - top) % RUNG_SPACING == 2 {
            canvas.fill([left + 2, y], [right - 2, y + 1], WOOD[0], 1.0);
        }
    }
    for rail in [left + 2, right - 3] {
        canvas.fill([rail, top], [rail + 1, bottom], WOOD[1], 1.0);
    }
}
