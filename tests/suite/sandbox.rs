//! A script's mistakes get their line and a suggestion, and no script can hang, escape or hide
//! state.

use crate::support::{FLAT, Folder, Game, PLAIN, assert_mentions};
use pronk::{Error, Input, Project};

/// `top` is line 1 of the script, and `body` is line 3.
fn fault(top: &str, body: &str) -> Error {
    let source = format!(
        "{top}\nreturn {{ params = {{ power = 1 }}, state = {{ fuel = 0 }}, on_tick = function(c, s, p)\n{body}\nend }}"
    );
    let game = Game::load(
        Project::embedded().with_file("bad.lua", source),
        &format!("{PLAIN}scripts: [bad.lua]"),
        FLAT,
        60,
    );
    game.and_then(|mut game| {
        let before = game.state;
        game.step(Input::default().stick(1.0, 0.0))
            .inspect_err(|_| assert_eq!(game.state, before, "{body}"))
    })
    .expect_err(body)
}

#[track_caller]
fn check(cases: &[(&str, &str, &str)]) {
    for (top, body, words) in cases {
        assert_mentions(
            &fault(top, body).to_string(),
            &["bad.lua:3", "help:", words],
        );
    }
}

#[test]
fn slips_are_named() {
    check(&[
        ("", "c.vyy = 1", "did you mean `vy`"),
        ("", "s.fuel = 5; s.feul = 1", "did you mean `fuel`"),
        ("", "local x = p.powr", "did you mean `power`"),
        ("", "local x = mth.pi", "did you mean `math`"),
        ("", "c.x = 4", "c:move"),
        ("", "c.jump(4)", "colon"),
        ("", "c.vy = 0 / 0", "finite"),
        ("", "c.vy = '3 tiles'", "only `params` can have units"),
        ("", "s.fuel = {}", "number or a boolean"),
        ("", "s.fuel += 1", "no `+=`"),
        ("", "c:emit('land')", "built-in"),
        ("", "c:push(1)", "argument 2"),
    ]);
}

#[test]
fn runaways_are_stopped() {
    check(&[
        ("", "while true do end", "too long"),
        ("", "::again:: goto again", "too long"),
        ("", "repeat until false", "too long"),
        ("", "local pronk_pace = type while true do end", "too long"),
        (
            "",
            "local function on(f) return f(f) end on(on)",
            "too long",
        ),
        (
            "",
            "local function two(n) return n > 0 and two(n - 1) == two(n - 1) end two(99)",
            "too long",
        ),
        (
            "",
            "local function down() return 1 + down() end down()",
            "never ends",
        ),
        (
            "",
            "local t = {} for i = 1, 1e9 do t[i] = {} end",
            "never ends",
        ),
        (
            "",
            "local text = 'x' while true do text = text .. text end",
            "memory",
        ),
        ("", "local text = ('x'):rep(1e9)", "too long a string"),
        ("", "table.move({}, 1, 1e15, 2)", "too long"),
        (
            "",
            "local function spin() while true do end end local a <close> = setmetatable({}, { __close = spin }) spin()",
            "too long",
        ),
        ("", "for i = 1, 1000 do c:probe(1e6, 1e6) end", "c:probe"),
        ("", "for i = 1, 1000 do c:emit('again') end", "events"),
    ]);
    assert_mentions(
        &fault("while true do end", "").to_string(),
        &["bad.lua:1", "too long"],
    );
}

/// Lua's own order of keys differs from one machine to the next.
#[test]
fn a_runaway_that_calls_next_stops_at_the_same_turn_in_every_run() {
    let folder = Folder::with(&format!("{PLAIN}scripts: [walk.lua]"), FLAT);
    folder.write(
        "walk.lua",
        "local t = { a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, h = 1, [0.5] = 1, [true] = 1 }
         return { on_tick = function() while true do print(next(t, 'b')) end end }",
    );
    let run = || folder.run("sim -c actor.yaml -l stage.yaml --input 1", 2).1;
    let first = run();
    assert!(first.matches("c\t1").count() > 100, "{first}");
    for _ in 0..4 {
        assert!(run() == first);
    }
}

#[test]
fn what_is_left_out_says_why() {
    check(&[
        ("", "io.open('x')", "files"),
        ("", "os.clock()", "clock"),
        ("", "pcall(print)", "runaway"),
        ("", "dofile('x')", "use `require"),
        ("", "coroutine.wrap(print)", "rewound"),
        ("", "math.random()", "c:random"),
        ("", "local found = ('a'):match('a*')", "pattern"),
        ("", "setmetatable({}, { __gc = print })", "budget"),
        (
            "",
            "local weak = {} setmetatable({}, weak) weak.__mode = 'k'",
            "budget",
        ),
    ]);
}

#[test]
fn state_outside_s_is_refused_with_the_way_to_declare_it() {
    check(&[
        (
            "local count = 0",
            "count = count + 1",
            "state = { count = 0 }",
        ),
        ("", "count = 1", "state = { count = 0 }"),
        (
            "local memory = { count = 0 }",
            "memory.count = 1",
            "state = { count = 0 }",
        ),
        ("local list = {}", "table.insert(list, 1)", "constant"),
        (
            "local a = setmetatable({}, {})",
            "getmetatable(a).count = 1",
            "state = { count = 0 }",
        ),
        (
            "local a = {}",
            "getmetatable(setmetatable({}, a)).count = 1",
            "state = { count = 0 }",
        ),
        ("local a = {}", "setmetatable(a, {})", "constant"),
        ("", "p.power = 2", "state = { power = 0 }"),
        ("", "math.count = 2", "state = { count = 0 }"),
    ]);
}

#[test]
fn long_names_are_not_taken_for_a_lack_of_memory() {
    check(&[
        (
            "",
            "local x = p[('x'):rep(4096)]",
            "not in this script's params",
        ),
        ("local kept = {}", "kept[('x'):rep(4096)] = 1", "constant"),
    ]);
}

#[test]
fn an_event_that_fails_is_dropped_and_the_others_wait() {
    let source = "return { state = { sum = 0 }, on_event = function(c, s, p, name, value)
               s.sum = s.sum + 1 / value c:emit('sum', s.sum) if s.sum == 0.75 then c:jump() end end }";
    let project = Project::embedded().with_file("bad.lua", source);
    let mut game = Game::load(project, &format!("{PLAIN}scripts: [bad.lua]"), FLAT, 60).unwrap();
    let mut wanted = game.state;
    for value in [2.0, 0.0, 4.0] {
        game.state.send("part", value).unwrap();
    }
    for value in [2.0, 4.0] {
        wanted.send("part", value).unwrap();
    }
    assert_eq!(game.step(Input::default()).unwrap_err().line(), Some(2));
    assert_eq!(game.state, wanted);
    assert!(
        game.step(Input::default())
            .unwrap()
            .contains(&"jump".to_owned())
    );
}

#[test]
fn a_script_prints_once_whatever_a_hook_after_it_does() {
    let folder = Folder::with(&format!("{PLAIN}scripts: [first.lua, second.lua]"), FLAT);
    folder.write(
        "first.lua",
        "return { on_tick = function() print('said') end }",
    );
    for (body, status) in [
        ("c.vx = '2' + 1", 0),
        ("c.jump_held = 'a' < 'b'", 0),
        ("c.vx = c.grounded + 1", 2),
    ] {
        folder.write(
            "second.lua",
            format!("return {{ on_tick = function(c) {body} end }}"),
        );
        let (_, printed) = folder.run("sim -c actor.yaml -l stage.yaml --input 1", status);
        assert_eq!(printed.matches("said").count(), 1, "{body}");
    }
}

#[test]
fn a_vm_goes_on_after_a_runaway_and_stops_the_next() {
    let source = "return { on_tick = function(c) while c.action_held do end end }";
    let mut game = Game::load(
        Project::embedded().with_file("bad.lua", source),
        &format!("{PLAIN}scripts: [bad.lua]"),
        FLAT,
        60,
    )
    .unwrap();
    for _ in 0..200 {
        assert_eq!(
            game.step(Input::default().action(true)).unwrap_err().line(),
            Some(1)
        );
    }
    assert_eq!(game.step(Input::default().jump(true)).unwrap(), ["jump"]);
}
