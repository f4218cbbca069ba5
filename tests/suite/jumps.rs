//! For random characters, the jump that is typed is the jump that the real tick makes.

use crate::support::{FLAT, Game};
use pronk::Input;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
struct Typed {
    height: f64,
    min_height: Option<f64>,
    rate: u32,
    duration: f64,
    yaml: String,
}

prop_compose! {
    fn typed()(
        height in 8.0..300.0f64,
        duration in 0.25..1.2f64,
        rate in prop_oneof![Just(60u32), 20..300u32, Just(1000)],
        integrator in 0..3usize,
        mode in 0..6usize,
        share in 0.1..0.6f64,
        partner in 0..3usize,
        hang in prop::option::of((0.05..0.3f64, 0.3..1.0f64)),
        tuck in prop_oneof![Just(0.0), 0.0..6.0f64],
    ) -> Typed {
        let min_height = height * share;
        let time = duration * share;
        let impulse = 2.0 * height / duration;
        let hold = [
            "none".to_owned(),
            format!("cut, min_height: {min_height}"),
            format!("gravity, min_height: {min_height}"),
            format!("squat, min_height: {min_height}"),
            format!("sustain, time: {}", time * 0.5),
            format!("boost, time: {time}, share: {share}"),
        ];
        let partner = [format!("duration: {duration}"), format!("gravity: {}", impulse / duration), format!("impulse: {}", impulse * 0.9)][partner].clone();
        let hang = hang.map_or("{}".into(), |(speed, scale)| format!("{{speed: {}, gravity_scale: {scale}}}", speed * impulse));
        let yaml = format!(
            "integrator: {}\njump: {{height: {height}, {partner}, anticipation: {}, hold: {{mode: {}}}}}\nassists: {{tuck: {tuck}, apex_hang: {hang}}}",
            ["exact", "move_first", "gravity_first"][integrator],
            if mode == 3 { 0.1 } else { 0.0 },
            hold[mode],
        );
        Typed { height, min_height: (1..=3).contains(&mode).then_some(min_height), rate, duration, yaml }
    }
}

/// The head's rise in the take-off tick, and in the highest row.
fn rise(game: &mut Game, start: pronk::State, held: u32) -> (f64, f64) {
    let mut first = 0.0;
    let mut top = 0.0f64;
    game.state = start;
    for tick in 0.. {
        let events = game.step(Input::default().jump(tick < held)).unwrap();
        let head = game.state.position()[1] + game.state.height() - 16.0;
        first = if events.contains(&"jump".into()) {
            head
        } else {
            first
        };
        top = top.max(head);
        if events.contains(&"apex".into()) {
            break;
        }
    }
    (first, top)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_measured_height_is_the_typed_one(typed in typed()) {
        let folder = crate::support::Folder::with(&typed.yaml, FLAT);
        let sheet = &folder.json(&format!("measure {} --tick-rate {} --json", crate::support::FILES, typed.rate), 0)[0];
        prop_assert!((sheet["height"].as_f64().unwrap() - typed.height).abs() < 0.01, "{sheet}");
        let mut game = Game::new(&typed.yaml, FLAT, typed.rate).unwrap();
        let start = game.state;
        if !typed.yaml.contains("exact") {
            prop_assert!((rise(&mut game, start, u32::MAX).1 - typed.height).abs() < 0.01);
        }
        if let Some(min_height) = typed.min_height {
            let first_tick = rise(&mut game, start, 1).0;
            prop_assert!((sheet["min_height"].as_f64().unwrap() - min_height.max(first_tick)).abs() < 0.01, "{sheet}");
        }
    }

    #[test]
    fn a_ledge_of_the_typed_height_is_reached_and_no_higher_one(typed in typed()) {
        let yaml = typed.yaml.replace("move_first", "exact").replace("gravity_first", "exact");
        let yaml = yaml.split("assists").next().unwrap();
        for (wall, wanted) in [(typed.height, typed.height), (typed.height + 0.01, 0.0)] {
            let mut game = Game::new(yaml, &format!("{FLAT}  - {{rect: [6, 0, 9000, {wall}]}}"), typed.rate).unwrap();
            (0..5 * typed.rate).for_each(|_| drop(game.step(Input::default().stick(1.0, 0.0).jump(true)).unwrap()));
            prop_assert_eq!(game.state.position()[1], wanted);
        }
    }

    #[test]
    fn a_longer_hold_never_jumps_lower(typed in typed()) {
        let mut game = Game::new(&typed.yaml, FLAT, typed.rate).unwrap();
        let start = game.state;
        let longest = (1.6 * typed.duration * f64::from(typed.rate)) as u32;
        let holds = (1..longest).step_by(1 + longest as usize / 40);
        let heights: Vec<f64> = holds.map(|held| rise(&mut game, start, held).1).collect();
        // Under `exact` a row can miss the apex by g dt^2 / 8, and no gravity here is over 16
        // height / duration^2.
        let unseen = if typed.yaml.contains("exact") { 2.0 * typed.height / (typed.duration * f64::from(typed.rate)) / (typed.duration * f64::from(typed.rate)) } else { 1e-9 };
        prop_assert!(heights.windows(2).all(|pair| pair[1] >= pair[0] - unseen), "{heights:?}");
    }
}

#[test]
fn pasted_numbers_give_the_jump_in_a_bare_loop() {
    let character = "
jump: {height: 50, duration: 0.41, hold: {mode: cut, min_height: 20}}
fall: {gravity_scale: 1.5}
assists: {apex_hang: {speed: 30, gravity_scale: 0.5}}";
    let paste = |character: &str, rate: u32| {
        let command = format!(
            "measure {} --tick-rate {rate} --json",
            crate::support::FILES
        );
        crate::support::Folder::with(character, FLAT).json(&command, 0)[0]["paste"].clone()
    };
    for rate in [30, 50, 144] {
        let paste = paste(character, rate);
        let dt = 1.0 / f64::from(rate);
        for order in ["move_first", "gravity_first"] {
            let number = |key: &str| paste[order][key].as_f64().unwrap();
            let gravity = number("gravity");
            for (held, wanted) in [(rate, 50.0), (1, 20.0)] {
                let mut speed = number("impulse");
                let mut height = 0.0;
                for tick in 0..rate {
                    if tick == held {
                        speed = speed.min(number("release_speed"));
                    }
                    let slowed = speed - gravity * dt;
                    let moving = if order == "move_first" { speed } else { slowed };
                    height += moving.max(0.0) * dt;
                    speed = slowed;
                }
                crate::support::assert_near(height, wanted, 1e-4);
            }
            crate::support::assert_near(number("impulse") / gravity, 0.41, 1e-4);
            crate::support::assert_near(number("fall_gravity") / gravity, 1.5, 1e-9);
        }
    }
    let fixed = paste("jump: {height: 48, duration: 0.4}", 60);
    assert!(
        fixed["move_first"]["impulse"].is_f64() && fixed["move_first"]["release_speed"].is_null()
    );
}
