//! What is wanted near a state, and by how much it misses that.

use super::archive::{Novelty, Situation};
use super::state::Explorer;
use super::tree::NodeId;
use super::wants::Want;
use crate::ai::simulator::Simulator;
use crate::ai::table::digest;
use crate::sim::World;
use crate::world::{Bounds, Span, ThingKind, Vector};

/// A node remembers this many wants.
const MOST_NEAR: usize = 3;

impl Explorer {
    /// The sections of one surface are as good as each other.
    pub(super) fn group(&self, want: Want) -> u64 {
        match want {
            Want::Section(section) => digest([3, self.surfaces[section].surface.into()]),
            other => other.key(),
        }
    }

    /// What would be new about getting there in this situation.
    pub(super) fn worth(&self, want: Want, situation: &Situation) -> Novelty {
        let situations = &self.atlas.situations;
        (self.archive).novelty(want.key(), situation, situations, u32::MAX / 2)
    }

    /// The nearest wants that are in sight, one to a group, with their misses. Those that nothing
    /// has reached come before those that only this situation hasn't.
    pub(super) fn wants_near(
        &self,
        simulator: &Simulator,
        world: &World,
        situation: &Situation,
    ) -> Box<[(Want, f32)]> {
        let mut near = Vec::new();
        let mut consider = |want: Want| {
            let worth = self.worth(want, situation);
            if worth < Novelty::Sooner {
                let miss = self.miss(simulator, want, world);
                if miss <= self.range || (want == Want::Target && miss.is_finite()) {
                    // The bits of a positive float are in the order of its value.
                    near.push((worth != Novelty::First, miss.to_bits(), want));
                }
            }
        };
        let around = Bounds::around([world.position()]).grown(self.range);
        self.surfaces.near(around, |section| {
            if self.surfaces[section].is_ceiling == world.state.body.upside_down {
                consider(Want::Section(section));
            }
        });
        let (zones, rules) = (&simulator.level.geometry.zones, &self.brief.rules);
        simulator.areas_near(world, around, |area| {
            let zone = zones.areas[area as usize].zone;
            let is_target = self.arrival.is_none() && rules.target.has_zone(zone);
            let is_hazard = zones.named[zone as usize].kind == ThingKind::Hazard;
            if !is_target && !is_hazard && !rules.avoided.contains(&zone) {
                consider(Want::Area(area));
            }
        });
        if self.arrival.is_none() {
            consider(Want::Target);
        }
        near.sort_unstable();
        let mut groups = Vec::new();
        let is_kept = |&(want, miss): &(Want, f32)| {
            let group = self.group(want);
            if groups.contains(&group) || !self.exists(simulator, want, world) {
                return false;
            }
            groups.push(group);
            f64::from(miss) > self.range || self.is_in_sight(simulator, want, world)
        };
        let near = near
            .into_iter()
            .map(|it| (it.2, f64::from_bits(it.1) as f32));
        near.filter(is_kept).take(MOST_NEAR).collect()
    }

    /// The position nearest to a world's character at which it would have a want.
    pub(super) fn nearest(&self, simulator: &Simulator, want: Want, world: &World) -> Vector {
        let position = world.position();
        match want {
            Want::Target => {
                let way = (self.brief.guide).way(simulator, simulator.scene_of(world), position);
                position + way.unwrap_or(Vector::new(f64::INFINITY, 0.0))
            }
            Want::Area(index) => {
                let area = &simulator.level.geometry.zones.areas[index as usize];
                let offset = simulator.thing_offset(area.thing, world);
                let touching = simulator.touching(area.bounds.shifted(offset));
                touching.nearest(position)
            }
            Want::Section(index) => {
                let section = &self.surfaces[index];
                let offset = simulator.platform_offset(section.platform, world);
                section.at(position.x - offset.x) + offset
            }
        }
    }

    /// px. It is infinite for a zone that is off.
    pub(super) fn miss(&self, simulator: &Simulator, want: Want, world: &World) -> f64 {
        let position = world.position();
        let way = self.nearest(simulator, want, world) - position;
        let detour = match want {
            Want::Target => 0.0,
            Want::Area(index) => {
                let thing = simulator.level.geometry.zones.areas[index as usize].thing;
                let is_on = simulator.scene_of(world).is_on(thing);
                if is_on { 0.0 } else { f64::INFINITY }
            }
            // From under solid ground, the way leads round one of its ends.
            Want::Section(index) => {
                let section = &self.surfaces[index];
                let x = position.x - simulator.platform_offset(section.platform, world).x;
                let [left, right] = section.ends;
                let is_behind = (way.y < 0.0) == section.is_ceiling && !section.one_way;
                f64::from(is_behind) * (x - left).min(right - x).max(0.0)
            }
        };
        way.length() + detour
    }

    /// Whether a want is there in a world. Ground may have been switched off.
    fn exists(&self, simulator: &Simulator, want: Want, world: &World) -> bool {
        let (Want::Section(index), true) = (want, simulator.level.geometry.has_switches) else {
            return true;
        };
        let (section, tuning) = (&self.surfaces[index], simulator.tuning());
        let has_ground = |share: f64| {
            let point = section.at(section.left().towards(section.right(), share).x);
            let hull = tuning.hull(point + Vector::UP, tuning.height);
            let (scene, down) = (simulator.scene_of(world), Vector::UP * -2.0);
            scene.sweep(hull, down, Span::instant(0.0)).is_some()
        };
        let is_unknown = section.platform.is_some() || section.is_ceiling;
        is_unknown || [0.5, 0.1, 0.9].into_iter().any(has_ground)
    }

    /// Whether no fixed solid is in between. The far side of a wall is no near miss.
    fn is_in_sight(&self, simulator: &Simulator, want: Want, world: &World) -> bool {
        let (scene, from) = (simulator.scene(0), world.position());
        let eye = from + Vector::UP * (simulator.tuning().height * 0.5);
        let way = self.nearest(simulator, want, world) - from;
        scene.ray(eye, way, 0.0).is_none_or(|hit| {
            let edge = scene.edge(hit.face);
            hit.fraction >= 1.0 || edge.one_way || edge.platform.is_some()
        })
    }

    /// What was missed and never reached, the nearest first: the miss in px, the node that came so
    /// near, and where it would have had to be, unless that is the target.
    pub fn misses(&self, simulator: &Simulator) -> Vec<(f64, NodeId, Option<Vector>)> {
        let open = (self.misses.values()).filter(|(.., want)| !self.archive.has(want.key()));
        let located = |&(miss, node, want): &(f64, NodeId, Want)| {
            let place = self.nearest(simulator, want, &self.tree.world(node));
            (miss, node, (want != Want::Target).then_some(place))
        };
        let mut misses: Vec<_> = open.map(located).collect();
        misses.sort_by(|a, b| a.0.total_cmp(&b.0));
        misses
    }
}
