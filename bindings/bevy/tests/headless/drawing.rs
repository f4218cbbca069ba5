//! Transforms.

use crate::support::{Host, RATE, TICK, right};
use bevy_math::{DVec2, Vec3};
use bevy_pronk::pronk::Input;
use bevy_pronk::{PronkCharacter, PronkThing, sprite_transform};
use bevy_transform::components::Transform;

#[test]
fn a_steady_run_is_drawn_moving_evenly_between_ticks() {
    let mut host = Host::new();
    let walker = host.spawn((
        PronkCharacter::new("walker"),
        Transform::from_xyz(0.0, 0.0, 7.0),
    ));
    host.hold(walker, right());
    host.ticks(RATE);
    for _ in 0..10 {
        let before = host.transform(walker).translation;
        host.frame(TICK / 4);
        // 100 px/s for 5 ms.
        let step = host.transform(walker).translation - before;
        assert!(step.abs_diff_eq(Vec3::new(0.5, 0.0, 0.0), 1e-3), "{step}");
    }
    assert_eq!(host.transform(walker).translation.z, 7.0);
}

#[test]
fn a_teleport_a_death_and_a_rollback_are_not_drawn_as_slides() {
    let mut host = Host::new();
    let walker = host.spawn(PronkCharacter::new("walker"));
    let id = host.actor(walker).id();
    host.ticks(2);
    host.frame(TICK / 2);

    host.game().place(id, [-100.0, 0.0]).unwrap();
    host.ticks(1);
    assert_eq!(host.transform(walker).translation.x, -100.0);
    host.ticks(2);
    let snapshot = host.game().snapshot();

    host.game().kill(id).unwrap();
    host.ticks(1);
    assert_eq!(host.transform(walker).translation.x, 0.0);

    host.game().restore(&snapshot).unwrap();
    host.frame(TICK / 4);
    assert_eq!(host.transform(walker).translation.x, -100.0);
}

#[test]
fn a_rider_is_drawn_standing_on_its_lift() {
    let mut host = Host::new();
    let lift = host
        .game()
        .things()
        .find(|thing| thing.is_driven())
        .map(PronkThing::new);
    let lift = host.spawn(lift.unwrap());
    let rider = host.spawn(PronkCharacter::new("walker").at([-180.0, 48.0]));
    host.ticks(2);
    for frame in 1..30 {
        host.game().drive("lift", [0.0, f64::from(frame)]).unwrap();
        host.frame(TICK / 3);
        let gap = host.transform(rider).translation.y - host.transform(lift).translation.y;
        assert!((gap - 48.0).abs() < 0.01, "{gap}");
    }
    assert!(host.transform(lift).translation.y > 20.0);
}

#[test]
fn a_sprites_corners_go_where_its_pose_says() {
    let mut host = Host::new();
    let walker = host.spawn(PronkCharacter::new("walker"));
    let id = host.actor(walker).id();
    host.hold(walker, Input::default().stick(-1.0, 0.0).jump(true));
    host.ticks(4);
    let mut pose = host.game().actor(id).unwrap().pose();
    // As it is, leaning, and upside down.
    for turn in [0.0, 0.5, std::f64::consts::PI].map(DVec2::from_angle) {
        pose.right = turn.rotate(pose.right.into()).into();
        pose.up = turn.rotate(pose.up.into()).into();
        let top_left = DVec2::from(pose.feet)
            + DVec2::from(pose.right) * pose.corner[0]
            + DVec2::from(pose.up) * pose.corner[1];
        let [_, _, width, height] = pose.area.map(|length| length as f32);
        let drawn = sprite_transform(&pose) * Vec3::new(-width / 2.0, height / 2.0, 0.0);
        assert!(
            drawn.truncate().abs_diff_eq(top_left.as_vec2(), 1e-3),
            "{drawn} {top_left}"
        );
    }
}
