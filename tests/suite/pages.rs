//! `pronk export` as far as it goes without a browser, and the tapes that come back.
//! `bindings/web/tests` drives the pages.

use crate::support::{FILES, FLAT, Folder, PLAIN, assert_mentions, decode_png, read};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::io::Read;

/// What a block of the page holds, with any bytes that aren't text replaced.
fn unpacked(page: &str, id: &str) -> String {
    let (_, rest) = page
        .split_once(&format!("<script id=\"{id}\" type=\"text/plain\">"))
        .unwrap();
    let packed = BASE64_STANDARD
        .decode(rest.split('<').next().unwrap())
        .unwrap();
    let mut bytes = Vec::new();
    match id {
        "game" => flate2::read::ZlibDecoder::new(&packed[..]).read_to_end(&mut bytes),
        _ => flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes),
    }
    .unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn a_page_holds_the_files_in_use_and_no_others() {
    let sign = "signs: [{at: [0, 40], text: '</script><b>hello'}]";
    let folder = Folder::with(&format!("{PLAIN}scripts: [dash]"), &format!("{FLAT}{sign}"));
    folder.write("configs/characters/secret_boss.yaml", PLAIN);
    folder.write("scripts/secret_move.lua", "return {}");
    folder.run(&format!("export a<b>.html --tune {FILES}"), 0);
    let page = folder.read("a<b>.html");
    assert!(page.len() < 4_000_000, "{} bytes", page.len());
    assert!(!page.contains("<b>hello") && page.contains("<title>a&lt;b></title>"));
    let game = unpacked(&page, "game");
    assert_mentions(&game, &["<b>hello", "scripts/dash.lua", "assets/pronk.png"]);
    for unused in ["secret", "hero.yaml", "playground", "hover.lua"] {
        assert!(!game.contains(unused), "it holds {unused}");
    }
    let module = unpacked(&page, "module");
    for private in ["/home/", "/root/", "/tmp/", ".cargo", "configs/levels/gym"] {
        assert!(!module.contains(private), "the module holds {private}");
    }
}

#[test]
fn full_paths_stay_out_of_a_page() {
    let (folder, elsewhere) = (Folder::new(), Folder::empty());
    let full = |folder: &Folder, name| folder.path(name).display().to_string();
    elsewhere.write("moves/mine.lua", "return {}");
    elsewhere.write(
        "maps/stage.yaml",
        format!("{FLAT}scripts: [../moves/mine.lua]"),
    );
    elsewhere.write("art/boss.png", std::fs::read("assets/pronk.png").unwrap());
    let exported_on_windows =
        read("assets/pronk.json").replace("pronk.png", r"C:\\Users\\someone\\boss.png");
    elsewhere.write("art/boss.json", exported_on_windows);
    folder.write("parent.yaml", PLAIN);
    let (parent, sheet) = (
        full(&folder, "parent.yaml"),
        full(&elsewhere, "art/boss.json"),
    );
    let child = format!(
        "# From /home/someone/notes.txt\nextends: '{parent}'\nsprite: {{sheet: '{sheet}'}}"
    );
    folder.write("cast/child.yaml", child);

    let (character, level) = (
        full(&folder, "cast/child.yaml"),
        full(&elsewhere, "maps/stage.yaml"),
    );
    folder.run(
        &format!("export game.html -c '{character}' -l '{level}'"),
        0,
    );
    let game = unpacked(&folder.read("game.html"), "game");
    assert_mentions(
        &game,
        &[
            "#pronk character cast/child.yaml",
            "#pronk level stage.yaml",
            "'../parent.yaml'",
        ],
    );
    for private in [&full(&folder, ""), &full(&elsewhere, ""), "someone"] {
        assert!(!game.contains(private), "it holds {private}");
    }
}

#[test]
fn a_level_s_own_character_stays_out_when_another_plays() {
    let folder = Folder::with(PLAIN, &format!("{FLAT}character: boss"));
    folder.write("configs/characters/boss.yaml", format!("{PLAIN}# secret"));
    folder.run(&format!("export game.html {FILES}"), 0);
    assert!(!unpacked(&folder.read("game.html"), "game").contains("secret"));
}

#[test]
fn a_broken_game_is_not_exported() {
    let folder = Folder::with(&format!("{PLAIN}scripts: [late]"), FLAT);
    folder.write("game.html", "old");
    folder.write(
        "scripts/late.lua",
        "return {\non_jump = function(c) c.vy = nil + 1 end}",
    );
    folder.write("bad.yaml", "spawn: [0, 0]\nshapse: []");
    for (flags, place) in [
        (FILES, "late.lua:2"),
        ("-l playground -l bad.yaml", "bad.yaml:2"),
    ] {
        let (_, errors) = folder.run(&format!("export game.html {flags}"), 2);
        assert_mentions(&errors, &[place]);
    }
    assert_eq!(folder.read("game.html"), "old");
    let (_, errors) = folder.run("export bad.yaml", 2);
    assert_mentions(&errors, &["not a web page"]);
}

/// A floor with a goal to the right and a drop to the left.
const LEDGE: &str = "spawn: [0, 0]
shapes: [{rect: [-40, -16, 240, 16]}]
zones: [{kind: goal, rect: [100, 0, 16, 16]}, {kind: hazard, rect: [-400, -60, 360, 8]}]";
const THREE_RUNS: &str = "#pronk level stage.yaml
90 right

# An earlier run
# #pronk level stage.yaml
# 50 left
#

# An earlier run
# #pronk level playground
# 7
";

#[test]
fn each_run_of_a_tape_can_be_replayed() {
    let folder = Folder::with(PLAIN, LEDGE);
    folder.write("a.tape", THREE_RUNS);
    for (flag, ticks) in [("--run 1", 50), ("--run 2", 7), ("--run 3", 90), ("", 90)] {
        let rows = folder.json(&format!("sim --last --tape a.tape {flag}"), 0);
        assert_eq!(rows[0]["tick"], ticks);
    }
    assert_mentions(
        &folder.run("sim --tape a.tape --run 4", 2).1,
        &["the last is run 3"],
    );
    assert_mentions(
        &folder.run("sim --tape a.tape a.tape", 2).1,
        &["one `--tape`"],
    );
    folder.write("a.tape", THREE_RUNS.replace("50 left", "50 lfet"));
    assert_mentions(&folder.run("sim --tape a.tape --run 1", 2).1, &["a.tape:6"]);
}

#[test]
fn many_runs_are_drawn_with_their_deaths() {
    let folder = Folder::with(PLAIN, LEDGE);
    folder.write("a.tape", THREE_RUNS);
    folder.write("b.tape", "5 right");
    let deaths_drawn = |flags: &str, summary: &str| {
        let (_, notes) = folder.run(&format!("render -c actor.yaml --out runs.png {flags}"), 0);
        assert_mentions(&notes, &[summary]);
        let (width, pixels) = decode_png(&folder.path("runs.png"));
        // The heading has a cross too.
        pixels[48 * width..].contains(&[255, 70, 96, 255])
    };
    assert!(deaths_drawn(
        "--tape a.tape b.tape",
        "stage: 3 runs, 1 reached the goal, 1 death"
    ));
    assert!(!deaths_drawn(
        "--tape a.tape --overview -l playground",
        "playground: 1 run, 0 reached the goal, 0 deaths"
    ));
}
