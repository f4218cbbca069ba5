//! The panel's look, in the colours of the game.

use crate::draw::{Colour, palette};
use egui::style::HandleShape;
use egui::{
    Color32, FontData, FontDefinitions, FontFamily, FontId, Shadow, Stroke, Style, TextStyle,
    Visuals, vec2,
};

pub(super) const GROUND: Colour = [24, 20, 42];
pub(super) const RAISED: Color32 = Color32::from_rgb(44, 37, 74);
pub(super) const RAIL: Color32 = Color32::from_rgb(62, 54, 100);
const LIT: Color32 = Color32::from_rgb(88, 76, 140);
const FILLED: Color32 = Color32::from_rgb(190, 112, 128);
/// In points.
pub(super) const ROUNDING: u8 = 4;
/// The width of a slider's handle over its height.
pub(super) const HANDLE_ASPECT: f32 = 0.4;

pub(super) fn colour([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// egui's own. A page has only the two for text, as those for emoji would make it a sixth larger.
pub(super) fn fonts() -> FontDefinitions {
    use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
    let mut fonts = FontDefinitions::default();
    if fonts.font_data.is_empty() {
        for (name, bytes) in [("Hack", HACK_REGULAR), ("Ubuntu", UBUNTU_LIGHT)] {
            let data = FontData::from_static(bytes).into();
            fonts.font_data.insert(name.into(), data);
        }
        for (family, names) in [
            (FontFamily::Monospace, ["Hack", "Ubuntu"]),
            (FontFamily::Proportional, ["Ubuntu", "Hack"]),
        ] {
            fonts
                .families
                .insert(family, names.map(String::from).into());
        }
    }
    fonts
}

pub(super) fn apply(style: &mut Style) {
    for (text_style, size) in [
        (TextStyle::Small, 12.0),
        (TextStyle::Body, 13.5),
        (TextStyle::Button, 13.0),
        (TextStyle::Heading, 21.0),
    ] {
        style
            .text_styles
            .insert(text_style, FontId::proportional(size));
    }
    style.spacing.item_spacing = vec2(6.0, 2.0);
    style.spacing.button_padding = vec2(7.0, 1.0);
    style.spacing.slider_rail_height = 4.0;
    style.spacing.tooltip_width = 300.0;
    style.spacing.scroll = egui::style::ScrollStyle::thin();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    style.animation_time = 0.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();

    let mut visuals = Visuals::dark();
    visuals.override_text_color = Some(colour(palette::TEXT));
    visuals.window_fill = colour(palette::PANEL);
    visuals.window_stroke = Stroke::new(1.0, LIT);
    visuals.extreme_bg_color = colour(palette::PANEL);
    visuals.popup_shadow = Shadow::NONE;
    visuals.selection.bg_fill = FILLED;
    visuals.handle_shape = HandleShape::Rect {
        aspect_ratio: HANDLE_ASPECT,
    };
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
    widgets.noninteractive.weak_bg_fill = RAISED;
    for (widget, fill) in [
        (&mut widgets.inactive, RAIL),
        (&mut widgets.hovered, LIT),
        (&mut widgets.active, LIT),
        (&mut widgets.open, LIT),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.5, colour(palette::SIGN));
        widget.corner_radius = ROUNDING.into();
    }
    style.visuals = visuals;
}
