//! The window: it turns winit's events into a session's, and paces the frames.

use super::compositor::{Compositor, WHEEL_NOTCH};
use super::controls::{Device, is_z};
use super::interrupt;
use super::keyboard::{self, key_name};
use super::presenter::{Presenter, catching};
use super::session::{CANVAS, LONGEST_CATCH_UP, Mode, Session};
use crate::Error;
use crate::load::Command;

use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::{Window, WindowId};

/// A click this soon after gaining the focus is a user coming back from the editor, and sends the
/// character nowhere.
const FOCUS_CLICK: Duration = Duration::from_millis(150);
/// Frames come at the monitor's rate, within these bounds.
const SLOWEST_MILLIHERTZ: u32 = 60_000;
const FASTEST_MILLIHERTZ: u32 = 240_000;
/// The window opens at the largest whole scale within this share of the monitor's width, which
/// leaves room for an editor.
const WIDTH_PERCENT: u32 = 60;
const SMALLEST_OPENING_SCALE: u32 = 2;
const LIBRARIES: &str = "on Debian or Ubuntu, run `sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`. `--headless` needs no display";

pub(crate) fn run_window(session: &mut Session<dyn Mode>) -> Result<(), Error> {
    if lacks_display() {
        let help = "run it in a desktop session, or use `pronk play --headless`, `pronk sim` or `pronk render`, which need none";
        return Err(Error::new("there is no display to open a window on").help(help));
    }
    // A missing system library is a panic inside winit.
    let event_loop = catching(EventLoop::new)
        .map_err(no_window)?
        .map_err(no_window)?;
    let mut shell = Shell {
        session,
        screen: None,
        compositor: Compositor::new(),
        modifiers: ModifiersState::empty(),
        focused_at: None,
        last_frame: Instant::now(),
        frame_time: frame_time(SLOWEST_MILLIHERTZ),
        outcome: Ok(()),
        #[cfg(feature = "gamepad")]
        pads: super::gamepad::open(),
    };
    let ran = event_loop.run_app(&mut shell).map_err(no_window);
    shell.outcome.and(ran)
}

fn lacks_display() -> bool {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_variable = cfg!(all(unix, not(target_os = "macos")));
    needs_variable
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(is_set)
}

fn frame_time(millihertz: u32) -> Duration {
    Duration::from_secs(1000) / millihertz.clamp(SLOWEST_MILLIHERTZ, FASTEST_MILLIHERTZ)
}

fn no_window(reason: impl std::fmt::Display) -> Error {
    // winit begins its messages with the place in its own source.
    let reason = reason.to_string();
    let after_place = reason
        .split_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "));
    let reason = after_place.map_or(reason.as_str(), |(_, reason)| reason);
    Error::new(format!("can't use the display: {reason}")).help(format!(
        "check that DISPLAY names a running one. If a library is missing, {LIBRARIES}"
    ))
}

struct Screen {
    presenter: Presenter,
    window: Arc<Window>,
}

struct Shell<'a> {
    session: &'a mut Session<dyn Mode>,
    screen: Option<Screen>,
    compositor: Compositor,
    modifiers: ModifiersState,
    focused_at: Option<Instant>,
    last_frame: Instant,
    frame_time: Duration,
    outcome: Result<(), Error>,
    #[cfg(feature = "gamepad")]
    pads: Option<gilrs::Gilrs>,
}

impl Shell<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let monitor = event_loop
            .primary_monitor()
            .or_else(|| event_loop.available_monitors().next());
        let monitor_width = monitor.as_ref().map_or(0, |monitor| monitor.size().width);
        let scale =
            (monitor_width * WIDTH_PERCENT / 100 / CANVAS[0] as u32).max(SMALLEST_OPENING_SCALE);
        let millihertz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        self.frame_time = frame_time(millihertz.unwrap_or(SLOWEST_MILLIHERTZ));
        let attributes = Window::default_attributes()
            .with_title("Pronk")
            .with_inner_size(PhysicalSize::new(
                CANVAS[0] as u32 * scale,
                CANVAS[1] as u32 * scale,
            ));
        let window = catching(|| event_loop.create_window(attributes)).map_err(no_window)?;
        let window = Arc::new(window.map_err(no_window)?);
        let presenter = Presenter::new(&window).map_err(no_window)?;
        self.screen = Some(Screen { presenter, window });
        #[cfg(target_os = "linux")]
        for (code, typed) in keyboard::layout().unwrap_or_default() {
            self.session
                .live
                .controls
                .set_legend(&key_name(code), typed);
        }
        self.last_frame = Instant::now();
        Ok(())
    }

    fn redraw(&mut self) -> Result<(), Error> {
        let Some(Screen { presenter, window }) = &mut self.screen else {
            return Ok(());
        };
        let size = window.inner_size();
        // A window that is minimised has no area.
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        self.compositor.density = window.scale_factor() as f32;
        let size = [size.width as usize, size.height as usize];
        let (canvas, layout) = self.compositor.draw(self.session, size)?;
        presenter.show(window, canvas, layout).map_err(no_window)
    }

    fn key(&mut self, event: &KeyEvent, is_synthetic: bool) -> Result<(), Error> {
        let PhysicalKey::Code(code) = event.physical_key else {
            return Ok(());
        };
        let down = event.state == ElementState::Pressed;
        // A synthetic press is a key that was already down when the focus came back, such as the S
        // of a save.
        if event.repeat || (is_synthetic && down) {
            return Ok(());
        }
        let typed = keyboard::typed(&event.key_without_modifiers());
        if let Some(typed) = typed {
            self.session
                .live
                .controls
                .set_legend(&key_name(code), typed);
        }
        let is_shortcut = self.modifiers.control_key() || self.modifiers.super_key();
        let is_undo = is_shortcut && !self.modifiers.shift_key() && is_z(&key_name(code), typed);
        if down && is_undo && self.session.mode.shows_panel() {
            return self
                .session
                .mode
                .command(&mut self.session.live, Command::Undo);
        }
        // Alt+Tab is the desktop's.
        if down && code == KeyCode::Tab && (self.modifiers.alt_key() || self.modifiers.super_key())
        {
            return Ok(());
        }
        self.session.button(Device::Keyboard, &key_name(code), down)
    }

    fn press(&mut self, pressed: bool) {
        let is_for_focus = self
            .focused_at
            .is_some_and(|moment| moment.elapsed() <= FOCUS_CLICK);
        if pressed && is_for_focus {
            return;
        }
        if let Some(position) = self.compositor.press(pressed) {
            self.session.click(position, !self.modifiers.is_empty());
        }
    }

    fn turn_wheel(&mut self, delta: MouseScrollDelta) {
        let points = match delta {
            MouseScrollDelta::LineDelta(_, lines) => lines * WHEEL_NOTCH,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / self.compositor.density,
        };
        let steps = self.compositor.turn_wheel(points);
        if steps != 0 {
            self.session.live.camera.zoom(steps);
        }
    }

    /// The game goes on while the window is hidden or out of focus, since its user is in the
    /// editor.
    fn run_frame(&mut self) -> Result<(), Error> {
        let Some(screen) = &self.screen else {
            return Ok(());
        };
        #[cfg(feature = "gamepad")]
        if let Some(pads) = &mut self.pads {
            super::gamepad::poll(pads, self.session)?;
        }
        // Whole frames keep the pace from drifting, and keep ticks in step with frames.
        let frames = self.last_frame.elapsed().div_duration_f64(self.frame_time) as u32;
        if frames > 0 {
            let elapsed = self.frame_time * frames;
            self.last_frame += elapsed;
            self.session
                .advance(elapsed.as_secs_f64().min(LONGEST_CATCH_UP))?;
            screen.window.request_redraw();
        }
        Ok(())
    }

    /// Keeps the first error, and leaves the loop if there is a reason to.
    fn conclude(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), Error>) {
        if self.outcome.is_ok() {
            self.outcome = outcome;
        }
        if self.outcome.is_err() || self.session.is_over() || interrupt::is_requested() {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Shell<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            let outcome = self.open(event_loop);
            self.conclude(event_loop, outcome);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let mut outcome = Ok(());
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => outcome = self.redraw(),
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } => outcome = self.key(&event, is_synthetic),
            WindowEvent::Focused(false) => {
                self.session.live.controls.release_all();
                self.press(false);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(true) => self.focused_at = Some(Instant::now()),
            WindowEvent::CursorMoved { position, .. } => {
                self.compositor.move_pointer(position.into())
            }
            WindowEvent::CursorLeft { .. } => self.compositor.lose_pointer(),
            WindowEvent::MouseWheel { delta, .. } => self.turn_wheel(delta),
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } => self.press(state.is_pressed()),
            _ => {}
        }
        self.conclude(event_loop, outcome);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let outcome = self.run_frame();
        self.conclude(event_loop, outcome);
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.last_frame + self.frame_time));
    }

    /// The game is saved here because, after Cmd+Q on macOS, the process ends without `run_app`
    /// returning.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_some() {
            let outcome = self.session.finish();
            self.conclude(event_loop, outcome);
        }
        // The surface must go before the connection to the display does.
        self.screen = None;
    }
}
