//! The parameters of a character's scripts, as values that can be tuned.

use super::dial::{Dial, decimal, plain_unit};
use super::overrides::script_name;
use super::scripts::entry_parts;
use super::tunable::{Choice, Control, Home, Tunable, plain_text};
use crate::load::yaml::{self, Node};
use crate::script::{Parameter, Script};
use crate::sim::Character;

/// For the scripts that `root` lists, which is a character or a level.
pub(super) fn script_values(root: &Node, character: &Character, tile: f64) -> Vec<Tunable> {
    let mut values = Vec::new();
    let entries = root.get("scripts").map_or(&[][..], Node::items);
    for (listed, settings) in entries.iter().filter_map(entry_parts) {
        let mut attached = character.scripts.list.iter();
        let Some(attached) = attached.find(|it| it.script.name == script_name(listed)) else {
            continue;
        };
        let script = &attached.script;
        // In the order of the source.
        let mut params = Vec::from_iter(&attached.params);
        params.sort_by_key(|(name, _)| std::cmp::Reverse(declaration(script, name).len()));
        for (name, parameter) in params {
            let written = settings.and_then(|settings| settings.get(name));
            values.extend(values_of(script, name, parameter, written, tile));
        }
    }
    values
}

/// There is one value, or one for each item of a list.
fn values_of(
    script: &Script,
    name: &str,
    parameter: &Parameter,
    written: Option<&Node>,
    tile: f64,
) -> Vec<Tunable> {
    let line = declaration(script, name).lines().next().unwrap_or_default();
    let help = match line.split_once("--") {
        Some((code, comment)) if !code.contains('=') => {
            format!(
                "{}\n{name}: {}",
                script.sources.own.opening_comment(),
                comment.trim()
            )
        }
        _ => script.sources.own.opening_comment(),
    };
    // Only the source has a default's unit, as in "175%".
    let quoted = line.split(['"', '\'']).nth(1);
    let text = match (written, quoted) {
        (Some(node), _) => plain_text(node),
        (None, Some(quoted)) if Parameter::guess(quoted).as_ref() == Ok(parameter) => {
            quoted.to_owned()
        }
        (None, _) => default_text(parameter),
    };
    let whole = Tunable {
        key: format!("scripts.{}.{name}", script.name),
        group: script.name.clone(),
        name: name.to_owned(),
        help: help.trim().to_owned(),
        control: control_of(parameter, &text, tile),
        text,
        is_written: written.is_some(),
        home: Home::Character,
        origin: None,
        around: Default::default(),
        needs: Vec::new(),
    };
    let Parameter::List(items) = parameter else {
        return vec![whole];
    };

    let texts: Vec<String> = match written {
        Some(list) => list.items().iter().map(yaml::inline).collect(),
        None => items.iter().map(default_text).collect(),
    };
    let mut values = Vec::new();
    for (index, (item, text)) in items.iter().zip(&texts).enumerate() {
        let before: String = texts[..index].iter().map(|it| format!("{it}, ")).collect();
        let after: String = texts[index + 1..]
            .iter()
            .map(|it| format!(", {it}"))
            .collect();
        values.push(Tunable {
            name: format!("{name} {}", index + 1),
            text: text.clone(),
            control: control_of(item, text, tile),
            around: [format!("[{before}"), format!("{after}]")],
            ..whole.clone()
        });
    }
    values
}

fn control_of(parameter: &Parameter, text: &str, tile: f64) -> Control {
    let dial = match parameter {
        Parameter::Boolean(_) => {
            return Control::Choice(vec![Choice::new("false", ""), Choice::new("true", "")]);
        }
        Parameter::Integer(_) => Dial::new(text, None, None, tile).map(Dial::whole),
        Parameter::Quantity(quantity) => Dial::new(text, None, quantity.dimension, tile),
        Parameter::Text(text) => match Parameter::guess(text) {
            Ok(Parameter::Quantity(_)) => Dial::new(text, None, None, tile),
            _ => None,
        },
        Parameter::List(_) => None,
    };
    dial.map_or(Control::Fixed, Control::Dial)
}

/// A script's source from a parameter's default on, or nothing if that isn't plain to see.
fn declaration<'a>(script: &'a Script, name: &str) -> &'a str {
    after_key(after_key(&script.sources.own.text, "params"), name)
}

/// What follows the first `key =`.
fn after_key<'a>(source: &'a str, key: &str) -> &'a str {
    for (start, _) in source.match_indices(key) {
        let is_in_word =
            source[..start].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
        if !is_in_word
            && let Some(rest) = source[start + key.len()..].trim_start().strip_prefix('=')
        {
            return rest;
        }
    }
    ""
}

/// A script's default, as YAML.
fn default_text(parameter: &Parameter) -> String {
    match parameter {
        Parameter::Integer(whole) => whole.to_string(),
        Parameter::Boolean(flag) => flag.to_string(),
        Parameter::Text(text) => yaml::word(text),
        Parameter::Quantity(quantity) if quantity.resolve(1.0).is_infinite() => "none".to_owned(),
        Parameter::Quantity(quantity) => {
            let value = quantity.resolve(1.0);
            let in_tiles = value != quantity.resolve(2.0);
            decimal(value) + &plain_unit(quantity.dimension, in_tiles)
        }
        Parameter::List(items) => {
            let items: Vec<String> = items.iter().map(default_text).collect();
            format!("[{}]", items.join(", "))
        }
    }
}
