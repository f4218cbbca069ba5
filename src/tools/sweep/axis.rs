//! One value's span, and the round numbers in it that may be tried.

use crate::load::{Control, Dial, Tunable};

/// Samples are at most this share of the span apart, so no wider range is missed.
const WIDEST_GAP: f64 = 0.05;
/// A span has at least this many steps, which leaves the planner some of the 1% that an edge may be
/// out by.
const LEAST_STEPS: f64 = 150.0;
/// As a share of a step. Values that are nearer than this differ only by rounding.
const ROUNDING: f64 = 1e-4;

/// All of its numbers are in px and seconds, apart from `step`.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub value: Tunable,
    pub dial: Dial,
    pub low: f64,
    pub high: f64,
    /// It is infinite for no limit, and unknown for a key that is not in use.
    pub present: Option<f64>,
    /// In the dial's unit. An edge is narrowed down to a multiple of it.
    step: f64,
}

impl Axis {
    /// The range and the steps of a value's slider, if it has one.
    pub fn of_slider(value: &Tunable) -> Option<Self> {
        let Control::Dial(dial) = &value.control else {
            return None;
        };
        Some(Self {
            value: value.clone(),
            dial: dial.clone(),
            low: dial.resolve(dial.low),
            high: dial.resolve(dial.high),
            present: Some(dial.resolve(dial.value)),
            step: dial.step,
        })
    }

    /// Over another span, in fine steps or else in whole numbers.
    pub(super) fn over(self, low: f64, high: f64, is_whole: bool) -> Self {
        let fine = round_down(self.dial.in_unit(high - low) / LEAST_STEPS);
        Self {
            low,
            high,
            step: if is_whole { fine.max(1.0) } else { fine },
            ..self
        }
    }

    pub fn holds_present(&self) -> bool {
        self.present
            .is_some_and(|present| (self.low..=self.high).contains(&present))
    }

    /// The present value, or the end of the span that is nearest to it.
    pub fn start(&self) -> f64 {
        let present = self.present.unwrap_or(self.low.midpoint(self.high));
        present.clamp(self.low, self.high)
    }

    /// Where a value lies, from 0 at the low end to 1 at the high.
    pub fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// The multiples of a number of the dial's unit that lie in the span.
    fn multiples(&self, of: f64) -> impl Iterator<Item = f64> {
        let [first, last] = [self.low, self.high].map(|end| self.dial.in_unit(end) / of);
        let counts = (first - ROUNDING).ceil() as i64..=(last + ROUNDING).floor() as i64;
        counts.map(move |count| self.dial.resolve(count as f64 * of))
    }

    /// The values that are always tried, in order: both ends, the start, and enough between.
    pub(super) fn samples(&self) -> Vec<f64> {
        let widest = WIDEST_GAP * self.dial.in_unit(self.high - self.low);
        let stride = (widest / self.step + ROUNDING).floor().max(1.0) * self.step;
        let mut samples = vec![self.start()];
        for value in [self.low, self.high]
            .into_iter()
            .chain(self.multiples(stride))
        {
            if samples.iter().all(|&other| self.differs(value, other)) {
                samples.push(value);
            }
        }
        samples.sort_by(f64::total_cmp);
        samples
    }

    /// The step that is nearest to halfway, if there is one between them.
    pub(super) fn between(&self, low: f64, high: f64) -> Option<f64> {
        let steps = (self.dial.in_unit(low.midpoint(high)) / self.step).round();
        let middle = self.dial.resolve(steps * self.step);
        let is_new = self.differs(middle, low) && self.differs(middle, high);
        (is_new && (low..high).contains(&middle)).then_some(middle)
    }

    fn differs(&self, one: f64, other: f64) -> bool {
        self.dial.in_unit(one - other).abs() > ROUNDING * self.step
    }

    /// A few round values, to label a picture with.
    pub fn marks(&self) -> Vec<f64> {
        const LEAST_MARKS: f64 = 4.0;
        let every = round_down(self.dial.in_unit(self.high - self.low) / LEAST_MARKS);
        self.multiples(every).collect()
    }

    /// A value as its file would have it.
    pub fn describe(&self, value: f64) -> String {
        /// Digits beyond a step's own that are worth showing, as a power of ten.
        const FINER: f64 = 100.0;
        let last_digit = magnitude(self.step) / FINER;
        let number = (self.dial.in_unit(value) / last_digit).round() * last_digit;
        self.dial.with_unit(number)
    }

    /// The same without its unit, unless that reads as part of the number.
    pub fn number(&self, value: f64) -> String {
        let text = self.describe(value);
        text.split(' ').next().unwrap_or_default().to_owned()
    }
}

fn magnitude(number: f64) -> f64 {
    libm::pow(10.0, libm::log10(number).floor())
}

/// To 1, 2 or 5 times a power of ten.
fn round_down(number: f64) -> f64 {
    let power = magnitude(number);
    let digit = [5.0, 2.0].into_iter().find(|digit| digit * power <= number);
    digit.unwrap_or(1.0) * power
}
