//! Saving one value: the file loads to it, and nothing else in the file has changed.

use super::tuner::Tuner;
use crate::game::{ActorId, Game};
use crate::load::{Control, Project, Tunable};
use crate::sim::next_random;
use crate::world::LevelBuilder;
use std::fs;
use std::path::PathBuf;

const PARENT: &str = "jump: {height: 3 tiles, duration: 0.4 s, hold: {mode: cut, min_height: 8 px}}
run: {speed: 2 px/frame}
scripts: [{kit: {time: 30 frames}}, spare]
";
const KIT: &str = "-- A test's kit.
return {params = {time = '1 s', reach = '2 tiles', count = 2, on = true, steps = {1, 2.5}, word = 'a',
  lift = '175%', -- of the jump
}}";

/// Children of `PARENT`, each in another style.
const STYLES: [&str; 8] = [
    "extends: parent",
    "# h\u{f6}he \u{1f998}\nextends: parent   # why\n\njump:\n    height:   4tiles   # \u{e9}\n    # between\n    hold:\n        mode: gravity\n        min_height: '12 px' # q\n\n# the end\n",
    "extends: parent\njump: {impulse: \"300 px/s\" , gravity: 900,}  # flow\nrun: {}\nassists: { coyote_time: 100 ms }\n",
    "extends: parent\nscripts:\n- spare  # bare\n- kit\nbody:\n  width: 10",
    "extends: parent\nscripts: [kit, spare]\nmomentum: on\nfall:\n",
    "extends: parent\nscripts:\n  - kit:\n      count: 3  # three\n      steps: [4, 5]\n  - spare:\n",
    "---\n{extends: parent,\n jump: {hold: {time: 0.1, mode: boost}},  # one\n scripts: [kit: {on: no}]}\n",
    "extends: parent\nrun: &a # b\n  <<: {speed: 90, air_control: 40%}\n  acceleration: &c 500\nbody: &d {width: &e '9'}\n",
];

struct Bench {
    folder: tempfile::TempDir,
    game: Game,
    actor: ActorId,
    tuner: Tuner,
}

impl Bench {
    fn new(bytes: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let characters = folder.path().join("configs/characters");
        fs::create_dir_all(&characters).unwrap();
        fs::write(characters.join("parent.yaml"), PARENT).unwrap();
        fs::write(characters.join("child.yaml"), bytes).unwrap();
        Self::open(folder, "child")
    }

    fn open(folder: tempfile::TempDir, character: &str) -> Self {
        let level = LevelBuilder::new(16.0)
            .build()
            .unwrap()
            .with_spawn([0.0; 2]);
        let mut game = Game::with_level(project_in(&folder), level, 60).unwrap();
        let actor = game.add(character).unwrap();
        let tuner = Tuner::new(&game, Some(actor), character, None).unwrap();
        Self {
            folder,
            game,
            actor,
            tuner,
        }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder
            .path()
            .join(format!("configs/characters/{name}.yaml"))
    }

    fn text(&self) -> String {
        fs::read_to_string(self.file("child")).unwrap()
    }

    fn value(&self, key: &str) -> Tunable {
        let mut values = self.tuner.tunables().values.iter();
        values.find(|value| value.key == key).unwrap().clone()
    }

    fn try_value(&mut self, key: &str, text: &str) {
        let value = self.value(key);
        self.tuner.try_value(&mut self.game, &value, text).unwrap();
    }

    fn set(&mut self, key: &str, text: &str) {
        self.try_value(key, text);
        self.tuner.keep(&mut self.game).unwrap();
    }

    fn jump_height(&self) -> f64 {
        self.game
            .actor(self.actor)
            .unwrap()
            .character()
            .jump_height()
    }
}

fn project_in(folder: &tempfile::TempDir) -> Project {
    Project::open(folder.path())
        .with_file("scripts/kit.lua", KIT)
        .with_file("scripts/spare.lua", "return {params = {share = 0.5}}")
}

const ENCODINGS: usize = 4;

fn encode(text: &str, encoding: usize) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

/// What is left of two texts without the start and the end that they share.
fn difference(old: &str, new: &str) -> [String; 2] {
    let [mut old, mut new] = [old, new].map(|text| text.chars().collect::<Vec<_>>());
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    old.drain(..start);
    new.drain(..start);
    while !old.is_empty() && old.last() == new.last() {
        old.pop();
        new.pop();
    }
    [old, new].map(String::from_iter)
}

#[test]
fn a_saved_value_loads_and_nothing_else_changes() {
    const EDITS: usize = 6;
    let rounds = std::env::var("PRONK_SAVES").map_or(32, |count| count.parse().unwrap());
    let mut seed = 18;
    let mut below = |limit: usize| (next_random(&mut seed) * limit as f64) as usize;
    let mut saves = 0;
    for round in 0..rounds {
        let ending = ["\n", "\r\n"][below(2)];
        let encoding = below(ENCODINGS);
        let mut text = format!("# first\n{}", STYLES[round % STYLES.len()]).replace('\n', ending);
        let original = encode(&text, encoding);
        let mut bench = Bench::new(&original);
        for _ in 0..EDITS {
            let before = bench.tuner.tunables().values.clone();
            let value = &before[below(before.len())];
            let wanted = match &value.control {
                Control::Dial(dial) => dial.text(dial.high * below(100) as f64 / 100.0),
                Control::Choice(choices) => choices[below(choices.len())].word.clone(),
                Control::Fixed => continue,
            };
            if bench
                .tuner
                .try_value(&mut bench.game, value, &wanted)
                .is_err()
            {
                continue;
            }
            let context = format!("{}={wanted} in\n{text}", value.key);
            let tried = bench.game.actor(bench.actor).unwrap().character().clone();
            bench.tuner.keep(&mut bench.game).expect(&context);
            saves += 1;

            let level = bench.game.level();
            let loaded = project_in(&bench.folder)
                .character("child", level, 60)
                .unwrap();
            assert_eq!(loaded.tuning, tried.tuning, "{context}");
            assert!(loaded.scripts.list == tried.scripts.list, "{context}");

            let bytes = fs::read(bench.file("child")).unwrap();
            let new = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
            assert_eq!(encode(&new, encoding), bytes, "{context}");
            assert!(!new.replace(ending, "").contains(['\r', '\n']), "{context}");
            if let (Control::Dial(_), None) = (&value.control, value.replaces()) {
                let after = &bench.tuner.tunables().values;
                for (old, new) in before
                    .iter()
                    .zip(after)
                    .filter(|(old, _)| old.replaces().is_none())
                {
                    let expected = if old == value { &wanted } else { &old.text };
                    assert_eq!(&new.text, expected, "{} after {context}", old.key);
                }
                // There is one splice, and it takes out no more than the old value or a bare word.
                let [removed, _] = difference(&text, &new);
                let is_word = ["kit", "spare", "on"].contains(&removed.as_str());
                assert!(
                    is_word || value.text.contains(removed.trim_matches('\'')),
                    "{context}\nbecame\n{new}"
                );
                assert_eq!(
                    new.matches('#').count(),
                    text.matches('#').count(),
                    "{context}"
                );
            }
            text = new;
        }
        assert_eq!(fs::read_to_string(bench.file("parent")).unwrap(), PARENT);
        while bench.tuner.undo(&mut bench.game).unwrap().is_some() {}
        assert_eq!(fs::read(bench.file("child")).unwrap(), original);
    }
    assert!(saves > rounds * EDITS / 2, "only {saves} values were saved");
}

#[test]
fn what_is_added_reads_as_if_it_were_typed() {
    let cases = [
        ("", "jump.height", "4 tiles", "jump: {height: 4 tiles}\n"),
        (
            "jump:\n  height: 50  # a\n",
            "jump.duration",
            "0.5 s",
            "jump:\n  height: 50  # a\n  duration: 0.5 s\n",
        ),
        (
            "scripts:\n  - kit # b\n",
            "scripts.kit.count",
            "3",
            "scripts:\n  - kit: {count: 3} # b\n",
        ),
        (
            "",
            "scripts.spare.share",
            "0.7",
            "scripts:\n  - kit: {time: 30 frames}\n  - spare: {share: 0.7}\n",
        ),
        (
            "jump: {hold: {mode: cut, speed: 9}}\n",
            "jump.hold.mode",
            "none",
            "jump: {hold: {mode: none}}\n",
        ),
        (
            "jump: {hold: {mode: cut, speed: 9}}\n",
            "jump.hold.mode",
            "sustain",
            "jump: {hold: {mode: sustain, time: 0.14 s}}\n",
        ),
        (
            "jump:\n  hold:\n    mode: cut\n    speed: 9  # c\n",
            "jump.hold.mode",
            "none",
            "jump:\n  hold:\n    mode: none\n    # c\n",
        ),
        (
            "body: {width: &w 9, height: *w}\n",
            "body.height",
            "20",
            "body: {width: &w 9, height: 20}\n",
        ),
    ];
    for (before, key, value, after) in cases {
        let mut bench = Bench::new(format!("extends: parent\n{before}").as_bytes());
        bench.set(key, value);
        assert_eq!(bench.text(), format!("extends: parent\n{after}"));
    }
}

#[test]
fn values_keep_their_units_and_a_scripts_comments_are_their_help() {
    let bench = Bench::new(b"extends: parent");
    let Control::Dial(dial) = bench.value("run.speed").control else {
        panic!("a speed has a dial");
    };
    assert_eq!(dial.text(dial.nudged(1)), "2.05 px/frame");
    let Control::Dial(dial) = bench.value("scripts.kit.reach").control else {
        panic!("a length has a dial");
    };
    assert_eq!(
        [1.0, 1.5].map(|tiles| dial.text(tiles)),
        ["1 tile", "1.5 tiles"]
    );
    let lift = bench.value("scripts.kit.lift");
    assert_eq!(lift.text, "175%");
    assert_eq!(lift.help, "A test's kit.\nlift: of the jump");
    assert_eq!(bench.value("scripts.kit.reach").text, "2 tiles");
    assert_eq!(bench.value("scripts.kit.reach").help, "A test's kit.");
}

#[test]
fn the_schemas_defaults_are_the_loaders() {
    let mut bench = Bench::new(b"jump: {height: 48, duration: 0.4}\nmomentum: {}\n");
    let tuning = |bench: &Bench| bench.game.actor(bench.actor).unwrap().character().tuning;
    let plain = tuning(&bench);
    for value in bench.tuner.tunables().values.clone() {
        assert_ne!(value.control, Control::Fixed, "{}", value.key);
        if value.text != "auto" && value.replaces().is_none() {
            bench.try_value(&value.key, &value.text);
            assert_eq!(tuning(&bench), plain, "{}", value.key);
        }
    }
}

#[test]
fn a_value_that_an_alias_shares_is_not_saved() {
    let text = "extends: parent\nbody: {width: &w 9, height: *w}\n";
    let mut bench = Bench::new(text.as_bytes());
    bench.try_value("body.width", "10");
    let error = bench.tuner.keep(&mut bench.game).unwrap_err();
    assert!(error.to_string().contains("anchor"), "{error}");
    assert_eq!(bench.text(), text);
    assert_eq!(
        bench.game.actor(bench.actor).unwrap().character().size(),
        [9.0; 2]
    );
}

#[test]
fn a_value_that_goes_only_with_an_override_says_so() {
    let mut bench = Bench::new(b"extends: parent");
    let hold = [("jump.hold.mode", "sustain"), ("jump.hold.time", "0.1")];
    bench.game.set_overrides(bench.actor, hold).unwrap();
    bench
        .tuner
        .resume(&bench.game, Some(bench.actor), None)
        .unwrap();
    bench.try_value("jump.hold.time", "0.12");
    let error = bench.tuner.keep(&mut bench.game).unwrap_err();
    assert!(error.message().contains("--set"), "{error}");
    assert_eq!(bench.text(), "extends: parent");
}

#[test]
fn a_value_with_no_solution_changes_nothing() {
    let mut bench = Bench::new(b"extends: parent");
    let height = bench.value("jump.height");
    let refused = bench.tuner.try_value(&mut bench.game, &height, "4 px");
    assert!(refused.unwrap_err().message().contains("min_height"));
    bench.tuner.keep(&mut bench.game).unwrap();
    assert_eq!(bench.jump_height(), 48.0);
    assert_eq!(bench.text(), "extends: parent");
}

#[test]
fn an_edit_made_meanwhile_survives_a_release_and_an_undo() {
    let mut bench = Bench::new(b"extends: parent\n");
    bench.try_value("jump.height", "4 tiles");
    let edited = "extends: parent\njump: {height: 5 tiles}\n";
    fs::write(bench.file("child"), edited).unwrap();
    assert!(bench.tuner.keep(&mut bench.game).is_err());
    assert_eq!(bench.text(), edited);
    assert_eq!(bench.jump_height(), 80.0);

    bench.set("jump.height", "2 tiles");
    let edited = bench.text() + "# a note\n";
    fs::write(bench.file("child"), &edited).unwrap();
    assert!(bench.tuner.undo(&mut bench.game).is_err());
    assert_eq!(bench.text(), edited);
}

#[cfg(unix)]
#[test]
fn a_symlink_stays_one() {
    let bench = Bench::new(b"extends: parent\n");
    std::os::unix::fs::symlink("child.yaml", bench.file("link")).unwrap();
    let mut bench = Bench::open(bench.folder, "link");
    bench.set("jump.height", "4 tiles");
    assert!(bench.file("link").is_symlink());
    assert!(bench.text().contains("4 tiles"));
}

#[test]
fn a_built_in_character_is_saved_only_as_a_copy() {
    let mut bench = Bench::open(tempfile::tempdir().unwrap(), "runner");
    assert!(bench.tuner.tunables().own.is_built_in);
    bench.set("jump.height", "5 tiles");
    bench.set("jump.height", "6 tiles");
    bench.tuner.undo(&mut bench.game).unwrap();
    assert_eq!(bench.jump_height(), 80.0);
    assert!(!bench.file("runner").exists());

    bench.tuner.save_copy(&mut bench.game).unwrap();
    assert!(!bench.tuner.tunables().own.is_built_in);
    let copy = fs::read_to_string(bench.file("runner")).unwrap();
    assert!(
        copy.starts_with('#') && copy.contains("  height: 5 tiles\n"),
        "{copy}"
    );
    assert_eq!(bench.jump_height(), 80.0);
}

#[test]
fn a_value_that_follows_from_others_takes_the_place_of_one() {
    let text = "jump:\n  duration: 0.4 s # quick\n  height: 48\n  hold: {mode: cut, speed: 0}\n";
    let mut bench = Bench::new(text.as_bytes());
    // 2 h / t, and 2 h / t^2.
    assert_eq!(bench.value("jump.impulse").text, "240 px/s");
    assert_eq!(bench.value("jump.gravity").text, "600 px/s^2");

    bench.try_value("jump.gravity", "2400 px/s^2");
    assert_eq!(
        bench.value("jump.impulse").text,
        "480 px/s",
        "during the drag"
    );
    bench.tuner.keep(&mut bench.game).unwrap();
    assert_eq!(bench.value("jump.duration").text, "0.2 s");
    assert_eq!(
        bench.tuner.tunables().values[3].key,
        "jump.gravity",
        "its row stays"
    );
    bench.set("jump.hold.min_height", "20 px");
    let expected = text
        .replace("duration: 0.4 s", "gravity: 2400 px/s^2")
        .replace("speed: 0", "min_height: 20 px");
    assert_eq!(bench.text(), expected);

    let mut child = Bench::new(b"extends: parent\n");
    child.set("jump.impulse", "300 px/s");
    let pair = "jump: {impulse: 300 px/s, height: 3 tiles}";
    assert_eq!(child.text(), format!("extends: parent\n{pair}\n"));
}
