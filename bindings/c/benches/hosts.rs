//! What a tick costs through each binding, against the same through `Game`.
//! It needs Linux, `cc`, `luajit` and Mono.
//!
//! It times the tick alone, and a frame of three calls: hold an input, tick and read the position.

#[path = "../tests/suite/stage.rs"]
mod stage;

use pronk::{Button, Game, Input, Project};
use stage::{Played, Stage, TAPE, bindings};
use std::ffi::c_long;
use std::process::Command;

const LAPS: u32 = 5000;
/// The hosts take turns, and each one's quickest round counts.
const ROUNDS: usize = 7;

const CLOCKS_PER_SECOND: f64 = 1e6;

unsafe extern "C" {
    /// CPU time, as the other hosts measure it.
    safe fn clock() -> c_long;
}

/// As play.c.
fn play_natively(pace: &str) -> Result<Played, pronk::Error> {
    use Button::{Action, Attack, Grab, Jump, Special};
    let mut game = Game::open(Project::open("."), "stage.yaml", 60)?;
    let hero = game.add("actor.yaml")?;
    let mut sum_of_x = 0.0;
    let start = clock();
    for _ in 0..LAPS {
        for (ticks, x, buttons) in TAPE {
            let mut input = Input::default().stick(x.into(), 0.0);
            for (bit, button) in [Jump, Action, Special, Attack, Grab]
                .into_iter()
                .enumerate()
            {
                input = input.with(button, buttons >> bit & 1 == 1);
            }
            let stride = if pace == "tick" { ticks } else { 1 };
            for _ in 0..ticks / stride {
                game.hold(hero, input)?;
                for _ in 0..stride {
                    game.tick()?;
                }
                sum_of_x += game.actor(hero)?.state().position()[0];
            }
        }
    }
    Ok(Played {
        seconds: (clock() - start) as f64 / CLOCKS_PER_SECOND,
        hash: format!("{:016x}", game.actor(hero)?.state().hash()),
        sum_of_x,
    })
}

fn compare(pace: &str, mut hosts: Vec<(&str, Command)>) -> Result<(), pronk::Error> {
    let mut native_seconds = f64::INFINITY;
    let mut quickest = vec![f64::INFINITY; hosts.len()];
    for _ in 0..ROUNDS {
        let native = play_natively(pace)?;
        native_seconds = native_seconds.min(native.seconds);
        for ((name, command), seconds) in hosts.iter_mut().zip(&mut quickest) {
            let played = Played::by(command);
            assert_eq!(played.hash, native.hash, "{name}");
            assert_eq!(played.sum_of_x, native.sum_of_x, "{name}");
            *seconds = seconds.min(played.seconds);
        }
    }

    let ticks = LAPS * TAPE.iter().map(|(ticks, ..)| ticks).sum::<u32>();
    let report = |name: &str, seconds: f64| {
        let nanoseconds = seconds * 1e9 / f64::from(ticks);
        let ratio = seconds / native_seconds;
        println!("{pace:6} {name:22} {nanoseconds:5.0} ns  {ratio:.2} x");
    };
    report("Rust", native_seconds);
    for ((name, _), seconds) in hosts.iter().zip(quickest) {
        report(name, seconds);
    }
    Ok(())
}

fn main() -> Result<(), pronk::Error> {
    let stage = Stage::new();
    std::env::set_current_dir(stage.0.path()).expect("the stage has just been made");
    let programs = bindings("c/tests/programs");
    let luajit = |pace| Played::prepare(stage.luajit(&programs.join("play.lua")), pace, LAPS);
    for pace in ["tick", "frame"] {
        let mut hosts = vec![
            (
                "C",
                Played::prepare(stage.c(&programs.join("play.c")), pace, LAPS),
            ),
            ("LuaJIT", luajit(pace)),
            (
                "Mono",
                Played::prepare(stage.csharp(&programs.join("Play.cs")), pace, LAPS),
            ),
        ];
        if pace == "frame" {
            hosts.push(("LuaJIT, with a table", luajit("table")));
        }
        compare(pace, hosts)?;
    }
    Ok(())
}
