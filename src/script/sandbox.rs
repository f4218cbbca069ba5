//! Loading a script into a machine, within the limits that `sandbox.lua` sets.

use super::machine::{Fault, Handle, Machine};
use super::shortcut::bytecode;
use crate::error::{Error, shorten, suggest};
use mlua::{Function, Lua, LuaString, Table, Variadic};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Instructions for one call of a hook. The shipped scripts use under 200.
pub(super) const HOOK_BUDGET: i32 = 50_000;
/// Instructions for a script's top level, which may build tables.
const LOAD_BUDGET: i32 = 1_000_000;

/// Bytes. A suggestion must fit in a script's string, together with its message.
const LONGEST_SUGGESTION: usize = 1000;

pub(super) struct Sandbox {
    load: Handle,
    functions: Table,
    /// Whether `print` is ignored.
    pub quiet: Arc<AtomicBool>,
    pub machine: Machine,
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        Self {
            error: Error::new(error.to_string()),
            line: None,
        }
    }
}

impl Sandbox {
    pub fn new() -> mlua::Result<Self> {
        let mut machine = Machine::new()?;
        let lua = machine.lua.clone();
        let quiet = Arc::new(AtomicBool::new(true));
        let native = native_functions(&lua, quiet.clone())?;
        let library: Table = lua
            .load(include_str!("library.lua"))
            .set_name("=sandbox")
            .call(&native)?;
        let functions: Table = lua
            .load(include_str!("sandbox.lua"))
            .set_name("=sandbox")
            .call((native, library))?;
        let load = machine.keep(functions.get::<Function>("load")?)?;
        Ok(Self {
            load,
            functions,
            quiet,
            machine,
        })
    }

    /// Runs a script's top level, and returns its table.
    pub fn load(&mut self, source: &str) -> Result<Table, Fault> {
        let job = self.machine.lua.create_table_from([("source", source)])?;
        let handle = self.machine.keep(&job)?;
        self.machine.run(&[self.load, handle], &[], LOAD_BUDGET)?;
        match job.raw_get("definition")? {
            mlua::Value::Table(definition) => Ok(definition),
            _ => {
                let error = Error::new("the script doesn't return a table")
                    .help("end it with `return { on_tick = function(c, s, p) end }`");
                Err(Fault {
                    error,
                    line: Some(source.lines().count()),
                })
            }
        }
    }

    /// Makes constant all that a loaded script can reach, or refuses it if it assigns to an outer local.
    pub fn freeze(&self, definition: &Table) -> Result<(), Fault> {
        let functions: Vec<Function> =
            self.functions.get::<Function>("freeze")?.call(definition)?;
        // Closures made from one piece of source can be many, and need only one look.
        let mut seen = std::collections::BTreeSet::new();
        let mut faults = Vec::new();
        for function in functions {
            let dump = function.dump(false);
            if seen.insert(dump.clone()) {
                faults.extend(check_for_hidden_state(&dump).err());
            }
        }
        let first = faults
            .into_iter()
            .min_by_key(|fault| (fault.line, fault.error.message().to_owned()));
        first.map_or(Ok(()), Err)
    }

    /// Turns a table of values into a script's `p`.
    pub fn parameters(&self, values: Table) -> mlua::Result<Table> {
        self.functions.get::<Function>("parameters")?.call(values)
    }
}

/// Refuses a dumped function unless it can be shown to keep nothing from one call to the next.
fn check_for_hidden_state(dump: &[u8]) -> Result<(), Fault> {
    let Some(function) = bytecode::Function::read(dump) else {
        let error = Error::new(
            "the script's bytecode can't be read, so it can't be checked for state outside `s`",
        )
        .help("build Pronk with the Lua 5.4 that comes with it");
        return Err(Fault { error, line: None });
    };
    if let Some(assignment) = function.first_outer_assignment() {
        let name = &assignment.name;
        let error = Error::new(format!(
            "`{name}` would keep state outside `s`, where rewind and rollback can't see it"
        ))
        .help(format!(
            "declare `state = {{ {name} = 0 }}` and write `s.{name}`"
        ));
        return Err(Fault {
            error,
            line: Some(assignment.line),
        });
    }
    // Metatables are live, so `setmetatable` doesn't see a `__mode` that is written afterwards.
    if let Some(line) = function.weak_table_line {
        let error = Error::new("`__mode` is not available in scripts")
            .help("it acts when Lua chooses, outside the budget");
        return Err(Fault {
            error,
            line: Some(line),
        });
    }
    Ok(())
}

/// What `library.lua` and `sandbox.lua` need from Rust.
fn native_functions(lua: &Lua, quiet: Arc<AtomicBool>) -> mlua::Result<Table> {
    let print = move |_: &Lua, texts: Variadic<LuaString>| {
        if !quiet.load(Ordering::Relaxed) {
            use std::io::Write;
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

impl Fault {
    /// The error with its place in the script. Lua's own `script:3:` prefix gives the line if it is there.
    pub fn located(self, file: &str, source: &str, fallback_line: usize) -> Error {
        let mut error = self.error.clone();
        let mut line = self.line;
        let mut message = self.error.message();
        if let Some((place, rest)) = message.split_once(": ")
            && let Some((chunk @ ("script" | "sandbox"), number)) = place.split_once(':')
        {
            line = number.parse().ok().filter(|_| chunk == "script").or(line);
            message = rest;
            error = Error::new(rest).help(advice(rest));
        }
        if let Some((message, help)) = message.split_once('\n') {
            error = Error::new(message).help(help);
        }
        error.at(file, source, line.unwrap_or(fallback_line))
    }
}

/// A suggestion for one of Lua's own messages.
fn advice(message: &str) -> &'static str {
    let says = |words| message.contains(words);
    if says("stack overflow") {
        "look for a function that calls itself without end"
    } else if says("near '!'") {
        "Lua writes `~=` for not equal, and `not` for negation"
    } else if says("near '+'") || says("near '-'") {
        "Lua has no `+=` or `-=`: write `a = a + 1`"
    } else if says(" near ") {
        "check this line and the one before for a missing `end`, `then`, comma or bracket"
    } else if says("nil value") || says("got nil") || says("with nil") {
        "look for a missing value or a misspelt name"
    } else if says("userdata") {
        "`c` and `s` are not numbers: a hook's own arguments come after all three, as in `function(c, s, p, speed)`"
    } else if says("boolean") {
        "`c:probe` returns false when nothing is hit, and a flag is not a number: test it with `if`"
    } else {
        "check the values that this line uses: `print` writes to stderr"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytecode_that_cannot_be_read_fails_the_check() {
        let dump = Lua::new()
            .load("return 1")
            .into_function()
            .unwrap()
            .dump(false);
        assert!(check_for_hidden_state(&dump).is_ok());
        assert!(check_for_hidden_state(&dump[..dump.len() - 1]).is_err());
    }

    #[test]
    fn a_refusal_inside_a_rust_function_drops_what_it_holds() {
        let mut sandbox = Sandbox::new().unwrap();
        let held = Arc::new(());
        let weak = Arc::downgrade(&held);
        let too_long = move |lua: &Lua, ()| {
            let _held = weak.upgrade();
            lua.create_string("x".repeat(10_000))
        };
        let function = sandbox.machine.lua.create_function(too_long).unwrap();
        let handle = sandbox.machine.keep(function).unwrap();
        let fault = sandbox
            .machine
            .run(&[handle], &[], HOOK_BUDGET)
            .unwrap_err();
        assert_eq!(fault.error.message(), "the script ran out of memory");
        assert_eq!(Arc::strong_count(&held), 1);
    }
}
