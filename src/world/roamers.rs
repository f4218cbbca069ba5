//! What one character makes of the roamers round it: which stop it, touch it or are in its way.

use super::edge::{Face, Hull};
use super::scene::Scene;
use super::surroundings::Place;
use super::thing::ThingKind;
use super::tolerance::{ABYSS, SEAM, TOUCH};
use super::vector::{Bounds, Vector};

impl<'a> Scene<'a> {
    /// Whether this is the edge of a thing that is a character, or of a player.
    pub fn is_of_character(&self, face: Face) -> bool {
        self.geometry.things[self.edge(face).thing]
            .definition
            .is_character()
    }

    /// Whether a box is still on a character's face, which may have jumped away or shrunk.
    pub fn rests_on(&self, face: Face, hull: Hull, clock: f64) -> bool {
        let along = face.normal.tangent();
        let [left, right] =
            [-along, along].map(|way| self.face_end(face, hull, way, clock) - hull.position);
        face.normal.dot(right).abs() <= SEAM && left.dot(along) <= SEAM && right.dot(along) >= -SEAM
    }

    /// Of the players other than the viewer that the box overlaps, the first.
    pub fn player_at(&self, hull: Hull, clock: f64) -> Option<u32> {
        let area = hull.bounds().grown(-TOUCH);
        let mut players = self.other_players();
        let found = players.find(|place| place.bounds_at(clock).meets(area));
        found.map(|place| place.thing)
    }

    pub(super) fn other_players(&self) -> impl Iterator<Item = &'a Place> {
        let players = self.surroundings.players().iter();
        players.filter(|place| place.is_present && place.thing != self.viewer)
    }

    /// Whether the viewer is a solid thing, and would have another character inside it in this box.
    /// The box is in the level's frame, and `ignored` is not asked about.
    pub fn would_engulf(&self, hull: Hull, ignored: u32) -> bool {
        let record = self.geometry.things.records.get(self.viewer as usize);
        if record.is_none_or(|record| record.definition.kind != ThingKind::Solid) {
            return false;
        }
        let area = hull.bounds().grown(-TOUCH);
        let mut any = false;
        self.surroundings.near(area, |_, place| {
            any |= place.is_character
                && ![self.viewer, ignored].contains(&place.thing)
                && place.bounds_at(1.0).meets(area);
        });
        any
    }

    /// Whether any character but the viewer is in this platform's way.
    pub fn has_bystander_in(&self, thing: u32) -> bool {
        let area = self
            .thing_bounds(thing, 0.0)
            .union(self.thing_bounds(thing, 1.0));
        let mut any = false;
        self.surroundings.near(area, |_, place| {
            let hull = Hull::filling(place.bounds_at(1.0));
            // Some have had this tick already, and some have not.
            let is_in_way = |clock| self.is_in_platform(thing, hull, clock);
            any |= place.is_character
                && place.thing != self.viewer
                && (is_in_way(0.0) || is_in_way(1.0));
        });
        any
    }

    /// Whether nothing within `area` has moved in this tick, or has a path that leads there.
    pub fn is_still_within(&self, area: Bounds) -> bool {
        let geometry = self.geometry;
        let mut is_still = true;
        self.surroundings.near(area, |_, place| {
            is_still &= place.offsets[0] == place.offsets[1] && place.left.is_none();
        });
        let mut check = |thing: u32| is_still &= geometry.things[thing].path().is_none();
        let (platforms, zones) = (&geometry.platforms, &geometry.zones);
        geometry
            .platform_grid
            .near(area, |index| check(platforms[index as usize].thing));
        zones
            .grid
            .near(area, |index| check(zones.areas[index as usize].thing));
        is_still
    }

    /// Whether a position is less than `ABYSS` below some driven thing. A game may drive a lift far
    /// below everything in the level's file.
    #[cold]
    pub fn is_above_driven_thing(&self, position: Vector) -> bool {
        let slots = self.surroundings.driven(&self.geometry.things);
        let mut driven = self.surroundings.places()[slots].iter();
        driven.any(|place| position.y >= self.oriented(place.bounds_at(1.0)).min.y - ABYSS)
    }

    /// Of a thing or a player, in px/s and the level's frame.
    pub fn thing_velocity(&self, thing: u32) -> Vector {
        let place = self.surroundings.place_of(&self.geometry.things, thing);
        let Some(Place { stance, .. }) = place.filter(|place| place.is_character) else {
            return (self.thing_offset(thing, 1.0) - self.thing_offset(thing, 0.0)) * self.rate;
        };
        let scene = self.turned(stance.upside_down);
        let ground = stance.ground.filter(|&face| scene.has_edge(face));
        let carried = ground.map_or(Vector::ZERO, |face| scene.velocity(face));
        stance.velocity
            + if stance.upside_down {
                carried.mirrored()
            } else {
                carried
            }
    }
}
