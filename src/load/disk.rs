//! Reading from the disk within a limit, and telling whether a file has changed.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::path::Path;

/// Bytes. Nothing that Pronk reads is larger.
pub(super) const LARGEST_FILE: u64 = 64 << 20;

pub(super) fn read_up_to(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?
        .take(limit)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

/// What `read` would note for this path now. Of a file too large to read, only the size counts.
pub(super) fn digest_of(path: &Path) -> Option<u64> {
    let size = path
        .metadata()
        .ok()
        .filter(|metadata| metadata.is_file())?
        .len();
    if size > LARGEST_FILE {
        Some(size)
    } else {
        read_up_to(path, LARGEST_FILE)
            .ok()
            .map(|bytes| digest(&bytes))
    }
}
