//! Names that a script waits for and a level all but has, such as `sprng` for `spring`.
//!
//! A misspelt name raises no error, since a character may well carry a script that a level has no
//! use for. So this reads the scripts' text for the usual ways of asking after a thing.

use crate::error::{Error, plain_name, shorten};
use crate::script::{Attached, Parameter, Source};
use crate::sim::Character;
use crate::world::Level;

/// Their first argument is a thing's name.
const CALLS: [&str; 5] = ["in_zone", "zone", "nearest", "switch", "can_switch"];
/// Their fourth argument is a zone's name.
const HOOKS: [&str; 2] = ["on_enter", "on_exit"];
/// A shorter name with one letter changed is more likely another word than a slip.
const SHORTEST_MISTYPED: usize = 4;

pub(super) fn near_misses(character: &Character, level: &Level, level_label: &str) -> Vec<Error> {
    let mut wanted = Vec::new();
    for attached in &character.scripts.list {
        for source in attached.script.sources.all() {
            wanted.extend(Reader::new(attached, source).wanted());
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

fn is_slip(one: &str, other: &str) -> bool {
    let plain = [plain_name(one), plain_name(other)];
    if plain[0] == plain[1] {
        return !plain[0].is_empty();
    }
    if strsim::damerau_levenshtein(&plain[0], &plain[1]) > 1 {
        return false;
    }
    let is_one_of_a_series =
        series(one) == series(other) && series(one) != one && series(other) != other;
    let shortest = plain[0].len().min(plain[1].len());
    let is_changed_letter = strsim::hamming(&plain[0], &plain[1]) == Ok(1);
    let is_other_word = shortest < SHORTEST_MISTYPED && (is_changed_letter || shortest < 2);
    !is_one_of_a_series && !is_other_word
}

/// A name without the number or the letter that tells it from its fellows, as in `key2` or
/// `door_b`.
fn series(name: &str) -> &str {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match stem.rsplit_once(['_', '-', ' ']) {
        Some((start, end)) if end.len() <= 1 => start,
        _ => stem,
    }
}

/// A name that a script waits for.
struct Wish<'a> {
    name: &'a str,
    parameter: Option<&'a str>,
    source: &'a Source,
    line: usize,
}

/// One file of one script, as tokens without the comments. A string keeps its quotes.
struct Reader<'a> {
    attached: &'a Attached,
    source: &'a Source,
    tokens: Vec<&'a str>,
    lines: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn new(attached: &'a Attached, source: &'a Source) -> Self {
        let mut reader = Self {
            attached,
            source,
            tokens: Vec::new(),
            lines: Vec::new(),
        };
        let mut rest = source.text.as_str();
        let mut line = 1;
        while !rest.is_empty() {
            let (token, after) = rest.split_at(token_length(rest));
            if !token.starts_with("--") && !token.starts_with(char::is_whitespace) {
                reader.tokens.push(token);
                reader.lines.push(line);
            }
            line += token.matches('\n').count();
            rest = after;
        }
        reader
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
                let params = &self.attached.params;
                let (key, Parameter::Text(name)) = params.iter().find(|(other, _)| other == key)?
                else {
                    return None;
                };
                let is_default = |tokens: &[&str]| {
                    tokens[..2] == [key, "="] && unquoted(tokens[2]) == Some(name)
                };
                let default = self.tokens.windows(3).position(is_default);
                wish(name.as_str(), Some(key.as_str()), default.unwrap_or(index))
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

fn unquoted(token: &str) -> Option<&str> {
    token.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

/// The bytes in the word, string, comment or sign that `text` starts with.
fn token_length(text: &str) -> usize {
    let end_of = |closing: &str| {
        text.find(closing)
            .map_or(text.len(), |start| start + closing.len())
    };
    if let Some(rest) = text.strip_prefix("--").unwrap_or(text).strip_prefix('[') {
        let after_level = rest.trim_start_matches('=');
        if after_level.starts_with('[') {
            return end_of(&format!("]{}]", &rest[..rest.len() - after_level.len()]));
        }
    }
    if text.starts_with("--") {
        return end_of("\n");
    }
    if ["==", "~=", ".."].iter().any(|sign| text.starts_with(sign)) {
        return 2;
    }
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut letters = text.char_indices();
    match letters.next() {
        Some((_, quote @ ('"' | '\''))) => {
            while let Some((index, letter)) = letters.next() {
                if letter == quote {
                    return index + 1;
                } else if letter == '\\' {
                    letters.next();
                }
            }
            text.len()
        }
        Some((_, first)) if !is_in_word(first) => first.len_utf8(),
        _ => text
            .find(|letter| !is_in_word(letter))
            .unwrap_or(text.len()),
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
