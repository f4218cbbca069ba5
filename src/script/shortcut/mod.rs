//! Running a simple hook without entering Lua: `bytecode` reads what Lua compiled, `translate` turns it into a `routine`.

pub(super) mod bytecode;
pub(super) mod routine;
pub(super) mod translate;
