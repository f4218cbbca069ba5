//! `pronk reach` asks the planner.

use super::Outcome;
use super::arguments::Common;
use crate::ai::legacy::{self as ai, DEFAULT_BUDGET, Question, Simulator, Status};
use crate::app::{Files, note};
use crate::draw::{Still, marks, palette, still, write_png};
use crate::error::Error;
use crate::sim::Vm;
use crate::tools::save::{cannot_write, save};
use crate::world::{Bounds, Vector};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How often a long search reports where there is no terminal to draw a bar on.
const REPORT_EVERY: Duration = Duration::from_secs(3);

/// Find inputs that reach a goal, and say how tight each jump is
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pronk reach -c racer -l skatepark --out route.png\n  pronk reach --record route.tape && pronk play --tape route.tape"
)]
pub(super) struct Reach {
    #[command(flatten)]
    common: Common,
    /// The zone to reach. Any goal by default
    #[arg(long, value_name = "NAME")]
    goal: Option<String>,
    /// Give up after simulating this many ticks
    #[arg(long, value_name = "TICKS", default_value_t = DEFAULT_BUDGET)]
    budget: u64,
    /// Look for a route with no jump tighter than this, and fail if there are only tighter ones
    #[arg(long, value_name = "TICKS", default_value_t = 0)]
    min_window: u64,
    /// Draw the route, or else the area reached, to a PNG
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write the route, or else the closest approach, to a tape
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Reach {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let setup = self.common.setup()?;
        let files = setup.load()?;
        let character = &files.cast.character;
        let level = &files.stage.level;
        let start = Vm::quiet().spawn_moving(character, level.at(0), setup.velocity)?;
        let bar = ProgressBar::new(self.budget);
        let mut reported = Instant::now();
        bar.set_style(
            ProgressStyle::with_template("{bar:30} {human_pos} ticks simulated, {msg}")
                .unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        let question = Question {
            goal: self.goal.as_deref(),
            budget: self.budget,
            min_window: self.min_window,
        };
        let answer = ai::reach(
            &mut Simulator::new(character, level),
            &start,
            question,
            |ticks, closest| {
                let message = if closest.is_finite() {
                    format!("{closest:.0} px from the goal")
                } else {
                    "surveying".to_owned()
                };
                if !std::io::stderr().is_terminal() && reported.elapsed() > REPORT_EVERY {
                    note(format_args!(
                        "searching: {ticks} of {} ticks simulated, {message}",
                        self.budget
                    ));
                    reported = Instant::now();
                }
                bar.set_position(ticks);
                bar.set_message(message);
            },
        );
        bar.finish_and_clear();
        let answer = answer?;
        let found = answer.has_route();
        if let Some(intended) = files
            .stage
            .intended_character()
            .filter(|name| !found && *name != setup.character)
        {
            note(format_args!("note: this level is made for `-c {intended}`"));
        }
        if self.json {
            let (distance, Vector { x, y }) = answer.closest;
            let json = serde_json::json!({
                "status": answer.status,
                "tape": found.then(|| answer.tape.to_string()),
                "ticks": found.then(|| answer.tape.ticks()),
                "simulated_ticks": answer.simulated_ticks,
                "jumps": answer.jumps,
                "closest": { "distance": distance, "x": x, "y": y, "tape": (!found).then(|| answer.tape.to_string()) },
            });
            writeln!(out, "{json}")?;
        } else {
            describe(&answer, character.tuning.rate, out)?;
        }
        if let Some(path) = &self.record {
            save(
                path,
                format!("# Found by `pronk reach`\n{:#}\n", answer.tape).as_bytes(),
            )?;
        }
        self.out
            .map(|path| draw(&answer, &files, setup.velocity, &path))
            .transpose()?;
        Ok((answer.status == Status::Found).into())
    }
}

fn describe(answer: &ai::Reach, rate: f64, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "{}", answer.summary(rate))?;
    if !answer.has_route() {
        return Ok(());
    }
    writeln!(out, "\n{}\n", answer.tape)?;

    for jump in &answer.jumps {
        let mark = if jump.window == answer.tightest() && answer.jumps.len() > 1 {
            "  <- the tightest"
        } else {
            ""
        };
        writeln!(
            out,
            "jump on tick {:>5} at {:>7.1}, {:>7.1}: a window of {:>3} ticks{mark}",
            jump.tick, jump.position.x, jump.position.y, jump.window
        )?;
    }
    Ok(())
}

fn draw(
    answer: &ai::Reach,
    Files { cast, stage, .. }: &Files,
    velocity: Vector,
    path: &Path,
) -> Result<(), Error> {
    let goals = stage.level.geometry.zones.areas.iter().filter(|(_, zone)| {
        stage.level.geometry.zones.named[*zone as usize].kind == crate::world::ZoneKind::Goal
    });
    let reached = if answer.has_route() {
        &[][..]
    } else {
        &answer.reached
    };
    let including = goals.fold(Bounds::around(reached.iter().copied()), |all, (area, _)| {
        all.union(area.grown(32.0))
    });
    let (mut canvas, view) = still(Still {
        cast,
        level: &stage.level,
        signs: &[],
        tape: &answer.tape,
        velocity,
        including,
    })?;
    for &point in reached {
        canvas.disc(view.to_screen(point), 2.3, palette::COOL, 0.8);
    }
    for jump in &answer.jumps {
        let [x, y] = view.to_screen(jump.position);
        marks::label(
            &mut canvas,
            [x, y + 18],
            &format!("{} ticks", jump.window),
            if jump.window <= 3 {
                palette::ERROR
            } else {
                palette::GOOD
            },
        );
    }
    if !answer.has_route() {
        let above =
            view.to_screen(answer.closest.1 + Vector::UP * (2.0 * cast.character.tuning.height));
        marks::label(
            &mut canvas,
            above,
            &format!("{:.0} px short", answer.closest.0),
            palette::ERROR,
        );
    }
    let mut bytes = Vec::new();
    write_png(&canvas, &mut bytes).map_err(|error| cannot_write(path, &error))?;
    save(path, &bytes)
}
