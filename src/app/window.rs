//! The window: it turns winit's events into a game's, and paces the frames.

use super::controls::Device;
use super::presenter::{Layout, Presenter};
use super::{CANVAS, Game, LONGEST_CATCH_UP};
use crate::draw::Canvas;
use crate::error::Error;
use std::panic::{self, AssertUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

/// A click this soon after gaining the focus is a user coming back from the editor, and sends the character nowhere.
const FOCUS_CLICK: Duration = Duration::from_millis(150);
const LIBRARIES: &str = "on Debian or Ubuntu, run `sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`. `--headless` needs no display";

pub(crate) fn run_window(game: &mut dyn Game) -> Result<(), Error> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        let help = "run it in a desktop session, or use `pronk play --headless`, `pronk sim` or `pronk render`, which need none";
        return Err(Error::new("there is no display to open a window on").help(help));
    }
    // A missing system library is a panic inside winit.
    let event_loop = catching(EventLoop::new).and_then(|made| made.map_err(|error| error.to_string())).map_err(no_window)?;
    let now = Instant::now();
    let mut shell = Shell {
        game,
        screen: None,
        canvas: Canvas::default(),
        cursor: [0.0; 2],
        focused: None,
        last_frame: now,
        frame: Duration::from_secs(1) / 60,
        outcome: Ok(()),
        #[cfg(feature = "gamepad")]
        pads: gilrs::Gilrs::new()
            .inspect_err(|error| super::note(format_args!("note: gamepads are not available ({error})")))
            .ok(),
    };
    event_loop.run_app(&mut shell).map_err(no_window)?;
    shell.outcome
}

fn no_window(reason: impl std::fmt::Display) -> Error {
    // winit begins its messages with the place in its own source.
    let reason = reason.to_string();
    let reason =
        reason.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(reason.as_str(), |(_, reason)| reason);
    Error::new(format!("can't use the display: {reason}"))
        .help(format!("check that DISPLAY names a running one. If a library is missing, {LIBRARIES}"))
}

/// Runs another crate's start-up, and gives its panic as a message without printing it.
pub(super) fn catching<T>(work: impl FnOnce() -> T + UnwindSafe) -> Result<T, String> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(work);
    panic::set_hook(usual);
    outcome.map_err(|payload| {
        payload
            .downcast_ref::<String>()
            .cloned()
            .or(payload.downcast_ref::<&str>().map(|text| (*text).to_owned()))
            .unwrap_or_default()
    })
}

struct Shell<'a> {
    game: &'a mut dyn Game,
    screen: Option<(Presenter, Arc<Window>)>,
    canvas: Canvas,
    cursor: [f64; 2],
    focused: Option<Instant>,
    last_frame: Instant,
    frame: Duration,
    outcome: Result<(), Error>,
    #[cfg(feature = "gamepad")]
    pads: Option<gilrs::Gilrs>,
}

impl Shell<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        // The largest whole scale that leaves room for an editor beside it.
        let scale = monitor.as_ref().map_or(2, |monitor| (monitor.size().width * 3 / 5 / CANVAS[0] as u32).max(2));
        let millihertz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz()).unwrap_or(0).clamp(60_000, 240_000);
        self.frame = Duration::from_secs(1000) / millihertz;
        let attributes = Window::default_attributes()
            .with_title("Pronk")
            .with_inner_size(PhysicalSize::new(CANVAS[0] as u32 * scale, CANVAS[1] as u32 * scale));
        let window = catching(AssertUnwindSafe(|| event_loop.create_window(attributes))).map_err(no_window)?;
        let window = Arc::new(window.map_err(no_window)?);
        self.screen = Some((Presenter::new(&window).map_err(no_window)?, window));
        self.last_frame = Instant::now();
        Ok(())
    }

    fn layout(&self) -> Option<Layout> {
        let size = self.screen.as_ref()?.1.inner_size();
        Layout::of(size.width, size.height)
    }

    fn redraw(&mut self) -> Result<(), Error> {
        let Some((layout, (presenter, window))) = self.layout().zip(self.screen.as_mut()) else { return Ok(()) };
        if [self.canvas.width, self.canvas.height] != layout.canvas {
            self.canvas = Canvas::new(layout.canvas[0], layout.canvas[1]);
        }
        self.game.draw(&mut self.canvas);
        match presenter.show(&self.canvas, layout) {
            Err(reason) if matches!(presenter, Presenter::Gpu(..)) => {
                Presenter::fall_back(window, reason).map(|software| *presenter = software).map_err(no_window)
            }
            shown => shown.map_err(no_window),
        }
    }

    fn key(&mut self, event: &KeyEvent, is_synthetic: bool) -> Result<(), Error> {
        let (PhysicalKey::Code(code), down) = (event.physical_key, event.state == ElementState::Pressed) else { return Ok(()) };
        // A synthetic press is a key that was already down when the focus came back, such as the S of a save.
        if event.repeat || (is_synthetic && down) {
            return Ok(());
        }
        let commands = self.game.controls().change(Device::Keyboard, &key_name(code), down);
        commands.into_iter().try_for_each(|command| self.game.command(command))
    }

    /// The game goes on while the window is hidden or out of focus, since its user is in the editor.
    fn run_frame(&mut self) -> Result<(), Error> {
        #[cfg(feature = "gamepad")]
        if let Some(pads) = &mut self.pads {
            super::gamepad::poll(pads, self.game)?;
        }
        let elapsed = self.last_frame.elapsed();
        // Whole frames keep the pace from drifting, and keep ticks in step with frames.
        let frames = (elapsed.as_secs_f64() / self.frame.as_secs_f64()) as u32;
        if let Some((_, window)) = self.screen.as_ref().filter(|_| frames > 0) {
            self.last_frame += self.frame * frames;
            self.game.advance((self.frame * frames).as_secs_f64().min(LONGEST_CATCH_UP))?;
            window.request_redraw();
        }
        Ok(())
    }

    fn settle(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), Error>) {
        self.outcome = self.outcome.clone().and(outcome);
        if self.outcome.is_err() || self.game.is_over() {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Shell<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let outcome = if self.screen.is_none() { self.open(event_loop) } else { Ok(()) };
        self.settle(event_loop, outcome);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let mut outcome = Ok(());
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => outcome = self.redraw(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => outcome = self.key(&event, is_synthetic),
            WindowEvent::Focused(false) => self.game.controls().release_all(),
            WindowEvent::CursorMoved { position, .. } => self.cursor = [position.x, position.y],
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. }
                if self.focused.is_none_or(|since| since.elapsed() > FOCUS_CLICK) =>
            {
                self.layout().into_iter().for_each(|layout| self.game.click(layout.to_canvas(self.cursor)));
            }
            WindowEvent::Focused(true) => self.focused = Some(Instant::now()),
            _ => {}
        }
        self.settle(event_loop, outcome);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let outcome = self.run_frame();
        self.settle(event_loop, outcome);
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.last_frame + self.frame));
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}

/// `KeyA` is `A`, `Digit1` is `1` and `ArrowLeft` is `Left`.
fn key_name(code: KeyCode) -> String {
    let name = format!("{code:?}");
    ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name).to_owned()
}
