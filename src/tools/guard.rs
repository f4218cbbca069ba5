//! The one guard for every file that a command is told to write.

use super::save::{cannot_write, check_openable, check_replaceable, regular_file, save};
use crate::error::Error;
use crate::load::{Project, Recording, text};
use crate::sim::Tape;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Bytes from the start of a file that tell its kind.
const SAMPLE: u64 = 64 << 10;
/// How `bindings/web/page/index.html` begins.
const PAGE_START: &str = "<!doctype html>\n<!-- Made with Pronk";

/// A kind of file that commands write. A newer one may take the place of an older.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Png,
    Gif,
    Tape,
    Trace,
    Page,
}

impl Format {
    /// What messages call it, and its usual extension.
    fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Png => ("a PNG", "png"),
            Self::Gif => ("a GIF", "gif"),
            Self::Tape => ("a tape", "tape"),
            Self::Trace => ("a trace", "jsonl"),
            Self::Page => ("a web page", "html"),
        }
    }

    /// Whether a file is of this kind by its name or by its contents, or else is empty.
    fn may_replace(self, file: &Path) -> std::io::Result<bool> {
        let (_, extension) = self.describe();
        let named = file.extension().unwrap_or_default();
        let mut start = Vec::new();
        File::open(file)?.take(SAMPLE).read_to_end(&mut start)?;
        let is_like = match self {
            Self::Png => start.starts_with(b"\x89PNG"),
            Self::Gif => start.starts_with(b"GIF8"),
            Self::Trace => start.starts_with(b"{\"tick\":"),
            Self::Tape => starts_a_tape(&start),
            Self::Page => start.starts_with(PAGE_START.as_bytes()),
        };
        Ok(is_like || start.is_empty() || named.eq_ignore_ascii_case(extension))
    }
}

/// Comments alone would parse too, but they could be anything.
fn starts_a_tape(start: &[u8]) -> bool {
    let Ok(mut text) = text::decode("", start) else {
        return false;
    };
    if start.len() as u64 == SAMPLE {
        text.truncate(text.rfind(['\n', ';']).unwrap_or(0));
    }
    Tape::parse("", &text)
        .is_ok_and(|tape| tape.ticks() > 0 || text.lines().any(Recording::is_entry))
}

/// Refuses outputs that would lose data or can't be written. It changes nothing, so call it after
/// loading and before the work.
///
/// `outputs` has each path, if its flag was given. `inputs` are the projects that the command has
/// loaded its files through.
pub(crate) fn guard(outputs: &[(Option<&Path>, Format)], inputs: &[&Project]) -> Result<(), Error> {
    let read = inputs.iter().flat_map(|project| project.files_read());
    let read: Vec<PathBuf> = read.filter_map(|path| path.canonicalize().ok()).collect();
    let mut written = Vec::new();
    for &(path, format) in outputs {
        let Some(path) = path else { continue };
        if let Some(file) = regular_file(path) {
            let failed = |error| cannot_write(path, &error);
            if written.contains(&file) {
                return Err(refusal(path, "two outputs name this same file"));
            }
            if read.contains(&file) {
                return Err(refusal(path, "the command reads this file"));
            }
            if file.exists() && !format.may_replace(&file).map_err(failed)? {
                let (kind, _) = format.describe();
                return Err(refusal(path, &format!("this file is not {kind}")));
            }
            written.push(file);
        }
        match format {
            Format::Trace => check_openable(path)?,
            _ => check_replaceable(path)?,
        }
    }
    Ok(())
}

/// Writes files that are meant to be edited. If any is there already with other contents, it writes
/// none.
pub(crate) fn save_new(files: &[(PathBuf, String)]) -> Result<(), Error> {
    for (path, contents) in files {
        if let Some(file) = regular_file(path)
            && file.exists()
            && fs::read(file).map_err(|error| cannot_write(path, &error))? != contents.as_bytes()
        {
            return Err(refusal(path, "this file may have been edited"));
        }
        check_replaceable(path)?;
    }
    for (path, contents) in files {
        save(path, contents.as_bytes())?;
    }
    Ok(())
}

fn refusal(path: &Path, reason: &str) -> Error {
    Error::new(format!("{reason}, so nothing is written to it"))
        .help("choose another name for the output")
        .in_file(&path.display().to_string())
}
