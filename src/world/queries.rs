//! Finding things: the zones that a box overlaps, the shapes that it touches, and what a ray meets.

use super::edge::{Face, Hull};
use super::scene::{Hit, Scene, Span};
use super::surroundings::Place;
use super::thing::{PLAIN_TILES, PLAYER, ThingKind};
use super::tolerance::{NUDGE, TOUCH};
use super::vector::{Bounds, Vector};
use super::zone::Area;

impl<'a> Scene<'a> {
    /// Calls `visit` with each area, on or off, that the box overlaps during `motion`, and the
    /// share of the way at which it does. Areas that move are swept in relative motion.
    #[inline]
    pub fn areas_crossed(
        &self,
        hull: Hull,
        motion: Vector,
        span: Span,
        visit: impl FnMut(&'a Area, f64),
    ) {
        self.areas_crossed_where(hull, motion, span, |_| true, visit);
    }

    /// `areas_crossed` for those that `counts`, which is asked first, as it costs less than a sweep.
    #[inline]
    pub fn areas_crossed_where(
        &self,
        hull: Hull,
        motion: Vector,
        span: Span,
        counts: impl Fn(&Area) -> bool,
        mut visit: impl FnMut(&'a Area, f64),
    ) {
        let zones = &self.geometry.zones;
        let from = hull.bounds();
        let swept = from.union(from.shifted(motion));
        let mut try_area = |area: &'a Area, outline: &Area| {
            if !counts(area) {
                return;
            }
            let start = self.thing_offset(area.thing, span.from);
            let travel = match span.to == span.from {
                true => Vector::ZERO,
                false => self.thing_offset(area.thing, span.to) - start,
            };
            if let Some(share) = outline.entry(hull.shifted(-start), motion - travel) {
                visit(area, share);
            }
        };
        zones.grid.near(swept, |index| {
            let area = &zones.areas[index as usize];
            try_area(area, area);
        });
        if !self.surroundings.may_obstruct(swept) {
            return;
        }
        self.surroundings.near(swept, |_, place| {
            if place.thing == self.viewer || self.comes_later(place, from, span) {
                return;
            }
            for area in &zones.areas[self.geometry.things[place.thing].areas.clone()] {
                match place.is_character {
                    true => try_area(
                        area,
                        &Area {
                            bounds: place.bounds,
                            polygon: None,
                            ..*area
                        },
                    ),
                    false => try_area(area, area),
                }
            }
        });
    }

    /// Whether a character has yet to get to where a box at `from` would meet it during `span`.
    fn comes_later(&self, place: &Place, from: Bounds, span: Span) -> bool {
        if span.to == 0.0 {
            return place.left.is_some_and(|left| !left.meets(from));
        }
        // Of two things, the one that moves second knows both paths, and tells the first.
        let viewer = self.geometry.things.records.get(self.viewer as usize);
        let moves_first = viewer
            .is_some_and(|viewer| !viewer.definition.kind.is_zone() || self.viewer < place.thing);
        place.is_character && span.from != span.to && moves_first
    }

    /// Of the zones that are on, that the box overlaps and that `counts`, the one written first.
    pub fn zone_at(&self, hull: Hull, clock: f64, counts: impl Fn(&Area) -> bool) -> Option<u32> {
        let mut first: Option<u32> = None;
        self.areas_crossed_where(
            hull,
            Vector::ZERO,
            Span::instant(clock),
            counts,
            |area, _| {
                if self.is_felt(area.thing) && first.is_none_or(|first| area.thing < first) {
                    first = Some(area.thing);
                }
            },
        );
        first
    }

    /// Whether the box overlaps any area of the zone with this index.
    pub fn is_in_zone(&self, zone: u32, hull: Hull, clock: f64) -> bool {
        self.zone_at(hull, clock, |area| area.zone == zone)
            .is_some()
    }

    /// Where a thing is, in the level's own frame.
    pub fn thing_bounds(&self, thing: u32, clock: f64) -> Bounds {
        match self.place_of(thing) {
            Some(place) => place.bounds_at(clock),
            None => self.geometry.things[thing]
                .bounds
                .shifted(self.thing_offset(thing, clock)),
        }
    }

    /// Of the things of this name that are on, the one whose centre is nearest and within `range`.
    /// `hazard` and `goal` also stand for every zone of that kind, and `player` for every player.
    pub fn nearest(&self, name: &str, point: Vector, range: f64, clock: f64) -> Option<u32> {
        let things = &self.geometry.things;
        let areas = match name {
            "hazard" | "goal" => &self.geometry.zones.areas[..],
            _ => &[],
        };
        let of_kind = areas
            .iter()
            .map(|area| area.thing)
            .filter(|&thing| things[thing].definition.kind.name() == name);
        let players = (name == PLAYER).then(|| self.other_players());
        things
            .named(name)
            .iter()
            .copied()
            .chain(of_kind)
            .chain(players.into_iter().flatten().map(|place| place.thing))
            .filter(|&thing| thing != self.viewer && self.is_on(thing))
            .map(|thing| {
                (
                    (self.thing_bounds(thing, clock).centre() - point).length(),
                    thing,
                )
            })
            .filter(|&(distance, _)| distance <= range)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, thing)| thing)
    }

    /// The first face that a point meets on its way.
    pub fn ray(&self, origin: Vector, motion: Vector, clock: f64) -> Option<Hit> {
        let way = Bounds::between(origin, origin + motion);
        let cover = Hull {
            position: Vector::new(way.centre().x, way.min.y),
            half_width: way.size().x * 0.5,
            height: way.size().y,
        };
        let mut first: Option<Hit> = None;
        self.edges_near(cover, clock, |index, edge, _| {
            let Some(fraction) = edge.ray(origin - self.offset(edge.platform, clock), motion)
            else {
                return;
            };
            if first.is_none_or(|first| (fraction, index) < (first.fraction, first.face.edge)) {
                let face = Face {
                    edge: index,
                    normal: edge.normal,
                };
                first = Some(Hit { fraction, face });
            }
        });
        first
    }

    /// Calls `visit` with the thing and normal of each face that would stop the box within `reach`.
    pub fn shapes_within(
        &self,
        hull: Hull,
        reach: Vector,
        clock: f64,
        mut visit: impl FnMut(u32, Vector),
    ) {
        let grown = Hull {
            half_width: hull.half_width + reach.x.abs(),
            ..hull
        };
        self.edges_near(grown, clock, |_, edge, seen| {
            let hull = Hull {
                position: seen.position,
                ..hull
            };
            if let Some(contact) = edge.sweep(hull, reach) {
                visit(edge.thing, contact.normal);
            }
        });
    }

    /// The thing to which a face belongs, at the place nearest to `point`.
    pub fn thing_at(&self, face: Face, point: Vector) -> u32 {
        let edge = self.edge(face);
        if edge.thing != PLAIN_TILES || self.geometry.is_part(face.edge) {
            return edge.thing;
        }
        // A welded edge may run over many shapes.
        let place = edge.bounds().nearest(point);
        let around = Bounds::around([place]).grown(NUDGE);
        let mut latest = PLAIN_TILES;
        self.geometry.shape_grid.near(around, |index| {
            let shape = &self.geometry.shapes[index as usize];
            let is_part = |(start, end): (Vector, Vector)| {
                let side = (end - start).unit().normal();
                side.dot(edge.normal) > 1.0 - TOUCH && Bounds::between(start, end).meets(around)
            };
            if shape.one_way == edge.one_way && shape.outline.segments().any(is_part) {
                latest = latest.max(shape.thing);
            }
        });
        latest
    }

    /// A solid that is on, and that the box is inside or reaches into.
    pub fn solid_at(&self, hull: Hull, clock: f64) -> Option<u32> {
        let mut found = None;
        let centre = hull.bounds().centre();
        self.edges_near(hull, clock, |index, edge, hull| {
            if !edge.one_way && edge.overlap(hull).is_some() {
                found = found.max(Some(self.thing_at(
                    Face {
                        edge: index,
                        normal: edge.normal,
                    },
                    centre,
                )));
            }
        });
        found.or_else(|| self.solid_holding(centre, clock))
    }

    /// Whether the box reaches into this platform, be it on or off. A character doesn't count.
    pub fn is_in_platform(&self, thing: u32, hull: Hull, clock: f64) -> bool {
        let record = &self.geometry.things[thing];
        let Some(index) = record
            .platform
            .filter(|_| record.definition.kind == ThingKind::Solid && record.actor.is_none())
        else {
            return false;
        };
        let platform = &self.geometry.platforms[index as usize];
        let hull = hull.shifted(-self.thing_offset(thing, clock));
        let mut edges = platform
            .edges
            .clone()
            .map(|edge| &self.geometry.edges[edge as usize]);
        let mut shapes = self.geometry.shapes[platform.shapes.clone()].iter();
        platform.bounds.meets(hull.bounds())
            && (edges.any(|edge| edge.overlap(hull).is_some())
                || shapes.any(|shape| shape.outline.contains(hull.bounds().centre())))
    }
}
