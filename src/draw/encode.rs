//! Canvases as PNG and GIF.

use super::canvas::Canvas;
use std::io::{self, Write};

/// A GIF counts in hundredths of a second, and browsers slow down anything under two.
pub(crate) const GIF_FRAME_SECONDS: f64 = 0.03;

pub(crate) fn write_png(canvas: &Canvas, out: impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    Ok(writer.finish()?)
}

/// A looping GIF, written a frame at a time.
pub(crate) struct Animation<W: Write>(gif::Encoder<W>);

impl<W: Write> Animation<W> {
    pub fn new(out: W, width: usize, height: usize) -> io::Result<Self> {
        let mut encoder =
            gif::Encoder::new(out, width as u16, height as u16, &[]).map_err(io::Error::other)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(io::Error::other)?;
        Ok(Self(encoder))
    }

    pub fn add(&mut self, mut canvas: Canvas) -> io::Result<()> {
        // The speed matters only to a frame with over 256 colours.
        // One with fewer keeps them exactly.
        let mut frame = gif::Frame::from_rgba_speed(
            canvas.width as u16,
            canvas.height as u16,
            canvas.pixels.as_flattened_mut(),
            10,
        );
        frame.delay = (GIF_FRAME_SECONDS * 100.0).round() as u16;
        self.0.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.into_inner().map_err(io::Error::other)?.flush()
    }
}
