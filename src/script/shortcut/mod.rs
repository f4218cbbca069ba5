//! Running a simple hook without entering Lua:
//! `bytecode` reads what Lua compiled, and `translate` turns it into a `routine`.

pub(super) mod bytecode;
mod instruction;
mod routine;
mod translate;

pub(super) use routine::{Routine, understands};
pub(super) use translate::{Obstacle, Scope, translate};
