//! All that is in the window, with no window: the game, the panel beside it, and the pointer over both.
//!
//! The panel is painted on the CPU at the window's own resolution, so both renderers show the same pixels.
//! It is given no keys, which leaves all of them to the game.

use super::layout::Layout;
use super::session::{Mode, Session};
use super::theme;
use crate::Error;
use crate::draw::Canvas;
use egui::{Event, Modifiers, PointerButton, Pos2, Rect, pos2, vec2};
use egui_software_backend::{BufferMutRef, ColorFieldOrder, EguiSoftwareRender};
use std::time::Instant;

/// In points.
const PANEL_WIDTH: f32 = 372.0;
/// Points that the wheel must travel over the game for a step of zoom.
pub(super) const WHEEL_NOTCH: f32 = 50.0;

pub(super) struct Compositor {
    /// Pixels to a point, as the display wants it.
    pub density: f32,
    canvas: Canvas,
    /// The whole window, while the panel is open.
    frame: Canvas,
    /// Of the last frame.
    layout: Option<Layout>,
    context: egui::Context,
    renderer: EguiSoftwareRender,
    /// For the panel, since the last frame.
    events: Vec<Event>,
    /// In the window's pixels.
    pointer: [f64; 2],
    wheel_travel: f32,
    opened: Instant,
}

impl Compositor {
    pub fn new() -> Self {
        let context = egui::Context::default();
        context.all_styles_mut(theme::apply);
        Self {
            density: 1.0,
            canvas: Canvas::default(),
            frame: Canvas::default(),
            layout: None,
            context,
            renderer: EguiSoftwareRender::new(ColorFieldOrder::Rgba).with_caching(false),
            events: Vec::new(),
            pointer: [0.0; 2],
            wheel_travel: 0.0,
            opened: Instant::now(),
        }
    }

    fn pointer_in_points(&self) -> Pos2 {
        pos2(self.pointer[0] as f32, self.pointer[1] as f32) / self.density
    }

    /// The layout, if the pointer is the game's.
    fn layout_under_pointer(&self) -> Option<Layout> {
        let layout = self.layout?;
        let has_panel = layout.panel_left < layout.window[0];
        let is_in_menu = has_panel && egui::Popup::is_any_open(&self.context);
        (self.pointer[0] < layout.panel_left as f64 && !is_in_menu).then_some(layout)
    }

    pub fn move_pointer(&mut self, position: [f64; 2]) {
        self.pointer = position;
        // A hidden window draws no frames, so moves must not pile up.
        self.events
            .pop_if(|event| matches!(event, Event::PointerMoved(_)));
        self.events
            .push(Event::PointerMoved(self.pointer_in_points()));
    }

    /// The pointer has left the window.
    pub fn lose_pointer(&mut self) {
        if !self.context.input(|input| input.pointer.any_down()) {
            self.events.push(Event::PointerGone);
        }
    }

    /// The left button has gone down or come up. A press over the game gives its place on the canvas.
    pub fn press(&mut self, pressed: bool) -> Option<[f64; 2]> {
        self.events.push(Event::PointerButton {
            pos: self.pointer_in_points(),
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        let layout = self.layout_under_pointer().filter(|_| pressed)?;
        Some(layout.to_canvas(self.pointer))
    }

    /// The wheel has turned upwards by some points. It scrolls the panel, and over the game gives steps of zoom.
    pub fn turn_wheel(&mut self, points: f32) -> i32 {
        if self.layout_under_pointer().is_none() {
            self.events.push(Event::MouseWheel {
                unit: egui::MouseWheelUnit::Point,
                delta: vec2(0.0, points),
                phase: egui::TouchPhase::Move,
                modifiers: Modifiers::NONE,
            });
            return 0;
        }
        self.wheel_travel += points;
        let steps = (self.wheel_travel / WHEEL_NOTCH).trunc();
        self.wheel_travel -= steps * WHEEL_NOTCH;
        steps as i32
    }

    /// Draws a frame for a window of this size, and says how it fills that.
    pub fn draw(
        &mut self,
        session: &mut Session<dyn Mode>,
        window: [usize; 2],
    ) -> Result<(&Canvas, Layout), Error> {
        let panel_width = if session.mode.shows_panel() {
            PANEL_WIDTH * self.density
        } else {
            0.0
        };
        let layout = Layout::new(window, panel_width as usize);
        self.layout = Some(layout);
        resize(&mut self.canvas, layout.canvas);
        if layout.panel_left == window[0] {
            // A drag that was cut short must still see its release.
            self.events.retain(is_release);
            self.events.truncate(1);
            session.draw(&mut self.canvas)?;
            return Ok((&self.canvas, layout));
        }

        // The panel goes first, so that a drag shows in this very frame.
        let output = self.run_panel(session, layout);
        session.draw(&mut self.canvas)?;

        resize(&mut self.frame, window);
        let [red, green, blue] = theme::GROUND;
        let game_rows = layout.border(1)..layout.border(1) + layout.canvas[1] * layout.scale;
        for (index, row) in self.frame.pixels.chunks_mut(window[0]).enumerate() {
            let left = if game_rows.contains(&index) {
                layout.panel_left
            } else {
                0
            };
            row[left..].fill([red, green, blue, u8::MAX]);
        }
        layout.enlarge(&self.canvas.pixels, &mut self.frame.pixels, |pixel| pixel);
        let shapes = self
            .context
            .tessellate(output.shapes, output.pixels_per_point);
        let mut buffer = BufferMutRef::new(&mut self.frame.pixels, window[0], window[1]);
        self.renderer.render(
            &mut buffer,
            &shapes,
            &output.textures_delta,
            output.pixels_per_point,
        );
        Ok((&self.frame, Layout::filling(window)))
    }

    fn run_panel(&mut self, session: &mut Session<dyn Mode>, layout: Layout) -> egui::FullOutput {
        let corner = pos2(layout.window[0] as f32, layout.window[1] as f32) / self.density;
        // A slider follows the pointer to the end of a frame, so a move just after a release waits for the next.
        let release = self.events.iter().position(is_release);
        let count = release.map_or(self.events.len(), |index| index + 1);
        let mut input = egui::RawInput {
            screen_rect: Some(Rect::from_min_max(Pos2::ZERO, corner)),
            time: Some(self.opened.elapsed().as_secs_f64()),
            events: self.events.drain(..count).collect(),
            ..Default::default()
        };
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(self.density);
        let area = Rect::from_min_max(pos2(layout.panel_left as f32 / self.density, 0.0), corner);
        self.context.run_ui(input, |ui| {
            let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(area));
            ui.set_clip_rect(area);
            session.mode.panel(&mut session.live, &mut ui);
        })
    }
}

fn is_release(event: &Event) -> bool {
    matches!(event, Event::PointerButton { pressed: false, .. })
}

fn resize(canvas: &mut Canvas, [width, height]: [usize; 2]) {
    if [canvas.width, canvas.height] != [width, height] {
        *canvas = Canvas::new(width, height);
    }
}
