//! Tape files: recorded input.

use super::disk::LARGEST_FILE;
use super::loader::Loader;
use super::project::Origin;
use crate::error::Error;
use crate::sim::Tape;

impl Loader<'_> {
    pub fn tape(&self, path: &str) -> Result<Tape, Error> {
        self.tape_at(&self.project.find_path(path, None)?)
    }

    pub(super) fn tape_at(&self, origin: &Origin) -> Result<Tape, Error> {
        Tape::parse(&origin.label(), &self.text(origin, LARGEST_FILE)?)
    }
}
