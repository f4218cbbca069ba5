//! Choosing a thing, and moving it with the panel.

use super::*;
use crate::app::session::Mode;

const PLACES: &str = "map: |
  P..L
  ####
legend: {L: {name: block, kind: solid}}
shapes:
  - {name: ledge, rect: [6 tiles, 20, 32, 8]}  # mine
  - name: ledge
    polygon: [[200, 0], ['220 px', 0, 4], [220, 30]]
  - {name: other, rect: [300, 0, 8, 8]}
";

fn left_of(session: &Session<Play>, name: &str) -> f64 {
    let named = session.live.game.things();
    let named = named.filter(|thing| thing.name() == Some(name));
    named.map(|it| it.bounds().left).fold(f64::MAX, f64::min)
}

#[test]
fn a_chosen_thing_moves_in_the_levels_file_in_its_own_units() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("places.yaml");
    let file = || std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, PLACES).unwrap();
    let mut session = start(released(), path.to_str().unwrap(), &[]);
    session.tap("Tab");
    let nudge = |session: &mut Session<Play>| {
        session.tap("Equal");
        session.frames(1);
    };

    // A step is a tenth of a tile. The second comes before any reload.
    session.mode.click(&mut session.live, [100.0, 24.0]);
    nudge(&mut session);
    nudge(&mut session);
    assert_eq!(left_of(&session, "ledge"), 99.2);
    let moved = PLACES
        .replace("6 tiles", "6.2 tiles")
        .replace("200", "203.2");
    assert_eq!(file(), moved.replace("220", "223.2"));
    session.tap("Backspace");
    session.tap("Backspace");
    assert_eq!(file(), PLACES);
    assert_eq!(left_of(&session, "ledge"), 96.0);

    // A letter of the map has no place to save.
    session.mode.click(&mut session.live, [56.0, 24.0]);
    nudge(&mut session);
    nudge(&mut session);
    assert_eq!((left_of(&session, "block"), file()), (50.0, PLACES.into()));
    assert!(session.live.player().destination().is_none());
    session.tap("L");
    assert_ne!(session.live.game.level_name(), "places");
}
