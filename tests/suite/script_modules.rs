//! `require`, and the ordinary ways of writing a Lua module.

use crate::script_state::value;
use crate::support::{FLAT, Folder, Game, PLAIN, assert_mentions};
use pronk::{Error, Input, Project, ScriptValue};

/// Ticks `moves/main.lua` once, with these other files in the project.
fn run(source: &str, files: &[(&str, &str)]) -> Result<Game, Error> {
    let mut project = Project::embedded().with_file("moves/main.lua", source);
    for (path, text) in files {
        project = project.with_file(path, *text);
    }
    let mut game = Game::load(
        project,
        &format!("{PLAIN}scripts: [moves/main.lua]"),
        FLAT,
        60,
    )?;
    game.step(Input::default())?;
    Ok(game)
}

#[track_caller]
fn assert_answers_42(source: &str, files: &[(&str, &str)]) {
    let game = run(source, files).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(
        value(&game, "main.answer"),
        ScriptValue::Number(42.0),
        "{source}"
    );
}

#[track_caller]
fn assert_fails(source: &str, files: &[(&str, &str)], words: &[&str]) {
    assert_mentions(&run(source, files).err().expect(source).to_string(), words);
}

/// A script whose top level is `top`, and whose answer is `expression`.
fn answering(top: &str, expression: &str) -> String {
    format!(
        "{top}\nreturn {{ state = {{ answer = 0 }}, on_tick = function(c, s) s.answer = {expression} end }}"
    )
}

#[test]
fn a_module_is_found_beside_the_script_and_then_in_scripts() {
    let files = [
        ("moves/near.lua", "return { value = 30 }"),
        ("scripts/near.lua", "return { value = 1000 }"),
        ("scripts/far.lua", "return require('shared.ten')() + 2"),
        ("scripts/shared/ten.lua", "return function() return 10 end"),
    ];
    let top = "local near, far = require 'near', require 'far' assert(near == require 'near')";
    assert_answers_42(&answering(top, "near.value + far"), &files);
}

#[test]
fn state_holds_a_modules_strings() {
    let source = answering("local modes = require 'modes'", "modes[1]");
    let game = run(&source, &[("scripts/modes.lua", "return { 'swim' }")]).unwrap();
    assert_eq!(value(&game, "main.answer"), ScriptValue::Text("swim"));
}

#[test]
fn a_modules_mistakes_name_its_own_file_and_line() {
    let source = answering("local tool = require 'tool'", "tool.use(c)");
    for (body, words) in [
        ("return 1 +", "near"),
        ("return nil + 1", "arithmetic"),
        ("c.vxx = 1", "did you mean `vx`"),
        ("count = count + 1", "outside `s`"),
        ("M.count = 1", "constant"),
        ("while true do end", "too long"),
    ] {
        let module = format!("local M, count = {{}}, 0\n\nfunction M.use(c) {body} end\nreturn M");
        assert_fails(
            &source,
            &[("scripts/tool.lua", &module)],
            &["scripts/tool.lua:3", words],
        );
    }
}

#[test]
fn a_bad_require_names_its_line_and_cause() {
    let files = [
        ("scripts/hen.lua", "require 'egg'"),
        ("scripts/egg.lua", "\nrequire 'hen'"),
    ];
    for (top, words) in [
        ("require 'hen'", ["egg.lua:2", "hen -> egg -> hen"]),
        ("require 'eggs'", ["main.lua:1", "did you mean `egg`"]),
        (
            "require 'egg.lua'",
            ["main.lua:1", "not the name of a module"],
        ),
        (
            "require '../egg'",
            ["main.lua:1", "not the name of a module"],
        ),
        ("require(3)", ["main.lua:1", "name in quotes"]),
    ] {
        assert_fails(&answering(top, "0"), &files, &words);
    }
    assert_fails(
        &answering("", "require 'egg'"),
        &files,
        &["main.lua:2", "top of the file"],
    );
}

#[test]
fn check_takes_a_required_file_for_a_module() {
    let folder = Folder::new();
    folder.write("scripts/twice.lua", "return function(x) return 2 * x end");
    assert_mentions(
        &folder.run("check", 2).1,
        &["twice.lua:1", "doesn't return a table"],
    );
    folder.write(
        "scripts/main.lua",
        answering("local twice = require 'twice'", "twice(21)"),
    );
    assert_mentions(&folder.run("check", 0).0, &["twice.lua (module)"]);
}

#[test]
fn ordinary_lua_works() {
    for (top, expression) in [
        ("local unpack = unpack or table.unpack", "unpack({ 42 })"),
        ("local atan2 = math.atan2 or math.atan", "atan2(0, 1) + 42"),
        ("Shared = Shared or { size = 42 }", "Shared.size"),
        (
            "local meta = {} local box = setmetatable({}, meta) meta.__index = { size = 42 }",
            "box.size",
        ),
        (
            "local V = {} local one = setmetatable({ x = 1 }, V) V.__index = V
             function V.__add(a, b) return setmetatable({ x = a.x + b.x }, V) end
             function V:scaled() return self.x * 21 end",
            "(one + one):scaled()",
        ),
    ] {
        assert_answers_42(&answering(top, expression), &[]);
    }
    for source in [
        "local M = { state = { answer = 0 }, FACTOR = 2 }
         function M.jump(x) return M.FACTOR * x end
         function M.on_tick(c, s) s.answer = M.jump(21) end
         return M",
        "local base = { on_tick = function(c, s) s.answer = 42 end }
         return setmetatable({ state = { answer = 0 } }, { __index = base })",
        "local M = { state = { answer = 0 } }
         function M:on_tick(s) s.answer = self.jump_height - 6 end
         return M",
    ] {
        assert_answers_42(source, &[]);
    }
}

#[test]
fn what_was_meant_for_pronk_is_not_taken_for_a_helper() {
    for (entry, meant) in [
        ("ontick = function() end", "`on_tick`"),
        ("onLand = function() end", "`on_land`"),
        ("on_landing = function() end", "`on_land`"),
        ("tick = function() end", "`on_tick`"),
        ("update = function() end", "`on_tick`"),
        ("parms = {}", "`params`"),
        ("states = {}", "`state`"),
    ] {
        assert_fails(
            &format!("return {{\n{entry} }}"),
            &[],
            &["main.lua:2", meant],
        );
    }
    let with_colon = "local M = {}\nfunction M:on_tick(c, s) c.vx = 1 end\nreturn M";
    assert_fails(with_colon, &[], &["main.lua:2", "colon"]);
    assert_fails(
        &answering("", "unpack({ 1 })"),
        &[],
        &["main.lua:2", "table.unpack"],
    );
}
