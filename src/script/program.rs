//! One character's scripts, loaded into a Lua state of their own.

use super::api::{Hook, Host, Value};
use super::bytecode;
use super::definition::{Attached, Parameter, Script, Scripts};
use super::machine::{Fault, Handle};
use super::sandbox::{HOOK_BUDGET, Sandbox};
use crate::error::Error;
use mlua::{Function, IntoLua, Lua};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};

#[derive(Clone, Copy)]
struct Entry {
    /// The hook's function, and the script's `s` and `p`.
    handles: [Handle; 3],
    /// Counting instructions takes a quarter of a hook's time, so one that can't run away has no budget.
    budget: Option<i32>,
    line: usize,
}

pub(crate) struct Program {
    /// Whose program this is.
    pub scripts: Weak<Scripts>,
    sources: Vec<Arc<Script>>,
    hooks: Vec<[Option<Entry>; Hook::ALL.len()]>,
    sandbox: Sandbox,
}

impl Program {
    pub fn new(scripts: &Arc<Scripts>, quiet: bool) -> Result<Self, Error> {
        let sandbox = Sandbox::new().map_err(|error| Error::new(format!("Lua could not start: {error}")))?;
        let sources = scripts.list.iter().map(|attached| attached.script.clone()).collect();
        let mut program = Self { scripts: Arc::downgrade(scripts), sources, hooks: Vec::new(), sandbox };
        program.sandbox.quiet.store(quiet, Ordering::Relaxed);
        for (index, attached) in scripts.list.iter().enumerate() {
            program.load(attached, scripts.tile).map_err(|fault| program.blame(index, fault, 1))?;
        }
        Ok(program)
    }

    fn load(&mut self, attached: &Attached, tile: f64) -> Result<(), Fault> {
        let (sandbox, script) = (&mut self.sandbox, &attached.script);
        let definition = sandbox.load(&script.source)?;
        let lua = sandbox.machine.lua.clone();
        let values = lua.create_table()?;
        for (name, parameter) in &attached.params {
            values.raw_set(name.as_str(), to_lua(&lua, parameter, tile)?)?;
        }
        let params = sandbox.machine.keep(sandbox.parameters(values)?)?;
        let state =
            sandbox.machine.state_proxy(script.state.iter().map(|(name, _)| name.clone()).collect(), attached.first_slot)?;
        let mut hooks = [None; Hook::ALL.len()];
        for &hook in Hook::ALL {
            if let Some(function) = definition.raw_get::<Option<Function>>(hook.name())? {
                let line = function.info().line_defined.unwrap_or(1);
                let budget = (!bytecode::is_straight(&function.dump(false))).then_some(HOOK_BUDGET);
                hooks[hook as usize] = Some(Entry { handles: [sandbox.machine.keep(function)?, state, params], budget, line });
            }
        }
        self.hooks.push(hooks);
        sandbox.freeze(&definition)
    }

    /// Calls one script's hook, if it has it.
    #[inline]
    pub fn call(&mut self, script: usize, hook: Hook, extra: &[Value], host: &mut dyn Host) -> Result<(), Error> {
        let Some(Entry { handles, budget, line }) = self.hooks[script][hook as usize] else { return Ok(()) };
        self.sandbox.machine.call(handles, extra, budget, host).map_err(|fault| self.blame(script, fault, line))
    }

    #[cold]
    fn blame(&self, index: usize, fault: Fault, fallback_line: usize) -> Error {
        let script = &self.sources[index];
        fault.located(&script.file, &script.source, fallback_line).by_script(index)
    }
}

fn to_lua(lua: &Lua, parameter: &Parameter, tile: f64) -> mlua::Result<mlua::Value> {
    match parameter {
        Parameter::Integer(whole) => whole.into_lua(lua),
        Parameter::Quantity(quantity) => Ok(mlua::Value::Number(quantity.resolve(tile))),
        Parameter::Boolean(flag) => flag.into_lua(lua),
        Parameter::Text(text) => text.as_str().into_lua(lua),
        Parameter::List(items) => {
            items.iter().map(|item| to_lua(lua, item, tile)).collect::<mlua::Result<Vec<_>>>()?.into_lua(lua)
        }
    }
}
