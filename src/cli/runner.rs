//! `pronk runner` is the endless runner.

use super::arguments::{ProjectFlags, SetFlags};
use super::{Answer, Outcome};
use crate::app::{self, cross, run_window};
use crate::load::Loader;
use std::io::Write;
use std::path::PathBuf;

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
    shared: ProjectFlags,
    #[command(flatten)]
    set: SetFlags,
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
    #[arg(
        long,
        value_name = "DIR",
        requires = "headless",
        conflicts_with = "set"
    )]
    export: Option<PathBuf>,
}

impl Runner {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let project = self.set.apply(self.shared.project()?, &self.character);
        let rate = self.shared.tick_rate();
        let mut session = app::Runner::start(
            project.clone(),
            &self.character,
            rate,
            self.seed,
            self.headless,
        )?;
        if !self.headless {
            run_window(&mut session)?;
            return Ok(Answer::Yes);
        }

        let crossing = cross(&mut session, self.platforms, self.export.is_some())?;
        let has_crossed = crossing.platforms >= self.platforms;
        let verdict = if has_crossed {
            "Crossed"
        } else {
            "Stopped after"
        };
        writeln!(
            out,
            "{verdict} {} platforms in {} ticks, with {} falls.",
            crossing.platforms, crossing.ticks, crossing.falls
        )?;
        if let Some(folder) = &self.export
            && let Some(run) = &crossing.run
        {
            let character = Loader::new(&project).portable_character(&self.character)?;
            run.export(folder, character, self.seed, rate)?;
        }
        Ok(has_crossed.into())
    }
}
