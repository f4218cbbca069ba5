//! The game in an exported page, and the project that it makes there.

use super::project::{Origin, Project};
use super::tape::{Conditions, Recording};
use crate::error::Error;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::ZlibEncoder;
use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, PoisonError};

/// A change here needs the page's module built again.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Bundle {
    /// Whether the page has the panel and the editor.
    pub tunes: bool,
    /// What each level is played with, as the heading of a tape.
    pub(super) levels: Vec<String>,
    pub(super) files: BTreeMap<String, Vec<u8>>,
}

impl Bundle {
    /// As Base64, in which nothing can be taken for HTML.
    pub fn to_text(&self) -> String {
        let bytes = postcard::to_allocvec(self).expect("it is plain data");
        let mut packed = Vec::new();
        ZlibEncoder::new(&bytes[..], Compression::best())
            .read_to_end(&mut packed)
            .expect("it is all in memory");
        BASE64_STANDARD.encode(packed)
    }

    #[cfg(feature = "panel")]
    pub fn from_text(text: &str) -> Result<Self, Error> {
        let read = || {
            let packed = BASE64_STANDARD.decode(text).ok()?;
            let mut bytes = Vec::new();
            flate2::read::ZlibDecoder::new(&packed[..])
                .read_to_end(&mut bytes)
                .ok()?;
            postcard::from_bytes(&bytes).ok()
        };
        read().ok_or_else(|| Error::new("the page is damaged").help("export it again"))
    }

    pub fn levels(&self) -> Result<Vec<Conditions>, Error> {
        let read = |heading: &String| Ok(Recording::parse("the page", heading)?.conditions);
        self.levels.iter().map(read).collect()
    }

    pub fn project(&self) -> Project {
        let blank = Project::embedded().with_journal();
        let files = self.files.iter();
        files.fold(blank, |project, (path, bytes)| {
            project.with_bytes(path, bytes.clone())
        })
    }
}

impl Project {
    pub(crate) fn with_journal(mut self) -> Self {
        self.journal = Some(Arc::default());
        self
    }

    /// For looking through files that the game doesn't use.
    pub(crate) fn with_own_journal(mut self) -> Self {
        self.journal = self.journal.map(|_| Arc::default());
        self
    }

    pub(super) fn journal(&self) -> Vec<Origin> {
        let journal = self.journal.iter();
        journal
            .flat_map(|it| it.lock().unwrap_or_else(PoisonError::into_inner).clone())
            .collect()
    }

    /// A page has no disk, so what is saved there takes the place of a file that was given.
    pub(super) fn is_in_page(&self) -> bool {
        self.root.is_none() && self.journal.is_some()
    }

    /// A file that is in a page.
    pub(crate) fn page_file(&self, path: &str) -> &[u8] {
        self.in_memory(Path::new(path)).unwrap_or_default()
    }

    /// The paths of a page's YAML and Lua, with any shipped script that has come into use.
    #[cfg(feature = "panel")]
    pub(crate) fn page_sources(&self) -> Vec<String> {
        let mut files = self.journal();
        files.extend(self.given.keys().cloned().map(Origin::Memory));
        files.retain(|file| matches!(&*file.extension(), "yaml" | "yml" | "lua"));
        files.iter().map(Origin::label).collect()
    }
}
