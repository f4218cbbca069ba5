//! What the commands write is never lost or left half written.

use crate::support::{FILES, FLAT, Folder, PLAIN, assert_mentions, repository};

fn folder() -> Folder {
    Folder::with(PLAIN, FLAT)
}

fn ticks_in(folder: &Folder, tape: &str) -> u64 {
    folder.json(&format!("sim {FILES} --tape {tape} --last"), 0)[0]["tick"]
        .as_u64()
        .unwrap()
}

#[test]
fn a_failed_start_destroys_nothing() {
    let folder = folder();
    for name in ["old.jsonl", "old.tape"] {
        folder.write(name, "5 left\n");
    }
    for arguments in [
        "--headless -c typo --trace old.jsonl --record old.tape",
        "--headless --ticks 1 --trace old.jsonl --record missing/new.tape",
        "--headless --ticks 1 --trace missing/new.jsonl --record old.tape",
        "--headless --ticks 1 --trace old.tape --tape ./old.tape",
        "--headless --ticks 1 --trace new.tape --record ./new.tape",
    ] {
        folder.run(&format!("play {arguments}"), 2);
    }
    // There is no display.
    #[cfg(target_os = "linux")]
    folder.run("play --trace old.jsonl --record old.tape", 2);
    assert_eq!(
        [folder.read("old.jsonl"), folder.read("old.tape")],
        ["5 left\n"; 2]
    );
    assert_eq!(
        folder.path("").read_dir().unwrap().count(),
        5,
        "nothing is left behind"
    );
}

#[test]
fn recording_over_the_tape_being_played_only_adds_to_it() {
    let folder = folder();
    let original = "# My best run\n8 right # so far";
    folder.write("run.tape", original);
    let play = |ticks: u32| {
        folder.run(
            &format!("play --headless {FILES} --tape run.tape --record ./run.tape --ticks {ticks}"),
            0,
        )
    };
    play(3);
    assert_eq!(folder.read("run.tape"), original);
    play(12);
    assert_mentions(&folder.read("run.tape"), &[original]);
    assert_eq!(ticks_in(&folder, "run.tape"), 12);

    folder.run(
        &format!("play --headless {FILES} --tape run.tape --record other.tape --ticks 3"),
        0,
    );
    assert_eq!(ticks_in(&folder, "other.tape"), 3);
}

#[test]
fn no_output_replaces_an_input_or_a_file_of_another_kind() {
    let level = format!("{FLAT}zones: [{{kind: goal, rect: [30, 0, 8, 8]}}]");
    let folder = Folder::with(PLAIN, &level);
    let sheet = std::fs::read(repository().join("assets/pronk.png")).unwrap();
    folder.write("assets/pronk.png", &sheet);
    folder.write("notes.md", "# Only a heading\n");
    folder.write("best.tape", "5 left\n");
    for arguments in [
        "reach --out stage.yaml",
        "reach --record actor.yaml",
        "reach --record notes.md",
        "reach --out best.tape",
        "reach --out both --record ./both",
        "survey --out notes.md",
        "survey --out assets/pronk.png",
        "render --ticks 1 --out assets/../assets/pronk.png",
        "play --headless --ticks 1 --trace stage.yaml",
        "play --headless --ticks 1 --trace best.tape",
        "play --headless --ticks 1 --record stage.yaml",
    ] {
        let (_, errors) = folder.run(&format!("{arguments} {FILES}"), 2);
        assert_mentions(&errors, &["nothing is written"]);
    }
    assert_eq!(
        ["actor.yaml", "stage.yaml", "notes.md", "best.tape"].map(|name| folder.read(name)),
        [PLAIN, &level, "# Only a heading\n", "5 left\n"]
    );
    assert!(std::fs::read(folder.path("assets/pronk.png")).unwrap() == sheet);

    // An earlier output is known by its contents, whatever its name.
    for _ in 0..2 {
        folder.run(
            &format!("reach {FILES} --out picture --record route.txt"),
            0,
        );
        folder.run(&format!("play --headless {FILES} --ticks 1 --trace log"), 0);
    }
}

#[test]
fn a_failed_search_records_nothing() {
    let level = "spawn: [0, 0]\nshapes: [{rect: [-9, -9, 18, 9]}]\nzones: [{kind: goal, rect: [900, 0, 8, 8]}]";
    let folder = Folder::with(PLAIN, level);
    folder.write("best.tape", "5 left\n");
    folder.run(&format!("reach {FILES} --record best.tape"), 1);
    assert_eq!(folder.read("best.tape"), "5 left\n");
}

#[test]
fn an_export_replaces_nothing_that_was_edited() {
    let folder = folder();
    let export = "runner --headless --platforms 3 --export out --tick-rate 50";
    folder.run(export, 0);
    folder.run(export, 0);
    assert_mentions(&folder.run("sim --tape out/run.tape", 0).0, &["goal"]);
    folder.write("out/level.yaml", FLAT);
    std::fs::remove_file(folder.path("out/character.yaml")).unwrap();
    folder.run(export, 2);
    assert_eq!(folder.read("out/level.yaml"), FLAT);
    assert!(!folder.path("out/character.yaml").exists());
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::fs::{self, File, Permissions};
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    #[test]
    fn a_signal_keeps_every_tick_that_was_played() {
        for signal in ["INT", "TERM", "HUP"] {
            let folder = folder();
            let mut command = folder.command(&format!(
                "play --headless {FILES} --ticks 3600 --record run.tape --trace -"
            ));
            let mut game = command.stdout(Stdio::piped()).spawn().unwrap();
            let mut rows = BufReader::new(game.stdout.take().unwrap()).lines();
            rows.nth(5).unwrap().unwrap();
            Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", game.id())])
                .status()
                .unwrap();
            let last_tick = 5 + rows.count() as u64;
            assert_eq!(game.wait().unwrap().code(), Some(130));
            assert_eq!(ticks_in(&folder, "run.tape"), last_tick);
        }
    }

    #[test]
    fn a_trace_can_be_followed_while_it_grows() {
        let folder = folder();
        folder.write("live.jsonl", "");
        let follower = File::open(folder.path("live.jsonl")).unwrap();
        let mut game = folder
            .command(&format!(
                "play --headless {FILES} --ticks 1200 --trace live.jsonl"
            ))
            .spawn()
            .unwrap();
        while follower.metadata().unwrap().len() == 0 {
            assert!(
                game.try_wait().unwrap().is_none(),
                "no row came before the end"
            );
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        game.kill().unwrap();
        game.wait().unwrap();
        assert!((1..1200).contains(&BufReader::new(follower).lines().count()));
    }

    #[test]
    fn a_save_replaces_the_file_behind_a_symlink_and_keeps_its_permissions() {
        let folder = folder();
        folder.write("kept/real.png", "old");
        fs::set_permissions(folder.path("kept/real.png"), Permissions::from_mode(0o640)).unwrap();
        symlink("kept/real.png", folder.path("link.png")).unwrap();
        let reader = File::open(folder.path("kept/real.png")).unwrap();
        folder.run(&format!("render {FILES} --ticks 1 --out link.png"), 0);
        assert!(folder.path("link.png").is_symlink());
        assert!(
            fs::read(folder.path("kept/real.png"))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
        assert_eq!(
            folder
                .path("kept/real.png")
                .metadata()
                .unwrap()
                .permissions()
                .mode()
                & 0o777,
            0o640
        );
        assert_eq!(
            std::io::read_to_string(reader).unwrap(),
            "old",
            "the old file was never written to"
        );
        assert_eq!(folder.path("kept").read_dir().unwrap().count(), 1);
    }

    /// The id of `nobody`, by convention.
    const OTHER_USER: u32 = 65534;

    /// Any user but root can neither give a file away nor be let past a folder's permissions, so the
    /// test changes user only if it is root.
    #[test]
    fn a_save_keeps_the_owner_and_is_refused_in_a_read_only_folder() {
        let folder = folder();
        let picture = folder.path("locked/run.png");
        folder.write("locked/run.png", "old");
        let is_root = picture.metadata().unwrap().uid() == 0;
        if is_root {
            chown(&picture, Some(OTHER_USER), Some(OTHER_USER)).unwrap();
        }
        let owner = || {
            picture
                .metadata()
                .map(|file| (file.uid(), file.gid()))
                .unwrap()
        };
        let before = owner();
        let arguments = format!("render {FILES} --ticks 1 --out locked/run.png");
        folder.run(&arguments, 0);
        assert_eq!(owner(), before);

        folder.write("locked/run.png", "old");
        let set_mode = |name, mode| {
            fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap()
        };
        let mut command = Command::new("sh");
        // The build may be in a folder that only its owner can enter, so the program is stdin.
        let program = if is_root {
            "/dev/stdin"
        } else {
            env!("CARGO_BIN_EXE_pronk")
        };
        command.args(["-c", &format!("exec \"$0\" {arguments}"), program]);
        command.stdin(File::open(env!("CARGO_BIN_EXE_pronk")).unwrap());
        if is_root {
            set_mode("", 0o755);
            command.uid(OTHER_USER).gid(OTHER_USER);
        }
        set_mode("locked", 0o555);
        let output = command.current_dir(folder.path("")).output().unwrap();
        set_mode("locked", 0o755);
        assert_mentions(
            &String::from_utf8(output.stderr).unwrap(),
            &["run.png: can't write"],
        );
        assert_eq!(folder.read("locked/run.png"), "old");
    }

    #[test]
    fn a_recording_goes_to_stdout_once() {
        let folder = folder();
        // Past the first second, when a file would be saved.
        let play = |target: &str| {
            format!("play --headless {FILES} --input '62 right' --ticks 62 --record {target}")
        };
        for target in ["-", "/dev/stdout"] {
            folder.write("piped.tape", folder.run(&play(target), 0).0);
            assert_eq!(ticks_in(&folder, "piped.tape"), 62);
        }
        folder.write("log.tape", "8 left\n");
        let log = File::options()
            .append(true)
            .open(folder.path("log.tape"))
            .unwrap();
        assert!(
            folder
                .command(&play("/dev/stdout"))
                .stdout(log)
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(ticks_in(&folder, "log.tape"), 70);
    }
}
