//! The Rust functions behind the scripts' library:
//! `print`, suggestions, and maths that is the same on every system.

use crate::error::{shorten, suggest};
use mlua::{Lua, LuaString, Table, Variadic};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Bytes. A suggestion must fit in a script's string, together with its message.
const LONGEST_SUGGESTION: usize = 1000;

/// What `print` shares with the rest of the program.
#[derive(Default)]
pub(super) struct Printer {
    pub is_on: AtomicBool,
    pub has_printed: AtomicBool,
}

/// What `library.lua` and `sandbox.lua` need from Rust.
pub(super) fn native_functions(lua: &Lua, printer: Arc<Printer>) -> mlua::Result<Table> {
    let print = move |_: &Lua, texts: Variadic<LuaString>| {
        if printer.is_on.load(Ordering::Relaxed) {
            use std::io::Write;
            printer.has_printed.store(true, Ordering::Relaxed);
            let texts: Vec<String> = texts.iter().map(LuaString::to_string_lossy).collect();
            // A closed stderr is no fault of the script.
            _ = writeln!(std::io::stderr(), "{}", texts.join("\t"));
        }
        Ok(())
    };
    let suggestion = |_: &Lua, (typed, known): (LuaString, Table)| {
        let mut names = Vec::new();
        for entry in known.pairs::<String, mlua::Value>() {
            names.push(entry?.0);
        }
        names.sort();
        let mut text = suggest(&typed.to_string_lossy(), names.iter().map(String::as_str));
        if text.len() > LONGEST_SUGGESTION {
            text.truncate(text.floor_char_boundary(LONGEST_SUGGESTION));
            text.push_str("...");
        }
        Ok(text)
    };
    let math = lua.create_table()?;
    for (name, function) in PORTABLE_MATH {
        math.set(
            name,
            lua.create_function(move |_, (first, second)| Ok(function(first, second)))?,
        )?;
    }
    let native = lua.create_table()?;
    native.set("print", lua.create_function(print)?)?;
    native.set("suggest", lua.create_function(suggestion)?)?;
    native.set(
        "shorten",
        lua.create_function(|_, text: LuaString| Ok(shorten(&text.to_string_lossy())))?,
    )?;
    native.set("math", math)?;
    let pow = |_: &Lua, (base, exponent)| Ok(libm::pow(base, exponent));
    native.set("pow", lua.create_function(pow)?)?;
    Ok(native)
}

type MathFunction = fn(f64, Option<f64>) -> f64;

/// The platform's versions of these differ in the last bit.
const PORTABLE_MATH: [(&str, MathFunction); 8] = [
    ("sin", |x, _| libm::sin(x)),
    ("cos", |x, _| libm::cos(x)),
    ("tan", |x, _| libm::tan(x)),
    ("asin", |x, _| libm::asin(x)),
    ("acos", |x, _| libm::acos(x)),
    ("atan", |y, x| libm::atan2(y, x.unwrap_or(1.0))),
    ("exp", |x, _| libm::exp(x)),
    ("log", |x, base| match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }),
];
