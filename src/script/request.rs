//! All that a hook can ask of the tick or do to it, as one value that can be stored.

use super::api::{Field, Host, Method, Sighting, ThingField};
use super::arguments::{Arguments, MOST_ARGUMENTS};
use super::bindings;
use super::slot::Slot;
use super::value::Value;
use crate::error::Error;
use crate::world::Prop;

/// Where a path keeps a float that may differ from call to call. 0 is none.
pub(super) type Register = u8;
pub(super) type Registers = [f64; Register::MAX as usize + 1];

/// Floats that are nearly always the character's own, and that nothing but writing them changes.
pub(super) const STEADY_FIELDS: [Field; 5] = [
    Field::Dt,
    Field::Gravity,
    Field::JumpHeight,
    Field::Width,
    Field::Height,
];

/// One read, write, call or calculation. Each has one answer, which is nil for a write.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    /// One of the hook's own arguments, which follow `c`, `s` and `p`.
    Argument(u8),
    Get(Field),
    /// The value has been checked.
    Set(Field, f64),
    SetFrom(Field, Register),
    Read(u8),
    Write(u8, Slot),
    WriteFrom(u8, Register),
    Thing(u32, ThingField),
    /// The prop that its argument names. A list answers `Other`, and has its items from 1 on.
    Prop {
        thing: u32,
        item: u32,
    },
    Call(Method),
    /// These three are the further results of the last `c:probe` or `c:ray`.
    NormalX,
    NormalY,
    Sighted,
    /// The constant stands in for a register that is 0.
    Compute {
        operator: Operator,
        left: Register,
        right: Register,
        constant: f64,
    },
    /// A register's very value, which this line of a script needs.
    Pin {
        register: Register,
        chunk: u8,
        line: u32,
    },
}

impl Request {
    /// Whether a float that it is answered with is one of few. What is worked out from such a value
    /// is a constant of the path, which is cheaper than following it.
    pub fn is_steady(self) -> bool {
        match self {
            Self::Get(field) => STEADY_FIELDS.contains(&field),
            other => matches!(other, Self::Prop { .. }),
        }
    }

    /// Whether it is made by the tracer, and not by the script.
    pub fn is_internal(self) -> bool {
        matches!(self, Self::Compute { .. } | Self::Pin { .. })
    }
}

/// What Lua does with floats, to the bit. One with a single operand takes the left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Absolute,
    SquareRoot,
    Floor,
    Ceiling,
    Equal,
    Less,
    LessOrEqual,
}

impl Operator {
    pub fn compares(self) -> bool {
        matches!(self, Self::Equal | Self::Less | Self::LessOrEqual)
    }

    #[inline(always)]
    pub fn apply(
        self,
        operands: [Register; 2],
        constant: f64,
        registers: &Registers,
    ) -> Value<'static> {
        let [left, right] = operands.map(|register| match register {
            0 => constant,
            _ => registers[usize::from(register)],
        });
        Value::Number(match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Negate => -left,
            Self::Absolute => left.abs(),
            Self::SquareRoot => left.sqrt(),
            Self::Floor => left.floor(),
            Self::Ceiling => left.ceil(),
            Self::Equal => return Value::Boolean(left == right),
            Self::Less => return Value::Boolean(left < right),
            Self::LessOrEqual => return Value::Boolean(left <= right),
        })
    }
}

/// How a request is tied to registers.
#[derive(Clone, Copy)]
pub(super) struct Links {
    /// Those that its arguments come from.
    pub sources: [Register; MOST_ARGUMENTS],
    /// The one that keeps its answer, if that is a float.
    pub keep: Register,
}

impl Links {
    pub const NONE: Self = Self {
        sources: [0; MOST_ARGUMENTS],
        keep: 0,
    };
}

/// Where a hook that is running in Lua sends its requests.
pub(super) trait Answers {
    /// Whether the call is to be traced.
    fn is_learning(&self) -> bool;
    fn ask(
        &mut self,
        request: Request,
        arguments: &[Value],
        links: Links,
    ) -> Result<Value<'_>, Error>;
    /// See [`Host::stored`].
    fn stored(&self, slot: usize, value: Value) -> Option<Slot>;
}

/// Carries out the requests of one call of a hook.
pub(super) struct Responder<'a, H> {
    pub host: &'a mut H,
    own_arguments: &'a [Value<'a>],
    sighting: Option<Sighting>,
}

impl<'a, 'h: 'a, H: Host<'h>> Responder<'a, H> {
    #[inline(always)]
    pub fn new(host: &'a mut H, own_arguments: &'a [Value<'a>]) -> Self {
        Self {
            host,
            own_arguments,
            sighting: None,
        }
    }

    #[inline(always)]
    pub fn answer(
        &mut self,
        request: Request,
        arguments: &[Value],
        registers: &Registers,
    ) -> Result<Value<'a>, Error> {
        let host = &mut *self.host;
        let number_in = |register: Register| Value::Number(registers[usize::from(register)]);
        Ok(match request {
            Request::Argument(index) => self.own_arguments[usize::from(index)],
            Request::Get(field) => host.get(field),
            Request::Set(field, value) => {
                host.set(field, value);
                Value::Nil
            }
            Request::SetFrom(field, register) => {
                host.set(field, bindings::checked(field, number_in(register))?);
                Value::Nil
            }
            Request::WriteFrom(slot, register) => {
                // Lua finds this out for itself when it takes over, and says more.
                let value = Slot::new(number_in(register))
                    .ok_or_else(|| Error::new("state must be finite"))?;
                host.write_state(slot.into(), value);
                Value::Nil
            }
            Request::Compute {
                operator,
                left,
                right,
                constant,
            } => operator.apply([left, right], constant, registers),
            Request::Pin { register, .. } => number_in(register),
            Request::Read(slot) => host.read_state(slot.into()),
            Request::Write(slot, value) => {
                host.write_state(slot.into(), value);
                Value::Nil
            }
            Request::Thing(thing, field) => host.thing_field(thing, field),
            Request::Prop { thing, item } => match arguments {
                [Value::Text(key)] => item_of(host.prop(thing, key), item as usize),
                _ => Value::Nil,
            },
            Request::Call(method) => {
                let values = arguments;
                bindings::call(host, &Arguments { method, values }, &mut self.sighting)?
            }
            Request::NormalX | Request::NormalY | Request::Sighted => self.sighted(request),
        })
    }

    /// Answers one of the three requests for what a probe or a ray has met.
    #[inline(always)]
    pub fn sighted(&self, request: Request) -> Value<'a> {
        // Adding zero turns -0 into 0.
        self.sighting
            .as_ref()
            .map_or(Value::Nil, |seen| match request {
                Request::NormalX => Value::Number(seen.normal[0] + 0.0),
                Request::NormalY => Value::Number(seen.normal[1] + 0.0),
                _ => Value::found(seen.thing),
            })
    }
}

fn item_of(prop: Option<&Prop>, item: usize) -> Value<'_> {
    match prop {
        None => Value::Nil,
        Some(Prop::Boolean(flag)) => Value::Boolean(*flag),
        Some(Prop::Integer(whole)) => Value::Integer(*whole),
        Some(Prop::Number(number)) => Value::Number(*number),
        Some(Prop::Text(text)) => Value::Text(text),
        Some(Prop::List(_)) if item == 0 => Value::Other,
        Some(Prop::List(items)) => item_of(items.get(item - 1), 0),
    }
}
