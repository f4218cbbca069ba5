//! Putting a canvas on the screen: with `pixels` where there is a GPU adapter, and otherwise with `softbuffer`.

use super::CANVAS;
use super::output::note;
use crate::draw::Canvas;
use pixels::{Pixels, SurfaceTexture};
use std::num::NonZeroU32;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use winit::window::Window;

/// Set to `pixels` or `softbuffer`, this insists on that one.
const CHOICE: &str = "PRONK_RENDERER";

type Failure = Box<dyn std::error::Error>;

/// How a canvas fills a window, in whole pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Layout {
    window: [usize; 2],
    pub canvas: [usize; 2],
    scale: usize,
}

impl Layout {
    /// `None` for a window with no area, as when it is minimised.
    pub fn of(width: u32, height: u32) -> Option<Self> {
        let window = [width as usize, height as usize];
        let scale = (window[0] / CANVAS[0]).min(window[1] / CANVAS[1]).max(1);
        (width > 0 && height > 0).then(|| Self { window, canvas: window.map(|side| side / scale), scale })
    }

    fn border(self, axis: usize) -> usize {
        (self.window[axis] - self.canvas[axis] * self.scale) / 2
    }

    pub fn to_canvas(self, position: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (position[axis] - self.border(axis) as f64) / self.scale as f64)
    }
}

pub(super) enum Presenter {
    Gpu(Box<Pixels<'static>>, Option<Layout>),
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Presenter {
    pub fn new(window: &Arc<Window>) -> Result<Self, Failure> {
        let choice = std::env::var(CHOICE).unwrap_or_default();
        if choice == "softbuffer" {
            return Self::software(window);
        }
        let texture = SurfaceTexture::new(window.inner_size().width.max(1), window.inner_size().height.max(1), window.clone());
        match super::window::catching(AssertUnwindSafe(|| Pixels::new(CANVAS[0] as u32, CANVAS[1] as u32, texture))) {
            Ok(Ok(pixels)) => Ok(Self::Gpu(Box::new(pixels), None)),
            Ok(Err(error)) => Self::fall_back(window, error.into()),
            Err(message) => Self::fall_back(window, message.into()),
        }
    }

    pub fn fall_back(window: &Arc<Window>, reason: Failure) -> Result<Self, Failure> {
        if std::env::var(CHOICE).is_ok_and(|choice| choice == "pixels") {
            return Err(reason);
        }
        note(format_args!("note: drawing without the GPU ({reason})"));
        Self::software(window)
    }

    fn software(window: &Arc<Window>) -> Result<Self, Failure> {
        Ok(Self::Software(softbuffer::Surface::new(&softbuffer::Context::new(window.clone())?, window.clone())?))
    }

    pub fn show(&mut self, canvas: &Canvas, layout: Layout) -> Result<(), Failure> {
        let [width, height] = layout.window.map(|side| side as u32);
        match self {
            Self::Gpu(pixels, current) => {
                if current.replace(layout) != Some(layout) {
                    pixels.resize_surface(width, height)?;
                    pixels.resize_buffer(canvas.width as u32, canvas.height as u32)?;
                }
                pixels.frame_mut().copy_from_slice(canvas.pixels.as_flattened());
                Ok(pixels.render()?)
            }
            Self::Software(surface) => {
                let [width, height] = [width, height].map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
                surface.resize(width, height)?;
                let mut buffer = surface.buffer_mut()?;
                buffer.fill(0);
                let mut rows = buffer.chunks_mut(layout.window[0]).skip(layout.border(1));
                for source in canvas.pixels.chunks(canvas.width) {
                    let Some(first) = rows.next() else { break };
                    for (square, &[red, green, blue, _]) in first[layout.border(0)..].chunks_mut(layout.scale).zip(source) {
                        square.fill(u32::from_be_bytes([0, red, green, blue]));
                    }
                    rows.by_ref().take(layout.scale - 1).for_each(|row| row.copy_from_slice(first));
                }
                Ok(buffer.present()?)
            }
        }
    }
}
