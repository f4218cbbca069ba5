//! One character's scripts, loaded into a Lua state of their own.

use super::api::{Hook, Host};
use super::definition::Script;
use super::drawing::Drawing;
use super::fault::Fault;
use super::list::{Attached, Scripts};
use super::machine::{Handle, HookHandles};
use super::sandbox::{HOOK_BUDGET, Loading, Sandbox};
use super::shortcut::{Obstacle, Routine, Scope, translate, understands};
use super::source::SourceLine;
use super::value::Value;
use crate::error::Error;
use mlua::{Function, Lua, Table};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};

/// One hook of one script.
struct Entry {
    handles: HookHandles,
    routine: Result<Routine, Obstacle>,
    /// Where its function begins.
    place: SourceLine,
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
        let has_numeric_text = program.has_numeric_text(scripts);
        for (index, attached) in scripts.list.iter().enumerate() {
            program
                .load(attached, scripts.tile, has_numeric_text)
                .map_err(|fault| program.blame(index, fault, SourceLine::START))?;
        }
        Ok(program)
    }

    /// Whether Lua would do arithmetic on a script's name, or on a string that a state can hold.
    fn has_numeric_text(&self, scripts: &Scripts) -> bool {
        let lua = &self.sandbox.machine.lua;
        let is_numeric = |text: &String| {
            !understands(Value::Text(text))
                && lua
                    .create_string(text)
                    .and_then(|text| lua.coerce_number(mlua::Value::String(text)))
                    .is_ok_and(|number| number.is_some())
        };
        scripts.list.iter().any(|attached| {
            is_numeric(&attached.script.name) || attached.strings.iter().any(is_numeric)
        })
    }

    fn load(
        &mut self,
        attached: &Attached,
        tile: f64,
        has_numeric_text: bool,
    ) -> Result<(), Fault> {
        let definition = match self.sandbox.load(&attached.script.sources)? {
            Loading::Done(definition) => definition,
            Loading::Needs { module, place } => {
                let error = Error::new(format!(
                    "the module `{module}` was not read with the script"
                ));
                return Err(Fault { error, place });
            }
        };
        let params = self.params(attached, tile)?;
        let machine = &mut self.sandbox.machine;
        let names = attached.slots().map(|(name, _)| name.to_owned()).collect();
        let state = machine.state_proxy(names, attached.first_slot)?;
        let mut hooks = [const { None }; Hook::ALL.len()];
        for &hook in Hook::ALL {
            let Some(function) = definition.raw_get::<Option<Function>>(hook.name())? else {
                continue;
            };
            let place = SourceLine::of(&function);
            let scope = Scope {
                attached,
                tile,
                has_numeric_text,
                has_usual_math: &|name| has_usual_math(&machine.lua, &function, name),
            };
            let routine = match hook {
                Hook::Draw => Err(Obstacle {
                    construct: "a picture to draw, outside the tick".into(),
                    line: place.line,
                }),
                _ => translate(&function.dump(false), place.line, &scope),
            };
            let handles = HookHandles {
                function: machine.keep(function)?,
                state,
                params,
            };
            hooks[hook as usize] = Some(Entry {
                handles,
                routine,
                place,
            });
        }
        self.hooks.push(hooks);
        self.sandbox.freeze(&definition)
    }

    /// Makes a script's `p`.
    fn params(&mut self, attached: &Attached, tile: f64) -> mlua::Result<Handle> {
        let lua = &self.sandbox.machine.lua;
        let values = lua.create_table()?;
        for (name, parameter) in &attached.params {
            values.raw_set(name.as_str(), parameter.to_lua(lua, tile)?)?;
        }
        let params = self.sandbox.parameters(values)?;
        self.sandbox.machine.keep(params)
    }

    /// For each hook, a line that says whether it runs as a routine, or else what keeps it in Lua.
    #[cfg(feature = "cli")]
    pub fn describe_hooks(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (script, entries) in self.sources.iter().zip(&self.hooks) {
            for (hook, entry) in Hook::ALL.iter().zip(entries) {
                let Some(entry) = entry else { continue };
                let file = &script.sources.at(entry.place).file;
                let hook = hook.name();
                lines.push(match &entry.routine {
                    Ok(_) => format!("fast: {hook} ({file}:{})", entry.place.line),
                    Err(Obstacle { construct, line }) => {
                        format!("slow: {hook} has {construct} ({file}:{line})")
                    }
                });
            }
        }
        lines
    }

    /// Calls one script's hook, if it has it.
    #[inline(always)]
    pub fn call<'h>(
        &mut self,
        script: usize,
        hook: Hook,
        extra: &[Value],
        host: &mut impl Host<'h>,
    ) -> Result<(), Error> {
        let Some(entry) = &self.hooks[script][hook as usize] else {
            return Ok(());
        };
        if let Ok(routine) = &entry.routine
            && self.use_routines
            && extra.iter().all(|&value| understands(value))
        {
            return routine
                .run(extra, host)
                .ok_or_else(|| Error::new("a script failed"));
        }
        let outcome = self
            .sandbox
            .machine
            .call(entry.handles, extra, HOOK_BUDGET, host);
        outcome.map_err(|fault| self.blame(script, fault, entry.place))
    }

    /// Calls one script's `on_draw`, if it has it, which adds to `drawings`.
    pub fn draw<'h>(
        &mut self,
        script: usize,
        host: &mut impl Host<'h>,
        drawings: &mut Vec<Drawing>,
    ) -> Result<(), Error> {
        let Some(entry) = &self.hooks[script][Hook::Draw as usize] else {
            return Ok(());
        };
        let outcome = self
            .sandbox
            .machine
            .draw(entry.handles, HOOK_BUDGET, host, drawings);
        outcome.map_err(|fault| self.blame(script, fault, entry.place))
    }

    /// Repeats work that failed in a routine, for Lua to say what the mistake is.
    /// What it prints has been printed.
    #[cold]
    pub fn explain<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_quiet = self.sandbox.quiet.swap(true, Ordering::Relaxed);
        self.use_routines = false;
        let outcome = work(self);
        self.sandbox.quiet.store(was_quiet, Ordering::Relaxed);
        outcome
    }

    #[cold]
    fn blame(&self, index: usize, fault: Fault, fallback: SourceLine) -> Error {
        fault
            .located(&self.sources[index].sources, fallback)
            .by_script(index)
    }
}

/// A script may replace `math` or its members while it loads.
/// The reads are raw, so that none of its code runs.
fn has_usual_math(lua: &Lua, function: &Function, name: &str) -> bool {
    let member = |globals: Table| {
        globals
            .raw_get::<Table>("math")
            .and_then(|math| math.raw_get::<mlua::Value>(name))
            .ok()
    };
    function.environment().and_then(member) == member(lua.globals())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_routine(source: &str) -> bool {
        let source = crate::script::Source {
            file: "file".into(),
            text: source.into(),
        };
        let script = Script::compile("name", source, |_| Err(Error::new("no modules"))).unwrap();
        let mut scripts = Scripts::new(16.0);
        let params = script.params.clone();
        scripts.attach(Arc::new(script), params);
        Program::new(&Arc::new(scripts), true).unwrap().hooks[0]
            .iter()
            .flatten()
            .all(|entry| entry.routine.is_ok())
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
