//! `pronk check` validates files.

use super::arguments::{DEFAULT_LEVEL, ProjectFlags, SetFlags, files_under};
use super::{Answer, Outcome};
use crate::app::note;
use crate::error::Error;
use crate::load::{DEFAULT_CHARACTER, Loader, Project};
use crate::tools::{Checker, lint};
use std::io::Write;

/// Validate files, or the whole project
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pronk check\n  pronk check configs/characters/hero.yaml world.ldtk\n  pronk check --hooks scripts/hover.lua"
)]
pub(super) struct Check {
    /// Characters, levels, maps, scripts, bots, sprite sheets, tapes or scenarios
    #[arg(value_name = "FILE")]
    files: Vec<String>,
    /// Check levels against this character's body, not that of the one they name or of `hero`
    #[arg(short, long)]
    character: Option<String>,
    /// Check this level too
    #[arg(short, long)]
    level: Option<String>,
    /// Play at random, in `--level` if given, and say how often each hook needed Lua
    #[arg(long)]
    hooks: bool,
    #[command(flatten)]
    project: ProjectFlags,
    #[command(flatten)]
    set: SetFlags,
}

impl Check {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let project = self.project.project()?;
        let character = match (&self.character, &self.level) {
            (Some(character), _) => character.clone(),
            (None, Some(level)) => Loader::new(&project).character_of_level(level)?,
            (None, None) => DEFAULT_CHARACTER.to_owned(),
        };
        let project = self.set.apply(project, &character);
        let mut checker = Checker {
            project: &project,
            character: self.character.as_deref(),
            tick_rate: self.project.tick_rate(),
            hook_level: self
                .hooks
                .then(|| self.level.as_deref().unwrap_or(DEFAULT_LEVEL)),
            warnings: self.load_named(&project, &character)?,
        };
        let files = self.files();
        if files.is_empty() {
            note(
                "note: this folder has no `configs` or `scripts`, so only the built-in files are in use",
            );
        }
        let mut errors = Vec::new();
        for file in &files {
            match checker.check(file) {
                Ok(valid) => {
                    writeln!(out, "ok: {file} ({})", valid.kind)?;
                    for line in &valid.report {
                        writeln!(out, "  {line}")?;
                    }
                }
                // One mistake can show through several files, as in a parent or a script.
                Err(error) if errors.contains(&error) => {}
                Err(error) => errors.push(error),
            }
        }
        out.flush()?;
        for warning in &checker.warnings {
            note(format_args!("warning: {warning}"));
        }
        for error in &errors {
            note(format_args!("error: {error}"));
        }
        Ok(if errors.is_empty() {
            Answer::Yes
        } else {
            Answer::Refused
        })
    }

    /// Loads what `--level`, `--character` and `--set` name, and returns their warnings.
    fn load_named(&self, project: &Project, character: &str) -> Result<Vec<Error>, Error> {
        let mut loader = Loader::new(project);
        let level = match &self.level {
            Some(name) => Some(loader.level(name)?.level),
            None => None,
        };
        if self.character.is_some() || !self.set.set.is_empty() {
            loader.character(character, level.as_ref(), self.project.tick_rate())?;
        }
        if let Some((name, level)) = self.level.as_ref().zip(level) {
            let loaded = loader.character(character, Some(&level), self.project.tick_rate())?;
            loader
                .warnings
                .extend(lint(project, name, &level, &loaded.character));
        }
        Ok(loader.warnings)
    }

    /// The files that were named, or else all of the project's.
    fn files(&self) -> Vec<String> {
        if !self.files.is_empty() {
            return self.files.clone();
        }
        let is_yaml = |name: &str| name.ends_with(".yaml") || name.ends_with(".yml");
        let is_script = |name: &str| name.ends_with(".lua") && !name.ends_with(".d.lua");
        let folder = self.project.folder();
        let mut files = files_under(&folder.join("configs"), &is_yaml);
        files.extend(files_under(&folder.join("scripts"), &is_script));
        files
    }
}
