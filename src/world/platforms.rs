//! Finding the shapes that move or can be switched: by their territories, or for roamers by where
//! they are.

use super::edge::Edge;
use super::scene::Scene;
use super::surroundings::Place;
use super::thing::ThingKind;
use super::tolerance::NUDGE;
use super::vector::Bounds;
use std::ops::Range;

/// A platform that a query has found, in the scene's frame and at no offset.
pub(super) struct Nearby {
    pub index: u32,
    pub thing: u32,
    pub bounds: Bounds,
    edges: Range<u32>,
    /// Its edges are to be fitted to its bounds.
    pub is_character: bool,
}

impl Scene<'_> {
    /// Calls `visit` with each platform that is on, may get to `area`, and stops the viewer.
    #[inline]
    pub(super) fn platforms_near(&self, area: Bounds, mut visit: impl FnMut(&Nearby)) {
        let geometry = self.geometry;
        geometry.platform_grid.near(area, |index| {
            let platform = &geometry.platforms[index as usize];
            if self.is_felt(platform.thing) {
                visit(&Nearby {
                    index,
                    thing: platform.thing,
                    bounds: platform.bounds,
                    edges: platform.edges.clone(),
                    is_character: false,
                });
            }
        });
        let area = self.oriented(area);
        if self.surroundings.may_obstruct(area) {
            self.surroundings.near(area, |_, place| {
                if let Some(platform) = self.as_platform(place) {
                    visit(&platform);
                }
            });
        }
    }

    #[inline]
    fn as_platform(&self, place: &Place) -> Option<Nearby> {
        let thing = place.thing;
        if place.kind.is_zone() || thing == self.viewer || place.is_rider || !self.is_felt(thing) {
            return None;
        }
        let things = &self.geometry.things;
        let (index, edges) = match things[thing].platform {
            Some(index) => (index, self.geometry.platforms[index as usize].edges.clone()),
            // An enemy must be able to reach into a player.
            None if things
                .records
                .get(self.viewer as usize)
                .is_some_and(|viewer| viewer.definition.kind.is_zone()) =>
            {
                return None;
            }
            None if place.kind == ThingKind::Solid => (thing, 4 * thing..4 * thing + 4),
            // As any one-way platform, it is only a top, and none upside down.
            None => (
                thing,
                4 * thing..4 * thing + u32::from(!self.geometry.is_mirrored),
            ),
        };
        Some(Nearby {
            index,
            thing,
            bounds: self.oriented(place.bounds),
            edges,
            is_character: place.is_character,
        })
    }

    #[inline]
    pub(super) fn edges_of(&self, platform: &Nearby, mut visit: impl FnMut(u32, &Edge)) {
        for index in platform.edges.clone() {
            match self.find_edge(index) {
                Some(edge) if platform.is_character => visit(index, &edge.fitted(platform.bounds)),
                Some(edge) => visit(index, edge),
                None => {}
            }
        }
    }

    pub fn has_platforms_near(self, area: Bounds) -> bool {
        let area = area.grown(NUDGE);
        let mut any = false;
        self.geometry.platform_grid.near(area, |_| any = true);
        let area = self.oriented(area);
        if !any && self.surroundings.may_obstruct(area) {
            let is_other_shape =
                |place: &Place| !place.kind.is_zone() && place.thing != self.viewer;
            self.surroundings
                .near(area, |_, place| any |= is_other_shape(place));
        }
        any
    }
}
