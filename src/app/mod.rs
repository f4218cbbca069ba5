//! The real-time loop as a plain state machine, with events in and frames out, and the thin shells
//! round it. Start at `session.rs`. It reaches the simulation only through the public API.

mod benchmark;
mod camera;
#[cfg(feature = "panel")]
mod compositor;
mod controls;
#[cfg(feature = "gamepad")]
mod gamepad;
#[cfg(feature = "cli")]
mod headless;
#[cfg(feature = "cli")]
mod interrupt;
#[cfg(feature = "window")]
mod keyboard;
#[cfg(feature = "panel")]
mod layout;
mod live;
mod note;
#[cfg(feature = "panel")]
mod page;
#[cfg(feature = "panel")]
mod panel_cache;
mod play;
#[cfg(feature = "window")]
mod presenter;
mod runner;
mod session;
mod setup;
#[cfg(test)]
mod tests;
#[cfg(feature = "panel")]
mod theme;
mod timeline;

#[cfg(feature = "window")]
mod window;

pub use benchmark::busiest_frame;
#[cfg(feature = "cli")]
pub(crate) use headless::run_headless;
#[cfg(feature = "cli")]
pub(crate) use interrupt::{interruptible, is_requested as is_interrupted};
pub(crate) use note::note;
#[cfg(feature = "panel")]
pub use page::Page;
pub(crate) use play::{Outputs, Play, Shown};
pub(crate) use runner::{Runner, cross};
pub(crate) use session::CANVAS;
pub(crate) use setup::{DEFAULT_LEVEL, DEFAULT_TICK_RATE, Setup};
#[cfg(feature = "window")]
pub(crate) use window::run_window;

#[cfg(not(feature = "window"))]
pub(crate) fn run_window(_: &mut session::Session<dyn session::Mode>) -> Result<(), crate::Error> {
    Err(crate::Error::new("this build of Pronk can't use a display")
        .help("build it with the `window` feature, or pass `--headless`"))
}
