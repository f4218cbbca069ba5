//! The commands, as a shell sees them.

use crate::support::{
    FILES, FLAT, Folder, PLAIN, assert_mentions, assert_near, decode_png, read, repository,
    ticks_with,
};
use std::io::Read;
use std::process::Stdio;

#[test]
fn the_planner_solves_the_puzzles() {
    let folder = Folder::new();
    let mut command = folder.command("test");
    let output = command
        .arg(repository().join("tests/puzzles"))
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{report}");
    assert_mentions(&report, &["counts.test.yaml", "bodies.test.yaml"]);
}

#[test]
fn the_scenarios_pass() {
    let output = Folder::new()
        .command("test")
        .arg(repository().join("tests/scenarios"))
        .output()
        .unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success(),
        "{report}{}",
        String::from_utf8_lossy(&output.stderr)
    );
    assert_mentions(
        &report,
        &[
            "assists.test.yaml",
            "games.test.yaml",
            "scripts.test.yaml",
            "terrain.test.yaml",
            " 0 failed",
        ],
    );
}

#[test]
fn a_new_project_is_clean_and_passes_its_own_scenarios() {
    let folder = Folder::new();
    folder.run("new game", 0);
    folder.restore_edited_files("game");
    // This is about the shipped playground, and not the released one. `.ci/run` runs it.
    std::fs::remove_file(folder.path("game/configs/tests/playground.test.yaml")).unwrap();
    assert_eq!(folder.run("check --project game", 0).1, "");
    folder.run("test --project game", 0);
    assert_mentions(&folder.read("game/.luarc.json"), &["scripts/pronk.d.lua"]);
    folder.write("game/configs/characters/hero.yaml", PLAIN);
    folder.run("new game", 2);
    assert_eq!(folder.read("game/configs/characters/hero.yaml"), PLAIN);
}

#[test]
fn a_failed_scenario_says_what_was_expected_and_what_happened() {
    let folder = Folder::with(PLAIN, FLAT);
    folder.write(
        "a.test.yaml",
        "character: actor.yaml\nlevel: stage.yaml\ntests:\n  - {name: high, input: 60 jump, expect: {peak: 4 tiles}}",
    );
    assert_mentions(
        &folder.run("test", 1).0,
        &[
            "FAIL a.test.yaml:4: high",
            "expected peak to be 64, but it was 48",
        ],
    );
    folder.write(
        "a.test.yaml",
        "tests: [{name: safe, input: 9, expect: {events: {died: 0}}}]",
    );
    assert_mentions(
        &folder.run("test", 2).1,
        &["a.test.yaml:1", "did you mean `die`"],
    );
}

#[test]
fn the_shipped_schemas_are_those_of_the_types() {
    for kind in ["character", "level", "bot", "scenarios", "controls"] {
        let shipped = read(format!("configs/schemas/{kind}.json"));
        assert!(
            Folder::new().run(&format!("schema {kind}"), 0).0 == shipped,
            "run `pronk schema {kind} > configs/schemas/{kind}.json`"
        );
    }
}

#[test]
fn the_trace_follows_the_parabola() {
    let rows = Folder::with(PLAIN, FLAT).json(
        &format!("sim {FILES} --input '48 right jump' --ticks 50"),
        0,
    );
    assert_eq!(rows.len(), 51);
    for (tick, row) in (0..=48).zip(&rows) {
        let time = f64::from(tick) / 60.0;
        assert_near(row["x"].as_f64().unwrap(), 120.0 * time, 1e-9);
        assert_near(
            row["y"].as_f64().unwrap(),
            240.0 * time - 300.0 * time * time,
            1e-9,
        );
    }
    assert_eq!(
        ["jump", "apex", "land"].map(|event| ticks_with(&rows, event)),
        [[1], [24], [48]]
    );
}

#[test]
fn the_sheet_is_the_textbook_one_for_a_plain_jump() {
    let sheet = &Folder::with(PLAIN, FLAT).json(&format!("measure {FILES} --json"), 0)[0];
    // The widest gap adds the body's width to the distance.
    for (key, wanted) in [
        ("duration", 0.4),
        ("airtime", 0.8),
        ("distance", 96.0),
        ("widest_gap", 108.0),
        ("impulse", 240.0),
        ("gravity", 600.0),
    ] {
        assert_near(sheet[key].as_f64().unwrap(), wanted, 0.01);
    }
}

#[test]
fn an_ignored_press_says_why() {
    let character = format!("{PLAIN}assists: {{coyote_time: 4 frames, jump_buffer: 2 frames}}");
    let folder = Folder::with(
        &character,
        "spawn: [-21, 0]\nshapes: [{rect: [-99, -16, 99, 16]}]",
    );
    // Row 14 is the first in the air, and a fall of 10 px lands in row 11.
    assert_mentions(
        &folder
            .run(&format!("sim {FILES} --why --input '19 right; 9 jump'"), 0)
            .1,
        &["2 ticks after coyote time ended"],
    );
    assert_mentions(
        &folder
            .run(
                &format!("sim {FILES} --why --spawn -20,10 --input '6; 9 jump'"),
                0,
            )
            .1,
        &["3 ticks too early for the buffer"],
    );
}

#[test]
fn a_press_that_a_script_uses_is_not_called_ignored() {
    let why = |script: &str, input: &str| {
        let folder = Folder::with(&format!("{PLAIN}scripts: [{script}]"), FLAT);
        folder.write(
            "veto.lua",
            "return { on_tick = function(c) c.jump_pressed = false end }",
        );
        folder.write(
            "busy.lua",
            "return { state = { age = 0 }, on_tick = function(c, s) s.age, c.jump_pressed = s.age + 1, false end }",
        );
        folder.write(
            "swing.lua",
            "return { on_tick = function(c) if c.jump_pressed then c.jump_pressed = false c:emit('swing') end end }",
        );
        folder
            .run(&format!("sim {FILES} --why --input '{input}'"), 0)
            .1
    };
    for input in ["20 jump; 5", "200 jump; 90", "20 jump"] {
        assert_eq!(why("charge_jump", input), "");
    }
    assert_eq!(why("swing.lua", "5 jump; 60"), "");
    for script in ["veto.lua", "busy.lua"] {
        assert_mentions(
            &why(script, "5 jump; 60"),
            &["tick 1: no jump: a script cleared the press"],
        );
    }
}

#[test]
fn the_embedded_project_ignores_the_current_folder() {
    // A process has one current folder, so this test runs itself again in a child.
    const IN_CHILD: &str = "PRONK_TEST_CHILD";
    if std::env::var_os(IN_CHILD).is_some() {
        crate::support::Game::new(PLAIN, FLAT, 60).unwrap();
        return;
    }
    let folder = Folder::empty();
    folder.write("assets/pronk.png", "not a picture");
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    child
        .arg("the_embedded_project_ignores")
        .env(IN_CHILD, "1")
        .current_dir(folder.path(""));
    assert_mentions(
        &String::from_utf8(child.output().unwrap().stdout).unwrap(),
        &["ok. 1 passed"],
    );
}

#[test]
fn a_recording_replays_to_the_same_state() {
    let folder = Folder::new();
    let played = folder.json(
        "play --headless --ticks 30 --input '5 right; 9 x=0.4 jump' --record run.tape --trace -",
        0,
    );
    assert_eq!(played, folder.json("sim --tape run.tape", 0));
    assert_eq!(played.len(), 31);
}

/// The width and height of all that has one of the sprite's colours, and its top row.
fn sprite_area(width: usize, pixels: &[[u8; 4]]) -> [usize; 3] {
    let (_, sheet) = decode_png(&repository().join("assets/pronk.png"));
    let colours: std::collections::BTreeSet<_> =
        sheet.into_iter().filter(|pixel| pixel[3] == 255).collect();
    let found = || (0..pixels.len()).filter(|&index| colours.contains(&pixels[index]));
    let span = |values: Vec<usize>| values.iter().max().unwrap() + 1 - values.iter().min().unwrap();
    let columns = found().map(|index| index % width).collect();
    let rows = found().map(|index| index / width).collect();
    [span(columns), span(rows), found().next().unwrap() / width]
}

#[test]
fn render_draws_the_sprite_where_the_character_is() {
    // The platform is too narrow to scroll, so the camera stays put.
    let folder = Folder::with(
        PLAIN,
        "spawn: [0, 0]\nshapes: [{rect: [-50, -16, 100, 16]}]",
    );
    folder.run(&format!("render {FILES} --ticks 1 --out run.png"), 0);
    let (width, pixels) = decode_png(&folder.path("run.png"));
    let [across, tall, _] = sprite_area(width, &pixels);
    assert!(
        (12..=28).contains(&across) && (16..=28).contains(&tall),
        "a sprite of {across} x {tall}"
    );

    folder.run(
        &format!("render {FILES} --input '60 jump' --out run.gif"),
        0,
    );
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options
        .read_info(std::fs::File::open(folder.path("run.gif")).unwrap())
        .unwrap();
    let top_of = |frame: gif::Frame| sprite_area(frame.width.into(), frame.buffer.as_chunks().0)[2];
    let tops: Vec<usize> = frames
        .into_iter()
        .map(|frame| top_of(frame.unwrap()))
        .collect();
    // A second at 0.03 s a frame, in which the head rises by the jump's height, give or take the
    // pose.
    assert_eq!(tops.len(), 35);
    assert_near((tops[0] - tops.iter().min().unwrap()) as f64, 48.0, 5.0);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut child = folder
        .command("sim --ticks 100000000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &b""[..])
    );
}

#[test]
fn bad_arguments_get_status_2_and_a_way_on() {
    for (arguments, words) in [
        ("sim -c heor --ticks 1", "did you mean `hero`"),
        ("sim", "--input"),
        ("sim --ticks 1 --tick-rate 5", "10"),
        ("sim --input '3 jmup'", "did you mean `jump`"),
        ("sim --ticks 1 --project nowhere", "pronk new"),
        ("render --ticks 1 --out a.bmp", ".png or .gif"),
        ("reach --goal nowhere", "no goal or zone called"),
    ] {
        assert_mentions(&Folder::new().run(arguments, 2).1, &[words]);
    }
    #[cfg(target_os = "linux")]
    assert_mentions(&Folder::new().run("play", 2).1, &["display", "--headless"]);
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let folder = Folder::new();
    let completions = Folder::new().run("completions bash", 0).0;
    for command in [
        "play",
        "new",
        "import",
        "check",
        "sim",
        "measure",
        "render",
        "solve",
        "reach",
        "runner",
        "test",
        "schema",
        "completions",
    ] {
        assert_mentions(
            &folder.run(&format!("{command} --help"), 0).0,
            &["Example", &format!("  pronk {command}")],
        );
        assert_mentions(&completions, &[&format!("pronk,{command})")]);
    }
}
