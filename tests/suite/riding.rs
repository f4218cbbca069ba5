//! Curves keep a rider's energy.

use crate::support::{Game, assert_near};
use pronk::Input;

const GRAVITY: f64 = 600.0;
const RIDER: &str = "jump: {impulse: 240, gravity: 600}\nrun: {speed: none, acceleration: 0, air_control: 0}\nmomentum: {}\n";

/// The height that the speed would buy, plus the height that it has.
fn energy(game: &Game) -> f64 {
    let [vx, vy] = game.state.velocity();
    game.state.position()[1] + (vx * vx + vy * vy) / (2.0 * GRAVITY)
}

#[test]
fn a_half_pipe_keeps_its_energy_for_a_minute_at_any_tick_rate() {
    let pipe = "[[-120, -16], [-120, 100], [-100, 100], [-100, 0, 100], [100, 0, 100], [100, 100], [120, 100], [120, -16]]";
    for (rate, height) in [
        (10, 60.0),
        (30, 250.0),
        (60, 60.0),
        (60, 250.0),
        (144, 170.0),
        (1000, 250.0),
    ] {
        let start = if height > 100.0 { -94.0 } else { -80.0 };
        let mut game = Game::new(
            RIDER,
            &format!("spawn: [{start}, {height}]\nshapes: [{{polygon: {pipe}}}]"),
            rate,
        )
        .unwrap();
        // The first landing, from a drop, may take some.
        while !game.state.grounded() {
            game.step(Input::default()).unwrap();
        }
        let first = energy(&game);
        let mut crossings = 0;
        for _ in 0..60 * rate {
            let before = game.state.position()[0];
            game.step(Input::default()).unwrap();
            crossings += u32::from(before * game.state.position()[0] < 0.0);
            assert_near(energy(&game), first, first * 0.01);
            assert!(
                game.state.position()[0].abs() <= 94.001,
                "left the pipe at {rate} Hz"
            );
        }
        assert!(crossings > 20, "{crossings} crossings at {rate} Hz");
    }
}

#[test]
fn a_curl_is_ridden_to_its_top_only_with_enough_speed() {
    let curl = "[[-20, -16], [-20, 0], [200, 0, 80], [200, 160, 80], [60, 160], [60, 170], [220, 170], [220, -16]]";
    // Holding on at the top needs v^2 = g r there, which is a drop of 2.5 r = 200 px, less the
    // body's size.
    for (drop, gets_round) in [(230.0, true), (150.0, false)] {
        let push = format!(
            "return {{ on_spawn = function(c) c.vx = {} end }}",
            (2.0 * GRAVITY * drop).sqrt()
        );
        let project = pronk::Project::embedded().with_file("push.lua", push);
        let level = format!("spawn: [0, 0]\nshapes: [{{polygon: {curl}}}]");
        let mut game =
            Game::load(project, &format!("{RIDER}scripts: [push.lua]"), &level, 60).unwrap();
        while !game
            .step(Input::default())
            .unwrap()
            .contains(&"fall".into())
        {
            assert!(game.tick < 200);
        }
        assert_eq!(
            game.state.position()[0] < 135.0,
            gets_round,
            "let go at {:?}",
            game.state.position()
        );
    }
}

#[test]
fn in_the_skatepark_a_jump_pays_in_speed_on_the_downslope_and_in_height_on_the_ramp() {
    let park =
        std::fs::read_to_string(crate::support::repository().join("configs/levels/skatepark.yaml"))
            .unwrap();
    // Holding right, with one jump from this x: the speed at the foot of the slope, and the
    // greatest height off the kicker.
    let ride = |jump_from: f64| {
        let mut game = Game::new("extends: racer", &park, 60).unwrap();
        let mut held = 0;
        let mut speed = 0.0;
        let mut top = 0.0f64;
        while game.state.position()[0] < 1100.0 {
            let [x, y] = game.state.position();
            held += u32::from(x >= jump_from);
            speed = if x < 560.0 {
                game.state.velocity()[0]
            } else {
                speed
            };
            top = if x > 700.0 { top.max(y) } else { top };
            game.step(
                Input::default()
                    .stick(1.0, 0.0)
                    .jump((1..15).contains(&held)),
            )
            .unwrap();
            assert!(game.tick < 600);
        }
        (speed, top)
    };
    let (speed, top) = ride(f64::INFINITY);
    for x in [-200.0, -120.0, -40.0] {
        assert!(
            ride(x).0 > speed + 10.0,
            "a jump from {x} gave {} against {speed}",
            ride(x).0
        );
    }
    assert!(ride(680.0).1 > top + 40.0);
}
