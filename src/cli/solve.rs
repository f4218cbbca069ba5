//! `pronk solve` asks the ballistic solver.

use super::Outcome;
use super::arguments::{Common, Loaded, Pair, point};
use crate::ai::Ballistic;
use std::io::Write;

/// Find the time and speed of the full jump to an offset
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pronk solve --to 80,-32 --json")]
pub(super) struct Solve {
    #[command(flatten)]
    common: Common,
    /// The landing point from the jump point, with y up
    #[arg(long, value_name = "DX,DY", value_parser = point, allow_hyphen_values = true)]
    to: Pair,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let loaded = Loaded::new(&self.common.setup()?)?;
        let character = loaded.character.character;
        let target = self.to.resolve(|| Ok(loaded.level.level.tile()))?;
        let leap = Ballistic::of(&character).solve([0.0; 2], target);
        if self.json {
            writeln!(out, "{}", serde_json::json!(leap))?;
            return Ok(leap.reachable.into());
        }
        match leap.time.zip(leap.speed) {
            Some((time, speed)) if leap.reachable => writeln!(
                out,
                "Reachable: {time:.3} s in the air, at {speed:.2} px/s."
            )?,
            Some((time, speed)) => writeln!(
                out,
                "Out of reach: {time:.3} s in the air needs {speed:.2} px/s, and `run.speed` is {:.2} px/s short.",
                leap.speed_short
            )?,
            None => writeln!(
                out,
                "Out of reach: the jump is {:.2} px short of that height.",
                leap.height_short
            )?,
        }
        if let Some(least) = leap.min_impulse {
            writeln!(
                out,
                "At top speed it takes an impulse of {least:.2} px/s, and the character has {:.2}.",
                character.tuning.jump.arc.impulse
            )?;
        }
        Ok(leap.reachable.into())
    }
}
