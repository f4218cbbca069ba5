//! The names that scripts use, and what the tick must provide for them.

use super::slot::Slot;
use super::value::Value;
use crate::error::Error;
use crate::world::Prop;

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
    Touch = "on_touch",
    Interrupt = "on_interrupt",
    Draw = "on_draw",
});

impl Hook {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|known| known.name() == name)
    }
}

named!(Field {
    X = "x",
    Y = "y",
    Top = "top",
    Width = "width",
    Dt = "dt",
    Grounded = "grounded",
    AirTime = "air_time",
    AboutToJump = "about_to_jump",
    Wall = "wall",
    NormalX = "normal_x",
    NormalY = "normal_y",
    Gravity = "gravity",
    JumpHeight = "jump_height",
    ClaimedBy = "claimed_by",
    Ground = "ground",
    Thing = "thing",
    Up = "up",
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
    AttackPressed = "attack_pressed",
    AttackHeld = "attack_held",
    AttackReleased = "attack_released",
    GrabPressed = "grab_pressed",
    GrabHeld = "grab_held",
    GrabReleased = "grab_released",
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
    Zone = "zone",
    Nearest = "nearest",
    Ray = "ray",
    Switch = "switch",
    CanSwitch = "can_switch",
    Pass = "pass",
    Launch = "launch",
    Send = "send",
    Place = "place",
    Die = "die",
    Checkpoint = "checkpoint",
    Claim = "claim",
    Release = "release",
    Peek = "peek",
    Line = "line",
    Circle = "circle",
    Text = "text",
    Bar = "bar",
    Tint = "tint",
});

named!(ThingField {
    Name = "name",
    Kind = "kind",
    On = "on",
    X = "x",
    Y = "y",
    Left = "left",
    Right = "right",
    Bottom = "bottom",
    Top = "top",
    Vx = "vx",
    Vy = "vy",
    MoveX = "move_x",
    Facing = "facing",
    Grounded = "grounded",
});

impl Method {
    /// Whether it looks through the level, at a cost that the instruction count doesn't see.
    #[inline]
    pub fn searches(self) -> bool {
        matches!(
            self,
            Self::Move
                | Self::Probe
                | Self::Ray
                | Self::Zone
                | Self::Nearest
                | Self::Switch
                | Self::CanSwitch
                | Self::Pass
                | Self::Place
                | Self::Launch
        )
    }
    /// Whether it is for `on_draw` alone.
    pub fn draws(self) -> bool {
        matches!(
            self,
            Self::Line | Self::Circle | Self::Text | Self::Bar | Self::Tint
        )
    }

    /// Whether it leaves the state as it is.
    pub fn only_reads(self) -> bool {
        matches!(
            self,
            Self::Probe
                | Self::Ray
                | Self::Zone
                | Self::Nearest
                | Self::Countdown
                | Self::InZone
                | Self::CanSwitch
                | Self::Peek
        )
    }

    /// How many arguments it takes at most, and their names.
    /// The calls of the first release have none listed: they ignore extra arguments, and must go on
    /// doing so.
    #[inline]
    pub fn signature(self) -> Option<(usize, &'static str)> {
        Some(match self {
            Self::Zone => (3, "name[, ox, oy]"),
            Self::Nearest => (2, "name[, range]"),
            Self::Ray => (4, "dx, dy[, ox, oy]"),
            Self::Switch => (4, "thing or name, on[, after[, lasting]]"),
            Self::CanSwitch | Self::Pass => (1, "thing or name"),
            Self::Launch => (5, "thing or name, x, y, vx, vy"),
            Self::Send => (3, "thing, name[, number]"),
            Self::Place => (2, "x, y"),
            Self::Checkpoint => (3, "[x, y[, thing]]"),
            Self::Claim | Self::Release | Self::Die => (0, ""),
            Self::Peek => (2, "script, name"),
            Self::Line => (5, "x1, y1, x2, y2[, color]"),
            Self::Circle => (4, "x, y, radius[, color]"),
            Self::Text => (4, "x, y, text[, color]"),
            Self::Bar => (4, "x, y, share[, color]"),
            Self::Tint => (1, "color"),
            _ => return None,
        })
    }
}

impl Field {
    /// For an input flag: which button, in the order of `Button`, and which of pressed, held and
    /// released.
    #[inline]
    pub fn button(self) -> Option<(usize, usize)> {
        const FLAGS_PER_BUTTON: usize = 3;
        // The input flags are the last fields, button by button.
        let index = (self as usize).checked_sub(Self::JumpPressed as usize)?;
        Some((index / FLAGS_PER_BUTTON, index % FLAGS_PER_BUTTON))
    }
}

/// What a probe or a ray has met.
pub(crate) struct Sighting {
    pub distance: f64,
    pub normal: [f64; 2],
    pub thing: Option<u32>,
}

/// A call of `c:switch`.
pub(crate) struct SwitchOrder<'a> {
    pub subject: Subject<'a>,
    pub on: bool,
    /// Seconds.
    pub after: f64,
    /// Seconds, or `None` for good.
    pub lasting: Option<f64>,
}

/// What a call acts on.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    One(u32),
    AllCalled(&'a str),
}

/// The level, as a script asks about it and changes it.
pub(crate) trait World<'a> {
    fn thing_field(&self, thing: u32, field: ThingField) -> Value<'a>;
    fn prop(&self, thing: u32, key: &str) -> Option<&'a Prop>;
    fn probe(&self, motion: [f64; 2], offset: [f64; 2]) -> Option<Sighting>;
    fn ray(&self, motion: [f64; 2], offset: [f64; 2]) -> Option<Sighting>;
    fn in_zone(&self, name: &str) -> bool;
    fn zone(&self, name: &str, offset: [f64; 2]) -> Option<u32>;
    fn nearest(&self, name: &str, range: f64) -> Option<u32>;
    /// A name that the level lacks is nothing to pass.
    fn pass(&mut self, subject: Subject);
    /// The thing, unless none is free or it has no room.
    fn launch(
        &mut self,
        subject: Subject,
        position: [f64; 2],
        velocity: [f64; 2],
    ) -> Result<Option<u32>, Error>;
    /// False if the event can't be delivered.
    fn send(&mut self, thing: u32, name: &str, value: Option<f64>) -> Result<bool, Error>;
    fn can_switch(&self, subject: Subject) -> bool;
    /// False if the level lacks the name, or a timed change can't be started.
    fn switch(&mut self, order: SwitchOrder) -> Result<bool, Error>;
}

/// The character that `c` stands for. Arguments arrive checked: finite, and in range.
/// The text that it hands out belongs to the character or the level, which outlive the tick.
pub(crate) trait Host<'a>: World<'a> {
    fn get(&mut self, field: Field) -> Value<'a>;
    /// A flag is written as 0 or 1.
    fn set(&mut self, field: Field, value: f64);
    /// The bits behind `read_state`.
    fn slot(&self, slot: usize) -> Slot;
    fn read_state(&self, slot: usize) -> Value<'a>;
    /// The value as that slot would hold it, if it can. That depends only on the scripts.
    fn stored(&self, slot: usize, value: Value) -> Option<Slot>;
    fn write_state(&mut self, slot: usize, value: Slot);
    /// False if the character has already jumped in this tick.
    fn jump(&mut self, height: Option<f64>) -> Result<bool, Error>;
    fn push(&mut self, change: [f64; 2]);
    /// False if something was in the way.
    fn move_by(&mut self, motion: [f64; 2]) -> bool;
    /// False without a one-way platform to drop through.
    fn drop_through(&mut self) -> bool;
    /// False if there is no room.
    fn place(&mut self, position: [f64; 2]) -> bool;
    fn die(&mut self);
    /// `None` for where the character is.
    fn checkpoint(&mut self, position: Option<[f64; 2]>, carrier: Option<u32>) -> bool;
    fn emit(&mut self, name: &str, value: Option<f64>) -> Result<(), Error>;
    fn animate(&mut self, clip: &str);
    fn random(&mut self) -> f64;
    fn claim(&mut self) -> Result<(), Error>;
    fn release(&mut self);
    /// Nil if the character has no such script running, or the script no such value.
    /// A list is `Other`, and its entries have names of their own.
    fn peek(&self, script: &str, name: &str) -> Value<'a>;
}
