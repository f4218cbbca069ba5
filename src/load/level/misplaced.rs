//! Keys that are written in the wrong part of a thing, or on the wrong sort of thing.

use crate::error::{Error, shorten};
use crate::load::loader::Loader;
use crate::load::yaml::{Mistake, Node};

/// Keys of a thing that a script would hardly want as props.
const UNLIKELY_PROPS: [&str; 4] = ["switch", "belt", "driven", "one_way"];

/// Where in a level a thing is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Shapes,
    Zones,
    Legend,
}

pub(super) fn things(level: &Node) -> impl Iterator<Item = (Section, &Node)> {
    let items = |key| level.get(key).map_or(&[][..], Node::items).iter();
    let imported = level.get("import").and_then(|import| import.get("things"));
    let letters = level
        .get("legend")
        .into_iter()
        .chain(imported)
        .flat_map(Node::entries);
    let shapes = items("shapes").map(|shape| (Section::Shapes, shape));
    let zones = items("zones").map(|zone| (Section::Zones, zone));
    let letters = letters.map(|(_, letter)| (Section::Legend, letter));
    shapes.chain(zones).chain(letters)
}

/// Gives a mistake in one of a thing's keys the advice that fits that key.
pub(super) fn explain(level: &Node, mistake: Mistake) -> Mistake {
    for (section, thing) in things(level) {
        for (key, value) in thing.entries() {
            if mistake.location == Some(value.location)
                && let Some(help) = advice(section, key, value, &mistake.error)
            {
                return value.location.blame(mistake.error.help(help));
            }
        }
    }
    mistake
}

fn advice(section: Section, key: &str, value: &Node, error: &Error) -> Option<String> {
    let help = match (section, key, value.text()) {
        (_, "switch", _) => "write `on` or `off`, for how it starts",
        (Section::Shapes, "kind", Some("solid" | "one_way")) => {
            "a shape is solid, unless it has `one_way: true`"
        }
        (Section::Shapes, "kind", _) => "list a trigger, a goal or a hazard under `zones`",
        (Section::Zones, "one_way", _) | (Section::Zones, "kind", Some("solid" | "one_way")) => {
            "a zone stops nothing: list it under `shapes`, which are solid or have `one_way: true`"
        }
        (Section::Shapes | Section::Zones, "separate", _) => {
            "only a letter of the `legend` has it: each entry here is one thing"
        }
        (Section::Legend, "one_way", _) => "write `kind: one_way`",
        (Section::Legend, "rect" | "polygon", _) => {
            "a letter fills its cells: list any other outline under `shapes` or `zones`"
        }
        _ => {
            let choices = error.suggestion()?;
            let is_like_no_key =
                error.message().starts_with("unknown key") && choices.starts_with("choose from");
            return is_like_no_key.then(|| {
                let key = shorten(key);
                format!("a value for scripts goes in `props: {{{key}: ...}}`. Otherwise {choices}")
            });
        }
    };
    Some(help.to_owned())
}

impl Loader<'_> {
    /// For a brace that was closed too late, as in `props: {opens: door, switch: on}`.
    pub(super) fn warn_of_keys_in_props(&mut self, level: &Node) {
        for (_, thing) in things(level) {
            for (key, value) in thing.get("props").map_or(&[][..], Node::entries) {
                // Text may well name another thing, as in `props: {switch: lever}`.
                let is_name = value.text().is_some_and(|text| {
                    value.boolean().is_none() && text.starts_with(char::is_alphabetic)
                });
                if UNLIKELY_PROPS.contains(&key.as_str()) && thing.get(key).is_none() && !is_name {
                    self.warn(value.location.mistake(
                        format!("inside `props`, `{key}` is only a value for scripts"),
                        "move it out of `props` to have it act, or give the prop another name",
                    ));
                }
            }
        }
    }
}
