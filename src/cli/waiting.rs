//! Waiting for the planner, with its progress on stderr.

use crate::app::note;
use crate::{Error, Game, Inquiry};

use indicatif::{ProgressBar, ProgressStyle};
use std::io::IsTerminal;
use std::time::{Duration, Instant};

/// Simulated ticks between two looks at the progress.
const SLICE: u64 = 100_000;
/// How often a long search reports where there is no terminal to draw on.
pub(super) const REPORT_EVERY: Duration = Duration::from_secs(3);

pub(super) fn wait_for<Answer>(mut inquiry: Inquiry<Answer>) -> Result<Answer, Error> {
    let spinner = ProgressBar::new_spinner();
    if let Ok(style) = ProgressStyle::with_template("{spinner} {human_pos} ticks simulated, {msg}")
    {
        spinner.set_style(style);
    }
    let mut reported = Instant::now();
    while let Ok(false) = inquiry.work(SLICE) {
        let progress = inquiry.progress();
        if !std::io::stderr().is_terminal() && reported.elapsed() > REPORT_EVERY {
            note(format_args!(
                "searching: {} ticks simulated, {progress}",
                progress.simulated_ticks
            ));
            reported = Instant::now();
        }
        spinner.set_position(progress.simulated_ticks);
        spinner.set_message(progress.to_string());
    }
    spinner.finish_and_clear();
    inquiry.finish()
}

/// Says so if the level was made for another character.
pub(super) fn note_intended_character(game: &Game, character: &str) {
    if let Some(intended) = game.intended_character()
        && intended != character
    {
        note(format_args!(
            "note: this level is made for `-c {intended}`, and this answer is for `{character}`"
        ));
    }
}
