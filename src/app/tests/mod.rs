//! The real-time loop, driven frame by frame without a window.

#[cfg(feature = "window")]
mod bands;
mod bots;
mod cast;
#[cfg(feature = "window")]
mod desk;
mod input;
#[cfg(feature = "window")]
mod panel;
mod pictures;
mod places;
mod reloading;
mod things;
#[cfg(feature = "window")]
mod views;

use super::controls::Device;
use super::session::Session;
use super::{CANVAS, Outputs, Play, Runner, Setup};
use crate::draw::Canvas;
use crate::load::Command;
use crate::sim::Tape;
use crate::world::Vector;
use crate::{Actor, Character, Input, Project, State};
use std::collections::BTreeSet;
use std::iter::repeat_n;

const HERO: &str = "configs/characters/hero.yaml";
const LEVEL: &str = "configs/levels/playground.yaml";
const PLAIN: &str = "jump: {height: 48, duration: 0.4}\n";
const FLAT: &str = "spawn: [0, 0]\nshapes: [{rect: [-900, -16, 1800, 16]}]\n";

/// The first release's files, which stay as they are while the ones in `configs` are edited.
fn released() -> Project {
    Project::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format1"))
}

fn session(level: &str, files: &[(&str, &str)], bots: &[&str]) -> Session<Play> {
    let project = files.iter().fold(released(), |project, (path, text)| {
        project.with_file(path, *text)
    });
    start(project, level, bots)
}

fn start(project: Project, level: &str, bots: &[&str]) -> Session<Play> {
    let bots = bots.iter().map(|name| (*name).to_owned()).collect();
    let setup = Setup {
        project,
        character: "hero".into(),
        level: level.into(),
        tick_rate: 60,
        spawn: None,
        velocity: [0.0; 2],
        without: Vec::new(),
        bots,
    };
    Play::start(setup, Outputs::default(), false).unwrap()
}

fn plain() -> Session<Play> {
    session("playground", &[(HERO, PLAIN), (LEVEL, FLAT)], &[])
}

impl Session<Play> {
    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.advance(1.0 / 60.0).unwrap();
        }
    }

    fn key(&mut self, name: &str, down: bool) {
        self.button(Device::Keyboard, name, down).unwrap();
    }

    fn tap(&mut self, name: &str) {
        self.key(name, true);
        self.key(name, false);
    }

    fn play_tape(&mut self, text: &str) {
        self.mode.tape = Tape::parse("tape", text).unwrap();
    }

    fn played(&self) -> String {
        self.mode.played(&self.live).to_string()
    }

    /// As if a file had been saved.
    fn write(&mut self, path: &str, text: &str) {
        self.write_files([(path, text)]);
    }

    /// Draws a frame, and checks that it covers every pixel.
    fn picture(&mut self, [width, height]: [usize; 2]) -> Vec<[u8; 4]> {
        const UNPAINTED: [u8; 4] = [255, 0, 255, 255];
        let mut canvas = Canvas::new(width, height);
        canvas.pixels.fill(UNPAINTED);
        self.draw(&mut canvas).unwrap();
        assert!(!canvas.pixels.contains(&UNPAINTED));
        canvas.pixels
    }

    fn player(&self) -> State {
        *self.live.player().state()
    }

    fn character(&self) -> &Character {
        self.live.player().character()
    }

    fn position(&self) -> Vector {
        self.player().position().into()
    }

    fn first_bot(&self) -> Actor<'_> {
        self.live.game.actors().find(Actor::is_bot).unwrap()
    }

    fn bot(&self) -> Vector {
        self.first_bot().state().position().into()
    }

    /// Plays until something is so, for at most this many seconds.
    #[track_caller]
    fn until(&mut self, seconds: u32, is_so: impl Fn(&Self) -> bool) {
        let came = (0..seconds * 60).any(|_| {
            self.frames(1);
            is_so(self)
        });
        assert!(came, "not within {seconds} s");
    }
}

fn scripted(script: &str, level: &str) -> Session<Play> {
    let hero = format!("{PLAIN}scripts: [mine]");
    let files = [
        (HERO, hero.as_str()),
        (LEVEL, level),
        ("scripts/mine.lua", script),
    ];
    session("playground", &files, &[])
}
