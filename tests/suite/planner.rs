//! The solver, `reach`, bots and the runner. A route counts only if `sim` replays it to the goal.

use crate::support::{FILES, FLAT, Folder, PLAIN, assert_mentions, assert_near, ticks_with};
use pronk::{
    Activity, ActorId, Destination, Game, Input, LinkKind, Project, Question, RouteStatus,
};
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
fn a_jump_into_the_goal_may_land_first_when_it_is_moved() {
    // A late jump flies into the goal, and an early one runs on into it. The jump covers 96 px and
    // the body is 12 wide, so a pit of 20 leaves 88 px, or 44 to 45 ticks.
    let level = "spawn: [-200, 0]
shapes: [{rect: [-300, -99, 300, 99]}, {rect: [20, -99, 200, 99]}]
zones: [{kind: goal, rect: [70, 0, 8, 99]}]";
    let folder = Folder::with(&format!("{PLAIN}scripts: [run.lua]\n"), level);
    folder.write(
        "run.lua",
        "return { on_tick = function(c) c.move_x = 1 end }",
    );
    let jumps = route(&folder)["jumps"].take();
    assert_near(jumps[0]["window"].as_f64().unwrap(), 44.5, 0.5);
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
        &["not a proof", "px short"],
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
    route(&Folder::with(PLAIN, &ferry()));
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

/// A pit that only a moving platform crosses.
fn ferry() -> String {
    let platform = "  - {rect: [230, -8, 30, 8], path: [[0, 0], [-190, 0]], speed: 50}\nzones";
    gap(300.0, 0.0).replace("zones", platform)
}

/// A game with the plain character in it. `pacer` is a bot of the same character.
fn game(level: &str) -> (Game, ActorId) {
    let pacer = "character: plain\nbehaviour:\n  sequence:\n    - go_to: [100, 0]\n    - wait: 0.5 s\n    - go_to: [-60, 0]\n    - chase: {distance: 4}\n    - flee: {distance: 60}\n";
    let project = Project::embedded()
        .with_file("configs/characters/plain.yaml", PLAIN)
        .with_file("configs/bots/pacer.yaml", pacer)
        .with_file("configs/levels/test.yaml", level);
    let mut game = Game::open(project, "test", 60).unwrap();
    let player = game.add("plain").unwrap();
    (game, player)
}

/// What the AI did with a character in each of the next ticks.
fn decisions(game: &mut Game, id: ActorId, ticks: usize) -> Vec<(Input, Activity)> {
    let mut decisions = Vec::new();
    for _ in 0..ticks {
        game.tick().unwrap();
        let actor = game.actor(id).unwrap();
        decisions.push((actor.input(), actor.activity()));
    }
    decisions
}

/// Plays on, and checks that a rollback and a load into a new game, from every few ticks, decide
/// the same again.
fn assert_repeatable(level: &str, mut played: Game, id: ActorId, ticks: usize) -> Vec<Activity> {
    const ROLLBACK: usize = 7;
    let start = played.snapshot();
    let expected = decisions(&mut played, id, ticks);
    played.restore(&start).unwrap();
    for (index, stretch) in expected.chunks(ROLLBACK).enumerate() {
        let snapshot = played.snapshot();
        let save = played.save();
        assert_eq!(decisions(&mut played, id, stretch.len()), stretch);
        played.restore(&snapshot).unwrap();
        assert_eq!(decisions(&mut played, id, stretch.len()), stretch);
        // A new game has to build its graph again, which is too slow to do every time.
        if index % 4 == 0 {
            let (mut loaded, _) = game(level);
            loaded.load(&save).unwrap();
            assert_eq!(decisions(&mut loaded, id, stretch.len()), stretch);
            assert_eq!(loaded.save(), played.save());
        }
    }
    let mut activities: Vec<Activity> = expected.iter().map(|&(_, activity)| activity).collect();
    activities.dedup();
    activities
}

#[test]
fn a_bot_decides_the_same_after_a_rollback_or_a_load() {
    let level = gap(60.0, 0.0);
    let (mut game, _) = game(&level);
    let bot = game.add_bot("pacer").unwrap();
    let activities = assert_repeatable(&level, game, bot, 450);
    for activity in [
        Activity::GoingTo,
        Activity::Waiting,
        Activity::Chasing,
        Activity::Fleeing,
    ] {
        assert!(activities.contains(&activity), "{activities:?}");
    }
}

#[test]
fn an_autopilot_decides_the_same_in_the_middle_of_a_long_search() {
    for (level, ending) in [
        (ferry(), Activity::Arrived),
        (gap(130.0, 0.0), Activity::GaveUp),
    ] {
        let (mut game, player) = game(&level);
        game.send_to(player, Destination::Goal).unwrap();
        let activities = assert_repeatable(&level, game, player, 900);
        assert_eq!(activities[..2], [Activity::GoingTo, ending]);
    }
}

#[test]
fn a_bot_sets_off_before_a_large_graph_is_built() {
    let mut level = "spawn: [0, 0]\nzones: [{kind: goal, rect: [200, 0, 16, 16]}]\nshapes:\n  - {rect: [-3000, -16, 6000, 16]}\n".to_owned();
    for ledge in 0..400 {
        level += &format!(
            "  - {{rect: [{}, {}, 48, 8]}}\n",
            ledge % 40 * 100 - 2000,
            200 + ledge / 40 * 40
        );
    }
    let (mut played, player) = game(&level);
    played.send_to(player, Destination::Goal).unwrap();
    let first_second = decisions(&mut played, player, 60);
    assert!(
        first_second
            .iter()
            .any(|(input, _)| *input != Input::default())
    );
    assert!(!played.build_surface_graph(player).unwrap());

    let (mut played, player) = game(&level);
    played.send_to(player, Destination::Goal).unwrap();
    assert!(assert_repeatable(&level, played, player, 240).contains(&Activity::Arrived));
}

#[test]
fn a_route_is_not_left_needlessly_tight() {
    let answer = Folder::new()
        .json("reach -c racer -l skatepark --json", 0)
        .remove(0);
    for jump in answer["jumps"].as_array().unwrap() {
        // The tenth of a second that is looked for unasked.
        assert!(jump["window"].as_u64().unwrap() >= 6, "{answer}");
    }
}

#[test]
fn drawing_the_graph_changes_no_decision() {
    let play = |draws: bool| {
        let (mut game, player) = game(&gap(60.0, 0.0));
        if draws {
            while !game.build_surface_graph(player).unwrap() {}
            let graph = game.surface_graph(player).unwrap();
            let crosses = |link: &pronk::Link| {
                graph.sections[link.from][0][0] < 0.0 && graph.sections[link.to][0][0] > 50.0
            };
            assert!(
                graph
                    .links
                    .iter()
                    .any(|link| link.kind == LinkKind::Jump && crosses(link))
            );
        }
        game.send_to(player, Destination::Point([90.0, 30.0]))
            .unwrap();
        let decisions = decisions(&mut game, player, 240);
        let [x, y] = game.actor(player).unwrap().state().position();
        assert_near(x, 90.0, 12.0);
        assert_near(y, 0.0, 1e-6);
        decisions
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn a_destination_that_is_nowhere_is_refused() {
    let (mut game, player) = game(FLAT);
    for nowhere in [
        Destination::Goal,
        Destination::Zone("attic".into()),
        Destination::Point([f64::NAN, 0.0]),
    ] {
        assert!(game.send_to(player, nowhere).is_err());
        assert_eq!(game.actor(player).unwrap().destination(), None);
    }
}

#[test]
fn a_route_starts_from_mid_air_with_the_platforms_where_they_are() {
    let (mut game, player) = game(&ferry());
    decisions(&mut game, player, 200);
    game.hold(player, Input::default().jump(true)).unwrap();
    decisions(&mut game, player, 10);
    assert!(!game.actor(player).unwrap().state().grounded());
    let route = game.find_route(player, &Question::default()).unwrap();
    assert_eq!(route.status, RouteStatus::Found);
    for &input in &route.inputs {
        game.hold(player, input).unwrap();
        game.tick().unwrap();
        let events = game.actor(player).unwrap().events();
        assert!(!events.contains("die"));
        let is_listed = route
            .jumps
            .iter()
            .any(|jump| jump.tick == game.tick_count());
        assert_eq!(events.contains("jump"), is_listed);
    }
    assert!(game.actor(player).unwrap().events().contains("goal"));
}

/// Gives changed bytes the checksum that ends a save, which is SplitMix64 folded over them.
fn signed(mut bytes: Vec<u8>) -> Vec<u8> {
    let mut sum = 0u64;
    for &byte in &bytes {
        sum = (sum ^ u64::from(byte)).wrapping_add(0x9e37_79b9_7f4a_7c15);
        sum = (sum ^ (sum >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        sum = (sum ^ (sum >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        sum ^= sum >> 31;
    }
    bytes.extend(sum.to_le_bytes());
    bytes
}

#[test]
fn damage_to_a_bots_mind_that_passes_the_checksum_does_not_panic() {
    let (mut game, player) = game(&gap(60.0, 0.0));
    game.remove(player).unwrap();
    let bot = game.add_bot("pacer").unwrap();
    while game.actor(bot).unwrap().activity() == Activity::Idle {
        game.tick().unwrap();
    }
    let save = game.save();
    let unsigned = &save[..save.len() - size_of::<u64>()];
    let mut accepted = 0;
    for index in 0..unsigned.len() {
        for damage in *b"B9/" {
            let mut bytes = unsigned.to_vec();
            bytes[index] = damage;
            if game.load(&signed(bytes)).is_ok() {
                game.tick().unwrap();
                game.tick().unwrap();
                accepted += 1;
            }
        }
    }
    assert!(
        accepted > 100,
        "the checksum is no longer the one in `signed`"
    );
}
