//! One load: the documents that it has opened, and the warnings that it has found.

use super::project::{Origin, Project};
use super::text;
use super::yaml::{self, Location, Mistake, Node, Value};
use crate::error::Error;
use crate::sim::Tape;
use serde::de::DeserializeOwned;

/// Bytes.
const LARGEST_YAML: u64 = 16 << 20;
const LARGEST_TAPE: u64 = 64 << 20;
/// The newest `format` that this release reads.
const FORMAT: i64 = 1;
/// Finding a line means parsing the file again, so a file full of slips reports only its first few.
const MOST_WARNINGS: usize = 12;

pub(super) struct Document {
    pub origin: Origin,
    pub text: String,
}

pub(crate) struct Loader<'a> {
    pub(super) project: &'a Project,
    pub(super) documents: Vec<Document>,
    pub warnings: Vec<Error>,
}

/// A result whose error may still need its line.
pub(super) type Loaded<T> = Result<T, Mistake>;

impl<'a> Loader<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            documents: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn text(&self, origin: &Origin, limit: u64) -> Result<String, Error> {
        text::decode(&origin.label(), &self.project.read(origin, limit)?)
    }

    pub fn tape(&self, path: &str) -> Result<Tape, Error> {
        self.tape_at(&self.project.find_path(path, None)?)
    }

    pub(super) fn tape_at(&self, origin: &Origin) -> Result<Tape, Error> {
        Tape::parse(&origin.label(), &self.text(origin, LARGEST_TAPE)?)
    }

    /// Parses a YAML file whose top level is a map in a known format.
    pub(super) fn open(&mut self, origin: Origin) -> Loaded<Node> {
        let text = self.text(&origin, LARGEST_YAML)?;
        let root = yaml::parse(&origin.label(), &text, self.documents.len() as u32);
        self.documents.push(Document { origin, text });
        let root = root?;
        match (
            &root.value,
            root.get("format")
                .map(|format| (format.integer(), format.place)),
        ) {
            (Value::Null, _) => Err(root.place.mistake(
                "the file is empty, apart from comments",
                "write its contents",
            )),
            (Value::Map(_), None | Some((Some(FORMAT), _))) => Ok(root),
            (Value::Map(_), Some((Some(newer @ FORMAT..), place))) => Err(place.mistake(
                format!("format {newer} is newer than this Pronk, which reads format {FORMAT}"),
                "update Pronk",
            )),
            (Value::Map(_), Some((_, place))) => Err(place.mistake(
                "`format` must be a whole number from 1",
                "write `format: 1`, or leave it out",
            )),
            _ => Err(root.place.mistake(
                "the file must be a map of keys",
                "write lines of `key: value`, with a space after the colon",
            )),
        }
    }

    pub(super) fn read<T: DeserializeOwned>(node: &Node) -> Loaded<T> {
        T::deserialize(node).map_err(|mistake| mistake.or_at(node.place))
    }

    pub(super) fn origin(&self, place: Location) -> &Origin {
        &self.documents[place.document as usize].origin
    }

    pub(super) fn line(&self, place: Location) -> usize {
        yaml::line_of(&self.documents[place.document as usize].text, place)
    }

    /// Gives a mistake its file and line.
    pub(super) fn locate(&self, mistake: Mistake) -> Error {
        match mistake.place.filter(|_| mistake.error.file().is_none()) {
            Some(place) => mistake.error.at(
                &self.origin(place).label(),
                &self.documents[place.document as usize].text,
                self.line(place),
            ),
            None => mistake.error,
        }
    }

    /// Runs a load, and locates whatever goes wrong in it.
    pub(super) fn located<T>(
        &mut self,
        load: impl FnOnce(&mut Self) -> Loaded<T>,
    ) -> Result<T, Error> {
        load(self).map_err(|mistake| self.locate(mistake))
    }

    pub(super) fn warn(&mut self, mistake: Mistake) {
        if self.warnings.len() < MOST_WARNINGS {
            let warning = self.locate(mistake);
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }
}
