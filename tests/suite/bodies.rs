//! Things that are characters, and players that are things.

use crate::counting::allocations_in;
use crate::support::{PLAIN, assert_mentions, assert_near, project};
use pronk::{ActorId, Game, Input, Project, Rect};

const FLOOR: &str = "{rect: [-400, -16, 800, 16]}";

fn level(shapes: &[&str], zones: &[&str]) -> String {
    let [shapes, zones] = [shapes, zones].map(|things| things.join(",\n"));
    format!("spawn: [0, 0]\nshapes: [{FLOOR},\n{shapes}]\nzones: [{zones}]\n")
}

/// `thing.lua` is the script of the character `thing`, and `own.lua` that of `scripted`.
fn files(level: &str, thing: &str, own: &str) -> Project {
    let character = |keys: &str| format!("{PLAIN}{keys}");
    project()
        .with_file("configs/levels/stage.yaml", level)
        .with_file("configs/characters/plain.yaml", PLAIN)
        .with_file(
            "configs/characters/head.yaml",
            character("body: {kind: one_way}"),
        )
        .with_file(
            "configs/characters/block.yaml",
            character("body: {kind: solid}"),
        )
        .with_file(
            "configs/characters/thing.yaml",
            character("scripts: [thing]"),
        )
        .with_file(
            "configs/characters/scripted.yaml",
            character("scripts: [own]"),
        )
        .with_file("scripts/thing.lua", format!("return {{ {thing} }}"))
        .with_file("scripts/own.lua", format!("return {{ {own} }}"))
}

fn open(level: &str, thing: &str) -> (Game, ActorId) {
    let mut game = Game::open(files(level, thing, ""), "stage", 60).unwrap();
    let player = game.add("plain").unwrap();
    (game, player)
}

fn run(game: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| game.tick().unwrap());
}

fn walk(game: &mut Game, player: ActorId, x: f64) {
    game.hold(player, Input::default().stick(x, 0.0)).unwrap();
}

/// Those of this name that are on.
fn boxes(game: &Game, name: &str) -> Vec<Rect> {
    let things = game
        .things()
        .filter(|thing| thing.name() == Some(name) && thing.is_on());
    things.map(|thing| thing.bounds()).collect()
}

fn position(game: &Game, player: ActorId) -> [f64; 2] {
    game.actor(player).unwrap().state().position()
}

fn value(game: &Game, player: ActorId, name: &str) -> f64 {
    let actor = game.actor(player).unwrap();
    actor
        .state()
        .script_value(actor.character(), "own", name)
        .unwrap()
}

fn a_crate(x: f64, y: f64) -> String {
    format!("{{name: crate, rect: [{x}, {y}, 16, 16], character: crate}}")
}

#[test]
fn two_who_push_one_crate_hold_it_still() {
    let (mut game, left) = open(&level(&[&a_crate(20.0, 0.0)], &[]), "");
    let right = game.add_at("plain", Some([56.0, 0.0]), [0.0; 2]).unwrap();
    walk(&mut game, left, 1.0);
    walk(&mut game, right, -1.0);
    run(&mut game, 20);
    let held = boxes(&game, "crate");
    for _ in 0..60 {
        run(&mut game, 1);
        assert_eq!(boxes(&game, "crate"), held);
        assert!(
            game.actors()
                .all(|actor| actor.events().iter().next().is_none())
        );
    }
    walk(&mut game, right, 1.0);
    run(&mut game, 60);
    assert_near(boxes(&game, "crate")[0].left, held[0].left + 40.0, 1e-6);
}

#[test]
fn a_piston_pushes_a_row_of_crates_whatever_their_order_in_the_file() {
    let piston = "{rect: [84, 0, 16, 16], path: [[0, 0], [100, 0]], speed: 30}";
    for row in [
        [100.0, 116.0, 132.0],
        [132.0, 116.0, 100.0],
        [116.0, 132.0, 100.0],
    ] {
        let crates = row.map(|x| a_crate(x, 0.0)).join(",");
        let (mut game, _) = open(&level(&[piston, &crates], &[]), "");
        run(&mut game, 120);
        for (found, start) in boxes(&game, "crate").into_iter().zip(row) {
            assert_near(found.left, start + 60.0, 1e-6);
        }
    }
}

#[test]
fn a_row_and_a_stack_keep_their_shape_on_a_lift_that_goes_round() {
    let lift = "{rect: [100, 20, 64, 8], path: [[0, 0], [40, 0], [40, 30]], speed: 60, loop: true}";
    let places = [(108.0, 44.0), (100.0, 28.0), (116.0, 28.0), (132.0, 28.0)];
    let crates = places.map(|(x, y)| a_crate(x, y)).join(",");
    let (mut game, _) = open(&level(&[lift, &crates], &[]), "");
    // The path is 120 px long.
    run(&mut game, 240);
    for (found, (x, y)) in boxes(&game, "crate").into_iter().zip(places) {
        assert_near(found.left, x, 1e-6);
        assert_near(found.bottom, y, 1e-6);
    }
}

#[test]
fn a_player_starts_on_a_crate_that_was_pushed_onto_the_spawn() {
    let (mut game, player) = open(&level(&[&a_crate(10.0, 0.0)], &[]), "");
    game.place(player, [32.0, 0.0]).unwrap();
    walk(&mut game, player, -1.0);
    run(&mut game, 28);
    walk(&mut game, player, 0.0);
    game.kill(player).unwrap();
    run(&mut game, 5);
    assert_eq!(position(&game, player), [0.0, 16.0]);
}

#[test]
fn a_solid_that_has_died_waits_until_its_place_is_free() {
    let block = "{name: block, rect: [40, 0, 16, 16], character: thing, switch: off}";
    let (mut game, player) = open(&level(&[block], &[]), "");
    game.place(player, [48.0, 0.0]).unwrap();
    game.switch("block", true).unwrap();
    run(&mut game, 5);
    assert!(boxes(&game, "block").is_empty());
    walk(&mut game, player, 1.0);
    run(&mut game, 10);
    assert_eq!(boxes(&game, "block"), [Rect::new(40.0, 0.0, 16.0, 16.0)]);
}

#[test]
fn players_stand_on_each_other_only_if_the_lower_has_a_kind() {
    for (lower, height) in [("plain", 0.0), ("head", 16.0), ("block", 16.0)] {
        let mut game = Game::open(files(&level(&[], &[]), "", ""), "stage", 60).unwrap();
        // The rider is added first, and is carried all the same.
        let rider = game.add_at("plain", Some([0.0, 40.0]), [0.0; 2]).unwrap();
        let bearer = game.add(lower).unwrap();
        run(&mut game, 30);
        walk(&mut game, bearer, 1.0);
        run(&mut game, 30);
        let carried = if height > 0.0 { 60.0 } else { 0.0 };
        assert_near(position(&game, rider)[0], carried, 1e-9);
        assert_near(position(&game, rider)[1], height, 1e-9);
        game.remove(bearer).unwrap();
        run(&mut game, 30);
        assert_eq!(position(&game, rider)[1], 0.0);
    }
}

#[test]
fn a_solid_player_stops_others_and_bears_a_crate() {
    let mut game = Game::open(
        files(&level(&[&a_crate(-8.0, 50.0)], &[]), "", ""),
        "stage",
        60,
    )
    .unwrap();
    let bearer = game.add("block").unwrap();
    let other = game.add_at("plain", Some([-40.0, 0.0]), [0.0; 2]).unwrap();
    walk(&mut game, other, 1.0);
    run(&mut game, 40);
    assert_eq!(position(&game, other), [-12.0, 0.0]);
    walk(&mut game, other, 0.0);
    game.hold(bearer, Input::default().stick(1.0, 0.0).jump(true))
        .unwrap();
    run(&mut game, 24);
    assert_near(position(&game, bearer)[1], 48.0, 1e-6);
    assert_near(boxes(&game, "crate")[0].bottom, 64.0, 1e-6);
    assert_near(boxes(&game, "crate")[0].left, 40.0, 1e-6);
}

#[test]
fn each_side_of_a_touch_is_told_once() {
    let count = "state = { touches = 0 }, on_touch = function(c, s) s.touches = s.touches + 1 end";
    let tell = "on_tick = function(c) c.move_x = c.thing.heading end,
      on_touch = function(c, s, p, other) c:send(c:nearest('player'), other.name) end";
    let own = format!(
        "{count}, keep = {{ player = 0, east = 0, west = 0 }},
      on_event = function(c, s, p, name) s[name] = s[name] + 1 end"
    );
    let zones = [
        "{name: east, rect: [-61, 0, 8, 8], character: thing, props: {heading: 1}}",
        "{name: west, rect: [100, 0, 8, 8], character: thing, props: {heading: -1}}",
    ];
    let mut game = Game::open(files(&level(&[], &zones), tell, &own), "stage", 60).unwrap();
    let player = game.add("scripted").unwrap();
    run(&mut game, 90);
    let counts = ["touches", "player", "east", "west"].map(|name| value(&game, player, name));
    assert_eq!(counts, [2.0, 2.0, 1.0, 1.0]);
}

#[test]
fn a_things_timed_change_goes_on_while_it_is_off() {
    let bomb =
        "on_touch = function(c) c:switch('door', false, 0, 1); c:switch(c.thing, false, 0, 2) end";
    let door = "{name: door, rect: [100, 0, 16, 64], switch: on}";
    let zone = "{name: bomb, rect: [20, 0, 8, 8], character: thing, switch: on}";
    let (mut game, player) = open(&level(&[door], &[zone]), bomb);
    walk(&mut game, player, 1.0);
    run(&mut game, 20);
    let counts = |game: &Game| ["door", "bomb"].map(|name| boxes(game, name).len());
    assert_eq!(counts(&game), [0, 0]);
    run(&mut game, 60);
    assert_eq!(counts(&game), [1, 0]);
    run(&mut game, 60);
    assert_eq!(counts(&game), [1, 1]);
}

#[test]
fn a_failing_thing_stops_the_whole_tick_unless_that_is_tolerated() {
    let faulty = "on_tick = function(c) c.move_x = 1; if c.x > 110 then error('no') end end";
    let zone = "{name: runner, rect: [100, 0, 8, 8], character: thing}";
    let (mut game, player) = open(&level(&[&a_crate(-50.0, 90.0)], &[zone]), faulty);
    walk(&mut game, player, 1.0);
    run(&mut game, 4);
    let before = game.save();
    assert_mentions(&game.tick().unwrap_err().to_string(), &["thing.lua:1"]);
    assert_eq!(game.save(), before);
    game.tolerate_script_errors(true);
    run(&mut game, 10);
    assert_eq!(game.script_errors().len(), 1);
    assert_eq!(boxes(&game, "runner")[0].left, 108.0);
}

#[test]
fn a_reload_changes_walkers_in_mid_stride() {
    let stage = level(
        &[&a_crate(200.0, 0.0)],
        &["{name: enemy, rect: [100, 0, 12, 12], character: mine}"],
    );
    let with_speed = |stage: &str, speed: u32| {
        let walker = format!("extends: walker\nrun: {{speed: {speed}}}");
        files(stage, "", "").with_file("configs/characters/mine.yaml", walker)
    };
    let mut game = Game::open(with_speed(&stage, 30), "stage", 60).unwrap();
    run(&mut game, 60);
    let past = game.snapshot();
    // A new shape changes every id, and the crate is moved.
    let edited = stage
        .replace("shapes: [", "shapes: [{rect: [300, 0, 8, 8]}, ")
        .replace("[200,", "[220,");
    game.set_project(with_speed(&edited, 60)).unwrap();
    for _ in 0..2 {
        run(&mut game, 60);
        assert_near(boxes(&game, "enemy")[0].left, 10.0, 1e-9);
        assert_eq!(boxes(&game, "crate")[0].left, 220.0);
        game.restore(&past).unwrap();
    }
}

#[test]
fn a_tick_with_things_allocates_nothing() {
    let zones = [
        "{name: enemy, rect: [100, 0, 12, 12], character: walker}",
        "{name: shot, rect: [0, 0, 4, 4], character: shot, switch: off, count: 3}",
    ];
    let project = files(
        &level(&[&a_crate(40.0, 0.0), &a_crate(40.0, 60.0)], &zones),
        "",
        "",
    );
    let project = project.with_file("gunner.yaml", format!("{PLAIN}scripts: [shoot]"));
    let mut game = Game::open(project, "stage", 60).unwrap();
    let player = game.add("gunner.yaml").unwrap();
    let mut play = || {
        for tick in 0..1000 {
            let input = Input::default().stick(if tick % 200 < 100 { 1.0 } else { -0.5 }, 0.0);
            game.hold(player, input.attack(tick % 7 == 0)).unwrap();
            game.tick().unwrap();
        }
    };
    // Hooks are remembered for a while, and that takes room.
    (0..20).for_each(|_| play());
    assert_eq!(allocations_in(play), 0);
}

#[test]
fn mistakes_in_a_things_keys_have_their_lines() {
    for (keys, message) in [
        ("rect: [40, 0, 8, 8], character: crtae", "`crate`"),
        ("rect: [40, 0, 8, 8], character: [crate]", "a name, a path"),
        (
            "rect: [40, 0, 8, 8], character: {jump: {heigth: 3}}",
            "`height`",
        ),
        (
            "polygon: [[40, 0], [50, 0], [50, 9]], character: crate",
            "`polygon`",
        ),
        (
            "rect: [40, 0, 8, 8], character: crate, name: a, driven: true",
            "`driven`",
        ),
        (
            "rect: [40, 0, 8, 8], character: crate, count: 2",
            "`switch: off`",
        ),
        (
            "rect: [40, 0, 8, 8], character: crate, switch: off, count: 0",
            "from 1 to 1024",
        ),
        ("rect: [40, 0, 8, 8], loop: true", "needs a `path`"),
        ("rect: [40, -14, 8, 8], character: crate", "inside a solid"),
    ] {
        let project = files(&level(&[&format!("{{{keys}}}")], &[]), "", "");
        let error = Game::open(project, "stage", 60).unwrap_err();
        assert_mentions(&error.to_string(), &["stage.yaml:3", message]);
    }
}

#[test]
fn a_game_reads_a_things_pose_and_events() {
    let walker = "{name: enemy, rect: [-100, 0, 12, 12], character: walker}";
    let (mut game, _) = open(&level(&[&a_crate(40.0, 48.0)], &[walker]), "");
    assert!(game.moving_things().all(|thing| thing.appeared()));
    // It falls 48 px in 0.4 s.
    run(&mut game, 23);
    let landings = (0..3).map(|_| {
        run(&mut game, 1);
        game.moving_things()
            .filter(|thing| thing.events().contains("land"))
            .count()
    });
    assert_eq!(landings.sum::<usize>(), 1);
    run(&mut game, 34);
    let snapshot = game.snapshot();
    let things: Vec<_> = snapshot.moving_things().collect();
    let seen = things
        .iter()
        .map(|it| (it.character_name(), it.clip(), it.appeared()));
    assert_eq!(
        Vec::from_iter(seen),
        [("crate", "idle", false), ("walker", "run", false)]
    );
    assert_near(things[1].position()[0], -124.0, 1e-9);
    assert!(things[1].pose().right[0] < 0.0, "it faces left");
}

#[test]
fn an_absurd_count_of_bots_is_refused() {
    let stage = level(&[], &[]) + "bots:\n" + &"  - {bot: chaser}\n".repeat(1001);
    let error = Game::open(files(&stage, "", ""), "stage", 60).unwrap_err();
    assert_mentions(
        &error.to_string(),
        &["stage.yaml:1006", "at most 1000 bots"],
    );
}

#[test]
fn off_and_on_within_one_tick_starts_a_thing_afresh() {
    let own = "on_tick = function(c)
      if c.action_pressed then c:switch('enemy', false); c:switch('enemy', true) end
      if c.attack_pressed then c:switch(c:launch('shot', 0, 30, 60, 0), false) end
    end";
    let zones = [
        "{name: enemy, rect: [100, 0, 12, 12], character: walker, switch: on}",
        "{name: shot, rect: [0, 0, 4, 4], character: shot, switch: off}",
    ];
    let mut game = Game::open(files(&level(&[], &zones), "", own), "stage", 60).unwrap();
    let player = game.add("scripted").unwrap();
    run(&mut game, 60);
    game.hold(player, Input::default().action(true).attack(true))
        .unwrap();
    run(&mut game, 1);
    assert_eq!(boxes(&game, "enemy")[0].left, 100.0);
    assert_eq!(game.moving_things().count(), 1);
}
