//! Handles look like pointers, but are numbers that are looked up and never followed, so a stale
//! one is only an error.
//!
//! A handle is a slot's index and the count of that slot's uses. Each slot has its own lock, so a
//! call takes one lock and games on different threads never wait for each other. No call holds two.

use crate::status::{Failure, Outcome, PronkStatus};
use std::any::Any;
use std::sync::{Mutex, MutexGuard, PoisonError};

const MOST_HANDLES: usize = 1 << 16;

/// The opaque type that C sees.
pub(crate) trait Handle {
    /// What it stands for.
    type Value: Any + Send;
    /// What messages call it.
    const NAME: &'static str;
}

struct Slot {
    /// The last one that was given out for this slot, or 0.
    handle: usize,
    value: Option<Box<dyn Any + Send>>,
}

struct Vacancies {
    /// No slot from here on has ever been used.
    untouched: usize,
    freed: Vec<usize>,
}

static SLOTS: [Mutex<Slot>; MOST_HANDLES] = [const {
    Mutex::new(Slot {
        handle: 0,
        value: None,
    })
}; MOST_HANDLES];

static VACANCIES: Mutex<Vacancies> = Mutex::new(Vacancies {
    // Slot 0 stays empty, so that no handle is null.
    untouched: 1,
    freed: Vec::new(),
});

fn lock_anyway<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Slot {
    fn value_of<H: Handle>(&mut self, handle: *mut H) -> Outcome<&mut H::Value> {
        if self.handle == handle.addr()
            && let Some(value) = &mut self.value
            && let Some(value) = value.downcast_mut()
        {
            return Ok(value);
        }
        if handle.is_null() {
            return Err(Failure::argument(H::NAME, "is null"));
        }
        Err(Failure::argument(H::NAME, "is closed, or never was one"))
    }
}

fn vacant_index() -> Outcome<usize> {
    let mut vacancies = lock_anyway(&VACANCIES);
    if let Some(index) = vacancies.freed.pop() {
        return Ok(index);
    }
    let index = vacancies.untouched;
    if index == MOST_HANDLES {
        let message = format!("{} handles are open: close some", MOST_HANDLES - 1);
        return Err(Failure::new(PronkStatus::Argument, &message));
    }
    vacancies.untouched += 1;
    Ok(index)
}

pub(crate) fn open<H: Handle>(value: H::Value) -> Outcome<*mut H> {
    let index = vacant_index()?;
    let mut slot = lock_anyway(&SLOTS[index]);
    slot.handle = slot.handle.wrapping_add(MOST_HANDLES) | index;
    slot.value = Some(Box::new(value));
    Ok(std::ptr::without_provenance_mut(slot.handle))
}

pub(crate) fn with<H: Handle, T>(
    handle: *mut H,
    work: impl FnOnce(&mut H::Value) -> Outcome<T>,
) -> Outcome<T> {
    let Ok(mut slot) = SLOTS[handle.addr() % MOST_HANDLES].lock() else {
        let message = "an earlier call met a bug in Pronk, so this handle can only be closed";
        return Err(Failure::new(PronkStatus::Bug, message));
    };
    work(slot.value_of(handle)?)
}

pub(crate) fn close<H: Handle>(handle: *mut H) -> Outcome {
    let index = handle.addr() % MOST_HANDLES;
    let mut slot = lock_anyway(&SLOTS[index]);
    slot.value_of(handle)?;
    let value = slot.value.take();
    SLOTS[index].clear_poison();
    drop(slot);
    lock_anyway(&VACANCIES).freed.push(index);
    drop(value);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::status::guarded;

    struct Counter;

    impl Handle for Counter {
        type Value = u32;
        const NAME: &'static str = "counter";
    }

    #[test]
    fn a_panic_becomes_a_status_and_spoils_only_its_handle() {
        let Ok(spoilt) = open::<Counter>(0) else {
            panic!("no handle");
        };
        let status = guarded(|| with(spoilt, |_| panic!("on purpose")));
        assert_eq!(status, PronkStatus::Bug);
        assert_eq!(guarded(|| with(spoilt, |_| Ok(()))), PronkStatus::Bug);
        assert_eq!(guarded(|| close(spoilt)), PronkStatus::Ok);

        let status = guarded(|| with(open::<Counter>(0)?, |_| Ok(())));
        assert_eq!(status, PronkStatus::Ok, "the slot is used again");
    }
}
