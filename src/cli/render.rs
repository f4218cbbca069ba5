//! `pronk render` draws a run.

use super::arguments::{Common, Inputs};
use super::overview::overview;
use super::{Answer, Outcome};
use crate::app::{CANVAS, Outputs, Play, Setup, Shown, note};
use crate::draw::{Animation, Canvas, GIF_FRAME_SECONDS, run_picture, write_png};
use crate::error::Error;
use crate::tools::save::{cannot_write, save};
use crate::tools::{Format, Recording, follow, guard};
use std::path::{Path, PathBuf};

/// Seconds of play in one picture, and in one GIF.
const LONGEST_STILL: u64 = 3600;
const LONGEST_GIF: u64 = 120;
/// Pixels in a picture after `--scale`.
const MOST_PIXELS: usize = 64 << 20;

/// Draw a run as a PNG or a GIF, or many runs in one picture, without a display
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pronk render --input '30 right jump; 40 right' --out jump.png\n  pronk render --tape run.tape --arcs --scale 2 --out run.gif\n  pronk render --tape runs/*.tape --out playtest.png"
)]
pub(super) struct Render {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    inputs: Inputs,
    /// A .png for the sprite along its trail, or a .gif of the run
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Make each pixel this many times larger
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: u8,
    /// Show the predicted arcs in a GIF
    #[arg(long)]
    arcs: bool,
    /// Show the overlay in a GIF
    #[arg(long)]
    overlay: bool,
    /// Draw all the runs of a tape over the whole level, with their deaths, as for several tapes
    #[arg(long, requires = "tape")]
    overview: bool,
}

impl Render {
    pub fn run(self) -> Outcome {
        let extension = self
            .out
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        let is_gif = extension == "gif";
        if !is_gif && extension != "png" {
            let error = Error::new(format!(
                "can't tell what to write to `{}`",
                self.out.display()
            ));
            return Err(error.help("end its name with .png or .gif").into());
        }
        if self.overview || self.inputs.tape.len() > 1 {
            if is_gif {
                let error = Error::new("a GIF shows one run");
                return Err(error.help("for many runs, end the name with .png").into());
            }
            let fit = |run, rate| self.fitted(Some(run), rate, LONGEST_STILL);
            self.save_scaled(&overview(&self.common, &self.inputs, &self.out, fit)?)?;
            return Ok(Answer::Yes);
        }
        let (setup, given) = self.common.setup_for(&self.inputs)?;
        let longest = if is_gif { LONGEST_GIF } else { LONGEST_STILL };
        let recording = self.fitted(given, setup.tick_rate, longest)?;
        if is_gif {
            self.write_gif(setup, recording)?;
        } else {
            self.write_still(&setup, recording)?;
        }
        Ok(Answer::Yes)
    }

    /// `longest` is in seconds.
    fn fitted(
        &self,
        given: Option<Recording>,
        tick_rate: u32,
        longest: u64,
    ) -> Result<Recording, Error> {
        let recording = self.inputs.fitted(given)?;
        if recording.tape.ticks() > longest * u64::from(tick_rate) {
            let error = Error::new(format!(
                "the run is longer than {longest} s, which is too long to draw"
            ));
            return Err(error.help("cut it with `--ticks`"));
        }
        Ok(recording)
    }

    fn write_still(&self, setup: &Setup, recording: Recording) -> Result<(), Error> {
        let (mut game, player) = setup.open_alone()?;
        guard(
            &[(Some(&self.out), Format::Png)],
            &[game.project(), &setup.project],
        )?;
        let Recording {
            tape, mut replay, ..
        } = recording;
        if replay.has_trail() {
            follow(&mut game, player, &tape, |tick, position| {
                if let Some(warning) = replay.watch(tick, position) {
                    note(format_args!("warning: {warning}"));
                }
            })?;
        }
        self.save_scaled(&run_picture(&mut game, player, tape.inputs())?)
    }

    fn save_scaled(&self, canvas: &Canvas) -> Result<(), Error> {
        let scale = usize::from(self.scale);
        if canvas.pixels.len() * scale * scale > MOST_PIXELS {
            return Err(
                Error::new("the picture would be too large").help("use a smaller `--scale`")
            );
        }
        save_png(&canvas.enlarged(scale), &self.out)
    }

    fn write_gif(&self, setup: Setup, recording: Recording) -> Result<(), Error> {
        let outputs = Outputs::new(None, None, Some(&recording))?;
        let mut session = Play::start(setup.clone(), outputs, true)?;
        guard(
            &[(Some(&self.out), Format::Gif)],
            &[session.live.game.project(), &setup.project],
        )?;
        session.mode.shown = Shown {
            arcs: self.arcs,
            overlay: self.overlay,
            ..Shown::default()
        };
        session.mode.ticks_left = recording.tape.ticks();
        session.mode.tape = recording.tape;

        let scale = usize::from(self.scale);
        let failed = |error| cannot_write(&self.out, &error);
        let [width, height] = CANVAS;
        let mut canvas = Canvas::new(width, height);
        let mut bytes = Vec::new();
        let mut animation =
            Animation::new(&mut bytes, width * scale, height * scale).map_err(failed)?;
        loop {
            session.draw(&mut canvas)?;
            animation.add(canvas.enlarged(scale)).map_err(failed)?;
            if session.is_over() {
                break;
            }
            session.advance(GIF_FRAME_SECONDS)?;
        }
        animation.finish().map_err(failed)?;
        save(&self.out, &bytes)
    }
}

pub(super) fn save_png(canvas: &Canvas, path: &Path) -> Result<(), Error> {
    let mut bytes = Vec::new();
    write_png(canvas, &mut bytes).map_err(|error| cannot_write(path, &error))?;
    save(path, &bytes)
}
