//! Putting the box into a level: at a spawn, and across a reload.

use super::Mover;
use crate::sim::body::Body;
use crate::world::tolerance::NUDGE;
use crate::world::{Bounds, Face, Platform, Scene, Vector};

/// A starting velocity is along the ground if it leaves it by less than this sine, which forgives
/// rounded numbers.
const ALONG_GROUND: f64 = 1e-3;
/// The same on a curve, whose chords turn by up to this much.
const ALONG_CURVE: f64 = 0.1;

impl Mover<'_> {
    /// Starts again after dying: at the checkpoint if there is room, and otherwise at the spawn.
    pub fn reappear(&mut self) {
        let things = &self.upright().geometry.things;
        self.switches.undo_timers(things, self.moment.owner());
        let places = [self.body.checkpoint, self.moment.level.spawn];
        for position in places.into_iter().flatten() {
            let hull = self.tuning.hull(position, self.tuning.height);
            self.end_waiting(hull);
            if self.appear(position, Vector::ZERO) {
                return;
            }
            self.make_way_for(hull);
            if self.appear(position, Vector::ZERO) {
                return;
            }
        }
        if places == [None, None] && self.appear(Vector::ZERO, Vector::ZERO) {
            return;
        }
        self.body.buried = true;
    }

    /// Starts the body afresh. False if the box doesn't fit.
    pub fn appear(&mut self, position: Vector, velocity: Vector) -> bool {
        self.geometry = &self.moment.level.geometry;
        self.log.passing.clear();
        *self.body = Body {
            position,
            velocity,
            height: self.tuning.height,
            facing: if velocity.x < 0.0 { -1 } else { 1 },
            buttons: self.body.buttons,
            random: self.body.random,
            checkpoint: self.body.checkpoint,
            ..Body::default()
        };
        let fits = self.climb_out();
        // In a bowl the box rests on two faces, and the velocity is along the one that it heads
        // into.
        if let Some(face) = self.footing(Vector::UP - velocity.unit() * 0.5) {
            let is_curved = self.scene().bend(face).is_some();
            let lift = velocity.unit().dot(face.normal);
            let mut speed = velocity.dot(face.normal.tangent());
            if is_curved && lift.abs() <= 2.0 * ALONG_CURVE {
                speed = velocity.length().copysign(speed);
            }
            if lift <= if is_curved { ALONG_CURVE } else { ALONG_GROUND } {
                self.rest_on(face, speed);
            }
        }
        fits
    }

    /// Fits a body that was made under `old_scene` into this one. False if it is buried.
    pub fn carry_over(&mut self, old: &Body, old_scene: Scene) -> bool {
        let old_scene = old_scene.turned(old.upside_down);
        let ground = old
            .ground
            .filter(|face| old_scene.geometry.edge(face.edge).is_some());
        if let Some(platform) = ground.and_then(|face| old_scene.edge(face).platform) {
            self.body.position += self.platform_shift(old_scene, platform);
        }
        self.body.height = self.body.height.min(self.tuning.height);
        self.body.buried = false;
        // The zones' indexes are the old level's.
        self.body.inside.zones = Default::default();
        if self.body.inside.shape {
            self.open_shapes_around();
        }
        if !self.climb_out() {
            return false;
        }
        match ground.and_then(|face| self.footing(face.normal)) {
            Some(face) => self.rest_on(face, old.speed),
            None => {
                self.body.speed = 0.0;
                self.body.wedged = false;
            }
        }
        true
    }

    fn rest_on(&mut self, face: Face, speed: f64) {
        self.body.position = self.scene().flush(face, self.hull(), self.clock);
        self.stand_on(face, speed);
        self.stand_on_thing_under_centre();
    }

    /// Lifts the box out of the ground, or else shifts it out of a wall that it reaches into.
    fn climb_out(&mut self) -> bool {
        let hull = self.hull();
        let sideways = hull.half_width + NUDGE;
        let ways = [
            (Vector::UP, self.tuning.height),
            (Vector::LEFT, sideways),
            (Vector::RIGHT, sideways),
        ];
        for (direction, limit) in ways {
            if let Some(distance) = self.scene().way_out(hull, direction, limit, self.clock) {
                self.body.position += direction * distance;
                return true;
            }
        }
        false
    }

    /// How far an edit has moved a platform. Its successor has the same name, or else the same
    /// outline, place in the list or path.
    fn platform_shift(&self, old_scene: Scene, index: u32) -> Vector {
        let old_platforms = &old_scene.geometry.platforms;
        let platforms = &self.scene().geometry.platforms;
        let old = &old_platforms[index as usize];
        let old_offset = old_scene.offset(Some(index), 0.0);
        let old_things = &old_scene.geometry.things;
        let things = &self.own().geometry.things;
        let old_record = &old_things[old.thing];
        if !old_record.definition.moves() {
            return Vector::ZERO;
        }
        let is_named = old_record.definition.name.is_some();
        let namesake = things.successor(old_things, old.thing).filter(|_| is_named);
        let likeness = |(place, new): &(u32, &Platform)| {
            let same_place = old_platforms.len() == platforms.len() && *place == index;
            let same_path =
                old_record.path().is_some() && things[new.thing].path() == old_record.path();
            [
                namesake == Some(new.thing),
                new.bounds == old.bounds,
                same_place,
                same_path,
            ]
        };
        let successor = (0..).zip(platforms).max_by_key(likeness);
        let Some((place, new)) = successor.filter(|best| likeness(best).contains(&true)) else {
            let shapes = &self.scene().geometry.shapes;
            let lost_its_path = shapes
                .iter()
                .any(|shape| shape.outline.bounds() == old.bounds);
            return if lost_its_path {
                -old_offset
            } else {
                Vector::ZERO
            };
        };
        let top_left = |bounds: Bounds| Vector::new(bounds.min.x, bounds.max.y);
        top_left(new.bounds) + self.scene().offset(Some(place), 0.0)
            - (top_left(old.bounds) + old_offset)
    }
}
