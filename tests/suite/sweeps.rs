//! `pronk sweep`. The edges are from physics: a jump clears a step as high as itself.

use crate::support::{FILES, Folder, PLAIN, assert_mentions, assert_near, decode_png, ticks_with};
use serde_json::Value;

/// A step of 40 px, with the goal on it.
const STEP: &str = "spawn: [0, 0]
shapes: [{rect: [-20, -16, 120, 16]}, {name: step, rect: [40, -100, 60, 140]}]
zones:
  - {name: step, kind: goal, rect: [80, 40, 16, 16]}
";

fn sweep(folder: &Folder, arguments: &str, status: i32) -> Value {
    folder
        .json(&format!("sweep {FILES} {arguments} --json"), status)
        .remove(0)
}

/// The ranges must cover the span without a gap, and each edge be within 1% of it.
#[track_caller]
fn assert_ranges(key: &Value, statuses: &[&str], ends: &[f64]) {
    let ranges = key["ranges"].as_array().unwrap();
    let found: Vec<&Value> = ranges.iter().map(|range| &range["status"]).collect();
    assert_eq!(found, statuses, "{key}");
    let span = ends[ends.len() - 1] - ends[0];
    assert_eq!(ranges[0]["from"], ends[0]);
    for (index, range) in ranges.iter().enumerate() {
        assert_near(range["to"].as_f64().unwrap(), ends[index + 1], span / 100.0);
        let next = ranges.get(index + 1).map(|next| next["from"].clone());
        assert_eq!(range["to"], next.unwrap_or(ends[index + 1].into()));
    }
}

#[test]
fn the_lowest_jump_is_the_step_and_its_tape_wins() {
    let folder = Folder::with(PLAIN, STEP);
    let answer = sweep(&folder, "'jump.height=1..6 tiles' --record win.tape", 0);
    let key = &answer["keys"][0];
    assert_eq!(key["value"], 48.0);
    assert_ranges(key, &["exhausted", "found"], &[16.0, 40.0, 96.0]);
    let found = &key["ranges"][1];
    let (at, tape) = (&found["at"], found["tape"].as_str().unwrap());
    for replay in [
        format!("sim {FILES} --set jump.height={at} --input '{tape}'"),
        "sim --tape win.tape".to_owned(),
    ] {
        assert_eq!(ticks_with(&folder.json(&replay, 0), "goal").len(), 1);
    }
    assert_eq!(folder.read("actor.yaml"), PLAIN);

    let too_low = sweep(&folder, "jump.height=16..32", 1);
    assert_ranges(&too_low["keys"][0], &["exhausted"], &[16.0, 32.0]);
}

#[test]
fn a_narrow_range_far_from_the_present_value_is_found_at_any_thread_count() {
    // Every jump is a full one, and the body is 16 px high, so above 45 px its head is in the spikes.
    let spiked = format!("{STEP}  - {{kind: hazard, rect: [-200, 61, 600, 400]}}");
    let folder = Folder::with("jump: {height: 90, duration: 0.4}", &spiked);
    let [alone, shared] = [1, 3].map(|threads| {
        sweep(
            &folder,
            &format!("jump.height=16..96 --threads {threads}"),
            0,
        )
    });
    let statuses = ["exhausted", "found", "exhausted"];
    assert_ranges(&alone["keys"][0], &statuses, &[16.0, 40.0, 45.0, 96.0]);
    assert_eq!(alone, shared);
}

#[test]
fn a_value_that_makes_no_character_or_fails_a_script_stops_nothing() {
    let character = "jump: {height: 48, duration: 0.4, hold: {mode: cut, min_height: 24}}
scripts: [fussy.lua]";
    let folder = Folder::with(character, STEP);
    let script = "return {params = {size = 0.5}, on_tick = function(c, s, p) assert(p.size <= 0.7, 'too big') end}";
    folder.write("fussy.lua", script);
    let keys = &sweep(&folder, "jump.height=8..88 scripts.fussy.size=0..1", 0)["keys"];
    let statuses = ["invalid", "exhausted", "found"];
    assert_ranges(&keys[0], &statuses, &[8.0, 24.0, 40.0, 88.0]);
    assert_ranges(&keys[1], &["found", "invalid"], &[0.0, 0.7, 1.0]);
    assert_mentions(&keys[1]["ranges"][1]["error"].to_string(), &["too big"]);
}

#[test]
fn a_thing_can_move_as_far_as_the_jump_has_to_spare() {
    let folder = Folder::with(PLAIN, STEP);
    let key = &sweep(&folder, "things.step.dy=-10..40", 0)["keys"][0];
    assert_eq!(key["value"], 0.0);
    assert_ranges(key, &["found", "exhausted"], &[-10.0, 8.0, 40.0]);
}

#[test]
fn the_text_is_in_the_file_s_units_and_puts_what_matters_first() {
    // The step is 2.49 tiles high, so 2.5 is the first round value that clears it.
    let step = STEP.replace("60, 140", "60, 139.9");
    let folder = Folder::with("jump: {height: 2 tiles, duration: 0.4}", &step);
    let (text, _) = folder.run(&format!("sweep {FILES} jump.height=16..96"), 0);
    assert_eq!(text, "jump.height: beatable from 2.5 tiles, now 2\n");

    let (text, _) = folder.run(&format!("sweep {FILES} --out all.png"), 0);
    let lines: Vec<&str> = text.lines().collect();
    assert_mentions(lines[0], &["no route"]);
    assert!(lines[1].starts_with("jump.height: beatable from 2.5 tiles"));
    assert_mentions(lines[lines.len() - 1], &["No difference", "run.speed"]);
    decode_png(&folder.path("all.png"));
}

#[test]
fn scenarios_pass_between_the_step_and_the_gate() {
    let folder = Folder::with(PLAIN, STEP);
    let gate = STEP
        .replace("60, 140", "60, 170")
        .replace("80, 40", "80, 86");
    folder.write("gate.yaml", gate);
    let tests = "tests:
  - {name: the step, level: stage.yaml, reach: {}}
  - {name: the gate holds, level: gate.yaml, reach: {possible: false}}";
    folder.write("a.test.yaml", tests);
    let key = &sweep(&folder, "jump.height=16..96 --tests", 0)["keys"][0];
    assert_ranges(
        key,
        &["failed", "passed", "failed"],
        &[16.0, 40.0, 70.0, 96.0],
    );
    assert_eq!(key["ranges"][0]["failing"][0], "the step");
    assert_eq!(key["ranges"][2]["failing"][0], "the gate holds");
}

#[test]
fn a_grid_s_edge_is_where_the_height_meets_the_step() {
    let folder = Folder::with(PLAIN, STEP);
    let keys = "jump.height=32..64 things.step.dy=0..10 --grid --out map.png";
    let answer = sweep(&folder, keys, 0);
    let rows = answer["grid"].as_array().unwrap();
    assert!(rows.len() >= 21);
    for row in rows {
        let edge = 40.0 + row["value"].as_f64().unwrap();
        assert_ranges(row, &["exhausted", "found"], &[32.0, edge, 64.0]);
    }
    // The left of the map is too low and so red, and the right is green.
    let (width, pixels) = decode_png(&folder.path("map.png"));
    let middle = &pixels[pixels.len() / width / 2 * width..][..width];
    let [left, right] = [middle[width / 6], middle[width * 5 / 6]];
    assert!(
        left[0] > left[1] && right[1] > right[0],
        "{left:?} {right:?}"
    );
}

#[test]
fn bad_input_is_refused_with_a_way_on() {
    let folder = Folder::with(PLAIN, STEP);
    for (arguments, word) in [
        ("jump.hieght", "did you mean `height`"),
        ("gravity_scale", "gravity_scale`?"),
        ("jump.height=1s..2s", "length"),
        ("jump.height=90..20", "20..90"),
        ("jump.height=20..20", "--set"),
        ("jump.height=20", "not a span"),
        ("jump.height=1...5", "not a span"),
        ("jump.height=1..none", "end of a span"),
        ("jump.hold.mode", "not a number"),
        ("momentum.drag", "needs a span"),
        ("things.stpe.dx", "did you mean `step`"),
        ("things.step.dz=0..1", "things.NAME.dx"),
        ("scripts.hover.time=0..1", "hover"),
        ("jump.height --goal nowhere", "nowhere"),
        ("jump.height --grid", "two keys"),
        ("jump.height jump.height --grid", "both sides"),
        ("jump.height --out stage.yaml", "reads this file"),
        ("jump.height --tests --min-window 3", "--min-window"),
    ] {
        let (_, errors) = folder.run(&format!("sweep {FILES} {arguments}"), 2);
        assert_mentions(&errors, &[word]);
    }
}
