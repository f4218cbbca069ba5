//! The page: it turns a browser's requests into a session's. `bindings/web` is the other half.

use super::compositor::Compositor;
use super::controls::{Device, PLAYED, is_z, key_name};
use super::play::{Outputs, Pace, Play, buttons};
use super::session::{LONGEST_CATCH_UP, Mode, Session};
use super::setup::Setup;
use crate::load::Command;
use crate::tools::Bundle;
use crate::{Error, Input, Project};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// Seconds without input before the bands are worked on. Each of their values is loaded in one go,
/// which takes longer than a frame, and a jump that is being tried must not stutter.
const REST: f64 = 1.0;

/// Texts, by their paths.
type Files = BTreeMap<String, String>;

/// Lengths are in the display's own pixels.
#[derive(serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Open {
        game: String,
        edits: BTreeMap<String, Edit>,
    },
    /// Lets time pass, and draws.
    Frame {
        seconds: f64,
        size: [usize; 2],
        density: f32,
        is_touched: bool,
    },
    /// Lets the planner work for this long.
    Think(f64),
    /// The reply says whether the key is the game's.
    Key {
        code: String,
        typed: Option<char>,
        down: bool,
        is_shortcut: bool,
    },
    Gamepad {
        name: String,
        down: bool,
    },
    Stick([f64; 2]),
    Command {
        name: String,
        down: bool,
    },
    ReleaseAll,
    /// Without a position, it has left.
    Pointer(Option<[f64; 2]>),
    Press {
        down: bool,
        is_modified: bool,
    },
    /// Points upwards.
    Wheel(f32),
    Write(Files),
    Recording,
}

/// A file as an earlier visit left it.
#[derive(serde::Deserialize)]
struct Edit {
    original: String,
    text: String,
}

/// A game in a browser.
pub struct Page {
    session: Session<Play>,
    compositor: Compositor,
    /// The editor's files, as the browser has them.
    known: BTreeMap<String, Vec<u8>>,
    /// Seconds since the player last held anything.
    rested: f64,
}

impl Page {
    /// Answers a request, which is JSON, with `{"reply": ...}` or `{"error": ...}`.
    pub fn answer(page: &mut Option<Self>, request: &[u8]) -> Vec<u8> {
        let reply = match (serde_json::from_slice(request), page) {
            (Err(error), _) => Err(Error::new(format!("can't read a request: {error}"))),
            (Ok(Request::Open { game, edits }), page) => {
                Self::open(&game, edits).map(|(opened, description)| {
                    *page = Some(opened);
                    description
                })
            }
            (Ok(request), Some(page)) => page.serve(request),
            (Ok(_), None) => Err(Error::new("no game is open")),
        };
        let reply = match reply {
            Ok(reply) => json!({ "reply": reply }),
            Err(error) => json!({ "error": error.to_string() }),
        };
        reply.to_string().into_bytes()
    }

    fn open(game: &str, edits: BTreeMap<String, Edit>) -> Result<(Self, Value), Error> {
        let bundle = Bundle::from_text(game)?;
        let levels = bundle.levels()?;
        // A file that has been exported anew takes the place of an edit to the old one.
        let exported = bundle.project();
        let edits: Files = edits
            .into_iter()
            .filter(|(path, edit)| {
                bundle.tunes && text_of(exported.page_file(path)) == edit.original
            })
            .map(|(path, edit)| (path, edit.text))
            .collect();
        let start = |project: Project| {
            let setup = Setup::new(project, levels.first().cloned().unwrap_or_default())?;
            Play::start(setup, Outputs::in_memory(), false)
        };
        let with_edit =
            |project: Project, (path, text): (&String, &String)| project.with_file(path, text);
        let mut session = match start(edits.iter().fold(bundle.project(), with_edit)) {
            Ok(session) => session,
            // The files as they were exported are the last good ones.
            Err(_) => {
                let mut session = start(bundle.project())?;
                session.write_files(edits.iter().map(|(path, text)| (&**path, &**text)));
                session
            }
        };

        let Session { live, mode, .. } = &mut session;
        let description = json!({
            "tunes": bundle.tunes,
            "levels": levels.len(),
            "edited": Vec::from_iter(edits.keys()),
            "first_file": mode.tuner().map(|tuner| &tuner.tunables().own.label),
        });
        mode.course.levels = levels;
        mode.judge.pace = Pace::Until(Instant::now());
        if bundle.tunes {
            live.controls.withholds = Some(|command| command == Command::Quit);
            mode.shown.verdict = true;
            mode.command(live, Command::Panel)?;
        } else {
            live.controls.withholds = Some(|command| {
                let others = [Command::Respawn, Command::NextLevel, Command::Pause];
                !PLAYED.contains(&command) && !others.contains(&command)
            });
            mode.begin_playtest();
        }
        let page = Self {
            session,
            compositor: Compositor::new(),
            known: BTreeMap::new(),
            rested: REST,
        };
        Ok((page, description))
    }

    fn serve(&mut self, request: Request) -> Result<Value, Error> {
        let Self {
            session,
            compositor,
            ..
        } = self;
        let controls = &mut session.live.controls;
        match request {
            Request::Open { .. } => {}
            Request::Frame {
                seconds,
                size,
                density,
                is_touched,
            } => {
                session.mode.shown.hides_keys = is_touched;
                session.advance(seconds.clamp(0.0, LONGEST_CATCH_UP))?;
                let is_playing =
                    session.live.player().input() != Input::default() && !session.live.paused;
                self.rested = if is_playing {
                    0.0
                } else {
                    self.rested + seconds
                };
                compositor.density = density;
                let frame = compositor.draw_whole(session, size.map(|length| length.max(1)))?;
                let pixels = frame.pixels.as_ptr().expose_provenance();
                return Ok(self.status(pixels));
            }
            Request::Think(_) if self.rested < REST && !session.mode.is_judging() => {}
            Request::Think(seconds) => {
                let deadline = Instant::now() + Duration::from_secs_f64(seconds);
                session.mode.judge.pace = Pace::Until(deadline);
                session.mode.attend(&session.live);
                session.mode.judge.pace = Pace::Until(Instant::now());
            }
            Request::Key {
                code,
                typed,
                down,
                is_shortcut,
            } => {
                let name = key_name(&code);
                if let Some(typed) = typed {
                    controls.set_legend(name, typed);
                }
                // Any other shortcut is the browser's, unless its modifier is one of the game's keys.
                let plays_with = |key| !controls.commands(Device::Keyboard, key).is_empty();
                let is_bound = plays_with(name);
                let has_bound_modifier = ["ControlLeft", "ControlRight", "AltLeft", "AltRight"]
                    .into_iter()
                    .any(plays_with);
                if down && is_shortcut && !has_bound_modifier {
                    let is_undo = is_z(name, typed) && session.mode.shows_panel();
                    if is_undo {
                        session.mode.command(&mut session.live, Command::Undo)?;
                    }
                    return Ok(is_undo.into());
                }
                session.button(Device::Keyboard, name, down)?;
                return Ok(is_bound.into());
            }
            Request::Gamepad { name, down } => session.button(Device::Gamepad, &name, down)?,
            Request::Stick([x, y]) => {
                controls.move_stick(0, x);
                controls.move_stick(1, y);
            }
            Request::Command { name, down } => session.button(Device::Screen, &name, down)?,
            Request::ReleaseAll => {
                controls.release_all();
                compositor.press(false);
            }
            Request::Pointer(Some(position)) => compositor.move_pointer(position),
            Request::Pointer(None) => compositor.lose_pointer(),
            Request::Press { .. } | Request::Wheel(_) if session.mode.course.is_playtest => {}
            Request::Press { down, is_modified } => {
                if let Some(position) = compositor.press(down) {
                    session.click(position, is_modified);
                }
            }
            Request::Wheel(points) => match compositor.turn_wheel(points) {
                0 => {}
                steps => session.live.camera.zoom(steps),
            },
            Request::Write(files) => {
                session.write_files(files.iter().map(|(path, text)| (&**path, &**text)));
                let written = files
                    .into_iter()
                    .map(|(path, text)| (path, text.into_bytes()));
                self.known.extend(written);
            }
            Request::Recording => return Ok(session.mode.recording(&session.live).into()),
        }
        Ok(Value::Null)
    }

    /// What the browser shows besides the picture, which is at the address `pixels`.
    fn status(&mut self, pixels: usize) -> Value {
        let files = self.changed_files();
        let live = &self.session.live;
        let named = |(button, _, label): (crate::Button, _, String)| json!([button.name(), label]);
        let mistake = live.broken.as_ref().or(live.game.script_errors().last());
        let mistake = mistake
            .map(|it| json!({ "file": it.file(), "line": it.line(), "text": it.to_string() }));
        json!({
            "pixels": pixels,
            "buttons": buttons(live).into_iter().map(named).collect::<Value>(),
            "has_panel": self.session.mode.shows_panel(),
            "mistake": mistake,
            "files": files,
        })
    }

    /// Those that the editor has yet to hear of, or that the panel has written to.
    fn changed_files(&mut self) -> Files {
        let mut changed = Files::new();
        if self.session.mode.course.is_playtest {
            return changed;
        }
        let project = &self.session.mode.setup.project;
        for path in project.page_sources() {
            let bytes = project.page_file(&path);
            if self.known.get(&path).is_none_or(|known| known != bytes) {
                self.known.insert(path.clone(), bytes.to_owned());
                changed.insert(path, text_of(bytes));
            }
        }
        changed
    }
}

fn text_of(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
