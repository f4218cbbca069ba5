//! Putting a character into a level: at the start, after dying, and across a reload.

use super::character::Character;
use super::jump::Jumper;
use super::state::{Body, State};
use super::tick::{Lua, Tick};
use crate::character::SPEED_LIMIT;
use crate::error::Error;
use crate::script::{Hook, Value};
use crate::world::tolerance::{NUDGE, WORLD_LIMIT};
use crate::world::{Bounds, Face, Moment, Platform, Scene, Vector};

/// A starting velocity is along the ground if it leaves it by less than this sine. It forgives rounded numbers.
const ALONG_GROUND: f64 = 1e-3;
/// The same on a curve, whose chords turn by up to this much.
const ALONG_CURVE: f64 = 0.1;

impl Tick<'_> {
    pub fn first_spawn(&mut self, velocity: Vector, mut lua: Lua) -> Result<(), Error> {
        let help = "put a `P` in the `map` (in Tiled or LDtk, an object called Player), add `spawn: [x, y]`, or pass `--spawn X,Y`";
        let no_spawn = || {
            Error::new("the level has no spawn")
                .help(help)
                .in_file(self.level.spawn_error.file().unwrap_or("the level"))
        };
        let spawn = self.level.spawn.ok_or_else(no_spawn)?;
        if !(spawn.x.abs() <= WORLD_LIMIT
            && spawn.y.abs() <= WORLD_LIMIT
            && velocity.length() <= SPEED_LIMIT)
        {
            return Err(Error::new(
                "the spawn and the starting velocity must be within 10^7",
            ));
        }
        if !self.appear(spawn, velocity) {
            return Err(self.level.spawn_error.clone());
        }
        self.greet(&mut lua)
    }

    /// `clock` is how far through the tick the platforms are by now.
    pub fn respawn(&mut self, lua: &mut Lua, clock: f64) -> Result<(), Error> {
        self.clock = clock;
        self.dead = false;
        self.jumper = Jumper::Nobody;
        self.body.buried = !self.appear(self.level.spawn.unwrap_or(Vector::ZERO), Vector::ZERO);
        self.greet(lua)
    }

    /// Resets the state. Returns false if the box doesn't fit.
    fn appear(&mut self, position: Vector, velocity: Vector) -> bool {
        let Body {
            buttons, random, ..
        } = *self.body;
        *self.body = Body {
            position,
            velocity,
            height: self.tuning.height,
            facing: if velocity.x < 0.0 { -1 } else { 1 },
            buttons,
            random,
            ..Body::default()
        };
        let initial = &self.character.scripts.initial_state;
        self.slots[..initial.len()].copy_from_slice(initial);
        self.mailbox.clear();
        let fits = self.climb_out();
        // In a bowl the box rests on two faces, and the velocity is along the one that it heads into.
        if let Some(face) = self.footing(Vector::UP - velocity.unit() * 0.5) {
            let is_curved = self.scene.bend(face).is_some();
            let along = velocity.dot(face.normal.tangent());
            let lift = velocity.unit().dot(face.normal);
            if lift <= if is_curved { ALONG_CURVE } else { ALONG_GROUND } {
                self.rest_on(
                    face,
                    if is_curved && lift.abs() <= 2.0 * ALONG_CURVE {
                        velocity.length().copysign(along)
                    } else {
                        along
                    },
                );
            }
        }
        fits
    }

    fn rest_on(&mut self, face: Face, speed: f64) {
        self.body.position = self.scene.flush(face, self.hull(), self.clock);
        self.stand_on(face, speed);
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
        let way = ways.into_iter().find_map(|(direction, limit)| {
            Some(direction * self.scene.way_out(hull, direction, limit, self.clock)?)
        });
        way.inspect(|&way| self.body.position += way).is_some()
    }

    /// The hooks and zones of a character that has just appeared.
    fn greet(&mut self, lua: &mut Lua) -> Result<(), Error> {
        let first = self.log.events.len();
        self.log.touched.clear();
        self.touch_zones(Vector::ZERO);
        self.start_scripts(lua, u64::MAX)?;
        self.report_from(first, lua, None)
    }

    fn start_scripts(&mut self, lua: &mut Lua, scripts: u64) -> Result<(), Error> {
        self.call_some(lua, scripts & self.listeners(Hook::Spawn), Hook::Spawn, &[])?;
        let landers = if self.body.ground.is_some() {
            scripts & self.listeners(Hook::Land)
        } else {
            0
        };
        self.call_some(lua, landers, Hook::Land, &[Value::Number(0.0)])
    }

    pub fn adopt(
        &mut self,
        old: &State,
        old_character: &Character,
        old_moment: Moment,
        mut lua: Lua,
    ) -> Result<(), Error> {
        let added = self.adopt_script_state(old, old_character);
        let old_scene = Scene::new(old_moment, old_character.tuning.rate);
        let ground = old
            .body
            .ground
            .filter(|face| (face.edge as usize) < old_scene.geometry.edges.len());
        if let Some(platform) = ground.and_then(|face| old_scene.edge(face).platform) {
            self.body.position += self
                .platform_shift(old_scene, platform)
                .unwrap_or(Vector::ZERO);
        }
        self.body.height = self.body.height.min(self.tuning.height);
        self.body.buried = false;
        if !self.climb_out() {
            return self.first_spawn(Vector::ZERO, lua);
        }
        match ground.and_then(|face| self.footing(face.normal)) {
            Some(face) => self.rest_on(face, old.body.speed),
            None => (self.body.speed, self.body.wedged) = (0.0, false),
        }
        self.start_scripts(&mut lua, added)
    }

    /// Carries script state over by name. Returns a bit for each script that is new.
    fn adopt_script_state(&mut self, old: &State, old_character: &Character) -> u64 {
        let scripts = &self.character.scripts;
        let old_scripts = &old_character.scripts;
        let mut added = 0;
        *self.slots = State::BLANK_SLOTS;
        for (index, attached) in scripts.list.iter().enumerate() {
            let before = old_scripts.find(&attached.script.name);
            added |= u64::from(before.is_none()) << index;
            for (name, slot) in attached.slots() {
                let default = scripts.initial_state[slot];
                // A number that has become a flag, or the other way round, starts afresh.
                let same = |&(other, old_slot): &(&str, usize)| {
                    other == name
                        && old_scripts.initial_state[old_slot].is_boolean() == default.is_boolean()
                };
                self.slots[slot] = before
                    .and_then(|before| before.slots().find(same))
                    .map_or(default, |(_, old_slot)| old.slots[old_slot]);
            }
        }
        added
    }

    /// How far an edit has moved a platform. Its successor has the same outline, or else the same path or place in the list.
    fn platform_shift(&self, old_scene: Scene, index: u32) -> Option<Vector> {
        let old_level = old_scene.geometry;
        let level = self.scene.geometry;
        let old = &old_level.platforms[index as usize];
        let same_count = old_level.platforms.len() == level.platforms.len();
        let likeness = |(place, new): &(u32, &Platform)| {
            (
                new.bounds == old.bounds,
                same_count && *place == index,
                new.path == old.path,
            )
        };
        let old_offset = old_scene.offset(Some(index), 0.0);
        let Some((place, new)) = (0..)
            .zip(&level.platforms)
            .max_by_key(likeness)
            .filter(|best| likeness(best) != (false, false, false))
        else {
            // It may have lost its path.
            return level
                .shapes
                .iter()
                .any(|shape| shape.outline.bounds() == old.bounds)
                .then_some(-old_offset);
        };
        let top = |bounds: Bounds| Vector::new(bounds.min.x, bounds.max.y);
        Some(top(new.bounds) + self.scene.offset(Some(place), 0.0) - (top(old.bounds) + old_offset))
    }
}
