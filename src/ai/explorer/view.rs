//! A search as a rollout sees it: what would be novel, what is wanted, and how far off that is.

use super::archive::{Novelty, Situation};
use super::keys::Keys;
use super::state::Explorer;
use super::wants::{Want, range};
use crate::ai::simulator::Simulator;
use crate::ai::surfaces::Surfaces;
use crate::ai::table::digest;
use crate::sim::World;
use crate::world::{Bounds, Span, ThingKind, Vector};

impl Explorer {
    pub fn view<'a>(&'a self, surfaces: &'a Surfaces) -> View<'a> {
        View {
            explorer: self,
            surfaces,
        }
    }
}

/// All that a rollout reads.
#[derive(Clone, Copy)]
pub(in crate::ai) struct View<'a> {
    pub explorer: &'a Explorer,
    pub surfaces: &'a Surfaces,
}

impl View<'_> {
    /// Of a state's section, its cell, its manner, and the zones that it touches.
    pub(super) fn novelty(
        &self,
        keys: Keys,
        section: Option<u32>,
        areas: &[u32],
        situation: &Situation,
        age: u32,
    ) -> [Novelty; 4] {
        let archive = &self.explorer.archive;
        let situations = &self.explorer.atlas.situations;
        let fully = |key| archive.full_novelty(key, situation, situations, age);
        let is_untouched = |&area: &u32| !archive.has(Want::Area(area).key());
        [
            section.map_or(Novelty::None, |it| fully(Want::Section(it).key())),
            fully(keys.cell),
            archive.novelty(keys.manner, situation, situations),
            match areas.iter().any(is_untouched) {
                true => Novelty::First,
                false => Novelty::None,
            },
        ]
    }

    /// The sections of one surface are as good as each other.
    pub(super) fn group(&self, want: Want) -> u64 {
        match want {
            Want::Section(section) => digest([3, self.surfaces[section].surface.into()]),
            other => other.key(),
        }
    }

    /// What would be new about getting there in this situation.
    pub(super) fn worth(&self, want: Want, situation: &Situation) -> Novelty {
        let Self { explorer, .. } = self;
        let situations = &explorer.atlas.situations;
        let archive = &explorer.archive;
        archive.full_novelty(want.key(), situation, situations, u32::MAX / 2)
    }

    /// Calls `visit` with each want in range of a position, perhaps more than once.
    pub(super) fn wants_near(
        &self,
        simulator: &Simulator,
        world: &World,
        mut visit: impl FnMut(Want),
    ) {
        let near = Bounds::around([world.position()]).grown(range(simulator));
        self.surfaces.near(near, |section| {
            if self.surfaces[section].is_ceiling == world.state.body.upside_down {
                visit(Want::Section(section));
            }
        });
        let brief = &self.explorer.brief;
        let zones = &simulator.level.geometry.zones;
        simulator.areas_near(world, near, |area| {
            let zone = zones.areas[area as usize].zone;
            let is_target = self.explorer.arrival.is_none() && brief.guide.target.has_zone(zone);
            let is_hazard = zones.named[zone as usize].kind == ThingKind::Hazard;
            if !is_target && !is_hazard && !brief.avoided.contains(&zone) {
                visit(Want::Area(area));
            }
        });
        if self.explorer.arrival.is_none() {
            visit(Want::Target);
        }
    }

    /// The position nearest to a world's character at which it would have a want.
    pub(in crate::ai) fn nearest(
        &self,
        simulator: &Simulator,
        want: Want,
        world: &World,
    ) -> Vector {
        let position = world.position();
        match want {
            Want::Target => {
                let way = self.explorer.brief.guide.way_in(simulator, world);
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

    /// Whether a want is there in a world. Ground may have been switched off.
    pub(super) fn exists(&self, simulator: &Simulator, want: Want, world: &World) -> bool {
        let Want::Section(index) = want else {
            return true;
        };
        let section = &self.surfaces[index];
        if !simulator.level.geometry.has_switches
            || section.platform.is_some()
            || section.is_ceiling
        {
            return true;
        }
        let tuning = &simulator.character.tuning;
        let has_ground = |point: Vector| {
            let hull = tuning.hull(point + Vector::UP, tuning.height);
            let scene = simulator.scene_of(world);
            scene
                .sweep(hull, Vector::UP * -2.0, Span::instant(0.0))
                .is_some()
        };
        let [left, right] = [section.left(), section.right()];
        [0.5, 0.1, 0.9]
            .into_iter()
            .any(|share| has_ground(section.at(left.towards(right, share).x)))
    }

    /// px. It is infinite for a zone that is off.
    pub(super) fn miss(&self, simulator: &Simulator, want: Want, world: &World) -> f64 {
        let position = world.position();
        let point = self.nearest(simulator, want, world);
        let way = point - position;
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
}
