//! `pronk test` runs scenarios.

use super::arguments::{ProjectFlags, files_under};
use super::{Answer, Outcome};
use crate::ai::{DEFAULT_BUDGET, Question, Simulator, Status, reach};
use crate::app::note;
use crate::error::Error;
use crate::load::{Check, Defaults, Expected, Loader, Scenario};
use crate::sim::Tape;
use crate::sim::Vm;
use crate::tools::Actor;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

/// Run a project's *.test.yaml scenarios
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pronk test\n  pronk test configs/tests/levels.test.yaml")]
pub(super) struct Test {
    /// Scenario files, or folders to look through. The whole project by default
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// For scenarios that name no character
    #[arg(short, long, default_value = "hero")]
    character: String,
    /// For scenarios that name no level
    #[arg(short, long, default_value = "playground")]
    level: String,
    #[command(flatten)]
    place: ProjectFlags,
}

impl Test {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let project = self.place.project()?;
        let within = |folder: &Path| {
            files_under(folder, &|name| {
                name.ends_with(".test.yaml") || name.ends_with(".test.yml")
            })
        };
        let named = self.paths.iter().flat_map(|path| {
            if Path::new(path).is_dir() {
                within(Path::new(path))
            } else {
                vec![path.clone()]
            }
        });
        let files: Vec<String> = if self.paths.is_empty() {
            within(self.place.folder())
        } else {
            named.collect()
        };
        if files.is_empty() {
            return Err(Error::new("there are no `*.test.yaml` files here")
                .help("`pronk new DIR` writes a project with a few, in configs/tests")
                .into());
        }
        let defaults = Defaults {
            character: &self.character,
            level: &self.level,
            tick_rate: self.place.tick_rate,
        };
        let mut scenarios = Vec::new();
        let mut refused = false;
        for loaded in files
            .par_iter()
            .map(|file| Loader::new(&project).scenarios(file, defaults))
            .collect::<Vec<_>>()
        {
            refused |= loaded
                .map(|loaded| scenarios.extend(loaded))
                .inspect_err(|error| note(format_args!("error: {error}")))
                .is_err();
        }
        let mut failed = 0;
        for (scenario, outcome) in scenarios
            .iter()
            .zip(scenarios.par_iter().map(complaints).collect::<Vec<_>>())
        {
            refused |= outcome.is_err();
            let complaints = outcome.unwrap_or_else(|error| vec![error.to_string()]);
            failed += usize::from(!complaints.is_empty());
            writeln!(
                out,
                "{} {}:{}: {}",
                if complaints.is_empty() {
                    "ok  "
                } else {
                    "FAIL"
                },
                scenario.file,
                scenario.line,
                scenario.name
            )?;
            complaints
                .iter()
                .try_for_each(|complaint| writeln!(out, "       {complaint}"))?;
        }
        writeln!(out, "{} passed, {failed} failed", scenarios.len() - failed)?;
        Ok(if refused {
            Answer::Refused
        } else {
            (failed == 0).into()
        })
    }
}

/// Each way in which what happened is not what was expected.
fn complaints(scenario: &Scenario) -> Result<Vec<String>, Error> {
    let character = &scenario.cast.character;
    let level = &scenario.stage.level;
    let (goal, possible, min_window, budget) = match &scenario.check {
        Check::Run { tape, expected } => return run_complaints(scenario, tape, expected),
        Check::Reach {
            goal,
            possible,
            min_window,
            budget,
        } => (
            goal.as_deref(),
            *possible,
            *min_window,
            budget.unwrap_or(DEFAULT_BUDGET),
        ),
    };
    let start = Vm::quiet().spawn_moving(character, level.at(0), scenario.velocity)?;
    let answer = reach(
        &mut Simulator::new(character, level),
        &start,
        Question {
            goal,
            budget,
            min_window,
        },
        |_, _| {},
    )?;
    let summary = answer.summary(character.tuning.rate);
    let tight = answer.jumps.iter().filter(|jump| jump.window < min_window).map(|jump| {
        let place = format!("on tick {} at {:.1}, {:.1}", jump.tick, jump.position.x, jump.position.y);
        format!(
            "expected no jump tighter than {min_window} ticks, but the easiest route found has one of {} {place}",
            jump.window
        )
    });
    Ok(match (answer.status, possible) {
        (Status::Found | Status::Tight, true) => tight.collect(),
        (Status::Found, false) => vec![
            format!("expected no route. {summary}"),
            format!("its input: {}", answer.tape),
        ],
        (Status::Tight | Status::Exhausted, false) => Vec::new(),
        _ => vec![format!(
            "expected {}. {summary}",
            if possible { "a route" } else { "no route" }
        )],
    })
}

fn run_complaints(
    Scenario {
        cast,
        stage,
        velocity,
        ..
    }: &Scenario,
    tape: &Tape,
    expected: &[Expected],
) -> Result<Vec<String>, Error> {
    let mut vm = Vm::new();
    let mut actor = Actor::spawn(&mut vm, cast, stage.level.at(0), *velocity)?;
    let mut peak = f64::NEG_INFINITY;
    let mut ticks_of = BTreeMap::<String, (u64, Vec<u64>)>::new();
    for (tick, input) in (0..).zip(tape.inputs().map(Some).chain([None])) {
        peak = peak.max(vm.events().log.apex.map_or(
            actor.state.body.position.y - actor.state.body.tuck,
            |(height, _)| height,
        ));
        for event in vm.events().iter() {
            let (count, first_ticks) = ticks_of.entry(event.name.to_owned()).or_default();
            *count += 1;
            first_ticks.extend((*count <= 12).then_some(tick));
        }
        input
            .map(|input| actor.step(&mut vm, cast, stage.level.at(tick), input))
            .transpose()?;
    }
    let state = &actor.state;
    let anim = vm.events().clip().unwrap_or(actor.animator.phase.name());
    let [x, y] = state.position();
    let [vx, vy] = state.velocity();
    let measures = BTreeMap::from([
        ("x", x),
        ("y", y),
        ("vx", vx),
        ("vy", vy),
        ("height", state.height()),
        ("peak", peak),
    ]);
    let complaint = |expected: &Expected| match expected {
        Expected::Measure(name, range) => range.complaint(name, *measures.get(name.as_str())?),
        Expected::Grounded(wanted) => (state.grounded() != *wanted).then(|| {
            format!(
                "expected grounded to be {wanted}, but it was {} at {x}, {y}",
                !wanted
            )
        }),
        Expected::Anim(wanted) => {
            (anim != wanted).then(|| format!("expected anim to be {wanted}, but it was {anim}"))
        }
        Expected::Events(name, range) => {
            let (count, ticks) = ticks_of.get(name).cloned().unwrap_or_default();
            range
                .complaint(&format!("the number of `{name}` events"), count as f64)
                .map(|complaint| {
                    if count > 0 {
                        format!("{complaint}, on ticks {ticks:?}")
                    } else {
                        complaint
                    }
                })
        }
        Expected::State {
            script,
            name,
            range,
        } => range.complaint(
            &format!("{script}.{name}"),
            state.script_value(&cast.character, script, name)?,
        ),
    };
    Ok(expected.iter().filter_map(complaint).collect())
}
