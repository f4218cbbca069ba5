//! Tape files: recorded input, what it was recorded with, and where the character went.
//!
//! All but the input is in comments that start with `#pronk`, so any release can play any tape.

use super::disk::LARGEST_FILE;
use super::loader::Loader;
use super::overriding::Override;
use super::project::{Origin, Project};
use crate::error::{Error, shorten, suggest};
use crate::sim::Tape;
use crate::world::tolerance::WORLD_LIMIT;
use std::fmt;
use std::path::{Path, PathBuf};

const PREFIX: &str = "#pronk ";
/// The first of the comments that hold a run which a restart or another level has ended.
pub(crate) const EARLIER_RUN: &str = "An earlier run";
const KEYS: [&str; 9] = [
    "character",
    "level",
    "tick-rate",
    "spawn",
    "velocity",
    "set",
    "without",
    "bot",
    "at",
];
/// Ticks from one position of a trail to the next.
const TRAIL_SPACING: u64 = 60;
/// px. A replay that is farther than this from a recorded position has parted from the run.
const SAME_PLACE: f64 = 0.01;

/// All that a tape file holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recording {
    pub tape: Tape,
    pub conditions: Conditions,
    pub replay: Replay,
    /// Where the file was found.
    pub path: Option<PathBuf>,
}

/// What a run was played with. A tape may leave out any of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conditions {
    pub character: Option<String>,
    pub level: Option<String>,
    pub tick_rate: Option<u32>,
    pub spawn: Option<[f64; 2]>,
    pub velocity: Option<[f64; 2]>,
    pub overrides: Vec<Override>,
    /// The scripts that were switched off.
    pub without: Vec<String>,
    pub bots: Vec<String>,
}

/// Where a character was, at some ticks of a run and at its end.
///
/// Positions outlast releases, which a state's hash does not.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    /// In the order of their ticks.
    positions: Vec<(u64, [f64; 2])>,
}

/// Holds a replay against the trail in its tape.
#[derive(Clone, Debug, Default)]
pub(crate) struct Replay {
    file: String,
    trail: Trail,
}

impl Loader<'_> {
    pub fn tape(&self, path: &str) -> Result<Recording, Error> {
        self.tape_at(&self.project.find_path(path, None)?)
    }

    pub(super) fn tape_at(&self, origin: &Origin) -> Result<Recording, Error> {
        self.run_in(origin, &self.text(origin, LARGEST_FILE)?)
    }

    /// Each run of a tape, in the order of playing: those in its comments, and then its own.
    pub fn runs(&self, path: &str) -> Result<Vec<Recording>, Error> {
        let origin = self.project.find_path(path, None)?;
        let text = self.text(&origin, LARGEST_FILE)?;
        let lines: Vec<&str> = text.lines().collect();
        let mut runs = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            if line.strip_prefix("# ").map(str::trim_end) == Some(EARLIER_RUN) {
                // The blank lines give a mistake its line in the file.
                let mut run = "\n".repeat(index + 1);
                for line in lines[index + 1..]
                    .iter()
                    .map_while(|it| it.strip_prefix('#'))
                {
                    run.extend([line, "\n"]);
                }
                runs.push(self.run_in(&origin, &run)?);
            }
        }
        runs.push(self.run_in(&origin, &text)?);
        Ok(runs)
    }

    fn run_in(&self, origin: &Origin, text: &str) -> Result<Recording, Error> {
        let mut recording = Recording::parse(&origin.label(), text)?;
        let Conditions {
            character,
            level,
            bots,
            ..
        } = &mut recording.conditions;
        for name in character.iter_mut().chain(level).chain(bots) {
            if let Some(found) = self.file_named_by_tape(name, origin) {
                *name = found.label();
            }
        }
        recording.path = Some(origin.path().to_owned());
        Ok(recording)
    }

    /// A path is recorded as it was typed, and the tape may be played from another folder.
    fn file_named_by_tape(&self, name: &str, tape: &Origin) -> Option<Origin> {
        Path::new(name).extension()?;
        let from_tape = |path: &str| self.project.find_path(path, Some(tape)).ok();
        let depth = self.project.path_on_disk(tape).components().count();
        from_tape(name)
            .or_else(|| self.project.find_path(name, None).ok())
            .or_else(|| (1..depth).find_map(|up| from_tape(&("../".repeat(up) + name))))
    }
}

impl From<Tape> for Recording {
    fn from(tape: Tape) -> Self {
        Self {
            tape,
            ..Self::default()
        }
    }
}

impl Recording {
    pub(super) fn parse(file: &str, text: &str) -> Result<Self, Error> {
        let mut recording = Self::from(Tape::parse(file, text)?);
        for (number, line) in (1..).zip(text.lines()) {
            if let Some(entry) = line.trim_start().strip_prefix(PREFIX) {
                let read = recording.read_entry(entry.trim());
                read.map_err(|error| error.at(file, text, number))?;
            }
        }
        recording.replay.trail.positions.sort_by_key(|at| at.0);
        recording.replay.file = file.to_owned();
        Ok(recording)
    }

    /// Whether a line of a tape says something of its conditions or its trail.
    pub fn is_entry(line: &str) -> bool {
        line.trim_start().starts_with(PREFIX)
    }

    fn read_entry(&mut self, entry: &str) -> Result<(), Error> {
        let (key, value) = first_word(entry);
        let wrong = |example: &str| {
            Error::new(format!("`{}` is no value for `{key}`", shorten(value)))
                .help(format!("write it as `{PREFIX}{key} {example}`"))
        };
        let name = || unquoted(value).ok_or_else(|| wrong("NAME"));
        let conditions = &mut self.conditions;
        match key {
            "character" => conditions.character = Some(name()?),
            "level" => conditions.level = Some(name()?),
            "without" => conditions.without.push(name()?),
            "bot" => conditions.bots.push(name()?),
            "tick-rate" => {
                let rate = value.parse().map_err(|_| wrong("60"))?;
                super::character::check_tick_rate(rate)?;
                conditions.tick_rate = Some(rate);
            }
            "spawn" => conditions.spawn = Some(pair(value).ok_or_else(|| wrong("40,16"))?),
            "velocity" => conditions.velocity = Some(pair(value).ok_or_else(|| wrong("120,0"))?),
            "set" => {
                let setting = unquoted(value).and_then(|text| Override::parse(&text, "the tape"));
                let setting = setting.ok_or_else(|| wrong("jump.height=4 tiles"))?;
                conditions.overrides.push(setting);
            }
            "at" => {
                let (tick, position) = first_word(value);
                let at = tick.parse().ok().zip(numbers(position));
                let at = at.ok_or_else(|| wrong("60 40,16"))?;
                self.replay.trail.positions.push(at);
            }
            _ => {
                let error = Error::new(format!("unknown key `{}`", shorten(key)));
                return Err(error.help(suggest(key, KEYS)));
            }
        }
        Ok(())
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.trim_end_matches(':'), rest.trim())
}

fn numbers(text: &str) -> Option<[f64; 2]> {
    let (x, y) = text.split_once(',')?;
    let number = |part: &str| part.trim().parse().ok().filter(|it: &f64| it.is_finite());
    Some([number(x)?, number(y)?])
}

/// Two numbers within the world's range.
fn pair(text: &str) -> Option<[f64; 2]> {
    numbers(text).filter(|pair| pair.iter().all(|number| number.abs() <= WORLD_LIMIT))
}

/// Text that a line can't hold as it is, is written as a JSON string.
fn quoted(text: &str) -> String {
    if text.starts_with('"') || text != text.trim() || text.contains(char::is_control) {
        serde_json::Value::from(text).to_string()
    } else {
        text.to_owned()
    }
}

fn unquoted(text: &str) -> Option<String> {
    match text.chars().next()? {
        '"' => serde_json::from_str(text).ok(),
        _ => Some(text.to_owned()),
    }
}

impl Conditions {
    /// The project, with these overrides for a character.
    pub fn applied_to(&self, project: Project, character: &str) -> Project {
        project.overridden(character, self.overrides.clone())
    }

    /// A character, with the overrides that the project has for it.
    pub fn of_character(project: &Project, character: &str) -> Self {
        Self {
            character: Some(character.to_owned()),
            overrides: project.overrides_around(character),
            ..Self::default()
        }
    }
}

/// The lines of a tape, each with its ending.
impl fmt::Display for Conditions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut entries = Vec::new();
        let text_of = |[x, y]: [f64; 2]| format!("{x},{y}");
        entries.extend(self.character.clone().map(|name| ("character", name)));
        entries.extend(self.level.clone().map(|name| ("level", name)));
        entries.extend(self.tick_rate.map(|rate| ("tick-rate", rate.to_string())));
        entries.extend(self.spawn.map(|pair| ("spawn", text_of(pair))));
        entries.extend(self.velocity.map(|pair| ("velocity", text_of(pair))));
        for Override { key, value, .. } in &self.overrides {
            entries.push(("set", format!("{key}={value}")));
        }
        entries.extend(self.without.iter().map(|name| ("without", name.clone())));
        entries.extend(self.bots.iter().map(|name| ("bot", name.clone())));
        for (key, value) in entries {
            writeln!(out, "{PREFIX}{key} {}", quoted(&value))?;
        }
        Ok(())
    }
}

impl Trail {
    /// Notes the position after `tick`, which is now the run's end, even if it had gone further.
    pub fn end_at(&mut self, tick: u64, position: [f64; 2]) {
        let is_stale = |&(at, _): &(u64, _)| at >= tick || !at.is_multiple_of(TRAIL_SPACING);
        while self.positions.last().is_some_and(is_stale) {
            self.positions.pop();
        }
        self.positions.push((tick, position));
    }

    /// The lines of a tape that has this many ticks.
    pub fn lines(&self, ticks: u64) -> String {
        let positions = self.positions.iter().filter(|&&(tick, _)| tick <= ticks);
        positions
            .map(|(tick, [x, y])| format!("{PREFIX}at {tick} {x:.3},{y:.3}\n"))
            .collect()
    }
}

impl Replay {
    pub fn has_trail(&self) -> bool {
        !self.trail.positions.is_empty()
    }

    /// The warning, the first time that the character is not where it was in the recorded run.
    pub fn watch(&mut self, tick: u64, [x, y]: [f64; 2]) -> Option<Error> {
        let positions = &mut self.trail.positions;
        let index = positions.binary_search_by_key(&tick, |at| at.0).ok()?;
        let (_, [recorded_x, recorded_y]) = positions[index];
        if (x - recorded_x).abs().max((y - recorded_y).abs()) <= SAME_PLACE {
            return None;
        }
        positions.clear();
        let message = format!(
            "the replay has parted from the recorded run by tick {tick}: the character is at \
             {x:.2}, {y:.2}, and was at {recorded_x:.2}, {recorded_y:.2}"
        );
        let help = "the files or the flags differ from those that it was recorded with";
        Some(Error::new(message).help(help).in_file(&self.file))
    }
}
