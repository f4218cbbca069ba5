//! A serialised state may come from anywhere.
//! Reading refuses what no tick makes, and a tick copes with all the rest.

use crate::support::{Dice, FLAT, Game, PLAIN, assert_mentions};
use pronk::{Input, State};
use serde_json::{Value, json};

#[test]
fn values_that_no_tick_makes_are_refused() {
    let good = serde_json::to_value(Game::new(PLAIN, FLAT, 60).unwrap().state).unwrap();
    let event =
        |name: &[u8], value: f64| json!([&[name.len() as u8], name, &value.to_le_bytes()].concat());
    let read = |pointer: &str, value: Value| {
        let mut packed = good.clone();
        *packed.pointer_mut(pointer).unwrap() = value;
        serde_json::from_value::<State>(packed)
    };
    assert!(read("/mailbox", event(b"mine", 1.0)).is_ok());
    for (pointer, value, field) in [
        ("/body/position/x", json!(1e300), "position"),
        ("/body/velocity/y", json!(-1e300), "velocity"),
        ("/body/height", json!(-1), "height"),
        ("/body/facing", json!(-128), "facing"),
        ("/body/wall", json!(4), "wall"),
        ("/body/ground/normal/y", json!(0), "ground"),
        ("/body/flight/boost/x", json!(1e300), "flight"),
        ("/slots", json!([f64::INFINITY.to_bits()]), "slots"),
        ("/slots", json!([f64::NAN.to_bits()]), "slots"),
        ("/mailbox", json!([200, 1]), "mailbox"),
        ("/mailbox", event(b"land", 1.0), "mailbox"),
        ("/mailbox", event(b"\xff", 1.0), "mailbox"),
        ("/mailbox", event(b"mine", f64::INFINITY), "mailbox"),
    ] {
        assert_mentions(
            &read(pointer, value).unwrap_err().to_string(),
            &["not a Pronk state", field],
        );
    }
    // JSON has no way to write these.
    let yaml = serde_yaml::to_string(&good).unwrap();
    assert!(serde_yaml::from_str::<State>(&yaml).is_ok());
    for number in [".nan", ".inf"] {
        assert!(
            serde_yaml::from_str::<State>(&yaml.replace("tuck: 0.0", &format!("tuck: {number}")))
                .is_err()
        );
    }
}

fn damage(value: &mut Value, dice: &mut Dice) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|field| damage(field, dice)),
        Value::Array(items) => items.iter_mut().for_each(|item| damage(item, dice)),
        _ if !dice.chance(0.1) => {}
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(number) if number.is_f64() => {
            *value = json!(dice.pick(&[0.0, 1e-300, -1.0, 40.0, 1e7, 1e15, -1e15]))
        }
        Value::Number(_) => *value = json!(dice.pick(&[0, 1, 3, 100, u32::MAX])),
        _ => {}
    }
}

#[test]
fn any_state_that_is_read_can_be_ticked() {
    let level = "map: |\n  #........#\n  #..==....#\n  #.P../#\\.#\n  ##########\n\
        shapes: [{rect: [16, 40, 16, 8], path: [[0, 0], [64, 0]], speed: 30}]\nzones: [{name: pool, rect: [16, 16, 9, 9]}]";
    let mut dice = Dice(1);
    let mut accepted = 0;
    for extra in [
        "",
        "momentum: {}",
        "assists: {tuck: 3, step_height: 4}\nscripts: [wall_jump, dash, hover, crouch]",
    ] {
        let mut game = Game::new(&format!("{PLAIN}{extra}"), level, 60).unwrap();
        for _ in 0..1000 {
            game.step(dice.input()).unwrap();
            let mut packed = serde_json::to_value(game.state).unwrap();
            damage(&mut packed, &mut dice);
            let Ok(mut state) = serde_json::from_value::<State>(packed.clone()) else {
                continue;
            };
            accepted += 1;
            for tick in 0..4 {
                // A script may object to its own state, which is an error and no panic.
                let _ = game.vm.tick(
                    &game.character,
                    game.level.at(tick),
                    &mut state,
                    dice.input(),
                );
                assert!(
                    state
                        .position()
                        .iter()
                        .chain(&state.velocity())
                        .all(|part| part.is_finite()),
                    "{packed}"
                );
            }
        }
    }
    assert!(accepted > 500, "only {accepted} states were tried");
}

#[test]
fn a_wall_that_was_left_is_no_part_of_the_state() {
    // At 2 px a tick, both end at the same place. Only one has touched a wall on its way.
    let character = format!(
        "{PLAIN}body: {{width: 12, height: 16}}\nrun: {{speed: 120, acceleration: instant}}"
    );
    let [touched, stayed] = [[(1.0, 9), (-1.0, 2)], [(1.0, 3), (-1.0, 0)]].map(|moves| {
        let mut game = Game::new(
            &character,
            &format!("{FLAT}  - {{rect: [16, 0, 16, 64]}}"),
            60,
        )
        .unwrap();
        for (stick, ticks) in moves.into_iter().chain([(-1.0, 1)]) {
            (0..ticks).for_each(|_| drop(game.step(Input::default().stick(stick, 0.0)).unwrap()));
        }
        game.state
    });
    assert_eq!(touched.hash(), stayed.hash());
    assert_eq!(touched, stayed);
}
