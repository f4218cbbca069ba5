//! Loading a script into a machine, within the limits that `sandbox.lua` sets.

use super::bytecode;
use super::fault::Fault;
use super::list::Attached;
use super::machine::{Handle, Machine, Variable};
use super::native::{Printer, native_functions};
use super::rewrite::rewrite;
use super::source::{SourceLine, Sources};
use crate::error::Error;
use mlua::{Function, Table};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Instructions for one call of a hook. The shipped scripts use under 200.
pub(super) const HOOK_BUDGET: i32 = 150_000;
/// Instructions for a script's top level, which may build tables.
const LOAD_BUDGET: i32 = 3_000_000;

/// How running a script's top level ended.
pub(super) enum Loading {
    /// With the table that it returned.
    Done(Table),
    /// At the `require` of a module that it was not given.
    Needs {
        module: String,
        place: Option<SourceLine>,
    },
}

pub(super) struct Sandbox {
    load: Handle,
    functions: Table,
    pub printer: Arc<Printer>,
    pub machine: Machine,
}

impl Sandbox {
    pub fn new() -> mlua::Result<Self> {
        let mut machine = Machine::new()?;
        let lua = machine.lua.clone();
        let printer = Arc::new(Printer::default());
        let native = native_functions(&lua, printer.clone())?;
        native.set("pace", machine.pace()?)?;
        let library: Table = lua
            .load(rewrite(include_str!("library.lua")))
            .set_name("=sandbox")
            .call::<Function>(machine.pace()?)?
            .call(&native)?;
        let functions: Table = lua
            .load(include_str!("sandbox.lua"))
            .set_name("=sandbox")
            .call((native, library))?;
        let load = machine.keep(functions.get::<Function>("load")?)?;
        Ok(Self {
            load,
            functions,
            printer,
            machine,
        })
    }

    /// Runs a script's top level.
    pub fn load(&mut self, sources: &Sources) -> Result<Loading, Fault> {
        let lua = &self.machine.lua;
        let job = lua.create_table()?;
        let texts = lua.create_table()?;
        let rewritten = lua.create_table()?;
        for (chunk, source) in sources.all().enumerate() {
            texts.raw_set(chunk, source.text.as_str())?;
            rewritten.raw_set(chunk, rewrite(&source.text))?;
        }
        job.raw_set("texts", texts)?;
        job.raw_set("rewritten", rewritten)?;
        let names = sources.modules.iter().map(|module| module.name.as_str());
        job.raw_set("chunks", lua.create_table_from(names.zip(1..))?)?;
        let handle = self.machine.keep(&job)?;
        if let Err(fault) = self.machine.run(&[self.load, handle], &[], LOAD_BUDGET) {
            return match job.raw_get("missing")? {
                Some(module) => Ok(Loading::Needs {
                    module,
                    place: fault.place,
                }),
                None => Err(fault),
            };
        }
        if let mlua::Value::Table(definition) = job.raw_get("definition")? {
            return Ok(Loading::Done(definition));
        }
        let error = Error::new("the script doesn't return a table")
            .help("end it with `return { on_tick = function(c, s, p) end }`");
        let line = sources.own.text.lines().count();
        Err(Fault {
            error,
            place: Some(SourceLine { chunk: 0, line }),
        })
    }

    /// Every string that is written out in files that have loaded. The names of fields count too.
    pub fn written_strings(&self, sources: &Sources) -> Result<BTreeSet<String>, Fault> {
        let mut strings = BTreeSet::new();
        for source in sources.all() {
            let chunk = self.machine.lua.load(&source.text).into_function()?;
            strings.extend(read_bytecode(&chunk.dump(false))?.strings);
        }
        Ok(strings)
    }

    /// The names of a function's first two arguments, which are empty where it has none.
    pub fn first_arguments(&self, function: &Function) -> mlua::Result<[String; 4]> {
        self.functions
            .get::<Function>("first_arguments")?
            .call(function)
    }

    /// Makes constant all that a loaded script can reach, or refuses it if it assigns to an outer
    /// local.
    pub fn freeze(&self, definition: &Table) -> Result<(), Fault> {
        let functions: Vec<Function> =
            self.functions.get::<Function>("freeze")?.call(definition)?;
        // Closures made from one piece of source can be many, and need only one look.
        let mut seen = BTreeSet::new();
        let mut faults = Vec::new();
        for function in functions {
            let dump = function.dump(false);
            if seen.insert(dump.clone()) {
                faults.extend(check_for_hidden_state(&dump, SourceLine::of(&function).chunk).err());
            }
        }
        let first = faults
            .into_iter()
            .min_by_key(|fault| (fault.place, fault.error.message().to_owned()));
        first.map_or(Ok(()), Err)
    }

    /// Makes a script's `s`.
    pub fn state(&mut self, attached: &Attached) -> mlua::Result<Handle> {
        let (proxy, index) = self.machine.state_proxy()?;
        for (name, slot) in attached.slots() {
            self.machine
                .declare(index, name, Variable::Slot(slot as u8))?;
        }
        let make_list: Function = self.functions.get("state_list")?;
        for list in &attached.script.lists {
            let table: Table = make_list.call((&proxy, list.name.as_str(), list.length))?;
            let variable = self.machine.keep(table)?.into();
            self.machine.declare(index, &list.name, variable)?;
        }
        self.machine.keep(proxy)
    }

    /// Turns a table of values into a script's `p`.
    pub fn parameters(&self, values: Table) -> mlua::Result<Table> {
        self.functions.get::<Function>("parameters")?.call(values)
    }
}

fn read_bytecode(dump: &[u8]) -> Result<bytecode::Function, Fault> {
    bytecode::Function::read(dump).ok_or_else(|| {
        let error = Error::new(
            "the script's bytecode can't be read, so it can't be checked for state outside `s`",
        )
        .help("build Pronk with the Lua 5.4 that comes with it");
        Fault { error, place: None }
    })
}

/// Refuses a dumped function unless it can be shown to keep nothing from one call to the next.
fn check_for_hidden_state(dump: &[u8], chunk: usize) -> Result<(), Fault> {
    let function = read_bytecode(dump)?;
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
            place: Some(SourceLine {
                chunk,
                line: assignment.line,
            }),
        });
    }
    // Metatables are live, so `setmetatable` doesn't see a `__mode` that is written afterwards.
    if let Some(line) = function.weak_table_line {
        let error = Error::new("`__mode` is not available in scripts")
            .help("it acts when Lua chooses, outside the budget");
        return Err(Fault {
            error,
            place: Some(SourceLine { chunk, line }),
        });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use mlua::Lua;

    #[test]
    fn bytecode_that_cannot_be_read_fails_the_check() {
        let dump = Lua::new()
            .load("return 1")
            .into_function()
            .unwrap()
            .dump(false);
        assert!(check_for_hidden_state(&dump, 0).is_ok());
        assert!(check_for_hidden_state(&dump[..dump.len() - 1], 0).is_err());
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
