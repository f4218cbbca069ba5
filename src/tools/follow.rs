//! Playing a tape, to see where it leads.

use crate::error::Error;
use crate::game::{ActorId, Game};
use crate::sim::Tape;

/// Tells `watch` each tick and the player's position after it, and then puts the game back.
pub(crate) fn follow(
    game: &mut Game,
    player: ActorId,
    tape: &Tape,
    mut watch: impl FnMut(u64, [f64; 2]),
) -> Result<(), Error> {
    let start = game.snapshot();
    for input in tape.inputs() {
        game.hold(player, input)?;
        game.tick()?;
        watch(game.tick_count(), game.actor(player)?.state().position());
    }
    game.restore(&start)
}
