//! `pronk runner` is the endless runner.

use super::arguments::ProjectFlags;
use super::{Answer, Outcome};
use crate::app::{Rooftops, run_window};
use crate::error::Error;
use crate::load::Loader;
use crate::sim::Tape;
use crate::tools::save::{cannot_write, save};
use crate::world::Bounds;
use crate::world::tolerance::WORLD_LIMIT;
use std::io::Write;
use std::path::PathBuf;

/// Seconds. A runner that gains no roof in this long is stuck.
const PATIENCE: u64 = 60;

/// Watch the AI run across endless rooftops, or take over
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pronk runner --seed 7\n  pronk runner --headless --platforms 300 --export out"
)]
pub(super) struct Runner {
    /// A character's name, or a path
    #[arg(short, long, default_value = "runner")]
    character: String,
    #[command(flatten)]
    place: ProjectFlags,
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
        let mut game = Rooftops::new(
            self.place.project()?,
            &self.character,
            self.place.tick_rate,
            self.seed,
            self.headless,
        )?;
        if !self.headless {
            run_window(&mut game)?;
            return Ok(Answer::Yes);
        }
        // Only an export has to remember the run.
        let mut roofs = Vec::from_iter(game.runner.roof(0));
        let mut tape = Tape::default();
        let mut gained = 0;
        let spawn = game.runner.level().spawn.unwrap_or_default();
        while game.roof() + 1 < self.platforms
            && game.falls == 0
            && game.tick - gained < PATIENCE * u64::from(self.place.tick_rate)
        {
            let before = game.roof();
            let input = game.step()?;
            gained = if game.roof() > before {
                game.tick
            } else {
                gained
            };
            if self.export.is_none() {
                game.recentre()?;
                continue;
            }
            tape.push(input, 1);
            roofs.extend((before + 1..=game.roof()).filter_map(|number| game.runner.roof(number)));
            if roofs.last().is_some_and(|roof| roof.max.x > WORLD_LIMIT) {
                return Err(Error::new(format!(
                    "only {} platforms fit in one level",
                    roofs.len() - 1
                ))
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
            let character =
                Loader::new(&self.place.project()?).portable_character(&self.character)?;
            let level = level_text([spawn.x, spawn.y], &roofs);
            let run = format!(
                "# Seed {}, at --tick-rate {}\n{tape:#}\n",
                self.seed, self.place.tick_rate
            );
            for (name, text) in [
                ("character.yaml", character),
                ("level.yaml", level),
                ("run.tape", run),
            ] {
                save(&folder.join(name), text.as_bytes())?;
            }
        }
        Ok(cleared.into())
    }
}

fn level_text(spawn: [f64; 2], roofs: &[Bounds]) -> String {
    let mut text = format!("format: 1\nspawn: {spawn:?}\nshapes:\n");
    for roof in roofs {
        text += &format!(
            "  - {{rect: [{}, {}, {}, {}]}}\n",
            roof.min.x,
            roof.min.y,
            roof.size().x,
            roof.size().y
        );
    }
    if let Some(last) = roofs.last() {
        let rect = format!("[{}, {}, {}, 32]", last.min.x, last.max.y, last.size().x);
        text += &format!("zones:\n  - {{name: goal, kind: goal, rect: {rect}}}\n");
    }
    text
}
