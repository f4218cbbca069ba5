//! What a script's `c` does to the tick.

use super::events::TickEvent;
use super::jump::Jumper;
use super::mailbox::Mailbox;
use super::state::next_random;
use super::tick::Tick;
use crate::character::SPEED_LIMIT;
use crate::error::Error;
use crate::script::{Field, Hook, Host, Slot, Value};
use crate::world::Vector;
use crate::world::tolerance::ARRIVAL;

/// px/s. A velocity that points away from the ground by less than this is along it.
const LIFT_OFF: f64 = 1e-6;
/// A bound on a tick's log, which scripts alone could overflow.
const MOST_EVENTS: usize = 256;

impl Tick<'_> {
    /// On the ground this is the speed along it, so that `c.vx = c.vx` changes nothing.
    fn vx(&self) -> f64 {
        if self.body.ground.is_some() {
            self.body.speed
        } else {
            self.body.velocity.x
        }
    }

    fn set_vx(&mut self, speed: f64) {
        let speed = speed.clamp(-SPEED_LIMIT, SPEED_LIMIT);
        match self.body.ground {
            Some(face) => self.set_ground_speed(face, speed),
            None => self.body.velocity.x = speed,
        }
    }

    fn set_vy(&mut self, speed: f64) {
        let velocity = Vector::new(self.body.velocity.x, speed.clamp(-SPEED_LIMIT, SPEED_LIMIT));
        match self.body.ground {
            Some(face) if velocity.dot(face.normal) > LIFT_OFF => {
                // A script that writes both gets both, in either order.
                self.lift_off(Vector::new(
                    if self.steered {
                        self.body.speed
                    } else {
                        velocity.x
                    },
                    velocity.y,
                ));
            }
            Some(_) => {}
            None => self.body.velocity = velocity,
        }
    }

    fn lift_off(&mut self, velocity: Vector) {
        let [x, y] = [velocity.x, velocity.y].map(|part| part.clamp(-SPEED_LIMIT, SPEED_LIMIT));
        self.body.velocity = Vector::new(x, y);
        self.body.crouch = 0;
        self.fall();
    }

    /// The rise over the run of the ground underfoot.
    fn ground_grade(&self) -> f64 {
        self.body
            .ground
            .filter(|&face| self.is_floor(face))
            .map_or(0.0, |face| (face.normal.x / face.normal.y).abs())
    }

    fn set_button(&mut self, field: Field, on: bool) {
        let Some((button, flag)) = field.button() else {
            return;
        };
        self.input.flags[flag] = self.input.flags[flag] & !(1 << button) | u8::from(on) << button;
        match field {
            Field::JumpPressed if on => self.buffer_press(),
            Field::JumpPressed => self.log.vetoed |= std::mem::take(&mut self.body.buffer) > 0,
            _ => {}
        }
    }
}

impl Host for Tick<'_> {
    fn get(&mut self, field: Field) -> Value<'static> {
        self.log.reads |= 1 << field as u32;
        let body = &*self.body;
        let tuning = self.tuning;
        let normal = || body.ground.map_or(Vector::UP, |face| face.normal);
        Value::Number(match field {
            Field::X => body.position.x,
            Field::Y => body.position.y,
            Field::Width => tuning.width,
            Field::Dt => self.dt,
            Field::Grounded => return Value::Boolean(body.ground.is_some()),
            Field::AirTime if body.ground.is_some() => 0.0,
            Field::AirTime => f64::from(body.air_ticks) / tuning.rate,
            Field::Wall => {
                let side = [body.facing, -body.facing]
                    .into_iter()
                    .find(|&side| self.wall_at(f64::from(side)).is_some());
                return Value::Integer(side.map_or(0, i64::from));
            }
            Field::NormalX => normal().x + 0.0,
            Field::NormalY => normal().y,
            Field::Gravity => tuning.jump.arc.gravity,
            Field::JumpHeight => tuning.jump.height,
            Field::Vx => self.vx(),
            Field::Vy => body.velocity.y + 0.0,
            Field::Facing => return Value::Integer(body.facing.into()),
            Field::GravityScale => self.gravity_scale,
            Field::MaxFall => self.max_fall,
            Field::RunSpeed => self.run.speed,
            Field::Acceleration => self.run.acceleration,
            Field::Deceleration => self.run.deceleration,
            Field::AirControl => self.run.air_control,
            Field::Height => self.wanted_height,
            Field::MoveX => self.input.stick[0],
            Field::MoveY => self.input.stick[1],
            _ => {
                return Value::Boolean(
                    field
                        .button()
                        .is_some_and(|(button, flag)| self.input.flags[flag] >> button & 1 == 1),
                );
            }
        })
    }

    fn set(&mut self, field: Field, value: f64) {
        match field {
            Field::Vx => {
                self.set_vx(value);
                self.steered = true;
            }
            Field::Vy => {
                self.set_vy(value);
                if self.caller.0 != Hook::Jump {
                    self.end_hold();
                }
            }
            Field::Facing => {
                self.face(value);
                self.resting_facing = self.body.facing;
            }
            Field::MoveX => {
                // Facing follows the input as the scripts leave it.
                self.input.stick[0] = value.clamp(-1.0, 1.0);
                self.body.facing = self.resting_facing;
                self.face(value);
            }
            Field::MoveY => self.input.stick[1] = value.clamp(-1.0, 1.0),
            Field::GravityScale => self.gravity_scale = value,
            Field::MaxFall => self.max_fall = value,
            Field::RunSpeed => {
                self.run.speed = if value > SPEED_LIMIT {
                    f64::INFINITY
                } else {
                    value
                }
            }
            Field::Acceleration => self.run.acceleration = value,
            Field::Deceleration => self.run.deceleration = value,
            Field::AirControl => self.run.air_control = value,
            Field::Height => self.wanted_height = value,
            _ => self.set_button(field, value != 0.0),
        }
    }

    fn slot(&mut self, index: usize) -> &mut Slot {
        &mut self.slots[index]
    }

    fn jump(&mut self, height: Option<f64>) -> Result<bool, Error> {
        if self.caller.0 == Hook::Jump {
            return Err(Error::new("`c:jump` can't be called in `on_jump`")
                .help("change `c.vy` here instead"));
        }
        if self.jumper != Jumper::Nobody {
            return Ok(false);
        }
        let jump = &self.tuning.jump;
        let with_hold = self.input.jump_held() || self.body.buffer > 0;
        let impulse = match height {
            None if with_hold => jump.arc.impulse,
            Some(0.0) => 0.0,
            _ => jump
                .arc
                .impulse_for(height.unwrap_or(jump.height), with_hold),
        };
        self.take_off(impulse, Jumper::Script(self.caller.1), with_hold);
        Ok(true)
    }

    fn push(&mut self, [sideways, up]: [f64; 2]) {
        let velocity = self.body.velocity + Vector::new(sideways, up);
        if self
            .body
            .ground
            .is_some_and(|face| up != 0.0 && velocity.dot(face.normal) > LIFT_OFF)
        {
            self.lift_off(velocity);
        } else {
            self.set_vx(self.vx() + sideways);
            if self.body.ground.is_none() {
                self.set_vy(velocity.y);
            }
        }
    }

    fn move_by(&mut self, [x, y]: [f64; 2]) -> bool {
        let motion = Vector::new(x, y);
        let hit = self.sweep(self.hull(), motion);
        self.advance_to(motion, hit);
        if self.body.ground.is_some()
            && motion != Vector::ZERO
            && hit.is_none_or(|hit| hit.fraction > 0.0)
        {
            self.keep_footing(if y > 0.0 {
                0.0
            } else {
                x.abs() * self.ground_grade()
            });
        }
        // Rounding must not decide whether a move that ends on a face was whole.
        hit.is_none_or(|hit| {
            hit.fraction >= 1.0
                || (hit.fraction > 0.0 && motion.length() * (1.0 - hit.fraction) <= ARRIVAL)
        })
    }

    fn drop_through(&mut self) -> bool {
        self.drop_through_platform()
    }

    fn probe(&mut self, [x, y]: [f64; 2], offset: [f64; 2]) -> Option<[f64; 3]> {
        let hull = self.hull().shifted(Vector::new(offset[0], offset[1]));
        let motion = Vector::new(x, y);
        if offset != [0.0; 2] && !self.scene.has_room(hull, self.clock) {
            // The offset box is already inside a solid.
            let back = -motion.unit();
            return Some([0.0, back.x + 0.0, back.y + 0.0]);
        }
        self.sweep(hull, motion).map(|hit| {
            [
                motion.length() * hit.fraction,
                hit.face.normal.x + 0.0,
                hit.face.normal.y + 0.0,
            ]
        })
    }

    fn in_zone(&mut self, name: &str) -> bool {
        let zones = &self.scene.geometry.zones;
        zones
            .find(name)
            .is_some_and(|zone| zones.holds(zone, self.hull()))
    }

    fn emit(&mut self, name: &str, value: Option<f64>) -> Result<(), Error> {
        Mailbox::check_name(name)?;
        if self.log.events.len() >= MOST_EVENTS {
            return Err(
                Error::new(format!("more than {MOST_EVENTS} events in one tick"))
                    .help("look for a loop round `c:emit`"),
            );
        }
        let start = self.log.text.len() as u32;
        self.log.text.push_str(name);
        self.log.events.push(TickEvent::Emitted {
            start,
            end: self.log.text.len() as u32,
            value,
        });
        if self.listeners(Hook::Event) == 0 {
            Ok(())
        } else {
            self.mailbox.post(name, value)
        }
    }

    fn animate(&mut self, clip: &str) {
        self.log.clip.clear();
        self.log.clip.push_str(clip);
    }

    fn random(&mut self) -> f64 {
        next_random(&mut self.body.random)
    }
}
