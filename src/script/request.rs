//! All that a hook can ask of the tick or do to it, as one value that can be stored.

use super::api::{Field, Host, Method, Sighting, ThingField};
use super::arguments::Arguments;
use super::bindings;
use super::slot::Slot;
use super::value::Value;
use crate::error::Error;
use crate::world::Prop;

/// One read, write or call. Each has one answer, which is nil for a write.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    /// One of the hook's own arguments, which follow `c`, `s` and `p`.
    Argument(u8),
    Get(Field),
    /// The value has been checked.
    Set(Field, f64),
    Read(u8),
    Write(u8, Slot),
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
}

/// Where a hook that is running in Lua sends its requests.
pub(super) trait Answers {
    fn ask(&mut self, request: Request, arguments: &[Value]) -> Result<Value<'_>, Error>;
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
    pub fn answer(&mut self, request: Request, arguments: &[Value]) -> Result<Value<'a>, Error> {
        let host = &mut *self.host;
        // Adding zero turns -0 into 0.
        let normal = |axis: usize| {
            let sighting = self.sighting.as_ref();
            sighting.map_or(Value::Nil, |seen| Value::Number(seen.normal[axis] + 0.0))
        };
        Ok(match request {
            Request::Argument(index) => self.own_arguments[usize::from(index)],
            Request::Get(field) => host.get(field),
            Request::Set(field, value) => {
                host.set(field, value);
                Value::Nil
            }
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
            Request::NormalX => normal(0),
            Request::NormalY => normal(1),
            Request::Sighted => Value::found(self.sighting.as_ref().and_then(|seen| seen.thing)),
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
