//! The level, which never changes, and a moment in it.

use super::art::Art;
use super::edge::Hull;
use super::geometry::Geometry;
use super::guesses::{Guess, Guesses};
use super::surroundings::Surroundings;
use super::thing::{NOBODY, Written, is_player};
use super::timer::Timer;
use super::vector::{Bounds, Rect, Vector};
use crate::error::Error;
use std::any::Any;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// A level's geometry, zones and spawn. It never changes, and a clone is cheap.
#[derive(Clone)]
pub struct Level {
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) spawn: Option<Vector>,
    /// Where the spawn was written, for the message when a body doesn't fit there.
    pub(crate) spawn_error: Error,
    /// Of everything in it, the spawn included.
    pub(crate) bounds: Bounds,
    /// The level's own `scripts`, as the loader keeps them for the characters that it loads later.
    /// Nothing in this module knows what a script is.
    pub(crate) scripts: Option<Arc<dyn Any + Send + Sync + RefUnwindSafe>>,
    /// The files in which its things' characters are written, which the loader keeps likewise.
    pub(crate) documents: Option<Written>,
    pub(crate) art: Option<Arc<Art>>,
    pub(crate) guesses: Arc<Guesses>,
}

impl std::fmt::Debug for Level {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = out.debug_struct("Level");
        fields
            .field("bounds", &self.bounds())
            .field("spawn", &self.spawn())
            .finish_non_exhaustive()
    }
}

/// A level at the start of one tick, which fixes where its platforms are. See [`Level::at`].
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    pub(crate) level: &'a Level,
    pub(crate) tick: u64,
    pub(crate) surroundings: &'a Surroundings,
    /// The thing or player whose tick it is.
    pub(crate) viewer: u32,
    /// Otherwise a player counts every player's timed changes as its own.
    shares_timers: bool,
}

impl<'a> Moment<'a> {
    #[inline]
    pub(crate) fn within(self, surroundings: &'a Surroundings) -> Self {
        Self {
            surroundings,
            ..self
        }
    }

    #[inline]
    pub(crate) fn seen_by(self, viewer: u32) -> Self {
        Self { viewer, ..self }
    }

    #[inline]
    pub(crate) fn sharing_timers(self, shares_timers: bool) -> Self {
        Self {
            shares_timers,
            ..self
        }
    }

    /// The thing whose tick it is, unless it is a player's.
    #[inline]
    pub(crate) fn thing(self) -> Option<u32> {
        (self.viewer != NOBODY && !is_player(self.viewer)).then_some(self.viewer)
    }

    /// Whether the viewer's ticks count for a timed change, and its death undoes it.
    #[inline]
    pub(crate) fn owns(self, timer: &Timer) -> bool {
        match self.shares_timers || self.thing().is_some() {
            true => timer.owner == Timer::owner_for(self.viewer),
            false => !timer.is_of_a_thing(),
        }
    }

    /// Where the viewer starts: the level's spawn, or for a thing its place in the file.
    pub(crate) fn start(self) -> Option<Vector> {
        let home = |thing| Hull::filling(self.level.geometry.things[thing].bounds).position;
        self.thing().map(home).or(self.level.spawn)
    }

    /// False for a bare `Vm`, which leaves the things that are characters standing.
    pub(crate) fn moves_things(self) -> bool {
        !std::ptr::eq(self.surroundings, &self.level.geometry.surroundings)
    }
}

impl Level {
    /// The level after `tick` ticks. A state spawned at `at(0)` takes its first tick with `at(0)`,
    /// its second with `at(1)`, and so on.
    #[inline]
    pub fn at(&self, tick: u64) -> Moment<'_> {
        Moment {
            level: self,
            tick,
            surroundings: &self.geometry.surroundings,
            viewer: NOBODY,
            shares_timers: false,
        }
    }

    /// The same level, with characters starting (and starting again) at this position.
    #[must_use]
    pub fn with_spawn(&self, [x, y]: [f64; 2]) -> Self {
        let spawn = Vector::new(x, y);
        let bounds = self.bounds.union(Bounds::around([spawn]));
        Self {
            spawn: Some(spawn),
            spawn_error: Self::no_room_at_spawn(),
            bounds,
            ..self.clone()
        }
    }

    /// The size of a tile in px.
    pub fn tile(&self) -> f64 {
        self.geometry.tile
    }

    /// The smallest rectangle round the spawn and everywhere that a thing gets to.
    pub fn bounds(&self) -> Rect {
        if self.bounds == Bounds::EMPTY {
            Rect::default()
        } else {
            self.bounds.into()
        }
    }

    /// The pictures of a map from Tiled or LDtk, if it has any that could be read.
    pub fn art(&self) -> Option<&Art> {
        self.art.as_deref()
    }

    /// The parts of a map from Tiled or LDtk that may show in a view, and whose roles no level file
    /// gives.
    pub fn guesses_in(&self, view: Rect) -> impl Iterator<Item = &Guess> {
        self.guesses.near(view.into())
    }

    /// Where characters start, if the level says.
    pub fn spawn(&self) -> Option<[f64; 2]> {
        self.spawn.map(Into::into)
    }

    pub(crate) fn no_room_at_spawn() -> Error {
        Error::new("the spawn is inside a solid, or the character's body doesn't fit there")
            .help("move the spawn into the open")
    }
}
