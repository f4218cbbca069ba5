//! Questions about a level during one tick: what does a box hit, rest on or overlap?

use super::edge::{Bend, Contact, Edge, Face, Hull};
use super::geometry::Geometry;
use super::level::Moment;
use super::passing::{self, Passing};
use super::surroundings::{Place, Surroundings};
use super::switch_set::SwitchSet;
use super::switches::Switches;
use super::thing::{Movement, ThingKind};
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
    pub surroundings: &'a Surroundings,
    /// The thing or player that it is seen by, which is no part of it.
    pub(super) viewer: u32,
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
            viewer: moment.viewer,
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

    /// Turns bounds from the level's frame into the scene's, or back.
    #[inline]
    pub fn oriented(&self, bounds: Bounds) -> Bounds {
        match self.geometry.is_mirrored {
            true => bounds.mirrored(),
            false => bounds,
        }
    }

    #[inline]
    pub fn place_of(&self, thing: u32) -> Option<&'a Place> {
        self.surroundings.place_of(&self.geometry.things, thing)
    }

    #[inline]
    pub fn is_on(&self, thing: u32) -> bool {
        self.is_on_with(thing, &self.switches.flipped)
    }

    #[inline]
    pub fn is_on_with(&self, thing: u32, flipped: &SwitchSet) -> bool {
        let record = &self.geometry.things[thing];
        let is_present = || self.place_of(thing).is_some_and(|place| place.is_present);
        record.is_switched_on(flipped) && (!record.definition.is_character() || is_present())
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
            Movement::Driven | Movement::Character(_) => self
                .place_of(thing)
                .map(|place| place.offsets)
                .unwrap_or_default(),
        };
        let offset = start.towards(end, clock);
        if self.geometry.is_mirrored {
            offset.mirrored()
        } else {
            offset
        }
    }

    /// False for a face of another level, or of a player that has gone.
    #[inline(always)]
    pub fn has_edge(&self, face: Face) -> bool {
        self.find_edge(face.edge).is_some()
    }

    #[inline(always)]
    pub(super) fn find_edge(&self, index: u32) -> Option<&'a Edge> {
        let edge = self.geometry.edge(index);
        edge.or_else(|| self.surroundings.player_edge(index))
    }

    /// A character's edge has the ends of the box in its file, which may have changed size.
    #[inline(always)]
    pub fn edge(&self, face: Face) -> &'a Edge {
        self.find_edge(face.edge).expect("a face of this level")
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
            // A player's platform has the id of its thing.
            let listed = self.geometry.platforms.get(platform as usize);
            self.thing_offset(listed.map_or(platform, |listed| listed.thing), clock)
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

    /// True only if a sweep would hit nothing, and no platform or zone is near.
    /// It is much cheaper than the sweep.
    #[inline(always)]
    pub fn is_clear(&self, hull: Hull, motion: Vector) -> bool {
        let area = hull.swept(motion);
        !self.passing.opens_fixed
            && self.geometry.clearance.is_clear(area, motion)
            && !(self.surroundings.has_obstacles()
                && self
                    .surroundings
                    .obstructs(self.oriented(area).grown(NUDGE), self.viewer))
    }

    /// The last position on a face, going `along` it.
    #[inline]
    pub fn face_end(&self, face: Face, hull: Hull, along: Vector, clock: f64) -> Vector {
        let edge = self.edge(face);
        if edge.platform.is_some() {
            return self.platform_face_end(face, hull, along, clock);
        }
        edge.face_end(hull, face.normal, along) + self.offset(None, clock)
    }

    fn platform_face_end(&self, face: Face, hull: Hull, along: Vector, clock: f64) -> Vector {
        let mut edge = *self.edge(face);
        if let Some(place) = self.place_of(edge.thing).filter(|place| place.is_character) {
            edge = edge.fitted(self.oriented(place.bounds));
        }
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
        if !geometry.platform_grid.is_empty() || self.surroundings.has_obstacles() {
            self.platforms_near(area, |platform| {
                let offset = self.offset(Some(platform.index), span.from);
                let Vector { x, y } =
                    motion - (self.offset(Some(platform.index), span.to) - offset);
                let [x, y] = [x, y].map(|part| if part.abs() < IN_STEP { 0.0 } else { part });
                let hull = hull.shifted(-offset);
                let motion = Vector::new(x, y);
                if platform.bounds.meets(hull.swept(motion)) {
                    self.edges_of(platform, |index, edge| try_edge(index, edge, hull, motion));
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
        mut visit: impl FnMut(u32, &Edge, Hull),
    ) {
        let area = hull.bounds().grown(NUDGE);
        self.fixed_edges_near(area, |index, edge| visit(index, edge, hull));
        self.platforms_near(area, |platform| {
            let hull = hull.shifted(-self.offset(Some(platform.index), clock));
            if platform.bounds.meets(hull.bounds().grown(NUDGE)) {
                self.edges_of(platform, |index, edge| visit(index, edge, hull));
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
        let holder = |index: usize, point| {
            let shape = &self.geometry.shapes[index];
            let holds = !shape.one_way && shape.outline.contains(point);
            (holds && self.is_felt(shape.thing)).then_some(shape.thing)
        };
        let shape_grid = &self.geometry.shape_grid;
        shape_grid.near(area, |index| {
            found = found.max(holder(index as usize, point))
        });
        self.platforms_near(area, |platform| {
            let point = point - self.offset(Some(platform.index), clock);
            if !platform.is_character {
                let shapes = self.geometry.platforms[platform.index as usize]
                    .shapes
                    .clone();
                found = found.max(shapes.filter_map(|index| holder(index, point)).max());
            } else if platform.bounds.meets(Bounds::around([point]))
                && self
                    .place_of(platform.thing)
                    .is_some_and(|place| place.kind == ThingKind::Solid)
            {
                found = found.max(Some(platform.thing));
            }
        });
        found
    }
}
