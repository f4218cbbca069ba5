//! The flights that came nearest to what has not been reached.

use super::coverage::Want;
use super::growth::Growth;
use super::table::{Table, digest, rank};
use super::tree::NodeId;
use crate::ai::guide::Guide;
use crate::ai::simulator::Simulator;
use crate::ai::surfaces::Surfaces;
use crate::world::{Bounds, ThingKind, Vector};

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A miss is near within this many jump heights and bodies.
const NEAR_JUMPS: f64 = 1.0;
const NEAR_BODIES: f64 = 2.0;
/// A miss is noted within this many times that.
const NOTED_MISS: f64 = 1.5;
/// How many flights are worked on for one want, at the usual effort: after a near miss, and after a
/// wide one.
const NEAR_TRIES: u32 = 4;
const WIDE_TRIES: u32 = 2;
/// What was reached in another context comes after misses this many times as wide.
const FAMILIAR_DELAY: f64 = 3.0;
/// A flight from the same take-off is worth another try if its miss is under this share of the
/// last.
const MUCH_NEARER: f64 = 0.8;

/// Something to get to, and how to measure the way there.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub want: Want,
    pub context: u64,
}

impl Mark {
    /// px from a position to it.
    pub fn miss(
        &self,
        simulator: &Simulator,
        surfaces: &Surfaces,
        guide: &Guide,
        position: Vector,
        tick: u64,
    ) -> f64 {
        match self.want {
            Want::Target => guide
                .way(simulator, position, tick)
                .map_or(f64::INFINITY, Vector::length),
            Want::Area(index) => {
                let area = &simulator.level.geometry.zones.areas[index as usize];
                let bounds = area
                    .bounds
                    .shifted(simulator.scene(tick).thing_offset(area.thing, 0.0));
                (simulator.touching(bounds).nearest(position) - position).length()
            }
            Want::Section(index) => {
                let section = &surfaces[index];
                let position = position - simulator.offset(section.platform, tick);
                let way = section.at(position.x) - position;
                let is_behind = if section.is_ceiling {
                    way.y < 0.0
                } else {
                    way.y > 0.0
                };
                // From under solid ground, the way leads round one of its ends.
                let [left, right] = section.ends;
                let depth = (position.x - left).min(right - position.x).max(0.0);
                way.length()
                    + if is_behind && !section.one_way {
                        depth
                    } else {
                        0.0
                    }
            }
        }
    }

    /// Whether no fixed solid is in the way. The far side of a wall is no near miss.
    fn is_in_sight(
        &self,
        simulator: &Simulator,
        surfaces: &Surfaces,
        position: Vector,
        tick: u64,
    ) -> bool {
        let scene = simulator.scene(tick);
        let lift = Vector::UP * (simulator.character.tuning.height * 0.5);
        let eye = position + lift;
        let point = match self.want {
            Want::Target => return true,
            Want::Area(index) => {
                let area = &scene.geometry.zones.areas[index as usize];
                area.bounds
                    .shifted(scene.thing_offset(area.thing, 0.0))
                    .nearest(eye)
            }
            Want::Section(index) => {
                let offset = simulator.offset(surfaces[index].platform, tick);
                surfaces[index].at(position.x - offset.x) + offset + lift
            }
        };
        scene.ray(eye, point - eye, 0.0).is_none_or(|hit| {
            let edge = scene.edge(hit.face);
            hit.fraction >= 1.0 || edge.one_way || edge.platform.is_some()
        })
    }

    pub fn is_reached(&self, growth: &Growth) -> bool {
        match self.want {
            Want::Target => growth.arrival.is_some(),
            Want::Area(_) => growth.coverage.has_ever(self.want),
            Want::Section(_) => growth.coverage.has(self.context, self.want),
        }
    }

    /// The sections of one surface share their tries.
    fn group(&self, surfaces: &Surfaces) -> u64 {
        match self.want {
            Want::Section(section) => Want::Section(surfaces[section].surface).digest(self.context),
            want => want.digest(self.context),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Miss {
    pub mark: Mark,
    pub node: NodeId,
    pub distance: f64,
    /// A digest of the want and the take-off.
    flight: u64,
}

#[derive(Default)]
pub(super) struct Misses {
    /// The nodes before this have been looked at.
    scanned: NodeId,
    /// The best miss of each flight, and its distance when it was last worked on.
    best: Table<usize>,
    tried: Table<f64>,
    all: Vec<Miss>,
    /// Priorities, indexes of `all`, and how many tries the want had had.
    waiting: BinaryHeap<Reverse<(u64, usize, u32)>>,
    tries: Table<u32>,
}

/// px.
pub(super) fn near_distance(simulator: &Simulator) -> f64 {
    let tuning = &simulator.character.tuning;
    NEAR_JUMPS * tuning.jump.height + NEAR_BODIES * tuning.height
}

/// Whether anything that has not been reached is within `range` of a node, and in sight of it.
pub(super) fn is_near_a_want(
    simulator: &Simulator,
    surfaces: &Surfaces,
    growth: &Growth,
    node: NodeId,
    range: f64,
) -> bool {
    let kept = &growth.tree[node];
    let way = growth
        .rules
        .guide
        .way(simulator, kept.body.level_position(), kept.tick);
    let mut is_near = growth.arrival.is_none() && way.is_some_and(|way| way.length() <= range);
    if !is_near {
        wants_near(simulator, surfaces, growth, node, range, |mark| {
            is_near = is_near
                || mark.is_in_sight(simulator, surfaces, kept.body.level_position(), kept.tick);
        });
    }
    is_near
}

/// Calls `visit` with each unreached section and zone within `range` of a node.
fn wants_near(
    simulator: &Simulator,
    surfaces: &Surfaces,
    growth: &Growth,
    node: NodeId,
    range: f64,
    mut visit: impl FnMut(Mark),
) {
    let node = &growth.tree[node];
    let context = node.branch.lineage.context.id;
    let coverage = &growth.coverage;
    let near = Bounds::around([node.body.level_position()]).grown(range);
    surfaces.near(near, |section| {
        let want = Want::Section(section);
        if surfaces[section].is_ceiling == node.body.upside_down && !coverage.has(context, want) {
            visit(Mark { want, context });
        }
    });
    let zones = &simulator.level.geometry.zones;
    zones.grid.near(near, |area| {
        let want = Want::Area(area);
        let zone = zones.areas[area as usize].zone;
        if zones.named[zone as usize].kind != ThingKind::Hazard && !coverage.has_ever(want) {
            visit(Mark { want, context });
        }
    });
}

impl Misses {
    /// Looks at up to `most` more nodes, and returns how many that was.
    pub fn scan(
        &mut self,
        simulator: &Simulator,
        surfaces: &Surfaces,
        growth: &Growth,
        most: u32,
    ) -> u32 {
        let nodes = self.scanned..growth.tree.len().min(self.scanned + most);
        self.scanned = nodes.end;
        let guide = &growth.rules.guide;
        for index in nodes.clone() {
            let node = &growth.tree[index];
            let lineage = &node.branch.lineage;
            let take_off = growth
                .rules
                .resolution
                .region_of(growth.tree[lineage.take_off].body.position);
            let mut consider = |mark: Mark| {
                let distance = mark.miss(
                    simulator,
                    surfaces,
                    guide,
                    node.body.level_position(),
                    node.tick,
                );
                let flight = digest([mark.group(surfaces), take_off]);
                let known = self
                    .best
                    .get(&flight)
                    .map_or(f64::INFINITY, |&known| self.all[known].distance);
                if distance >= known
                    || !mark.is_in_sight(simulator, surfaces, node.body.level_position(), node.tick)
                {
                    return;
                }
                let weight = if growth.coverage.has_ever(mark.want) {
                    FAMILIAR_DELAY
                } else {
                    1.0
                };
                self.add(
                    Miss {
                        mark,
                        node: index,
                        distance,
                        flight,
                    },
                    weight,
                );
            };
            wants_near(
                simulator,
                surfaces,
                growth,
                index,
                near_distance(simulator) * NOTED_MISS,
                &mut consider,
            );
            if growth.arrival.is_none() {
                consider(Mark {
                    want: Want::Target,
                    context: lineage.context.id,
                });
            }
        }
        nodes.len() as u32
    }

    fn add(&mut self, miss: Miss, weight: f64) {
        self.best.insert(miss.flight, self.all.len());
        self.waiting.push(Reverse((
            rank((miss.distance + 1.0) * weight),
            self.all.len(),
            0,
        )));
        self.all.push(miss);
    }

    /// The most hopeful flight that has not been worked on. `effort` is 1 as a rule.
    pub fn next(
        &mut self,
        simulator: &Simulator,
        surfaces: &Surfaces,
        growth: &Growth,
        effort: u32,
    ) -> Option<Miss> {
        while let Some(Reverse((priority, index, tries_then))) = self.waiting.pop() {
            let miss = self.all[index];
            let is_stale = self.best.get(&miss.flight) != Some(&index)
                || self
                    .tried
                    .get(&miss.flight)
                    .is_some_and(|&tried| miss.distance >= tried * MUCH_NEARER);
            if is_stale || miss.mark.is_reached(growth) {
                continue;
            }
            let tries = self.tries.entry(miss.mark.group(surfaces)).or_default();
            let is_near = miss.distance <= near_distance(simulator);
            if *tries >= effort.saturating_mul(if is_near { NEAR_TRIES } else { WIDE_TRIES }) {
                continue;
            }
            if *tries > tries_then {
                // Each try for a want lets the others catch up.
                let later =
                    f64::from_bits(priority) * f64::from(1 + *tries) / f64::from(1 + tries_then);
                self.waiting.push(Reverse((rank(later), index, *tries)));
                continue;
            }
            *tries += 1;
            self.tried.insert(miss.flight, miss.distance);
            return Some(miss);
        }
        None
    }
}
