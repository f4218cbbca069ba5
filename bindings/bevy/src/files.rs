//! Reloading, and saying what is wrong in the files that run.

use crate::messages::PronkError;
use crate::resource::Pronk;
use bevy_ecs::prelude::*;

#[cfg(feature = "watch")]
pub(crate) fn reload(
    mut pronk: ResMut<Pronk>,
    mut reloads: MessageWriter<crate::messages::PronkReloaded>,
    mut errors: MessageWriter<PronkError>,
) {
    match pronk.game().reload() {
        Ok(false) => {}
        Ok(true) => {
            pronk.has_new_files = true;
            pronk.tick_error = None;
            pronk.thing_offsets.clear();
            reloads.write(crate::messages::PronkReloaded);
        }
        Err(error) => {
            errors.write(PronkError::logged(None, error));
        }
    }
}

/// Logs each warning, and sends the error of each script that has been switched off, once.
pub(crate) fn report_problems(mut pronk: ResMut<Pronk>, mut errors: MessageWriter<PronkError>) {
    let pronk = &mut *pronk;
    let game = pronk.game.get();
    let known = std::mem::take(&mut pronk.known_problems);
    for warning in game.warnings() {
        if !known.contains(warning) {
            log::warn!("{warning}");
        }
        pronk.known_problems.push(warning.clone());
    }
    for error in game.script_errors() {
        if !known.contains(error) {
            errors.write(PronkError::logged(None, error.clone()));
        }
        pronk.known_problems.push(error.clone());
    }
}
