//! All that is in the window, with no window: the game, the panel beside it, and the pointer over
//! both.
//!
//! The panel, and the text of boxes and labels, are painted on the CPU at the window's own
//! resolution, so both renderers show the same pixels. The panel is given no keys, which leaves all
//! of them to the game.

use super::layout::Layout;
use super::panel_cache::PanelCache;
use super::session::{Mode, Session};
use super::theme;
use crate::Error;
use crate::draw::{Canvas, FineText, panels};
use egui::{Align2, Color32, Event, FontId, Modifiers, PointerButton, Pos2, Rect, Ui, pos2, vec2};
use egui_software_backend::{BufferMutRef, ColorFieldOrder, EguiSoftwareRender};
use std::time::Instant;

/// In points.
const PANEL_WIDTH: f32 = 372.0;
/// In a narrow window all is drawn smaller, by the first of these that leaves the game half of it.
const SHRINKINGS: [f32; 4] = [1.0, 0.9, 0.8, 0.7];
/// A window that is too narrow even so, and upright, has the panel in this share of its height.
const STACKED_SHARE: f32 = 0.55;
/// The font of boxes and labels is this share of the window's height, between these sizes in
/// points.
const FONT_SHARE: f32 = 0.018;
const SMALLEST_FONT: f32 = 12.0;
const LARGEST_FONT: f32 = 16.0;
/// Points that the wheel must travel over the game for a step of zoom.
pub(super) const WHEEL_NOTCH: f32 = 50.0;

pub(super) struct Compositor {
    /// Pixels to a point, as the display wants it.
    pub density: f32,
    /// The same, as the window has room for.
    pixels_per_point: f32,
    canvas: Canvas,
    /// The whole window, while it has more than the canvas.
    frame: Canvas,
    has_frame: bool,
    panel: PanelCache,
    /// Of the last frame.
    layout: Option<Layout>,
    context: egui::Context,
    renderer: EguiSoftwareRender,
    /// What the renderer hasn't been given yet.
    new_textures: egui::TexturesDelta,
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
        context.set_fonts(theme::fonts());
        context.all_styles_mut(theme::apply);
        Self {
            density: 1.0,
            pixels_per_point: 1.0,
            new_textures: Default::default(),
            canvas: Canvas::default(),
            frame: Canvas::default(),
            has_frame: false,
            panel: PanelCache::default(),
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
        pos2(self.pointer[0] as f32, self.pointer[1] as f32) / self.pixels_per_point
    }

    /// The layout, if the pointer is the game's.
    fn layout_under_pointer(&self) -> Option<Layout> {
        let layout = self.layout?;
        let is_in_menu = layout.has_panel() && egui::Popup::is_any_open(&self.context);
        let is_over_game = (0..2).all(|axis| self.pointer[axis] < layout.room[axis] as f64);
        (is_over_game && !is_in_menu).then_some(layout)
    }

    pub fn move_pointer(&mut self, position: [f64; 2]) {
        self.pointer = position;
        // A hidden window draws no frames, so moves must not pile up.
        self.events
            .pop_if(|event| matches!(event, Event::PointerMoved(_)));
        self.events
            .push(Event::PointerMoved(self.pointer_in_points()));
    }

    /// The pointer has left the window, or a finger has been lifted. A drag goes on outside.
    pub fn lose_pointer(&mut self) {
        let is_down = self.context.input(|input| input.pointer.any_down());
        if !is_down || self.events.iter().any(is_release) {
            self.events.push(Event::PointerGone);
        }
    }

    /// The left button has gone down or come up.
    /// A press over the game gives its place on the canvas.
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

    /// The wheel has turned upwards by some points.
    /// It scrolls the panel, and over the game gives steps of zoom.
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
        let layout = self.lay_out(window, session.mode.shows_panel());
        self.layout = Some(layout);
        resize(&mut self.canvas, layout.canvas);

        let input = self.take_input(window);
        let mut drawn = Ok(());
        let output = self.context.run_ui(input, |ui| {
            // The panel goes first, so that a drag shows in this very frame.
            if layout.has_panel() {
                let [left, top] = layout.panel_corner();
                let mut area = ui.max_rect();
                area.min = pos2(left as f32, top as f32) / ui.pixels_per_point();
                let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(area));
                ui.set_clip_rect(area);
                session.mode.panel(&mut session.live, &mut ui);
            }
            drawn = draw_game(session, &mut self.canvas, layout, ui);
        });
        drawn?;
        self.new_textures.append(output.textures_delta);
        // Plain play leaves the enlarging to the renderer, which may have a GPU for it.
        self.has_frame = !output.shapes.is_empty();
        if !self.has_frame {
            return Ok((&self.canvas, layout));
        }

        self.fill_frame(layout);
        let mut paint = |frame: &mut Canvas, shapes| {
            let shapes = self.context.tessellate(shapes, output.pixels_per_point);
            let mut buffer = BufferMutRef::new(&mut frame.pixels, window[0], window[1]);
            let textures = std::mem::take(&mut self.new_textures);
            self.renderer
                .render(&mut buffer, &shapes, &textures, output.pixels_per_point);
        };
        let mut shapes = output.shapes;
        if layout.has_panel() {
            let scale = output.pixels_per_point;
            self.panel
                .paint(&mut self.frame, layout, scale, &mut shapes, &mut paint);
        }
        paint(&mut self.frame, shapes);
        Ok((&self.frame, Layout::filling(window)))
    }

    /// As `draw`, for a shell that can't enlarge.
    pub fn draw_whole(
        &mut self,
        session: &mut Session<dyn Mode>,
        window: [usize; 2],
    ) -> Result<&Canvas, Error> {
        let (_, layout) = self.draw(session, window)?;
        if !self.has_frame {
            self.fill_frame(layout);
        }
        Ok(&self.frame)
    }

    fn fill_frame(&mut self, layout: Layout) {
        resize(&mut self.frame, layout.window);
        let [red, green, blue] = theme::GROUND;
        layout.fill_around(&mut self.frame.pixels, [red, green, blue, u8::MAX]);
        layout.enlarge(&self.canvas.pixels, &mut self.frame.pixels, |pixel| pixel);
    }

    fn lay_out(&mut self, window: [usize; 2], has_panel: bool) -> Layout {
        let [width, height] = window.map(|length| length as f32);
        let mut scales = SHRINKINGS.iter().map(|shrinking| self.density * shrinking);
        let fitting = scales
            .clone()
            .find(|scale| 2.0 * PANEL_WIDTH * scale <= width);
        let smallest = scales.next_back().unwrap_or(self.density);
        let panel = if fitting.is_none() && height > width {
            self.pixels_per_point = (width / PANEL_WIDTH).clamp(smallest, self.density);
            [0.0, height * STACKED_SHARE]
        } else {
            self.pixels_per_point = fitting.unwrap_or(smallest);
            [(PANEL_WIDTH * self.pixels_per_point).min(width / 2.0), 0.0]
        };
        let panel = panel.map(|length| length as usize * usize::from(has_panel));
        Layout::new(window, panel, self.density)
    }

    fn take_input(&mut self, [width, height]: [usize; 2]) -> egui::RawInput {
        let corner = pos2(width as f32, height as f32) / self.pixels_per_point;
        // A slider follows the pointer to the end of a frame, so a move just after a release waits
        // for the next.
        let release = self.events.iter().position(is_release);
        let count = release.map_or(self.events.len(), |index| index + 1);
        let mut input = egui::RawInput {
            screen_rect: Some(Rect::from_min_max(Pos2::ZERO, corner)),
            time: Some(self.opened.elapsed().as_secs_f64()),
            events: self.events.drain(..count).collect(),
            ..Default::default()
        };
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(self.pixels_per_point);
        input
    }
}

/// Draws on the canvas, all but the text of its boxes and labels, which goes to `ui`.
fn draw_game(
    session: &mut Session<dyn Mode>,
    canvas: &mut Canvas,
    layout: Layout,
    ui: &Ui,
) -> Result<(), Error> {
    const SAMPLE: &str = "0123456789012345678901234567890123456789";
    let size = (ui.max_rect().height() * FONT_SHARE).floor();
    let font = FontId::monospace(size.clamp(SMALLEST_FONT, LARGEST_FONT));
    let points_in_pixel = layout.scale as f32 / ui.pixels_per_point();
    let sample = ui
        .painter()
        .layout_no_wrap(SAMPLE.into(), font.clone(), Color32::WHITE);
    let sample = sample.size() / points_in_pixel;
    canvas.fine_text = Some(FineText {
        letter: [sample.x / SAMPLE.len() as f32, sample.y].map(f64::from),
        ..FineText::default()
    });
    session.draw(canvas)?;
    let fine_text = canvas.fine_text.take().unwrap_or_default();
    for corners in fine_text.grounds {
        panels::ground(canvas, corners);
    }

    let origin = pos2(layout.border(0) as f32, layout.border(1) as f32) / ui.pixels_per_point();
    let area = Rect::from_min_size(
        origin,
        vec2(canvas.width as f32, canvas.height as f32) * points_in_pixel,
    );
    let painter = ui.painter().with_clip_rect(area);
    for ([x, y], line, colour) in fine_text.lines {
        let corner = origin + vec2(x as f32, y as f32) * points_in_pixel;
        painter.text(
            corner,
            Align2::LEFT_TOP,
            line,
            font.clone(),
            theme::colour(colour),
        );
    }
    Ok(())
}

fn is_release(event: &Event) -> bool {
    matches!(event, Event::PointerButton { pressed: false, .. })
}

fn resize(canvas: &mut Canvas, [width, height]: [usize; 2]) {
    if [canvas.width, canvas.height] != [width, height] {
        *canvas = Canvas::new(width, height);
    }
}
