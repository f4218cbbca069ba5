//! What is drawn.

use super::*;

#[test]
fn the_predicted_arcs_are_a_tap_and_a_full_hold() {
    let mut session = session("playground", &[(LEVEL, FLAT)], &[]);
    let heights = |session: &mut Session<Play>| {
        let arcs = session.mode.preview.arcs(&session.live);
        [arcs.tap, arcs.hold].map(|trail| trail.jump.unwrap().apex.y.round())
    };
    assert_eq!(heights(&mut session), [16.0, 48.0]);
    // Back on the ground, with the button still down.
    session.key("Space", true);
    session.frames(120);
    assert_eq!(heights(&mut session), [16.0, 48.0]);
}

#[test]
fn each_overlay_key_changes_the_picture_and_changes_it_back() {
    let mut session = session("playground", &[], &[]);
    session.frames(10);
    let plain = session.picture(CANVAS);
    for key in ["T", "O", "G", "H"] {
        session.tap(key);
        session.advance(0.0).unwrap();
        let changed = session
            .picture(CANVAS)
            .iter()
            .zip(&plain)
            .filter(|(now, before)| now != before)
            .count();
        assert!(changed >= 20, "{key} changed {changed} pixels");
        session.tap(key);
        assert!(
            session.picture(CANVAS) == plain,
            "{key} left something behind"
        );
    }
}

#[test]
fn every_character_and_level_draws_with_every_overlay_at_any_size() {
    let mut session = session("playground", &[], &[]);
    ["T", "O", "G", "H"]
        .into_iter()
        .for_each(|key| session.tap(key));
    let characters = released().character_names().len();
    let levels = released().level_names().len();
    let mut pictures = BTreeSet::new();
    for key in repeat_n("C", characters).chain(repeat_n("L", levels)) {
        session.tap(key);
        session.tap("Space");
        session.frames(10);
        let picture = session.picture(CANVAS);
        // Sky, ground, text and a figure can't be drawn with fewer.
        assert!(BTreeSet::from_iter(&picture).len() >= 4);
        pictures.insert(picture);
        for size in [[1, 1], [40, 700]] {
            session.picture(size);
        }
    }
    assert_eq!(
        pictures.len(),
        characters + levels,
        "each has a picture of its own"
    );
}

#[test]
fn what_a_script_draws_is_in_the_picture() {
    const RED: [u8; 4] = [255, 0, 0, 255];
    for call in [
        "line(c.x, c.y, 1e7, 1e7, '#f00')",
        "circle(c.x, c.y, 30, '#f00')",
        "text(c.x, c.y + 30, 'hello', '#f00')",
        "bar(c.x, c.y + 30, 0.5, '#f00')",
        "tint('#f00')",
    ] {
        let script = format!("return {{ on_draw = function(c) c:{call} end }}");
        assert!(
            scripted(&script, FLAT).picture(CANVAS).contains(&RED),
            "{call}"
        );
    }
    assert!(!plain().picture(CANVAS).contains(&RED));
}

#[test]
fn a_fault_in_on_draw_switches_its_script_off() {
    let mut session = scripted("return { on_draw = function(c)\n c.vx = 5 end }", FLAT);
    session.picture(CANVAS);
    let error = session.live.game.script_errors().next().unwrap();
    assert_eq!(error.line(), Some(2));
    session.frames(2);
    assert_eq!(session.position().x, 0.0);
}

#[test]
fn each_usual_thing_looks_different_and_so_does_its_ghost() {
    let shapes = [
        "name: door",
        "name: ice",
        "name: crumble",
        "belt: 30",
        "belt: -30",
        "color: '#c84'",
    ];
    let zones = [
        "key",
        "wind",
        "spring",
        "checkpoint",
        "enemy",
        "anchor",
        "refill",
        "water",
        "ladder",
        "mud",
    ];
    let mut things = Vec::from(shapes.map(|keys| format!("shapes: [{{{keys}")));
    things.extend(zones.map(|name| format!("zones: [{{name: {name}")));
    let mut pictures = BTreeSet::new();
    for thing in &things {
        for switch in ["on", "off"] {
            let level =
                format!("spawn: [0, 0]\n{thing}, rect: [40, 0, 16, 16], switch: {switch}}}]");
            let mut session = session("playground", &[(HERO, PLAIN), (LEVEL, &level)], &[]);
            assert!(pictures.insert(session.picture([160, 90])), "{level}");
        }
    }
}

#[test]
fn the_bottom_bar_hides_none_of_the_level() {
    let mut session = plain();
    session.picture(CANVAS);
    let [_, lowest] = session.live.camera.view.unwrap().to_screen([0.0, -16.0]);
    assert_eq!(lowest, CANVAS[1] as i32 - crate::draw::panels::BAR_HEIGHT);
}

#[test]
fn a_tag_that_repeats_ends_on_its_last_frame() {
    let played = |settings: &str| {
        let frames = (0..3)
            .map(|x| format!(r#"{{"frame": {{"x": {x}, "w": 1, "h": 1}}, "duration": 100}}"#));
        let sheet = format!(
            r#"{{"frames": [{}], "meta": {{"image": "pronk.png", "frameTags": [{{"name": "idle", "from": 0, "to": 2, {settings}}}]}}}}"#,
            Vec::from_iter(frames).join(", ")
        );
        let hero = format!("{PLAIN}sprite: {{sheet: own.json}}");
        let files = [(HERO, &*hero), (LEVEL, FLAT), ("assets/own.json", &sheet)];
        let mut session = session("playground", &files, &[]);
        // Each frame lasts 6 ticks, and is looked at half way through.
        session.frames(3);
        [(); 8].map(|()| {
            let frame = session.live.player().pose().frame;
            session.frames(6);
            frame
        })
    };
    assert_eq!(played(r#""repeat": "0""#), [0, 1, 2, 0, 1, 2, 0, 1]);
    assert_eq!(played(r#""repeat": "2""#), [0, 1, 2, 0, 1, 2, 2, 2]);
    assert_eq!(
        played(r#""repeat": 1, "direction": "reverse""#),
        [2, 1, 0, 0, 0, 0, 0, 0]
    );
    assert_eq!(
        played(r#""direction": "pingpong""#),
        [0, 1, 2, 1, 0, 1, 2, 1]
    );
    assert_eq!(
        played(r#""repeat": "3", "direction": "pingpong""#),
        [0, 1, 2, 1, 0, 1, 2, 2]
    );
}

#[test]
fn a_key_hides_the_tint_of_a_guessed_map() {
    let map = r#"<map tilewidth="16" tileheight="16"><objectgroup><object name="Player" x="8"/>
        <object name="Ground" width="64" height="16"/></objectgroup></map>"#;
    let picture = |keys: &str, is_hidden: bool| {
        let level = format!("import: {{file: m.tmx, {keys}}}");
        let files = [(LEVEL, &*level), ("configs/levels/m.tmx", map)];
        let mut session = session("playground", &files, &[]);
        if is_hidden {
            session.tap("K");
        }
        session.frames(2);
        session.picture(CANVAS)
    };
    let settled = picture("solid: Ground, spawn: Player", false);
    assert!(picture("", false) != settled);
    assert!(picture("", true) == settled);
}
