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
const FEWEST_COLUMNS: usize = 8;
/// Pixels beside a label's text, and above it.
const LABEL_PADDING: [i32; 2] = [2, 1];
/// Pixels. A label moves at most this far to find room, and is otherwise left out.
const LABEL_REACH: i32 = 60;
/// The last line of a box that has been cut short.
const MORE: &str = "...";

/// Darkens what is behind some text.
pub fn ground(canvas: &mut Canvas, [top_left, bottom_right]: [[i32; 2]; 2]) {
    canvas.fill(top_left, bottom_right, PANEL, 0.85);
}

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
    canvas.fill([0, top], [width, top + BAR_HEIGHT], PANEL, 0.9);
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

/// Writes in a bar, just left of its `right` text, and says whether there was room.
pub fn add_to_bar(
    canvas: &mut Canvas,
    [left, right]: [&str; 2],
    text: &str,
    colour: Colour,
) -> bool {
    let both = format!("{text}   {right}");
    let fits = fits_bar(canvas, left, &both);
    if fits {
        let x = canvas.size()[0] - PADDING - Font::Small.measure(&both)[0];
        canvas.text([x, 2], text, Font::Small, colour);
    }
    fits
}

/// Lines on a dark ground, centred above a point, or as near as they can be without covering other
/// text.
pub fn label(canvas: &mut Canvas, [x, y]: [i32; 2], lines: Vec<(String, Colour)>) {
    let mut label = TextBox::new(canvas, Font::Small, LABEL_PADDING, lines);
    let [width, height] = label.size();
    if label.find_room(canvas, [x - width / 2, y - height - 2], LABEL_REACH) {
        label.paint(canvas);
    }
}

/// Lines in a box.
/// It is placed before the level is drawn, so that labels avoid it, and painted after.
pub struct TextBox {
    corner: [i32; 2],
    padding: [i32; 2],
    font: Font,
    /// The width of a letter, and the height of a line.
    letter: [f64; 2],
    lines: Vec<(String, Colour)>,
    stripe: Option<Colour>,
}

impl TextBox {
    fn new(canvas: &Canvas, font: Font, padding: [i32; 2], lines: Vec<(String, Colour)>) -> Self {
        let letter = match &canvas.fine_text {
            Some(fine_text) => fine_text.letter,
            None => [font.advance(), font.line_height()].map(f64::from),
        };
        Self {
            corner: [0; 2],
            padding,
            font,
            letter,
            lines,
            stripe: None,
        }
    }

    fn size(&self) -> [i32; 2] {
        let widths = self.lines.iter().map(|(line, _)| line.chars().count());
        let width = widths.max().unwrap_or(0) as f64 * self.letter[0];
        // The last line needs no gap under it.
        let height = self.lines.len() as f64 * self.letter[1] - 1.0;
        [
            width.ceil() as i32 + 2 * self.padding[0],
            height.ceil() as i32 + 2 * self.padding[1],
        ]
    }

    fn find_room(&mut self, canvas: &mut Canvas, wanted: [i32; 2], reach: i32) -> bool {
        let room = canvas.size();
        let found = canvas.spaces.claim(room, self.size(), wanted, reach);
        self.corner = found.unwrap_or_default();
        found.is_some()
    }

    fn cut_to(&mut self, rows: usize) {
        if self.lines.len() > rows {
            self.lines.truncate(rows - 1);
            self.lines.push((MORE.to_owned(), FAINT));
        }
    }

    /// As near as there is room to `top`, with the share `anchor` of its width left of `x`.
    /// Long lines are wrapped, and the last ones are cut until it fits.
    /// `None` if not even the first does.
    pub fn place(
        canvas: &mut Canvas,
        [x, top]: [i32; 2],
        anchor: f64,
        font: Font,
        text: &[(String, Colour)],
    ) -> Option<Self> {
        const FEWEST_ROWS: usize = 2;
        let [width, height] = canvas.size();
        let mut placed = Self::new(canvas, font, [PADDING; 2], Vec::new());
        let columns = (f64::from(width - 4 * PADDING) / placed.letter[0]) as usize;
        for (line, colour) in text {
            for part in wrap(line, columns.max(FEWEST_COLUMNS)) {
                placed.lines.push((part, *colour));
            }
        }
        let most_rows = (f64::from(height - 2 * (UNDER_BAR + PADDING)) / placed.letter[1]) as usize;
        for rows in (FEWEST_ROWS..=most_rows.min(placed.lines.len()).max(FEWEST_ROWS)).rev() {
            placed.cut_to(rows);
            let left = x - (f64::from(placed.size()[0]) * anchor) as i32;
            if placed.find_room(canvas, [left, top], width.max(height)) {
                return Some(placed);
            }
        }
        None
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
        let [width, height] = self.size();
        let bottom = top + height;
        let corners = [self.corner, [left + width, bottom]];
        match &mut canvas.fine_text {
            Some(fine_text) => fine_text.grounds.push(corners),
            None => ground(canvas, corners),
        }
        if let Some(colour) = self.stripe {
            canvas.fill([left - STRIPE, top], [left, bottom], colour, 1.0);
        }
        for (row, (line, colour)) in (0..).zip(&self.lines) {
            let x = f64::from(left + self.padding[0]);
            let y = f64::from(top + self.padding[1]) + f64::from(row) * self.letter[1];
            match &mut canvas.fine_text {
                // Its lines have their gap on both sides.
                Some(fine_text) => fine_text.lines.push(([x, y - 0.5], line.clone(), *colour)),
                None => canvas.text([x as i32, y as i32], line, self.font, *colour),
            }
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
