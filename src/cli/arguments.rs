//! The flags that commands share, and the files that they look through.

use crate::app::{DEFAULT_TICK_RATE, Setup, note};
use crate::error::Error;
use crate::load::{Conditions, LoadedCharacter, LoadedLevel, Loader, Override, Project, Recording};
use crate::sim::{LONGEST_TAPE, Tape};
use crate::units::{Dimension, Quantity};
use crate::world::tolerance::WORLD_LIMIT;
use clap::{Args, value_parser};

use std::path::{Path, PathBuf};

pub(super) use crate::app::DEFAULT_LEVEL;

#[derive(Args)]
pub(super) struct ProjectFlags {
    /// The project folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    project: PathBuf,
    /// Ticks a second, from 10 to 1000 [default: 60]
    #[arg(long, value_name = "RATE", value_parser = value_parser!(u32).range(10..=1000))]
    tick_rate: Option<u32>,
}

#[derive(Args)]
pub(super) struct Common {
    /// A character's name, or a path [default: the level's own, or else hero]
    #[arg(short, long)]
    pub character: Option<String>,
    /// A level's name, or a path to a YAML, Tiled or LDtk file [default: playground]
    #[arg(short, long)]
    pub level: Vec<String>,
    #[command(flatten)]
    pub shared: ProjectFlags,
    #[command(flatten)]
    pub set: SetFlags,
    /// Start here instead of at the level's spawn
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    spawn: Option<Pair>,
    /// Start at this velocity
    #[arg(long, value_name = "VX,VY", value_parser = velocity, allow_hyphen_values = true)]
    velocity: Option<Pair>,
}

#[derive(Args)]
pub(super) struct SetFlags {
    /// Override one key of the character or of a script, as in "jump.height=4 tiles".
    /// This may be given more than once
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    pub set: Vec<Override>,
}

#[derive(Args)]
pub(super) struct Inputs {
    /// Tick counts and what is held, as "30 right; 12 right jump; 40"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// The same, from a file. A recorded one brings its own flags, for those that you leave out
    #[arg(long, value_name = "FILE", conflicts_with = "input", num_args = 1..)]
    pub tape: Vec<String>,
    /// Of a tape with several runs, take this one, counted from 1 [default: the last]
    #[arg(long, value_name = "N", requires = "tape", value_parser = value_parser!(u32).range(1..))]
    run: Option<u32>,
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
        Ok(Project::open_or_embedded(&self.project))
    }

    pub fn tick_rate(&self) -> u32 {
        self.tick_rate.unwrap_or(DEFAULT_TICK_RATE)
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
    let help = "write a key, `=` and a value, as \"jump.height=4 tiles\"";
    Override::parse(text, "--set").ok_or(help.to_owned())
}

impl Common {
    pub fn setup(&self) -> Result<Setup, Error> {
        self.setup_over(self.shared.project()?, Conditions::default())
    }

    /// The setup for an input, and the input as it was given, if any was.
    pub fn setup_for(&self, inputs: &Inputs) -> Result<(Setup, Option<Recording>), Error> {
        let project = self.shared.project()?;
        let given = match (&inputs.input, only(&inputs.tape, "--tape", "render")?) {
            (Some(text), _) => Some(Tape::parse("--input", text)?.into()),
            (None, Some(path)) if inputs.run.is_some() => inputs.runs_of(&project, path)?.pop(),
            (None, Some(path)) => Some(Loader::new(&project).tape(path)?),
            (None, None) => None,
        };
        let recorded = given.as_ref().map(|it: &Recording| it.conditions.clone());
        Ok((
            self.setup_over(project, recorded.unwrap_or_default())?,
            given,
        ))
    }

    /// Each flag takes the place of what a tape has recorded.
    pub fn setup_over(&self, project: Project, recorded: Conditions) -> Result<Setup, Error> {
        let level = only(&self.level, "--level", "export")?.cloned();
        let conditions = self.conditions_over(&project, level, recorded)?;
        Setup::new(project, conditions)
    }

    /// The same for one of several levels, with no default filled in but the level.
    pub fn conditions_over(
        &self,
        project: &Project,
        level: Option<String>,
        recorded: Conditions,
    ) -> Result<Conditions, Error> {
        let level = level.or(recorded.level);
        let level = level.unwrap_or_else(|| DEFAULT_LEVEL.to_owned());
        let mut overrides = recorded.overrides;
        overrides.retain(|old| self.set.set.iter().all(|new| new.key != old.key));
        overrides.extend(self.set.set.clone());

        let tile = || Ok(project.level(&level)?.tile());
        let resolved = |flag: Option<Pair>| flag.map(|pair| pair.resolve(tile)).transpose();
        Ok(Conditions {
            character: self.character.clone().or(recorded.character),
            tick_rate: self.shared.tick_rate.or(recorded.tick_rate),
            spawn: resolved(self.spawn)?.or(recorded.spawn),
            velocity: resolved(self.velocity)?.or(recorded.velocity),
            level: Some(level),
            overrides,
            ..recorded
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
        let mut character =
            loader.character(&setup.character, Some(&level.level), setup.tick_rate)?;
        character.character = character.character.without_scripts(&setup.without)?;
        loader
            .warnings
            .extend(level.curve_warning(&character.character));
        for warning in &loader.warnings {
            note(format_args!("warning: {warning}"));
        }
        Ok(Self { level, character })
    }
}

/// The one value of a flag that only `command` takes several of.
fn only<'a>(values: &'a [String], flag: &str, command: &str) -> Result<Option<&'a String>, Error> {
    if values.len() > 1 {
        let error = Error::new(format!("this command takes one `{flag}`"));
        return Err(error.help(format!("only `pronk {command}` takes several")));
    }
    Ok(values.first())
}

impl Inputs {
    /// All the runs of a tape, or the one that was asked for.
    pub fn runs_of(&self, project: &Project, path: &str) -> Result<Vec<Recording>, Error> {
        let runs = Loader::new(project).runs(path)?;
        let Some(number) = self.run else {
            return Ok(runs);
        };
        match runs.get(number as usize - 1) {
            Some(run) => Ok(vec![run.clone()]),
            None => Err(Error::new(format!("there is no run {number}"))
                .help(format!("the last is run {}", runs.len()))
                .in_file(path)),
        }
    }

    /// The input that was given, at the length asked for.
    pub fn fitted(&self, given: Option<Recording>) -> Result<Recording, Error> {
        if given.is_none() && self.ticks.is_none() {
            return Err(Error::new("there is no input to run")
                .help("pass `--input \"30 right jump\"`, `--tape FILE` or `--ticks N`"));
        }
        let mut recording = given.unwrap_or_default();
        if let Some(ticks) = self.ticks {
            recording.tape.resize(ticks);
        }
        Ok(recording)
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
