//! The one error type: what is wrong, where, and how to mend it.

use std::fmt;

/// Longer source lines are cut to this many characters when quoted.
const QUOTED_WIDTH: usize = 160;
/// A name is suggested if its likeness, from 0 to 1, is at least this.
const ALIKE: f64 = 0.5;
/// The least likeness of two names of which one holds the other, if both have this many bytes.
const PART_LIKENESS: f64 = 0.6;
const SHORTEST_PART: usize = 4;
/// A list of names to choose from stops after this many.
const MOST_CHOICES: usize = 40;

/// What sort of thing went wrong, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, or a character, level, bot or script of that name, can't be found.
    NotFound,
    /// A file can't be read, or has a mistake in it.
    File,
    /// A script failed while it was running.
    Script,
    /// A call was given something that it can't use, such as NaN or a removed actor.
    Argument,
    /// A saved game or a snapshot is damaged, or belongs to another game.
    Save,
}

/// A mistake in a file, a script or an argument.
///
/// Its `Display` form names the file and line, quotes the line and suggests a fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    message: String,
    help: Option<String>,
    file: Option<String>,
    line: Option<usize>,
    quote: Option<String>,
    script: Option<usize>,
    /// Without one, the kind follows from what is blamed.
    kind: Option<ErrorKind>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            ..Details::default()
        }))
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = Some(kind);
        self
    }

    /// Says which key the message is about.
    pub(crate) fn about(mut self, key: &str) -> Self {
        self.0.message = format!("`{}`: {}", shorten(key), self.0.message);
        self
    }

    /// Names the file, unless a more exact place is already known.
    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// Names the file and quotes `line` (counted from 1) of its `text`.
    pub(crate) fn at(mut self, file: &str, text: &str, line: usize) -> Self {
        let line = line.clamp(1, text.lines().count().max(1));
        self.0.file = Some(file.to_owned());
        self.0.line = Some(line);
        self.0.quote = text.lines().nth(line - 1).map(shorten);
        self
    }

    /// Forgets the place, for text that was written inside another file.
    #[cfg(feature = "workbench")]
    pub(crate) fn unplaced(mut self) -> Self {
        self.0.file = None;
        self.0.line = None;
        self.0.quote = None;
        self
    }

    /// Blames the script at this index of the character's list.
    pub(crate) fn by_script(mut self, index: usize) -> Self {
        self.0.script = Some(index);
        self
    }

    pub(crate) fn script(&self) -> Option<usize> {
        self.0.script
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        match self.0.kind {
            Some(kind) => kind,
            None if self.0.script.is_some() => ErrorKind::Script,
            None if self.0.file.is_some() => ErrorKind::File,
            None => ErrorKind::Argument,
        }
    }

    /// How to mend it, if that is known.
    pub fn suggestion(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// What is wrong, without the place or the suggestion.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file at fault, if there is one.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, counted from 1, if there is one.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.line()) {
            (Some(file), Some(line)) => write!(out, "{file}:{line}: ")?,
            (Some(file), None) => write!(out, "{file}: ")?,
            _ => {}
        }
        out.write_str(self.message())?;
        if let (Some(line), Some(quote)) = (self.line(), &self.0.quote) {
            write!(out, "\n{line:>5} | {quote}")?;
            if quote.contains('\u{a0}') {
                out.write_str(
                    "\n note: the line has a no-break space, as pasted from a web page, which doesn't count as a space",
                )?;
            }
        }
        match &self.0.help {
            Some(help) => write!(out, "\n help: {help}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

/// Cuts a user's text to a length that fits in a message, without control characters.
pub(crate) fn shorten(text: &str) -> String {
    let printable = text
        .trim_end()
        .chars()
        .map(|letter| if letter.is_control() { ' ' } else { letter });
    let mut short: String = printable.take(QUOTED_WIDTH).collect();
    if text.trim_end().chars().nth(QUOTED_WIDTH).is_some() {
        short.push_str("...");
    }
    short
}

/// The known name that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = shorten(typed).to_lowercase();
    let mut best = None;
    for name in known {
        let score = likeness(&typed, &name.to_lowercase());
        if score >= ALIKE && best.is_none_or(|(best_score, _)| score > best_score) {
            best = Some((score, name));
        }
    }
    best.map(|(_, name)| name)
}

fn likeness(one: &str, other: &str) -> f64 {
    let spelling = strsim::normalized_damerau_levenshtein(one, other);
    let are_long = one.len().min(other.len()) >= SHORTEST_PART;
    if are_long && (one.contains(other) || other.contains(one)) {
        spelling.max(PART_LIKENESS)
    } else {
        spelling
    }
}

/// "did you mean ...?", or else the list to choose from.
pub(crate) fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match closest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there are none to choose from".to_owned(),
        None => format!(
            "choose from {}",
            known[..known.len().min(MOST_CHOICES)].join(", ")
        ),
    }
}

/// A name without its case, spaces and punctuation, so that `Fall loop` matches `fall_loop`.
pub(crate) fn plain_name(name: &str) -> String {
    name.chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
