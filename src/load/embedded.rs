//! The shipped files, which are built into the program.

use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};

static EMBEDDED: [(&str, Dir); 3] = [
    ("configs", include_dir!("$CARGO_MANIFEST_DIR/configs")),
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
];

/// The contents of the embedded file with this path in a project.
pub(super) fn embedded_file(path: &Path) -> Option<&'static [u8]> {
    for (top, folder) in &EMBEDDED {
        if let Ok(inside) = path.strip_prefix(top) {
            return Some(folder.get_file(inside)?.contents());
        }
    }
    None
}

/// Each embedded file, by its path in a project.
pub(crate) fn embedded_files() -> Vec<(PathBuf, &'static [u8])> {
    let mut waiting: Vec<(&str, &Dir)> = EMBEDDED
        .iter()
        .map(|(top, folder)| (*top, folder))
        .collect();
    let mut files = Vec::new();
    while let Some((top, folder)) = waiting.pop() {
        files.extend(
            folder
                .files()
                .map(|file| (Path::new(top).join(file.path()), file.contents())),
        );
        waiting.extend(folder.dirs().map(|inner| (top, inner)));
    }
    files
}
