//! How soon the verdict on each shipped level is back after a nudge, as the panel asks for it: on
//! one thread, and mending the last route.

use pronk::{Error, Game, Project, Question};

use std::time::Instant;

const LEVELS: [&str; 7] = [
    "playground",
    "assists",
    "chase",
    "skatepark",
    "gym",
    "cavern",
    "workshop",
];
/// Each is tried on the jump's height and on the run's speed.
const NUDGES: [f64; 6] = [0.95, 0.98, 0.99, 1.01, 1.02, 1.05];
/// Simulated ticks between looks at the progress.
const SLICE: u64 = 3_000;

fn main() -> Result<(), Error> {
    for level in LEVELS {
        let mut game = Game::open(Project::embedded(), level, 60)?;
        let name = game.intended_character().unwrap_or("hero").to_owned();
        let player = game.add(&name)?;
        let character = game.actor(player)?.character().clone();
        let route = game.find_route(player, &Question::default())?;
        let question = Question::default().at_spawn(true).mending(&route);
        let mut times = Vec::new();
        let (height, speed) = (character.jump_height(), character.run_speed());
        for (key, value) in [("jump.height", height), ("run.speed", speed)] {
            for nudge in NUDGES.into_iter().filter(|_| value.is_finite()) {
                game.set_overrides(player, [(key, (value * nudge).to_string())])?;
                let begun = Instant::now();
                let mut inquiry = game.start_route_search(player, &question)?;
                while !inquiry.work(SLICE)? && inquiry.progress().distance > 0.0 {}
                let (verdict, ticks) = (begun.elapsed(), inquiry.progress().simulated_ticks);
                let arrives = inquiry.finish()?.arrives();
                times.push((verdict, begun.elapsed(), ticks, arrives));
            }
        }
        let broken = times.iter().filter(|time| !time.3).count();
        times.retain(|time| time.3);
        let summary = |mut times: Vec<_>| {
            times.sort();
            let [median, worst] = [times.len() / 2, times.len() - 1].map(|index| times[index]);
            format!("{median:.0?} (worst {worst:.0?})")
        };
        println!(
            "{level}: verdict in {}, with its windows in {}, and {broken} without a route",
            summary(times.iter().map(|time| time.0).collect()),
            summary(times.iter().map(|time| time.1).collect()),
        );
    }
    Ok(())
}
