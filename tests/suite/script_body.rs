//! A width that scripts write, passing through things, and a touch's own velocity.

use crate::script_state::{assert_refused, reload, value, with_scripts};
use crate::support::{Dice, FLAT, Game, assert_near, effort};
use pronk::{Input, ScriptValue, State, Vm};

const GHOST: &str = "return {
  on_tick = function(c) if c.action_held then c:pass('mist') end end,
  on_enter = function(c) c:emit('enter') end,
  on_exit = function(c) c:emit('exit') end,
  on_touch = function(c) c:emit('touch') end }";

fn events(game: &mut Game, input: Input, ticks: u32) -> Vec<String> {
    (0..ticks).flat_map(|_| game.step(input).unwrap()).collect()
}

fn right() -> Input {
    Input::default().stick(1.0, 0.0)
}

fn saved_and_read(state: &State) -> State {
    serde_json::from_str(&serde_json::to_string(state).unwrap()).unwrap()
}

#[test]
fn a_zone_is_left_when_passing_starts_and_entered_when_it_stops() {
    for switch in ["", ", switch: on"] {
        let level = format!("{FLAT}zones: [{{name: mist, rect: [20, 0, 200, 16]{switch}}}]");
        let mut game = with_scripts(&[("ghost", GHOST)], &level).unwrap();
        assert!(events(&mut game, right().action(true), 30).is_empty());
        game.state = saved_and_read(&game.state);
        assert_eq!(events(&mut game, Input::default(), 5), ["touch", "enter"]);
        assert_eq!(
            events(&mut game, Input::default().action(true), 5),
            ["exit"]
        );
        assert!(events(&mut game, right().action(true), 99).is_empty());
        assert!(events(&mut game, right(), 5).is_empty());
    }
}

#[test]
fn a_hazard_kills_once_the_passing_stops() {
    let level = format!("{FLAT}zones: [{{name: mist, kind: hazard, rect: [20, 0, 200, 16]}}]");
    let mut game = with_scripts(&[("ghost", GHOST)], &level).unwrap();
    assert!(events(&mut game, right().action(true), 30).is_empty());
    assert!(events(&mut game, right(), 1).contains(&"die".to_owned()));
}

#[test]
fn passing_the_ground_falls_through_it_onto_what_it_hid() {
    for keys in [
        "name: mist",
        "name: mist, one_way: true",
        "name: mist, switch: on",
        "color: '#fff'",
    ] {
        let level = format!(
            "spawn: [0, 32]\nshapes: [{{rect: [-99, -16, 198, 16]}}, {{rect: [-20, 0, 40, 32], {keys}}}]"
        );
        let source =
            "return { on_tick = function(c) if c.action_pressed then c:pass(c.ground) end end }";
        let mut game = with_scripts(&[("ghost", source)], &level).unwrap();
        assert_eq!(
            events(&mut game, Input::default().action(true), 40),
            ["fall", "land"],
            "{keys}"
        );
        // Inside the shape, it outlasts a reload and walks out.
        let mut game = reload(&game, with_scripts(&[("ghost", source)], &level).unwrap());
        assert!(events(&mut game, right(), 20).is_empty(), "{keys}");
        assert_eq!(game.state.position(), [40.0, 0.0], "{keys}");
    }
}

#[test]
fn a_touch_has_the_velocity_of_its_instant() {
    let source = "return { state = { vx = 0, vy = 0 }, on_touch = function(c, s, p, _, vx, vy) s.vx, s.vy = vx, vy end }";
    // A fall of 96 px under 600 px/s^2.
    let fall = -(2.0f64 * 600.0 * 96.0).sqrt();
    for (thing, input, [vx, vy], within) in [
        (
            "zones: [{name: a, rect: [-9, 0, 18, 4]}]",
            Input::default(),
            [0.0, fall],
            1e-3,
        ),
        (
            "zones: [{name: a, rect: [-99, 0, 198, 4], path: [[0, 0], [9, 0]], speed: 5}]",
            Input::default(),
            [0.0, fall],
            10.0,
        ),
        (
            "  - {name: a, rect: [-99, 0, 198, 4]}",
            right(),
            [120.0, fall],
            1e-3,
        ),
        (
            "  - {name: a, rect: [150, 0, 16, 16]}",
            right(),
            [120.0, 0.0],
            1e-3,
        ),
        (
            "zones: [{name: a, rect: [150, 0, 16, 16]}]",
            right(),
            [120.0, 0.0],
            1e-3,
        ),
    ] {
        let level = FLAT.replace("[0, 0]", "[0, 100]") + thing;
        let mut game = with_scripts(&[("move", source)], &level).unwrap();
        events(&mut game, input, 90);
        for (path, wanted) in [("move.vx", vx), ("move.vy", vy)] {
            let ScriptValue::Number(found) = value(&game, path) else {
                panic!("{path} is no number");
            };
            assert_near(found, wanted, within);
        }
    }
}

#[test]
fn mistakes_name_their_cause() {
    assert_refused(
        FLAT,
        &[
            ("c.width = 0", "a width from 0.01"),
            ("c.width = '1 tile'", "only `params` can have units"),
            ("c:pass()", "c:pass(thing or name)"),
            ("c:pass(c:nearest('absent'))", "a thing, or a name"),
            ("c:pass('a', 'b')", "no argument 2"),
            ("c:noclip('a')", "`pass`"),
        ],
    );
}

/// Blocks on a grid lie flush with each other, which is where welding hides faces.
#[test]
fn a_body_that_changes_size_and_passes_never_enters_another_solid() {
    let source = "return { on_tick = function(c)
      if c.action_held then c:pass('mist') end
      if c.special_held then c.width, c.height = 5, 7 elseif c.attack_held then c.width = 37 end
      if c.grab_pressed then c.up = -c.up end end }";
    let mut times_inside = 0;
    for seed in 0..effort("PRONK_PASSES", 30) {
        let mut dice = Dice(seed << 32);
        let mut solids = vec![
            [-176.0, -16.0, 352.0, 16.0],
            [-176.0, 112.0, 352.0, 16.0],
            [-176.0, 0.0, 16.0, 112.0],
            [160.0, 0.0, 16.0, 112.0],
        ];
        let mut mists = Vec::new();
        for _ in 0..24 {
            let [x, y] = [
                dice.pick(&[-1.0, 1.0]) * (4 + dice.below(15)) as f64,
                dice.below(12) as f64,
            ];
            let block = [
                x * 8.0,
                y * 8.0,
                dice.pick(&[8.0, 24.0]),
                dice.pick(&[8.0, 32.0]),
            ];
            (if dice.chance(0.6) {
                &mut mists
            } else {
                &mut solids
            })
            .push(block);
        }
        let mut level = String::from("spawn: [8, 0]\nshapes:\n");
        level.extend(
            solids
                .iter()
                .map(|block| format!("  - {{rect: {block:?}}}\n")),
        );
        level.extend(
            mists
                .iter()
                .map(|block| format!("  - {{name: mist, rect: {block:?}}}\n")),
        );
        let mut game = with_scripts(&[("move", source)], &level).unwrap();
        let mut other = Vm::new();
        let mut input = Input::default();
        let mut was_in = vec![false; mists.len()];
        for tick in 0..1000 {
            if dice.chance(0.08) {
                input = dice
                    .input()
                    .action(dice.chance(0.5))
                    .attack(dice.chance(0.3))
                    .grab(dice.chance(0.1));
            }
            let mut again = saved_and_read(&game.state);
            assert!(
                !game.step(input).unwrap().contains(&"die".to_owned()),
                "seed {seed}, tick {tick}"
            );
            other
                .tick(&game.character, game.level.at(tick), &mut again, input)
                .unwrap();
            assert_eq!(again.hash(), game.state.hash(), "seed {seed}, tick {tick}");

            let ([x, y], half) = (
                game.state.position(),
                game.state.width(&game.character) / 2.0,
            );
            let is_in = |&[left, bottom, width, height]: &[f64; 4]| {
                let across = (x + half - left).min(left + width - x + half);
                across
                    .min(y + game.state.height() - bottom)
                    .min(bottom + height - y)
                    > 1e-3
            };
            assert!(!solids.iter().any(is_in), "seed {seed}, tick {tick}");
            for (mist, was_in) in mists.iter().zip(&mut was_in) {
                assert!(
                    !is_in(mist) || *was_in || input == input.action(true),
                    "seed {seed}, tick {tick}"
                );
                *was_in = is_in(mist);
                times_inside += u32::from(*was_in);
            }
        }
    }
    assert!(times_inside > 1000, "{times_inside}");
}
