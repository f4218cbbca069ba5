//! What the workbench draws into the level: paths, the box, vectors and the surface graph.

use super::canvas::{Canvas, Colour, Font};
use super::palette::{COOL, GOLD, GOOD, PANEL, TEXT, WARM};
use super::view::View;
use crate::ai::{Graph, LinkKind};
use crate::sim::{Character, State};
use crate::world::{Scene, Vector};

/// Seconds of travel that the velocity arrow shows.
const ARROW_SECONDS: f64 = 0.12;

pub fn path(
    canvas: &mut Canvas,
    view: View,
    points: impl IntoIterator<Item = Vector>,
    colour: Colour,
    opacity: f64,
) {
    points
        .into_iter()
        .map(|point| view.to_screen(point))
        .reduce(|from, to| {
            canvas.line(from, to, colour, opacity);
            to
        });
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

/// Text on a dark ground, centred above a point and kept on the canvas.
pub fn label(canvas: &mut Canvas, [x, y]: [i32; 2], text: &str, colour: Colour) {
    let [width, height] = Font::Small.measure(text);
    let [left, top] = [
        (x - width / 2).min(canvas.size()[0] - width - 2).max(2),
        (y - height - 2).min(canvas.size()[1] - height - 2).max(2),
    ];
    canvas.fill(
        [left - 2, top - 1],
        [left + width + 2, top + height],
        PANEL,
        0.8,
    );
    canvas.text([left, top], text, Font::Small, colour);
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
pub fn body(
    canvas: &mut Canvas,
    view: View,
    character: &Character,
    state: &State,
    position: Vector,
) {
    let bounds = character.tuning.hull(position, state.height()).bounds();
    let [top_left, bottom_right] = view.corners(bounds);
    canvas.outline(top_left, bottom_right, TEXT, 0.9);
    if let Some(face) = state.body.ground {
        arrow(
            canvas,
            view,
            position,
            face.normal * (30.0 / view.zoom),
            GOOD,
        );
    }
    arrow(
        canvas,
        view,
        bounds.centre(),
        state.body.velocity * ARROW_SECONDS * 2.0,
        COOL,
    );
}

/// Every section, with the links from the one nearest `focus` picked out from the rest.
pub fn graph(canvas: &mut Canvas, view: View, graph: &Graph, scene: Scene, focus: Vector) {
    let visible = view.bounds(200.0);
    let offset = |index: usize| scene.offset(graph.sections[index].platform, 1.0);
    let shown = || {
        (0..graph.sections.len()).filter(|&index| {
            graph.sections[index]
                .bounds()
                .shifted(offset(index))
                .meets(visible)
        })
    };
    let distance = |index: &usize| {
        (graph.sections[*index]
            .bounds()
            .shifted(offset(*index))
            .nearest(focus)
            - focus)
            .length()
    };
    let nearest = shown().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    for link in graph.links.iter().filter(|link| {
        link.path
            .first()
            .is_some_and(|&[x, y]| visible.nearest(Vector::new(x, y)) == Vector::new(x, y))
    }) {
        let colour = if link.kind == LinkKind::Drop {
            COOL
        } else {
            WARM
        };
        path(
            canvas,
            view,
            link.path.iter().map(|&[x, y]| Vector::new(x, y)),
            colour,
            if Some(link.from) == nearest {
                1.0
            } else {
                0.16
            },
        );
    }
    for index in shown() {
        let section = &graph.sections[index];
        path(
            canvas,
            view,
            section
                .points
                .iter()
                .map(|&point| point + offset(index) + Vector::UP * (2.0 / view.zoom)),
            TEXT,
            1.0,
        );
        canvas.disc(
            view.to_screen(section.centre() + offset(index) + Vector::UP * (2.0 / view.zoom)),
            2.3,
            GOLD,
            1.0,
        );
    }
}
