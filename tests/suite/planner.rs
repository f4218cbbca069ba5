//! The solver, `reach` and the runner. A route counts only if `sim` replays it to the goal.

use crate::support::{FILES, FLAT, Folder, PLAIN, assert_mentions, assert_near, ticks_with};
use serde_json::Value;

/// Two floors with a pit between them, and the goal on the second.
fn gap(width: f64, rise: f64) -> String {
    let far = format!("[{width}, -99, 80, {}]", 99.0 + rise);
    let goal = format!("[{}, {rise}, 8, 8]", width + 60.0);
    format!(
        "spawn: [-80, 0]\nshapes:\n  - {{rect: [-100, -99, 100, 99]}}\n  - {{rect: {far}}}\nzones: [{{kind: goal, rect: {goal}}}]\n"
    )
}

#[track_caller]
fn route(folder: &Folder) -> Value {
    let answer = folder.json(&format!("reach {FILES} --json"), 0).remove(0);
    let rows = folder.json(
        &format!("sim {FILES} --input '{}'", answer["tape"].as_str().unwrap()),
        0,
    );
    assert_eq!(
        (ticks_with(&rows, "goal"), ticks_with(&rows, "die")),
        (vec![answer["ticks"].as_u64().unwrap()], vec![])
    );
    answer
}

#[test]
fn the_solver_agrees_with_the_quadratic_formula() {
    let folder = Folder::with(PLAIN, FLAT);
    // 240 t - 300 t^2 = -60 at t = 1.
    let leap = &folder.json(&format!("solve {FILES} --to -90,-60 --json"), 0)[0];
    assert_near(leap["time"].as_f64().unwrap(), 1.0, 1e-9);
    assert_near(leap["speed"].as_f64().unwrap(), 90.0, 1e-6);
    // At 120 px/s it has 0.75 s, and 0.75 v - 300 x 0.75^2 = -60.
    assert_near(leap["min_impulse"].as_f64().unwrap(), 145.0, 1e-6);
    assert_mentions(
        &folder.run(&format!("solve {FILES} --to 10,50"), 1).0,
        &["2.00 px short"],
    );
    assert_mentions(
        &folder.run(&format!("solve {FILES} --to 120,0"), 1).0,
        &["30.00 px/s short"],
    );
}

#[test]
fn a_jumps_window_is_the_slack_in_its_distance() {
    // The jump covers 96 px and the body is 12 wide, which leaves 19 px, or 9 to 10 ticks.
    let jumps = route(&Folder::with(PLAIN, &gap(89.0, 0.0)))["jumps"].take();
    assert_eq!(jumps.as_array().unwrap().len(), 1);
    assert_near(jumps[0]["window"].as_f64().unwrap(), 9.5, 0.5);
}

#[test]
fn a_route_has_no_needless_jump() {
    assert_eq!(
        route(&Folder::with("extends: hero", &gap(4.0, 0.0)))["jumps"],
        serde_json::json!([])
    );
}

#[test]
fn a_gap_too_wide_is_not_called_a_proof() {
    let folder = Folder::with(PLAIN, &gap(130.0, 0.0));
    assert_mentions(
        &folder
            .run(&format!("reach {FILES} --budget 2000000 --out area.png"), 1)
            .0,
        &["not a proof", "It got within"],
    );
    assert!(folder.path("area.png").exists());
    assert_eq!(
        folder.json(&format!("reach {FILES} --budget 100 --json"), 1)[0]["status"],
        "budget"
    );
}

#[test]
fn a_long_bare_floor_does_not_use_up_the_budget() {
    let folder = Folder::with(
        PLAIN,
        &format!("{FLAT}zones: [{{kind: goal, rect: [0, 200, 8, 8]}}]"),
    );
    assert_eq!(
        folder.json(&format!("reach {FILES} --budget 3000000 --json"), 1)[0]["status"],
        "exhausted"
    );
}

#[test]
fn scripted_moves_cross_what_the_plain_jump_cannot() {
    for (script, width, rise) in [
        ("double_jump", 20.0, 70.0),
        ("hover", 200.0, 0.0),
        ("flight", 60.0, 150.0),
        ("dash", 140.0, 0.0),
        ("charge_jump", 30.0, 72.0),
    ] {
        let level = gap(width, rise);
        let plain = &Folder::with(PLAIN, &level)
            .json(&format!("reach {FILES} --budget 1500000 --json"), 1)[0];
        assert_eq!(
            plain["status"], "exhausted",
            "the plain jump needs no {script}"
        );
        route(&Folder::with(
            &format!("{PLAIN}scripts: [{script}]"),
            &level,
        ));
    }
}

#[test]
fn a_character_that_cannot_walk_gets_there_by_hopping() {
    let rooted = format!("{PLAIN}run: {{speed: 0}}\n");
    Folder::with(&rooted, &gap(50.0, 0.0)).run(&format!("reach {FILES}"), 1);
    route(&Folder::with(
        &format!("{rooted}scripts: [hop]"),
        &gap(50.0, 0.0),
    ));
}

#[test]
fn a_route_that_misses_the_window_is_tight() {
    // This gap leaves a window of 9 or 10 ticks.
    let folder = Folder::with(PLAIN, &gap(89.0, 0.0));
    let ask = |window: u32, status: i32| {
        folder
            .json(
                &format!("reach {FILES} --budget 900000 --min-window {window} --json"),
                status,
            )
            .remove(0)
    };
    assert_eq!(ask(9, 0)["status"], "found");
    let answer = ask(11, 1);
    assert_eq!(answer["status"], "tight");
    let rows = folder.json(
        &format!("sim {FILES} --input '{}'", answer["tape"].as_str().unwrap()),
        0,
    );
    assert_eq!(ticks_with(&rows, "goal").len(), 1);
}

#[test]
fn a_move_that_it_has_never_seen_needs_no_hints() {
    let folder = Folder::with(&format!("{PLAIN}scripts: [blink.lua]"), &gap(190.0, 0.0));
    let blink = "return { state = { age = 0, used = false }, on_air_tick = function(c, s)
        s.age = s.age + 1
        if c.special_pressed and c.move_y > 0 and not s.used then s.used = true c:move(120 * c.facing, 0) end
    end }";
    folder.write("blink.lua", blink);
    assert_mentions(route(&folder)["tape"].as_str().unwrap(), &["up", "special"]);
}

#[test]
fn it_waits_for_a_platform_and_goes_back_for_an_upgrade() {
    let ferry = gap(300.0, 0.0).replace(
        "zones",
        "  - {rect: [230, -8, 30, 8], path: [[0, 0], [-190, 0]], speed: 50}\nzones",
    );
    route(&Folder::with(PLAIN, &ferry));
    let upgrade = gap(10.0, 75.0).replace("[-80, 0]", "[-20, 0]").replace(
        "zones: [",
        "zones: [{name: jump_upgrade, rect: [-100, 0, 8, 8]}, ",
    );
    route(&Folder::with(
        &format!("{PLAIN}scripts: [jump_upgrade]"),
        &upgrade,
    ));
}

#[test]
fn the_playground_takes_under_two_million_ticks() {
    assert!(
        Folder::new().json("reach --json", 0)[0]["simulated_ticks"]
            .as_u64()
            .unwrap()
            <= 2_000_000
    );
}

#[test]
fn the_runner_takes_one_jump_a_platform_and_never_falls() {
    let folder = Folder::new();
    folder.run(
        "runner --headless --seed 11 --platforms 150 --export out",
        0,
    );
    let rows = folder.json(
        "sim -c out/character.yaml -l out/level.yaml --tape out/run.tape",
        0,
    );
    assert_eq!(
        ["jump", "fall", "die", "goal"].map(|event| ticks_with(&rows, event).len()),
        [149, 0, 0, 1]
    );
    assert_mentions(
        &folder.run("runner --headless --platforms 10000", 0).0,
        &["Crossed 10000", "0 falls"],
    );
}
