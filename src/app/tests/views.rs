//! The verdict, before and after, and the designer's views.

use super::desk::{Desk, MINE, STEP};
use super::*;

#[test]
fn the_verdict_turns_and_is_never_stale() {
    let mut desk = Desk::new(MINE, STEP);
    desk.tap("Tab");
    desk.tap("U");
    assert_eq!(desk.verdict(), "Beatable");

    // Held, the key repeats. Ten steps make 2 tiles.
    desk.session.key("Minus", true);
    assert_eq!(desk.headline(), "Checking...");
    while desk.height() > 32.0 {
        desk.session.frames(1);
    }
    desk.session.key("Minus", false);
    assert_eq!(desk.verdict(), "No route found");
    let judge = &desk.session.mode.judge;
    assert!(judge.gained.is_empty() && !judge.lost.is_empty());
    let mut lost = judge.lost.iter().flat_map(|stretch| &stretch.points);
    assert!(lost.all(|[_, y]| *y == 40.0), "only the step is lost");

    desk.session.key("Backspace", true);
    assert_eq!(desk.headline(), "Checking...");
    assert_eq!(desk.verdict(), "Beatable");

    desk.tap("B");
    desk.until(|play| !play.is_judging());
    // Which route it has depends on how far each earlier search got before the next nudge.
    desk.session.frames(1200);
    assert!(desk.session.live.timeline.now().stopwatch.stopped.is_some());
}

#[test]
fn a_move_without_a_jump_has_a_before_and_an_after() {
    let hero = |speed: u32| format!("{MINE}scripts: [dash: {{speed: {speed}, time: 0.2 s}}]");
    let mut desk = Desk::new(&hero(200), FLAT);
    desk.session.frames(5);
    desk.tap("X");
    desk.session.frames(60);
    std::fs::write(desk.path(), hero(400)).unwrap();
    desk.until(|play| play.preview.comparison.is_some());
    let comparison = desk.session.mode.preview.comparison.as_ref().unwrap();
    // 200 px/s more, for 0.2 s.
    let gain = comparison.after.end().x - comparison.before.end().x;
    assert!((gain - 40.0).abs() < 4.0, "{gain}");
}

#[test]
fn a_modified_click_places_the_character_at_any_zoom() {
    let mut desk = Desk::new(MINE, FLAT);
    for (key, target) in [("BracketRight", [30.0, 40.0]), ("0", [800.0, 60.0])] {
        desk.tap(key);
        desk.draw();
        let view = desk.session.live.camera.view.unwrap();
        let pixel = view.to_screen(target).map(|side| f64::from(side) * 2.0);
        desk.compositor.move_pointer(pixel);
        let on_canvas = desk.compositor.press(true).unwrap();
        desk.session.click(on_canvas, true);
        let miss = desk.session.position() - target.into();
        assert!(miss.length() <= 1.0 / view.zoom, "{key}: {miss:?}");
        assert_eq!(view.shows([-900.0, 0.0]), key == "0");
    }
}

#[test]
fn no_box_or_label_covers_another() {
    let mut desk = Desk::new(MINE, STEP);
    for key in ["T", "O", "H", "U", "N", "Tab", "Equal", "Tab"] {
        desk.tap(key);
    }
    desk.verdict();
    desk.session.live.broken = Some(crate::Error::new("a mistake"));
    let mut canvas = Canvas::new(CANVAS[0], CANVAS[1]);
    desk.session.draw(&mut canvas).unwrap();
    // Two bars, the error, the help, the overlay, the legend, the body, and at least three labels.
    const BODY: usize = 6;
    let taken = canvas.spaces.taken();
    assert!(taken.len() >= 10, "{taken:?}");
    let mut covered = std::collections::BTreeSet::new();
    for (index, [[left, top], [right, bottom]]) in taken.iter().copied().enumerate() {
        let is_body = index >= BODY && right - left == 12 + 2 * 5;
        for pixel in (left..right).flat_map(|x| (top..bottom).map(move |y| [x, y])) {
            assert!(is_body || covered.insert(pixel), "{taken:?}");
        }
    }
}

#[test]
fn a_broken_file_has_no_verdict() {
    let mut desk = Desk::new(MINE, STEP);
    assert_eq!(desk.verdict(), "Beatable");
    desk.session.write(LEVEL, "shapes: [oops");
    assert_eq!(desk.verdict(), "No verdict");
    desk.session.write(LEVEL, STEP);
    assert_eq!(desk.verdict(), "Beatable");
}

#[test]
fn a_move_that_was_never_played_is_shown_all_the_same() {
    let mut session = plain();
    let hero = |speed: u32| format!("{PLAIN}scripts: [dash: {{speed: {speed}, time: 0.2 s}}]");
    session.write(HERO, &hero(200));
    session.tap("Space");
    session.frames(60);
    session.write(HERO, &hero(400));
    let comparison = session.mode.preview.comparison.as_ref().unwrap();
    // 200 px/s more, for 0.2 s.
    let gain = comparison.after.end().x - comparison.before.end().x;
    assert!((gain - 40.0).abs() < 4.0, "{gain}");

    session.write(HERO, &format!("{}\n# a note", hero(400)));
    assert!(!session.mode.preview.comparison.as_ref().unwrap().differs());
}

#[test]
fn an_undo_is_no_move_and_leaves_the_last_jump_on_show() {
    let mut desk = Desk::new(MINE, FLAT);
    desk.session.play_tape("60 left jump");
    desk.session.frames(600);
    desk.tap("Tab");
    desk.tap("Equal");
    desk.session.key("ControlLeft", true);
    desk.session.frames(10);
    assert_eq!(desk.session.live.player().input(), Input::default());
    desk.tap("Backspace");
    let comparison = desk.session.mode.preview.comparison.as_ref().unwrap();
    assert_eq!(comparison.after.jump.unwrap().take_off.x, 0.0);
    assert_eq!(desk.compared_heights().map(f64::round), [50.0, 48.0]);
}

#[test]
fn a_box_with_too_little_room_is_cut_short() {
    let mut session = plain();
    session.tap("H");
    session.live.broken = Some(crate::Error::new("a mistake\n".repeat(14)));
    let mut canvas = Canvas::new(300, CANVAS[1]);
    canvas.fine_text = Some(crate::draw::FineText {
        letter: [5.0, 9.0],
        ..Default::default()
    });
    session.draw(&mut canvas).unwrap();
    let lines = canvas.fine_text.unwrap().lines;
    assert!(
        lines
            .iter()
            .any(|(_, line, _)| line.contains("start again"))
    );
    assert_eq!(lines.last().unwrap().1, "...");
}

#[test]
fn only_a_box_or_the_panel_takes_the_windows_own_resolution() {
    let mut desk = Desk::new(MINE, STEP);
    desk.verdict();
    assert_eq!(desk.draw().width, CANVAS[0]);
    desk.tap("H");
    let frame = desk.draw();
    assert_eq!(frame.width, 2 * CANVAS[0]);
    let is_fine = |pair: &[[u8; 4]]| pair[0] != pair[1];
    assert!(frame.pixels.chunks(2).filter(|pair| is_fine(pair)).count() > 1000);
}

#[test]
fn the_tightest_press_shrinks_with_the_jump() {
    // A pit of 80 px, which a body of 12 px must fly 68 px to cross.
    let pit = "spawn: [0, 0]
shapes: [{rect: [-40, -16, 140, 16]}, {rect: [180, -16, 100, 16]}]
zones: [{name: goal, kind: goal, rect: [260, 0, 16, 16]}]";
    let hero =
        |duration: f64| format!("jump: {{height: 48, duration: {duration}}}\nrun: {{speed: 120}}");
    let mut desk = Desk::new(&hero(0.4), pit);
    for duration in [0.4, 0.3, 0.4] {
        desk.session.write(HERO, &hero(duration));
        desk.verdict();
        let detail = desk.session.mode.judge.verdict(&desk.session.live).detail;
        let window: f64 = detail.split(' ').nth(2).unwrap().parse().unwrap();
        // The ticks by which the flight outlasts the pit, at 2 px a tick.
        let spare = 2.0 * duration * 60.0 - 68.0 / 2.0;
        assert!((window - spare).abs() <= 2.0, "{detail}, for {spare}");
    }
}

#[test]
fn a_level_is_barely_beatable_once_no_easier_route_is_left() {
    // The flight of 36 ticks is just what a body of 12 px needs for a pit of 80 px.
    let pit = "spawn: [0, 0]
shapes: [{rect: [-40, -16, 140, 16]}, {rect: [180, -16, 100, 16]}]
zones: [{name: goal, kind: goal, rect: [260, 0, 16, 16]}]";
    let mut desk = Desk::new("jump: {height: 48, duration: 0.3}\nrun: {speed: 120}", pit);
    desk.verdict();
    let verdict = desk.session.mode.judge.verdict(&desk.session.live);
    assert_eq!(verdict.headline, "Barely beatable", "{}", verdict.detail);
}

#[test]
fn a_stand_in_holds_the_button_until_both_jumps_are_full() {
    let mut desk = Desk::new(MINE, FLAT);
    desk.session.write(HERO, &MINE.replace("0.4 s", "0.2 s"));
    assert_eq!(desk.compared_heights().map(f64::round), [48.0; 2]);
}

#[test]
fn jumps_that_land_at_different_heights_are_measured_at_one() {
    let hero = |time: f64| format!("jump: {{height: 48, duration: {time}}}");
    // The floor ends between the two landings, and there is another far below.
    let level = "spawn: [0, 0]\nshapes: [{rect: [-40, -16, 150, 16]}, {rect: [-40, -99, 900, 16]}]";
    let mut desk = Desk::new(&hero(0.4), level);
    desk.session.key("Right", true);
    desk.session.key("Space", true);
    desk.session.frames(49);
    desk.session.key("Right", false);
    desk.session.key("Space", false);
    std::fs::write(desk.path(), hero(0.2) + "\nrun: {speed: 300}").unwrap();
    desk.until(|play| play.preview.comparison.is_some());
    let comparison = desk.session.mode.preview.comparison.as_ref().unwrap();
    assert_eq!(comparison.after.end().y, -83.0);
    let rise = comparison.common_rise().unwrap();
    // 0.8 s at 120 px/s, and 0.4 s at 300.
    let distances = [&comparison.before, &comparison.after]
        .map(|trail| trail.comes_down_to(rise).unwrap().x.round());
    assert_eq!(distances, [96.0, 120.0]);
}
