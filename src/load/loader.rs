//! One load: the documents that it has opened, and the warnings that it has found.

use super::project::{Folder, Origin, Project};
use super::text;
use super::yaml::{self, At, Location, Mistake, Node, Value};
use crate::error::Error;
use serde::de::DeserializeOwned;

/// Bytes.
const LARGEST_YAML: u64 = 16 << 20;
/// The newest `format` that this release reads.
const FORMAT: i64 = 1;
/// Finding a line means parsing the file again, so a file full of slips reports only its first few.
const MOST_WARNINGS: usize = 12;

#[derive(Clone)]
pub(super) struct Document {
    pub origin: Origin,
    pub text: String,
}

impl Document {
    pub fn blame(&self, error: Error, line: usize) -> Error {
        error.at(&self.origin.label(), &self.text, line)
    }
}

/// Each kind of file adds its own methods, in its own folder.
pub(crate) struct Loader<'a> {
    pub(super) project: &'a Project,
    pub(super) documents: Vec<Document>,
    pub warnings: Vec<Error>,
    /// What the last import took and ignored, or which tag plays each clip of the last sprite.
    pub report: Vec<String>,
}

/// A result whose error may still need its line.
pub(super) type Loaded<T> = Result<T, Mistake>;

impl<'a> Loader<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            documents: Vec::new(),
            warnings: Vec::new(),
            report: Vec::new(),
        }
    }

    /// Finds the name or path that a key gives, and blames that key if it is missing.
    pub(super) fn find(&self, folder: Folder, name: &At<String>) -> Loaded<Origin> {
        let named_by = self.origin(name.location);
        let found = self.project.find(folder, &name.value, Some(named_by));
        found.map_err(|error| name.location.blame(error))
    }

    /// The same, for a key that can only be a path.
    pub(super) fn find_path(&self, path: &At<String>) -> Loaded<Origin> {
        let named_by = self.origin(path.location);
        let found = self.project.find_path(&path.value, Some(named_by));
        found.map_err(|error| path.location.blame(error))
    }

    pub(super) fn text(&self, origin: &Origin, limit: u64) -> Result<String, Error> {
        text::decode(&origin.label(), &self.project.read(origin, limit)?)
    }

    /// Parses a YAML file whose top level is a map in a known format.
    pub(super) fn open(&mut self, origin: Origin) -> Loaded<Node> {
        let text = self.text(&origin, LARGEST_YAML)?;
        self.open_text(origin, text)
    }

    #[cfg(feature = "workbench")]
    pub(super) fn yaml_bytes(&self, origin: &Origin) -> Result<Vec<u8>, Error> {
        Ok(self.project.read(origin, LARGEST_YAML)?.into_owned())
    }

    /// As `open`, with what the file holds, or is about to.
    pub(super) fn open_text(&mut self, origin: Origin, text: String) -> Loaded<Node> {
        let root = yaml::parse(&origin.label(), &text, self.documents.len() as u32);
        self.documents.push(Document { origin, text });
        let root = root?;
        match root.value {
            Value::Map(_) => check_format(&root).map(|()| root),
            Value::Null => Err(root.location.mistake(
                "the file is empty, apart from comments",
                "write its contents",
            )),
            _ => Err(root.location.mistake(
                "the file must be a map of keys",
                "write lines of `key: value`, with a space after the colon",
            )),
        }
    }

    pub(super) fn read<T: DeserializeOwned>(node: &Node) -> Loaded<T> {
        T::deserialize(node).map_err(|mistake| mistake.or_at(node.location))
    }

    pub(super) fn document(&self, location: Location) -> &Document {
        &self.documents[location.document as usize]
    }

    pub(super) fn origin(&self, location: Location) -> &Origin {
        &self.document(location).origin
    }

    pub(super) fn line(&self, location: Location) -> usize {
        yaml::line_of(&self.document(location).text, location)
    }

    /// Gives a mistake its file and line.
    pub(super) fn locate(&self, Mistake { error, location }: Mistake) -> Error {
        match location {
            Some(location) if error.file().is_none() => {
                self.document(location).blame(error, self.line(location))
            }
            _ => error,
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

fn check_format(root: &Node) -> Loaded<()> {
    let Some(format) = root.get("format") else {
        return Ok(());
    };
    match format.integer() {
        Some(FORMAT) => Ok(()),
        Some(newer) if newer > FORMAT => Err(format.location.mistake(
            format!("format {newer} is newer than this Pronk, which reads format {FORMAT}"),
            "update Pronk",
        )),
        _ => Err(format.location.mistake(
            "`format` must be a whole number from 1",
            "write `format: 1`, or leave it out",
        )),
    }
}
