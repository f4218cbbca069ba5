//! What a tick needs from whoever owns the players.

use crate::error::Error;
use crate::sim::character::Character;
use crate::sim::events::Log;
use crate::sim::input::Input;
use crate::sim::intervention::Act;
use crate::sim::state::Parts;
use crate::world::{Level, Switches};

/// One player or bot, lent for one act.
pub(crate) struct Player<'a> {
    pub character: &'a Character,
    /// With its own spawn.
    pub level: &'a Level,
    /// With the switches that everyone shares.
    pub parts: Parts<'a>,
    pub input: Input,
    /// Where its tick's events go.
    pub log: &'a mut Log,
}

/// The players, in the order in which the surroundings list them, and the switches.
pub(crate) trait Players {
    /// Whether the one player counts every player's timed changes as its own.
    const IS_ALONE: bool;

    fn player(&mut self, index: usize) -> Player<'_>;
    fn switches(&mut self) -> &mut Switches;

    /// Hears of each tick or other act of the thing in a slot, which may yet be taken back.
    fn watch_thing(&mut self, _slot: usize, _log: &Log, _act: Act) {}
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Culprit {
    /// By its index.
    Player(usize),
    /// By its slot.
    Thing(usize),
}

/// A script's error, and whose it is.
pub(crate) struct Failure {
    pub culprit: Culprit,
    pub error: Error,
}
