//! The flags that commands share, and the files that they look through.

use crate::app::Setup;
use crate::error::Error;
use crate::load::{Loader, Project};
use crate::sim::LONGEST_TAPE;
use crate::sim::Tape;
use crate::units::{Dimension, Quantity};
use crate::world::Vector;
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
    place: ProjectFlags,
    /// Start here instead of at the level's spawn
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    spawn: Option<Pair>,
    /// Start at this velocity
    #[arg(long, value_name = "VX,VY", value_parser = |text: &str| Pair::parse(text, Dimension::Speed), allow_hyphen_values = true)]
    velocity: Option<Pair>,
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

impl ProjectFlags {
    pub fn project(&self) -> Result<Project, Error> {
        let missing = || {
            Error::new(format!(
                "the project folder `{}` doesn't exist",
                self.project.display()
            ))
            .help("`pronk new DIR` writes one")
        };
        self.project
            .is_dir()
            .then(|| Project::open(&self.project))
            .ok_or_else(missing)
    }

    pub fn folder(&self) -> &Path {
        &self.project
    }
}

impl Common {
    pub fn setup(self) -> Result<Setup, Error> {
        let Self {
            character,
            level,
            place,
            spawn,
            velocity,
        } = self;
        let project = place.project()?;
        let resolve = |pair: Option<Pair>| {
            pair.map(|pair| pair.resolve(|| Ok(project.level(&level)?.tile())))
                .transpose()
        };
        let spawn = resolve(spawn)?;
        let velocity = resolve(velocity)?.map_or(Vector::ZERO, |[x, y]| Vector::new(x, y));
        Ok(Setup {
            project,
            character,
            level,
            tick_rate: place.tick_rate,
            spawn,
            velocity,
            bots: Vec::new(),
        })
    }
}

impl Inputs {
    pub fn tape_file(&self) -> Option<&Path> {
        self.tape.as_deref().map(Path::new)
    }

    /// The input as it was given, if any was.
    pub fn given(&self) -> Result<Option<Tape>, Error> {
        // A project of its own, so that saving the tape is not a reload.
        let from_file = self
            .tape
            .as_ref()
            .map(|path| Loader::new(&Project::embedded()).tape(path));
        self.input
            .as_ref()
            .map(|text| Tape::parse("--input", text))
            .or(from_file)
            .transpose()
    }

    /// The input at the length asked for.
    pub fn fitted(&self) -> Result<Tape, Error> {
        let missing = || {
            Error::new("there is no input to run")
                .help("pass `--input \"30 right jump\"`, `--tape FILE` or `--ticks N`")
        };
        let mut tape = self
            .given()?
            .or(self.ticks.map(|_| Tape::default()))
            .ok_or_else(missing)?;
        tape.resize(self.ticks.unwrap_or(tape.ticks()));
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
        let [x, y] = [x, y].map(|part| {
            let quantity = Quantity::parse(part)?.expect(dimension)?;
            (quantity.resolve(1.0).abs() <= WORLD_LIMIT)
                .then_some(quantity)
                .ok_or("each number must be within 10^7".to_owned())
        });
        Ok(Self([x?, y?]))
    }

    /// In px. The size of a tile is asked for only if it matters.
    pub fn resolve(self, tile: impl FnOnce() -> Result<f64, Error>) -> Result<[f64; 2], Error> {
        let tile = if self
            .0
            .iter()
            .any(|part| part.resolve(1.0) != part.resolve(2.0))
        {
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

/// The files under a folder whose names `wanted` accepts, sorted. Hidden files, `target` and links to folders are passed over.
pub(super) fn files_under(folder: &Path, wanted: &dyn Fn(&str) -> bool) -> Vec<String> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = entry.path();
        if name.starts_with('.') || name == "target" {
            continue;
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(files_under(&path, wanted));
        } else if wanted(&name) {
            files.push(
                path.strip_prefix(".")
                    .unwrap_or(&path)
                    .display()
                    .to_string(),
            );
        }
    }
    files.sort();
    files
}
