//! Keys, gamepads, the pace and rewinding.

use super::*;

#[test]
fn a_tap_shorter_than_a_tick_is_exactly_one_press() {
    let mut session = plain();
    session.tap("Space");
    session.frames(100);
    assert_eq!(session.played(), "1 jump; 99");
}

#[test]
fn losing_the_focus_lets_go_of_everything() {
    let mut session = plain();
    session.key("D", true);
    session.frames(5);
    session.live.controls.release_all();
    session.frames(5);
    assert_eq!(session.played(), "5 right; 5");
}

#[test]
fn a_gamepad_steers_past_its_dead_zone_and_jumps() {
    let mut controls = plain().live.controls;
    controls.move_stick(0, 0.15);
    assert_eq!(controls.sample(), Input::default());
    // Half way from the dead zone of 0.2 to 1.
    controls.move_stick(0, -0.6);
    controls.change(Device::Gamepad, "South", true);
    assert_eq!(
        controls.sample(),
        Input::default().stick(-0.5, 0.0).jump(true)
    );
    assert_eq!(
        controls.change(Device::Gamepad, "Start", true),
        [Command::Pause]
    );
}

#[test]
fn a_rebound_key_loses_its_old_job() {
    let mut session = plain();
    session.write("configs/controls.yaml", "keyboard: {jump: p}");
    assert_eq!(
        session.live.controls.change(Device::Keyboard, "P", true),
        [Command::Jump]
    );
    assert_eq!(
        session
            .live
            .controls
            .change(Device::Keyboard, "Space", true),
        []
    );
}

#[test]
fn pause_step_and_slow_motion_set_the_pace() {
    let mut session = plain();
    session.tap("M");
    session.frames(40);
    session.tap("P");
    session.frames(40);
    assert_eq!(session.live.game.tick_count(), 10);
    session.tap("Period");
    assert_eq!(session.live.game.tick_count(), 11);
}

#[test]
fn a_minute_can_be_rewound_and_played_differently() {
    let mut session = plain();
    session.play_tape("10 right jump");
    session.frames(10);
    let then = session.player();
    session.frames(3700);
    (0..3700).for_each(|_| session.tap("Comma"));
    assert_eq!(session.player(), then);
    session.tap("P");
    session.key("Left", true);
    session.frames(3);
    assert_eq!(session.played(), "10 right jump; 3 left");
}

#[test]
fn a_rewind_keeps_the_character_and_the_assists_that_were_chosen_since() {
    let mut session = plain();
    session.frames(10);
    session.tap("C");
    session.tap("F");
    let chosen = session.live.player().name().to_owned();
    (0..8).for_each(|_| session.tap("Comma"));
    assert!(session.live.game.tick_count() < 10);
    assert_eq!(session.live.player().name(), chosen);
    assert_eq!(session.character().coyote_ticks(), 0);
}

#[test]
fn the_assists_switch_keeps_the_jump_as_high() {
    let mut session = session("playground", &[(LEVEL, FLAT)], &[]);
    session.tap("F");
    assert_eq!(session.character().coyote_ticks(), 0);
    let full = session.character().jump_heights().pop().unwrap();
    assert_eq!(full.round(), 48.0);
    session.tap("F");
    assert!(session.character().coyote_ticks() > 0);
}

#[test]
fn the_help_names_a_key_as_the_layout_does() {
    let mut controls = plain().live.controls;
    for (name, typed, command, shown) in [
        ("Minus", 'ß', Command::Decrease, "ß"),
        ("Q", 'a', Command::Grab, "A"),
        ("Q", 'й', Command::Grab, "Q"),
        ("0", 'à', Command::WholeLevel, "0"),
        ("Space", ' ', Command::Jump, "Space"),
    ] {
        controls.set_legend(name, typed);
        assert_eq!(controls.key(command), shown);
    }
}
