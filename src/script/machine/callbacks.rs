//! The functions that Lua calls: the metamethods of `c` and `s`, the calls on `c`, and the end of
//! the budget.
//!
//! Lua raises errors with `longjmp`, so nothing with a `Drop` is alive at `lua_error`: the work is
//! done in a closure, which leaves any error in the context.

use super::context::{Context, KEY, Member, PROXY, Variable};
use super::follow::Follower;
use super::frame::Frame;
use super::stack::{Thread, push, value_at};
use crate::error::Error;
use crate::script::api::{Field, Method};
use crate::script::arguments::{Arguments, MOST_ARGUMENTS, refuse_extra};
use crate::script::definition::entry_name;
use crate::script::request::Request;
use crate::script::value::Value;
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
    // SAFETY: each of the machine's threads knows its context, and no callback runs inside
    // another.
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
    unsafe {
        callback(lua, |context| {
            match context.member(lua)? {
                Member::Field(field) => {
                    push(lua, context.answers()?.ask(Request::Get(field), &[])?)
                }
                Member::Method(_, function) => {
                    ffi::lua_rawgeti(lua, ffi::LUA_REGISTRYINDEX, function.into());
                }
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
                let value = bindings::checked(field, value_at(lua, NEW_VALUE))?;
                context.answers()?.ask(Request::Set(field, value), &[])?;
                Ok(0)
            }
            Member::Method(method, _) => Err(refusals::not_a_field(method)),
        })
    }
}

/// Its upvalue is the method's place in `Method::ALL`.
pub(super) unsafe extern "C-unwind" fn call_method(lua: Thread) -> c_int {
    unsafe {
        callback(lua, |context| {
            let method = Method::ALL[ffi::lua_tointeger(lua, ffi::lua_upvalueindex(1)) as usize];
            if ffi::lua_type(lua, PROXY) != ffi::LUA_TUSERDATA {
                return Err(refusals::not_a_field(method));
            }
            if context.drawings.is_some() && !method.draws() && !method.only_reads() {
                let deed = format!("call `c:{}`", method.name());
                return Err(refusals::inside_draw(&deed));
            }
            let count = (ffi::lua_gettop(lua) - PROXY) as usize;
            let argument = |index| value_at(lua, FIRST_ARGUMENT + index as c_int);
            refuse_extra(method, count, |index| argument(index) != Value::Nil)?;
            let mut values = [Value::Nil; MOST_ARGUMENTS];
            let values = &mut values[..count.min(MOST_ARGUMENTS)];
            for (index, value) in values.iter_mut().enumerate() {
                *value = argument(index);
            }
            push_results(lua, context, &Arguments { method, values })
        })
    }
}

/// Makes a call on `c`, and says how many results it has pushed.
unsafe fn push_results(
    lua: Thread,
    context: &mut Context,
    arguments: &Arguments,
) -> Result<c_int, Error> {
    let method = arguments.method;
    if let Some(drawings) = context.drawings.as_mut().filter(|_| method.draws()) {
        return drawing::draw(drawings, arguments).map(|()| 0);
    }
    if method.searches() {
        bindings::count_sweep(&mut context.sweeps)?;
    }
    // SAFETY: a callback has room for its results.
    unsafe {
        let answers = context.answers()?;
        if method == Method::Countdown {
            let time = arguments.time(0)?;
            answers.pin_sources();
            let dt = answers.ask(Request::Get(Field::Dt), &[])?.number();
            let left = bindings::count_down(time, dt.unwrap_or(0.0));
            push(lua, Value::Number(left));
            return Ok(1);
        }
        let first = answers.ask(Request::Call(method), arguments.values)?;
        if let (Value::Other, &[script, Value::Text(list), ..]) = (first, arguments.values) {
            // `c:peek` has found a list, of which it gives a copy.
            ffi::lua_createtable(lua, 0, 0);
            for index in 1.. {
                context.scratch = entry_name(list, index);
                match answers.ask(
                    Request::Call(method),
                    &[script, Value::Text(&context.scratch)],
                )? {
                    Value::Nil => break,
                    value => push(lua, value),
                }
                ffi::lua_rawseti(lua, -2, index as i64);
            }
            return Ok(1);
        }
        push(lua, first);
        if !matches!(
            (method, first),
            (Method::Probe | Method::Ray, Value::Number(_))
        ) {
            return Ok(1);
        }
        for request in [Request::NormalX, Request::NormalY, Request::Sighted] {
            push(lua, answers.ask(request, &[])?);
        }
        Ok(4)
    }
}

pub(super) unsafe extern "C-unwind" fn read_state(lua: Thread) -> c_int {
    unsafe {
        callback(lua, |context| {
            let answers = context.answers()?;
            match context.state(lua)?.1 {
                Variable::Slot(slot) => push(lua, answers.ask(Request::Read(slot), &[])?),
                Variable::List(list) => {
                    _ = ffi::lua_rawgeti(lua, ffi::LUA_REGISTRYINDEX, list.into())
                }
            }
            Ok(1)
        })
    }
}

pub(super) unsafe extern "C-unwind" fn write_state(lua: Thread) -> c_int {
    unsafe {
        callback(lua, |context| {
            let (name, variable) = context.state(lua)?;
            let Variable::Slot(slot) = *variable else {
                return Err(refusals::list_is_fixed(name));
            };
            let value = value_at(lua, NEW_VALUE);
            if context.drawings.is_some() {
                return Err(refusals::inside_draw(&format!("write `s.{name}`")));
            }
            let answers = context.answers()?;
            let Some(stored) = answers.stored(slot.into(), value) else {
                return Err(refusals::unfit_for_state(name, value));
            };
            answers.ask(Request::Write(slot, stored), &[])?;
            Ok(0)
        })
    }
}

/// A rewritten file calls this in each function and loop. The last of a call's free paces starts
/// the count of its instructions.
pub(super) unsafe extern "C-unwind" fn pace(lua: Thread) -> c_int {
    unsafe {
        callback(lua, |context| {
            if context.paces_left == 1 {
                // Lua has room for only one hook.
                (*context.tracer).stop();
                let hook: ffi::lua_Hook = out_of_instructions;
                ffi::lua_sethook(lua, Some(hook), ffi::LUA_MASKCOUNT, context.budget);
            }
            context.paces_left = context.paces_left.saturating_sub(1);
            Ok(0)
        })
    }
}

/// Lua calls this before each instruction of a call that the memo is to learn.
pub(super) unsafe extern "C-unwind" fn trace(lua: Thread, activation: *mut ffi::lua_Debug) {
    unsafe {
        callback(lua, |context| {
            let tracer = &mut *context.tracer;
            if tracer.is_on {
                Follower {
                    tracer,
                    builtins: &context.builtins,
                    thread: lua,
                    frame: Frame::new(activation),
                }
                .follow();
            }
            Ok(0)
        })
    };
}

unsafe extern "C-unwind" fn out_of_instructions(lua: Thread, _: *mut ffi::lua_Debug) {
    let help =
        "look for a loop or a recursion that never ends, and spread long work over several ticks";
    unsafe {
        callback(lua, |_| {
            Err(Error::new("the script ran for too long and was stopped").help(help))
        })
    };
}
