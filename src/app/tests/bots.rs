//! The AI at the controls: the player's, bots and the runner.

use super::*;

#[test]
fn a_rewind_takes_a_bots_tree_back_too() {
    let tree = "behaviour: {sequence: [{wait: 2 s}, {go_to: [100, 0]}, {wait: 99 s}]}";
    let mut session = session(
        "playground",
        &[(LEVEL, FLAT), ("configs/bots/errand.yaml", tree)],
        &["errand"],
    );
    let watch = |session: &mut Session<Play>| {
        let mut places = Vec::new();
        for _ in 0..300 {
            session.frames(1);
            places.push(session.bot());
        }
        places
    };
    session.frames(60);
    let first_time = watch(&mut session);
    assert!(session.bot().x > 88.0, "it is in its last wait");
    for _ in 0..300 {
        session.tap("Comma");
    }
    session.tap("P");
    assert_eq!(watch(&mut session), first_time);
}

#[test]
fn the_ai_takes_the_players_character_to_the_goal() {
    for level in ["playground", "assists"] {
        let mut session = session(level, &[], &[]);
        session.tap("I");
        session.until(60, |session| {
            session.live.timeline.now().stopwatch.stopped.is_some()
        });
    }
}

#[test]
fn a_click_sends_the_character_there() {
    let mut session = session(
        "playground",
        &[
            (HERO, PLAIN),
            (
                LEVEL,
                "spawn: [0, 0]\nshapes: [{rect: [-99, -16, 300, 16]}, {rect: [80, 0, 60, 40]}]",
            ),
        ],
        &[],
    );
    session
        .draw(&mut Canvas::new(CANVAS[0], CANVAS[1]))
        .unwrap();
    session.click(
        session
            .live
            .camera
            .view
            .unwrap()
            .to_screen(Vector::new(110.0, 55.0))
            .map(f64::from),
        false,
    );
    session.until(10, |session| session.live.player().destination().is_none());
    assert!(
        (session.position() - Vector::new(110.0, 40.0)).length() < 12.0,
        "{:?}",
        session.player().position()
    );
}

#[test]
fn the_chaser_crosses_the_moving_platforms_without_dying() {
    let level = include_str!("../../../tests/format1/configs/levels/chase.yaml")
        .replace("..P..", ".....")
        + "spawn: [790, 64]";
    let mut session = session("playground", &[(LEVEL, &level)], &[]);
    session.until(60, |session| {
        assert!(!session.first_bot().appeared());
        (session.bot() - session.position()).length() <= 17.0
    });
}

#[test]
fn a_bot_flees_and_patrols_by_the_levels_waypoints() {
    let level = format!(
        "{FLAT}waypoints: {{near: [300, 0], far: [500, 0]}}\nlinks: [{{from: near, to: far}}]\nbots: [{{bot: shy, spawn: [-20, 0]}}]"
    );
    let mut fleeing = session("playground", &[(LEVEL, &level)], &[]);
    fleeing.until(10, |session| session.bot().x < -90.0);
    let mut patrolling = session(
        "playground",
        &[(LEVEL, &level.replace("[-20, 0]", "[400, 0]"))],
        &[],
    );
    for x in [500.0, 300.0, 500.0] {
        patrolling.until(10, |session| (session.bot().x - x).abs() < 12.0);
    }
}

#[test]
fn a_bots_tree_runs_in_order_and_is_reloaded() {
    let tree = "behaviour:\n  sequence:\n    - wait: 2 s\n    - go_to: [100, 0]\n    - wait: 99 s";
    let mut session = session(
        "playground",
        &[(LEVEL, FLAT), ("configs/bots/errand.yaml", tree)],
        &["errand"],
    );
    session.frames(120);
    assert_eq!(session.bot().x, 0.0);
    session.until(5, |session| session.bot().x > 88.0);
    session.write("configs/bots/errand.yaml", "behaviour: {go_to: nowhere}");
    assert_eq!(session.live.broken.as_ref().unwrap().line(), Some(1));
    session.write("configs/bots/errand.yaml", "behaviour: {go_to: [-100, 0]}");
    session.until(5, |session| session.bot().x < -88.0);
}

#[test]
fn the_runner_forgets_old_roofs_and_can_be_taken_over() {
    let mut session = Runner::start(released(), "runner", 60, 3, true).unwrap();
    for _ in 0..200 {
        session.advance(0.25).unwrap();
    }
    let roofs = &session.mode.roofs;
    assert!(roofs.current > 20 && roofs.kept.len() < 10 && session.mode.falls == 0);
    session.button(Device::Keyboard, "I", true).unwrap();
    for _ in 0..40 {
        session.advance(0.25).unwrap();
    }
    assert!(session.mode.falls > 0, "a player who never jumps must fall");
}

#[test]
fn the_runner_keeps_its_footing_when_it_is_moved_back_to_the_origin() {
    let mut session = Runner::start(released(), "runner", 60, 3, true).unwrap();
    while session.mode.roofs.current < 10 {
        session.advance(1.0 / 60.0).unwrap();
    }
    let before = *session.live.player().state();
    let shift = session.mode.roofs.kept[0].min.x;
    session.mode.recentre(&mut session.live).unwrap();
    let after = session.live.player().state();
    assert_eq!(after.position()[0], before.position()[0] - shift);
    assert_eq!(after.velocity(), before.velocity());
    assert!(after.grounded());
    for _ in 0..40 {
        session.advance(0.25).unwrap();
    }
    assert!(session.mode.roofs.current > 12 && session.mode.falls == 0);
}
