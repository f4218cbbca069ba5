//! The text over play: bars, notices, errors, the help and the overlay.

use super::switching::title;
use super::{Notice, Play};
use crate::app::live::Live;
use crate::draw::palette::{COOL, FAINT, GOLD, GOOD, TEXT, WARM};
use crate::draw::panels::{self, BAR_HEIGHT};
use crate::draw::{Canvas, Colour, Font};
use crate::load::Command;
use crate::sim::Tape;
use crate::{Actor, Game, ScriptValue};

/// A timer's gauge has a mark for each tick, up to this many.
const LONGEST_GAUGE: u32 = 12;

const HELP: [(Command, &str); 19] = [
    (Command::Jump, "jump (with down: drop through)"),
    (Command::Action, "action: dash or run"),
    (Command::Special, "special: fly"),
    (Command::Attack, "attack: pogo"),
    (Command::Grab, "grab: swing or climb"),
    (Command::Respawn, "start again"),
    (Command::NextCharacter, "next character"),
    (Command::NextLevel, "next level"),
    (Command::Assists, "assists on and off"),
    (Command::Pause, "pause"),
    (Command::Rewind, "rewind (hold it)"),
    (Command::Step, "step a tick"),
    (Command::SlowMotion, "slow motion"),
    (Command::Arcs, "predicted arcs"),
    (Command::Overlay, "overlay"),
    (Command::Graph, "surface graph"),
    (Command::Autopilot, "let the AI play (or click a place)"),
    (Command::Help, "this help"),
    (Command::Quit, "quit"),
];

impl Play {
    pub(super) fn draw_hud(&self, live: &Live, canvas: &mut Canvas) {
        let [width, height] = canvas.size();
        let top = live.draw_error(canvas);
        if self.shown.overlay {
            panels::panel(
                canvas,
                [3, top],
                0.0,
                Font::Small,
                &readings(&live.game, live.player()),
            );
        }
        if !self.shown.bars {
            return;
        }
        self.draw_top_bar(live, canvas);
        if live.paused {
            draw_rewind_bar(live, canvas);
        } else {
            draw_key_bar(live, canvas);
        }
        if let Some(notice) = &self.notice {
            notice.draw(canvas, [width - 3, top], 1.0);
        }
        if let Some(reason) = &self.no_jump_reason {
            reason.draw(canvas, [width / 2, height - BAR_HEIGHT - 20], 0.5);
        }
        if self.shown.help {
            let lines = HELP.map(|(command, what)| {
                (format!("{:>7}  {what}", live.controls.key(command)), TEXT)
            });
            let top = (height - Font::Regular.line_height() * lines.len() as i32) / 2;
            panels::panel(canvas, [width / 2, top], 0.5, Font::Regular, &lines);
        }
    }

    fn draw_top_bar(&self, live: &Live, canvas: &mut Canvas) {
        let mut heading = title(live);
        let mut colour = TEXT;
        for (is_on, name) in [
            (live.paused, "PAUSED"),
            (live.pace < 1.0, "SLOW"),
            (!self.has_assists, "ASSISTS OFF"),
            (live.player().destination().is_some(), "AI PLAYING"),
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
    }
}

impl Notice {
    fn draw(&self, canvas: &mut Canvas, position: [i32; 2], anchor: f64) {
        let lines = [(self.text.clone(), self.colour)];
        panels::panel(canvas, position, anchor, Font::Regular, &lines);
    }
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

fn draw_key_bar(live: &Live, canvas: &mut Canvas) {
    let key = |command| live.controls.key(command);
    let mut keys = match key(Command::Left) {
        "Left" => "Arrows move".to_owned(),
        left => format!("{left}/{} move", key(Command::Right)),
    };
    for (command, what) in [
        (Command::Jump, "jump"),
        (Command::Respawn, "respawn"),
        (Command::NextCharacter, "character"),
        (Command::NextLevel, "level"),
        (Command::Pause, "pause"),
    ] {
        keys += &format!("   {} {what}", key(command));
    }
    let help = format!("{} all keys", key(Command::Help));
    let top = canvas.size()[1] - BAR_HEIGHT;
    panels::bar(canvas, top, (&keys, FAINT), (&help, TEXT));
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
