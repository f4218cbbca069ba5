//! In random rooms of crates, walkers, lifts and belts, nothing overlaps or rattles, and going back in time at
//! every tick changes nothing.

use crate::support::{Dice, PLAIN, effort, project};
use pronk::{Game, Input, Rect, ThingKind};
use std::collections::BTreeMap;
use std::fmt::Write;

/// px. Deeper than this is no rounding.
const OVERLAP: f64 = 1e-3;
const BAT: &str = "return { on_spawn = function(c) c.up = -1 end }";

/// A closed room of 20 x 13 tiles, in which each thing starts in a cell of its own.
fn room(dice: &mut Dice) -> String {
    let mut cells: Vec<(usize, usize)> =
        (2..19).flat_map(|x| (0..12).map(move |y| (x, y))).collect();
    cells.retain(|&(_, y)| y != 6);
    let mut cell = |dice: &mut Dice| {
        let low = dice.chance(0.5);
        let index = loop {
            let index = dice.below(cells.len());
            if !low || cells[index].1 < 4 {
                break index;
            }
        };
        let (x, y) = cells.swap_remove(index);
        (16 * x, 16 * y)
    };
    let belt = dice.pick(&[0, 0, 40, -25]);
    let mut shapes = format!(
        "{{rect: [0, -16, 320, 16], belt: {belt}}}, {{rect: [0, 208, 320, 16]}}, \
         {{rect: [-16, -16, 16, 240]}}, {{rect: [320, -16, 16, 240]}}"
    );
    let mut zones =
        String::from("{name: shot, rect: [0, 0, 4, 4], character: shot, switch: off, count: 3}");
    if dice.chance(0.6) {
        let x = 32 + 16 * dice.below(8);
        let path = dice.pick(&["[80, 0]", "[0, 40]", "[50, 30]", "[0, -60]"]);
        write!(
            shapes,
            ", {{rect: [{x}, 96, 64, 8], path: [[0, 0], {path}], speed: 40}}"
        )
        .unwrap();
    }
    for _ in 0..3 + dice.below(30) {
        let (x, y) = cell(dice);
        let rect = format!(
            "rect: [{x}, {y}, {}, {}]",
            dice.pick(&[16, 16, 10]),
            dice.pick(&[16, 16, 12])
        );
        let (list, keys) = match dice.below(12) {
            0 => (&mut shapes, format!("rect: [{x}, {y}, 16, 16]")),
            1 => (
                &mut shapes,
                format!(
                    "polygon: [[{x}, {y}], [{0}, {y}], [{0}, {1}]]",
                    x + 16,
                    y + 10
                ),
            ),
            2 => (&mut shapes, format!("{rect}, character: faller")),
            3 => (&mut shapes, format!("{rect}, character: walker")),
            4 => (
                &mut shapes,
                format!("{rect}, character: {{extends: crate, scripts: [pushable, bat]}}"),
            ),
            5 | 6 => (
                &mut zones,
                format!("{rect}, name: enemy, character: walker, switch: on"),
            ),
            _ => (
                &mut shapes,
                format!("{rect}, character: crate, props: {{carry: true}}"),
            ),
        };
        write!(list, ",\n {{{keys}}}").unwrap();
    }
    format!("spawn: [8, 0]\nshapes: [{shapes}]\nzones: [{zones}]\n")
}

fn overlap(one: Rect, other: Rect) -> f64 {
    let across = one.right.min(other.right) - one.left.max(other.left);
    across.min(one.top.min(other.top) - one.bottom.max(other.bottom))
}

/// Each box that a solid keeps out, and whether it is a player's.
fn bodies(game: &Game) -> Vec<(u32, Rect)> {
    let things = game
        .things()
        .filter(|thing| thing.is_character() && thing.is_on());
    let players = game.actors().map(|actor| {
        let [x, y] = actor.state().position();
        (
            u32::MAX,
            Rect::new(x - 6.0, y, 12.0, actor.state().height()),
        )
    });
    things
        .map(|thing| (thing.id(), thing.bounds()))
        .chain(players)
        .collect()
}

fn assert_apart(game: &Game, context: &str) {
    let is_carrying = game.actors().any(|actor| {
        actor
            .state()
            .script_value(actor.character(), "carry", "held")
            .is_some_and(|held| held != 0.0)
            || actor.events().contains("throw")
    });
    let bodies = bodies(game);
    for solid in game
        .things()
        .filter(|thing| thing.kind() == ThingKind::Solid && thing.is_on())
    {
        let bounds = solid.bounds();
        for &(id, body) in bodies.iter().filter(|body| body.0 != solid.id()) {
            let mut depth = overlap(bounds, body);
            if solid.outline().count() == 3 {
                // A ramp rises 10 in 16 to the right.
                let surface = bounds.bottom + (body.right - bounds.left) * 10.0 / 16.0;
                depth = depth.min(surface - body.bottom);
            }
            // A player passes through what it carries, until it is out of it.
            let is_passed = id == u32::MAX
                && solid.prop("carry").is_some()
                && (is_carrying || context.contains("carry"));
            assert!(
                depth < OVERLAP || is_passed,
                "thing {id} at {body:?} is in {solid:?} at tick {}\n{context}",
                game.tick_count()
            );
        }
    }
    for (id, body) in bodies {
        let is_inside = overlap(body, Rect::new(0.0, 0.0, 320.0, 208.0)) > 0.0;
        assert!(is_inside, "thing {id} has left the room\n{context}");
    }
}

/// The ticks on which each thing has had each kind of contact.
#[derive(Default)]
struct Contacts(BTreeMap<(u32, String), Vec<u64>>);

impl Contacts {
    /// Six of one kind within 12 ticks are a rattle.
    fn watch(&mut self, game: &Game, context: &str) {
        let tick = game.tick_count();
        for thing in game.moving_things() {
            if thing.appeared() {
                self.0.retain(|key, _| key.0 != thing.id());
            }
            let is_contact = |name: &str| ["land", "wall", "ceiling"].contains(&name);
            for event in thing.events().iter().filter(|event| is_contact(event.name)) {
                let ticks = self
                    .0
                    .entry((thing.id(), event.name.to_owned()))
                    .or_default();
                ticks.retain(|&earlier| earlier + 12 >= tick);
                ticks.push(tick);
                assert!(
                    ticks.len() < 6,
                    "{thing:?} has `{}` on ticks {ticks:?}\n{context}",
                    event.name
                );
            }
        }
    }
}

#[test]
fn nothing_overlaps_and_rolling_back_changes_nothing() {
    let first = effort("PRONK_FIRST_ROOM", 0);
    for seed in first..first + effort("PRONK_ROOMS", 20) {
        let mut dice = Dice(seed);
        let level = room(&mut dice);
        let scripts = dice.pick(&["", "shoot, stomp", "carry"]);
        let kind = dice.pick(&["trigger", "trigger", "one_way", "solid"]);
        let player = format!("{PLAIN}body: {{kind: {kind}}}\nscripts: [{scripts}]");
        let context = format!(
            "seed {seed}\n{player}\n{}",
            level.replace(", props: {carry: true}", "")
        );
        let project = project()
            .with_file("configs/levels/room.yaml", level)
            .with_file("configs/characters/player.yaml", player)
            .with_file("scripts/bat.lua", BAT);
        let mut games = [(); 2].map(|()| Game::open(project.clone(), "room", 60).unwrap());
        let mut players = Vec::new();
        for spawn in [[8.0, 0.0], [24.0, 0.0]] {
            players.push(
                games
                    .each_mut()
                    .map(|game| game.add_at("player", Some(spawn), [0.0; 2]).unwrap())[0],
            );
        }
        let mut contacts = Contacts::default();
        for tick in 0..600 {
            for &player in &players {
                if dice.chance(0.05) {
                    let input = dice.input().stick(dice.pick(&[-1.0, 0.0, 1.0, 1.0]), 0.0);
                    games
                        .iter_mut()
                        .for_each(|game| game.hold(player, input).unwrap());
                }
            }
            let [straight, rolled] = &mut games;
            straight.tick().unwrap();
            // Going back wakes every thing, so this also shows that sleeping changes nothing.
            let snapshot = rolled.snapshot();
            rolled
                .hold(players[0], Input::default().jump(true).attack(true))
                .unwrap();
            rolled.tick().unwrap();
            rolled.restore(&snapshot).unwrap();
            if tick % 50 == 0 {
                rolled.load(&rolled.save()).unwrap();
            }
            rolled.tick().unwrap();
            let hashes = |game: &Game| game.actors().map(|actor| actor.hash()).collect::<Vec<_>>();
            assert_eq!(hashes(straight), hashes(rolled), "tick {tick}\n{context}");
            assert_apart(straight, &context);
            contacts.watch(straight, &context);
        }
    }
}
