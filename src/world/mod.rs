//! Geometry: levels, the sweep, the faces that a box can ride, platforms and zones.
//! Nothing here knows about characters.

mod builder;
mod clearance;
mod edge;
mod grid;
mod level;
mod platform;
mod scene;
mod seams;
mod shape;
mod table;
mod thing;
mod tiles;
pub(crate) mod tolerance;
mod vector;
mod zone;

pub use builder::{LevelBuilder, NewThing};
pub(crate) use edge::{Edge, Face, Hull};
pub(crate) use grid::Grid;
pub(crate) use level::Blueprint;
pub use level::{Level, Moment};
pub(crate) use platform::{Path, Platform};
pub(crate) use scene::{Hit, Scene, Span};
pub(crate) use shape::{Corner, Outline, Solid};
pub use thing::{Thing, ThingKind};
pub(crate) use tiles::Cells;
pub use vector::Rect;
pub(crate) use vector::{Bounds, Vector};
pub(crate) use zone::ZoneKind;
