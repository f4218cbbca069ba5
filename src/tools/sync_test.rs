//! Rolling back and simulating again at every tick, as a rollback game would.

use std::collections::VecDeque;

/// How many ticks are run again each time.
const DEPTH: usize = 8;

/// The recent ticks of a run: for each, the state before it and its input.
pub(crate) struct SyncTest<S, I> {
    past: VecDeque<(S, I)>,
}

impl<S: Clone + PartialEq, I: Copy> SyncTest<S, I> {
    pub fn new() -> Self {
        Self {
            past: VecDeque::new(),
        }
    }

    /// Notes a tick that led from `before` to `after`, then runs the last few again with `step`.
    /// True if they agree.
    pub fn agrees<E>(
        &mut self,
        before: S,
        input: I,
        after: &S,
        mut step: impl FnMut(&mut S, I) -> Result<(), E>,
    ) -> Result<bool, E> {
        if self.past.len() == DEPTH {
            self.past.pop_front();
        }
        self.past.push_back((before, input));
        let mut state = self.past[0].0.clone();
        for &(ref first_time, input) in &self.past {
            if state != *first_time {
                return Ok(false);
            }
            step(&mut state, input)?;
        }
        Ok(state == *after)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    fn first_disagreement(next: impl Fn(u64, u64) -> u64) -> Option<u64> {
        let step = |state: &mut u64, tick| {
            *state = next(*state, tick);
            Ok::<(), ()>(())
        };
        let mut test = SyncTest::new();
        let mut state = 0;
        (0..40).find(|&tick| {
            let before = state;
            step(&mut state, tick).unwrap();
            !test.agrees(before, tick, &state, step).unwrap()
        })
    }

    #[test]
    fn an_honest_game_passes() {
        assert_eq!(
            first_disagreement(|state, tick| state.wrapping_mul(3) ^ tick),
            None
        );
    }

    #[test]
    fn a_game_that_keeps_state_outside_its_snapshot_is_caught_at_once() {
        let hidden = Cell::new(0);
        let cheat = |state, tick| {
            state
                + if tick == 20 {
                    hidden.replace(hidden.get() + 1)
                } else {
                    1
                }
        };
        assert_eq!(first_disagreement(cheat), Some(20));
    }
}
