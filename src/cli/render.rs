//! `pronk render` draws a run.

use super::arguments::{Common, Inputs};
use super::{Answer, Outcome};
use crate::app::{CANVAS, Game, Outputs, Session, Setup, Switches};
use crate::draw::{Animation, Canvas, Still, still, write_png};
use crate::error::Error;
use crate::tools::save::{cannot_write, save};
use crate::world::Bounds;
use std::path::PathBuf;

/// Seconds of play in one picture, and in one GIF.
const LONGEST_STILL: u64 = 3600;
const LONGEST_GIF: u64 = 120;
/// Pixels in a picture after `--scale`.
const MOST_PIXELS: usize = 64 << 20;

/// Draw a run as a PNG or a GIF, without a display
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pronk render --input '30 right jump; 40 right' --out jump.png\n  pronk render --tape run.tape --arcs --scale 2 --out run.gif"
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
}

impl Render {
    pub fn run(self) -> Outcome {
        let (setup, tape, scale): (Setup, _, _) = (
            self.common.setup()?,
            self.inputs.fitted()?,
            usize::from(self.scale),
        );
        let is_gif = match self
            .out
            .extension()
            .map(|extension| extension.to_ascii_lowercase())
        {
            Some(extension) if extension == "gif" || extension == "png" => extension == "gif",
            _ => {
                return Err(Error::new(format!(
                    "can't tell what to write to `{}`",
                    self.out.display()
                ))
                .help("end its name with .png or .gif")
                .into());
            }
        };
        let longest = if is_gif { LONGEST_GIF } else { LONGEST_STILL };
        if tape.ticks() > longest * u64::from(setup.tick_rate) {
            return Err(Error::new(format!(
                "the run is longer than {longest} s, which is too long to draw"
            ))
            .help("cut it with `--ticks`")
            .into());
        }
        if !is_gif {
            let files = setup.load()?;
            let picture = Still {
                cast: &files.cast,
                level: &files.stage.level,
                signs: &files.stage.signs,
                tape: &tape,
                velocity: setup.velocity,
                including: Bounds::EMPTY,
            };
            let (canvas, _) = still(picture)?;
            if canvas.pixels.len() * scale * scale > MOST_PIXELS {
                return Err(Error::new("the picture would be too large")
                    .help("use a smaller `--scale`")
                    .into());
            }
            let mut bytes = Vec::new();
            write_png(&canvas.enlarged(scale), &mut bytes)
                .map_err(|error| cannot_write(&self.out, &error))?;
            save(&self.out, &bytes)?;
            return Ok(Answer::Yes);
        }

        let mut session = Session::new(setup, Outputs::default(), true)?;
        session.switches = Switches {
            bare: true,
            arcs: self.arcs,
            overlay: self.overlay,
            ..Switches::default()
        };
        session.ticks_left = tape.ticks();
        session.tape = tape;
        let mut canvas = Canvas::new(CANVAS[0], CANVAS[1]);
        let failed = |error| cannot_write(&self.out, &error);
        let mut bytes = Vec::new();
        let mut animation = Animation::new(&mut bytes, canvas.width * scale, canvas.height * scale)
            .map_err(failed)?;
        loop {
            session.draw(&mut canvas);
            animation.add(canvas.enlarged(scale)).map_err(failed)?;
            if session.is_over() {
                break;
            }
            session.advance(Animation::<Vec<u8>>::FRAME_SECONDS)?;
        }
        animation.finish().map_err(failed)?;
        save(&self.out, &bytes)?;
        Ok(Answer::Yes)
    }
}
