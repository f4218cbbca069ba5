//! `jump.hold`: which keys each mode takes, and what a release does.

use super::file::{HoldFile, HoldMode};
use crate::character::Jump;
use crate::load::loader::Loaded;
use crate::load::values::{Range, Scale};
use crate::load::yaml::{At, Location, Mistake, location_of};
use crate::world::tolerance::WORLD_LIMIT;

/// px. Two heights this near are the same.
const SAME_HEIGHT: f64 = 1e-6;
/// Two gravities or impulses that differ by only this share are the same.
const SAME_SHARE: f64 = 1e-9;
/// 0 or more, where `none` is not allowed.
const NOT_NEGATIVE: Range = Range::between(0.0, WORLD_LIMIT);

pub(super) struct TypedHold<'a> {
    pub file: &'a HoldFile,
    pub mode: HoldMode,
    pub location: Location,
    scale: Scale,
}

impl<'a> TypedHold<'a> {
    /// Checks that the keys are those of the mode.
    pub fn new(
        At {
            value: file,
            location,
        }: &'a At<HoldFile>,
        scale: Scale,
    ) -> Loaded<Self> {
        let mode = file.mode.unwrap_or(HoldMode::None);
        let keys = mode.keys();
        let name = format!("{mode:?}").to_lowercase();
        let written = [
            ("min_height", location_of(&file.min_height)),
            ("speed", location_of(&file.speed)),
            ("gravity", location_of(&file.gravity)),
            ("time", location_of(&file.time)),
            ("share", location_of(&file.share)),
            ("impulse", location_of(&file.impulse)),
        ];
        let written: Vec<(&str, Location)> = written
            .into_iter()
            .filter_map(|(key, location)| Some((key, location?)))
            .collect();
        if let Some((key, location)) = written.iter().find(|(key, _)| !keys.contains(key)) {
            let help = if keys.is_empty() {
                "set `mode` to cut, gravity, sustain, boost or squat".into()
            } else {
                format!("its keys are {}", keys.join(" and "))
            };
            return Err(location.mistake(
                format!("`{key}` does nothing under the hold `mode` `{name}`"),
                help,
            ));
        }
        match keys {
            ["time", ..] if file.time.is_none() => Err(location.mistake(
                format!("the hold `mode` `{name}` needs a `time`"),
                "add `time: 0.2 s`",
            )),
            [one @ "min_height", other] if written.len() != 1 => Err(location.mistake(
                format!("the hold `mode` `{name}` needs exactly one of `{one}` and `{other}`"),
                "`min_height: 1 tile` is the usual choice",
            )),
            _ => Ok(Self {
                file,
                mode,
                location: *location,
                scale,
            }),
        }
    }

    /// Sets what a release does.
    /// `blame` says where to report a key that clashes with the jump's own.
    pub fn shape_release(
        &self,
        jump: &mut Jump,
        blame: impl Fn(Location) -> Location,
    ) -> Loaded<()> {
        let arc = jump.arc;
        let scale = self.scale;
        let file = self.file;
        let never_lower = |location: Location, message: String, help: &str| -> Mistake {
            blame(location).mistake(
                message,
                format!("{help}: holding longer must never jump lower"),
            )
        };
        if let Some(typed) = &file.min_height {
            let height = scale.value("min_height", typed, NOT_NEGATIVE)?;
            if height > jump.height + SAME_HEIGHT {
                let message = format!(
                    "`min_height` ({height} px) is above the jump's `height` ({:.2} px)",
                    jump.height
                );
                return Err(never_lower(typed.location, message, "lower `min_height`"));
            }
            if height > arc.tap() + SAME_HEIGHT {
                let message = format!(
                    "`min_height` ({height} px) is more than a tap can rise ({:.2} px): the rest of `height` comes from `apex_hang`",
                    arc.tap()
                );
                return Err(blame(typed.location)
                    .mistake(message, "lower `min_height`, or make the hang smaller"));
            }
            match self.mode {
                HoldMode::Cut => jump.arc = arc.cut_to(height),
                HoldMode::Gravity => jump.arc = arc.weighted_to(height),
                _ if height > 0.0 => jump.short_impulse = Some(arc.tap_impulse(height)),
                _ => jump.short_impulse = Some(0.0),
            }
        }
        jump.arc.release_speed =
            scale.or("speed", &file.speed, NOT_NEGATIVE, jump.arc.release_speed)?;
        if let Some(typed) = &file.gravity {
            let gravity = scale.value("gravity", typed, Range::POSITIVE)?;
            if gravity < arc.gravity * (1.0 - SAME_SHARE) {
                let message = format!(
                    "the hold's `gravity` ({gravity}) is weaker than the jump's own `gravity` ({:.2})",
                    arc.gravity
                );
                return Err(never_lower(typed.location, message, "raise it"));
            }
            jump.arc.release_scale = gravity / arc.gravity;
        }
        if let Some(typed) = &file.impulse {
            let impulse = scale.value("impulse", typed, Range::POSITIVE)?;
            if impulse > arc.impulse * (1.0 + SAME_SHARE) {
                let message = format!(
                    "the hold's `impulse` ({impulse}) is above the jump's own `impulse` ({:.2})",
                    arc.impulse
                );
                return Err(never_lower(typed.location, message, "lower it"));
            }
            jump.short_impulse = Some(impulse);
        }
        Ok(())
    }
}
