//! The hooks, fields and calls do what the manual says, and the editor's definitions list them all.

use crate::support::{FLAT, Game, PLAIN, assert_near, repository};
use pronk::{Input, Project};
use std::collections::BTreeSet;

fn game(source: &str, level: &str) -> Game {
    Game::load(
        Project::embedded().with_file("move.lua", source),
        &format!("{PLAIN}scripts: [move.lua]"),
        level,
        60,
    )
    .unwrap()
}

fn value(game: &Game, name: &str) -> f64 {
    game.state
        .script_value(&game.character, "move", name)
        .unwrap()
}

#[test]
fn hooks_come_in_the_order_of_what_happened() {
    let hooks = [
        "jump",
        "leave_ground",
        "apex",
        "land",
        "wall",
        "ceiling",
        "enter",
        "exit",
    ];
    let source: String = hooks
        .iter()
        .map(|hook| format!("on_{hook} = function(c) c:emit('on_{hook}') end,\n"))
        .collect();
    let level = format!(
        "{FLAT}  - {{rect: [-99, 40, 200, 8]}}\n  - {{rect: [90, 0, 8, 40]}}\nzones: [{{name: mud, rect: [60, 0, 4, 4]}}]"
    );
    let mut game = game(&format!("return {{ {source} }}"), &level);
    let events = (0..60).flat_map(|_| {
        game.step(Input::default().stick(1.0, 0.0).jump(true))
            .unwrap()
    });
    let called: Vec<String> = events.filter(|name| name.starts_with("on_")).collect();
    assert_eq!(
        called,
        [
            "on_jump",
            "on_leave_ground",
            "on_ceiling",
            "on_apex",
            "on_land",
            "on_enter",
            "on_exit",
            "on_wall"
        ]
    );
}

#[test]
fn a_game_and_its_scripts_send_each_other_events() {
    let mut game = game(
        "return { on_event = function(c, s, p, name, value) if name == 'blast' then c:jump(value) c:emit('ouch', 2) end end }",
        FLAT,
    );
    game.state.send("blast", 12.0).unwrap();
    let events = game
        .vm
        .tick(
            &game.character,
            game.level.at(0),
            &mut game.state,
            Input::default(),
        )
        .unwrap();
    assert_eq!(
        events
            .iter()
            .map(|event| (event.name, event.value))
            .collect::<Vec<_>>(),
        [("jump", None), ("ouch", Some(2.0))]
    );
    // sqrt(2 x 600 x 12), less a tick of gravity.
    assert_near(game.state.velocity()[1], 110.0, 1e-9);
    assert!(game.state.send("land", 0.0).is_err() && game.state.send("blast", f64::NAN).is_err());
}

#[test]
fn a_probe_looks_and_a_move_stops_at_the_wall() {
    let source = "return { state = { gap = 0, normal = 0, whole = true }, on_tick = function(c, s)
        s.gap, s.normal = c:probe(100, 0)
        s.whole = c:move(100, 0)
    end }";
    let mut game = game(source, &format!("{FLAT}  - {{rect: [36, 0, 1, 40]}}"));
    game.step(Input::default()).unwrap();
    assert_eq!(
        [
            value(&game, "gap"),
            value(&game, "normal"),
            value(&game, "whole"),
            game.state.position()[0]
        ],
        [30.0, -1.0, 0.0, 30.0]
    );
}

#[test]
fn a_push_off_a_slope_adds_just_its_velocity() {
    let slope = "spawn: [0, 6]\nshapes: [{polygon: [[-99, -99], [99, 99], [99, -99]]}]";
    let mut game = game(
        "return { on_tick = function(c) c.air_control = 0 c:push(-100, 200) end }",
        slope,
    );
    game.step(Input::default()).unwrap();
    assert_eq!(game.state.velocity(), [-100.0, 190.0]);
}

#[test]
fn zones_take_their_place_among_a_ticks_events() {
    let level =
        format!("{FLAT}  - {{rect: [90, 0, 8, 40]}}\nzones: [{{kind: goal, rect: [40, 0, 4, 4]}}]");
    let mut game = game("return { on_tick = function(c) c.vx = 9000 end }", &level);
    assert_eq!(game.step(Input::default()).unwrap(), ["goal", "wall"]);
}

#[test]
fn a_script_can_veto_and_steer() {
    let mut game = game(
        "return { on_tick = function(c) c.jump_pressed, c.move_x, c.run_speed = false, -1, 30 end }",
        FLAT,
    );
    assert!(
        game.step(Input::default().stick(1.0, 0.0).jump(true))
            .unwrap()
            .is_empty()
    );
    assert_eq!(
        (game.state.velocity(), game.state.facing()),
        ([-30.0, 0.0], -1.0)
    );
}

#[test]
fn parameters_arrive_in_px_and_seconds() {
    let source = "return { params = { reach = '1 tile', times = { '1 s' }, on = false, word = 'a' }, state = { sum = 0 },
        on_spawn = function(c, s, p) s.sum = p.reach + p.times[2] + (p.on and #p.word or 0) end }";
    let character = format!(
        "{PLAIN}scripts: [{{move.lua: {{reach: 3 tiles, times: [1, 30 frames], on: yes, word: four}}}}]"
    );
    let game = Game::load(
        Project::embedded().with_file("move.lua", source),
        &character,
        &format!("tile: 10\n{FLAT}"),
        60,
    )
    .unwrap();
    assert_eq!(value(&game, "sum"), 34.5);
}

#[test]
fn the_definitions_and_the_manual_list_what_the_bindings_have() {
    let read = |path: &str| std::fs::read_to_string(repository().join(path)).unwrap();
    let bindings = read("src/script/api.rs");
    let definitions = read("scripts/pronk.d.lua");
    let manual = read("docs/scripting.md");
    let bound: BTreeSet<&str> = bindings
        .split(" = \"")
        .skip(1)
        .filter_map(|rest| rest.split('"').next())
        .collect();
    let declared = definitions.lines().filter_map(|line| {
        line.strip_prefix("---@field ")
            .or(line.strip_prefix("function Character:"))
    });
    let mut declared: BTreeSet<&str> = declared
        .filter_map(|rest| rest.split([' ', '?', '(']).next())
        .collect();
    assert!(declared.remove("params") && declared.remove("state") && declared.remove("keep"));
    assert!(declared.remove("[string]"), "a thing's props");
    assert_eq!(declared, bound);
    for name in bound {
        assert!(
            ["`", "`c:"]
                .iter()
                .any(|start| manual.contains(&format!("{start}{name}"))),
            "the manual lacks `{name}`"
        );
    }
}
