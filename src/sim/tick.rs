//! One tick, top to bottom.

use super::character::Character;
use super::events::Log;
use super::input::Input;
use super::mailbox::Mailbox;
use super::mover::Mover;
use super::state::{Parts, State};
use crate::error::Error;
use crate::script::{Hook, Program, Slot};
use crate::world::{Bounds, Moment, SwitchSet};
use std::cell::Cell;

/// The character's loaded scripts, if it has any.
pub(super) type Lua<'a> = Option<&'a mut Program>;

/// A tick in progress: the mover, and what the scripts have beside it.
pub(super) struct Tick<'a> {
    pub mover: Mover<'a>,
    pub character: &'a Character,
    pub slots: &'a mut [Slot],
    pub mailbox: &'a mut Mailbox,
    pub unseen: &'a mut SwitchSet,
    pub caller: Caller,
    pub interrupts: Interrupts,
    /// The facing before this tick's input, or the one that a script wrote.
    pub resting_facing: i8,
    /// For a thing: round all that its scripts have asked the level about.
    pub watched: Cell<Bounds>,
}

/// The claims taken in the hook that is running, and in the `on_interrupt` hooks that it sets off.
#[derive(Default)]
pub(super) struct Interrupts {
    /// The script that has lost its claim, and has not been told.
    pub loser: Option<u8>,
    pub told: u8,
}

/// The hook that is running.
#[derive(Clone, Copy)]
pub(super) struct Caller {
    pub hook: Hook,
    /// Its script's place in the character's list.
    pub script: usize,
}

impl<'a> Tick<'a> {
    #[inline(always)]
    pub fn new(
        character: &'a Character,
        moment: Moment<'a>,
        state: &'a mut State,
        input: Input,
        log: &'a mut Log,
    ) -> Self {
        Self::of_parts(character, moment, state.parts(), input, log)
    }

    #[inline(always)]
    pub fn of_parts(
        character: &'a Character,
        moment: Moment<'a>,
        parts: Parts<'a>,
        input: Input,
        log: &'a mut Log,
    ) -> Self {
        let Parts {
            body,
            slots,
            mailbox,
            switches,
            unseen,
        } = parts;
        let mut tick = Self {
            resting_facing: body.facing,
            mover: Mover::new(&character.tuning, moment, body, switches, input, log),
            character,
            unseen,
            slots,
            mailbox,
            interrupts: Interrupts::default(),
            watched: Cell::new(Bounds::EMPTY),
            caller: Caller {
                hook: Hook::Tick,
                script: 0,
            },
        };
        tick.mover.notes_touches =
            character.listens_for(Hook::Touch) || moment.surroundings.notes_touches;
        tick
    }

    pub fn run(&mut self, mut lua: Lua) -> Result<(), Error> {
        let lua = &mut lua;
        let may_switch = self.mover.note_start(self.unseen);

        // 1. Let timed switches act, read the input and deliver events.
        self.mover.update_switches(may_switch);
        self.mover.follow_ground();
        self.mover.read_input();
        if self.mover.body.buried {
            self.mover.crush();
            return self.respawn_if_dead(lua, 1.0);
        }
        self.deliver_events(lua)?;

        // 2. Let the scripts act.
        self.call(lua, Hook::Tick, &[])?;
        match self.mover.body.ground {
            Some(_) => self.call(lua, Hook::GroundTick, &[])?,
            None => self.call(lua, Hook::AirTick, &[])?,
        }
        if lua.is_some() && self.mover.log.is_uneventful() && self.mover.cruise() {
            return Ok(());
        }

        // 3. Steer.
        self.mover.steer();

        // 4. Jump.
        let is_air_press = self.mover.jump_from_ground();
        if is_air_press {
            self.call(lua, Hook::AirJump, &[])?;
        }
        self.announce_jump(lua)?;
        self.mover.notice_release();

        // 5. Apply gravity and move.
        self.mover.travel();

        // 6. Call the hooks for what happened.
        self.report(lua)?;
        self.mover.count_down();
        self.respawn_if_dead(lua, 1.0)
    }

    /// In place of `run`, for most ticks of a character without scripts. False if `run` is needed.
    /// All of this inlines, so such a tick never leaves the registers.
    #[inline(always)]
    pub fn try_short_way(
        character: &Character,
        moment: Moment,
        state: Parts,
        input: Input,
        log: &mut Log,
    ) -> bool {
        let is_settled = !moment.level.geometry.has_switches
            || (state.switches.is_settled() && state.unseen.is_empty());
        let is_plain = !state.body.upside_down && !state.body.inside.shape;
        if !is_settled || !is_plain || !state.mailbox.is_empty() {
            return false;
        }
        let mut mover = Mover::new(
            &character.tuning,
            moment,
            state.body,
            state.switches,
            input,
            log,
        );
        let cruises = !mover.input.jump_pressed() && mover.cruise();
        if cruises {
            mover.read_input();
        }
        cruises
    }
}
