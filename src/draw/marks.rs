//! Marks over the level: paths, labels, the box, vectors, the surface graph and waypoints.

use super::canvas::{Canvas, Colour};
use super::figure::{body_box, feet_of};
use super::palette::{COOL, GOLD, GOOD, TEXT, WARM};
use super::panels;
use super::view::View;
use crate::world::{Bounds, Vector};
use crate::{Actor, Game, LinkKind, SurfaceGraph};

/// On a dotted path.
pub const DOTS_A_SECOND: f64 = 30.0;
/// Seconds of travel that the velocity arrow shows.
const ARROW_SECONDS: f64 = 0.24;
/// Pixels. A link that starts this far off the canvas may still cross it.
const LINK_MARGIN: f64 = 200.0;
/// px. Waypoints are drawn this far above the ground.
const WAYPOINT_LIFT: f64 = 8.0;

/// Pixels. A finer grid shows every fourth line, or every sixteenth.
const FINEST_GRID: f64 = 6.0;
/// Every so many lines of the grid, one is brighter.
const GRID_GROUP: i64 = 4;

pub fn path(
    canvas: &mut Canvas,
    view: View,
    points: impl IntoIterator<Item = impl Into<Vector>>,
    colour: Colour,
    opacity: f64,
) {
    let mut last = None;
    for point in points {
        let point = view.to_screen(point);
        if let Some(last) = last {
            canvas.line(last, point, colour, opacity);
        }
        last = Some(point);
    }
}

/// A dot at every `every`th point, and a tick mark at the last.
pub fn dotted(canvas: &mut Canvas, view: View, points: &[Vector], every: usize, colour: Colour) {
    for point in points.iter().step_by(every.max(1)) {
        let [x, y] = view.to_screen(*point);
        canvas.fill([x - 1, y - 1], [x + 1, y + 1], colour, 0.9);
    }
    if let Some([x, y]) = points.last().map(|point| view.to_screen(*point)) {
        canvas.fill([x - 3, y - 1], [x + 3, y], colour, 1.0);
    }
}

/// A label of one line.
pub fn label(canvas: &mut Canvas, point: [i32; 2], text: &str, colour: Colour) {
    panels::label(canvas, point, vec![(text.to_owned(), colour)]);
}

/// A length as `4.5 tiles (72 px)`.
pub fn length(px: f64, tile: f64) -> String {
    // Adding zero turns -0 into 0.
    let tiles = (px / tile * 100.0).round() / 100.0 + 0.0;
    let px = (px * 10.0).round() / 10.0 + 0.0;
    let unit = if tiles == 1.0 { "tile" } else { "tiles" };
    format!("{tiles} {unit} ({px} px)")
}

/// The lines between tiles.
pub fn grid(canvas: &mut Canvas, view: View, tile: f64) {
    let mut spacing = tile;
    while spacing * view.zoom < FINEST_GRID {
        spacing *= GRID_GROUP as f64;
    }
    let Bounds { min, max } = view.bounds(0.0);
    let lines = |from: f64, to: f64| (from / spacing).ceil() as i64..=(to / spacing).floor() as i64;
    let opacity = |line: i64| if line % GRID_GROUP == 0 { 0.26 } else { 0.1 };
    let [width, height] = canvas.size();
    for line in lines(min.x, max.x) {
        let [x, _] = view.to_screen([line as f64 * spacing, 0.0]);
        canvas.fill([x, 0], [x + 1, height], TEXT, opacity(line));
    }
    for line in lines(min.y, max.y) {
        let [_, y] = view.to_screen([0.0, line as f64 * spacing]);
        canvas.fill([0, y], [width, y + 1], TEXT, opacity(line));
    }
}

fn arrow(canvas: &mut Canvas, view: View, from: Vector, by: Vector, colour: Colour) {
    let tip = from + by;
    let back = by.unit() * (-4.0 / view.zoom);
    if by.length() * view.zoom >= 2.0 {
        for start in [from, tip + back.rotated(0.5), tip + back.rotated(-0.5)] {
            canvas.line(view.to_screen(tip), view.to_screen(start), colour, 1.0);
        }
    }
}

/// The box, the velocity and the ground's normal.
pub fn body(canvas: &mut Canvas, view: View, actor: Actor, position: Vector) {
    let state = actor.state();
    let bounds = body_box(position, [state.width(actor.character()), state.height()]);
    let [top_left, bottom_right] = view.corners(bounds);
    canvas.outline(top_left, bottom_right, TEXT, 0.9);
    if let Some(normal) = state.ground_normal() {
        let feet = feet_of(state) + position - state.position().into();
        arrow(
            canvas,
            view,
            feet,
            Vector::from(normal) * (30.0 / view.zoom),
            GOOD,
        );
    }
    let travel = Vector::from(state.velocity()) * ARROW_SECONDS;
    arrow(canvas, view, bounds.centre(), travel, COOL);
}

/// Every section, with the links from the one nearest `focus` picked out from the rest.
pub fn graph(canvas: &mut Canvas, view: View, graph: &SurfaceGraph, focus: Vector) {
    let visible = view.bounds(LINK_MARGIN);
    let mut shown = Vec::new();
    let mut nearest = None;
    let mut least_distance = f64::INFINITY;
    for (index, section) in graph.sections.iter().enumerate() {
        let bounds = Bounds::around(section.iter().map(|&point| point.into()));
        if !bounds.meets(visible) {
            continue;
        }
        shown.push(section);
        let distance = (bounds.nearest(focus) - focus).length();
        if distance < least_distance {
            least_distance = distance;
            nearest = Some(index);
        }
    }

    for link in graph.links {
        let Some(&start) = link.path.first() else {
            continue;
        };
        if visible.nearest(start.into()) == start.into() {
            let colour = if link.kind == LinkKind::Drop {
                COOL
            } else {
                WARM
            };
            let opacity = if Some(link.from) == nearest {
                1.0
            } else {
                0.16
            };
            path(canvas, view, link.path.iter().copied(), colour, opacity);
        }
    }

    let lift = Vector::UP * (2.0 / view.zoom);
    for section in shown {
        let lifted = |&point: &[f64; 2]| Vector::from(point) + lift;
        path(canvas, view, section.iter().map(lifted), TEXT, 1.0);
        // With an even number of points, the middle lies between two.
        let count = section.len();
        let middle = lifted(&section[(count - 1) / 2]).towards(lifted(&section[count / 2]), 0.5);
        canvas.disc(view.to_screen(middle), 2.3, GOLD, 1.0);
    }
}

pub fn waypoints(canvas: &mut Canvas, view: View, game: &Game) {
    let lifted = |point: [f64; 2]| Vector::from(point) + Vector::UP * WAYPOINT_LIFT;
    for link in game.waypoint_links() {
        // Each direction draws its own half brightly, so a one-way link fades towards its end.
        let [from, to] = link.map(lifted);
        let middle = from.towards(to, 0.5);
        path(canvas, view, [from, middle], GOOD, 0.7);
        path(canvas, view, [middle, to], GOOD, 0.2);
    }
    for (name, position) in game.waypoints() {
        if view.shows(position) {
            label(canvas, view.to_screen(lifted(position)), name, GOOD);
        }
    }
}
