//! `pronk reach` asks the planner for a route.

use super::Outcome;
use super::arguments::Common;
use super::render::save_png;
use super::waiting::{note_intended_character, wait_for};
use crate::app::{Setup, note};
use crate::draw::route_picture;
use crate::sim::Tape;
use crate::tools::save::save;
use crate::tools::{Format, Trail, follow, guard};
use crate::{Error, Question, Route, RouteStatus};

use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Find inputs that reach a goal, and say how tight each press is
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pronk reach -c racer -l skatepark --out route.png\n  pronk reach -c acrobat -l gym --without dash\n  pronk reach --record route.tape && pronk play --tape route.tape"
)]
pub(super) struct Reach {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    limits: Limits,
    /// Look for a route with no jump tighter than this, and fail if there are only tighter ones
    #[arg(long, value_name = "TICKS", default_value_t = 0)]
    min_window: u64,
    /// Hold every press of any button to --min-window
    #[arg(long)]
    all_presses: bool,
    /// Draw the route, or else the area reached, to a PNG
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write the route to a tape, if there is one
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The flags that `survey` has too.
#[derive(clap::Args)]
pub(super) struct Limits {
    /// The zone to reach. Any goal by default
    #[arg(long, value_name = "NAME")]
    goal: Option<String>,
    /// Go without this script. It may be repeated
    #[arg(long, value_name = "SCRIPT")]
    without: Vec<String>,
    /// Never touch this zone. It may be repeated
    #[arg(long, value_name = "ZONE")]
    avoid: Vec<String>,
    /// Give up after simulating this many ticks.
    /// More than the default also tries harder before saying no
    #[arg(long, value_name = "TICKS", default_value_t = Question::DEFAULT_BUDGET)]
    budget: u64,
    /// How many threads to use. The answer is the same at any count [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
}

impl Limits {
    pub fn question(&self) -> Question {
        let mut question = Question::default()
            .at_spawn(true)
            .budget(self.budget)
            .threads(self.threads());
        if let Some(goal) = &self.goal {
            question = question.goal(goal);
        }
        for script in &self.without {
            question = question.without(script);
        }
        for zone in &self.avoid {
            question = question.avoid(zone);
        }
        question
    }

    pub fn threads(&self) -> usize {
        self.threads.map_or_else(crate::tools::cores, usize::from)
    }

    /// Whom and what an answer is about, as a line of text.
    pub fn heading(&self, character: &str, level: &str) -> String {
        let mut heading = format!("`{character}` in `{level}`");
        for (words, names) in [("without", &self.without), ("avoiding", &self.avoid)] {
            if !names.is_empty() {
                heading += &format!(", {words} `{}`", names.join("` and `"));
            }
        }
        heading
    }
}

impl Reach {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let setup = self.common.setup()?;
        let (mut game, player) = setup.open_alone()?;
        let outputs = [
            (self.record.as_deref(), Format::Tape),
            (self.out.as_deref(), Format::Png),
        ];
        guard(&outputs, &[game.project()])?;
        let question = self
            .limits
            .question()
            .min_window(self.min_window)
            .all_presses(self.all_presses);
        let inquiry = game.start_route_search(player, &question)?;
        note_intended_character(&game, &setup.character);
        let route = wait_for(inquiry)?;

        let tape: Tape = route.inputs.iter().copied().collect();
        if self.json {
            writeln!(out, "{}", as_json(&route, &tape, &setup.character))?;
        } else {
            writeln!(
                out,
                "{}:",
                self.limits.heading(&setup.character, &setup.level)
            )?;
            describe(&route, &tape, out)?;
        }
        if let Some(path) = &self.record {
            record_route("reach", setup, &self.limits, Some(&route), path)?;
        }
        if let Some(path) = &self.out {
            game.leave_out(player, &self.limits.without)?;
            save_png(&route_picture(&mut game, player, &route)?, path)?;
        }
        Ok((route.status == RouteStatus::Found).into())
    }
}

/// Writes a tape that `command` has found, if the route arrives.
pub(super) fn record_route(
    command: &str,
    setup: Setup,
    limits: &Limits,
    route: Option<&Route>,
    path: &Path,
) -> Result<(), Error> {
    let Some(route) = route.filter(|route| route.arrives()) else {
        let path = path.display();
        note(format_args!(
            "note: there is no route, so nothing is written to `{path}`"
        ));
        return Ok(());
    };
    let without = limits.without.clone();
    let setup = Setup { without, ..setup };
    let mut game = setup.open_level()?;
    let player = setup.add_player(&mut game)?;
    let tape: Tape = route.inputs.iter().copied().collect();
    let mut trail = Trail::default();
    follow(&mut game, player, &tape, |tick, at| trail.end_at(tick, at))?;
    let (heading, trail) = (setup.tape_heading(), trail.lines(tape.ticks()));
    let text = format!("# Found by `pronk {command}`\n{heading}\n{tape:#}\n{trail}");
    save(path, text.as_bytes())
}

fn as_json(route: &Route, tape: &Tape, character: &str) -> serde_json::Value {
    let arrives = route.arrives();
    let mut jumps = Vec::new();
    for jump in &route.jumps {
        let [x, y] = jump.position;
        jumps.push(json!({ "tick": jump.tick, "window": jump.window, "x": x, "y": y }));
    }
    let mut presses = Vec::new();
    for press in &route.presses {
        let [x, y] = press.position;
        presses.push(json!({ "button": press.button.name(), "tick": press.tick, "window": press.window, "x": x, "y": y }));
    }
    let [x, y] = route.closest.position;
    json!({
        "status": route.status,
        "character": character,
        "tape": arrives.then(|| tape.to_string()),
        "ticks": arrives.then(|| tape.ticks()),
        "deaths": route.deaths,
        "simulated_ticks": route.simulated_ticks,
        "jumps": jumps,
        "presses": presses,
        "miss": route.miss.map(|miss| json!({ "x": miss.position[0], "y": miss.position[1], "short": miss.short })),
        "out_of_memory": route.ran_out_of_memory,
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
    let tightest = route.presses.iter().map(|press| press.window).min();
    for press in &route.presses {
        let is_tightest = route.presses.len() > 1 && Some(press.window) == tightest;
        let mark = if is_tightest { "  <- the tightest" } else { "" };
        let [x, y] = press.position;
        writeln!(
            out,
            "{:>7} on tick {:>5} at {x:>7.1}, {y:>7.1}: a window of {:>3} ticks{mark}",
            press.button.name(),
            press.tick,
            press.window
        )?;
    }
    Ok(())
}
