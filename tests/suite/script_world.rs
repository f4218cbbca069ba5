//! What scripts can ask of a level and do to it.
//! A plain character is 12 x 16, and runs 2 px a tick.

use crate::counting::allocations_in;
use crate::script_state::{assert_refused, reload, value, with_scripts};
use crate::support::{FLAT, Game, assert_mentions};
use pronk::{Input, ScriptValue, State};

const DOOR: &str = "  - {name: door, rect: [100, 0, 16, 200], switch: on}\n";

fn game(source: &str, level: &str) -> Game {
    with_scripts(&[("mine", source)], level).unwrap_or_else(|error| panic!("{error}"))
}

/// Returns each event with its tick.
#[track_caller]
fn hold(game: &mut Game, ticks: u32, input: Input) -> Vec<(u64, String)> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        let names = game.step(input).unwrap_or_else(|error| panic!("{error}"));
        events.extend(names.into_iter().map(|name| (game.tick, name)));
    }
    events
}

fn right() -> Input {
    Input::default().stick(1.0, 0.0)
}

/// Runs Lua with its own `assert`s in the first tick, and gives the game after it.
#[track_caller]
fn check(level: &str, body: &str) -> Game {
    let source = format!(
        "return {{ state = {{ done = false }}, on_tick = function(c, s) if s.done then return end\n{body}\ns.done = true end }}"
    );
    let mut game = game(&source, level);
    hold(&mut game, 1, Input::default());
    game
}

#[test]
fn a_thing_has_its_fields_and_props() {
    let level = format!(
        "{FLAT}  - {{name: lift, rect: [30, 40, 20, 10], one_way: true, path: [[0, 0], [0, 600]], speed: 60,
               props: {{load: 2 tiles, count: 3, label: up, safe: true, stops: [1, b]}}}}"
    );
    check(
        &level,
        "local lift = c:nearest('lift')
         assert(lift.name == 'lift' and lift.kind == 'one_way' and lift.on == true)
         assert(lift.left == 30 and lift.right == 50 and lift.bottom == 40 and lift.top == 50)
         assert(lift.x == 40 and lift.y == 45 and lift.vx == 0 and math.abs(lift.vy - 60) < 1e-9)
         assert(lift.load == 32 and math.type(lift.count) == 'integer' and lift.label == 'up' and lift.safe)
         assert(lift.other == nil and lift[1] == nil)
         lift.stops[1] = 9
         assert(#lift.stops == 2 and lift.stops[1] == 1 and lift.stops[2] == 'b')
         assert(lift == c:nearest('lift') and lift ~= c.ground and getmetatable(lift) == nil)
         assert(tostring(lift) == 'lift (one_way)' and ('%s'):format(c.ground) == '(solid)')",
    );
}

#[test]
fn the_ground_is_the_thing_underfoot_and_false_in_the_air() {
    let level = "legend:\n  I: {kind: solid, name: ice}\nmap: |\n  .P......\n  ####IIII\n";
    let source = "return { state = { on = 'rock' }, on_tick = function(c, s)
      s.on = not c.ground and 'air' or c.ground.name == 'ice' and 'ice' or 'rock' end }";
    let mut game = game(source, level);
    hold(&mut game, 10, right());
    assert_eq!(value(&game, "mine.on"), ScriptValue::Text("rock"));
    hold(&mut game, 20, right());
    assert_eq!(value(&game, "mine.on"), ScriptValue::Text("ice"));
    hold(&mut game, 2, right().jump(true));
    assert_eq!(value(&game, "mine.on"), ScriptValue::Text("air"));
}

#[test]
fn each_thing_is_touched_once() {
    let level = format!(
        "{FLAT}{DOOR}zones: [{{name: coin, rect: [21, 0, 8, 8]}}, {{name: coin, rect: [29, 0, 8, 8]}}]"
    );
    let source = "return { on_touch = function(c, s, p, thing) c:emit(('%s %d'):format(thing.name, thing.left)) end }";
    let mut events = hold(&mut game(source, &level), 90, right());
    events.retain(|(_, name)| name != "wall");
    // The box's side is at 6 + 2 x the tick.
    assert_eq!(
        events[..2],
        [(8, "coin 21".to_owned()), (12, "coin 29".to_owned())]
    );
    assert!(
        matches!(&events[2..], [(47 | 48, name)] if name == "door 100"),
        "{events:?}"
    );
}

#[test]
fn zones_are_found_by_name_by_kind_and_by_distance() {
    let level = format!(
        "{FLAT}zones:
          - {{name: hook, rect: [26, 44, 8, 8]}}
          - {{name: hook, rect: [-304, 4, 8, 8]}}
          - {{name: hook, rect: [0, 0, 8, 8], switch: off}}
          - {{name: saw, kind: hazard, rect: [60, 0, 8, 8]}}
          - {{name: exit, kind: goal, rect: [90, 0, 8, 8]}}"
    );
    check(
        &level,
        "assert(c:nearest('hook').x == 30 and c:nearest('hook', 50) and not c:nearest('hook', 49.9))
         assert(c:nearest('hook', math.huge) and c:nearest('nothing') == false)
         assert(c:zone('hook') == false and c:zone('hook', 30, 40) == c:nearest('hook'))
         assert(c:zone('hazard', 60, 0).name == 'saw' and c:zone('goal', 90, 0).name == 'exit')
         assert(c:nearest('hazard').name == 'saw' and c:nearest('goal').name == 'exit' and not c:nearest('trigger'))
         assert(not c:zone('hazard', 90, 0) and not c:zone('trigger', 30, 40))",
    );
}

#[test]
fn rays_and_probes_give_the_thing_that_they_meet() {
    check(
        &format!("{FLAT}{DOOR}"),
        "local distance, nx, ny, thing = c:ray(500, 0)
         assert(distance == 100 and nx == -1 and ny == 0 and thing.name == 'door')
         distance, nx, ny, thing = c:probe(500, 0)
         assert(distance == 94 and nx == -1 and thing.name == 'door')
         distance, nx, ny, thing = c:ray(0, -50, 20, 2)
         assert(distance == 10 and ny == 1 and thing == c.ground)
         assert(c:ray(99, 0) == false and c:ray(0, 0) == false)
         assert(c:ray(-20, 0, 100, 0) == false, 'away from the surface that it starts on')
         distance, nx, ny, thing = c:ray(1, 0, 108, 0)
         assert(distance == 0 and thing.name == 'door')
         assert(select(4, c:probe(1, 0, 108, 4)).name == 'door')
         c:switch('door', false)
         assert(c:ray(500, 0) == false and c:probe(500, 0) == false)",
    );
}

#[test]
fn a_key_opens_a_door_without_allocating() {
    let level = format!(
        "{FLAT}{DOOR}zones: [{{name: key, rect: [-60, 0, 8, 8], switch: on, props: {{opens: door}}}}]"
    );
    let source = "return { state = { last = false, mode = 'shut' },
      on_tick = function(c, s) s.last = c:nearest('key') or c.ground; c:claim(); c:ray(50, 0) end,
      on_touch = function(c, s, p, thing)
        if thing.opens then c:switch(thing, false); c:switch(thing.opens, false); s.mode = 'open' end
      end }";
    let mut game = game(source, &level);
    hold(&mut game, 90, right());
    assert_eq!(game.state.position()[0], 94.0);
    let mut run = || {
        let mut state = game.state;
        for tick in 0..200 {
            let input = Input::default().stick(if tick < 77 { -1.0 } else { 1.0 }, 0.0);
            game.vm
                .tick(&game.character, game.level.at(tick), &mut state, input)
                .unwrap();
        }
        assert_eq!(state.position()[0], 186.0);
    };
    run();
    assert_eq!(allocations_in(run), 0);
}

#[test]
fn a_timed_switch_waits_lasts_and_is_not_started_again() {
    let source = "return { state = { door = false, on = true }, on_tick = function(c, s)
      s.door = s.door or c:nearest('door')
      if s.door.on ~= s.on then s.on = s.door.on; c:emit(s.on and 'on' or 'off') end
      if c.action_held and c:switch(s.door, false, 0.5, 1) then c:emit('took') end end }";
    let mut game = game(source, &format!("{FLAT}{DOOR}"));
    let mut events = hold(&mut game, 60, Input::default().action(true));
    events.extend(hold(&mut game, 60, Input::default()));
    let wanted = [(1, "took"), (31, "off"), (91, "on")];
    assert_eq!(events, wanted.map(|(tick, name)| (tick, name.to_owned())));
}

#[test]
fn a_script_can_ask_what_can_be_switched() {
    check(
        &format!("{FLAT}{DOOR}"),
        "assert(c:can_switch('door') and c:can_switch(c:nearest('door')))
         assert(not c:can_switch(c.ground) and not c:can_switch('gate'))
         assert(c:switch('gate', false) == false)",
    );
}

#[test]
fn a_teleport_needs_room_and_keeps_the_velocity() {
    let game = check(
        &format!("{FLAT}{DOOR}"),
        "c.vx = 60
         assert(c:place(108, 0) == false and c:place(1e9, 0) == false and c.x == 0)
         assert(c:place(200, 0) == true)",
    );
    assert_eq!(game.state.position(), [201.0, 0.0]);
}

#[test]
fn dying_ends_the_tick_at_the_checkpoint() {
    let source = "return { on_tick = function(c)
      if c.action_pressed then c:checkpoint() end
      if c.grab_pressed then c:checkpoint(-40, 0) end
      if c.special_pressed then c:die() end end }";
    let mut game = game(source, FLAT);
    hold(&mut game, 10, right());
    hold(&mut game, 10, right().action(true));
    assert_eq!(game.step(right().special(true)).unwrap(), ["die"]);
    assert_eq!(game.state.position(), [20.0, 0.0]);
    hold(&mut game, 1, right().grab(true));
    hold(&mut game, 1, right().special(true));
    assert_eq!(game.state.position(), [-40.0, 0.0]);
}

#[test]
fn upside_down_moves_are_in_the_characters_frame_and_things_in_the_levels() {
    let level = format!(
        "{FLAT}  - {{name: roof, rect: [-50, 100, 100, 16]}}\nzones: [{{name: mark, rect: [-4, 50, 8, 8]}}]"
    );
    let mut game = check(
        &level,
        "assert(c.up == 1)
         c.up = -1
         c.up = -1
         assert(c.up == -1 and c.y == 0 and not c.grounded)
         local distance, _, ny, thing = c:ray(0, -200)
         assert(distance == 92 and ny == 1 and thing.name == 'roof' and thing.bottom == 100)
         assert(c:probe(0, -200) == 84 and c:zone('mark', 0, -45).y == 54 and not c:zone('mark', 0, 45))",
    );
    hold(&mut game, 60, Input::default());
    assert_eq!(game.state.position(), [0.0, 84.0]);
    assert!(game.state.grounded());
}

#[test]
fn top_is_the_upper_edge_of_a_crouched_box_either_way_up() {
    let level = format!("{FLAT}  - {{rect: [-50, 100, 100, 16]}}");
    for (up, top) in [(1, 6.0), (-1, 100.0)] {
        let source = format!(
            "return {{ state = {{ y = 0, top = 0 }}, on_tick = function(c, s)
               c.up, c.height, s.y, s.top = {up}, 6, c.y, c.top end }}"
        );
        let mut game = game(&source, &level);
        hold(&mut game, 60, Input::default());
        assert_eq!(value(&game, "mine.top"), ScriptValue::Number(top));
        assert_eq!(value(&game, "mine.y"), ScriptValue::Number(top - 6.0));
    }
}

#[test]
fn a_thing_in_state_is_saved_and_follows_a_reload() {
    let source = "return { state = { target = false, x = 0 },
      on_spawn = function(c, s) s.target = c:nearest('hook') end,
      on_tick = function(c, s) s.x = s.target and s.target.x or -1 end }";
    let hook = |x: u32| format!("{{name: hook, rect: [{x}, 50, 8, 8]}}");
    let old = game(source, &format!("{FLAT}zones: [{}]", hook(10)));
    let saved = serde_json::to_string(&old.state).unwrap();
    assert_eq!(serde_json::from_str::<State>(&saved).unwrap(), old.state);

    let mut moved = reload(
        &old,
        game(source, &format!("{FLAT}{DOOR}zones: [{}]", hook(20))),
    );
    hold(&mut moved, 1, Input::default());
    assert_eq!(value(&moved, "mine.x"), ScriptValue::Number(24.0));

    let gone = reload(&old, game(source, FLAT));
    assert_eq!(value(&gone, "mine.target"), ScriptValue::Boolean(false));

    // Without `adopt`, the thing's index is past the end of this level's.
    let mut foreign = game(source, FLAT);
    foreign.state = moved.state;
    hold(&mut foreign, 1, Input::default());
    assert_eq!(value(&foreign, "mine.x"), ScriptValue::Number(-1.0));
}

#[test]
fn mistakes_name_their_cause() {
    let gates = "  - {name: gate, rect: [200, 0, 8, 8], switch: on}\n  - {name: gate, rect: [300, 0, 8, 8]}\n";
    assert_refused(
        &format!("{FLAT}{DOOR}{gates}"),
        &[
            (
                "c:switch('door', false) c:switch('gate', false)",
                "a thing called `gate` has no `switch`",
            ),
            ("c:switch(c.ground, false)", "this thing has no `switch`"),
            (
                "c:switch('door')",
                "argument 2 of `c:switch` must be true or false",
            ),
            ("c:switch('door', 'off')", "true or false"),
            ("c:switch(c:zone('none'), false)", "a thing, or a name"),
            ("c:switch('door', false, -1)", "0 or more"),
            (
                "c:switch('door', false, '1 s')",
                "only `params` can have units",
            ),
            ("c:switch('door', false, 0, 0)", "above 0"),
            ("c:switch('door', false, 0, 1, 2)", "no argument 5"),
            ("c:zone(c.ground)", "not a thing"),
            ("c:nearest('door', -1)", "0 or more"),
            ("c:nearest('door', 10, 20)", "c:nearest(name[, range])"),
            ("c:ray(1)", "argument 2 of `c:ray`"),
            ("c:place(0 / 0, 0)", "finite"),
            ("c:die('now')", "no argument 1"),
            ("c:checkpoint(5)", "argument 2 of `c:checkpoint`"),
            (
                "c:checkpoint(c.ground.spawn_x, c.ground.spawn_y)",
                "not nil",
            ),
            ("c.up = 0", "1 or -1"),
            ("c.ground = false", "can only be read"),
            ("c.ground.on = false", "c:switch"),
            ("s.count = c.ground", "doesn't start as false"),
            ("s.count = c:zone('none').x", "finds nothing"),
            ("for i = 1, 300 do c:ray(1, 0) end", "more than 256 calls"),
        ],
    );
}

/// Three coins, from left to right, with these switches.
fn coins(switches: [&str; 3]) -> String {
    let mut level = format!("{FLAT}zones:\n");
    for (x, switch) in [100, 200, 300].iter().zip(switches) {
        level += &format!("  - {{name: coin, rect: [{x}, 0, 8, 8], switch: {switch}}}\n");
    }
    level
}

/// `action` hides all coins for half a second, `grab` takes the first for good, and `special` dies.
const HIDER: &str = "return { keep = { first = false }, on_tick = function(c, s)
  s.first = s.first or c:nearest('coin')
  if c.action_pressed then assert(c:switch('coin', false, 0.1, 0.5)) end
  if c.grab_pressed then c:switch(s.first, false) end
  if c.special_pressed then c:die() end end }";

fn switched(game: &Game) -> usize {
    game.state.switched(&game.level).len()
}

#[test]
fn a_timed_change_of_a_name_takes_back_only_what_it_changed() {
    let idle = Input::default();
    // The first coin is taken before the change, while it waits, or while it lasts.
    for taken_at in [1, 4, 15] {
        for dies in [false, true] {
            let mut game = game(HIDER, &coins(["on", "off", "on"]));
            for tick in 1..=20 {
                hold(&mut game, 1, idle.action(tick == 2).grab(tick == taken_at));
            }
            assert_eq!(switched(&game), 2);
            hold(&mut game, if dies { 1 } else { 30 }, idle.special(dies));
            assert_eq!(switched(&game), 1, "taken at {taken_at}, dies: {dies}");
        }
    }
}

#[test]
fn a_timed_change_of_a_name_outlives_an_edit_to_one_of_its_things() {
    for edited in [["off", "on", "on"], ["on", "off", "on"]] {
        let mut old = game(HIDER, &coins(["on"; 3]));
        hold(&mut old, 10, Input::default().action(true));
        let mut new = reload(&old, game(HIDER, &coins(edited)));
        assert_eq!(switched(&new), 2);
        hold(&mut new, 30, Input::default());
        assert_eq!(switched(&new), 0, "{edited:?}");
    }
}

#[test]
fn habits_from_elsewhere_are_told_the_way_here() {
    assert_refused(
        &format!("{FLAT}{DOOR}"),
        &[
            ("c:kill()", "`die`"),
            ("c:teleport(1, 2)", "`place`"),
            ("c:raycast(1, 2)", "`ray`"),
            ("c:nearest('door'):switch(false)", "c:switch(thing, on)"),
            ("print(c.ground.props.grip)", "its fields"),
            ("print(c:nearest('door').name.x)", "only a string"),
        ],
    );
    for (entry, words) in [
        (
            "on_touch = function(c, thing) end",
            "function(c, s, p, thing)",
        ),
        ("on_touch = function(c, s, other) end", "params"),
        ("on_interrupt = function(c, s, by) end", "fourth"),
        ("on_death = function(c) end", "`on_spawn`"),
        ("on_collide = function(c) end", "`on_touch`"),
    ] {
        let source = format!("return {{\n{entry} }}");
        let error = with_scripts(&[("bad", &source)], FLAT).err().expect(entry);
        assert_mentions(&error.to_string(), &["bad.lua:2", words]);
    }
}
