//! What a tick costs through each binding, against the same through `Game`. It needs Linux, `cc`, `luajit` and Mono.
//!
//! A tick here is what a game does: it holds an input, ticks and reads the position.

#[path = "../tests/suite/stage.rs"]
mod stage;

use pronk::{Button, Game, Input, Project};
use stage::{Played, Stage, TAPE, bindings};
use std::ffi::c_long;

const LAPS: u32 = 5000;
/// The hosts take turns, and each one's quickest round counts.
const ROUNDS: usize = 7;

const CLOCKS_PER_SECOND: f64 = 1e6;

unsafe extern "C" {
    /// CPU time, as the other hosts measure it.
    safe fn clock() -> c_long;
}

fn play_natively() -> Result<Played, pronk::Error> {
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
            for _ in 0..ticks {
                game.hold(hero, input)?;
                game.tick()?;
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

fn main() -> Result<(), pronk::Error> {
    let stage = Stage::new();
    std::env::set_current_dir(stage.0.path()).expect("the stage has just been made");
    let programs = bindings("c/tests/programs");
    let mut hosts = [
        ("C", stage.c(&programs.join("play.c"))),
        ("LuaJIT", stage.luajit(&programs.join("play.lua"))),
        ("Mono", stage.csharp(&programs.join("Play.cs"))),
    ]
    .map(|(name, command)| (name, Played::prepare(command, LAPS), f64::INFINITY));

    let mut native_seconds = f64::INFINITY;
    for _ in 0..ROUNDS {
        let native = play_natively()?;
        native_seconds = native_seconds.min(native.seconds);
        for (name, command, quickest) in &mut hosts {
            let played = Played::by(command);
            assert_eq!(played.hash, native.hash, "{name}");
            assert_eq!(played.sum_of_x, native.sum_of_x, "{name}");
            *quickest = quickest.min(played.seconds);
        }
    }

    let ticks = LAPS * TAPE.iter().map(|(ticks, ..)| ticks).sum::<u32>();
    let nanoseconds = |seconds: f64| seconds * 1e9 / f64::from(ticks);
    println!("Rust    {:5.0} ns", nanoseconds(native_seconds));

    for (name, _, seconds) in hosts {
        let ratio = seconds / native_seconds;

        println!("{name:7} {:5.0} ns  {ratio:.2} x", nanoseconds(seconds));
    }
    Ok(())
}
