//! The pixel buffer, with lines, boxes and text that clip themselves.

use super::spaces::Spaces;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::{Baseline, Text};

pub(crate) type Colour = [u8; 3];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Font {
    Small,
    Regular,
}

impl Font {
    fn glyphs(self) -> &'static MonoFont<'static> {
        if self == Self::Small {
            &iso_8859_1::FONT_5X8
        } else {
            &iso_8859_1::FONT_6X10
        }
    }

    pub fn advance(self) -> i32 {
        self.glyphs().character_size.width as i32
    }

    pub fn line_height(self) -> i32 {
        self.glyphs().character_size.height as i32 + 1
    }

    pub fn measure(self, text: &str) -> [i32; 2] {
        let widest = text
            .lines()
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0);
        [
            (widest as i32).saturating_mul(self.advance()),
            (text.lines().count() as i32).saturating_mul(self.line_height()),
        ]
    }
}

#[derive(Clone, Default)]
pub(crate) struct Canvas {
    pub width: usize,
    pub height: usize,
    /// RGBA, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
    pub spaces: Spaces,
    /// With it, the text of boxes and labels is left for the window to write.
    pub fine_text: Option<FineText>,
}

/// Text that is finer than a canvas's pixels, in a font whose letters are all as wide.
#[derive(Clone, Default)]
pub(crate) struct FineText {
    /// In the canvas's pixels: the width of a letter, and the height of a line.
    pub letter: [f64; 2],
    /// Each with its top left corner.
    pub lines: Vec<([f64; 2], String, Colour)>,
    /// The corners of what is to be darkened behind them, once all else is drawn.
    pub grounds: Vec<[[i32; 2]; 2]>,
}

/// `share` of the way from one colour to another.
#[inline]
pub(super) fn blend(from: Colour, to: Colour, share: f64) -> Colour {
    let weight = (share.clamp(0.0, 1.0) * 256.0) as u32;
    std::array::from_fn(|channel| {
        ((u32::from(from[channel]) * (256 - weight) + u32::from(to[channel]) * weight) >> 8) as u8
    })
}

#[inline]
pub(super) fn opaque([red, green, blue]: Colour) -> [u8; 4] {
    [red, green, blue, 255]
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            pixels: vec![[0, 0, 0, 255]; width * height],
            ..Self::default()
        }
    }

    pub fn size(&self) -> [i32; 2] {
        [self.width as i32, self.height as i32]
    }

    #[inline]
    pub fn dot(&mut self, [x, y]: [i32; 2], colour: Colour, opacity: f64) {
        if (x as usize) < self.width && (y as usize) < self.height {
            let pixel = &mut self.pixels[y as usize * self.width + x as usize];
            *pixel = opaque(blend([pixel[0], pixel[1], pixel[2]], colour, opacity));
        }
    }

    /// From a corner up to, but not including, the opposite one.
    pub fn fill(
        &mut self,
        [left, top]: [i32; 2],
        [right, bottom]: [i32; 2],
        colour: Colour,
        opacity: f64,
    ) {
        let [left, right] = [left, right.max(left)].map(|x| x.clamp(0, self.width as i32) as usize);
        for row in top.max(0) as usize..bottom.clamp(0, self.height as i32) as usize {
            for pixel in &mut self.pixels[row * self.width..][left..right] {
                *pixel = opaque(blend([pixel[0], pixel[1], pixel[2]], colour, opacity));
            }
        }
    }

    pub fn outline(
        &mut self,
        [left, top]: [i32; 2],
        [right, bottom]: [i32; 2],
        colour: Colour,
        opacity: f64,
    ) {
        self.fill([left, top], [right, top + 1], colour, opacity);
        self.fill([left, bottom - 1], [right, bottom], colour, opacity);
        self.fill([left, top + 1], [left + 1, bottom - 1], colour, opacity);
        self.fill([right - 1, top + 1], [right, bottom - 1], colour, opacity);
    }

    pub fn disc(&mut self, [x, y]: [i32; 2], radius: f64, colour: Colour, opacity: f64) {
        for row in -(radius as i32)..=radius as i32 {
            let half = (radius * radius - f64::from(row * row)).sqrt() as i32;
            self.fill(
                [x - half, y + row],
                [x + half + 1, y + row + 1],
                colour,
                opacity,
            );
        }
    }

    /// The outline of a disc. Only the rows on the canvas are walked, however large it is.
    pub fn ring(&mut self, [x, y]: [i32; 2], radius: f64, colour: Colour, opacity: f64) {
        // Half the width of a disc at some rows from its centre, or -1 beyond it.
        let half_width = |radius: f64, rows: f64| {
            if rows.abs() > radius {
                -1
            } else {
                (radius * radius - rows * rows).sqrt().min(1e9) as i32
            }
        };
        for row in 0..self.size()[1] {
            let rows = f64::from(row - y);
            let outer = half_width(radius + 0.5, rows);
            let inner = half_width(radius - 0.5, rows);
            self.fill(
                [x - outer, row],
                [x - inner.max(0), row + 1],
                colour,
                opacity,
            );
            self.fill(
                [x + inner + 1, row],
                [x + outer + 1, row + 1],
                colour,
                opacity,
            );
        }
    }

    /// Leaves out its last pixel, so that a chain of translucent lines is even.
    pub fn line(&mut self, from: [i32; 2], to: [i32; 2], colour: Colour, opacity: f64) {
        let delta = [0, 1].map(|axis| i64::from(to[axis]) - i64::from(from[axis]));
        let long = usize::from(delta[1].abs() > delta[0].abs());
        let steps = delta[long].abs();
        // Only the steps that are on the canvas along the longer axis are walked.
        let start = i64::from(from[long]);
        let side = i64::from(self.size()[long]);
        let (first, last) = if delta[long] > 0 {
            (-start, side - start)
        } else {
            (start - side, start + 1)
        };
        for step in first.max(0)..last.min(steps) {
            let rounded =
                |axis: usize| (2 * delta[axis] * step + steps).div_euclid(2 * steps) as i32;
            self.dot(
                [from[0] + rounded(0), from[1] + rounded(1)],
                colour,
                opacity,
            );
        }
    }

    /// One line of text, from its top left corner.
    pub fn text(&mut self, corner: [i32; 2], text: &str, font: Font, colour: Colour) {
        self.faded_text(corner, text, font, colour, 1.0);
    }

    pub fn faded_text(
        &mut self,
        [x, y]: [i32; 2],
        text: &str,
        font: Font,
        colour: Colour,
        opacity: f64,
    ) {
        let [width, height] = self.size();
        let right = x.saturating_add(font.measure(text)[0]);
        if x >= width || y >= height || right <= 0 || y <= -font.line_height() {
            return;
        }
        let style = MonoTextStyle::new(font.glyphs(), BinaryColor::On);
        // These fonts draw a dot as a small cross, which reads as a plus in a number.
        let dotless = text.replace(['.', ':'], " ");
        let line = Text::with_baseline(&dotless, Point::new(x, y), style, Baseline::Top);
        let Ok(_) = line.draw(&mut Ink(self, colour, opacity));
        let baseline = y + font.glyphs().baseline as i32;
        for (column, letter) in (0..).zip(text.chars()) {
            let middle = x + column * font.advance() + 2;
            if letter == '.' || letter == ':' {
                self.dot([middle, baseline], colour, opacity);
            }
            if letter == ':' {
                self.dot([middle, baseline - 3], colour, opacity);
            }
        }
    }

    /// Each pixel as a square of `factor` pixels.
    pub fn enlarged(&self, factor: usize) -> Self {
        let mut pixels = Vec::with_capacity(self.pixels.len() * factor * factor);
        for row in self.pixels.chunks(self.width) {
            for _ in 0..factor {
                for &pixel in row {
                    pixels.extend(std::iter::repeat_n(pixel, factor));
                }
            }
        }
        Self {
            width: self.width * factor,
            height: self.height * factor,
            pixels,
            ..Self::default()
        }
    }
}

/// With a colour and its opacity.
struct Ink<'a>(&'a mut Canvas, Colour, f64);

impl OriginDimensions for Ink<'_> {
    fn size(&self) -> Size {
        Size::new(self.0.width as u32, self.0.height as u32)
    }
}

impl DrawTarget for Ink<'_> {
    type Color = BinaryColor;
    type Error = std::convert::Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Self::Error> {
        for Pixel(point, _) in pixels {
            self.0.dot([point.x, point.y], self.1, self.2);
        }
        Ok(())
    }
}
