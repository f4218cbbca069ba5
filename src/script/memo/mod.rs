//! Skipping Lua for a call that goes as an earlier one did.
//!
//! A loaded script is frozen, so what a hook does next depends only on the answers that it has had.
//! The `tree` holds the requests of earlier calls, and a walk carries them out for as long as the
//! answers match. At a new answer, a `lesson` finishes the call in Lua and may add its path.
//! A float need not match: the path keeps it in a register, and repeats what Lua did with it.

mod lesson;
mod tree;
mod word;

pub(super) use lesson::Lesson;
pub(super) use tree::{Memo, Miss, Walk};
