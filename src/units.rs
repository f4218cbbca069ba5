//! Quantities as people type them: `3 tiles`, `250ms`, `0.23 px/frame^2`.

use crate::error::shorten;

/// A `frame` is always 1/60 s, whatever the tick rate.
const FRAMES_PER_SECOND: f64 = 60.0;
/// The ways to write that a unit of time is squared.
const SQUARED: [&str; 5] = ["^2", "**2", "²", "2", "squared"];
/// It comes with numbers that are copied from a web page.
const TYPESET_MINUS: char = '\u{2212}';

/// What a quantity measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dimension {
    Length,
    Time,
    Speed,
    Acceleration,
    Angle,
    Ratio,
}

impl Dimension {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Length => "a length, such as `48 px` or `3 tiles`",
            Self::Time => "a time, such as `0.4 s`, `250 ms` or `6 frames`",
            Self::Speed => "a speed, such as `120 px/s`, `8 tiles/s` or `6.5 px/frame`",
            Self::Acceleration => "an acceleration, such as `900 px/s^2` or `0.23 px/frame^2`",
            Self::Angle => "an angle, such as `45 deg`",
            Self::Ratio => "a plain number or a share, such as `0.5` or `50%`",
        }
    }
}

/// A number with its unit folded in, apart from the tile size, which comes from the level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Quantity {
    value: f64,
    in_tiles: bool,
    /// `None` for a bare number, which fits anywhere.
    pub dimension: Option<Dimension>,
}

impl Quantity {
    pub fn bare(value: f64) -> Self {
        Self {
            value,
            in_tiles: false,
            dimension: None,
        }
    }

    /// The value in px, seconds and degrees.
    pub fn resolve(self, tile: f64) -> f64 {
        if self.in_tiles {
            self.value * tile
        } else {
            self.value
        }
    }

    /// Reads a finite quantity, or `none` or `instant` as infinity.
    pub fn parse(typed: &str) -> Result<Self, String> {
        let text = typed.trim().to_lowercase().replace(TYPESET_MINUS, "-");
        if text == "none" || text == "instant" {
            return Ok(Self::bare(f64::INFINITY));
        }
        let shown = shorten(typed);
        let (number, unit) = text.split_at(number_length(&text));
        if unit.starts_with(',') && !number.is_empty() {
            let mended = shown.replacen(',', ".", 1);
            return Err(format!(
                "`{shown}` has a comma: write decimals with a point, as `{mended}`, and thousands without a separator"
            ));
        }
        let value = match number.parse::<f64>() {
            Ok(value) if value.is_finite() => value,
            _ => return Err(format!("`{shown}` is not a finite number")),
        };
        let quantity = with_unit(value, unit).ok_or_else(|| {
            format!("`{shown}` has an unknown unit: use px, tiles, s, ms, frames, deg or %, as in `8 tiles/s` or `900 px/s^2`")
        })?;
        if quantity.value.is_finite() {
            Ok(quantity)
        } else {
            Err(format!("`{shown}` is too large"))
        }
    }

    /// Refuses a unit of another kind than `wanted`.
    pub fn expect(self, wanted: Dimension) -> Result<Self, String> {
        match self.dimension {
            Some(found) if found != wanted => Err(format!(
                "the unit is of the wrong kind: this must be {}",
                wanted.describe()
            )),
            _ => Ok(self),
        }
    }
}

/// The number at the start of a quantity, and its unit as it is written, with any space before it.
#[cfg(feature = "workbench")]
pub(crate) fn split_number(typed: &str) -> Option<(f64, &str)> {
    let typed = typed.trim();
    let (number, unit) = typed.split_at(number_length(typed));
    Some((number.parse().ok()?, unit))
}

/// How many bytes at the start of `text` could belong to a number.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let belongs = |index: usize| match bytes[index] {
        b'0'..=b'9' | b'.' => true,
        b'+' | b'-' => index == 0 || bytes[index - 1] == b'e',
        b'e' => matches!(bytes.get(index + 1), Some(b'0'..=b'9' | b'+' | b'-')),
        _ => false,
    };
    (0..bytes.len())
        .find(|&index| !belongs(index))
        .unwrap_or(bytes.len())
}

fn with_unit(value: f64, unit: &str) -> Option<Quantity> {
    let unit: String = unit
        .replace(" per ", "/")
        .chars()
        .filter(|letter| !letter.is_whitespace())
        .collect();
    let plain = |value, dimension| {
        Some(Quantity {
            value,
            in_tiles: false,
            dimension: Some(dimension),
        })
    };
    match unit.as_str() {
        "" => return Some(Quantity::bare(value)),
        "%" | "percent" => return plain(value / 100.0, Dimension::Ratio),
        "deg" | "degs" | "degree" | "degrees" | "°" => return plain(value, Dimension::Angle),
        _ => {}
    }
    if let Some(count) = per_second(&unit) {
        return plain(value / count, Dimension::Time);
    }
    length_over_time(value, &unit)
}

/// A length that is divided by a time never, once or twice:
/// `px`, `tiles/s`, `px/s/s` or `px/frame^2`.
fn length_over_time(mut value: f64, unit: &str) -> Option<Quantity> {
    let mut parts = unit.split('/');
    let in_tiles = match parts.next()? {
        "px" | "pxs" | "pixel" | "pixels" => false,
        "tile" | "tiles" => true,
        _ => return None,
    };
    let mut divisions = 0;
    for part in parts {
        let squared = SQUARED.iter().find_map(|mark| part.strip_suffix(mark));
        let count = per_second(squared.unwrap_or(part))?;
        value *= count;
        divisions += 1;
        if squared.is_some() {
            value *= count;
            divisions += 1;
        }
    }
    let dimension = match divisions {
        0 => Dimension::Length,
        1 => Dimension::Speed,
        2 => Dimension::Acceleration,
        _ => return None,
    };
    Some(Quantity {
        value,
        in_tiles,
        dimension: Some(dimension),
    })
}

/// How many of a unit of time make a second.
fn per_second(unit: &str) -> Option<f64> {
    match unit {
        "s" | "sec" | "secs" | "second" | "seconds" => Some(1.0),
        "ms" | "msec" | "millisecond" | "milliseconds" => Some(1000.0),
        "frame" | "frames" => Some(FRAMES_PER_SECOND),
        _ => None,
    }
}

/// The nearest whole number of ticks.
pub(crate) fn ticks(seconds: f64, rate: f64) -> u32 {
    // A time of exactly half a tick rounds up, even if its last bit is low.
    const ROUNDING_SLACK: f64 = 1e-9;
    (seconds * rate + ROUNDING_SLACK).round() as u32
}

/// `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, as red, green, blue and alpha.
pub(crate) fn parse_color(text: &str) -> Option<[u8; 4]> {
    let digits = text.strip_prefix('#')?.as_bytes();
    let width = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let mut color = [u8::MAX; 4];
    for (channel, written) in color.iter_mut().zip(digits.chunks(width)) {
        let high = char::from(written[0]).to_digit(16)?;
        let low = char::from(written[width - 1]).to_digit(16)?;
        *channel = (high * 16 + low) as u8;
    }
    Some(color)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_agree() {
        for (text, value) in [
            ("3 Tiles", 48.0),
            ("3tile", 48.0),
            ("4.8e1", 48.0),
            (".5", 0.5),
            ("500 ms", 0.5),
            ("30 FRAMES", 0.5),
            ("50%", 0.5),
            ("2 px/frame", 120.0),
            ("8 tiles per second", 128.0),
            ("0.25 px/frame^2", 900.0),
            ("900 px/s/s", 900.0),
            ("-45°", -45.0),
        ] {
            assert_eq!(
                Quantity::parse(text).unwrap().resolve(16.0),
                value,
                "{text}"
            );
        }
    }

    #[test]
    fn near_misses_are_refused() {
        for text in [
            "",
            "nan",
            "inf",
            "1e999",
            "0,5",
            "3 parsecs",
            "1 px/s^2/s",
            "1.2.3",
            "1e308 px/ms^2",
        ] {
            assert!(Quantity::parse(text).is_err(), "{text}");
        }
    }
}
