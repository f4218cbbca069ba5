//! `pronk reach` asks the planner.

use super::Outcome;
use super::arguments::Common;
use super::render::save_png;
use crate::app::note;
use crate::draw::route_picture;
use crate::sim::Tape;
use crate::tools::save::save;
use crate::{Actor, Error, Question, Route, RouteStatus};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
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
    #[arg(long, value_name = "TICKS", default_value_t = Question::DEFAULT_BUDGET)]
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
        let (mut game, player) = setup.open_alone()?;
        let route = self.search(game.actor(player)?)?;
        if let Some(intended) = game.intended_character()
            && !route.arrives()
            && intended != setup.character
        {
            note(format_args!("note: this level is made for `-c {intended}`"));
        }
        let tape: Tape = route.inputs.iter().copied().collect();
        if self.json {
            writeln!(out, "{}", as_json(&route, &tape))?;
        } else {
            describe(&route, &tape, out)?;
        }
        if let Some(path) = &self.record {
            save(
                path,
                format!("# Found by `pronk reach`\n{tape:#}\n").as_bytes(),
            )?;
        }
        if let Some(path) = &self.out {
            save_png(&route_picture(&mut game, player, &route)?, path)?;
        }
        Ok((route.status == RouteStatus::Found).into())
    }

    /// Shows its progress on stderr.
    fn search(&self, actor: Actor) -> Result<Route, Error> {
        let mut question = Question::default()
            .budget(self.budget)
            .min_window(self.min_window);
        if let Some(goal) = &self.goal {
            question = question.goal(goal);
        }
        let bar = ProgressBar::new(self.budget);
        if let Ok(style) =
            ProgressStyle::with_template("{bar:30} {human_pos} ticks simulated, {msg}")
        {
            bar.set_style(style);
        }
        let mut reported = Instant::now();
        let report = |ticks: u64, closest: f64| {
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
        };
        let route = crate::ai::reach(
            actor.character(),
            actor.moment(0),
            actor.state(),
            &question,
            report,
        );
        bar.finish_and_clear();
        route
    }
}

fn as_json(route: &Route, tape: &Tape) -> serde_json::Value {
    let arrives = route.arrives();
    let mut jumps = Vec::new();
    for jump in &route.jumps {
        let [x, y] = jump.position;
        jumps.push(json!({ "tick": jump.tick, "window": jump.window, "x": x, "y": y }));
    }
    let [x, y] = route.closest.position;
    json!({
        "status": route.status,
        "tape": arrives.then(|| tape.to_string()),
        "ticks": arrives.then(|| tape.ticks()),
        "simulated_ticks": route.simulated_ticks,
        "jumps": jumps,
        "closest": {
            "distance": route.closest.distance,
            "x": x,
            "y": y,
            "tape": (!arrives).then(|| tape.to_string()),
        },
    })
}

fn describe(route: &Route, tape: &Tape, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "{route}")?;
    if !route.arrives() {
        return Ok(());
    }
    writeln!(out, "\n{tape}\n")?;
    for jump in &route.jumps {
        let is_tightest = route.jumps.len() > 1 && Some(jump.window) == route.tightest();
        let mark = if is_tightest { "  <- the tightest" } else { "" };
        let [x, y] = jump.position;
        writeln!(
            out,
            "jump on tick {:>5} at {x:>7.1}, {y:>7.1}: a window of {:>3} ticks{mark}",
            jump.tick, jump.window
        )?;
    }
    Ok(())
}
