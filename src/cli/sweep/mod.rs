//! `pronk sweep` asks the planner, or runs the scenarios, over spans of values.

mod report;
mod threads;

use super::Outcome;
use super::arguments::Common;
use super::reach::{Limits, record_route};
use super::render::save_png;
use super::test::scenario_files;
use super::waiting::note_intended_character;
use crate::app::{Setup, interruptible, note};
use crate::draw::sweep::{bands_picture, grid_picture};
use crate::error::{Error, shorten};
use crate::tools::sweep::{self, Axis, Band, Criterion, Matchup, Suite, axis_of, every_axis};
use crate::tools::{Format, guard};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Find the values with which the level can be beaten, or the scenarios pass
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pronk sweep \"jump.height=1 tile..6 tiles\" --min-window 4
  pronk sweep things.ledge.dx=-32..32
  pronk sweep
  pronk sweep run.speed --tests
  pronk sweep jump.height run.speed --grid --out map.png")]
pub(super) struct Sweep {
    /// A numeric key of --set, over a span or else its slider's. Every value by default
    #[arg(value_name = "KEY[=LOW..HIGH]")]
    keys: Vec<String>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    limits: Limits,
    /// Call it tight where no route is found whose jumps all have this window
    #[arg(long, value_name = "TICKS", default_value_t = 0)]
    min_window: u64,
    /// Hold every press of any button to --min-window
    #[arg(long)]
    all_presses: bool,
    /// Run the project's scenarios at each value, instead of looking for a route
    #[arg(long, conflicts_with_all = [
        "goal", "without", "avoid", "budget", "min_window", "all_presses", "spawn", "velocity", "record",
    ])]
    tests: bool,
    /// Try two keys together, the first across and the second up
    #[arg(long)]
    grid: bool,
    /// Draw the ranges to a PNG
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write a tape of the win that takes the smallest change, if there is one
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Sweep {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let setup = self.common.setup()?;
        let (matchup, criterion) = self.load(&setup)?;
        criterion.check(&Vec::new())?;
        let axes = self.axes(&criterion, &matchup, &setup.level)?;
        let outputs = [
            (self.record.as_deref(), Format::Tape),
            (self.out.as_deref(), Format::Png),
        ];
        guard(&outputs, &[&matchup.project, &setup.project])?;
        let mut sweep = match (self.grid, <[Axis; 2]>::try_from(axes.clone())) {
            (false, _) => sweep::Sweep::new(criterion, axes),
            (true, Ok(pair)) => sweep::Sweep::grid(criterion, pair),
            (true, Err(_)) => {
                let help = "write `pronk sweep jump.height run.speed --grid --out map.png`";
                return Err(Error::new("`--grid` takes two keys").help(help).into());
            }
        };
        let mut outcome = Ok(false.into());
        interruptible(|| {
            threads::work(&mut sweep, self.limits.threads())?;
            outcome = self.report(&sweep, &setup, &matchup, out);
            Ok(())
        })?;
        outcome
    }

    fn load(&self, setup: &Setup) -> Result<(Matchup, Criterion), Error> {
        let matchup = |project, level| Matchup {
            project,
            character: setup.character.clone(),
            level,
            tick_rate: setup.tick_rate,
            velocity: setup.velocity,
            has_assists: true,
        };
        if !self.tests {
            let (game, _) = setup.open_alone()?;
            note_intended_character(&game, &setup.character);
            let matchup = matchup(game.project().clone(), game.level().clone());
            let question = self.limits.question().min_window(self.min_window);
            let question = question.all_presses(self.all_presses);
            return Ok((
                matchup.clone(),
                Criterion::Reach(matchup.into(), question.into()),
            ));
        }
        // Here the matchup only gives a key its unit and its present value. `--set` may be for others.
        let plain = setup
            .project
            .clone()
            .overridden(&setup.character, Vec::new());
        let level = setup.project.level(&setup.level)?;
        let project = match setup
            .project
            .character(&setup.character, &level, setup.tick_rate)
        {
            Ok(_) => setup.project.clone(),
            Err(_) => plain.clone(),
        };
        let suite = Suite {
            project: plain,
            files: scenario_files(&[], self.common.shared.folder())?,
            character: self.common.character.clone(),
            level: setup.level.clone(),
            tick_rate: setup.tick_rate,
            overrides: self.common.set.set.clone(),
        };
        Ok((matchup(project, level), Criterion::Tests(suite.into())))
    }

    fn axes(
        &self,
        criterion: &Criterion,
        matchup: &Matchup,
        level: &str,
    ) -> Result<Vec<Axis>, Error> {
        if self.keys.is_empty() {
            return every_axis(matchup, level);
        }
        let mut axes: Vec<Axis> = Vec::new();
        for typed in &self.keys {
            let axis = axis_of(typed, criterion, matchup, level)?;
            if self.grid && axes.iter().any(|other| other.value.key == axis.value.key) {
                let message = format!(
                    "`{}` is on both sides of the grid",
                    shorten(&axis.value.key)
                );
                return Err(Error::new(message).help("name two different keys"));
            }
            axes.push(axis);
        }
        Ok(axes)
    }

    fn report(
        &self,
        sweep: &sweep::Sweep,
        setup: &Setup,
        matchup: &Matchup,
        out: &mut impl Write,
    ) -> Outcome {
        let title = match self.tests {
            true => "The project's scenarios".to_owned(),
            false => self.limits.heading(&setup.character, &setup.level),
        };
        let (mut bands, rows) = (sweep.bands(), sweep.rows());
        let mut listed = bands.len();
        if self.keys.is_empty() {
            listed = report::sort_by_nearest_edge(&mut bands);
        }
        if self.json {
            let rows = self.grid.then_some(&rows[..]);
            writeln!(out, "{}", report::as_json(&bands, rows, sweep.is_done()))?;
        } else if self.keys.is_empty() {
            report::describe_all(&title, sweep.present(), bands.split_at(listed), out)?;
        } else {
            report::describe(&bands, &rows, out)?;
        }
        out.flush()?;
        if !sweep.is_done() {
            note(format_args!(
                "note: the sweep was stopped, so this is only what it had found"
            ));
        }

        if let Some(path) = &self.out {
            let picture = match self.grid {
                true => grid_picture(&title, [&bands[0].axis, &bands[1].axis], &rows),
                false if listed == 0 => bands_picture(&title, &bands),
                false => bands_picture(&title, &bands[..listed]),
            };
            save_png(&picture, path)?;
        }
        if let Some(path) = &self.record {
            self.record_nearest_win(&bands, setup, matchup, path)?;
        }
        let all = bands.iter().chain(rows.iter().map(|row| &row.1));
        let mut ranges = all.flat_map(|band| &band.ranges);
        Ok(ranges.any(|range| range.status().is_yes()).into())
    }

    fn record_nearest_win(
        &self,
        bands: &[Band],
        setup: &Setup,
        matchup: &Matchup,
        path: &Path,
    ) -> Result<(), Error> {
        let mut setup = setup.clone();
        let nearest = sweep::nearest_wins(bands).into_iter().next();
        if let Some((band, range)) = nearest {
            setup.project = matchup.project_with(&band.axis.value.changes_to(range.at));
        }
        let route = nearest.and_then(|(_, range)| range.finding.routes.get(0));
        record_route("sweep", setup, &self.limits, route, path)
    }
}
