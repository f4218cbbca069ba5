//! The frame that the benchmark times.

use super::controls::Device;
use super::play::{Outputs, Play};
use super::setup::Setup;
use crate::sim::Tape;
use crate::{Error, Project};

/// For the benchmark: a function that draws a frame of the `chase` level in mid-run, with every
/// overlay on. With the `window` feature, that is a whole window of 1440 x 810 with the panel open.
///
/// # Errors
/// If the embedded files don't load.
pub fn busiest_frame() -> Result<impl FnMut(), Error> {
    let setup = Setup {
        project: Project::embedded(),
        character: "hero".into(),
        level: "chase".into(),
        tick_rate: 60,
        spawn: None,
        velocity: [0.0; 2],
        without: Vec::new(),
        bots: Vec::new(),
    };
    let mut session = Play::start(setup, Outputs::default(), true)?;
    session.mode.shown.verdict = true;
    session.mode.tape = Tape::parse("tape", "200; 20 left; 20 left jump; 60")?;
    for _ in 0..session.mode.tape.ticks() {
        session.advance(1.0 / 60.0)?;
    }
    // The arcs, the overlay, the graph, the help, the survey, the grid, the panel, and a nudge to
    // compare.
    for key in ["T", "O", "G", "H", "U", "N", "Tab", "Equal"] {
        session.button(Device::Keyboard, key, true)?;
        session.button(Device::Keyboard, key, false)?;
    }
    session.advance(0.0)?;
    while !session.live.game.build_surface_graph(session.live.player)? {}
    while session.mode.is_judging() {
        std::thread::sleep(std::time::Duration::from_millis(1));
        session.advance(0.0)?;
    }

    const FAULT: &str = "the embedded scripts draw without fault";
    #[cfg(feature = "window")]
    let frame = {
        let mut compositor = super::compositor::Compositor::new();
        move || _ = compositor.draw(&mut session, [1440, 810]).expect(FAULT)
    };
    #[cfg(not(feature = "window"))]
    let frame = {
        let [width, height] = super::session::CANVAS;
        let mut canvas = crate::draw::Canvas::new(width, height);
        move || session.draw(&mut canvas).expect(FAULT)
    };
    Ok(frame)
}
