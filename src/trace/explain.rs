//! Why didn't I jump? Follows each press, and gives the reason for one that came to nothing.

use crate::sim::{Button, Character, Happening, Input, Log, State};

/// Seconds. A press further than this from the ground was not aimed at it.
const NEAR_MISS: f64 = 0.34;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ignored {
    /// The tick of the press.
    pub tick: u64,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PressWatcher {
    held: bool,
    /// The tick of a press that has done nothing yet.
    waiting: Option<u64>,
    /// The tick on which the character last left the ground without a jump.
    fell: Option<u64>,
}

impl PressWatcher {
    /// Follows the tick that made row `tick`.
    pub fn watch(&mut self, tick: u64, character: &Character, input: Input, state: &State, log: &Log) -> Option<Ignored> {
        let (assists, near_miss) = (&character.tuning.assists, (NEAR_MISS * character.tuning.rate) as u64);
        let pressed = input.holds(Button::Jump) && !std::mem::replace(&mut self.held, true);
        self.held = input.holds(Button::Jump);
        let too_early = |pressed_at: u64, landed_at: u64| {
            (landed_at + 1 - pressed_at).checked_sub(assists.buffer_ticks.into()).filter(|&early| early > 0)
        };
        // A new press gives up on the last one.
        let replaced = if pressed { self.waiting.replace(tick).map(|earlier| self.in_the_air(earlier, character)) } else { None };

        let verdict = match self.waiting {
            Some(_) if log.press_taken || log.has(Happening::Jump) || log.has(Happening::Die) => Some(None),
            Some(at) if log.vetoed => Some(Some(Ignored { tick: at, reason: "a script cleared the press".into() })),
            Some(_) if state.body.buffer > 0 => None,
            Some(at) if self.lateness(at, character).is_some_and(|late| late <= near_miss) => {
                Some(Some(self.in_the_air(at, character)))
            }
            Some(at) if log.landing().is_some() => too_early(at, tick).map(|early| {
                let what = if assists.buffer_ticks == 0 {
                    "before landing, and there is no jump buffer"
                } else {
                    "too early for the buffer"
                };
                Some(Ignored { tick: at, reason: format!("{} {what}", ticks(early)) })
            }),
            Some(at) if state.grounded() => Some(Some(Ignored { tick: at, reason: "already crouching for a jump".into() })),
            Some(at) if tick - at > near_miss + u64::from(assists.buffer_ticks) => Some(Some(self.in_the_air(at, character))),
            _ => None,
        };
        if log.has(Happening::Jump) || state.grounded() {
            self.fell = None;
        } else if log.has(Happening::Fall) {
            self.fell = Some(tick);
        }
        self.waiting = self.waiting.filter(|_| verdict.is_none());
        verdict.flatten().or(replaced)
    }

    /// The verdict on a press that is still waiting when the run ends.
    pub fn finish(&self, character: &Character, state: &State) -> Option<Ignored> {
        self.waiting.filter(|_| state.body.buffer == 0).map(|at| self.in_the_air(at, character))
    }

    /// By how many ticks a press missed coyote time.
    fn lateness(&self, pressed_at: u64, character: &Character) -> Option<u64> {
        pressed_at.checked_sub(self.fell? + u64::from(character.tuning.assists.coyote_ticks)).filter(|&late| late > 0)
    }

    fn in_the_air(&self, tick: u64, character: &Character) -> Ignored {
        let reason = match self.lateness(tick, character).filter(|&late| late as f64 <= NEAR_MISS * character.tuning.rate) {
            Some(late) if character.tuning.assists.coyote_ticks == 0 => {
                format!("{} after leaving the ground, and there is no coyote time", ticks(late))
            }
            Some(late) => format!("{} after coyote time ended", ticks(late)),
            None => "in the air, and no script took the press".into(),
        };
        Ignored { tick, reason }
    }
}

fn ticks(count: u64) -> String {
    format!("{count} tick{}", if count == 1 { "" } else { "s" })
}
