//! The real-time loop as a plain state machine, with events in and frames out, and the thin shells round it.

mod actors;
mod camera;
mod controls;
mod files;
#[cfg(feature = "gamepad")]
mod gamepad;
mod hud;
mod interrupt;
mod output;
#[cfg(feature = "window")]
mod presenter;
mod preview;
mod reload;
mod rooftops;
mod scenery;
mod session;
#[cfg(test)]
mod tests;
mod timeline;
#[cfg(feature = "window")]
mod window;

pub(crate) use controls::Controls;
pub(crate) use files::{Files, Setup};
pub(crate) use interrupt::interruptible;
pub(crate) use output::{Outputs, note};
pub(crate) use rooftops::Rooftops;
pub(crate) use session::{Session, Switches};
#[cfg(feature = "window")]
pub(crate) use window::run_window;

use crate::draw::Canvas;
use crate::error::Error;
use crate::load::Command;
use std::time::{Duration, Instant};

/// Pixels. The canvas is at least this large, if the window is.
pub(crate) const CANVAS: [usize; 2] = [480, 270];
/// Seconds. After a longer stall the game loses the time, rather than racing to catch up.
const LONGEST_CATCH_UP: f64 = 0.25;

/// What a shell drives.
pub(crate) trait Game {
    fn controls(&mut self) -> &mut Controls;
    /// A key or button for `command` has gone down.
    fn command(&mut self, command: Command) -> Result<(), Error>;
    /// At this place on the last canvas drawn.
    fn click(&mut self, _position: [f64; 2]) {}
    /// Lets this much real time pass.
    fn advance(&mut self, seconds: f64) -> Result<(), Error>;
    fn draw(&mut self, canvas: &mut Canvas);
    fn is_over(&self) -> bool;
    /// Saves what was played. A shell that has started calls this last, however the game ends.
    fn finish(&mut self) -> Result<(), Error> {
        Ok(())
    }
}

/// Runs a game in real time without a window.
pub(crate) fn run_headless(game: &mut dyn Game) -> Result<(), Error> {
    let mut last_frame = Instant::now();
    let mut played = Ok(());
    while played.is_ok() && !game.is_over() && !interrupt::is_requested() {
        std::thread::sleep(Duration::from_millis(2));
        let elapsed = last_frame.elapsed();
        last_frame += elapsed;
        played = game.advance(elapsed.as_secs_f64().min(LONGEST_CATCH_UP));
    }
    let finished = game.finish();
    played.and(finished)
}

/// For the benchmark: a function that draws a frame of the `chase` level, in mid-run with every overlay on.
///
/// # Errors
/// If the embedded files don't load.
pub fn busiest_frame() -> Result<impl FnMut(), Error> {
    let project = crate::load::Project::embedded();
    let velocity = crate::world::Vector::ZERO;
    let setup = Setup {
        project,
        character: "hero".into(),
        level: "chase".into(),
        tick_rate: 60,
        spawn: None,
        velocity,
        bots: Vec::new(),
    };
    let mut session = Session::new(setup, Outputs::default(), true)?;
    session.switches = Switches {
        arcs: true,
        overlay: true,
        graph: true,
        help: true,
        ..Switches::default()
    };
    session.tape = crate::sim::Tape::parse("tape", "200; 20 left; 20 left jump; 60")?;
    (0..300).try_for_each(|_| session.advance(1.0 / 60.0))?;
    session.compare(&session.files.clone());
    let mut canvas = Canvas::new(CANVAS[0], CANVAS[1]);
    Ok(move || session.draw(&mut canvas))
}

#[cfg(not(feature = "window"))]
pub(crate) fn run_window(_: &mut dyn Game) -> Result<(), Error> {
    Err(Error::new("this build of Pronk can't use a display")
        .help("build it with the `window` feature, or pass `--headless`"))
}
