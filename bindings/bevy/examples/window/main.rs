//! A small game: the lever opens the door, the lift goes up to the goal, and a bot gives chase.
//! The arrows run and Space jumps. While it runs, edit the files in `bindings/bevy/configs`.
//!
//! `cargo run --example window --features example`

mod drawing;

use bevy::prelude::*;
use bevy_pronk::pronk::{Error, Game, Input, Project};
use bevy_pronk::{
    Pronk, PronkCharacter, PronkEvent, PronkInput, PronkPlugin, PronkSystems, PronkZone,
};

const TICK_RATE: u32 = 60;
/// How far the lift rises, in px.
const LIFT_TRAVEL: f64 = 160.0;
/// The ticks that it takes to go up, and again to come down.
const LIFT_TICKS: u64 = 3 * TICK_RATE as u64;

fn main() -> AppExit {
    let game = match open() {
        Ok(game) => game,
        Err(error) => {
            eprintln!("{error}");
            return AppExit::error();
        }
    };
    App::new()
        .add_plugins(DefaultPlugins.set(ImagePlugin::default_nearest()))
        .add_plugins((PronkPlugin, drawing::plugin))
        .insert_resource(Pronk::new(game))
        .add_systems(Startup, spawn_player)
        .add_systems(RunFixedMainLoop, steer.in_set(PronkSystems::Input))
        .add_systems(FixedUpdate, drive_lift.before(PronkSystems::Tick))
        .add_systems(FixedUpdate, (pull_lever, finish).after(PronkSystems::Tick))
        .run()
}

fn open() -> Result<Game, Error> {
    let project = Project::open(env!("CARGO_MANIFEST_DIR"));
    let mut game = Game::open(project, "yard", TICK_RATE)?;
    game.tolerate_script_errors(true);
    game.add_level_bots()?;
    Ok(game)
}

fn spawn_player(mut commands: Commands) {
    commands.spawn(PronkCharacter::new("hero"));
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut input: Single<&mut PronkInput>) {
    // A key can go down and up within one frame.
    let down = |key| keys.pressed(key) || keys.just_pressed(key);
    let axis = |less, more| f64::from(down(more)) - f64::from(down(less));
    let x = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
    let y = axis(KeyCode::ArrowDown, KeyCode::ArrowUp);
    let held = Input::default().stick(x, y);
    input.hold(held.jump(down(KeyCode::Space)).action(down(KeyCode::KeyX)));
}

fn drive_lift(mut pronk: ResMut<Pronk>) {
    let game = pronk.game();
    let ticks_from_top = (game.tick_count() % (2 * LIFT_TICKS)).abs_diff(LIFT_TICKS);
    let height = LIFT_TRAVEL * (1.0 - ticks_from_top as f64 / LIFT_TICKS as f64);
    // The level may be edited to have no lift, which is no reason to stop.
    if let Err(error) = game.drive("lift", [0.0, height]) {
        warn_once!("{error}");
    }
}

fn pull_lever(
    mut zones: MessageReader<PronkZone>,
    players: Query<(), With<PronkCharacter>>,
    mut pronk: ResMut<Pronk>,
) {
    for zone in zones.read() {
        let is_pulled = zone.entered && zone.name == "lever" && players.contains(zone.entity);
        if is_pulled && let Err(error) = pronk.game().switch("door", false) {
            warn!("{error}");
        }
    }
}

fn finish(
    mut events: MessageReader<PronkEvent>,
    players: Query<(), With<PronkCharacter>>,
    mut pronk: ResMut<Pronk>,
) {
    for event in events.read() {
        if event.name == "goal" && players.contains(event.entity) {
            let game = pronk.game();
            info!("Reached the goal in {} ticks", game.tick_count());
            if let Err(error) = game.restart() {
                warn!("{error}");
            }
        }
    }
}
