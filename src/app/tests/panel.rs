//! The tuning panel.

use super::desk::{Desk, MINE, WINDOW};
use super::*;

#[test]
fn a_drag_acts_in_its_frame_and_is_saved_on_release() {
    let mut desk = Desk::new(MINE, FLAT);
    let [x, y] = desk.grab_chosen_slider();
    desk.drag_to([x + 30.0, y]);
    let dragged = desk.height();
    assert!(dragged > 60.0, "{dragged}");
    assert_eq!(desk.file(), MINE);

    // The game's keys go on working.
    desk.session.key("Right", true);
    desk.session.frames(30);
    desk.session.key("Right", false);
    assert_eq!(desk.session.position().x.round(), 60.0);
    desk.draw();
    assert_eq!(desk.height(), dragged);

    desk.release();
    let saved = format!("{} tiles  # tall", dragged / 16.0);
    assert_eq!(desk.file(), MINE.replace("3 tiles  # tall", &saved));
    desk.tap("Backspace");
    assert_eq!(desk.file(), MINE);
    assert_eq!(desk.height(), 48.0);
}

#[test]
fn a_value_with_no_solution_is_refused_in_place() {
    let mut desk = Desk::new(MINE, FLAT);
    let [_, y] = desk.grab_chosen_slider();
    desk.drag_to([0.0, y]);
    assert_eq!(desk.height(), 16.0, "it stops at `min_height`");
    let (value, reason) = desk.session.mode.workbench.refusal.as_ref().unwrap();
    assert!(reason.message().contains("min_height"), "{reason}");
    assert_eq!(value.key, "jump.height");
    let is_red = |pixel: &&[u8; 4]| pixel[0] > 200 && pixel[1] < 135 && pixel[2] > 100;
    let frame = desk.draw();
    let under = &frame.pixels[(y as usize + 10) * WINDOW[0]..][..20 * WINDOW[0]];
    let in_panel = under.chunks(WINDOW[0]).flat_map(|row| &row[600..]);
    assert!(in_panel.filter(is_red).count() > 10);
}

#[test]
fn keys_choose_and_nudge_and_the_old_arc_outlasts_the_reload() {
    let mut desk = Desk::new(MINE, FLAT);
    desk.tap("Equal");
    assert_eq!(desk.file(), MINE, "the panel is closed");
    desk.tap("Tab");
    desk.tap("Equal");
    assert_eq!(desk.file(), MINE.replace("3 tiles", "3.1 tiles"));
    desk.until(|play| play.row_notices.contains(&"reload"));
    let [old, new] = desk.compared_heights();
    assert!(
        (old - 48.0).abs() < 0.01 && (new - 49.6).abs() < 0.01,
        "{old}, {new}"
    );

    desk.tap("PageDown");
    desk.tap("Minus");
    assert!(desk.file().contains("duration: 0.39 s"), "{}", desk.file());
    for _ in ["impulse", "gravity", "anticipation", "mode"] {
        desk.tap("PageDown");
    }
    desk.tap("Minus");
    assert!(
        desk.file().contains("hold: {mode: none}"),
        "{}",
        desk.file()
    );
}

#[test]
fn a_held_nudge_ends_with_its_character() {
    let mut desk = Desk::new(MINE, FLAT);
    desk.tap("Tab");
    desk.session.key("Equal", true);
    desk.tap("C");
    let height = desk.height();
    desk.session.frames(60);
    assert_eq!(desk.height(), height);
}

#[test]
fn a_failed_write_is_shown_and_the_game_goes_back_to_the_file() {
    let mut desk = Desk::new(MINE, FLAT);
    desk.tap("Tab");
    desk.session.key("Equal", true);
    let edited = MINE.replace("3 tiles", "2 tiles");
    std::fs::write(desk.path(), &edited).unwrap();
    desk.session.key("Equal", false);
    desk.session.frames(1);
    assert!(matches!(desk.session.mode.workbench.outcome, Some(Err(_))));
    assert_eq!(desk.file(), edited);
    assert_eq!(desk.height(), 32.0);
}

#[test]
fn the_panel_draws_in_a_window_of_any_size_and_density() {
    let mut desk = Desk::new(&format!("{MINE}momentum: on\nscripts: [dash]"), FLAT);
    desk.tap("Tab");
    for (window, density) in [
        ([1, 1], 1.0),
        ([3, 2], 1.0),
        ([40, 700], 1.5),
        ([700, 30], 2.0),
        ([1001, 563], 1.25),
    ] {
        desk.compositor.density = density;
        let (frame, _) = desk.compositor.draw(&mut desk.session, window).unwrap();
        assert_eq!([frame.width, frame.height], window);
    }
}

#[test]
fn a_broken_file_leaves_the_last_good_values_on_show_and_locked() {
    let mut desk = Desk::new(MINE, FLAT);
    let broken = MINE.replace("height: 3", "heihgt: 3");
    std::fs::write(desk.path(), &broken).unwrap();
    desk.until(|play| play.row_notices.contains(&"reload_error"));
    desk.tap("Tab");
    desk.tap("Equal");
    let play = &desk.session.mode;
    assert_eq!(play.tuner().unwrap().tunables().values[0].text, "3 tiles");
    assert!(play.workbench.outcome.is_none() && play.workbench.refusal.is_none());
    assert_eq!(desk.file(), broken);

    std::fs::write(desk.path(), MINE).unwrap();
    desk.until(|play| play.row_notices.contains(&"reload"));
    desk.tap("Equal");
    assert_eq!(desk.file(), MINE.replace("3 tiles", "3.1 tiles"));
}

#[test]
fn a_levels_script_is_tuned_in_the_levels_file() {
    let level = "map: |  # a pit\n  .P.\n  .s.\n  ###\nlegend: {s: {name: spring, kind: solid}}\nscripts: [spring]\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pit.yaml");
    std::fs::write(&path, level).unwrap();
    for (name, is_on_disk) in [(path.to_str().unwrap(), true), ("playground", false)] {
        let project = Project::embedded()
            .with_file(HERO, PLAIN)
            .with_file(LEVEL, level);
        let mut session = start(project, name, &[]);
        let bounce = |session: &mut Session<Play>| {
            let heights = (0..240).map(|_| {
                session.frames(1);
                session.position().y
            });
            heights.skip(120).fold(0.0, f64::max)
        };
        let before = bounce(&mut session);
        session.tap("Tab");
        let values = &session.mode.tuner().unwrap().tunables().values;
        let height = values
            .iter()
            .position(|it| it.key == "scripts.spring.height");
        session.mode.workbench.chosen = height.unwrap();
        session.tap("Equal");
        session.frames(1);
        let saved = level.replace("[spring]", "[{spring: {height: 6.1 tiles}}]");
        assert_eq!(
            std::fs::read_to_string(&path).unwrap(),
            if is_on_disk { &saved } else { level }
        );
        let gain = bounce(&mut session) - before;
        assert!((gain - 1.6).abs() < 0.5, "{gain}");

        session.tap("Backspace");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), level);
        assert!((bounce(&mut session) - before).abs() < 0.5);
    }
}
