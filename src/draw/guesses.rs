//! Tints and labels over an imported map, which show what its parts were taken for.

use super::canvas::{Canvas, Colour};
use super::view::View;
use super::{marks, palette};
use crate::world::{Bounds, Vector};
use crate::{Guess, Level};
use std::collections::BTreeMap;

const TINT: f64 = 0.3;
/// Pixels between the stripes on what was left out.
const STRIPES: i32 = 5;
/// Pixels. A point is drawn as a ring.
const POINT_RADIUS: f64 = 3.0;
/// Pixels under the top of a solid.
const LABEL_DEPTH: f64 = 16.0;
const MOST_LABELS: usize = 32;
/// Tinting stops after covering the canvas this many times, so that no map can stall the window.
const MOST_OVERDRAW: usize = 16;

/// Returns whether any guess is in view.
pub(crate) fn draw(canvas: &mut Canvas, view: View, level: &Level) -> bool {
    let area = view.bounds(0.0);
    let middle = area.centre();
    // For each name, the top of the shape that is nearest to the middle of the view.
    let mut spots: BTreeMap<(bool, &str, &str), Vector> = BTreeMap::new();
    let mut pixels_left = canvas.pixels.len() * MOST_OVERDRAW;
    for guess in level.guesses_in(area.into()) {
        let bounds = Bounds::around(guess.outline.iter().copied().map(Vector::from));
        if !bounds.meets(area) || pixels_left == 0 {
            continue;
        }
        pixels_left = pixels_left.saturating_sub(shape(canvas, view, guess, bounds));
        let [left, right] = [bounds.min, bounds.max].map(|corner| area.nearest(corner));
        // The label of the ground goes inside it, clear of whoever walks on it.
        let depth = if &*guess.role == "solid" {
            LABEL_DEPTH / view.zoom
        } else {
            0.0
        };
        let top = Vector::new((left.x + right.x) * 0.5, (right.y - depth).max(left.y));
        let spot = spots
            .entry((guess.is_sure, &*guess.name, &*guess.role))
            .or_insert(top);
        if (top - middle).length() < (*spot - middle).length() {
            *spot = top;
        }
    }
    for (&(is_sure, name, role), &spot) in spots.iter().take(MOST_LABELS) {
        let (meaning, colour) = look(role);
        let name = String::from_iter(name.chars().filter(|letter| !letter.is_control()).take(24));
        let text = format!("{name}: {meaning}{}", if is_sure { "" } else { "?" });
        marks::label(canvas, view.to_screen(spot), &text, colour);
    }
    !spots.is_empty()
}

fn look(role: &str) -> (&str, Colour) {
    match role {
        "solid" => ("solid", palette::COOL),
        "slope_up" | "slope_down" => ("slope", palette::COOL),
        "one_way" => ("one-way", palette::GOLD),
        "hazard" => ("deadly", palette::RUBY[1]),
        "spawn" => ("spawn", palette::TEXT),
        "goal" => ("goal", palette::GOOD),
        "ignore" => ("left out", palette::FAINT),
        zone => (zone, palette::PLUM[0]),
    }
}

/// Returns how many pixels it covered.
fn shape(canvas: &mut Canvas, view: View, guess: &Guess, bounds: Bounds) -> usize {
    let (_, colour) = look(&guess.role);
    if bounds.size() == Vector::ZERO {
        canvas.ring(view.to_screen(bounds.min), POINT_RADIUS, colour, 1.0);
        return 1;
    }
    let closing = guess.outline.iter().take(usize::from(guess.is_closed));
    let ring = Vec::from_iter(guess.outline.iter().chain(closing).copied());
    // Ground is many rectangles, whose seams would only be noise.
    if &*guess.role != "solid" || !guess.is_closed {
        marks::path(canvas, view, ring.iter().copied(), colour, 0.9);
    }
    if !guess.is_closed {
        return ring.len();
    }
    let points = Vec::from_iter(ring.into_iter().map(|point| view.project(point.into())));
    let [[_, top], [_, bottom]] = view.corners(bounds);
    let [width, height] = canvas.size();
    let mut covered = 0;
    for y in top.max(0)..bottom.min(height) {
        covered += points.len();
        for span in crossings(&points, f64::from(y) + 0.5).chunks_exact(2) {
            let [left, right] = [span[0], span[1]].map(|x| (x.round() as i32).clamp(0, width));
            covered += (right - left) as usize;
            if &*guess.role != "ignore" {
                canvas.fill([left, y], [right, y + 1], colour, TINT);
                continue;
            }
            let slant = (view.corner[0] + view.corner[1]).rem_euclid(STRIPES.into()) as i32 + y;
            for x in (left..right).filter(|x| (x + slant) % STRIPES == 0) {
                canvas.dot([x, y], colour, 0.7);
            }
        }
    }
    covered
}

/// Where a closed line crosses a height, from the left.
fn crossings(points: &[Vector], y: f64) -> Vec<f64> {
    let sides = points
        .windows(2)
        .filter(|side| (side[0].y <= y) != (side[1].y <= y));
    let mut crossings = Vec::from_iter(sides.map(|side| {
        let share = (y - side[0].y) / (side[1].y - side[0].y);
        side[0].towards(side[1], share).x
    }));
    crossings.sort_by(f64::total_cmp);
    crossings
}
