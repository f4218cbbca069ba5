//! The level, which never changes, and a moment in it.

use super::art::Art;
use super::edge::Hull;
use super::geometry::Geometry;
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
    pub(crate) art: Option<Arc<Art>>,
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
    /// `None` for a character that has the level to itself.
    pub(crate) surroundings: Option<&'a Surroundings>,
}

/// What a game adds to a level for one character's tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    /// For each driven thing, its offset at the start of the tick and at its end.
    pub driven: Vec<[Vector; 2]>,
    /// Each character's number and box. No solid comes on in any of them.
    pub boxes: Vec<(u32, Hull)>,
    /// The number of the character whose tick it is. With `None`, every timer is its own.
    pub owner: Option<u32>,
}

impl<'a> Moment<'a> {
    pub(crate) fn owner(self) -> Option<u32> {
        self.surroundings?.owner
    }

    pub(crate) fn within(self, surroundings: &'a Surroundings) -> Self {
        Self {
            surroundings: Some(surroundings),
            ..self
        }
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
            surroundings: None,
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

    /// Where characters start, if the level says.
    pub fn spawn(&self) -> Option<[f64; 2]> {
        self.spawn.map(Into::into)
    }

    pub(crate) fn no_room_at_spawn() -> Error {
        Error::new("the spawn is inside a solid, or the character's body doesn't fit there")
            .help("move the spawn into the open")
    }
}
