//! How the game's canvas and the panel share a window.

use super::session::CANVAS;

/// In whole pixels. The canvas is enlarged by a whole number, and centred in what the panel leaves.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Layout {
    pub window: [usize; 2],
    pub canvas: [usize; 2],
    pub scale: usize,
    /// The size of what the panel leaves, which is the whole window without one.
    pub room: [usize; 2],
}

impl Layout {
    /// The window must have an area. `panel` is what the panel takes from its right and from its
    /// bottom, and `density` is the pixels to a point. A pixel of the canvas is no smaller than that.
    pub fn new(window: [usize; 2], panel: [usize; 2], density: f32) -> Self {
        // A window that is just short of a scale gets it, as a page is under its bar.
        let [across, down] = [0, 1].map(|axis| (window[axis] + CANVAS[axis] / 4) / CANVAS[axis]);
        let fitting = across.min(down);
        let largest = (window[0].min(window[1]) / 4).max(1);
        let scale = fitting.max(density.round() as usize).clamp(1, largest);
        let room = [0, 1].map(|axis| match panel[axis] {
            0 => window[axis],
            taken => (window[axis] - taken) / scale * scale,
        });
        Self {
            window,
            canvas: room.map(|length| length / scale),
            scale,
            room,
        }
    }

    /// For a picture that is as large as the window already.
    pub fn filling(window: [usize; 2]) -> Self {
        Self {
            window,
            canvas: window,
            scale: 1,
            room: window,
        }
    }

    pub fn has_panel(self) -> bool {
        self.room != self.window
    }

    /// The panel's top left corner. It reaches to the window's bottom right.
    pub fn panel_corner(self) -> [usize; 2] {
        [0, 1].map(|axis| self.room[axis] % self.window[axis])
    }

    /// Fills all of a window's pixels that the canvas doesn't cover.
    pub fn fill_around<Pixel: Copy>(self, window: &mut [Pixel], pixel: Pixel) {
        let [columns, rows] = [0, 1].map(|axis| self.span(axis));
        for (index, row) in window.chunks_mut(self.window[0]).enumerate() {
            if rows.contains(&index) {
                row[..columns.start].fill(pixel);
                row[columns.end..].fill(pixel);
            } else {
                row.fill(pixel);
            }
        }
    }

    /// The columns that the canvas covers, or the rows.
    fn span(self, axis: usize) -> std::ops::Range<usize> {
        self.border(axis)..self.border(axis) + self.canvas[axis] * self.scale
    }

    /// The pixels to the left of the canvas, or above it.
    pub fn border(self, axis: usize) -> usize {
        (self.room[axis] - self.canvas[axis] * self.scale) / 2
    }

    pub fn to_canvas(self, position: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (position[axis] - self.border(axis) as f64) / self.scale as f64)
    }

    /// Enlarges a canvas's pixels into its place among a window's.
    pub fn enlarge<Pixel: Copy>(
        self,
        canvas: &[[u8; 4]],
        window: &mut [Pixel],
        convert: impl Fn([u8; 4]) -> Pixel,
    ) {
        let columns = self.span(0);
        let mut rows = window.chunks_mut(self.window[0]).skip(self.border(1));
        for source in canvas.chunks(self.canvas[0]) {
            let Some(first) = rows.next() else { break };
            let first = &mut first[columns.clone()];
            if self.scale == 1 {
                for (target, &pixel) in first.iter_mut().zip(source) {
                    *target = convert(pixel);
                }
                continue;
            }
            for (square, &pixel) in first.chunks_exact_mut(self.scale).zip(source) {
                square.fill(convert(pixel));
            }
            for row in rows.by_ref().take(self.scale - 1) {
                row[columns.clone()].copy_from_slice(first);
            }
        }
    }
}
