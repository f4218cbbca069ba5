//! Which clip plays, as the physics decides it.

use super::phase::Phase;
use super::sprite::{Frame, Sprite};
use crate::sim::{Body, Character, Log, TickEvent};
use crate::world::Vector;
use serde::{Deserialize, Serialize};

/// Seconds. Without a hold that pushes, the launch lasts four frames.
const LAUNCH: f64 = 4.0 / 60.0;
/// Seconds that the softest landing lasts, and one at `HARD_LANDING_SPEED`.
const SOFT_LANDING: f64 = 1.0 / 60.0;
const HARD_LANDING: f64 = 9.0 / 60.0;
/// px/s. Here a landing's length has done half of its growing.
const HARD_LANDING_SPEED: f64 = 600.0;
/// Seconds that the sprite takes to turn.
const LEAN_ON_GROUND: f64 = 0.03;
const LEAN_IN_AIR: f64 = 0.15;
/// A lean is finished once the cosine of what is left is above this.
const LEAN_DONE: f64 = 0.9995;
/// Tips a sprite that is exactly upside down, so that it has a way to turn.
const LEAN_TIE_BREAK: f64 = 1e-9;
/// px/s. Slower than this is standing.
const STANDING: f64 = 1.0;
/// px/s. The run clip plays as drawn at the character's top speed, or at this if that is higher.
const BRISK_RUN: f64 = 160.0;
/// How far the run clip may be slowed and hurried.
const SLOWEST_LEGS: f64 = 0.4;
const FASTEST_LEGS: f64 = 2.5;

/// The graph's state: a second `Copy` value beside the character's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Animator {
    pub phase: Phase,
    /// Seconds in this phase.
    pub(super) elapsed: f64,
    /// Seconds that the phase is expected to last, for those whose clip is stretched.
    pub(super) length: f64,
    /// Seconds for which scripts have been choosing the same clip.
    scripted: f64,
    /// The launch lasts as long as its hold pushes.
    held_launch: bool,
    /// The speed of the last landing.
    pub(super) impact: f64,
    /// Which way the sprite's head points.
    pub(super) up: Vector,
}

impl Animator {
    pub fn at_spawn(body: &Body) -> Self {
        let phase = if body.ground.is_some() {
            walking_phase(body)
        } else if body.flight.launch_speed > 0.0 {
            Phase::Launch
        } else {
            Phase::FallStart
        };
        Self {
            phase,
            length: LAUNCH,
            up: Vector::UP,
            ..Self::default()
        }
    }

    /// False for numbers that no tick makes, as a saved game might hold.
    pub fn is_sound(&self) -> bool {
        let amounts = [self.elapsed, self.length, self.scripted, self.impact];
        amounts.iter().all(|amount| !amount.is_nan()) && (0.5..1.5).contains(&self.up.length())
    }

    /// Scripts have chosen another clip, or none.
    pub fn restart_scripted_clip(&mut self) {
        self.scripted = 0.0;
    }

    /// Follows one tick.
    pub fn watch(&mut self, character: &Character, sprite: &Sprite, body: &Body, log: &Log) {
        if log.has(TickEvent::Die) {
            *self = Self::at_spawn(body);
            return;
        }
        let jump = &character.tuning.jump;
        let dt = jump.arc.dt;
        self.elapsed += dt * self.pace(character, body);
        if log.clip().is_some() {
            self.scripted += dt;
        }
        self.lean(character, body, dt);

        if body.crouch > 0 {
            self.enter(Phase::Anticipation, f64::from(jump.anticipation_ticks) * dt);
        } else if body.ground.is_some() {
            self.watch_ground(sprite, body, log, dt);
        } else if log.has(TickEvent::Jump) {
            self.start(Phase::Launch, LAUNCH / sprite.clip(Phase::Launch).speed);
            self.held_launch = log.pushed || body.flight.hold_ticks > 0;
        } else {
            self.watch_flight(character, sprite, body, log);
        }
    }

    /// Follows a time in which nothing about the body changed.
    pub fn wait(&mut self, seconds: f64, is_scripted: bool) {
        self.elapsed += seconds;
        self.scripted += if is_scripted { seconds } else { 0.0 };
        if self.phase == Phase::Land && seconds > 0.0 && self.elapsed >= self.length {
            self.elapsed -= self.length;
            self.phase = Phase::Idle;
        }
    }

    /// How fast the clip plays. The legs keep up with the ground.
    fn pace(&self, character: &Character, body: &Body) -> f64 {
        if self.phase != Phase::Run {
            return 1.0;
        }
        let natural = character.tuning.run.speed.clamp(STANDING, BRISK_RUN);
        (body.speed.abs() / natural).clamp(SLOWEST_LEGS, FASTEST_LEGS)
    }

    fn watch_ground(&mut self, sprite: &Sprite, body: &Body, log: &Log, dt: f64) {
        if let Some(speed) = log.landing() {
            let growth = (HARD_LANDING - SOFT_LANDING) * 2.0 * speed / (speed + HARD_LANDING_SPEED);
            let length = (SOFT_LANDING + growth) / sprite.clip(Phase::Land).speed;
            self.start(Phase::Land, length);
            self.impact = speed;
        } else if self.phase != Phase::Land || self.has_lasted(self.length, dt) {
            self.enter(walking_phase(body), 0.0);
        }
    }

    fn watch_flight(&mut self, character: &Character, sprite: &Sprite, body: &Body, log: &Log) {
        let arc = &character.tuning.jump.arc;
        let rising = body.velocity.y > 0.0;
        let still_launching = if self.held_launch {
            log.pushed
        } else {
            rising && !self.has_lasted(self.length, arc.dt)
        };
        match self.phase {
            Phase::Launch if still_launching => {}
            Phase::Launch | Phase::Peak if rising => {
                self.enter(Phase::Peak, 0.0);
                self.length = self.elapsed + body.velocity.y / arc.gravity;
            }
            Phase::FallStart if self.has_lasted(sprite.clip(self.phase).seconds(), arc.dt) => {
                self.enter(Phase::FallLoop, 0.0);
            }
            Phase::FallLoop if log.landing().is_none() => {}
            _ => self.enter(Phase::FallStart, 0.0),
        }
    }

    /// To the nearest tick.
    fn has_lasted(&self, seconds: f64, dt: f64) -> bool {
        self.elapsed + dt * 0.5 >= seconds
    }

    /// A rider lies along the ground, a walker leans half way, and in the air both come upright.
    fn lean(&mut self, character: &Character, body: &Body, dt: f64) {
        let normal = body.ground.map_or(Vector::UP, |face| face.normal);
        if self.up == normal {
            return;
        }
        let wanted = match character.tuning.momentum {
            Some(_) => normal,
            None => (normal + Vector::UP).unit(),
        };
        let seconds = if body.ground.is_some() {
            LEAN_ON_GROUND
        } else {
            LEAN_IN_AIR
        };
        let turned = self.up.towards(wanted, (dt / seconds).min(1.0));
        let turned = (turned + Vector::RIGHT * LEAN_TIE_BREAK).unit();
        self.up = if turned.dot(wanted) > LEAN_DONE {
            wanted
        } else {
            turned
        };
    }

    /// Plays a phase from its beginning, even if it is the present one.
    fn start(&mut self, phase: Phase, length: f64) {
        self.phase = phase;
        self.elapsed = 0.0;
        self.length = length;
    }

    /// Starts a phase, unless it is already playing.
    fn enter(&mut self, phase: Phase, length: f64) {
        if self.phase != phase {
            self.start(phase, length);
        }
    }

    /// The frame to draw. A script's clip that the sheet lacks gives way to the graph's own.
    pub(super) fn frame(&self, sprite: &Sprite, scripted: Option<&str>) -> Frame {
        if let Some(clip) = scripted.and_then(|name| sprite.named(name)) {
            return clip.at_time(self.scripted);
        }
        let clip = sprite.clip(self.phase);
        match self.phase {
            Phase::Idle | Phase::Run | Phase::FallLoop => clip.at_time(self.elapsed),
            Phase::Launch if self.held_launch => clip.at_share(self.elapsed / clip.seconds()),
            Phase::FallStart => clip.at_share(self.elapsed / clip.seconds()),
            // These two have their speed in their length already.
            Phase::Launch | Phase::Land => clip.at_share(self.elapsed / self.length),
            Phase::Anticipation | Phase::Peak => {
                clip.at_share(self.elapsed / self.length * clip.speed)
            }
        }
    }
}

fn walking_phase(body: &Body) -> Phase {
    if body.speed.abs() < STANDING {
        Phase::Idle
    } else {
        Phase::Run
    }
}
