//! What the callbacks share: the character, and what each key of `c` and `s` stands for.

use super::follow::Builtin;
use super::stack::{Thread, value_at};
use super::tracer::Tracer;
use crate::error::Error;
use crate::script::api::{Field, Method};
use crate::script::drawing::Drawing;
use crate::script::refusals;
use crate::script::value::Value;
use mlua::ffi;
use std::ffi::{c_int, c_void};

/// Where on the stack a metamethod finds `c` or `s`, and the key.
pub(super) const PROXY: c_int = 1;
pub(super) const KEY: c_int = 2;

/// The table of members is about a quarter full, so that a search seldom needs a second look.
const TABLE_BITS: u32 = 8;
const TABLE_SIZE: usize = 1 << TABLE_BITS;
/// 2^64 over the golden ratio, which spreads neighbouring addresses over the table.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The address of an interned string.
pub(super) type Key = *const c_void;

/// What a key of `c` stands for.
#[derive(Clone, Copy)]
pub(super) enum Member {
    Field(Field),
    /// With where the registry keeps its function.
    Method(Method, c_int),
}

/// What a key of `s` stands for.
#[derive(Clone, Copy)]
pub(in crate::script) enum Variable {
    Slot(u8),
    /// Where the registry keeps the table that stands for it.
    List(c_int),
}

/// The keys of one script's `s`, and in the same order their names and meanings.
#[derive(Default)]
pub(super) struct StateKeys {
    pub keys: Vec<Key>,
    pub variables: Vec<(String, Variable)>,
}

/// The callbacks reach it through the Lua thread's extra space.
pub(super) struct Context {
    /// It is in a box of its own, so that a callback can hold its text beside the context.
    pub tracer: *mut Tracer,
    pub builtins: Vec<(usize, Builtin)>,
    /// Set only during `Machine::draw`.
    pub drawings: Option<Vec<Drawing>>,
    /// An open-addressed hash table.
    members: [Option<(Key, Member)>; TABLE_SIZE],
    pub states: Vec<StateKeys>,
    /// In the order of `ThingField::ALL`.
    pub thing_keys: Vec<Key>,
    /// How many sweeps the present hook has asked for.
    pub sweeps: u32,
    /// How many more functions and turns of loops may begin before instructions are counted.
    pub paces_left: u32,
    /// The instructions that the present call may then take.
    pub budget: c_int,
    /// Text that a callback is about to push. It is kept here, as pushing may raise an error.
    pub scratch: String,
    /// What a callback failed with, while Lua unwinds.
    pub error: Option<Error>,
}

impl Context {
    pub fn new() -> Self {
        Self {
            tracer: Box::into_raw(Box::new(Tracer::new())),
            builtins: Vec::new(),
            drawings: None,
            members: [None; TABLE_SIZE],
            states: Vec::new(),
            thing_keys: Vec::new(),
            sweeps: 0,
            paces_left: 0,
            budget: 0,
            scratch: String::new(),
            error: None,
        }
    }

    pub fn add_member(&mut self, key: Key, member: Member) {
        if let Some(free) = search_order(key).find(|&index| self.members[index].is_none()) {
            self.members[free] = Some((key, member));
        }
    }

    /// Neither this nor the text that it gives may be kept past the callback.
    #[inline]
    pub unsafe fn answers<'a>(&self) -> Result<&'a mut Tracer, Error> {
        // SAFETY: no callback runs inside another, so this is the only borrow.
        let tracer = unsafe { &mut *self.tracer };
        match tracer.answers {
            Some(_) => Ok(tracer),
            None => Err(Error::new("`c` and `s` exist only inside a hook")),
        }
    }

    /// The member of `c` that a metamethod's key names.
    #[inline]
    pub unsafe fn member(&self, lua: Thread) -> Result<Member, Error> {
        // SAFETY: a metamethod always has a key.
        unsafe {
            let key = ffi::lua_topointer(lua, KEY);
            for index in search_order(key) {
                match self.members[index] {
                    Some((known, member)) if known == key => return Ok(member),
                    Some(_) => {}
                    None => break,
                }
            }
            Err(refusals::unknown_member(value_at(lua, KEY)))
        }
    }

    /// The name and meaning that a metamethod's `s` and key stand for.
    #[inline]
    pub unsafe fn state(&self, lua: Thread) -> Result<&(String, Variable), Error> {
        // SAFETY: only proxies made by `Machine::state_proxy` have these metamethods, and each
        // holds its index.
        unsafe {
            let state = &self.states[*ffi::lua_touserdata(lua, PROXY).cast::<usize>()];
            let key = ffi::lua_topointer(lua, KEY);
            if let Some(index) = state.keys.iter().position(|&known| known == key) {
                return Ok(&state.variables[index]);
            }
            // Lua interns only short strings, so a long name is compared as text.
            let text = value_at(lua, KEY);
            let names = state.variables.iter().map(|(name, _)| name.as_str());
            let found = names.clone().position(|name| text == Value::Text(name));
            let found = found.ok_or_else(|| refusals::unknown_state(text, names))?;
            Ok(&state.variables[found])
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: `new` made the box.
        drop(unsafe { Box::from_raw(self.tracer) });
    }
}

/// The entries of the table in which a key may be, likeliest first.
#[inline]
fn search_order(key: Key) -> impl Iterator<Item = usize> {
    let start = ((key as u64).wrapping_mul(HASH_MULTIPLIER) >> (u64::BITS - TABLE_BITS)) as usize;
    (0..TABLE_SIZE).map(move |step| (start + step) % TABLE_SIZE)
}
