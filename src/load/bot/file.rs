//! A bot file as it is typed. These comments become the editor's help, through the JSON Schema.

use crate::load::values::{Length, Time};
use crate::load::yaml::At;
use serde::de;

file_type! {
    /// A Pronk bot.
    struct BotFile {
        /// The file format: 1.
        format: Option<u64>,
        /// The character that it plays. `hero` by default.
        character: Option<At<String>>,
        /// Its behaviour tree, which starts again whenever it ends.
        behaviour: Option<NodeFile>,
    }

    struct DistanceFile {
        distance: Option<Length>,
    }
}

#[derive(Clone, Debug, serde::Deserialize)]
#[cfg_attr(feature = "workbench", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(in crate::load) enum NodeFile {
    /// Runs its children in turn, until one fails. Conditions before the running child are asked again at every tick.
    Sequence(Vec<NodeFile>),
    /// Runs the first child that doesn't fail, choosing again at every tick.
    Selector(Vec<NodeFile>),
    /// Swaps success and failure.
    Not(Box<NodeFile>),
    /// Whether the player is this near.
    PlayerWithin(Length),
    /// Whether the player is in this zone.
    PlayerInZone(At<String>),
    /// Whether the bot is in this zone.
    InZone(At<String>),
    /// Whether the bot is on the ground.
    Grounded(bool),
    /// Goes to a waypoint, a zone or [x, y]. It fails if no way is found.
    GoTo(At<LandmarkFile>),
    /// Goes after the player until within `distance` (1 tile).
    Chase(DistanceFile),
    /// Runs from the player until `distance` away (8 tiles).
    Flee(DistanceFile),
    /// Visits these places for ever, or else the level's waypoints.
    Patrol(Vec<At<LandmarkFile>>),
    /// Stands for this long.
    Wait(Time),
}

#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "workbench",
    derive(schemars::JsonSchema),
    schemars(untagged)
)]
pub(in crate::load) enum LandmarkFile {
    Name(String),
    Point([Length; 2]),
}

impl<'de> de::Deserialize<'de> for LandmarkFile {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> de::Visitor<'de> for Either {
            type Value = LandmarkFile;
            fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str("a waypoint, a zone or [x, y]")
            }
            fn visit_str<E: de::Error>(self, name: &str) -> Result<LandmarkFile, E> {
                Ok(LandmarkFile::Name(name.to_owned()))
            }
            fn visit_i64<E: de::Error>(self, name: i64) -> Result<LandmarkFile, E> {
                Ok(LandmarkFile::Name(name.to_string()))
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, parts: A) -> Result<LandmarkFile, A::Error> {
                let parts: Vec<Length> =
                    de::Deserialize::deserialize(de::value::SeqAccessDeserializer::new(parts))?;
                parts
                    .try_into()
                    .map(LandmarkFile::Point)
                    .map_err(|_| de::Error::custom("a point has two numbers\nwrite [x, y]"))
            }
        }
        deserializer.deserialize_any(Either)
    }
}
