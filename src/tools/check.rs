//! Checking a file: loading it, and trying out what loading alone can't tell.

use super::hook_trial::describe_hooks;
use super::lint::lint;
use crate::error::Error;
use crate::game::Game;
use crate::load::{AnyFile, DEFAULT_CHARACTER, LoadedLevel, Loader, Project};
use crate::script::{Script, Scripts};
use crate::sim::{Character, Input, Vm};
use crate::world::Level;
use std::sync::Arc;

/// Checks the files of one project, and gathers their warnings.
pub(crate) struct Checker<'a> {
    pub project: &'a Project,
    /// Whose body levels are checked against, in place of the character that each names.
    pub character: Option<&'a str>,
    pub tick_rate: u32,
    /// To report how each hook runs: the level in which to try them.
    pub hook_level: Option<&'a str>,
    pub warnings: Vec<Error>,
}

/// A file without mistakes.
pub(crate) struct Valid {
    pub kind: &'static str,
    /// Lines that say what an import took and ignored, or how each hook runs.
    pub report: Vec<String>,
}

impl Checker<'_> {
    pub fn check(&mut self, path: &str) -> Result<Valid, Error> {
        let mut loader = Loader::new(self.project);
        let outcome = self.check_with(&mut loader, path);
        // One slip can show through several files, as in a parent or a script.
        for warning in loader.warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        outcome
    }

    fn check_with(&self, loader: &mut Loader, path: &str) -> Result<Valid, Error> {
        let file = loader.any_file(path, self.character, self.tick_rate)?;
        let kind = file.kind_name();
        let report = match file {
            AnyFile::Level { loaded, label } => {
                let report = std::mem::take(&mut loader.report);
                loader.bots(&loaded, &[], self.tick_rate)?;
                if !loader.cast(&loaded.level, self.tick_rate)?.cast.is_empty() {
                    // Each thing must have room, and its scripts must start.
                    Game::with_level(self.project.clone(), loaded.level.clone(), self.tick_rate)?;
                }
                let warnings = self.body_warnings(path, &loaded, &label);
                loader.warnings.extend(warnings);
                report
            }
            AnyFile::Character(loaded)
                if let Some(level) = self.hook_level
                    && !loaded.character.scripts.list.is_empty() =>
            {
                let (character, level) = self.on_stage(path, level)?;
                describe_hooks(&character, &level)?
            }
            AnyFile::Script(script) if let Some(level) = self.hook_level => {
                let name = self.character.unwrap_or(DEFAULT_CHARACTER);
                let (body, level) = self.on_stage(name, level)?;
                let scripts = alone(script, level.geometry.tile);
                describe_hooks(&Character::new(body.tuning, scripts), &level)?
            }
            AnyFile::Character(_) | AnyFile::Other("sprite sheet") => {
                std::mem::take(&mut loader.report)
            }
            _ => Vec::new(),
        };
        Ok(Valid { kind, report })
    }

    fn on_stage(&self, character: &str, level: &str) -> Result<(Character, Level), Error> {
        let level = self.project.level(level)?;
        let character = self.project.character(character, &level, self.tick_rate)?;
        Ok((character, level))
    }

    /// What depends on the body is only a warning, since the level may be meant for another
    /// character or for `--spawn`.
    fn body_warnings(&self, path: &str, loaded: &LoadedLevel, label: &str) -> Vec<Error> {
        let name = self
            .character
            .or(loaded.intended_character())
            .unwrap_or(DEFAULT_CHARACTER);
        let mut loader = Loader::new(self.project);
        // The character's own mistakes are reported when it is checked.
        let Ok(found) = loader.character(name, Some(&loaded.level), self.tick_rate) else {
            return Vec::new();
        };
        let mut character = found.character;
        let mut warnings = lint(self.project, path, &loaded.level, &character);
        // So are its scripts', which are all switched off here.
        character.running = 0;
        warnings.extend(loaded.curve_warning(&character));
        warnings.extend(loaded.scale_warning(&character));
        match dies_at_once(&character, &loaded.level) {
            Ok(false) => {}
            Ok(true) => warnings.push(
                Error::new("the character dies as soon as it spawns")
                    .help("move the spawn out of the hazard")
                    .in_file(label),
            ),
            Err(error) => warnings.push(error),
        }
        warnings
    }
}

fn dies_at_once(character: &Character, level: &Level) -> Result<bool, Error> {
    let mut vm = Vm::quiet();
    let mut state = vm.spawn(character, level.at(0))?;
    let events = vm.tick(character, level.at(0), &mut state, Input::default())?;
    Ok(events.contains("die"))
}

/// A list of just this script, with its default parameters.
fn alone(script: Script, tile: f64) -> Scripts {
    let mut scripts = Scripts::new(tile);
    let params = script.params.clone();
    scripts.attach(Arc::new(script), params);
    scripts
}
