//! Saving files while the app runs.

use crate::support::{Host, WALKER, WALKER_FILE, YARD, YARD_FILE};
use bevy_ecs::prelude::*;
use bevy_pronk::{PronkCharacter, PronkError, PronkReloaded};
use std::time::Duration;

fn wait_for<M: Message>(host: &mut Host) -> M {
    for _ in 0..3000 {
        host.frame(Duration::ZERO);
        if let Some(message) = host.take().pop() {
            return message;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("the save was never noticed");
}

#[test]
fn a_broken_save_is_reported_and_a_good_one_is_taken_up() {
    let mut host = Host::new();
    let walker = host.spawn(PronkCharacter::new("walker"));
    let id = host.actor(walker).id();
    let height = |host: &mut Host| host.game().actor(id).unwrap().character().jump_height();
    host.ticks(1);

    host.save(WALKER_FILE, &WALKER.replace("48", "tall"));
    assert_eq!(wait_for::<PronkError>(&mut host).error.line(), Some(4));
    assert_eq!(height(&mut host), 48.0);

    host.save(WALKER_FILE, &WALKER.replace("48", "64"));
    wait_for::<PronkReloaded>(&mut host);
    assert_eq!(height(&mut host), 64.0);
}

#[test]
fn a_character_that_was_broken_from_the_start_joins_once_it_is_mended() {
    let mut host = Host::new();
    host.save(WALKER_FILE, &WALKER.replace("48", "tall"));
    host.spawn(PronkCharacter::new("walker"));
    host.ticks(1);
    assert!(host.roster().is_empty());

    host.save(WALKER_FILE, WALKER);
    wait_for::<PronkReloaded>(&mut host);
    assert_eq!(host.roster(), ["walker"]);
}

#[test]
fn the_levels_bots_come_and_go_with_its_file() {
    let mut host = Host::new();
    host.game().add_level_bots().unwrap();
    host.save(
        YARD_FILE,
        &format!("{YARD}bots: [{{bot: chaser, spawn: [100, 0]}}]"),
    );
    wait_for::<PronkReloaded>(&mut host);
    assert_eq!(host.roster(), ["chaser"]);

    host.save(YARD_FILE, YARD);
    wait_for::<PronkReloaded>(&mut host);
    assert!(host.roster().is_empty());
}
