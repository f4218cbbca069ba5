//! `pronk check` validates files.

use super::arguments::{ProjectFlags, files_under};
use super::{Answer, Outcome};
use crate::app::note;
use crate::load::Loader;
use std::io::Write;

/// Validate files, or the whole project
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pronk check\n  pronk check configs/characters/hero.yaml world.ldtk"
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
    #[command(flatten)]
    place: ProjectFlags,
}

impl Check {
    pub fn run(mut self, out: &mut impl Write) -> Outcome {
        let project = self.place.project()?;
        let mut loader = Loader::new(&project);
        let tile = self
            .level
            .as_ref()
            .map(|level| loader.level(level))
            .transpose()?
            .map_or(16.0, |stage| stage.level.tile());
        self.character
            .as_ref()
            .map(|character| loader.character(character, tile, self.place.tick_rate))
            .transpose()?;
        if self.files.is_empty() {
            let is_yaml = |name: &str| name.ends_with(".yaml") || name.ends_with(".yml");
            self.files = files_under(&self.place.folder().join("configs"), &is_yaml);
            self.files
                .extend(files_under(&self.place.folder().join("scripts"), &|name| {
                    name.ends_with(".lua") && !name.ends_with(".d.lua")
                }));
        }
        if self.files.is_empty() {
            note(
                "note: this folder has no `configs` or `scripts`, so only the built-in files are in use",
            );
        }
        // One mistake can show through several files, as in a parent or a script.
        let mut warnings = loader.warnings;
        let mut errors = Vec::new();
        for file in &self.files {
            let mut loader = Loader::new(&project);
            match loader.check(file, self.character.as_deref(), self.place.tick_rate) {
                Ok((kind, report)) => {
                    writeln!(out, "ok: {file} ({kind})")?;
                    report
                        .iter()
                        .try_for_each(|line| writeln!(out, "  {line}"))?;
                }
                Err(error) => errors.extend((!errors.contains(&error)).then_some(error)),
            }
            loader
                .warnings
                .retain(|warning| !warnings.contains(warning));
            warnings.extend(loader.warnings);
        }
        out.flush()?;
        warnings
            .iter()
            .for_each(|warning| note(format_args!("warning: {warning}")));
        errors
            .iter()
            .for_each(|error| note(format_args!("error: {error}")));
        Ok(if errors.is_empty() {
            Answer::Yes
        } else {
            Answer::Refused
        })
    }
}
