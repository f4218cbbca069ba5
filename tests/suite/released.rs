//! What users stored with the first release still opens, and moves as it did.
//!
//! `tests/format1` holds that release's `configs` and `scripts`. `paths.jsonl` holds what its
//! `pronk sim` made of them: a character, a level, a tape, and the position in every 30th row.
//! Neither may ever change.

use crate::support::{Folder, assert_near, read, repository};

fn run_in_fixture(arguments: &str) -> String {
    let output = Folder::empty()
        .command(arguments)
        .current_dir(repository().join("tests/format1"))
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "",
        "pronk {arguments}"
    );
    assert!(output.status.success(), "pronk {arguments}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_file_loads_without_a_warning() {
    // 11 characters, 5 levels, 2 bots, 2 scenario files, the controls and 19 scripts.
    assert_eq!(run_in_fixture("check").lines().count(), 40);
}

#[test]
fn characters_follow_their_released_paths() {
    #[derive(serde::Deserialize)]
    struct Run {
        character: String,
        level: String,
        tape: String,
        path: Vec<[f64; 2]>,
    }
    let runs = read("tests/format1/paths.jsonl");
    assert_eq!(runs.lines().count(), 11);
    for line in runs.lines() {
        let Run {
            character,
            level,
            tape,
            path,
        } = serde_json::from_str(line).unwrap();
        let trace = run_in_fixture(&format!("sim -c {character} -l {level} --input '{tape}'"));
        assert_eq!(trace.lines().step_by(30).count(), path.len());
        for (row, [x, y]) in trace.lines().step_by(30).zip(path) {
            println!("{character}: {row}");
            let row: serde_json::Value = row.parse().unwrap();
            assert_near(row["x"].as_f64().unwrap(), x, 1e-3);
            assert_near(row["y"].as_f64().unwrap(), y, 1e-3);
        }
    }
}
