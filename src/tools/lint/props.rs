//! The props that scripts read, and those that they all but read, such as `hieght`.
//!
//! An unread prop raises no error, since it may be for another character's script or for the game.

use super::spelling::is_slip;
use super::tokens::{tokens, unquoted};
use crate::error::{Error, shorten};
use crate::load::ThingWarning;
use crate::script::Source;
use crate::sim::Character;
use crate::world::{Definition, check_prop_name};
use std::collections::{BTreeMap, BTreeSet};

/// By their usual names. What is read from these is no prop.
const NOT_THINGS: [&str; 7] = ["c", "s", "p", "math", "string", "table", "utf8"];

/// A `thing.key` or a `thing["key"]` in a script.
pub(super) struct Read<'a> {
    pub key: &'a str,
    /// The script picks the thing by its name, so the prop alone doesn't make it act.
    pub is_of_named_thing: bool,
    /// The script asks whether that thing has a switch.
    asks_for_switch: bool,
}

pub(super) fn reads_in(source: &Source) -> Vec<Read<'_>> {
    let tokens: Vec<&str> = tokens(&source.text).iter().map(|token| token.0).collect();
    let mut read = Vec::new();
    let mut named = BTreeSet::new();
    let mut switched = BTreeSet::new();
    for start in 0..tokens.len() {
        match tokens[start..] {
            [thing, ".", "name", ..] | [thing, "=", _, ":", "zone" | "nearest", ..] => {
                named.insert(thing);
            }
            ["can_switch", "(", thing, ")", ..] => _ = switched.insert(thing),
            [owner, ..] if NOT_THINGS.contains(&owner) => {}
            [thing, ".", key, ..] => read.push((thing, key)),
            [thing, "[", key, ..] => read.extend(unquoted(key).map(|key| (thing, key))),
            _ => {}
        }
    }
    read.retain(|(_, key)| check_prop_name(key).is_ok());
    let described = |(thing, key)| Read {
        key,
        is_of_named_thing: named.contains(thing),
        asks_for_switch: switched.contains(thing),
    };
    read.into_iter().map(described).collect()
}

/// Each read of a prop in a character's scripts, with the script's name.
pub(super) fn reads_by(character: &Character) -> impl Iterator<Item = (&str, Read<'_>)> {
    character.scripts.list.iter().flat_map(|attached| {
        let reads = attached.script.sources.all().flat_map(reads_in);
        reads.map(|read| (attached.script.name.as_str(), read))
    })
}

pub(super) fn misspelt_props<'a>(
    character: &Character,
    things: &[&'a Definition],
) -> Vec<ThingWarning<'a>> {
    let read: BTreeSet<&str> = reads_by(character).map(|(_, read)| read.key).collect();
    let mut unread = BTreeMap::new();
    for &thing in things {
        for key in thing.props.keys() {
            if !read.contains(key.as_str()) {
                unread.entry(key.as_str()).or_insert(thing);
            }
        }
    }
    let warning_for = |(key, thing)| {
        let near = read.iter().find(|near| is_slip(key, near))?;
        let message = format!(
            "no script reads the prop `{}`, but one reads `{}`",
            shorten(key),
            shorten(near)
        );
        Some(ThingWarning {
            thing,
            prop: Some(key),
            warning: Error::new(message).help("spell them alike: case counts"),
        })
    };
    unread.into_iter().filter_map(warning_for).collect()
}

/// Things without a switch, with a prop that is read only from things that are to be switched.
pub(super) fn missing_switches<'a>(
    character: &Character,
    things: &[&'a Definition],
) -> Vec<ThingWarning<'a>> {
    let reads: Vec<(&str, Read)> = reads_by(character).collect();
    let warning_for = |&thing: &&'a Definition| {
        thing.props.keys().find_map(|key| {
            let mut readers = reads.iter().filter(|(_, read)| read.key == key);
            let (script, _) = readers.clone().next()?;
            if !readers.all(|(_, read)| read.asks_for_switch && !read.is_of_named_thing) {
                return None;
            }
            let message = format!(
                "`{script}` acts on the prop `{}` only if the thing has a `switch`",
                shorten(key)
            );
            Some(ThingWarning {
                thing,
                prop: None,
                warning: Error::new(message).help("add `switch: on`"),
            })
        })
    };
    let fixed = things.iter().filter(|thing| thing.switch.is_none());
    fixed.filter_map(warning_for).collect()
}
