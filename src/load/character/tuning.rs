//! From a character's keys to its tuning, with the defaults for what is not written.

use super::file::{
    ApexHangFile, AssistsFile, BodyKind, CharacterFile, IntegratorFile, MomentumFile, RunFile,
};
use super::jump;
use crate::character::{Ascent, Assists, Integrator, Momentum, Run, Tuning};
use crate::load::loader::Loaded;
use crate::load::values::{Range, Scale};
use crate::load::yaml::{Location, location_of};
use crate::units::ticks;
use crate::world::ThingKind;

const BODY: Range = Range::between(0.01, 1e4);
/// Seconds. This keeps a timer within `u32` at any tick rate.
const TIMER: Range = Range::AMOUNT.up_to(1e6);
/// Taken off the limit on a floor's normal, so that a slope of exactly `max_slope` is walkable.
const SLOPE_SLACK: f64 = 1e-9;
/// The least y of a floor's normal, so that a wall is never walkable.
const STEEPEST_NORMAL: f64 = 1e-3;

/// `location` is that of the whole character.
pub(super) fn resolve(
    file: &CharacterFile,
    location: Location,
    scale: Scale,
    rate: f64,
) -> Loaded<Tuning> {
    let body = file.body.clone().unwrap_or_default();
    let fall = file.fall.clone().unwrap_or_default();
    let run = file.run.clone().unwrap_or_default();
    let assists = file.assists.clone().unwrap_or_default();
    let hang: ApexHangFile = assists.apex_hang.clone().unwrap_or_default();
    let integrator = match file.integrator {
        None | Some(IntegratorFile::Exact) => Integrator::Exact,
        Some(IntegratorFile::MoveFirst) => Integrator::MoveFirst,
        Some(IntegratorFile::GravityFirst) => Integrator::GravityFirst,
    };
    let Some(typed_jump) = &file.jump else {
        return Err(location.mistake(
            "a character needs a `jump`",
            "add `jump: {height: 3 tiles, duration: 0.4 s}`",
        ));
    };
    let max_slope = scale.or("max_slope", &run.max_slope, Range::between(0.0, 90.0), 50.0)?;
    let plain = Ascent::plain(integrator, 1.0 / rate);
    let tuning = Tuning {
        rate,
        width: scale.or("width", &body.width, BODY, 12.0)?,
        height: scale.or("height", &body.height, BODY, 16.0)?,
        kind: match body.kind {
            Some(BodyKind::Trigger) | None => ThingKind::Trigger,
            Some(BodyKind::OneWay) => ThingKind::OneWay,
            Some(BodyKind::Solid) => ThingKind::Solid,
        },
        run: resolve_run(&run, scale)?,
        floor_normal: (libm::cos(max_slope.to_radians()) - SLOPE_SLACK).max(STEEPEST_NORMAL),
        jump: jump::resolve(typed_jump, &hang, plain, scale, rate)?,
        fall_gravity_scale: scale.or(
            "gravity_scale",
            &fall.gravity_scale,
            Range::POSITIVE.up_to(1e3),
            1.0,
        )?,
        max_fall: scale.or("max_speed", &fall.max_speed, Range::LIMIT, f64::INFINITY)?,
        assists: resolve_assists(&assists, scale, rate)?,
        momentum: match &file.momentum {
            Some(momentum) => Some(resolve_momentum(momentum, scale)?),
            None => None,
        },
    };
    if let Some(tuck) = assists.tuck
        && tuning.assists.tuck >= tuning.height
    {
        let message = format!(
            "`tuck` must be less than the body's `height` ({} px)",
            tuning.height
        );
        let location = tuck.location.or_override(location_of(&body.height));
        return Err(location.mistake(message, "a quarter of the height is plenty"));
    }
    Ok(tuning)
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
        turn: scale.optional("turn", &file.turn, Range::LIMIT)?,
        overspeed: scale.optional("overspeed", &file.overspeed, Range::LIMIT)?,
        air_control: scale.or("air_control", &file.air_control, Range::AMOUNT, 1.0)?,
    };
    if let Some(speed) = file.speed
        && run.speed.is_infinite()
        && acceleration.is_infinite()
    {
        let location = speed.location.or_override(location_of(&file.acceleration));
        return Err(location.mistake(
            "`speed: none` with an instant `acceleration` would be infinitely fast",
            "add `acceleration: 300 px/s^2`",
        ));
    }
    Ok(run)
}

fn resolve_assists(file: &AssistsFile, scale: Scale, rate: f64) -> Loaded<Assists> {
    let coyote_time = scale.or("coyote_time", &file.coyote_time, TIMER, 0.0)?;
    let jump_buffer = scale.or("jump_buffer", &file.jump_buffer, TIMER, 0.0)?;
    Ok(Assists {
        coyote_ticks: ticks(coyote_time, rate),
        buffer_ticks: ticks(jump_buffer, rate),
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
