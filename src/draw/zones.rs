//! Spikes, flags, ladders, water and other zones.

use super::canvas::{Canvas, Font};
use super::palette::{GOLD, GOOD, HAZARD, METAL, SIGN, TEXT, WATER, WOOD};
use super::view::View;
use crate::world::{Scene, ZoneKind};

/// Pixels.
const SPIKE: [i32; 2] = [8, 14];

pub(super) fn draw(canvas: &mut Canvas, view: View, scene: Scene) {
    let [width, height] = canvas.size();
    for (area, zone) in scene.geometry.zones.within(view.bounds(32.0)) {
        let [top_left @ [left, top], bottom_right @ [right, bottom]] = view.corners(area);
        match (zone.kind, zone.name.as_str()) {
            (ZoneKind::Hazard, _) => {
                let tall = SPIKE[1].min(bottom - top);
                canvas.fill([left, top + tall], bottom_right, HAZARD[1], 0.8);
                for x in left.max(0)..right.min(width) {
                    let across = (x - left) % SPIKE[0];
                    let tip = top + tall * (2 * across + 1 - SPIKE[0]).abs() / SPIKE[0] - 1;
                    canvas.fill(
                        [x, tip.max(top)],
                        [x + 1, top + tall],
                        HAZARD[usize::from(across >= SPIKE[0] / 2)],
                        1.0,
                    );
                }
            }
            (ZoneKind::Goal, _) => {
                let pole = (left + right) / 2 - 4;
                let peak = bottom - (bottom - top).clamp(22, 32);
                canvas.fill(top_left, bottom_right, GOLD, 0.15);
                canvas.fill([pole, peak], [pole + 1, bottom], TEXT, 1.0);
                for column in 0..12 {
                    canvas.fill(
                        [pole + 1 + column, peak + column / 3],
                        [pole + 2 + column, peak + 9 - column / 3],
                        GOLD,
                        1.0,
                    );
                }
            }
            (_, "ladder") => {
                for y in (top.max(0)..bottom.min(height)).filter(|y| (y - top) % 5 == 2) {
                    canvas.fill([left + 2, y], [right - 2, y + 1], WOOD[0], 1.0);
                }
                [left + 2, right - 3]
                    .into_iter()
                    .for_each(|x| canvas.fill([x, top], [x + 1, bottom], WOOD[1], 1.0));
            }
            (_, "water") => {
                canvas.fill(top_left, bottom_right, WATER, 0.45);
                canvas.fill(top_left, [right, top + 1], METAL[0], 0.8);
            }
            (_, name) => {
                canvas.fill(top_left, bottom_right, GOOD, 0.3);
                canvas.outline(top_left, bottom_right, GOOD, 0.9);
                if view.zoom >= 0.5 {
                    canvas.text(
                        [(left + right - Font::Small.measure(name)[0]) / 2, top - 10],
                        name,
                        Font::Small,
                        SIGN,
                    );
                }
            }
        }
    }
}
