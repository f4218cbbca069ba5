//! What a save does to a game in play.

use super::*;

#[test]
fn a_save_shows_the_same_jump_under_the_old_files_and_the_new() {
    let mut session = plain();
    session.play_tape("5; 60 right jump");
    // Longer in the editor than the timeline remembers.
    session.frames(6000);
    for (old, new) in [(48.0, 20.0), (20.0, 70.0)] {
        session.write(HERO, &format!("jump: {{height: {new}, duration: 0.4}}"));
        let comparison = session.mode.preview.comparison.as_ref().unwrap();
        let heights = [&comparison.before, &comparison.after]
            .map(|trail| trail.jump.map(|jump| jump.apex.y.round()));
        assert_eq!(heights, [Some(old), Some(new)]);
    }
}

#[test]
fn a_reload_is_all_or_nothing() {
    let mut session = plain();
    session.write(LEVEL, "shapes: [oops");
    session.write(HERO, "jump: {height: 20, duration: 0.4}");
    assert_eq!(session.live.broken.as_ref().unwrap().file(), Some(LEVEL));
    assert_eq!(session.character().jump_height(), 48.0);
    session.write(LEVEL, FLAT);
    assert_eq!(session.live.broken, None);
    assert_eq!(session.character().jump_height(), 20.0);
    assert_eq!(
        session.mode.row_notices,
        ["reload_error", "reload_error", "reload"]
    );
}

#[test]
fn broken_key_bindings_refuse_the_whole_save() {
    let folder = tempfile::tempdir().unwrap();
    let save = |path: &str, text: &str| std::fs::write(folder.path().join(path), text).unwrap();
    std::fs::create_dir_all(folder.path().join("configs/characters")).unwrap();
    save(HERO, PLAIN);
    let mut session = start(
        Project::open(folder.path()).with_file(LEVEL, FLAT),
        "playground",
        &[],
    );
    let wait_for = |session: &mut Session<Play>, notice: &str| {
        for _ in 0..3000 {
            session.advance(0.0).unwrap();
            if session.mode.row_notices.contains(&notice) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("there was no {notice}");
    };
    save("configs/controls.yaml", "keyboard: {jump: NoSuchKey}");
    save(HERO, "jump: {height: 20, duration: 0.4}");
    wait_for(&mut session, "reload_error");
    assert_eq!(session.character().jump_height(), 48.0);
    save("configs/controls.yaml", "keyboard: {jump: J}");
    wait_for(&mut session, "reload");
    assert_eq!(session.character().jump_height(), 20.0);
    assert_eq!(session.live.controls.key(Command::Jump), "J");
}

#[test]
fn a_rewind_past_a_save_keeps_the_new_files() {
    let mut session = plain();
    session.play_tape("30 right");
    session.frames(10);
    let then = session.position();
    session.frames(10);
    session.write(HERO, "jump: {height: 20, duration: 0.4}");
    for _ in 0..10 {
        session.tap("Comma");
    }
    assert_eq!(session.position(), then);
    assert_eq!(session.character().jump_height(), 20.0);
}

#[test]
fn a_faulty_script_is_off_until_it_is_saved_again() {
    let script = "scripts/drift.lua";
    let character = format!("{PLAIN}scripts: [drift, double_jump]");
    let mut session = session(
        "playground",
        &[
            (HERO, &character),
            (LEVEL, FLAT),
            (
                script,
                "return { on_tick = function() while true do end end }",
            ),
        ],
        &[],
    );
    session.play_tape("1 jump; 1; 1 jump");
    session.frames(3);
    assert_eq!(
        session
            .player()
            .script_value(session.character(), "double_jump", "used"),
        Some(1.0)
    );
    session.write(LEVEL, &format!("{FLAT}# saved"));
    assert_eq!(session.live.game.script_errors().len(), 1);
    session.write(script, "return { on_tick = function(c) c.vx = 60 end }");
    session.frames(1);
    assert_eq!(
        (
            session.live.game.script_errors().len(),
            session.player().velocity()[0]
        ),
        (0, 60.0)
    );
}
