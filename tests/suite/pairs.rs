//! Any two shipped scripts combine, in either order: nothing fails, sticks or is spent without
//! effect.

use crate::support::{Dice, Game, PLAIN, effort, files_in, project};
use pronk::{Input, Level, State};
use std::collections::BTreeSet;

/// A closed room with something for every script.
const ROOM: &str = "
shapes:
  - {rect: [-16, -16, 332, 16]}
  - {rect: [-16, 150, 332, 16]}
  - {rect: [-16, 0, 16, 150]}
  - {rect: [300, 0, 16, 150]}
  - {rect: [0, 0, 24, 60]}
  - {rect: [40, 76, 24, 4], one_way: true}
  - {rect: [70, 12, 30, 8], props: {grip: 10%}}
  - {name: crumble, rect: [110, 70, 24, 8], switch: on}
zones:
  - {name: ladder, rect: [40, 0, 24, 80]}
  - {name: spring, rect: [140, 0, 24, 4], props: {height: 70}}
  - {name: anchor, rect: [146, 130, 8, 8]}
  - {name: jump_upgrade, rect: [110, 0, 8, 8]}
  - {name: crystal, rect: [100, 100, 8, 8], switch: on, props: {emits: refill, returns: 1 s}}
  - {name: checkpoint, rect: [120, 0, 8, 8]}
  - {name: enemy, rect: [190, 0, 16, 12], switch: on}
  - {name: wind, rect: [170, 60, 40, 40], props: {force_x: 200}}
  - {name: water, rect: [230, 0, 70, 60]}
";
const POOL_EDGE: f64 = 230.0;
const HALF_WIDTH: f64 = 6.0;
/// By the ledge, on the ladder, over the spring, over the enemy and in the pool.
const SPAWNS: [[u32; 2]; 5] = [[30, 48], [52, 0], [150, 30], [198, 50], [290, 30]];
const TICKS_PLAYED: u32 = 60;
/// Longer than any flight in the room.
const TICKS_TO_SETTLE: u32 = 240;
/// px/s. Each part of a diagonal dash is 320 / sqrt(2).
const DASH_PART: f64 = 226.0;
const BOUNCES: [&str; 3] = ["spring", "stomp", "pogo"];
/// Each script with a supply that drains, its value, and the way that goes.
const SUPPLIES: [(&str, &str, f64); 3] = [
    ("hover", "fuel", -1.0),
    ("flight", "fuel", -1.0),
    ("climb", "spent", 1.0),
];

fn shipped_scripts() -> Vec<String> {
    let mut names = Vec::new();
    for path in files_in("scripts", "lua") {
        let is_for_things = crate::support::read(&path).starts_with("-- For a thing:");
        if !path.ends_with("pronk.d.lua") && !path.ends_with("sequence.lua") && !is_for_things {
            names.push(path.file_stem().unwrap().to_str().unwrap().to_owned());
        }
    }
    names
}

fn random_input(dice: &mut Dice) -> Input {
    let x = dice.pick(&[-1.0, -1.0, 0.0, 1.0]);
    let y = dice.pick(&[-1.0, 0.0, 0.0, 1.0]);
    Input::default()
        .stick(x, y)
        .jump(dice.chance(0.35))
        .action(dice.chance(0.25))
        .special(dice.chance(0.25))
        .attack(dice.chance(0.4))
        .grab(dice.chance(0.6))
}

fn has_any(events: &[String], names: &[&str]) -> bool {
    events.iter().any(|event| names.contains(&event.as_str()))
}

/// What the last tick spent and got nothing for.
fn waste(game: &Game, before: &State, input: Input, events: &[String]) -> Option<String> {
    let after = &game.state;
    let character = &game.character;
    let change = |script, name| {
        let value = |state: &State| state.script_value(character, script, name).unwrap_or(0.0);
        value(after) - value(before)
    };
    if has_any(events, &["die"]) {
        return None;
    }
    let claim = after.claimed_by(character);
    for (script, name, way) in SUPPLIES {
        let is_overruled =
            claim.is_some_and(|claim| claim != script) && claim == before.claimed_by(character);
        if is_overruled && change(script, name) * way > 0.0 {
            return Some(format!("{script}.{name} drained during {claim:?}"));
        }
    }

    let [vx, vy] = after.velocity();
    let is_deflected = after.wall() != 0.0
        || has_any(events, &["wall", "ceiling", "land", "flip"])
        || has_any(events, &BOUNCES);
    if is_deflected {
        return None;
    }
    if change("double_jump", "used") > 0.0 && vy * after.up() <= 0.0 {
        return Some("a double jump did not rise".into());
    }
    if has_any(events, &["dash"]) {
        let [x, y] = input.axes();
        let jumped = has_any(events, &["jump"]);
        let went_across = x == 0.0 || vx * x >= DASH_PART;
        let met_ground = after.grounded() || (before.grounded() && y * after.up() < 0.0);
        let went_up_or_down = y == 0.0 || vy * y >= DASH_PART || met_ground || jumped;
        let is_in_charge = claim == Some("dash") || jumped;
        if !(went_across && went_up_or_down && is_in_charge) {
            return Some(format!("a dash towards {x}, {y} gave {vx}, {vy}"));
        }
    }
    None
}

/// Whether a jump and then no input leave the character standing free, bouncing or afloat.
fn settles(game: &mut Game) -> bool {
    for tick in 0..TICKS_TO_SETTLE {
        let events = game.step(Input::default().jump(tick == 1)).unwrap();
        let is_in_pool = game.state.position()[0] + HALF_WIDTH > POOL_EDGE;
        let is_free = match game.state.claimed_by(&game.character) {
            None => game.state.grounded() || has_any(&events, &BOUNCES),
            Some(script) => script == "swim" && is_in_pool,
        };
        if is_free {
            return true;
        }
    }
    false
}

/// Plays from the level's spawn, and adds the events and claims that come up to `seen`.
fn play(game: &mut Game, dice: &mut Dice, seen: &mut BTreeSet<String>) -> Result<(), String> {
    let mut input = random_input(dice);
    let mut has_bounced = false;
    for tick in 1..=TICKS_PLAYED {
        if dice.chance(0.15) {
            input = random_input(dice);
        }
        let before = game.state;
        let events = game.step(input).map_err(|error| error.to_string())?;
        if let Some(waste) = waste(game, &before, input, &events) {
            return Err(format!("tick {tick}: {waste}"));
        }
        let claim = game.state.claimed_by(&game.character);
        let is_rising = game.state.velocity()[1] * game.state.up() > 0.0;
        let has_ended = has_any(&events, &["dash", "ground_pound", "ceiling", "die"])
            || claim != before.claimed_by(&game.character);
        if has_bounced && !is_rising && !has_ended {
            return Err(format!("tick {tick}: a bounce was swallowed"));
        }
        has_bounced = has_any(&events, &BOUNCES) && !has_any(&events, &["die", "ceiling"]);
        seen.extend(claim.map(str::to_owned));
        seen.extend(events);
    }
    if settles(game) {
        return Ok(());
    }
    let claim = game.state.claimed_by(&game.character);
    Err(format!("stuck at {:?} in {claim:?}", game.state.position()))
}

#[test]
fn every_pair_of_scripts_combines_in_either_order() {
    let rounds = effort("PRONK_PAIR_ROUNDS", 1);
    let levels: [Level; 5] = SPAWNS.map(|spawn| {
        let project = project().with_file("room.yaml", format!("spawn: {spawn:?}{ROOM}"));
        project.level("room.yaml").unwrap()
    });
    let scripts = shipped_scripts();
    let mut dice = Dice(15);
    let mut seen = BTreeSet::new();
    let mut faults = Vec::new();
    for first in &scripts {
        for second in scripts.iter().filter(|second| *second != first) {
            let character = format!(
                "{PLAIN}run: {{acceleration: 1200}}\nassists: {{coyote_time: 0.1, jump_buffer: 0.1}}\n\
                 scripts: [{first}, {second}]"
            );
            let mut game = Game::new(&character, "spawn: [0, 0]", 60).unwrap();
            for _ in 0..rounds {
                for (level, spawn) in levels.iter().zip(SPAWNS) {
                    game.level = level.clone();
                    game.tick = 0;
                    game.state = game.vm.spawn(&game.character, level.at(0)).unwrap();
                    if let Err(fault) = play(&mut game, &mut dice, &mut seen) {
                        faults.push(format!("[{first}, {second}] from {spawn:?}: {fault}"));
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let moves = "dash ladder ledge_grab ground_pound spring stomp pogo rope swim climb flip refill";
    for name in moves.split(' ') {
        assert!(seen.contains(name), "the inputs never set off `{name}`");
    }
}
