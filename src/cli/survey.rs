//! `pronk survey` asks the planner about a whole level.

use super::Outcome;
use super::arguments::Common;
use super::reach::Limits;
use super::render::save_png;
use super::waiting::{note_intended_character, wait_for};
use crate::draw::survey_picture;
use crate::sim::Tape;
use crate::tools::{Format, guard};
use crate::{Stretch, SurveyStatus, Trap};

use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

/// The text lists at most this many stretches that were not reached.
const MOST_LISTED: usize = 8;

/// Explore a whole level: what can be reached, and where a player can get stuck
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pronk survey --out map.png\n  pronk survey -c acrobat -l gym --gates"
)]
pub(super) struct Survey {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    limits: Limits,
    /// Also try the level without each of the character's scripts, to see which it needs
    #[arg(long)]
    gates: bool,
    /// Draw the whole level, coloured by the findings, to a PNG
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Survey {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let setup = self.common.setup()?;
        let (game, player) = setup.open_alone()?;
        guard(&[(self.out.as_deref(), Format::Png)], &[game.project()])?;
        let inquiry = game.start_survey(player, &self.limits.question().gates(self.gates))?;
        note_intended_character(&game, &setup.character);
        let survey = wait_for(inquiry)?;

        let heading = self.limits.heading(&setup.character, &setup.level);
        if self.json {
            writeln!(out, "{}", self.as_json(&survey, &setup.character))?;
        } else {
            writeln!(out, "{heading}:")?;
            describe(&survey, out)?;
        }
        if let Some(path) = &self.out {
            save_png(&survey_picture(&game, player, &survey, &heading)?, path)?;
        }
        Ok((survey.status == SurveyStatus::Sound).into())
    }

    fn as_json(&self, survey: &crate::Survey, character: &str) -> serde_json::Value {
        let mut surfaces = Vec::new();
        for stretch in &survey.surfaces {
            let [from, to] = ends(stretch);
            surfaces.push(json!({ "from": from, "to": to, "reached": stretch.reached, "ceiling": stretch.is_ceiling }));
        }
        let mut traps = Vec::new();
        for trap in &survey.traps {
            let [x, y] = trap.position;
            traps.push(json!({ "x": x, "y": y, "tape": tape_of(trap).to_string(), "switched": trap.switched }));
        }
        let mut answer = json!({
            "status": survey.status,
            "character": character,
            "simulated_ticks": survey.simulated_ticks,
            "out_of_memory": survey.ran_out_of_memory,
            "surfaces": surfaces,
            "zones": survey.zones,
            "traps": traps,
        });
        if self.gates {
            answer["needs"] = json!(survey.gates.as_ref().map(|gates| &gates.needs));
            answer["spare"] = json!(survey.gates.as_ref().map(|gates| &gates.spare));
        }
        answer
    }
}

fn ends(stretch: &Stretch) -> [[f64; 2]; 2] {
    [stretch.points[0], stretch.points[stretch.points.len() - 1]]
}

fn tape_of(trap: &Trap) -> Tape {
    trap.inputs.iter().copied().collect()
}

fn describe(survey: &crate::Survey, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "{survey}\n")?;
    // Most ceilings are not meant to be walked on.
    let listed = survey
        .surfaces
        .iter()
        .filter(|stretch| stretch.reached || !stretch.is_ceiling);
    let count = listed.clone().count();
    let missed: Vec<&Stretch> = listed.filter(|stretch| !stretch.reached).collect();
    writeln!(
        out,
        "Reached {} of {count} stretches of ground.",
        count - missed.len()
    )?;
    for stretch in missed.iter().take(MOST_LISTED) {
        let [[left, left_y], [right, right_y]] = ends(stretch);

        writeln!(
            out,
            "  not from {left:.0}, {left_y:.0} to {right:.0}, {right_y:.0}"
        )?;
    }
    if missed.len() > MOST_LISTED {
        writeln!(
            out,
            "  and {} more, which --json lists and --out draws",
            missed.len() - MOST_LISTED
        )?;
    }
    for (label, wanted) in [("Touched", true), ("Never touched", false)] {
        let zones = survey
            .zones
            .iter()
            .filter(|&(_, &touched)| touched == wanted);
        let names: Vec<&str> = zones.map(|(name, _)| name.as_str()).collect();
        if !names.is_empty() {
            writeln!(out, "{label}: {}", names.join(", "))?;
        }
    }
    if let Some(gates) = &survey.gates {
        for (label, names) in [
            ("Needs", &gates.needs),
            ("Can do without, one at a time", &gates.spare),
        ] {
            let list = if names.is_empty() {
                "none".to_owned()
            } else {
                names.join(", ")
            };
            writeln!(out, "{label}: {list}")?;
        }
    }
    for (number, trap) in (1..).zip(&survey.traps) {
        let [x, y] = trap.position;
        write!(out, "\nTrap {number} at {x:.1}, {y:.1}")?;
        let mut switched = trap.switched.clone();
        switched.dedup();
        if !switched.is_empty() {
            write!(out, ", with `{}` switched", switched.join("` and `"))?;
        }
        writeln!(out, ":\n{}", tape_of(trap))?;
    }
    Ok(())
}
