//! Changing a YAML text so that it holds other values, with every other byte left as it is.

use super::node::{Node, Value};
use super::outline::{Entry, Form, Outline};
use super::parse::parse;
use std::ops::Range;

const LINE_BREAKS: [char; 2] = ['\r', '\n'];

/// The text of `old`, changed to be that of `wanted`.
///
/// `None` if that takes more than changing what differs, as when an alias stands for a changed
/// value.
pub(in crate::load) fn edited(text: &str, old: &Node, wanted: &Node) -> Option<String> {
    let mut editor = Editor {
        text,
        splices: Vec::new(),
    };
    editor.change(&Outline::of(text)?, old, wanted)?;
    let edited = editor.finish()?;
    let found = parse("", &edited, 0).ok()?;
    is_same(&found, wanted).then_some(edited)
}

struct Editor<'a> {
    text: &'a str,
    /// Each range of the text, and what takes its place.
    splices: Vec<(Range<usize>, String)>,
}

impl Editor<'_> {
    fn finish(mut self) -> Option<String> {
        self.splices.sort_by_key(|(range, _)| range.start);
        let mut edited = String::new();
        let mut done = 0;
        for (range, replacement) in &self.splices {
            edited += self.text.get(done..range.start)?;
            edited += replacement;
            done = range.end;
        }
        Some(edited + &self.text[done..])
    }

    fn insert(&mut self, at: usize, text: String) {
        self.splices.push((at..at, text));
    }

    fn is_bracketed(&self, outline: &Outline) -> bool {
        self.text[outline.range.start..].starts_with(['[', '{'])
    }

    fn change(&mut self, outline: &Outline, old: &Node, wanted: &Node) -> Option<()> {
        if is_same(old, wanted) {
            return Some(());
        }
        match (&outline.form, &wanted.value) {
            (Form::Map(entries), Value::Map(_)) => {
                self.change_map(outline, entries, old, wanted)?
            }
            (Form::List(items), Value::List(new)) if items.len() == new.len() => {
                for ((item, old), wanted) in items.iter().zip(old.items()).zip(new) {
                    match (&item.form, wanted.entries()) {
                        // `- hover` becomes `- hover: {time: 1 s}`, with no braces round it.
                        (Form::Word(_), [(key, value)]) if !self.is_bracketed(outline) => {
                            self.splices.push((item.range.clone(), pair(key, value)));
                        }
                        _ => self.change(item, old, wanted)?,
                    }
                }
            }
            (Form::Empty, _) => return None,
            _ => {
                let quote = self.text[outline.range.clone()].chars().next();
                let written = match (quote, wanted.text()) {
                    (Some('"'), Some(text)) => double_quoted(text),
                    (Some('\''), Some(text)) => format!("'{}'", text.replace('\'', "''")),
                    _ => inline(wanted),
                };
                self.splices.push((outline.range.clone(), written));
            }
        }
        Some(())
    }

    fn change_map(
        &mut self,
        map: &Outline,
        entries: &[Entry],
        old: &Node,
        wanted: &Node,
    ) -> Option<()> {
        let mut added = Vec::new();
        for (key, value) in wanted.entries() {
            let before = old.get(key);
            if before.is_some_and(|before| is_same(before, value)) {
                continue;
            }
            // A key that came through `<<` has no entry, and one of its own overrides it.
            match entries.iter().find(|entry| entry.name == *key) {
                Some(entry) if matches!(entry.value.form, Form::Empty) => {
                    let colon = if entry.after_colon == entry.key.end {
                        ":"
                    } else {
                        ""
                    };
                    self.insert(entry.after_colon, format!("{colon} {}", inline(value)));
                }
                Some(entry) => self.change(&entry.value, before?, value)?,
                None => added.push((key.as_str(), value)),
            }
        }

        let mut kept = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            if entry.name == "<<" || wanted.get(&entry.name).is_some() {
                kept.push(entry);
            } else if !added.is_empty() {
                let (key, value) = added.remove(0);
                let range = entry.key.start..entry.end();
                self.splices.push((range, pair(key, value)));
                kept.push(entry);
            } else {
                let range = self.range_to_remove(map, entries, index, kept.is_empty())?;
                self.splices.push((range, String::new()));
            }
        }
        for (count, (key, value)) in added.into_iter().enumerate() {
            match (kept.last(), self.is_bracketed(map)) {
                (Some(last), true) => self.insert(last.end(), format!(", {}", pair(key, value))),
                (Some(last), false) => self.add_line(last, key, value),
                (None, _) => {
                    let comma = if count > 0 { ", " } else { "" };
                    self.insert(map.range.start + 1, format!("{comma}{}", pair(key, value)));
                }
            }
        }
        Some(())
    }

    /// An entry with its comma, or with its line unless that has a comment.
    fn range_to_remove(
        &self,
        map: &Outline,
        entries: &[Entry],
        index: usize,
        is_first: bool,
    ) -> Option<Range<usize>> {
        let entry = &entries[index];
        if !self.is_bracketed(map) {
            if let Some(gap) = self.text[entry.end()..self.line_end(entry.end())].find('#') {
                return Some(entry.key.start..entry.end() + gap);
            }
            let before =
                self.text[..self.line_start(entry.key.start)].trim_end_matches(LINE_BREAKS);
            Some(before.len()..self.line_end(entry.end()))
        } else if is_first {
            Some(entry.key.start..entries.get(index + 1)?.key.start)
        } else {
            Some(entries[index - 1].end()..entry.end())
        }
    }

    /// Adds a key to a map without braces, under its last entry.
    fn add_line(&mut self, last: &Entry, key: &str, value: &Node) {
        let indent = " ".repeat(last.key.start - self.line_start(last.key.start));
        let new_line = format!("{}{indent}", self.line_ending());
        let mut text = format!("{new_line}{}", pair(key, value));
        if let [_, _, ..] = value.items()
            && key == "scripts"
        {
            text = format!("{new_line}{key}:");
            for item in value.items() {
                let written = match item.entries() {
                    [(name, parameters)] => pair(name, parameters),
                    _ => inline(item),
                };
                text += &format!("{new_line}  - {written}");
            }
        }
        self.insert(self.line_end(last.end()), text);
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind(LINE_BREAKS).map_or(0, |end| end + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        let rest = &self.text[at..];
        at + rest.find(LINE_BREAKS).unwrap_or(rest.len())
    }

    /// That of the first line.
    fn line_ending(&self) -> &'static str {
        let rest = &self.text[self.line_end(0)..];
        let endings = ["\r\r\n", "\r\n", "\r"];
        let found = endings.into_iter().find(|ending| rest.starts_with(ending));
        found.unwrap_or("\n")
    }
}

/// Whether two trees hold the same values, in whatever order of keys.
fn is_same(one: &Node, other: &Node) -> bool {
    match (&one.value, &other.value) {
        (Value::List(items), Value::List(others)) => {
            items.len() == others.len() && items.iter().zip(others).all(|(a, b)| is_same(a, b))
        }
        (Value::Map(entries), Value::Map(others)) => {
            let is_in_other =
                |(key, node): &(String, Node)| other.get(key).is_some_and(|it| is_same(node, it));
            entries.len() == others.len() && entries.iter().all(is_in_other)
        }
        (value, other) => value == other,
    }
}

fn pair(key: &str, value: &Node) -> String {
    format!("{}: {}", word(key), inline(value))
}

/// A value as YAML on one line.
pub(in crate::load) fn inline(node: &Node) -> String {
    match &node.value {
        Value::Null => "null".to_owned(),
        Value::Boolean(flag) => flag.to_string(),
        Value::Integer(whole) => whole.to_string(),
        Value::Float(number) => format!("{number:?}"),
        Value::Text(text) => word(text),
        Value::List(items) => {
            let items: Vec<String> = items.iter().map(inline).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Map(entries) => {
            let pairs: Vec<String> = entries.iter().map(|(key, node)| pair(key, node)).collect();
            format!("{{{}}}", pairs.join(", "))
        }
    }
}

/// Text, in quotes only if it would be read as something else without them.
pub(in crate::load) fn word(text: &str) -> String {
    let list = parse("", &format!("[{text}]"), 0);
    match list.as_ref().map(Node::items) {
        Ok([only]) if only.text() == Some(text) => text.to_owned(),
        _ => double_quoted(text),
    }
}

fn double_quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
