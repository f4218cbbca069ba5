//! Wedges, lips and joints, one event for each contact, and the same path in a mirror.

use crate::support::{Dice, FLAT, Game, PLAIN, assert_near, effort};
use pronk::{Input, Project};

const BOX: &str = "body: {width: 12, height: 16}\n";

fn stick(x: f64) -> Input {
    Input::default().stick(x, 0.0)
}

/// Holds an input, and returns all the events.
fn hold(game: &mut Game, input: Input, ticks: usize) -> Vec<String> {
    (0..ticks).flat_map(|_| game.step(input).unwrap()).collect()
}

fn count(events: &[String], name: &str) -> usize {
    events.iter().filter(|event| *event == name).count()
}

#[test]
fn a_wedge_with_a_moving_wall_is_ground() {
    for [x, y] in [[0.0, -100.0], [0.0, 100.0], [100.0, 0.0], [-100.0, 0.0]] {
        let level = format!(
            "spawn: [30, 130]\nshapes:\n  - {{polygon: [[-60, -100], [120, -100], [120, 200]]}}\n  \
             - {{rect: [-20, -200, 16, 600], path: [[0, 0], [{x}, {y}]], speed: 20}}"
        );
        let mut game = Game::new(&format!("{PLAIN}{BOX}"), &level, 60).unwrap();
        let events = hold(&mut game, stick(0.0), 120);
        assert_eq!(
            [count(&events, "land"), count(&events, "fall")],
            [1, 0],
            "towards {x}, {y}"
        );
        // In 2 s the wall goes 40 px.
        // The box's left side is on it, and its right corner on the slope y = 5 x / 3.
        let left = -4.0 + 0.4 * x;
        assert_near(game.state.position()[0], left + 6.0, 1e-5);
        assert_near(game.state.position()[1], (left + 12.0) * 5.0 / 3.0, 1e-5);
        assert_eq!(count(&hold(&mut game, stick(0.0).jump(true), 1), "jump"), 1);
    }
}

#[test]
fn a_lip_beside_a_wall_can_be_walked_away_from() {
    let rider = format!(
        "{PLAIN}body: {{width: 16, height: 24}}\nrun: {{speed: 120, acceleration: 400}}\nmomentum: {{}}"
    );
    let level = "spawn: [228, 32]\nshapes:\n  - {rect: [256, 0, 80, 48]}\n  \
        - {polygon: [[272, -8], [272, 0], [240, 0, 32], [240, 32], [100, 32], [100, -8]]}";
    let mut game = Game::new(&rider, level, 60).unwrap();
    assert_eq!(hold(&mut game, stick(1.0), 60), ["wall"]);
    assert_eq!(game.state.position(), [248.0, 32.0]);
    assert!(hold(&mut game, stick(-1.0), 60).is_empty());
    assert!(game.state.position()[0] < 200.0);
}

#[test]
fn a_wall_that_pushes_a_runner_is_one_event() {
    let level =
        format!("{FLAT}  - {{rect: [-60, 0, 32, 32], path: [[0, 0], [900, 0]], speed: 150}}");
    let mut game = Game::new(&format!("{PLAIN}run: {{speed: 120}}"), &level, 60).unwrap();
    assert_eq!(hold(&mut game, stick(1.0), 240), ["wall"]);
}

#[test]
fn following_a_wall_that_moves_away_is_one_event_at_its_speed() {
    let level = format!("{FLAT}  - {{rect: [20, 0, 32, 32], path: [[0, 0], [900, 0]], speed: 45}}");
    let mut game = Game::new(
        &format!("{PLAIN}run: {{speed: 120, acceleration: 400}}"),
        &level,
        60,
    )
    .unwrap();
    assert_eq!(hold(&mut game, stick(1.0), 240), ["wall"]);
    assert_near(game.state.velocity()[0], 45.0, 1e-6);
}

#[test]
fn a_rise_with_no_headroom_never_leaves_the_ground() {
    let project = Project::embedded().with_file(
        "rise.lua",
        "return { on_tick = function(c) c.vy = 100 end }",
    );
    let level = format!("{FLAT}  - {{rect: [-50, 16, 100, 16]}}");
    let mut game = Game::load(
        project,
        &format!("{PLAIN}{BOX}scripts: [rise.lua]"),
        &level,
        60,
    )
    .unwrap();
    let events = hold(&mut game, stick(0.0), 60);
    assert_eq!(count(&events, "ceiling"), 1);
    assert!(
        count(&events, "fall") <= 1 && count(&events, "land") <= 1,
        "{events:?}"
    );
}

#[test]
fn coming_back_to_a_wall_is_a_new_event() {
    let mut game = Game::new(PLAIN, &format!("{FLAT}  - {{rect: [20, 0, 32, 32]}}"), 60).unwrap();
    for _ in 0..3 {
        assert_eq!(hold(&mut game, stick(1.0), 60), ["wall"]);
        assert!(hold(&mut game, stick(-1.0), 10).is_empty());
    }
}

#[test]
fn pressing_on_a_ceiling_is_one_contact_and_one_apex() {
    for integrator in ["exact", "move_first", "gravity_first"] {
        let project = Project::embedded().with_file(
            "rise.lua",
            "return { on_tick = function(c) c.vy = 100 end }",
        );
        let character = format!("{PLAIN}integrator: {integrator}\nscripts: [rise.lua]");
        let mut game = Game::load(
            project,
            &character,
            &format!("{FLAT}  - {{rect: [-50, 48, 100, 16]}}"),
            60,
        )
        .unwrap();
        assert_eq!(
            hold(&mut game, stick(0.0), 120),
            ["fall", "ceiling", "apex"],
            "{integrator}"
        );
    }
}

const COLUMNS: usize = 20;

/// A closed room with random tiles, and the spawn in its top row.
fn room(dice: &mut Dice) -> Vec<Vec<char>> {
    let mut rows = vec![vec!['.'; COLUMNS]; 10];
    for _ in 0..40 {
        let row = if dice.chance(0.6) {
            7 + dice.below(2)
        } else {
            3 + dice.below(6)
        };
        rows[row][dice.below(COLUMNS)] = dice.pick(&['#', '#', '=', '/', '\\']);
    }
    rows[0].fill('#');
    rows[9].fill('#');
    for row in &mut rows {
        row[0] = '#';
        row[COLUMNS - 1] = '#';
    }
    rows[1][1 + dice.below(COLUMNS - 2)] = 'P';
    rows
}

fn map(rows: &[Vec<char>], mirrored: bool) -> String {
    let flip = |&tile: &char| match tile {
        '/' => '\\',
        '\\' => '/',
        other => other,
    };
    let line = |row: &Vec<char>| {
        if mirrored {
            row.iter().rev().map(flip).collect()
        } else {
            row.iter().collect::<String>()
        }
    };
    rows.iter().fold("map: |\n".into(), |text, row| {
        format!("{text}  {}\n", line(row))
    })
}

/// Mirroring a map changes how every x rounds.
/// That may grow slowly, but must never change a decision.
#[test]
fn a_mirrored_run_takes_the_mirrored_path() {
    let runs = effort("PRONK_MIRROR_RUNS", 200);
    let mut parted = Vec::new();
    for seed in 0..runs {
        let mut dice = Dice(seed << 32);
        let rows = room(&mut dice);
        let character = format!(
            "{PLAIN}{BOX}run: {{speed: {}, acceleration: {}}}\nmomentum: {}\nassists: {{{}}}",
            dice.pick(&[90, 120, 200]),
            dice.pick(&["instant", "400", "1100"]),
            dice.pick(&["off", "{}"]),
            dice.pick(&[
                "",
                "step_height: 4, corner_correction: 4, ledge_push: 20, tuck: 3"
            ]),
        );
        let rate = dice.pick(&[30, 60, 120]);
        let [mut one, mut other] = [false, true]
            .map(|mirrored| Game::new(&character, &map(&rows, mirrored), rate).unwrap());
        // Both start facing right, so the first tick turns one.
        let mut way = 1.0;
        let mut jump = false;
        let mut last_gap = 0.0;
        for tick in 0..1000 {
            one.step(stick(way).jump(jump)).unwrap();
            other.step(stick(-way).jump(jump)).unwrap();
            let [here, there] = [&one, &other].map(|game| game.state.position());
            let gap = libm::hypot(
                here[0] + there[0] - 16.0 * COLUMNS as f64,
                here[1] - there[1],
            );
            if gap > 0.05 {
                parted.extend((last_gap < 1e-4).then_some((seed, tick)));
                break;
            }
            last_gap = gap;
            if dice.chance(0.06) {
                way = dice.pick(&[-1.0, -1.0, 0.0, 1.0, 1.0]);
                jump = dice.chance(0.4);
            }
        }
    }
    assert!(
        parted.len() as u64 * 200 <= runs,
        "over 0.5% of runs part suddenly, at these seeds and ticks: {parted:?}"
    );
}

#[test]
fn a_drive_too_weak_for_a_slope_rests_against_the_wall_at_its_foot() {
    // The slope pulls at 600 / sqrt(5) = 268 px/s^2.
    let rider = format!("{PLAIN}{BOX}run: {{acceleration: 200}}\nmomentum: {{}}");
    let level =
        "spawn: [8, 8]\nshapes: [{rect: [-16, 0, 16, 99]}, {polygon: [[0, 0], [80, 0], [80, 40]]}]";
    let mut game = Game::new(&rider, level, 60).unwrap();
    let events = hold(&mut game, stick(1.0), 120);
    assert_eq!(count(&events, "wall"), 1);
    for _ in 0..4 {
        hold(&mut game, stick(1.0), 1);
        assert_near(game.state.position()[0], 6.0, 1e-9);
    }
}

#[test]
fn a_floor_that_slides_under_a_steep_slope_leaves_its_rider_at_the_foot() {
    let walker = format!("{PLAIN}{BOX}run: {{max_slope: 30}}");
    let level = "spawn: [0, 0]\nshapes:\n  - {polygon: [[20, 0], [120, 0], [120, 100]]}\n  \
        - {rect: [-300, -8, 400, 8], path: [[0, 0], [200, 0]], speed: 60}";
    let mut game = Game::new(&walker, level, 60).unwrap();
    assert_eq!(hold(&mut game, stick(0.0), 120), ["wall"]);
    assert_near(game.state.position()[0], 14.0, 1e-6);
}

#[test]
fn skimming_a_rounded_corner_is_no_string_of_landings() {
    let rider = "body: {width: 8, height: 24}\nrun: {acceleration: 1100, max_slope: 70}\n\
        jump: {height: 32, duration: 0.4}\nmomentum: {}";
    let level = "spawn: [11.54, 29.79]\nshapes:\n  \
        - {polygon: [[32, 32, 24], [80, 32, 24], [80, 80], [32, 80, 24]]}\n  \
        - {polygon: [[49, 7], [33, 33], [-16, 24], [3, 0], [6, -18], [26, -10]]}";
    let mut game = Game::new(rider, level, 60).unwrap();
    for _ in 0..36 {
        let events = hold(&mut game, stick(1.0).jump(true), 1);
        assert!(count(&events, "land") == 0 || game.state.grounded());
    }
    assert!(game.state.position()[1] > 75.0, "it never got round");
}
