//! One line of the trace.

use super::actor::Actor;
use crate::script::Value;
use crate::sim::{Character, Events};
use serde_json::{Map, json};
use std::io::{self, Write};

/// Writes the state after `tick`. `notices` are the runtime's own events, which come before the tick's.
pub(crate) fn write_row(
    out: &mut impl Write,
    tick: u64,
    character: &Character,
    actor: &Actor,
    events: Events,
    notices: &[&str],
) -> io::Result<()> {
    let state = &actor.state;
    // Adding zero turns -0 into 0.
    let [x, y] = state.position().map(|part| part + 0.0);
    let [vx, vy] = state.velocity().map(|part| part + 0.0);
    let value = |slot: usize| match state.slots[slot].value() {
        Value::Boolean(flag) => json!(flag),
        other => json!(other.number()),
    };
    let scripts = character.scripts.list.iter().map(|attached| {
        let values: Map<_, _> = attached
            .slots()
            .map(|(name, slot)| (name.to_owned(), value(slot)))
            .collect();
        (attached.script.name.clone(), values.into())
    });
    #[derive(serde::Serialize)]
    struct Row<'a> {
        tick: u64,
        x: f64,
        y: f64,
        vx: f64,
        vy: f64,
        height: f64,
        grounded: bool,
        anim: &'a str,
        events: Vec<&'a str>,
        scripts: Map<String, serde_json::Value>,
        hash: String,
    }
    let row = Row {
        tick,
        x,
        y,
        vx,
        vy,
        height: state.height(),
        grounded: state.grounded(),
        anim: events.clip().unwrap_or(actor.animator.phase.name()),
        events: notices
            .iter()
            .copied()
            .chain(events.iter().map(|event| event.name))
            .collect(),
        scripts: scripts.collect(),
        hash: format!("{:016x}", state.hash()),
    };
    serde_json::to_writer(&mut *out, &row)?;
    out.write_all(b"\n")
}
