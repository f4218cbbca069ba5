//! A sweep's ranges as bars, and two values at once as a map.

use super::canvas::{Canvas, Colour, Font};
use super::palette::{FAINT, PANEL, TEXT};
use crate::tools::sweep::{Axis, Band, Status};

/// Pixels, before the picture is enlarged.
const MARGIN: i32 = 14;
const PLOT_WIDTH: i32 = 480;
const GRID_HEIGHT: i32 = 300;
const BAR_HEIGHT: i32 = 16;
const TICK: i32 = 3;
const LINE: i32 = 13;
/// A bar, with its name and the mark of its present value above, and its scale below.
const ROW_HEIGHT: i32 = BAR_HEIGHT + 4 * LINE;
const ENLARGEMENT: usize = 2;
const FONT: Font = Font::Regular;

/// They differ in lightness too, for those who can't tell red from green.
pub(crate) fn status_colour(status: Status) -> Colour {
    match status {
        Status::Found | Status::Passed => [104, 220, 160],
        Status::Tight => [236, 170, 60],
        Status::Budget => [96, 130, 200],
        Status::Exhausted | Status::Failed => [166, 50, 78],
        Status::Invalid => [84, 78, 108],
        Status::Unknown => [36, 31, 58],
    }
}

/// A bar for each band.
pub(crate) fn bands_picture(title: &str, bands: &[Band]) -> Canvas {
    let left = 2 * MARGIN;
    let height = ROW_HEIGHT * bands.len() as i32;
    let (mut canvas, mut top) = sheet(title, [left + PLOT_WIDTH, height], bands.iter());
    for band in bands {
        let axis = &band.axis;
        canvas.text([left, top], &caption(axis), FONT, TEXT);
        let bar = [top + 2 * LINE, top + 2 * LINE + BAR_HEIGHT];
        paint_ranges(&mut canvas, band, left, bar);
        scale_across(&mut canvas, axis, left, bar[1]);
        if axis.holds_present() {
            let x = column(axis, axis.start(), left);
            canvas.fill([x - 1, bar[0] - TICK], [x + 2, bar[1]], PANEL, 1.0);
            canvas.fill([x, bar[0] - TICK], [x + 1, bar[1]], TEXT, 1.0);
            centred(&mut canvas, [x, bar[0] - LINE - 1], "now", TEXT);
        }
        top += ROW_HEIGHT;
    }
    canvas.enlarged(ENLARGEMENT)
}

/// Each row is a band across, at a value of the axis that goes up.
pub(crate) fn grid_picture(title: &str, [across, up]: [&Axis; 2], rows: &[(f64, Band)]) -> Canvas {
    let marks = up.marks();
    let widths = marks.iter().map(|&mark| FONT.measure(&up.number(mark))[0]);
    let left = MARGIN + widths.max().unwrap_or(0) + 2 * TICK;
    let size = [left + PLOT_WIDTH, GRID_HEIGHT + 4 * LINE];
    let (mut canvas, top) = sheet(title, size, rows.iter().map(|row| &row.1));
    canvas.text([MARGIN, top], &caption(up), FONT, TEXT);
    let bottom = top + LINE + 2 * TICK + GRID_HEIGHT;
    let height_of = |value| bottom - (up.share(value) * f64::from(GRID_HEIGHT)).round() as i32;

    let [corner, opposite] = [[left, bottom - GRID_HEIGHT], [left + PLOT_WIDTH, bottom]];
    canvas.fill(corner, opposite, status_colour(Status::Unknown), 1.0);
    for (index, (value, band)) in rows.iter().enumerate() {
        let halfway_to = |other: usize| rows.get(other).map_or(*value, |it| it.0.midpoint(*value));
        let extent = [index + 1, index.wrapping_sub(1)].map(halfway_to);
        paint_ranges(&mut canvas, band, left, extent.map(height_of));
    }
    for mark in marks {
        let (y, text) = (height_of(mark), up.number(mark));
        let [width, height] = FONT.measure(&text);
        canvas.fill([left - TICK, y], [left, y + 1], FAINT, 1.0);
        canvas.text(
            [left - 2 * TICK - width, y - height / 2],
            &text,
            FONT,
            FAINT,
        );
    }
    scale_across(&mut canvas, across, left, bottom);
    let under = [left + PLOT_WIDTH / 2, bottom + LINE + 2 * TICK];
    centred(&mut canvas, under, &caption(across), TEXT);
    if across.holds_present() && up.holds_present() {
        let [x, y] = [column(across, across.start(), left), height_of(up.start())];
        canvas.disc([x, y], 4.5, PANEL, 1.0);
        canvas.disc([x, y], 2.5, TEXT, 1.0);
        let [width, height] = FONT.measure("now");
        let corner = [x + 2 * TICK, y - height / 2];
        let opposite = [corner[0] + width + TICK, corner[1] + height];
        canvas.fill(corner, opposite, PANEL, 0.8);
        canvas.text([corner[0] + 2, corner[1]], "now", FONT, TEXT);
    }
    canvas.enlarged(ENLARGEMENT)
}

/// A canvas with a title, a legend and room for a plot of this size, and the top of that room.
fn sheet<'a>(
    title: &str,
    [width, height]: [i32; 2],
    bands: impl Iterator<Item = &'a Band>,
) -> (Canvas, i32) {
    let top = MARGIN + 3 * LINE;
    let size = [width + 2 * MARGIN, top + height + MARGIN];
    let mut canvas = Canvas::new(size[0] as usize, size[1] as usize);
    canvas.fill([0, 0], size, PANEL, 1.0);
    canvas.text([MARGIN, MARGIN], &title.replace('`', ""), FONT, TEXT);

    let ranges = bands.flat_map(|band| &band.ranges);
    let statuses: std::collections::BTreeSet<Status> = ranges.map(|it| it.status()).collect();
    let [mut x, y] = [MARGIN, MARGIN + LINE + TICK];
    for status in statuses {
        let side = LINE - 2 * TICK;
        canvas.fill(
            [x, y + 2],
            [x + side, y + 2 + side],
            status_colour(status),
            1.0,
        );
        canvas.text([x + LINE, y], status.word(), FONT, FAINT);
        x += FONT.measure(status.word())[0] + 2 * LINE;
    }
    (canvas, top)
}

/// An axis's key, unit and present value.
fn caption(axis: &Axis) -> String {
    let mut caption = axis.value.label();
    if !axis.dial.unit().is_empty() {
        caption += &format!(" ({})", axis.dial.unit().trim());
    }
    match axis.present {
        Some(present) if present.is_finite() => format!("{caption}, now {}", axis.number(present)),
        Some(_) => format!("{caption}, now {}", axis.value.text),
        None => caption,
    }
}

fn column(axis: &Axis, value: f64, left: i32) -> i32 {
    left + (axis.share(value) * f64::from(PLOT_WIDTH)).round() as i32
}

fn paint_ranges(canvas: &mut Canvas, band: &Band, left: i32, [top, bottom]: [i32; 2]) {
    for range in band.ranges_from_worst() {
        let [from, to] = [range.from, range.to].map(|value| column(&band.axis, value, left));
        let colour = status_colour(range.status());
        canvas.fill([from, top], [to.max(from + 1), bottom], colour, 1.0);
    }
}

fn scale_across(canvas: &mut Canvas, axis: &Axis, left: i32, top: i32) {
    for mark in axis.marks() {
        let x = column(axis, mark, left);
        canvas.fill([x, top], [x + 1, top + TICK], FAINT, 1.0);
        centred(canvas, [x, top + TICK + 1], &axis.number(mark), FAINT);
    }
}

fn centred(canvas: &mut Canvas, [x, top]: [i32; 2], text: &str, colour: Colour) {
    canvas.text([x - FONT.measure(text)[0] / 2, top], text, FONT, colour);
}
