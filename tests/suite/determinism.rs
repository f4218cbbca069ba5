//! The same inputs give the same bits: across builds, rollbacks, threads and the tick's two ways.

use crate::counting::allocations_in;
use crate::support::{Dice, FLAT, Folder, Game, PLAIN, effort, read, repository};
use ggrs::{GgrsRequest, SessionBuilder};
use pronk::{Input, Project, State, Vm};

pub const LIBRARY: [&str; 16] = [
    "ladder",
    "ledge_grab",
    "dash",
    "wall_jump",
    "double_jump",
    "hover",
    "air_control",
    "glide",
    "flight",
    "hop",
    "drag",
    "ground_pound",
    "charge_jump",
    "crouch",
    "spring",
    "jump_upgrade",
];

/// A character and a level of the first release, with its scripts. Those files never change.
fn released(character: &str, level: &str) -> Game {
    let project = Project::open(repository().join("tests/format1"));
    let level = read(format!("tests/format1/configs/levels/{level}.yaml"));
    Game::load(project, &format!("extends: {character}"), &level, 60).unwrap()
}

fn shipped(character: &str, level: &str) -> Game {
    let level = crate::support::shipped(&format!("configs/levels/{level}.yaml"));
    Game::new(&format!("extends: {character}"), &level, 60).unwrap()
}

/// Random inputs that are held for a while, and lean to the right.
fn inputs(seed: u64) -> impl Iterator<Item = Input> {
    let mut dice = Dice(seed);
    let mut input = Input::default();
    std::iter::repeat_with(move || {
        if dice.chance(0.08) {
            input = if dice.chance(0.4) {
                dice.input().stick(1.0, 0.0)
            } else {
                dice.input()
            };
        }
        input
    })
}

#[test]
fn a_busy_scene_has_the_golden_hash() {
    let mut digest = 0u64;
    for (character, level) in [
        ("hero", "playground"),
        ("acrobat", "gym"),
        ("racer", "skatepark"),
        ("like_sonic", "skatepark"),
        ("frog", "chase"),
    ] {
        let mut game = released(character, level);
        for input in inputs(7).take(5000) {
            game.step(input).unwrap();
            digest = digest.rotate_left(7) ^ game.state.hash();
        }
    }
    // `.ci/run` checks this in debug and in release. Only a change to the physics changes it.
    assert_eq!(format!("{digest:016x}"), "3ecd4d835866b315");
}

#[test]
fn switches_belts_and_flips_have_their_golden_hash() {
    let script = "return {
      on_tick = function(c)
        if c.special_pressed then c.up = -c.up end
        if c.action_pressed then c:switch('gate', true, 0.1, 0.5) end
      end,
      on_touch = function(c, s, p, thing)
        if thing.name == 'coin' then c:switch(thing, false, 0, 1) end
      end }";
    let level = "map: |
  ################
  #...o....#...o.#
  #.P...|..o..|..#
  ####>>>##<<<####
legend:
  o: {name: coin, switch: on}
  '|': {name: gate, kind: solid, switch: off}
  '>': {kind: solid, belt: 50}
  '<': {kind: solid, belt: -70}
";
    let project = Project::embedded().with_file("busy.lua", script);
    let character = format!("{PLAIN}scripts: [busy.lua]");
    let mut game = Game::load(project, &character, level, 60).unwrap();
    let mut digest = 0u64;
    let mut seen = std::collections::BTreeSet::new();
    for input in inputs(7).take(5000) {
        let before = game.state;
        game.step(input).unwrap();
        digest = digest.rotate_left(7) ^ game.state.hash();
        let state = &game.state;
        let is_idle = |state: &State| state.grounded() && state.velocity() == [0.0; 2];
        let is_conveyed =
            is_idle(state) && is_idle(&before) && state.position() != before.position();
        seen.extend(state.switched(&game.level).into_iter().map(str::to_owned));
        seen.extend(is_conveyed.then(|| "belt".to_owned()));
        seen.extend((state.up() < 0.0 && state.grounded()).then(|| "ceiling".to_owned()));
    }
    assert_eq!(Vec::from_iter(seen), ["belt", "ceiling", "coin", "gate"]);
    assert_eq!(format!("{digest:016x}"), "22d1385618ae21c5");
}

#[test]
fn the_short_way_through_a_tick_gives_the_same_bits_as_the_long_way() {
    let map = "map: |\n  #...........##.....#\n  #..==...#.......==.#\n  #.....#.#..##......#\n  #.P../#.#......#\\..#\n  ####################\n\
        shapes: [{rect: [16, 16, 6, 3]}, {rect: [280, 16, 0.5, 5]}, {rect: [128, 40, 0.01, 9]}, {polygon: [[16, 30], [16, 60], [24, 60]]}]\n";
    // A zone that covers everything rules the short way out, and without a script that listens it
    // changes nothing.
    let covered = format!("{map}zones: [{{name: all, rect: [-99, -10, 600, 9000]}}]");
    for (seed, character) in (0..).zip([
        "hero",
        "acrobat",
        "like_celeste",
        "like_mario",
        "like_fox",
        "runner",
        "flyer",
        "frog",
    ]) {
        for scripts in ["", "\nscripts: []"] {
            let mut games = [map, &covered].map(|level| {
                Game::new(&format!("extends: {character}{scripts}"), level, 60).unwrap()
            });
            let ticks = effort("PRONK_SHORT_WAY_TICKS", 6000);
            let mut cruised = [0, 0];
            for input in inputs(seed).take(ticks as usize) {
                let [short, long] = games
                    .each_mut()
                    .map(|game| (game.step(input).unwrap(), game.state.hash()));
                for (count, game) in cruised.iter_mut().zip(&games) {
                    *count += u64::from(!pronk::unstable::took_long_way(&game.vm));
                }
                assert_eq!(short, long, "{character}{scripts}, tick {}", games[0].tick);
                if !(0.0..320.0).contains(&games[0].state.position()[0]) {
                    games.iter_mut().for_each(|game| {
                        game.state = game.vm.spawn(&game.character, game.level.at(0)).unwrap()
                    });
                }
            }
            assert!(
                cruised[0] > ticks / 20 && cruised[1] == 0,
                "{character}{scripts} took the short way in {cruised:?} ticks"
            );
        }
    }
}

#[test]
fn any_of_the_shipped_scripts_combine_in_any_order_and_roll_back() {
    let mut dice = Dice(3);
    for seed in 0..30 {
        let mut scripts: Vec<(usize, &str)> = LIBRARY
            .iter()
            .map(|name| (dice.below(1000), *name))
            .collect();
        scripts.sort_unstable();
        scripts.truncate(16 - seed as usize % 12);
        let names: Vec<&str> = scripts.iter().map(|(_, name)| *name).collect();
        let mut game = shipped(&format!("hero\nscripts: {names:?}"), "gym");
        let mut other_vm = Vm::new();
        game.level = game
            .level
            .with_spawn([dice.pick(&[40.0, 520.0, 1130.0]), 100.0]);
        game.state = game.vm.spawn(&game.character, game.level.at(0)).unwrap();
        for input in inputs(seed).take(600) {
            let mut again: State =
                serde_json::from_str(&serde_json::to_string(&game.state).unwrap()).unwrap();
            other_vm
                .tick(&game.character, game.level.at(game.tick), &mut again, input)
                .unwrap();
            game.step(input).unwrap();
            assert_eq!(
                (again, again.hash()),
                (game.state, game.state.hash()),
                "{names:?}"
            );
        }
    }
}

#[test]
fn it_passes_the_sync_test_of_ggrs() {
    struct Match;
    impl ggrs::Config for Match {
        type Input = Input;
        type InputPredictor = ggrs::PredictRepeatLast;
        type State = (State, u64);
        type Address = u8;
    }
    let builder = SessionBuilder::<Match>::new()
        .with_num_players(1)
        .unwrap()
        .with_check_distance(6);
    let mut session = builder.start_synctest_session().unwrap();
    let mut game = shipped("hero", "chase");
    let mut rollbacks = 0;
    for input in inputs(1).take(1500) {
        session.add_local_input(0, input).unwrap();
        for request in session.advance_frame().unwrap() {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(
                        frame,
                        Some((game.state, game.tick)),
                        Some(game.state.hash().into()),
                    );
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    (game.state, game.tick) = cell.load().unwrap();
                    rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => drop(game.step(inputs[0].0).unwrap()),
            }
        }
    }
    assert_eq!((game.tick, rollbacks > 1400), (1500, true));
}

#[test]
fn threads_share_a_character_and_a_level() {
    let Game {
        level,
        character,
        state,
        ..
    } = shipped("acrobat", "gym");
    let run = |seed: u64, before_each_tick: &dyn Fn()| {
        let mut vm = Vm::new();
        let mut state = state;
        for (tick, input) in (0..2000).zip(inputs(seed)) {
            before_each_tick();
            // A panic here would leave the other threads waiting.
            _ = vm.tick(&character, level.at(tick), &mut state, input);
        }
        state
    };
    let seeds = [1, 2, 3];
    let alone = seeds.map(|seed| run(seed, &|| ()));
    // The barrier holds every thread in the same tick.
    let barrier = std::sync::Barrier::new(seeds.len());
    let run_in_step = |seed| run(seed, &|| _ = barrier.wait());
    let together = std::thread::scope(|scope| {
        seeds
            .map(|seed| scope.spawn(move || run_in_step(seed)))
            .map(|thread| thread.join().unwrap())
    });
    assert_eq!(together, alone);
    assert!(alone[0] != alone[1] && alone[0] != state);
}

#[test]
fn a_tick_allocates_nothing() {
    for (character, level) in [
        ("hero", "playground"),
        ("acrobat", "gym"),
        ("racer", "skatepark"),
        ("runner", "chase"),
    ] {
        let Game {
            level,
            character,
            mut vm,
            state,
            ..
        } = shipped(character, level);
        let mut run = || {
            let mut state = state;
            (0..4000).zip(inputs(5)).for_each(|(tick, input)| {
                _ = vm
                    .tick(&character, level.at(tick), &mut state, input)
                    .unwrap()
            });
        };
        // The first run lets Lua grow its stack and intern the names of zones.
        run();
        assert_eq!(allocations_in(run), 0);
    }
    assert!(
        allocations_in(|| drop(Game::new(PLAIN, FLAT, 60))) > 0,
        "the counter doesn't count"
    );
}

#[test]
fn two_processes_agree_even_on_the_order_of_pairs() {
    let folder = Folder::with(&format!("{PLAIN}scripts: [order.lua]"), FLAT);
    folder.write(
        "order.lua",
        "local t = { a = 1, bb = 2, ccc = 3, dddd = 4, e = 5 }
         return { state = { sum = 0 }, on_tick = function(c, s)
           s.sum = 0
           for _, digit in pairs(t) do s.sum = s.sum * 10 + digit end
           c.vx = math.sin(c:random()) * 100
         end }",
    );
    let [first, second] = [(); 2].map(|()| {
        folder.json(
            "sim -c actor.yaml -l stage.yaml --ticks 50 --sync-test --last",
            0,
        )
    });
    assert_eq!(first, second);
    assert_eq!(first[0]["scripts"]["order"]["sum"], 12345.0);
}

#[test]
fn bytes_that_are_not_a_state_are_refused() {
    let mut packed = serde_json::to_value(
        Game::load(Project::embedded(), PLAIN, FLAT, 60)
            .unwrap()
            .state,
    )
    .unwrap();
    packed["slots"] = vec![0; 65].into();
    assert!(serde_json::from_value::<State>(packed).is_err());
}
