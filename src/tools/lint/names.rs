//! Names that a script waits for and a level all but has, such as `sprng` for `spring`.
//!
//! A misspelt name raises no error, since a character may well carry a script that a level has no
//! use for. So this reads the scripts' text for the usual ways of asking after a thing.

use super::spelling::is_slip;
use super::tokens::{tokens, unquoted};
use crate::error::{Error, shorten};
use crate::script::{Attached, Parameter, Source};
use crate::sim::Character;
use crate::world::Level;

/// Their first argument is a thing's name.
const CALLS: [&str; 5] = ["in_zone", "zone", "nearest", "switch", "can_switch"];
/// Their fourth argument is a zone's name.
const HOOKS: [&str; 2] = ["on_enter", "on_exit"];

pub(super) fn near_misses(character: &Character, level: &Level, level_label: &str) -> Vec<Error> {
    let mut wanted = Vec::new();
    for attached in &character.scripts.list {
        for source in attached.script.sources.all() {
            wanted.extend(Reader::new(Some(attached), source).wanted());
        }
    }
    let present = &level.geometry.things.by_name;
    // A thing that some script does ask for is not what another meant.
    let unasked: Vec<&String> = present
        .keys()
        .filter(|&name| wanted.iter().all(|wish| wish.name != name))
        .collect();
    let mut warnings = Vec::new();
    let mut told = Vec::new();
    for wish in &wanted {
        let subject = (wish.name, &wish.source.file);
        if present.contains_key(wish.name) || told.contains(&subject) {
            continue;
        }
        let Some(near) = unasked.iter().find(|name| is_slip(wish.name, name)) else {
            continue;
        };
        told.push(subject);
        let name = shorten(wish.name);
        let near = shorten(near);
        let message = format!("the script waits for `{name}`, but {level_label} has `{near}`");
        let help = match wish.parameter {
            Some(key) => {
                format!("spell them alike: the script's name comes from its parameter `{key}`")
            }
            None => "spell them alike: a name must match exactly, and case counts".to_owned(),
        };
        warnings.push(Error::new(message).help(help).at(
            &wish.source.file,
            &wish.source.text,
            wish.line,
        ));
    }
    warnings
}

/// The names that a script waits for, with its default parameters.
pub(super) fn names_in(source: &Source) -> impl Iterator<Item = &str> {
    let wanted = Reader::new(None, source).wanted();
    wanted.into_iter().map(|wish| wish.name)
}

/// A name that a script waits for.
struct Wish<'a> {
    name: &'a str,
    parameter: Option<&'a str>,
    source: &'a Source,
    line: usize,
}

/// One file of one script.
struct Reader<'a> {
    /// `None` for a script that isn't running.
    attached: Option<&'a Attached>,
    source: &'a Source,
    tokens: Vec<&'a str>,
    lines: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn new(attached: Option<&'a Attached>, source: &'a Source) -> Self {
        let (tokens, lines) = tokens(&source.text).into_iter().unzip();
        Self {
            attached,
            source,
            tokens,
            lines,
        }
    }

    fn wanted(&self) -> Vec<Wish<'a>> {
        let mut wanted = Vec::new();
        // What the hook that is being read calls its zone.
        let mut zone = "zone";
        for index in 0..self.tokens.len() {
            let (before, after) = self.tokens.split_at(index);
            match *after {
                [hook, "=", "function", "(", _, ",", _, ",", _, ",", name, ..]
                | [hook, "(", _, ",", _, ",", _, ",", name, ..]
                    if HOOKS.contains(&hook) =>
                {
                    zone = name
                }
                [hook, ..] if hook.starts_with("on_") => zone = "zone",
                [":", call, "(", ..] if CALLS.contains(&call) => {
                    wanted.extend(self.wish_at(index + 3))
                }
                [":", call, _, ..] if CALLS.contains(&call) => {
                    wanted.extend(self.wish_at(index + 2))
                }
                ["==" | "~=", ref right @ ..] => {
                    let is_name_on_left = before.ends_with(&[".", "name"])
                        || (before.ends_with(&[zone]) && !before.ends_with(&[".", zone]));
                    let is_name_on_right = right.starts_with(&[zone])
                        || matches!(right, [_, ".", "name", ..] | [_, ".", _, ".", "name", ..]);
                    if is_name_on_left {
                        wanted.extend(self.wish_at(index + 1));
                    } else if is_name_on_right {
                        let length = if matches!(before, [.., _, ".", _]) {
                            3
                        } else {
                            1
                        };
                        wanted.extend(self.wish_at(index.saturating_sub(length)));
                    }
                }
                _ => {}
            }
        }
        wanted
    }

    /// The name that starts at a token: a string, a parameter, or a local that was given a string.
    fn wish_at(&self, index: usize) -> Option<Wish<'a>> {
        let wish = |name, parameter, index: usize| {
            Some(Wish {
                name,
                parameter,
                source: self.source,
                line: self.lines[index],
            })
        };
        match *self.tokens.get(index..)? {
            // Only a part of a name.
            [_, "..", ..] | [_, ".", _, "..", ..] | [] => None,
            [_, ".", key, ..] => {
                let is_default =
                    |row: &[&str]| row[..2] == [key, "="] && unquoted(row[2]).is_some();
                let default = self.tokens.windows(3).position(is_default);
                let default_name = default.and_then(|start| unquoted(self.tokens[start + 2]));
                let name = match self.attached {
                    Some(attached) => match attached.params.iter().find(|param| param.0 == key)? {
                        (_, Parameter::Text(name)) => name.as_str(),
                        _ => return None,
                    },
                    None => default_name?,
                };
                let written = default.filter(|_| default_name == Some(name));
                wish(name, Some(key), written.unwrap_or(index))
            }
            [token, ..] => {
                if let Some(name) = unquoted(token) {
                    return wish(name, None, index);
                }
                let declared = self
                    .tokens
                    .windows(4)
                    .position(|tokens| tokens[..3] == ["local", token, "="])?
                    + 3;
                if self.tokens.get(declared + 1) == Some(&"..") {
                    return None;
                }
                wish(unquoted(self.tokens[declared])?, None, declared)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Project;

    /// The line of each warning, for a script's second line and a level with one zone.
    fn warned(code: &str, zone: &str) -> Vec<usize> {
        let script =
            format!("local FAR = 'sprng' return {{ params = {{ pad = 'sprng' }},\n{code} }}");
        let project = Project::embedded()
            .with_file("scripts/mine.lua", script)
            .with_file(
                "configs/characters/mine.yaml",
                "jump: {height: 48, duration: 0.4}\nscripts: [mine]",
            )
            .with_file(
                "configs/levels/mine.yaml",
                format!("spawn: [0, 0]\nzones: [{{name: {zone}, rect: [0, 0, 8, 8]}}]"),
            );
        let level = project.level("mine").unwrap();
        let character = project.character("mine", &level, 60).unwrap();
        let warnings = super::near_misses(&character, &level, "mine.yaml");
        warnings.iter().filter_map(crate::Error::line).collect()
    }

    #[test]
    fn a_slip_is_found_where_it_was_written() {
        for (code, line) in [
            ("on_tick = function(c) c:in_zone('sprng') end", 2),
            ("on_tick = function(c) c:nearest \"Spring\" end", 2),
            ("on_tick = function(c) c:zone(FAR) end", 1),
            ("on_enter = function(c, s, p, z) return z == p.pad end", 1),
            ("on_exit = function(c, s, p, z) return 'sprign' ~= z end", 2),
            (
                "on_touch = function(c, s, p, it) return it.name == 'springs' end",
                2,
            ),
        ] {
            assert_eq!(warned(code, "spring"), [line], "{code}");
        }
    }

    #[test]
    fn other_strings_and_other_names_are_left_alone() {
        for (code, zone) in [
            (
                "on_tick = function(c) c:emit('sprng') --[[ c:zone('sprng') ]] end",
                "spring",
            ),
            (
                "on_event = function(c, s, p, name) return name == 'sprng' end",
                "spring",
            ),
            (
                "on_tick = function(c) c:zone('lift'); c:zone('list') end",
                "lift",
            ),
            ("on_tick = function(c) c:zone('door' .. 1) end", "door1"),
            ("on_tick = function(c) c:zone('key1') end", "key2"),
            ("on_tick = function(c) c:zone('door_a') end", "door_b"),
            ("on_tick = function(c) c:zone('mud') end", "bud"),
        ] {
            assert_eq!(warned(code, zone), [0; 0], "{code}");
        }
    }
}
