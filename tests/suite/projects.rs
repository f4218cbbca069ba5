//! Which files a name or a path leads to.

use crate::support::{FLAT, Folder, PLAIN, assert_mentions, assert_near, repository};
use pronk::{ErrorKind, Game, Project};

#[test]
fn a_host_in_the_wrong_folder_gets_no_shipped_file_by_mistake() {
    let folder = Folder::empty();
    folder.write("stage.yaml", FLAT);
    folder.write("actor.yaml", "extends: like_mario\nscripts: [hover]");
    folder.write("bot.yaml", "behaviour: chase");
    folder.write("scripts/deploy.sh", "");
    let project = || Project::open(folder.path(""));
    let error = Game::open(project(), "gym", 60).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
    assert_mentions(
        &error.to_string(),
        &["holds no project", "Project::embedded"],
    );

    // The paths are found in the project, which is not the current folder.
    let mut game = Game::open(project(), "stage.yaml", 60).unwrap();
    game.add("actor.yaml").unwrap();
    game.add_bot("bot.yaml").unwrap();
    assert_eq!(
        game.add("like_mario").unwrap_err().kind(),
        ErrorKind::NotFound
    );
    // A saved game may name a shipped bot.
    game.add_bot("chaser").unwrap();

    // The command is also for trying the shipped files.
    folder.run("sim -l gym --ticks 1", 0);
    let packed = project().with_file("configs/characters/mine.yaml", PLAIN);
    Game::open(packed, "gym", 60).unwrap().add("mine").unwrap();
    folder.write("configs/levels/mine.yaml", FLAT);
    game.add("like_mario").unwrap();
}

#[test]
fn a_path_is_looked_for_here_and_then_in_the_project() {
    let folder = Folder::empty();
    folder.write("game/maps/one.yaml", FLAT.replace("[0, 0]", "[24, 0]"));
    folder.write("game/a.tape", "1");
    let x = || {
        folder.json(
            "sim --project game -c like_fox -l maps/one.yaml --tape a.tape",
            0,
        )[0]["x"]
            .clone()
    };
    assert_eq!(x(), 24.0);
    folder.write("maps/one.yaml", FLAT);
    assert_eq!(x(), 0.0);
}

#[test]
fn a_level_picks_its_character_unless_one_is_named() {
    let folder = Folder::empty();
    folder.write("maps/giant.yaml", "jump: {height: 160, duration: 0.5}");
    folder.write("maps/one.yaml", format!("{FLAT}character: giant.yaml"));
    folder.write("plain.yaml", PLAIN);
    for (flag, height) in [
        ("", 160.0),
        ("-c plain.yaml", 48.0),
        ("--set jump.height=90", 90.0),
    ] {
        let sheet = folder.json(&format!("measure --json -l maps/one.yaml {flag}"), 0);
        assert_near(sheet[0]["height"].as_f64().unwrap(), height, 0.01);
        let test = format!(
            "{{name: a, level: maps/one.yaml, input: 60 jump, expect: {{peak: {height}}}}}"
        );
        folder.write("a.test.yaml", format!("tests: [{test}]"));
        folder.run(&format!("test {flag}"), 0);
    }
}

/// `build.rs` itself, run in a folder of its own.
#[cfg(unix)]
#[test]
fn what_editors_leave_behind_is_not_built_in() {
    let folder = Folder::empty();
    for name in ["hero.yaml", "hero.yaml~", "#hero.yaml#", ".hero.yaml.swp"] {
        folder.write(&format!("configs/characters/{name}"), PLAIN);
    }
    let lock = folder.path("configs/characters/.#hero.yaml");
    std::os::unix::fs::symlink("user@host.1234", lock).unwrap();
    folder.write("scripts/new.lua", "return {}");
    folder.write("assets/.DS_Store", "");

    let program = folder.path("build");
    let mut rustc = std::process::Command::new("rustc");
    rustc.args(["--edition=2024", "-o"]).arg(&program);
    assert!(
        rustc
            .arg(repository().join("build.rs"))
            .status()
            .unwrap()
            .success()
    );
    let mut build = std::process::Command::new(program);
    let output = build
        .current_dir(folder.path(""))
        .env("OUT_DIR", ".")
        .output()
        .unwrap();
    assert_mentions(
        &String::from_utf8(output.stdout).unwrap(),
        &["rerun-if-changed=scripts\n"],
    );
    let list = folder.read("embedded.rs");
    let names: Vec<&str> = list
        .lines()
        .filter_map(|line| line.split('"').nth(1))
        .collect();
    assert_eq!(names, ["configs/characters/hero.yaml", "scripts/new.lua"]);
}
