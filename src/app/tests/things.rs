//! Switches, belts and upturned gravity, under rewinds and arcs.

use super::*;

const VAULT: &str = "spawn: [0, 0]
shapes:
  - {rect: [-200, -16, 300, 16]}
  - {rect: [100, -16, 400, 16], belt: 60}
  - {rect: [-200, 120, 700, 16]}
  - {name: door, rect: [60, 0, 16, 120], switch: on}
zones: [{name: key, rect: [20, 0, 8, 16], switch: on}]
";

/// The key opens the door, and `special` turns gravity over.
const KEY_AND_FLIP: &str = "return {
  on_touch = function(c, s, p, thing)
    if thing.name == 'key' then c:switch(thing, false); c:switch('door', false) end
  end,
  on_tick = function(c) if c.special_pressed then c.up = -c.up end end,
}";

#[test]
fn a_rewind_undoes_a_flip_a_ride_and_a_switch() {
    let mut session = scripted(KEY_AND_FLIP, VAULT);
    session.play_tape("90 right; 30; 1 special; 60");
    let mut states = vec![session.player()];
    for _ in 0..181 {
        session.frames(1);
        states.push(session.player());
    }
    let ride = states[120].position()[0] - states[110].position()[0];
    assert!((ride - 10.0).abs() < 1e-6, "a sixth of a second at 60 px/s");
    assert_eq!(session.player().ground_normal(), Some([0.0, -1.0]));
    let is_all_on = |session: &Session<Play>| session.live.game.things().all(|thing| thing.is_on());
    assert!(!is_all_on(&session));
    for state in states.iter().rev().skip(1) {
        session.tap("Comma");
        assert_eq!(session.player().position(), state.position());
        assert_eq!(session.player().hash(), state.hash());
    }
    assert!(is_all_on(&session));
    session.tap("P");
    session.frames(181);
    assert_eq!(session.player().hash(), states[181].hash());
}

#[test]
fn both_arcs_of_a_reload_go_through_a_door_along_a_belt_and_off_a_ceiling() {
    let mut session = scripted(KEY_AND_FLIP, VAULT);
    session.play_tape("70 right; 1 special; 45; 40 jump; 30");
    session.frames(186);
    let end = crate::draw::feet_of(&session.player());
    assert!(end.x > 100.0, "past the door");
    session.write(HERO, "jump: {height: 64, duration: 0.4}\nscripts: [mine]");
    let comparison = session.mode.preview.comparison.as_ref().unwrap();
    for (trail, height) in [(&comparison.before, 48.0), (&comparison.after, 64.0)] {
        let jump = trail.jump.unwrap();
        assert!((jump.height() - height).abs() < 0.01, "{}", jump.height());
        assert!((jump.apex.y - (120.0 - height)).abs() < 0.01);
    }
    assert!((*comparison.before.points.last().unwrap() - end).length() < 1e-6);
}

#[test]
fn an_upturned_character_has_its_feet_on_the_ceiling_and_its_arcs_below() {
    let mut session = scripted(KEY_AND_FLIP, VAULT);
    session.play_tape("1 special; 90");
    session.frames(91);
    let pose = session.live.player().pose();
    assert!(pose.upside_down);
    assert_eq!(pose.up, [0.0, -1.0]);
    assert_eq!(pose.right, [1.0, 0.0]);
    assert!((session.position().y + pose.feet[1] - 120.0).abs() < 0.01);
    let jump = session.mode.preview.arcs(&session.live).hold.jump.unwrap();
    assert!((jump.apex.y - 72.0).abs() < 0.01);
    assert!((jump.height() - 48.0).abs() < 0.01);
}
