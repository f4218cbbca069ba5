//! `pronk play` opens the window.

use super::arguments::{Common, Inputs};
use super::{Answer, Outcome};
use crate::app::{self, Outputs, interruptible, run_headless, run_window};
use crate::tools::{Format, guard};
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
        let (mut setup, given) = self.common.setup_for(&self.inputs)?;
        if !self.bot.is_empty() {
            setup.bots = self.bot;
        }
        let (trace, record) = (self.trace.as_deref(), self.record.as_deref());
        let outputs = Outputs::new(trace, record, given.as_ref())?;
        let mut session = app::Play::start(setup, outputs, false)?;
        // The game's files leave out the tape, which `--record` may extend.
        guard(
            &[(trace, Format::Trace), (record, Format::Tape)],
            &[session.live.game.project()],
        )?;
        session.mode.shown.verdict = !self.headless;
        session.mode.tape = given.unwrap_or_default().tape;
        session.mode.ticks_left = self.inputs.ticks.unwrap_or(u64::MAX);
        let run = if self.headless {
            run_headless
        } else {
            run_window
        };
        interruptible(|| run(&mut session))?;
        Ok(Answer::Yes)
    }
}
