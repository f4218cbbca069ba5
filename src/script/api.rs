//! The names that scripts use, and what the tick must provide for them.

use super::slot::Slot;
use super::value::Value;
use crate::error::Error;

/// Declares an enum together with the name that each variant has in Lua.
macro_rules! named {
    ($kind:ident { $($variant:ident = $name:literal),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $kind { $($variant),* }

        impl $kind {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|known| known.name() == name)
            }
        }
    };
}

named!(Hook {
    Spawn = "on_spawn",
    Event = "on_event",
    Tick = "on_tick",
    GroundTick = "on_ground_tick",
    AirTick = "on_air_tick",
    AirJump = "on_air_jump",
    Jump = "on_jump",
    LeaveGround = "on_leave_ground",
    Apex = "on_apex",
    Land = "on_land",
    Wall = "on_wall",
    Ceiling = "on_ceiling",
    Enter = "on_enter",
    Exit = "on_exit",
});

named!(Field {
    X = "x",
    Y = "y",
    Width = "width",
    Dt = "dt",
    Grounded = "grounded",
    AirTime = "air_time",
    Wall = "wall",
    NormalX = "normal_x",
    NormalY = "normal_y",
    Gravity = "gravity",
    JumpHeight = "jump_height",
    Vx = "vx",
    Vy = "vy",
    Facing = "facing",
    GravityScale = "gravity_scale",
    MaxFall = "max_fall",
    RunSpeed = "run_speed",
    Acceleration = "acceleration",
    Deceleration = "deceleration",
    AirControl = "air_control",
    Height = "height",
    MoveX = "move_x",
    MoveY = "move_y",
    JumpPressed = "jump_pressed",
    JumpHeld = "jump_held",
    JumpReleased = "jump_released",
    ActionPressed = "action_pressed",
    ActionHeld = "action_held",
    ActionReleased = "action_released",
    SpecialPressed = "special_pressed",
    SpecialHeld = "special_held",
    SpecialReleased = "special_released",
});

named!(Method {
    Jump = "jump",
    Push = "push",
    Move = "move",
    Drop = "drop",
    Probe = "probe",
    Countdown = "countdown",
    InZone = "in_zone",
    Emit = "emit",
    Animate = "animate",
    Random = "random",
});

impl Field {
    /// For an input flag: which button (jump, action, special), and which of pressed, held and released.
    #[inline]
    pub fn button(self) -> Option<(usize, usize)> {
        const FLAGS_PER_BUTTON: usize = 3;
        // The input flags are the last fields, button by button.
        let index = (self as usize).checked_sub(Self::JumpPressed as usize)?;
        Some((index / FLAGS_PER_BUTTON, index % FLAGS_PER_BUTTON))
    }
}

/// The character that `c` stands for. Arguments arrive checked: finite, and in range.
pub(crate) trait Host {
    fn get(&mut self, field: Field) -> Value<'static>;
    /// A flag is written as 0 or 1.
    fn set(&mut self, field: Field, value: f64);
    fn slot(&mut self, index: usize) -> &mut Slot;
    /// False if the character has already jumped in this tick.
    fn jump(&mut self, height: Option<f64>) -> Result<bool, Error>;
    fn push(&mut self, change: [f64; 2]);
    /// False if something was in the way.
    fn move_by(&mut self, motion: [f64; 2]) -> bool;
    /// False without a one-way platform to drop through.
    fn drop_through(&mut self) -> bool;
    /// The distance to the hit, and its normal.
    fn probe(&mut self, motion: [f64; 2], offset: [f64; 2]) -> Option<[f64; 3]>;
    fn in_zone(&mut self, name: &str) -> bool;
    fn emit(&mut self, name: &str, value: Option<f64>) -> Result<(), Error>;
    fn animate(&mut self, clip: &str);
    fn random(&mut self) -> f64;
}
