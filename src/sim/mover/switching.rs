//! Switching things, and what that does to the box.

use super::Mover;
use crate::world::{Hull, SwitchTarget, Timer, Vector};

impl Mover<'_> {
    /// Lets a tick pass for the timed changes.
    #[inline(always)]
    pub fn update_switches(&mut self) {
        let geometry = self.upright().geometry;
        if geometry.has_switches {
            self.switches
                .count_down(&geometry.things, self.moment.owner());
            self.follow_switches();
        }
    }

    /// Switches after `wait` ticks, and back after `lasting` more unless that is 0.
    /// False if it is a timed change that can't be started.
    pub fn switch(&mut self, target: SwitchTarget, on: bool, wait: u32, lasting: u32) -> bool {
        let things = &self.upright().geometry.things;
        let owner = self.moment.owner().unwrap_or_default();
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
        let scene = self.scene();
        if self
            .body
            .ground
            .is_some_and(|face| !scene.is_on(scene.edge(face).thing))
        {
            self.keep_footing(0.0);
        }
        self.touch_zones(Vector::ZERO);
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
