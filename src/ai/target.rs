//! What a search is looking for, in one level's terms.

use super::simulator::Simulator;
use crate::error::{Error, suggest};
use crate::sim::{Log, TickEvent, World};
use crate::world::tolerance::TOUCH;
use crate::world::{Bounds, Level, Scene, Vector};
use serde::{Deserialize, Serialize};

/// Of a zone with more rectangles than this, the estimate looks only at the first.
const MOST_AREAS: usize = 64;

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
    /// Whether a state is there.
    pub fn holds(&self, simulator: &Simulator, world: &World) -> bool {
        let (state, scene) = (&world.state, simulator.scene_of(world));
        let hull = simulator.hull(state);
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

/// How one tick bears on a route.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    GoesOn,
    Arrives,
    Dies,
    /// Into a zone that is to be avoided.
    Trespasses,
}

/// Where a route is to go, and the zones that it is not to touch.
#[derive(Clone)]
pub(super) struct Rules {
    pub target: Target,
    pub avoided: Vec<u32>,
}

impl Rules {
    #[inline]
    pub fn turn(&self, log: &Log) -> Turn {
        let mut turn = Turn::GoesOn;
        for event in &log.events {
            match *event {
                TickEvent::Enter(zone) if self.avoided.contains(&zone) => return Turn::Trespasses,
                TickEvent::Enter(zone) if self.target.has_zone(zone) && turn != Turn::Dies => {
                    turn = Turn::Arrives;
                }
                TickEvent::Die => turn = Turn::Dies,
                _ => {}
            }
        }
        turn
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
