//! Warnings about values that are allowed, but are more likely a forgotten unit than a wish.

use super::file::CharacterFile;
use crate::character::Tuning;
use crate::load::yaml::{Location, Mistake, location_of};

const BARE_TIME: &str =
    "a bare number is in seconds: write `6 frames` or `100 ms` if that is what you meant";
const BARE_SPEED: &str =
    "a bare number is in px/s: write `px/frame` or `tiles/s` if that is what you meant";
const BARE_LENGTH: &str = "a bare number is in px: write `tiles` if that is what you meant";

/// Only a key that is written can be a slip. Each limit is spelt out in its message.
pub(super) fn find(file: &CharacterFile, tuning: &Tuning) -> Vec<Mistake> {
    let run = file.run.clone().unwrap_or_default();
    let jump = file.jump.clone().unwrap_or_default().value;
    let fall = file.fall.clone().unwrap_or_default();
    let assists = file.assists.clone().unwrap_or_default();
    let hang = assists.apex_hang.unwrap_or_default();
    let arc = tuning.jump.arc;
    let seconds = |ticks: u32| f64::from(ticks) / tuning.rate;

    let mut slips = Vec::new();
    let mut warn = |key: Option<Location>, message: &str, help: &str| {
        if let Some(location) = key {
            slips.push(location.mistake(message, help));
        }
    };
    if seconds(tuning.assists.coyote_ticks) > 0.5 {
        let message = "`coyote_time` is over half a second";
        warn(location_of(&assists.coyote_time), message, BARE_TIME);
    }
    if seconds(tuning.assists.buffer_ticks) > 0.5 {
        let message = "`jump_buffer` is over half a second";
        warn(location_of(&assists.jump_buffer), message, BARE_TIME);
    }
    if seconds(tuning.jump.anticipation_ticks) > 0.5 {
        let message = "`anticipation` is over half a second";
        warn(location_of(&jump.anticipation), message, BARE_TIME);
    }
    if arc.full().time > 4.0 {
        let message = "`duration` is over 4 seconds";
        warn(location_of(&jump.duration), message, BARE_TIME);
    }
    if tuning.jump.height < tuning.height * 0.3 {
        let message = "`height` is under a third of the body's";
        warn(location_of(&jump.height), message, BARE_LENGTH);
    }
    if arc.impulse < tuning.height {
        let message = "`impulse` is under one body height a second";
        warn(location_of(&jump.impulse), message, BARE_SPEED);
    }
    if tuning.run.speed > 0.0 && tuning.run.speed < tuning.width {
        let message = "`speed` is under one body width a second";
        warn(location_of(&run.speed), message, BARE_SPEED);
    }
    if tuning.max_fall < tuning.height {
        let message = "`max_speed` is under one body height a second";
        warn(location_of(&fall.max_speed), message, BARE_SPEED);
    }
    if tuning.run.air_control > 5.0 {
        let message = "`air_control` is over five times the ground's";
        let help = "it is a share: write `50%` or 0.5";
        warn(location_of(&run.air_control), message, help);
    }
    if tuning.assists.step_height >= tuning.height {
        let message = "`step_height` is as tall as the body";
        let help = "a few px is usual";
        warn(location_of(&assists.step_height), message, help);
    }
    if tuning.assists.corner_correction >= tuning.width {
        let message = "`corner_correction` is as wide as the body";
        let help = "a third of the width is usual";
        warn(location_of(&assists.corner_correction), message, help);
    }
    if arc.hang_speed >= arc.impulse {
        let message = "the `apex_hang` `speed` covers the whole jump";
        let help = "use a small part of the impulse";
        warn(location_of(&hang.speed), message, help);
    }
    slips
}
