//! `*.test.yaml`: runs with expectations, and questions for the planner.

mod expect;
pub(super) mod file;
mod questions;

use crate::error::{Error, shorten, suggest};
use crate::load::character::{DEFAULT_CHARACTER, LoadedCharacter};
use crate::load::level::{LoadedCast, LoadedLevel};
use crate::load::loader::{Loaded, Loader};
use crate::load::overriding::Override;
use crate::load::project::{Folder, Origin};
use crate::load::tape::{Recording, Replay};
use crate::load::thing_keys::split_key;
use crate::load::values::{Range, Scale};
use crate::load::yaml::{At, Node, Value, location_of};
use crate::script::Scripts;
use crate::sim::Tape;
use crate::world::{Level, Vector};
pub(crate) use expect::Expected;
use file::{ScenarioFile, TestFile};
pub(crate) use questions::{ReachCheck, SurveyCheck};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub(crate) enum Check {
    Run {
        tape: Tape,
        replay: Replay,
        expected: Vec<Expected>,
    },
    Reach(ReachCheck),
    Survey(SurveyCheck),
}

#[derive(Clone, Debug)]
pub(crate) struct Scenario {
    pub name: String,
    pub file: String,
    pub line: usize,
    pub loaded_character: LoadedCharacter,
    pub loaded_level: LoadedLevel,
    pub loaded_cast: LoadedCast,
    pub velocity: Vector,
    pub check: Check,
}

/// What the command says: defaults for what a scenario and its tape leave out, and overrides.
#[derive(Clone, Copy)]
pub(crate) struct Defaults<'a> {
    /// `None` leaves it to each level.
    pub character: Option<&'a str>,
    pub level: &'a str,
    pub tick_rate: u32,
    /// For every test. A key that a test sets itself is what that test is about, so it stays.
    pub overrides: &'a [Override],
}

/// An override for every test holds for those that have its script or its thing. There must be some.
pub(crate) fn check_shared_overrides(
    overrides: &[Override],
    scenarios: &[Scenario],
) -> Result<(), Error> {
    let (mut scripts, mut things) = (BTreeSet::new(), BTreeSet::new());
    for scenario in scenarios {
        let running = &scenario.loaded_character.character.scripts.list;
        scripts.extend(running.iter().map(|it| it.script.name.as_str()));
        let named = &scenario.loaded_level.level.geometry.things.by_name;
        things.extend(named.keys().map(String::as_str));
    }
    for setting in overrides {
        let mut parts = setting.key.split('.').map(str::trim);
        let (lacks, name, known) = match (parts.next(), parts.next(), split_key(&setting.key)) {
            (Some("scripts"), Some(name), _) => ("runs a script", name, &scripts),
            (Some("things"), _, Some((name, _))) => ("has a thing", name, &things),
            _ => continue,
        };
        if !known.contains(name) {
            let error = Error::new(format!("no test {lacks} called `{}`", shorten(name)));
            let help = suggest(name, known.iter().copied());
            return Err(error.help(help).in_file(setting.label));
        }
    }
    Ok(())
}

impl Loader<'_> {
    pub fn scenarios(&mut self, path: &str, defaults: Defaults) -> Result<Vec<Scenario>, Error> {
        self.located(|loader| loader.scenarios_at(loader.project.find_path(path, None)?, defaults))
    }

    pub(super) fn scenarios_at(
        &mut self,
        origin: Origin,
        defaults: Defaults,
    ) -> Loaded<Vec<Scenario>> {
        let root = self.open(origin)?;
        let file: ScenarioFile = Self::read(&root)?;
        let nodes = match root.get("tests").map(|tests| &tests.value) {
            Some(Value::List(nodes)) if !nodes.is_empty() => nodes,
            _ => {
                return Err(root.location.mistake(
                    "`tests` is empty",
                    "add a test with a `name`, and `input` and `expect`, or else `reach` or `survey`",
                ));
            }
        };
        let mut scenarios = Vec::new();
        for (test, node) in file.tests.into_iter().zip(nodes) {
            scenarios.push(self.scenario(test, node, &root, defaults)?);
        }
        Ok(scenarios)
    }

    /// `node` is the test's own, and `root` the file's.
    fn scenario(
        &mut self,
        test: TestFile,
        node: &Node,
        root: &Node,
        defaults: Defaults,
    ) -> Loaded<Scenario> {
        let inherited = |key: &str| node.get(key).or(root.get(key));
        let recording = self.recording_of(&test)?;
        let recorded = recording.as_ref().map(|it| it.conditions.clone());
        let recorded = recorded.unwrap_or_default();
        let default_level = recorded.level.as_deref().unwrap_or(defaults.level);
        let mut loaded_level = match inherited("level") {
            Some(written) if written.is_map() => self.level_from(test.name.clone(), written)?,
            name => self.level_at(self.named(Folder::Levels, name, default_level)?)?,
        };
        let tile = loaded_level.level.tile();
        let scale = Scale { tile };
        let rate = match test.tick_rate {
            Some(rate) => u32::try_from(rate.value).unwrap_or(u32::MAX),
            None => recorded.tick_rate.unwrap_or(defaults.tick_rate),
        };
        // Overrides are opened before the character, so that they get the blame for a clash.
        let for_every_test = self.child_of(defaults.overrides)?;
        let mut child = self.child_of(&recorded.overrides)?;
        child.add_shared(for_every_test);
        if let Some(set) = node.get("set") {
            child.set_all(set)?;
        }
        loaded_level.level = child.edit(&loaded_level.level)?;
        let default_character = (recorded.character.as_deref())
            .or(defaults.character)
            .or(loaded_level.intended_character())
            .unwrap_or(DEFAULT_CHARACTER);
        let (name, character) = match inherited("character") {
            Some(written) if written.is_map() => (test.name.clone(), written.clone()),
            name => {
                let origin = self.named(Folder::Characters, name, default_character)?;
                (origin.stem(), self.open(origin)?)
            }
        };
        let level = Some(&loaded_level.level);
        let loaded_character = self.character_from(name, character, &child, level, rate);
        // A tick rate that is out of range has no location of its own.
        let rate_location = location_of(&test.tick_rate).unwrap_or(node.location);
        let mut loaded_character =
            loaded_character.map_err(|mistake| mistake.or_at(rate_location))?;
        loaded_character.character = questions::character_of(&test, &loaded_character.character)?
            .without_scripts(&recorded.without)
            .map_err(|error| node.location.blame(error))?;
        if let Some(spawn) = &test.spawn {
            let Vector { x, y } = scale.point("spawn", spawn)?;
            loaded_level.level = loaded_level.level.with_spawn([x, y]);
        } else if let Some(spawn) = recorded.spawn {
            loaded_level.level = loaded_level.level.with_spawn(spawn);
        }
        let velocity = match &test.velocity {
            Some([x, y]) => Vector::new(
                scale.value("velocity", x, Range::COORDINATE)?,
                scale.value("velocity", y, Range::COORDINATE)?,
            ),
            None => recorded.velocity.unwrap_or_default().into(),
        };
        let check = self.check_of(
            &test,
            node,
            recording,
            &loaded_character.character.scripts,
            &loaded_level.level,
        )?;
        Ok(Scenario {
            name: test.name,
            file: self.origin(node.location).label(),
            line: self.line(node.location),
            loaded_character,
            loaded_cast: self.cast(&loaded_level.level, rate)?,
            loaded_level,
            velocity,
            check,
        })
    }

    fn recording_of(&self, test: &TestFile) -> Loaded<Option<Recording>> {
        Ok(match (&test.input, &test.tape) {
            (Some(input), None) => {
                let parsed = Tape::parse("", &input.value);
                Some(
                    parsed
                        .map_err(|error| input.location.blame(error.unplaced()))?
                        .into(),
                )
            }
            (None, Some(path)) => Some(self.tape_at(&self.find_path(path)?)?),
            _ => None,
        })
    }

    fn check_of(
        &self,
        test: &TestFile,
        node: &Node,
        recording: Option<Recording>,
        scripts: &Scripts,
        level: &Level,
    ) -> Loaded<Check> {
        if let Some(all_presses) = &test.all_presses
            && test.reach.is_none()
        {
            return Err(all_presses
                .location
                .mistake("`all_presses` means nothing without `reach`", "take it out"));
        }
        if let Some(zone) = test.avoid.iter().flatten().next()
            && test.reach.is_none()
            && test.survey.is_none()
        {
            return Err(zone.location.mistake(
                "`avoid` means nothing without `reach` or `survey`",
                "take it out",
            ));
        }
        let expect = node
            .get("expect")
            .filter(|expect| !expect.entries().is_empty());
        match (recording, expect, &test.reach, &test.survey) {
            (Some(Recording { tape, replay, .. }), Some(expect), None, None) => Ok(Check::Run {
                tape,
                replay,
                expected: expect::read(expect, scripts, level)?,
            }),
            (None, None, Some(reach), None) if test.input.is_none() => Ok(Check::Reach(questions::reach(test, reach, level)?)),
            (None, None, None, Some(survey)) if test.input.is_none() => Ok(Check::Survey(questions::survey(test, survey, level)?)),
            _ => Err(node.location.mistake(
                "a test needs something in `expect` and one of `input` and `tape`, or else `reach` or `survey`",
                "add what is missing, or split it in two",
            )),
        }
    }

    /// The file that a key names, or else the default.
    fn named(&self, folder: Folder, name: Option<&Node>, default: &str) -> Loaded<Origin> {
        match name {
            Some(name) => self.find(folder, &Self::read::<At<String>>(name)?),
            None => Ok(self.project.find(folder, default, None)?),
        }
    }
}
