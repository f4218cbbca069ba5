//! `pronk render` with many tapes plays all their runs of one level.

use super::arguments::{Common, DEFAULT_LEVEL, Inputs};
use crate::app::note;
use crate::draw::{Canvas, Overview};
use crate::error::Error;
use crate::tools::{Format, Recording, guard};
use std::collections::BTreeMap;
use std::path::Path;

/// The level is the one that was asked for, or else the first that was played.
/// `fit` gives a run its length, at a tick rate.
pub(super) fn overview(
    common: &Common,
    inputs: &Inputs,
    out: &Path,
    fit: impl Fn(Recording, u32) -> Result<Recording, Error>,
) -> Result<Canvas, Error> {
    let project = common.shared.project()?;
    let mut runs = Vec::new();
    for (tape, path) in inputs.tape.iter().enumerate() {
        runs.extend(
            inputs
                .runs_of(&project, path)?
                .into_iter()
                .map(|run| (tape, run)),
        );
    }
    let played = |(_, run): &(usize, Recording)| run.conditions.level.clone();
    let level = common
        .level
        .first()
        .cloned()
        .or_else(|| runs.iter().find_map(played));
    let level = level.unwrap_or_else(|| DEFAULT_LEVEL.to_owned());

    // A level that no run names is tried with them all, as with one tape.
    let is_it = |name: &str| Path::new(name).file_stem() == Path::new(&level).file_stem();
    if runs.iter().filter_map(played).any(|name| is_it(&name)) {
        let mut others = BTreeMap::<String, usize>::new();
        runs.retain(|run| match played(run).filter(|name| !is_it(name)) {
            Some(name) => {
                *others.entry(name).or_default() += 1;
                false
            }
            None => true,
        });
        for (name, count) in others {
            note(format_args!("note: `--level {name}` draws {count} more"));
        }
    }

    let mut overview = Overview::default();
    let mut first = None;
    for (tape, mut run) in runs {
        run.conditions.level = Some(level.clone());
        let setup = common.setup_over(project.clone(), run.conditions.clone())?;
        let mut run = fit(run, setup.tick_rate)?;
        let mut game = setup.open_level()?;
        // As in the page and the window, where the run was played.
        game.tolerate_script_errors(true);
        let player = setup.add_everyone(&mut game)?;
        guard(&[(Some(out), Format::Png)], &[game.project(), &project])?;
        overview.begin_run(tape, game.actor(player)?);
        for input in run.tape.inputs() {
            game.hold(player, input)?;
            game.tick()?;
            let actor = game.actor(player)?;
            overview.watch(actor);
            if let Some(warning) = run
                .replay
                .watch(game.tick_count(), actor.state().position())
            {
                note(format_args!("warning: {warning}"));
            }
        }
        first.get_or_insert(setup);
    }
    let (game, _) = first.expect("each tape has a run").open_alone()?;
    note(format_args!(
        "{}: {}",
        game.level_name(),
        overview.summary()
    ));
    Ok(overview.draw(&game))
}
