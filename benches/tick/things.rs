//! What things that move cost in a `Game`, against the tick of its one player, who has no scripts.

use crate::workload::{JUMP_EVERY, NATIVE};
use pronk::{ActorId, Game, Input, Project};
use std::time::Instant;

/// px. Each crate or walker has a stretch of floor this long, with a step at its end.
const BAY: usize = 96;
/// How many ticks of one thing a timing takes in, at least.
const WORK: usize = 200_000;

pub struct Yard {
    game: Game,
    player: ActorId,
    count: usize,
}

impl Yard {
    /// With `count` things that have these keys, in a list of the level: `shapes` or `zones`.
    pub fn new(list: &str, keys: &str, count: usize) -> Self {
        let mut level = String::from("spawn: [-200, 0]\n");
        let mut shapes = format!(
            "shapes:\n- {{rect: [-400, -16, {}, 16]}}\n",
            400 + 1024 * BAY
        );
        for x in (0..=1024).map(|bay| (bay * BAY) as i64 - 8).chain([-400]) {
            shapes += &format!("- {{rect: [{x}, 0, 8, 200]}}\n");
        }
        level += &shapes;
        level += if list == "zones" { "zones:\n" } else { "" };
        for bay in 0..count {
            level += &format!(
                "- {{rect: [{}, 0, 12, 12], {keys}}}\n",
                bay * BAY + 8 + bay * 7 % 60
            );
        }
        let project = Project::embedded()
            .with_file("level.yaml", level)
            .with_file("character.yaml", NATIVE);
        let mut game = Game::open(project, "level.yaml", 60).expect("the level");
        let player = game.add("character.yaml").expect("the character");
        let mut yard = Self {
            game,
            player,
            count,
        };
        yard.seconds_a_tick();
        yard
    }

    /// The player runs to and fro, and jumps.
    pub fn seconds_a_tick(&mut self) -> f64 {
        let ticks = (WORK / self.count.max(4)).max(400);
        let start = Instant::now();
        for _ in 0..ticks {
            let tick = self.game.tick_count();
            let way = if tick % 360 < 180 { 1.0 } else { -1.0 };
            let input = Input::default()
                .stick(way, 0.0)
                .jump(tick.is_multiple_of(JUMP_EVERY));
            self.game.hold(self.player, input).expect("the player");
            self.game.tick().expect("a tick");
        }
        start.elapsed().as_secs_f64() / ticks as f64
    }
}

/// Each figure's name, and its value in each round.
pub fn figures(rounds: usize) -> Vec<(String, Vec<f64>)> {
    let mut empty = Yard::new("shapes", "", 0);
    let mut far = Yard::new("shapes", "name: lift, driven: true", 1);
    let mut ratio = |yard: &mut Yard, figure: &dyn Fn(f64) -> f64| {
        let round = |_| figure(yard.seconds_a_tick() / empty.seconds_a_tick());
        (0..rounds).map(round).collect::<Vec<f64>>()
    };
    let mut figures = vec![(
        "A tick with a driven thing far away".to_owned(),
        ratio(&mut far, &|ticks| ticks),
    )];
    for (list, character) in [
        ("shapes", "crate"),
        ("zones", "walker"),
        ("shapes", "walker"),
    ] {
        for count in [64, 1024] {
            let mut yard = Yard::new(list, &format!("character: {character}"), count);
            let each = ratio(&mut yard, &|ticks| (ticks - 1.0) / count as f64);
            figures.push((format!("Each {character} of {count} in `{list}`"), each));
        }
    }
    figures
}
