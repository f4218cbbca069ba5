//! Putting a canvas on the screen: with `pixels` where there is a GPU adapter, and otherwise with
//! `softbuffer`.

use super::layout::Layout;
use super::note::note;
use super::session::CANVAS;
use crate::draw::Canvas;
use pixels::{Pixels, SurfaceTexture, wgpu};
use std::any::Any;
use std::num::NonZeroU32;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use winit::window::Window;

/// Set to `pixels` or `softbuffer`, this insists on that one.
const RENDERER_VARIABLE: &str = "PRONK_RENDERER";

type Failure = Box<dyn std::error::Error>;
type SoftwareSurface = softbuffer::Surface<Arc<Window>, Arc<Window>>;

/// Both kinds call `pre_present_notify` just before they present. Wayland then asks for no frames
/// while the window is hidden, where otherwise presenting one would block the game.
pub(super) enum Presenter {
    Gpu {
        pixels: Box<Pixels<'static>>,
        sized_for: Option<Layout>,
    },
    Software(SoftwareSurface),
}

impl Presenter {
    pub fn new(window: &Arc<Window>) -> Result<Self, Failure> {
        if is_insisted_on("softbuffer") {
            return Self::software(window);
        }
        Self::gpu(window).or_else(|reason| Self::fall_back(window, reason))
    }

    fn gpu(window: &Arc<Window>) -> Result<Self, Failure> {
        let size = window.inner_size();
        let texture = SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());
        let pixels = catching(|| Pixels::new(CANVAS[0] as u32, CANVAS[1] as u32, texture))??;
        Ok(Self::Gpu {
            pixels: Box::new(pixels),
            sized_for: None,
        })
    }

    fn software(window: &Arc<Window>) -> Result<Self, Failure> {
        let context = softbuffer::Context::new(window.clone())?;
        Ok(Self::Software(softbuffer::Surface::new(
            &context,
            window.clone(),
        )?))
    }

    fn fall_back(window: &Arc<Window>, reason: Failure) -> Result<Self, Failure> {
        if is_insisted_on("pixels") {
            return Err(reason);
        }
        note(format_args!("note: drawing without the GPU ({reason})"));
        Self::software(window)
    }

    pub fn show(
        &mut self,
        window: &Arc<Window>,
        canvas: &Canvas,
        layout: Layout,
    ) -> Result<(), Failure> {
        match self {
            Self::Software(surface) => show_in_software(surface, window, canvas, layout),
            Self::Gpu { pixels, sized_for } => {
                let is_resized = sized_for.replace(layout) != Some(layout);
                let sized = if is_resized {
                    resize(pixels, layout)
                } else {
                    Ok(())
                };
                if let Err(reason) = sized.and_then(|()| show_on_gpu(pixels, window, canvas)) {
                    *self = Self::fall_back(window, reason)?;
                }
                Ok(())
            }
        }
    }
}

fn is_insisted_on(renderer: &str) -> bool {
    std::env::var(RENDERER_VARIABLE).is_ok_and(|choice| choice == renderer)
}

fn resize(pixels: &mut Pixels, layout: Layout) -> Result<(), Failure> {
    pixels.resize_surface(layout.window[0] as u32, layout.window[1] as u32)?;
    pixels.resize_buffer(layout.canvas[0] as u32, layout.canvas[1] as u32)?;
    Ok(())
}

/// The window no longer fits the surface, so this frame is dropped.
struct StaleSurface;

/// Draws a frame, or drops it if the window has been resized since its size was read.
///
/// In that case `pixels` 0.17 reconfigures its surface at the old size and tries again, for ever,
/// and it keeps the surface private. But reconfiguring runs the queue's callbacks, so one of those
/// unwinds out of the loop.
fn show_on_gpu(pixels: &mut Pixels, window: &Window, canvas: &Canvas) -> Result<(), Failure> {
    pixels
        .frame_mut()
        .copy_from_slice(canvas.pixels.as_flattened());
    // This clears away earlier callbacks, which would pile up while a covered window draws nothing.
    pixels.device().poll(wgpu::PollType::Poll)?;
    let awaits_surface = Arc::new(AtomicBool::new(true));
    let still_awaits_surface = awaits_surface.clone();
    pixels.queue().on_submitted_work_done(move || {
        if still_awaits_surface.load(Ordering::Relaxed) {
            panic::resume_unwind(Box::new(StaleSurface));
        }
    });
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        pixels.render_with(|encoder, target, context| {
            awaits_surface.store(false, Ordering::Relaxed);
            context.scaling_renderer.render(encoder, target);
            window.pre_present_notify();
            Ok(())
        })
    }));
    awaits_surface.store(false, Ordering::Relaxed);
    match outcome {
        Ok(rendered) => Ok(rendered?),
        Err(payload) if payload.is::<StaleSurface>() => Ok(()),
        Err(payload) => Err(panic_message(&*payload).into()),
    }
}

fn show_in_software(
    surface: &mut SoftwareSurface,
    window: &Window,
    canvas: &Canvas,
    layout: Layout,
) -> Result<(), Failure> {
    let [width, height] = layout
        .window
        .map(|side| NonZeroU32::new(side as u32).unwrap_or(NonZeroU32::MIN));
    surface.resize(width, height)?;
    let mut buffer = surface.buffer_mut()?;
    layout.fill_around(&mut buffer, 0);
    layout.enlarge(&canvas.pixels, &mut buffer, |[red, green, blue, _]| {
        u32::from_be_bytes([0, red, green, blue])
    });
    window.pre_present_notify();
    Ok(buffer.present()?)
}

/// Runs another crate's start-up, and gives its panic as a message without printing it.
pub(super) fn catching<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(usual_hook);
    outcome.map_err(|payload| panic_message(&*payload))
}

fn panic_message(payload: &dyn Any) -> String {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let literal = payload.downcast_ref::<&str>().copied();
    formatted.or(literal).unwrap_or_default().to_owned()
}
