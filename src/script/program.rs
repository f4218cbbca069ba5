//! One character's scripts, loaded into a Lua state of their own.

use super::api::{Hook, Host, Value};
use super::definition::{Attached, Parameter, Script, Scripts};
use super::machine::{Fault, Handle};
use super::sandbox::{HOOK_BUDGET, Sandbox};
use super::shortcut::bytecode;
use super::shortcut::routine::{Routine, understands};
use super::shortcut::translate::{Scope, translate};
use crate::error::Error;
use mlua::{Function, IntoLua, Lua, Table};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};

struct Entry {
    /// The hook's function, and the script's `s` and `p`.
    handles: [Handle; 3],
    routine: Option<Routine>,
    line: usize,
}

pub(crate) struct Program {
    /// Whose program this is.
    pub scripts: Weak<Scripts>,
    /// Whether simple hooks run as routines, whose errors name no script or line: see `explain`.
    pub use_routines: bool,
    sources: Vec<Arc<Script>>,
    hooks: Vec<[Option<Entry>; Hook::ALL.len()]>,
    sandbox: Sandbox,
}

impl Program {
    pub fn new(scripts: &Arc<Scripts>, quiet: bool) -> Result<Self, Error> {
        let sandbox =
            Sandbox::new().map_err(|error| Error::new(format!("Lua could not start: {error}")))?;
        let sources = scripts
            .list
            .iter()
            .map(|attached| attached.script.clone())
            .collect();
        let mut program = Self {
            scripts: Arc::downgrade(scripts),
            use_routines: false,
            sources,
            hooks: Vec::new(),
            sandbox,
        };
        program.sandbox.quiet.store(quiet, Ordering::Relaxed);
        for (index, attached) in scripts.list.iter().enumerate() {
            program
                .load(attached, scripts.tile)
                .map_err(|fault| program.blame(index, fault, 1))?;
        }
        Ok(program)
    }

    fn load(&mut self, attached: &Attached, tile: f64) -> Result<(), Fault> {
        let sandbox = &mut self.sandbox;
        let script = &attached.script;
        let definition = sandbox.load(&script.source)?;
        let lua = sandbox.machine.lua.clone();
        let values = lua.create_table()?;
        for (name, parameter) in &attached.params {
            values.raw_set(name.as_str(), to_lua(&lua, parameter, tile)?)?;
        }
        let params = sandbox.machine.keep(sandbox.parameters(values)?)?;
        let state = sandbox.machine.state_proxy(
            script.state.iter().map(|(name, _)| name.clone()).collect(),
            attached.first_slot,
        )?;
        let mut hooks = [const { None }; Hook::ALL.len()];
        for &hook in Hook::ALL {
            if let Some(function) = definition.raw_get::<Option<Function>>(hook.name())? {
                let line = function.info().line_defined.unwrap_or(1);
                let scope = Scope {
                    attached,
                    tile,
                    has_usual_math: &|name| has_usual_math(&lua, &function, name),
                };
                let routine = bytecode::Function::read(&function.dump(false))
                    .and_then(|code| translate(&code, &scope));
                hooks[hook as usize] = Some(Entry {
                    handles: [sandbox.machine.keep(function)?, state, params],
                    routine,
                    line,
                });
            }
        }
        self.hooks.push(hooks);
        sandbox.freeze(&definition)
    }

    /// Calls one script's hook, if it has it.
    #[inline]
    pub fn call(
        &mut self,
        script: usize,
        hook: Hook,
        extra: &[Value],
        host: &mut impl Host,
    ) -> Result<(), Error> {
        match &self.hooks[script][hook as usize] {
            Some(Entry {
                routine: Some(routine),
                ..
            }) if self.use_routines && extra.iter().all(|&value| understands(value)) => routine
                .run(extra, host)
                .ok_or_else(|| Error::new("a script failed")),
            &Some(Entry { handles, line, .. }) => self
                .sandbox
                .machine
                .call(handles, extra, HOOK_BUDGET, host)
                .map_err(|fault| self.blame(script, fault, line)),
            None => Ok(()),
        }
    }

    /// Repeats work that failed in a routine, for Lua to say what the mistake is. What it prints has been printed.
    #[cold]
    pub fn explain<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_quiet = self.sandbox.quiet.swap(true, Ordering::Relaxed);
        self.use_routines = false;
        let outcome = work(self);
        self.sandbox.quiet.store(was_quiet, Ordering::Relaxed);
        outcome
    }

    #[cold]
    fn blame(&self, index: usize, fault: Fault, fallback_line: usize) -> Error {
        let script = &self.sources[index];
        fault
            .located(&script.file, &script.source, fallback_line)
            .by_script(index)
    }
}

/// A script may replace `math` or its members while it loads. The reads are raw, so that none of its code runs.
fn has_usual_math(lua: &Lua, function: &Function, name: &str) -> bool {
    let member = |globals: Table| {
        globals
            .raw_get::<Table>("math")
            .and_then(|math| math.raw_get::<mlua::Value>(name))
            .ok()
    };
    function.environment().and_then(member) == member(lua.globals())
}

fn to_lua(lua: &Lua, parameter: &Parameter, tile: f64) -> mlua::Result<mlua::Value> {
    match parameter {
        Parameter::Integer(whole) => whole.into_lua(lua),
        Parameter::Quantity(quantity) => Ok(mlua::Value::Number(quantity.resolve(tile))),
        Parameter::Boolean(flag) => flag.into_lua(lua),
        Parameter::Text(text) => text.as_str().into_lua(lua),
        Parameter::List(items) => items
            .iter()
            .map(|item| to_lua(lua, item, tile))
            .collect::<mlua::Result<Vec<_>>>()?
            .into_lua(lua),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_routine(source: &str) -> bool {
        let script = Script::compile("name", "file", source).unwrap();
        let mut scripts = Scripts::new(16.0);
        let params = script.params.clone();
        scripts.attach(Arc::new(script), params);
        Program::new(&Arc::new(scripts), true).unwrap().hooks[0]
            .iter()
            .flatten()
            .all(|entry| entry.routine.is_some())
    }

    #[test]
    fn plain_moves_become_routines_and_loops_do_not() {
        assert!(is_routine(include_str!("../../scripts/hover.lua")));
        assert!(is_routine(include_str!("../../scripts/air_control.lua")));
        assert!(is_routine(include_str!("../../scripts/dash.lua")));
        assert!(!is_routine(
            "return { on_tick = function(c) while c.grounded do end end }"
        ));
        assert!(!is_routine(
            "math.abs = print return { on_tick = function(c) c.vx = math.abs(c.vx) end }"
        ));
    }
}
