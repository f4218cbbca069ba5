//! Things that are characters, in the window.

use super::*;
use crate::app::session::Mode;

const YARD: &str = "spawn: [0, 0]
shapes:
  - {rect: [-900, -16, 1800, 16]}
  - {rect: [40, 0, 32, 32], character: crate}
zones:
  - {rect: [-60, 0, 16, 16], character: walker}
  - {rect: [0, 40, 4, 4], character: shot, switch: off}
";
/// A colour that only the walker's sheet has here, and one of the crate's.
const PLUM: [u8; 4] = [196, 92, 206, 255];
const TIMBER: [u8; 4] = [92, 54, 56, 255];

fn yard(level: &str) -> Session<Play> {
    let mut session = session("playground", &[(HERO, PLAIN), (LEVEL, level)], &[]);
    session.mode.shown = Default::default();
    session
}

/// The first and the last column that have a colour.
fn columns(session: &mut Session<Play>, colour: [u8; 4]) -> Option<[usize; 2]> {
    let picture = session.picture(CANVAS);
    let places = (0..picture.len()).filter(|&place| picture[place] == colour);
    let columns = places.map(|place| place % CANVAS[0]);
    Some([columns.clone().min()?, columns.max()?])
}

#[test]
fn a_sprite_fills_its_things_box_and_follows_it_through_a_rewind_and_a_reload() {
    let mut session = yard(YARD);
    session.frames(60);
    session.tap("P");
    let [left, right] = columns(&mut session, TIMBER).unwrap();
    assert_eq!(right - left + 1, 32);
    let gap = |session: &mut Session<Play>| {
        columns(session, TIMBER).unwrap()[0] - columns(session, PLUM).unwrap()[0]
    };
    let before = gap(&mut session);
    for _ in 0..40 {
        session.tap("Comma");
    }
    let walked = before - gap(&mut session);
    assert!((19..=21).contains(&walked), "40 ticks at 30 px/s: {walked}");
    session.write("configs/characters/walker.yaml", "extends: crate");
    assert_eq!(columns(&mut session, PLUM), None);
}

#[test]
fn a_shot_that_is_off_is_not_drawn() {
    let (without, _) = YARD.split_once("  - {rect: [0, 40").unwrap();
    assert!(yard(YARD).picture(CANVAS) == yard(without).picture(CANVAS));
}

#[test]
fn the_next_character_is_never_a_things() {
    let level = format!("{YARD}  - {{rect: [90, 0, 8, 8], character: bat}}");
    let files = [
        (LEVEL, level.as_str()),
        ("configs/characters/bat.yaml", PLAIN),
        ("configs/characters/pot.yaml", "extends: crate"),
        (
            "configs/characters/mimic.yaml",
            "extends: crate\nplayable: true",
        ),
    ];
    let mut session = session("playground", &files, &[]);
    let mut seen = BTreeSet::new();
    for _ in 0..session.mode.setup.project.character_names().len() {
        session.tap("C");
        seen.insert(session.mode.setup.character.clone());
    }
    assert!(seen.contains("hero") && seen.contains("mimic"), "{seen:?}");
    for name in ["crate", "walker", "faller", "shot", "bat", "pot"] {
        assert!(!seen.contains(name), "{name}");
    }
}

#[test]
fn the_panel_tunes_a_things_character_and_saves_to_its_file() {
    const SLUG: &str = "extends: walker\nrun: {speed: 30}  # slow\n";
    let folder = tempfile::tempdir().unwrap();
    let [level, slug] = ["yard.yaml", "slug.yaml"].map(|name| folder.path().join(name));
    std::fs::write(&level, YARD.replace("walker", "slug.yaml")).unwrap();
    std::fs::write(&slug, SLUG).unwrap();
    let mut session = start(released(), level.to_str().unwrap(), &[]);
    let speed = |session: &Session<Play>| {
        let mut things = session.live.game.moving_things();
        let slug = things.find(|it| it.character_name() == "slug").unwrap();
        slug.character().run_speed()
    };
    let players = session.character().run_speed();
    session.tap("Tab");
    session.mode.click(&mut session.live, [-52.0, 8.0]);
    let values = &session.mode.tuner().unwrap().tunables().values;
    assert!(values.iter().all(|value| value.key != "body.width"));
    session.mode.workbench.chosen = values.iter().position(|it| it.key == "run.speed").unwrap();

    session.key("Equal", true);
    let faster = speed(&session);
    assert!(faster > 30.0);
    session.key("Equal", false);
    session.frames(1);
    let saved = std::fs::read_to_string(&slug).unwrap();
    assert_eq!(saved, SLUG.replace("30", &faster.to_string()));
    assert_eq!(
        (speed(&session), session.character().run_speed()),
        (faster, players)
    );

    session.tap("Backspace");
    assert_eq!(std::fs::read_to_string(&slug).unwrap(), SLUG);
    assert_eq!(speed(&session), 30.0);
    session.mode.click(&mut session.live, [0.0, 100.0]);
    assert!(
        session
            .mode
            .tuner()
            .unwrap()
            .tunables()
            .own
            .label
            .ends_with("hero.yaml")
    );
}
