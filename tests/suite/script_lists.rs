//! Lists in state, the module `sequence` that keeps its place in one, and `^`.

use crate::counting::allocations_in;
use crate::script_state::{reload, value, with_scripts};
use crate::support::{FILES, FLAT, Folder, PLAIN, assert_mentions};
use pronk::{Input, ScriptValue};
use serde_json::json;

/// The error from loading this script and running one tick.
fn failure(source: &str) -> String {
    let game = with_scripts(&[("bad", source)], FLAT);
    let outcome = game.and_then(|mut game| game.step(Input::default()));
    outcome.expect_err(source).to_string()
}

#[test]
fn a_list_works_as_lua_s_own_and_shows_in_the_trace() {
    let folder = Folder::with(&format!("{PLAIN}scripts: [one.lua, other.lua]"), FLAT);
    folder.write(
        "one.lua",
        "return { state = { n = { 3, 1, 2, 0, 0, 0, 0, 0, 0, 9 }, mixed = { false, 'idle' } }, keep = { sum = { 0 } },
         on_tick = function(c, s)
           for _, number in ipairs(s.n) do s.sum[1] = s.sum[1] + number end
           for index in pairs(s.mixed) do s.sum[1] = s.sum[1] + 100 * index end
           table.sort(s.n)
           s.mixed[1], s.mixed[2.0] = c.ground, 'busy'
           assert(#s.n == 10 and next(s.mixed) == 1 and table.concat(s.n, '', 7) == '1239')
         end }",
    );
    folder.write(
        "other.lua",
        "return { state = { last = 0 }, on_tick = function(c, s) local n = c:peek('one', 'n') s.last = n[#n] end }",
    );
    let rows = folder.json(&format!("sim {FILES} --ticks 2 --last --sync-test"), 0);
    let sorted = [0, 0, 0, 0, 0, 0, 1, 2, 3, 9].map(f64::from);
    let one = json!({"mixed": ["solid", "busy"], "n": sorted, "sum": [630.0]});
    assert_eq!(
        rows[0]["scripts"],
        json!({"one": one, "other": {"last": 9.0}})
    );
}

#[test]
fn a_reload_carries_the_entries_that_a_list_still_has() {
    let source = |list: &str| {
        format!(
            "return {{ state = {{ n = {list} }}, on_tick = function(c, s) s.n[2] = s.n[2] + 1 end }}"
        )
    };
    let mut old = with_scripts(&[("move", &source("{ 0, 0 }"))], FLAT).unwrap();
    old.step(Input::default()).unwrap();
    let tick = || {
        drop(old.vm.tick(
            &old.character,
            old.level.at(0),
            &mut old.state,
            Input::default(),
        ))
    };
    assert_eq!(allocations_in(tick), 0);
    let new = with_scripts(&[("move", &source("{ 5, 5, 5 }"))], FLAT).unwrap();
    let new = reload(&old, new);
    let entries = ["move.n[1]", "move.n[2]", "move.n[3]"].map(|path| value(&new, path));
    assert_eq!(entries, [0.0, 2.0, 5.0].map(ScriptValue::Number));
}

#[test]
fn a_lists_mistakes_name_their_line_and_cause() {
    for (list, body, words) in [
        ("{ 0, 0 }", "s.n[3] = 1", "from 1 to 2"),
        ("{ 0, 0 }", "local x = s.n[0]", "`s.n[0]` is outside"),
        ("{ 0, 0 }", "local x = s.n[1.5]", "`s.n[1.5]` is outside"),
        ("{ 0, 0 }", "local x = s.n[nil]", "`s.n[nil]` is outside"),
        ("{ 0, 0 }", "s.n.x = 1", "`s.n[\"x\"]` is outside"),
        ("{ 0, 0 }", "table.insert(s.n, 1)", "fixed"),
        ("{ 0, 0 }", "s.n = { 1, 2 }", "`s.n[1] = 0`"),
        ("{ 0, 0 }", "s.n[1] = nil", "`s.n[1]` must be"),
        ("{ 0, 0 }", "s.n[1] = c.ground", "n = { false, false }"),
        ("{}", "", "fixed length"),
        ("{ x = 0 }", "", "a list of"),
        ("{ { 0 } }", "", "a list of"),
        ("{ 0, nil, 0 }", "", "a list of"),
    ] {
        let source =
            format!("\nreturn {{ state = {{ n = {list} }}, on_tick = function(c, s) {body} end }}");
        assert_mentions(&failure(&source), &["bad.lua:2", "help:", words]);
    }
    let long = format!("return {{ state = {{ n = {{ {} }} }} }}", "0, ".repeat(65));
    assert_mentions(&failure(&long), &["64 state values"]);
}

#[test]
fn a_sequences_mistakes_name_the_scripts_own_line() {
    for (steps, state, body, words) in [
        ("{}", "sequence.idle()", "", "a list of steps"),
        (
            "{ { tiem = 1 } }",
            "sequence.idle()",
            "",
            "unknown key `tiem`",
        ),
        (
            "{ { time = '0.2 s' } }",
            "sequence.idle()",
            "",
            "can't have a unit",
        ),
        (
            "{ { till = true } }",
            "sequence.idle()",
            "",
            "`till` can't be a boolean",
        ),
        (
            "{ { time = 1, frames = 1 } }",
            "sequence.idle()",
            "",
            "both",
        ),
        ("{ { time = 1 } }", "0", "move:start(s)", "sequence.idle()"),
        (
            "{ { time = 1 } }",
            "sequence.idle()",
            "move:start(s, 'dive')",
            "no step `dive`",
        ),
        (
            "{ { time = 1 } }",
            "sequence.idle()",
            "move:start(c, s)",
            "`s`",
        ),
        (
            "{ { time = 1 } }",
            "sequence.idle()",
            "move.run(c, s, p)",
            "colon",
        ),
        (
            "{ { time = 'rize' } }",
            "sequence.idle()",
            "move:start(s) move:run(c, s, p)",
            "`rise`",
        ),
    ] {
        let source = format!(
            "local sequence = require 'sequence'\nlocal move = sequence.new('move', {steps}) \
             return {{ params = {{ rise = 1 }}, state = {{ move = {state} }}, on_tick = function(c, s, p) {body} end }}"
        );
        assert_mentions(&failure(&source), &["bad.lua:2", "help:", words]);
    }
}

/// `libm` is the same code everywhere, which the system's `pow` is not.
#[test]
fn a_power_has_the_bits_of_libm_and_else_is_lua_s() {
    let source = "local vector = setmetatable({}, { __pow = function(_, n) return n end })
      assert(vector ^ 3 == 3 and 2 ^ vector == vector and '2' ^ '3' == 8 and math.type(2 ^ 2) == 'float')
      assert(-2 ^ 2 == -4 and 2 ^ -1 == 0.5 and 2 ^ 3 ^ 2 == 512)
      return { state = { n = 0, power = 0 }, on_tick = function(c, s) s.n = s.n + 1 s.power = (s.n / 7) ^ 1.37 end }";
    let mut game = with_scripts(&[("move", source)], FLAT).unwrap();
    for tick in 1..500 {
        game.step(Input::default()).unwrap();
        let wanted = libm::pow(f64::from(tick) / 7.0, 1.37);
        assert_eq!(value(&game, "move.power"), ScriptValue::Number(wanted));
    }
    let source = "return { on_tick = function(c)\nreturn c.grounded ^ 3 end }";
    assert_mentions(
        &failure(source),
        &["bad.lua:2", "arithmetic on a boolean", "help:"],
    );
}
