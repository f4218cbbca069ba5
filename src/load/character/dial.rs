//! A number in the unit that it was written in, and the range over which it is worth trying.

use crate::units::{Dimension, Quantity, split_number};

/// A range reaches at least this many times the present value.
const HEADROOM: f64 = 2.0;
/// A range has at least this many steps.
const LEAST_STEPS: f64 = 60.0;
/// Tiles. A coordinate's range reaches this far each way.
const PLACE_REACH: f64 = 4.0;
const RIGHT_ANGLE: f64 = 90.0;
/// Below this, a plain number is more likely a coefficient than a share.
const SMALLEST_SHARE: f64 = 0.1;
/// More than any step needs, and few enough to hide rounding.
const MOST_DECIMALS: usize = 9;
/// Units that lose their `s` after a 1.
const PLURALS: [&str; 2] = ["tiles", "frames"];

/// A number that can be turned up and down. Its numbers are in its own unit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dial {
    /// Infinite for `none` and `instant`.
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub step: f64,
    /// What follows the number in the file, with any space.
    unit: String,
    /// The word for no limit, which the top of the range stands for.
    unlimited: Option<String>,
    pub dimension: Option<Dimension>,
    /// px.
    tile: f64,
    /// It is a count, or at least is written as one.
    pub is_whole: bool,
    /// It is a coordinate, so its range lies round it and not from zero.
    is_place: bool,
}

impl Dial {
    /// From a quantity as it is written, and the key's default, if it has one.
    pub fn new(
        written: &str,
        default: Option<&str>,
        dimension: Option<Dimension>,
        tile: f64,
    ) -> Option<Self> {
        let quantity = Quantity::parse(written).ok()?;
        let dimension = dimension.or(quantity.dimension);
        let resolve = |text: &str| Some(Quantity::parse(text).ok()?.resolve(tile));
        let usual = default.and_then(resolve);
        let mut unlimited = default.filter(|_| usual == Some(f64::INFINITY));

        let (value, unit) = match split_number(written) {
            Some((number, unit)) => (number, unit.to_owned()),
            // For what is off unless it is written, `none` is nothing rather than no limit.
            None if usual == Some(0.0) => (0.0, plain_unit(dimension, false)),
            None => {
                unlimited = Some(written);
                (f64::INFINITY, plain_unit(dimension, false))
            }
        };
        let unit = plural(&unit);
        let unit_size = resolve(&format!("1{unit}"))?;
        let high = reach(value.abs() * unit_size, dimension) / unit_size;
        let high = round_up(high);
        let is_frames = dimension == Some(Dimension::Time) && unit.contains("frame");
        Some(Self {
            value,
            low: if value < 0.0 { -high } else { 0.0 },
            high,
            step: step_for(high).max(if is_frames { 1.0 } else { 0.0 }),
            unit,
            unlimited: unlimited.map(str::to_owned),
            dimension,
            tile,
            is_whole: false,
            is_place: false,
        })
    }

    /// For a coordinate of this many px.
    pub(super) fn of_place(place: f64, in_tiles: bool, tile: f64) -> Self {
        let size = if in_tiles { tile } else { 1.0 };
        let reach = PLACE_REACH * tile / size;
        let step = step_for(2.0 * reach);
        let middle = (place / size / step).round() * step;
        Self {
            value: place / size,
            low: middle - reach,
            high: middle + reach,
            step,
            unit: plain_unit(Some(Dimension::Length), in_tiles),
            unlimited: None,
            dimension: Some(Dimension::Length),
            tile,
            is_whole: false,
            is_place: true,
        }
    }

    /// A number of its unit in px and seconds, to the bit as it would be read from a file.
    pub fn resolve(&self, number: f64) -> f64 {
        let quantity = Quantity::parse(&self.with_unit(number));
        quantity.map_or(number, |quantity| quantity.resolve(self.tile))
    }

    /// The reverse of `resolve`.
    pub fn in_unit(&self, resolved: f64) -> f64 {
        resolved / self.resolve(1.0)
    }

    /// How a value in px and seconds is written in its unit.
    pub fn describe(&self, resolved: f64) -> String {
        self.with_unit(self.in_unit(resolved))
    }

    pub fn unit(&self) -> &str {
        &self.unit
    }

    /// The same, in steps of at least one.
    pub(super) fn whole(self) -> Self {
        const LEAST_HIGH: f64 = 5.0;
        Self {
            high: self.high.max(LEAST_HIGH),
            step: self.step.max(1.0),
            is_whole: true,
            ..self
        }
    }

    pub(super) fn keep_range_of(&mut self, old: &Self) {
        /// As a share of the range.
        const NEAR_AN_END: f64 = 0.05;
        let share = self.value.abs() / old.high;
        // A plain number may be a tiny coefficient, which needs finer steps.
        let is_too_small = self.unit.is_empty() && share < NEAR_AN_END;
        let is_at_an_end = self.value == 0.0 || self.value.is_infinite();
        let fits = if self.is_place {
            let margin = NEAR_AN_END * (old.high - old.low);
            (old.low + margin..old.high - margin).contains(&self.value)
        } else {
            is_at_an_end || (self.value >= old.low && share < 1.0 - NEAR_AN_END && !is_too_small)
        };
        if self.unit == old.unit && fits {
            self.low = old.low;
            self.high = old.high;
            self.step = old.step;
            self.unlimited = self.unlimited.take().or(old.unlimited.clone());
        }
    }

    /// How the nearest step to `value` is written.
    pub fn text(&self, value: f64) -> String {
        match &self.unlimited {
            Some(word) if value >= self.high => word.clone(),
            _ => self.with_unit((value / self.step).round() * self.step),
        }
    }

    pub fn with_unit(&self, value: f64) -> String {
        with_unit(value, &self.unit)
    }

    /// The reverse of `text`.
    pub fn number_of(&self, text: &str) -> f64 {
        match split_number(text) {
            Some((number, _)) => number,
            None if self.unlimited.as_deref() == Some(text) => f64::INFINITY,
            None => self.value,
        }
    }

    /// The value that is so many steps away.
    pub fn nudged(&self, steps: i32) -> f64 {
        let from = self.value.min(self.high.max(self.finite_value()));
        (from + f64::from(steps) * self.step).max(self.low)
    }

    fn finite_value(&self) -> f64 {
        if self.value.is_finite() {
            self.value
        } else {
            0.0
        }
    }
}

fn plural(unit: &str) -> String {
    let is_singular = PLURALS.contains(&format!("{}s", unit.trim()).as_str());
    format!("{unit}{}", if is_singular { "s" } else { "" })
}

/// `unit` has any space before it.
pub(super) fn with_unit(value: f64, unit: &str) -> String {
    let (number, unit) = (decimal(value), plural(unit));
    let is_singular = number == "1" && PLURALS.contains(&unit.trim());
    number + &unit[..unit.len() - usize::from(is_singular)]
}

/// A number without a tail of zeros.
pub(super) fn decimal(number: f64) -> String {
    // Adding zero turns -0 into 0.
    let text = format!("{:.MOST_DECIMALS$}", number + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// To four significant digits.
pub(super) fn rounded(number: f64) -> f64 {
    let last_digit = magnitude(number.abs().max(1e-3)) / 1e3;
    (number / last_digit).round() * last_digit
}

/// The unit of a value that no file has spelt out, with the space before it.
pub(super) fn plain_unit(dimension: Option<Dimension>, in_tiles: bool) -> String {
    let length = if in_tiles { "tiles" } else { "px" };
    match dimension {
        Some(Dimension::Length) => format!(" {length}"),
        Some(Dimension::Speed) => format!(" {length}/s"),
        Some(Dimension::Acceleration) => format!(" {length}/s^2"),
        Some(Dimension::Time) => " s".to_owned(),
        Some(Dimension::Angle) => " deg".to_owned(),
        Some(Dimension::Ratio) | None => String::new(),
    }
}

/// The top of the range for a value of this size, in px, seconds and degrees.
fn reach(size: f64, dimension: Option<Dimension>) -> f64 {
    // Where to start for what is off, and for what has no limit.
    let (small, large) = match dimension {
        Some(Dimension::Length) => (16.0, 200.0),
        Some(Dimension::Time) => (0.3, 5.0),
        Some(Dimension::Speed) => (100.0, 1000.0),
        Some(Dimension::Acceleration) => (1000.0, 5000.0),
        Some(Dimension::Angle) if size <= RIGHT_ANGLE => return RIGHT_ANGLE,
        Some(Dimension::Ratio) if (SMALLEST_SHARE..1.0).contains(&size) => return 1.0,
        _ => (1.0, 10.0),
    };
    if size == 0.0 {
        small
    } else if size.is_infinite() {
        large
    } else {
        size * HEADROOM
    }
}

/// The power of ten that is at most `number`.
fn magnitude(number: f64) -> f64 {
    libm::pow(10.0, libm::log10(number).floor())
}

/// Up to one significant digit.
fn round_up(number: f64) -> f64 {
    const SLACK: f64 = 1e-9;
    (number / magnitude(number) - SLACK).ceil() * magnitude(number)
}

/// The largest round step that divides the range finely enough.
fn step_for(high: f64) -> f64 {
    let largest = high / LEAST_STEPS;
    let power = magnitude(largest);
    if 5.0 * power <= largest {
        5.0 * power
    } else {
        power
    }
}
