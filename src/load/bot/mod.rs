//! Bot files: a character and a behaviour tree.

use crate::ai::{Behaviour, Landmark};
use crate::error::{Error, suggest};
use crate::load::character::LoadedCharacter;
use crate::load::level::LoadedLevel;
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin};
use crate::load::values::{Length, Range, Scale, Time};
use crate::load::yaml::At;
use crate::world::Vector;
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

#[derive(Debug, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(super) enum NodeFile {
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

#[derive(Debug)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(untagged))]
pub(super) enum LandmarkFile {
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

/// A bot, ready to be put into its level.
#[derive(Clone, Debug)]
pub(crate) struct BotPlan {
    pub name: String,
    pub cast: LoadedCharacter,
    pub behaviour: Behaviour,
    pub spawn: Option<Vector>,
}

impl Loader<'_> {
    /// The level's own bots, and then those named.
    pub fn bots(
        &mut self,
        stage: &LoadedLevel,
        names: &[String],
        tick_rate: u32,
    ) -> Result<Vec<BotPlan>, Error> {
        let placed = stage
            .bots
            .iter()
            .map(|(reference, spawn)| Ok((reference.0.clone(), *spawn)));
        let named = names
            .iter()
            .map(|name| Ok((self.project.find(Folder::Bots, name, None)?, None)));
        let wanted = placed.chain(named).collect::<Result<Vec<_>, Error>>()?;
        wanted
            .into_iter()
            .map(|(origin, spawn)| {
                self.located(|loader| {
                    Ok(BotPlan {
                        spawn,
                        ..loader.bot_at(origin, Some(stage), tick_rate)?
                    })
                })
            })
            .collect()
    }

    /// Without a level, the names of places are not checked.
    pub(super) fn bot_at(
        &mut self,
        origin: Origin,
        stage: Option<&LoadedLevel>,
        tick_rate: u32,
    ) -> Loaded<BotPlan> {
        let name = origin.stem();
        let node = self.open(origin)?;
        let (file, tile): (BotFile, _) = (
            Self::read(&node)?,
            stage.map_or(16.0, |stage| stage.level.tile()),
        );
        let tree = file.behaviour.ok_or_else(|| {
            node.place
                .mistake("a bot needs a `behaviour`", "add `behaviour: chase`")
        })?;
        let behaviour = resolve(&tree, stage, Scale { tile })?;
        let character = match &file.character {
            Some(name) => self
                .project
                .find(
                    Folder::Characters,
                    &name.value,
                    Some(self.origin(name.place)),
                )
                .map_err(|error| name.place.blame(error))?,
            None => self.project.find(Folder::Characters, "hero", None)?,
        };
        Ok(BotPlan {
            name,
            cast: self.character_at(character, tile, tick_rate)?,
            behaviour,
            spawn: None,
        })
    }
}

fn resolve(node: &NodeFile, stage: Option<&LoadedLevel>, scale: Scale) -> Loaded<Behaviour> {
    let all = |children: &[NodeFile]| {
        children
            .iter()
            .map(|child| resolve(child, stage, scale))
            .collect::<Loaded<Vec<_>>>()
    };
    let zone = |name: &At<String>| {
        let Some(LoadedLevel {
            level,
            name: level_name,
            ..
        }) = stage
        else {
            return Ok(0);
        };
        let zones = &level.geometry.zones;
        let help = || {
            suggest(
                &name.value,
                zones.named.iter().map(|zone| zone.name.as_str()),
            )
        };
        zones.find(&name.value).ok_or_else(|| {
            name.place.mistake(
                format!(
                    "the level `{level_name}` has no zone called `{}`",
                    name.value
                ),
                help(),
            )
        })
    };
    let place = |typed: &At<LandmarkFile>| match (&typed.value, stage) {
        (LandmarkFile::Point(point), _) => scale.point("go_to", point).map(Landmark::Point),
        (LandmarkFile::Name(_), None) => Ok(Landmark::Waypoint(0)),
        (LandmarkFile::Name(name), Some(stage)) => {
            let zones = &stage.level.geometry.zones;
            let known = stage
                .waypoints
                .points
                .iter()
                .map(|(name, _)| name.as_str())
                .chain(zones.named.iter().map(|zone| zone.name.as_str()));
            let found = stage
                .waypoints
                .find(name)
                .map(Landmark::Waypoint)
                .or(zones.find(name).map(Landmark::Zone));
            found.ok_or_else(|| {
                typed.place.mistake(
                    format!(
                        "the level `{}` has no waypoint or zone called `{name}`",
                        stage.name
                    ),
                    suggest(name, known),
                )
            })
        }
    };
    Ok(match node {
        NodeFile::Sequence(children) => Behaviour::Sequence(all(children)?),
        NodeFile::Selector(children) => Behaviour::Selector(all(children)?),
        NodeFile::Not(child) => Behaviour::Not(resolve(child, stage, scale)?.into()),
        NodeFile::PlayerWithin(distance) => {
            Behaviour::PlayerWithin(scale.value("player_within", distance, Range::POSITIVE)?)
        }
        NodeFile::PlayerInZone(name) => Behaviour::PlayerInZone(zone(name)?),
        NodeFile::InZone(name) => Behaviour::InZone(zone(name)?),
        NodeFile::Grounded(true) => Behaviour::Grounded,
        NodeFile::Grounded(false) => Behaviour::Not(Behaviour::Grounded.into()),
        NodeFile::GoTo(typed) => Behaviour::GoTo(place(typed)?),
        NodeFile::Chase(settings) => Behaviour::Chase(scale.or(
            "distance",
            &settings.distance,
            Range::POSITIVE,
            scale.tile,
        )?),
        NodeFile::Flee(settings) => Behaviour::Flee(scale.or(
            "distance",
            &settings.distance,
            Range::POSITIVE,
            8.0 * scale.tile,
        )?),
        NodeFile::Patrol(places) => {
            Behaviour::Patrol(places.iter().map(place).collect::<Loaded<_>>()?)
        }
        NodeFile::Wait(time) => {
            Behaviour::Wait(scale.value("wait", time, Range::POSITIVE.up_to(1e6))?)
        }
    })
}
