//! `pronk sim` prints the trace of a run.

use super::arguments::{Common, Inputs, Loaded};
use super::{Answer, Outcome};
use crate::app::note;
use crate::error::Error;
use crate::game::{IgnoredPress, PressWatcher};
use crate::load::Loader;
use crate::sim::{Vm, World};
use crate::tools::{Animated, Recording, SyncTest, write_row};
use std::io::Write;

/// Run an input at full speed and print the trace
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pronk sim --input '10; 20 right jump; 30'\n  pronk sim --tape run.tape --last --why"
)]
pub(super) struct Sim {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    inputs: Inputs,
    /// Print only the last row
    #[arg(long)]
    last: bool,
    /// Roll back and simulate again at every tick, and fail on a difference
    #[arg(long)]
    sync_test: bool,
    /// Say on stderr why each ignored jump press did nothing
    #[arg(long)]
    why: bool,
}

impl Sim {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let (setup, given) = self.common.setup_for(&self.inputs)?;
        let loaded = Loaded::new(&setup)?;
        let Recording {
            tape, mut replay, ..
        } = self.inputs.fitted(given)?;
        let level = &loaded.level.level;
        let character = &loaded.character.character;
        let mut loader = Loader::new(&setup.project);
        let cast = loader.cast(level, character.tick_rate())?;
        for warning in loader.warnings {
            note(format_args!("warning: {warning}"));
        }
        let mut run = Animated::spawn(&loaded.character, level, &cast, setup.velocity.into())?;
        let mut presses = PressWatcher::default();
        let mut sync = SyncTest::new();
        // The second run has a Lua state of its own, which shows up anything that a script has
        // hidden in the first.
        let mut other_vm = Vm::quiet();
        let (stage, mut other_world) = (run.stage, run.world.clone());
        let mut run_again = |words: &mut Vec<u64>, input| {
            other_world.unpack(words);
            other_world.tick(&mut other_vm, stage, input)?;
            *words = packed(&other_world);
            Ok::<(), Error>(())
        };

        for (tick, input) in (0..).zip(tape.inputs()) {
            if !self.last {
                write_row(out, run.row())?;
            }
            let before = self.sync_test.then(|| packed(&run.world));
            run.step(input)?;
            if let Some(warning) = replay.watch(run.world.tick, run.state().position()) {
                note(format_args!("warning: {warning}"));
            }
            if self.why {
                explain(presses.watch(tick + 1, character, input, run.state(), run.events().log));
            }
            if let Some(before) = before
                && !sync.agrees(before, input, &packed(&run.world), &mut run_again)?
            {
                note(format_args!(
                    "sync test failed: running up to tick {} again gave a different state",
                    tick + 1
                ));
                return Ok(Answer::No);
            }
        }
        write_row(out, run.row())?;
        explain(presses.finish(character, run.state()));
        Ok(Answer::Yes)
    }
}

fn packed(world: &World) -> Vec<u64> {
    let mut words = Vec::new();
    world.pack(&mut words);
    words
}

fn explain(ignored: Option<IgnoredPress>) {
    if let Some(press) = ignored {
        note(format_args!("tick {}: no jump: {press}", press.tick()));
    }
}
