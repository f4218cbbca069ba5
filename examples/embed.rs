//! A small game on the public API alone. It builds a level, has rules of its own for coins and a
//! cannon, lets the AI play with a bot on its heels, and draws the whole run into one picture.
//!
//! `cargo run --example embed --no-default-features -- run.png`

use pronk::{
    Actor, Destination, Game, Level, LevelBuilder, NewThing, Project, Rect, Thing, ThingKind,
};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
type Colour = [u8; 4];

const TICK_RATE: u32 = 60;
const TIME_LIMIT: u64 = 30 * TICK_RATE as u64;
/// The picture shows the player once in this many ticks.
const STROBE: u64 = 12;
/// Picture pixels for each px of the level.
const ZOOM: f64 = 2.0;
const VIEW: Rect = Rect {
    left: 0.0,
    bottom: -48.0,
    right: 560.0,
    top: 152.0,
};

const PLAYER: &str = "
body: {width: 12, height: 20}
run: {speed: 110}
jump: {height: 48, duration: 0.4}
";
/// What the cannon adds to the player's velocity, in px/s.
const CANNON_SHOT: [f64; 2] = [0.0, 340.0];

fn main() -> Outcome<()> {
    // `Project::open("my-game")` reads a folder, and `game.reload()` then takes up what is saved
    // there.
    let project = Project::embedded().with_file("configs/characters/player.yaml", PLAYER);
    let mut game = Game::with_level(project, level()?, TICK_RATE)?;
    let player = game.add("player")?;
    let chaser = game.add_bot_at("chaser", [12.0, 0.0])?;
    // A game with a keyboard calls `game.hold(player, input)` before each tick instead.
    game.send_to(player, Destination::Goal)?;

    let mut picture = Picture::new();
    let mut coins = BTreeSet::new();
    while game.actor(player)?.goal().is_none() {
        if game.tick_count() == TIME_LIMIT {
            return Err("the player ran out of time".into());
        }
        game.tick()?;

        let actor = game.actor(player)?;
        let mut is_fired = false;
        for zone in actor.zones_entered() {
            if zone == "cannon" {
                is_fired = true;
            } else if zone.starts_with("coin") {
                coins.insert(zone.to_owned());
            }
        }
        for event in actor.events().iter() {
            let [x, y] = actor.state().position();
            println!(
                "tick {}: {} at {x:.0}, {y:.0}",
                game.tick_count(),
                event.name
            );
        }
        if game.tick_count().is_multiple_of(STROBE) {
            picture.actor(actor, 0.5);
        }
        if is_fired {
            game.push(player, CANNON_SHOT)?;
        }
    }

    for thing in game.things_in(VIEW) {
        let is_collected = thing.name().is_some_and(|name| coins.contains(name));
        picture.thing(thing, if is_collected { 0.25 } else { 1.0 });
    }
    picture.actor(game.actor(chaser)?, 1.0);
    picture.actor(game.actor(player)?, 1.0);

    let path = match std::env::args_os().nth(1) {
        Some(path) => PathBuf::from(path),
        None => std::env::temp_dir().join("pronk-embed.png"),
    };
    picture.save(&path)?;
    println!(
        "Reached the goal with {} coins. See {}",
        coins.len(),
        path.display()
    );
    Ok(())
}

fn level() -> Outcome<Level> {
    let rect = |kind, x, y, width, height| NewThing::rect(kind, Rect::new(x, y, width, height));
    let hill = [
        [0.0, -48.0],
        [0.0, 0.0],
        [90.0, 0.0],
        [150.0, 24.0],
        [190.0, 24.0],
        [190.0, -48.0],
    ];
    let mut level = LevelBuilder::new(16.0)
        .spawn([56.0, 0.0])
        .thing(NewThing::polygon(ThingKind::Solid, &hill))
        .thing(rect(ThingKind::Hazard, 190.0, -48.0, 64.0, 12.0))
        .thing(rect(ThingKind::Solid, 254.0, -48.0, 306.0, 48.0))
        .thing(
            rect(ThingKind::OneWay, 290.0, 80.0, 48.0, 4.0).path(&[[0.0, 0.0], [0.0, 32.0]], 20.0),
        )
        .thing(rect(ThingKind::Trigger, 360.0, 0.0, 10.0, 60.0).name("cannon"))
        .thing(rect(ThingKind::Solid, 480.0, 0.0, 80.0, 32.0))
        .thing(rect(ThingKind::Goal, 536.0, 32.0, 16.0, 32.0));
    for (number, [x, y]) in [[120.0, 22.0], [220.0, 64.0], [310.0, 124.0]]
        .into_iter()
        .enumerate()
    {
        level =
            level.thing(rect(ThingKind::Trigger, x, y, 6.0, 6.0).name(format!("coin {number}")));
    }
    Ok(level.build()?)
}

/// Stands in for the game's renderer.
struct Picture {
    pixels: Vec<Colour>,
}

impl Picture {
    const WIDTH: usize = ((VIEW.right - VIEW.left) * ZOOM) as usize;
    const HEIGHT: usize = ((VIEW.top - VIEW.bottom) * ZOOM) as usize;
    const SKY: Colour = [28, 32, 52, 255];

    fn new() -> Self {
        Self {
            pixels: vec![Self::SKY; Self::WIDTH * Self::HEIGHT],
        }
    }

    /// Asks `colour_at` about the middle of each pixel, in the level's px.
    fn paint(&mut self, opacity: f64, colour_at: impl Fn([f64; 2]) -> Option<Colour>) {
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            let x = VIEW.left + ((index % Self::WIDTH) as f64 + 0.5) / ZOOM;
            let y = VIEW.top - ((index / Self::WIDTH) as f64 + 0.5) / ZOOM;
            let Some([red, green, blue, alpha]) = colour_at([x, y]) else {
                continue;
            };
            let share = opacity * f64::from(alpha) / 255.0;
            for (old, new) in pixel.iter_mut().zip([red, green, blue]) {
                *old = (f64::from(*old) * (1.0 - share) + f64::from(new) * share) as u8;
            }
        }
    }

    fn thing(&mut self, thing: Thing, opacity: f64) {
        let colour = match thing.kind() {
            ThingKind::Solid => [86, 104, 128, 255],
            ThingKind::OneWay => [170, 130, 90, 255],
            ThingKind::Hazard => [220, 70, 70, 255],
            ThingKind::Goal => [90, 210, 120, 110],
            _ if thing.name() == Some("cannon") => [120, 180, 255, 70],
            _ => [255, 210, 70, 255],
        };
        let outline: Vec<[f64; 2]> = thing.outline().collect();
        self.paint(opacity, |point| {
            is_inside(&outline, point).then_some(colour)
        });
    }

    fn actor(&mut self, actor: Actor, opacity: f64) {
        let sprite = actor.sprite();
        let pose = actor.pose();
        let position = actor.state().position();
        let [left, top, width, height] = pose.area;
        let cross = |a: [f64; 2], b: [f64; 2]| a[0] * b[1] - a[1] * b[0];
        let area = cross(pose.right, pose.up);
        self.paint(opacity, |point| {
            // The pose says where each pixel of the frame goes. This is the way back.
            let offset = [0, 1].map(|axis| point[axis] - position[axis] - pose.feet[axis]);
            let column = cross(offset, pose.up) / area - pose.corner[0];
            let row = pose.corner[1] - cross(pose.right, offset) / area;
            if !(0.0..width as f64).contains(&column) || !(0.0..height as f64).contains(&row) {
                return None;
            }
            Some(sprite.pixels()[(top + row as usize) * sprite.size()[0] + left + column as usize])
        });
    }

    fn save(&self, path: &Path) -> Outcome<()> {
        let file = std::fs::File::create(path)?;
        let mut encoder = png::Encoder::new(file, Self::WIDTH as u32, Self::HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()?
            .write_image_data(self.pixels.as_flattened())?;
        Ok(())
    }
}

/// A point is inside if a ray from it crosses the outline an odd number of times.
fn is_inside(outline: &[[f64; 2]], [x, y]: [f64; 2]) -> bool {
    let mut inside = false;
    for (index, &[x0, y0]) in outline.iter().enumerate() {
        let [x1, y1] = outline[(index + 1) % outline.len()];
        if (y0 > y) != (y1 > y) && x < x0 + (x1 - x0) * (y - y0) / (y1 - y0) {
            inside = !inside;
        }
    }
    inside
}
