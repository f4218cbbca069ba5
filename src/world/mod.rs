//! Levels: their things, the sweep, the faces that a box can ride, and the switches.
//! Nothing here knows about characters.

mod art;
mod blueprint;
mod builder;
mod clearance;
mod digest;
mod edge;
mod geometry;
mod grid;
mod level;
mod path;
mod queries;
mod scene;
mod seams;
mod shape;
mod switch_set;
mod switches;
mod table;
mod thing;
mod tiles;
pub(crate) mod tolerance;
mod vector;
mod view;
mod zone;

pub use art::{Art, ArtImage, ArtTile};
pub(crate) use art::{ArtLayer, PlacedTile};
pub(crate) use blueprint::Blueprint;
pub use builder::{LevelBuilder, NewThing};
pub(crate) use edge::{Edge, Face, Hull};
pub(crate) use geometry::{Geometry, Platform};
pub(crate) use grid::Grid;
pub(crate) use level::Surroundings;
pub use level::{Level, Moment};
pub(crate) use path::Path;
pub(crate) use scene::{Hit, Scene, Span};
pub(crate) use shape::{Corner, Outline, Solid};
pub(crate) use switch_set::{SwitchSet, next_word};
pub(crate) use switches::{SwitchTarget, Switches, Timer};
pub(crate) use thing::{Definition, Movement, Things, check_prop_name};
pub use thing::{Prop, ThingKind};
pub(crate) use tiles::Cells;
pub use vector::Rect;
pub(crate) use vector::{Bounds, Vector};
pub use view::Thing;
pub(crate) use zone::Area;
