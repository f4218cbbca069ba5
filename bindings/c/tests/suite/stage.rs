//! A scratch project, and the programs that play a tape in it from each language.
//! The benchmark uses it too.

use std::path::{Path, PathBuf};
use std::process::Command;

/// Ticks, the stick's x and `PronkButton` bits.
pub const TAPE: [(u32, i32, u32); 8] = [
    (30, 1, 0),
    (20, 1, 1),
    (2, 1, 2 | 8),
    (50, 1, 1),
    (40, -1, 4 | 16),
    (5, -1, 1),
    (80, -1, 0),
    (13, 0, 1),
];

const LEVEL: &str = "
spawn: [0, 0]
shapes:
  - {polygon: [[-100, -16], [-100, 0], [60, 0], [140, 40], [400, 40], [400, -16]]}
  - {rect: [-116, -16, 16, 400]}
  - {rect: [400, -16, 16, 400]}
";

const CHARACTER: &str = "
run: {speed: 128, acceleration: 1100, deceleration: 1500}
jump: {height: 48, duration: 0.38, hold: {mode: cut, min_height: 16}}
scripts: [double_jump, hover]
";

pub fn bindings(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Cargo leaves the shared library beside the running test or benchmark.
pub fn library_folder() -> PathBuf {
    std::env::current_exe()
        .unwrap()
        .parent()
        .unwrap()
        .to_owned()
}

/// What it printed. It must succeed.
pub fn output_of(command: &mut Command) -> String {
    let program = command.get_program().to_owned();
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{program:?}: {error}"));
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success(),
        "{program:?}: {}\n{printed}{complaints}",
        output.status
    );
    printed
}

pub struct Stage(pub tempfile::TempDir);

impl Stage {
    pub fn new() -> Self {
        let stage = Self(tempfile::tempdir().unwrap());
        stage.write("stage.yaml", LEVEL);
        stage.write("actor.yaml", CHARACTER);
        stage
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    /// It runs in the project, and finds the library and pronk.lua.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("LD_LIBRARY_PATH", library_folder())
            .env("PRONK_LIBRARY", library_folder().join("libpronk_c.so"))
            .env("LUA_PATH", bindings("love/?.lua"));
        command
    }

    /// Compiles a program, and gives the command that runs it.
    pub fn c(&self, source: &Path) -> Command {
        let mut compiler = self.command("cc");
        compiler.args([
            "-std=c99",
            "-O2",
            "-Wall",
            "-Wextra",
            "-pedantic",
            "-Werror",
            "-o",
            "program",
        ]);
        compiler.arg(source).arg("-I").arg(bindings("c/include"));
        output_of(compiler.arg("-L").arg(library_folder()).arg("-lpronk_c"));
        self.command(self.0.path().join("program"))
    }

    pub fn csharp(&self, source: &Path) -> Command {
        let mut compiler = self.command("mcs");
        compiler.args(["-optimize", "-warnaserror", "-out:program.exe"]);
        output_of(compiler.arg(source).arg(bindings("csharp/Pronk.cs")));
        let mut command = self.command("mono");
        command.arg("program.exe");
        command
    }

    pub fn luajit(&self, source: &Path) -> Command {
        let mut command = self.command("luajit");
        command.arg(source);
        command
    }
}

/// What one of the `play` programs prints.
pub struct Played {
    pub hash: String,
    pub sum_of_x: f64,
    pub seconds: f64,
}

impl Played {
    /// Gives a `play` program its arguments.
    pub fn prepare(mut command: Command, pace: &str, laps: u32) -> Command {
        command.arg(pace).arg(laps.to_string());
        for (ticks, x, buttons) in TAPE {
            command.args([ticks.to_string(), x.to_string(), buttons.to_string()]);
        }
        command
    }

    pub fn by(command: &mut Command) -> Self {
        let printed = output_of(command);
        let [hash, sum_of_x, seconds] = printed.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("it printed {printed}");
        };
        Self {
            hash: hash.to_owned(),
            sum_of_x: sum_of_x.parse().unwrap(),
            seconds: seconds.parse().unwrap(),
        }
    }
}
