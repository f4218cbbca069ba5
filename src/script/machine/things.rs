//! A thing in Lua: a light userdata whose address is its index, so that it costs no allocation.
//! All light userdata share one metatable, which has these functions.

use super::callbacks::callback;
use super::context::{KEY, PROXY};
use super::stack::{Thread, push, value_at};
use crate::error::shorten;
use crate::script::api::ThingField;
use crate::script::refusals;
use crate::script::request::Request;
use crate::script::value::Value;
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
            let answers = context.answers()?;
            let thing = ffi::lua_touserdata(lua, PROXY).addr() as u32;
            let key = ffi::lua_topointer(lua, KEY);
            if let Some(index) = context.thing_keys.iter().position(|&known| known == key) {
                let field = ThingField::ALL[index];
                // Only characters have some of the fields, and others may have props of those names.
                let value = answers.ask(Request::Thing(thing, field), &[])?;
                if value != Value::Nil {
                    push(lua, value);
                    return Ok(1);
                }
            }
            let key = [value_at(lua, KEY)];
            match answers.ask(Request::Prop { thing, item: 0 }, &key)? {
                // Each read makes a new table, so that changing it changes nothing that lasts.
                Value::Other => ffi::lua_createtable(lua, 0, 0),
                value => {
                    push(lua, value);
                    return Ok(1);
                }
            }
            for item in 1.. {
                match answers.ask(Request::Prop { thing, item }, &key)? {
                    Value::Nil => break,
                    value => push(lua, value),
                }
                ffi::lua_rawseti(lua, -2, item.into());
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
            let answers = context.answers()?;
            let thing = ffi::lua_touserdata(lua, PROXY).addr() as u32;
            context.scratch = match answers.ask(Request::Thing(thing, ThingField::Name), &[])? {
                Value::Text(name) => shorten(name) + " ",
                _ => String::new(),
            };
            context.scratch += &match answers.ask(Request::Thing(thing, ThingField::Kind), &[])? {
                Value::Text(kind) => format!("({kind})"),
                _ => "thing".to_owned(),
            };
            push(lua, Value::Text(&context.scratch));
            Ok(1)
        })
    }
}
