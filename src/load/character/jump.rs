//! From the `jump` that was typed to a solved one, with an error for each combination that has no solution.

use super::extends::JUMP_QUANTITIES;
use super::file::{ApexHangFile, HoldFile, HoldMode, JumpFile};
use crate::character::{Ascent, Jump, LONGEST_RISE, Wanted};
use crate::load::loader::Loaded;
use crate::load::values::{Range, Scale, ticks};
use crate::load::yaml::{At, Location, Mistake};

/// px. Two heights this near are the same.
const SAME_HEIGHT: f64 = 1e-6;
const TIME: Range = Range::POSITIVE.up_to(LONGEST_RISE);

pub(in crate::load) fn resolve(
    file: &At<JumpFile>,
    hang: &ApexHangFile,
    plain: Ascent,
    scale: Scale,
    rate: f64,
) -> Loaded<Jump> {
    let jump = &file.value;
    let wanted = Wanted {
        height: scale.optional("height", &jump.height, Range::POSITIVE)?,
        duration: scale.optional("duration", &jump.duration, TIME)?,
        impulse: scale.optional("impulse", &jump.impulse, Range::POSITIVE)?,
        gravity: scale.optional("gravity", &jump.gravity, Range::POSITIVE)?,
    };
    let given = [
        wanted.height,
        wanted.duration,
        wanted.impulse,
        wanted.gravity,
    ];
    let given: Vec<String> = JUMP_QUANTITIES
        .iter()
        .zip(given)
        .filter(|(_, value)| value.is_some())
        .map(|(key, _)| format!("`{key}`"))
        .collect();
    if given.len() != 2 {
        let has = if given.is_empty() {
            "none".to_owned()
        } else {
            given.join(", ")
        };
        let message = format!(
            "`jump` needs exactly two of height, duration, impulse and gravity, and has {has}"
        );
        return Err(file.place.mistake(
            message,
            "any two fix the other two: `jump: {height: 3 tiles, duration: 0.4 s}`",
        ));
    }
    let pair = given.join(" and ");

    let no_hold = At {
        value: HoldFile::default(),
        place: file.place,
    };
    let hold = TypedHold::new(jump.hold.as_ref().unwrap_or(&no_hold), scale)?;
    let places = [
        jump.height.map(|key| key.place),
        jump.duration.map(|key| key.place),
        jump.impulse.map(|key| key.place),
        jump.gravity.map(|key| key.place),
    ];
    let blame = |place: Location| place.or_override(places.into_iter().flatten());
    let mut arc = Ascent {
        hang_speed: scale.or("speed", &hang.speed, Range::AMOUNT, 0.0)?,
        // More gravity for holding the button would make a longer hold jump lower.
        hang_scale: scale.or(
            "gravity_scale",
            &hang.gravity_scale,
            Range::POSITIVE.up_to(1.0),
            1.0,
        )?,
        ..plain
    };
    if let Some(time) = &hold.file.time {
        let seconds = scale.value("time", time, TIME)?;
        arc.hold_ticks = ticks(seconds, rate);
        arc.boost_share = (hold.mode == HoldMode::Boost)
            .then(|| scale.or("share", &hold.file.share, Range::SHARE, 0.5))
            .transpose()?;
        if let Some(duration) = wanted
            .duration
            .filter(|&duration| seconds.max(f64::from(arc.hold_ticks) / rate) >= duration)
        {
            let message = format!(
                "the hold's `time` ({seconds} s, or {} ticks) must be shorter than the jump's `duration` ({duration} s)",
                arc.hold_ticks
            );
            return Err(blame(time.place).mistake(message, "shorten `time` or lengthen `duration`"));
        }
    }
    let arc = arc.solved(wanted).ok_or_else(|| {
        let with = if arc.hold_ticks > 0 { " with this hold `time`" } else { "" };
        let help = format!("the rise must take between a tick and {LONGEST_RISE} s, and be more than the hold alone gives");
        file.place.mistake(format!("no jump has this {pair}{with} at {rate} ticks a second"), help)
    })?;

    let anticipation = scale.or(
        "anticipation",
        &jump.anticipation,
        Range::AMOUNT.up_to(LONGEST_RISE),
        0.0,
    )?;
    let mut jump = Jump {
        arc,
        height: wanted.height.unwrap_or_else(|| arc.full().height),
        anticipation_ticks: ticks(anticipation, rate),
        short_impulse: None,
    };
    if hold.mode == HoldMode::Squat {
        if anticipation == 0.0 {
            return Err(hold
                .place
                .or_override(file.value.anticipation.map(|key| key.place))
                .mistake(
                    "the hold `mode` `squat` needs an `anticipation` to release in",
                    "add `anticipation: 3 frames` to `jump`",
                ));
        }
        jump.anticipation_ticks = jump.anticipation_ticks.max(1);
    }
    hold.shape_release(&mut jump, blame)?;
    Ok(jump)
}

struct TypedHold<'a> {
    file: &'a HoldFile,
    mode: HoldMode,
    place: Location,
    scale: Scale,
}

impl<'a> TypedHold<'a> {
    /// Checks that the keys are those of the mode.
    fn new(At { value: file, place }: &'a At<HoldFile>, scale: Scale) -> Loaded<Self> {
        let mode = file.mode.unwrap_or(HoldMode::None);
        let keys = mode.keys();
        let name = format!("{mode:?}").to_lowercase();
        let written = [
            ("min_height", file.min_height.map(|key| key.place)),
            ("speed", file.speed.map(|key| key.place)),
            ("gravity", file.gravity.map(|key| key.place)),
            ("time", file.time.map(|key| key.place)),
            ("share", file.share.map(|key| key.place)),
            ("impulse", file.impulse.map(|key| key.place)),
        ];
        let written: Vec<(&str, Location)> = written
            .into_iter()
            .filter_map(|(key, place)| Some((key, place?)))
            .collect();
        if let Some((key, place)) = written.iter().find(|(key, _)| !keys.contains(key)) {
            let help = if keys.is_empty() {
                "set `mode` to cut, gravity, sustain, boost or squat".into()
            } else {
                format!("its keys are {}", keys.join(" and "))
            };
            return Err(place.mistake(
                format!("`{key}` does nothing under the hold `mode` `{name}`"),
                help,
            ));
        }
        match keys {
            ["time", ..] if file.time.is_none() => Err(place.mistake(
                format!("the hold `mode` `{name}` needs a `time`"),
                "add `time: 0.2 s`",
            )),
            [one @ "min_height", other] if written.len() != 1 => Err(place.mistake(
                format!("the hold `mode` `{name}` needs exactly one of `{one}` and `{other}`"),
                "`min_height: 1 tile` is the usual choice",
            )),
            _ => Ok(Self {
                file,
                mode,
                place: *place,
                scale,
            }),
        }
    }

    /// Sets what a release does.
    fn shape_release(&self, jump: &mut Jump, blame: impl Fn(Location) -> Location) -> Loaded<()> {
        let arc = jump.arc;
        let scale = self.scale;
        let file = self.file;
        let never_lower = |place: Location, message: String, help: &str| -> Mistake {
            blame(place).mistake(
                message,
                format!("{help}: holding longer must never jump lower"),
            )
        };
        if let Some(typed) = &file.min_height {
            let height = scale.value("min_height", typed, Range::between(0.0, 1e7))?;
            if height > jump.height + SAME_HEIGHT {
                let message = format!(
                    "`min_height` ({height} px) is above the jump's `height` ({:.2} px)",
                    jump.height
                );
                return Err(never_lower(typed.place, message, "lower `min_height`"));
            }
            if height > arc.tap() + SAME_HEIGHT {
                let message = format!(
                    "`min_height` ({height} px) is more than a tap can rise ({:.2} px): the rest of `height` comes from `apex_hang`",
                    arc.tap()
                );
                return Err(blame(typed.place)
                    .mistake(message, "lower `min_height`, or make the hang smaller"));
            }
            match self.mode {
                HoldMode::Cut => jump.arc = arc.cut_to(height),
                HoldMode::Gravity => jump.arc = arc.weighted_to(height),
                _ => {
                    jump.short_impulse = Some(if height > 0.0 {
                        arc.tap_impulse(height)
                    } else {
                        0.0
                    })
                }
            }
        }
        jump.arc.release_speed = scale.or(
            "speed",
            &file.speed,
            Range::between(0.0, 1e7),
            jump.arc.release_speed,
        )?;
        if let Some(typed) = &file.gravity {
            let gravity = scale.value("gravity", typed, Range::POSITIVE)?;
            if gravity < arc.gravity * (1.0 - 1e-9) {
                let message = format!(
                    "the hold's `gravity` ({gravity}) is weaker than the jump's own `gravity` ({:.2})",
                    arc.gravity
                );
                return Err(never_lower(typed.place, message, "raise it"));
            }
            jump.arc.release_scale = gravity / arc.gravity;
        }
        if let Some(typed) = &file.impulse {
            let impulse = scale.value("impulse", typed, Range::POSITIVE)?;
            if impulse > arc.impulse * (1.0 + 1e-9) {
                let message = format!(
                    "the hold's `impulse` ({impulse}) is above the jump's own `impulse` ({:.2})",
                    arc.impulse
                );
                return Err(never_lower(typed.place, message, "lower it"));
            }
            jump.short_impulse = Some(impulse);
        }
        Ok(())
    }
}
