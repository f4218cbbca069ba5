//! Questions about a level during one tick: what does a box hit, rest on or overlap?

use super::edge::{Bend, Contact, Edge, Face, Hull};
use super::geometry::{Geometry, Platform};
use super::level::{Moment, Surroundings};
use super::passing::{self, Passing};
use super::switch_set::SwitchSet;
use super::switches::Switches;
use super::thing::Movement;
use super::tolerance::{IN_STEP, NUDGE, TOUCH};
use super::vector::{Bounds, Vector};

/// A stretch of the tick, from 0 at its start to 1 at its end.
/// Platforms move straight within a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub from: f64,
    pub to: f64,
}

impl Span {
    pub const WHOLE: Self = Self { from: 0.0, to: 1.0 };
    /// No time passes, so platforms stand still.
    #[inline]
    pub fn instant(clock: f64) -> Self {
        Self {
            from: clock,
            to: clock,
        }
    }

    #[inline]
    pub fn at(self, share: f64) -> f64 {
        if share >= 1.0 {
            self.to
        } else {
            self.from + (self.to - self.from) * share
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// The share of the move before the touch.
    pub fraction: f64,
    pub face: Face,
}

/// A level during one tick, with its switches set one way.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub geometry: &'a Geometry,
    pub(super) switches: &'a Switches,
    pub(super) surroundings: Option<&'a Surroundings>,
    passing: &'a Passing,
    tick: u64,
    pub(super) rate: f64,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(moment: Moment<'a>, rate: f64, switches: &'a Switches) -> Self {
        Self {
            geometry: &moment.level.geometry,
            switches,
            surroundings: moment.surroundings,
            passing: &passing::NOTHING,
            tick: moment.tick,
            rate,
        }
    }

    #[inline(always)]
    pub fn with_switches(self, switches: &'a Switches) -> Self {
        Self { switches, ..self }
    }

    /// As a character has it that goes through these things.
    #[inline(always)]
    pub fn with_passing(self, passing: &'a Passing) -> Self {
        Self { passing, ..self }
    }

    /// Whether a thing is on, and is not being passed through.
    #[inline]
    pub fn is_felt(&self, thing: u32) -> bool {
        self.is_on(thing) && !self.passing.covers(&self.geometry.things, thing)
    }

    /// Calls `visit` with each fixed edge that meets `area`, and perhaps with others.
    #[inline(always)]
    fn fixed_edges_near(&self, area: Bounds, mut visit: impl FnMut(u32, &'a Edge)) {
        let geometry = self.geometry;
        let (grid, edges, first) = if self.passing.opens_fixed {
            let parts = geometry.parts();
            (&parts.grid, &parts.edges, geometry.edges.len() as u32)
        } else {
            (&geometry.edge_grid, &geometry.edges, 0)
        };
        grid.near(area, |index| {
            let edge = &edges[index as usize];
            if !self.passing.covers(&geometry.things, edge.thing) {
                visit(first + index, edge);
            }
        });
    }

    /// As an upturned character has it, if `upside_down`.
    #[inline(always)]
    pub fn turned(self, upside_down: bool) -> Self {
        if upside_down {
            Self {
                geometry: self.geometry.mirror(),
                ..self
            }
        } else {
            self
        }
    }

    #[inline]
    pub fn is_on(&self, thing: u32) -> bool {
        self.is_on_with(thing, &self.switches.flipped)
    }

    #[inline]
    pub fn is_on_with(&self, thing: u32, flipped: &SwitchSet) -> bool {
        let record = &self.geometry.things[thing];
        record
            .switch
            .is_none_or(|switch| record.definition.switch != Some(flipped.has(switch)))
    }

    /// Where a thing is, `clock` of the way through the tick.
    #[inline]
    pub fn thing_offset(&self, thing: u32, clock: f64) -> Vector {
        let record = &self.geometry.things[thing];
        let [start, end] = match &record.definition.movement {
            Movement::Still => return Vector::ZERO,
            Movement::Path(path) => {
                [self.tick, self.tick.wrapping_add(1)].map(|tick| path.offset(tick, self.rate))
            }
            Movement::Driven => {
                let driven = self.surroundings.zip(record.driver);
                let offsets = driven.and_then(|(all, driver)| all.driven.get(driver as usize));
                offsets.copied().unwrap_or_default()
            }
        };
        let offset = start.towards(end, clock);
        if self.geometry.is_mirrored {
            offset.mirrored()
        } else {
            offset
        }
    }

    pub fn thing_velocity(&self, thing: u32) -> Vector {
        (self.thing_offset(thing, 1.0) - self.thing_offset(thing, 0.0)) * self.rate
    }

    #[inline]
    pub fn edge(&self, face: Face) -> &'a Edge {
        self.geometry.edge(face.edge).expect("a face of this level")
    }

    /// The curve that a face stands for. The cap on a chord's end is flat.
    #[inline]
    pub fn bend(&self, face: Face) -> Option<&'a Bend> {
        let edge = self.edge(face);
        edge.bend
            .filter(|_| face.normal == edge.normal)
            .map(|index| &self.geometry.bends[index as usize])
    }

    /// Where a platform is, `clock` of the way through the tick. Fixed ground has no offset.
    #[inline]
    pub fn offset(&self, platform: Option<u32>, clock: f64) -> Vector {
        platform.map_or(Vector::ZERO, |platform| {
            self.thing_offset(self.geometry.platforms[platform as usize].thing, clock)
        })
    }

    /// How far a face moves in a span.
    #[inline]
    pub fn travel(&self, face: Face, span: Span) -> Vector {
        let platform = self.edge(face).platform;
        self.offset(platform, span.to) - self.offset(platform, span.from)
    }

    /// Of a face's surface: its platform's velocity, and its belt's.
    #[inline]
    pub fn velocity(&self, face: Face) -> Vector {
        let own = self.travel(face, Span::WHOLE) * self.rate;
        match self.belt(face) {
            0.0 => own,
            belt => own + face.normal.tangent() * belt,
        }
    }

    pub fn moves(&self, face: Face) -> bool {
        self.geometry.things[self.edge(face).thing]
            .definition
            .moves()
    }

    /// The speed at which a face carries whoever stands on it along itself.
    #[inline]
    pub fn belt(&self, face: Face) -> f64 {
        if face.normal.y <= 0.0 {
            return 0.0;
        }
        self.geometry.things[self.edge(face).thing].definition.belt
    }

    /// Calls `visit` with each platform that is on and may get to `area`.
    #[inline]
    pub(super) fn platforms_near(&self, area: Bounds, mut visit: impl FnMut(u32, &'a Platform)) {
        self.geometry.platform_grid.near(area, |index| {
            let platform = &self.geometry.platforms[index as usize];
            if self.is_felt(platform.thing) {
                visit(index, platform);
            }
        });
    }

    pub fn has_platforms_near(self, area: Bounds) -> bool {
        let mut any = false;
        self.geometry
            .platform_grid
            .near(area.grown(NUDGE), |_| any = true);
        any
    }

    /// True only if a sweep would hit nothing, and no platform or zone is near.
    /// It is much cheaper than the sweep.
    #[inline(always)]
    pub fn is_clear(&self, hull: Hull, motion: Vector) -> bool {
        !self.passing.opens_fixed && self.geometry.clearance.is_clear(hull.swept(motion), motion)
    }

    /// The last position on a face, going `along` it.
    #[inline]
    pub fn face_end(&self, face: Face, hull: Hull, along: Vector, clock: f64) -> Vector {
        let edge = self.edge(face);
        edge.face_end(hull, face.normal, along) + self.offset(edge.platform, clock)
    }

    /// The box's position with the rounding against this face taken out: exact on an axis face.
    #[inline]
    pub fn flush(&self, face: Face, hull: Hull, clock: f64) -> Vector {
        let normal = face.normal;
        let position = hull.position;
        let anchor = self.face_end(face, hull, normal.tangent(), clock);
        let distance = normal.dot(position - anchor);
        match normal {
            _ if distance.abs() > TOUCH => position,
            Vector { x: 0.0, .. } => Vector::new(position.x, anchor.y),
            Vector { y: 0.0, .. } => Vector::new(anchor.x, position.y),
            _ => position - normal * distance,
        }
    }

    /// The first face that the box meets on its way, with platforms swept in relative motion.
    #[inline]
    pub fn sweep(&self, hull: Hull, motion: Vector, span: Span) -> Option<Hit> {
        self.sweep_where(hull, motion, span, |_| true)
    }

    #[inline]
    pub fn sweep_where(
        &self,
        hull: Hull,
        motion: Vector,
        span: Span,
        counts: impl Fn(&Edge) -> bool,
    ) -> Option<Hit> {
        if self.is_clear(hull, motion) {
            None
        } else {
            self.first_hit(hull, motion, span, counts)
        }
    }

    fn first_hit(
        &self,
        hull: Hull,
        motion: Vector,
        span: Span,
        counts: impl Fn(&Edge) -> bool,
    ) -> Option<Hit> {
        let geometry = self.geometry;

        let mut first: Option<(Contact, u32, Vector)> = None;
        let mut try_edge = |index: u32, edge: &Edge, hull: Hull, motion: Vector| {
            let Some(contact) = edge.sweep(hull, motion).filter(|_| counts(edge)) else {
                return;
            };
            // Ties go to the floor, to an edge's own face, and then to the underside of a point.
            // The index comes last, as a mirror changes it.
            let rank = |(contact, index, normal): (Contact, u32, Vector)| {
                (
                    contact.order,
                    -contact.normal.y,
                    normal != contact.normal,
                    normal.y,
                    index,
                )
            };
            let found = (contact, index, edge.normal);
            if first.is_none_or(|best| rank(found) < rank(best)) {
                first = Some(found);
            }
        };
        let area = hull.swept(motion);
        self.fixed_edges_near(area, |index, edge| try_edge(index, edge, hull, motion));
        if !geometry.platform_grid.is_empty() {
            self.platforms_near(area, |index, platform| {
                let offset = self.offset(Some(index), span.from);
                let Vector { x, y } = motion - (self.offset(Some(index), span.to) - offset);
                let [x, y] = [x, y].map(|part| if part.abs() < IN_STEP { 0.0 } else { part });
                let hull = hull.shifted(-offset);
                let motion = Vector::new(x, y);
                if platform.bounds.meets(hull.swept(motion)) {
                    platform.edges.clone().for_each(|index| {
                        try_edge(index, &geometry.edges[index as usize], hull, motion)
                    });
                }
            });
        }
        first.map(|(contact, edge, _)| Hit {
            fraction: contact.fraction,
            face: Face {
                edge,
                normal: contact.normal,
            },
        })
    }

    /// Calls `visit` with each edge near the box, and the box as that edge sees it.
    pub(super) fn edges_near(
        &self,
        hull: Hull,
        clock: f64,
        mut visit: impl FnMut(u32, &'a Edge, Hull),
    ) {
        let geometry = self.geometry;
        let area = hull.bounds().grown(NUDGE);
        self.fixed_edges_near(area, |index, edge| visit(index, edge, hull));
        self.platforms_near(area, |index, platform| {
            let hull = hull.shifted(-self.offset(Some(index), clock));
            if platform.bounds.meets(hull.bounds().grown(NUDGE)) {
                platform
                    .edges
                    .clone()
                    .for_each(|index| visit(index, &geometry.edges[index as usize], hull));
            }
        });
    }

    /// Of the faces that the box rests on, the one that `score` likes best. `score` also gets the
    /// distances to the face's left and right ends, and returns `None` to refuse a face.
    pub fn best_face(
        &self,
        hull: Hull,
        clock: f64,
        score: impl Fn(Face, [f64; 2]) -> Option<f64>,
    ) -> Option<Face> {
        let mut best: Option<((f64, bool, u32), Face)> = None;
        self.edges_near(hull, clock, |index, edge, hull| {
            let normals = [
                edge.normal,
                Vector::UP,
                Vector::LEFT,
                Vector::RIGHT,
                Vector::DOWN,
            ];
            for &normal in &normals[..if edge.rideable { 5 } else { 2 }] {
                let along = normal.tangent();
                let [left, right] =
                    [-along, along].map(|way| edge.face_end(hull, normal, way) - hull.position);
                let room = [-left.dot(along), right.dot(along)];
                let faces_out = normal.dot(edge.normal) > 0.0 && edge.has_face(normal);
                if !faces_out
                    || normal.dot(right).abs() > TOUCH
                    || room[0] < -TOUCH
                    || room[1] < -TOUCH
                {
                    continue;
                }
                let face = Face {
                    edge: index,
                    normal,
                };
                let Some(score) = score(face, room) else {
                    continue;
                };
                let rank = (score, normal == edge.normal, u32::MAX - index);
                if best.is_none_or(|(other, _)| rank > other) {
                    best = Some((rank, face));
                }
            }
        });
        best.map(|(_, face)| face)
    }

    /// How far the box must go in `direction` to be clear of every solid, if that is under `limit`.
    pub fn way_out(&self, hull: Hull, direction: Vector, limit: f64, clock: f64) -> Option<f64> {
        let mut distance = 0.0;
        while distance < limit {
            let moved = hull.shifted(direction * distance);
            let mut further = 0.0f64;
            self.edges_near(moved, clock, |_, edge, moved| {
                if !edge.one_way && edge.overlap(moved).is_some() {
                    further = further.max(edge.escape(moved, direction));
                }
            });
            if further == 0.0 {
                return (!self.is_solid(moved.bounds().centre(), clock)).then_some(distance);
            }
            distance += further;
        }
        None
    }

    /// Whether the box is clear of every solid.
    pub fn has_room(&self, hull: Hull, clock: f64) -> bool {
        self.way_out(hull, Vector::UP, f64::MIN_POSITIVE, clock)
            .is_some()
    }

    pub fn is_solid(&self, point: Vector, clock: f64) -> bool {
        self.solid_holding(point, clock).is_some()
    }

    /// A solid thing that has this point inside it.
    pub fn solid_holding(&self, point: Vector, clock: f64) -> Option<u32> {
        let area = Bounds::around([point]);
        let mut found = None;
        let mut try_shape = |index: usize, point| {
            let shape = &self.geometry.shapes[index];
            if !shape.one_way && shape.outline.contains(point) && self.is_felt(shape.thing) {
                found = found.max(Some(shape.thing));
            }
        };
        self.geometry
            .shape_grid
            .near(area, |index| try_shape(index as usize, point));
        self.platforms_near(area, |index, platform| {
            let point = point - self.offset(Some(index), clock);
            platform
                .shapes
                .clone()
                .for_each(|index| try_shape(index, point));
        });
        found
    }
}
