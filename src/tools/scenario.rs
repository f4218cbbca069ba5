//! Running a scenario, and saying how what happened differs from what it expects.

use super::animated::Animated;
use crate::ai::{Question, Route, RouteStatus, reach};
use crate::error::Error;
use crate::load::{Check, Expected, Scenario};
use crate::sim::{Character, Events, State, Tape, Vm};
use std::collections::BTreeMap;

/// A complaint about an event lists at most this many of its ticks.
const MOST_TICKS_LISTED: usize = 12;

/// Each way in which what happened is not what was expected.
pub(crate) fn complaints(scenario: &Scenario) -> Result<Vec<String>, Error> {
    let character = &scenario.loaded_character.character;
    match &scenario.check {
        Check::Run { tape, expected } => {
            let run = Run::play(scenario, tape)?;
            let complaint = |expected| run.complaint(expected, character);
            Ok(expected.iter().filter_map(complaint).collect())
        }
        Check::Reach {
            goal,
            possible,
            min_window,
            budget,
        } => {
            let level = &scenario.loaded_level.level;
            let start = Vm::quiet().spawn_moving(character, level.at(0), scenario.velocity)?;
            let mut question = Question::default()
                .budget(budget.unwrap_or(Question::DEFAULT_BUDGET))
                .min_window(*min_window);
            if let Some(goal) = goal {
                question = question.goal(goal);
            }
            let route = reach(character, level.at(0), &start, &question, |_, _| {})?;
            Ok(match (route.status, possible) {
                (RouteStatus::Found | RouteStatus::Tight, true) => tight_jumps(&route, *min_window),
                (RouteStatus::Tight | RouteStatus::Exhausted, false) => Vec::new(),
                (RouteStatus::Found, false) => vec![
                    format!("expected no route. {route}"),
                    format!("its input: {}", Tape::from_iter(route.inputs)),
                ],
                (_, true) => vec![format!("expected a route. {route}")],
                (_, false) => vec![format!("expected no route. {route}")],
            })
        }
    }
}

fn tight_jumps(route: &Route, min_window: u64) -> Vec<String> {
    let mut complaints = Vec::new();
    for jump in route.jumps.iter().filter(|jump| jump.window < min_window) {
        let [x, y] = jump.position;
        complaints.push(format!(
            "expected no jump tighter than {min_window} ticks, but the easiest route found has \
             one of {} on tick {} at {x:.1}, {y:.1}",
            jump.window, jump.tick
        ));
    }
    complaints
}

/// How a tape ended, and what happened on the way.
struct Run {
    end: State,
    clip: String,
    history: History,
}

struct History {
    /// The greatest height of the untucked feet.
    peak: f64,
    events: BTreeMap<String, Occurrences>,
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
    fn play(scenario: &Scenario, tape: &Tape) -> Result<Self, Error> {
        let mut run = Animated::spawn(
            &scenario.loaded_character,
            &scenario.loaded_level.level,
            scenario.velocity,
        )?;
        let mut history = History {
            peak: f64::NEG_INFINITY,
            events: BTreeMap::new(),
        };
        history.note(0, &run.state, run.events());
        for input in tape.inputs() {
            run.step(input)?;
            history.note(run.tick, &run.state, run.events());
        }
        Ok(Self {
            end: run.state,
            clip: run.row().clip.to_owned(),
            history,
        })
    }

    fn measure(&self, name: &str) -> Option<f64> {
        match name {
            "x" => Some(self.end.position()[0]),
            "y" => Some(self.end.position()[1]),
            "vx" => Some(self.end.velocity()[0]),
            "vy" => Some(self.end.velocity()[1]),
            "height" => Some(self.end.height()),
            "peak" => Some(self.history.peak),
            _ => None,
        }
    }

    fn complaint(&self, expected: &Expected, character: &Character) -> Option<String> {
        match expected {
            Expected::Measure(name, range) => range.complaint(name, self.measure(name)?),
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
