//! Running a scenario, and saying how what happened differs from what it expects.

use super::actor::Actor;
use crate::ai::legacy::{DEFAULT_BUDGET, Question, Reach, Simulator, Status, reach};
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
            let question = Question {
                goal: goal.as_deref(),
                budget: budget.unwrap_or(DEFAULT_BUDGET),
                min_window: *min_window,
            };
            let mut simulator = Simulator::new(character, level);
            let answer = reach(&mut simulator, &start, question, |_, _| {})?;
            let summary = answer.summary(character.tuning.rate);
            Ok(match (answer.status, possible) {
                (Status::Found | Status::Tight, true) => tight_jumps(&answer, *min_window),
                (Status::Tight | Status::Exhausted, false) => Vec::new(),
                (Status::Found, false) => vec![
                    format!("expected no route. {summary}"),
                    format!("its input: {}", answer.tape),
                ],
                (_, true) => vec![format!("expected a route. {summary}")],
                (_, false) => vec![format!("expected no route. {summary}")],
            })
        }
    }
}

fn tight_jumps(answer: &Reach, min_window: u64) -> Vec<String> {
    let mut complaints = Vec::new();
    for jump in answer.jumps.iter().filter(|jump| jump.window < min_window) {
        complaints.push(format!(
            "expected no jump tighter than {min_window} ticks, but the easiest route found has \
             one of {} on tick {} at {:.1}, {:.1}",
            jump.window, jump.tick, jump.position.x, jump.position.y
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
        let height = match events.log.apex {
            Some((height, _)) => height,
            None => state.body.position.y - state.body.tuck,
        };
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
        let character = &scenario.loaded_character;
        let level = &scenario.loaded_level.level;
        let mut vm = Vm::new();
        let mut actor = Actor::spawn(&mut vm, character, level.at(0), scenario.velocity)?;
        let mut history = History {
            peak: f64::NEG_INFINITY,
            events: BTreeMap::new(),
        };
        history.note(0, &actor.state, vm.events());
        for (tick, input) in (0..).zip(tape.inputs()) {
            actor.step(&mut vm, character, level.at(tick), input)?;
            history.note(tick + 1, &actor.state, vm.events());
        }
        let clip = vm.events().clip().unwrap_or(actor.animator.phase.name());
        Ok(Self {
            end: actor.state,
            clip: clip.to_owned(),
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
