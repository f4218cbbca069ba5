//! Strings in state, `keep`, claims, `c:peek` and the buttons that only scripts read.

use crate::support::{FILES, FLAT, Folder, Game, PLAIN, assert_mentions};
use pronk::{Error, Input, Project, ScriptValue, State};

/// A plain character with these scripts, by name and source.
pub fn with_scripts(scripts: &[(&str, &str)], level: &str) -> Result<Game, Error> {
    let mut project = Project::embedded();
    let mut names = Vec::new();
    for (name, source) in scripts {
        project = project.with_file(format!("scripts/{name}.lua"), *source);
        names.push(*name);
    }
    let character = format!("{PLAIN}scripts: [{}]", names.join(", "));
    Game::load(project, &character, level, 60)
}

/// `path` is `script.name`.
#[track_caller]
pub fn value<'a>(game: &'a Game, path: &str) -> ScriptValue<'a> {
    let mut values = game.state.script_values(&game.character);
    let found = values.find(|(script, name, _)| format!("{script}.{name}") == path);
    found.unwrap().2
}

/// Carries the state of `old` into `new`, as a reload does.
pub fn reload(old: &Game, mut new: Game) -> Game {
    let from = (&old.character, &old.level);
    let moment = new.level.at(old.tick);
    new.state = new
        .vm
        .adopt(&old.state, from, &new.character, moment)
        .unwrap();
    new.tick = old.tick;
    new
}

/// Runs each body as line 2 of an `on_tick`, and looks for the words in its error.
#[track_caller]
pub fn assert_refused(level: &str, cases: &[(&str, &str)]) {
    for (body, words) in cases {
        let source = format!(
            "return {{ state = {{ count = 0, found = false }}, on_tick = function(c, s)\n{body}\nend }}"
        );
        let mut game = with_scripts(&[("bad", &source)], level).unwrap();
        let before = game.state;
        let error = game.step(Input::default()).expect_err(body);
        assert_mentions(&error.to_string(), &["bad.lua:2", "help:", words]);
        assert_eq!(game.state, before, "{body}");
    }
}

/// Takes the claim with one button, and gives it up with `special`.
fn claimer(button: &str) -> String {
    format!(
        "return {{ state = {{ lost_to = false, boss = false }},
          on_tick = function(c, s)
            if c.{button}_pressed then c:claim() end
            if c.special_pressed then c:release() end
            s.boss = c.claimed_by == 'one' and 'one' or c.claimed_by == 'two' and 'two'
          end,
          on_interrupt = function(c, s, p, by) s.lost_to = by; c:emit('interrupted') end }}"
    )
}

#[test]
fn the_new_buttons_are_pressed_held_and_released_from_a_tape() {
    let folder = Folder::with(&format!("{PLAIN}scripts: [spy.lua]"), FLAT);
    folder.write(
        "spy.lua",
        "return { on_tick = function(c)
          for _, name in ipairs { 'attack_pressed', 'attack_held', 'attack_released', 'grab_pressed', 'grab_held', 'grab_released' } do
            if c[name] then c:emit(name) end
          end end }",
    );
    let rows = folder.json(
        &format!("sim {FILES} --input '1 attack; 1 attack grab; 1'"),
        0,
    );
    let events: Vec<String> = rows[1..]
        .iter()
        .map(|row| row["events"].to_string())
        .collect();
    assert_eq!(
        events,
        [
            r#"["attack_pressed","attack_held"]"#,
            r#"["attack_held","grab_pressed","grab_held"]"#,
            r#"["attack_released","grab_released"]"#
        ]
    );
}

#[test]
fn state_holds_the_strings_of_the_script_and_its_params() {
    let folder = Folder::with(
        &format!("{PLAIN}scripts: [{{moods.lua: {{word: from_yaml}}}}]"),
        FLAT,
    );
    folder.write(
        "moods.lua",
        "return { params = { word = 'a' }, state = { mode = 'idle' }, on_tick = function(c, s, p)
          if s.mode == 'idle' then s.mode = 'dash' elseif s.mode == 'dash' then s.mode = p.word else s.mode = false end
        end }",
    );
    let rows = folder.json(&format!("sim {FILES} --input 3 --sync-test"), 0);
    let modes: Vec<String> = rows
        .iter()
        .map(|row| row["scripts"]["moods"]["mode"].to_string())
        .collect();
    assert_eq!(modes, [r#""idle""#, r#""dash""#, r#""from_yaml""#, "false"]);
}

#[test]
fn a_string_of_digits_in_state_adds_up_as_lua_says() {
    let source = "return { state = { text = '20', sum = 0 }, on_tick = function(c, s) s.sum = s.text + 1 end }";
    let mut game = with_scripts(&[("adder", source)], FLAT).unwrap();
    game.step(Input::default()).unwrap();
    assert_eq!(value(&game, "adder.sum"), ScriptValue::Number(21.0));
}

#[test]
fn a_reload_carries_a_string_by_its_text() {
    let script = |words: &str| {
        let source = format!(
            "local words = {{ {words} }} return {{ state = {{ mode = 'idle' }}, on_tick = function(c, s) s.mode = words[1] end }}"
        );
        with_scripts(&[("moods", &source)], FLAT).unwrap()
    };
    let mut game = script("'run'");
    game.step(Input::default()).unwrap();
    let reordered = reload(&game, script("'a', 'b', 'run'"));
    assert_eq!(value(&reordered, "moods.mode"), ScriptValue::Text("run"));
    let renamed = reload(&game, script("'sprint'"));
    assert_eq!(value(&renamed, "moods.mode"), ScriptValue::Text("idle"));
}

#[test]
fn dying_resets_state_and_the_claim_but_not_what_is_kept() {
    let source = "return { state = { ticks = 0 }, keep = { lives = 3, total = 0 },
      on_spawn = function(c, s) s.lives = s.lives - 1 end,
      on_tick = function(c, s) c:claim(); s.ticks = s.ticks + 1; s.total = s.total + 1 end }";
    let level = format!("{FLAT}zones: [{{kind: hazard, rect: [15, 0, 8, 8]}}]");
    let mut game = with_scripts(&[("mortal", source)], &level).unwrap();
    // The box's side starts at 6 and moves 2 px a tick.
    for _ in 0..4 {
        game.step(Input::default().stick(1.0, 0.0)).unwrap();
    }
    assert_eq!(game.state.claimed_by(&game.character), Some("mortal"));
    assert_eq!(
        game.step(Input::default().stick(1.0, 0.0)).unwrap(),
        ["die"]
    );
    assert_eq!(game.state.claimed_by(&game.character), None);
    let values = ["mortal.ticks", "mortal.total", "mortal.lives"].map(|path| value(&game, path));
    assert_eq!(values, [0.0, 5.0, 1.0].map(ScriptValue::Number));
}

#[test]
fn the_latest_claim_wins_and_the_loser_is_told_once() {
    let mut game = with_scripts(
        &[("one", &claimer("attack")), ("two", &claimer("grab"))],
        FLAT,
    )
    .unwrap();
    assert!(game.step(Input::default().grab(true)).unwrap().is_empty());
    assert_eq!(
        game.step(Input::default().attack(true)).unwrap(),
        ["interrupted"]
    );
    assert_eq!(value(&game, "two.lost_to"), ScriptValue::Text("one"));
    assert_eq!(value(&game, "two.boss"), ScriptValue::Text("one"));
    game.step(Input::default()).unwrap();
    assert!(
        game.step(Input::default().attack(true)).unwrap().is_empty(),
        "claiming twice"
    );

    game.step(Input::default().grab(true)).unwrap();
    game.step(Input::default().special(true)).unwrap();
    assert_eq!(
        value(&game, "one.boss"),
        ScriptValue::Text("two"),
        "only the holder can release"
    );
    assert_eq!(value(&game, "two.boss"), ScriptValue::Boolean(false));
}

#[test]
fn a_claim_is_hashed_saved_and_carried_by_name() {
    let taker = (
        "taker",
        "return { on_tick = function(c) if c.move_y > 0 then c:claim() end end }",
    );
    let idle = ("idle", "return {}");
    let mut free = with_scripts(&[taker, idle], FLAT).unwrap();
    let mut game = with_scripts(&[taker, idle], FLAT).unwrap();
    free.step(Input::default()).unwrap();
    game.step(Input::default().stick(0.0, 1.0)).unwrap();
    assert_ne!(game.state.hash(), free.state.hash());

    let saved = serde_json::to_string(&game.state).unwrap();
    assert_eq!(serde_json::from_str::<State>(&saved).unwrap(), game.state);

    let reordered = reload(&game, with_scripts(&[idle, taker], FLAT).unwrap());
    assert_eq!(
        reordered.state.claimed_by(&reordered.character),
        Some("taker")
    );
    let removed = reload(&game, with_scripts(&[idle], FLAT).unwrap());
    assert_eq!(removed.state.claimed_by(&removed.character), None);
}

#[test]
fn scripts_that_never_give_way_are_stopped() {
    let stubborn =
        "return { on_tick = function(c) c:claim() end,\non_interrupt = function(c) c:claim() end }";
    let mut game = with_scripts(&[("one", stubborn), ("two", stubborn)], FLAT).unwrap();
    let error = game.step(Input::default()).unwrap_err();
    assert_mentions(&error.to_string(), &[".lua:2", "keep taking the claim"]);
}

#[test]
fn a_peek_gives_another_scripts_value_or_nil() {
    let spy = "return { state = { fuel = 0, lacks = false }, on_tick = function(c, s)
      s.fuel = c:peek('tank', 'fuel')
      s.lacks = c:peek('tank', 'oil') == nil and c:peek('nobody', 'fuel') == nil end }";
    let mut game = with_scripts(
        &[("spy", spy), ("tank", "return { keep = { fuel = 7 } }")],
        FLAT,
    )
    .unwrap();
    game.step(Input::default()).unwrap();
    assert_eq!(value(&game, "spy.fuel"), ScriptValue::Number(7.0));
    assert_eq!(value(&game, "spy.lacks"), ScriptValue::Boolean(true));
}

#[test]
fn mistakes_name_their_cause() {
    assert_refused(
        FLAT,
        &[
            ("s.count = 'level ' .. 3", "not written out in the script"),
            ("s.found = nil", "use false"),
            ("c:claim('dash')", "`c:claim` has no argument 1"),
            ("c:release(true)", "write `c:release()`"),
            ("c:peek('dash')", "argument 2 of `c:peek`"),
            ("c:peek('dash', 'time', 1)", "no argument 3"),
            ("c.claimed_by = 'dash'", "c:claim()"),
            ("c:line(0, 0, 1, 1)", "only be called in `on_draw`"),
        ],
    );
    let twice = with_scripts(
        &[("bad", "return { state = { a = 0 }, keep = { a = 0 } }")],
        FLAT,
    );
    assert_mentions(
        &twice.err().unwrap().to_string(),
        &["bad.lua:1", "both `state` and `keep`"],
    );
}
