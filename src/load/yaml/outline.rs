//! Where each value of a YAML text is written, in bytes.

use saphyr_parser::{Event, Parser, ScalarStyle, Span};
use std::ops::Range;

/// A value as it is written. Its range leaves out any anchor, and the comments around it.
pub(super) struct Outline {
    pub range: Range<usize>,
    pub form: Form,
}

pub(super) enum Form {
    /// Nothing follows the colon. The range means nothing.
    Empty,
    /// A scalar or an alias.
    Word(String),
    List(Vec<Outline>),
    Map(Vec<Entry>),
}

pub(super) struct Entry {
    pub name: String,
    pub key: Range<usize>,
    /// Just past the colon, or past the key if it has none.
    pub after_colon: usize,
    pub value: Outline,
}

impl Entry {
    pub fn end(&self) -> usize {
        match self.value.form {
            Form::Empty => self.after_colon,
            _ => self.value.range.end,
        }
    }
}

impl Outline {
    /// The text must have been through `parse`, which limits its depth.
    pub fn of(text: &str) -> Option<Self> {
        let mut offsets: Vec<usize> = text.char_indices().map(|(offset, _)| offset).collect();
        offsets.push(text.len());
        let events: Result<Vec<_>, _> = Parser::new_from_iter(text.chars()).collect();
        let mut reader = Reader {
            text,
            offsets,
            events: events.ok()?.into_iter().peekable(),
        };
        let is_preamble = |(event, _): &(Event, Span)| {
            matches!(event, Event::StreamStart | Event::DocumentStart(_))
        };
        while reader.events.next_if(is_preamble).is_some() {}
        reader.value()
    }
}

struct Reader<'a> {
    text: &'a str,
    /// The parser counts in characters. This has the byte at which each begins.
    offsets: Vec<usize>,
    events: std::iter::Peekable<std::vec::IntoIter<(Event<'a>, Span)>>,
}

impl Reader<'_> {
    fn bytes(&self, span: Span) -> Option<Range<usize>> {
        Some(*self.offsets.get(span.start.index())?..*self.offsets.get(span.end.index())?)
    }

    fn value(&mut self) -> Option<Outline> {
        let (event, span) = self.events.next()?;
        let mut range = self.bytes(span)?;
        range.start = past_anchor(self.text, range.start);
        range.end = range.end.max(range.start);
        let written = self.text.get(range.clone())?;
        let (length, form) = match event {
            Event::Scalar(word, ScalarStyle::Plain, ..)
                if word.is_empty() || (word == "~" && written != "~") =>
            {
                (0, Form::Empty)
            }
            Event::Scalar(word, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted, ..) => {
                (quoted_length(written)?, Form::Word(word.into_owned()))
            }
            Event::Scalar(word, ..) => (written.trim_end().len(), Form::Word(word.into_owned())),
            Event::Alias(_) => (written.len(), Form::Word(String::new())),
            Event::SequenceStart(..) => return self.list(range.start),
            Event::MappingStart(..) => return self.map(range.start),
            _ => return None,
        };
        let range = range.start..range.start + length;
        Some(Outline { range, form })
    }

    /// Where the collection that began at `start` ends, if the next event ends it.
    fn end(&mut self, start: usize, last_item_end: usize) -> Option<usize> {
        let is_end =
            |(event, _): &(Event, Span)| matches!(event, Event::SequenceEnd | Event::MappingEnd);
        let (_, span) = self.events.next_if(is_end)?;
        if !self.text[start..].starts_with(['[', '{']) {
            return Some(last_item_end);
        }
        // After a trailing comma, the event begins at the comma.
        let from = self.bytes(span)?.start.max(last_item_end);
        Some(from + self.text[from..].find([']', '}'])? + 1)
    }

    fn list(&mut self, start: usize) -> Option<Outline> {
        let mut items: Vec<Outline> = Vec::new();
        loop {
            let last_end = items.last().map_or(start, |item| item.range.end);
            if let Some(end) = self.end(start, last_end) {
                return Some(Outline {
                    range: start..end,
                    form: Form::List(items),
                });
            }
            items.push(self.value()?);
        }
    }

    fn map(&mut self, start: usize) -> Option<Outline> {
        let mut entries: Vec<Entry> = Vec::new();
        loop {
            if let Some(end) = self.end(start, entries.last().map_or(start, Entry::end)) {
                return Some(Outline {
                    range: start..end,
                    form: Form::Map(entries),
                });
            }
            let key = self.value()?;
            let Form::Word(name) = key.form else {
                return None;
            };
            let after_colon = match self.text[key.range.end..].trim_start().strip_prefix(':') {
                Some(rest) => self.text.len() - rest.len(),
                None => key.range.end,
            };
            entries.push(Entry {
                name,
                key: key.range,
                after_colon,
                value: self.value()?,
            });
        }
    }
}

/// Where the value at `start` begins, past any anchor or tag and the comments that follow those.
fn past_anchor(text: &str, start: usize) -> usize {
    let mut rest = &text[start..];
    while rest.starts_with(['&', '!', '#']) {
        let ends: &[char] = if rest.starts_with('#') {
            &['\r', '\n']
        } else {
            &[' ', '\t', '\r', '\n']
        };
        rest = rest[rest.find(ends).unwrap_or(rest.len())..].trim_start();
    }
    text.len() - rest.len()
}

/// The length of the quoted scalar at the start of `text`.
/// The parser's span runs on over a comment.
fn quoted_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let quote = *bytes.first()?;
    let mut index = 1;
    loop {
        match (quote, *bytes.get(index)?, bytes.get(index + 1)) {
            (b'"', b'\\', _) | (b'\'', b'\'', Some(b'\'')) => index += 2,
            (_, byte, _) if byte == quote => return Some(index + 1),
            _ => index += 1,
        }
    }
}
