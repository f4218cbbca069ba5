//! One edge against one box.
//!
//! An edge inflated by the box is a convex figure with at most six sides, and the box is then a
//! point. A hit counts only if the point would get deeper than the slack behind every side at
//! once. Grazing a seam never does, so nothing snags, and no motion into a solid can avoid it.

use super::thing::PLAIN_TILES;
use super::tolerance::{ARRIVAL, SLACK_X, SLACK_Y, TOUCH};
use super::vector::{Bounds, Vector};
use serde::{Deserialize, Serialize};

/// A character's box. `position` is its bottom centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    pub position: Vector,
    pub half_width: f64,
    pub height: f64,
}

impl Hull {
    #[inline]
    pub fn filling(bounds: Bounds) -> Self {
        Self {
            position: Vector::new(bounds.centre().x, bounds.min.y),
            half_width: bounds.size().x * 0.5,
            height: bounds.size().y,
        }
    }

    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        Bounds {
            min: self.position - Vector::new(self.half_width, 0.0),
            max: self.position + Vector::new(self.half_width, self.height),
        }
    }

    /// All that the box touches during a move.
    #[inline(always)]
    pub fn swept(self, motion: Vector) -> Bounds {
        let Bounds { min, max } = self.bounds().grown(TOUCH);
        let way = Bounds::between(Vector::ZERO, motion);
        Bounds {
            min: min + way.min,
            max: max + way.max,
        }
    }

    /// The same box in the level turned upside down.
    pub fn mirrored(self) -> Self {
        Self {
            position: Vector::new(self.position.x, -(self.position.y + self.height)),
            ..self
        }
    }

    #[inline]
    pub fn shifted(self, by: Vector) -> Self {
        Self {
            position: self.position + by,
            ..self
        }
    }

    /// The position at which the box rests on `point` from the side `normal`. Where it rests with a
    /// whole side, this is the furthest such position in the direction `along`.
    #[inline]
    pub fn resting_on(self, point: Vector, normal: Vector, along: Vector) -> Vector {
        let sideways = if normal.x == 0.0 { along.x } else { normal.x };
        let upwards = if normal.y == 0.0 { along.y } else { normal.y };
        point
            + Vector::new(
                self.half_width.copysign(sideways),
                if upwards < 0.0 { -self.height } else { 0.0 },
            )
    }
}

/// The curve that a chord stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bend {
    /// 1 / radius. Positive in a bowl and negative on a crest.
    pub curvature: f64,
    /// The true normals at the chord's two ends.
    pub normals: [Vector; 2],
}

/// One side of a solid. It runs from `start` to `end` along `normal.tangent()`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub start: Vector,
    pub end: Vector,
    pub normal: Vector,
    pub platform: Option<u32>,
    /// Edges of unmarked shapes are welded together, and then count as the plain tiles'.
    pub thing: u32,
    /// An index into the level's bends.
    pub bend: Option<u32>,
    pub one_way: bool,
    /// A rounded corner or a face that joins one, which momentum can ride at any angle.
    pub rideable: bool,
    /// On a one-way slope: the surface rises on past the top end, so that end is no foothold.
    pub rises_on: bool,
}

/// A side of an inflated edge: the edge's own, or the flat cap where the box rests on one end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Face {
    pub edge: u32,
    pub normal: Vector,
}

/// Where a move first meets an edge.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// The share of the move before the touch.
    pub fraction: f64,
    /// When the slack would be used up.
    /// This orders hits, and puts a buried corner behind the face that hides it.
    pub order: f64,
    pub normal: Vector,
}

impl Edge {
    pub fn new(start: Vector, end: Vector) -> Self {
        let normal = (end - start).unit().normal();
        Self {
            start,
            end,
            normal,
            platform: None,
            thing: PLAIN_TILES,
            bend: None,
            one_way: false,
            rideable: false,
            rises_on: false,
        }
    }

    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        Bounds::between(self.start, self.end)
    }

    /// The same side of another box.
    #[inline]
    pub(super) fn fitted(&self, Bounds { min, max }: Bounds) -> Self {
        let corner = |way: Vector| {
            let x = if way.x < 0.0 { min.x } else { max.x };
            Vector::new(x, if way.y < 0.0 { min.y } else { max.y })
        };
        let along = self.normal.tangent();
        Self {
            start: corner(self.normal - along),
            end: corner(self.normal + along),
            ..*self
        }
    }

    #[inline]
    pub fn is_slanted(&self) -> bool {
        self.normal.x != 0.0 && self.normal.y != 0.0
    }

    /// The end of the face with this normal, going `along` it.
    #[inline]
    pub fn face_end(&self, hull: Hull, normal: Vector, along: Vector) -> Vector {
        let towards = if normal == self.normal { along } else { normal };
        let point = if (self.end - self.start).dot(towards) > 0.0 {
            self.end
        } else {
            self.start
        };
        hull.resting_on(point, normal, along)
    }

    /// Whether a box can be stopped by, or rest on, the side with this normal.
    #[inline]
    pub fn has_face(&self, normal: Vector) -> bool {
        !self.one_way || normal == self.normal || (normal == Vector::UP && !self.rises_on)
    }

    /// Each side's normal, and how far outside it the box is. `visit` returns false to stop.
    #[inline(always)]
    fn all_sides(&self, hull: Hull, mut visit: impl FnMut(Vector, f64) -> bool) -> bool {
        let Bounds { min, max } = self.bounds();
        let Hull {
            position,
            half_width,
            height,
        } = hull;
        let slanted =
            |normal: Vector| normal.dot(position - hull.resting_on(self.start, normal, normal));
        visit(Vector::UP, position.y - max.y)
            && visit(Vector::LEFT, min.x - half_width - position.x)
            && visit(Vector::RIGHT, position.x - (max.x + half_width))
            && visit(Vector::DOWN, min.y - height - position.y)
            && (!self.is_slanted()
                || (visit(self.normal, slanted(self.normal))
                    && visit(-self.normal, slanted(-self.normal))))
    }

    /// The side by which the box could leave soonest, and how deep it is. `None` without overlap.
    pub fn overlap(&self, hull: Hull) -> Option<(Vector, f64)> {
        let mut nearest = (Vector::UP, f64::INFINITY);
        let inside = self.all_sides(hull, |normal, distance| {
            if -distance < nearest.1 {
                nearest = (normal, -distance);
            }
            distance + slack(normal) < 0.0
        });
        inside.then_some(nearest)
    }

    /// How far an overlapping box must go in `direction` to be clear.
    pub fn escape(&self, hull: Hull, direction: Vector) -> f64 {
        let mut least = f64::INFINITY;
        self.all_sides(hull, |normal, distance| {
            if normal.dot(direction) > 0.0 {
                least = least.min(-distance / normal.dot(direction));
            }
            true
        });
        least
    }

    /// The share of `motion` after which the box first overlaps this edge, from whichever side.
    pub(super) fn crossing(&self, hull: Hull, motion: Vector) -> Option<f64> {
        let mut enter = 0.0f64;
        let mut exit = 1.0f64;
        let possible = self.all_sides(hull, |normal, distance| {
            let gap = distance + SLACK_Y;
            let approach = -normal.dot(motion);
            if approach > 0.0 {
                enter = enter.max(gap / approach);
            } else if approach < 0.0 {
                exit = exit.min(gap / approach);
            }
            approach != 0.0 || gap < 0.0
        });
        (possible && enter < exit).then_some(enter)
    }

    /// The share of `motion` after which a point meets this edge's front.
    pub(super) fn ray(&self, origin: Vector, motion: Vector) -> Option<f64> {
        let approach = -self.normal.dot(motion);
        let distance = self.normal.dot(origin - self.start);
        if approach <= 0.0 || distance < -TOUCH || distance > approach + ARRIVAL {
            return None;
        }
        let share = (distance / approach).clamp(0.0, 1.0);
        let point = origin + motion * share;
        self.bounds()
            .grown(TOUCH)
            .meets(Bounds::around([point]))
            .then_some(share)
    }

    /// A box can only enter a closed outline through an edge that faces it.
    /// A one-way slope also has its flat cap.
    #[inline]
    fn faces(&self, motion: Vector) -> bool {
        (motion.dot(self.normal) < 0.0) | (self.one_way & (motion.y < 0.0))
    }

    #[inline]
    pub(super) fn sweep(&self, hull: Hull, motion: Vector) -> Option<Contact> {
        if !self.faces(motion) {
            return None;
        }
        let mut contact = Contact {
            fraction: 0.0,
            order: -1.0,
            normal: Vector::UP,
        };
        let mut exit = f64::INFINITY;
        let possible = self.all_sides(hull, |normal, distance| {
            let gap = distance + slack(normal);
            let approach = -normal.dot(motion);
            if gap < 0.0 {
                if approach < 0.0 {
                    exit = exit.min(gap / approach);
                }
                return true;
            }
            if approach <= 0.0 || distance - ARRIVAL > approach {
                return false;
            }
            contact.fraction = contact.fraction.max(distance / approach);
            if gap / approach > contact.order {
                contact.order = gap / approach;
                contact.normal = normal;
            }
            true
        });
        if !possible || contact.order >= exit {
            return None;
        }
        if contact.order < 0.0 {
            // Rounding has left the box just past the slack: it may leave, but go no deeper.
            let (normal, _) = self.overlap(hull).filter(|_| !self.one_way)?;
            return (motion.dot(normal) < -ARRIVAL).then_some(Contact {
                fraction: 0.0,
                order: 0.0,
                normal,
            });
        }
        contact.fraction = contact.fraction.min(1.0);
        self.has_face(contact.normal).then_some(contact)
    }
}

#[inline(always)]
fn slack(normal: Vector) -> f64 {
    normal.x.abs() * SLACK_X + normal.y.abs() * SLACK_Y
}
