//! Reads what a host asks of the planner.

use crate::arguments::json_object;
use crate::status::{Failure, Outcome};
use pronk::Question;
use serde_json::Value;
use std::ffi::c_char;

const KEYS: &str = "goal, budget, min_window, all_presses, without, avoid, at_spawn, gates";

fn name<'a>(key: &str, value: &'a Value) -> Outcome<&'a str> {
    let fault = || Failure::argument(key, "must be a name");
    value.as_str().ok_or_else(fault)
}

fn names<'a>(key: &str, value: &'a Value) -> Outcome<Vec<&'a str>> {
    let fault = || Failure::argument(key, "must be a list of names");
    let mut names = Vec::new();
    for entry in value.as_array().ok_or_else(fault)? {
        names.push(entry.as_str().ok_or_else(fault)?);
    }
    Ok(names)
}

fn ticks(key: &str, value: &Value) -> Outcome<u64> {
    let fault = || Failure::argument(key, "must be a whole number of ticks, from 0");
    value.as_u64().ok_or_else(fault)
}

fn flag(key: &str, value: &Value) -> Outcome<bool> {
    let fault = || Failure::argument(key, "must be true or false");
    value.as_bool().ok_or_else(fault)
}

/// As for `optional_text`.
pub(crate) unsafe fn question_of(json: *const c_char) -> Outcome<Question> {
    let mut question = Question::default();
    for (key, value) in &unsafe { json_object("question", json) }? {
        question = match key.as_str() {
            "goal" => question.goal(name(key, value)?),
            "budget" => question.budget(ticks(key, value)?),
            "min_window" => question.min_window(ticks(key, value)?),
            "all_presses" => question.all_presses(flag(key, value)?),
            "without" => names(key, value)?
                .into_iter()
                .fold(question, Question::without),
            "avoid" => names(key, value)?
                .into_iter()
                .fold(question, Question::avoid),
            "at_spawn" => question.at_spawn(flag(key, value)?),
            "gates" => question.gates(flag(key, value)?),
            _ => {
                let fault = format!("is not a key of a question. The keys are: {KEYS}");
                return Err(Failure::argument(key, &fault));
            }
        };
    }
    Ok(question)
}
