//! What `c` and `s` accept from a script, and what they say when they refuse.

use super::api::{Field, Host, Method, Value};
use super::slot::Slot;
use crate::error::{Error, shorten, suggest};

/// px. No length in a call is larger than the world.
const LONGEST: f64 = 4e7;
/// A sweep's cost doesn't show in the instruction count, so sweeps are counted too.
const MOST_SWEEPS: u32 = 256;

/// Up to three results, and how many there are.
pub(super) type Results = ([Value<'static>; 3], usize);

#[inline]
pub(super) fn write_field(
    host: &mut (impl Host + ?Sized),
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
    host.set(
        field,
        value
            .number()
            .unwrap_or(f64::from(u8::from(value == Value::Boolean(true)))),
    );
    Ok(())
}

#[inline]
pub(super) fn write_state(slot: &mut Slot, name: &str, value: Value) -> Result<(), Error> {
    *slot = Slot::new(value).ok_or_else(|| {
        refused(
            &format!("`s.{name}`"),
            "a finite number or a boolean",
            value,
        )
    })?;
    Ok(())
}

/// `argument(0)` is the first one after `c`. `sweeps` counts those of the present hook.
#[inline]
pub(super) fn call<'a>(
    host: &mut (impl Host + ?Sized),
    method: Method,
    sweeps: &mut u32,
    argument: impl Fn(usize) -> Value<'a>,
) -> Result<Results, Error> {
    let wrong = |index: usize, wanted: &str| {
        refused(
            &format!("argument {} of `c:{}`", index + 1, method.name()),
            wanted,
            argument(index),
        )
    };
    let number = |index: usize| {
        argument(index)
            .number()
            .filter(|number| number.is_finite())
            .ok_or_else(|| wrong(index, "a finite number"))
    };
    let optional = |index: usize| {
        if argument(index) == Value::Nil {
            Ok(None)
        } else {
            number(index).map(Some)
        }
    };
    let bounded = |pair: [f64; 2]| pair.map(|length| length.clamp(-LONGEST, LONGEST));
    let name = || match argument(0) {
        Value::Text(text) if !text.is_empty() => Ok(text),
        _ => Err(wrong(0, "a name in quotes")),
    };
    if matches!(method, Method::Move | Method::Probe) {
        *sweeps += 1;
        if *sweeps > MOST_SWEEPS {
            return Err(Error::new(format!(
                "more than {MOST_SWEEPS} calls of `c:move` and `c:probe` in one hook"
            ))
            .help("look for a loop that never ends"));
        }
    }
    let mut result = Value::Nil;
    match method {
        Method::Jump => match optional(0)? {
            Some(height) if height < 0.0 => return Err(wrong(0, "a height of 0 or more")),
            height => result = Value::Boolean(host.jump(height)?),
        },
        Method::Push => host.push([number(0)?, number(1)?]),
        Method::Move => result = Value::Boolean(host.move_by(bounded([number(0)?, number(1)?]))),
        Method::Drop => result = Value::Boolean(host.drop_through()),
        Method::Probe => match host.probe(
            bounded([number(0)?, number(1)?]),
            bounded([optional(2)?.unwrap_or(0.0), optional(3)?.unwrap_or(0.0)]),
        ) {
            Some(hit) => return Ok((hit.map(Value::Number), 3)),
            None => result = Value::Boolean(false),
        },
        Method::Countdown => {
            let time = argument(0)
                .number()
                .filter(|time| !time.is_nan())
                .ok_or_else(|| wrong(0, "a time in seconds"))?;
            let dt = host.get(Field::Dt).number().unwrap_or(0.0);
            result = Value::Number(if time - dt < dt * (0.5 - 1e-9) {
                0.0
            } else {
                time - dt
            });
        }
        Method::InZone => result = Value::Boolean(host.in_zone(name()?)),
        Method::Emit => host.emit(name()?, optional(1)?)?,
        Method::Animate => host.animate(name()?),
        Method::Random => result = Value::Number(host.random()),
    }
    Ok(([result, Value::Nil, Value::Nil], 1))
}

#[cold]
pub(super) fn unknown_member(key: Value) -> Error {
    let names = Field::ALL
        .iter()
        .map(|field| field.name())
        .chain(Method::ALL.iter().map(|method| method.name()));
    let key = key_name(key);
    let help = format!(
        "{} (What a script remembers goes in its state, `s`.)",
        suggest(&key, names)
    );
    Error::new(format!("`c` has no field `{key}`")).help(help)
}

#[cold]
pub(super) fn unknown_state(key: Value, declared: &[String]) -> Error {
    let key = key_name(key);
    let declare = format!("declare it with `state = {{ {key} = 0 }}`");
    let help = match crate::error::closest(&key, declared.iter().map(String::as_str)) {
        Some(name) => format!("did you mean `{name}`? If not, {declare}"),
        None => declare,
    };
    Error::new(format!("`s.{key}` is not in this script's state")).help(help)
}

#[cold]
pub(super) fn not_a_field(method: Method) -> Error {
    Error::new(format!("`{0}` is a call, and needs a colon", method.name()))
        .help(format!("write `c:{}(...)`", method.name()))
}

#[cold]
fn read_only(field: Field) -> Error {
    let help = match field {
        Field::X | Field::Y => "use `c:move(dx, dy)`, which can't pass through a solid",
        Field::Gravity => "write `c.gravity_scale`",
        Field::JumpHeight => "call `c:jump(height)`, or change `c.vy` in `on_jump`",
        _ => "it follows from the character and the level: change `c.vx` or `c.vy`, or the YAML",
    };
    Error::new(format!("`c.{}` can only be read", field.name())).help(help)
}

#[cold]
fn refused(what: &str, wanted: &str, value: Value) -> Error {
    let (found, help) = match value {
        Value::Nil => (
            "nil".to_owned(),
            "look for a missing value or a misspelt name",
        ),
        Value::Boolean(flag) => (flag.to_string(), "use a number here"),
        Value::Number(number) if !number.is_finite() => (
            number.to_string(),
            "look for a division by zero, or arithmetic on math.huge",
        ),
        Value::Integer(_) | Value::Number(_) => (
            format!("{:?}", value.number().unwrap_or(0.0)),
            "keep the value in that range",
        ),
        Value::Text(text) => (
            format!("the string \"{}\"", shorten(text)),
            "only `params` can have units: in a hook, use plain px and seconds",
        ),
        Value::Other => (
            "a table or a function".to_owned(),
            "keep each number under a name of its own",
        ),
    };
    Error::new(format!("{what} must be {wanted}, not {found}")).help(help)
}

fn key_name(key: Value) -> String {
    match key {
        Value::Text(text) => shorten(text),
        other => other
            .number()
            .map_or("?".to_owned(), |number| number.to_string()),
    }
}
