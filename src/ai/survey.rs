//! The planner's answer about a whole level.

use crate::sim::Input;

use std::collections::BTreeMap;
use std::fmt;

/// What a [`Survey`] comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SurveyStatus {
    /// A goal was reached, or there is none, and no trap was found.
    /// This is not a proof that there is no trap.
    Sound,
    /// No way to a goal was found, which is not a proof that there is none.
    Unbeatable,
    /// A goal was reached, but not from everywhere.
    Traps,
    /// The budget ran out, so the findings are incomplete.
    Budget,
}

/// Ground that can be stood on and walked along.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stretch {
    /// Where the character's feet can be, from left to right. There are at least two points.
    /// A moving platform is where it is at the start.
    pub points: Vec<[f64; 2]>,
    /// Whether the character got there.
    pub reached: bool,
    /// It is for a character that is upside down.
    pub is_ceiling: bool,
}

/// A place that a player can get into, and from which no way to a goal was found, not even by
/// dying.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trap {
    /// Where the inputs end.
    pub position: [f64; 2],
    /// One for each tick, from the start.
    pub inputs: Vec<Input>,
    /// The names of the things whose switches then differ from the level's file, sorted.
    pub switched: Vec<String>,
    /// All the ground that can still be reached from there.
    pub ground: Vec<Stretch>,
}

/// Which of a character's own scripts a level needs. Each is left out alone.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gates {
    /// Those without which no route was found.
    pub needs: Vec<String>,
    /// The others.
    pub spare: Vec<String>,
}

/// What can be reached in a level, and where a player can get stuck.
/// It prints as a summary of a sentence or two.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// What it comes to.
    pub status: SurveyStatus,
    /// All the ground, in stretches that were reached or not as a whole.
    pub surfaces: Vec<Stretch>,
    /// For each zone's name, whether it was touched.
    pub zones: BTreeMap<String, bool>,
    /// One for each place.
    pub traps: Vec<Trap>,
    /// If the question asked for them, and the level can be beaten.
    pub gates: Option<Gates>,
    /// What the answer cost.
    pub simulated_ticks: u64,
    /// The status is `Budget` because a search had no more room, and not for want of ticks.
    pub ran_out_of_memory: bool,
    pub(super) has_goal: bool,
}

impl fmt::Display for Survey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.status, self.traps.len()) {
            (SurveyStatus::Sound, _) if !self.has_goal => formatter.write_str("Explored. The level has no goal, so it has no traps."),
            (SurveyStatus::Sound, _) => formatter.write_str(
                "Sound: a way to a goal was found from everywhere that was reached. This is not a proof that there is no trap.",
            ),
            (SurveyStatus::Unbeatable, _) => {
                formatter.write_str("Unbeatable: no way to a goal was found, which is not a proof that there is none.")
            }
            (SurveyStatus::Traps, count) => write!(
                formatter,
                "{count} {}: the level can be beaten, but no way on was found from there, which is not a proof that there is none.",
                if count == 1 { "trap" } else { "traps" }
            ),
            (SurveyStatus::Budget, _) => write!(
                formatter,
                "No answer: the survey {} after simulating {} ticks.",
                if self.ran_out_of_memory { "ran out of memory" } else { "stopped" },
                self.simulated_ticks
            ),
        }
    }
}
