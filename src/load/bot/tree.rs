//! From a behaviour tree as it is typed to one that a bot can run.

use super::file::{DistanceFile, LandmarkFile, NodeFile};
use crate::ai::{Behaviour, Landmark};
use crate::error::suggest;
use crate::load::level::LoadedLevel;
use crate::load::loader::Loaded;
use crate::load::values::{Range, Scale};
use crate::load::yaml::At;

/// Tiles, where no `distance` is written.
const CHASE_DISTANCE: f64 = 1.0;
const FLEE_DISTANCE: f64 = 8.0;
/// Seconds.
const WAIT: Range = Range::POSITIVE.up_to(1e6);
/// What every name stands for when there is no level. Such a tree is only checked, and never run.
const UNCHECKED_ZONE: u32 = 0;
const UNCHECKED_WAYPOINT: usize = 0;

pub(super) struct TreeReader<'a> {
    pub loaded_level: Option<&'a LoadedLevel>,
    pub scale: Scale,
}

impl TreeReader<'_> {
    pub fn behaviour(&self, node: &NodeFile) -> Loaded<Behaviour> {
        let scale = self.scale;
        Ok(match node {
            NodeFile::Sequence(children) => Behaviour::Sequence(self.children(children)?),
            NodeFile::Selector(children) => Behaviour::Selector(self.children(children)?),
            NodeFile::Not(child) => Behaviour::Not(self.behaviour(child)?.into()),
            NodeFile::PlayerWithin(distance) => {
                Behaviour::PlayerWithin(scale.value("player_within", distance, Range::POSITIVE)?)
            }
            NodeFile::PlayerInZone(name) => Behaviour::PlayerInZone(self.zone(name)?),
            NodeFile::InZone(name) => Behaviour::InZone(self.zone(name)?),
            NodeFile::Grounded(true) => Behaviour::Grounded,
            NodeFile::Grounded(false) => Behaviour::Not(Behaviour::Grounded.into()),
            NodeFile::GoTo(landmark) => Behaviour::GoTo(self.landmark(landmark)?),
            NodeFile::Chase(settings) => Behaviour::Chase(self.distance(settings, CHASE_DISTANCE)?),
            NodeFile::Flee(settings) => Behaviour::Flee(self.distance(settings, FLEE_DISTANCE)?),
            NodeFile::Patrol(stops) => {
                let landmarks = stops.iter().map(|stop| self.landmark(stop));
                Behaviour::Patrol(landmarks.collect::<Loaded<_>>()?)
            }
            NodeFile::Wait(time) => Behaviour::Wait(scale.value("wait", time, WAIT)?),
        })
    }

    fn children(&self, children: &[NodeFile]) -> Loaded<Vec<Behaviour>> {
        children.iter().map(|child| self.behaviour(child)).collect()
    }

    fn distance(&self, settings: &DistanceFile, default_tiles: f64) -> Loaded<f64> {
        let default = default_tiles * self.scale.tile;
        self.scale
            .or("distance", &settings.distance, Range::POSITIVE, default)
    }

    fn zone(
        &self,
        At {
            value: name,
            location,
        }: &At<String>,
    ) -> Loaded<u32> {
        let Some(loaded) = self.loaded_level else {
            return Ok(UNCHECKED_ZONE);
        };
        loaded.level.geometry.zones.find(name).ok_or_else(|| {
            let message = format!("the level `{}` has no zone called `{name}`", loaded.name);
            location.mistake(message, suggest(name, zone_names(loaded)))
        })
    }

    fn landmark(&self, typed: &At<LandmarkFile>) -> Loaded<Landmark> {
        let name = match &typed.value {
            LandmarkFile::Point(point) => {
                return self.scale.point("go_to", point).map(Landmark::Point);
            }
            LandmarkFile::Name(name) => name,
        };
        let Some(loaded) = self.loaded_level else {
            return Ok(Landmark::Waypoint(UNCHECKED_WAYPOINT));
        };
        if let Some(waypoint) = loaded.waypoints.find(name) {
            return Ok(Landmark::Waypoint(waypoint));
        }
        if let Some(zone) = loaded.level.geometry.zones.find(name) {
            return Ok(Landmark::Zone(zone));
        }
        let waypoints = loaded.waypoints.points.iter();
        let known = waypoints
            .map(|(name, _)| name.as_str())
            .chain(zone_names(loaded));
        let message = format!(
            "the level `{}` has no waypoint or zone called `{name}`",
            loaded.name
        );
        Err(typed.location.mistake(message, suggest(name, known)))
    }
}

fn zone_names(loaded: &LoadedLevel) -> impl Iterator<Item = &str> + Clone {
    let zones = &loaded.level.geometry.zones;
    zones.named.iter().map(|zone| zone.name.as_str())
}
