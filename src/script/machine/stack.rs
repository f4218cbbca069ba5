//! Values and calls on Lua's stack.

use crate::script::source::SourceLine;
use crate::script::value::Value;
use mlua::ffi;
use std::ffi::{CStr, c_int};

/// How far up the call stack a script's own line is looked for.
const MOST_FRAMES: c_int = 64;

/// A Lua thread, with its stack.
pub(super) type Thread = *mut ffi::lua_State;

/// The text of a string is valid only while the value stays on the stack.
#[inline]
pub(super) unsafe fn value_at<'a>(lua: Thread, index: c_int) -> Value<'a> {
    // SAFETY: each read matches the type that was just checked.
    unsafe {
        match ffi::lua_type(lua, index) {
            ffi::LUA_TNUMBER if ffi::lua_isinteger(lua, index) != 0 => {
                Value::Integer(ffi::lua_tointeger(lua, index))
            }
            ffi::LUA_TNUMBER => Value::Number(ffi::lua_tonumber(lua, index)),
            ffi::LUA_TBOOLEAN => Value::Boolean(ffi::lua_toboolean(lua, index) != 0),
            ffi::LUA_TNIL | ffi::LUA_TNONE => Value::Nil,
            ffi::LUA_TSTRING => {
                let mut length = 0;
                let start = ffi::lua_tolstring(lua, index, &mut length);
                let bytes = std::slice::from_raw_parts(start.cast::<u8>(), length);
                // Names are short and nearly always ASCII, which is much quicker to check.
                match bytes.is_ascii() {
                    true => Value::Text(str::from_utf8_unchecked(bytes)),
                    false => str::from_utf8(bytes).map_or(Value::Other, Value::Text),
                }
            }
            // Only `push` makes these.
            ffi::LUA_TLIGHTUSERDATA => Value::Thing(ffi::lua_touserdata(lua, index).addr() as u32),
            _ => Value::Other,
        }
    }
}

#[inline]
pub(super) unsafe fn push(lua: Thread, value: Value) {
    // SAFETY: the caller has room on the stack. Only text allocates. While the meter can refuse
    // that, the caller is a callback, which holds nothing that has a `Drop`.
    unsafe {
        match value {
            Value::Nil | Value::Other => ffi::lua_pushnil(lua),
            // The pointer is only a number, and is never followed.
            Value::Thing(thing) => {
                ffi::lua_pushlightuserdata(lua, std::ptr::without_provenance_mut(thing as usize))
            }
            Value::Boolean(flag) => ffi::lua_pushboolean(lua, flag.into()),
            Value::Integer(whole) => ffi::lua_pushinteger(lua, whole),
            Value::Number(number) => ffi::lua_pushnumber(lua, number),
            Value::Text(text) => _ = ffi::lua_pushlstring(lua, text.as_ptr().cast(), text.len()),
        }
    }
}

/// The line of the innermost frame that belongs to a script, and not to the sandbox.
pub(super) unsafe fn script_line(thread: Thread) -> Option<SourceLine> {
    // SAFETY: the thread is running or has failed, so it has its frames. Lua fills in `frame` before it is read.
    unsafe {
        let mut frame: ffi::lua_Debug = std::mem::zeroed();
        for level in 0..MOST_FRAMES {
            if ffi::lua_getstack(thread, level, &mut frame) == 0 {
                break;
            }
            ffi::lua_getinfo(thread, c"Sl".as_ptr(), &mut frame);
            let chunk_name = CStr::from_ptr(frame.source).to_string_lossy();
            if let Ok(line) = usize::try_from(frame.currentline)
                && let Some(place) = SourceLine::new(&chunk_name, line)
            {
                return Some(place);
            }
        }
    }
    None
}
