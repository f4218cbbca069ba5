//! The text over a session: bars, notices, errors, the help and the overlay.

use super::session::Session;
use crate::draw::palette::{COOL, FAINT, GOLD, GOOD, TEXT, WARM};
use crate::draw::panels::{self, BAR_HEIGHT};
use crate::draw::{Canvas, Colour, Font};
use crate::load::Command;
use crate::script::Value;
use crate::sim::Tape;

const HELP: [(Command, &str); 17] = [
    (Command::Jump, "jump (with down: drop through)"),
    (Command::Action, "action: dash or run"),
    (Command::Special, "special: fly"),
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

impl Session {
    pub(super) fn draw_hud(&self, canvas: &mut Canvas) {
        let [width, height] = canvas.size();
        let mut top = BAR_HEIGHT + 3;
        if let Some(error) = &self.broken {
            top = panels::error(canvas, top, error, "The last good files are still running.");
        } else if let Some((_, error)) = self.faults.list.last() {
            top = panels::error(
                canvas,
                top,
                error,
                "This script is off until it is saved again.",
            );
        }
        if self.switches.overlay {
            panels::panel(canvas, [3, top], 0.0, Font::Small, &self.readings());
        }
        if self.switches.bare {
            return;
        }
        self.draw_bars(canvas);
        if let Some((text, colour, _)) = &self.notice {
            panels::panel(
                canvas,
                [width - 3, top],
                1.0,
                Font::Regular,
                &[(text.clone(), *colour)],
            );
        }
        if let Some((text, _)) = &self.no_jump_reason {
            panels::panel(
                canvas,
                [width / 2, height - BAR_HEIGHT - 20],
                0.5,
                Font::Regular,
                &[(text.clone(), WARM)],
            );
        }
        if self.switches.help {
            let lines: Vec<_> = HELP
                .iter()
                .map(|&(command, what)| {
                    (format!("{:>7}  {what}", self.controls.key(command)), TEXT)
                })
                .collect();
            panels::panel(
                canvas,
                [width / 2, (height - 11 * lines.len() as i32) / 2],
                0.5,
                Font::Regular,
                &lines,
            );
        }
    }

    fn draw_bars(&self, canvas: &mut Canvas) {
        let now = self.timeline.now();
        let rate = self.rate();
        let switches = self.switches;
        let key = |command| self.controls.key(command);
        let modes = [
            (switches.paused, "PAUSED"),
            (switches.slow, "SLOW"),
            (switches.no_assists, "ASSISTS OFF"),
            (self.destination.is_some(), "AI PLAYING"),
        ];
        let modes: String = modes
            .iter()
            .filter(|(on, _)| *on)
            .map(|(_, name)| format!("   {name}"))
            .collect();
        let title = format!(
            "{} in {}{modes}",
            self.files.cast.name, self.files.stage.name
        );
        let seconds = (now.clock.1.unwrap_or(now.tick) - now.clock.0) as f64 / rate;
        let clock = if now.clock.1.is_some() {
            (format!("Goal in {seconds:.2} s"), GOLD)
        } else {
            (format!("{seconds:.2} s"), FAINT)
        };
        panels::bar(
            canvas,
            0,
            (&title, if modes.is_empty() { TEXT } else { GOLD }),
            (&clock.0, clock.1),
        );

        let bottom = canvas.size()[1] - BAR_HEIGHT;
        if switches.paused {
            let keys = format!(
                "{} rewind   {} step   {} resume from here",
                key(Command::Rewind),
                key(Command::Step),
                key(Command::Pause)
            );
            let behind = self.timeline.behind();
            let total = self.timeline.records.len();
            panels::bar(
                canvas,
                bottom,
                (&keys, TEXT),
                (
                    &format!("tick {}   -{:.2} s", now.tick, behind as f64 / rate),
                    FAINT,
                ),
            );
            let head = (canvas.width * (total - behind) / total) as i32;
            canvas.fill([0, bottom - 2], [canvas.size()[0], bottom], FAINT, 0.5);
            canvas.fill([0, bottom - 2], [head, bottom], GOLD, 1.0);
        } else {
            let arrows = if key(Command::Left) == "Left" {
                "Arrows".to_owned()
            } else {
                format!("{}/{}", key(Command::Left), key(Command::Right))
            };
            let [jump, respawn, character, level, pause, help] = [
                Command::Jump,
                Command::Respawn,
                Command::NextCharacter,
                Command::NextLevel,
                Command::Pause,
                Command::Help,
            ]
            .map(key);
            let keys = format!(
                "{arrows} move   {jump} jump   {respawn} respawn   {character} character   {level} level   {pause} pause"
            );
            panels::bar(
                canvas,
                bottom,
                (&keys, FAINT),
                (&format!("{help} all keys"), TEXT),
            );
        }
    }

    fn readings(&self) -> Vec<(String, Colour)> {
        let now = self.timeline.now();
        let character = &self.files.cast.character;
        let state = &now.player.actor.state;
        let body = &now.player.actor.state.body;
        let assists = &character.tuning.assists;
        let pair = |name: &str, x: f64, y: f64, digits: usize| {
            format!("{name:<9}{:>7.digits$} {:>7.digits$}", x + 0.0, y + 0.0)
        };
        let timer = |name: &str, left: u32, whole: u32| {
            (
                format!(
                    "{name:<9}{left}/{whole} {}",
                    "|".repeat(left.min(12) as usize)
                ),
                if left > 0 { GOLD } else { FAINT },
            )
        };
        let held = Tape::from_iter([now.input]).to_string();
        let mut lines = vec![
            (pair("position", body.position.x, body.position.y, 1), TEXT),
            (pair("velocity", body.velocity.x, body.velocity.y, 1), COOL),
            body.ground
                .map_or(("normal   in the air".into(), FAINT), |face| {
                    (pair("normal", face.normal.x, face.normal.y, 2), GOOD)
                }),
            timer("coyote", body.coyote, assists.coyote_ticks),
            timer("buffer", body.buffer, assists.buffer_ticks),
            (
                format!(
                    "clip     {}",
                    now.player
                        .clip
                        .as_deref()
                        .unwrap_or(now.player.actor.animator.phase.name())
                ),
                TEXT,
            ),
            (format!("input   {}", held.trim_start_matches('1')), TEXT),
        ];
        for attached in character
            .scripts
            .list
            .iter()
            .filter(|attached| !attached.script.state.is_empty())
        {
            let values = attached
                .slots()
                .map(|(name, slot)| match state.slots[slot].value() {
                    Value::Boolean(flag) => format!(" {name} {}", if flag { "yes" } else { "no" }),
                    _ => format!(
                        " {name} {}",
                        (state.slots[slot].number() * 100.0).round() / 100.0
                    ),
                });
            lines.push((
                format!("{}:{}", attached.script.name, values.collect::<String>()),
                WARM,
            ));
        }
        lines
    }
}
