//! Running a scenario, and saying how what happened differs from what it expects.

use super::animated::Animated;
use super::row::thing_rows;
use crate::ai::{
    Question, Route, RouteStatus, Subject, Survey, SurveyStatus, start_route_search, start_survey,
};
use crate::error::Error;
use crate::load::{Check, Expected, ReachCheck, Replay, Scenario, SurveyCheck};
use crate::sim::{Button, Character, Events, Stage, State, Tape, Vm, World};
use crate::world::{Level, ThingKind, Vector};
use std::collections::BTreeMap;

/// A complaint about an event lists at most this many of its ticks.
const MOST_TICKS_LISTED: usize = 12;

/// Each way in which what happened is not what was expected.
pub(crate) fn complaints(scenario: &Scenario) -> Result<Vec<String>, Error> {
    Ok(complaints_and_route(scenario, Question::clone)?.0)
}

pub(super) fn subject_at_spawn(stage: Stage<'_>, velocity: Vector) -> Result<Subject<'_>, Error> {
    let world = World::spawn(&mut Vm::quiet(), stage, &[], velocity)?;
    Ok(Subject {
        stage,
        world: Box::new(world),
        velocity,
    })
}

/// The complaints, and for a `reach` the answer too. `ask` has the last word on its question.
pub(super) fn complaints_and_route(
    scenario: &Scenario,
    ask: impl FnOnce(&Question) -> Question,
) -> Result<(Vec<String>, Option<Route>), Error> {
    let character = &scenario.loaded_character.character;
    let level = &scenario.loaded_level.level;
    let stage = Stage {
        level,
        character,
        cast: &scenario.loaded_cast.cast,
    };
    let subject = || subject_at_spawn(stage, scenario.velocity);
    let complaints = match &scenario.check {
        Check::Run {
            tape,
            replay,
            expected,
        } => {
            let run = Run::play(scenario, tape, replay.clone())?;
            let complaint = |expected| run.complaint(expected, character);
            let mut complaints: Vec<String> = expected.iter().filter_map(complaint).collect();
            if !complaints.is_empty() {
                complaints.extend(run.parting.map(|warning| warning.message().to_owned()));
                for (tick, Vector { x, y }) in run.history.deaths {
                    complaints.push(format!("it died on tick {tick} at {x:.1}, {y:.1}"));
                }
            }
            complaints
        }
        Check::Reach(check) => {
            let route = start_route_search(subject()?, &ask(&check.question))?.finish()?;
            return Ok((route_complaints(&route, check), Some(route)));
        }
        Check::Survey(check) => {
            let survey = start_survey(subject()?, &check.question)?.finish()?;
            survey_complaints(&survey, check, level)
        }
    };
    Ok((complaints, None))
}

fn route_complaints(route: &Route, check: &ReachCheck) -> Vec<String> {
    match (route.status, check.possible) {
        (RouteStatus::Found | RouteStatus::Tight, true) => tight_presses(route, check.min_window),
        (RouteStatus::Tight | RouteStatus::Exhausted, false) => Vec::new(),
        (RouteStatus::Found, false) => vec![
            format!("expected no route. {route}"),
            format!("its input: {}", Tape::from_iter(route.inputs.clone())),
        ],
        (_, true) => vec![format!("expected a route. {route}")],
        (_, false) => vec![format!("expected no route. {route}")],
    }
}

fn tight_presses(route: &Route, min_window: u64) -> Vec<String> {
    let mut complaints = Vec::new();
    for press in route
        .timed()
        .iter()
        .filter(|press| press.window < min_window)
    {
        let [x, y] = press.position;
        let what = match press.button {
            Button::Jump => "jump".to_owned(),
            button => format!("press of {}", button.name()),
        };
        complaints.push(format!(
            "expected no {what} tighter than {min_window} ticks, but the easiest route found has \
             one of {} on tick {} at {x:.1}, {y:.1}",
            press.window, press.tick
        ));
    }
    complaints
}

fn survey_complaints(survey: &Survey, check: &SurveyCheck, level: &Level) -> Vec<String> {
    if survey.status == SurveyStatus::Budget {
        return vec![format!("expected a whole survey. {survey}")];
    }
    let mut complaints = Vec::new();
    let zones = &level.geometry.zones;
    let is_goal = |name: &String| {
        zones
            .find(name)
            .is_some_and(|zone| zones.named[zone as usize].kind == ThingKind::Goal)
    };
    // Otherwise `traps: 0` would pass for a level that is one big trap.
    if survey.status == SurveyStatus::Unbeatable && !check.never.iter().any(is_goal) {
        complaints.push(format!("expected a level that can be beaten. {survey}"));
    }
    for name in check.reaches.iter().filter(|&name| !survey.zones[name]) {
        complaints.push(format!(
            "expected to reach `{name}`, but no way there was found"
        ));
    }
    for name in check.never.iter().filter(|&name| survey.zones[name]) {
        complaints.push(format!("expected never to reach `{name}`, but it did: `pronk reach --goal {name}` looks for the way"));
    }
    if survey.traps.len() as u64 != check.traps {
        complaints.push(format!(
            "expected the number of traps to be {}, but it was {}",
            check.traps,
            survey.traps.len()
        ));
        for trap in &survey.traps {
            let [x, y] = trap.position;
            let tape: Tape = trap.inputs.iter().copied().collect();
            complaints.push(format!("one is at {x:.1}, {y:.1}, after: {tape}"));
        }
    }
    complaints
}

/// How a tape ended, and what happened on the way.
struct Run {
    end: State,
    /// The things at the end, each with its name, its x, y, vx and vy, and whether it is grounded.
    things: Vec<(String, [f64; 4], bool)>,
    clip: String,
    history: History,
    /// Where it parted from the run that the tape was recorded in.
    parting: Option<Error>,
}

struct History {
    /// The greatest height of the untucked feet.
    peak: f64,
    events: BTreeMap<String, Occurrences>,
    /// The first few, each with its tick.
    deaths: Vec<(u64, Vector)>,
}

#[derive(Clone, Default)]
struct Occurrences {
    count: u64,
    first_ticks: Vec<u64>,
}

impl History {
    fn note(&mut self, tick: u64, state: &State, events: Events) {
        let height = events.apex().unwrap_or(state.position()[1] - state.tuck());
        self.peak = self.peak.max(height);
        if let Some(position) = events.log.died_at
            && self.deaths.len() < MOST_TICKS_LISTED
        {
            self.deaths.push((tick, position));
        }
        for event in events.iter() {
            let occurrences = self.events.entry(event.name.to_owned()).or_default();
            occurrences.count += 1;
            if occurrences.first_ticks.len() < MOST_TICKS_LISTED {
                occurrences.first_ticks.push(tick);
            }
        }
    }
}

impl Run {
    fn play(scenario: &Scenario, tape: &Tape, mut replay: Replay) -> Result<Self, Error> {
        let mut run = Animated::spawn(
            &scenario.loaded_character,
            &scenario.loaded_level.level,
            &scenario.loaded_cast,
            scenario.velocity,
        )?;
        let mut history = History {
            peak: f64::NEG_INFINITY,
            events: BTreeMap::new(),
            deaths: Vec::new(),
        };
        history.note(0, run.state(), run.events());
        let mut parting = None;
        for input in tape.inputs() {
            run.step(input)?;
            parting = parting.or_else(|| replay.watch(run.world.tick, run.state().position()));
            history.note(run.world.tick, run.state(), run.events());
        }
        let things = thing_rows(run.world.bodies(), run.stage.level).into_iter();
        Ok(Self {
            things: things
                .map(|it| (it.name.to_owned(), [it.x, it.y, it.vx, it.vy], it.grounded))
                .collect(),
            end: *run.state(),
            clip: run.row().clip.to_owned(),
            history,
            parting,
        })
    }

    fn measure(&self, name: &str, character: &Character) -> Option<f64> {
        match name {
            "x" => Some(self.end.position()[0]),
            "y" => Some(self.end.position()[1]),
            "vx" => Some(self.end.velocity()[0]),
            "vy" => Some(self.end.velocity()[1]),
            "width" => Some(self.end.width(character)),
            "height" => Some(self.end.height()),
            "peak" => Some(self.history.peak),
            _ => None,
        }
    }

    fn complaint(&self, expected: &Expected, character: &Character) -> Option<String> {
        match expected {
            Expected::Measure(name, range) => range.complaint(name, self.measure(name, character)?),
            Expected::Grounded(wanted) if *wanted != self.end.grounded() => {
                let [x, y] = self.end.position();
                Some(format!(
                    "expected grounded to be {wanted}, but it was {} at {x}, {y}",
                    !wanted
                ))
            }
            Expected::Anim(wanted) if *wanted != self.clip => Some(format!(
                "expected anim to be {wanted}, but it was {}",
                self.clip
            )),
            Expected::Grounded(_) | Expected::Anim(_) => None,
            Expected::Events(name, range) => {
                let seen = self.history.events.get(name).cloned().unwrap_or_default();
                let subject = format!("the number of `{name}` events");
                let mut complaint = range.complaint(&subject, seen.count as f64)?;
                if seen.count > 0 {
                    complaint += &format!(", on ticks {:?}", seen.first_ticks);
                }
                Some(complaint)
            }
            Expected::Thing {
                name,
                index,
                key,
                range,
            } => {
                let things: Vec<_> = self
                    .things
                    .iter()
                    .filter(|thing| thing.0 == *name)
                    .collect();
                let which = match things.len().max(index + 1) {
                    1 => format!("`{name}`"),
                    _ => format!("`{name}` number {}", index + 1),
                };
                let found = match (key.as_str(), things.get(*index)) {
                    ("count", _) => {
                        return range
                            .complaint(&format!("the count of `{name}`"), things.len() as f64);
                    }
                    (_, None) => return Some(format!("expected {which} to be on, but it was off")),
                    ("x", Some((_, [x, ..], _))) => *x,
                    ("y", Some((_, [_, y, ..], _))) => *y,
                    ("vx", Some((_, [.., vx, _], _))) => *vx,
                    ("vy", Some((_, [.., vy], _))) => *vy,
                    (_, Some((.., grounded))) => f64::from(*grounded),
                };
                range.complaint(&format!("{key} of {which}"), found)
            }
            Expected::State {
                script,
                name,
                range,
            } => {
                let value = self.end.script_value(character, script, name)?;
                range.complaint(&format!("{script}.{name}"), value)
            }
        }
    }
}
