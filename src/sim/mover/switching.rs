//! Switching things, and what that does to the box.

use super::Mover;
use crate::world::{Face, Hull, SwitchTarget, Timer, Vector};

impl Mover<'_> {
    /// Lets a tick pass for the timed changes. `may_switch` is from `note_start`.
    #[inline(always)]
    pub fn update_switches(&mut self, may_switch: bool) {
        let geometry = self.upright().geometry;
        if may_switch {
            let moment = self.moment;
            // A thing may be asleep, so this is done for all of them at once.
            if moment.thing().is_none() {
                self.switches
                    .count_down(&geometry.things, |timer| moment.owns(timer));
                self.end_waiting(self.level_hull());
            }
            self.notice_switches();
        } else if geometry.has_switches {
            self.leave_ground_that_is_off();
        }
    }

    /// A character that it stands on may have gone, or been put somewhere else.
    #[inline(always)]
    pub fn follow_ground(&mut self) {
        if self.moment.surroundings.has_obstacles()
            && let Some(face) = self.body.ground
            && self.own().edge(face).platform.is_some()
            && self.has_lost_character(face)
        {
            self.find_character_again(face);
        }
    }

    /// It may have landed on one that had yet to take its turn, and has gone on falling.
    #[cold]
    fn find_character_again(&mut self, face: Face) {
        let scene = self.upright();
        let velocity = scene.thing_velocity(self.own().edge(face).thing);
        self.keep_footing(-self.body.turned(velocity).y * self.dt);
    }

    fn has_lost_character(&self, face: Face) -> bool {
        let scene = self.scene();
        let rests = || self.body.wedged || scene.rests_on(face, self.hull(), self.clock);
        scene.is_of_character(face) && !(scene.is_on(scene.edge(face).thing) && rests())
    }

    /// Switches after `wait` ticks, and back after `lasting` more unless that is 0.
    /// False if it is a timed change that can't be started.
    pub fn switch(&mut self, target: SwitchTarget, on: bool, wait: u32, lasting: u32) -> bool {
        let things = &self.upright().geometry.things;
        let owner = Timer::owner_for(self.moment.viewer);
        self.log.has_switched = true;
        if wait == 0 && lasting == 0 {
            self.switches.set(things, target, on);
        } else if !self.switches.start(
            things,
            Timer {
                target,
                on,
                wait,
                lasting,
                owner,
            },
        ) {
            return false;
        }
        self.follow_switches();
        true
    }

    pub fn follow_switches(&mut self) {
        self.end_waiting(self.level_hull());
        self.notice_switches();
    }

    fn notice_switches(&mut self) {
        self.leave_ground_that_is_off();
        self.touch_zones(Vector::ZERO);
    }

    fn leave_ground_that_is_off(&mut self) {
        let scene = self.scene();
        if self
            .body
            .ground
            .is_some_and(|face| !scene.is_on(scene.edge(face).thing))
        {
            self.keep_footing(0.0);
        }
    }

    /// Turns on the waiting solids that neither `hull` nor another character is in.
    pub(super) fn end_waiting(&mut self, hull: Hull) {
        let scene = self.upright();
        let clock = self.clock;
        if !self.switches.waiting.is_empty() {
            self.switches.end_waiting(&scene.geometry.things, |thing| {
                !scene.is_in_platform(thing, hull, clock) && !scene.has_bystander_in(thing)
            });
        }
    }

    /// Has each switchable solid that `hull` is in wait until the box has left.
    pub(super) fn make_way_for(&mut self, hull: Hull) {
        let things = &self.upright().geometry.things;
        for (&thing, switch) in things.switchable.iter().zip(0..) {
            if self.upright().is_in_platform(thing, hull, self.clock) {
                self.switches.suspend(things, switch);
            }
        }
    }
}
