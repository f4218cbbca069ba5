//! The functions that Lua calls: the metamethods of `c` and `s`, the calls on `c`, and the end of
//! the budget.
//!
//! Lua raises errors with `longjmp`, so nothing with a `Drop` is alive at `lua_error`: the work is
//! done in a closure, which leaves any error in the context.

use super::context::{Context, KEY, Member, PROXY};
use super::stack::{Thread, push, value_at};
use crate::error::Error;
use crate::script::api::Method;
use crate::script::arguments::Arguments;
use crate::script::bindings::MOST_RESULTS;
use crate::script::{bindings, drawing, refusals};
use mlua::ffi;
use std::ffi::c_int;

/// Where on the stack `__newindex` finds the value that is being written.
const NEW_VALUE: c_int = KEY + 1;
/// Where a call finds its first argument after `c`.
const FIRST_ARGUMENT: c_int = PROXY + 1;

/// Runs a callback's work, which says how many results it has pushed.
/// Raises its error once everything that the work owned is dropped.
#[inline(always)]
pub(super) unsafe fn callback(
    lua: Thread,
    work: impl FnOnce(&mut Context) -> Result<c_int, Error>,
) -> c_int {
    // SAFETY: callbacks run only on the machine's thread, and never inside one another.
    unsafe {
        let context = &mut **ffi::lua_getextraspace(lua).cast::<*mut Context>();
        match work(context) {
            Ok(results) => return results,
            Err(error) => context.error = Some(error),
        }
        ffi::lua_pushnil(lua);
        ffi::lua_error(lua)
    }
}

// SAFETY, for the callbacks below:
// Lua calls each with its arguments on the stack and room for its results.

pub(super) unsafe extern "C-unwind" fn read_character(lua: Thread) -> c_int {
    macro_rules! methods {
        ($($index:literal)*) => { [$(method::<$index>),*] };
    }
    const METHODS: [ffi::lua_CFunction; Method::ALL.len()] =
        methods!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25);
    unsafe {
        callback(lua, |context| {
            match context.member(lua)? {
                Member::Field(field) => push(lua, context.host()?.get(field)),
                Member::Method(method) => ffi::lua_pushcfunction(lua, METHODS[method as usize]),
            }
            Ok(1)
        })
    }
}

pub(super) unsafe extern "C-unwind" fn write_character(lua: Thread) -> c_int {
    unsafe {
        callback(lua, |context| match context.member(lua)? {
            Member::Field(field) if context.drawings.is_some() => Err(refusals::inside_draw(
                &format!("write `c.{}`", field.name()),
            )),
            Member::Field(field) => {
                bindings::write_field(context.host()?, field, value_at(lua, NEW_VALUE)).map(|()| 0)
            }
            Member::Method(method) => Err(refusals::not_a_field(method)),
        })
    }
}

unsafe extern "C-unwind" fn method<const INDEX: usize>(lua: Thread) -> c_int {
    unsafe {
        callback(lua, |context| {
            let method = Method::ALL[INDEX];
            if ffi::lua_type(lua, PROXY) != ffi::LUA_TUSERDATA {
                return Err(refusals::not_a_field(method));
            }
            let arguments = Arguments {
                method,
                count: (ffi::lua_gettop(lua) - PROXY) as usize,
                at: |index| value_at(lua, FIRST_ARGUMENT + index as c_int),
            };
            if let Some(drawings) = &mut context.drawings {
                if method.draws() {
                    return drawing::draw(drawings, &arguments).map(|()| 0);
                }
                if !method.only_reads() {
                    return Err(refusals::inside_draw(&format!(
                        "call `c:{}`",
                        method.name()
                    )));
                }
            }
            let results = bindings::call(
                context.host()?,
                &arguments,
                MOST_RESULTS,
                &mut context.sweeps,
            )?;
            for &value in &results.values[..results.count] {
                push(lua, value);
            }
            Ok(results.count as c_int)
        })
    }
}

pub(super) unsafe extern "C-unwind" fn read_state(lua: Thread) -> c_int {
    unsafe {
        callback(lua, |context| {
            let host = context.host()?;
            let (slot, _) = context.state(lua)?;
            push(lua, host.read_state(slot));
            Ok(1)
        })
    }
}

pub(super) unsafe extern "C-unwind" fn write_state(lua: Thread) -> c_int {
    unsafe {
        callback(lua, |context| {
            let (slot, name) = context.state(lua)?;
            let value = value_at(lua, NEW_VALUE);
            if context.drawings.is_some() {
                return Err(refusals::inside_draw(&format!("write `s.{name}`")));
            }
            if !context.host()?.write_state(slot, value) {
                return Err(refusals::unfit_for_state(name, value));
            }
            Ok(0)
        })
    }
}

pub(super) unsafe extern "C-unwind" fn out_of_instructions(lua: Thread, _: *mut ffi::lua_Debug) {
    let help =
        "look for a loop or a recursion that never ends, and spread long work over several ticks";
    unsafe {
        callback(lua, |_| {
            Err(Error::new("the script ran for too long and was stopped").help(help))
        })
    };
}
