//! Parsing XML safely, and reading an element's attributes with errors that name their line.

use crate::error::{Error, shorten};
use crate::load::level::import::properties::Loose;
use roxmltree::{Document, Node, ParsingOptions};
use std::str::FromStr;

/// The XML parser recurses, so nesting is capped before it runs.
const DEEPEST: usize = 64;

/// Parses a file whose root should be `root`, and hands that element to `read`.
pub(super) fn parse<T>(
    file: &str,
    text: &str,
    root: &str,
    read: impl FnOnce(Element) -> Result<T, Error>,
) -> Result<T, Error> {
    let broken = |problem: String, line: usize| {
        Error::new(format!("this is not a Tiled {root}: {problem}"))
            .help("save it again from Tiled")
            .at(file, text, line)
    };
    if is_too_deep(text) {
        return Err(broken(format!("it is nested more than {DEEPEST} deep"), 1));
    }
    // Old versions of Tiled name a DTD. They never declare entities, which can stand for gigabytes.
    let options = ParsingOptions {
        allow_dtd: !text.contains("<!ENTITY"),
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| broken(shorten(&error.to_string()), error.pos().row as usize))?;
    let node = document.root_element();
    if !node.has_tag_name(root) {
        return Err(broken(
            format!("it holds a `{}`", shorten(node.tag_name().name())),
            1,
        ));
    }
    read(Element { node, file })
}

fn is_too_deep(text: &str) -> bool {
    let mut depth = 0usize;
    for rest in text.split('<').skip(1) {
        let tag = rest.split('>').next().unwrap_or(rest);
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.ends_with('/') {
            depth += 1;
        }
        if depth > DEEPEST {
            return true;
        }
    }
    false
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    node: Node<'a, 'a>,
    file: &'a str,
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// The text between its tags.
    pub fn content(self) -> &'a str {
        self.node.text().unwrap_or_default()
    }

    pub fn all_children(self) -> impl Iterator<Item = Self> {
        self.node.children().map(move |node| Self { node, ..self })
    }

    pub fn children(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.all_children()
            .filter(move |child| child.name() == name)
    }

    pub fn child(self, name: &'static str) -> Option<Self> {
        self.children(name).next()
    }

    pub fn optional_text(self, attribute: &str) -> Option<String> {
        self.node.attribute(attribute).map(str::to_owned)
    }

    pub fn text(self, attribute: &str) -> String {
        self.optional_text(attribute).unwrap_or_default()
    }

    /// A number in `text`. `what` is for the error.
    pub fn parse<T: FromStr>(self, what: &str, text: &str) -> Result<T, Error> {
        let text = text.trim();
        if let Some(number) = finite(text) {
            return Ok(number);
        }
        let document = self.node.document();
        let line = document.text_pos_at(self.node.range().start).row as usize;
        Err(
            Error::new(format!("`{}` is not a valid {what}", shorten(text)))
                .help("save the map again from Tiled")
                .at(self.file, document.input_text(), line),
        )
    }

    pub fn optional<T: FromStr>(self, attribute: &str) -> Result<Option<T>, Error> {
        let text = self.node.attribute(attribute);
        text.map(|text| self.parse(attribute, text)).transpose()
    }

    pub fn number<T: FromStr + Default>(self, attribute: &str) -> Result<T, Error> {
        Ok(self.optional(attribute)?.unwrap_or_default())
    }

    pub fn loose_number<T: FromStr>(self, attribute: &str) -> Loose<T> {
        Loose(self.node.attribute(attribute).and_then(finite))
    }

    pub fn loose_text(self, attribute: &str) -> Loose<String> {
        Loose(self.optional_text(attribute))
    }

    pub fn loose_flag(self, attribute: &str) -> Loose<bool> {
        let text = self.node.attribute(attribute);
        Loose(text.map(|text| !matches!(text, "0" | "false")))
    }
}

/// Rust would read `NaN` and `inf` as numbers.
fn finite<T: FromStr>(text: &str) -> Option<T> {
    if text.contains(['n', 'N']) {
        return None;
    }
    text.trim().parse().ok()
}
