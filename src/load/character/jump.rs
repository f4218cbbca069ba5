//! From the `jump` that was typed to a solved one, with an error for each combination that has no
//! solution.

use super::file::{ApexHangFile, HoldFile, HoldMode, JumpFile};
use super::hold::TypedHold;
use crate::character::{Ascent, Jump, LONGEST_RISE, Wanted};
use crate::load::loader::Loaded;
use crate::load::values::{Range, Scale};
use crate::load::yaml::{At, Location, Mistake, location_of};
use crate::units::ticks;

const TIME: Range = Range::POSITIVE.up_to(LONGEST_RISE);
const ANTICIPATION: Range = Range::AMOUNT.up_to(LONGEST_RISE);
/// More gravity for holding the button would make a longer hold jump lower.
const HANG_SCALE: Range = Range::POSITIVE.up_to(1.0);

pub(super) fn resolve(
    typed: &At<JumpFile>,
    hang: &ApexHangFile,
    plain: Ascent,
    scale: Scale,
    rate: f64,
) -> Loaded<Jump> {
    let file = &typed.value;
    let wanted = Wanted {
        height: scale.optional("height", &file.height, Range::POSITIVE)?,
        duration: scale.optional("duration", &file.duration, TIME)?,
        impulse: scale.optional("impulse", &file.impulse, Range::POSITIVE)?,
        gravity: scale.optional("gravity", &file.gravity, Range::POSITIVE)?,
    };
    let pair = Pair::of(typed)?;
    let no_hold = At {
        value: HoldFile::default(),
        location: typed.location,
    };
    let hold = TypedHold::new(file.hold.as_ref().unwrap_or(&no_hold), scale)?;

    let mut unsolved = Ascent {
        hang_speed: scale.or("speed", &hang.speed, Range::AMOUNT, 0.0)?,
        hang_scale: scale.or("gravity_scale", &hang.gravity_scale, HANG_SCALE, 1.0)?,
        ..plain
    };
    if let Some(time) = &hold.file.time {
        let seconds = scale.value("time", time, TIME)?;
        let hold_ticks = ticks(seconds, rate);
        unsolved.hold_ticks = hold_ticks;
        if hold.mode == HoldMode::Boost {
            unsolved.boost_share = Some(scale.or("share", &hold.file.share, Range::SHARE, 0.5)?);
        }
        if let Some(duration) = wanted.duration
            && seconds.max(f64::from(hold_ticks) / rate) >= duration
        {
            let message = format!(
                "the hold's `time` ({seconds} s, or {hold_ticks} ticks) must be shorter than the jump's `duration` ({duration} s)"
            );
            return Err(pair
                .blame(time.location)
                .mistake(message, "shorten `time` or lengthen `duration`"));
        }
    }
    let Some(arc) = unsolved.solved(wanted) else {
        return Err(pair.unsolvable(typed.location, unsolved.hold_ticks > 0, rate));
    };

    let anticipation = scale.or("anticipation", &file.anticipation, ANTICIPATION, 0.0)?;
    let mut jump = Jump {
        arc,
        height: wanted.height.unwrap_or_else(|| arc.full().height),
        anticipation_ticks: ticks(anticipation, rate),
        short_impulse: None,
    };
    if hold.mode == HoldMode::Squat {
        if anticipation == 0.0 {
            let location = hold.location.or_override(location_of(&file.anticipation));
            return Err(location.mistake(
                "the hold `mode` `squat` needs an `anticipation` to release in",
                "add `anticipation: 3 frames` to `jump`",
            ));
        }
        jump.anticipation_ticks = jump.anticipation_ticks.max(1);
    }
    hold.shape_release(&mut jump, |location| pair.blame(location))?;
    Ok(jump)
}

/// The two keys that set the jump.
struct Pair {
    /// In backticks.
    names: Vec<String>,
    locations: Vec<Location>,
}

impl Pair {
    fn of(typed: &At<JumpFile>) -> Loaded<Self> {
        let file = &typed.value;
        let mut names = Vec::new();
        let mut locations = Vec::new();
        for (key, location) in [
            ("height", location_of(&file.height)),
            ("duration", location_of(&file.duration)),
            ("impulse", location_of(&file.impulse)),
            ("gravity", location_of(&file.gravity)),
        ] {
            if let Some(location) = location {
                names.push(format!("`{key}`"));
                locations.push(location);
            }
        }
        let has = match names.len() {
            2 => return Ok(Self { names, locations }),
            0 => "none".to_owned(),
            _ => names.join(", "),
        };
        Err(typed.location.mistake(
            format!(
                "`jump` needs exactly two of height, duration, impulse and gravity, and has {has}"
            ),
            "any two fix the other two: `jump: {height: 3 tiles, duration: 0.4 s}`",
        ))
    }

    /// Where to report a clash between the pair and another key.
    fn blame(&self, other: Location) -> Location {
        other.or_override(self.locations.iter().copied())
    }

    fn unsolvable(&self, jump: Location, has_hold_time: bool, rate: f64) -> Mistake {
        let pair = self.names.join(" and ");
        let with = if has_hold_time {
            " with this hold `time`"
        } else {
            ""
        };
        jump.mistake(
            format!("no jump has this {pair}{with} at {rate} ticks a second"),
            format!("the rise must take between a tick and {LONGEST_RISE} s, and be more than the hold alone gives"),
        )
    }
}
