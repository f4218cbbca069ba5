//! The one real-time loop: reload, then as many ticks as are due. A mode says what a tick is.

use super::controls::{Device, load_bindings};
use super::live::Live;
use super::note::{note, note_warnings};
use crate::draw::Canvas;
use crate::load::{Bindings, Command};
use crate::{Error, Snapshot};

/// Pixels. The canvas is about this large, or larger.
pub(crate) const CANVAS: [usize; 2] = [480, 270];
/// Seconds. After a longer stall the game loses the time, rather than racing to catch up.
pub(super) const LONGEST_CATCH_UP: f64 = 0.25;
/// Ticks. Frames that add up to a tick but for rounding make one.
const ROUNDING: f64 = 1e-9;

/// What is played: a level, or the endless runner.
pub(crate) trait Mode {
    /// Chooses the player's input, and calls [`Live::tick`].
    fn tick(&mut self, live: &mut Live) -> Result<(), Error>;

    /// A key or button for `command` has gone down.
    fn command(&mut self, live: &mut Live, command: Command) -> Result<(), Error>;

    /// A click at this place in the level.
    fn click(&mut self, _live: &mut Live, _position: [f64; 2]) {}

    /// The same, with a modifier key held.
    fn modified_click(&mut self, _live: &mut Live, _position: [f64; 2]) {}

    #[cfg(feature = "panel")]
    fn shows_panel(&self) -> bool {
        false
    }

    /// Lays the panel out beside the game, and acts on what is done to it.
    #[cfg(feature = "panel")]
    fn panel(&mut self, _live: &mut Live, _ui: &mut egui::Ui) {}

    /// A save has been taken up, and `before` is the game as it was.
    /// Without it, the save was broken.
    fn saved(&mut self, live: &mut Live, before: Option<&Snapshot>);

    /// Called once in each frame, after its ticks.
    fn end_frame(&mut self, _live: &mut Live, _seconds: f64) -> Result<(), Error> {
        Ok(())
    }

    fn draw(&mut self, live: &mut Live, canvas: &mut Canvas);

    fn is_over(&self) -> bool {
        false
    }

    /// Saves what was played.
    fn finish(&mut self, _live: &Live) -> Result<(), Error> {
        Ok(())
    }
}

/// What a shell drives, with or without a window.
pub(crate) struct Session<M: ?Sized> {
    pub live: Live,
    has_quit: bool,
    pub mode: M,
}

impl<M> Session<M> {
    pub(super) fn new(live: Live, mode: M) -> Self {
        Self {
            live,
            has_quit: false,
            mode,
        }
    }
}

impl<M: Mode + ?Sized> Session<M> {
    /// Lets this much real time pass.
    pub fn advance(&mut self, seconds: f64) -> Result<(), Error> {
        if let Some(outcome) = self.live.game.reload_with(load_bindings).transpose() {
            self.saved(outcome);
        }
        self.live.camera.elapsed += seconds;
        if self.live.paused {
            self.live.controls.forget_taps();
        } else {
            self.live.spare += seconds * self.live.pace;
            let rate = self.live.rate();
            while self.live.spare * rate >= 1.0 - ROUNDING && !self.is_over() {
                self.live.spare -= 1.0 / rate;
                self.mode.tick(&mut self.live)?;
            }
        }
        self.mode.end_frame(&mut self.live, seconds)
    }

    /// Follows up the game's attempt to take up a save.
    pub(super) fn saved(&mut self, outcome: Result<Bindings, Error>) {
        let live = &mut self.live;
        match outcome {
            Ok(bindings) => {
                live.controls.bindings = bindings;
                live.broken = None;
                note_warnings(&live.game);
                note("reloaded");
                let before = live.game_changed();
                self.mode.saved(live, Some(&before));
            }
            Err(error) => {
                note(format_args!(
                    "error: {error}\n note: the last good files are still running"
                ));
                live.broken = Some(error);
                self.mode.saved(live, None);
            }
        }
    }

    /// It fails only if an `on_draw` does, in a game that doesn't tolerate that.
    pub fn draw(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        canvas.spaces.clear();
        self.live.gather_drawings()?;
        self.mode.draw(&mut self.live, canvas);
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.has_quit || self.mode.is_over()
    }

    /// A shell that has started calls this last, however the session ends.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.mode.finish(&self.live)
    }

    /// A key or button has gone down or come up.
    #[cfg_attr(
        not(feature = "panel"),
        allow(dead_code, reason = "only a window has input")
    )]
    pub(super) fn button(&mut self, device: Device, name: &str, down: bool) -> Result<(), Error> {
        for command in self.live.controls.change(device, name, down) {
            match command {
                Command::Pause => self.live.paused = !self.live.paused,
                Command::Quit => self.has_quit = true,
                _ => self.mode.command(&mut self.live, command)?,
            }
        }
        Ok(())
    }

    /// A click at this place on the last canvas drawn.
    #[cfg_attr(
        not(feature = "panel"),
        allow(dead_code, reason = "only a window has input")
    )]
    pub(super) fn click(&mut self, position: [f64; 2], is_modified: bool) {
        let Some(view) = self.live.camera.view else {
            return;
        };
        let position = view.to_world(position).into();
        if is_modified {
            self.mode.modified_click(&mut self.live, position);
        } else {
            self.mode.click(&mut self.live, position);
        }
    }
}
