//! What `c` and `s` accept from a script, and what each call does with its arguments.

use super::api::{Field, Host, Method, Sighting, Subject, SwitchOrder};
use super::arguments::Arguments;
use super::refusals::{outside_draw, read_only, refused};
use super::value::Value;
use crate::error::Error;

/// A sweep's cost doesn't show in the instruction count, so sweeps are counted too.
const MOST_SWEEPS: u32 = 256;
/// A share of a tick.
/// A countdown ends when less than half a tick is left, and exactly half survives rounding.
const COUNTDOWN_END: f64 = 0.5 - 1e-9;

/// The number that the host gets for a value that is written to a field.
#[inline]
pub(super) fn checked(field: Field, value: Value) -> Result<f64, Error> {
    let number = value.number().unwrap_or(f64::NAN);
    let (allowed, wanted) = match field {
        Field::Vx | Field::Vy | Field::Facing | Field::MoveX | Field::MoveY => {
            (number.is_finite(), "a finite number")
        }
        Field::Up => (number.abs() == 1.0, "1 or -1"),
        Field::GravityScale => (number.abs() <= 1e6, "a number from -1e6 to 1e6"),
        Field::MaxFall | Field::RunSpeed | Field::Acceleration | Field::Deceleration => {
            (number >= 0.0, "0 or more, or math.huge")
        }
        Field::AirControl => (number >= 0.0 && number.is_finite(), "0 or more"),
        Field::Height => (
            (0.01..=1e4).contains(&number),
            "a height from 0.01 to 10000",
        ),
        Field::Width => ((0.01..=1e4).contains(&number), "a width from 0.01 to 10000"),
        _ if field.button().is_some() => (
            matches!(value, Value::Boolean(_) | Value::Nil),
            "true or false",
        ),
        _ => return Err(read_only(field)),
    };
    if !allowed {
        return Err(refused(&format!("`c.{}`", field.name()), wanted, value));
    }
    Ok(match value {
        Value::Boolean(true) => 1.0,
        Value::Boolean(false) | Value::Nil => 0.0,
        _ => number,
    })
}

/// `c:countdown`.
pub(super) fn count_down(time: f64, dt: f64) -> f64 {
    let left = time - dt;
    if left < dt * COUNTDOWN_END { 0.0 } else { left }
}

/// Makes a call on `c`, and gives its first result. A probe or a ray leaves the rest in `sighting`.
#[inline(never)]
pub(super) fn call<'h>(
    host: &mut impl Host<'h>,
    arguments: &Arguments,
    sighting: &mut Option<Sighting>,
) -> Result<Value<'h>, Error> {
    Ok(match arguments.method {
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
        Method::Probe | Method::Ray => {
            let (motion, offset) = (arguments.lengths(0)?, arguments.offset(2)?);
            *sighting = match arguments.method {
                Method::Probe => host.probe(motion, offset),
                _ => host.ray(motion, offset),
            };
            let distance = sighting.as_ref().map(|seen| seen.distance);
            distance.map_or(Value::Boolean(false), Value::Number)
        }
        Method::Zone => Value::found(host.zone(arguments.name(0)?, arguments.offset(1)?)),
        Method::Nearest => {
            let name = arguments.name(0)?;
            let range = match arguments.get(1) {
                Value::Nil => f64::INFINITY,
                _ => arguments.distance(1)?,
            };
            Value::found(host.nearest(name, range))
        }
        Method::Switch => Value::Boolean(host.switch(switch_order(arguments)?)?),
        Method::CanSwitch => Value::Boolean(host.can_switch(subject(arguments)?)),
        Method::Pass => {
            host.pass(subject(arguments)?);
            Value::Nil
        }
        Method::Launch => {
            let (position, velocity) = (arguments.lengths(1)?, arguments.pair(3)?);
            Value::found(host.launch(subject(arguments)?, position, velocity)?)
        }
        Method::Send => {
            let Value::Thing(thing) = arguments.get(0) else {
                return Err(arguments.wrong(0, "a thing, such as one that `c:nearest` has found"));
            };
            Value::Boolean(host.send(thing, arguments.name(1)?, arguments.optional_number(2)?)?)
        }
        Method::Place => Value::Boolean(host.place(arguments.lengths(0)?)),
        Method::Die => {
            host.die();
            Value::Nil
        }
        Method::Checkpoint => {
            // A nil that was passed is a slip, such as a prop that is missing, and doesn't mean
            // "here".
            let position = (!arguments.values.is_empty()).then(|| arguments.lengths(0));
            let carrier = match arguments.get(2) {
                Value::Thing(thing) => Some(thing),
                Value::Nil | Value::Boolean(false) => None,
                _ => return Err(arguments.wrong(2, "a thing")),
            };
            Value::Boolean(host.checkpoint(position.transpose()?, carrier))
        }
        Method::Countdown => unreachable!("it is worked out from `c.dt`"),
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
    })
}

fn subject<'a>(arguments: &Arguments<'a>) -> Result<Subject<'a>, Error> {
    match arguments.get(0) {
        Value::Thing(thing) => Ok(Subject::One(thing)),
        Value::Text(name) if !name.is_empty() => Ok(Subject::AllCalled(name)),
        _ => Err(arguments.wrong(0, "a thing, or a name in quotes")),
    }
}

fn switch_order<'a>(arguments: &Arguments<'a>) -> Result<SwitchOrder<'a>, Error> {
    let subject = subject(arguments)?;
    let Value::Boolean(on) = arguments.get(1) else {
        return Err(arguments.wrong(1, "true or false"));
    };
    let after = arguments.optional_number(2)?.unwrap_or(0.0);
    if after < 0.0 {
        return Err(arguments.wrong(2, "a time of 0 or more"));
    }
    let lasting = match arguments.get(3) {
        Value::Nil => f64::INFINITY,
        _ => arguments.time(3)?,
    };
    if lasting <= 0.0 {
        return Err(arguments.wrong(3, "a time above 0, or nil for good"));
    }
    Ok(SwitchOrder {
        subject,
        on,
        after,
        lasting: lasting.is_finite().then_some(lasting),
    })
}

#[inline]
pub(super) fn count_sweep(sweeps: &mut u32) -> Result<(), Error> {
    *sweeps += 1;
    if *sweeps > MOST_SWEEPS {
        let message = format!(
            "more than {MOST_SWEEPS} calls of `c:move`, `c:probe` and others that search the level in one hook"
        );
        return Err(Error::new(message).help("look for a loop that never ends"));
    }
    Ok(())
}
