//! Simple hooks run without entering Lua, and must do just what Lua does.
//! A loop that never turns keeps a hook in Lua.

use crate::support::{Dice, FLAT, Folder, Game, PLAIN, effort, files_in, repository};
use pronk::{Error, Project};

const IN_LUA: &str = " for _ = 1, 0 do end ";

/// Every state and event of a run with these scripts, and the error that ended it.
fn run(
    scripts: &[(String, String)],
    level: &str,
    seed: u64,
    ticks: u32,
) -> (Vec<(u64, Vec<String>)>, Option<Error>) {
    let project = scripts
        .iter()
        .fold(Project::embedded(), |project, (name, source)| {
            project.with_file(name, source)
        });
    let names: Vec<&String> = scripts.iter().map(|(name, _)| name).collect();
    let mut game = Game::load(project, &format!("{PLAIN}scripts: {names:?}"), level, 60).unwrap();
    let mut dice = Dice(seed);
    let mut rows = Vec::new();
    let mut input = Default::default();
    let outcome = (0..ticks).try_for_each(|_| {
        input = if dice.chance(0.15) {
            dice.input()
        } else {
            input
        };
        game.step(input)
            .map(|events| rows.push((game.state.hash(), events)))
    });
    (rows, outcome.err())
}

fn number(dice: &mut Dice, depth: u32) -> String {
    let plain = "a b a b s.n s.i p.whole p.part c.vx c.vy c.facing c.move_x 0 1 -3 200 70000 0.5 2.0 -0.0 9007199254740993";
    if depth == 0 || dice.chance(0.2) {
        let odd = [
            "nil",
            "'2'",
            "' .5'",
            "p.word",
            "true",
            "math.huge",
            "9007199254740992.0",
            "c",
            "c:probe(0, -9)",
        ];
        return if dice.chance(0.015) {
            dice.pick(&odd)
        } else {
            dice.pick(&plain.split(' ').collect::<Vec<_>>())
        }
        .into();
    }
    let one = number(dice, depth - 1);
    let other = number(dice, depth - 1);
    let test = condition(dice, depth - 1);
    match dice.below(10) {
        0..4 => format!(
            "({one} {} {other})",
            dice.pick(&["+", "-", "*", "+", "-", "*", "/"])
        ),
        4 => format!("(- {one})"),
        5 => format!("({test} and {one} or {other})"),
        6 => format!("math.{}({one}, {other})", dice.pick(&["min", "max"])),
        7 => format!(
            "{}({one}))",
            dice.pick(&["math.sqrt(math.abs", "(math.abs", "(c:countdown"])
        ),
        8 if dice.chance(0.1) => format!("({test} and math.min or math.max)({one}, {other})"),
        _ => format!("(c:probe(0, {}) or {other})", dice.pick(&["-20", "a"])),
    }
}

fn condition(dice: &mut Dice, depth: u32) -> String {
    match dice.below(if depth == 0 { 2 } else { 6 }) {
        0 => dice
            .pick(&[
                "c.grounded",
                "c.jump_held",
                "s.flag",
                "p.on",
                "nil",
                "f",
                "(p.word == 'yes')",
                "(f ~= nil)",
                "(p.word < 'yet')",
                "(p.word <= 'Z')",
                "(9007199254740993 > 9007199254740992.0)",
            ])
            .into(),
        1..4 => {
            let [one, other] = [(); 2].map(|()| number(dice, depth.saturating_sub(1)));
            format!(
                "({one} {} {other})",
                dice.pick(&["<", "<=", ">", ">=", "==", "~="])
            )
        }
        4 => format!("(not {})", condition(dice, depth - 1)),
        _ => format!(
            "({} {} {})",
            condition(dice, depth - 1),
            dice.pick(&["and", "or"]),
            condition(dice, depth - 1)
        ),
    }
}

fn statement(dice: &mut Dice, depth: u32) -> String {
    let value = number(dice, 2);
    let test = condition(dice, 2);
    match dice.below(if depth == 0 { 5 } else { 7 }) {
        0 | 1 => format!(
            "{} = {value};",
            dice.pick(&["a", "b", "s.n", "s.i", "c.vx", "c.vy"])
        ),
        2 => format!(
            "{};",
            dice.pick(&[
                "a, b = b, a",
                "c:jump()",
                "c:emit(p.word)",
                "a = c:random()",
                "f, a, b = c:probe(0, -999)"
            ])
        ),
        3 => format!("f = {test}; s.flag = f or false;"),
        4 => format!("if {test} then return end"),
        _ => format!(
            "if {test} then {} else {} end",
            statement(dice, depth - 1),
            statement(dice, depth - 1)
        ),
    }
}

#[test]
fn random_hooks_do_the_same_either_way() {
    let rounds = effort("PRONK_HOOKS", 600);
    let mut finished = 0;
    for seed in 0..rounds {
        let mut dice = Dice(seed << 32);
        let body: Vec<String> = (0..=dice.below(3))
            .map(|_| statement(&mut dice, 2))
            .collect();
        let source = |first: &str| {
            format!(
                "return {{ params = {{ whole = 3, part = '0.25 s', on = true, word = 'yes' }}, state = {{ n = 0.5, i = 1, flag = false }},
                on_tick = function(c, s, p) {first} local a, b, f = 2, c.y\n{}\ns.n, s.i = a, b end }}",
                body.join("\n")
            )
        };
        let [direct, in_lua] =
            ["", IN_LUA].map(|first| run(&[("move.lua".into(), source(first))], FLAT, seed, 25));
        assert_eq!(direct, in_lua, "{}", source(""));
        finished += u64::from(direct.1.is_none());
    }
    assert!(
        finished > rounds / 2 && finished < rounds,
        "{finished} of {rounds} ran to the end, which leaves one side hardly tested"
    );
}

/// The script with a loop at the start of every function, however its arguments and lines are
/// written.
fn kept_in_lua(source: &str) -> String {
    let mut changed = String::new();
    for line in source.lines() {
        let mut code = line.split("--").next().unwrap();
        while let Some(start) = code.find("function") {
            let end = start
                + code[start..]
                    .find(')')
                    .expect("a function's arguments are on one line");
            changed += &code[..=end];
            changed += IN_LUA;
            code = &code[end + 1..];
        }
        changed += code;
        changed += "\n";
    }
    assert!(
        changed.contains(IN_LUA),
        "this script would be compared with itself:\n{source}"
    );
    changed
}

#[test]
fn every_function_is_kept_in_lua_whatever_its_line_endings() {
    let source = "-- A function (of sorts).\r\nlocal function one(c) end\r\nreturn { on_jump = function (c, s, p, by)\r\nend }";
    assert_eq!(kept_in_lua(source).matches(IN_LUA).count(), 2);
}

#[test]
fn the_shipped_scripts_do_the_same_either_way() {
    let level = std::fs::read_to_string(repository().join("configs/levels/gym.yaml")).unwrap();
    for (seed, path) in (0..)
        .zip(files_in("scripts", "lua"))
        .filter(|(_, path)| !path.ends_with("pronk.d.lua"))
    {
        let source = std::fs::read_to_string(&path).unwrap();
        let in_lua = kept_in_lua(&source);
        let [direct, in_lua] =
            [source, in_lua].map(|source| run(&[("move.lua".into(), source)], &level, seed, 1500));
        assert_eq!((&direct, &direct.1), (&in_lua, &None), "{}", path.display());
    }
}

#[test]
fn check_says_what_keeps_a_hook_in_lua_and_on_which_line() {
    let folder = Folder::empty();
    for (code, construct) in [
        ("for _ = 1, 2 do\nend", "a `for` loop"),
        ("while c.grounded do\nc.vx = 1\nend", "a loop"),
        ("local list = {}", "a table"),
        ("c.vx = c.x % 2", "the operator `%`"),
        ("c:emit('a' .. c.x)", "the operator `..`"),
        ("c.vx = math.sin(c.x)", "`math.sin`"),
        ("print(c.x)", "the global `print`"),
        ("c.vx = limit", "the outer local `limit`"),
        ("c.vx = p.speeds[1]", "the list `p.speeds`"),
        ("local me = c", "`c`, `s` or `p` as a plain value"),
    ] {
        let source = format!(
            "local limit = 3\nreturn {{ params = {{ speeds = {{ 1 }} }},\n\
             on_tick = function(c, s, p)\nc.vy = math.abs(c.vy)\n{code}\nend,\n\
             on_land = function(c) c.vx = 0 end }}"
        );
        let last_line = source.lines().count();
        folder.write("move.lua", source);
        let (out, _) = folder.run("check --hooks move.lua", 0);
        let wanted = format!(
            "ok: move.lua (script)\n  slow: on_tick has {construct} (move.lua:5)\n  fast: on_land (move.lua:{last_line})\n"
        );
        assert_eq!(out, wanted);
    }

    folder.write("mover.yaml", format!("{PLAIN}scripts: [move.lua]"));
    let (out, _) = folder.run("check --hooks mover.yaml", 0);
    assert!(out.contains("slow: on_tick"), "{out}");
    let (out, _) = folder.run("check mover.yaml move.lua", 0);
    assert_eq!(out, "ok: mover.yaml (character)\nok: move.lua (script)\n");
}
