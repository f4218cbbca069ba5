//! One character's scripts, loaded into a Lua state of their own.

use super::api::{Hook, Host};
use super::definition::Script;
use super::drawing::Drawing;
use super::fault::Fault;
use super::list::{Attached, Scripts};
use super::machine::{Handle, HookHandles};
use super::memo::{Lesson, Memo, Miss, Walk};
use super::request::Responder;
use super::sandbox::{HOOK_BUDGET, Loading, Sandbox};
use super::source::SourceLine;
use super::usage::Usage;
use super::value::Value;
use crate::error::Error;
use mlua::Function;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};

/// One hook of one script.
struct Entry {
    handles: HookHandles,
    /// How many arguments it names after `c`, `s` and `p`. It can't depend on the rest.
    own_arguments: usize,
    /// Where its function begins.
    place: SourceLine,
    usage: Usage,
}

pub(crate) struct Program {
    /// Whose program this is.
    pub scripts: Weak<Scripts>,
    sources: Vec<Arc<Script>>,
    /// Every hook of every script: see `index_of`.
    hooks: Vec<Option<Entry>>,
    memo: Memo,
    uses_memo: bool,
    sandbox: Sandbox,
}

/// How a `Vm` runs scripts. Neither changes a result.
#[derive(Clone, Copy)]
pub(crate) struct Manner {
    /// Whether `print` writes anything.
    pub prints: bool,
    /// Off only to check the memo against plain Lua.
    pub uses_memo: bool,
}

#[inline(always)]
fn index_of(script: usize, hook: Hook) -> usize {
    script * Hook::ALL.len() + hook as usize
}

impl Program {
    pub fn new(scripts: &Arc<Scripts>, manner: Manner) -> Result<Self, Error> {
        let sandbox =
            Sandbox::new().map_err(|error| Error::new(format!("Lua could not start: {error}")))?;
        let sources = scripts
            .list
            .iter()
            .map(|attached| attached.script.clone())
            .collect();
        let mut program = Self {
            scripts: Arc::downgrade(scripts),
            sources,
            hooks: Vec::new(),
            memo: Memo::new(scripts.list.len() * Hook::ALL.len()),
            uses_memo: manner.uses_memo,
            sandbox,
        };
        let printer = &program.sandbox.printer;
        printer.is_on.store(manner.prints, Ordering::Relaxed);
        for (index, attached) in scripts.list.iter().enumerate() {
            program
                .load(attached, scripts.tile)
                .map_err(|fault| blame(&program.sources, index, fault, SourceLine::START))?;
        }
        Ok(program)
    }

    fn load(&mut self, attached: &Attached, tile: f64) -> Result<(), Fault> {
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
        let state = self.sandbox.state(attached)?;
        let machine = &mut self.sandbox.machine;
        for &hook in Hook::ALL {
            let Some(function) = definition.raw_get::<Option<Function>>(hook.name())? else {
                self.hooks.push(None);
                continue;
            };
            let info = function.info();
            let named = usize::from(info.num_params).saturating_sub(HookHandles::ARGUMENTS);
            self.hooks.push(Some(Entry {
                own_arguments: if info.is_vararg { usize::MAX } else { named },
                place: SourceLine::of(&function),
                handles: HookHandles {
                    is_vararg: info.is_vararg,
                    function: machine.keep(function)?,
                    state,
                    params,
                },
                usage: Usage::default(),
            }));
        }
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

    /// For each hook, a line that says how often it has been called and has needed Lua.
    #[cfg(feature = "workbench")]
    pub fn describe_hooks(&self, scripts: &Scripts) -> Vec<String> {
        let slots = scripts.list.iter().flat_map(Attached::slots);
        let names: Vec<&str> = slots.map(|(name, _)| name).collect();
        let mut lines = Vec::new();
        for (script, entries) in self.sources.iter().zip(self.hooks.chunks(Hook::ALL.len())) {
            for (&hook, entry) in Hook::ALL.iter().zip(entries) {
                let Some(entry) = entry.as_ref().filter(|_| hook != Hook::Draw) else {
                    continue;
                };
                lines.push(format!(
                    "{} ({}:{}): {}",
                    hook.name(),
                    script.sources.at(entry.place).file,
                    entry.place.line,
                    entry.usage.describe(&script.sources, &names)
                ));
            }
        }
        lines
    }

    /// Calls one script's hook, if it has it.
    #[inline(always)]
    pub fn call<'a, 'h: 'a>(
        &'a mut self,
        script: usize,
        hook: Hook,
        extra: &'a [Value<'a>],
        host: &'a mut impl Host<'h>,
    ) -> Result<(), Error> {
        let index = index_of(script, hook);
        let Some(entry) = &mut self.hooks[index] else {
            return Ok(());
        };
        entry.usage.calls += 1;
        let mut responder = Responder::new(host, extra);
        match self.memo.walk(index, &mut responder) {
            Walk::Done => Ok(()),
            Walk::Unfinished(miss) => self.finish_in_lua(index, extra, responder, miss),
        }
    }

    #[inline(never)]
    fn finish_in_lua<'a, 'h: 'a>(
        &'a mut self,
        index: usize,
        extra: &[Value],
        responder: Responder<'a, impl Host<'h>>,
        miss: Option<Miss<'a>>,
    ) -> Result<(), Error> {
        let Some(entry) = &mut self.hooks[index] else {
            return Ok(());
        };
        let cause = miss.as_ref().and_then(|miss| self.memo.cause(miss));
        entry.usage.note_lua(cause);
        let mut lesson = match self.uses_memo {
            true => Lesson::after_walk(&mut self.memo, responder, index, miss),
            false => Lesson::unheard(&mut self.memo, responder),
        };
        let extra = &extra[..extra.len().min(entry.own_arguments)];
        let Sandbox {
            machine, printer, ..
        } = &mut self.sandbox;
        printer.has_printed.store(false, Ordering::Relaxed);
        let outcome = machine.call(entry.handles, extra, HOOK_BUDGET, &mut lesson);
        lesson.finish(outcome.is_ok() && !printer.has_printed.load(Ordering::Relaxed));
        let script = index / Hook::ALL.len();
        outcome.map_err(|fault| blame(&self.sources, script, fault, entry.place))
    }

    /// Calls one script's `on_draw`, if it has it, which adds to `drawings`.
    pub fn draw<'h>(
        &mut self,
        script: usize,
        host: &mut impl Host<'h>,
        drawings: &mut Vec<Drawing>,
    ) -> Result<(), Error> {
        let Some(entry) = &self.hooks[index_of(script, Hook::Draw)] else {
            return Ok(());
        };
        let mut lesson = Lesson::unheard(&mut self.memo, Responder::new(host, &[]));
        let machine = &mut self.sandbox.machine;
        let outcome = machine.draw(entry.handles, HOOK_BUDGET, &mut lesson, drawings);
        outcome.map_err(|fault| blame(&self.sources, script, fault, entry.place))
    }
}

#[cold]
fn blame(sources: &[Arc<Script>], script: usize, fault: Fault, fallback: SourceLine) -> Error {
    fault
        .located(&sources[script].sources, fallback)
        .by_script(script)
}
