//! `pronk measure` prints a character's sheet.

use super::arguments::{Common, Loaded};
use super::{Answer, Outcome};
use crate::tools::{Numbers, Paste, measure};
use std::io::Write;

/// Measure a character's jump by running it on flat ground
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pronk measure -c like_celeste\n  pronk measure --tick-rate 30 --json"
)]
pub(super) struct Measure {
    #[command(flatten)]
    common: Common,
    /// Print JSON, in px and seconds
    #[arg(long)]
    json: bool,
}

impl Measure {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let Loaded { level, character } = Loaded::new(&self.common.setup()?)?;
        let sheet = measure(&character.character)?;
        let tile = level.level.tile();
        let tuning = &character.character.tuning;
        let paste = Paste::new(&sheet, tuning);
        if self.json {
            let mut json = serde_json::json!(sheet);
            json["paste"] = serde_json::json!(paste);
            writeln!(out, "{json}")?;
            return Ok(Answer::Yes);
        }
        let never = || "it never comes down".to_owned();
        let scaled = |value: f64, per: &str| {
            format!(
                "{value:>9.2} {:<7}{:>8.2} tiles{per}",
                format!("px{per}"),
                value / tile
            )
        };
        let time =
            |seconds: f64| format!("{seconds:>9.3} s      {:>8.1} ticks", seconds * tuning.rate);
        let rows = [
            ("Height, held", scaled(sheet.height, "")),
            ("Height, tapped", scaled(sheet.min_height, "")),
            ("Height, running", scaled(sheet.running_height, "")),
            ("Time to the apex", time(sheet.duration)),
            (
                "Time in the air, held",
                sheet.airtime.map_or_else(never, time),
            ),
            (
                "Time in the air, tapped",
                sheet.min_airtime.map_or_else(never, time),
            ),
            (
                if sheet.has_top_speed {
                    "Top speed"
                } else {
                    "Speed after a run-up"
                },
                scaled(sheet.run_speed, "/s"),
            ),
            (
                "Running distance",
                sheet
                    .distance
                    .map_or_else(never, |distance| scaled(distance, "")),
            ),
            (
                "Widest gap",
                sheet.widest_gap.map_or_else(never, |gap| scaled(gap, "")),
            ),
            ("Impulse", scaled(sheet.impulse, "/s")),
            ("Gravity, rising", scaled(sheet.gravity, "/s^2")),
            ("Gravity, falling", scaled(sheet.fall_gravity, "/s^2")),
        ];
        writeln!(
            out,
            "{} at {} ticks a second, with tiles of {tile} px\n",
            character.name, tuning.rate
        )?;
        for (name, value) in rows {
            writeln!(out, "{name:<24}{value}")?;
        }
        writeln!(
            out,
            "\nOne press of jump, with the scripts running. The gap counts the body's width and coyote time."
        )?;
        writeln!(
            out,
            "The impulse and gravity give a jump of {:.2} px under the `{}` integrator, with the same hold and apex hang.",
            tuning.jump.height,
            tuning.jump.arc.integrator.name()
        )?;
        write_paste(out, paste)?;
        Ok(Answer::Yes)
    }
}

fn write_paste(out: &mut impl Write, paste: Paste) -> std::io::Result<()> {
    writeln!(
        out,
        "\nTo paste into a bare loop at this tick rate, in px and seconds:\n"
    )?;
    writeln!(
        out,
        "{:<14}{:>11}{:>11}{:>14}{:>15}   The usual loop of",
        "", "impulse", "gravity", "fall_gravity", "release_speed"
    )?;
    for (order, numbers, engines) in [
        (
            "move_first",
            paste.move_first,
            "Godot's CharacterBody2D template",
        ),
        (
            "gravity_first",
            paste.gravity_first,
            "Box2D, and Unity's CharacterController example",
        ),
    ] {
        let Some(Numbers {
            impulse,
            gravity,
            fall_gravity,
            release_speed,
        }) = numbers
        else {
            writeln!(out, "{order:<14}no parabola is like this jump")?;
            continue;
        };
        let release = release_speed.map_or("none".to_owned(), |speed| format!("{speed:.2}"));
        writeln!(
            out,
            "{order:<14}{impulse:>11.2}{gravity:>11.2}{fall_gravity:>14.2}{release:>15}   {engines}"
        )?;
    }
    writeln!(
        out,
        "\nA loop is `move_first` if the jump's first move is at the full impulse. Letting go caps the rise at `release_speed`."
    )
}
