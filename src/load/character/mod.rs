//! From a character file to a character.

mod extends;
pub(super) mod file;
mod jump;
mod scripts;

use crate::anim::Sprite;
use crate::character::{Ascent, Assists, Integrator, Momentum, Run, Tuning};
use crate::error::Error;
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin, Project};
use crate::load::values::{Range, Scale, ticks};
use crate::load::yaml::{Location, Node};
use crate::sim::Character;
use crate::world::Level;
use file::{AssistsFile, CharacterFile, IntegratorFile, MomentumFile, RunFile};
use std::sync::Arc;

/// All that a character file describes.
#[derive(Clone, Debug)]
pub(crate) struct LoadedCharacter {
    pub name: String,
    pub character: Character,
    pub sprite: Arc<Sprite>,
}

const BODY: Range = Range::between(0.01, 1e4);
/// Seconds. This keeps a timer within `u32` at any tick rate.
const TIMER: Range = Range::AMOUNT.up_to(1e6);

impl Project {
    /// Loads a character with its scripts, and solves its jump for this level's tile size and `tick_rate` (10 to 1000).
    ///
    /// # Errors
    /// If a file is missing or has a mistake in it, or the tick rate is out of range.
    pub fn character(&self, name: &str, level: &Level, tick_rate: u32) -> Result<Character, Error> {
        Ok(Loader::new(self)
            .character(name, level.tile(), tick_rate)?
            .character)
    }
}

impl Loader<'_> {
    pub fn character(
        &mut self,
        name: &str,
        tile: f64,
        tick_rate: u32,
    ) -> Result<LoadedCharacter, Error> {
        self.located(|loader| {
            loader.character_at(
                loader.project.find(Folder::Characters, name, None)?,
                tile,
                tick_rate,
            )
        })
    }

    /// The text of a file that gives this character from any folder: its own, or else one that extends it.
    pub fn portable_character(&mut self, name: &str) -> Result<String, Error> {
        self.located(|loader| {
            let origin = loader.project.find(Folder::Characters, name, None)?;
            let node = loader.open(origin.clone())?;
            let names_others = ["extends", "scripts", "sprite"]
                .iter()
                .any(|key| node.get(key).is_some());
            Ok(
                match std::path::absolute(origin.path())
                    .ok()
                    .filter(|_| names_others)
                {
                    Some(path) => format!(
                        "format: 1\nextends: {}\n",
                        serde_json::json!(path.display().to_string())
                    ),
                    None => loader.documents[node.place.document as usize]
                        .text
                        .lines()
                        .filter(|line| !line.contains("$schema"))
                        .map(|line| format!("{line}\n"))
                        .collect(),
                },
            )
        })
    }

    pub(super) fn character_at(
        &mut self,
        origin: Origin,
        tile: f64,
        tick_rate: u32,
    ) -> Loaded<LoadedCharacter> {
        let name = origin.stem();
        let node = self.open(origin)?;
        self.character_from(name, node, tile, tick_rate)
    }

    pub(super) fn character_from(
        &mut self,
        name: String,
        node: Node,
        tile: f64,
        tick_rate: u32,
    ) -> Loaded<LoadedCharacter> {
        if !(10..=1000).contains(&tick_rate) {
            return Err(Error::new(format!(
                "the tick rate must be from 10 to 1000, not {tick_rate}"
            ))
            .into());
        }
        let node = self.with_parents(node)?;
        let mut file = Self::read::<CharacterFile>(&node)?;
        let scale = Scale { tile };
        let sprite = file.sprite.take();
        let tuning = self.tuning(file, node.place, scale, f64::from(tick_rate))?;
        let scripts = self.scripts(node.get("scripts"), tile)?;
        let sprite = self.sprite(sprite.unwrap_or_default(), scale)?.into();
        Ok(LoadedCharacter {
            name,
            character: Character::new(tuning, scripts),
            sprite,
        })
    }

    fn tuning(
        &mut self,
        file: CharacterFile,
        place: Location,
        scale: Scale,
        rate: f64,
    ) -> Loaded<Tuning> {
        let body = file.body.unwrap_or_default();
        let fall = file.fall.unwrap_or_default();
        let run = file.run.unwrap_or_default();
        let mut assists = file.assists.unwrap_or_default();
        let integrator = match file.integrator {
            None | Some(IntegratorFile::Exact) => Integrator::Exact,
            Some(IntegratorFile::MoveFirst) => Integrator::MoveFirst,
            Some(IntegratorFile::GravityFirst) => Integrator::GravityFirst,
        };
        let typed_jump = file.jump.ok_or_else(|| {
            place.mistake(
                "a character needs a `jump`",
                "add `jump: {height: 3 tiles, duration: 0.4 s}`",
            )
        })?;
        let max_slope = scale.or("max_slope", &run.max_slope, Range::between(0.0, 90.0), 50.0)?;
        let hang = assists.apex_hang.take().unwrap_or_default();
        let tuning = Tuning {
            rate,
            width: scale.or("width", &body.width, BODY, 12.0)?,
            height: scale.or("height", &body.height, BODY, 16.0)?,
            run: resolve_run(&run, scale)?,
            // A slope of exactly `max_slope` is walkable, and a wall never is.
            floor_normal: (libm::cos(max_slope.to_radians()) - 1e-9).max(1e-3),
            jump: jump::resolve(
                &typed_jump,
                &hang,
                Ascent::plain(integrator, 1.0 / rate),
                scale,
                rate,
            )?,
            fall_gravity_scale: scale.or(
                "gravity_scale",
                &fall.gravity_scale,
                Range::POSITIVE.up_to(1e3),
                1.0,
            )?,
            max_fall: scale.or("max_speed", &fall.max_speed, Range::LIMIT, f64::INFINITY)?,
            assists: resolve_assists(&assists, scale, rate)?,
            momentum: file
                .momentum
                .as_ref()
                .map(|momentum| resolve_momentum(momentum, scale))
                .transpose()?,
        };
        if let Some(tuck) = assists
            .tuck
            .filter(|_| tuning.assists.tuck >= tuning.height)
        {
            return Err(tuck
                .place
                .or_override(body.height.map(|key| key.place))
                .mistake(
                    format!(
                        "`tuck` must be less than the body's `height` ({} px)",
                        tuning.height
                    ),
                    "a quarter of the height is plenty",
                ));
        }

        let jump = &typed_jump.value;
        let seconds = |ticks: u32| f64::from(ticks) / rate;
        let bare_time =
            "a bare number is in seconds: write `6 frames` or `100 ms` if that is what you meant";
        let bare_speed =
            "a bare number is in px/s: write `px/frame` or `tiles/s` if that is what you meant";
        let suspects = [
            (
                assists.coyote_time.map(|key| key.place),
                seconds(tuning.assists.coyote_ticks) > 0.5,
                "`coyote_time` is over half a second",
                bare_time,
            ),
            (
                assists.jump_buffer.map(|key| key.place),
                seconds(tuning.assists.buffer_ticks) > 0.5,
                "`jump_buffer` is over half a second",
                bare_time,
            ),
            (
                jump.anticipation.map(|key| key.place),
                seconds(tuning.jump.anticipation_ticks) > 0.5,
                "`anticipation` is over half a second",
                bare_time,
            ),
            (
                jump.duration.map(|key| key.place),
                tuning.jump.arc.full().time > 4.0,
                "`duration` is over 4 seconds",
                bare_time,
            ),
            (
                jump.height.map(|key| key.place),
                tuning.jump.height < tuning.height * 0.3,
                "`height` is under a third of the body's",
                "a bare number is in px: write `tiles` if that is what you meant",
            ),
            (
                jump.impulse.map(|key| key.place),
                tuning.jump.arc.impulse < tuning.height,
                "`impulse` is under one body height a second",
                bare_speed,
            ),
            (
                run.speed.map(|key| key.place),
                tuning.run.speed > 0.0 && tuning.run.speed < tuning.width,
                "`speed` is under one body width a second",
                bare_speed,
            ),
            (
                fall.max_speed.map(|key| key.place),
                tuning.max_fall < tuning.height,
                "`max_speed` is under one body height a second",
                bare_speed,
            ),
            (
                run.air_control.map(|key| key.place),
                tuning.run.air_control > 5.0,
                "`air_control` is over five times the ground's",
                "it is a share: write `50%` or 0.5",
            ),
            (
                assists.step_height.map(|key| key.place),
                tuning.assists.step_height >= tuning.height,
                "`step_height` is as tall as the body",
                "a few px is usual",
            ),
            (
                assists.corner_correction.map(|key| key.place),
                tuning.assists.corner_correction >= tuning.width,
                "`corner_correction` is as wide as the body",
                "a third of the width is usual",
            ),
            (
                hang.speed.map(|key| key.place),
                tuning.jump.arc.hang_speed >= tuning.jump.arc.impulse,
                "the `apex_hang` `speed` covers the whole jump",
                "use a small part of the impulse",
            ),
        ];
        for (place, _, message, help) in suspects.into_iter().filter(|suspect| suspect.1) {
            place
                .into_iter()
                .for_each(|place| self.warn(place.mistake(message, help)));
        }
        Ok(tuning)
    }
}

fn resolve_run(file: &RunFile, scale: Scale) -> Loaded<Run> {
    let acceleration = scale.or(
        "acceleration",
        &file.acceleration,
        Range::LIMIT,
        f64::INFINITY,
    )?;
    let run = Run {
        speed: scale.or("speed", &file.speed, Range::LIMIT, 120.0)?,
        acceleration,
        deceleration: scale.or(
            "deceleration",
            &file.deceleration,
            Range::LIMIT,
            acceleration,
        )?,
        air_control: scale.or("air_control", &file.air_control, Range::AMOUNT, 1.0)?,
    };
    match file.speed {
        Some(speed) if run.speed.is_infinite() && acceleration.is_infinite() => Err(speed
            .place
            .or_override(file.acceleration.map(|key| key.place))
            .mistake(
                "`speed: none` with an instant `acceleration` would be infinitely fast",
                "add `acceleration: 300 px/s^2`",
            )),
        _ => Ok(run),
    }
}

fn resolve_assists(file: &AssistsFile, scale: Scale, rate: f64) -> Loaded<Assists> {
    Ok(Assists {
        coyote_ticks: ticks(
            scale.or("coyote_time", &file.coyote_time, TIMER, 0.0)?,
            rate,
        ),
        buffer_ticks: ticks(
            scale.or("jump_buffer", &file.jump_buffer, TIMER, 0.0)?,
            rate,
        ),
        ledge_push: scale.or("ledge_push", &file.ledge_push, Range::AMOUNT, 0.0)?,
        tuck: scale.or("tuck", &file.tuck, Range::AMOUNT, 0.0)?,
        corner_correction: scale.or(
            "corner_correction",
            &file.corner_correction,
            Range::AMOUNT,
            0.0,
        )?,
        step_height: scale.or("step_height", &file.step_height, Range::AMOUNT, 0.0)?,
    })
}

fn resolve_momentum(file: &MomentumFile, scale: Scale) -> Loaded<Momentum> {
    Ok(Momentum {
        slope_gravity: scale.or(
            "slope_gravity",
            &file.slope_gravity,
            Range::AMOUNT.up_to(100.0),
            1.0,
        )?,
        jump_tilt: scale.or("jump_tilt", &file.jump_tilt, Range::SHARE, 0.5)?,
        compensation: scale.or("compensation", &file.compensation, Range::SHARE, 0.0)?,
        drag: scale.or("drag", &file.drag, Range::AMOUNT, 0.0)?,
        stick: scale.or("stick", &file.stick, Range::AMOUNT, 0.0)?,
    })
}
