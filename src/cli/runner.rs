//! `pronk runner` is the endless runner.

use super::arguments::{Place, cannot_write, write_file};
use super::{Answer, Outcome};
use crate::app::{Rooftops, run_window};
use crate::error::Error;
use crate::load::Loader;
use crate::trace::Tape;
use crate::world::Bounds;
use crate::world::tolerance::WORLD_LIMIT;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Seconds. A runner that gains no roof in this long is stuck.
const PATIENCE: u64 = 60;

/// Watch the AI run across endless rooftops, or take over
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pronk runner --seed 7\n  pronk runner --headless --platforms 300 --export out")]
pub(super) struct Runner {
    /// A character's name, or a path
    #[arg(short, long, default_value = "runner")]
    character: String,
    #[command(flatten)]
    place: Place,
    /// The same seed gives the same rooftops
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Run at full speed without a window, and stop at the first fall
    #[arg(long)]
    headless: bool,
    /// How many platforms to cross
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "headless", value_parser = clap::value_parser!(u64).range(1..))]
    platforms: u64,
    /// Write character.yaml, level.yaml and run.tape here
    #[arg(long, value_name = "DIR", requires = "headless")]
    export: Option<PathBuf>,
}

impl Runner {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let mut game = Rooftops::new(self.place.project()?, &self.character, self.place.tick_rate, self.seed, self.headless)?;
        if !self.headless {
            run_window(&mut game)?;
            return Ok(Answer::Yes);
        }
        // Only an export has to remember the run.
        let (mut roofs, mut tape, mut gained) = (Vec::from_iter(game.runner.roof(0)), Tape::default(), 0);
        let spawn = game.runner.level().spawn.unwrap_or_default();
        while game.roof() + 1 < self.platforms
            && game.falls == 0
            && game.tick - gained < PATIENCE * u64::from(self.place.tick_rate)
        {
            let (before, input) = (game.roof(), game.step()?);
            gained = if game.roof() > before { game.tick } else { gained };
            if self.export.is_none() {
                game.recentre()?;
                continue;
            }
            tape.push(input, 1);
            roofs.extend((before + 1..=game.roof()).filter_map(|number| game.runner.roof(number)));
            if roofs.last().is_some_and(|roof| roof.max.x > WORLD_LIMIT) {
                return Err(Error::new(format!("only {} platforms fit in one level", roofs.len() - 1))
                    .help("export fewer")
                    .into());
            }
        }
        let cleared = game.roof() + 1 >= self.platforms;
        writeln!(
            out,
            "{} {} platforms in {} ticks, with {} falls.",
            if cleared { "Crossed" } else { "Stopped after" },
            game.roof() + 1,
            game.tick,
            game.falls
        )?;
        if let Some(folder) = &self.export {
            std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
            let character = Loader::new(&self.place.project()?).portable_character(&self.character)?;
            write_file(&folder.join("character.yaml"), |file| file.write_all(character.as_bytes()))?;
            write_level(&folder.join("level.yaml"), [spawn.x, spawn.y], &roofs)?;
            write_file(&folder.join("run.tape"), |file| {
                writeln!(file, "# Seed {}, at --tick-rate {}\n{tape:#}", self.seed, self.place.tick_rate)
            })?;
        }
        Ok(cleared.into())
    }
}

fn write_level(path: &Path, spawn: [f64; 2], roofs: &[Bounds]) -> Result<(), Error> {
    write_file(path, |file| {
        writeln!(file, "format: 1\nspawn: {spawn:?}\nshapes:")?;
        roofs.iter().try_for_each(|roof| {
            writeln!(file, "  - {{rect: [{}, {}, {}, {}]}}", roof.min.x, roof.min.y, roof.size().x, roof.size().y)
        })?;
        roofs.last().map_or(Ok(()), |last| {
            writeln!(
                file,
                "zones:\n  - {{name: goal, kind: goal, rect: [{}, {}, {}, 32]}}",
                last.min.x,
                last.max.y,
                last.size().x
            )
        })
    })
}
