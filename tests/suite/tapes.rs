//! Recorded tapes know what they were played with, and where the character went.

use crate::support::{FILES, FLAT, Folder, PLAIN, assert_mentions, assert_near, ticks_with};

/// The goal is on a step of 70 px, which a jump of 48 px can't climb.
const STEP: &str = "spawn: [0, 0]
shapes: [{rect: [-200, -16, 400, 16]}, {rect: [100, 0, 100, 70]}]
zones: [{kind: goal, rect: [150, 70, 16, 16]}]";

fn with_route() -> Folder {
    let folder = Folder::with(PLAIN, STEP);
    folder.write("runs/.keep", "");
    let flags = "--set 'jump.height=5 tiles' --tick-rate 50 --spawn 20,0 --record runs/won.tape";
    folder.run(&format!("reach {FILES} {flags}"), 0);
    folder
}

#[test]
fn a_recorded_route_wins_without_its_flags() {
    let folder = with_route();
    let rows = folder.json("sim --tape runs/won.tape", 0);
    assert_eq!(rows[0]["x"], 20.0);
    assert_eq!(ticks_with(&rows, "goal").len(), 1);
    for command in [
        "sim --last",
        "render --out a.png",
        "play --headless --ticks 62",
    ] {
        let (_, errors) = folder.run(&format!("{command} --tape runs/won.tape"), 0);
        assert_eq!(errors, "", "{command}");
    }

    let mut elsewhere = folder.command("sim --tape won.tape --last");
    let output = elsewhere.current_dir(folder.path("runs")).output().unwrap();
    assert_mentions(&String::from_utf8(output.stdout).unwrap(), &["goal"]);

    let test = "tests: [{name: wins, tape: runs/won.tape, expect: {events: {goal: 1}}}]";
    folder.write("a.test.yaml", test);
    folder.run("test a.test.yaml", 0);
    let (report, _) = folder.run("test a.test.yaml --set jump.height=48", 1);
    assert_mentions(&report, &["parted"]);
}

#[test]
fn a_replay_that_parts_from_its_run_says_so_once() {
    let folder = with_route();
    let warnings = |command: &str| {
        let (_, errors) = folder.run(&format!("{command} --tape runs/won.tape"), 0);
        errors.matches("warning: runs/won.tape").count()
    };
    assert_eq!(warnings("sim --last --set jump.height=48"), 1);
    // State that moves nothing changes the hash, and not the run.
    folder.write("idle.lua", "return { state = { n = 3 } }");
    folder.write("actor.yaml", format!("{PLAIN}scripts: [idle.lua]"));
    assert_eq!(warnings("sim --last"), 0);
    folder.write("stage.yaml", STEP.replace("100, 70]", "100, 200]"));
    for command in ["sim --last", "render --out a.png", "render --out a.gif"] {
        assert_eq!(warnings(command), 1, "{command}");
    }
}

#[test]
fn a_route_without_a_script_is_replayed_without_it() {
    let folder = Folder::with(
        &format!("{PLAIN}scripts: [stall.lua]"),
        &format!("{FLAT}zones: [{{kind: goal, rect: [50, 0, 8, 8]}}]"),
    );
    folder.write(
        "stall.lua",
        "return { on_tick = function(c) c.run_speed = 1 end }",
    );
    folder.run(&format!("reach {FILES} --without stall --record a.tape"), 0);
    let rows = folder.json("sim --tape a.tape", 0);
    assert_eq!(ticks_with(&rows, "goal").len(), 1);
}

#[test]
fn a_played_tape_keeps_its_flags_when_it_is_extended() {
    let folder = Folder::with(PLAIN, FLAT);
    let flags = "--set run.speed=60 --input '30 right' --ticks 30";
    folder.run(
        &format!("play --headless {FILES} {flags} --record a.tape"),
        0,
    );
    folder.run(
        "play --headless --tape a.tape --record a.tape --ticks 40",
        0,
    );
    let last = &folder.json("sim --tape a.tape --last", 0)[0];
    assert_eq!(last["tick"], 40);
    assert_near(last["x"].as_f64().unwrap(), 30.0, 1e-9);
    assert_eq!(folder.read("a.tape").matches("run.speed").count(), 1);

    let (_, errors) = folder.run("play --headless --tape a.tape --ticks 40 --spawn 9,0", 0);
    assert_mentions(&errors, &["a.tape", "parted"]);
}

#[test]
fn the_comments_of_an_older_tape_say_nothing() {
    let folder = Folder::new();
    folder.write(
        "old.tape",
        "# Recorded with -c racer -l gym --tick-rate 30\n# level: gym\n9 right\n",
    );
    assert_eq!(
        folder.run("sim --tape old.tape", 0),
        folder.run("sim --input '9 right'", 0)
    );
}

#[test]
fn a_mistake_in_a_tape_s_heading_has_its_line() {
    let folder = Folder::new();
    for (line, words) in [
        ("levle gym", "did you mean `level`"),
        ("tick-rate 5", "from 10 to 1000"),
        ("spawn 1;2", "40,16"),
        ("set jump.height", "jump.height=4 tiles"),
        ("at 60 NaN,0", "60 40,16"),
        ("character", "NAME"),
    ] {
        folder.write("a.tape", format!("9 right\n#pronk {line}\n"));
        assert_mentions(&folder.run("sim --tape a.tape", 2).1, &["a.tape:2", words]);
    }
}
