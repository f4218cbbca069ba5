//! Moving one box through one level for one tick. It knows the scene and the body, and no scripts.
//!
//! This file has the steps that a tick calls, and the sweep that all the others share.

mod air;
mod body_size;
mod contacts;
mod cruise;
mod ground;
mod jump;
mod ledges;
mod passing;
mod placing;
mod shoves;
mod slide;
mod switching;
mod touches;
mod wedge;

use super::body::Body;
use super::events::{Log, TickEvent};
use super::input::{Input, TickInput};
use crate::character::{Run, Tuning};
use crate::world::tolerance::{ABYSS, WORLD_LIMIT};
use crate::world::{Edge, Face, Geometry, Hit, Hull, Moment, Scene, Span, Switches, Vector};

/// A bound on the landings and take-offs that share one tick.
const MOST_STRETCHES: usize = 8;

/// All that is not behind a reference lasts for this tick only.
pub(super) struct Mover<'a> {
    pub tuning: &'a Tuning,
    pub moment: Moment<'a>,
    /// The level's, or its mirror image's while the body is upside down.
    geometry: &'a Geometry,
    pub body: &'a mut Body,
    pub switches: &'a mut Switches,
    pub log: &'a mut Log,
    pub dt: f64,
    /// How far through the tick the platforms have moved, from 0 to 1.
    pub clock: f64,
    pub input: TickInput,
    pub overrides: Overrides,
    pub jumper: Jumper,
    pub dead: bool,
    /// It finishes this tick, and then dies.
    pub dies_at_end: bool,
    /// Whether to log each thing that is touched, as well as each zone.
    pub notes_touches: bool,
    /// What it touches may have changed since that was last reported.
    pub has_news: bool,
    is_travelling: bool,
    /// The velocity that the belt which was left in this tick gave it.
    conveyed: Vector,
    hits: Hits,
    /// That of the piece of travel that is being made, and of the longest so far, with its length
    /// squared. They are kept only if it `notes_touches`.
    stride: Option<Stride>,
    longest_stride: Option<(f64, Stride)>,
    /// The height at which the ground was left without a jump.
    fell_from: Option<f64>,
    /// It has landed softly on a curve. If it flies off again in this tick, it only skimmed it.
    may_be_graze: bool,
    /// While it is pushed into other characters: the normal of their faces that give way to it.
    overrun: Option<Vector>,
}

/// What scripts may change for one tick. Each starts as the character's own.
pub(super) struct Overrides {
    pub run: Run,
    pub gravity_scale: f64,
    pub max_fall: f64,
    /// That the box should have, if there is room.
    pub height: f64,
    pub width: f64,
    /// The sideways speed was set, which replaces the steering.
    pub steered: bool,
}

/// The velocities at the start and the end of a straight move under a steady force.
#[derive(Clone, Copy)]
struct Stride([Vector; 2]);

impl Stride {
    /// After a share of the distance, in which the square of each part is linear.
    fn at(self, share: f64) -> Vector {
        let Self([start, end]) = self;
        let part = |start: f64, end: f64| match start == end {
            true => start,
            false => (start * start * (1.0 - share) + end * end * share)
                .sqrt()
                .copysign(start + end),
        };
        Vector::new(part(start.x, end.x), part(start.y, end.y))
    }
}

/// What the box has run into during this tick.
#[derive(Default)]
struct Hits {
    /// A bit for each side.
    walls: u8,
    ceiling: bool,
}

/// Who has jumped in this tick.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Jumper {
    Nobody,
    /// The core's own jump, of which the scripts have not yet been told.
    Ground,
    /// The same for the script at this index.
    Script(usize),
    Announced,
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub fn new(
        tuning: &'a Tuning,
        moment: Moment<'a>,
        body: &'a mut Body,
        switches: &'a mut Switches,
        input: Input,
        log: &'a mut Log,
    ) -> Self {
        let upright = Scene::new(moment, tuning.rate, &Switches::UNTOUCHED);
        let mut input = TickInput::new(input, body.buttons);
        input.stick = body.turned(input.stick);
        let scene = upright.turned(body.upside_down);
        let geometry = scene.geometry;
        // A state from another level, used without `adopt`, must not index past this one's edges.
        if body.ground.is_some_and(|face| !scene.has_edge(face)) {
            body.ground = None;
        }
        log.clear();
        Self {
            input,
            overrides: Overrides {
                run: tuning.run,
                gravity_scale: 1.0,
                max_fall: tuning.max_fall,
                height: tuning.height,
                width: tuning.width,
                steered: false,
            },
            tuning,
            moment,
            geometry,
            body,
            switches,
            log,
            dt: tuning.jump.arc.dt,
            clock: 0.0,
            jumper: Jumper::Nobody,
            dead: false,
            dies_at_end: false,
            notes_touches: false,
            has_news: false,
            is_travelling: false,
            conveyed: Vector::ZERO,
            hits: Hits::default(),
            stride: None,
            longest_stride: None,
            fell_from: None,
            may_be_graze: false,
            overrun: None,
        }
    }

    /// `scene` without the switches, for where things are and how they move. It borrows nothing.
    #[inline(always)]
    fn own(&self) -> Scene<'a> {
        let mut scene = self.upright();
        scene.geometry = self.geometry;
        scene
    }

    /// The same for `level_scene`.
    #[inline(always)]
    fn upright(&self) -> Scene<'a> {
        Scene::new(self.moment, self.tuning.rate, &Switches::UNTOUCHED)
    }

    /// The level in the character's frame, in which it is always upright.
    #[inline(always)]
    pub fn scene(&self) -> Scene<'_> {
        self.own()
            .with_switches(self.switches)
            .with_passing(&self.log.passing)
    }

    /// The level in its own frame, which is that of zones and things.
    #[inline]
    pub fn level_scene(&self) -> Scene<'_> {
        self.upright()
            .with_switches(self.switches)
            .with_passing(&self.log.passing)
    }

    #[inline]
    pub fn level_hull(&self) -> Hull {
        self.body.level_hull(self.tuning)
    }

    #[inline(always)]
    pub fn read_input(&mut self) {
        self.body.buttons = self.input.true_buttons;
        if self.input.jump_pressed() {
            self.buffer_press();
        }
        self.face(self.input.stick.x);
    }

    #[inline]
    pub fn steer(&mut self) {
        if self.overrides.steered {
            return;
        }
        match self.body.ground {
            Some(face) => self.steer_on_ground(face, self.input.stick.x),
            None => {
                let (speed, drift) = self.steered_in_air();
                self.body.velocity.x = self.dragged(speed);
                self.body.drift.x = drift;
            }
        }
    }

    /// Applies gravity and moves.
    pub fn travel(&mut self) {
        self.log.travelled = true;
        self.fit_width();
        self.fit_height();
        let start = self.level_hull();
        self.is_travelling = true;
        self.spend_time();
        self.is_travelling = false;
        self.touch_moving_zones(start);
        if !self.is_within_level(self.body.position) {
            self.die();
        }
        self.settle_contacts();
        self.fit_tuck();
        self.stand_on_thing_under_centre();
        self.touch_shapes();
    }

    /// False for a position that has fallen out of the level, or left the world's range.
    #[inline]
    fn is_within_level(&self, position: Vector) -> bool {
        (self.is_above_abyss(position) || self.own().is_above_driven_thing(position))
            && is_within_range(position)
    }

    #[inline(always)]
    fn is_above_abyss(&self, position: Vector) -> bool {
        let bounds = self.moment.level.bounds;
        let lowest = if self.body.upside_down {
            -bounds.max.y
        } else {
            bounds.min.y
        };
        position.y >= lowest - ABYSS
    }

    /// Spends the tick on the ground and in the air, as landings and ledges share it out.
    fn spend_time(&mut self) {
        let mut time = self.dt;
        for _ in 0..MOST_STRETCHES {
            time = match self.body.ground {
                Some(_) => self.ride(time),
                None => self.fly(time),
            };
            if time <= 0.0 || self.dead {
                break;
            }
        }
        if self.clock < 1.0 && !self.dead {
            self.be_carried();
        }
    }

    #[inline(always)]
    pub fn count_down(&mut self) {
        let body = &mut *self.body;
        body.air_ticks = match body.ground {
            Some(_) => 0,
            None => body.air_ticks.saturating_add(1),
        };
        body.coyote = body.coyote.saturating_sub(1);
        body.buffer = body.buffer.saturating_sub(1);
    }

    /// Turns to this side. Zero changes nothing.
    #[inline]
    pub fn face(&mut self, direction: f64) {
        if direction != 0.0 {
            self.body.facing = if direction > 0.0 { 1 } else { -1 };
        }
    }

    #[cold]
    pub fn die(&mut self) {
        if !self.dead {
            self.dead = true;
            self.log.died_at = Some(self.body.level_position());
            self.log.events.push(TickEvent::Die);
        }
    }

    #[inline(always)]
    pub fn hull(&self) -> Hull {
        self.body.hull(self.tuning)
    }

    /// Sweeps a box past all that stops this character.
    /// A one-way face too steep to stand on doesn't.
    #[inline]
    fn sweep_during(&self, hull: Hull, motion: Vector, span: Span) -> Option<Hit> {
        let stops = |edge: &Edge| {
            !edge.one_way
                || edge.normal.y >= self.tuning.floor_normal
                || (edge.rideable && self.tuning.momentum.is_some())
        };
        let gives_way = |edge: &Edge| {
            self.overrun == Some(edge.normal)
                && self.geometry.things[edge.thing].definition.is_character()
        };
        self.scene()
            .sweep_where(hull, motion, span, |edge| stops(edge) && !gives_way(edge))
    }

    /// The same, with the platforms standing still.
    #[inline]
    pub fn sweep(&self, hull: Hull, motion: Vector) -> Option<Hit> {
        self.sweep_during(hull, motion, Span::instant(self.clock))
    }

    /// Makes a move that was swept, and notes the zones on its way.
    #[inline]
    fn advance(&mut self, motion: Vector) {
        self.touch_zones(motion);
        self.body.position += motion;
    }

    /// `advance_to` for a piece of the tick's travel, whose velocities `on_touch` may be told.
    #[inline(always)]
    fn stride_to(&mut self, motion: Vector, hit: Option<Hit>, stride: impl FnOnce() -> Stride) {
        if self.notes_touches {
            let stride = stride();
            let made = motion * hit.map_or(1.0, |hit| hit.fraction);
            if self
                .longest_stride
                .is_none_or(|(longest, _)| made.dot(made) > longest)
            {
                self.longest_stride = Some((made.dot(made), stride));
            }
            self.stride = Some(stride);
        }
        self.advance_to(motion, hit);
        self.stride = None;
    }

    /// Makes a swept move as far as its hit, and leaves the box exactly on that face.
    #[inline]
    fn advance_to(&mut self, motion: Vector, hit: Option<Hit>) {
        self.advance(motion * hit.map_or(1.0, |hit| hit.fraction));
        if let Some(hit) = hit {
            self.body.position = self.scene().flush(hit.face, self.hull(), self.clock);
        }
    }

    #[inline]
    fn is_floor(&self, face: Face) -> bool {
        face.normal.y >= self.tuning.floor_normal
    }
}

#[inline(always)]
fn is_within_range(position: Vector) -> bool {
    position.y <= 2.0 * WORLD_LIMIT && position.x.abs() <= 2.0 * WORLD_LIMIT
}
