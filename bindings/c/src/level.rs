//! A level from the host's own shapes.

use crate::arguments::{array, finite, optional_text, required, text};
use crate::handles::{self, Handle};
use crate::status::{Failure, Outcome, PronkStatus, guarded};
use crate::values::{PronkVector, thing_kind};
use pronk::{Level, LevelBuilder, NewThing, Prop, Rect};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A level that is being built. Each pronk_level_set function changes the thing that was added last.
/// What a level file would be refused for is an error when a game takes the level.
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

/// Adds a rectangle, from its bottom left corner. `kind` is a PronkThingKind, and `name` may be null.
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

/// Adds any polygon that doesn't cross itself, in either winding. Otherwise as pronk_level_add_rect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_level_add_polygon(
    level: *mut PronkLevel,
    kind: u32,
    name: *const c_char,
    points: *const PronkVector,
    count: usize,
) -> PronkStatus {
    guarded(|| {
        let name = unsafe { optional_text("name", name) }?;
        let points = finite_points("points", unsafe { array("points", points, count) }?)?;
        add(level, name, NewThing::polygon(thing_kind(kind)?, &points))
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

/// Gives it a prop for scripts to read, in px, seconds and degrees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_level_set_number(
    level: *mut PronkLevel,
    key: *const c_char,
    value: f64,
) -> PronkStatus {
    guarded(|| {
        let key = unsafe { text("key", key) }?;
        let value = Prop::Number(finite("value", value)?);
        change_last(level, |thing| thing.prop(key, value))
    })
}

/// Gives it a prop that is true or false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_level_set_boolean(
    level: *mut PronkLevel,
    key: *const c_char,
    value: bool,
) -> PronkStatus {
    guarded(|| {
        let key = unsafe { text("key", key) }?;
        change_last(level, |thing| thing.prop(key, Prop::Boolean(value)))
    })
}

/// Gives it a prop that is a string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_level_set_text(
    level: *mut PronkLevel,
    key: *const c_char,
    value: *const c_char,
) -> PronkStatus {
    guarded(|| {
        let key = unsafe { text("key", key) }?;
        let value = Prop::Text(unsafe { text("value", value) }?.to_owned());
        change_last(level, |thing| thing.prop(key, value))
    })
}

/// Games that have taken it go on.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_level_close(level: *mut PronkLevel) -> PronkStatus {
    guarded(|| handles::close(level))
}
