//! What a search is to do.

use crate::ai::facts::Fact;
use crate::ai::guide::Guide;
use crate::ai::table::Set;
use crate::ai::target::Rules;
use crate::sim::mix;

/// Simulated ticks without a gain after which a search says no, at the usual effort.
const PATIENCE: u64 = 450_000;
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
#[derive(Clone)]
pub(in crate::ai) struct Care {
    /// Ticks.
    pub window: u32,
    /// Whether that holds for presses that make no jump too.
    pub all_presses: bool,
    /// Whether windows are only estimated.
    pub is_quick: bool,
    /// Unless it is to try every way: the `Care::key` of each section that a known route stands on,
    /// alone, with each fact that it has there, and mixed with its whole situation. Only those
    /// count as getting on.
    pub landmarks: Option<Set>,
}

impl Care {
    pub fn key(section: u32, fact: Option<Fact>) -> u64 {
        mix(fact.map_or(0, Fact::key), section.into())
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
