//! The shipped files, which are built into the program.

use std::path::{Path, PathBuf};

/// Each file's path in a project, and its contents. `build.rs` writes the list.
static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// The contents of the embedded file with this path in a project.
pub(super) fn embedded_file(path: &Path) -> Option<&'static [u8]> {
    let (_, contents) = EMBEDDED.iter().find(|(name, _)| Path::new(name) == path)?;
    Some(contents)
}

/// Each embedded file, by its path in a project.
pub(crate) fn embedded_files() -> Vec<(PathBuf, &'static [u8])> {
    let with_path = |&(name, contents)| (PathBuf::from(name), contents);
    EMBEDDED.iter().map(with_path).collect()
}
