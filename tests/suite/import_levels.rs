//! The level file that `pronk import` writes, and the `things` that it can be given.

use crate::import_guesses::{
    COLLIDES, FLOOR, TOP_LEFT, map, marked, object, open, point, properties,
};
use crate::imports::{PLAYER, csv, sample_ldtk, tmx};
use crate::support::{Dice, Folder, PLAIN, assert_mentions};
use pronk::{Game, Prop, Rect, ThingKind};
use serde_json::json;

/// The level file for a map, once it is seen to give the same level with no guess and no warning.
#[track_caller]
pub fn settled(map: &str) -> String {
    let folder = Folder::empty();
    folder.write("m.tmx", map);
    let (level, warnings) = folder.run("import m.tmx", 0);
    let contents = |game: &Game| {
        let things = game
            .things()
            .map(|thing| format!("{thing:?} {:?}", Vec::from_iter(thing.outline())));
        (Vec::from_iter(things), game.level().spawn())
    };
    let game = open(map, &level);
    assert_eq!(warnings, "", "{map}\n{level}");
    assert_eq!(
        contents(&game),
        contents(&open(map, "import: {file: m.tmx}")),
        "{map}\n{level}"
    );
    assert_eq!(game.warnings().next(), None, "{map}\n{level}");
    let guess = game
        .level()
        .guesses_in(Rect::new(-1e4, -1e4, 2e4, 2e4))
        .next();
    assert!(guess.is_none(), "{guess:?}\n{map}\n{level}");
    level
}

#[test]
fn any_mix_of_names_is_written_as_it_was_guessed() {
    let names = [
        "",
        "Ground",
        "Lava",
        "Background",
        "Foreground",
        "Platforms",
        "platform",
        "Lifts",
        "Coins",
        "Mine",
        "flag",
        "exit",
        "spike",
        "ladder",
        "Slope",
        "Collision",
        "Spawn",
        "Door",
        "stone light",
        "One way",
    ];
    let marks = [
        COLLIDES,
        r#"name="solid" value="false""#,
        r#"name="deadly" value="true""#,
        r#"name="a" value="lava""#,
    ];
    let mut dice = Dice(7);
    for _ in 0..150 {
        let mut id = 0;
        let mut heading = |dice: &mut Dice| {
            id += 1;
            format!(r#"id="{id}" name="{}""#, dice.pick(&names))
        };
        let inside = |dice: &mut Dice| match dice.chance(0.3) {
            true => properties(&[dice.pick(&marks)]),
            false => String::new(),
        };
        let mut tiles = String::new();
        for tile in 1..4 {
            tiles += &format!(
                r#"<tile id="{tile}" type="{}">{}</tile>"#,
                dice.pick(&names),
                inside(&mut dice)
            );
        }
        let mut layers = String::new();
        for _ in 0..2 {
            let cells = Vec::from_iter((0..9).map(|_| dice.below(5).to_string())).join(",");
            layers += &csv("", &cells).replace(r#"name="""#, &heading(&mut dice));
            layers += &format!("<objectgroup {}>", heading(&mut dice));
            for x in 0..3 {
                let form = dice.pick(&[
                    "",
                    r#"gid="2""#,
                    r#"width="9" height="9""#,
                    r#"width="64" height="2""#,
                ]);
                layers += &format!(
                    r#"<object {} x="{x}00" {form}>{}</object>"#,
                    heading(&mut dice),
                    inside(&mut dice)
                );
            }
            layers += "</objectgroup>";
        }
        settled(
            &map(&tiles, &layers)
                .replace(r#"<layer name="Ground""#, r#"<layer id="99" name="Ground""#),
        );
    }
}

#[test]
fn a_name_with_two_roles_is_narrowed_to_its_layers() {
    let layers = csv("Cave", TOP_LEFT) + &csv("Background", "0,2,0,0,0,0,0,0,0");
    let level = settled(&map(&marked(COLLIDES), &layers));
    assert_mentions(
        &level,
        &["- Ground  # 3 tiles\n", "- Background  # 1 tile\n"],
    );
    let blocks = object("Things", r#"name="block""#, "")
        + &object("Sky", r#"name="block""#, "")
            .replace("<objectgroup", r#"<objectgroup parallaxx="2""#);
    assert_mentions(
        &settled(&map("", &blocks)),
        &["- Things/block  # 1 object\n"],
    );
}

#[test]
fn odd_names_stay_text() {
    for name in [
        "a: [b], #c",
        "null",
        "No",
        "1e3",
        "two&#10;lines",
        "?",
        "x&#x2028;y: [",
        "\\&quot;",
        "a&#x85;b",
        " ü ",
        "&lt;&lt;",
    ] {
        let level = settled(&map(
            "",
            &object("Things", &format!(r#"name="{name}""#), ""),
        ));
        assert_eq!(level.matches("1 object, unsure").count(), 1, "{level}");
    }
}

#[test]
fn a_map_gets_one_short_warning_and_its_level_none() {
    let names = [
        "sparkle",
        "ladder",
        "water",
        "spring",
        "checkpoint",
        "tutorial",
    ];
    let objects = names.map(|name| object("Things", &format!(r#"name="{name}""#), ""));
    let many = (0..50).map(|number| point("Things", &format!("spot {number}")));
    let folder = Folder::new();
    folder.write(
        "maps/m.tmx",
        map("", &(objects.concat() + &String::from_iter(many))),
    );
    for command in ["check maps/m.tmx", "sim -l maps/m.tmx --ticks 1"] {
        let message = folder.run(command, 0).1;
        assert_mentions(
            &message,
            &[
                "`sparkle`",
                "`tutorial`",
                "44 more",
                "`ladder`",
                "pronk import maps/m.tmx",
            ],
        );
        assert!(
            message.matches("warning").count() == 1 && message.len() < 400,
            "{message}"
        );
    }
    folder.run("import maps/m.tmx --out configs/levels/cave.yaml", 0);
    assert_mentions(
        &folder.read("configs/levels/cave.yaml"),
        &[
            "file: ../../maps/m.tmx\n",
            "scripts: [checkpoint, ladder, spring, swim]",
        ],
    );
    assert_eq!(folder.run("check -l cave", 0).1, "");
}

#[test]
fn import_replaces_nothing_and_names_what_is_wrong() {
    let folder = Folder::new();
    folder.write("m.tmx", map("", ""));
    folder.write("mine.yaml", "spawn: [0, 0]");
    for (arguments, words) in [
        ("m.tmx --out mine.yaml", "may have been edited"),
        ("m.tmx --out m.tmx", "may have been edited"),
        ("m.tmx --out nowhere/a.yaml", "nowhere"),
        ("mine.yaml", "not a map"),
        ("gone.tmx --out a.yaml", "gone.tmx"),
        ("m.tmx --level Cave", "only one"),
    ] {
        assert_mentions(&folder.run(&format!("import {arguments}"), 2).1, &[words]);
    }
    assert_eq!(folder.read("mine.yaml"), "spawn: [0, 0]");
    assert_eq!(folder.read("m.tmx"), map("", ""));
}

#[test]
fn import_takes_a_level_of_a_project() {
    let mut project = sample_ldtk();
    let menu = json!({ "identifier": "Menu", "layerInstances": [] });
    project["levels"].as_array_mut().unwrap().insert(0, menu);
    let folder = Folder::new();
    folder.write("w.ldtk", project.to_string());
    folder.run("import w.ldtk --level cave --out cave.yaml", 0);
    assert_mentions(
        &folder.read("cave.yaml"),
        &["level: cave", "Menu, Cave", "- dirt  # 3 tiles"],
    );
    assert_eq!(folder.run("check cave.yaml", 0).1, "");
}

#[test]
fn a_level_outlives_the_last_object_that_it_ignores() {
    let level = settled(&map("", &object("Things", r#"name="Coin""#, "")));
    let game = open(&map("", ""), &level);
    assert_mentions(
        game.warnings().next().unwrap().message(),
        &["`ignore` names `Coin`"],
    );
}

#[test]
fn a_key_opens_a_door_and_a_crate_falls() {
    let objects = r#"<objectgroup><object type="Key" x="34" y="24" width="8" height="8"><properties><property name="opens" value="Gate"/></properties></object>
        <object type="Gate" x="44" y="0" width="4" height="32"/><object type="Box" x="8" y="-40"/></objectgroup>"#;
    let things =
        "Key: {switch: on}, gate: {kind: solid, switch: on}, Box: {kind: solid, character: crate}";
    let level =
        format!("import: {{file: m.tmx, ignore: Key, things: {{{things}}}}}\nscripts: [pickup]");
    let folder = Folder::with(PLAIN, &level);
    folder.write("m.tmx", map("", objects));
    let last = &folder.json(
        "sim -c actor.yaml -l stage.yaml --input '40; 10 right; 40' --last",
        0,
    )[0];
    assert_eq!(last["switched"], json!(["Gate", "Key"]));
    // A point stands for one cell, and the floor's top is at -32.
    assert_eq!(
        [&last["things"][0]["x"], &last["things"][0]["y"]],
        [8.0, -32.0]
    );
}

#[test]
fn tiles_that_touch_are_one_thing_with_the_maps_properties() {
    let listed = properties(&[
        r#"name="power" type="int" value="7""#,
        r#"name="size" type="int" value="1""#,
    ]);
    let map = map(
        &format!(r#"<tile id="1" type="Brick">{listed}</tile>"#),
        &csv("Walls", "2,2,0,0,0,2,0,0,0"),
    );
    for (keys, count) in [("", 2), ("separate: true", 3), ("character: faller", 3)] {
        let level = format!(
            "import: {{file: m.tmx, things: {{Brick: {{kind: solid, props: {{size: 2}}, {keys}}}}}}}"
        );
        let game = open(&map, &level);
        let bricks = Vec::from_iter(game.things().filter(|thing| thing.name() == Some("Brick")));
        assert_eq!(bricks.len(), count, "{keys}");
        assert_eq!(bricks[0].kind(), ThingKind::Solid);
        assert_eq!(
            Vec::from_iter(bricks[0].props()),
            [("power", &Prop::Integer(7)), ("size", &Prop::Integer(2))]
        );
    }
}

#[test]
fn a_mistake_in_a_thing_has_its_line() {
    let folder = Folder::new();
    folder.write(
        "m.tmx",
        tmx(&format!(
            "{}{}{PLAYER}",
            csv("Ground", FLOOR),
            object("Things", r#"name="Goomba""#, "")
        )),
    );
    for (entry, words) in [
        ("Gomba: {}", "did you mean `Goomba`"),
        ("Goomba: {opens: door}", "props: {opens"),
        ("Goomba: {belt: 5}", "can't be a `belt`"),
        ("Goomba: {character: walkr}", "walker"),
    ] {
        folder.write(
            "stage.yaml",
            format!("import:\n  file: m.tmx\n  things:\n    {entry}\n"),
        );
        assert_mentions(
            &folder.run("check stage.yaml", 2).1,
            &["stage.yaml:4", words],
        );
    }
}

#[test]
fn a_character_that_overlaps_the_ground_starts_clear_of_it() {
    let ramp =
        r#"<object name="Ground" x="100" y="32"><polygon points="0,0 64,0 64,-64"/></object>"#;
    let wall = r#"<object name="Wall" x="-16" y="0" width="18" height="32"/>"#;
    let mob =
        |x: i32, y: i32| format!(r#"<object name="Mob" x="{x}" y="{y}" width="16" height="16"/>"#);
    let objects = format!(
        "<objectgroup>{ramp}{wall}{}{}</objectgroup>",
        mob(0, 17),
        mob(124, -16)
    );
    let game = open(
        &map("", &objects),
        "import: {file: m.tmx, things: {Mob: {character: walker}}}",
    );
    let mobs = game.things().filter(|thing| thing.name() == Some("Mob"));
    let corners = Vec::from_iter(mobs.map(|thing| [thing.bounds().left, thing.bounds().bottom]));
    // The second's bottom right corner is 8 px under a slope of 45 degrees.
    assert_eq!(corners, [[2.0, -32.0], [120.0, 4.0]]);
}

#[test]
fn a_character_that_is_too_wide_for_its_pit_starts_above_it() {
    let mob =
        r#"<objectgroup><object name="Mob" x="14" y="12" width="20" height="20"/></objectgroup>"#;
    let map = map("", &(csv("Walls", "0,0,0,1,0,1,0,0,0") + mob));
    let game = open(
        &map,
        "import: {file: m.tmx, things: {Mob: {character: walker}}}",
    );
    let mob = game
        .things()
        .find(|thing| thing.name() == Some("Mob"))
        .unwrap();
    assert!((-16.0..-15.0).contains(&mob.bounds().bottom), "{mob:?}");
}
