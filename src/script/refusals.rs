//! What `c` and `s` say when they refuse something.

use super::api::{Field, Method};
use super::value::Value;
use crate::error::{Error, closest, shorten, suggest};

#[cold]
pub(super) fn unknown_member(key: Value) -> Error {
    let fields = Field::ALL.iter().map(|field| field.name());
    let methods = Method::ALL.iter().map(|method| method.name());
    let key = key_name(key);
    // What other engines, and `Game`, call the same thing.
    let meant = match key.as_str() {
        "kill" | "respawn" => "die",
        "teleport" | "warp" | "set_position" => "place",
        "ignore" | "phase" | "noclip" | "pass_through" => "pass",
        "raycast" => "ray",
        "toggle" | "enable" | "disable" => "switch",
        "flip" | "upside_down" => "up",
        other => other,
    };
    let help = format!(
        "{} (What a script remembers goes in its state, `s`.)",
        suggest(meant, fields.chain(methods))
    );
    Error::new(format!("`c` has no field `{key}`")).help(help)
}

#[cold]
pub(super) fn unknown_state<'a>(key: Value, declared: impl Iterator<Item = &'a str>) -> Error {
    let key = key_name(key);
    let declare = format!("declare it with `state = {{ {key} = 0 }}`");
    let help = match closest(&key, declared) {
        Some(name) => format!("did you mean `{name}`? If not, {declare}"),
        None => declare,
    };
    Error::new(format!("`s.{key}` is not in this script's state")).help(help)
}

#[cold]
pub(super) fn list_is_fixed(name: &str) -> Error {
    Error::new(format!("`s.{name}` is a list, which can't be replaced"))
        .help(format!("write each entry, as in `s.{name}[1] = 0`"))
}

/// For a value that `s.name` would not take.
#[cold]
pub(super) fn unfit_for_state(name: &str, value: Value) -> Error {
    let what = format!("`s.{name}`");
    let wanted = "a finite number or a boolean, or a string that is written in the script";
    match value {
        Value::Text(text) => Error::new(format!(
            "{what} can't hold \"{}\", which is not written out in the script or its params",
            shorten(text)
        ))
        .help("a state has a fixed size, so it holds only which of the script's own strings it is: write each one out, and keep counts as numbers"),
        Value::Thing(_) => Error::new(format!("{what} can't hold a thing, as it doesn't start as false"))
            .help(match name.split_once('[') {
                Some((list, _)) => format!("declare it with `state = {{ {list} = {{ false, false }} }}`"),
                None => format!("declare it with `state = {{ {name} = false }}`"),
            }),
        Value::Nil => refused(&what, wanted, value).help("use false for nothing, or look for a misspelt name"),
        _ => refused(&what, wanted, value),
    }
}

#[cold]
pub(super) fn thing_is_read_only(key: Value) -> Error {
    let key = key_name(key);
    let help = match key.as_str() {
        "on" => "call `c:switch(thing, on)`",
        _ => "a level changes only by its switches: keep the value in `s`",
    };
    Error::new(format!("a thing's `{key}` can only be read")).help(help)
}

#[cold]
pub(super) fn not_a_field(method: Method) -> Error {
    Error::new(format!("`{0}` is a call, and needs a colon", method.name()))
        .help(format!("write `c:{}(...)`", method.name()))
}

#[cold]
pub(super) fn outside_draw(method: Method) -> Error {
    Error::new(format!(
        "`c:{}` can only be called in `on_draw`",
        method.name()
    ))
    .help("keep what is to be shown in `s`, and draw it from `on_draw = function(c, s, p)`")
}

/// `deed` is what the hook tried, as "write `c.vx`".
#[cold]
pub(super) fn inside_draw(deed: &str) -> Error {
    Error::new(format!("`on_draw` may only read, so it can't {deed}"))
        .help("it runs only when there is a picture: do this in `on_tick`")
}

#[cold]
pub(super) fn read_only(field: Field) -> Error {
    let help = match field {
        Field::X | Field::Y => {
            "use `c:move(dx, dy)`, which can't pass through a solid, or `c:place(x, y)`"
        }
        Field::Gravity => "write `c.gravity_scale`",
        Field::JumpHeight => "call `c:jump(height)`, or change `c.vy` in `on_jump`",
        Field::ClaimedBy => "call `c:claim()` or `c:release()`",
        _ => "it follows from the character and the level: change `c.vx` or `c.vy`, or the YAML",
    };
    Error::new(format!("`c.{}` can only be read", field.name())).help(help)
}

#[cold]
pub(super) fn refused(what: &str, wanted: &str, value: Value) -> Error {
    let (found, help) = match value {
        Value::Nil => (
            "nil".to_owned(),
            "look for a missing value or a misspelt name",
        ),
        Value::Boolean(flag) => (flag.to_string(), "use a number here"),
        Value::Number(number) if !number.is_finite() => (
            number.to_string(),
            "look for a division by zero, or arithmetic on math.huge",
        ),
        Value::Integer(whole) => (whole.to_string(), "keep the value in that range"),
        Value::Number(number) => (format!("{number:?}"), "keep the value in that range"),
        Value::Text(text) => (
            format!("the string \"{}\"", shorten(text)),
            "only `params` can have units: in a hook, use plain px and seconds",
        ),
        Value::Thing(_) => (
            "a thing".to_owned(),
            "use one of its fields, such as `thing.x` or `thing.name`",
        ),
        Value::Other => (
            "a table or a function".to_owned(),
            "keep each number under a name of its own, or in a list that `state` declares",
        ),
    };
    Error::new(format!("{what} must be {wanted}, not {found}")).help(help)
}

fn key_name(key: Value) -> String {
    match key {
        Value::Text(text) => shorten(text),
        other => other
            .number()
            .map_or("?".to_owned(), |number| number.to_string()),
    }
}
