//! Other tools' pictures: a map's tile art, and Aseprite's ways of exporting a sheet.

use crate::imports::{PLAYER, csv, sample_ldtk, tmx};
use crate::support::{Folder, PLAIN, assert_mentions, decode_png};
use pronk::{ArtTile, Game, Input, Project, Rect};
use serde_json::{Value, json};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// 32 x 16. The left half of the first tile is `left`, and all the rest is blue.
fn picture(left: [u8; 4]) -> Vec<u8> {
    let colour = |index: usize| if index % 32 < 8 { left } else { BLUE };
    let pixels: Vec<u8> = (0..32 * 16).flat_map(colour).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 32, 16);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels)
        .unwrap();
    bytes
}

fn folder_with_map(layers: &str, level: &str) -> Folder {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16" columns="2"><image source="a.png"/></tileset>"#;
    let folder = Folder::new();
    folder.write("a.png", picture(RED));
    folder.write("m.tmx", tmx(&format!("{tileset}{layers}{PLAYER}")));
    folder.write("configs/levels/stage.yaml", level);
    folder
}

fn open(folder: &Folder) -> Game {
    Game::open(Project::open(folder.path("")), "stage", 60).unwrap()
}

fn count_in_render(folder: &Folder, colour: [u8; 4]) -> usize {
    folder.run("render -l stage --ticks 1 --out run.png", 0);
    let (_, pixels) = decode_png(&folder.path("run.png"));
    pixels.iter().filter(|pixel| **pixel == colour).count()
}

const IMPORT: &str = "import: {file: ../../m.tmx}";
const NAMED: &str = "import: {file: ../../m.tmx, solid: Ground, spawn: Player}";
const FLOOR: &str = "0,0,0,0,0,0,1,1,2";

#[test]
fn a_game_reads_tiles_with_their_flips_offsets_opacity_and_parallax() {
    let flipped = csv("Ground", "2147483650,0,0,0,0,0,0,0,0")
        .replace("<layer", r#"<layer offsetx="3" opacity="0.2""#);
    let far = csv("Hills", "1,0,0,0,0,0,0,0,0").replace("<layer", r#"<layer parallaxx="0.5""#);
    let hidden = csv("Sky", FLOOR).replace("<layer", r#"<layer visible="0""#);
    let game = open(&folder_with_map(&format!("{far}{hidden}{flipped}"), IMPORT));
    let art = game.level().art().unwrap();
    let tiles: Vec<_> = art
        .tiles_in(Rect::new(-60.0, -100.0, 200.0, 200.0))
        .collect();
    assert_eq!(tiles.len(), 2);
    // The view's centre is at x = 40, and the layer follows half of that.
    assert_eq!(tiles[0].corner, [20.0, 0.0]);
    assert_eq!(tiles[1].area, [16, 0, 16, 16]);
    assert_eq!(
        [tiles[1].corner, tiles[1].right, tiles[1].down],
        [[19.0, 0.0], [-1.0, 0.0], [0.0, -1.0]]
    );
    assert_eq!(tiles[1].tint, [255, 255, 255, 51]);
    assert_eq!(art.images()[tiles[1].image].size, [32, 16]);
}

#[test]
fn art_stands_for_the_imported_ground_and_not_for_the_levels_own() {
    let game = open(&folder_with_map(
        &csv("Ground", FLOOR),
        &format!("{IMPORT}\nmap: |\n  ....#\n"),
    ));
    let art = game.level().art().unwrap();
    for thing in game.things() {
        assert_eq!(art.shows(thing.id()), thing.bounds().top < 0.0);
    }
}

#[test]
fn render_draws_the_art_unless_it_is_off_or_broken() {
    let folder = folder_with_map(&csv("Ground", FLOOR), NAMED);
    assert_eq!(count_in_render(&folder, RED), 2 * 8 * 16);
    folder.write("a.png", "not a picture");
    assert_eq!(count_in_render(&folder, RED), 0);
    assert_mentions(&folder.run("check m.tmx", 0).1, &["a.png", "art: off"]);
    let folder = folder_with_map(
        &csv("Ground", FLOOR),
        "import: {file: ../../m.tmx, art: off}",
    );
    assert_eq!(count_in_render(&folder, RED), 0);
}

#[test]
fn a_missing_image_is_a_warning_that_names_it() {
    let folder = folder_with_map(&csv("Ground", FLOOR), IMPORT);
    std::fs::remove_file(folder.path("a.png")).unwrap();
    assert_mentions(
        open(&folder).warnings().next().unwrap().message(),
        &["a.png"],
    );
    folder.write(
        "configs/levels/stage.yaml",
        "import: {file: ../../m.tmx, art: off}",
    );
    assert_eq!(open(&folder).warnings().next(), None);
}

#[test]
fn an_old_map_needs_no_image_width_and_places_an_image_layer_by_x_and_y() {
    let folder = folder_with_map("", IMPORT);
    let tileset =
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/></tileset>"#;
    let sky = r#"<imagelayer name="Sky" x="5" y="7"><image source="a.png"/></imagelayer>"#;
    folder.write(
        "m.tmx",
        tmx(&format!(
            "{tileset}{sky}{}",
            csv("Ground", "2,0,0,0,0,0,0,0,0")
        )),
    );
    let game = open(&folder);
    let art = game.level().art().unwrap();
    let tiles: Vec<_> = art.tiles_in(Rect::new(0.0, -50.0, 50.0, 50.0)).collect();
    assert_eq!(tiles[0].corner, [5.0, -7.0]);
    assert_eq!(tiles[1].area, [16, 0, 16, 16]);
}

/// Tiled's `topdown` order, as its `tmxrasterizer` draws it.
#[test]
fn objects_are_drawn_by_their_y_and_then_in_the_order_of_the_file() {
    let objects = r#"<objectgroup name="Decor"><object gid="1" x="9" y="20"/><object gid="1" x="4" y="20"/>
        <object gid="1" x="1" y="19" rotation="180"/></objectgroup>"#;
    let game = open(&folder_with_map(objects, IMPORT));
    let art = game.level().art().unwrap();
    let tiles = art.tiles_in(Rect::new(-50.0, -50.0, 100.0, 100.0));
    assert_eq!(
        Vec::from_iter(tiles.map(|tile| tile.corner[0])),
        [1.0, 9.0, 4.0]
    );
}

#[test]
fn a_changed_image_is_reloaded() {
    let folder = folder_with_map(&csv("Ground", FLOOR), IMPORT);
    let mut game = open(&folder);
    game.reload().unwrap();
    folder.write("a.png", picture(BLUE));
    for _ in 0..1000 {
        if game.reload().unwrap() {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_eq!(game.level().art().unwrap().images()[0].pixels[0], BLUE);
}

#[test]
fn guessed_ground_is_tinted_and_what_was_left_out_is_shown() {
    let mine =
        r#"<objectgroup><object name="Mine" x="64" y="0" width="8" height="8"/></objectgroup>"#;
    let layers = csv("Ground", FLOOR) + mine;
    let guesses = |level: &str| {
        let game = open(&folder_with_map(&layers, level));
        let found = game
            .level()
            .guesses_in(Rect::new(-99.0, -99.0, 200.0, 200.0));
        Vec::from_iter(
            found.map(|guess| format!("{} {} {}", guess.name, guess.role, guess.is_sure)),
        )
    };
    assert_eq!(
        guesses(IMPORT),
        [
            "Mine ignore false",
            "Player spawn true",
            "Ground solid true"
        ]
    );
    assert_eq!(guesses(NAMED), ["Mine ignore false"]);
    assert_eq!(count_in_render(&folder_with_map(&layers, IMPORT), RED), 0);
}

#[test]
fn a_zone_is_drawn_unless_it_has_a_picture_of_its_own() {
    let scenery = csv("Tiles", "2,2,2,2,2,2,2,2,2") + &csv("Ground", FLOOR);
    let object = |attributes: &str| {
        format!(
            r#"<objectgroup><object {attributes} x="16" y="16" width="16" height="16"/></objectgroup>"#
        )
    };
    let lava = csv("Lava", "1,0,0,0,0,0,0,0,0");
    for (zone, is_shown) in [
        (object(r#"name="spikes""#), false),
        (object(r#"name="water""#), false),
        (object(r#"name="goal""#), false),
        (lava.replace("<layer", r#"<layer visible="0""#), false),
        (object(r#"name="spikes" gid="1""#), true),
        (lava, true),
    ] {
        let game = open(&folder_with_map(&format!("{scenery}{zone}"), IMPORT));
        let thing = game.things().find(|thing| thing.name().is_some()).unwrap();
        assert_eq!(
            game.level().art().unwrap().shows(thing.id()),
            is_shown,
            "{zone}"
        );
    }
}

#[test]
fn a_things_picture_moves_and_switches_with_it() {
    let object = r#"<objectgroup><object name="Lid" gid="1" x="64" y="16"/></objectgroup>"#;
    for lid in [object.to_owned(), csv("Lid", "0,0,1,0,0,0,0,0,0")] {
        let layers = csv("Ground", "0,0,0,0,0,0,2,2,2") + &lid;
        let level = |keys: &str| NAMED.replace('}', &format!(", things: {{Lid: {{{keys}}}}}}}"));
        let leftmost_red = |keys: &str| {
            let folder = folder_with_map(&layers, &level(keys));
            folder.run("render -l stage --ticks 60 --out run.png", 0);
            let (width, pixels) = decode_png(&folder.path("run.png"));
            let reds = pixels
                .iter()
                .enumerate()
                .filter(|(_, pixel)| **pixel == RED);
            reds.map(|(index, _)| index % width).min()
        };
        let home = leftmost_red("switch: on").unwrap();
        assert_eq!(leftmost_red("switch: off"), None);
        assert_eq!(
            leftmost_red("path: [[0, 0], [90, 0]], speed: 30"),
            Some(home + 30)
        );

        let folder = folder_with_map(&layers, &level("kind: solid, character: crate"));
        let mut game = open(&folder);
        let id = game.add("hero").unwrap();
        game.hold(id, Input::default()).unwrap();
        (0..10).for_each(|_| game.tick().unwrap());
        let thing = game
            .things()
            .find(|thing| thing.name() == Some("Lid"))
            .unwrap();
        let tile = game
            .level()
            .art()
            .unwrap()
            .tiles_of(thing.id(), thing.offset())
            .next();
        assert!(thing.bounds().top < 0.0);
        assert_eq!(tile.unwrap().corner[1], thing.bounds().top);
    }
}

/// The art of `sample_ldtk`, whose one tileset is `a.png`, after a change.
fn ldtk_folder(keys: &str, change: impl FnOnce(&mut Value)) -> Folder {
    let mut project = sample_ldtk();
    project["defs"]["tilesets"] = json!([{ "uid": 3, "relPath": "a.png", "tileGridSize": 16 }]);
    change(&mut project);
    let folder = folder_with_map("", &format!("import: {{file: ../../w.ldtk, {keys}}}"));
    folder.write("w.ldtk", project.to_string());
    folder
}

fn all_tiles(game: &Game) -> Vec<ArtTile> {
    let view = Rect::new(-500.0, -500.0, 1000.0, 1000.0);
    game.level().art().unwrap().tiles_in(view).collect()
}

#[test]
fn an_intgrid_value_that_is_a_thing_takes_its_auto_tiles() {
    let game = open(&ldtk_folder("things: {ladder: {switch: on}}", |project| {
        let grid = &mut project["levels"][0]["layerInstances"][1];
        grid["__tilesetDefUid"] = json!(3);
        grid["autoLayerTiles"] = json!([{ "px": [16, 16] }, { "px": [16, 32] }]);
    }));
    let ladder = game.things().find(|thing| thing.is_switchable()).unwrap();
    let own = game.level().art().unwrap().tiles_of(ladder.id(), [0.0; 2]);
    assert_eq!(Vec::from_iter(own.map(|tile| tile.corner)), [[16.0, -16.0]]);
    assert_eq!(all_tiles(&game).len(), 1);
}

#[test]
fn an_ldtk_background_repeats_over_its_level() {
    let game = open(&ldtk_folder("", |project| {
        let level = &mut project["levels"][0];
        level["pxWid"] = json!(80);
        level["pxHei"] = json!(32);
        level["bgRelPath"] = json!("a.png");
        level["bgPos"] = json!("Repeat");
        level["__bgPos"] =
            json!({ "cropRect": [0, 0, 32, 16], "scale": [1, 1], "topLeftPx": [0, 0] });
    }));
    let found = Vec::from_iter(
        all_tiles(&game)
            .iter()
            .map(|tile| (tile.corner, tile.area[2])),
    );
    let row = |y: f64| [([0.0, y], 32), ([32.0, y], 32), ([64.0, y], 16)];
    assert_eq!(found, [row(0.0), row(-16.0)].concat());
}

/// As LDtk's own `EntityRender.hx` draws it: a crop keeps the pivot's side.
#[test]
fn an_ldtk_entitys_picture_is_cropped_to_it() {
    for (mode, area, zoom) in [
        ("FullSizeCropped", [12, 8, 8, 8], 1.0),
        ("Cover", [8, 0, 16, 16], 0.5),
    ] {
        let game = open(&ldtk_folder("", |project| {
            project["defs"]["entities"] =
                json!([{ "identifier": "Chest", "tileRenderMode": mode }]);
            let picture = json!({ "tilesetUid": 3, "x": 0, "y": 0, "w": 32, "h": 16 });
            project["levels"][0]["layerInstances"][0]["entityInstances"] = json!([
                { "__identifier": "Chest", "__pivot": [0.5, 1], "px": [24, 32], "width": 8, "height": 8, "__tile": picture }
            ]);
        }));
        let tile = all_tiles(&game)[0];
        assert_eq!(
            (tile.area, tile.corner, tile.right),
            (area, [20.0, -24.0], [zoom, 0.0]),
            "{mode}"
        );
    }
}

#[test]
fn an_aseprite_file_as_an_atlas_says_what_to_export() {
    let folder = folder_with_map(&csv("Ground", FLOOR), IMPORT);
    folder.write("a.png", [128, 0, 0, 0, 0xe0, 0xa5, 1, 0]);
    assert_mentions(
        &folder.run("check m.tmx", 0).1,
        &["Aseprite", "export it as a PNG"],
    );
}

/// A square of 4 px from the image, at `down` px from the top of a frame of 4 x 8.
fn entry(name: &str, x: u32, down: u32) -> Value {
    json!({
        "filename": name,
        "frame": { "x": x, "y": 4, "w": 4, "h": 4 },
        "spriteSourceSize": { "x": 0, "y": down, "w": 4, "h": 4 },
        "sourceSize": { "w": 4, "h": 8 },
    })
}

fn folder_with_sheet(frames: &[Value], tags: &[(&str, u32, u32)]) -> Folder {
    let tag = |(name, from, to): &(&str, u32, u32)| json!({ "name": name, "from": from, "to": to });
    let tags: Vec<Value> = tags.iter().map(tag).collect();
    let folder = Folder::new();
    folder.write("a.png", picture(RED));
    folder.write(
        "s.json",
        json!({ "frames": frames, "meta": { "image": "a.png", "frameTags": tags } }).to_string(),
    );
    folder.write(
        "configs/characters/actor.yaml",
        format!("{PLAIN}sprite: {{sheet: ../../s.json}}"),
    );
    folder.write("configs/levels/stage.yaml", "map: |\n  P\n  #\n");
    folder
}

/// The left column of the frame that it stands in, from the top, and that frame's corner.
fn standing(folder: &Folder) -> (Vec<[u8; 4]>, [f64; 2]) {
    let mut game = open(folder);
    let id = game.add("actor").unwrap();
    let actor = game.actor(id).unwrap();
    let [left, top, _, height] = actor.pose().area;
    let [width, _] = actor.sprite().size();
    let column = (top..top + height).map(|row| actor.sprite().pixels()[row * width + left]);
    (column.collect(), actor.pose().corner)
}

#[test]
fn inner_padding_is_cut_off() {
    let mut padded = entry("s 0.aseprite", 8, 0);
    padded["frame"] = json!({ "x": 6, "y": 2, "w": 8, "h": 8 });
    assert_eq!(
        standing(&folder_with_sheet(&[padded], &[])),
        (vec![BLUE; 4], [-2.0, 8.0])
    );
}

#[test]
fn split_layers_are_put_together_again() {
    let layers = [
        entry("s (legs) 0.aseprite", 0, 4),
        entry("s (head) 0.aseprite", 8, 1),
    ];
    let folder = folder_with_sheet(&layers, &[("idle", 0, 0)]);
    assert_eq!(
        standing(&folder),
        ([vec![BLUE; 4], vec![RED; 3]].concat(), [-2.0, 7.0])
    );
    assert_mentions(&folder.run("check s.json", 0).1, &["Split Layers"]);
}

#[test]
fn each_of_several_files_counts_its_own_frames() {
    let frames = [
        entry("a 0.aseprite", 0, 0),
        entry("a 1.aseprite", 0, 0),
        entry("b.aseprite", 8, 0),
    ];
    let folder = folder_with_sheet(&frames, &[("Walk", 0, 1), ("idle", 0, 0)]);
    assert_eq!(standing(&folder).0, [BLUE; 4]);
    let (report, warnings) = folder.run("check configs/characters/actor.yaml", 0);
    assert_mentions(&report, &["run: tag `Walk`", "land: tag `idle`"]);
    assert_mentions(&warnings, &["several files"]);
}

/// As in Aseprite's issue 3611.
#[test]
fn several_files_show_in_the_tags_if_the_frames_have_other_names() {
    let frames = ["a_idle_0", "a_run_0", "b_idle_0"].map(|name| entry(name, 0, 0));
    let folder = folder_with_sheet(
        &frames,
        &[("a_idle", 0, 0), ("a_run", 1, 1), ("b_idle", 0, 0)],
    );
    assert_mentions(
        &folder.run("check s.json", 0).1,
        &["several files", "`b_idle`"],
    );
}

#[test]
fn ignore_empty_is_named_as_the_cause() {
    let frames = [entry("s 0.aseprite", 0, 0), entry("s 2.aseprite", 8, 0)];
    let folder = folder_with_sheet(&frames, &[("idle", 2, 2)]);
    assert_mentions(&folder.run("check s.json", 2).1, &["Ignore Empty"]);
}

/// Aseprite leaves out untagged frames and numbers each tag's from 0, but keeps each tag's `from`
/// and `to` (`DocExporter` in its source, and its issue 2203).
#[test]
fn split_tags_find_their_frames_by_name() {
    let frames = [
        entry("s #run 0.aseprite", 0, 0),
        entry("s #run 1.aseprite", 0, 0),
        entry("s #idle 0.aseprite", 8, 0),
    ];
    let folder = folder_with_sheet(&frames, &[("run", 2, 3), ("idle", 6, 6)]);
    assert_eq!(standing(&folder).0, [BLUE; 4]);
    assert_eq!(folder.run("check s.json", 0).1, "");
}
