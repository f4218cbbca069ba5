//! Noting the zones and things that each move touches, and turning them into events afterwards.
//!
//! No state remembers what the box was in. It follows from where the box and the zones are when a
//! tick starts, and from which were on.

use super::Mover;
use crate::sim::body::{LEFT_WALL, RIGHT_WALL};
use crate::sim::events::{Log, Subject, TickEvent, Touch};
use crate::world::tolerance::{LOOSE_CONTACT, NUDGE};
use crate::world::{Area, Face, Hull, Span, SwitchSet, ThingKind, Vector};

/// Which zones a sweep is for.
#[derive(Clone, Copy, PartialEq)]
enum Zones {
    All,
    Still,
    Moving,
}

impl Mover<'_> {
    /// Notes what the box is touching before the tick.
    /// `unseen` are the switches changed since the last. False if there are none, and none is due.
    #[inline(always)]
    pub fn note_start(&mut self, unseen: &mut SwitchSet) -> bool {
        let may_switch = self.moment.level.geometry.has_switches
            && !(self.switches.is_settled() && unseen.is_empty());
        let unseen = may_switch.then_some(unseen);
        if self.body.inside.is_any() {
            self.note_start_inside(|mover| mover.note_present_touches(unseen));
        } else {
            self.note_present_touches(unseen);
        }
        may_switch
    }

    #[inline(always)]
    fn note_present_touches(&mut self, unseen: Option<&mut SwitchSet>) {
        let is_settled = unseen.is_none();
        if let Some(unseen) = unseen {
            let seen = self.switches.flipped.differences(&std::mem::take(unseen));
            self.list_zones(
                self.level_hull(),
                Vector::ZERO,
                Span::instant(0.0),
                Zones::All,
                Some(&seen),
            );
        } else {
            self.touch_zones(Vector::ZERO);
        }
        self.touch_shapes();
        for touch in &mut self.log.touched {
            touch.was_there = true;
            touch.is_live = is_settled;
        }
    }

    /// `note_start` for what is done to a character after its tick, which has reported all these.
    pub fn note_touches_as_old(&mut self) {
        if self.body.inside.shape {
            self.open_shapes_around();
        }
        self.touch_here();
        for touch in &mut self.log.touched {
            touch.was_there = true;
            touch.is_live = false;
        }
    }

    /// Notes all that the box touches where it is.
    pub fn touch_here(&mut self) {
        self.touch_zones(Vector::ZERO);
        self.touch_shapes();
    }

    /// Notes the zones along a move that is about to be made.
    #[inline(always)]
    pub(super) fn touch_zones(&mut self, motion: Vector) {
        if !self.moment.level.geometry.zones.is_empty() {
            let which = if self.is_travelling {
                Zones::Still
            } else {
                Zones::All
            };
            let motion = self.body.turned(motion);
            self.list_zones(
                self.level_hull(),
                motion,
                Span::instant(self.clock),
                which,
                None,
            );
        }
    }

    /// Sweeps the zones that move against the whole of the tick's travel, which began at `start`.
    /// Piece by piece, a saw would catch a runner who is just as fast.
    #[inline]
    pub(super) fn touch_moving_zones(&mut self, start: Hull) {
        if self.moment.level.geometry.things.has_moving_zones {
            let motion = self.body.level_position() - start.position;
            self.stride = self.longest_stride.map(|(_, stride)| stride);
            self.list_zones(start, motion, Span::WHOLE, Zones::Moving, None);
            self.stride = None;
        }
    }

    /// All in the level's frame. `flipped` stands in for the present switches.
    fn list_zones(
        &mut self,
        hull: Hull,
        motion: Vector,
        span: Span,
        which: Zones,
        flipped: Option<&SwitchSet>,
    ) {
        let scene = self.upright();
        let flipped = flipped.unwrap_or(&self.switches.flipped);
        let log = &mut *self.log;
        let earlier = log.touched.len();
        let counts = |area: &Area| {
            let moves = scene.geometry.things[area.thing].definition.moves();
            let is_left_out = which == if moves { Zones::Still } else { Zones::Moving };
            !is_left_out && scene.is_on_with(area.thing, flipped)
        };
        scene.areas_crossed_where(hull, motion, span, counts, |area, share| {
            if log.passing.covers(&scene.geometry.things, area.thing) {
                return;
            }
            // Enemies don't kill each other.
            let is_enemy = |thing: u32| {
                let definition = &scene.geometry.things[thing].definition;
                definition.is_character() && definition.kind == ThingKind::Hazard
            };
            if !(is_enemy(area.thing) && is_enemy(self.moment.viewer)) {
                note(log, Subject::Zone(area.zone), share, Vector::ZERO, earlier);
            }
            if self.notes_touches {
                let velocity = self
                    .stride
                    .map_or(self.body.velocity, |stride| stride.at(share));
                note(log, Subject::Thing(area.thing), share, velocity, earlier);
            }
        });
        log.touched[earlier..]
            .sort_unstable_by(|a, b| a.share.total_cmp(&b.share).then(a.subject.cmp(&b.subject)));
        self.has_news |= !log.touched.is_empty();
    }

    /// Notes the shape of a face that the box has hit or stepped onto.
    #[inline]
    pub(super) fn touch_face(&mut self, face: Face, velocity: Vector) {
        if self.notes_touches {
            let thing = self.scene().edge(face).thing;
            if self.scene().geometry.things[thing]
                .definition
                .can_be_touched()
            {
                let earlier = self.log.touched.len();
                note(self.log, Subject::Thing(thing), 0.0, velocity, earlier);
                self.has_news = true;
            }
        }
    }

    /// Notes every shape that the box stands on or presses against.
    #[inline(always)]
    pub(super) fn touch_shapes(&mut self) {
        if self.notes_touches && self.scene().geometry.things.has_marked_shapes {
            self.list_shapes();
        }
    }

    fn list_shapes(&mut self) {
        let wall = |bit: u8, side: f64| {
            let is_pressed = self.body.wall & bit != 0;
            is_pressed
                .then(|| Vector::RIGHT * side * self.wall_at(side).map_or(LOOSE_CONTACT, |_| NUDGE))
        };
        let reaches = [
            self.body.ground.map(|face| face.normal * -NUDGE),
            wall(LEFT_WALL, -1.0),
            wall(RIGHT_WALL, 1.0),
            self.body.at_ceiling.then_some(Vector::UP * NUDGE),
        ];
        let hull = self.hull();
        let passing = std::mem::take(&mut self.log.passing);
        let scene = self
            .own()
            .with_switches(self.switches)
            .with_passing(&passing);
        let earlier = self.log.touched.len();
        for reach in reaches.into_iter().flatten() {
            scene.shapes_within(hull, reach, self.clock, |thing, normal| {
                // Standing on a slope is no pressing against the wall at its foot.
                let is_wall_beside_feet = reach.y < 0.0 && normal.y <= 0.0;
                if !is_wall_beside_feet && scene.geometry.things[thing].definition.can_be_touched()
                {
                    note(
                        self.log,
                        Subject::Thing(thing),
                        0.0,
                        self.body.velocity,
                        earlier,
                    );
                }
            });
        }
        self.log.passing = passing;
        self.log.touched[earlier..].sort_unstable_by_key(|touch| touch.subject);
        self.has_news |= self.log.touched.len() > earlier;
    }

    /// Adds the events for what was touched. The first `reported` events have had their hooks, so
    /// nothing goes before them. A box that has just appeared is safe from hazards.
    pub fn report_touches(&mut self, reported: usize, has_just_appeared: bool) {
        self.log.move_places(|place| place.max(reported));
        for index in 0..self.log.touched.len() {
            if self.dead {
                self.log.touched.clear();
                break;
            }
            match self.log.touched[index] {
                Touch {
                    subject: Subject::Zone(zone),
                    ..
                } => self.report_zone(index, zone, has_just_appeared),
                Touch {
                    subject: Subject::Thing(thing),
                    was_there: false,
                    first_place,
                    velocity,
                    ..
                } => {
                    self.log.touch_velocities.push((thing, velocity));
                    self.log.insert(first_place, TickEvent::Touch(thing));
                    self.log.touched[index].was_there = true;
                }
                _ => {}
            }
        }
        // A hook may yet take the box out of these.
        self.log.touched.retain(|touch| touch.was_there);
        self.has_news = false;
    }

    fn report_zone(&mut self, index: usize, zone: u32, has_just_appeared: bool) {
        let kind = self.upright().geometry.zones.named[zone as usize].kind;
        let is_inside = self
            .level_scene()
            .is_in_zone(zone, self.level_hull(), self.clock);
        let log = &mut *self.log;
        let Touch {
            was_there, is_live, ..
        } = log.touched[index];
        log.touched[index].was_there = is_inside;
        log.touched[index].is_live = false;
        if !was_there {
            log.insert(log.touched[index].first_place, TickEvent::Enter(zone));
            if kind == ThingKind::Goal && self.moment.thing().is_none() {
                log.insert(log.touched[index].first_place, TickEvent::Goal(zone));
            }
        }
        if kind == ThingKind::Hazard && is_live && !has_just_appeared {
            log.forget_moves_from(log.touched[index].first_place);
            self.die();
        } else if !is_inside {
            log.insert(log.touched[index].last_place, TickEvent::Exit(zone));
        }
    }
}

/// The touches from index `earlier` on are those of the present move.
fn note(log: &mut Log, subject: Subject, share: f64, velocity: Vector, earlier: usize) {
    let place = log.events.len();
    let Some(index) = log
        .touched
        .iter()
        .position(|touch| touch.subject == subject)
    else {
        let touch = Touch {
            subject,
            was_there: false,
            is_live: true,
            share,
            velocity,
            first_place: place,
            last_place: place,
        };
        return log.touched.push(touch);
    };
    let touch = &mut log.touched[index];
    if index >= earlier && share < touch.share {
        touch.share = share;
        touch.velocity = velocity;
    }
    if !touch.is_live {
        touch.is_live = true;
        touch.first_place = place;
    }
    touch.last_place = place;
}
