//! What a game reads of its level.

use super::Game;
use super::moving_thing::MovingThing;
use crate::world::{Level, Rect, Thing};

impl Game {
    /// The level, with its tile size, spawn and bounds.
    pub fn level(&self) -> &Level {
        &self.files.level.level
    }

    /// The name of the level's file, without the folder and the extension.
    /// A level that was handed over is `level`.
    pub fn level_name(&self) -> &str {
        &self.files.level.name
    }

    /// The name or path of the character that the level says it is made for.
    pub fn intended_character(&self) -> Option<&str> {
        self.files.level.intended_character()
    }

    /// The level's zones, and then its shapes, where they are now.
    pub fn things(&self) -> impl Iterator<Item = Thing<'_>> {
        self.now.things()
    }

    /// Those of [`things`](Self::things) that may show within `area`.
    /// In a large level this is much quicker.
    pub fn things_in(&self, area: Rect) -> impl Iterator<Item = Thing<'_>> {
        self.now.things_in(area)
    }

    /// The things with a `character` that are on, in the order of the level's file.
    pub fn moving_things(&self) -> impl Iterator<Item = MovingThing<'_>> {
        self.now.moving_things()
    }

    /// The one of those with this [`id`](Thing::id).
    pub fn moving_thing(&self, thing: u32) -> Option<MovingThing<'_>> {
        self.now.moving_thing(thing)
    }

    /// The name or path that loads a thing's character, unless that is written in the level.
    #[cfg(feature = "workbench")]
    pub(crate) fn character_of(&self, thing: u32) -> Option<&str> {
        let slot = self.level().geometry.things[thing].actor?;
        let cast = &self.now.cast;
        cast.sources[cast.cast.role(slot.into())].as_deref()
    }

    /// The text and the position of each of the level's signs.
    pub fn signs(&self) -> impl Iterator<Item = (&str, [f64; 2])> {
        let signs = &self.files.level.signs;
        signs
            .iter()
            .map(|(position, text)| (text.as_str(), (*position).into()))
    }

    /// The name and the position of each of the level's waypoints.
    pub fn waypoints(&self) -> impl Iterator<Item = (&str, [f64; 2])> {
        let points = &self.files.level.waypoints.points;
        points
            .iter()
            .map(|(name, position)| (name.as_str(), (*position).into()))
    }

    /// Where each link between two waypoints starts and ends.
    /// A two-way link comes once for each way.
    pub fn waypoint_links(&self) -> impl Iterator<Item = [[f64; 2]; 2]> {
        let waypoints = &self.files.level.waypoints;
        let position = |index: usize| waypoints.points[index].1.into();
        waypoints
            .links
            .iter()
            .map(move |&(from, to)| [position(from), position(to)])
    }
}
