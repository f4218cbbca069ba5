//! What `c` and `s` accept from a script, and what each call does with its arguments.

use super::api::{Field, Host, Method};
use super::arguments::Arguments;
use super::refusals::{outside_draw, read_only, refused};
use super::value::Value;
use crate::error::Error;

/// A sweep's cost doesn't show in the instruction count, so sweeps are counted too.
const MOST_SWEEPS: u32 = 256;
/// A share of a tick. A countdown ends when less than half a tick is left, and exactly half survives rounding.
const COUNTDOWN_END: f64 = 0.5 - 1e-9;
/// `c:probe` gives the most: a distance, and the two parts of a normal.
pub(super) const MOST_RESULTS: usize = 3;

/// What a call returns. The values past `count` are nil.
pub(super) struct Results<'a> {
    pub values: [Value<'a>; MOST_RESULTS],
    pub count: usize,
}

#[inline]
pub(super) fn write_field<'h>(
    host: &mut (impl Host<'h> + ?Sized),
    field: Field,
    value: Value,
) -> Result<(), Error> {
    let number = value.number().unwrap_or(f64::NAN);
    let (allowed, wanted) = match field {
        Field::Vx | Field::Vy | Field::Facing | Field::MoveX | Field::MoveY => {
            (number.is_finite(), "a finite number")
        }
        Field::GravityScale => (number.abs() <= 1e6, "a number from -1e6 to 1e6"),
        Field::MaxFall | Field::RunSpeed | Field::Acceleration | Field::Deceleration => {
            (number >= 0.0, "0 or more, or math.huge")
        }
        Field::AirControl => (number >= 0.0 && number.is_finite(), "0 or more"),
        Field::Height => (
            (0.01..=1e4).contains(&number),
            "a height from 0.01 to 10000",
        ),
        _ if field.button().is_some() => (
            matches!(value, Value::Boolean(_) | Value::Nil),
            "true or false",
        ),
        _ => return Err(read_only(field)),
    };
    if !allowed {
        return Err(refused(&format!("`c.{}`", field.name()), wanted, value));
    }
    match value {
        Value::Boolean(true) => host.set(field, 1.0),
        Value::Boolean(false) | Value::Nil => host.set(field, 0.0),
        _ => host.set(field, number),
    }
    Ok(())
}

/// Makes a call on `c`. `sweeps` counts those of the present hook.
#[inline]
pub(super) fn call<'a, 'h>(
    host: &mut (impl Host<'h> + ?Sized),
    arguments: &Arguments<impl Fn(usize) -> Value<'a>>,
    sweeps: &mut u32,
) -> Result<Results<'h>, Error> {
    arguments.refuse_extra()?;
    if matches!(arguments.method, Method::Move | Method::Probe) {
        count_sweep(sweeps)?;
    }
    let result = match arguments.method {
        Method::Jump => {
            let height = arguments.optional_number(0)?;
            if height.is_some_and(|height| height < 0.0) {
                return Err(arguments.wrong(0, "a height of 0 or more"));
            }
            Value::Boolean(host.jump(height)?)
        }
        Method::Push => {
            host.push(arguments.pair(0)?);
            Value::Nil
        }
        Method::Move => Value::Boolean(host.move_by(arguments.lengths(0)?)),
        Method::Drop => Value::Boolean(host.drop_through()),
        Method::Probe => {
            if let Some(hit) = host.probe(arguments.lengths(0)?, arguments.offset(2)?) {
                return Ok(Results {
                    values: hit.map(Value::Number),
                    count: hit.len(),
                });
            }
            Value::Boolean(false)
        }
        Method::Countdown => {
            let time = arguments.time(0)?;
            let dt = host.get(Field::Dt).number().unwrap_or(0.0);
            let left = time - dt;
            Value::Number(if left < dt * COUNTDOWN_END { 0.0 } else { left })
        }
        Method::InZone => Value::Boolean(host.in_zone(arguments.name(0)?)),
        Method::Emit => {
            host.emit(arguments.name(0)?, arguments.optional_number(1)?)?;
            Value::Nil
        }
        Method::Animate => {
            host.animate(arguments.name(0)?);
            Value::Nil
        }
        Method::Random => Value::Number(host.random()),
        Method::Claim => {
            host.claim()?;
            Value::Nil
        }
        Method::Release => {
            host.release();
            Value::Nil
        }
        Method::Peek => host.peek(arguments.name(0)?, arguments.name(1)?),
        Method::Line | Method::Circle | Method::Text | Method::Bar | Method::Tint => {
            return Err(outside_draw(arguments.method));
        }
    };
    let mut values = [Value::Nil; MOST_RESULTS];
    values[0] = result;
    Ok(Results { values, count: 1 })
}

#[inline]
fn count_sweep(sweeps: &mut u32) -> Result<(), Error> {
    *sweeps += 1;
    if *sweeps > MOST_SWEEPS {
        let message =
            format!("more than {MOST_SWEEPS} calls of `c:move` and `c:probe` in one hook");
        return Err(Error::new(message).help("look for a loop that never ends"));
    }
    Ok(())
}
