//! Ticks, input and messages.

use crate::support::{Host, RATE, TICK, WALKER, right};
use bevy_app::FixedUpdate;
use bevy_ecs::prelude::*;
use bevy_pronk::pronk::{Input, Project, Vm};
use bevy_pronk::{
    Pronk, PronkActor, PronkCharacter, PronkError, PronkEvent, PronkInput, PronkSystems, PronkZone,
};
use std::process::Command;
use std::time::Duration;

/// It has two jumps, the second from a script, and a stop at the door.
const TAPE: &str = "5; 20 right; 12 right jump; 3 right; 10 right jump; 80 right; 6 left jump; 40";

fn tape_inputs() -> Vec<Input> {
    let mut inputs = Vec::new();
    for step in TAPE.split(';') {
        let count = step.split_whitespace().next().unwrap().parse().unwrap();
        let x = f64::from(step.contains("right")) - f64::from(step.contains("left"));
        let input = Input::default().stick(x, 0.0).jump(step.contains("jump"));
        inputs.extend(std::iter::repeat_n(input, count));
    }
    inputs
}

#[derive(Resource, Default)]
struct Hashes(Vec<u64>);

/// The hash after each tick, with frames that hold from no tick to several.
fn play_tape(host: &mut Host) -> Vec<u64> {
    let inputs = tape_inputs();
    let length = inputs.len();
    let steer = move |hashes: Res<Hashes>, mut input: Single<&mut PronkInput>| {
        input.hold(inputs.get(hashes.0.len()).copied().unwrap_or_default());
    };
    let record =
        |mut hashes: ResMut<Hashes>, mut pronk: ResMut<Pronk>, actor: Single<&PronkActor>| {
            hashes
                .0
                .push(pronk.game().actor(actor.id()).unwrap().state().hash());
        };
    host.app.init_resource::<Hashes>().add_systems(
        FixedUpdate,
        (
            steer.before(PronkSystems::Tick),
            record.after(PronkSystems::Tick),
        ),
    );
    host.spawn(PronkCharacter::new("walker"));
    for milliseconds in [7, 3, 61, 16, 20].into_iter().cycle().take(length) {
        host.frame(Duration::from_millis(milliseconds));
    }
    host.world().resource::<Hashes>().0[..length].to_vec()
}

#[test]
fn a_tape_gives_the_hashes_of_a_plain_vm() {
    let mut host = Host::new();
    let project = Project::open(host.folder.path());
    let level = project.level("yard").unwrap();
    let walker = project.character("walker", &level, RATE).unwrap();
    let mut vm = Vm::new();
    let mut state = vm.spawn(&walker, level.at(0)).unwrap();
    let mut expected = Vec::new();
    for (tick, input) in (0..).zip(tape_inputs()) {
        vm.tick(&walker, level.at(tick), &mut state, input).unwrap();
        expected.push(state.hash());
    }
    assert_eq!(play_tape(&mut host), expected);
}

#[test]
#[ignore = "needs the path of the `pronk` command in PRONK"]
fn a_tape_gives_the_hashes_of_pronk_sim() {
    let mut host = Host::new();
    let output = Command::new(std::env::var_os("PRONK").expect("PRONK is not set"))
        .args(["sim", "-c", "walker", "-l", "yard", "--input", TAPE])
        .args(["--tick-rate", &RATE.to_string(), "--project"])
        .arg(host.folder.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let mut expected = Vec::new();
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        if row["tick"] != 0 {
            expected.push(u64::from_str_radix(row["hash"].as_str().unwrap(), 16).unwrap());
        }
    }
    assert_eq!(play_tape(&mut host), expected);
}

#[test]
fn a_second_has_as_many_ticks_as_the_games_rate() {
    let mut host = Host::new();
    for _ in 0..125 {
        host.frame(Duration::from_millis(8));
    }
    assert_eq!(host.game().tick_count(), u64::from(RATE));
}

#[test]
fn a_tap_or_a_release_between_two_ticks_lasts_for_one() {
    for usual in [false, true] {
        let mut host = Host::new();
        let walker = host.spawn(PronkCharacter::new("walker"));
        let id = host.actor(walker).id();
        host.hold(walker, Input::default().jump(usual));
        host.ticks(1);
        host.hold(walker, Input::default().jump(!usual));
        host.frame(TICK / 4);
        host.hold(walker, right().jump(usual));
        for expected in [!usual, usual] {
            host.ticks(1);
            assert_eq!(
                host.game().actor(id).unwrap().input(),
                right().jump(expected)
            );
        }
    }
}

#[test]
fn a_jump_sends_each_event_once() {
    let mut host = Host::new();
    host.spawn(PronkCharacter::new("walker"));
    let jumper = host.spawn(PronkCharacter::new("walker").at([-50.0, 0.0]));
    host.hold(jumper, Input::default().jump(true));
    let events = host.collect::<PronkEvent>(RATE * 2);
    let names: Vec<&str> = events.iter().map(|event| event.name.as_str()).collect();
    assert_eq!(names, ["jump", "apex", "land"]);
    assert!(events.iter().all(|event| event.entity == jumper));
    assert!((events[1].position.y - 48.0).abs() < 0.5);
    assert!(events[2].value.unwrap() > 0.0);
}

#[test]
fn zones_are_reported_from_the_spawn_on() {
    let mut host = Host::new();
    let inside = host.spawn(PronkCharacter::new("walker").at([48.0, 0.0]));
    let passing = host.spawn(PronkCharacter::new("walker"));
    host.hold(passing, right());
    let zones = host.collect::<PronkZone>(RATE);
    assert!(zones.iter().all(|zone| zone.name == "mat"));
    let crossings: Vec<_> = zones
        .iter()
        .map(|zone| (zone.entity, zone.entered))
        .collect();
    assert_eq!(
        crossings,
        [(inside, true), (passing, true), (passing, false)]
    );
}

#[test]
fn a_door_that_is_switched_off_lets_it_reach_the_goal() {
    let mut host = Host::new();
    let walker = host.spawn(PronkCharacter::new("walker"));
    host.hold(walker, right());
    host.collect::<PronkEvent>(RATE * 3);
    assert!((host.actor(walker).position().x - 194.0).abs() < 0.01);
    host.game().switch("door", false).unwrap();
    let events = host.collect::<PronkEvent>(RATE * 2);
    assert_eq!(events[0].name, "goal");
    assert_eq!(events[0].zone.as_deref(), Some("exit"));
}

#[test]
fn a_failing_script_is_reported_once() {
    for tolerated in [false, true] {
        let mut host = Host::new();
        host.save(
            "scripts/bad.lua",
            "return {\n  on_tick = function() error('oops') end,\n}",
        );
        host.save(
            "configs/characters/faulty.yaml",
            &WALKER.replace("double_jump", "bad"),
        );
        host.game().tolerate_script_errors(tolerated);
        host.spawn(PronkCharacter::new("faulty"));
        let errors = host.collect::<PronkError>(5);
        assert_eq!(errors.len(), 1, "{errors:?}");
        assert_eq!(errors[0].error.line(), Some(2));
        assert_eq!(host.game().tick_count(), if tolerated { 5 } else { 0 });
    }
}
