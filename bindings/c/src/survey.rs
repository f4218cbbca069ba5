//! The planner's answer about a whole level.

use crate::loan::Loan;
use crate::values::{PronkInput, PronkLine, PronkVector};
use pronk::{Stretch, Survey, SurveyStatus, Trap};
use std::ffi::c_char;

/// What a survey comes to. What it did not find may still exist.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PronkSurveyStatus {
    /// A goal was reached, or there is none, and no trap was found.
    Sound = 0,
    /// No way to a goal was found.
    Unbeatable = 1,
    /// A goal was reached, but not from everywhere.
    Traps = 2,
    /// The budget ran out, so the findings are incomplete.
    Budget = 3,
}

/// Ground that can be stood on and walked along.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PronkStretch {
    /// Where the feet can be, from left to right.
    pub points: PronkLine,
    /// Whether the character got there.
    pub reached: bool,
    /// It is for a character that is upside down.
    pub is_ceiling: bool,
}

impl PronkStretch {
    fn lent(loan: &mut Loan, stretch: &Stretch) -> Self {
        Self {
            points: loan.line(stretch.points.iter().copied()),
            reached: stretch.reached,
            is_ceiling: stretch.is_ceiling,
        }
    }
}

/// A place that a player can get into, and from which no way to a goal was found.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PronkTrap {
    pub position: PronkVector,
    /// One for each tick, from the start to there.
    pub inputs: *const PronkInput,
    pub input_count: usize,
    /// The things whose switches then differ from the level's file.
    pub switched: *const *const c_char,
    pub switched_count: usize,
    /// All that can still be reached from there.
    pub ground: *const PronkStretch,
    pub ground_count: usize,
}

impl PronkTrap {
    fn lent(loan: &mut Loan, trap: &Trap) -> Self {
        Self {
            position: trap.position.into(),
            inputs: loan.array(&trap.inputs, |_, &input| input.into()),
            input_count: trap.inputs.len(),
            switched: loan.array(&trap.switched, |loan, name| loan.text(name)),
            switched_count: trap.switched.len(),
            ground: loan.array(&trap.ground, PronkStretch::lent),
            ground_count: trap.ground.len(),
        }
    }
}

/// A survey's yes or no about a zone or a script.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PronkFinding {
    pub name: *const c_char,
    pub yes: bool,
}

impl PronkFinding {
    fn lent(loan: &mut Loan, (name, &yes): (&String, &bool)) -> Self {
        Self {
            name: loan.text(name),
            yes,
        }
    }
}

/// What can be reached in a level, and where a player can get stuck.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PronkSurvey {
    /// All the ground, in stretches that were reached or not as a whole.
    pub surfaces: *const PronkStretch,
    pub surface_count: usize,
    /// Whether each zone was touched.
    pub zones: *const PronkFinding,
    pub zone_count: usize,
    pub traps: *const PronkTrap,
    pub trap_count: usize,
    /// Whether the level needs each script, if the question asked and the level can be beaten.
    pub gates: *const PronkFinding,
    pub gate_count: usize,
    pub simulated_ticks: u64,
    /// A sentence or two.
    pub summary: *const c_char,
    pub status: PronkSurveyStatus,
}

impl PronkSurvey {
    pub(crate) fn lent(loan: &mut Loan, survey: &Survey) -> Self {
        let mut gates = Vec::new();
        if let Some(found) = &survey.gates {
            gates.extend(found.needs.iter().map(|script| (script, &true)));
            gates.extend(found.spare.iter().map(|script| (script, &false)));
        }
        Self {
            surfaces: loan.array(&survey.surfaces, PronkStretch::lent),
            surface_count: survey.surfaces.len(),
            zones: loan.array(&survey.zones, PronkFinding::lent),
            zone_count: survey.zones.len(),
            traps: loan.array(&survey.traps, PronkTrap::lent),
            trap_count: survey.traps.len(),
            gate_count: gates.len(),
            gates: loan.array(gates, PronkFinding::lent),
            simulated_ticks: survey.simulated_ticks,
            summary: loan.text(&survey.to_string()),
            status: match survey.status {
                SurveyStatus::Sound => PronkSurveyStatus::Sound,
                SurveyStatus::Unbeatable => PronkSurveyStatus::Unbeatable,
                SurveyStatus::Traps => PronkSurveyStatus::Traps,
                _ => PronkSurveyStatus::Budget,
            },
        }
    }
}
