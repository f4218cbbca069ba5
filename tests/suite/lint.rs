//! Things that can't work are reported before anyone plays.

use crate::support::{FILES, Folder, PLAIN, assert_mentions};

const KEY: &str = "{name: key, switch: on, props: {opens: door}}";
const DOOR: &str = "{kind: solid, name: door, switch: on}";

/// The two things are on lines 6 and 7.
fn folder(scripts: &str, first: &str, second: &str) -> Folder {
    let map = "map: |\n  #.a.P...b..G.#\n  ##############\n";
    let level = format!("{map}scripts: [{scripts}]\nlegend:\n  a: {first}\n  b: {second}\n");
    Folder::with(PLAIN, &level)
}

fn warnings(folder: &Folder) -> String {
    folder.run("check -c actor.yaml stage.yaml", 0).1
}

#[test]
fn each_fault_is_one_warning_at_its_thing() {
    let crumble = "{kind: solid, name: crumble}";
    let later_key = KEY.replace("on,", "off,");
    let fixed_door = "{kind: solid, name: door}";
    for (scripts, first, second, words) in [
        ("", KEY, DOOR, &["stage.yaml:6", "`opens`", "`pickup`"][..]),
        (
            "pickup",
            &KEY.replace("switch: on,", ""),
            DOOR,
            &["stage.yaml:6", "`switch`"],
        ),
        (
            "pickup",
            &KEY.replace("door", "[door, gate]"),
            DOOR,
            &["stage.yaml:6", "`gate`"],
        ),
        (
            "pickup",
            KEY,
            fixed_door,
            &["stage.yaml:6", "`door`", "`switch`"],
        ),
        (
            "pickup",
            &later_key,
            fixed_door,
            &["stage.yaml:6", "`door`", "`switch`"],
        ),
        (
            "crumble",
            DOOR,
            crumble,
            &["stage.yaml:7", "crumble.lua", "`switch`"],
        ),
        (
            "",
            "{name: ladder}",
            DOOR,
            &["stage.yaml:6", "add `ladder`"],
        ),
        ("", DOOR, "{name: water}", &["stage.yaml:7", "`swim`"]),
        (
            "",
            DOOR,
            "{kind: solid, props: {grip: 10%}}",
            &["stage.yaml:7", "`surfaces`"],
        ),
    ] {
        let warnings = warnings(&folder(scripts, first, second));
        assert_mentions(&warnings, words);
        assert_eq!(warnings.matches("warning:").count(), 1, "{warnings}");
    }
}

#[test]
fn things_that_work_or_are_the_game_s_get_no_warning() {
    for (scripts, first, second) in [
        ("pickup", KEY, DOOR),
        (
            "pickup",
            "{name: coin, switch: on, props: {emits: paid}}",
            DOOR,
        ),
        ("{drag: {zone: water}}", "{name: water}", DOOR),
        ("stomp, pickup", "{name: enemy, props: {height: 40}}", DOOR),
        (
            "",
            "{name: shop, props: {speed: 3, delay: 2, height: 9}}",
            "{kind: hazard}",
        ),
    ] {
        assert_eq!(warnings(&folder(scripts, first, second)), "", "{first}");
    }
}

#[test]
fn a_user_s_scripts_are_served_alike() {
    let lever = "return { on_touch = function(c, s, p, it)
        if it.name == 'lever' then c:switch(it.target, it.power > 0) end end }";
    for (scripts, props, words) in [
        ("", "target: door, power: 1", &["add `levers`"][..]),
        (
            "levers",
            "target: dor, power: 1",
            &["`target`", "did you mean `door`"],
        ),
        ("levers", "target: door", &["stage.yaml:6", "levers.lua:2"]),
    ] {
        let folder = folder(
            scripts,
            &format!("{{name: lever, props: {{{props}}}}}"),
            DOOR,
        );
        folder.write("scripts/levers.lua", lever);
        assert_mentions(&warnings(&folder), words);
    }
}

#[test]
fn a_script_that_fails_anywhere_is_not_blamed_on_a_thing() {
    let folder = folder("bad.lua, pickup", KEY, DOOR);
    folder.write(
        "bad.lua",
        "return { on_tick = function(c) c.vy = nil + 1 end }",
    );
    assert_eq!(warnings(&folder), "");
}

#[test]
fn play_and_the_planner_say_so_too() {
    let folder = folder("", KEY, DOOR);
    for (command, status) in [("play --headless --ticks 1", 0), ("reach --budget 1", 1)] {
        let (_, errors) = folder.run(&format!("{command} {FILES}"), status);
        assert_mentions(&errors, &["stage.yaml:6", "`pickup`"]);
    }
}

#[test]
fn a_script_may_launch_what_is_a_character_in_the_level() {
    let trigger = "{name: trigger}";
    let script = r#"return { on_touch = function(c) c:launch("shot", c.x, 40, 0, 0) end }"#;
    let with_shot = |shot: &str| {
        let folder = folder("launcher.lua", trigger, shot);
        folder.write("launcher.lua", script);
        warnings(&folder)
    };
    assert_eq!(with_shot("{name: shot, switch: off, character: shot}"), "");
    assert_mentions(&with_shot("{name: shot, switch: off}"), &["no `character`"]);
}
