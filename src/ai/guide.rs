//! What a search is looking for, and its estimate of the ticks still to go.

use super::activity::Destination;
use super::graph::Graph;
use super::simulator::{Simulator, TimedState};
use crate::error::{Error, suggest};
use crate::sim::State;
use crate::world::tolerance::TOUCH;
use crate::world::{Bounds, Level, Span, Vector};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Where the graph knows no way, the straight line is taken to be this many times slower than running.
const UNKNOWN_WAY: f64 = 6.0;
/// Of a zone with more rectangles than this, the estimate looks only at the first.
const MOST_AREAS: usize = 64;

/// px. Far outside any level, and far below where arithmetic overflows.
const FURTHEST: f64 = 1e12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Target {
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
    pub(super) fn of(destination: &Destination, level: &Level) -> Result<Self, Error> {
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
    pub(super) fn fits(&self, level: &Level) -> bool {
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
    pub(super) fn is_near(&self, simulator: &Simulator, other: &Self) -> bool {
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
    pub(super) fn holds(&self, simulator: &Simulator, state: &State, tick: u64) -> bool {
        let hull = simulator
            .character
            .tuning
            .hull(state.body.position, state.height());
        match self {
            Self::Zones(zones) => zones
                .iter()
                .any(|&zone| simulator.level.geometry.zones.holds(zone, hull)),
            Self::Spot { .. } => {
                state.grounded()
                    && self
                        .areas(simulator, tick)
                        .iter()
                        .any(|area| area.grown(TOUCH).meets(hull.bounds()))
            }
        }
    }

    /// Its rectangles at a tick.
    pub(super) fn areas(&self, simulator: &Simulator, tick: u64) -> Vec<Bounds> {
        match self {
            Self::Zones(zones) => {
                let areas = simulator
                    .level
                    .geometry
                    .zones
                    .areas
                    .iter()
                    .filter(|(_, zone)| zones.contains(zone));
                areas.map(|(area, _)| *area).take(MOST_AREAS).collect()
            }
            Self::Spot {
                point,
                platform,
                radius,
            } => {
                vec![
                    Bounds::around([*point + simulator.scene(tick).offset(*platform, 0.0)])
                        .grown(*radius),
                ]
            }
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

pub(super) struct Guide {
    pub target: Target,
    /// At the search's first tick.
    areas: Vec<Bounds>,
    first_tick: u64,
    /// For each section, the ticks from its centre.
    costs: Vec<f64>,
    ticks_per_pixel: f64,
}

impl Guide {
    pub fn new(simulator: &Simulator, graph: &Graph, target: Target, tick: u64) -> Self {
        let ticks_per_pixel = simulator.character.tuning.rate / simulator.pace();
        let mut guide = Self {
            areas: target.areas(simulator, tick),
            target,
            first_tick: tick,
            costs: Vec::new(),
            ticks_per_pixel,
        };
        let scene = simulator.scene(tick);
        let tuning = &simulator.character.tuning;
        let seeds = graph.sections.iter().map(|section| {
            let centre = section.centre() + scene.offset(section.platform, 0.0);
            let way = guide.way(simulator, centre, tick);
            let hull = tuning.hull(centre, tuning.height);
            let in_view = || {
                scene
                    .sweep(hull, way, Span::instant(0.0))
                    .is_none_or(|hit| {
                        hit.fraction >= 1.0
                            || hit.face.normal.y >= tuning.floor_normal && way.y >= -way.x.abs()
                    })
            };
            let at_hand = way.x.abs() <= section.bounds().size().x + tuning.width
                && way.y.abs() <= tuning.jump.height
                && in_view();
            if at_hand {
                way.length() * ticks_per_pixel
            } else {
                guide.unknown(way.length(), simulator)
            }
        });
        guide.costs = cheapest(graph, seeds.collect(), true);
        guide
    }

    fn unknown(&self, distance: f64, simulator: &Simulator) -> f64 {
        distance * self.ticks_per_pixel * UNKNOWN_WAY + simulator.character.tuning.rate * 10.0
    }

    /// The shortest straight move that would make the box at `position` touch the target.
    pub fn way(&self, simulator: &Simulator, position: Vector, tick: u64) -> Vector {
        let tuning = &simulator.character.tuning;
        let half_width = simulator.character.tuning.width * 0.5;
        let moved = match self.target {
            Target::Spot {
                platform: platform @ Some(_),
                ..
            } => {
                simulator.scene(tick).offset(platform, 0.0)
                    - simulator.scene(self.first_tick).offset(platform, 0.0)
            }
            _ => Vector::ZERO,
        };
        let ways = self.areas.iter().map(|area| {
            let touching = Bounds {
                min: area.min - Vector::new(half_width, tuning.height),
                max: area.max + Vector::new(half_width, 0.0),
            };
            touching.shifted(moved).nearest(position) - position
        });
        ways.min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)))
            .unwrap_or(Vector::ZERO)
    }

    /// The ticks that running the straight line would take.
    pub fn straight(&self, simulator: &Simulator, at: &TimedState) -> f64 {
        self.way(simulator, at.state.body.position, at.tick)
            .length()
            * self.ticks_per_pixel
    }

    /// The estimate for a state on a surface that the graph knows.
    pub fn on_ground(&self, simulator: &Simulator, graph: &Graph, at: &TimedState) -> Option<f64> {
        let index = graph.under(simulator, at)?;
        let section = &graph.sections[index];
        let straight = self.straight(simulator, at);
        let position =
            at.state.body.position - simulator.scene(at.tick).offset(section.platform, 0.0);
        let neighbours = (index.saturating_sub(1)..=index + 1).filter(|&other| {
            graph
                .sections
                .get(other)
                .is_some_and(|other| other.surface == section.surface)
        });
        let by_neighbour = neighbours.map(|other| {
            self.costs[other]
                + if other == index {
                    0.0
                } else {
                    (graph.sections[other].centre() - position).length() * self.ticks_per_pixel
                }
        });
        let cost = by_neighbour.fold(f64::INFINITY, f64::min);
        let is_last = self.costs[index]
            <= (section.bounds().size().x + simulator.character.tuning.jump.height)
                * self.ticks_per_pixel;
        // The straight line breaks ties, as when riding a platform towards the target.
        Some(if is_last {
            straight
        } else {
            cost + straight * 0.1
        })
    }
}

/// Dijkstra's algorithm from these starting costs, along the links or against them.
pub(super) fn cheapest(graph: &Graph, mut costs: Vec<f64>, backwards: bool) -> Vec<f64> {
    let mut links: Vec<(usize, usize, f64)> = graph
        .links
        .iter()
        .map(|link| {
            if backwards {
                (link.to, link.from, link.ticks)
            } else {
                (link.from, link.to, link.ticks)
            }
        })
        .collect();
    links.sort_unstable_by_key(|link| link.0);
    // The bits of a positive float are in the order of its value.
    let mut waiting: BinaryHeap<_> = costs
        .iter()
        .enumerate()
        .map(|(index, cost)| Reverse((cost.to_bits(), index)))
        .collect();
    while let Some(Reverse((bits, index))) = waiting.pop() {
        if bits != costs[index].to_bits() {
            continue;
        }
        for &(_, other, ticks) in links[links.partition_point(|link| link.0 < index)..]
            .iter()
            .take_while(|link| link.0 == index)
        {
            if costs[index] + ticks < costs[other] {
                costs[other] = costs[index] + ticks;
                waiting.push(Reverse((costs[other].to_bits(), other)));
            }
        }
    }
    costs
}
