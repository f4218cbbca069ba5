//! `pronk test` runs scenarios.

use super::arguments::{DEFAULT_LEVEL, ProjectFlags, SetFlags, files_under};
use super::{Answer, Outcome};
use crate::app::note;
use crate::error::Error;
use crate::load::{Defaults, Loader, check_shared_overrides};
use crate::tools::complaints;
use rayon::prelude::*;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Run a project's *.test.yaml scenarios
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pronk test\n  pronk test configs/tests/levels.test.yaml")]
pub(super) struct Test {
    /// Scenario files, or folders to look through. The whole project by default
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// For scenarios that name no character [default: the level's own, or else hero]
    #[arg(short, long)]
    character: Option<String>,
    /// For scenarios that name no level
    #[arg(short, long, default_value = DEFAULT_LEVEL)]
    level: String,
    #[command(flatten)]
    shared: ProjectFlags,
    #[command(flatten)]
    set: SetFlags,
}

impl Test {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let project = self.shared.project()?;
        let files = scenario_files(&self.paths, self.shared.folder())?;
        let defaults = Defaults {
            character: self.character.as_deref(),
            level: &self.level,
            tick_rate: self.shared.tick_rate(),
            overrides: &self.set.set,
        };
        let load = |file: &String| Loader::new(&project).scenarios(file, defaults);
        let mut scenarios = Vec::new();
        let mut refused = false;
        for loaded in files.par_iter().map(load).collect::<Vec<_>>() {
            match loaded {
                Ok(loaded) => scenarios.extend(loaded),
                Err(error) => {
                    note(format_args!("error: {error}"));
                    refused = true;
                }
            }
        }
        if !refused {
            check_shared_overrides(&self.set.set, &scenarios)?;
        }

        let outcomes: Vec<_> = scenarios.par_iter().map(complaints).collect();
        let mut failed = 0;
        for (scenario, outcome) in scenarios.iter().zip(outcomes) {
            refused |= outcome.is_err();
            let complaints = outcome.unwrap_or_else(|error| vec![error.to_string()]);
            let mut verdict = "ok  ";
            if !complaints.is_empty() {
                verdict = "FAIL";
                failed += 1;
            }
            writeln!(
                out,
                "{verdict} {}:{}: {}",
                scenario.file, scenario.line, scenario.name
            )?;
            for complaint in complaints {
                writeln!(out, "       {complaint}")?;
            }
        }
        writeln!(out, "{} passed, {failed} failed", scenarios.len() - failed)?;
        if refused {
            return Ok(Answer::Refused);
        }
        Ok((failed == 0).into())
    }
}

/// The scenario files at these paths, or without any in the whole project.
pub(super) fn scenario_files(paths: &[String], project: &Path) -> Result<Vec<String>, Error> {
    let is_scenario = |name: &str| name.ends_with(".test.yaml") || name.ends_with(".test.yml");
    let mut files = Vec::new();
    if paths.is_empty() {
        files = files_under(project, &is_scenario);
    }
    for path in paths {
        let places = [PathBuf::from(path), project.join(path)];
        match places.iter().find(|place| place.exists()) {
            Some(folder) if folder.is_dir() => files.extend(files_under(folder, &is_scenario)),
            _ => files.push(path.clone()),
        }
    }
    if files.is_empty() {
        return Err(Error::new("there are no `*.test.yaml` files here")
            .help("`pronk new DIR` writes a project with a few, in configs/tests"));
    }
    Ok(files)
}
