//! What a host does to actors and things.

use crate::arguments::{json_object, required, text};
use crate::hosted::{PronkGame, on_game};
use crate::status::PronkStatus;
use serde_json::Value;
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// Teleports its feet, keeping its velocity. If there is no room it stays, and `placed` is false.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_place(
    game: *mut PronkGame,
    actor: u64,
    x: f64,
    y: f64,
    placed: Option<&mut MaybeUninit<bool>>,
) -> PronkStatus {
    on_game(game, |game| {
        required("placed", placed)?.write(game.place(actor.into(), [x, y])?);
        Ok(())
    })
}

/// Adds to its velocity, in px/s, as for a knock-back.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_push(
    game: *mut PronkGame,
    actor: u64,
    x: f64,
    y: f64,
) -> PronkStatus {
    on_game(game, |game| Ok(game.push(actor.into(), [x, y])?))
}

/// It starts again at its spawn at once.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_kill(game: *mut PronkGame, actor: u64) -> PronkStatus {
    on_game(game, |game| Ok(game.kill(actor.into())?))
}

/// Sends an event, which its scripts get in `on_event` in the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_send(
    game: *mut PronkGame,
    actor: u64,
    name: *const c_char,
    value: f64,
) -> PronkStatus {
    on_game(game, |game| {
        let name = unsafe { text("name", name) }?;
        Ok(game.send(actor.into(), name, value)?)
    })
}

/// Turns it into another character, where it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_set_character(
    game: *mut PronkGame,
    actor: u64,
    character: *const c_char,
) -> PronkStatus {
    on_game(game, |game| {
        let character = unsafe { text("character", character) }?;
        Ok(game.set_character(actor.into(), character)?)
    })
}

/// Overrides keys of its character as `--set` does, in place of any earlier ones, for every actor
/// of that character. `overrides` is JSON such as {"jump.height": "3 tiles", "run.speed": 200}, or
/// null for none. Reloads keep them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_set_overrides(
    game: *mut PronkGame,
    actor: u64,
    overrides: *const c_char,
) -> PronkStatus {
    on_game(game, |game| {
        let overrides = unsafe { json_object("overrides", overrides) }?;
        let as_yaml = overrides.into_iter().map(|(key, value)| match value {
            Value::String(text) => (key, text),
            other => (key, other.to_string()),
        });
        Ok(game.set_overrides(actor.into(), as_yaml)?)
    })
}

/// Switches all its assists off, or back on.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_set_assists(
    game: *mut PronkGame,
    actor: u64,
    on: bool,
) -> PronkStatus {
    on_game(game, |game| Ok(game.set_assists(actor.into(), on)?))
}

/// Switches every thing of this name. A solid waits to come on until nobody is in its way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_switch(
    game: *mut PronkGame,
    name: *const c_char,
    on: bool,
) -> PronkStatus {
    on_game(game, |game| {
        let name = unsafe { text("name", name) }?;
        Ok(game.switch(name, on)?)
    })
}

/// The same for just the thing with this id.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_switch_thing(
    game: *mut PronkGame,
    thing: u32,
    on: bool,
) -> PronkStatus {
    on_game(game, |game| Ok(game.switch_thing(thing, on)?))
}

/// Sends every driven thing of this name to an offset from where the level puts it.
/// It gets there at the end of the next tick, carrying, pushing and crushing on the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_move(
    game: *mut PronkGame,
    name: *const c_char,
    x: f64,
    y: f64,
) -> PronkStatus {
    on_game(game, |game| {
        let name = unsafe { text("name", name) }?;
        Ok(game.drive(name, [x, y])?)
    })
}
