//! Text over the picture: bars, boxes and the error.

use super::canvas::{Canvas, Colour, Font};
use super::palette::{ERROR, FAINT, GOOD, PANEL, TEXT};
use crate::Error;

pub const BAR_HEIGHT: i32 = 12;
/// Where the first box under the top bar begins.
pub const UNDER_BAR: i32 = BAR_HEIGHT + 3;
const PADDING: i32 = 3;
/// Pixels: the width of the stripe down the side of an error.
const STRIPE: i32 = 2;
/// Lines are never wrapped to fewer letters than this.
const FEWEST_COLUMNS: i32 = 8;

/// Keeps boxes and labels off the bars at the top and the bottom.
pub fn reserve_bars(canvas: &mut Canvas) {
    let [width, height] = canvas.size();
    canvas.spaces.reserve([[0, 0], [width, UNDER_BAR - 1]]);
    let bottom_bar = [[0, height - UNDER_BAR + 1], [width, height]];
    canvas.spaces.reserve(bottom_bar);
}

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

/// Whether a bar has room for both texts.
pub fn fits_bar(canvas: &Canvas, left: &str, right: &str) -> bool {
    Font::Small.measure(left)[0] + Font::Small.measure(right)[0] + 5 * PADDING <= canvas.size()[0]
}

/// Lines in a box. It is placed before the level is drawn, so that labels avoid it, and painted after.
pub struct TextBox {
    corner: [i32; 2],
    size: [i32; 2],
    font: Font,
    lines: Vec<(String, Colour)>,
    stripe: Option<Colour>,
}

impl TextBox {
    /// As near as there is room to `top`, with the share `anchor` of its width left of `x`.
    /// Long lines are wrapped to the canvas. `None` if there is no room anywhere.
    pub fn place(
        canvas: &mut Canvas,
        [x, top]: [i32; 2],
        anchor: f64,
        font: Font,
        text: &[(String, Colour)],
    ) -> Option<Self> {
        let room = canvas.size();
        let columns = ((room[0] - 4 * PADDING) / font.advance()).max(FEWEST_COLUMNS);
        let mut lines = Vec::new();
        for (line, colour) in text {
            for part in wrap(line, columns as usize) {
                lines.push((part, *colour));
            }
        }
        let rows = (room[1] - 2 * (UNDER_BAR + PADDING)) / font.line_height();
        lines.truncate(rows.max(1) as usize);
        let width = lines.iter().map(|(line, _)| font.measure(line)[0]).max()?;
        let height = lines.len() as i32 * font.line_height() - 1;
        let size = [width, height].map(|side| side + 2 * PADDING);
        let wanted = [x - (f64::from(size[0]) * anchor) as i32, top];
        let corner = canvas
            .spaces
            .claim(room, size, wanted, room[0].max(room[1]))?;
        Some(Self {
            corner,
            size,
            font,
            lines,
            stripe: None,
        })
    }

    /// An error in full, with a note under it.
    pub fn of_error(canvas: &mut Canvas, error: &Error, note: &str) -> Option<Self> {
        let mut lines = Vec::new();
        for (index, line) in error.to_string().lines().enumerate() {
            let colour = match index {
                0 => ERROR,
                _ if line.starts_with(" help") => GOOD,
                _ => TEXT,
            };
            lines.push((line.to_owned(), colour));
        }
        lines.push((note.to_owned(), FAINT));
        let mut placed = Self::place(canvas, [PADDING, UNDER_BAR], 0.0, Font::Regular, &lines)?;
        placed.stripe = Some(ERROR);
        Some(placed)
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        let [left, top] = self.corner;
        let bottom = top + self.size[1];
        canvas.fill([left, top], [left + self.size[0], bottom], PANEL, 0.85);
        if let Some(colour) = self.stripe {
            canvas.fill([left - STRIPE, top], [left, bottom], colour, 1.0);
        }
        for (row, (line, colour)) in (0..).zip(&self.lines) {
            let y = top + PADDING + row * self.font.line_height();
            canvas.text([left + PADDING, y], line, self.font, *colour);
        }
    }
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
