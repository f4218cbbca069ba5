//! Loading a script into a machine, within the limits that `sandbox.lua` sets.

use super::bytecode;
use super::machine::{Fault, Handle, Machine};
use crate::error::{Error, suggest};
use mlua::{Function, LuaString, Table};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Instructions for one call of a hook. The shipped scripts use under 200.
pub(super) const HOOK_BUDGET: i32 = 50_000;
/// Instructions for a script's top level, which may build tables.
const LOAD_BUDGET: i32 = 1_000_000;

pub(super) struct Sandbox {
    load: Handle,
    functions: Table,
    /// Whether `print` is ignored.
    pub quiet: Arc<AtomicBool>,
    pub machine: Machine,
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        Self { error: Error::new(error.to_string()), line: None }
    }
}

impl Sandbox {
    pub fn new() -> mlua::Result<Self> {
        let mut machine = Machine::new()?;
        let lua = machine.lua.clone();
        let quiet = Arc::new(AtomicBool::new(true));
        let (native, muted) = (lua.create_table()?, quiet.clone());
        let print = move |_: &_, text: LuaString| {
            if !muted.load(Ordering::Relaxed) {
                use std::io::Write;
                // A closed stderr is no fault of the script.
                _ = writeln!(std::io::stderr(), "{}", text.to_string_lossy());
            }
            Ok(())
        };
        native.set("print", lua.create_function(print)?)?;
        let suggestion = |_: &_, (typed, known): (LuaString, Vec<String>)| {
            Ok(suggest(&typed.to_string_lossy(), known.iter().map(String::as_str)))
        };
        native.set("suggest", lua.create_function(suggestion)?)?;
        let math = lua.create_table()?;
        for (name, function) in PORTABLE_MATH {
            math.set(name, lua.create_function(move |_, (first, second)| Ok(function(first, second)))?)?;
        }
        native.set("math", math)?;
        let functions: Table = lua.load(include_str!("sandbox.lua")).set_name("=sandbox").call(native)?;
        let load = machine.keep(functions.get::<Function>("load")?)?;
        Ok(Self { load, functions, quiet, machine })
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
                Err(Fault { error, line: Some(source.lines().count()) })
            }
        }
    }

    /// Makes constant all that a loaded script can reach, or refuses it if it assigns to an outer local.
    pub fn freeze(&self, definition: &Table) -> Result<(), Fault> {
        let functions: Vec<Function> = self.functions.get::<Function>("freeze")?.call(definition)?;
        // Closures made from one piece of source can be many, and need only one look.
        let mut seen = std::collections::BTreeSet::new();
        let dumps = functions.iter().map(|function| function.dump(false)).filter(|dump| seen.insert(dump.clone()));
        let Some(assignment) = dumps.filter_map(|dump| bytecode::first_outer_assignment(&dump)).min() else { return Ok(()) };
        let name = assignment.name;
        let error = Error::new(format!("`{name}` would keep state outside `s`, where rewind and rollback can't see it"))
            .help(format!("declare `state = {{ {name} = 0 }}` and write `s.{name}`"));
        Err(Fault { error, line: Some(assignment.line) })
    }

    /// Turns a table of values into a script's `p`.
    pub fn parameters(&self, values: Table) -> mlua::Result<Table> {
        self.functions.get::<Function>("parameters")?.call(values)
    }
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
        let (mut error, mut line) = (self.error.clone(), self.line);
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
