//! The text over play: bars, notices, errors, the help and the overlay.

use super::{Notice, Play};
use crate::app::live::Live;
use crate::draw::palette::{COOL, FAINT, GOLD, GOOD, TEXT, WARM};
use crate::draw::panels::{self, BAR_HEIGHT, TextBox, UNDER_BAR};
use crate::draw::{Canvas, Colour, Font};
use crate::load::Command;
use crate::sim::Tape;
use crate::{Actor, Button, Game, ScriptValue};

/// A timer's gauge has a mark for each tick, up to this many.
const LONGEST_GAUGE: u32 = 12;

/// Pixels between a box and the side of the canvas.
const INSET: i32 = 3;

const HELP: [(&[Command], &str); 24] = [
    (&[Command::Jump], "jump (down: drop)"),
    (&[Command::Action, Command::Special], "action, special"),
    (&[Command::Attack, Command::Grab], "attack, grab"),
    (&[Command::Respawn], "start again"),
    (&[Command::NextCharacter], "next character"),
    (&[Command::NextLevel], "next level"),
    (&[Command::Assists], "assists on, off"),
    (&[Command::Pause], "pause"),
    (&[Command::Rewind, Command::Step], "rewind, step"),
    (&[Command::SlowMotion], "slow motion"),
    (&[Command::Autopilot], "let the AI play"),
    (&[Command::NextValue], "choose a value"),
    (&[Command::Panel], "tuning panel"),
    (&[Command::Decrease, Command::Increase], "nudge a value"),
    (&[Command::Survey], "survey"),
    (&[Command::Route], "play the route"),
    (&[Command::Arcs], "predicted arcs"),
    (&[Command::Overlay], "overlay"),
    (&[Command::Graph], "surface graph"),
    (&[Command::Grid], "tile grid"),
    (&[Command::ZoomOut, Command::ZoomIn], "zoom"),
    (&[Command::WholeLevel], "whole level"),
    (&[Command::Help], "this help"),
    (&[Command::Quit], "quit"),
];
const POINTER_HELP: &str = "Click: send the AI. Ctrl+click: go there";

impl Play {
    /// The most urgent is placed first, and the others are cut to the room that is left.
    pub(super) fn place_boxes(&self, live: &Live, canvas: &mut Canvas) -> Vec<TextBox> {
        let [width, height] = canvas.size();
        if self.shown.bars {
            panels::reserve_bars(canvas);
        }
        let mut boxes = Vec::from_iter(live.error_box(canvas));
        let mut add = |position, anchor, font, lines: &[(String, Colour)]| {
            boxes.extend(TextBox::place(canvas, position, anchor, font, lines));
        };
        let top_right = [width - INSET, UNDER_BAR];
        if self.shown.help {
            add([width - INSET, height], 1.0, Font::Small, &help(live));
        }
        if self.shown.overlay {
            let lines = readings(&live.game, live.player());
            add([INSET, UNDER_BAR], 0.0, Font::Small, &lines);
        }
        if self.shown.survey {
            add(top_right, 1.0, Font::Small, &self.judge.legend());
        }
        if self.shown.bars {
            let low = [width / 2, height - BAR_HEIGHT - 20];
            for (notice, position, anchor) in [
                (&self.notice, top_right, 1.0),
                (&self.no_jump_reason, low, 0.5),
            ] {
                if let Some(Notice { text, colour, .. }) = notice {
                    add(position, anchor, Font::Regular, &[(text.clone(), *colour)]);
                }
            }
        }
        boxes
    }

    pub(super) fn draw_bars(&self, live: &Live, canvas: &mut Canvas) {
        if !self.shown.bars {
            return;
        }
        self.draw_top_bar(live, canvas);
        if live.paused && live.controls.offers(Command::Rewind) {
            draw_rewind_bar(live, canvas);
        } else if !self.shown.hides_keys {
            self.draw_key_bar(live, canvas);
        }
    }

    /// As many keys as there is room for, from the most needed.
    fn draw_key_bar(&self, live: &Live, canvas: &mut Canvas) {
        let key = |command| live.controls.key(command);
        let mut keys = match key(Command::Left) {
            "Left" => "Arrows move".to_owned(),
            left => format!("{left}/{} move", key(Command::Right)),
        };
        let mut help = String::new();
        if live.controls.offers(Command::Help) {
            help = format!("{} all keys", key(Command::Help));
        }
        let others = [
            (Command::Panel, "tune"),
            (Command::Respawn, "respawn"),
            (Command::NextCharacter, "character"),
            (Command::NextLevel, "level"),
            (Command::Pause, "pause"),
        ];
        let buttons = buttons(live)
            .into_iter()
            .map(|(_, command, what)| (command, what));
        for (command, what) in buttons.chain(others.map(|(it, what)| (it, what.to_owned()))) {
            let is_useful = command != Command::NextLevel || self.course.levels.len() != 1;
            let longer = format!("{keys}   {} {what}", key(command));
            if is_useful
                && live.controls.offers(command)
                && panels::fits_bar(canvas, &longer, &help)
            {
                keys = longer;
            }
        }
        let top = canvas.size()[1] - BAR_HEIGHT;
        let colour = if help.is_empty() { TEXT } else { FAINT };
        panels::bar(canvas, top, (&keys, colour), (&help, TEXT));
    }

    fn draw_top_bar(&self, live: &Live, canvas: &mut Canvas) {
        let mut heading = self.title(live);
        let mut colour = TEXT;
        for (is_on, name) in [
            (live.paused, "PAUSED"),
            (live.pace < 1.0, "SLOW"),
            (!self.has_assists, "ASSISTS OFF"),
            (live.player().destination().is_some(), "AI PLAYING"),
            (self.route.is_some(), "ROUTE"),
        ] {
            if is_on {
                heading += &format!("   {name}");
                colour = GOLD;
            }
        }
        let now = live.timeline.now();
        let ticks = now.stopwatch.stopped.unwrap_or(now.tick()) - now.stopwatch.started;
        let seconds = ticks as f64 / live.rate();
        let (time, time_colour) = match now.stopwatch.stopped {
            Some(_) => (format!("Goal in {seconds:.2} s"), GOLD),
            None => (format!("{seconds:.2} s"), FAINT),
        };
        panels::bar(canvas, 0, (&heading, colour), (&time, time_colour));

        // The panel has the verdict while it is open.
        if self.shown.verdict && !self.workbench.is_open && !self.judge.lacks_goal {
            let verdict = self.judge.verdict(live);
            let in_full = format!("{}  {}", verdict.headline, verdict.detail);
            // The clock has room to grow, so that the verdict stands still.
            let time = format!("{time:>8}");
            for text in [in_full.trim_end(), verdict.headline] {
                if panels::add_to_bar(canvas, [&heading, &time], text, verdict.colour) {
                    break;
                }
            }
        }
    }
}

/// In two columns.
fn help(live: &Live) -> Vec<(String, Colour)> {
    let keys = |commands: &[Command]| {
        let keys: Vec<&str> = commands.iter().map(|&it| live.controls.key(it)).collect();
        keys.join(" ")
    };
    let (left, right) = HELP.split_at(HELP.len() / 2);
    let mut lines = Vec::new();
    for ((left, does), (right, also)) in left.iter().zip(right) {
        let mut line = format!("{:>5} {does:<18}", keys(left));
        if live.controls.offers(right[0]) {
            line += &format!("{:>4} {also}", keys(right));
        }
        lines.push((line, TEXT));
    }
    lines.push((POINTER_HELP.to_owned(), FAINT));
    lines
}

fn draw_rewind_bar(live: &Live, canvas: &mut Canvas) {
    let [width, height] = canvas.size();
    let top = height - BAR_HEIGHT;
    let key = |command| live.controls.key(command);
    let keys = format!(
        "{} rewind   {} step   {} resume from here",
        key(Command::Rewind),
        key(Command::Step),
        key(Command::Pause)
    );
    let behind = live.timeline.behind();
    let time = format!(
        "tick {}   -{:.2} s",
        live.game.tick_count(),
        behind as f64 / live.rate()
    );
    panels::bar(canvas, top, (&keys, TEXT), (&time, FAINT));
    let past = live.timeline.past().len();
    let head = (canvas.width * past / (past + behind)) as i32;
    canvas.fill([0, top - 2], [width, top], FAINT, 0.5);
    canvas.fill([0, top - 2], [head, top], GOLD, 1.0);
}

/// The buttons that the player's character uses. One that has a single script is called after it.
pub(in crate::app) fn buttons(live: &Live) -> Vec<(Button, Command, String)> {
    let mut buttons = vec![(Button::Jump, Command::Jump, "jump".to_owned())];
    for (button, command) in [
        (Button::Action, Command::Action),
        (Button::Special, Command::Special),
        (Button::Attack, Command::Attack),
        (Button::Grab, Command::Grab),
    ] {
        let scripts: Vec<&str> = live.player().character().scripts_using(button).collect();
        match scripts[..] {
            [] => {}
            [script] => buttons.push((button, command, script.replace('_', " "))),
            _ => buttons.push((button, command, button.name().to_owned())),
        }
    }
    buttons
}

/// A thing's name or kind, and its number, which tells it from others of that name.
fn describe(game: &Game, id: u32) -> String {
    let thing = game.things().find(|thing| thing.id() == id);
    let name = thing.map_or("", |thing| thing.name().unwrap_or(thing.kind().name()));
    format!("{name}#{id}")
}

/// The lines of the overlay.
fn readings(game: &Game, player: Actor) -> Vec<(String, Colour)> {
    let character = player.character();
    let state = player.state();
    // Adding zero turns -0 into 0.
    let pair = |name: &str, [x, y]: [f64; 2], digits: usize| {
        format!("{name:<9}{:>7.digits$} {:>7.digits$}", x + 0.0, y + 0.0)
    };
    let timer = |name: &str, left: u32, whole: u32| {
        let gauge = "|".repeat(left.min(LONGEST_GAUGE) as usize);
        let colour = if left > 0 { GOLD } else { FAINT };
        (format!("{name:<9}{left}/{whole} {gauge}"), colour)
    };
    let held = Tape::from_iter([player.input()]).to_string();
    let mut lines = vec![
        (pair("position", state.position(), 1), TEXT),
        (pair("velocity", state.velocity(), 1), COOL),
        match state.ground_normal() {
            Some(normal) => (pair("normal", normal, 2), GOOD),
            None => ("normal   in the air".into(), FAINT),
        },
        timer("coyote", state.coyote_ticks(), character.coyote_ticks()),
        timer("buffer", state.buffer_ticks(), character.buffer_ticks()),
        (format!("clip     {}", player.clip()), TEXT),
        (format!("input   {}", held.trim_start_matches('1')), TEXT),
    ];

    if state.up() < 0.0 {
        lines.push(("up       -1 (upside down)".into(), GOLD));
    }
    if let Some(script) = state.claimed_by(character) {
        lines.push((format!("claim    {script}"), GOLD));
    }
    let values: Vec<_> = state.script_values(character).collect();
    for of_one_script in values.chunk_by(|(script, ..), (next, ..)| script == next) {
        let (script, ..) = of_one_script[0];
        let mut line = format!("{script}:");
        for &(_, name, value) in of_one_script {
            line += &match value {
                ScriptValue::Boolean(flag) => {
                    format!(" {name} {}", if flag { "yes" } else { "no" })
                }
                ScriptValue::Number(number) => {
                    format!(" {name} {}", (number * 100.0).round() / 100.0)
                }
                ScriptValue::Text(text) => format!(" {name} \"{text}\""),
                ScriptValue::Thing(id) => format!(" {name} {}", describe(game, id)),
            };
        }
        lines.push((line, WARM));
    }
    lines
}
