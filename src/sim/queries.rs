//! What a script asks of the level, and its switching.
//!
//! Moves, offsets and normals are in the character's frame. Things are in the level's.

use super::tick::Tick;
use crate::error::{Error, shorten};
use crate::script::{Sighting, Subject, SwitchOrder, ThingField, Value, World};
use crate::units::ticks;
use crate::world::tolerance::NUDGE;
use crate::world::{
    Area, Bounds, Definition, PLAYER, Passed, Prop, SwitchTarget, ThingKind, Things, Vector,
    is_player, player_thing,
};

impl<'a> Tick<'a> {
    pub fn things(&self) -> &'a Things {
        &self.mover.moment.level.geometry.things
    }

    /// A state from another level, used without `adopt`, may hold a thing that this one lacks,
    /// and any state may hold a player that has left.
    pub fn has_thing(&self, thing: u32) -> bool {
        (thing as usize) < self.things().records.len()
            || (is_player(thing) && self.mover.level_scene().place_of(thing).is_some())
    }

    /// Notes that a thing's tick depends on what is within `area`, in the level's frame.
    #[inline]
    fn watch(&self, area: impl FnOnce() -> Bounds) {
        if self.mover.moment.thing().is_some() {
            self.watched
                .set(self.watched.get().union(area().grown(NUDGE)));
        }
    }

    /// The same, for what may change without anything moving near it.
    pub fn watch_everything(&self) {
        self.watch(|| Bounds::around([Vector::ZERO]).grown(f64::INFINITY));
    }

    /// `move_x`, `facing` and `grounded`, which are nil where they would hide a prop.
    fn character_field(&self, thing: u32, field: ThingField) -> Value<'a> {
        let place = self.mover.level_scene().place_of(thing);
        let has_prop = self.things()[thing]
            .definition
            .props
            .contains_key(field.name());
        let Some(place) = place.filter(|place| place.is_character && !has_prop) else {
            return Value::Nil;
        };
        match field {
            ThingField::Facing => Value::Integer(if place.stance.facing < 0 { -1 } else { 1 }),
            ThingField::Grounded => Value::Boolean(place.stance.ground.is_some()),
            _ => Value::Number(place.stance.move_x),
        }
    }

    /// `None` if the level has no such thing. The error is a thing that has no `switch`.
    fn switch_target(&self, subject: Subject) -> Result<Option<SwitchTarget>, &'a Definition> {
        let things = self.things();
        let (listed, whole_name) = match &subject {
            Subject::One(thing) if !self.has_thing(*thing) => return Ok(None),
            Subject::One(thing) => (std::slice::from_ref(thing), false),
            Subject::AllCalled(name) => (things.named(name), true),
        };
        let mut target = None;
        for &thing in listed {
            let switch = things[thing].switch.ok_or(&things[thing].definition)?;
            target.get_or_insert(SwitchTarget { switch, whole_name });
        }
        Ok(target)
    }
}

impl<'a> World<'a> for Tick<'a> {
    fn thing_field(&self, thing: u32, field: ThingField) -> Value<'a> {
        if !self.has_thing(thing) {
            return Value::Nil;
        }
        let definition = &self.things()[thing].definition;
        let scene = self.mover.level_scene();
        let launched = self.launched(thing);
        let is_own = thing == self.mover.moment.viewer;
        let bounds = || match launched {
            Some((bounds, _)) => bounds,
            None if is_own => self.mover.level_hull().bounds(),
            None => scene.thing_bounds(thing, self.mover.clock),
        };
        let velocity =
            || launched.map_or_else(|| scene.thing_velocity(thing), |(_, velocity)| velocity);
        match field {
            ThingField::Name | ThingField::Kind => {}
            _ if is_own => {}
            _ if definition.moves() => self.watch_everything(),
            _ => self.watch(bounds),
        }
        let number = match field {
            ThingField::Name => return definition.name.as_deref().map_or(Value::Nil, Value::Text),
            ThingField::Kind => {
                let kind = scene
                    .place_of(thing)
                    .map_or(definition.kind, |place| place.kind);
                return Value::Text(kind.name());
            }
            ThingField::On => return Value::Boolean(scene.is_on(thing) || launched.is_some()),
            ThingField::MoveX | ThingField::Facing | ThingField::Grounded => {
                return self.character_field(thing, field);
            }
            ThingField::X => bounds().centre().x,
            ThingField::Y => bounds().centre().y,
            ThingField::Left => bounds().min.x,
            ThingField::Right => bounds().max.x,
            ThingField::Bottom => bounds().min.y,
            ThingField::Top => bounds().max.y,
            ThingField::Vx => velocity().x,
            ThingField::Vy => velocity().y,
        };
        // Adding zero turns -0 into 0.
        Value::Number(number + 0.0)
    }

    fn prop(&self, thing: u32, key: &str) -> Option<&'a Prop> {
        self.things()
            .records
            .get(thing as usize)?
            .definition
            .props
            .get(key)
    }

    fn probe(&self, motion: [f64; 2], offset: [f64; 2]) -> Option<Sighting> {
        let mover = &self.mover;
        let scene = mover.scene();
        let hull = mover.hull().shifted(offset.into());
        let motion = Vector::from(motion);
        self.watch(|| scene.oriented(hull.swept(motion)));
        if offset != [0.0; 2] && !scene.has_room(hull, mover.clock) {
            return Some(from_inside(motion, scene.solid_at(hull, mover.clock)));
        }
        let hit = mover.sweep(hull, motion)?;
        let centre = hull.bounds().centre() + motion * hit.fraction;
        Some(Sighting {
            distance: motion.length() * hit.fraction,
            normal: hit.face.normal.into(),
            thing: Some(scene.thing_at(hit.face, centre)),
        })
    }

    fn ray(&self, motion: [f64; 2], offset: [f64; 2]) -> Option<Sighting> {
        let mover = &self.mover;
        let scene = mover.scene();
        let origin = mover.hull().bounds().centre() + Vector::from(offset);
        let motion = Vector::from(motion);
        self.watch(|| scene.oriented(Bounds::between(origin, origin + motion)));
        // A start exactly on a surface is not inside it.
        let step = motion.unit() * NUDGE;
        if let Some(thing) = scene.solid_holding(origin + step, mover.clock)
            && scene.is_solid(origin - step, mover.clock)
        {
            return Some(from_inside(motion, Some(thing)));
        }
        let hit = scene.ray(origin, motion, mover.clock)?;
        Some(Sighting {
            distance: motion.length() * hit.fraction,
            normal: hit.face.normal.into(),
            thing: Some(scene.thing_at(hit.face, origin + motion * hit.fraction)),
        })
    }

    fn in_zone(&self, name: &str) -> bool {
        let mover = &self.mover;
        let scene = mover.level_scene();
        let zones = &scene.geometry.zones.named;
        let is_named = |area: &Area| zones[area.zone as usize].name == name;
        scene
            .zone_at(mover.level_hull(), mover.clock, is_named)
            .is_some()
            || (name == PLAYER && scene.player_at(mover.level_hull(), mover.clock).is_some())
    }

    fn zone(&self, name: &str, offset: [f64; 2]) -> Option<u32> {
        let mover = &self.mover;
        let scene = mover.level_scene();
        let hull = mover.level_hull().shifted(mover.body.turned(offset.into()));
        self.watch(|| hull.bounds());
        if name == PLAYER
            && let Some(player) = scene.player_at(hull, mover.clock)
        {
            return Some(player);
        }
        // A move that reacts to anything deadly can't know what a level calls its saws.
        let kind = match name {
            "hazard" => Some(ThingKind::Hazard),
            "goal" => Some(ThingKind::Goal),
            _ => None,
        };
        // Names are compared only for the zones that are there, which are few.
        scene.zone_at(hull, mover.clock, |area| {
            let zone = &scene.geometry.zones.named[area.zone as usize];
            Some(zone.kind) == kind || zone.name == name
        })
    }

    fn nearest(&self, name: &str, range: f64) -> Option<u32> {
        let mover = &self.mover;
        let centre = mover.level_hull().bounds().centre();
        self.watch(|| Bounds::around([centre]).grown(range));
        mover
            .level_scene()
            .nearest(name, centre, range, mover.clock)
    }

    fn pass(&mut self, subject: Subject) {
        let (thing, whole_name) = match subject {
            Subject::One(thing) => (Some(thing).filter(|&thing| self.has_thing(thing)), false),
            Subject::AllCalled(PLAYER) if self.things().named(PLAYER).is_empty() => {
                (Some(player_thing(0)), true)
            }
            Subject::AllCalled(name) => (self.things().named(name).first().copied(), true),
        };
        if let Some(thing) = thing {
            self.mover.pass(Passed { thing, whole_name });
        }
    }

    fn launch(
        &mut self,
        subject: Subject,
        position: [f64; 2],
        velocity: [f64; 2],
    ) -> Result<Option<u32>, Error> {
        self.launch_thing(subject, position.into(), velocity.into())
    }

    fn send(&mut self, thing: u32, name: &str, value: Option<f64>) -> Result<bool, Error> {
        self.send_to(thing, name, value)
    }

    fn can_switch(&self, subject: Subject) -> bool {
        matches!(self.switch_target(subject), Ok(Some(_)))
    }

    fn switch(&mut self, order: SwitchOrder) -> Result<bool, Error> {
        let Some(target) = self.switch_target(order.subject).map_err(has_no_switch)? else {
            return Ok(false);
        };
        let rate = self.mover.tuning.rate;
        if order.on && ticks(order.after, rate) == 0 && !self.things().characters.is_empty() {
            self.note_restarts(target.things(self.things()))?;
        }
        // To the mover, a change that lasts no ticks is for good.
        let lasting = order.lasting.map_or(0, |time| ticks(time, rate).max(1));
        Ok(self
            .mover
            .switch(target, order.on, ticks(order.after, rate), lasting))
    }
}

#[cold]
fn has_no_switch(thing: &Definition) -> Error {
    let what = match &thing.name {
        Some(name) => format!("a thing called `{}`", shorten(name)),
        None => "this thing".to_owned(),
    };
    Error::new(format!("{what} has no `switch`, so it can't be switched"))
        .help("give it `switch: on` in the level, or ask `c:can_switch` first")
}

/// What is seen from a start inside a solid.
fn from_inside(motion: Vector, thing: Option<u32>) -> Sighting {
    Sighting {
        distance: 0.0,
        normal: (-motion.unit()).into(),
        thing,
    }
}
