//! What a search is looking for, in one level's terms.

use super::activity::Destination;
use super::simulator::{Simulator, position_of};
use crate::error::{Error, suggest};
use crate::sim::World;
use crate::world::tolerance::TOUCH;
use crate::world::{Bounds, Level, Scene, Vector};
use serde::{Deserialize, Serialize};

/// Of a zone with more rectangles than this, the estimate looks only at the first.
const MOST_AREAS: usize = 64;

/// px. Far outside any level, and far below where arithmetic overflows.
const FURTHEST: f64 = 1e12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Target {
    /// Entering any of these zones.
    Zones(Vec<u32>),
    /// Standing with the box within `radius` of a point, which may ride a platform.
    Spot {
        point: Vector,
        platform: Option<u32>,
        radius: f64,
    },
}

impl Target {
    /// A point is left where it is, since only a graph knows the ground near it.
    pub fn of(destination: &Destination, level: &Level) -> Result<Self, Error> {
        match destination {
            Destination::Goal => Ok(Self::Zones(goal_zones(level, None)?)),
            Destination::Zone(name) => Ok(Self::Zones(goal_zones(level, Some(name))?)),
            &Destination::Point([x, y]) => {
                let spot = Self::Spot {
                    point: Vector::new(x, y),
                    platform: None,
                    radius: 0.0,
                };
                if !spot.fits(level) {
                    return Err(Error::new(format!(
                        "the destination {x:?}, {y:?} is not a place in the level"
                    )));
                }
                Ok(spot)
            }
        }
    }

    /// Whether it makes sense in this level. One that was read from a save may not.
    pub fn fits(&self, level: &Level) -> bool {
        let geometry = &level.geometry;
        match self {
            Self::Zones(zones) => zones
                .iter()
                .all(|&zone| (zone as usize) < geometry.zones.named.len()),
            Self::Spot {
                point,
                platform,
                radius,
            } => {
                point.x.abs() <= FURTHEST
                    && point.y.abs() <= FURTHEST
                    && (0.0..=FURTHEST).contains(radius)
                    && platform.is_none_or(|index| (index as usize) < geometry.platforms.len())
            }
        }
    }

    /// Whether a plan for one will do for the other.
    pub fn is_near(&self, simulator: &Simulator, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Spot {
                    point, platform, ..
                },
                Self::Spot {
                    point: other_point,
                    platform: other_platform,
                    ..
                },
            ) => {
                platform == other_platform
                    && (*point - *other_point).length() <= simulator.character.tuning.width
            }
            _ => self == other,
        }
    }

    /// Whether a state is there.
    pub fn holds(&self, simulator: &Simulator, world: &World) -> bool {
        let (state, scene) = (&world.state, simulator.scene_of(world));
        let hull = simulator
            .character
            .tuning
            .hull(position_of(state), state.height());
        match self {
            Self::Zones(zones) => zones.iter().any(|&zone| scene.is_in_zone(zone, hull, 0.0)),
            Self::Spot { .. } => {
                let touches = |patch: &Patch| patch.at(scene).grown(TOUCH).meets(hull.bounds());
                state.grounded() && self.patches(simulator).iter().any(touches)
            }
        }
    }

    pub fn has_zone(&self, zone: u32) -> bool {
        matches!(self, Self::Zones(zones) if zones.contains(&zone))
    }

    pub fn patches(&self, simulator: &Simulator) -> Vec<Patch> {
        let geometry = &simulator.level.geometry;
        match self {
            Self::Zones(zones) => {
                let areas = geometry
                    .zones
                    .areas
                    .iter()
                    .filter(|area| zones.contains(&area.zone));
                let patches = areas.map(|area| Patch {
                    bounds: area.bounds,
                    thing: Some(area.thing),
                });
                patches.take(MOST_AREAS).collect()
            }
            Self::Spot {
                point,
                platform,
                radius,
            } => vec![Patch {
                bounds: Bounds::around([*point]).grown(*radius),
                thing: platform.map(|platform| geometry.things.platforms[platform as usize]),
            }],
        }
    }
}

/// One rectangle of a target, and the thing that it moves with.
pub(super) struct Patch {
    bounds: Bounds,
    thing: Option<u32>,
}

impl Patch {
    pub fn at(&self, scene: Scene) -> Bounds {
        match self.thing {
            Some(thing) => self.bounds.shifted(scene.thing_offset(thing, 0.0)),
            None => self.bounds,
        }
    }
}

/// The zone with this name, or else every goal.
pub(super) fn goal_zones(level: &Level, name: Option<&str>) -> Result<Vec<u32>, Error> {
    let zones = &level.geometry.zones;
    let Some(name) = name else {
        let goals = zones.goals();
        if goals.is_empty() {
            let help = "put a `G` in its `map` (in Tiled or LDtk, an object called Goal), or add a zone with `kind: goal`";
            return Err(Error::new("the level has no goal").help(help));
        }
        return Ok(goals);
    };
    let Some(zone) = zones.find(name) else {
        let help = suggest(name, zones.named.iter().map(|zone| zone.name.as_str()));
        return Err(
            Error::new(format!("the level has no goal or zone called `{name}`")).help(help),
        );
    };
    Ok(vec![zone])
}
