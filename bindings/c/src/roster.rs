//! Who is in a game.

use crate::arguments::{List, required, text};
use crate::hosted::{PronkGame, on_game};
use crate::status::PronkStatus;
use crate::values::PronkVector;
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// Adds a character, by name or path, and gives its id, which the game never uses again.
/// With a null `spawn` it starts at the level's, and with a null `velocity` at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_add(
    game: *mut PronkGame,
    character: *const c_char,
    spawn: Option<&PronkVector>,
    velocity: Option<&PronkVector>,
    actor: Option<&mut MaybeUninit<u64>>,
) -> PronkStatus {
    on_game(game, |game| {
        let actor = required("actor", actor)?;
        let character = unsafe { text("character", character) }?;
        let spawn = spawn.map(|&spawn| spawn.into());
        let velocity = velocity.copied().unwrap_or_default().into();
        actor.write(game.add_at(character, spawn, velocity)?.into());
        Ok(())
    })
}

/// As pronk_game_add, for a bot. Its "player" is the nearest actor that is not a bot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_add_bot(
    game: *mut PronkGame,
    bot: *const c_char,
    spawn: Option<&PronkVector>,
    actor: Option<&mut MaybeUninit<u64>>,
) -> PronkStatus {
    on_game(game, |game| {
        let actor = required("actor", actor)?;
        let bot = unsafe { text("bot", bot) }?;
        let id = match spawn {
            Some(&spawn) => game.add_bot_at(bot, spawn.into())?,
            None => game.add_bot(bot)?,
        };
        actor.write(id.into());
        Ok(())
    })
}

/// Adds the bots that the level lists.
/// From now on, a reload adds and removes bots as that list changes.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_add_level_bots(game: *mut PronkGame) -> PronkStatus {
    on_game(game, |game| {
        game.add_level_bots()?;
        Ok(())
    })
}

/// The id of every character and bot, in the order in which they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_actors(
    game: *mut PronkGame,
    actors: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    on_game(game, |game| {
        let list = unsafe { List::new(actors, capacity, count) }?;
        list.fill(game.actors(), |actor| actor.id().into());
        Ok(())
    })
}

/// Takes a character or a bot out of the game.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_remove(game: *mut PronkGame, actor: u64) -> PronkStatus {
    on_game(game, |game| Ok(game.remove(actor.into())?))
}
