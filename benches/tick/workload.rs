//! The workload: a level of shelves and pillars, and a crowd that runs, turns at walls and jumps.

use pronk::{Character, Input, Level, Project, State, Vm};
use std::time::Instant;

pub const TILE: f64 = 16.0;
pub const CROWD: usize = 1000;
pub const TICKS: u64 = 600;
/// Ticks between one character's jumps.
pub const JUMP_EVERY: u64 = 45;
pub const NATIVE: &str =
    "run: {speed: 120}\njump: {impulse: 300, gravity: 900}\nfall: {max_speed: 400}\n";
pub const SCRIPTS: &str = "scripts: [double_jump, hover]\n";

/// Rows of solid flags from the bottom, and each character's x, y and direction.
pub struct Workload {
    pub solid: Vec<Vec<bool>>,
    pub spawns: Vec<[f64; 3]>,
}

/// What a run did, to check that both sides do the same work.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub seconds: f64,
    pub distance: f64,
    pub jumps: u64,
}

impl Workload {
    pub fn generate(columns: usize, rows: usize) -> Self {
        let mut seed = 0x5eed_u64;
        let mut below = |limit: usize| {
            seed = seed
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            (seed >> 33) as usize % limit
        };
        let is_border = |column: usize, row: usize| {
            column == 0 || column == columns - 1 || row == 0 || row == rows - 1
        };
        let mut solid: Vec<Vec<bool>> = (0..rows)
            .map(|row| (0..columns).map(|column| is_border(column, row)).collect())
            .collect();
        for _ in 0..columns * rows / 55 {
            let column = 2 + below(columns - 12);
            let row = 3 + 3 * below(rows / 3 - 2);
            solid[row][column..column + 4 + below(5)].fill(true);
        }
        for _ in 0..columns / 12 {
            let column = 2 + below(columns - 4);
            solid[1..2 + below(5)]
                .iter_mut()
                .for_each(|row| row[column] = true);
        }
        let mut spawns = Vec::new();
        while spawns.len() < CROWD {
            let column = 1 + below(columns - 2);
            let row = 1 + below(rows - 3);
            let direction = [-1.0, 1.0][below(2)];
            if !solid[row][column] && !solid[row + 1][column] {
                spawns.push([
                    (column as f64 + 0.5) * TILE,
                    row as f64 * TILE + 2.0,
                    direction,
                ]);
            }
        }
        Self { solid, spawns }
    }

    /// From a folder with a `level.yaml` that has a `map`, and a `spawns.txt` of `x y direction`
    /// lines.
    pub fn read(folder: &std::path::Path) -> Self {
        let read =
            |name: &str| std::fs::read_to_string(folder.join(name)).expect("the workload's files");
        let solid = read("level.yaml")
            .lines()
            .rev()
            .filter(|line| line.starts_with("  #"))
            .map(|line| line.trim().bytes().map(|cell| cell == b'#').collect())
            .collect();
        let numbers: Vec<f64> = read("spawns.txt")
            .split_whitespace()
            .map(|number| number.parse().expect("a number"))
            .collect();
        Self {
            solid,
            spawns: numbers.as_chunks().0.to_vec(),
        }
    }

    pub fn yaml(&self) -> String {
        let rows = self.solid.iter().rev().map(|row| {
            row.iter()
                .map(|&solid| if solid { '#' } else { '.' })
                .collect::<String>()
        });
        format!(
            "spawn: [{}, {}]\nmap: |\n",
            self.spawns[0][0], self.spawns[0][1]
        ) + &rows.map(|row| format!("  {row}\n")).collect::<String>()
    }
}

pub struct Crowd {
    pub level: Level,
    pub character: Character,
    pub members: Vec<(State, f64)>,
    scripted: bool,
}

impl Crowd {
    pub fn new(workload: &Workload, scripted: bool) -> Self {
        let character = NATIVE.to_owned() + if scripted { SCRIPTS } else { "" };
        let project = Project::embedded()
            .with_file("level.yaml", workload.yaml())
            .with_file("character.yaml", character);
        let level = project.level("level.yaml").expect("the level");
        let character = project
            .character("character.yaml", &level, 60)
            .expect("the character");
        let mut vm = Vm::new();
        let spawn = |&[x, y, direction]: &[f64; 3]| {
            (
                vm.spawn(&character, level.with_spawn([x, y]).at(0))
                    .expect("a spawn"),
                direction,
            )
        };
        Self {
            members: workload.spawns.iter().map(spawn).collect(),
            level,
            character,
            scripted,
        }
    }

    pub fn input(&self, phase: u64, direction: f64) -> Input {
        Input::default()
            .stick(direction, 0.0)
            .jump(phase == 0 || (self.scripted && (15..40).contains(&phase)))
    }

    /// Runs some of the crowd, the first of whom has the number `first`.
    pub fn run(&self, vm: &mut Vm, members: &mut [(State, f64)], first: usize) -> Work {
        let mut work = Work::default();
        let start = Instant::now();
        for tick in 0..TICKS {
            for ((state, direction), number) in members.iter_mut().zip(first as u64..) {
                let x = state.position()[0];
                let input = self.input((tick + number) % JUMP_EVERY, *direction);
                let events = vm
                    .tick(&self.character, self.level.at(tick), state, input)
                    .expect("a tick");
                work.jumps += u64::from(events.contains("jump"));
                work.distance += (state.position()[0] - x).abs();
                if state.velocity()[0] == 0.0 {
                    *direction = -*direction;
                }
            }
        }
        Work {
            seconds: start.elapsed().as_secs_f64(),
            ..work
        }
    }

    /// A `Vm` that has already loaded the scripts, since set-up is not timed.
    pub fn warm_vm(&self) -> Vm {
        let mut vm = Vm::new();
        vm.spawn(&self.character, self.level.at(0))
            .expect("a spawn");
        vm
    }

    pub fn run_all(&self) -> Work {
        self.run(&mut self.warm_vm(), &mut self.members.clone(), 0)
    }

    /// The seconds that two threads take, each with half of the crowd.
    pub fn run_on_two_threads(&self) -> f64 {
        let mut members = self.members.clone();
        let vms = [self.warm_vm(), self.warm_vm()];
        let half = members.len() / 2;
        let start = Instant::now();
        std::thread::scope(|scope| {
            for ((index, part), mut vm) in members.chunks_mut(half).enumerate().zip(vms) {
                scope.spawn(move || self.run(&mut vm, part, index * half));
            }
        });
        start.elapsed().as_secs_f64()
    }

    /// One member's run, as a tape.
    pub fn tape(&self, ticks: u64) -> String {
        let mut vm = Vm::new();
        let (mut state, mut direction) = self.members[0];
        let mut text = String::new();
        let mut held = (Input::default(), String::new());
        let mut held_for = 0;
        for tick in 0..=ticks {
            let input = self.input(tick % JUMP_EVERY, direction);
            if input != held.0 || tick == ticks {
                text += &format!("{held_for} {}\n", held.1);
                let way = if direction > 0.0 { "right" } else { "left" };
                let button = if input == input.jump(true) {
                    " jump"
                } else {
                    ""
                };
                held = (input, format!("{way}{button}"));
                held_for = 0;
            }
            held_for += 1;
            vm.tick(&self.character, self.level.at(tick), &mut state, input)
                .expect("a tick");
            if state.velocity()[0] == 0.0 {
                direction = -direction;
            }
        }
        text
    }
}
