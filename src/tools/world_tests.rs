//! What the planner counts on in a `World`.

use super::animated::Animated;
use crate::load::{Loader, Project};
use crate::sim::{Input, Vm, World};
use crate::world::Vector;

const LEVEL: &str = "spawn: [0, 0]
shapes:
  - {rect: [-200, -16, 400, 16]}
  - {polygon: [[-120, 0], [-60, 0], [-120, 30]]}
  - {rect: [40, 30, 16, 16], character: crate}
  - {rect: [44, 70, 16, 16], character: crate}
  - {rect: [-100, 60, 16, 16], character: crate}
  - {rect: [100, 60, 32, 8], character: faller}
zones:
  - {name: shot, rect: [0, 0, 4, 4], character: shot, switch: off, count: 100}
scripts: [shoot]";

fn packed(world: &World) -> Vec<u64> {
    let mut words = Vec::new();
    world.pack(&mut words);
    words
}

fn with_run(test: impl FnOnce(Animated)) {
    let project = Project::embedded().with_file("level.yaml", LEVEL);
    let mut loader = Loader::new(&project);
    let level = loader.level("level.yaml").unwrap().level;
    let character = loader.character("crate", Some(&level), 60).unwrap();
    let cast = loader.cast(&level, 60).unwrap();
    test(Animated::spawn(&character, &level, &cast, Vector::ZERO).unwrap());
}

#[test]
fn a_world_at_rest_keeps_its_words() {
    with_run(|mut run| {
        run.step(Input::default().attack(true)).unwrap();
        (0..200).for_each(|_| run.step(Input::default()).unwrap());
        let resting = packed(&run.world);
        assert_eq!(run.world.things().count(), 4);
        assert!(resting.len() < 5 * 30, "{} words", resting.len());
        for _ in 0..3 {
            // This wakes every thing.
            run.world.unpack(&packed(&run.world));
            run.step(Input::default()).unwrap();
            assert_eq!(packed(&run.world)[1..], resting[1..]);
        }
    });
}

#[test]
fn a_copy_and_an_unpacked_world_go_on_as_the_first() {
    with_run(|mut run| {
        let mut vm = Vm::quiet();
        let [mut copied, mut unpacked] = [(); 2].map(|()| run.world.clone());
        for tick in 0..400 {
            let way = if tick % 200 < 130 { 1.0 } else { -1.0 };
            let input = Input::default()
                .stick(way, 0.0)
                .jump(tick % 90 > 70)
                .attack(tick % 9 == 0);
            // Each has been somewhere else since it was last the same.
            copied.clone_from(&run.world);
            unpacked.unpack(&packed(&run.world));
            run.step(input).unwrap();
            for other in [&mut copied, &mut unpacked] {
                other.tick(&mut vm, run.stage, input).unwrap();
                assert_eq!(
                    (other.bodies().hash(other.state.hash()), packed(other)),
                    (
                        run.world.bodies().hash(run.world.state.hash()),
                        packed(&run.world)
                    )
                );
                for attack in [false, true] {
                    other
                        .tick(&mut vm, run.stage, input.jump(true).attack(attack))
                        .unwrap();
                }
            }
        }
    });
}
