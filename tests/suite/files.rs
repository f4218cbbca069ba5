//! Files as people save them give the same result as clean ones, and mistakes get their line and
//! cause.

use crate::support::{FILES, FLAT, Folder, Game, PLAIN, assert_mentions};

const CHARACTER: &str =
    "run: {air_control: 0.5}\njump: {height: 48, duration: 0.5}\nscripts: [lift.lua]\n";
const LEVEL: &str =
    "map: |\n  #.....#\n  #.P...#\n  #######\nshapes: [{rect: [16, 40, 80, 4], one_way: true}]\n";

fn trace(character: &str, level: &str, encode: fn(&str) -> Vec<u8>) -> String {
    let folder = Folder::new();
    let script = "-- Hüpft\nreturn {\n  on_apex = function(c) c:push(0, 20) end,\n}\n";
    for (name, text) in [
        ("actor.yaml", character),
        ("stage.yaml", level),
        ("lift.lua", script),
        ("run.tape", "# é\n9 right\n70 jump\n"),
    ] {
        folder.write(name, encode(text));
    }
    folder.run(&format!("sim {FILES} --tape run.tape"), 0).0
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    let clean = trace(CHARACTER, LEVEL, |text| text.into());
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.trim_end().into(),
        |text| {
            format!("\u{feff}{text}")
                .replace('\n', "\r\n")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    encodings
        .into_iter()
        .for_each(|encode| assert_eq!(trace(CHARACTER, LEVEL, encode), clean));
}

#[test]
fn spellings_change_nothing() {
    let character = "---\nformat: '1'\nrun: {air_control: .5}\njump: {<<: {height: 3 Tiles}, duration: '500ms'}\nmomentum: no\nscripts:\n- lift.lua:\n";
    assert_eq!(
        trace(character, &LEVEL.replace("true", "Yes"), |text| text.into()),
        trace(CHARACTER, LEVEL, |text| text.into())
    );
}

#[test]
fn a_characters_mistakes_have_their_line_and_cause() {
    for (lines, words) in [
        (
            "  hieght: 48",
            &["unknown key `hieght`", "did you mean `height`"][..],
        ),
        ("\theight: 48", &["tab"]),
        ("  height: 0,5", &["comma"]),
        ("  height:\u{a0}48", &["no-break space"]),
        ("```", &["Markdown"]),
        ("  duration: 0.5", &["duplicate"]),
        ("  height: .nan", &["finite"]),
        ("  height: 3 s", &["length"]),
        ("  height: -3", &["positive"]),
        (
            "  hold: {mode: cut, min_height: 60}\n  height: 48",
            &["min_height", "`height`"],
        ),
        (
            "  hold: {mode: sustain, time: 1 s}\n  height: 48",
            &["time", "`duration`"],
        ),
        ("scripts: [hovr]\nextends: hero", &["did you mean `hover`"]),
        ("scripts: [hover, hover]\nextends: hero", &["twice"]),
        (
            "scripts: [{hover: {tmie: 1}}]\nextends: hero",
            &["did you mean `time`"],
        ),
        ("extends: actor.yaml", &["cycle"]),
        ("format: 2", &["newer"]),
        (
            "sprite: {clips: {launch: Nope}}\nextends: hero",
            &["no tag `Nope`"],
        ),
    ] {
        let message = Game::new(&format!("jump:\n  duration: 0.4\n{lines}\n"), FLAT, 60)
            .err()
            .expect(lines)
            .to_string();
        assert_mentions(
            &message,
            &[
                &[
                    "actor.yaml:3",
                    "help:",
                    lines.lines().next().unwrap().trim(),
                ],
                words,
            ]
            .concat(),
        );
    }
}

#[test]
fn a_levels_mistakes_have_their_line_and_cause() {
    for (text, words) in [
        (
            "shapes:\n  - rect: [0, 0, 9, 9]\n  - polygon: [[0, 0], [9, 9], [9, 0], [0, 9]]",
            "crosses itself",
        ),
        (
            "shapes:\n  - rect: [0, 0, 9, 9]\n  - polygon: [[0, 0], [4, 4], [9, 9]]",
            "no area",
        ),
        (
            "shapes:\n  - rect: [0, 0, 9, 9]\n  - polygon: [[0, 0], [9, 0, 50], [9, 9]]",
            "doesn't fit",
        ),
        (
            "shapes:\n  - rect: [0, 0, 9, 9]\n  - rect: [2e7, 0, 9, 9]",
            "range",
        ),
        (
            "shapes:\n  - rect: [0, 0, 9, 9]\n  - {rect: [0, 0, 9, 9], speed: 3}",
            "`path`",
        ),
        ("map: |\n  #P#\n  #x#", "unknown tile `x`"),
        ("map: |\n  #P#\n  #P#", "second spawn"),
        ("tile: 8\n\nmap: >\n  .P.\n  ...", "`map: |`"),
        ("tile: 8\n\nmap:\n  #P#", "`map: |`"),
        (
            "shapes: [{rect: [0, 0, 99, 99]}]\n\nspawn: [50, 50]",
            "inside a solid",
        ),
    ] {
        assert_mentions(
            &Game::new(PLAIN, text, 60).err().expect(text).to_string(),
            &["stage.yaml:3", "help:", words],
        );
    }
}

#[test]
fn a_child_may_replace_the_pair_or_one_of_it_but_not_add_a_third() {
    let folder = Folder::with("", FLAT);
    folder.write("parent.yaml", PLAIN);
    for (jump, height) in [("height: 20", 20.0), ("impulse: 100, gravity: 500", 10.0)] {
        folder.write(
            "actor.yaml",
            format!("extends: parent.yaml\njump: {{{jump}}}"),
        );
        crate::support::assert_near(
            folder.json(&format!("measure {FILES} --json"), 0)[0]["height"]
                .as_f64()
                .unwrap(),
            height,
            1e-6,
        );
    }
    folder.write("actor.yaml", "extends: parent.yaml\njump: {gravity: 500}");
    assert_mentions(
        &folder.run("check actor.yaml", 2).1,
        &["actor.yaml:2", "third"],
    );
}

#[test]
fn files_past_the_limits_are_refused() {
    let aliases: String = (1..12)
        .map(|level| {
            format!(
                "a{level}: &a{level} [{}]\n",
                vec![format!("*a{}", level - 1); 9].join(", ")
            )
        })
        .collect();
    for (name, text, words) in [
        ("empty.yaml", String::new(), "empty"),
        (
            "deep.yaml",
            format!("jump: {}", "[".repeat(100_000)),
            "nested",
        ),
        ("aliases.yaml", format!("a0: &a0 [x]\n{aliases}"), "aliases"),
        (
            "large.yaml",
            format!("{PLAIN}#{}", " ".repeat(17 << 20)),
            "16 MB",
        ),
        ("long.tape", "600000000\n600000000".into(), "long.tape:2"),
    ] {
        let folder = Folder::new();
        folder.write(name, text);
        assert_mentions(&folder.run(&format!("check {name}"), 2).1, &[name, words]);
    }
}

#[test]
fn a_level_with_too_many_edges_is_refused_and_a_large_plain_one_is_not() {
    let map = |rows: [&str; 2]| {
        let pair = rows.map(|row| format!("  {}\n", row.repeat(400))).concat();
        format!("spawn: [0, -99]\nmap: |\n{}", pair.repeat(400))
    };
    let disc =
        "  - polygon: [[0, 0, 9000], [0, 18000, 9000], [18000, 18000, 9000], [18000, 0, 9000]]\n";
    for level in [
        map(["#.", ".#"]),
        map(["^.", ".^"]),
        map(["//", "//"]),
        format!("shapes:\n{}", disc.repeat(2000)),
    ] {
        assert_mentions(
            &Game::new(PLAIN, &level, 60).err().unwrap().to_string(),
            &["stage.yaml:", "1000000 edges"],
        );
    }
    assert!(Game::new(PLAIN, &map(["#.", "#."]), 60).is_ok());
}

#[test]
fn rows_that_yaml_drops_from_a_map_get_a_warning() {
    let warnings = |map: &str| {
        Folder::with(PLAIN, &format!("spawn: [8, 99]\n{map}"))
            .run("check stage.yaml", 0)
            .1
    };
    for (map, line) in [
        ("map: |\n    .G\n  #####\n", 4),
        ("map:\n  ...G\n  ####\n", 4),
        ("map:\n  ####\n  ...G\n", 3),
        ("map:\n  ...G\n  .===\n", 3),
        ("map: |\n#...#\n#####\n", 3),
    ] {
        assert_mentions(
            &warnings(map),
            &[&format!("stage.yaml:{line}:"), "comment", "`map: |`"],
        );
    }
    for map in [
        "map: |\n  .G\n\n  ##\n#####\n# Zones\n",
        "map: |\n    .G\n    ##\n  # the floor\n",
        "map: \".G\\n##\"\n",
    ] {
        assert_eq!(warnings(map), "", "{map}");
    }
}

#[test]
fn suspect_values_are_warnings() {
    let bowl = "spawn: [20, 0]\nshapes:\n  - polygon: [[0, -9], [0, 0], [50, 0, 5], [50, 50], [60, 50], [60, -9]]";
    let folder = Folder::with(&format!("{PLAIN}assists: {{coyote_time: 30}}"), bowl);
    assert_mentions(
        &folder.run("check actor.yaml stage.yaml", 0).1,
        &[
            "warning: actor.yaml:2",
            "frames",
            "warning: stage.yaml:3",
            "too tight",
        ],
    );
}
