//! Other tools' pictures: a map's tile art, and Aseprite's ways of exporting a sheet.

use crate::imports::{PLAYER, csv, tmx};
use crate::support::{Folder, PLAIN, assert_mentions, decode_png};
use pronk::{Game, Project, Rect};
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
    let folder = folder_with_map(&csv("Ground", FLOOR), IMPORT);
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
