//! One tick, top to bottom.

use super::character::Character;
use super::events::{Log, TickEvent};
use super::input::{Input, TickInput};
use super::jump::Jumper;
use super::mailbox::Mailbox;
use super::state::{Body, State};
use crate::character::{Run, Tuning};
use crate::error::Error;
use crate::script::{Hook, MOST_SLOTS, Program, Slot};

use crate::world::{Edge, Face, Hit, Hull, Level, Moment, Scene, Span, Vector};

/// The character's loaded scripts, if it has any.
pub(super) type Lua<'a> = Option<&'a mut Program>;

/// A tick in progress. All that is not behind a reference lasts for this tick only.
pub(super) struct Tick<'a> {
    pub character: &'a Character,
    pub tuning: &'a Tuning,
    pub level: &'a Level,
    pub scene: Scene<'a>,
    pub body: &'a mut Body,
    pub slots: &'a mut [Slot; MOST_SLOTS],
    pub mailbox: &'a mut Mailbox,
    pub log: &'a mut Log,
    pub dt: f64,
    /// How far through the tick the platforms have moved, from 0 to 1.
    pub clock: f64,

    /// As they were held, which is what the next tick compares with.
    buttons: u8,
    pub input: TickInput,
    pub run: Run,
    pub gravity_scale: f64,
    pub max_fall: f64,
    pub wanted_height: f64,

    /// A script wrote `vx`, which replaces the steering.
    pub steered: bool,
    /// The facing before this tick's input, or the one that a script wrote.
    pub resting_facing: i8,
    pub jumper: Jumper,
    /// The hook that is running, and the index of its script.
    pub caller: (Hook, usize),
    /// A bit for each side on which a wall was hit.
    pub hit_walls: u8,
    pub hit_ceiling: bool,
    /// The height at which the ground was left without a jump.
    pub fell_from: Option<f64>,
    pub dead: bool,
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
        let tuning = &character.tuning;
        let State {
            body,
            slots,
            mailbox,
        } = state;
        let scene = Scene::new(moment, tuning.rate);
        let resting_facing = body.facing;
        let tick_input = TickInput::new(input, body.buttons);

        // A state from another level, used without `adopt`, must not index past this one's edges.
        if body
            .ground
            .is_some_and(|face| face.edge as usize >= scene.geometry.edges.len())
        {
            body.ground = None;
        }
        log.clear();
        Self {
            character,
            tuning,
            level: moment.level,
            scene,
            body,
            slots,
            mailbox,
            log,
            dt: tuning.jump.arc.dt,
            clock: 0.0,
            buttons: input.buttons,
            input: tick_input,
            run: tuning.run,
            gravity_scale: 1.0,
            max_fall: tuning.max_fall,
            wanted_height: tuning.height,
            steered: false,
            resting_facing,
            jumper: Jumper::Nobody,
            caller: (Hook::Tick, 0),
            hit_walls: 0,
            hit_ceiling: false,
            fell_from: None,
            dead: false,
        }
    }

    /// For a character without scripts. All of this inlines, so a tick that cruises never leaves the registers.
    #[inline(always)]
    pub fn try_short_way(mut self) -> bool {
        let cruises = !self.input.jump_pressed() && self.mailbox.is_empty() && self.cruise();
        if cruises {
            self.read_input();
        }
        cruises
    }

    pub fn run(&mut self, mut lua: Lua) -> Result<(), Error> {
        let lua = &mut lua;
        let start = self.hull();
        self.touch_zones(Vector::ZERO);

        // 1. Read the input and deliver events.
        self.read_input();
        if self.body.buried {
            self.crush();
            return self.respawn(lua, 1.0);
        }
        self.deliver_events(lua)?;

        // 2. Let the scripts act.
        self.call(lua, Hook::Tick, &[])?;
        self.call(
            lua,
            if self.body.ground.is_some() {
                Hook::GroundTick
            } else {
                Hook::AirTick
            },
            &[],
        )?;

        if lua.is_some()
            && self.log.events.is_empty()
            && self.log.touched.is_empty()
            && self.cruise()
        {
            return Ok(());
        }

        // 3. Steer.
        self.steer();

        // 4. Jump.
        self.jump(lua)?;

        // 5. Apply gravity and move.
        self.fit_height();
        self.travel();
        self.settle_contacts();
        self.fit_tuck();

        // 6. Call the hooks for what happened.
        self.report(lua, Some(start))?;
        self.count_down();
        if self.dead {
            self.respawn(lua, 1.0)
        } else {
            Ok(())
        }
    }

    #[inline]
    fn read_input(&mut self) {
        self.body.buttons = self.buttons;
        if self.input.jump_pressed() {
            self.buffer_press();
        }
        self.face(self.input.stick[0]);
    }

    #[inline]
    fn steer(&mut self) {
        let stick = self.input.stick[0];
        if self.steered {
            return;
        }
        match self.body.ground {
            Some(face) => self.steer_on_ground(face, stick),
            None => {
                let (speed, drift) = self.steered_in_air();
                self.body.velocity.x = self.dragged(speed);
                self.body.drift.x = drift;
            }
        }
    }

    /// Spends the tick on the ground and in the air, as landings and ledges share it out.
    fn travel(&mut self) {
        let mut time = self.dt;
        for _ in 0..8 {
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
        if !self.level.holds(self.body.position) {
            self.die();
        }
    }

    #[inline]
    pub fn count_down(&mut self) {
        let body = &mut *self.body;
        body.air_ticks = if body.ground.is_some() {
            0
        } else {
            body.air_ticks.saturating_add(1)
        };
        body.coyote = body.coyote.saturating_sub(1);
        body.buffer = body.buffer.saturating_sub(1);
    }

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
            self.log.died_at = Some(self.body.position);
            self.log.events.push(TickEvent::Die);
        }
    }

    #[inline]
    pub fn hull(&self) -> Hull {
        self.tuning.hull(self.body.position, self.body.height)
    }

    /// Sweeps a box past everything that stops this character. A one-way face too steep to stand on doesn't.
    #[inline]
    pub fn sweep_during(&self, hull: Hull, motion: Vector, span: Span) -> Option<Hit> {
        let stops = |edge: &Edge| {
            !edge.one_way
                || edge.normal.y >= self.tuning.floor_normal
                || (edge.rideable && self.tuning.momentum.is_some())
        };
        self.scene.sweep_where(hull, motion, span, stops)
    }

    #[inline]
    pub fn sweep(&self, hull: Hull, motion: Vector) -> Option<Hit> {
        self.sweep_during(hull, motion, Span::instant(self.clock))
    }

    /// Makes a move that was swept. Every change of position comes through here, so no zone is skipped.
    #[inline]
    pub fn advance(&mut self, motion: Vector) {
        self.touch_zones(motion);
        self.body.position += motion;
    }

    /// Makes a swept move as far as its hit, and leaves the box exactly on that face.
    #[inline]
    pub fn advance_to(&mut self, motion: Vector, hit: Option<Hit>) {
        self.advance(motion * hit.map_or(1.0, |hit| hit.fraction));
        if let Some(hit) = hit {
            self.body.position = self.scene.flush(hit.face, self.hull(), self.clock);
        }
    }

    pub fn is_floor(&self, face: Face) -> bool {
        face.normal.y >= self.tuning.floor_normal
    }
}
