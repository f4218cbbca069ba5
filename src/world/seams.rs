//! Dropping the faces that neighbours hide from each other, and joining those that line up.
//! The sweep is right without this. It makes floors whole for the tick, the planner and the painter.

use super::edge::Edge;
use super::vector::Vector;

/// Where an axis-aligned edge begins or ends on its line.
struct Mark {
    /// Whether it is vertical, and whether it is one-way.
    kind: (bool, bool),
    line: f64,
    along: f64,
    /// Edges that run forwards along the line count 1, and those that run backwards -1.
    change: i32,
}

pub(super) fn weld(edges: impl Iterator<Item = Edge>) -> Vec<Edge> {
    let mut welded = Vec::new();
    let mut marks = Vec::new();
    for edge in edges {
        if edge.is_slanted() || edge.rideable {
            welded.push(edge);
            continue;
        }
        let vertical = edge.normal.y == 0.0;
        for (point, change) in [(edge.start, 1), (edge.end, -1)] {
            let (line, along) = if vertical {
                (point.x, point.y)
            } else {
                (point.y, point.x)
            };
            // Adding zero turns -0 into 0, which would otherwise sort apart.
            marks.push(Mark {
                kind: (vertical, edge.one_way),
                line: line + 0.0,
                along: along + 0.0,
                change,
            });
        }
    }
    marks.sort_unstable_by(|a, b| {
        a.kind
            .cmp(&b.kind)
            .then(a.line.total_cmp(&b.line))
            .then(a.along.total_cmp(&b.along))
    });
    let mut count = 0i32;
    let mut opened = Vector::ZERO;
    for together in marks.chunk_by(|a, b| (a.kind, a.line, a.along) == (b.kind, b.line, b.along)) {
        let Mark {
            kind: (vertical, one_way),
            line,
            along,
            ..
        } = together[0];
        let here = if vertical {
            Vector::new(line, along)
        } else {
            Vector::new(along, line)
        };
        let before = count;
        count += together.iter().map(|mark| mark.change).sum::<i32>();
        if before.signum() != count.signum() {
            if before != 0 {
                let edge = if before > 0 {
                    Edge::new(opened, here)
                } else {
                    Edge::new(here, opened)
                };
                welded.push(Edge { one_way, ..edge });
            }
            opened = here;
        }
    }
    welded
}
