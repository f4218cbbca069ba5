//! What a game does in every tick.

use crate::actor::PronkState;
use crate::arguments::{array, room};
use crate::hosted::{PronkGame, on_game};
use crate::status::{Failure, PronkStatus};
use crate::values::PronkInput;

/// What is held from now on: a stick from -1 to 1 with y up, and PronkButton bits.
/// Presses follow from the changes.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_hold(
    game: *mut PronkGame,
    actor: u64,
    x: f64,
    y: f64,
    buttons: u32,
) -> PronkStatus {
    on_game(game, |game| {
        let input = PronkInput {
            stick: [x, y].into(),
            buttons,
        };
        input.check()?;
        Ok(game.hold(actor.into(), input.into())?)
    })
}

/// Moves every actor on by one tick. If a script fails, nobody has moved.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_tick(game: *mut PronkGame) -> PronkStatus {
    on_game(game, |game| Ok(game.tick()?))
}

/// Holds, ticks and reads in one call, for a language whose calls into C are slow. The first
/// `input_count` actors hold `inputs`, and all `count` of them get their `states`. If a script
/// fails, the inputs are held all the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_hold_and_tick(
    game: *mut PronkGame,
    actors: *const u64,
    inputs: *const PronkInput,
    input_count: usize,
    states: *mut PronkState,
    count: usize,
) -> PronkStatus {
    on_game(game, |game| {
        let actors = unsafe { array("actors", actors, count) }?;
        if input_count > count {
            return Err(Failure::argument("input_count", "is more than `count`"));
        }
        let inputs = unsafe { array("inputs", inputs, input_count) }?;
        let states = unsafe { room("states", states, count) }?;
        for (index, &actor) in actors.iter().enumerate() {
            let actor = game.actor(actor.into())?;
            let Some(input) = inputs.get(index) else {
                continue;
            };
            input.check()?;
            if actor.is_bot() {
                return Err(Failure::argument(
                    "inputs",
                    "has one for a bot, which plays itself",
                ));
            }
        }
        for (&actor, &input) in actors.iter().zip(inputs) {
            game.hold(actor.into(), input.into())?;
        }
        game.tick()?;
        for (&actor, state) in actors.iter().zip(states) {
            state.write(PronkState::from(game.actor(actor.into())?));
        }
        Ok(())
    })
}
