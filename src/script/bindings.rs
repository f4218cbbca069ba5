//! What `c` and `s` accept from a script, and what they say when they refuse.

use super::api::{Field, Host, Method};
use super::slot::Slot;
use super::value::Value;
use crate::error::{Error, shorten, suggest};

/// px. No length in a call is larger than the world.
const LONGEST: f64 = 4e7;
/// A sweep's cost doesn't show in the instruction count, so sweeps are counted too.
const MOST_SWEEPS: u32 = 256;

/// A share of a tick. A countdown ends when less than half a tick is left, and exactly half survives rounding.
const COUNTDOWN_END: f64 = 0.5 - 1e-9;
/// `c:probe` gives the most: a distance, and the two parts of a normal.
pub(super) const MOST_RESULTS: usize = 3;

/// What a call returns. The values past `count` are nil.
pub(super) struct Results {
    pub values: [Value<'static>; MOST_RESULTS],
    pub count: usize,
}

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
    match value {
        Value::Boolean(true) => host.set(field, 1.0),
        Value::Boolean(false) | Value::Nil => host.set(field, 0.0),
        _ => host.set(field, number),
    }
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

/// Makes a call on `c`. `argument(0)` is the first one after `c`. `sweeps` counts those of the present hook.
#[inline]
pub(super) fn call<'a>(
    host: &mut (impl Host + ?Sized),
    method: Method,
    sweeps: &mut u32,
    argument: impl Fn(usize) -> Value<'a>,
) -> Result<Results, Error> {
    if matches!(method, Method::Move | Method::Probe) {
        count_sweep(sweeps)?;
    }
    let arguments = Arguments {
        method,
        at: argument,
    };
    let result = match method {
        Method::Jump => {
            let height = arguments.optional_number(0)?;
            if height.is_some_and(|height| height < 0.0) {
                return Err(arguments.wrong(0, "a height of 0 or more"));
            }
            Value::Boolean(host.jump(height)?)
        }
        Method::Push => {
            host.push(arguments.pair()?);
            Value::Nil
        }
        Method::Move => Value::Boolean(host.move_by(within_world(arguments.pair()?))),
        Method::Drop => Value::Boolean(host.drop_through()),
        Method::Probe => {
            let motion = arguments.pair()?;
            let offset_x = arguments.optional_number(2)?.unwrap_or(0.0);
            let offset_y = arguments.optional_number(3)?.unwrap_or(0.0);
            if let Some(hit) = host.probe(within_world(motion), within_world([offset_x, offset_y]))
            {
                return Ok(Results {
                    values: hit.map(Value::Number),
                    count: hit.len(),
                });
            }
            Value::Boolean(false)
        }
        Method::Countdown => {
            let time = arguments.time()?;
            let dt = host.get(Field::Dt).number().unwrap_or(0.0);
            let left = time - dt;
            Value::Number(if left < dt * COUNTDOWN_END { 0.0 } else { left })
        }
        Method::InZone => Value::Boolean(host.in_zone(arguments.name()?)),
        Method::Emit => {
            host.emit(arguments.name()?, arguments.optional_number(1)?)?;
            Value::Nil
        }
        Method::Animate => {
            host.animate(arguments.name()?);
            Value::Nil
        }
        Method::Random => Value::Number(host.random()),
    };
    Ok(Results {
        values: [result, Value::Nil, Value::Nil],
        count: 1,
    })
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

#[inline]
fn within_world(lengths: [f64; 2]) -> [f64; 2] {
    lengths.map(|length| length.clamp(-LONGEST, LONGEST))
}

/// A call's arguments, each checked as it is read.
struct Arguments<F> {
    method: Method,
    at: F,
}

impl<'a, F: Fn(usize) -> Value<'a>> Arguments<F> {
    #[inline]
    fn number(&self, index: usize) -> Result<f64, Error> {
        match (self.at)(index).number() {
            Some(number) if number.is_finite() => Ok(number),
            _ => Err(self.wrong(index, "a finite number")),
        }
    }

    #[inline]
    fn optional_number(&self, index: usize) -> Result<Option<f64>, Error> {
        match (self.at)(index) {
            Value::Nil => Ok(None),
            _ => self.number(index).map(Some),
        }
    }

    /// The first two, as x and y.
    #[inline]
    fn pair(&self) -> Result<[f64; 2], Error> {
        Ok([self.number(0)?, self.number(1)?])
    }

    /// The first, which may be infinite.
    #[inline]
    fn time(&self) -> Result<f64, Error> {
        match (self.at)(0).number() {
            Some(time) if !time.is_nan() => Ok(time),
            _ => Err(self.wrong(0, "a time in seconds")),
        }
    }

    /// The first, as text.
    #[inline]
    fn name(&self) -> Result<&'a str, Error> {
        match (self.at)(0) {
            Value::Text(text) if !text.is_empty() => Ok(text),
            _ => Err(self.wrong(0, "a name in quotes")),
        }
    }

    #[cold]
    fn wrong(&self, index: usize, wanted: &str) -> Error {
        let what = format!("argument {} of `c:{}`", index + 1, self.method.name());
        refused(&what, wanted, (self.at)(index))
    }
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
