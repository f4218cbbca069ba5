//! Messages for whoever is watching the terminal.

use crate::Game;
use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line to stderr, even a closed one, without panicking.
pub(crate) fn note(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

pub(super) fn note_warnings(game: &Game) {
    for warning in game.warnings() {
        note(format_args!("warning: {warning}"));
    }
}
