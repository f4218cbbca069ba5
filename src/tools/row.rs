//! One line of the trace.

use crate::sim::{Bodies, Character, Events, ScriptValue, State};
use crate::world::{Level, PLAYER, is_player};
use serde_json::{Map, Value};
use std::io::{self, Write};

/// A character after `tick`.
pub(crate) struct Row<'a> {
    pub tick: u64,
    pub character: &'a Character,
    pub level: &'a Level,
    pub state: &'a State,
    pub bodies: &'a Bodies,
    pub clip: &'a str,
    /// The runtime's own events, which come before the tick's.
    pub notices: &'a [&'a str],
    pub events: Events<'a>,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    tick: u64,
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
    width: f64,
    height: f64,
    grounded: bool,
    anim: &'a str,
    events: Vec<&'a str>,
    scripts: Map<String, Value>,
    switched: Vec<&'a str>,
    up: i8,
    things: Vec<ThingRow<'a>>,
    hash: String,
}

/// A thing that is a character, and is on.
#[derive(serde::Serialize)]
pub(super) struct ThingRow<'a> {
    /// Empty for a nameless one.
    pub name: &'a str,
    pub x: f64,
    pub y: f64,
    pub vx: f64,
    pub vy: f64,
    pub grounded: bool,
}

/// In the order of the file. One that waits for room to start is not there yet.
pub(super) fn thing_rows<'a>(bodies: &Bodies, level: &'a Level) -> Vec<ThingRow<'a>> {
    let present = bodies.iter().filter(|thing| !thing.body.buried);
    let rows = present.map(|thing| {
        let name = &level.geometry.things[thing.thing].definition.name;
        let (position, velocity) = (
            thing.body.level_position(),
            thing.body.turned(thing.body.velocity),
        );
        // Adding zero turns -0 into 0.
        ThingRow {
            name: name.as_deref().unwrap_or_default(),
            x: position.x + 0.0,
            y: position.y + 0.0,
            vx: velocity.x + 0.0,
            vy: velocity.y + 0.0,
            grounded: thing.body.ground.is_some(),
        }
    });
    rows.collect()
}

pub(crate) fn write_row(out: &mut impl Write, row: Row) -> io::Result<()> {
    let state = row.state;
    // Adding zero turns -0 into 0.
    let [x, y] = state.position().map(|part| part + 0.0);
    let [vx, vy] = state.velocity().map(|part| part + 0.0);
    let mut events = row.notices.to_vec();
    events.extend(row.events.iter().map(|event| event.name));

    // A script that keeps nothing is listed too.
    let mut scripts = Map::new();
    for attached in &row.character.scripts.list {
        scripts.insert(attached.script.name.clone(), Map::new().into());
    }
    for (script, name, value) in state.script_values(row.character) {
        let value: Value = match value {
            ScriptValue::Boolean(flag) => flag.into(),
            ScriptValue::Number(number) => number.into(),
            ScriptValue::Text(text) => text.into(),
            ScriptValue::Thing(thing) => thing_label(row.level, thing).into(),
        };
        match name.split_once('[') {
            None => scripts[script][name] = value,
            Some((list, _)) => match &mut scripts[script][list] {
                Value::Array(entries) => entries.push(value),
                absent => *absent = vec![value].into(),
            },
        }
    }

    let json = Json {
        tick: row.tick,
        x,
        y,
        vx,
        vy,
        width: state.width(row.character),
        height: state.height(),
        grounded: state.grounded(),
        anim: row.clip,
        events,
        scripts,
        switched: state.switched(row.level),
        up: state.up() as i8,
        things: thing_rows(row.bodies, row.level),
        hash: format!("{:016x}", row.bodies.hash(state.hash())),
    };
    serde_json::to_writer(&mut *out, &json)?;
    out.write_all(b"\n")
}

/// A thing's name, or else its kind.
fn thing_label(level: &Level, thing: u32) -> Option<&str> {
    if is_player(thing) {
        return Some(PLAYER);
    }
    let definition = &level
        .geometry
        .things
        .records
        .get(thing as usize)?
        .definition;
    Some(definition.name.as_deref().unwrap_or(definition.kind.name()))
}
