//! Which clip plays, as the physics decides it.

use super::sprite::{Frame, Sprite};
use crate::sim::{Character, Log, State, TickEvent};
use crate::world::Vector;

/// Seconds. Without a hold that pushes, the launch lasts four frames.
const LAUNCH: f64 = 4.0 / 60.0;
/// Seconds for the softest landing, and for one at `HARD_LANDING` px/s, which is where the growth is half done.
const LANDING: (f64, f64) = (1.0 / 60.0, 9.0 / 60.0);
const HARD_LANDING: f64 = 600.0;
/// Seconds that the sprite takes to turn, on the ground and in the air.
const LEAN: (f64, f64) = (0.03, 0.15);
/// px/s. Slower than this is standing.
const STANDING: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    #[default]
    Idle,
    Run,
    Anticipation,
    Launch,
    Peak,
    FallStart,
    FallLoop,
    Land,
}

impl Phase {
    pub const ALL: [Self; 8] = [
        Self::Idle,
        Self::Run,
        Self::Anticipation,
        Self::Launch,
        Self::Peak,
        Self::FallStart,
        Self::FallLoop,
        Self::Land,
    ];

    pub fn name(self) -> &'static str {
        [
            "idle",
            "run",
            "anticipation",
            "launch",
            "peak",
            "fall_start",
            "fall_loop",
            "land",
        ][self as usize]
    }

    /// The tags to try, best first, when a sheet lacks this clip.
    pub(super) fn stand_ins(self) -> &'static [&'static str] {
        match self {
            Self::Idle => &[],
            Self::Run => &["running", "walk", "walk right", "move"],
            Self::Anticipation => &["crouch", "squat", "land"],
            Self::Launch => &[
                "jump start",
                "jump",
                "rise",
                "peak",
                "fall_start",
                "fall_loop",
                "fall",
            ],
            Self::Peak => &[
                "jump loop",
                "apex",
                "launch",
                "jump",
                "fall_start",
                "fall_loop",
                "fall",
            ],
            Self::FallStart => &["fall", "fall_loop", "peak", "jump", "launch"],
            Self::FallLoop => &["fall", "falling", "fall_start", "peak", "jump", "launch"],
            Self::Land => &["landing", "anticipation", "crouch"],
        }
    }
}

/// The graph's state: a second `Copy` value beside the character's own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Animator {
    pub phase: Phase,
    /// Seconds in this phase.
    pub elapsed: f64,
    /// Seconds that the phase is expected to last, for those whose clip is stretched.
    pub length: f64,
    /// Seconds for which scripts have been choosing the clip.
    scripted: f64,
    /// The launch lasts as long as its hold pushes.
    held_launch: bool,
    /// The speed of the last landing.
    pub impact: f64,
    /// Which way the sprite's head points.
    pub up: Vector,
}

impl Animator {
    pub fn at_spawn(state: &State) -> Self {
        let on_ground = if state.body.speed.abs() < STANDING {
            Phase::Idle
        } else {
            Phase::Run
        };
        let in_air = if state.body.flight.launch_speed > 0.0 {
            Phase::Launch
        } else {
            Phase::FallStart
        };
        Self {
            phase: if state.grounded() { on_ground } else { in_air },
            length: LAUNCH,
            up: Vector::UP,
            ..Self::default()
        }
    }

    /// Follows one tick.
    pub fn watch(&mut self, character: &Character, sprite: &Sprite, state: &State, log: &Log) {
        let tuning = &character.tuning;
        let body = &state.body;
        let dt = tuning.jump.arc.dt;
        if log.has(TickEvent::Die) {
            *self = Self::at_spawn(state);
            return;
        }
        // The legs keep up with the ground.
        self.elapsed += dt
            * if self.phase == Phase::Run {
                (body.speed.abs() / tuning.run.speed.clamp(1.0, 160.0)).clamp(0.4, 2.5)
            } else {
                1.0
            };
        self.scripted = if log.clip().is_some() {
            self.scripted + dt
        } else {
            0.0
        };
        self.lean(character, state, dt);
        let over = |animator: &Self| animator.elapsed + dt * 0.5 >= animator.length;
        let landing = log.landing();

        if body.crouch > 0 {
            self.go(
                Phase::Anticipation,
                f64::from(tuning.jump.anticipation_ticks) * dt,
            );
        } else if state.grounded() {
            if let Some(speed) = landing {
                let length =
                    LANDING.0 + (LANDING.1 - LANDING.0) * 2.0 * speed / (speed + HARD_LANDING);
                self.start(Phase::Land, length / sprite.clip(Phase::Land).speed);
                self.impact = speed;
            } else if self.phase != Phase::Land || over(self) {
                self.go(
                    if body.speed.abs() < STANDING {
                        Phase::Idle
                    } else {
                        Phase::Run
                    },
                    0.0,
                );
            }
        } else if log.has(TickEvent::Jump) {
            self.start(Phase::Launch, LAUNCH / sprite.clip(Phase::Launch).speed);
            self.held_launch = log.pushed || body.flight.hold_ticks > 0;
        } else {
            let rising = body.velocity.y > 0.0;
            match self.phase {
                Phase::Launch
                    if if self.held_launch {
                        log.pushed
                    } else {
                        rising && !over(self)
                    } => {}
                Phase::Launch | Phase::Peak if rising => {
                    self.go(Phase::Peak, 0.0);
                    self.length = self.elapsed + body.velocity.y / tuning.jump.arc.gravity;
                }
                Phase::FallStart
                    if self.elapsed + dt * 0.5 >= sprite.clip(Phase::FallStart).seconds() =>
                {
                    self.go(Phase::FallLoop, 0.0)
                }
                Phase::FallLoop if landing.is_none() => {}
                _ => self.go(Phase::FallStart, 0.0),
            }
        }
    }

    /// A rider lies along the ground, a walker leans half way, and in the air both come upright.
    fn lean(&mut self, character: &Character, state: &State, dt: f64) {
        let normal = state.body.ground.map_or(Vector::UP, |face| face.normal);
        if self.up != normal {
            let wanted = if character.tuning.momentum.is_some() {
                normal
            } else {
                (normal + Vector::UP).unit()
            };
            let turned = (self.up.towards(
                wanted,
                (dt / if state.grounded() { LEAN.0 } else { LEAN.1 }).min(1.0),
            ) + Vector::RIGHT * 1e-9)
                .unit();
            self.up = if turned.dot(wanted) > 0.9995 {
                wanted
            } else {
                turned
            };
        }
    }

    fn start(&mut self, phase: Phase, length: f64) {
        self.phase = phase;
        self.elapsed = 0.0;
        self.length = length;
    }

    fn go(&mut self, phase: Phase, length: f64) {
        if self.phase != phase {
            self.start(phase, length);
        }
    }

    /// The frame to draw. A script's clip that the sheet lacks gives way to the graph's own.
    pub fn frame(&self, sprite: &Sprite, scripted: Option<&str>) -> Frame {
        if let Some(clip) = scripted.and_then(|name| sprite.named(name)) {
            return clip.looping(self.scripted);
        }
        let clip = sprite.clip(self.phase);
        match self.phase {
            Phase::Idle | Phase::Run | Phase::FallLoop => clip.looping(self.elapsed),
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
