//! Dropping the faces that neighbours hide from each other, and joining those that line up.
//! The sweep is right without this. It makes floors whole for the tick and the planner.

use super::edge::Edge;
use super::thing::PLAIN_TILES;
use super::vector::Vector;

/// Where an axis-aligned edge begins or ends on its line.
struct Mark {
    is_vertical: bool,
    one_way: bool,
    line: f64,
    along: f64,
    /// 1 for an edge that runs forwards along the line, and -1 for one that runs backwards.
    direction: i32,
    /// Going forwards along the line, the edge begins here.
    begins: bool,
    thing: u32,
}

/// A stretch of a line over which the same face shows.
#[derive(Clone, Copy, PartialEq)]
struct Showing {
    /// As a mark's, or 0 where no face shows.
    direction: i32,
    thing: u32,
}

/// Faces join only if they are of one thing, or neither thing `is_marked`.
pub(super) fn weld(
    edges: impl Iterator<Item = Edge>,
    is_marked: impl Fn(u32) -> bool,
) -> Vec<Edge> {
    let mut welded = Vec::new();
    let mut marks = Vec::new();
    for edge in edges {
        if edge.is_slanted() || edge.rideable {
            welded.push(edge);
        } else {
            let thing = if is_marked(edge.thing) {
                edge.thing
            } else {
                PLAIN_TILES
            };
            marks.extend(marks_of(&edge, thing));
        }
    }
    let kind = |mark: &Mark| (mark.is_vertical, mark.one_way);
    marks.sort_unstable_by(|a, b| {
        kind(a)
            .cmp(&kind(b))
            .then(a.line.total_cmp(&b.line))
            .then(a.along.total_cmp(&b.along))
    });

    let mut count = 0i32;
    let mut marked: Vec<Showing> = Vec::new();
    let mut showing = Showing {
        direction: 0,
        thing: PLAIN_TILES,
    };
    let mut opened = Vector::ZERO;
    for together in
        marks.chunk_by(|a, b| kind(a) == kind(b) && a.line == b.line && a.along == b.along)
    {
        for mark in together {
            count += if mark.begins {
                mark.direction
            } else {
                -mark.direction
            };
            let face = Showing {
                direction: mark.direction,
                thing: mark.thing,
            };
            if mark.begins && mark.thing != PLAIN_TILES {
                marked.push(face);
            } else if let Some(place) = marked.iter().position(|other| *other == face) {
                marked.swap_remove(place);
            }
        }
        // Where things lie on top of each other, the one that was written last shows.
        let facing = marked
            .iter()
            .filter(|face| face.direction == count.signum());
        let next = Showing {
            direction: count.signum(),
            thing: facing.map(|face| face.thing).max().unwrap_or(PLAIN_TILES),
        };
        if next == showing {
            continue;
        }
        let Mark {
            is_vertical,
            one_way,
            line,
            along,
            ..
        } = together[0];
        let here = if is_vertical {
            Vector::new(line, along)
        } else {
            Vector::new(along, line)
        };
        if showing.direction != 0 {
            let edge = if showing.direction > 0 {
                Edge::new(opened, here)
            } else {
                Edge::new(here, opened)
            };
            welded.push(Edge {
                one_way,
                thing: showing.thing,
                ..edge
            });
        }
        showing = next;
        opened = here;
    }
    welded
}

fn marks_of(edge: &Edge, thing: u32) -> [Mark; 2] {
    let is_vertical = edge.normal.y == 0.0;
    // Adding zero turns -0 into 0, which would otherwise sort apart.
    let across = |point: Vector| {
        if is_vertical {
            point.x + 0.0
        } else {
            point.y + 0.0
        }
    };
    let along = |point: Vector| {
        if is_vertical {
            point.y + 0.0
        } else {
            point.x + 0.0
        }
    };
    let is_forwards = along(edge.start) < along(edge.end);
    [(edge.start, is_forwards), (edge.end, !is_forwards)].map(|(point, begins)| Mark {
        is_vertical,
        one_way: edge.one_way,
        line: across(point),
        along: along(point),
        direction: if is_forwards { 1 } else { -1 },
        begins,
        thing,
    })
}
