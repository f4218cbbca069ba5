//! What a game's handle stands for.

use crate::handles::{self, Handle};
use crate::loan::Loans;
use crate::status::{Outcome, PronkStatus, guarded};
use pronk::Game;

/// A level with characters and bots in it, and the files that they came from.
pub struct PronkGame;

pub(crate) struct Hosted {
    game: Game,
    loans: Loans,
}

impl Handle for PronkGame {
    type Value = Hosted;
    const NAME: &'static str = "game";
}

pub(crate) fn host(game: Game) -> Outcome<*mut PronkGame> {
    handles::open(Hosted {
        game,
        loans: Loans::default(),
    })
}

/// For a call that has another handle to see to, before or after.
pub(crate) fn with_game<T>(
    game: *mut PronkGame,
    work: impl FnOnce(&mut Game) -> Outcome<T>,
) -> Outcome<T> {
    handles::with(game, |hosted| work(&mut hosted.game))
}

/// The whole of a call on a game.
pub(crate) fn on_game(
    game: *mut PronkGame,
    work: impl FnOnce(&mut Game) -> Outcome,
) -> PronkStatus {
    guarded(|| with_game(game, work))
}

/// The whole of a call that hands out pointers.
pub(crate) fn lending(
    game: *mut PronkGame,
    work: impl FnOnce(&mut Game, &mut Loans) -> Outcome,
) -> PronkStatus {
    guarded(|| handles::with(game, |hosted| work(&mut hosted.game, &mut hosted.loans)))
}
