//! From a game to an RGBA buffer, for the window, PNGs and GIFs alike. Nothing here knows about the
//! window, and it reads a game only through the public API.

mod appearance;
pub(crate) mod art;
mod backdrop;
mod canvas;
mod cast;
mod drawings;
mod dust;
#[cfg(feature = "cli")]
mod encode;
mod figure;
pub(crate) mod guesses;
mod icons;
mod looks;
pub(crate) mod marks;
mod overview;
mod painter;
pub(crate) mod palette;
pub(crate) mod panels;
mod picture;
mod spaces;
pub(crate) mod survey;
pub(crate) mod sweep;
mod terrain;
mod textures;
mod view;
mod zones;

pub(crate) use appearance::FrameTime;
#[cfg(feature = "panel")]
pub(crate) use canvas::FineText;
pub(crate) use canvas::{Canvas, Colour, Font};
pub(crate) use cast::Cast;
pub(crate) use dust::{DUST_SECONDS, Puff};
#[cfg(feature = "cli")]
pub(crate) use encode::{Animation, GIF_FRAME_SECONDS, write_png};
pub(crate) use figure::{Figure, body_box, feet_of};
pub(crate) use overview::Overview;
pub(crate) use painter::Painter;
pub(crate) use picture::{route_picture, run_picture};
pub(crate) use survey::survey_picture;
pub(crate) use view::View;
