//! A call that goes as an earlier one did skips Lua, and must do just what Lua does.

use crate::counting::allocations_in;
use crate::support::{Dice, FLAT, Folder, Game, PLAIN, assert_mentions, effort, project, shipped};
use pronk::{Input, Project, Vm};

const STAGE: &str = "spawn: [0, 0]
shapes: [{name: floor, rect: [-20000, -16, 40000, 16], props: {grip: 2, list: [1, two, 3.5]}}]
zones: [{name: pool, rect: [8, 0, 16, 16], switch: on}]";

fn with_script(source: &str, level: &str) -> Game {
    let project = Project::embedded().with_file("move.lua", source);
    Game::load(project, &format!("{PLAIN}scripts: [move.lua]"), level, 60).unwrap()
}

/// Plays at random with and without the memo, and compares each tick's state, events and error.
/// It often goes back in time, as a search does. Returns how many ticks failed.
fn compare(mut game: Game, seed: u64, ticks: u64, context: &str) -> u64 {
    let mut plain = Vm::new();
    pronk::unstable::forgo_memo(&mut plain);
    let mut dice = Dice(seed);
    let mut input = Input::default();
    let mut saved = game.state;
    let mut failures = 0;
    for tick in 0..ticks {
        if dice.chance(0.15) {
            input = dice.input().attack(dice.chance(0.2)).grab(dice.chance(0.2));
        }
        if dice.chance(0.04) {
            game.state = saved;
        } else if dice.chance(0.02) {
            saved = game.state;
        }
        let [remembered, wanted] = [&mut game.vm, &mut plain].map(|vm| {
            let mut state = game.state;
            let events = vm.tick(&game.character, game.level.at(tick), &mut state, input);
            (events.map(|events| format!("{events:?}")), state)
        });
        assert_eq!(remembered, wanted, "tick {tick} of {context}");
        failures += u64::from(wanted.0.is_err());
        game.state = wanted.1;
    }
    failures
}

/// The ways in which a float can get from one place to another. `A` and `B` stand for two.
const WAYS_ROUND: [&str; 24] = [
    "twice(A)",
    "second(A, B)",
    "passed_on(A, B)",
    "(second(pair(A, B)))",
    "math.max(pair(A, B))",
    "math.min(A, twice(B))",
    "math.max(A, B, 1)",
    "root(A)",
    "any(A, B)",
    "(select(2, A, B))",
    "({ A, B })[2]",
    "({ [1] = 5, [2] = 6 })[A // 9e9 % 2 + 1]",
    "math.floor(A / 16)",
    "math.ceil(A)",
    "(A ^ 2)",
    "(boxed(A) + B)",
    "(boxed(A).twice)",
    "boxed(A)(B)",
    "captured(A, B)",
    "summed(A, B)",
    "#(A .. '')",
    "(second(A) or B)",
    "probed(c, A)",
    "deep(A, 70)",
];

const HELPERS: &str = "local LIMIT = 7
local function twice(n) return 2 * n end
local function second(_, n) return n end
local function pair(m, n) return n, m end
local function passed_on(m, n) return second(n, m) end
local function root(n) return math.sqrt(math.abs(n)) end
local function any(...) local _, n = ... return n end
local function probed(c, n) return c:probe(0, -30 - n * n) or n end
local function deep(n, depth) return depth == 0 and n or deep(n + 1, depth - 1) + 0 end
local box = { __add = function(it, n) return it.n + n end, __index = function(it) return twice(it.n) end, __call = second }
local function boxed(n) return setmetatable({ n = n }, box) end
local function captured(m, n) local function add() m = m + n end n = n + 1 add() return m end
local function summed(m, n) for step = math.min(math.max(n, 0), 2), 2 do m = m + step end for _, k in ipairs { 1, 2 } do m = m + k end return m end";

fn number(dice: &mut Dice, depth: u32) -> String {
    let plain = "a b a b s.n s.i p.whole p.part c.vx c.vy c.facing c.move_x 0 1 -3 200 70000 0.5 2.0 -0.0 9007199254740993 LIMIT twice(s.i) #s.mode c.x c.y c.vx c.vy s.n a b c.height";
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
    match dice.below(14) {
        10..13 => dice
            .pick(&WAYS_ROUND)
            .replace('A', &one)
            .replace('B', &other),
        0..4 => format!(
            "({one} {} {other})",
            dice.pick(&["+", "-", "*", "+", "-", "*", "/", "%", "^"])
        ),
        4 => format!("(- {one})"),
        5 => format!("({test} and {one} or {other})"),
        6 => format!("math.{}({one}, {other})", dice.pick(&["min", "max"])),
        7 => format!(
            "{}({one}))",
            dice.pick(&["math.sqrt(math.abs", "(math.abs", "(c:countdown"])
        ),
        8 if dice.chance(0.1) => format!("({test} and math.min or math.max)({one}, {other})"),
        8 => format!(
            "(c.ground and c.ground.{} or {other})",
            dice.pick(&["grip", "list[3]", "top", "absent"])
        ),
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
                "(s.mode == 'run')",
                "c:in_zone('pool')",
                "(c:zone('pool', 9) == s.thing)",
                "(math.type(s.i) == 'float')",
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
                "c:emit(tostring(c.ground), a)",
                "c:push(a, 3)",
                "c:move(1, 0)",
                "c.height = c.height * 0.9 + c.move_x",
                "c:switch('pool', c.grounded)",
                "s.mode = c.grounded and 'run' or 'flying'",
                "s.thing = c:nearest('pool')",
                "for _ = 1, 3 do s.i = (s.i + 1) % 4 end",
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
    let rounds = effort("PRONK_HOOKS", 300);
    let mut failures = 0;
    const TICKS: u64 = 80;
    for seed in 0..rounds {
        let mut dice = Dice(seed << 32);
        let body: Vec<String> = (0..=dice.below(4))
            .map(|_| statement(&mut dice, 2))
            .collect();
        let source = format!(
            "{HELPERS}
            local function act(c, s, p, own) if own == 0 then return end local a, b, f = 2, own or 1\n{}\nend
            return {{ params = {{ whole = 3, part = '0.25 s', on = true, word = 'yes' }},
            state = {{ n = 0.5, i = 1, flag = false, mode = 'run', thing = false }},
            on_tick = act, on_land = act, on_jump = function(c, s, p) act(c, s, p) end }}",
            body.join("\n")
        );
        failures += compare(with_script(&source, STAGE), seed, TICKS, &source);
    }
    assert!(
        failures > 0 && failures < rounds * TICKS / 2,
        "{failures} ticks failed, which leaves one side hardly tested"
    );
}

#[test]
fn the_shipped_characters_do_the_same_either_way() {
    for (character, level) in [
        ("hero", "playground"),
        ("acrobat", "gym"),
        ("caver", "cavern"),
    ] {
        let level = shipped(&format!("configs/levels/{level}.yaml"));
        let game = Game::load(project(), &format!("extends: {character}"), &level, 60).unwrap();
        assert_eq!(compare(game, 1, 10_000, character), 0);
    }
}

#[test]
fn a_call_that_repeats_prints_again() {
    let folder = Folder::with(&format!("{PLAIN}scripts: [move.lua]"), FLAT);
    folder.write(
        "move.lua",
        "return { on_tick = function(c) if c.action_held then print('held') end c:emit('tick') end }",
    );
    let (_, printed) = folder.run(
        "sim -c actor.yaml -l stage.yaml --input '3; 4 action; 3; 2 action'",
        0,
    );
    assert_eq!(printed, "held\n".repeat(6));
}

/// Each number comes twice, which earns the next its fork, so the memo fills up many times over.
#[test]
fn a_hook_that_never_settles_takes_no_more_memory() {
    let source = "return { state = { n = 0, sum = 0 }, on_tick = function(c, s)
      local n = s.n for _ = 1, 20 do s.sum = n end s.n = n + 1 end }";
    let Game {
        level,
        character,
        mut vm,
        mut state,
        ..
    } = with_script(source, FLAT);
    let mut run = |ticks| {
        for _ in 0..ticks {
            for state in [&mut { state }, &mut state] {
                vm.tick(&character, level.at(0), state, Input::default())
                    .unwrap();
            }
        }
    };
    run(10);
    assert_eq!(allocations_in(|| run(10_000)), 0);
    assert_eq!(
        state.script_value(&character, "move", "sum"),
        Some(10_009.0)
    );
}

#[test]
fn check_says_how_often_each_hook_needs_lua_and_why() {
    let folder = Folder::with(&format!("{PLAIN}scripts: [move.lua]"), FLAT);
    folder.write(
        "move.lua",
        "local function is_rising(c) return c.jump_held and not c.grounded end
         return { state = { age = 0 },
           on_tick = function(c, s) s.age = s.age + 1 end,
           on_air_tick = function(c) if is_rising(c) then c:push(math.sqrt(c.x * c.x + c.y * c.y) / 1e3, 0) end end,
           on_ground_tick = function(c) c:push(math.sin(c.x), 0) end }",
    );
    for file in ["move.lua", "actor.yaml"] {
        let (out, _) = folder.run(&format!("check --hooks -l stage.yaml {file}"), 0);
        let counter = "on_tick (move.lua:3): 20000 calls, 20000 in Lua, often for a new `s.age`\n";
        // One call for each of its paths: jump held, and not.
        assert_mentions(
            &out,
            &[
                counter,
                "on_air_tick (move.lua:4): ",
                " calls, 2 in Lua\n",
                "often for a new number at move.lua:5\n",
            ],
        );
    }
    let (out, _) = folder.run("check actor.yaml move.lua", 0);
    assert_eq!(out, "ok: actor.yaml (character)\nok: move.lua (script)\n");
}
