//! `*.test.yaml`: runs with expectations, and questions for the planner.

use crate::error::{Error, closest, suggest};
use crate::load::character::LoadedCharacter;
use crate::load::level::LoadedLevel;
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin};
use crate::load::values::{Length, QuantityVisitor, Range, Scale, Speed};
use crate::load::yaml::{At, Node, Value};
use crate::script::Parameter;
use crate::sim::BUILT_IN_EVENTS;
use crate::sim::Tape;
use crate::units::Dimension;
use crate::world::Vector;
use serde::Deserializer;
use serde::de::IgnoredAny;

/// A plain number in `expect` must match to within this.
const NEAR_ENOUGH: f64 = 0.01;

/// A name, a path, or the file's contents written in place. The loader reads these from the tree.
#[cfg(feature = "cli")]
type Loose = Option<serde_json::Value>;

file_type! {
    /// Pronk scenarios, for `pronk test`.
    struct ScenarioFile {
        /// The file format: 1.
        format: Option<u64>,
        /// For the tests that name none: a name, a path, or a character written in place.
        #[cfg_attr(feature = "cli", schemars(with = "Loose"))]
        character: Option<IgnoredAny>,
        /// The same, for the level.
        #[cfg_attr(feature = "cli", schemars(with = "Loose"))]
        level: Option<IgnoredAny>,
        tests: Vec<TestFile>,
    }

    /// Either `input` or `tape` with `expect`, or else `reach`.
    struct TestFile {
        name: String,
        /// A name, a path, or a character written in place.
        #[cfg_attr(feature = "cli", schemars(with = "Loose"))]
        character: Option<IgnoredAny>,
        /// A name, a path, or a level written in place.
        #[cfg_attr(feature = "cli", schemars(with = "Loose"))]
        level: Option<IgnoredAny>,
        /// The command's `--tick-rate` by default.
        tick_rate: Option<At<u64>>,
        spawn: Option<[Length; 2]>,
        velocity: Option<[Speed; 2]>,
        /// A tape written in place.
        input: Option<At<String>>,
        /// A tape file.
        tape: Option<At<String>>,
        expect: Option<ExpectFile>,
        reach: Option<ReachFile>,
    }

    /// Of the last row, unless it says otherwise. A number is a value, `{min, max}` or `{about, within}`.
    struct ExpectFile {
        #[cfg_attr(feature = "cli", schemars(with = "Loose"))]
        x: Option<IgnoredAny>,
        #[cfg_attr(feature = "cli", schemars(with = "Loose"))]
        y: Option<IgnoredAny>,
        #[cfg_attr(feature = "cli", schemars(with = "Loose"))]
        vx: Option<IgnoredAny>,
        #[cfg_attr(feature = "cli", schemars(with = "Loose"))]
        vy: Option<IgnoredAny>,
        /// Of the box.
        #[cfg_attr(feature = "cli", schemars(with = "Loose"))]
        height: Option<IgnoredAny>,
        /// The greatest y of the whole run, not counting a tuck.
        #[cfg_attr(feature = "cli", schemars(with = "Loose"))]
        peak: Option<IgnoredAny>,
        grounded: Option<bool>,
        anim: Option<String>,
        /// How often each event happens in the whole run, as `{jump: 2, die: 0}`.
        #[cfg_attr(feature = "cli", schemars(with = "Loose"))]
        events: Option<std::collections::BTreeMap<String, IgnoredAny>>,
        /// Script state, as `{hover.spent: 0}`.
        #[cfg_attr(feature = "cli", schemars(with = "Loose"))]
        state: Option<std::collections::BTreeMap<String, IgnoredAny>>,
    }

    struct ReachFile {
        /// A zone's name. Any goal by default.
        goal: Option<String>,
        /// False if the character must not be able to get there.
        possible: Option<bool>,
        /// No jump of the route may have a smaller window, in ticks.
        min_window: Option<u64>,
        /// Simulated ticks.
        budget: Option<u64>,
    }
}

/// The lowest and the highest value that pass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowed([f64; 2]);

impl Allowed {
    pub fn complaint(self, what: &str, found: f64) -> Option<String> {
        let tidy = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
        let wanted = match self.0 {
            [low, high] if (low..=high).contains(&found) => return None,
            [low, f64::INFINITY] => format!("at least {low}"),
            [f64::NEG_INFINITY, high] => format!("at most {high}"),
            [low, high] if high - low < 2.001 * NEAR_ENOUGH => tidy((low + high) * 0.5).to_string(),
            [low, high] => format!("from {} to {}", tidy(low), tidy(high)),
        };
        Some(format!(
            "expected {what} to be {wanted}, but it was {}",
            tidy(found)
        ))
    }
}

/// One expectation.
#[derive(Clone, Debug)]
pub(crate) enum Expected {
    /// `x`, `y`, `vx`, `vy`, `height` or `peak`.
    Measure(String, Allowed),
    Grounded(bool),
    Anim(String),
    Events(String, Allowed),
    State {
        script: String,
        name: String,
        range: Allowed,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Check {
    Run {
        tape: Tape,
        expected: Vec<Expected>,
    },
    Reach {
        goal: Option<String>,
        possible: bool,
        min_window: u64,
        budget: Option<u64>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Scenario {
    pub name: String,
    pub file: String,
    pub line: usize,
    pub cast: LoadedCharacter,
    pub stage: LoadedLevel,
    pub velocity: Vector,
    pub check: Check,
}

/// For what a scenario leaves out.
#[derive(Clone, Copy)]
pub(crate) struct Defaults<'a> {
    pub character: &'a str,
    pub level: &'a str,
    pub tick_rate: u32,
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
        let Some(Node {
            value: Value::List(nodes),
            ..
        }) = root.get("tests").filter(|_| !file.tests.is_empty())
        else {
            return Err(root.place.mistake(
                "`tests` is empty",
                "add a test with a `name`, and `input` and `expect` or else `reach`",
            ));
        };
        file.tests
            .into_iter()
            .zip(nodes)
            .map(|(test, node)| self.scenario(test, node, &root, defaults))
            .collect()
    }

    fn scenario(
        &mut self,
        test: TestFile,
        node: &Node,
        root: &Node,
        defaults: Defaults,
    ) -> Loaded<Scenario> {
        let mut stage = match node.get("level").or(root.get("level")) {
            Some(
                written @ Node {
                    value: Value::Map(_),
                    ..
                },
            ) => self.level_from(test.name.clone(), written)?,
            named => self.level_at(self.named(Folder::Levels, named, defaults.level)?)?,
        };
        let scale = Scale {
            tile: stage.level.tile(),
        };
        let rate = test.tick_rate.map_or(defaults.tick_rate, |rate| {
            rate.value.min(u32::MAX.into()) as u32
        });
        let cast = match node.get("character").or(root.get("character")) {
            Some(
                written @ Node {
                    value: Value::Map(_),
                    ..
                },
            ) => self.character_from(test.name.clone(), written.clone(), scale.tile, rate),
            named => self.character_at(
                self.named(Folder::Characters, named, defaults.character)?,
                scale.tile,
                rate,
            ),
        };
        let cast = cast.map_err(|mistake| {
            mistake.or_at(test.tick_rate.map_or(node.place, |rate| rate.place))
        })?;
        if let Some(spawn) = &test.spawn {
            let Vector { x, y } = scale.point("spawn", spawn)?;
            stage.level = stage.level.with_spawn([x, y]);
        }
        let velocity = match &test.velocity {
            Some([x, y]) => Vector::new(
                scale.value("velocity", x, Range::COORDINATE)?,
                scale.value("velocity", y, Range::COORDINATE)?,
            ),
            None => Vector::ZERO,
        };
        let tape = match (&test.input, &test.tape) {
            (Some(input), None) => Some(
                Tape::parse("", &input.value)
                    .map_err(|error| input.place.blame(error.unplaced()))?,
            ),
            (None, Some(path)) => Some(
                self.tape_at(
                    &self
                        .project
                        .find_path(&path.value, Some(self.origin(path.place)))
                        .map_err(|error| path.place.blame(error))?,
                )?,
            ),
            _ => None,
        };
        let check = match (
            tape,
            node.get("expect")
                .filter(|expect| !expect.entries().is_empty()),
            test.reach,
        ) {
            (Some(tape), Some(expect), None) => Check::Run {
                tape,
                expected: expectations(expect, &cast, scale)?,
            },
            (
                None,
                None,
                Some(ReachFile {
                    goal,
                    possible,
                    min_window,
                    budget,
                }),
            ) if test.input.is_none() => Check::Reach {
                goal,
                possible: possible.unwrap_or(true),
                min_window: min_window.unwrap_or(0),
                budget,
            },
            _ => {
                return Err(node.place.mistake(
                    "a test needs something in `expect` and one of `input` and `tape`, or else `reach`",
                    "add what is missing, or split it in two",
                ));
            }
        };
        Ok(Scenario {
            name: test.name,
            file: self.origin(node.place).label(),
            line: self.line(node.place),
            cast,
            stage,
            velocity,
            check,
        })
    }

    fn named(&self, folder: Folder, node: Option<&Node>, default: &str) -> Loaded<Origin> {
        let Some(node) = node else {
            return Ok(self.project.find(folder, default, None)?);
        };
        self.project
            .find(
                folder,
                &Self::read::<String>(node)?,
                Some(self.origin(node.place)),
            )
            .map_err(|error| node.place.blame(error))
    }
}

fn expectations(expect: &Node, cast: &LoadedCharacter, scale: Scale) -> Loaded<Vec<Expected>> {
    let mut expected = Vec::new();
    for (key, node) in expect.entries() {
        match key.as_str() {
            "grounded" => expected.push(Expected::Grounded(Loader::read(node)?)),
            "anim" => expected.push(Expected::Anim(Loader::read(node)?)),
            "events" => {
                for (name, count) in node.entries() {
                    // `died: 0` would always pass.
                    let is_scripted = cast.character.scripts.list.iter().any(|attached| {
                        let is_name = |(_, value): &(String, Parameter)| matches!(value, Parameter::Text(text) if text == name);
                        attached.params.iter().any(is_name)
                            || ['"', '\''].iter().any(|quote| attached.script.source.contains(&format!("{quote}{name}")))
                    });
                    if let Some(meant) =
                        closest(name, BUILT_IN_EVENTS).filter(|meant| meant != name && !is_scripted)
                    {
                        return Err(count.place.mistake(
                            format!("nothing gives the event `{name}`"),
                            format!("did you mean `{meant}`?"),
                        ));
                    }
                    expected.push(Expected::Events(
                        name.clone(),
                        range(count, Some(Dimension::Ratio), scale)?,
                    ));
                }
            }
            "state" => {
                let scripts = cast.character.scripts.list.iter();
                let known: Vec<String> = scripts
                    .flat_map(|attached| {
                        attached
                            .slots()
                            .map(|(name, _)| format!("{}.{name}", attached.script.name))
                    })
                    .collect();
                for (path, value) in node.entries() {
                    let unknown = || {
                        value.place.mistake(
                            format!("the character has no state `{path}`"),
                            suggest(path, known.iter().map(String::as_str)),
                        )
                    };
                    let (script, name) = path
                        .rsplit_once('.')
                        .filter(|_| known.contains(path))
                        .ok_or_else(unknown)?;
                    expected.push(Expected::State {
                        script: script.to_owned(),
                        name: name.to_owned(),
                        range: range(value, None, scale)?,
                    });
                }
            }
            _ => expected.push(Expected::Measure(
                key.clone(),
                range(
                    node,
                    Some(if key.starts_with('v') {
                        Dimension::Speed
                    } else {
                        Dimension::Length
                    }),
                    scale,
                )?,
            )),
        }
    }
    Ok(expected)
}

fn range(node: &Node, dimension: Option<Dimension>, scale: Scale) -> Loaded<Allowed> {
    let number = |node: &Node| match node.boolean().filter(|_| dimension.is_none()) {
        Some(flag) => Ok(f64::from(u8::from(flag))),
        None => node
            .deserialize_any(QuantityVisitor(dimension))
            .map(|quantity| quantity.resolve(scale.tile))
            .map_err(|mistake| mistake.or_at(node.place)),
    };
    let part = |key: &str| node.get(key).map(number).transpose();
    let keys: Vec<&str> = node.entries().iter().map(|(key, _)| key.as_str()).collect();
    Ok(Allowed(match keys[..] {
        [] => number(node).map(|value| [value - NEAR_ENOUGH, value + NEAR_ENOUGH])?,
        ["about", "within"] | ["within", "about"] => {
            let about = part("about")?.unwrap_or(0.0);
            let within = part("within")?.unwrap_or(0.0);
            [about - within, about + within]
        }
        ["min" | "max"] | ["min", "max"] | ["max", "min"] => [
            part("min")?.unwrap_or(f64::NEG_INFINITY),
            part("max")?.unwrap_or(f64::INFINITY),
        ],
        _ => {
            return Err(node.place.mistake(
                format!("unknown range `{}`", keys.join(", ")),
                "write a value, `{min: a, max: b}` or `{about: a, within: b}`",
            ));
        }
    }))
}
