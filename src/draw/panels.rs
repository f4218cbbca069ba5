//! Text over the picture: bars, boxes and the error.

use super::canvas::{Canvas, Colour, Font};
use super::palette::{ERROR, FAINT, GOOD, PANEL, TEXT};
use crate::Error;

pub const BAR_HEIGHT: i32 = 12;
const PADDING: i32 = 3;

/// A bar across the canvas with text at each end. The left text wins where they would meet.
pub fn bar(canvas: &mut Canvas, top: i32, left: (&str, Colour), right: (&str, Colour)) {
    let width = canvas.size()[0];
    canvas.fill([0, top], [width, top + BAR_HEIGHT], PANEL, 0.75);
    canvas.text([PADDING, top + 2], left.0, Font::Small, left.1);
    let flush_right = width - PADDING - Font::Small.measure(right.0)[0];
    let clear_of_left = Font::Small.measure(left.0)[0] + 4 * PADDING;
    let start = flush_right.max(clear_of_left);
    canvas.text([start, top + 2], right.0, Font::Small, right.1);
}

/// Lines in a box. `anchor` is the share of the box's width that lies left of `x`. Returns the y under it.
pub fn panel(
    canvas: &mut Canvas,
    [x, top]: [i32; 2],
    anchor: f64,
    font: Font,
    lines: &[(String, Colour)],
) -> i32 {
    let Some(width) = lines
        .iter()
        .map(|(line, _)| font.measure(line)[0] + 2 * PADDING)
        .max()
    else {
        return top;
    };
    let left = x - (f64::from(width) * anchor) as i32;
    let bottom = top + lines.len() as i32 * font.line_height() + 2 * PADDING - 1;
    canvas.fill([left, top], [left + width, bottom], PANEL, 0.85);
    for (row, (line, colour)) in (0..).zip(lines) {
        canvas.text(
            [left + PADDING, top + PADDING + row * font.line_height()],
            line,
            font,
            *colour,
        );
    }
    bottom + 2
}

/// An error in full, wrapped to the canvas, with a note under it. Returns the y under it.
pub fn error(canvas: &mut Canvas, top: i32, error: &Error, note: &str) -> i32 {
    let columns = ((canvas.size()[0] - 6 * PADDING) / Font::Regular.advance()).max(8) as usize;
    let mut lines = Vec::new();
    let mut add = |line: &str, colour: Colour| {
        for part in wrap(line, columns) {
            lines.push((part, colour));
        }
    };
    for (index, line) in error.to_string().lines().enumerate() {
        match index {
            0 => add(line, ERROR),
            _ if line.starts_with(" help") => add(line, GOOD),
            _ => add(line, TEXT),
        }
    }
    add(note, FAINT);
    let bottom = panel(canvas, [2 * PADDING, top], 0.0, Font::Regular, &lines);
    canvas.fill(
        [2 * PADDING - 2, top],
        [2 * PADDING, bottom - 2],
        ERROR,
        1.0,
    );
    bottom
}

/// Breaks at spaces where it can.
fn wrap(line: &str, columns: usize) -> Vec<String> {
    let letters: Vec<char> = line.chars().collect();
    let mut rest = &letters[..];
    let mut parts = Vec::new();
    while rest.len() > columns {
        let cut = match rest[..=columns].iter().rposition(|&letter| letter == ' ') {
            Some(space) if space > columns / 2 => space,
            _ => columns,
        };
        parts.push(rest[..cut].iter().collect());
        rest = &rest[cut + usize::from(rest[cut] == ' ')..];
    }
    parts.push(rest.iter().collect());
    parts
}
