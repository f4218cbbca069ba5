//! Why didn't I jump? Follows each press, and gives the reason for one that came to nothing.

use crate::sim::{Button, Character, Input, Log, State, TickEvent, mix};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Seconds. A press further than this from the ground was not aimed at it.
const NEAR_MISS: f64 = 0.34;

/// A press of jump that came to nothing. Its `Display` form is the reason, such as
/// `2 ticks after coyote time ended`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IgnoredPress {
    tick: u64,
    reason: Reason,
}

impl IgnoredPress {
    /// The game's tick count straight after the press.
    pub fn tick(&self) -> u64 {
        self.tick
    }
}

impl fmt::Display for IgnoredPress {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reason.fmt(out)
    }
}

/// The numbers are the ticks by which the press missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Reason {
    Cleared,
    Crouching,
    InTheAir,
    Early(u64),
    EarlyWithoutBuffer(u64),
    Late(u64),
    LateWithoutCoyote(u64),
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ticks, miss) = match *self {
            Self::Cleared => return out.write_str("a script cleared the press"),
            Self::Crouching => return out.write_str("already crouching for a jump"),
            Self::InTheAir => return out.write_str("in the air, and no script took the press"),
            Self::Early(ticks) => (ticks, "too early for the buffer"),
            Self::EarlyWithoutBuffer(ticks) => {
                (ticks, "before landing, and there is no jump buffer")
            }
            Self::Late(ticks) => (ticks, "after coyote time ended"),
            Self::LateWithoutCoyote(ticks) => (
                ticks,
                "after leaving the ground, and there is no coyote time",
            ),
        };
        let plural = if ticks == 1 { "" } else { "s" };
        write!(out, "{ticks} tick{plural} {miss}")
    }
}

/// A press that has done nothing yet.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Press {
    tick: u64,
    last_held: u64,
    /// A script cleared it and remembered something, as one that jumps on the release does.
    kept_by_script: bool,
}

enum Verdict {
    Pending,
    Used,
    Ignored(Reason),
}

/// Its ticks may come from a saved game, so its sums saturate.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PressWatcher {
    held: bool,
    waiting: Option<Press>,
    /// The tick on which the character last left the ground without a jump.
    fell: Option<u64>,
    /// A digest of the scripts' state after the last tick.
    script_state: Option<u64>,
}

impl PressWatcher {
    /// Follows the tick that made row `tick`.
    pub fn watch(
        &mut self,
        tick: u64,
        character: &Character,
        input: Input,
        state: &State,
        log: &Log,
    ) -> Option<IgnoredPress> {
        let was_held = std::mem::replace(&mut self.held, input.holds(Button::Jump));
        let mut ignored = None;
        if self.held && !was_held {
            // A new press gives up on the last one.
            ignored = self.waiting.map(|press| self.give_up(press, character));
            self.waiting = Some(Press {
                tick,
                last_held: tick,
                kept_by_script: false,
            });
        }
        let scripts_changed = self.note_script_state(character, state);
        if let Some(mut press) = self.waiting.take() {
            press.kept_by_script |= log.vetoed && scripts_changed;
            if self.held {
                press.last_held = tick;
            }
            match self.judge(press, tick, character, state, log) {
                Verdict::Pending => self.waiting = Some(press),
                Verdict::Used => {}
                Verdict::Ignored(reason) => {
                    ignored = Some(IgnoredPress {
                        tick: press.tick,
                        reason,
                    })
                }
            }
        }
        if state.grounded() || log.has(TickEvent::Jump) {
            self.fell = None;
        } else if log.has(TickEvent::Fall) {
            self.fell = Some(tick);
        }
        ignored
    }

    /// The verdict on a press that is still waiting when the run ends.
    pub fn finish(&self, character: &Character, state: &State) -> Option<IgnoredPress> {
        let press = self.waiting?;
        let is_still_open = state.body.buffer > 0 || (press.kept_by_script && self.held);
        (!is_still_open).then(|| self.give_up(press, character))
    }

    /// Returns whether it differs from the last tick's.
    fn note_script_state(&mut self, character: &Character, state: &State) -> bool {
        let initial = &character.scripts.initial_state;
        let now = state.slots[..initial.len()]
            .iter()
            .map(|slot| slot.0)
            .fold(0, mix);
        let at_spawn = || initial.iter().map(|slot| slot.0).fold(0, mix);
        self.script_state.replace(now).unwrap_or_else(at_spawn) != now
    }

    fn judge(
        &self,
        press: Press,
        tick: u64,
        character: &Character,
        state: &State,
        log: &Log,
    ) -> Verdict {
        let near_miss = near_miss(character);
        let buffer = u64::from(character.tuning.assists.buffer_ticks);
        let age = tick.saturating_sub(press.tick);
        let emitted = log
            .events
            .iter()
            .any(|event| matches!(event, TickEvent::Emitted { .. }));
        let script_acted = emitted && (log.vetoed || press.kept_by_script);
        if log.press_taken || script_acted || log.has(TickEvent::Jump) || log.has(TickEvent::Die) {
            Verdict::Used
        } else if press.kept_by_script && tick.saturating_sub(press.last_held) <= near_miss {
            Verdict::Pending
        } else if press.kept_by_script || log.vetoed {
            Verdict::Ignored(Reason::Cleared)
        } else if state.body.buffer > 0 {
            Verdict::Pending
        } else if self.lateness(press, character).is_some() {
            Verdict::Ignored(self.give_up(press, character).reason)
        } else if log.landing().is_some() {
            match (age + 1).saturating_sub(buffer) {
                0 => Verdict::Pending,
                early if buffer == 0 => Verdict::Ignored(Reason::EarlyWithoutBuffer(early)),
                early => Verdict::Ignored(Reason::Early(early)),
            }
        } else if state.grounded() {
            Verdict::Ignored(Reason::Crouching)
        } else if age > near_miss + buffer {
            Verdict::Ignored(Reason::InTheAir)
        } else {
            Verdict::Pending
        }
    }

    /// By how many ticks a press missed coyote time, if it was a near miss.
    fn lateness(&self, press: Press, character: &Character) -> Option<u64> {
        let coyote = u64::from(character.tuning.assists.coyote_ticks);
        let late = press.tick.checked_sub(self.fell?.saturating_add(coyote))?;
        (1..=near_miss(character)).contains(&late).then_some(late)
    }

    fn give_up(&self, press: Press, character: &Character) -> IgnoredPress {
        let has_coyote_time = character.tuning.assists.coyote_ticks > 0;
        let reason = match self.lateness(press, character) {
            _ if press.kept_by_script => Reason::Cleared,
            Some(late) if has_coyote_time => Reason::Late(late),
            Some(late) => Reason::LateWithoutCoyote(late),
            None => Reason::InTheAir,
        };
        IgnoredPress {
            tick: press.tick,
            reason,
        }
    }
}

fn near_miss(character: &Character) -> u64 {
    (NEAR_MISS * character.tuning.rate) as u64
}
