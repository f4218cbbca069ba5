//! Input tapes: `30 right; 12 right jump; 40`.

use super::input::{Button, Input};
use crate::error::{Error, shorten, suggest};
use std::fmt;

/// Ticks. About half a year at 60 Hz.
pub(crate) const LONGEST_TAPE: u64 = 1_000_000_000;
/// The four directions, and then the buttons in their own order.
const WORDS: [&str; 9] = [
    "left", "right", "up", "down", "jump", "action", "special", "attack", "grab",
];

/// Runs of equal input.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tape {
    /// Each with the tick at which it ends.
    runs: Vec<(u64, Input)>,
}

impl Tape {
    /// `file` is what an error calls the text.
    pub fn parse(file: &str, text: &str) -> Result<Self, Error> {
        let mut tape = Self::default();
        for (index, line) in text.lines().enumerate() {
            for part in line.split('#').next().unwrap_or("").split(';') {
                tape.read_part(part)
                    .map_err(|error| error.at(file, text, index + 1))?;
            }
        }
        Ok(tape)
    }

    fn read_part(&mut self, part: &str) -> Result<(), Error> {
        let mut words = part.split_whitespace();
        let Some(count) = words.next() else {
            return Ok(());
        };
        if !count.bytes().all(|digit| digit.is_ascii_digit()) {
            let help = "each part is a whole number of ticks, a space, and what is held, as in `30 right jump`";
            return Err(Error::new(format!("`{}` is not a tick count", shorten(count))).help(help));
        }
        let too_long = || {
            Error::new(format!("the tape is longer than {LONGEST_TAPE} ticks")).help("shorten it")
        };
        let count = count
            .parse()
            .ok()
            .filter(|&count: &u64| count <= LONGEST_TAPE - self.ticks())
            .ok_or_else(too_long)?;
        let mut input = Input::default();
        let mut held = [false; 4];
        let mut stick = [0.0; 2];
        for word in words {
            let word = word.trim_end_matches(',');
            if let Some((axis, value)) = word.split_once('=') {
                let axis = ["x", "y"]
                    .iter()
                    .position(|name| name.eq_ignore_ascii_case(axis));
                let Some((axis, value)) =
                    axis.zip(value.parse::<f64>().ok().filter(|value| value.abs() <= 1.0))
                else {
                    let help =
                        "write `x=0.5` or `y=-1`: from -1 to 1, with a decimal point and no spaces";
                    return Err(
                        Error::new(format!("`{}` is not a stick position", shorten(word)))
                            .help(help),
                    );
                };
                stick[axis] = value;
                continue;
            }
            match WORDS
                .iter()
                .position(|name| name.eq_ignore_ascii_case(word))
            {
                Some(direction @ 0..4) => held[direction] = true,
                Some(button) => input = input.with(Button::ALL[button - 4], true),
                None if word.starts_with(|letter: char| letter.is_ascii_digit()) => {
                    return Err(
                        Error::new(format!("`{}` is a second tick count", shorten(word)))
                            .help("put `;` or a new line between parts"),
                    );
                }
                None => {
                    return Err(Error::new(format!("unknown button `{}`", shorten(word)))
                        .help(suggest(word, WORDS)));
                }
            }
        }
        let [left, right, up, down] = held.map(|held| f64::from(u8::from(held)));
        self.push(
            input.stick(stick[0] + right - left, stick[1] + up - down),
            count,
        );
        Ok(())
    }

    pub fn push(&mut self, input: Input, count: u64) {
        let end = self.ticks() + count;
        match self.runs.last_mut() {
            Some(last) if last.1 == input => last.0 = end,
            _ if count > 0 => self.runs.push((end, input)),
            _ => {}
        }
    }

    pub fn ticks(&self) -> u64 {
        self.runs.last().map_or(0, |run| run.0)
    }

    /// Cuts the tape, or pads it with nothing held.
    pub fn resize(&mut self, ticks: u64) {
        self.push(Input::default(), ticks.saturating_sub(self.ticks()));
        self.runs.truncate(if ticks == 0 {
            0
        } else {
            self.runs.partition_point(|run| run.0 < ticks) + 1
        });
        if let Some(last) = self.runs.last_mut() {
            last.0 = ticks;
        }
    }

    /// The input that takes a state from row `tick` to the next.
    pub fn get(&self, tick: u64) -> Option<Input> {
        self.runs
            .get(self.runs.partition_point(|run| run.0 <= tick))
            .map(|run| run.1)
    }

    /// Each run's length and input.
    fn counted(&self) -> impl Iterator<Item = (u64, Input)> {
        let starts = std::iter::once(0).chain(self.runs.iter().map(|run| run.0));
        starts
            .zip(&self.runs)
            .map(|(start, &(end, input))| (end - start, input))
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.counted()
            .flat_map(|(count, input)| std::iter::repeat_n(input, count as usize))
    }
}

impl FromIterator<Input> for Tape {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        let mut tape = Self::default();
        inputs.into_iter().for_each(|input| tape.push(input, 1));
        tape
    }
}

/// On one line, or with `{:#}` one run to a line.
impl fmt::Display for Tape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (count, input)) in self.counted().enumerate() {
            write!(
                out,
                "{}{count}",
                if index == 0 {
                    ""
                } else if out.alternate() {
                    "\n"
                } else {
                    "; "
                }
            )?;
            for (value, [axis, low, high]) in input
                .axes()
                .into_iter()
                .zip([["x", "left", "right"], ["y", "down", "up"]])
            {
                match value {
                    0.0 => {}
                    -1.0 | 1.0 => write!(out, " {}", if value < 0.0 { low } else { high })?,
                    _ => write!(out, " {axis}={value}")?,
                }
            }
            for button in Button::ALL
                .into_iter()
                .filter(|&button| input.holds(button))
            {
                write!(out, " {}", button.name())?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tape_prints_as_it_reads() {
        let tape = Tape::parse(
            "tape",
            "3 Right JUMP;; 2 left right # cancels\n1 x=0.256 y=-1\n\n0 up",
        )
        .unwrap();
        assert_eq!(tape.to_string(), "3 right jump; 2; 1 x=0.26 down");
        assert_eq!(Tape::parse("tape", &format!("{tape:#}")).unwrap(), tape);
    }

    #[test]
    fn resizing_cuts_and_pads() {
        for (ticks, wanted) in [
            (0, ""),
            (2, "2 right"),
            (3, "3 right"),
            (4, "3 right; 1 jump"),
            (7, "3 right; 2 jump; 2"),
        ] {
            let mut tape = Tape::parse("tape", "3 right; 2 jump").unwrap();
            tape.resize(ticks);
            assert_eq!(tape.to_string(), wanted);
        }
    }
}
