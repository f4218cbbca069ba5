//! A level from the host's own shapes.

use crate::arguments::{array, finite, json_object, optional_text, required};
use crate::handles::{self, Handle};
use crate::status::{Failure, Outcome, PronkStatus, guarded};
use crate::values::{PronkVector, thing_kind};
use pronk::{Level, LevelBuilder, NewThing, Prop, Rect};
use serde_json::Value;
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A level that is being built. Each pronk_level_set function changes the thing that was added
/// last. What a level file would be refused for is an error when a game takes the level.
pub struct PronkLevel;

pub(crate) struct Plan {
    tile: f64,
    spawn: [f64; 2],
    things: Vec<NewThing>,
}

impl Handle for PronkLevel {
    type Value = Plan;
    const NAME: &'static str = "level";
}

pub(crate) fn level_of(level: *mut PronkLevel) -> Outcome<Level> {
    handles::with(level, |plan| {
        let mut builder = LevelBuilder::new(plan.tile).spawn(plan.spawn);
        for thing in &plan.things {
            builder = builder.thing(thing.clone());
        }
        Ok(builder.build()?)
    })
}

fn add(level: *mut PronkLevel, name: Option<&str>, mut thing: NewThing) -> Outcome {
    if let Some(name) = name {
        thing = thing.name(name);
    }
    handles::with(level, |plan| {
        plan.things.push(thing);
        Ok(())
    })
}

fn change_last(level: *mut PronkLevel, change: impl FnOnce(NewThing) -> NewThing) -> Outcome {
    handles::with(level, |plan| {
        let Some(thing) = plan.things.pop() else {
            return Err(Failure::argument("level", "has no thing to change yet"));
        };
        plan.things.push(change(thing));
        Ok(())
    })
}

fn finite_points(name: &str, points: &[PronkVector]) -> Outcome<Vec<[f64; 2]>> {
    let checked = |point: &PronkVector| Ok([finite(name, point.x)?, finite(name, point.y)?]);
    points.iter().map(checked).collect()
}

fn prop_of(key: &str, value: &Value) -> Outcome<Prop> {
    Ok(match value {
        Value::Bool(value) => Prop::Boolean(*value),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => Prop::Integer(whole),
            None => Prop::Number(number.as_f64().unwrap_or(f64::NAN)),
        },
        Value::String(text) => Prop::Text(text.clone()),
        Value::Array(entries) => {
            let entries = entries.iter().map(|entry| prop_of(key, entry));
            Prop::List(entries.collect::<Outcome<_>>()?)
        }
        Value::Null | Value::Object(_) => {
            return Err(Failure::argument(
                key,
                "must be a number, a boolean, a string or a list of those",
            ));
        }
    })
}

/// An empty level. `tile` is in px, for characters whose files measure in tiles.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_level_open(
    tile: f64,
    spawn_x: f64,
    spawn_y: f64,
    level: Option<&mut MaybeUninit<*mut PronkLevel>>,
) -> PronkStatus {
    guarded(|| {
        required("level", level)?.write(handles::open(Plan {
            tile: finite("tile", tile)?,
            spawn: [finite("spawn_x", spawn_x)?, finite("spawn_y", spawn_y)?],
            things: Vec::new(),
        })?);
        Ok(())
    })
}

/// Adds a rectangle, from its bottom left corner.
/// `kind` is a PronkThingKind, and `name` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_level_add_rect(
    level: *mut PronkLevel,
    kind: u32,
    name: *const c_char,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
) -> PronkStatus {
    guarded(|| {
        let name = unsafe { optional_text("name", name) }?;
        let rect = Rect::new(
            finite("x", x)?,
            finite("y", y)?,
            finite("width", width)?,
            finite("height", height)?,
        );
        add(level, name, NewThing::rect(thing_kind(kind)?, rect))
    })
}

/// Adds any polygon that doesn't cross itself, in either winding. Otherwise as
/// pronk_level_add_rect. `radii` may be null. Otherwise it has the radius that rounds each corner,
/// with 0 for a sharp one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_level_add_polygon(
    level: *mut PronkLevel,
    kind: u32,
    name: *const c_char,
    points: *const PronkVector,
    radii: *const f64,
    count: usize,
) -> PronkStatus {
    guarded(|| {
        let name = unsafe { optional_text("name", name) }?;
        let points = finite_points("points", unsafe { array("points", points, count) }?)?;
        let mut corners: Vec<[f64; 3]> = points.iter().map(|&[x, y]| [x, y, 0.0]).collect();
        if !radii.is_null() {
            let radii = unsafe { array("radii", radii, count) }?;
            for ([.., radius], &given) in corners.iter_mut().zip(radii) {
                *radius = finite("radii", given)?;
            }
        }
        add(
            level,
            name,
            NewThing::rounded_polygon(thing_kind(kind)?, &corners),
        )
    })
}

/// Gives it a switch, which starts on or off.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_level_set_switch(level: *mut PronkLevel, on: bool) -> PronkStatus {
    guarded(|| change_last(level, |thing| thing.switch(on)))
}

/// Lets pronk_game_move move it. It needs a name.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_level_set_driven(level: *mut PronkLevel) -> PronkStatus {
    guarded(|| change_last(level, NewThing::driven))
}

/// Makes its surface carry to the right at `speed` px/s.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_level_set_belt(level: *mut PronkLevel, speed: f64) -> PronkStatus {
    guarded(|| {
        let speed = finite("speed", speed)?;
        change_last(level, |thing| thing.belt(speed))
    })
}

/// Makes it move through these offsets and back, at `speed` px/s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_level_set_path(
    level: *mut PronkLevel,
    offsets: *const PronkVector,
    count: usize,
    speed: f64,
) -> PronkStatus {
    guarded(|| {
        let offsets = finite_points("offsets", unsafe { array("offsets", offsets, count) }?)?;
        let speed = finite("speed", speed)?;
        change_last(level, |thing| thing.path(&offsets, speed))
    })
}

/// Gives it a colour, which only comes back in PronkThing.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_level_set_color(
    level: *mut PronkLevel,
    red: u8,
    green: u8,
    blue: u8,
    alpha: u8,
) -> PronkStatus {
    guarded(|| change_last(level, |thing| thing.color([red, green, blue, alpha])))
}

/// Gives it props for scripts to read, in px, seconds and degrees. `props` is JSON such as
/// {"bounce": 1.5, "icy": true, "exit": "cellar", "wind": [40, 0]}.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_level_set_props(
    level: *mut PronkLevel,
    props: *const c_char,
) -> PronkStatus {
    guarded(|| {
        let mut checked = Vec::new();
        for (key, value) in unsafe { json_object("props", props) }? {
            let prop = prop_of(&key, &value)?;
            checked.push((key, prop));
        }
        change_last(level, |mut thing| {
            for (key, prop) in checked {
                thing = thing.prop(key, prop);
            }
            thing
        })
    })
}

/// Games that have taken it go on.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_level_close(level: *mut PronkLevel) -> PronkStatus {
    guarded(|| handles::close(level))
}
