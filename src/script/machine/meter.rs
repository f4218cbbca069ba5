//! The limit on the scripts' memory.

use super::stack::Thread;
use crate::error::Error;
use mlua::ffi;
use std::ffi::c_void;

/// Bytes. What one character's scripts may hold at once.
const MEMORY_LIMIT: isize = 8 << 20;
/// Bytes.
/// The instruction count doesn't see the work inside a string function, so strings stay short.
const STRING_LIMIT: usize = 4096;
/// Room for a string's header.
const STRING_OVERHEAD: usize = 32;

/// Stands in front of mlua's allocator.
/// It refuses only while a script runs, when an error is safe to raise.
pub(super) struct Meter {
    allocator: ffi::lua_Alloc,
    allocator_data: *mut c_void,
    used: isize,
    pub running: bool,
    /// Whether a request has been refused since the last error.
    pub refused: bool,
}

impl Meter {
    /// Puts a new meter in front of the allocator of this thread's Lua state.
    pub unsafe fn install(thread: Thread) -> *mut Self {
        // SAFETY: the caller gives a live thread. The box is freed in `remove`, after its last use.
        unsafe {
            let mut allocator_data = std::ptr::null_mut();
            let allocator = ffi::lua_getallocf(thread, &mut allocator_data);
            let meter = Box::into_raw(Box::new(Self {
                allocator,
                allocator_data,
                used: 0,
                running: false,
                refused: false,
            }));
            ffi::lua_setallocf(thread, allocate, meter.cast());
            meter
        }
    }

    /// Gives mlua its own allocator back, and frees the meter.
    pub unsafe fn remove(meter: *mut Self, thread: Thread) {
        // SAFETY: the caller gives what `install` returned for this Lua state, once.
        unsafe {
            let meter = Box::from_raw(meter);
            ffi::lua_setallocf(thread, meter.allocator, meter.allocator_data);
        }
    }
}

pub(super) fn out_of_memory() -> Error {
    Error::new("the script ran out of memory").help(format!(
        "a character's scripts may hold {} MB, and a string {STRING_LIMIT} bytes: look for a loop that never ends",
        MEMORY_LIMIT >> 20
    ))
}

/// For a new block, Lua passes the object's type as `old`. Otherwise it is the block's size.
unsafe extern "C" fn allocate(
    meter: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // SAFETY: `meter` is the one that `install` made.
    let meter = unsafe { &mut *meter.cast::<Meter>() };
    let old_size = if block.is_null() { 0 } else { old as isize };
    let growth = (new as isize).wrapping_sub(old_size);
    let is_string = block.is_null() && old == ffi::LUA_TSTRING as usize;
    let is_too_long = is_string && new > STRING_LIMIT + STRING_OVERHEAD;
    let is_too_much = growth > 0 && meter.used.saturating_add(growth) > MEMORY_LIMIT;
    if meter.running && (is_too_long || is_too_much) {
        meter.refused = true;
        return std::ptr::null_mut();
    }
    meter.used = meter.used.saturating_add(growth);
    // SAFETY: Lua's request is passed on as it came.
    unsafe { (meter.allocator)(meter.allocator_data, block, old, new) }
}
