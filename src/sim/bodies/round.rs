//! A tick in progress, or a change between two ticks. This file has one character's act.

use super::players::{Culprit, Failure, Players};
use super::scratch::Scratch;
use super::state::{Bodies, SlotSet};
use crate::sim::cast::Cast;
use crate::sim::input::Input;
use crate::sim::intervention::Act;
use crate::sim::state::Parts;
use crate::sim::vm::Vm;
use crate::world::{Bounds, Level, Scene, Switches};

/// Everything that a tick works on.
pub(crate) struct Round<'a, P> {
    pub vm: &'a mut Vm,
    pub scratch: &'a mut Scratch,
    pub level: &'a Level,
    pub cast: &'a Cast,
    pub bodies: &'a mut Bodies,
    pub players: &'a mut P,
    pub tick: u64,
    pub rate: f64,
}

impl<P: Players> Round<'_, P> {
    /// Without the switches, as nobody sees it.
    #[inline]
    pub(super) fn scene<'a>(
        level: &'a Level,
        bodies: &'a Bodies,
        tick: u64,
        rate: f64,
    ) -> Scene<'a> {
        let moment = level.at(tick).within(&bodies.surroundings);
        Scene::new(moment, rate, &Switches::UNTOUCHED)
    }

    #[inline]
    pub(super) fn begin(&mut self, clock: f64) {
        let scratch = &mut *self.scratch;
        scratch.clock = clock;
        let has_switches = self.level.geometry.has_switches;
        scratch
            .journal
            .begin(self.bodies, self.players.switches(), has_switches);
        scratch.order.begin(self.bodies.surroundings.places().len());
        scratch.started = SlotSet::EMPTY;
        scratch.moved.clear();
        scratch.touches.clear();
        scratch.letters.clear();
        scratch.text.clear();
        scratch.launches.clear();
        scratch.found.clear();
    }

    /// Makes a thing ready to be changed. True if nothing has changed it yet in this round.
    #[inline]
    pub(super) fn save_thing(&mut self, slot: usize) -> bool {
        let scene = Self::scene(self.level, self.bodies, self.tick, self.rate);
        self.scratch.order.turn_of(scene, slot);
        self.scratch.journal.save_thing(self.bodies, slot)
    }

    /// Runs an act of the thing in a slot. Its events are then the `Vm`'s.
    #[inline]
    pub(super) fn run_thing(&mut self, slot: usize, act: Act) -> Result<(), Failure> {
        let Bodies {
            surroundings,
            layouts,
            things,
            values,
            ..
        } = &mut *self.bodies;
        let scratch = &mut *self.scratch;
        let own = &mut things[slot];
        let was_bare = own.is_bare();
        if !was_bare {
            own.lend_lists(&mut scratch.mailbox, &mut scratch.unseen);
        }
        let parts = Parts {
            body: &mut own.body,
            slots: &mut values[layouts[slot].values.clone()],
            mailbox: &mut scratch.mailbox,
            unseen: &mut scratch.unseen,
            switches: self.players.switches(),
        };
        let moment = self.level.at(self.tick).within(surroundings);
        let outcome = self.vm.act(
            self.cast.character(slot),
            moment.seen_by(layouts[slot].thing),
            parts,
            Input::default(),
            act,
            scratch.clock,
        );
        if outcome.as_ref().is_err_and(|failure| failure.1) {
            scratch.unread = Some(scratch.mailbox);
        }
        if !was_bare || !scratch.mailbox.is_empty() {
            own.take_lists(&mut scratch.mailbox, &mut scratch.unseen);
        }
        self.players.watch_thing(slot, self.vm.events().log, act);
        outcome.map_err(|(error, _)| Failure {
            culprit: Culprit::Thing(slot),
            error,
        })
    }

    /// Runs an act of a player. Its events are then the `Vm`'s.
    #[inline]
    pub(super) fn run_player(&mut self, index: usize, act: Act) -> Result<(), Failure> {
        self.scratch.journal.save_player(self.players, index);
        let surroundings = &self.bodies.surroundings;
        let mut player = self.players.player(index);
        let moment = player.level.at(self.tick).within(surroundings);
        let outcome = self.vm.act(
            player.character,
            moment
                .seen_by(surroundings.players()[index].thing)
                .sharing_timers(!P::IS_ALONE),
            player.parts.reborrow(),
            player.input,
            act,
            self.scratch.clock,
        );
        outcome.map_err(|(error, is_of_event)| {
            self.scratch.unread = is_of_event.then_some(*player.parts.mailbox);
            Failure {
                culprit: Culprit::Player(index),
                error,
            }
        })
    }

    /// Moves a character's place to where its state has it, and wakes those who might notice.
    #[inline]
    pub(super) fn follow(&mut self, slot: usize, has_jumped: bool) {
        let surroundings = &self.bodies.surroundings;
        let old = &surroundings.places()[slot];
        let (old_reach, old_end, old_ground) = (old.reach, old.bounds_at(1.0), old.stance.ground);
        let was_present = old.is_present;
        let start = was_present.then(|| old.left.unwrap_or(old.bounds_at(0.0)));
        let from = (was_present && !has_jumped).then_some(old.offsets[0]);
        match slot.checked_sub(surroundings.first_player()) {
            Some(index) => {
                let player = self.players.player(index);
                let width = player.character.tuning.width;
                self.bodies
                    .show_player(index, player.parts.body, width, from);
            }
            None => self.bodies.move_thing(slot, from),
        }
        let new = self.bodies.surroundings.place_mut(slot);
        if from.is_none() {
            new.left = Some(start.unwrap_or(Bounds::EMPTY));
        }
        let new_reach = new.reach;
        let is_same = from.is_some() && new.is_present && new.bounds_at(1.0) == old_end;
        if is_same && new.stance.ground == old_ground {
            return;
        }
        self.scratch.moved.push(slot);
        if from.is_some() {
            self.stir(old_reach.union(new_reach));
        } else {
            self.stir(old_reach);
            self.stir(new_reach);
        }
    }

    /// Wakes the things that watch `area`.
    #[inline]
    pub(super) fn stir(&mut self, area: Bounds) {
        if self.bodies.farthest_watch > 0.0 {
            self.stir_sleepers(area);
        }
    }

    fn stir_sleepers(&mut self, area: Bounds) {
        let first = self.scratch.found.len();
        let bodies = &*self.bodies;
        let around = area.grown(bodies.farthest_watch);
        bodies.surroundings.near(around, |slot, _| {
            if bodies
                .things
                .get(slot)
                .is_some_and(|own| own.watch.meets(area))
            {
                self.scratch.found.push(slot);
            }
        });
        while self.scratch.found.len() > first {
            if let Some(slot) = self.scratch.found.pop() {
                self.wake(slot);
            }
        }
    }

    /// It ticks in this round if its turn is still to come, and otherwise in the next.
    pub(super) fn wake(&mut self, slot: usize) {
        self.bodies.things[slot].watch = Bounds::EMPTY;
        if !self.bodies.awake.has(slot as u16) {
            self.bodies.awake.set(slot as u16, true);
            let scene = Self::scene(self.level, self.bodies, self.tick, self.rate);
            if !scene.surroundings.places()[slot].kind.is_zone() {
                self.scratch.order.enqueue(scene, slot);
            }
        }
    }

    /// Ends a round that has worked, or takes back one that hasn't.
    #[inline]
    pub(super) fn end(&mut self, outcome: Result<(), Failure>) -> Result<(), Failure> {
        if let Err(failure) = &outcome {
            self.take_back(failure.culprit);
        }
        for &slot in &self.scratch.moved {
            self.bodies.surroundings.rest(slot);
        }
        for &(slot, ..) in &self.scratch.letters {
            self.bodies.surroundings.place_mut(slot).mail_bytes = 0;
        }
        outcome
    }

    #[cold]
    fn take_back(&mut self, culprit: Culprit) {
        let surroundings = &mut self.bodies.surroundings;
        surroundings.recall(&self.level.geometry.things);
        for slot in 0..surroundings.places().len() {
            surroundings.place_mut(slot).is_rider = false;
        }
        self.scratch.journal.undo(self.bodies, self.players);
        match (self.scratch.unread.take(), culprit) {
            (None, _) => {}
            (Some(mail), Culprit::Player(index)) => {
                *self.players.player(index).parts.mailbox = mail
            }
            (Some(mail), Culprit::Thing(slot)) => {
                self.bodies.things[slot].mail = mail.bytes().into()
            }
        }
    }
}
