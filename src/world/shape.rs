//! Authored shapes: checking a polygon, and rounding its corners into chords.

use super::edge::{Bend, Edge};
use super::grid::Grid;
use super::thing::{PLAIN_ONE_WAY_TILES, PLAIN_TILES};
use super::tolerance::{CHORD_ERROR, MOST_EDGES, TOUCH};
use super::vector::{Bounds, Vector};
use std::f64::consts::PI;

/// Radians from one chord to the next.
const COARSEST_TURN: f64 = PI / 32.0;
const FINEST_TURN: f64 = PI / 256.0;
/// A polygon with fewer sides is searched for crossings without an index, which would cost more.
const FEWEST_INDEXED_SIDES: usize = 64;

/// A polygon's point, and the radius that rounds it (0 for a sharp one).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub point: Vector,
    pub radius: f64,
}

/// Why a polygon was refused.
#[derive(Debug)]
pub(crate) struct Flaw {
    /// The authored point to blame, if there is one.
    pub corner: Option<usize>,
    pub message: String,
    pub help: &'static str,
}

/// A clockwise ring of points.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub points: Vec<Vector>,
    /// For the side that starts at each point. Empty when no corner is rounded.
    sides: Vec<Side>,
}

#[derive(Clone, Copy, Debug)]
enum Side {
    Plain,
    JoinsCurve,
    Chord(Bend),
}

/// One outline of a solid or one-way thing.
#[derive(Clone, Debug)]
pub(crate) struct Solid {
    pub outline: Outline,
    pub one_way: bool,
    pub thing: u32,
}

impl Solid {
    /// A part of the plain tiles.
    pub fn fixed(outline: Outline, one_way: bool) -> Self {
        let thing = if one_way {
            PLAIN_ONE_WAY_TILES
        } else {
            PLAIN_TILES
        };
        Self {
            outline,
            one_way,
            thing,
        }
    }

    /// Its edges, with the bends that they refer to added to `bends`. A one-way has only its tops.
    pub(super) fn edges(&self, bends: &mut Vec<Bend>) -> Vec<Edge> {
        let ring: Vec<Edge> = self
            .outline
            .segments()
            .map(|(start, end)| Edge::new(start, end))
            .collect();
        let mut edges = Vec::with_capacity(ring.len());
        for (index, mut edge) in ring
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, edge)| !self.one_way || edge.normal.y > 0.0)
        {
            let side = self
                .outline
                .sides
                .get(index)
                .copied()
                .unwrap_or(Side::Plain);
            if let Side::Chord(bend) = side {
                edge.bend = Some(bends.len() as u32);
                bends.push(bend);
            }
            let above = ring[(index
                + if edge.normal.x < 0.0 {
                    1
                } else {
                    ring.len() - 1
                })
                % ring.len()];
            edge.rises_on = above.normal.y > 0.0 && above.normal.x * edge.normal.x > 0.0;
            edge.rideable = !matches!(side, Side::Plain);
            edge.one_way = self.one_way;
            edge.thing = self.thing;
            edges.push(edge);
        }
        edges
    }
}

impl Outline {
    pub fn rectangle(bounds: Bounds) -> Self {
        Self {
            points: bounds.corners().to_vec(),
            sides: Vec::new(),
        }
    }

    /// Any ring of points, unchecked, in either winding. `None` if it encloses nothing.
    pub fn ring(mut points: Vec<Vector>) -> Option<Self> {
        points.dedup();
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let area = signed_area(&points);
        if area > 0.0 {
            points.reverse();
        }
        (area.abs() > TOUCH).then_some(Self {
            points,
            sides: Vec::new(),
        })
    }

    /// A simple polygon in either winding, with its corners rounded.
    pub fn polygon(authored: &[Corner]) -> Result<Self, Flaw> {
        let mut corners: Vec<(usize, Corner)> = authored.iter().copied().enumerate().collect();
        corners.dedup_by_key(|(_, corner)| corner.point);
        if corners.len() > 1 && corners[0].1.point == corners[corners.len() - 1].1.point {
            corners.pop();
        }
        let points: Vec<Vector> = corners.iter().map(|(_, corner)| corner.point).collect();
        let in_line = points.len() < 3
            || points.iter().all(|&point| {
                (point - points[0])
                    .cross(points[points.len() - 1] - points[0])
                    .abs()
                    <= TOUCH
            });
        if in_line {
            let help = "give it at least three points that are not in one line";
            return Err(Flaw {
                corner: None,
                message: "the polygon has no area".into(),
                help,
            });
        }
        if let Some(index) = first_crossing(&points) {
            let Vector { x, y } = points[index];
            let message =
                format!("the polygon crosses itself, on the side that starts at [{x}, {y}]");
            return Err(Flaw {
                corner: Some(corners[index].0),
                message,
                help: "list the points in order round the outline",
            });
        }
        if signed_area(&points) > 0.0 {
            corners.reverse();
        }
        let outline = round_corners(&corners)?;
        if !outline.sides.is_empty() && first_crossing(&outline.points).is_some() {
            let message =
                "a radius doesn't fit: its curve crosses another side of the polygon".into();
            return Err(Flaw {
                corner: None,
                message,
                help: "make the radius smaller or the shape thicker",
            });
        }
        Ok(outline)
    }

    /// The same outline upside down. It is reversed too, to stay clockwise.
    pub(super) fn mirrored(&self) -> Self {
        let turned = |side: &Side| match *side {
            Side::Chord(Bend {
                curvature,
                normals: [first, last],
            }) => Side::Chord(Bend {
                curvature,
                normals: [last.mirrored(), first.mirrored()],
            }),
            other => other,
        };
        let mut sides: Vec<Side> = self.sides.iter().rev().map(turned).collect();
        // Each side now starts at the point at which it used to end.
        sides.rotate_left(self.sides.len().min(1));
        Self {
            points: self
                .points
                .iter()
                .rev()
                .map(|point| point.mirrored())
                .collect(),
            sides,
        }
    }

    pub fn segments(&self) -> impl Iterator<Item = (Vector, Vector)> {
        self.points
            .iter()
            .zip(self.points.iter().cycle().skip(1))
            .map(|(&start, &end)| (start, end))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.points.iter().copied())
    }

    pub fn contains(&self, point: Vector) -> bool {
        let crosses = |(start, end): &(Vector, Vector)| {
            (start.y > point.y) != (end.y > point.y)
                && point.x < start.x + (point.y - start.y) / (end.y - start.y) * (end.x - start.x)
        };
        self.segments().filter(crosses).count() % 2 == 1
    }
}

fn signed_area(points: &[Vector]) -> f64 {
    points
        .windows(2)
        .map(|pair| (pair[0] - points[0]).cross(pair[1] - points[0]))
        .sum::<f64>()
        / 2.0
}

/// The first side that meets another anywhere but at the point they share.
fn first_crossing(points: &[Vector]) -> Option<usize> {
    let count = points.len();
    let side = |index: usize| (points[index], points[(index + 1) % count]);
    let bounds: Vec<Bounds> = (0..count)
        .map(side)
        .map(|(start, end)| Bounds::between(start, end))
        .collect();
    let grid = (count > FEWEST_INDEXED_SIDES).then(|| Grid::new(&bounds));
    (0..count).find(|&index| {
        let (start, end) = side(index);
        let onward = side((index + 1) % count).1 - end;
        let doubles_back = (end - start).cross(onward) == 0.0 && (end - start).dot(onward) < 0.0;
        let meets = |other: usize| {
            let (from, to) = side(other);
            other > index + 1
                && (other + 1) % count != index
                && bounds[index].meets(bounds[other])
                && (end - start).cross(from - start) * (end - start).cross(to - start) <= 0.0
                && (to - from).cross(start - from) * (to - from).cross(end - from) <= 0.0
        };
        doubles_back
            || match &grid {
                Some(grid) => grid
                    .list(bounds[index])
                    .into_iter()
                    .any(|other| meets(other as usize)),
                None => (0..count).any(meets),
            }
    })
}

fn round_corners(corners: &[(usize, Corner)]) -> Result<Outline, Flaw> {
    let count = corners.len();
    let point = |index: usize| corners[index % count].1.point;
    let heading = |index: usize| (point(index + 1) - point(index)).unit();
    // How much of each neighbouring side a corner's curve takes: radius x tan(turn / 2).
    let reach = |index: usize| {
        let before = heading(index + count - 1);
        let after = heading(index);
        let radius = corners[index % count].1.radius;
        if radius > 0.0 {
            radius * before.cross(after).abs() / (1.0 + before.dot(after))
        } else {
            0.0
        }
    };
    let mut ring: Vec<(Vector, Side)> = Vec::new();
    for index in 0..count {
        let length = (point(index + 1) - point(index)).length();
        let needed = reach(index) + reach(index + 1);
        if needed > length + TOUCH {
            let (authored, corner) = corners[if reach(index) >= reach(index + 1) {
                index
            } else {
                (index + 1) % count
            }];
            let message = format!(
                "the radius {} doesn't fit: rounding needs {needed:.2} px of a side that is {length:.2} px long",
                corner.radius
            );
            return Err(Flaw {
                corner: Some(authored),
                message,
                help: "make the radius smaller or the side longer",
            });
        }
        let before = heading(index + count - 1);
        let after = heading(index);
        if reach(index) > TOUCH {
            push_chords(
                &mut ring,
                point(index) - before * reach(index),
                before,
                after,
                corners[index].1.radius,
            );
        }
        if ring.len() > MOST_EDGES {
            let message = format!("rounding gives the polygon more than {MOST_EDGES} edges");
            return Err(Flaw {
                corner: None,
                message,
                help: "round fewer of its corners",
            });
        }
        // A side that the curves use up leaves nothing behind: their ends keep its direction.
        if length - needed > TOUCH || needed == 0.0 {
            ring.push((
                point(index) + after * reach(index),
                if needed > TOUCH {
                    Side::JoinsCurve
                } else {
                    Side::Plain
                },
            ));
        }
    }
    let (points, mut sides): (Vec<Vector>, Vec<Side>) = ring.into_iter().unzip();
    if sides.iter().all(|side| matches!(side, Side::Plain)) {
        sides = Vec::new();
    }
    Ok(Outline { points, sides })
}

fn push_chords(
    ring: &mut Vec<(Vector, Side)>,
    start: Vector,
    before: Vector,
    after: Vector,
    radius: f64,
) {
    // On a clockwise outline, a turn to the left is a bowl.
    let turn = libm::atan2(before.cross(after), before.dot(after));
    let signed_radius = radius.copysign(turn);
    let step = (8.0 * CHORD_ERROR / radius)
        .sqrt()
        .clamp(FINEST_TURN, COARSEST_TURN);
    let chords = (turn.abs() / step - 1e-9).ceil().max(1.0) as usize;
    // The end normals are exact, because a lip a degree off vertical throws a rider out of the
    // pipe.
    let normal = |index: usize| match index {
        0 => before.normal(),
        _ if index == chords => after.normal(),
        _ => before.normal().rotated(turn * index as f64 / chords as f64),
    };
    for index in 0..chords {
        let bend = Bend {
            curvature: 1.0 / signed_radius,
            normals: [normal(index), normal(index + 1)],
        };
        ring.push((
            start + (normal(0) - normal(index)) * signed_radius,
            Side::Chord(bend),
        ));
    }
}
