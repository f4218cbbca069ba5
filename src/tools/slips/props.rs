//! Props that a script all but reads, such as `hieght`, and those that all but name a thing, such as
//! `opens: dor`.
//!
//! Neither raises an error, since a prop may be for another character's script or for the game.

use super::spelling::is_slip;
use super::tokens::{tokens, unquoted};
use crate::error::{Error, shorten};
use crate::sim::Character;
use crate::world::{Level, Prop, Things, check_prop_name};
use std::collections::BTreeSet;

/// By their usual names. What is read from these is no prop.
const NOT_THINGS: [&str; 7] = ["c", "s", "p", "math", "string", "table", "utf8"];
/// Each is held against every name, so the rest are not looked at.
const MOST_TEXTS: usize = 1000;
/// Finding a line means parsing the level again.
const MOST_SLIPS: usize = 12;

pub(in crate::tools) struct PropSlip<'a> {
    pub key: &'a str,
    /// If the slip is in the prop's value, and not in its key.
    pub text: Option<&'a str>,
    pub warning: Error,
}

pub(in crate::tools) fn misspelt_props<'a>(
    character: &Character,
    level: &'a Level,
) -> Vec<PropSlip<'a>> {
    let things = &level.geometry.things;
    let read = keys_read_by(character);
    let mut unread = BTreeSet::new();
    let mut texts = BTreeSet::new();
    // What a prop does name is not what another meant, and nor is a thing that has such a prop.
    let mut named = BTreeSet::new();
    for record in &things.records {
        for (key, prop) in &record.definition.props {
            if !read.contains(key.as_str()) {
                unread.insert(key.as_str());
                continue;
            }
            for text in texts_in(prop) {
                texts.insert((key.as_str(), text));
                named.insert(text);
                named.extend(record.definition.name.as_deref());
            }
        }
    }
    let in_keys = unread.into_iter().filter_map(|key| slip_in_key(key, &read));
    let in_texts = texts
        .into_iter()
        .take(MOST_TEXTS)
        .filter_map(|(key, text)| slip_in_text(key, text, things, &named));
    in_keys.chain(in_texts).take(MOST_SLIPS).collect()
}

/// Each `key` of a `thing.key` or a `thing["key"]` in the scripts.
fn keys_read_by(character: &Character) -> BTreeSet<&str> {
    let mut keys = BTreeSet::new();
    for attached in &character.scripts.list {
        for source in attached.script.sources.all() {
            for row in tokens(&source.text).windows(3) {
                let key = match *row {
                    [(owner, _), ..] if NOT_THINGS.contains(&owner) => None,
                    [_, (".", _), (key, _)] => Some(key),
                    [_, ("[", _), (key, _)] => unquoted(key),
                    _ => None,
                };
                keys.extend(key.filter(|key| check_prop_name(key).is_ok()));
            }
        }
    }
    keys
}

fn texts_in(prop: &Prop) -> impl Iterator<Item = &str> {
    let items = match prop {
        Prop::List(items) => items,
        single => std::slice::from_ref(single),
    };
    items.iter().filter_map(|item| match item {
        Prop::Text(text) => Some(text.as_str()),
        _ => None,
    })
}

fn slip_in_key<'a>(key: &'a str, read: &BTreeSet<&str>) -> Option<PropSlip<'a>> {
    let near = read.iter().find(|near| is_slip(key, near))?;
    let message = format!(
        "no script reads the prop `{}`, but one reads `{}`",
        shorten(key),
        shorten(near)
    );
    Some(PropSlip {
        key,
        text: None,
        warning: Error::new(message).help("spell them alike: case counts"),
    })
}

fn slip_in_text<'a>(
    key: &'a str,
    text: &'a str,
    things: &Things,
    named: &BTreeSet<&str>,
) -> Option<PropSlip<'a>> {
    if things.by_name.contains_key(text) {
        return None;
    }
    let switchable = things.switchable.iter();
    let mut names = switchable.filter_map(|&thing| things[thing].definition.name.as_deref());
    let near = names.find(|name| !named.contains(name) && is_slip(text, name))?;
    let message = format!(
        "the prop `{}` says `{}`, but the level has `{}`",
        shorten(key),
        shorten(text),
        shorten(near)
    );
    Some(PropSlip {
        key,
        text: Some(text),
        warning: Error::new(message).help("if it means that thing, spell them alike: case counts"),
    })
}
