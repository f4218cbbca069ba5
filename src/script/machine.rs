//! The raw Lua calls.
//!
//! `c` and `s` are proxies whose metamethods look a key up by the address of its interned string.
//! They cost only what a script touches, a fraction of what mlua's `UserData` does.
//!
//! Lua raises errors with `longjmp`, so nothing with a `Drop` is alive at `lua_error`: the work is
//! done in a closure, which leaves any error in the context.

use super::api::{Field, Host, Method, Value};
use super::bindings;
use super::locale::PlainLocale;
use crate::error::Error;
use mlua::{IntoLua, Lua, LuaOptions, RegistryKey, StdLib, ffi};
use std::ffi::{CStr, c_int, c_void};
use std::ptr::{self, NonNull};

/// Bytes. What one character's scripts may hold at once.
const MEMORY_LIMIT: isize = 8 << 20;
/// Bytes. The instruction count doesn't see the work inside a string function, so strings stay short.
const STRING_LIMIT: usize = 4096;
/// Room for a string's header.
const STRING_OVERHEAD: usize = 32;
/// The name under which every script is compiled.
pub(super) const CHUNK: &CStr = c"=script";

type State = *mut ffi::lua_State;
type Key = *const c_void;

/// A value that lives as long as the machine.
#[derive(Clone, Copy)]
pub(super) struct Handle(c_int);

/// Why a call stopped, and on which line of the script.
pub(super) struct Fault {
    pub error: Error,
    pub line: Option<usize>,
}

#[derive(Clone, Copy)]
enum Member {
    Field(Field),
    Method(Method),
}

struct StateKeys {
    keys: Vec<Key>,
    names: Vec<String>,
    first_slot: usize,
}

/// What the callbacks share. They reach it through the Lua state's extra space.
struct Context {
    /// Set only during `Machine::call`.
    host: Option<NonNull<dyn Host>>,
    /// An open-addressed table, a sixth full.
    members: [Option<(Key, Member)>; 256],
    states: Vec<StateKeys>,
    sweeps: u32,
    error: Option<Error>,
}

/// Stands in front of mlua's allocator. It refuses only while a script runs, when an error is safe to raise.
struct Meter {
    inner: (ffi::lua_Alloc, *mut c_void),
    used: isize,
    running: bool,
    /// Whether a request has been refused since the last error.
    refused: bool,
}

pub(super) struct Machine {
    /// Scripts run in a coroutine, because its stack outlives an error and so gives the line.
    thread: State,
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
        // SAFETY: only the sandbox sees `debug`. The boxes are freed in `drop`, after their last use.
        unsafe {
            let lua = Lua::unsafe_new_with(libraries, LuaOptions::default());
            // Without a limit of its own, mlua takes it that no allocation fails, and the meter's
            // refusal would jump over its Rust frames. This limit is never reached.
            lua.set_memory_limit(usize::MAX)?;
            let context = Box::into_raw(Box::new(Context {
                host: None,
                members: [None; 256],
                states: Vec::new(),
                sweeps: 0,
                error: None,
            }));
            let (thread, anchor) = new_thread(&lua, context)?;
            let mut data = ptr::null_mut();
            let inner = (ffi::lua_getallocf(thread, &mut data), data);
            let meter = Box::into_raw(Box::new(Meter {
                inner,
                used: 0,
                running: false,
                refused: false,
            }));
            ffi::lua_setallocf(thread, allocate, meter.cast());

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

            let fields = Field::ALL
                .iter()
                .map(|&field| (field.name(), Member::Field(field)));
            for (name, member) in fields.chain(
                Method::ALL
                    .iter()
                    .map(|&method| (method.name(), Member::Method(method))),
            ) {
                let key = machine.intern(name)?;
                let members = &mut (*context).members;
                let free = probes(key)
                    .find(|&index| members[index].is_none())
                    .unwrap_or(0);
                members[free] = Some((key, member));
            }
            machine.character = machine.proxy(0, read_character, write_character)?;
            Ok(machine)
        }
    }

    pub fn keep(&mut self, value: impl IntoLua) -> mlua::Result<Handle> {
        let key = self.lua.create_registry_value(value)?;
        let handle = Handle(key.id());
        self.kept.push(key);
        Ok(handle)
    }

    fn intern(&mut self, name: &str) -> mlua::Result<Key> {
        let Handle(reference) = self.keep(name)?;
        // SAFETY: the idle thread has room for one value, and the registry keeps the string in place.
        unsafe {
            ffi::lua_rawgeti(self.thread, ffi::LUA_REGISTRYINDEX, reference.into());
            let key = ffi::lua_topointer(self.thread, -1);
            ffi::lua_settop(self.thread, 0);
            Ok(key)
        }
    }

    /// The `s` of a script with these state names, whose slots begin at `first_slot`.
    pub fn state_proxy(&mut self, names: Vec<String>, first_slot: usize) -> mlua::Result<Handle> {
        let keys = names
            .iter()
            .map(|name| self.intern(name))
            .collect::<mlua::Result<_>>()?;
        // SAFETY: no script is running, so nothing else uses the context.
        let states = unsafe { &mut (*self.context).states };
        states.push(StateKeys {
            keys,
            names,
            first_slot,
        });
        self.proxy(states.len() - 1, read_state, write_state)
    }

    fn proxy(
        &mut self,
        index: usize,
        read: ffi::lua_CFunction,
        write: ffi::lua_CFunction,
    ) -> mlua::Result<Handle> {
        // SAFETY: the closure leaves one value on the stack. Scripts can't get at the metatable.
        let proxy: mlua::Value = unsafe {
            self.lua.exec_raw((), |lua| {
                *ffi::lua_newuserdatauv(lua, size_of::<usize>(), 0).cast() = index;
                ffi::lua_createtable(lua, 0, 2);
                for (name, function) in [(c"__index", read), (c"__newindex", write)] {
                    ffi::lua_pushcfunction(lua, function);
                    ffi::lua_setfield(lua, -2, name.as_ptr());
                }
                ffi::lua_setmetatable(lua, -2);
            })?
        };
        self.keep(proxy)
    }

    /// Calls a hook as `function(c, s, p, ...)`.
    #[inline]
    pub fn call(
        &mut self,
        [function, state, params]: [Handle; 3],
        extra: &[Value],
        budget: c_int,
        host: &mut dyn Host,
    ) -> Result<(), Fault> {
        // SAFETY: the host's lifetime is erased only until the end of this call.
        unsafe {
            (*self.context).host = Some(std::mem::transmute::<
                NonNull<dyn Host + '_>,
                NonNull<dyn Host>,
            >(NonNull::from(host)));
            (*self.context).sweeps = 0;
            let outcome = self.run(&[function, self.character, state, params], extra, budget);
            (*self.context).host = None;
            outcome
        }
    }

    /// Calls the first handle with the others and `extra`, for at most `budget` instructions.
    #[inline]
    pub fn run(&mut self, handles: &[Handle], extra: &[Value], budget: c_int) -> Result<(), Fault> {
        assert!(!handles.is_empty() && handles.len() + extra.len() < ffi::LUA_MINSTACK as usize);
        let thread = self.thread;
        // SAFETY: the idle thread's stack is empty and has room for `LUA_MINSTACK` values.
        unsafe {
            for handle in handles {
                ffi::lua_rawgeti(thread, ffi::LUA_REGISTRYINDEX, handle.0.into());
            }
            extra.iter().for_each(|&value| push(thread, value));
            // Setting the hook restarts its count, which makes the budget the same in every call.
            ffi::lua_sethook(
                thread,
                Some(out_of_instructions),
                ffi::LUA_MASKCOUNT,
                budget,
            );
            (*self.meter).running = true;
            let mut results = 0;
            let arguments = (handles.len() + extra.len() - 1) as c_int;
            let status = self
                .locale
                .during(|| ffi::lua_resume(thread, ptr::null_mut(), arguments, &mut results));
            (*self.meter).running = false;
            if status != ffi::LUA_OK {
                return Err(self.recover(status));
            }
            if results > 0 {
                ffi::lua_settop(thread, 0);
            }
        }
        Ok(())
    }

    /// Reads the error off a failed thread, and replaces the thread. Lua would never call the hook of one that a hook had stopped.
    #[cold]
    unsafe fn recover(&mut self, status: c_int) -> Fault {
        // SAFETY: a failed thread keeps its frames, with the error value on top.
        unsafe {
            // mlua wraps a refusal that happens inside one of the sandbox's Rust functions.
            let is_wrapped = ffi::lua_type(self.thread, -1) == ffi::LUA_TUSERDATA;
            let out_of_memory = status == ffi::LUA_ERRMEM || (is_wrapped && (*self.meter).refused);
            (*self.meter).refused = false;
            let error = (*self.context).error.take().unwrap_or_else(|| match value_at(self.thread, -1) {
                _ if out_of_memory => Error::new("the script ran out of memory").help(format!(
                    "a character's scripts may hold {} MB, and a string {STRING_LIMIT} bytes: look for a loop that never ends",
                    MEMORY_LIMIT >> 20
                )),
                Value::Text(message) => Error::new(message),
                _ => Error::new("the script called `error` without a message"),
            });
            let mut frame: ffi::lua_Debug = std::mem::zeroed();
            let mut line = None;
            for level in 0..64 {
                if ffi::lua_getstack(self.thread, level, &mut frame) == 0 {
                    break;
                }
                ffi::lua_getinfo(self.thread, c"Sl".as_ptr(), &mut frame);
                if CStr::from_ptr(frame.source) == CHUNK {
                    line = usize::try_from(frame.currentline).ok();
                    break;
                }
            }
            // The thread is left to the collector: closing it would run `__close` outside the budget.
            let (thread, anchor) = new_thread(&self.lua, self.context)
                .expect("only a running script is refused memory");
            self.thread = thread;
            _ = self
                .lua
                .remove_registry_value(std::mem::replace(&mut self.anchor, anchor));
            Fault { error, line }
        }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // SAFETY: mlua gets its own allocator back before it closes the state, and no script can run after this.
        unsafe {
            let meter = Box::from_raw(self.meter);
            ffi::lua_setallocf(self.thread, meter.inner.0, meter.inner.1);
            drop(Box::from_raw(self.context));
        }
    }
}

/// A coroutine that knows its context, and what keeps it alive.
fn new_thread(lua: &Lua, context: *mut Context) -> mlua::Result<(State, RegistryKey)> {
    let mut thread = ptr::null_mut();
    // SAFETY: the closure leaves the new thread on the stack, and a thread's extra space holds one pointer.
    let anchor: mlua::Value = unsafe {
        lua.exec_raw((), |main| {
            thread = ffi::lua_newthread(main);
            *ffi::lua_getextraspace(thread).cast() = context;
        })?
    };
    Ok((thread, lua.create_registry_value(anchor)?))
}

unsafe extern "C" fn allocate(
    meter: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // SAFETY: `meter` is the machine's own. For a new block, Lua passes the object's type as `old`.
    unsafe {
        let meter = &mut *meter.cast::<Meter>();
        let growth = (new as isize).wrapping_sub(if block.is_null() { 0 } else { old as isize });
        let long_string = block.is_null()
            && old == ffi::LUA_TSTRING as usize
            && new > STRING_LIMIT + STRING_OVERHEAD;
        if meter.running
            && (long_string || (growth > 0 && meter.used.saturating_add(growth) > MEMORY_LIMIT))
        {
            meter.refused = true;
            return ptr::null_mut();
        }
        meter.used = meter.used.saturating_add(growth);
        (meter.inner.0)(meter.inner.1, block, old, new)
    }
}

#[inline]
fn probes(key: Key) -> impl Iterator<Item = usize> {
    let start = ((key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize;
    (0..256).map(move |step| (start + step) & 255)
}

/// The text of a string is valid only while the value stays on the stack.
#[inline]
unsafe fn value_at<'a>(lua: State, index: c_int) -> Value<'a> {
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
                str::from_utf8(std::slice::from_raw_parts(start.cast(), length))
                    .map_or(Value::Other, Value::Text)
            }
            _ => Value::Other,
        }
    }
}

#[inline]
unsafe fn push(lua: State, value: Value) {
    // SAFETY: the caller has room on the stack. Only text allocates, and it is never pushed while the meter can refuse.
    unsafe {
        match value {
            Value::Nil | Value::Other => ffi::lua_pushnil(lua),
            Value::Boolean(flag) => ffi::lua_pushboolean(lua, flag.into()),
            Value::Integer(whole) => ffi::lua_pushinteger(lua, whole),
            Value::Number(number) => ffi::lua_pushnumber(lua, number),
            Value::Text(text) => _ = ffi::lua_pushlstring(lua, text.as_ptr().cast(), text.len()),
        }
    }
}

/// Runs a callback's work, and raises its error once everything that the work owned is dropped.
#[inline(always)]
unsafe fn callback(lua: State, work: impl FnOnce(&mut Context) -> Result<c_int, Error>) -> c_int {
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

impl Context {
    #[inline]
    unsafe fn host<'a>(&self) -> Result<&'a mut dyn Host, Error> {
        // SAFETY: `Machine::call` holds the only borrow of the host while this is set.
        self.host
            .map(|mut host| unsafe { host.as_mut() })
            .ok_or_else(|| Error::new("`c` and `s` exist only inside a hook"))
    }

    /// The member of `c` that the second argument names.
    #[inline]
    unsafe fn member(&self, lua: State) -> Result<Member, Error> {
        // SAFETY: a metamethod always has a key.
        let key = unsafe { ffi::lua_topointer(lua, 2) };
        let found = probes(key)
            .map_while(|index| self.members[index])
            .find(|&(known, _)| known == key);
        found
            .map(|(_, member)| member)
            .ok_or_else(|| bindings::unknown_member(unsafe { value_at(lua, 2) }))
    }

    /// The slot and name that the first two arguments, an `s` and a key, stand for.
    #[inline]
    unsafe fn state(&self, lua: State) -> Result<(usize, &str), Error> {
        // SAFETY: only proxies made by `state_proxy` have these metamethods.
        let (state, key) = unsafe {
            (
                &self.states[*ffi::lua_touserdata(lua, 1).cast::<usize>()],
                ffi::lua_topointer(lua, 2),
            )
        };
        // Lua interns only short strings, so a long name is compared as text.
        let by_text = || {
            state
                .names
                .iter()
                .position(|name| unsafe { value_at(lua, 2) } == Value::Text(name))
        };
        let index = state
            .keys
            .iter()
            .position(|&known| known == key)
            .or_else(by_text);
        let index = index
            .ok_or_else(|| bindings::unknown_state(unsafe { value_at(lua, 2) }, &state.names))?;
        Ok((state.first_slot + index, &state.names[index]))
    }
}

// SAFETY, for the callbacks below: Lua calls each with its arguments on the stack and room for its results.

unsafe extern "C-unwind" fn read_character(lua: State) -> c_int {
    const METHODS: [ffi::lua_CFunction; Method::ALL.len()] = [
        method::<0>,
        method::<1>,
        method::<2>,
        method::<3>,
        method::<4>,
        method::<5>,
        method::<6>,
        method::<7>,
        method::<8>,
        method::<9>,
    ];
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

unsafe extern "C-unwind" fn write_character(lua: State) -> c_int {
    unsafe {
        callback(lua, |context| match context.member(lua)? {
            Member::Field(field) => {
                bindings::write_field(context.host()?, field, value_at(lua, 3)).map(|()| 0)
            }
            Member::Method(method) => Err(bindings::not_a_field(method)),
        })
    }
}

unsafe extern "C-unwind" fn method<const INDEX: usize>(lua: State) -> c_int {
    unsafe {
        callback(lua, |context| {
            if ffi::lua_type(lua, 1) != ffi::LUA_TUSERDATA {
                return Err(bindings::not_a_field(Method::ALL[INDEX]));
            }
            let (results, count) = bindings::call(
                context.host()?,
                Method::ALL[INDEX],
                &mut context.sweeps,
                |index| value_at(lua, index as c_int + 2),
            )?;
            results[..count].iter().for_each(|&value| push(lua, value));
            Ok(count as c_int)
        })
    }
}

unsafe extern "C-unwind" fn read_state(lua: State) -> c_int {
    unsafe {
        callback(lua, |context| {
            push(lua, context.host()?.slot(context.state(lua)?.0).value());
            Ok(1)
        })
    }
}

unsafe extern "C-unwind" fn write_state(lua: State) -> c_int {
    unsafe {
        callback(lua, |context| {
            let (slot, name) = context.state(lua)?;
            bindings::write_state(context.host()?.slot(slot), name, value_at(lua, 3)).map(|()| 0)
        })
    }
}

unsafe extern "C-unwind" fn out_of_instructions(lua: State, _: *mut ffi::lua_Debug) {
    let help =
        "look for a loop or a recursion that never ends, and spread long work over several ticks";
    unsafe {
        callback(lua, |_| {
            Err(Error::new("the script ran for too long and was stopped").help(help))
        })
    };
}
