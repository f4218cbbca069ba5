//! A thing in Lua: a light userdata whose address is its index, so that it costs no allocation.
//! All light userdata share one metatable, which has these functions.

use super::callbacks::callback;
use super::context::{KEY, PROXY};
use super::stack::{Thread, push, value_at};
use crate::error::shorten;
use crate::script::api::ThingField;
use crate::script::refusals;
use crate::script::value::Value;
use crate::world::Prop;
use mlua::{Lua, ffi};
use std::ffi::{CStr, c_int};

const METAMETHODS: [(&CStr, ffi::lua_CFunction); 3] = [
    (c"__index", read_thing),
    (c"__newindex", write_thing),
    (c"__tostring", describe_thing),
];

pub(super) fn set_metatable(lua: &Lua) -> mlua::Result<()> {
    // SAFETY: the closure leaves the stack as it found it. Scripts can't get at the metatable.
    unsafe {
        lua.exec_raw((), |lua| {
            push(lua, Value::Thing(0));
            ffi::lua_createtable(lua, 0, 4);
            for (name, function) in METAMETHODS {
                ffi::lua_pushcfunction(lua, function);
                ffi::lua_setfield(lua, -2, name.as_ptr());
            }
            push(lua, Value::Text("thing"));
            ffi::lua_setfield(lua, -2, c"__name".as_ptr());
            ffi::lua_setmetatable(lua, -2);
            ffi::lua_pop(lua, 1);
        })
    }
}

// SAFETY, for the callbacks below:
// Lua calls each with its arguments on the stack and room for its results.

unsafe extern "C-unwind" fn read_thing(lua: Thread) -> c_int {
    unsafe {
        callback(lua, |context| {
            let host = context.host()?;
            let (Value::Thing(thing), Value::Text(key)) =
                (value_at(lua, PROXY), value_at(lua, KEY))
            else {
                push(lua, Value::Nil);
                return Ok(1);
            };
            if let Some(field) = ThingField::named(key) {
                push(lua, host.thing_field(thing, field));
                return Ok(1);
            }
            match host.prop(thing, key) {
                Some(Prop::List(items)) => push_list(lua, items),
                Some(prop) => push(lua, single(prop)),
                None => push(lua, Value::Nil),
            }
            Ok(1)
        })
    }
}

unsafe extern "C-unwind" fn write_thing(lua: Thread) -> c_int {
    unsafe {
        callback(lua, |_| {
            Err(refusals::thing_is_read_only(value_at(lua, KEY)))
        })
    }
}

/// As `door (solid)`, or only the kind for a thing without a name.
unsafe extern "C-unwind" fn describe_thing(lua: Thread) -> c_int {
    unsafe {
        callback(lua, |context| {
            let host = context.host()?;
            let field = |field| match value_at(lua, PROXY) {
                Value::Thing(thing) => host.thing_field(thing, field),
                _ => Value::Nil,
            };
            context.scratch = match (field(ThingField::Name), field(ThingField::Kind)) {
                (Value::Text(name), Value::Text(kind)) => format!("{} ({kind})", shorten(name)),
                (_, Value::Text(kind)) => format!("({kind})"),
                _ => "thing".to_owned(),
            };
            push(lua, Value::Text(&context.scratch));
            Ok(1)
        })
    }
}

/// Each read makes a new table, so that changing it changes nothing that lasts.
unsafe fn push_list(lua: Thread, items: &[Prop]) {
    // SAFETY: a callback has room for the table and one item.
    unsafe {
        ffi::lua_createtable(lua, 0, 0);
        for (place, item) in (1..).zip(items) {
            push(lua, single(item));
            ffi::lua_rawseti(lua, -2, place);
        }
    }
}

/// A list holds no lists.
fn single(prop: &Prop) -> Value<'_> {
    match prop {
        Prop::Boolean(flag) => Value::Boolean(*flag),
        Prop::Integer(whole) => Value::Integer(*whole),
        Prop::Number(number) => Value::Number(*number),
        Prop::Text(text) => Value::Text(text),
        Prop::List(_) => Value::Nil,
    }
}
