//! `pronk sim` prints the trace of a run.

use super::arguments::{Common, Inputs};
use super::{Answer, Outcome};
use crate::app::{Files, note};
use crate::sim::Vm;
use crate::tools::Actor;
use crate::tools::Ignored;
use crate::tools::PressWatcher;
use crate::tools::SyncTest;
use crate::tools::write_row;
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
        let setup = self.common.setup()?;
        let Files { stage, cast, .. } = setup.load()?;
        let tape = self.inputs.fitted()?;
        let level = &stage.level;
        let character = &cast.character;
        let mut vm = Vm::new();
        let mut actor = Actor::spawn(&mut vm, &cast, level.at(0), setup.velocity)?;
        // The second run has a Lua state of its own, which shows up anything that a script has hidden in the first.
        let mut sync = SyncTest::new();
        let mut other_vm = Vm::quiet();
        let mut presses = PressWatcher::default();
        let explain = |ignored: Ignored| {
            note(format_args!(
                "tick {}: no jump: {}",
                ignored.tick, ignored.reason
            ))
        };
        for (tick, input) in (0..).zip(tape.inputs()) {
            if !self.last {
                write_row(out, tick, character, &actor, vm.events(), &[])?;
            }
            let before = self.sync_test.then(|| Box::new(actor.state));
            actor.step(&mut vm, &cast, level.at(tick), input)?;
            if self.why {
                presses
                    .watch(tick + 1, character, input, &actor.state, vm.events().log)
                    .into_iter()
                    .for_each(explain);
            }
            if let Some(before) = before
                && !sync.agrees(
                    *before,
                    (tick, input),
                    &actor.state,
                    |state, (tick, input)| {
                        other_vm
                            .tick(character, level.at(tick), state, input)
                            .map(drop)
                    },
                )?
            {
                note(format_args!(
                    "sync test failed: running up to tick {} again gave a different state",
                    tick + 1
                ));
                return Ok(Answer::No);
            }
        }
        write_row(out, tape.ticks(), character, &actor, vm.events(), &[])?;
        presses
            .finish(character, &actor.state)
            .into_iter()
            .for_each(explain);
        Ok(Answer::Yes)
    }
}
