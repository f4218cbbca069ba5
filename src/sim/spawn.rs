//! Starting a character and its scripts: at first, after dying, and across a reload.

use super::character::Character;
use super::mover::Jumper;
use super::state::State;
use super::tick::{Lua, Tick};
use crate::character::SPEED_LIMIT;
use crate::error::Error;
use crate::script::{Hook, Slot, Value};
use crate::world::tolerance::WORLD_LIMIT;
use crate::world::{Moment, Scene, SwitchSet, Things, Vector};

const EVERY_SCRIPT: u64 = u64::MAX;

impl Tick<'_> {
    pub fn first_spawn(&mut self, velocity: Vector, lua: Lua) -> Result<(), Error> {
        self.declare_state();
        self.enter_level(velocity, lua)
    }

    /// Starts a thing afresh. Without room it is buried, and tries again in each tick.
    pub fn start_at(
        &mut self,
        position: Vector,
        velocity: Vector,
        mut lua: Lua,
    ) -> Result<(), Error> {
        self.declare_state();
        if !self
            .mover
            .appear(position, velocity, self.mover.tuning.height)
        {
            self.mover.body.buried = true;
            return Ok(());
        }
        self.start_afresh(&mut lua)
    }

    /// Gives every slot its declared value, those of `keep` included.
    fn declare_state(&mut self) {
        let initial = &self.character.scripts.initial_state;
        self.slots.fill(Slot(0));
        self.slots[..initial.len()].copy_from_slice(initial);
    }

    fn enter_level(&mut self, velocity: Vector, mut lua: Lua) -> Result<(), Error> {
        let level = self.mover.moment.level;
        let Some(spawn) = self.mover.moment.start() else {
            let help = "put a `P` in the `map` (in Tiled or LDtk, an object called Player), \
                        add `spawn: [x, y]`, or pass `--spawn X,Y`";
            let file = level.spawn_error.file().unwrap_or("the level");
            return Err(Error::new("the level has no spawn")
                .help(help)
                .in_file(file));
        };
        let is_in_range = spawn.x.abs() <= WORLD_LIMIT && spawn.y.abs() <= WORLD_LIMIT;
        if !(is_in_range && velocity.length() <= SPEED_LIMIT) {
            return Err(Error::new(
                "the spawn and the starting velocity must be within 10^7",
            ));
        }
        if !self.mover.appear(spawn, velocity, self.mover.tuning.height) {
            return Err(level.spawn_error.clone());
        }
        self.start_afresh(&mut lua)
    }

    /// `clock` is how far through the tick the platforms are by now.
    #[inline]
    pub fn respawn_if_dead(&mut self, lua: &mut Lua, clock: f64) -> Result<(), Error> {
        let mover = &mut self.mover;
        if !mover.dead && !mover.dies_at_end {
            mover.note_inside();
            return Ok(());
        }
        mover.die();
        mover.clock = clock;
        mover.dead = false;
        mover.dies_at_end = false;
        mover.jumper = Jumper::Nobody;
        mover.reappear();
        self.start_afresh(lua)
    }

    /// Resets the scripts of a character that has just appeared, and tells them where it is.
    fn start_afresh(&mut self, lua: &mut Lua) -> Result<(), Error> {
        let scripts = &self.character.scripts;
        for (slot, &initial) in scripts.initial_state.iter().enumerate() {
            if scripts.kept >> slot & 1 == 0 {
                self.slots[slot] = initial;
            }
        }
        self.mailbox.clear();
        let first = self.mover.log.events.len();
        self.mover.log.touched.clear();
        self.mover.touch_here();
        self.start_scripts(lua, EVERY_SCRIPT)?;
        self.report_from(first, lua, true)?;
        self.mover.note_inside();
        Ok(())
    }

    fn start_scripts(&mut self, lua: &mut Lua, scripts: u64) -> Result<(), Error> {
        self.call_some(lua, scripts & self.listeners(Hook::Spawn), Hook::Spawn, &[])?;
        if self.mover.body.ground.is_some() {
            let landers = scripts & self.listeners(Hook::Land);
            self.call_some(lua, landers, Hook::Land, &[Value::Number(0.0)])?;
        }
        Ok(())
    }

    pub fn adopt(
        &mut self,
        old: &State,
        old_character: &Character,
        old_moment: Moment,
        mut lua: Lua,
    ) -> Result<(), Error> {
        let old_things = &old_moment.level.geometry.things;
        let added = self.adopt_script_state(old, old_character, old_things);
        let old_scene = Scene::new(old_moment, old_character.tuning.rate, &old.switches);
        let things = &self.mover.moment.level.geometry.things;
        *self.mover.switches = old.switches.carried(&old_scene.geometry.things, things);
        *self.unseen = SwitchSet::EMPTY;
        let carrier = old.body.checkpoint_carrier;
        self.mover.body.checkpoint_carrier =
            carrier.and_then(|it| things.successor(old_things, it));
        if !self.mover.carry_over(&old.body, old_scene) {
            return self.enter_level(Vector::ZERO, lua);
        }
        self.start_scripts(&mut lua, added)
    }

    /// Carries script state and the claim over by name. Returns a bit for each script that is new.
    fn adopt_script_state(
        &mut self,
        old: &State,
        old_character: &Character,
        old_things: &Things,
    ) -> u64 {
        let scripts = &self.character.scripts;
        let old_scripts = &old_character.scripts;
        let mut added = 0;
        self.declare_state();
        let claimant = old
            .claimed_by(old_character)
            .and_then(|name| scripts.position(name));
        self.mover.body.claim = claimant.map(|script| script as u8);
        for (index, attached) in scripts.list.iter().enumerate() {
            let Some(before) = old_scripts.find(&attached.script.name) else {
                added |= 1 << index;
                continue;
            };
            for (name, slot) in attached.slots() {
                let Some(old_slot) = before.slot_named(name) else {
                    continue;
                };
                // A value starts afresh if it is declared as another kind, or its string has gone.
                let value = match old_scripts.read(old_slot, old.slots[old_slot]) {
                    Value::Thing(thing) => Value::found(self.things().successor(old_things, thing)),
                    value => value,
                };
                if scripts.starts_like(slot, old_scripts, old_slot)
                    && let Some(stored) = scripts.store(slot, value)
                {
                    self.slots[slot] = stored;
                }
            }
        }
        added
    }
}
