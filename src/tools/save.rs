//! Writing files, so that a failure or an interruption leaves the old contents whole.

use crate::error::Error;
use crate::load::text;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// The name that stands for stdout.
const STDOUT: &str = "-";
/// Folders whose entries are a process's open files. `/dev/stdout` leads into one of them.
const DESCRIPTOR_FOLDERS: [&str; 2] = ["/proc", "/dev/fd"];
/// Linux gives up on a path after this many symlinks.
const MOST_LINKS: usize = 40;

/// Gives a file new contents, all or nothing, by writing a temporary file and renaming it.
///
/// Symlinks are followed, and the owner and permissions are kept. Where that can't be done, as in a
/// read-only folder, it refuses: a write in place could be cut short. A pipe, a device or `-` is just written to.
pub(crate) fn save(path: &Path, contents: &[u8]) -> Result<(), Error> {
    let written = match regular_file(path) {
        Some(file) => replace(&file, contents),
        None => open_in_place(path).and_then(|mut stream| {
            stream.write_all(contents)?;
            stream.flush()
        }),
    };
    written.map_err(|error| cannot_write(path, &error))
}

/// Empties a file and opens it, for output that is read while it grows.
///
/// It stays the same file, since `tail -f` would not follow a rename.
pub(crate) fn open_live(path: &Path) -> Result<Box<dyn Write>, Error> {
    open_in_place(path).map_err(|error| cannot_write(path, &error))
}

/// Says now whether `save` would be refused, and changes nothing.
pub(super) fn check_replaceable(path: &Path) -> Result<(), Error> {
    let Some(file) = regular_file(path).filter(|file| file.exists()) else {
        return check_openable(path);
    };
    let checked = write_beside(&file, &[]).and_then(fs::remove_file);
    checked.map_err(|error| cannot_write(path, &error))
}

/// Says now whether `open_live` would be refused, and changes nothing.
pub(super) fn check_openable(path: &Path) -> Result<(), Error> {
    let checked = match regular_file(path) {
        Some(file) if !file.exists() => File::create_new(&file)
            .map(drop)
            .and_then(|()| fs::remove_file(&file)),
        // Opening a pipe would wait for its reader, and closing it would send the reader away.
        None if !path.is_dir() => Ok(()),
        _ => File::options().write(true).open(path).map(drop),
    };
    checked.map_err(|error| cannot_write(path, &error))
}

/// The file that a path leads to, which need not exist yet.
/// `None` for what can't be replaced, such as a pipe.
pub(crate) fn regular_file(path: &Path) -> Option<PathBuf> {
    if path == Path::new(STDOUT) || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return None;
    }
    let mut path = std::path::absolute(path).ok()?;
    for _ in 0..MOST_LINKS {
        let Ok(folder) = path.parent()?.canonicalize() else {
            return Some(path);
        };
        if DESCRIPTOR_FOLDERS
            .iter()
            .any(|descriptors| folder.starts_with(descriptors))
        {
            return None;
        }
        match path.read_link() {
            Ok(target) => path = folder.join(target),
            // This gives the disk's own spelling of a name, where the disk ignores case.
            Err(_) => {
                return Some(
                    path.canonicalize()
                        .unwrap_or(folder.join(path.file_name()?)),
                );
            }
        }
    }
    None
}

/// The text of a file that is about to be saved over.
pub(crate) fn existing_text(path: &Path) -> Result<String, Error> {
    let label = path.display().to_string();
    let bytes = fs::read(path)
        .map_err(|error| Error::new(format!("can't read the file: {error}")).in_file(&label))?;
    text::decode(&label, &bytes)
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("can't write the file: {error}"))
        .help(
            "check that its folder exists, and that the file and the folder are yours to write to",
        )
        .in_file(&path.display().to_string())
}

fn open_in_place(path: &Path) -> io::Result<Box<dyn Write>> {
    if path == Path::new(STDOUT) {
        return Ok(Box::new(io::stdout()));
    }
    let file = match regular_file(path) {
        Some(file) => File::create(file)?,
        // After a shell's `>> log`, `/dev/stdout` is a file that must keep what it has.
        None => File::options().append(true).open(path)?,
    };
    Ok(Box::new(file))
}

fn replace(file: &Path, contents: &[u8]) -> io::Result<()> {
    let temporary = write_beside(file, contents)?;
    fs::rename(&temporary, file).inspect_err(|_| _ = fs::remove_file(&temporary))
}

/// Writes a temporary file that can take the place of `file`, and returns its path.
/// It doesn't wait for the disk, because a recording is saved between two frames.
fn write_beside(file: &Path, contents: &[u8]) -> io::Result<PathBuf> {
    // A rename would replace even a read-only file, so opening it asks for leave first.
    let old = match File::options().write(true).open(file) {
        Ok(old) => Some(old.metadata()?),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = file.with_file_name(format!(
        ".pronk-{:016x}.tmp",
        RandomState::new().hash_one(file)
    ));
    let mut new = File::create_new(&path)?;
    let written = old
        .map_or(Ok(()), |old| copy_access(&old, &new))
        .and_then(|()| new.write_all(contents));
    drop(new);
    written.inspect_err(|_| _ = fs::remove_file(&path))?;
    Ok(path)
}

/// Gives a new file the owner and the permissions of an old one.
fn copy_access(old: &fs::Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let present = new.metadata()?;
        if (present.uid(), present.gid()) != (old.uid(), old.gid()) {
            fchown(new, Some(old.uid()), Some(old.gid())).map_err(|error| {
                let message = "a save would take it from its owner or its group";
                io::Error::new(error.kind(), message)
            })?;
        }
    }
    // Some disks have no permissions to set.
    _ = new.set_permissions(old.permissions());
    Ok(())
}
