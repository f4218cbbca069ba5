//! The overrides that change a level: `things.NAME.dx`, `things.NAME.dy` and
//! `things.NAME.props.KEY`.

use super::level::read_prop;
use super::loader::{Loaded, Loader};
use super::values::{Length, Range, Scale};
use super::yaml::Node;
use crate::error::{Error, shorten, suggest};
use crate::world::{Edit, Level};
use std::collections::BTreeMap;

/// What a key changes about its things.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Dx,
    Dy,
    Prop(String),
}

/// One such key, with its value.
#[derive(Clone, Debug)]
pub(super) struct ThingSetting {
    pub name: String,
    pub part: Part,
    pub value: Node,
    /// The level may lack the thing, as the same key goes to other levels too.
    pub is_optional: bool,
}

/// The name and the part in a key. A name may have dots in it.
pub(super) fn split_key(key: &str) -> Option<(&str, Part)> {
    let (_, rest) = key.split_once('.')?;
    let (name, part) = match (rest.split_once(".props."), rest.rsplit_once('.')) {
        (Some((_, "")), _) => return None,
        (Some((name, prop)), _) => (name, Part::Prop(prop.trim().to_owned())),
        (None, Some((name, "dx"))) => (name, Part::Dx),
        (None, Some((name, "dy"))) => (name, Part::Dy),
        _ => return None,
    };
    Some((name.trim(), part))
}

/// Adds a key, or each of those in a map under the start of one.
pub(super) fn add_settings(key: &str, value: Node, all: &mut Vec<ThingSetting>) -> Loaded<()> {
    match split_key(key) {
        Some((name, part)) => all.push(ThingSetting {
            name: name.to_owned(),
            part,
            value,
            is_optional: false,
        }),
        None if value.entries().is_empty() => {
            return Err(value.location.mistake(
                format!("`{}` is not a key of a thing", shorten(key)),
                "write `things.NAME.dx`, `things.NAME.dy` or `things.NAME.props.KEY`",
            ));
        }
        None => {
            for (inner, value) in value.entries() {
                add_settings(&format!("{key}.{inner}"), value.clone(), all)?;
            }
        }
    }
    Ok(())
}

pub(super) fn check_name(level: &Level, name: &str) -> Result<(), Error> {
    let known = &level.geometry.things.by_name;
    if known.contains_key(name) {
        return Ok(());
    }
    let message = format!("the level has no thing called `{}`", shorten(name));
    Err(Error::new(message).help(suggest(name, known.keys().map(String::as_str))))
}

/// The level with these settings in place of any earlier ones. Those for other levels' things change
/// nothing.
pub(super) fn edited(level: &Level, settings: &[ThingSetting]) -> Loaded<Level> {
    let scale = Scale { tile: level.tile() };
    let mut edits: BTreeMap<String, Edit> = BTreeMap::new();
    for setting in settings {
        let ThingSetting { name, value, .. } = setting;
        let edit = edits.entry(name.clone()).or_default();
        let length = |key| scale.value(key, &Loader::read::<Length>(value)?, Range::COORDINATE);
        match &setting.part {
            Part::Dx => edit.offset.x = length("dx")?,
            Part::Dy => edit.offset.y = length("dy")?,
            Part::Prop(key) => {
                _ = edit
                    .props
                    .insert(key.clone(), read_prop(key, value, scale)?)
            }
        }
        if !level.has_range_for(name, edit.offset) {
            let message = "this takes the thing beyond the world's range of 10^7 px";
            return Err(value.location.mistake(message, "move it less far"));
        }
    }
    Ok(level.edited(&edits))
}
