//! Putting the box into a level: at a spawn or a checkpoint, and across a reload.

use super::Mover;
use super::body_size::LEAST_SHARE;
use crate::sim::body::Body;
use crate::world::tolerance::NUDGE;
use crate::world::{Bounds, Face, Hull, Platform, Scene, Vector};

/// A starting velocity is along the ground if it leaves it by less than this sine, which forgives
/// rounded numbers.
const ALONG_GROUND: f64 = 1e-3;
/// The same on a curve, whose chords turn by up to this much.
const ALONG_CURVE: f64 = 0.1;

impl Mover<'_> {
    /// Makes a place in the level's frame the one to start again at, with the box as low as it is
    /// now. False if fixed ground leaves no room there, and then the earlier checkpoint stands.
    pub fn set_checkpoint(&mut self, position: Vector, carrier: Option<u32>) -> bool {
        let scene = self.level_scene();
        let records = &scene.geometry.things.records;
        let height = (self.body.height + self.body.tuck).min(self.overrides.height);
        let hull = self.tuning.hull(position, height.min(self.tuning.height));
        let moves = |thing: &u32| {
            let record = records.get(*thing as usize);
            record.is_some_and(|record| record.definition.moves())
        };
        let is_fixed = |thing: u32| {
            let record = &scene.geometry.things[thing];
            !record.definition.moves() && record.switch.is_none()
        };
        if self.way_to_room(scene, hull).is_none()
            && scene.solid_at(hull, self.clock).is_some_and(is_fixed)
        {
            return false;
        }
        self.body.checkpoint_carrier = carrier.filter(moves);
        self.body.checkpoint = Some(position - self.checkpoint_offset());
        let stoop = self.tuning.height - height;
        // A tuck that is added back may differ in the last bit.
        self.body.checkpoint_stoop = if stoop > NUDGE { stoop } else { 0.0 };
        true
    }

    /// How far the checkpoint's carrier is from where its file puts it.
    fn checkpoint_offset(&self) -> Vector {
        let scene = self.upright();
        // A state from another level, used without `adopt`, may hold a thing that this one lacks.
        let exists = |&thing: &u32| (thing as usize) < scene.geometry.things.records.len();
        let carrier = self.body.checkpoint_carrier.filter(exists);
        carrier.map_or(Vector::ZERO, |thing| scene.thing_offset(thing, self.clock))
    }

    /// Starts again after dying: at the checkpoint if there is room, and otherwise at the spawn.
    pub fn reappear(&mut self) {
        let things = &self.upright().geometry.things;
        let moment = self.moment;
        self.switches
            .undo_timers(things, |timer| moment.owns(timer));
        let standing = self.tuning.height;
        self.overrides.height = standing;
        let stooping = (standing - self.body.checkpoint_stoop).max(standing * LEAST_SHARE);
        let offset = self.checkpoint_offset();
        let places = [
            self.body.checkpoint.map(|at| (at + offset, stooping)),
            self.moment.start().map(|at| (at, standing)),
        ];
        for (position, height) in places.into_iter().flatten() {
            let hull = self.tuning.hull(position, height);
            self.end_waiting(hull);
            if !self.appear(position, Vector::ZERO, height) {
                self.make_way_for(hull);
                if !self.appear(position, Vector::ZERO, height) {
                    continue;
                }
            }
            return self.fit_height();
        }
        if places == [None, None] && self.appear(Vector::ZERO, Vector::ZERO, standing) {
            return;
        }
        self.body.buried = true;
    }

    /// Starts the body afresh. False if the box doesn't fit.
    pub fn appear(&mut self, position: Vector, velocity: Vector, height: f64) -> bool {
        self.geometry = &self.moment.level.geometry;
        self.log.was_placed = true;
        self.log.passing.clear();
        *self.body = Body {
            position,
            velocity,
            height,
            facing: if velocity.x < 0.0 { -1 } else { 1 },
            buttons: self.body.buttons,
            random: self.body.random,
            checkpoint: self.body.checkpoint,
            checkpoint_carrier: self.body.checkpoint_carrier,
            checkpoint_stoop: self.body.checkpoint_stoop,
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
        let ground = old.ground.filter(|face| old_scene.has_edge(*face));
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

    /// False if the box is buried too deep.
    fn climb_out(&mut self) -> bool {
        let way = self.way_to_room(self.scene(), self.hull());
        let way = way.or_else(|| self.way_past_characters());
        self.body.position += way.unwrap_or_default();
        way.is_some()
    }

    /// A crate may have been pushed to where someone starts, who then starts on it or beside it.
    fn way_past_characters(&self) -> Option<Vector> {
        let (scene, hull) = (self.scene(), self.hull());
        [Vector::UP, Vector::LEFT, Vector::RIGHT]
            .into_iter()
            .find_map(|direction| {
                let mut way = Vector::ZERO;
                while let Some(thing) = scene.solid_at(hull.shifted(way), self.clock) {
                    let place = scene.place_of(thing).filter(|place| place.is_character)?;
                    let other = scene.oriented(place.bounds_at(self.clock));
                    let own = hull.shifted(way).bounds();
                    let depth = direction
                        .dot(other.max - own.min)
                        .max(direction.dot(other.min - own.max));
                    way += direction * Some(depth).filter(|&depth| depth > 0.0)?;
                }
                Some(way)
            })
    }

    /// The move that lifts a box out of the ground, or else shifts it out of a wall that it reaches
    /// into.
    fn way_to_room(&self, scene: Scene, hull: Hull) -> Option<Vector> {
        let sideways = hull.half_width + NUDGE;
        let ways = [
            (Vector::UP, self.tuning.height),
            (Vector::LEFT, sideways),
            (Vector::RIGHT, sideways),
        ];
        ways.into_iter().find_map(|(direction, limit)| {
            Some(direction * scene.way_out(hull, direction, limit, self.clock)?)
        })
    }

    /// How far an edit has moved a platform. Its successor has the same name, or else the same
    /// outline, place in the list or path.
    fn platform_shift(&self, old_scene: Scene, index: u32) -> Vector {
        let old_platforms = &old_scene.geometry.platforms;
        let platforms = &self.scene().geometry.platforms;
        let Some(old) = old_platforms.get(index as usize) else {
            // No edit moves a player.
            return Vector::ZERO;
        };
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
