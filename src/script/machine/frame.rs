//! The instruction that Lua is about to run, and the values that it names.
//!
//! Lua's API doesn't give these, so this follows `lstate.h` and `lobject.h` of the Lua 5.4 that is
//! built with Pronk. Each struct has only as many of its first fields as are needed.

use mlua::ffi;
use std::ffi::{c_int, c_void};

#[repr(C)]
struct CallInfo {
    function: *const Cell,
    top: *const Cell,
    previous: *const CallInfo,
    next: *const CallInfo,
    next_instruction: *const u32,
}

#[repr(C)]
struct LuaClosure {
    next: *const c_void,
    flags: [u8; 3],
    gray_list: *const c_void,
    prototype: *const Prototype,
}

#[repr(C)]
struct Prototype {
    next: *const c_void,
    flags: [u8; 3],
    is_vararg: u8,
    registers: u8,
    sizes_and_lines: [c_int; 9],
    constants: *const Cell,
}

/// A `TValue`: a slot of the stack, or a constant.
#[derive(Clone, Copy)]
#[repr(C)]
struct Cell {
    payload: Payload,
    tag: u8,
}

#[derive(Clone, Copy)]
#[repr(C)]
union Payload {
    integer: i64,
    float: f64,
    closure: *const LuaClosure,
}

/// As much of a value as tracing needs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Held {
    /// Nil or false.
    Untrue,
    Integer(i64),
    Float(f64),
    /// `c`, `s` or a thing.
    Proxy,
    /// A Lua function without `...`.
    PlainFunction,
    Other,
}

impl Cell {
    unsafe fn held(self) -> Held {
        // SAFETY: each read of the union matches the tag.
        unsafe {
            match self.tag {
                0x00 | 0x01 | 0x10 | 0x20 => Held::Untrue,
                0x03 => Held::Integer(self.payload.integer),
                0x13 => Held::Float(self.payload.float),
                0x02 | 0x47 => Held::Proxy,
                0x46 if (*(*self.payload.closure).prototype).is_vararg == 0 => Held::PlainFunction,
                _ => Held::Other,
            }
        }
    }
}

/// A running Lua function, during a hook. Slots are counted from the bottom of the thread's stack.
pub(super) struct Frame {
    bottom: *const Cell,
    constants: *const Cell,
    /// The slot of the function, after which come its registers.
    pub function: usize,
    pub instruction: u32,
}

impl Frame {
    /// `activation` must be what Lua has passed to a count hook, which must outlast the result.
    pub unsafe fn new(activation: *const ffi::lua_Debug) -> Self {
        // SAFETY: the last field of an activation record points to its `CallInfo`, and a count hook
        // is called only for a Lua function.
        unsafe {
            let call = *activation.add(1).cast::<*const CallInfo>().sub(1);
            let mut first = call;
            while !(*first).previous.is_null() {
                first = (*first).previous;
            }
            Self {
                bottom: (*first).function,
                constants: (*(*(*(*call).function).payload.closure).prototype).constants,
                function: (*call).function.offset_from_unsigned((*first).function),
                instruction: *(*call).next_instruction.sub(1),
            }
        }
    }

    /// The slot must hold an operand of the instruction.
    pub unsafe fn held(&self, slot: usize) -> Held {
        // SAFETY: an operand is within the stack, and alive.
        unsafe { (*self.bottom.add(slot)).held() }
    }

    /// The index must be an operand of the instruction.
    pub unsafe fn constant(&self, index: usize) -> Held {
        // SAFETY: the compiler names only constants that the function has.
        unsafe { (*self.constants.add(index)).held() }
    }
}
