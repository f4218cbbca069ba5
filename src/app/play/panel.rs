//! The tuning panel: the verdict, a row for each of the character's values, and what became of the
//! last save.

use super::Play;
use super::panel_bands::paint_band;
use crate::Error;
use crate::app::live::Live;
use crate::app::theme::{self, colour};
use crate::draw::palette::{ERROR, FAINT, GOLD, GOOD, TEXT, WARM};
use crate::load::Command;
use crate::tools::{Control, Home, Tunable};
use egui::{
    Align, Button, ComboBox, Frame, Label, Layout, Margin, RichText, ScrollArea, Slider, Ui, vec2,
};

/// In points.
const MARGIN: i8 = 12;
const ROW_HEIGHT: f32 = 18.0;
const VERDICT_HEIGHT: f32 = 44.0;
/// The shares of a row that its name and its value take. The slider has the rest.
const NAME_SHARE: f32 = 0.35;
const VALUE_SHARE: f32 = 0.25;

/// What the pointer has done in this frame. It is acted on once all is laid out.
enum Act {
    /// A slider is held here.
    Drag(Box<Tunable>, String),
    Pick(Box<Tunable>, String),
    Choose(usize),
    Undo,
    SaveCopy,
    ToggleSurvey,
    PlayRoute,
}

impl Play {
    pub(super) fn show_panel(&mut self, live: &mut Live, ui: &mut Ui) {
        let mut act = None;
        let frame = Frame::NONE.inner_margin(Margin::symmetric(MARGIN, MARGIN / 2));
        egui::Panel::top("verdict")
            .frame(frame)
            .show_inside(ui, |ui| self.head(live, ui, &mut act));
        egui::Panel::bottom("file")
            .frame(frame)
            .show_inside(ui, |ui| self.foot(live, ui, &mut act));
        ScrollArea::vertical()
            .auto_shrink(false)
            .scroll_source(egui::scroll_area::ScrollSource {
                drag: self.shown.hides_keys,
                ..egui::scroll_area::ScrollSource::ALL
            })
            .show(ui, |ui| {
                if self.is_locked(live) {
                    ui.disable();
                }
                frame.show(ui, |ui| self.rows(live, ui, &mut act))
            });
        self.workbench.must_scroll = false;

        match act {
            Some(Act::Drag(value, text)) => self.try_value(live, &value, &text),
            Some(Act::Pick(value, text)) => {
                self.try_value(live, &value, &text);
                self.keep_value(live);
            }
            Some(Act::Choose(index)) => self.workbench.chosen = index,
            Some(Act::Undo) => self.undo(live),
            Some(Act::SaveCopy) => self.save_copy(live),
            Some(Act::ToggleSurvey) => self.shown.survey = !self.shown.survey,
            Some(Act::PlayRoute) => self.wants_route = true,
            None => {}
        }
        let attempt = self.workbench.attempt.as_ref();
        let is_released = !ui.input(|input| input.pointer.primary_down());
        if is_released && attempt.is_some_and(|attempt| attempt.is_by_pointer()) {
            self.keep_value(live);
        }
    }

    fn head(&self, live: &Live, ui: &mut Ui, act: &mut Option<Act>) {
        ui.add_space(f32::from(MARGIN / 2));
        let verdict = self.judge.verdict(live);
        let tint = colour(verdict.colour);
        let card = Frame::NONE
            .fill(tint.gamma_multiply(0.14))
            .corner_radius(theme::ROUNDING)
            .inner_margin(Margin::symmetric(MARGIN, MARGIN / 2));
        card.show(ui, |ui| {
            // It keeps one height, so that the slider under the pointer stays there.
            ui.set_min_size(vec2(ui.available_width(), VERDICT_HEIGHT));
            ui.add(Label::new(RichText::new(verdict.headline).heading().color(tint)).truncate());
            ui.add(Label::new(verdict.detail).truncate());
            if let Some((value, text)) = self.show_advice(live, ui) {
                *act = Some(Act::Pick(value.into(), text));
            }
        });
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            let caption = |what: &str, key: &str| match self.shown.hides_keys {
                true => what.to_owned(),
                false => format!("{what}  ({key})"),
            };
            let key = |command| live.controls.key(command);
            let survey = Button::new(caption("Survey", key(Command::Survey))).selected(self.shown.survey);
            let help = "Colours the level: what is reached, traps, and what the last change gained or lost.";
            if ui.add(survey).on_hover_text(help).clicked() {
                *act = Some(Act::ToggleSurvey);
            }
            let route = Button::new(caption("Play the route", key(Command::Route)));
            if ui.add(route.selected(self.route.is_some())).clicked() {
                *act = Some(Act::PlayRoute);
            }
            let can_undo = !self.is_locked(live) && self.tuner().is_some_and(|tuner| tuner.can_undo());
            if ui.add_enabled(can_undo, Button::new(caption("Undo", "Ctrl+Z"))).clicked() {
                *act = Some(Act::Undo);
            }
        });
        if let Some(name) = &self.workbench.subject {
            let text = format!("Tuning {name}. A click on the level goes back to the player");
            ui.add(Label::new(RichText::new(text).color(colour(GOLD))).truncate());
        }
    }

    fn foot(&self, live: &Live, ui: &mut Ui, act: &mut Option<Act>) {
        let faint = |text: String| Label::new(RichText::new(text).small().color(colour(FAINT)));
        match &self.workbench.outcome {
            Some(Err(error)) => {
                _ = ui.colored_label(colour(ERROR), format!("Not saved: {}", explain(error)))
            }
            _ if self.is_locked(live) => {
                let file = live
                    .broken
                    .as_ref()
                    .and_then(Error::file)
                    .unwrap_or("the broken file");
                let text = format!("These are the last good values. Mend {file} to tune them.");
                ui.colored_label(colour(WARM), text);
            }
            Some(Ok(message)) => {
                _ = ui.add(Label::new(RichText::new(message).color(colour(GOOD))).truncate())
            }
            None => {}
        }
        if let Some(tunables) = self.tuner().map(|tuner| tuner.tunables()) {
            let chosen = self.values().get(self.workbench.chosen);
            let file = chosen.map_or(&tunables.own, |value| tunables.file_of(value));
            let home = chosen.map_or(Home::Character, |value| value.home);
            if home == Home::Nowhere {
                ui.add(
                    faint("It is part of a map, so this lasts until you quit.".into()).truncate(),
                );
            } else if !file.is_built_in {
                ui.add(faint(format!("Saves to {}", file.label)).truncate());
            } else if home == Home::Level {
                ui.add(
                    faint("The level is built in, so this lasts until you quit.".into()).truncate(),
                );
            } else {
                ui.horizontal(|ui| {
                    let help = format!("Writes {}", file.label);
                    if ui.button("Save a copy").on_hover_text(help).clicked() {
                        *act = Some(Act::SaveCopy);
                    }
                    ui.add(faint("It is built in, so nothing is saved yet.".into()).truncate());
                });
            }
        }
        if self.shown.hides_keys {
            return;
        }
        let key = |command| live.controls.key(command);
        let keys = format!(
            "{} and {} choose,  {} and {} nudge,  {} closes",
            key(Command::PreviousValue),
            key(Command::NextValue),
            key(Command::Decrease),
            key(Command::Increase),
            key(Command::Panel)
        );
        ui.add(faint(keys).truncate());
    }

    fn rows(&self, live: &Live, ui: &mut Ui, act: &mut Option<Act>) {
        let mut group = ("", Home::Character);
        for (index, value) in self.values().iter().enumerate() {
            if (value.group.as_str(), value.home) != group {
                if index > 0 {
                    ui.add_space(f32::from(MARGIN / 2));
                }
                group = (&value.group, value.home);
                let name = &value.group;
                let is_script = value.key.starts_with("scripts.");
                let title = if value.is_of_a_thing() {
                    format!("{name}, in the level")
                } else if value.home == Home::Level {
                    format!("{name}.lua, from the level")
                } else if is_script {
                    format!("{name}.lua")
                } else {
                    name.to_uppercase().replace('_', " ")
                };
                ui.label(
                    RichText::new(title)
                        .small()
                        .extra_letter_spacing(1.0)
                        .color(colour(GOLD)),
                );
            }
            ui.push_id((&value.key, &value.name), |ui| {
                self.row(live, ui, index, value, act)
            });
        }
    }

    fn row(&self, live: &Live, ui: &mut Ui, index: usize, value: &Tunable, act: &mut Option<Act>) {
        let is_chosen = index == self.workbench.chosen;
        let attempt = self.workbench.attempt.as_ref();
        let attempt = attempt.filter(|attempt| attempt.value.is_for_same(value));
        // A reload in mid-drag must not change the range under the pointer.
        let value = attempt.map_or(value, |attempt| &attempt.value);
        let text = attempt.map_or(&value.text, |attempt| &attempt.text);
        let ink = colour(match () {
            () if is_chosen => GOLD,
            () if value.is_written => TEXT,
            () => FAINT,
        });

        let refusal = self.workbench.refusal.as_ref();
        let refusal = refusal.filter(|(refused, _)| refused.is_for_same(value));

        let width = ui.available_width();
        let area = egui::Rect::from_min_size(ui.cursor().min, vec2(width, ROW_HEIGHT));
        if is_chosen {
            let highlight = area.expand2(vec2(f32::from(MARGIN / 2), 1.0));
            ui.painter()
                .rect_filled(highlight, theme::ROUNDING, theme::RAISED);
            if self.workbench.must_scroll {
                ui.scroll_to_rect(area.expand(2.0 * ROW_HEIGHT), None);
            }
        }
        let (name_area, rest) = area.split_left_right_at_fraction(NAME_SHARE);
        let (slider_area, value_area) =
            rest.split_left_right_at_x(area.right() - width * VALUE_SHARE);
        let from_left = Layout::left_to_right(Align::Center);
        let mut part =
            |area, layout| ui.new_child(egui::UiBuilder::new().max_rect(area).layout(layout));

        let name = Label::new(RichText::new(&value.name).color(ink)).truncate();
        let name = part(name_area, from_left).add(name.sense(egui::Sense::click()));
        if name.on_hover_ui(|ui| help(ui, value)).clicked() {
            *act = Some(Act::Choose(index));
        }
        let shown = Label::new(RichText::new(text.replace("^2", "\u{b2}")).color(ink)).truncate();
        match &value.control {
            Control::Dial(dial) => {
                let number = match attempt {
                    Some(attempt) => dial.number_of(&attempt.text),
                    None => dial.value,
                }
                .clamp(dial.low, dial.high);
                let mut ui = part(slider_area, from_left);
                ui.spacing_mut().slider_width = slider_area.width();
                if let Some(band) = self.band_of(live, value) {
                    paint_band(&ui, slider_area, dial, band);
                }
                // The handle stays at the value that the game has taken, wherever the pointer is.
                let mut pointed_at = number;
                let slider = Slider::from_get_set(dial.low..=dial.high, |new| {
                    pointed_at = new.unwrap_or(pointed_at);
                    number
                })
                .show_value(false)
                .smart_aim(false);
                let mut response = ui.add(slider);
                // The help would cover the reason, or the values that follow a change.
                let was_just_changed = is_chosen && self.workbench.outcome.is_some();
                if refusal.is_none() && attempt.is_none() && !was_just_changed {
                    response = response.on_hover_ui(|ui| help(ui, value));
                }
                if response.interact_pointer_pos().is_some() {
                    *act = Some(Act::Drag(value.clone().into(), dial.text(pointed_at)));
                }
                part(value_area, Layout::right_to_left(Align::Center)).add(shown);
            }
            Control::Choice(choices) => {
                let menu = ComboBox::from_id_salt("choices").width(rest.width());
                menu.selected_text(text)
                    .show_ui(&mut part(rest, from_left), |ui| {
                        for choice in choices {
                            let mut item = ui.selectable_label(choice.word == *text, &choice.word);
                            if !choice.help.is_empty() {
                                item = item.on_hover_text(choice.help.replace('`', ""));
                            }
                            if item.clicked() {
                                *act = Some(Act::Pick(value.clone().into(), choice.word.clone()));
                            }
                        }
                    });
            }
            Control::Fixed => _ = part(rest, Layout::right_to_left(Align::Center)).add(shown),
        }
        ui.advance_cursor_after_rect(area);

        if let Some((_, error)) = refusal {
            ui.label(RichText::new(explain(error)).small().color(colour(ERROR)));
        }
    }
}

fn help(ui: &mut Ui, value: &Tunable) {
    ui.label(RichText::new(&value.key).color(colour(GOLD)));
    if !value.help.is_empty() {
        ui.label(value.help.replace('`', ""));
    }
    if let Some(replaced) = value.replaces() {
        let note = format!(
            "It follows from the others. Change it, and it takes the place of {replaced} in the file."
        );
        ui.colored_label(colour(FAINT), note);
    } else if !value.is_written && !value.is_of_a_thing() {
        ui.colored_label(colour(FAINT), "No file sets it, so this is its default.");
    }
}

/// An error without the line that it quotes.
fn explain(error: &Error) -> String {
    let text = match error.suggestion() {
        Some(suggestion) => format!("{}: {suggestion}", error.message()),
        None => error.message().to_owned(),
    };
    text.replace('`', "")
}
