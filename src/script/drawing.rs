//! What `on_draw` makes: a list of plain commands, which a window or a game paints.

use super::api::Method;
use super::arguments::Arguments;
use super::value::Value;
use crate::error::Error;
use crate::units::parse_color;

/// For one picture of one character.
const MOST_DRAWINGS: usize = 256;
/// Characters.
const LONGEST_TEXT: usize = 128;

/// Something that a script draws. Places are in px in the level's frame, with y up.
///
/// A `color` is red, green, blue and alpha. Where a script gives none, the painter chooses.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Drawing {
    /// From `c:line`.
    Line {
        /// One end.
        from: [f64; 2],
        /// The other end.
        to: [f64; 2],
        /// Of the line.
        color: Option<[u8; 4]>,
    },
    /// An outline, from `c:circle`.
    Circle {
        /// Its centre.
        at: [f64; 2],
        /// 0 or more.
        radius: f64,
        /// Of the outline.
        color: Option<[u8; 4]>,
    },
    /// From `c:text`.
    Text {
        /// Its bottom centre.
        at: [f64; 2],
        /// One line.
        text: String,
        /// Of the letters.
        color: Option<[u8; 4]>,
    },
    /// A small gauge, from `c:bar`.
    Bar {
        /// Its bottom centre.
        at: [f64; 2],
        /// How full it is, from 0 to 1.
        share: f64,
        /// Of the full part.
        color: Option<[u8; 4]>,
    },
    /// A colour laid over the character's sprite, from `c:tint`. The last one counts.
    Tint {
        /// Its alpha says how strongly.
        color: [u8; 4],
    },
}

/// Makes one of the calls that draw.
pub(super) fn draw(drawings: &mut Vec<Drawing>, arguments: &Arguments) -> Result<(), Error> {
    if drawings.len() >= MOST_DRAWINGS {
        let message = format!("more than {MOST_DRAWINGS} drawings in one picture");
        return Err(Error::new(message).help("look for a loop that never ends"));
    }
    let color = |index| match arguments.get(index) {
        Value::Nil => Ok(None),
        _ => color_at(arguments, index).map(Some),
    };
    drawings.push(match arguments.method {
        Method::Line => Drawing::Line {
            from: arguments.lengths(0)?,
            to: arguments.lengths(2)?,
            color: color(4)?,
        },
        Method::Circle => Drawing::Circle {
            at: arguments.lengths(0)?,
            radius: arguments.distance(2)?,
            color: color(3)?,
        },
        Method::Text => Drawing::Text {
            at: arguments.lengths(0)?,
            text: text_at(arguments, 2)?,
            color: color(3)?,
        },
        Method::Bar => Drawing::Bar {
            at: arguments.lengths(0)?,
            share: arguments.number(2)?.clamp(0.0, 1.0),
            color: color(3)?,
        },
        _ => Drawing::Tint {
            color: color_at(arguments, 0)?,
        },
    });
    Ok(())
}

fn text_at(arguments: &Arguments, index: usize) -> Result<String, Error> {
    match arguments.get(index) {
        Value::Integer(whole) => Ok(whole.to_string()),
        Value::Number(number) if number.abs() < 1e15 => {
            let hundredths = (number * 100.0).round();
            Ok((hundredths / 100.0 + 0.0).to_string())
        }
        Value::Number(number) => Ok(format!("{number:e}")),
        Value::Text(text)
            if text.chars().count() <= LONGEST_TEXT && !text.contains(char::is_control) =>
        {
            Ok(text.to_owned())
        }
        _ => {
            let wanted = format!("a number, or one line of at most {LONGEST_TEXT} characters");
            Err(arguments.wrong(index, &wanted))
        }
    }
}

fn color_at(arguments: &Arguments, index: usize) -> Result<[u8; 4], Error> {
    if let Value::Text(text) = arguments.get(index)
        && let Some(color) = parse_color(text)
    {
        return Ok(color);
    }
    Err(arguments.wrong(
        index,
        "a colour such as \"#c84\", \"#cc8844\" or \"#cc884480\"",
    ))
}
