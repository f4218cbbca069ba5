//! Why didn't I jump? Follows each press, and gives the reason for one that came to nothing.

use crate::sim::{Button, Character, Input, Log, State, TickEvent, mix};

/// Seconds. A press further than this from the ground was not aimed at it.
const NEAR_MISS: f64 = 0.34;
const CLEARED: &str = "a script cleared the press";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ignored {
    /// The tick of the press.
    pub tick: u64,
    pub reason: String,
}

/// A press that has done nothing yet.
#[derive(Clone, Copy, Debug)]
struct Press {
    tick: u64,
    last_held: u64,
    /// A script cleared it and remembered something, as one that jumps on the release does.
    kept_by_script: bool,
}

enum Verdict {
    Pending,
    Used,
    Ignored(String),
}

#[derive(Clone, Copy, Debug, Default)]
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
    ) -> Option<Ignored> {
        let was_held = std::mem::replace(&mut self.held, input.holds(Button::Jump));
        let mut ignored = None;
        if self.held && !was_held {
            // A new press gives up on the last one.
            let earlier = self.waiting.replace(Press {
                tick,
                last_held: tick,
                kept_by_script: false,
            });
            ignored = earlier.map(|press| self.give_up(press, character));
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
                    ignored = Some(Ignored {
                        tick: press.tick,
                        reason,
                    })
                }
            }
        }
        if log.has(TickEvent::Jump) || state.grounded() {
            self.fell = None;
        } else if log.has(TickEvent::Fall) {
            self.fell = Some(tick);
        }
        ignored
    }

    /// The verdict on a press that is still waiting when the run ends.
    pub fn finish(&self, character: &Character, state: &State) -> Option<Ignored> {
        let is_still_open =
            |press: &Press| state.body.buffer > 0 || (press.kept_by_script && self.held);
        self.waiting
            .filter(|press| !is_still_open(press))
            .map(|press| self.give_up(press, character))
    }

    /// Returns whether it differs from the last tick's.
    fn note_script_state(&mut self, character: &Character, state: &State) -> bool {
        let initial = &character.scripts.initial_state;
        let [at_spawn, now] = [initial, &state.slots[..initial.len()]]
            .map(|slots| slots.iter().map(|slot| slot.0).fold(0, mix));
        self.script_state.replace(now).unwrap_or(at_spawn) != now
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
        let emitted = log
            .events
            .iter()
            .any(|event| matches!(event, TickEvent::Emitted { .. }));
        let script_acted = emitted && (log.vetoed || press.kept_by_script);
        if log.press_taken || script_acted || log.has(TickEvent::Jump) || log.has(TickEvent::Die) {
            Verdict::Used
        } else if press.kept_by_script && tick - press.last_held <= near_miss {
            Verdict::Pending
        } else if press.kept_by_script || log.vetoed {
            Verdict::Ignored(CLEARED.into())
        } else if state.body.buffer > 0 {
            Verdict::Pending
        } else if self.lateness(press, character).is_some() {
            Verdict::Ignored(self.give_up(press, character).reason)
        } else if log.landing().is_some() {
            match (tick + 1 - press.tick).saturating_sub(buffer) {
                0 => Verdict::Pending,
                early if buffer == 0 => Verdict::Ignored(format!(
                    "{} before landing, and there is no jump buffer",
                    ticks(early)
                )),
                early => Verdict::Ignored(format!("{} too early for the buffer", ticks(early))),
            }
        } else if state.grounded() {
            Verdict::Ignored("already crouching for a jump".into())
        } else if tick - press.tick > near_miss + buffer {
            Verdict::Ignored(self.give_up(press, character).reason)
        } else {
            Verdict::Pending
        }
    }

    /// By how many ticks a press missed coyote time, if it was a near miss.
    fn lateness(&self, press: Press, character: &Character) -> Option<u64> {
        let last_chance = self.fell? + u64::from(character.tuning.assists.coyote_ticks);
        press
            .tick
            .checked_sub(last_chance)
            .filter(|late| (1..=near_miss(character)).contains(late))
    }

    fn give_up(&self, press: Press, character: &Character) -> Ignored {
        let reason = match self.lateness(press, character) {
            _ if press.kept_by_script => CLEARED.into(),
            Some(late) if character.tuning.assists.coyote_ticks == 0 => {
                format!(
                    "{} after leaving the ground, and there is no coyote time",
                    ticks(late)
                )
            }
            Some(late) => format!("{} after coyote time ended", ticks(late)),
            None => "in the air, and no script took the press".into(),
        };
        Ignored {
            tick: press.tick,
            reason,
        }
    }
}

fn near_miss(character: &Character) -> u64 {
    (NEAR_MISS * character.tuning.rate) as u64
}

fn ticks(count: u64) -> String {
    format!("{count} tick{}", if count == 1 { "" } else { "s" })
}
