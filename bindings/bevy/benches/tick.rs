//! What a tick costs through the plug-in, beside `Game::hold` and `Game::tick`.
//!
//! The plug-in's figure is the whole of `FixedUpdate`:
//! Bevy's scheduler, input, the tick and its messages.

use bevy_app::{App, FixedUpdate};
use bevy_ecs::prelude::*;
use bevy_pronk::pronk::{ActorId, Game, Input, Project};
use bevy_pronk::{Pronk, PronkCharacter, PronkEvent, PronkInput, PronkPlugin, PronkZone};
use std::time::Instant;

const TICKS: u32 = 240;
/// The quickest round counts, as the others were disturbed.
const ROUNDS: u32 = 40;

/// To and fro, jumping.
fn input(tick: u32) -> Input {
    let x = if tick % 240 < 120 { 1.0 } else { -1.0 };
    Input::default().stick(x, 0.0).jump(tick % 60 < 25)
}

fn open() -> Game {
    Game::open(Project::embedded(), "playground", 60).expect("the shipped level loads")
}

/// The nanoseconds for one tick, and the last character's hash.
fn time_native(count: usize) -> (f64, u64) {
    let mut game = open();
    let ids: Vec<ActorId> = (0..count).map(|_| game.add("hero").unwrap()).collect();
    let start = Instant::now();
    for tick in 0..TICKS {
        for &id in &ids {
            game.hold(id, input(tick)).unwrap();
        }
        game.tick().unwrap();
    }
    finish(start, &game)
}

fn time_plugin(count: usize) -> (f64, u64) {
    let mut app = App::new();
    app.add_plugins((bevy_time::TimePlugin, PronkPlugin));
    app.insert_resource(Pronk::new(open()));
    let world = app.world_mut();
    // Bevy builds a schedule when it first runs it.
    world.run_schedule(FixedUpdate);
    world.insert_resource(Pronk::new(open()));
    for _ in 0..count {
        world.spawn(PronkCharacter::new("hero"));
    }
    let mut inputs = world.query::<&mut PronkInput>();
    let start = Instant::now();
    for tick in 0..TICKS {
        for mut held in inputs.iter_mut(world) {
            held.hold(input(tick));
        }
        world.run_schedule(FixedUpdate);
        if tick % 60 == 0 {
            world.resource_mut::<Messages<PronkEvent>>().update();
            world.resource_mut::<Messages<PronkZone>>().update();
        }
    }
    finish(start, world.resource_mut::<Pronk>().game())
}

fn finish(start: Instant, game: &Game) -> (f64, u64) {
    let nanoseconds = nanoseconds_per_tick(start);
    (nanoseconds, game.actors().last().unwrap().state().hash())
}

/// What Bevy takes to run a schedule whose one system does nothing.
fn time_idle() -> f64 {
    let mut app = App::new();
    app.add_systems(FixedUpdate, || {});
    app.world_mut().run_schedule(FixedUpdate);
    let start = Instant::now();
    for _ in 0..TICKS {
        app.world_mut().run_schedule(FixedUpdate);
    }
    nanoseconds_per_tick(start)
}

fn nanoseconds_per_tick(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e9 / f64::from(TICKS)
}

fn main() {
    let idle = (0..ROUNDS)
        .map(|_| time_idle())
        .fold(f64::INFINITY, f64::min);
    println!("An idle schedule takes {idle:.0} ns, which the plug-in's figures include.");
    println!("characters   native ns  plug-in ns  ratio");
    for count in [1, 10, 100] {
        let mut native = f64::INFINITY;
        let mut plugin = f64::INFINITY;
        for _ in 0..ROUNDS {
            let (native_time, native_hash) = time_native(count);
            let (plugin_time, plugin_hash) = time_plugin(count);
            assert_eq!(native_hash, plugin_hash, "the two played differently");
            native = native.min(native_time);
            plugin = plugin.min(plugin_time);
        }
        println!(
            "{count:>10} {native:>11.0} {plugin:>11.0} {:>6.2}",
            plugin / native
        );
    }
}
