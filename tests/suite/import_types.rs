//! The classes and enums of a Tiled project. The rules are those of "Custom Properties" in Tiled's
//! manual.

use crate::import_guesses::{TOP_LEFT, at_top_left, map, marked, object, properties};
use crate::imports::csv;
use crate::support::{Folder, assert_mentions};
use pronk::{Game, Project, Prop};
use serde_json::{Value, json};

fn project_file() -> String {
    let member = |name: &str, value: Value| json!({ "name": name, "value": value });
    let of_type = |name: &str, custom: &str, value: Value| json!({ "name": name, "propertyType": custom, "value": value });
    let class = |name: &str, members: &[Value]| json!({ "name": name, "members": members });
    json!({ "propertyTypes": [
        { "name": "Touch", "values": ["None", "Solid", "Spikes", "OneWay"] },
        { "name": "Traits", "values": ["Slippery", "Solid", "Deadly"], "valuesAsFlags": true },
        class("Block", &[member("deadly", true.into()), member("power", 3.into())]),
        class("Crate", &[member("solid", true.into()), member("hazard", "".into())]),
        class("Physics", &[of_type("collision", "Touch", 1.into())]),
        class("Shelf", &[of_type("physics", "Physics", json!({ "collision": 3 }))]),
        class("Loop", &[of_type("one", "Loop", json!({})), of_type("two", "Loop", json!({}))]),
    ]})
    .to_string()
}

fn open(map: &str, project_file: Option<&str>) -> Game {
    let mut project = Project::embedded().with_file("art/maps/m.tmx", map);
    if let Some(text) = project_file {
        project = project.with_file("game.tiled-project", text);
    }
    Game::open(project, "art/maps/m.tmx", 60).unwrap()
}

fn numbered(name: &str, custom: &str, number: u32) -> String {
    let property = format!(r#"name="{name}" type="int" propertytype="{custom}" value="{number}""#);
    map(&marked(&property), &csv("Cave", TOP_LEFT))
}

#[test]
fn an_enum_saved_as_a_number_is_read_by_its_names() {
    for (name, custom, number, wanted) in [
        ("collision", "Touch", 0, "nothing"),
        ("collision", "Touch", 1, "solid"),
        ("collision", "Touch", 2, "hazard"),
        ("collision", "Touch", 3, "one_way"),
        ("flags", "Traits", 0b011, "solid"),
        ("flags", "Traits", 0b110, "hazard"),
    ] {
        let game = open(&numbered(name, custom, number), Some(&project_file()));
        assert_eq!(at_top_left(&game), wanted, "{custom} {number}");
        assert_eq!(game.warnings().next(), None, "{custom} {number}");
    }
}

#[test]
fn a_missing_or_broken_project_is_named_and_the_map_still_opens() {
    for (project_file, words) in [
        (None, ["`collision`", "`Touch`", ".tiled-project"]),
        (Some("{\n\"a\" 1"), ["game.tiled-project:2", "not", "save"]),
    ] {
        let game = open(&numbered("collision", "Touch", 2), project_file);
        assert_mentions(&game.warnings().next().unwrap().to_string(), &words);
    }
}

#[test]
fn a_class_gives_the_members_that_nothing_nearer_sets() {
    let safe = properties(&[r#"name="deadly" type="bool" value="false""#]);
    let tile =
        |class: &str, inside: &str| format!(r#"<tile id="1" type="{class}">{inside}</tile>"#);
    let tiles = csv("Cave", TOP_LEFT);
    let classed_tiles = tiles.replace("<layer", r#"<layer class="Crate""#);
    let shown = |class: &str| object("Things", &format!(r#"gid="2" type="{class}""#), "");
    for (tile, layer, wanted) in [
        (tile("Block", ""), tiles.clone(), "hazard"),
        (tile("Block", &safe), tiles.clone(), "solid"),
        (tile("Shelf", ""), tiles, "one_way"),
        (tile("Loop", ""), classed_tiles, "solid"),
        (tile("Block", ""), shown("Crate"), "solid"),
        (tile("", &safe), shown("Block"), "solid"),
        (
            tile("", ""),
            object("Things", r#"type="Block""#, ""),
            "hazard",
        ),
    ] {
        let game = open(&map(&tile, &layer), Some(&project_file()));
        assert_eq!(at_top_left(&game), wanted, "{tile} {layer}");
    }
}

#[test]
fn members_are_props_and_come_from_a_project_on_disk() {
    let map = map("", &object("Things", r#"type="Block""#, ""));
    let folder = Folder::new();
    folder.write("maps/m.tmx", &map);
    folder.write(
        "configs/levels/stage.yaml",
        "import: {file: ../../maps/m.tmx}",
    );
    folder.write("game.tiled-project", project_file());
    let game = Game::open(Project::open(folder.path("")), "stage", 60).unwrap();
    let mut props = game.things().flat_map(|thing| thing.props());
    assert!(props.any(|prop| prop == ("power", &Prop::Integer(3))));
}
