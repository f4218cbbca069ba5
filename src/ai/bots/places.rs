//! Choosing a place to head for.

use super::activity::Destination;
use super::graph::{Direction, Graph, Links};
use crate::ai::simulator::Simulator;
use crate::ai::target::{Target, goal_zones};
use crate::error::Error;
use crate::sim::World;
use crate::world::{Level, Vector};

/// How near a point counts as there, as a share of the character's width.
const SPOT_RADIUS: f64 = 0.25;
/// A point in the air means the ground under it, so distance downwards counts for only this much.
const DOWNWARD_WEIGHT: f64 = 0.3;
/// Seconds of travel within which a refuge is looked for.
const FURTHEST_REFUGE: f64 = 4.0;
/// A refuge on the far side of the threat is worth only this share of its distance.
const PAST_THREAT_WEIGHT: f64 = 0.4;
/// What a px of travel to a refuge costs, against a px of distance from the threat.
const TRAVEL_WEIGHT: f64 = 0.3;

/// px. Far outside any level, and far below where arithmetic overflows.
const FURTHEST: f64 = 1e12;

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
        match (self.spot(), other.spot()) {
            (Some(own), Some(other)) => {
                own.1 == other.1 && (own.0 - other.0).length() <= simulator.tuning().width
            }
            _ => self == other,
        }
    }

    /// Its point and its platform, if it is one.
    pub fn spot(&self) -> Option<(Vector, Option<u32>)> {
        match *self {
            Self::Spot {
                point, platform, ..
            } => Some((point, platform)),
            Self::Zones(_) => None,
        }
    }
}

/// The place to stand that is nearest a point at `tick`, preferring one below it.
pub(super) fn spot_near(simulator: &Simulator, graph: &Graph, point: Vector, tick: u64) -> Target {
    let mut least = f64::INFINITY;
    let mut spot = point;
    let mut platform = None;
    for section in &graph.surfaces.sections {
        let relative = point - simulator.offset(section.platform, tick);
        let nearest = section.at(relative.x);
        let way = nearest - relative;
        let vertical = if way.y > 0.0 {
            way.y
        } else {
            -way.y * DOWNWARD_WEIGHT
        };
        let distance = way.x.abs() + vertical;
        if distance < least {
            least = distance;
            spot = nearest;
            platform = section.platform;
        }
    }
    Target::Spot {
        point: spot,
        platform,
        radius: simulator.tuning().width * SPOT_RADIUS,
    }
}

/// The place, within a few seconds' travel, that is best for getting away from `threat`.
pub(super) fn refuge(
    simulator: &Simulator,
    graph: &Graph,
    links: Links,
    here: &World,
    threat: Vector,
) -> Option<Target> {
    let tuning = simulator.tuning();
    let mut costs = vec![f64::INFINITY; graph.surfaces.sections.len()];
    costs[graph.surfaces.under(simulator, here)? as usize] = 0.0;
    let costs = graph.cheapest(costs, Direction::Forwards, links);

    let mut best_score = f64::NEG_INFINITY;
    let mut best = None;
    for (section, ticks) in graph.surfaces.sections.iter().zip(costs) {
        if section.platform.is_some() || ticks > FURTHEST_REFUGE * tuning.rate {
            continue;
        }
        let centre = section.centre();
        let is_past_threat = (centre.x - threat.x) * (here.position().x - threat.x) < 0.0;
        let weight = if is_past_threat {
            PAST_THREAT_WEIGHT
        } else {
            1.0
        };
        let travel = ticks / tuning.rate * simulator.pace;
        let score = (centre - threat).length() * weight - travel * TRAVEL_WEIGHT;
        if score >= best_score {
            best_score = score;
            best = Some(centre);
        }
    }
    Some(Target::Spot {
        point: best?,
        platform: None,
        radius: tuning.width,
    })
}
