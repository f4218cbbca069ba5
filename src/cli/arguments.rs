//! The flags that commands share, and the files that they look through.

use crate::app::{Setup, note};
use crate::error::Error;
use crate::load::{LoadedCharacter, LoadedLevel, Loader, Override, Project};
use crate::sim::{LONGEST_TAPE, Tape};
use crate::units::{Dimension, Quantity};
use crate::world::tolerance::WORLD_LIMIT;
use clap::{Args, value_parser};

use std::path::{Path, PathBuf};

#[derive(Args)]
pub(super) struct ProjectFlags {
    /// The project folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    project: PathBuf,
    /// Ticks a second, from 10 to 1000
    #[arg(long, value_name = "RATE", default_value_t = 60, value_parser = value_parser!(u32).range(10..=1000))]
    pub tick_rate: u32,
}

#[derive(Args)]
pub(super) struct Common {
    /// A character's name, or a path
    #[arg(short, long, default_value = "hero")]
    character: String,
    /// A level's name, or a path to a YAML, Tiled or LDtk file
    #[arg(short, long, default_value = "playground")]
    level: String,
    #[command(flatten)]
    shared: ProjectFlags,
    #[command(flatten)]
    set: SetFlags,
    /// Start here instead of at the level's spawn
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    spawn: Option<Pair>,
    /// Start at this velocity
    #[arg(long, value_name = "VX,VY", value_parser = velocity, allow_hyphen_values = true)]
    velocity: Option<Pair>,
}

#[derive(Args)]
pub(super) struct SetFlags {
    /// Override one key of the character, as in "jump.height=4 tiles".
    /// This may be given more than once
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    set: Vec<Override>,
}

#[derive(Args)]
pub(super) struct Inputs {
    /// Tick counts and what is held, as "30 right; 12 right jump; 40"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// The same, from a file
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    tape: Option<String>,
    /// Run exactly this many ticks, padding or cutting the input
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=LONGEST_TAPE))]
    pub ticks: Option<u64>,
}

/// A level and a character, for a command that needs no game.
pub(super) struct Loaded {
    pub level: LoadedLevel,
    pub character: LoadedCharacter,
}

impl ProjectFlags {
    pub fn project(&self) -> Result<Project, Error> {
        if !self.project.is_dir() {
            let message = format!(
                "the project folder `{}` doesn't exist",
                self.project.display()
            );
            return Err(Error::new(message).help("`pronk new DIR` writes one"));
        }
        Ok(Project::open(&self.project))
    }

    pub fn folder(&self) -> &Path {
        &self.project
    }
}

impl SetFlags {
    pub fn apply(&self, project: Project, character: &str) -> Project {
        project.overridden(character, self.set.clone())
    }
}

fn setting(text: &str) -> Result<Override, String> {
    let (key, value) = text
        .split_once('=')
        .ok_or("write a key, `=` and a value, as \"jump.height=4 tiles\"")?;
    Ok(Override {
        label: "--set",
        ..Override::new(key.trim(), value.trim())
    })
}

impl Common {
    pub fn setup(&self) -> Result<Setup, Error> {
        let project = self.set.apply(self.shared.project()?, &self.character);
        let tile = || Ok(project.level(&self.level)?.tile());
        let spawn = match self.spawn {
            Some(pair) => Some(pair.resolve(tile)?),
            None => None,
        };
        let velocity = match self.velocity {
            Some(pair) => pair.resolve(tile)?,
            None => [0.0; 2],
        };
        Ok(Setup {
            project,
            character: self.character.clone(),
            level: self.level.clone(),
            tick_rate: self.shared.tick_rate,
            spawn,
            velocity,
            bots: Vec::new(),
        })
    }
}

impl Loaded {
    /// Warnings go to stderr.
    pub fn new(setup: &Setup) -> Result<Self, Error> {
        let mut loader = Loader::new(&setup.project);
        let mut level = loader.level(&setup.level)?;
        if let Some(spawn) = setup.spawn {
            level.level = level.level.with_spawn(spawn);
        }
        let character = loader.character(&setup.character, Some(&level.level), setup.tick_rate)?;
        loader
            .warnings
            .extend(level.curve_warning(&character.character));
        for warning in &loader.warnings {
            note(format_args!("warning: {warning}"));
        }
        Ok(Self { level, character })
    }
}

impl Inputs {
    pub fn tape_file(&self) -> Option<&Path> {
        self.tape.as_deref().map(Path::new)
    }

    /// The input as it was given, if any was.
    pub fn given(&self) -> Result<Option<Tape>, Error> {
        match (&self.input, &self.tape) {
            (Some(text), _) => Tape::parse("--input", text).map(Some),
            // A project of its own, so that saving the tape is not a reload.
            (None, Some(path)) => Loader::new(&Project::embedded()).tape(path).map(Some),
            (None, None) => Ok(None),
        }
    }

    /// The input at the length asked for.
    pub fn fitted(&self) -> Result<Tape, Error> {
        let given = self.given()?;
        if given.is_none() && self.ticks.is_none() {
            return Err(Error::new("there is no input to run")
                .help("pass `--input \"30 right jump\"`, `--tape FILE` or `--ticks N`"));
        }
        let mut tape = given.unwrap_or_default();
        if let Some(ticks) = self.ticks {
            tape.resize(ticks);
        }
        Ok(tape)
    }
}

/// Two quantities with a comma between them.
#[derive(Clone, Copy)]
pub(super) struct Pair([Quantity; 2]);

impl Pair {
    fn parse(text: &str, dimension: Dimension) -> Result<Self, String> {
        let (x, y) = text
            .split_once(',')
            .ok_or("write two numbers with a comma between them, as `40,-16.5`")?;
        let parse = |part: &str| -> Result<Quantity, String> {
            let quantity = Quantity::parse(part)?.expect(dimension)?;
            if quantity.resolve(1.0).abs() <= WORLD_LIMIT {
                Ok(quantity)
            } else {
                Err("each number must be within 10^7".to_owned())
            }
        };
        Ok(Self([parse(x)?, parse(y)?]))
    }

    /// In px. The size of a tile is asked for only if it matters.
    pub fn resolve(self, tile: impl FnOnce() -> Result<f64, Error>) -> Result<[f64; 2], Error> {
        let is_in_tiles = |part: &Quantity| part.resolve(1.0) != part.resolve(2.0);
        let tile = if self.0.iter().any(is_in_tiles) {
            tile()?
        } else {
            1.0
        };
        Ok(self.0.map(|part| part.resolve(tile)))
    }
}

pub(super) fn point(text: &str) -> Result<Pair, String> {
    Pair::parse(text, Dimension::Length)
}

fn velocity(text: &str) -> Result<Pair, String> {
    Pair::parse(text, Dimension::Speed)
}

/// The files under a folder whose names `wanted` accepts, sorted.
/// Hidden files, `target` and links to folders are passed over.
pub(super) fn files_under(folder: &Path, wanted: &dyn Fn(&str) -> bool) -> Vec<String> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = entry.path();
        if name.starts_with('.') || name == "target" {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(files_under(&path, wanted));
        } else if wanted(&name) {
            let shown = path.strip_prefix(".").unwrap_or(&path);
            files.push(shown.display().to_string());
        }
    }
    files.sort();
    files
}
