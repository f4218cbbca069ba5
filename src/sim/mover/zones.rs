//! Noting the zones along each move, and turning them into events once the moves are made.

use super::Mover;
use crate::sim::events::{TickEvent, Touch};
use crate::world::{Hull, Vector, ZoneKind};

impl Mover<'_> {
    /// Notes the zones along a move that is about to be made.
    #[inline]
    pub fn touch_zones(&mut self, motion: Vector) {
        if !self.scene.geometry.zones.is_empty() {
            self.list_zones(motion);
        }
    }

    fn list_zones(&mut self, motion: Vector) {
        let hull = self.hull();
        let place = self.log.events.len();
        let touched = &mut self.log.touched;
        let earlier = touched.len();
        self.scene
            .geometry
            .zones
            .crossed(hull, motion, |zone, share| {
                match touched.iter().position(|touch| touch.zone == zone) {
                    Some(index) if index >= earlier => {
                        touched[index].share = touched[index].share.min(share)
                    }
                    Some(index) => touched[index].last_place = place,
                    None => touched.push(Touch {
                        zone,
                        share,
                        first_place: place,
                        last_place: place,
                    }),
                }
            });
        touched[earlier..]
            .sort_unstable_by(|a, b| a.share.total_cmp(&b.share).then(a.zone.cmp(&b.zone)));
    }

    /// Zones never move, so what the box was in follows from `start`, where it was.
    /// The first `reported` events have had their hooks, so nothing goes before them.
    pub fn cross_zones(&mut self, start: Option<Hull>, reported: usize) {
        let zones = &self.scene.geometry.zones;
        let end = self.hull();
        self.log.move_places(|place| place.max(reported));
        for index in 0..self.log.touched.len() {
            let zone = self.log.touched[index].zone;
            let kind = zones.named[zone as usize].kind;
            if self.dead {
                break;
            }
            if !start.is_some_and(|start| zones.holds(zone, start)) {
                self.log
                    .insert(self.log.touched[index].first_place, TickEvent::Enter(zone));
                if kind == ZoneKind::Goal {
                    self.log
                        .insert(self.log.touched[index].first_place, TickEvent::Goal(zone));
                }
            }
            if kind == ZoneKind::Hazard && start.is_some() {
                self.log
                    .forget_moves_from(self.log.touched[index].first_place);
                self.die();
            } else if !zones.holds(zone, end) {
                self.log
                    .insert(self.log.touched[index].last_place, TickEvent::Exit(zone));
            }
        }
        self.log.touched.clear();
    }
}
