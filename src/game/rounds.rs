//! Lending a game's actors and things to a tick of everyone, or to a change between two ticks.

use super::draft::Draft;
use super::faults::Faults;
use super::looks::Reports;
use super::member::Member;
use super::snapshot::Snapshot;
use crate::error::Error;
use crate::sim::{Act, Culprit, Failure, Input, Log, Player, Players, Round, Vm};
use crate::world::Switches;
use std::sync::Arc;

pub(super) struct Roster<'a> {
    members: &'a mut [Member],
    /// Empty between two ticks.
    drafts: &'a mut [Draft],
    switches: &'a mut Switches,
    reports: &'a mut Reports,
}

impl Players for Roster<'_> {
    const IS_ALONE: bool = false;

    #[inline]
    fn player(&mut self, index: usize) -> Player<'_> {
        let Member { role, progress, .. } = &mut self.members[index];
        let (input, log) = match self.drafts.get_mut(index) {
            Some(draft) => (draft.input, &mut draft.log),
            None => (Input::default(), &mut *progress.unreported),
        };
        let mut parts = progress.state.parts();
        parts.switches = self.switches;
        Player {
            character: &role.character,
            level: &role.level,
            parts,
            input,
            log,
        }
    }

    #[inline]
    fn switches(&mut self) -> &mut Switches {
        self.switches
    }

    #[inline]
    fn watch_thing(&mut self, slot: usize, log: &Log, act: Act) {
        self.reports.add(slot, log, act);
    }
}

impl Snapshot {
    /// Moves everyone on, but leaves the tick count. `drafts` have the actors' inputs.
    #[inline]
    pub(super) fn tick_everyone(
        &mut self,
        vm: &mut Vm,
        drafts: &mut [Draft],
        reports: &mut Reports,
    ) -> Result<(), Failure> {
        self.play(vm, drafts, reports, |round| round.tick())?;
        let shared = &mut self.shared;
        shared
            .looks
            .watch(reports, true, self.tick + 1, &shared.bodies, &self.cast);
        Ok(())
    }

    fn play_between_ticks(
        &mut self,
        vm: &mut Vm,
        work: impl FnOnce(&mut Round<Roster>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let reports = &mut Reports::default();
        self.play(vm, &mut [], reports, work)?;
        let shared = &mut self.shared;
        shared
            .looks
            .watch(reports, false, self.tick, &shared.bodies, &self.cast);
        Ok(())
    }

    /// Afterwards every actor has a copy of the switches.
    #[inline]
    fn play(
        &mut self,
        vm: &mut Vm,
        drafts: &mut [Draft],
        reports: &mut Reports,
        work: impl FnOnce(&mut Round<Roster>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        reports.clear();
        let mut room = vm.take_room();
        let outcome = work(&mut Round {
            vm,
            scratch: &mut room.0,
            level: &self.level.level,
            cast: &self.cast.cast,
            bodies: &mut self.shared.bodies,
            players: &mut Roster {
                members: &mut self.members,
                drafts,
                reports,
                switches: &mut self.shared.switches,
            },
            tick: self.tick,
            rate: self.tick_rate.into(),
        });
        vm.keep_room(room);
        if self.level.level.geometry.has_switches {
            self.shared.hand_out(&mut self.members);
        }
        outcome
    }

    /// Starts each thing that is on and has no state. With `must_fit`, having no room is an error.
    pub(super) fn start_things(
        &mut self,
        vm: &mut Vm,
        faults: &mut Faults,
        must_fit: bool,
    ) -> Result<(), Error> {
        self.shared.list_players(&self.members);
        while let Err(failure) = self.play_between_ticks(vm, |round| round.start_things(must_fit)) {
            self.switch_off(faults, failure)?;
        }
        Ok(())
    }

    /// Lets the others take up what has been done between two ticks: by the host, or by the actor at
    /// an index, which logged this.
    pub(super) fn catch_up(
        &mut self,
        vm: &mut Vm,
        faults: &mut Faults,
        act: Option<(usize, &Log)>,
    ) -> Result<(), Error> {
        loop {
            let actor = act.map(|(index, log)| {
                vm.recall_log(log);
                index
            });
            match self.play_between_ticks(vm, |round| round.catch_up(actor)) {
                Ok(()) => return Ok(()),
                Err(failure) => self.switch_off(faults, failure)?,
            }
        }
    }

    /// Goes on without the script that has failed, or else gives its error back.
    pub(super) fn switch_off(
        &mut self,
        faults: &mut Faults,
        failure: Failure,
    ) -> Result<(), Error> {
        match failure.culprit {
            Culprit::Player(index) => {
                let member = &mut self.members[index];
                member.role.switch_off(faults, failure.error)?;
                member.progress.restart_mind();
            }
            Culprit::Thing(slot) => {
                let mut character = self.cast.cast.character(slot).clone();
                faults.switch_off(&mut character, failure.error)?;
                self.leave_out_faults(faults);
            }
        }
        Ok(())
    }

    /// Switches off, in the things' characters, each script that is known to fail.
    pub(super) fn leave_out_faults(&mut self, faults: &Faults) {
        if faults.errors().len() > 0 {
            let characters = &mut Arc::make_mut(&mut self.cast).cast.characters;
            characters
                .iter_mut()
                .for_each(|character| faults.apply(character));
            self.shared.bodies.wake_all();
        }
    }
}
