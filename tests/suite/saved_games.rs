//! Saves from every release go on as they did. The files in `tests/saves` may never change.
//!
//! Each was made by `played`. Beside it is what `afterwards` gave in the release that made it.

use crate::support::{PLAIN, assert_near, read, repository};
use pronk::{ActorId, Destination, Game, Input, Project};

const MISER: &str = "return {
  state = { steps = 0, mood = 'calm', last = false, heard = 0.0 },
  keep = { coins = 0 },
  on_tick = function(c, s)
    s.steps = s.steps + 1
    if s.mood == 'greedy' then c.run_speed = 60 + s.steps / 4 + s.heard end
  end,
  on_event = function(c, s, p, name, value) s.heard = value end,
  on_touch = function(c, s, p, thing)
    if thing.name ~= 'coin' then return end
    s.coins, s.mood, s.last = s.coins + 1, 'greedy', thing
    c:switch(thing, false, 0, 1.5)
    c:switch('gate', true, 2)
  end }";
const STAGE: &str = "spawn: [0, 0]
shapes:
  - {rect: [-400, -16, 900, 16]}
  - {name: door, rect: [100, 0, 16, 200], switch: on}
  - {name: gate, rect: [190, 0, 16, 200], switch: off}
  - {name: gate, rect: [-390, 0, 16, 200], switch: off}
  - {name: lift, rect: [130, 60, 20, 40], driven: true}
zones:
  - {name: coin, rect: [30, 0, 8, 8], switch: on}
  - {kind: goal, rect: [-300, 0, 16, 16]}
";

fn open(miser: &str) -> Game {
    let project = Project::embedded()
        .with_file("scripts/miser.lua", miser)
        .with_file(
            "configs/characters/miser.yaml",
            format!("{PLAIN}scripts: [miser]"),
        )
        .with_file("configs/characters/plain.yaml", PLAIN)
        .with_file(
            "configs/characters/all.yaml",
            format!(
                "{PLAIN}scripts: [stomp, ground_pound, swim, checkpoint, rope, pogo, double_jump]"
            ),
        )
        .with_file("configs/levels/stage.yaml", STAGE);
    Game::open(project, "stage", 60).unwrap()
}

fn run(game: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| game.tick().unwrap());
}

fn played() -> Game {
    let mut game = open(MISER);
    let miser = game.add("miser").unwrap();
    let jumper = game.add("all").unwrap();
    let traveller = game.add("plain").unwrap();
    game.add_bot_at("chaser", [-200.0, 0.0]).unwrap();
    game.hold(miser, Input::default().stick(1.0, 0.0)).unwrap();
    game.send_to(traveller, Destination::Goal).unwrap();
    run(&mut game, 30);
    game.switch("door", false).unwrap();
    game.drive("lift", [0.0, -10.0]).unwrap();
    for jump in [true, false, true] {
        game.hold(jumper, Input::default().jump(jump)).unwrap();
        run(&mut game, 5);
    }
    game.send(miser, "tip", 7.5).unwrap();
    game.push(jumper, [30.0, 0.0]).unwrap();
    game
}

/// The two that are played by hand, and the switches, at times over the next few seconds.
fn afterwards(game: &mut Game) -> Vec<f64> {
    let mut numbers = Vec::new();
    for step in 0..8 {
        for actor in game.actors().take(2) {
            numbers.extend(actor.state().position());
            numbers.push(actor.state().switched(game.level()).len() as f64);
        }
        // Its air jump was spent before the save, so the first of these presses does nothing.
        let input = Input::default().jump(step % 2 == 1);
        game.hold(ActorId::from(1), input).unwrap();
        run(game, [2, 40][step % 2]);
    }
    numbers
}

#[test]
fn a_save_of_each_format_goes_on_as_it_did() {
    for format in [1, 2] {
        let path = format!("tests/saves/format{format}");
        let bytes = std::fs::read(repository().join(format!("{path}.save"))).unwrap();
        let mut game = open(MISER);
        game.load(&bytes).unwrap();
        assert_eq!((game.tick_count(), game.actors().len()), (45, 4));
        let expected: Vec<f64> = serde_json::from_str(&read(format!("{path}.json"))).unwrap();
        let got = afterwards(&mut game);
        assert_eq!(got.len(), expected.len());
        for (got, expected) in got.into_iter().zip(expected) {
            assert_near(got, expected, 1e-9);
        }
        run(&mut game, 120);
        let [x, _] = game.actor(2.into()).unwrap().state().position();
        assert!(
            x < -270.0,
            "the traveller of format {format} stopped at {x}"
        );
    }
}

#[test]
fn script_values_are_loaded_by_name() {
    let edited = MISER.replace("steps = 0,", "fresh = 3, steps = 0, word = 'aardvark',");
    let mut game = open(&edited);
    game.load(&played().save()).unwrap();
    let actor = game.actor(0.into()).unwrap();
    let values = actor.state().script_values(actor.character());
    let values: Vec<String> = values
        .map(|(_, name, value)| format!("{name} {value:?}"))
        .collect();
    for expected in [
        "fresh Number(3.0)",
        "steps Number(45.0)",
        "mood Text(\"greedy\")",
    ] {
        assert!(values.iter().any(|value| value == expected), "{values:?}");
    }
}
