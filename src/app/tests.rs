//! The real-time loop, driven frame by frame without a window.

use super::controls::{Device, load_bindings};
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
        let project = self.mode.setup.project.clone().with_file(path, text);
        self.mode.setup.project = project.clone();
        let bindings = load_bindings(&project).unwrap();
        let outcome = self.live.game.set_project(project);
        self.saved(outcome.map(|()| bindings));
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

#[test]
fn a_tap_shorter_than_a_tick_is_exactly_one_press() {
    let mut session = plain();
    session.tap("Space");
    session.frames(100);
    assert_eq!(session.played(), "1 jump; 99");
}

#[test]
fn losing_the_focus_lets_go_of_everything() {
    let mut session = plain();
    session.key("D", true);
    session.frames(5);
    session.live.controls.release_all();
    session.frames(5);
    assert_eq!(session.played(), "5 right; 5");
}

#[test]
fn a_gamepad_steers_past_its_dead_zone_and_jumps() {
    let mut controls = plain().live.controls;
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
        session.live.controls.change(Device::Keyboard, "P", true),
        [Command::Jump]
    );
    assert_eq!(
        session
            .live
            .controls
            .change(Device::Keyboard, "Space", true),
        []
    );
}

#[test]
fn pause_step_and_slow_motion_set_the_pace() {
    let mut session = plain();
    session.tap("M");
    session.frames(40);
    session.tap("P");
    session.frames(40);
    assert_eq!(session.live.game.tick_count(), 10);
    session.tap("Period");
    assert_eq!(session.live.game.tick_count(), 11);
}

#[test]
fn a_minute_can_be_rewound_and_played_differently() {
    let mut session = plain();
    session.play_tape("10 right jump");
    session.frames(10);
    let then = session.player();
    session.frames(3700);
    (0..3700).for_each(|_| session.tap("Comma"));
    assert_eq!(session.player(), then);
    session.tap("P");
    session.key("Left", true);
    session.frames(3);
    assert_eq!(session.played(), "10 right jump; 3 left");
}

#[test]
fn a_save_shows_the_same_jump_under_the_old_files_and_the_new() {
    let mut session = plain();
    session.play_tape("5; 60 right jump");
    // Longer in the editor than the timeline remembers.
    session.frames(6000);
    for (old, new) in [(48.0, 20.0), (20.0, 70.0)] {
        session.write(HERO, &format!("jump: {{height: {new}, duration: 0.4}}"));
        let comparison = session.mode.preview.comparison.as_ref().unwrap();
        let heights = [&comparison.before, &comparison.after]
            .map(|trail| trail.jump.map(|jump| jump.apex.y.round()));
        assert_eq!(heights, [Some(old), Some(new)]);
    }
}

#[test]
fn the_predicted_arcs_are_a_tap_and_a_full_hold() {
    let mut session = session("playground", &[(LEVEL, FLAT)], &[]);
    let heights = |session: &mut Session<Play>| {
        let arcs = session.mode.preview.arcs(&session.live);
        [arcs.tap, arcs.hold].map(|trail| trail.jump.unwrap().apex.y.round())
    };
    assert_eq!(heights(&mut session), [16.0, 48.0]);
    // Back on the ground, with the button still down.
    session.key("Space", true);
    session.frames(120);
    assert_eq!(heights(&mut session), [16.0, 48.0]);
}

#[test]
fn a_reload_is_all_or_nothing() {
    let mut session = plain();
    session.write(LEVEL, "shapes: [oops");
    session.write(HERO, "jump: {height: 20, duration: 0.4}");
    assert_eq!(session.live.broken.as_ref().unwrap().file(), Some(LEVEL));
    assert_eq!(session.character().jump_height(), 48.0);
    session.write(LEVEL, FLAT);
    assert_eq!(session.live.broken, None);
    assert_eq!(session.character().jump_height(), 20.0);
    assert_eq!(
        session.mode.row_notices,
        ["reload_error", "reload_error", "reload"]
    );
}

#[test]
fn broken_key_bindings_refuse_the_whole_save() {
    let folder = tempfile::tempdir().unwrap();
    let save = |path: &str, text: &str| std::fs::write(folder.path().join(path), text).unwrap();
    std::fs::create_dir_all(folder.path().join("configs/characters")).unwrap();
    save(HERO, PLAIN);
    let mut session = start(
        Project::open(folder.path()).with_file(LEVEL, FLAT),
        "playground",
        &[],
    );
    let wait_for = |session: &mut Session<Play>, notice: &str| {
        for _ in 0..3000 {
            session.advance(0.0).unwrap();
            if session.mode.row_notices.contains(&notice) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("there was no {notice}");
    };
    save("configs/controls.yaml", "keyboard: {jump: NoSuchKey}");
    save(HERO, "jump: {height: 20, duration: 0.4}");
    wait_for(&mut session, "reload_error");
    assert_eq!(session.character().jump_height(), 48.0);
    save("configs/controls.yaml", "keyboard: {jump: J}");
    wait_for(&mut session, "reload");
    assert_eq!(session.character().jump_height(), 20.0);
    assert_eq!(session.live.controls.key(Command::Jump), "J");
}

#[test]
fn a_rewind_past_a_save_keeps_the_new_files() {
    let mut session = plain();
    session.play_tape("30 right");
    session.frames(10);
    let then = session.position();
    session.frames(10);
    session.write(HERO, "jump: {height: 20, duration: 0.4}");
    for _ in 0..10 {
        session.tap("Comma");
    }
    assert_eq!(session.position(), then);
    assert_eq!(session.character().jump_height(), 20.0);
}

#[test]
fn a_rewind_takes_a_bots_tree_back_too() {
    let tree = "behaviour: {sequence: [{wait: 2 s}, {go_to: [100, 0]}, {wait: 99 s}]}";
    let mut session = session(
        "playground",
        &[(LEVEL, FLAT), ("configs/bots/errand.yaml", tree)],
        &["errand"],
    );
    let watch = |session: &mut Session<Play>| {
        let mut places = Vec::new();
        for _ in 0..300 {
            session.frames(1);
            places.push(session.bot());
        }
        places
    };
    session.frames(60);
    let first_time = watch(&mut session);
    assert!(session.bot().x > 88.0, "it is in its last wait");
    for _ in 0..300 {
        session.tap("Comma");
    }
    session.tap("P");
    assert_eq!(watch(&mut session), first_time);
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
    session.play_tape("1 jump; 1; 1 jump");
    session.frames(3);
    assert_eq!(
        session
            .player()
            .script_value(session.character(), "double_jump", "used"),
        Some(1.0)
    );
    session.write(LEVEL, &format!("{FLAT}# saved"));
    assert_eq!(session.live.game.script_errors().len(), 1);
    session.write(script, "return { on_tick = function(c) c.vx = 60 end }");
    session.frames(1);
    assert_eq!(
        (
            session.live.game.script_errors().len(),
            session.player().velocity()[0]
        ),
        (0, 60.0)
    );
}

#[test]
fn the_assists_switch_keeps_the_jump_as_high() {
    let mut session = session("playground", &[(LEVEL, FLAT)], &[]);
    session.tap("F");
    assert_eq!(session.character().coyote_ticks(), 0);
    let full = session.character().jump_heights().pop().unwrap();
    assert_eq!(full.round(), 48.0);
    session.tap("F");
    assert!(session.character().coyote_ticks() > 0);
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
    let characters = released().character_names().len();
    let levels = released().level_names().len();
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
        session.until(60, |session| {
            session.live.timeline.now().stopwatch.stopped.is_some()
        });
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
    session
        .draw(&mut Canvas::new(CANVAS[0], CANVAS[1]))
        .unwrap();
    session.click(
        session
            .live
            .camera
            .view
            .unwrap()
            .to_screen(Vector::new(110.0, 55.0))
            .map(f64::from),
        false,
    );
    session.until(10, |session| session.live.player().destination().is_none());
    assert!(
        (session.position() - Vector::new(110.0, 40.0)).length() < 12.0,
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
        assert!(!session.first_bot().appeared());
        (session.bot() - session.position()).length() <= 17.0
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
    assert_eq!(session.live.broken.as_ref().unwrap().line(), Some(1));
    session.write("configs/bots/errand.yaml", "behaviour: {go_to: [-100, 0]}");
    session.until(5, |session| session.bot().x < -88.0);
}

#[test]
fn the_runner_forgets_old_roofs_and_can_be_taken_over() {
    let mut session = Runner::start(released(), "runner", 60, 3, true).unwrap();
    for _ in 0..200 {
        session.advance(0.25).unwrap();
    }
    let roofs = &session.mode.roofs;
    assert!(roofs.current > 20 && roofs.kept.len() < 10 && session.mode.falls == 0);
    session.button(Device::Keyboard, "I", true).unwrap();
    for _ in 0..40 {
        session.advance(0.25).unwrap();
    }
    assert!(session.mode.falls > 0, "a player who never jumps must fall");
}

#[test]
fn the_runner_keeps_its_footing_when_it_is_moved_back_to_the_origin() {
    let mut session = Runner::start(released(), "runner", 60, 3, true).unwrap();
    while session.mode.roofs.current < 10 {
        session.advance(1.0 / 60.0).unwrap();
    }
    let before = *session.live.player().state();
    let shift = session.mode.roofs.kept[0].min.x;
    session.mode.recentre(&mut session.live).unwrap();
    let after = session.live.player().state();
    assert_eq!(after.position()[0], before.position()[0] - shift);
    assert_eq!(after.velocity(), before.velocity());
    assert!(after.grounded());
    for _ in 0..40 {
        session.advance(0.25).unwrap();
    }
    assert!(session.mode.roofs.current > 12 && session.mode.falls == 0);
}

const VAULT: &str = "spawn: [0, 0]
shapes:
  - {rect: [-200, -16, 300, 16]}
  - {rect: [100, -16, 400, 16], belt: 60}
  - {rect: [-200, 120, 700, 16]}
  - {name: door, rect: [60, 0, 16, 120], switch: on}
zones: [{name: key, rect: [20, 0, 8, 16], switch: on}]
";

/// The key opens the door, and `special` turns gravity over.
const KEY_AND_FLIP: &str = "return {
  on_touch = function(c, s, p, thing)
    if thing.name == 'key' then c:switch(thing, false); c:switch('door', false) end
  end,
  on_tick = function(c) if c.special_pressed then c.up = -c.up end end,
}";

fn scripted(script: &str, level: &str) -> Session<Play> {
    let hero = format!("{PLAIN}scripts: [mine]");
    let files = [
        (HERO, hero.as_str()),
        (LEVEL, level),
        ("scripts/mine.lua", script),
    ];
    session("playground", &files, &[])
}

#[test]
fn a_rewind_undoes_a_flip_a_ride_and_a_switch() {
    let mut session = scripted(KEY_AND_FLIP, VAULT);
    session.play_tape("90 right; 30; 1 special; 60");
    let mut states = vec![session.player()];
    for _ in 0..181 {
        session.frames(1);
        states.push(session.player());
    }
    let ride = states[120].position()[0] - states[110].position()[0];
    assert!((ride - 10.0).abs() < 1e-6, "a sixth of a second at 60 px/s");
    assert_eq!(session.player().ground_normal(), Some([0.0, -1.0]));
    let is_all_on = |session: &Session<Play>| session.live.game.things().all(|thing| thing.is_on());
    assert!(!is_all_on(&session));
    for state in states.iter().rev().skip(1) {
        session.tap("Comma");
        assert_eq!(session.player().position(), state.position());
        assert_eq!(session.player().hash(), state.hash());
    }
    assert!(is_all_on(&session));
    session.tap("P");
    session.frames(181);
    assert_eq!(session.player().hash(), states[181].hash());
}

#[test]
fn both_arcs_of_a_reload_go_through_a_door_along_a_belt_and_off_a_ceiling() {
    let mut session = scripted(KEY_AND_FLIP, VAULT);
    session.play_tape("70 right; 1 special; 45; 40 jump; 30");
    session.frames(186);
    let end = crate::draw::feet_of(&session.player());
    assert!(end.x > 100.0, "past the door");
    session.write(HERO, "jump: {height: 64, duration: 0.4}\nscripts: [mine]");
    let comparison = session.mode.preview.comparison.as_ref().unwrap();
    for (trail, height) in [(&comparison.before, 48.0), (&comparison.after, 64.0)] {
        let jump = trail.jump.unwrap();
        assert!((jump.height() - height).abs() < 0.01, "{}", jump.height());
        assert!((jump.apex.y - (120.0 - height)).abs() < 0.01);
    }
    assert!((*comparison.before.points.last().unwrap() - end).length() < 1e-6);
}

#[test]
fn an_upturned_character_has_its_feet_on_the_ceiling_and_its_arcs_below() {
    let mut session = scripted(KEY_AND_FLIP, VAULT);
    session.play_tape("1 special; 90");
    session.frames(91);
    let pose = session.live.player().pose();
    assert!(pose.upside_down);
    assert_eq!(pose.up, [0.0, -1.0]);
    assert_eq!(pose.right, [1.0, 0.0]);
    assert!((session.position().y + pose.feet[1] - 120.0).abs() < 0.01);
    let jump = session.mode.preview.arcs(&session.live).hold.jump.unwrap();
    assert!((jump.apex.y - 72.0).abs() < 0.01);
    assert!((jump.height() - 48.0).abs() < 0.01);
}

#[test]
fn what_a_script_draws_is_in_the_picture() {
    const RED: [u8; 4] = [255, 0, 0, 255];
    for call in [
        "line(c.x, c.y, 1e7, 1e7, '#f00')",
        "circle(c.x, c.y, 30, '#f00')",
        "text(c.x, c.y + 30, 'hello', '#f00')",
        "bar(c.x, c.y + 30, 0.5, '#f00')",
        "tint('#f00')",
    ] {
        let script = format!("return {{ on_draw = function(c) c:{call} end }}");
        assert!(
            scripted(&script, FLAT).picture(CANVAS).contains(&RED),
            "{call}"
        );
    }
    assert!(!plain().picture(CANVAS).contains(&RED));
}

#[test]
fn a_fault_in_on_draw_switches_its_script_off() {
    let mut session = scripted("return { on_draw = function(c)\n c.vx = 5 end }", FLAT);
    session.picture(CANVAS);
    let error = session.live.game.script_errors().next().unwrap();
    assert_eq!(error.line(), Some(2));
    session.frames(2);
    assert_eq!(session.position().x, 0.0);
}

#[test]
fn each_usual_thing_looks_different_and_so_does_its_ghost() {
    let shapes = [
        "name: door",
        "name: ice",
        "name: crumble",
        "belt: 30",
        "belt: -30",
        "color: '#c84'",
    ];
    let zones = [
        "key",
        "wind",
        "spring",
        "checkpoint",
        "enemy",
        "anchor",
        "refill",
        "water",
        "ladder",
        "mud",
    ];
    let mut things = Vec::from(shapes.map(|keys| format!("shapes: [{{{keys}")));
    things.extend(zones.map(|name| format!("zones: [{{name: {name}")));
    let mut pictures = BTreeSet::new();
    for thing in &things {
        for switch in ["on", "off"] {
            let level =
                format!("spawn: [0, 0]\n{thing}, rect: [40, 0, 16, 16], switch: {switch}}}]");
            let mut session = session("playground", &[(HERO, PLAIN), (LEVEL, &level)], &[]);
            assert!(pictures.insert(session.picture([160, 90])), "{level}");
        }
    }
}
