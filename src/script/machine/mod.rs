//! The raw Lua calls.
//!
//! `c` and `s` are proxies whose metamethods look a key up by the address of its interned string.
//! They cost only what a script touches, a fraction of what mlua's `UserData` does.

mod callbacks;
mod context;
mod follow;
mod frame;
mod meter;
mod stack;
mod things;
mod tracer;

use super::api::{Field, Method, ThingField};
use super::drawing::Drawing;
use super::fault::Fault;
use super::locale::PlainLocale;
use super::request::{Answers, Request};
use super::value::Value;
use crate::error::Error;
use callbacks::{call_method, read_character, read_state, write_character, write_state};
pub(super) use context::Variable;
use context::{Context, Key, Member, StateKeys};
use follow::{Builtin, MATH_BUILTINS};
use meter::Meter;
use mlua::{IntoLua, Lua, LuaOptions, RegistryKey, StdLib, ffi};
use stack::{Thread, push, script_line, value_at};
use std::ffi::c_int;
use std::ptr::{self, NonNull};

/// How many functions and turns of loops a call may begin before its instructions are counted.
const FREE_PACES: u32 = 100;

/// A value that lives as long as the machine.
#[derive(Clone, Copy)]
pub(super) struct Handle(c_int);

impl From<Handle> for Variable {
    fn from(Handle(list): Handle) -> Self {
        Self::List(list)
    }
}

/// A hook's function, and its script's `s` and `p`.
#[derive(Clone, Copy)]
pub(super) struct HookHandles {
    pub function: Handle,
    pub is_vararg: bool,
    pub state: Handle,
    pub params: Handle,
}

impl HookHandles {
    /// `c`, `s` and `p`.
    pub const ARGUMENTS: usize = 3;
}

pub(super) struct Machine {
    /// Scripts run in a coroutine, because its stack outlives an error and so gives the line.
    thread: Thread,
    anchor: RegistryKey,
    context: *mut Context,
    meter: *mut Meter,
    character: Handle,
    kept: Vec<RegistryKey>,
    locale: PlainLocale,
    pub lua: Lua,
}

// SAFETY: the pointers lead only to what the machine owns, and `Lua` is `Send`.
unsafe impl Send for Machine {}

impl Machine {
    pub fn new() -> mlua::Result<Self> {
        let libraries =
            StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8 | StdLib::DEBUG;
        let locale =
            PlainLocale::new().ok_or_else(|| mlua::Error::runtime("the C locale is missing"))?;
        // SAFETY: only the sandbox sees `debug`.
        // The boxes are freed in `drop`, after their last use.
        unsafe {
            let lua = Lua::unsafe_new_with(libraries, LuaOptions::default());
            // Without a limit of its own, mlua takes it that no allocation fails, and the meter's
            // refusal would jump over its Rust frames. This limit is never reached.
            lua.set_memory_limit(usize::MAX)?;
            let context = Box::into_raw(Box::new(Context::new()));
            let (thread, anchor) = new_thread(&lua, context)?;
            let meter = Meter::install(thread);
            let mut machine = Self {
                thread,
                anchor,
                context,
                meter,
                character: Handle(0),
                kept: Vec::new(),
                locale,
                lua,
            };

            for &field in Field::ALL {
                let key = machine.intern(field.name())?;
                (*context).add_member(key, Member::Field(field));
            }
            for &method in Method::ALL {
                let key = machine.intern(method.name())?;
                let function: mlua::Value = machine.lua.exec_raw(method as usize, |lua| {
                    ffi::lua_pushcclosure(lua, call_method, 1)
                })?;
                machine.recognise(function.clone(), Builtin::Method)?;
                let Handle(function) = machine.keep(function)?;
                (*context).add_member(key, Member::Method(method, function));
            }
            for field in ThingField::ALL {
                let key = machine.intern(field.name())?;
                (*context).thing_keys.push(key);
            }
            let math: mlua::Table = machine.lua.globals().get("math")?;
            for (name, builtin) in MATH_BUILTINS {
                machine.recognise(math.get(name)?, builtin)?;
            }
            things::set_metatable(&machine.lua)?;
            let character = machine.proxy(0, read_character, write_character)?;
            machine.character = machine.keep(character)?;
            Ok(machine)
        }
    }

    pub fn keep(&mut self, value: impl IntoLua) -> mlua::Result<Handle> {
        let key = self.lua.create_registry_value(value)?;
        let handle = Handle(key.id());
        self.kept.push(key);
        Ok(handle)
    }

    /// Lets the tracer know a C function by its address.
    fn recognise(&mut self, function: mlua::Value, builtin: Builtin) -> mlua::Result<()> {
        // SAFETY: the closure only looks at its argument, and no script is running.
        unsafe {
            let builtins = &mut (*self.context).builtins;
            self.lua.exec_raw(function, |lua| {
                let address = ffi::lua_tocfunction(lua, 1).map(|function| function as usize);
                builtins.extend(address.map(|address| (address, builtin)));
            })
        }
    }

    /// The function that a rewritten file calls.
    pub fn pace(&self) -> mlua::Result<mlua::Function> {
        // SAFETY: it takes nothing from the stack.
        unsafe { self.lua.create_c_function(callbacks::pace) }
    }

    fn intern(&mut self, name: &str) -> mlua::Result<Key> {
        let Handle(reference) = self.keep(name)?;
        // SAFETY: the idle thread has room for one value, and the registry keeps the string in
        // place.
        unsafe {
            ffi::lua_rawgeti(self.thread, ffi::LUA_REGISTRYINDEX, reference.into());
            let key = ffi::lua_topointer(self.thread, -1);
            ffi::lua_settop(self.thread, 0);
            Ok(key)
        }
    }

    /// The `s` of one more script, and its index for `declare`.
    pub fn state_proxy(&mut self) -> mlua::Result<(mlua::Value, usize)> {
        // SAFETY: no script is running, so nothing else uses the context.
        let states = unsafe { &mut (*self.context).states };
        let index = states.len();
        states.push(StateKeys::default());
        Ok((self.proxy(index, read_state, write_state)?, index))
    }

    /// Gives a key of an `s` its meaning.
    pub fn declare(&mut self, state: usize, name: &str, variable: Variable) -> mlua::Result<()> {
        let key = self.intern(name)?;
        // SAFETY: no script is running, so nothing else uses the context.
        let states = unsafe { &mut (*self.context).states };
        states[state].keys.push(key);
        states[state].variables.push((name.to_owned(), variable));
        Ok(())
    }

    /// A userdata that holds `index`, and whose keys are read and written by these functions.
    fn proxy(
        &mut self,
        index: usize,
        read: ffi::lua_CFunction,
        write: ffi::lua_CFunction,
    ) -> mlua::Result<mlua::Value> {
        // SAFETY: the closure leaves one value on the stack. Scripts can't get at the metatable.
        unsafe {
            self.lua.exec_raw((), |lua| {
                *ffi::lua_newuserdatauv(lua, size_of::<usize>(), 0).cast() = index;
                ffi::lua_createtable(lua, 0, 2);
                for (name, function) in [(c"__index", read), (c"__newindex", write)] {
                    ffi::lua_pushcfunction(lua, function);
                    ffi::lua_setfield(lua, -2, name.as_ptr());
                }
                ffi::lua_setmetatable(lua, -2);
            })
        }
    }

    /// Calls a hook as `function(c, s, p, ...)`.
    #[inline]
    pub fn call(
        &mut self,
        hook: HookHandles,
        extra: &[Value],
        budget: c_int,
        answers: &mut dyn Answers,
    ) -> Result<(), Fault> {
        /// The slot of the thread's stack in which the hook's function is.
        const FUNCTION: usize = 1;
        let is_traced = answers.is_learning();
        // SAFETY: the lifetime of `answers` is erased only until the end of this call, and the tracer
        // is borrowed only while no script runs.
        unsafe {
            let tracer = (*self.context).tracer;
            (*tracer).answers = Some(std::mem::transmute::<
                NonNull<dyn Answers + '_>,
                NonNull<dyn Answers>,
            >(NonNull::from(answers)));
            if is_traced {
                (*tracer).start(self.thread, FUNCTION);
                ffi::lua_sethook(self.thread, Some(callbacks::trace), ffi::LUA_MASKCOUNT, 1);
            }
            for index in 0..extra.len() {
                let slot = FUNCTION + 1 + HookHandles::ARGUMENTS + index;
                // A function with `...` moves its arguments before the tracer sees them.
                (*tracer).destination = (is_traced && !hook.is_vararg).then_some(slot);
                _ = (*tracer).ask(Request::Argument(index as u8), &[]);
            }
            (*self.context).sweeps = 0;
            let handles = [hook.function, self.character, hook.state, hook.params];
            let outcome = self.run(&handles, extra, budget);
            (*tracer).end();
            (*tracer).answers = None;
            outcome
        }
    }

    /// Calls a hook that may draw, and may change nothing.
    pub fn draw(
        &mut self,
        hook: HookHandles,
        budget: c_int,
        answers: &mut dyn Answers,
        drawings: &mut Vec<Drawing>,
    ) -> Result<(), Fault> {
        // SAFETY: no script is running before or after the call, so nothing else uses the context.
        unsafe {
            (*self.context).drawings = Some(std::mem::take(drawings));
            let outcome = self.call(hook, &[], budget, answers);
            *drawings = (*self.context).drawings.take().unwrap_or_default();
            outcome
        }
    }

    /// Calls the first handle with the others and `extra`. After its free paces it may take
    /// `budget` instructions.
    #[inline]
    pub fn run(&mut self, handles: &[Handle], extra: &[Value], budget: c_int) -> Result<(), Fault> {
        assert!(!handles.is_empty() && handles.len() + extra.len() < ffi::LUA_MINSTACK as usize);
        let thread = self.thread;
        // SAFETY: the idle thread's stack is empty and has room for `LUA_MINSTACK` values.
        unsafe {
            for handle in handles {
                ffi::lua_rawgeti(thread, ffi::LUA_REGISTRYINDEX, handle.0.into());
            }
            for &value in extra {
                push(thread, value);
            }
            (*self.context).paces_left = FREE_PACES;
            (*self.context).budget = budget;
            (*self.meter).running = true;
            let mut results = 0;
            let arguments = (handles.len() + extra.len() - 1) as c_int;
            let status = self
                .locale
                .during(|| ffi::lua_resume(thread, ptr::null_mut(), arguments, &mut results));
            (*self.meter).running = false;
            // With none left, `pace` does nothing when the sandbox's own work calls it.
            (*self.context).paces_left = 0;
            ffi::lua_sethook(thread, None, 0, 0);
            if status != ffi::LUA_OK {
                return Err(self.recover(status));
            }
            if results > 0 {
                ffi::lua_settop(thread, 0);
            }
        }
        Ok(())
    }

    /// Reads the error off a failed thread, and replaces the thread.
    /// Lua would never call the hook of one that a hook had stopped.
    #[cold]
    unsafe fn recover(&mut self, status: c_int) -> Fault {
        // SAFETY: a failed thread keeps its frames, with the error value on top.
        unsafe {
            // mlua wraps a refusal that happens inside one of the sandbox's Rust functions.
            let is_wrapped = ffi::lua_type(self.thread, -1) == ffi::LUA_TUSERDATA;
            let is_out_of_memory =
                status == ffi::LUA_ERRMEM || (is_wrapped && (*self.meter).refused);
            (*self.meter).refused = false;
            let error = if let Some(from_callback) = (*self.context).error.take() {
                from_callback
            } else if is_out_of_memory {
                meter::out_of_memory()
            } else if let Value::Text(message) = value_at(self.thread, -1) {
                Error::new(message)
            } else {
                Error::new("the script called `error` without a message")
            };
            let place = script_line(self.thread);
            // The thread is left to the collector: closing it would run `__close` outside the
            // budget.
            let (thread, anchor) = new_thread(&self.lua, self.context)
                .expect("only a running script is refused memory");
            self.thread = thread;
            let old_anchor = std::mem::replace(&mut self.anchor, anchor);
            _ = self.lua.remove_registry_value(old_anchor);
            Fault { error, place }
        }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // SAFETY: mlua gets its own allocator back before it closes the state, and no script can
        // run after this.
        unsafe {
            Meter::remove(self.meter, self.thread);
            drop(Box::from_raw(self.context));
        }
    }
}

/// A coroutine that knows its context, and what keeps it alive.
fn new_thread(lua: &Lua, context: *mut Context) -> mlua::Result<(Thread, RegistryKey)> {
    let mut thread = ptr::null_mut();
    // SAFETY: the closure leaves the new thread on the stack, and a thread's extra space holds one
    // pointer.
    let anchor: mlua::Value = unsafe {
        lua.exec_raw((), |main| {
            thread = ffi::lua_newthread(main);
            *ffi::lua_getextraspace(thread).cast() = context;
            *ffi::lua_getextraspace(main).cast() = context;
        })?
    };
    Ok((thread, lua.create_registry_value(anchor)?))
}
