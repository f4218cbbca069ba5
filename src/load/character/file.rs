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
        /// Whether the window offers it as the player. By default it does, unless a thing in the level is it.
        playable: Option<bool>,
        body: Option<BodyFile>,
        integrator: Option<IntegratorFile> = "exact",
        run: Option<RunFile>,
        jump: Option<At<JumpFile>>,
        fall: Option<FallFile>,
        assists: Option<AssistsFile>,
        #[cfg_attr(feature = "workbench", schemars(with = "Option<OrOff<MomentumFile>>"))]
        momentum: Option<MomentumFile>,
        sprite: Option<SpriteFile>,
        /// Lua behaviours, run in this order: `hover`, or `hover: {time: 1 s}`.
        #[cfg_attr(feature = "workbench", schemars(with = "Option<Vec<ScriptEntry>>"))]
        scripts: Option<IgnoredAny>,
    }

    /// The collision box.
    struct BodyFile {
        /// 12 px by default.
        width: Option<Length> = "12 px",
        /// 16 px by default.
        height: Option<Length> = "16 px",
        /// What a player is to the others. They pass through a `trigger`, which is the default.
        kind: Option<BodyKind>,
    }

    /// Running, and steering in the air.
    struct RunFile {
        /// The top speed along the ground (120 px/s), or `none`.
        speed: Option<Speed> = "120 px/s",
        /// `instant` by default.
        acceleration: Option<Acceleration> = "instant",
        /// Without input, or above `speed`. It follows `acceleration` if absent.
        deceleration: Option<Acceleration>,
        /// The acceleration while steering against the motion. It follows `acceleration` if absent.
        turn: Option<Acceleration>,
        /// The deceleration above `speed`, while steering along the motion. It follows `deceleration` if absent.
        overspeed: Option<Acceleration>,
        /// The share of all four in the air (1). 0 leaves vx alone.
        air_control: Option<Ratio> = "100%",
        /// The steepest walkable slope (50 deg).
        max_slope: Option<Angle> = "50 deg",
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
        anticipation: Option<Time> = "0 frames",
        hold: Option<At<HoldFile>>,
    }

    /// How holding the button changes the jump.
    struct HoldFile {
        mode: Option<HoldMode> = "none",
        /// The height of the shortest tap, for `cut`, `gravity` and `squat`.
        min_height: Option<Length>,
        /// For `cut`: the upward speed after a release.
        speed: Option<Speed>,
        /// For `gravity`: the gravity after a release.
        gravity: Option<Acceleration>,
        /// For `sustain` and `boost`: how long the hold lasts.
        time: Option<Time>,
        /// For `boost`: the share of the impulse that comes during the hold (0.5).
        share: Option<Ratio> = "50%",
        /// For `squat`: the impulse of the short hop.
        impulse: Option<Speed>,
    }

    /// The way down.
    struct FallFile {
        /// Multiplies gravity while falling (1).
        gravity_scale: Option<Ratio> = "1",
        /// The fastest fall, or `none`.
        max_speed: Option<Speed> = "none",
    }

    /// Forgiveness. Each is off unless it is written.
    struct AssistsFile {
        /// How long after leaving a ledge a press still jumps.
        coyote_time: Option<Time> = "0 frames",
        /// How long before landing a press still counts.
        jump_buffer: Option<Time> = "0 frames",
        /// The speed at which a character whose centre is past a ledge slides off it.
        ledge_push: Option<Speed> = "0 px/s",
        /// How far the feet lift at take-off speed.
        tuck: Option<Length> = "0 px",
        /// How far a rising head is moved round a corner.
        corner_correction: Option<Length> = "0 px",
        /// The highest step that is walked up and down.
        step_height: Option<Length> = "0 px",
        apex_hang: Option<ApexHangFile>,
    }

    /// Lighter gravity near the top, while jump is held.
    struct ApexHangFile {
        /// It acts while the vertical speed is under this.
        speed: Option<Speed> = "0 px/s",
        /// Above 0 and at most 1.
        gravity_scale: Option<Ratio> = "1",
    }

    /// Ground motion by forces alone. `momentum: {}` switches it on.
    struct MomentumFile {
        /// The share of gravity that acts along the ground (1).
        slope_gravity: Option<Ratio> = "1",
        /// From 0, straight up, to 1, along the ground's normal (0.5).
        jump_tilt: Option<Ratio> = "0.5",
        /// How much of the extra height from a rising start is taken back (0).
        compensation: Option<Ratio> = "0",
        /// Slows by drag x speed^2 (0).
        drag: Option<Ratio> = "0",
        /// Extra acceleration into the surface (0).
        stick: Option<Acceleration> = "0 px/s^2",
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
    enum BodyKind {
        /// Others pass through it.
        Trigger,
        /// Others can stand on it.
        OneWay,
        /// It stops others from every side.
        Solid,
    }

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
#[cfg_attr(
    feature = "workbench",
    derive(schemars::JsonSchema),
    schemars(untagged)
)]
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
#[cfg(feature = "workbench")]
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
#[cfg(feature = "workbench")]
use schema_only::{OrOff, ScriptEntry};
