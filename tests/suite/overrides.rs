//! `--set`, a scenario's `set`, and overrides in a game.

use crate::support::{FILES, FLAT, Folder, assert_mentions, assert_near};
use pronk::{Game, Project};

const HOVERER: &str = "jump: {height: 48, duration: 0.4}\nscripts: [hover]\n";

#[test]
fn set_overrides_keys_as_a_child_would() {
    let folder = Folder::with(HOVERER, FLAT);
    let measure = |flags: &str, key: &str| {
        let sheet = folder.json(&format!("measure --json {FILES} {flags}"), 0);
        sheet[0][key].as_f64().unwrap()
    };
    assert_near(measure("--set jump.height=4tiles", "height"), 64.0, 0.01);
    // Two quantities replace the pair, and the height is v^2 / 2g.
    let pair = "--set jump.impulse=200 --set jump.gravity=1000";
    assert_near(measure(pair, "height"), 20.0, 0.01);
    let airtimes =
        ["1", "2.5"].map(|time| measure(&format!("--set scripts.hover.time={time}"), "airtime"));
    assert_near(airtimes[1] - airtimes[0], 1.5, 0.02);
    assert_eq!(folder.read("actor.yaml"), HOVERER);
}

#[test]
fn a_wrong_setting_is_blamed_on_the_flag() {
    let folder = Folder::with(HOVERER, FLAT);
    for (setting, word) in [
        ("jump.hieght=3", "did you mean `height`"),
        ("jump.height=3s", "length"),
        ("jump.height=-1", "positive"),
        ("jump.height=", "no value"),
        ("jump.height", "`=`"),
        ("jump..height=3", "not a key"),
        ("jump.height=[", "YAML"),
        ("jump.impulse=300", "third"),
        ("extends=hero", "file"),
        ("scripts.hovr.time=1", "did you mean `hover`"),
        ("scripts.hover.tme=1", "did you mean `time`"),
    ] {
        let (_, errors) = folder.run(&format!("measure {FILES} --set {setting}"), 2);
        assert_mentions(&errors, &["--set", word]);
    }
}

#[test]
fn a_scenario_sets_keys_for_itself_alone() {
    let folder = Folder::with(HOVERER, FLAT);
    let test = |set: &str, peak: u32| {
        format!(
            "  - {{name: a, {set}input: 30 jump, expect: {{peak: {{about: {peak}, within: 0.01}}}}}}\n"
        )
    };
    let tests = test("set: {jump.height: 2 tiles}, ", 32) + &test("", 48);
    folder.write("a.test.yaml", format!("tests:\n{tests}"));
    folder.run(&format!("test a.test.yaml {FILES}"), 0);
    folder.run(&format!("test a.test.yaml {FILES} --set jump.height=60"), 1);

    folder.write(
        "a.test.yaml",
        format!("tests:\n{}", test("set: {jump.hight: 2}, ", 2)),
    );
    let (_, errors) = folder.run(&format!("test a.test.yaml {FILES}"), 2);
    assert_mentions(&errors, &["a.test.yaml:2", "height"]);
}

#[test]
fn a_game_takes_overrides_whole_or_not_at_all() {
    let project = Project::embedded()
        .with_file("configs/characters/one.yaml", HOVERER)
        .with_file("configs/characters/two.yaml", "extends: one")
        .with_file("configs/levels/flat.yaml", FLAT)
        .with_overrides("one", [("jump.height", "20")]);
    let mut game = Game::open(project, "flat", 60).unwrap();
    let ids = ["one", "two"].map(|name| game.add(name).unwrap());
    let heights = |game: &Game| ids.map(|id| game.actor(id).unwrap().character().jump_height());
    assert_eq!(heights(&game), [20.0, 48.0]);

    let broken = [("jump.height", "30"), ("run.speed", "fast")];
    assert!(game.set_overrides(ids[0], broken).is_err());
    assert_eq!(heights(&game), [20.0, 48.0]);
    game.set_overrides(ids[0], [("run.speed", "90")]).unwrap();
    assert_eq!(heights(&game), [48.0, 48.0]);
}

#[test]
fn set_applies_to_every_test() {
    let folder = Folder::with(HOVERER, FLAT);
    let tests = [
        "",
        "character: actor.yaml, ",
        "character: {jump: {height: 20, duration: 0.4}}, ",
        "set: {run.speed: 30}, ",
    ]
    .map(|keys| format!("{{name: a, {keys}input: 30 jump, expect: {{peak: 60}}}}"));
    folder.write("a.test.yaml", format!("tests: [{}]", tests.join(", ")));
    // The third character doesn't hover.
    let flags = format!("{FILES} --set jump.height=60 --set scripts.hover.time=1");
    assert_mentions(&folder.run(&format!("test {flags}"), 0).0, &["4 passed"]);
    let (_, errors) = folder.run(&format!("test {FILES} --set scripts.hovr.time=1"), 2);
    assert_mentions(&errors, &["--set", "did you mean `hover`"]);
}

#[test]
fn set_reaches_a_level_s_scripts() {
    let spring =
        "zones: [{name: pad, rect: [-4, 0, 8, 4]}]\nscripts: [{spring: {zone: pad, height: 30}}]";
    let folder = Folder::with(HOVERER, &format!("{FLAT}{spring}"));
    let set = "--set scripts.spring.height=100";
    let rows = folder.json(&format!("sim {FILES} {set} --ticks 50"), 0);
    let heights = rows.iter().map(|row| row["y"].as_f64().unwrap());
    assert_near(heights.fold(0.0, f64::max), 100.0, 0.1);
    folder.run(&format!("check {FILES} {set} stage.yaml"), 0);
}

/// A polygon, a zone and a legend's letter, all of one name.
const NAMESAKES: &str = "legend: {L: {name: my.ledge, kind: solid}}
map: |
  P..L
  ####
shapes: [{name: my.ledge, polygon: [[100, 0], [120, 0], [120, 10]]}]
zones: [{name: my.ledge, rect: [200, 0, 8, 8], props: {lift: 1}}]";

fn ledges(game: &Game) -> Vec<[f64; 2]> {
    let named = game.things().filter(|it| it.name() == Some("my.ledge"));
    let mut corners: Vec<_> = named
        .map(|it| [it.bounds().left, it.bounds().bottom])
        .collect();
    corners.sort_by(|one, other| one[0].total_cmp(&other[0]));
    corners
}

#[test]
fn a_game_s_overrides_move_every_thing_of_a_name_and_put_them_back() {
    let project = Project::embedded().with_file("configs/levels/three.yaml", NAMESAKES);
    let level = project.level("three").unwrap();
    let handed_over = Game::with_level(project.clone(), level, 60);
    for mut game in [Game::open(project, "three", 60), handed_over].map(Result::unwrap) {
        let hero = game.add("hero").unwrap();
        let written = ledges(&game);
        assert_eq!(written, [[48.0, 16.0], [100.0, 0.0], [200.0, 0.0]]);
        let changes = [
            ("things.my.ledge.dx", "2 tiles"),
            ("things.my.ledge.dy", "-3"),
            ("things.my.ledge.props.lift", "1 tile"),
        ];
        for _twice in 0..2 {
            game.set_overrides(hero, changes).unwrap();
            assert_eq!(ledges(&game), [[80.0, 13.0], [132.0, -3.0], [232.0, -3.0]]);
        }
        let lifted = |it: &pronk::Thing| it.prop("lift") == Some(&pronk::Prop::Number(16.0));
        assert_eq!(game.things().filter(lifted).count(), 3);

        assert!(
            game.set_overrides(hero, [("things.legde.dx", "1")])
                .is_err()
        );
        assert_eq!(ledges(&game)[0], [80.0, 13.0]);
        game.set_overrides(hero, [("run.speed", "90")]).unwrap();
        assert_eq!(ledges(&game), written);
    }
}

#[test]
fn things_are_set_by_flags_scenarios_and_tapes() {
    let level = format!(
        "{FLAT}  - {{name: wall, rect: [30, 0, 10, 30]}}\nzones: [{{kind: goal, rect: [60, 0, 8, 8]}}]"
    );
    let folder = Folder::with(HOVERER, &level);
    // The body is 12 px wide, so it stops 6 px short of the wall.
    let tests = "tests:
  - {name: a, input: 60 right, expect: {x: 34}}
  - {name: b, set: {things.wall.dx: -10}, input: 60 right, expect: {x: 14}}
  - {name: c, set: {things: {wall: {dx: 1 tile}}}, input: 60 right, expect: {x: 40}}
  - {name: no wall, level: {spawn: [0, 0]}, input: '1', expect: {x: 0}}";
    folder.write("a.test.yaml", tests);
    folder.run(
        &format!("test a.test.yaml {FILES} --set things.wall.dx=10"),
        0,
    );

    folder.run(
        &format!("reach {FILES} --set things.goal.dx=-100 --record left.tape"),
        0,
    );
    let rows = folder.json("sim --tape left.tape --last", 0);
    assert!(rows[0]["x"].as_f64().unwrap() < 0.0);

    for (setting, word) in [
        ("things.wal.dx=1", "did you mean `wall`"),
        ("things.wall.x=1", "things.NAME.dx"),
        ("things.wall.dx=1s", "length"),
        ("things.wall.dx=9999999", "range"),
        ("things.wall.props.top=1", "every thing has a field"),
    ] {
        for command in ["sim --ticks 1", "test a.test.yaml", "check stage.yaml"] {
            let (_, errors) = folder.run(&format!("{command} {FILES} --set {setting}"), 2);
            assert_mentions(&errors, &["--set", word]);
        }
    }
}
