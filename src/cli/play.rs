//! `pronk play` opens the window.

use super::arguments::{Common, Inputs, cannot_write};
use super::{Answer, Outcome};
use crate::app::{Outputs, Session, Setup, run_headless, run_window};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

/// Open the window, and reload files as they are saved
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pronk play -c racer -l skatepark\n  pronk play --bot chaser --record run.tape\n  pronk play --tape run.tape"
)]
pub(super) struct Play {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    inputs: Inputs,
    /// Write what is played to a tape
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write each row of the trace as it happens (`-` for stdout)
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Run the same real-time loop without a window
    #[arg(long)]
    headless: bool,
    /// Add a bot. This may be given more than once
    #[arg(long, value_name = "NAME")]
    bot: Vec<String>,
}

impl Play {
    pub fn run(self) -> Outcome {
        let (setup, tape) = (Setup { bots: self.bot, ..self.common.setup()? }, self.inputs.given()?);
        let trace: Option<Box<dyn Write>> = match self.trace {
            Some(path) if path.as_os_str() == "-" => Some(Box::new(BufWriter::new(io::stdout()))),
            Some(path) => Some(Box::new(BufWriter::new(File::create(&path).map_err(|error| cannot_write(&path, &error))?))),
            None => None,
        };
        let mut session = Session::new(setup, Outputs::new(trace, self.record), false)?;
        (session.tape, session.ticks_left) = (tape.unwrap_or_default(), self.inputs.ticks.unwrap_or(u64::MAX));
        let played = if self.headless { run_headless(&mut session) } else { run_window(&mut session) };
        // A session that never began must not wipe an earlier recording.
        let saved = if played.is_ok() || session.has_begun() { session.save() } else { Ok(()) };
        played.and(saved)?;
        Ok(Answer::Yes)
    }
}
