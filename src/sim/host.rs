//! What a script's `c` does to the tick.

use super::events::TickEvent;
use super::mailbox::Mailbox;
use super::mover::Jumper;
use super::random::next_random;
use super::tick::Tick;
use crate::character::SPEED_LIMIT;
use crate::error::Error;
use crate::script::{Field, Hook, Host, Slot, Value};
use crate::world::Vector;
use crate::world::tolerance::WORLD_LIMIT;

/// A bound on a tick's log, which scripts alone could overflow.
const MOST_EVENTS: usize = 256;

impl Tick<'_> {
    fn button(&self, field: Field) -> bool {
        field
            .button()
            .is_some_and(|(button, flag)| self.mover.input.flags[flag] >> button & 1 == 1)
    }

    fn set_button(&mut self, field: Field, on: bool) {
        let Some((button, flag)) = field.button() else {
            return;
        };
        let mover = &mut self.mover;
        mover.input.flags[flag] &= !(1 << button);
        mover.input.flags[flag] |= u8::from(on) << button;
        if field == Field::JumpPressed && on {
            mover.buffer_press();
        } else if field == Field::JumpPressed {
            mover.log.vetoed |= mover.body.buffer > 0;
            mover.body.buffer = 0;
        }
    }

    /// The side that touches a wall, trying the front first.
    fn wall_side(&self) -> i8 {
        let facing = self.mover.body.facing;
        let touches = |&side: &i8| self.mover.wall_at(f64::from(side)).is_some();
        [facing, -facing].into_iter().find(touches).unwrap_or(0)
    }
}

impl<'a> Host<'a> for Tick<'a> {
    #[inline(always)]
    fn get(&mut self, field: Field) -> Value<'a> {
        self.mover.log.reads |= 1 << field as u32;
        let mover = &self.mover;
        let body = &*mover.body;
        let tuning = mover.tuning;
        let overrides = &mover.overrides;
        let normal = || body.ground.map_or(Vector::UP, |face| face.normal);
        // Adding zero turns -0 into 0.
        Value::Number(match field {
            Field::X => body.position.x,
            Field::Y => body.level_position().y,
            Field::Top if body.upside_down => 0.0 - body.position.y,
            Field::Top => body.position.y + body.height,
            Field::Width => overrides.width,
            Field::Dt => mover.dt,
            Field::Grounded => return Value::Boolean(body.ground.is_some()),
            Field::AboutToJump => return Value::Boolean(mover.is_about_to_jump()),
            Field::AirTime if body.ground.is_some() => 0.0,
            Field::AirTime => f64::from(body.air_ticks) / tuning.rate,
            Field::Wall => return Value::Integer(self.wall_side().into()),
            Field::NormalX => normal().x + 0.0,
            Field::NormalY => normal().y,
            Field::Gravity => tuning.jump.arc.gravity,
            Field::JumpHeight => tuning.jump.height,
            Field::ClaimedBy => {
                let name = self.character.claimant_name(body.claim);
                return name.map_or(Value::Boolean(false), Value::Text);
            }
            Field::Thing => return Value::found(mover.moment.thing()),
            Field::Ground => return Value::found(mover.ground_thing()),
            Field::Up => return Value::Integer(if body.upside_down { -1 } else { 1 }),
            Field::Vx => mover.vx(),
            Field::Vy => body.velocity.y + 0.0,
            Field::Facing => return Value::Integer(body.facing.into()),
            Field::GravityScale => overrides.gravity_scale,
            Field::MaxFall => overrides.max_fall,
            Field::RunSpeed => overrides.run.speed,
            Field::Acceleration => overrides.run.acceleration,
            Field::Deceleration => overrides.run.deceleration,
            Field::AirControl => overrides.run.air_control,
            Field::Height => overrides.height,
            Field::MoveX => mover.input.stick.x,
            Field::MoveY => mover.input.stick.y,
            _ => return Value::Boolean(self.button(field)),
        })
    }

    fn set(&mut self, field: Field, value: f64) {
        let mover = &mut self.mover;
        match field {
            Field::Vx => {
                mover.set_vx(value);
                mover.overrides.steered = true;
            }
            Field::Vy => {
                mover.set_vy(value);
                if self.caller.hook != Hook::Jump {
                    mover.end_hold();
                }
            }
            Field::Up if mover.body.upside_down != (value < 0.0) => mover.turn_over(),
            Field::Up => {}
            Field::Facing => {
                mover.face(value);
                self.resting_facing = mover.body.facing;
            }
            Field::MoveX => {
                // Facing follows the input as the scripts leave it.
                mover.input.stick.x = value.clamp(-1.0, 1.0);
                mover.body.facing = self.resting_facing;
                mover.face(value);
            }
            Field::MoveY => mover.input.stick.y = value.clamp(-1.0, 1.0),
            Field::GravityScale => mover.overrides.gravity_scale = value,
            Field::MaxFall => mover.overrides.max_fall = value,
            Field::RunSpeed if value > SPEED_LIMIT => mover.overrides.run.speed = f64::INFINITY,
            Field::RunSpeed => mover.overrides.run.speed = value,
            Field::Acceleration => mover.overrides.run.set_acceleration(value),
            Field::Deceleration => mover.overrides.run.set_deceleration(value),
            Field::AirControl => mover.overrides.run.air_control = value,
            Field::Height => mover.overrides.height = value,
            Field::Width => mover.overrides.width = value,
            _ => self.set_button(field, value != 0.0),
        }
    }

    #[inline]
    fn slot(&self, slot: usize) -> Slot {
        self.slots[slot]
    }

    #[inline]
    fn read_state(&self, slot: usize) -> Value<'a> {
        match self.character.scripts.read(slot, self.slots[slot]) {
            Value::Thing(thing) if !self.has_thing(thing) => Value::Boolean(false),
            value => value,
        }
    }

    #[inline]
    fn stored(&self, slot: usize, value: Value) -> Option<Slot> {
        self.character.scripts.store(slot, value)
    }

    #[inline]
    fn write_state(&mut self, slot: usize, value: Slot) {
        self.slots[slot] = value;
    }

    fn jump(&mut self, height: Option<f64>) -> Result<bool, Error> {
        if self.caller.hook == Hook::Jump {
            return Err(Error::new("`c:jump` can't be called in `on_jump`")
                .help("change `c.vy` here instead"));
        }
        let mover = &mut self.mover;
        if mover.jumper != Jumper::Nobody {
            return Ok(false);
        }
        let jump = &mover.tuning.jump;
        let with_hold = mover.input.jump_held() || mover.body.buffer > 0;
        let impulse = match height {
            None if with_hold => jump.arc.impulse,
            Some(0.0) => 0.0,
            _ => jump
                .arc
                .impulse_for(height.unwrap_or(jump.height), with_hold),
        };
        mover.take_off(impulse, Jumper::Script(self.caller.script), with_hold);
        Ok(true)
    }

    fn push(&mut self, change: [f64; 2]) {
        self.mover.push(change.into());
    }

    fn move_by(&mut self, motion: [f64; 2]) -> bool {
        self.mover.shift(motion.into())
    }

    fn drop_through(&mut self) -> bool {
        self.mover.drop_through_platform()
    }

    fn place(&mut self, position: [f64; 2]) -> bool {
        self.watch_everything();
        let is_in_world = position.iter().all(|part| part.abs() <= WORLD_LIMIT);
        is_in_world && self.mover.teleport(position.into())
    }

    fn die(&mut self) {
        self.mover.dies_at_end = true;
    }

    fn checkpoint(&mut self, position: Option<[f64; 2]>, carrier: Option<u32>) -> bool {
        let mover = &mut self.mover;
        let Some(position) = position else {
            return mover.set_checkpoint(mover.body.level_position(), mover.ground_thing());
        };
        let position = position.map(|part| part.clamp(-WORLD_LIMIT, WORLD_LIMIT));
        mover.set_checkpoint(position.into(), carrier)
    }

    fn emit(&mut self, name: &str, value: Option<f64>) -> Result<(), Error> {
        Mailbox::check_name(name)?;
        let log = &mut *self.mover.log;
        if log.events.len() >= MOST_EVENTS {
            return Err(
                Error::new(format!("more than {MOST_EVENTS} events in one tick"))
                    .help("look for a loop round `c:emit`"),
            );
        }
        let (start, end) = log.add_text(name);
        log.events.push(TickEvent::Emitted { start, end, value });
        if self.listeners(Hook::Event) != 0 {
            self.mailbox.post(name, value)?;
        }
        Ok(())
    }

    fn animate(&mut self, clip: &str) {
        self.mover.log.clip.clear();
        self.mover.log.clip.push_str(clip);
    }

    fn random(&mut self) -> f64 {
        next_random(&mut self.mover.body.random)
    }

    fn claim(&mut self) -> Result<(), Error> {
        self.take_claim()
    }

    fn release(&mut self) {
        self.release_claim();
    }

    fn peek(&self, script: &str, name: &str) -> Value<'a> {
        let scripts = &self.character.scripts;
        let Some(script) = scripts
            .position(script)
            .filter(|&script| self.character.runs(script))
        else {
            return Value::Nil;
        };
        let attached = &scripts.list[script];
        match attached.slot_named(name) {
            Some(slot) => self.read_state(slot),
            None if attached.script.lists.iter().any(|list| list.name == name) => Value::Other,
            None => Value::Nil,
        }
    }
}
