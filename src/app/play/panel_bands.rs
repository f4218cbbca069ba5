//! The bands under the panel's sliders, and what they add to the verdict.

use super::Play;
use crate::app::live::Live;
use crate::app::theme::{HANDLE_ASPECT, colour};
use crate::draw::palette::FAINT;
use crate::draw::sweep::status_colour;
use crate::tools::sweep::{Band, Status};
use crate::tools::{Dial, Tunable};
use egui::{Align, Button, Label, Layout, Rect, RichText, Sense, TextStyle, Ui, UiBuilder, vec2};

/// In points: a band's top and bottom, down from the middle of its slider.
const BAND: [f32; 2] = [3.0, 7.0];
/// In points. The verdict has two more lines of this height.
const LINE_HEIGHT: f32 = 19.0;
const SWATCH: f32 = 8.0;
/// How egui sizes a handle: its slider's height over half of its own.
const HEIGHTS_PER_HANDLE: f32 = 2.5;

/// `area` is the slider's.
pub(super) fn paint_band(ui: &Ui, area: Rect, dial: &Dial, band: &Band) {
    let travel = area
        .x_range()
        .shrink(area.height() / HEIGHTS_PER_HANDLE * HANDLE_ASPECT);
    let x = |value: f64| {
        let share = (dial.in_unit(value) - dial.low) / (dial.high - dial.low);
        egui::lerp(travel, share.clamp(0.0, 1.0) as f32)
    };
    let [top, bottom] = BAND.map(|down| area.center().y + down);
    for range in band.ranges_from_worst() {
        let (from, to) = (x(range.from), x(range.to));
        let stretch = Rect::from_x_y_ranges(from..=to.max(from + 1.0), top..=bottom);
        ui.painter()
            .rect_filled(stretch, 0, colour(status_colour(range.status())));
    }
}

impl Play {
    /// Offers the mends, or else explains the bands. It gives the mend that has been clicked.
    pub(super) fn show_advice(&self, live: &Live, ui: &mut Ui) -> Option<(Tunable, String)> {
        // The room is always taken, so that the slider under the pointer stays there.
        let lines = [(); 2].map(|()| ui.allocate_space(vec2(ui.available_width(), LINE_HEIGHT)).1);
        let [mut first, mut second] = lines.map(|line| {
            let from_left = Layout::left_to_right(Align::Center);
            ui.new_child(UiBuilder::new().max_rect(line).layout(from_left))
        });
        let Some(mends) = self.mends(live) else {
            let chosen = self.values().get(self.workbench.chosen);
            let band = chosen.and_then(|value| self.band_of(live, value))?;
            if band.is_whole {
                let text = format!("{}: {}", short_name(&band.axis.value), band.extent());
                first.add(Label::new(small(text)).truncate());
            }
            show_legend(&mut second);
            return None;
        };
        if mends.is_empty() {
            let text = match self.has_swept_all() {
                true => "No single slider mends it",
                false => "Looking for a change that mends it...",
            };
            first.label(small(text).color(colour(FAINT)));
            show_legend(&mut second);
            return None;
        }

        first.label(small("Mend it:").color(colour(FAINT)));
        let mut clicked = None;
        let mut mends = mends.into_iter().peekable();
        for line in [&mut first, &mut second] {
            while let Some((value, text)) = mends.peek() {
                let caption = format!("{} {text}", short_name(value));
                if !has_room(line, &caption) && line.cursor().left() > line.max_rect().left() {
                    break;
                }
                let help = format!("Changes {} from {}", value.label(), value.text);
                let button = line.add(Button::new(small(caption)).truncate());
                if button.on_hover_text(help).clicked() {
                    clicked = Some(((*value).clone(), text.clone()));
                }
                mends.next();
            }
        }
        clicked
    }
}

fn small(text: impl Into<String>) -> RichText {
    RichText::new(text.into().replace("^2", "\u{b2}")).small()
}

fn short_name(value: &Tunable) -> String {
    value.label().trim_start_matches("scripts.").to_owned()
}

fn has_room(line: &Ui, caption: &str) -> bool {
    let font = TextStyle::Small.resolve(line.style());
    let painter = line.painter();
    let text = painter.layout_no_wrap(caption.to_owned(), font, colour(FAINT));
    text.size().x + 2.0 * line.spacing().button_padding.x <= line.available_width()
}

fn show_legend(line: &mut Ui) {
    for status in [
        Status::Found,
        Status::Tight,
        Status::Exhausted,
        Status::Invalid,
    ] {
        let (swatch, _) = line.allocate_exact_size(vec2(SWATCH, SWATCH), Sense::hover());
        line.painter()
            .rect_filled(swatch, 0, colour(status_colour(status)));
        line.label(small(status.word()).color(colour(FAINT)));
        line.add_space(SWATCH / 2.0);
    }
}
