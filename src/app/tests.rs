//! The real-time loop, driven frame by frame without a window.

use super::controls::Device;
use super::{CANVAS, Game, Outputs, Rooftops, Session, Setup};
use crate::draw::Canvas;
use crate::load::{Command, Folder, Project};
use crate::sim::Tape;
use crate::sim::{Input, State};
use crate::world::Vector;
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

fn session(level: &str, files: &[(&str, &str)], bots: &[&str]) -> Session {
    let project = files.iter().fold(released(), |project, (path, text)| {
        project.with_file(path, *text)
    });
    let bots = bots.iter().map(|name| (*name).to_owned()).collect();
    let setup = Setup {
        project,
        character: "hero".into(),
        level: level.into(),
        tick_rate: 60,
        spawn: None,
        velocity: Vector::ZERO,
        bots,
    };
    Session::new(setup, Outputs::default(), false).unwrap()
}

fn plain() -> Session {
    session("playground", &[(HERO, PLAIN), (LEVEL, FLAT)], &[])
}

impl Session {
    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.advance(1.0 / 60.0).unwrap());
    }

    fn key(&mut self, name: &str, down: bool) {
        self.controls
            .change(Device::Keyboard, name, down)
            .into_iter()
            .for_each(|command| self.command(command).unwrap());
    }

    fn tap(&mut self, name: &str) {
        [true, false]
            .into_iter()
            .for_each(|down| self.key(name, down));
    }

    fn write(&mut self, path: &str, text: &str) {
        self.setup.project = self.setup.project.clone().with_file(path, text);
        self.reload();
    }

    /// Draws a frame, and checks that it covers every pixel.
    fn picture(&mut self, [width, height]: [usize; 2]) -> Vec<[u8; 4]> {
        const UNPAINTED: [u8; 4] = [255, 0, 255, 255];
        let mut canvas = Canvas::new(width, height);
        canvas.pixels.fill(UNPAINTED);
        self.draw(&mut canvas);
        assert!(!canvas.pixels.contains(&UNPAINTED));
        canvas.pixels
    }

    fn player(&self) -> State {
        self.timeline.now().player.actor.state
    }

    fn bot(&self) -> Vector {
        self.timeline.now().bots[0].actor.state.body.position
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

#[test]
fn a_tap_shorter_than_a_tick_is_exactly_one_press() {
    let mut session = plain();
    session.tap("Space");
    session.frames(100);
    assert_eq!(session.timeline.tape().to_string(), "1 jump; 99");
}

#[test]
fn losing_the_focus_lets_go_of_everything() {
    let mut session = plain();
    session.key("D", true);
    session.frames(5);
    session.controls.release_all();
    session.frames(5);
    assert_eq!(session.timeline.tape().to_string(), "5 right; 5");
}

#[test]
fn a_gamepad_steers_past_its_dead_zone_and_jumps() {
    let mut controls = plain().controls;
    controls.move_stick(0, 0.15);
    assert_eq!(controls.sample(), Input::default());
    // Half way from the dead zone of 0.2 to 1.
    controls.move_stick(0, -0.6);
    controls.change(Device::Gamepad, "South", true);
    assert_eq!(
        controls.sample(),
        Input::default().stick(-0.5, 0.0).jump(true)
    );
    assert_eq!(
        controls.change(Device::Gamepad, "Start", true),
        [Command::Pause]
    );
}

#[test]
fn a_rebound_key_loses_its_old_job() {
    let mut session = plain();
    session.write("configs/controls.yaml", "keyboard: {jump: p}");
    assert_eq!(
        session.controls.change(Device::Keyboard, "P", true),
        [Command::Jump]
    );
    assert_eq!(session.controls.change(Device::Keyboard, "Space", true), []);
}

#[test]
fn pause_step_and_slow_motion_set_the_pace() {
    let mut session = plain();
    session.tap("M");
    session.frames(40);
    session.tap("P");
    session.frames(40);
    assert_eq!(session.timeline.now().tick, 10);
    session.tap("Period");
    assert_eq!(session.timeline.now().tick, 11);
}

#[test]
fn a_minute_can_be_rewound_and_played_differently() {
    let mut session = plain();
    session.tape = Tape::parse("tape", "10 right jump").unwrap();
    session.frames(10);
    let then = session.player();
    session.frames(3700);
    (0..3700).for_each(|_| session.tap("Comma"));
    assert_eq!(session.player(), then);
    session.tap("P");
    session.key("Left", true);
    session.frames(3);
    assert_eq!(session.timeline.tape().to_string(), "10 right jump; 3 left");
}

#[test]
fn a_save_shows_the_same_jump_under_the_old_files_and_the_new() {
    let mut session = plain();
    session.tape = Tape::parse("tape", "5; 60 right jump").unwrap();
    // Longer in the editor than the timeline remembers.
    session.frames(6000);
    for (old, new) in [(48.0, 20.0), (20.0, 70.0)] {
        session.write(HERO, &format!("jump: {{height: {new}, duration: 0.4}}"));
        let heights = session
            .comparison
            .as_ref()
            .unwrap()
            .each_ref()
            .map(|trail| trail.jump.map(|jump| jump.apex.y.round()));
        assert_eq!(heights, [Some(old), Some(new)]);
    }
}

#[test]
fn the_predicted_arcs_are_a_tap_and_a_full_hold() {
    let mut session = session("playground", &[(LEVEL, FLAT)], &[]);
    let state = session.player();
    let files = &session.files;
    let arcs = super::preview::predict(
        &mut session.preview_vm,
        &files.cast.character,
        &files.stage.level,
        0,
        &state,
        Input::default(),
    );
    assert_eq!(
        arcs.map(|trail| trail.jump.unwrap().apex.y.round()),
        [16.0, 48.0]
    );
}

#[test]
fn a_reload_is_all_or_nothing() {
    let mut session = plain();
    session.setup.project = session
        .setup
        .project
        .clone()
        .with_file(HERO, "jump: {height: 20, duration: 0.4}");
    session.write(LEVEL, "shapes: [oops");
    assert_eq!(
        (
            session.broken.as_ref().unwrap().file(),
            session.typed.jump.height
        ),
        (Some(LEVEL), 48.0)
    );
    session.write(LEVEL, FLAT);
    assert_eq!(
        (session.broken.is_none(), session.typed.jump.height),
        (true, 20.0)
    );
    assert_eq!(session.events, ["reload_error", "reload"]);
}

#[test]
fn a_faulty_script_is_off_until_it_is_saved_again() {
    let script = "scripts/drift.lua";
    let character = format!("{PLAIN}scripts: [drift, double_jump]");
    let mut session = session(
        "playground",
        &[
            (HERO, &character),
            (LEVEL, FLAT),
            (
                script,
                "return { on_tick = function() while true do end end }",
            ),
        ],
        &[],
    );
    session.tape = Tape::parse("tape", "1 jump; 1; 1 jump").unwrap();
    session.frames(3);
    assert_eq!(
        session
            .player()
            .script_value(&session.files.cast.character, "double_jump", "used"),
        Some(1.0)
    );
    session.write(LEVEL, &format!("{FLAT}# saved"));
    assert_eq!(session.faults.list.len(), 1);
    session.write(script, "return { on_tick = function(c) c.vx = 60 end }");
    session.frames(1);
    assert_eq!(
        (session.faults.list.len(), session.player().velocity()[0]),
        (0, 60.0)
    );
}

#[test]
fn the_assists_switch_keeps_the_jump_as_high() {
    let mut session = session("playground", &[(LEVEL, FLAT)], &[]);
    session.tap("F");
    let tuning = session.files.cast.character.tuning;
    assert_eq!(
        (tuning.assists, tuning.jump.arc.full().height.round()),
        (Default::default(), 48.0)
    );
    session.tap("F");
    assert_eq!(session.files.cast.character.tuning, session.typed);
}

#[test]
fn each_overlay_key_changes_the_picture_and_changes_it_back() {
    let mut session = session("playground", &[], &[]);
    session.frames(10);
    let plain = session.picture(CANVAS);
    for key in ["T", "O", "G", "H"] {
        session.tap(key);
        session.advance(0.0).unwrap();
        let changed = session
            .picture(CANVAS)
            .iter()
            .zip(&plain)
            .filter(|(now, before)| now != before)
            .count();
        assert!(changed >= 20, "{key} changed {changed} pixels");
        session.tap(key);
        assert!(
            session.picture(CANVAS) == plain,
            "{key} left something behind"
        );
    }
}

#[test]
fn every_character_and_level_draws_with_every_overlay_at_any_size() {
    let mut session = session("playground", &[], &[]);
    ["T", "O", "G", "H"]
        .into_iter()
        .for_each(|key| session.tap(key));
    let characters = session.setup.project.names(Folder::Characters).len();
    let levels = session.setup.project.names(Folder::Levels).len();
    let mut pictures = BTreeSet::new();
    for key in repeat_n("C", characters).chain(repeat_n("L", levels)) {
        session.tap(key);
        session.tap("Space");
        session.frames(10);
        let picture = session.picture(CANVAS);
        // Sky, ground, text and a figure can't be drawn with fewer.
        assert!(BTreeSet::from_iter(&picture).len() >= 4);
        pictures.insert(picture);
        for size in [[1, 1], [40, 700]] {
            session.picture(size);
        }
    }
    assert_eq!(
        pictures.len(),
        characters + levels,
        "each has a picture of its own"
    );
}

#[test]
fn the_ai_takes_the_players_character_to_the_goal() {
    for level in ["playground", "assists"] {
        let mut session = session(level, &[], &[]);
        session.tap("I");
        session.until(60, |session| session.timeline.now().clock.1.is_some());
    }
}

#[test]
fn a_click_sends_the_character_there() {
    let mut session = session(
        "playground",
        &[
            (HERO, PLAIN),
            (
                LEVEL,
                "spawn: [0, 0]\nshapes: [{rect: [-99, -16, 300, 16]}, {rect: [80, 0, 60, 40]}]",
            ),
        ],
        &[],
    );
    session.draw(&mut Canvas::new(CANVAS[0], CANVAS[1]));
    session.click(
        session
            .camera
            .view
            .unwrap()
            .to_screen(Vector::new(110.0, 55.0))
            .map(f64::from),
    );
    session.until(10, |session| session.destination.is_none());
    assert!(
        (session.player().body.position - Vector::new(110.0, 40.0)).length() < 12.0,
        "{:?}",
        session.player().position()
    );
}

#[test]
fn the_chaser_crosses_the_moving_platforms_without_dying() {
    let level = include_str!("../../tests/format1/configs/levels/chase.yaml")
        .replace("..P..", ".....")
        + "spawn: [790, 64]";
    let mut session = session("playground", &[(LEVEL, &level)], &[]);
    session.until(60, |session| {
        assert!(!session.timeline.now().bots[0].appeared);
        (session.bot() - session.player().body.position).length() <= 17.0
    });
}

#[test]
fn a_bot_flees_and_patrols_by_the_levels_waypoints() {
    let level = format!(
        "{FLAT}waypoints: {{near: [300, 0], far: [500, 0]}}\nlinks: [{{from: near, to: far}}]\nbots: [{{bot: shy, spawn: [-20, 0]}}]"
    );
    let mut fleeing = session("playground", &[(LEVEL, &level)], &[]);
    fleeing.until(10, |session| session.bot().x < -90.0);
    let mut patrolling = session(
        "playground",
        &[(LEVEL, &level.replace("[-20, 0]", "[400, 0]"))],
        &[],
    );
    for x in [500.0, 300.0, 500.0] {
        patrolling.until(10, |session| (session.bot().x - x).abs() < 12.0);
    }
}

#[test]
fn a_bots_tree_runs_in_order_and_is_reloaded() {
    let tree = "behaviour:\n  sequence:\n    - wait: 2 s\n    - go_to: [100, 0]\n    - wait: 99 s";
    let mut session = session(
        "playground",
        &[(LEVEL, FLAT), ("configs/bots/errand.yaml", tree)],
        &["errand"],
    );
    session.frames(120);
    assert_eq!(session.bot().x, 0.0);
    session.until(5, |session| session.bot().x > 88.0);
    session.write("configs/bots/errand.yaml", "behaviour: {go_to: nowhere}");
    assert_eq!(session.broken.as_ref().unwrap().line(), Some(1));
    session.write("configs/bots/errand.yaml", "behaviour: {go_to: [-100, 0]}");
    session.until(5, |session| session.bot().x < -88.0);
}

#[test]
fn the_runner_forgets_old_roofs_and_can_be_taken_over() {
    let mut game = Rooftops::new(released(), "runner", 60, 3, true).unwrap();
    (0..200).for_each(|_| game.advance(0.25).unwrap());
    assert!(game.roof() > 20 && game.runner.roofs.len() < 10 && game.falls == 0);
    game.command(Command::Autopilot).unwrap();
    (0..40).for_each(|_| game.advance(0.25).unwrap());
    assert!(game.falls > 0, "a player who never jumps must fall");
}
