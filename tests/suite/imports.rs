//! Tiled and LDtk files. An import keeps the editor's x and negates its y.

use crate::support::{Folder, Game, PLAIN, assert_mentions, assert_near};
use base64::Engine;
use pronk::{Input, Project};
use serde_json::json;
use std::io::Write;

pub const PLAYER: &str =
    r#"<objectgroup name="Things"><object name="Player" x="24" y="0"/></objectgroup>"#;

pub fn tmx(inside: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map orientation="orthogonal" tilewidth="16" tileheight="16">{inside}</map>"#
    )
}

/// A layer of 3 x 3 tiles.
pub fn csv(name: &str, tiles: &str) -> String {
    layer(name, &format!(r#"<data encoding="csv">{tiles}</data>"#))
}

fn layer(name: &str, data: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="3">{data}</layer>"#)
}

/// A floor whose top is at y = -32, and a spawn above it.
pub fn sample_map() -> String {
    let shelves = layer(
        "Shelves",
        r#"<data encoding="csv">0,0,0,0,0,1,0,0,0</data>"#,
    );
    tmx(&format!(
        "{}{shelves}{PLAYER}",
        layer("Ground", r#"<data encoding="csv">0,0,0,0,0,0,1,1,1</data>"#)
    ))
}

pub fn sample_ldtk() -> serde_json::Value {
    let values =
        json!([{ "value": 1, "identifier": "dirt" }, { "value": 2, "identifier": "ladder" }]);
    let grid = json!({ "__identifier": "Collisions", "__type": "IntGrid", "__cWid": 3, "__gridSize": 16, "layerDefUid": 7,
        "intGridCsv": [0, 0, 0, 0, 2, 0, 1, 1, 1] });
    let player = json!({ "__identifier": "Player", "__pivot": [0.5, 1], "px": [24, 4], "width": 8, "height": 8 });
    let entities =
        json!({ "__identifier": "Entities", "__type": "Entities", "entityInstances": [player] });
    json!({ "jsonVersion": "1.5.3", "defs": { "layers": [{ "uid": 7, "intGridValues": values }] },
        "levels": [{ "identifier": "Cave", "layerInstances": [entities, grid] }] })
}

/// Where a narrow character comes to rest. It can stand on any slope.
fn landing(files: &[(&str, &str)], level: &str) -> [f64; 2] {
    let project = files
        .iter()
        .fold(Project::embedded(), |project, (name, text)| {
            project.with_file(name, *text)
        });
    let mut game = Game::load(
        project,
        &format!("{PLAIN}body: {{width: 0.02, height: 1}}\nrun: {{max_slope: 89}}"),
        level,
        60,
    )
    .unwrap();
    (0..50).for_each(|_| drop(game.step(Input::default()).unwrap()));
    assert!(
        game.state.grounded(),
        "it fell to {:?}",
        game.state.position()
    );
    game.state.position()
}

#[test]
fn every_tile_encoding_gives_the_same_floor() {
    let tiles = [0u32, 0, 0, 0, 0, 0, 1, 1, 1];
    let bytes: Vec<u8> = tiles.into_iter().flat_map(u32::to_le_bytes).collect();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let mut maps = vec![
        sample_map(),
        tmx(&(layer(
            "Ground",
            &format!(
                "<data>{}</data>",
                tiles
                    .map(|tile| format!(r#"<tile gid="{tile}"/>"#))
                    .concat()
            ),
        ) + PLAYER)),
    ];
    let as_json = |mut layer: serde_json::Value| {
        layer.as_object_mut().unwrap().extend(
            json!({ "type": "tilelayer", "name": "Ground", "width": 3, "height": 3 })
                .as_object()
                .unwrap()
                .clone(),
        );
        json!({ "tilewidth": 16, "tileheight": 16, "layers": [layer, { "type": "objectgroup", "objects": [{ "type": "spawn", "x": 24 }] }] }).to_string()
    };
    maps.push(as_json(json!({ "data": tiles })));
    for (compression, packed) in [
        ("", bytes),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ] {
        let text = base64::engine::general_purpose::STANDARD.encode(packed);
        maps.push(tmx(&(layer(
            "Ground",
            &format!("<data encoding=\"base64\" compression=\"{compression}\">\n {text}\n</data>"),
        ) + PLAYER)));
        maps.push(as_json(
            json!({ "encoding": "base64", "compression": compression, "data": text }),
        ));
    }
    for map in maps {
        let name = if map.starts_with('<') {
            "map.tmx"
        } else {
            "map.tmj"
        };
        assert_eq!(
            landing(&[(name, &map)], &format!("import: {{file: {name}}}")),
            [24.0, -32.0],
            "{map}"
        );
    }
}

#[test]
fn an_infinite_map_has_negative_chunks_and_scales() {
    let map = tmx(&layer(
        "terrain",
        r#"<data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,1</chunk></data>"#,
    ));
    assert_eq!(
        landing(
            &[("map.tmx", &map)],
            "import: {file: map.tmx, scale: 2}\nspawn: [-60, 50]"
        ),
        [-60.0, 32.0]
    );
}

#[test]
fn a_tiles_shape_follows_all_eight_flips() {
    // A block that touches no border, so that nothing is welded: x from 3 to 7, and y from 4 to 6.
    let tileset = r#"<tileset tilewidth="16" tileheight="16"><tile id="0"><objectgroup><object x="3" y="4" width="4" height="2"/></objectgroup></tile></tileset>"#;
    // The horizontal, vertical and diagonal bits, and then the block's middle x and its top.
    // The diagonal flip comes first.
    let flips = [
        (0b000, 5.0, 4.0),
        (0b100, 11.0, 4.0),
        (0b010, 5.0, 10.0),
        (0b110, 11.0, 10.0),
        (0b001, 5.0, 3.0),
        (0b101, 11.0, 3.0),
        (0b011, 5.0, 9.0),
        (0b111, 11.0, 9.0),
    ];
    for (bits, x, top) in flips {
        let data = format!(
            r#"<data encoding="csv">{},0,0,0,0,0,0,0,0</data>"#,
            1u32 | bits << 29
        );
        let map = tmx(&format!(
            r#"<tileset firstgid="1" source="sets/blocks.tsx"/>{}"#,
            layer("Ground", &data)
        ));
        let level = format!("import: {{file: map.tmx}}\nspawn: [{x}, 9]");
        assert_eq!(
            landing(&[("map.tmx", &map), ("sets/blocks.tsx", tileset)], &level),
            [x, -top],
            "{bits:03b}"
        );
    }
}

#[test]
fn a_slope_drawn_a_little_off_is_welded_to_its_tile() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>
        <object x="0" y="0"><polygon points="1,15 15.5,1.5 17,16"/></object></objectgroup></tile></tileset>"#;
    let map = tmx(&format!(
        "{tileset}{}",
        layer("Ground", r#"<data encoding="csv">1,0,0,0,0,0,0,0,0</data>"#)
    ));
    assert_near(
        landing(
            &[("map.tmx", &map)],
            "import: {file: map.tmx}\nspawn: [4, 9]",
        )[1],
        -12.0,
        0.011,
    );
}

#[test]
fn objects_come_with_their_templates_and_groups() {
    let template = r#"<template><object type="platform" width="40" height="8"/></template>"#;
    let map = tmx(&format!(
        r#"<group offsety="10"><objectgroup name="Collision"><object template="shelf.tx" x="0" y="20"/></objectgroup></group>{PLAYER}"#
    ));
    assert_eq!(
        landing(
            &[("map.tmx", &map), ("shelf.tx", template)],
            "import: {file: map.tmx}"
        ),
        [24.0, -30.0]
    );
}

#[test]
fn ldtk_ladders_are_zones_and_levels_may_be_external() {
    let mut project = sample_ldtk();
    assert_eq!(
        landing(
            &[("world.ldtk", &project.to_string())],
            "import: {file: world.ldtk}"
        ),
        [24.0, -32.0]
    );
    assert_eq!(
        landing(
            &[("world.ldtk", &project.to_string())],
            "import: {file: world.ldtk, solid: [ladder]}"
        ),
        [24.0, -16.0]
    );

    let level = project["levels"].take()[0].to_string();
    project["levels"] = json!([]);
    project["worlds"] = json!([{ "levels": [{ "identifier": "First" }, { "identifier": "Cave", "externalRelPath": "world/cave.ldtkl" }] }]);
    let files = [
        ("world.ldtk", &*project.to_string()),
        ("world/cave.ldtkl", &*level),
    ];
    assert_eq!(
        landing(&files, "import: {file: world.ldtk, level: cave}"),
        [24.0, -32.0]
    );
}

#[test]
fn check_says_what_it_took_and_refuses_by_name() {
    let folder = Folder::new();
    folder.write("map.tmx", sample_map());
    assert_mentions(
        &folder.run("check map.tmx", 0).0,
        &[
            "solid: tiles of layer `Ground`",
            "ignored: tiles of layer `Shelves`",
            "spawn: object `Player`",
        ],
    );
    folder.write("stage.yaml", "import:\n  file: map.tmx\n  solid: [Grund]");
    assert_mentions(
        &folder.run("check stage.yaml", 2).1,
        &["stage.yaml:3", "did you mean `Ground`"],
    );
    folder.write("map.tmx", sample_map().replace("orthogonal", "isometric"));
    assert_mentions(
        &folder.run("check map.tmx", 2).1,
        &["map.tmx:1", "isometric"],
    );
}

/// The x, y, width and height of each thing's outline, sorted.
fn boxes(files: &[(&str, &str)], import: &str) -> Vec<[f64; 4]> {
    let mut project = Project::embedded().with_file("stage.yaml", format!("import: {import}"));
    for (name, text) in files {
        project = project.with_file(name, *text);
    }
    let game = pronk::Game::open(project, "stage.yaml", 60).unwrap();
    let mut boxes = Vec::new();
    for bounds in game.things().map(|thing| thing.bounds()) {
        boxes.push([
            bounds.left,
            bounds.bottom,
            bounds.right - bounds.left,
            bounds.top - bounds.bottom,
        ]);
    }
    boxes.sort_by(|one, other| one.partial_cmp(other).unwrap());
    boxes
}

#[test]
fn a_tile_has_the_size_that_tiled_draws_it_at() {
    let part = r#"<tile id="0" x="32" width="8" height="4"><image source="a.png" width="128" height="128"/></tile>"#;
    let wide = r#"tilewidth="64" tileheight="32" tilerendersize="grid""#;
    let fitted = format!(r#"{wide} fillmode="preserve-aspect-fit""#);
    for (attributes, tiles, wanted) in [
        ("", part, [0.0, -16.0, 8.0, 4.0]),
        (wide, "", [0.0, -16.0, 16.0, 16.0]),
        (&fitted, "", [0.0, -12.0, 16.0, 8.0]),
    ] {
        let ground = csv("Ground", "1,0,0,0,0,0,0,0,0");
        let map = tmx(&format!(
            r#"<tileset firstgid="1" {attributes}>{tiles}</tileset>{ground}"#
        ));
        assert_eq!(
            boxes(&[("m.tmx", &map)], "{file: m.tmx}"),
            [wanted],
            "{attributes}"
        );
    }
}

#[test]
fn a_capsule_has_a_flat_side_and_round_ends() {
    let map = tmx(
        r#"<objectgroup name="Ground"><object x="0" y="0" width="60" height="20"><capsule/></object></objectgroup>"#,
    );
    let rest = |x: f64| {
        landing(
            &[("m.tmx", &map)],
            &format!("import: {{file: m.tmx}}\nspawn: [{x}, 5]"),
        )[1]
    };
    assert_eq!(rest(11.0), 0.0);
    // 6 px from the centre of a circle of radius 10, it is 8 px high.
    assert_near(rest(4.0), -2.0, 0.1);
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_tiles_by_number() {
    let tileset = json!({ "firstgid": 1, "tiles": { "1": { "type": "spike" } }, "tileproperties": { "0": { "collides": true } } });
    let layer =
        json!({ "type": "tilelayer", "name": "World", "width": 3, "height": 1, "data": [1, 3, 2] });
    let map =
        json!({ "tilewidth": 16, "tileheight": 16, "layers": [layer], "tilesets": [tileset] });
    assert_eq!(
        boxes(&[("m.json", &map.to_string())], "{file: m.json}"),
        [[0.0, -16.0, 16.0, 16.0], [32.0, -16.0, 16.0, 16.0]]
    );
}

#[test]
fn a_tiled_world_places_its_maps_by_list_and_by_pattern() {
    let map = tmx(&csv("Ground", "1,0,0,0,0,0,0,0,0"));
    let pattern = json!({ "regexp": r"room_(-?\d+)_0*(\d{1,3})\.tmx", "multiplierX": 100, "multiplierY": 50, "offsetY": 1 });
    let world =
        json!({ "maps": [{ "fileName": "hall.tmx", "x": 7, "y": 9 }], "patterns": [pattern] })
            .to_string();
    let files = [
        ("a.world", &*world),
        ("hall.tmx", &map),
        ("room_-2_03.tmx", &map),
    ];
    assert_eq!(
        boxes(&files, "{file: a.world}"),
        [[-200.0, -167.0, 16.0, 16.0], [7.0, -25.0, 16.0, 16.0]]
    );
    assert_eq!(
        boxes(&files, "{file: a.world, level: hall}"),
        [[0.0, -16.0, 16.0, 16.0]]
    );
}

#[test]
fn ldtk_worlds_lay_out_tagged_tiles_of_their_own_size() {
    let tileset = json!({ "uid": 3, "tileGridSize": 32, "enumTags": [{ "enumValueId": "Solid", "tileIds": [5] }] });
    let tiles = json!([{ "px": [16, 0], "t": 5 }, { "px": [64, 0], "t": 6 }]);
    let layer = json!({ "__identifier": "Art", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 3, "gridTiles": tiles });
    let level = |name: &str, x: i32| json!({ "identifier": name, "worldX": x, "worldY": 8, "pxWid": 100, "layerInstances": [layer] });
    for (layout, wanted) in [
        ("Free", [[16.0, -40.0], [316.0, -40.0]]),
        ("LinearHorizontal", [[16.0, -32.0], [116.0, -32.0]]),
    ] {
        let project = json!({ "defs": { "tilesets": [tileset] }, "worldLayout": layout, "levels": [level("A", 0), level("B", 300)] });
        let found = boxes(
            &[("w.ldtk", &project.to_string())],
            "{file: w.ldtk, level: all}",
        );
        assert_eq!(found, wanted.map(|[x, y]| [x, y, 32.0, 32.0]), "{layout}");
    }
}

/// As LDtk's own `LayerRender.hx` draws it.
#[test]
fn a_small_ldtk_tile_flips_within_its_cell_and_goes_by_its_tilesets_name() {
    let tileset = json!({ "uid": 3, "identifier": "Crates", "tileGridSize": 8 });
    for (flips, [x, y]) in [(0, [0.0, -8.0]), (1, [8.0, -8.0]), (2, [0.0, -16.0])] {
        let tiles = json!([{ "px": [0, 0], "t": 5, "f": flips }]);
        let layer = json!({ "__identifier": "Art", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 3, "gridTiles": tiles });
        let project =
            json!({ "defs": { "tilesets": [tileset] }, "levels": [{ "layerInstances": [layer] }] });
        let files = [("w.ldtk", &*project.to_string())];
        let found = boxes(&files, "{file: w.ldtk, solid: Crates}");
        assert_eq!(found, [[x, y, 8.0, 8.0]], "{flips}");
    }
}

#[test]
fn an_empty_first_level_points_to_the_next() {
    let mut project = sample_ldtk();
    let menu = json!({ "identifier": "Menu", "layerInstances": [] });
    project["levels"].as_array_mut().unwrap().insert(0, menu);
    let folder = Folder::new();
    folder.write("w.ldtk", project.to_string());
    assert_mentions(&folder.run("check w.ldtk", 0).1, &["first level", "`Cave`"]);
}

#[test]
fn a_pattern_that_cannot_place_a_map_is_refused() {
    for (pattern, words) in [(r"room(\d+)", "two groups"), ("room((", "room((")] {
        let folder = Folder::new();
        folder.write(
            "a.world",
            json!({ "patterns": [{ "regexp": pattern }] }).to_string(),
        );
        assert_mentions(&folder.run("check a.world", 2).1, &["a.world", words]);
    }
}

#[test]
fn a_tiles_shape_may_come_from_a_template() {
    let tileset = r#"<tileset><tile id="0"><objectgroup><object template="half.tx" x="0" y="8"/></objectgroup></tile></tileset>"#;
    let ground = csv("Ground", "1,0,0,0,0,0,0,0,0");
    let map = tmx(&format!(
        r#"<tileset firstgid="1" source="sets/a.tsx"/>{ground}"#
    ));
    let template = r#"<template><object width="16" height="8"/></template>"#;
    let files = [
        ("m.tmx", &*map),
        ("sets/a.tsx", tileset),
        ("sets/half.tx", template),
    ];
    assert_eq!(boxes(&files, "{file: m.tmx}"), [[0.0, -16.0, 16.0, 8.0]]);
}

#[test]
fn a_property_does_not_change_what_kind_of_file_a_map_is() {
    for name in ["frames", "jsonVersion"] {
        let floor =
            json!({ "width": 48, "height": 16, "properties": [{ "name": name, "value": 4 }] });
        let layer = json!({ "type": "objectgroup", "name": "Ground", "objects": [floor] });
        let folder = Folder::new();
        folder.write(
            "m.json",
            json!({ "tilewidth": 16, "tileheight": 16, "layers": [layer] }).to_string(),
        );
        assert_mentions(
            &folder.run("check m.json", 0).0,
            &["(level)", "solid: objects"],
        );
    }
}

#[test]
fn all_levels_are_those_at_the_depth_of_the_spawn_or_else_of_the_first() {
    let mut project = sample_ldtk();
    let mut cellar = project["levels"][0].clone();
    cellar["layerInstances"].as_array_mut().unwrap().remove(0);
    cellar["layerInstances"][0]["intGridCsv"] = json!([1, 1, 1]);
    cellar["worldDepth"] = json!(-1);
    project["levels"].as_array_mut().unwrap().insert(0, cellar);
    let files = [("w.ldtk", &*project.to_string())];
    assert_eq!(
        boxes(&files, "{file: w.ldtk, level: all, ignore: ladder}"),
        [[0.0, -48.0, 48.0, 16.0]]
    );
    assert_eq!(
        boxes(&files, "{file: w.ldtk, level: all, ignore: Player}"),
        [[0.0, -16.0, 48.0, 16.0]]
    );
}
