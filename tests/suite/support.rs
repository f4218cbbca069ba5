//! Helpers that the tests share.

use pronk::{Character, Error, Input, Level, Project, State, Vm};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// Impulse 2 x 48 / 0.4 = 240 px/s, and gravity 240 / 0.4 = 600 px/s^2.
pub const PLAIN: &str = "jump: {height: 48, duration: 0.4}\n";
pub const FLAT: &str = "spawn: [0, 0]\nshapes:\n  - {rect: [-20000, -16, 40000, 16]}\n";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A file of the repository, with `\n` at the end of each line however it was checked out.
pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(repository().join(path))
        .unwrap()
        .replace("\r\n", "\n")
}

/// Users are told to edit these, so tests get the released copies in their place.
const EDITED_BY_USERS: [&str; 2] = [
    "configs/characters/hero.yaml",
    "configs/levels/playground.yaml",
];

/// The text of a shipped file, as `configs/levels/gym.yaml`.
pub fn shipped(path: &str) -> String {
    if EDITED_BY_USERS.contains(&path) {
        read(format!("tests/format1/{path}"))
    } else {
        read(path)
    }
}

/// The embedded project, as it is before a user edits it.
pub fn project() -> Project {
    EDITED_BY_USERS
        .iter()
        .fold(Project::embedded(), |project, path| {
            project.with_file(path, shipped(path))
        })
}

/// The files under a folder of the repository that have this extension.
pub fn files_in(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(repository().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> = paths
        .flat_map(|path| {
            if path.is_dir() {
                files_in(path, extension)
            } else {
                vec![path]
            }
        })
        .collect();
    files.retain(|path| path.extension().is_some_and(|other| other == extension));
    files.sort();
    files
}

/// One character running through the public API.
pub struct Game {
    pub level: Level,
    pub character: Character,
    pub vm: Vm,
    pub state: State,
    pub tick: u64,
}

impl Game {
    pub fn load(project: Project, character: &str, level: &str, rate: u32) -> Result<Self, Error> {
        let project = project
            .with_file("actor.yaml", character)
            .with_file("stage.yaml", level);
        let level = project.level("stage.yaml")?;
        let character = project.character("actor.yaml", &level, rate)?;
        let mut vm = Vm::new();
        Ok(Self {
            state: vm.spawn(&character, level.at(0))?,
            level,
            character,
            vm,
            tick: 0,
        })
    }

    pub fn new(character: &str, level: &str, rate: u32) -> Result<Self, Error> {
        Self::load(project(), character, level, rate)
    }

    /// Returns the names of the events.
    pub fn step(&mut self, input: Input) -> Result<Vec<String>, Error> {
        let events = self.vm.tick(
            &self.character,
            self.level.at(self.tick),
            &mut self.state,
            input,
        )?;
        self.tick += 1;
        Ok(events.iter().map(|event| event.name.to_owned()).collect())
    }
}

/// The width and the RGBA pixels of a PNG.
pub fn decode_png(path: &Path) -> (usize, Vec<[u8; 4]>) {
    let mut decoder =
        png::Decoder::new(std::io::BufReader::new(std::fs::File::open(path).unwrap()));
    decoder.set_transformations(
        png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
    );
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    (width, bytes.as_chunks().0.to_vec())
}

/// A scratch folder in which the command runs.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A project in which the built-in files are as they are before a user edits them.
    pub fn new() -> Self {
        let folder = Self::empty();
        folder.restore_edited_files(".");
        folder
    }

    pub fn restore_edited_files(&self, project: &str) {
        for path in EDITED_BY_USERS {
            self.write(&format!("{project}/{path}"), shipped(path));
        }
    }

    /// With `actor.yaml` and `stage.yaml`, which `FILES` names.
    pub fn with(character: &str, level: &str) -> Self {
        let folder = Self::new();
        folder.write("actor.yaml", character);
        folder.write("stage.yaml", level);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are split at spaces, except within single quotes.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pronk"));
        let parts = arguments.split('\'').enumerate();
        command.args(parts.flat_map(|(index, part)| {
            if index % 2 == 1 {
                vec![part]
            } else {
                part.split_whitespace().collect()
            }
        }));
        command
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Returns stdout and stderr, after checking the exit status.
    #[track_caller]
    pub fn run(&self, arguments: &str, wanted: i32) -> (String, String) {
        let Output {
            status,
            stdout,
            stderr,
        } = self.command(arguments).output().unwrap();
        let [stdout, stderr] =
            [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert_eq!(
            status.code(),
            Some(wanted),
            "pronk {arguments}\n{stdout:.4000}\n{stderr}"
        );
        (stdout, stderr)
    }

    /// One value for each line of stdout.
    #[track_caller]
    pub fn json(&self, arguments: &str, wanted: i32) -> Vec<Value> {
        self.run(arguments, wanted)
            .0
            .lines()
            .map(|line| line.parse().unwrap())
            .collect()
    }
}

pub const FILES: &str = "-c actor.yaml -l stage.yaml";

pub fn ticks_with(rows: &[Value], event: &str) -> Vec<u64> {
    let has_it = |row: &&Value| {
        row["events"]
            .as_array()
            .unwrap()
            .iter()
            .any(|name| name == event)
    };
    rows.iter()
        .filter(has_it)
        .map(|row| row["tick"].as_u64().unwrap())
        .collect()
}

#[track_caller]
pub fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!(
        (found - wanted).abs() <= within,
        "found {found}, wanted {wanted} within {within}"
    );
}

#[track_caller]
pub fn assert_mentions(message: &str, words: &[&str]) {
    words
        .iter()
        .for_each(|word| assert!(message.contains(word), "`{word}` is not in:\n{message}"));
}

/// A seeded generator, for cases that are built a step at a time.
pub struct Dice(pub u64);

impl Dice {
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((bits ^ bits >> 29).wrapping_mul(0x94d0_49bb_1331_11eb) >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.unit() * limit as f64) as usize
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.unit() < share
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn input(&mut self) -> Input {
        let stick = Input::default().stick(
            self.pick(&[-1.0, -1.0, 0.0, 0.4, 1.0, 1.0]),
            self.pick(&[-1.0, 0.0, 0.0, 0.0, 1.0]),
        );
        stick
            .jump(self.chance(0.4))
            .action(self.chance(0.15))
            .special(self.chance(0.1))
    }
}

/// How much of a long random test to run: the quick amount, or what this variable says.
pub fn effort(variable: &str, quick: u64) -> u64 {
    std::env::var(variable).map_or(quick, |amount| amount.parse().unwrap())
}
