//! The public way into the tick.

use super::bodies::Scratch;
use super::character::Character;
use super::events::{Events, Log};
use super::input::Input;
use super::intervention::{Act, Intervention};
use super::state::{Parts, State};
use super::tick::Tick;
use crate::error::Error;
use crate::script::{Drawing, Hook, Manner, Program};
use crate::world::{Bounds, Level, Moment, Switches, Vector};
use std::sync::Arc;

/// Runs characters. It holds loaded Lua and scratch space, and nothing that affects a result,
/// so any `Vm` can tick any state. Make one for each thread.
pub struct Vm {
    programs: Vec<Program>,
    log: Log,
    backup: Backup,
    /// For a tick of everyone, with a spare log. It is made on first use.
    room: Option<Box<(Scratch, Log)>>,
    pub(crate) manner: Manner,
}

/// A state before its tick, to put back after an error. Only the parts in use are copied.
struct Backup {
    state: State,
    used_slots: usize,
    has_switches: bool,
}

impl Backup {
    #[inline]
    fn take(&mut self, state: &State, character: &Character, moment: Moment) {
        self.used_slots = character.scripts.initial_state.len();
        self.has_switches = moment.level.geometry.has_switches;
        self.state
            .copy_from(state, self.used_slots, self.has_switches);
    }

    fn restore(&self, state: &mut State) {
        state.copy_from(&self.state, self.used_slots, self.has_switches);
    }
}

impl Default for Vm {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Vm {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Vm").finish_non_exhaustive()
    }
}

impl Vm {
    /// A `Vm` with nothing loaded. A character's scripts are loaded when it is first used.
    pub fn new() -> Self {
        Self {
            programs: Vec::new(),
            log: Log::default(),
            room: None,
            backup: Backup {
                state: State::blank(),
                used_slots: 0,
                has_switches: false,
            },
            manner: Manner {
                prints: true,
                uses_memo: true,
            },
        }
    }

    /// For previews and searches, whose ticks never happened: `print` writes nothing.
    pub fn quiet() -> Self {
        let mut vm = Self::new();
        vm.manner.prints = false;
        vm
    }

    /// The events of the last call.
    #[inline]
    pub fn events(&self) -> Events<'_> {
        Events { log: &self.log }
    }

    /// A new state, at rest at the level's spawn.
    ///
    /// # Errors
    /// If the level has no spawn, the body doesn't fit there, or a script fails.
    pub fn spawn(&mut self, character: &Character, moment: Moment) -> Result<State, Error> {
        self.spawn_moving(character, moment, Vector::ZERO)
    }

    pub(crate) fn spawn_moving(
        &mut self,
        character: &Character,
        moment: Moment,
        velocity: Vector,
    ) -> Result<State, Error> {
        self.spawn_among(character, moment, velocity, &Switches::UNTOUCHED)
    }

    /// Into a level whose switches others may have changed.
    pub(crate) fn spawn_among(
        &mut self,
        character: &Character,
        moment: Moment,
        velocity: Vector,
        switches: &Switches,
    ) -> Result<State, Error> {
        let mut state = State {
            switches: *switches,
            ..State::blank()
        };
        let program = program_for(&mut self.programs, character, self.manner)?;
        Tick::new(
            character,
            moment,
            &mut state,
            Input::default(),
            &mut self.log,
        )
        .first_spawn(velocity, program)?;
        Ok(state)
    }

    /// Moves `state` on by one tick, from `moment` to the next.
    ///
    /// # Errors
    /// If a script fails or runs away. The state is then as it was, except that a script whose
    /// `on_event` failed won't get that event again, so that the next tick can succeed.
    pub fn tick(
        &mut self,
        character: &Character,
        moment: Moment,
        state: &mut State,
        input: Input,
    ) -> Result<Events<'_>, Error> {
        if !character.scripts.list.is_empty() {
            self.tick_with_scripts(character, moment, state, input)?;
        } else if !Tick::try_short_way(character, moment, state.parts(), input, &mut self.log) {
            self.tick_without_scripts(character, moment, state, input)?;
        }
        Ok(self.events())
    }

    #[inline(never)]
    fn tick_without_scripts(
        &mut self,
        character: &Character,
        moment: Moment,
        state: &mut State,
        input: Input,
    ) -> Result<(), Error> {
        Tick::new(character, moment, state, input, &mut self.log).run(None)
    }

    #[inline(never)]
    fn tick_with_scripts(
        &mut self,
        character: &Character,
        moment: Moment,
        state: &mut State,
        input: Input,
    ) -> Result<(), Error> {
        let Some(program) = program_for(&mut self.programs, character, self.manner)? else {
            return self.tick_without_scripts(character, moment, state, input);
        };
        self.backup.take(state, character, moment);
        let mut tick = Tick::new(character, moment, state, input, &mut self.log);
        let Err(error) = tick.run(Some(program)) else {
            return Ok(());
        };
        let failed_hook = tick.caller.hook;
        let other_events = state.mailbox;
        self.backup.restore(state);
        if error.script().is_some() && failed_hook == Hook::Event {
            state.mailbox = other_events;
        }
        Err(error)
    }

    /// What the scripts' `on_draw` hooks draw for a state, in order: at most 256 commands.
    /// It leaves [`Vm::events`] as they are.
    ///
    /// # Errors
    /// If a script fails, runs away or tries to change anything.
    pub fn draw(
        &mut self,
        character: &Character,
        moment: Moment,
        state: &State,
    ) -> Result<Vec<Drawing>, Error> {
        if character.scripts.listeners[Hook::Draw as usize] & character.running == 0 {
            return Ok(Vec::new());
        }
        let Some(program) = program_for(&mut self.programs, character, self.manner)? else {
            return Ok(Vec::new());
        };
        let mut copy = *state;
        Tick::new(
            character,
            moment,
            &mut copy,
            state.held(),
            &mut Log::default(),
        )
        .draw(program)
    }

    /// Acts on a state between two ticks. False, or an error, leaves it as it was.
    pub(crate) fn intervene(
        &mut self,
        character: &Character,
        moment: Moment,
        state: &mut State,
        intervention: Intervention,
    ) -> Result<bool, Error> {
        let mut changed = *state;
        let program = program_for(&mut self.programs, character, self.manner)?;
        let took = Tick::new(character, moment, &mut changed, state.held(), &mut self.log)
            .intervene(intervention, program)?;
        if took {
            *state = changed;
        }
        Ok(took)
    }

    /// For each of a character's hooks, a line on how often this `Vm` has needed Lua for it.
    #[cfg(feature = "workbench")]
    pub(crate) fn describe_hooks(&mut self, character: &Character) -> Result<Vec<String>, Error> {
        let program = program_for(&mut self.programs, character, self.manner)?;
        Ok(program.map_or(Vec::new(), |program| {
            program.describe_hooks(&character.scripts)
        }))
    }

    /// Runs one act of a character that is one of many. Nothing is put back after an error, which
    /// comes with whether it is of an `on_event`.
    #[inline]
    pub(super) fn act(
        &mut self,
        character: &Character,
        moment: Moment,
        mut parts: Parts,
        input: Input,
        act: Act,
        clock: f64,
    ) -> Result<(), (Error, bool)> {
        let program = program_for(&mut self.programs, character, self.manner);
        let program = program.map_err(|error| (error, false))?;
        let log = &mut self.log;
        let is_plain_tick = program.is_none() && matches!(act, Act::Tick);
        if is_plain_tick && Tick::try_short_way(character, moment, parts.reborrow(), input, log) {
            log.watched = Bounds::EMPTY;
            return Ok(());
        }
        let mut tick = Tick::of_parts(character, moment, parts, input, log);
        let outcome = tick.act(act, clock, program);
        tick.mover.log.watched = tick.watched.get();
        outcome.map_err(|error| (error, tick.caller.hook == Hook::Event))
    }

    #[inline]
    pub(crate) fn take_room(&mut self) -> Box<(Scratch, Log)> {
        self.room.take().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn keep_room(&mut self, room: Box<(Scratch, Log)>) {
        self.room = Some(room);
    }

    /// Makes this the last call's log again.
    pub(crate) fn recall_log(&mut self, log: &Log) {
        self.log.copy_from(log);
    }

    /// Hands over the last call's log, and takes another's buffers to write the next in.
    pub(crate) fn swap_log(&mut self, other: &mut Log) {
        std::mem::swap(&mut self.log, other);
    }

    /// Carries a state across a reload, from the character and level that it was made under to new
    /// ones.
    ///
    /// Position, velocity and script state (by name) carry over, and a rider stays on its platform.
    /// A character that the new level buries is lifted out, or else starts again at the spawn.
    ///
    /// # Errors
    /// If a script fails, or the character must start again and can't.
    pub fn adopt(
        &mut self,
        state: &State,
        from: (&Character, &Level),
        character: &Character,
        moment: Moment,
    ) -> Result<State, Error> {
        self.adopt_from(state, from.0, from.1.at(moment.tick), character, moment)
    }

    pub(crate) fn adopt_from(
        &mut self,
        state: &State,
        old_character: &Character,
        old_moment: Moment,
        character: &Character,
        moment: Moment,
    ) -> Result<State, Error> {
        let mut adopted = *state;
        let program = program_for(&mut self.programs, character, self.manner)?;
        let held = state.held();
        // The old ground means nothing in the new level.
        adopted.body.ground = None;
        Tick::new(character, moment, &mut adopted, held, &mut self.log).adopt(
            state,
            old_character,
            old_moment,
            program,
        )?;
        Ok(adopted)
    }
}

#[inline(always)]
fn program_for<'a>(
    programs: &'a mut Vec<Program>,
    character: &Character,
    manner: Manner,
) -> Result<Option<&'a mut Program>, Error> {
    if character.scripts.list.is_empty() {
        return Ok(None);
    }
    if let Some(index) = programs
        .iter()
        .position(|program| program.scripts.as_ptr() == Arc::as_ptr(&character.scripts))
    {
        return Ok(Some(&mut programs[index]));
    }
    // Each reload makes a new character, so this is the time to forget those that are gone.
    programs.retain(|program| program.scripts.strong_count() > 0);
    programs.push(Program::new(&character.scripts, manner)?);
    Ok(programs.last_mut())
}
