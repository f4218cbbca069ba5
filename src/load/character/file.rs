//! A character file as it is typed. These comments become the editor's help, through the JSON Schema.

use crate::load::values::{Acceleration, Angle, Length, Ratio, Speed, Time};
use crate::load::yaml::At;
use serde::de::{self, IgnoredAny};
use std::collections::BTreeMap;

file_type! {
    /// A Pronk character. Only `jump` is required, and what is not written is off.
    struct CharacterFile {
        /// The file format: 1.
        format: Option<u64>,
        /// A character to start from. Maps merge key by key, and `scripts` is replaced whole.
        extends: Option<At<String>>,
        body: Option<BodyFile>,
        integrator: Option<IntegratorFile>,
        run: Option<RunFile>,
        jump: Option<At<JumpFile>>,
        fall: Option<FallFile>,
        assists: Option<AssistsFile>,
        #[cfg_attr(feature = "cli", schemars(with = "Option<OrOff<MomentumFile>>"))]
        momentum: Option<MomentumFile>,
        sprite: Option<SpriteFile>,
        /// Lua behaviours, run in this order: `hover`, or `hover: {time: 1 s}`.
        #[cfg_attr(feature = "cli", schemars(with = "Option<Vec<ScriptEntry>>"))]
        scripts: Option<IgnoredAny>,
    }

    /// The collision box.
    struct BodyFile {
        /// 12 px by default.
        width: Option<Length>,
        /// 16 px by default.
        height: Option<Length>,
    }

    /// Running, and steering in the air.
    struct RunFile {
        /// The top speed along the ground (120 px/s), or `none`.
        speed: Option<Speed>,
        /// `instant` by default.
        acceleration: Option<Acceleration>,
        /// Without input, or above `speed`. It follows `acceleration` if absent.
        deceleration: Option<Acceleration>,
        /// The acceleration while steering against the motion. It follows `acceleration` if absent.
        turn: Option<Acceleration>,
        /// The deceleration above `speed`, while steering along the motion. It follows `deceleration` if absent.
        overspeed: Option<Acceleration>,
        /// The share of all four in the air (1). 0 leaves vx alone.
        air_control: Option<Ratio>,
        /// The steepest walkable slope (50 deg).
        max_slope: Option<Angle>,
    }

    /// Exactly two of height, duration, impulse and gravity.
    struct JumpFile {
        /// Of the fully held jump from flat ground.
        height: Option<Length>,
        /// From take-off to the apex.
        duration: Option<Time>,
        /// The speed that a jump gives.
        impulse: Option<Speed>,
        /// While rising.
        gravity: Option<Acceleration>,
        /// The crouch before take-off.
        anticipation: Option<Time>,
        hold: Option<At<HoldFile>>,
    }

    /// How holding the button changes the jump.
    struct HoldFile {
        mode: Option<HoldMode>,
        /// The height of the shortest tap, for `cut`, `gravity` and `squat`.
        min_height: Option<Length>,
        /// For `cut`: the upward speed after a release.
        speed: Option<Speed>,
        /// For `gravity`: the gravity after a release.
        gravity: Option<Acceleration>,
        /// For `sustain` and `boost`: how long the hold lasts.
        time: Option<Time>,
        /// For `boost`: the share of the impulse that comes during the hold (0.5).
        share: Option<Ratio>,
        /// For `squat`: the impulse of the short hop.
        impulse: Option<Speed>,
    }

    /// The way down.
    struct FallFile {
        /// Multiplies gravity while falling (1).
        gravity_scale: Option<Ratio>,
        /// The fastest fall, or `none`.
        max_speed: Option<Speed>,
    }

    /// Forgiveness. Each is off unless it is written.
    struct AssistsFile {
        /// How long after leaving a ledge a press still jumps.
        coyote_time: Option<Time>,
        /// How long before landing a press still counts.
        jump_buffer: Option<Time>,
        /// The speed at which a character whose centre is past a ledge slides off it.
        ledge_push: Option<Speed>,
        /// How far the feet lift at take-off speed.
        tuck: Option<Length>,
        /// How far a rising head is moved round a corner.
        corner_correction: Option<Length>,
        /// The highest step that is walked up and down.
        step_height: Option<Length>,
        apex_hang: Option<ApexHangFile>,
    }

    /// Lighter gravity near the top, while jump is held.
    struct ApexHangFile {
        /// It acts while the vertical speed is under this.
        speed: Option<Speed>,
        /// Above 0 and at most 1.
        gravity_scale: Option<Ratio>,
    }

    /// Ground motion by forces alone. `momentum: {}` switches it on.
    struct MomentumFile {
        /// The share of gravity that acts along the ground (1).
        slope_gravity: Option<Ratio>,
        /// From 0, straight up, to 1, along the ground's normal (0.5).
        jump_tilt: Option<Ratio>,
        /// How much of the extra height from a rising start is taken back (0).
        compensation: Option<Ratio>,
        /// Slows by drag x speed^2 (0).
        drag: Option<Ratio>,
        /// Extra acceleration into the surface (0).
        stick: Option<Acceleration>,
    }

    /// An Aseprite sheet.
    struct SpriteFile {
        /// Aseprite's JSON export. The built-in sprite by default.
        sheet: Option<At<String>>,
        /// For each clip, its tag, or `{tag, speed}`.
        clips: Option<BTreeMap<String, At<ClipFile>>>,
        /// Moves the picture. Without it, the bottom centre of a frame is at the feet.
        offset: Option<[Length; 2]>,
    }

    /// One clip.
    struct ClipSettings {
        /// The sheet's tag. The clip's own name by default.
        tag: Option<String>,
        /// 2 plays twice as fast.
        speed: Option<Ratio>,
    }
}

choice_type! {
    /// How a tick is integrated.
    enum IntegratorFile {
        /// A true parabola at any tick rate.
        Exact,
        /// Move by the old velocity, then apply gravity, as the classic console games do.
        MoveFirst,
        /// Semi-implicit Euler, as in Box2D.
        GravityFirst,
    }

    enum HoldMode {
        /// One height.
        None,
        /// Release caps the upward speed.
        Cut,
        /// Release switches to a stronger gravity.
        Gravity,
        /// While held, gravity is off.
        Sustain,
        /// Part of the impulse comes while held.
        Boost,
        /// Release during the anticipation picks the short hop.
        Squat,
    }
}

impl HoldMode {
    /// The keys of `hold` that it takes.
    pub(super) fn keys(self) -> &'static [&'static str] {
        match self {
            Self::None => &[],
            Self::Cut => &["min_height", "speed"],
            Self::Gravity => &["min_height", "gravity"],
            Self::Sustain => &["time"],
            Self::Boost => &["time", "share"],
            Self::Squat => &["min_height", "impulse"],
        }
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(untagged))]
pub(in crate::load) enum ClipFile {
    Tag(String),
    Settings(ClipSettings),
}

// Serde's own `untagged` would lose the location and the reason of an error.
impl<'de> de::Deserialize<'de> for ClipFile {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> de::Visitor<'de> for Either {
            type Value = ClipFile;
            fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str("a tag's name, or `{tag: name, speed: 1}`")
            }
            fn visit_str<E: de::Error>(self, tag: &str) -> Result<ClipFile, E> {
                Ok(ClipFile::Tag(tag.to_owned()))
            }
            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<ClipFile, A::Error> {
                de::Deserialize::deserialize(de::value::MapAccessDeserializer::new(map))
                    .map(ClipFile::Settings)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

/// These describe to editors what the loader reads by hand.
#[cfg(feature = "cli")]
#[allow(dead_code)]
mod schema_only {
    use std::collections::BTreeMap;

    #[derive(schemars::JsonSchema)]
    #[schemars(untagged)]
    pub enum ScriptEntry {
        Name(String),
        WithParameters(BTreeMap<String, Option<BTreeMap<String, serde_json::Value>>>),
    }

    /// The settings, or `off`.
    #[derive(schemars::JsonSchema)]
    #[schemars(untagged)]
    pub enum OrOff<T> {
        On(T),
        Flag(bool),
        Word(String),
    }
}
#[cfg(feature = "cli")]
use schema_only::{OrOff, ScriptEntry};
