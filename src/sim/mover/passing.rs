//! Going through things. What a script passes lasts for one tick, and the body remembers only enough
//! to come out on the other side.

use super::Mover;
use crate::sim::body::Inside;
use crate::sim::events::Subject;
use crate::world::{Passed, Span, Vector};

impl Mover<'_> {
    /// `c:pass`.
    pub fn pass(&mut self, passed: Passed) {
        let things = &self.upright().geometry.things;
        self.log.passing.add(things, passed);
        self.forget_touches_of_passed();
        if let Some(face) = self.body.ground {
            let edge = self.own().edge(face);
            let is_welded = edge.platform.is_none() && !self.geometry.is_part(face.edge);
            let passing = &self.log.passing;
            if passing.covers(things, edge.thing) || (is_welded && passing.opens_fixed) {
                self.keep_footing(0.0);
            }
        }
    }

    /// A zone that the box was in is left, and one that it has only now come to was never entered.
    fn forget_touches_of_passed(&mut self) {
        let geometry = self.upright().geometry;
        let mut touched = std::mem::take(&mut self.log.touched);
        let is_passed = |thing: u32| self.log.passing.covers(&geometry.things, thing);
        touched.retain_mut(|touch| match touch.subject {
            Subject::Thing(thing) => !is_passed(thing),
            Subject::Zone(zone) => {
                let mut is_gone = false;
                let (hull, now) = (self.level_hull(), Span::instant(self.clock));
                self.upright()
                    .areas_crossed(hull, Vector::ZERO, now, |area, _| {
                        is_gone |= area.zone == zone && is_passed(area.thing);
                    });
                is_gone = is_gone && !self.level_scene().is_in_zone(zone, hull, self.clock);
                touch.is_live &= !is_gone;
                touch.was_there || !is_gone
            }
        });
        self.log.touched = touched;
    }

    /// Opens every shape that the box is inside.
    pub fn open_shapes_around(&mut self) {
        let things = &self.upright().geometry.things;
        self.log.passing.opens_fixed = true;
        while let Some(thing) = self.scene().solid_at(self.hull(), self.clock) {
            let whole_name = false;
            self.log.passing.add(things, Passed { thing, whole_name });
        }
    }

    /// `note_start` for a box that ended the last tick inside something that it was passing.
    /// It has not touched those zones yet, and will now unless they are passed again.
    #[cold]
    pub(super) fn note_start_inside(&mut self, note_start: impl FnOnce(&mut Self)) {
        let things = &self.upright().geometry.things;
        let inside = std::mem::take(&mut self.body.inside);
        if inside.shape {
            self.open_shapes_around();
        }
        for thing in inside.zones.into_iter().take_while(|&thing| thing != 0) {
            let record = things.records.get(thing as usize);
            if record.is_some_and(|record| record.definition.kind.is_zone()) {
                let whole_name = false;
                self.log.passing.add(things, Passed { thing, whole_name });
            }
        }
        note_start(self);
        self.log.passing.keep_shapes(things);
        self.touch_zones(Vector::ZERO);
    }

    /// Notes which of the things that are being passed the box is left in.
    #[inline]
    pub fn note_inside(&mut self) {
        if !self.log.passing.is_empty() {
            self.body.inside = self.passed_things_here();
        }
    }

    #[cold]
    fn passed_things_here(&self) -> Inside {
        let closed = self.own().with_switches(self.switches);
        let mut inside = Inside {
            shape: !closed.has_room(self.hull(), self.clock),
            ..Inside::default()
        };
        let (level, now) = (self.upright(), Span::instant(self.clock));
        level.areas_crossed(self.level_hull(), Vector::ZERO, now, |area, _| {
            let is_its_place = |other: &&mut u32| [0, area.thing].contains(other);
            if self.log.passing.covers(&level.geometry.things, area.thing)
                && let Some(place) = inside.zones.iter_mut().find(is_its_place)
            {
                *place = area.thing;
            }
        });
        inside
    }
}
