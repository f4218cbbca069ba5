//! Making a route's tightest press easier, by trying the inputs round it a little earlier or later.

use super::draft::{Draft, shift_change};
use super::setting::Setting;
use super::windows::Rating;
use crate::error::Error;
use crate::sim::next_random;

/// Seconds before and after the press in which an input may be moved, and the most by which it is.
const NEIGHBOURHOOD: f64 = 0.75;
const LONGEST_SHIFT: f64 = 0.3;
const MOST_SHIFTS: usize = 3;
/// It stops after this many tries without a gain, or this many simulated ticks.
const MOST_FAILURES: u32 = 400;
const MOST_TICKS: u64 = 100_000;

pub(super) struct Loosening {
    pub draft: Draft,
    pub has_gained: bool,
    /// For each press, as `Rating` has them.
    windows: Vec<u64>,
    wanted: u64,
    all_presses: bool,
    spent: u64,
    failures: u32,
    random: u64,
}

impl Loosening {
    pub fn new(draft: Draft, windows: Vec<u64>, wanted: u64, all_presses: bool) -> Self {
        Self {
            draft,
            has_gained: false,
            windows,
            wanted,
            all_presses,
            spent: 0,
            failures: 0,
            random: 0,
        }
    }

    /// Tries one change, and returns whether that was the last.
    pub fn advance(&mut self, setting: &mut Setting) -> Result<bool, Error> {
        let tightest = (0..self.windows.len()).min_by_key(|&press| self.windows[press]);
        let Some(press) = tightest.filter(|&press| self.windows[press] < self.wanted) else {
            return Ok(true);
        };
        let begun = setting.simulator.simulated;
        if self.try_loosening(setting, press)? {
            self.has_gained = true;
            self.failures = 0;
        } else {
            self.failures += 1;
        }
        self.spent += setting.simulator.simulated - begun;
        Ok(self.failures >= MOST_FAILURES || self.spent >= MOST_TICKS)
    }

    /// Keeps a change if it still arrives, and neither this press nor its neighbours are then as
    /// tight.
    fn try_loosening(&mut self, setting: &mut Setting, press: usize) -> Result<bool, Error> {
        let reach = setting.simulator.ticks(NEIGHBOURHOOD) as usize;
        let longest = setting.simulator.ticks(LONGEST_SHIFT) as usize;
        let (_, held) = &self.draft.presses()[press];
        let first = held.start.saturating_sub(reach + longest);
        let near = held.start.saturating_sub(reach) - first..held.start + reach - first;
        let mut ending = self.draft.inputs[first..].to_vec();
        for _ in 0..=self.below(MOST_SHIFTS) {
            let is_change = |&index: &usize| {
                index > 0 && index < ending.len() && ending[index] != ending[index - 1]
            };
            let changes: Vec<usize> = near.clone().filter(is_change).collect();
            if let Some(&index) = changes.get(self.below(changes.len())) {
                let ticks = 1 + self.below(longest);
                shift_change(&mut ending, index, ticks, &mut self.random);
            }
        }

        let mut changed = self.draft.clone();
        let arrives =
            changed.try_ending(&mut setting.simulator, first, &ending, near.end + reach)?;
        if !arrives || changed.presses().len() != self.windows.len() {
            return Ok(false);
        }
        let neighbours = press.saturating_sub(1)..self.windows.len().min(press + 2);
        let mut rating =
            Rating::new(&changed, self.all_presses).only(neighbours.clone(), self.wanted);
        while !rating.advance(setting, &changed)? {}
        let ranked = |windows: &[u64]| {
            let mut ranked: Vec<u64> = windows
                .iter()
                .map(|&window| window.min(self.wanted))
                .collect();
            ranked.sort_unstable();
            ranked
        };
        if ranked(&rating.windows) <= ranked(&self.windows[neighbours.clone()]) {
            return Ok(false);
        }
        self.windows.splice(neighbours, rating.windows);
        self.draft = changed;
        Ok(true)
    }

    fn below(&mut self, limit: usize) -> usize {
        (next_random(&mut self.random) * limit as f64) as usize
    }
}
