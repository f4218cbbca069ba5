//! Entities and actors coming and going.

use crate::support::{Host, RATE, right};
use bevy_pronk::{Pronk, PronkActor, PronkBot, PronkCharacter, PronkError};

#[test]
fn an_actor_leaves_with_its_entity_or_its_component() {
    let mut host = Host::new();
    let walker = host.spawn(PronkCharacter::new("walker"));
    let bot = host.spawn(PronkBot::new("chaser"));
    assert_eq!(host.roster(), ["walker", "chaser"]);
    host.world().despawn(walker);
    assert_eq!(host.roster(), ["chaser"]);
    host.world().entity_mut(bot).remove::<PronkBot>();
    host.ticks(1);
    assert!(host.roster().is_empty());
    assert!(host.world().get_entity(bot).is_ok());
}

#[test]
fn a_bot_comes_for_the_player() {
    let mut host = Host::new();
    host.spawn(PronkCharacter::new("walker"));
    let bot = host.spawn(PronkBot::new("chaser").at([-90.0, 0.0]));
    host.ticks(RATE * 2);
    assert!(host.transform(bot).translation.x > -45.0);
}

#[test]
fn inserting_another_character_changes_it_where_it_is() {
    let mut host = Host::new();
    let entity = host.spawn(PronkCharacter::new("walker"));
    host.hold(entity, right());
    host.ticks(20);
    let [x, _] = host.state(entity).position();
    host.world()
        .entity_mut(entity)
        .insert(PronkCharacter::new("frog"));
    assert_eq!(host.roster(), ["frog"]);
    assert_eq!(host.state(entity).position()[0], x);

    host.world()
        .entity_mut(entity)
        .insert(PronkBot::new("chaser"));
    host.ticks(1);
    assert_eq!(host.roster(), ["chaser"]);
    host.world().entity_mut(entity).remove::<PronkBot>();
    host.ticks(1);
    assert_eq!(host.roster(), ["frog"]);
}

#[test]
fn entities_follow_what_is_done_to_the_game_itself() {
    let mut host = Host::new();
    let id = host.game().add("walker").unwrap();
    host.ticks(1);
    assert_eq!(host.roster(), ["walker"]);
    let snapshot = host.game().snapshot();
    let entity = host.world().resource::<Pronk>().entity(id).unwrap();

    host.game().remove(id).unwrap();
    host.ticks(1);
    assert!(host.world().get_entity(entity).is_err());

    host.game().restore(&snapshot).unwrap();
    host.ticks(1);
    assert_eq!(host.roster(), ["walker"]);
}

#[test]
fn a_new_game_takes_over_the_apps_entities_and_drops_the_rest() {
    let mut host = Host::new();
    host.game().add_bot("chaser").unwrap();
    let walker = host.spawn(PronkCharacter::new("walker").at([-20.0, 0.0]));
    host.hold(walker, right());
    host.ticks(20);

    host.world().remove_resource::<Pronk>();
    host.spawn(PronkCharacter::new("frog"));
    host.ticks(2);
    let mut next = host.open();
    // These take the ids that the old game's actors had.
    next.add_bot("shy").unwrap();
    next.add_bot("shy").unwrap();
    host.app.insert_resource(Pronk::new(next));
    host.ticks(1);
    assert_eq!(host.roster(), ["shy", "shy", "walker", "frog"]);
    assert_eq!(host.transform(walker).translation.x, -20.0);
}

#[test]
fn an_entity_that_cannot_be_added_gets_one_error() {
    let mut host = Host::new();
    let misspelt = host.spawn(PronkCharacter::new("wlaker"));
    let lost = host.spawn(PronkBot::new("chaser").at([f64::NAN, 0.0]));
    let errors = host.collect::<PronkError>(3);
    let entities: Vec<_> = errors.iter().map(|error| error.entity).collect();
    assert_eq!(entities, [Some(misspelt), Some(lost)]);
    assert!(errors[0].error.to_string().contains("walker"));
    assert!(host.world().get::<PronkActor>(misspelt).is_none());
}

#[test]
fn so_does_one_that_is_spawned_along_with_its_game() {
    let mut host = Host::new();
    host.app.insert_resource(Pronk::new(host.open()));
    host.spawn(PronkCharacter::new("wlaker"));
    assert_eq!(host.collect::<PronkError>(3).len(), 1);
}
