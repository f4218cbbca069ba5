//! What a search is to do.

use crate::ai::guide::Guide;
use crate::ai::simulator::Simulator;
use crate::ai::table::Set;
use crate::ai::target::Rules;
use crate::sim::mix;
use crate::world::Vector;

/// Simulated ticks without a gain after which a search says no, at the usual effort.
const PATIENCE: u64 = 420_000;
/// What a second look has of that.
const SECOND_LOOK: u64 = 6;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::ai) enum Purpose {
    /// To the target, and by dying only if there is no other way.
    Route,
    /// Everywhere, and past the target.
    Survey,
    /// To the target, or to anywhere that the atlas's chart has as safe.
    Escape,
    /// A bot's: to the target, without dying, and a very little at a time.
    Errand,
}

/// Makes a search take only flights that are tidy and easy. When it runs out of those it lowers
/// `window` to the easiest that it has left, which makes it a widest-path search.
pub(in crate::ai) struct Care {
    /// Ticks.
    pub window: u32,
    /// Whether that holds for presses that make no jump too.
    pub all_presses: bool,
    /// What it has instead of the usual, while it could settle for a tight flight.
    pub patience: Option<u64>,
    pub pass: Pass,
}

pub(in crate::ai) enum Pass {
    /// It keeps to a route, and only estimates windows. These are the `Care::landmark` of each
    /// section that the route stands on: alone, with each fact that it has there, and with its whole
    /// situation.
    Rough(Set),
    /// It may go any way. These are the `Care::press` of the route's presses that need no easing.
    Exact(Set),
}

impl Care {
    /// With the key of a fact or of a situation, or else 0.
    pub fn landmark(section: u32, facts: u64) -> u64 {
        mix(facts, section.into())
    }

    pub fn press(simulator: &Simulator, position: Vector, buttons: u8) -> u64 {
        simulator.cell_of(position) ^ u64::from(buttons)
    }
}

pub(in crate::ai) struct Brief {
    pub purpose: Purpose,
    pub rules: Rules,
    pub guide: Guide,
    pub care: Option<Care>,
    pub patience: u64,
    /// A search of nearly the same question has visited every cell, so this one need not.
    pub is_second_look: bool,
    /// Of its dice.
    pub seed: u32,
    /// The simulator's count at which it stops.
    pub deadline: u64,
}

impl Brief {
    pub fn new(purpose: Purpose, rules: Rules, guide: Guide) -> Self {
        Self {
            purpose,
            rules,
            guide,
            care: None,
            patience: PATIENCE,
            is_second_look: false,
            seed: 0,
            deadline: u64::MAX,
        }
    }

    pub fn take_second_look(&mut self) {
        self.is_second_look = true;
        self.patience /= SECOND_LOOK;
    }
}
