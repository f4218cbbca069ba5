//! Levels: their things, the sweep, the faces that a box can ride, and the switches.
//! Nothing here knows about characters.

mod art;
mod blueprint;
mod builder;
mod clearance;
mod digest;
mod edge;
mod editing;
mod geometry;
mod grid;
mod guesses;
mod level;
mod moving_grid;
mod passing;
mod path;
mod platforms;
mod queries;
mod roamers;
mod scene;
mod seams;
mod shape;
mod surroundings;
mod switch_set;
mod switches;
mod table;
mod thing;
mod tiles;
mod timer;
pub(crate) mod tolerance;
mod vector;
mod view;
mod zone;

pub use art::{Art, ArtImage, ArtTile};
pub(crate) use art::{ArtLayer, PlacedTile};
pub(crate) use blueprint::Blueprint;
pub use builder::{LevelBuilder, NewThing};
pub(crate) use edge::{Edge, Face, Hull};
pub(crate) use editing::Edit;
pub(crate) use geometry::{Geometry, Platform};
pub(crate) use grid::Grid;
pub use guesses::Guess;
pub(crate) use guesses::Guesses;
pub use level::{Level, Moment};
pub(crate) use passing::{Passed, Passing};
pub(crate) use path::Path;
pub(crate) use scene::{Hit, Scene, Span};
pub(crate) use shape::{Corner, Outline, Solid};
pub(crate) use surroundings::{Stance, Surroundings};
pub(crate) use switch_set::{SwitchSet, next_word};
pub(crate) use switches::Switches;
pub(crate) use thing::{
    Definition, Movement, NOBODY, PLAYER, Things, Written, check_prop_name, is_player, player_thing,
};
pub use thing::{Prop, ThingKind};
pub(crate) use tiles::Cells;
pub(crate) use timer::{SwitchTarget, Timer};
pub use vector::Rect;
pub(crate) use vector::{Bounds, Vector};
pub use view::Thing;
pub(crate) use zone::Area;
