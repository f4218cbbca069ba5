//! What ten bots cost in each frame on a large map, before and after the level is saved.

use pronk::{Error, Game, Input, Project};

use std::time::Instant;

const WIDTH: usize = 250;
const HEIGHT: usize = 64;
const BOTS: usize = 10;
/// In each half of the run.
const FRAMES: usize = 1500;
/// Every run does the same work in each frame, so a frame's least time is its time without
/// interruptions.
const RUNS: usize = 5;

/// A floor and scattered ledges, with the player on a deck half way up.
/// `extra` is one more tile, which stands for an edit.
fn level(extra: usize) -> String {
    let mut rows = vec![vec!['.'; WIDTH]; HEIGHT];
    let mut seed = 1u64;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % limit
    };
    for row in rows[3..HEIGHT - 3].iter_mut().step_by(2) {
        for _ in 0..WIDTH / 16 {
            let start = 1 + below(WIDTH - 8);
            row[start..start + 2 + below(4)].fill(['#', '='][below(2)]);
        }
    }
    for row in &mut rows {
        row[0] = '#';
        row[WIDTH - 1] = '#';
    }
    rows[HEIGHT - 1].fill('#');
    let deck = HEIGHT / 2 + 1;
    rows[deck][WIDTH / 4..3 * WIDTH / 4].fill('=');
    rows[deck - 2][WIDTH / 4..3 * WIDTH / 4].fill('.');
    rows[deck - 1][WIDTH / 2] = 'P';
    rows[0][extra] = '#';
    let mut text = "map: |\n".to_owned();
    for row in rows {
        text += &format!("  {}\n", String::from_iter(row));
    }
    text += "bots:\n";
    for bot in 0..BOTS {
        text += &format!("  - {{bot: hunter, spawn: [{}, 16]}}\n", 200 + 380 * bot);
    }
    text
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::temp_dir().join(format!("pronk-bots-{}", std::process::id()));
    std::fs::create_dir_all(folder.join("configs/levels"))?;
    std::fs::create_dir_all(folder.join("configs/bots"))?;
    let file = folder.join("configs/levels/large.yaml");
    std::fs::write(
        folder.join("configs/bots/hunter.yaml"),
        "character: hero\nbehaviour: chase\n",
    )?;

    let mut before = vec![f64::INFINITY; FRAMES];
    let mut after = before.clone();
    let mut reload = f64::INFINITY;
    let mut wait = 0;
    for _ in 0..RUNS {
        std::fs::write(&file, level(1))?;
        let mut game = Game::open(Project::open(&folder), "large", 60)?;
        game.add_level_bots()?;
        wait = play(&mut game, &mut before)?;
        std::fs::write(&file, level(2) + "# saved\n")?;
        let begun = Instant::now();
        while !game.reload()? {}
        reload = reload.min(begun.elapsed().as_secs_f64() * 1e3);
        play(&mut game, &mut after)?;
    }
    report("from the start", before);
    report("after a save", after);
    println!("the reload itself: {reload:.1} ms; the first bot sets off after {wait} frames");
    Ok(std::fs::remove_dir_all(folder)?)
}

/// The player runs and jumps to and fro, so that the bots keep thinking.
/// It lowers each frame's time in ms, and returns how many frames it took for a bot to move.
fn play(game: &mut Game, times: &mut [f64]) -> Result<usize, Error> {
    let player = game
        .actors()
        .find(|actor| !actor.is_bot())
        .map(|actor| actor.id());
    let player = player.map_or_else(|| game.add("hero"), Ok)?;
    let mut wait = FRAMES;
    for (frame, time) in times.iter_mut().enumerate() {
        let stick = if (frame / 200).is_multiple_of(2) {
            1.0
        } else {
            -1.0
        };
        game.hold(
            player,
            Input::default().stick(stick, 0.0).jump(frame % 50 < 25),
        )?;
        let begun = Instant::now();
        game.tick()?;
        *time = time.min(begun.elapsed().as_secs_f64() * 1e3);
        if game
            .actors()
            .any(|actor| actor.is_bot() && actor.state().velocity()[0] != 0.0)
        {
            wait = wait.min(frame);
        }
    }
    Ok(wait)
}

fn report(label: &str, mut times: Vec<f64>) {
    let first = times[0];
    let mean = times.iter().sum::<f64>() / FRAMES as f64;
    times.sort_by(f64::total_cmp);
    println!(
        "{label}: first frame {first:.1} ms, mean {mean:.1}, median {:.1}, 99th percentile {:.1}, worst {:.1}",
        times[FRAMES / 2],
        times[FRAMES * 99 / 100],
        times[FRAMES - 1]
    );
}
