//! Where files come from: the project folder, files handed over by a game, and the embedded
//! defaults.

use super::disk::{digest, digest_of, read_up_to};
use super::embedded::{embedded_file, embedded_files};
use super::overriding::Override;
use crate::error::{Error, ErrorKind, suggest};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The folder in which a bare name is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Folder {
    Characters,
    Levels,
    Bots,
    Scripts,
    Assets,
    #[cfg(feature = "workbench")]
    Configs,
}

impl Folder {
    /// Its path, the extensions to try, and what it holds.
    fn describe(self) -> (&'static str, &'static [&'static str], &'static str) {
        match self {
            Self::Characters => ("configs/characters", &["yaml", "yml"], "character"),
            Self::Levels => ("configs/levels", &["yaml", "yml"], "level"),
            Self::Bots => ("configs/bots", &["yaml", "yml"], "bot"),
            Self::Scripts => ("scripts", &["lua"], "script"),
            Self::Assets => ("assets", &["json"], "sprite sheet"),
            #[cfg(feature = "workbench")]
            Self::Configs => ("configs", &["yaml", "yml"], "file"),
        }
    }
}

/// A file that was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Disk(PathBuf),
    /// Handed over by a game, or embedded. The path is relative to the project.
    Memory(PathBuf),
}

impl Origin {
    pub fn path(&self) -> &Path {
        let (Self::Disk(path) | Self::Memory(path)) = self;
        path
    }

    /// What messages call it, with `/` between its parts on every system.
    pub fn label(&self) -> String {
        let path = self.path().strip_prefix(".").unwrap_or(self.path());
        path.display()
            .to_string()
            .replace(std::path::MAIN_SEPARATOR, "/")
    }

    pub fn stem(&self) -> String {
        self.path()
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    pub fn extension(&self) -> String {
        self.path()
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    }

    #[cfg(feature = "workbench")]
    pub fn is_on_disk(&self) -> bool {
        matches!(self, Self::Disk(_))
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Disk(one), Self::Disk(other)) => one
                .canonicalize()
                .is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other)),
            _ => self == other,
        }
    }
}

/// Each file that a load read or looked for, by absolute path, with a digest of what it held.
pub(super) type Reads = BTreeMap<PathBuf, Option<u64>>;

/// A project folder, with the embedded characters, levels and scripts behind it.
///
/// A bare name such as `hero` is looked up in the folder and then among the embedded files.
/// A name with a file extension is a path, from the current folder or else from the project's.
#[derive(Clone, Debug)]
pub struct Project {
    pub(super) root: Option<PathBuf>,
    /// The current folder when the project was opened.
    /// A folder swapped by `git checkout` is found again by this name.
    pub(super) base: PathBuf,
    pub(super) given: BTreeMap<PathBuf, Arc<[u8]>>,
    /// Whether a folder that holds no project is a mistake.
    must_hold_files: bool,
    /// By the name or path that loads the character.
    overrides: BTreeMap<String, Vec<Override>>,
    reads: Arc<Mutex<Reads>>,
    /// Each file that any copy has read, in order. It is kept only for making a page, and in one.
    #[cfg(feature = "workbench")]
    pub(super) journal: Option<Arc<Mutex<Vec<Origin>>>>,
}

impl Project {
    /// The project in this folder.
    ///
    /// If the folder has no `configs`, and no Lua in `scripts`, it is probably the wrong one. Asking
    /// for a level or a character by a bare name is then an error, so that a shipped file
    /// doesn't stand in for the game's own. Use [`embedded`](Self::embedded) for the shipped files.
    pub fn open(folder: impl Into<PathBuf>) -> Self {
        Self {
            root: Some(folder.into()),
            must_hold_files: true,
            ..Self::embedded()
        }
    }

    /// As `open`, but the folder may be any, since the command is also for trying the shipped files.
    #[cfg(feature = "workbench")]
    pub(crate) fn open_or_embedded(folder: impl Into<PathBuf>) -> Self {
        Self {
            must_hold_files: false,
            ..Self::open(folder)
        }
    }

    /// A project of only the embedded files.
    pub fn embedded() -> Self {
        Self {
            root: None,
            base: std::env::current_dir().unwrap_or_default(),
            given: BTreeMap::new(),
            must_hold_files: false,
            overrides: BTreeMap::new(),
            reads: Arc::default(),
            #[cfg(feature = "workbench")]
            journal: None,
        }
    }

    /// With a file given as a string, which hides any other at that path, such as
    /// `scripts/rocket.lua`.
    #[must_use]
    pub fn with_file(self, path: impl AsRef<Path>, text: impl Into<String>) -> Self {
        self.with_bytes(path, text.into())
    }

    /// The same for a file that need not be text, such as a sprite's image.
    #[must_use]
    pub fn with_bytes(mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        self.given.insert(tidy(path.as_ref()), bytes.into().into());
        self
    }

    /// With some keys of a character overridden, as a child file would and as `--set` does.
    /// No file changes.
    ///
    /// A key is written as `jump.height` or `scripts.hover.time`, and its value as in YAML. They
    /// replace any earlier ones, and hold for whatever is loaded by this very name or path, but not
    /// for its children or for bots. A mistake in one is reported when the character is loaded.
    ///
    /// `things.NAME.dx`, `things.NAME.dy` and `things.NAME.props.KEY` change the level's things of
    /// that name, for everyone in it.
    #[must_use]
    pub fn with_overrides(
        self,
        character: &str,
        overrides: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        let pairs = overrides.into_iter();
        let overrides = pairs.map(|(key, value)| Override::new(key, value));
        self.overridden(character, overrides.collect())
    }

    pub(crate) fn overridden(mut self, character: &str, overrides: Vec<Override>) -> Self {
        // Characters share the level, so the latest word on a thing stands.
        let is_replaced =
            |old: &Override| old.is_for_things() && overrides.iter().any(|new| new.key == old.key);
        for others in self.overrides.values_mut() {
            others.retain(|old| !is_replaced(old));
        }
        self.overrides.insert(character.to_owned(), overrides);
        self
    }

    /// Those that change the level, whichever character they were given with.
    pub(crate) fn thing_overrides(&self) -> Vec<Override> {
        let all = self.overrides.values().flatten();
        all.filter(|it| it.is_for_things()).cloned().collect()
    }

    #[cfg(feature = "workbench")]
    pub(crate) fn without_thing_overrides(mut self) -> Self {
        for overrides in self.overrides.values_mut() {
            overrides.retain(|it| !it.is_for_things());
        }
        self
    }

    /// All that a run of this character depends on: its own, and those that change the level.
    #[cfg(feature = "workbench")]
    pub(crate) fn overrides_around(&self, character: &str) -> Vec<Override> {
        let mut all = self.overrides_of(character).to_vec();
        all.retain(|it| !it.is_for_things());
        all.extend(self.thing_overrides());
        all
    }

    pub(crate) fn overrides_of(&self, character: &str) -> &[Override] {
        self.overrides.get(character).map_or(&[], Vec::as_slice)
    }

    /// Where a file is, or where one would take the place of a file that is not on disk.
    #[cfg(feature = "workbench")]
    pub(super) fn path_on_disk(&self, origin: &Origin) -> PathBuf {
        match (origin, &self.root) {
            (Origin::Memory(path), Some(root)) => self.base.join(root).join(path),
            _ => self.base.join(origin.path()),
        }
    }

    /// The names of its characters, sorted, with the embedded ones among them.
    pub fn character_names(&self) -> Vec<String> {
        self.names(Folder::Characters)
    }

    /// The names of its levels, sorted, with the embedded ones among them.
    pub fn level_names(&self) -> Vec<String> {
        self.names(Folder::Levels)
    }

    /// The names of its bots, sorted, with the embedded ones among them.
    pub fn bot_names(&self) -> Vec<String> {
        self.names(Folder::Bots)
    }

    /// The same files, with a blank record of what has been read. A clone would share this one's.
    pub(crate) fn with_own_reads(&self) -> Self {
        Self {
            reads: Arc::default(),
            ..self.clone()
        }
    }

    /// Notes the files that only `other` has read. The two must not share their record.
    pub(crate) fn add_reads_of(&self, other: &Self) {
        let mut reads = self.reads();
        for (path, digest) in other.reads().iter() {
            reads.entry(path.clone()).or_insert(*digest);
        }
    }

    /// Whether any file differs from when it was read, or from the last call. It reads them all.
    #[cfg(not(feature = "watch"))]
    pub(crate) fn take_changes(&self) -> bool {
        let mut has_changed = false;
        for (path, known) in self.reads().iter_mut() {
            let current = digest_of(path);
            has_changed |= current != *known;
            *known = current;
        }
        has_changed
    }

    /// The files on disk that loads have read.
    #[cfg(feature = "workbench")]
    pub(crate) fn files_read(&self) -> Vec<PathBuf> {
        let reads = self.reads();
        let found = reads.iter().filter(|(_, digest)| digest.is_some());
        found.map(|(path, _)| path.clone()).collect()
    }

    pub(super) fn reads(&self) -> MutexGuard<'_, Reads> {
        self.reads.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stops watching what earlier loads read, before everything in use is loaded again.
    pub(crate) fn forget_reads(&self) {
        self.reads().clear();
    }

    /// Finds a bare name in `folder`, or a path beside the file that names it (or else in
    /// `folder`).
    pub(super) fn find(
        &self,
        folder: Folder,
        name: &str,
        named_by: Option<&Origin>,
    ) -> Result<Origin, Error> {
        let (directory, extensions, what) = folder.describe();
        let is_path = Path::new(name).extension().is_some();
        let in_folder = |file: &str| tidy(&Path::new(directory).join(file));
        let mut candidates = Vec::new();
        let mut paths = Vec::new();
        if is_path {
            candidates = self.beside(name, named_by);
            if named_by.is_some() {
                paths.push(in_folder(name));
            }
        } else {
            for extension in extensions {
                paths.push(in_folder(&format!("{name}.{extension}")));
            }
        }
        // A file that was given hides one on disk, which hides an embedded one.
        for path in &paths {
            if self.given.contains_key(path) {
                candidates.push(Origin::Memory(path.clone()));
            }
            if let Some(root) = &self.root {
                candidates.push(Origin::Disk(root.join(path)));
            }
        }
        candidates.extend(paths.into_iter().map(Origin::Memory));
        let found = candidates.into_iter().find(|origin| self.exists(origin));
        let is_asked_by_host =
            named_by.is_none() && matches!(folder, Folder::Characters | Folder::Levels);
        if is_asked_by_host && !is_path {
            self.check_holds_project(what, name)?;
        }
        match found {
            Some(origin) => Ok(origin),
            None if is_path => Err(missing(name, named_by)),
            None => Err(Error::new(format!("there is no {what} called `{name}`"))
                .of_kind(ErrorKind::NotFound)
                .help(suggest(name, self.names(folder).iter().map(String::as_str)))),
        }
    }

    fn check_holds_project(&self, what: &str, name: &str) -> Result<(), Error> {
        let Some(root) = self.root.as_ref().filter(|_| self.must_hold_files) else {
            return Ok(());
        };
        let root = self.base.join(root);
        let is_given = |top| self.given.keys().any(|path| path.starts_with(top));
        let is_lua = |path: PathBuf| path.extension().is_some_and(|extension| extension == "lua");
        let has_lua = || {
            let entries = std::fs::read_dir(root.join("scripts"))
                .into_iter()
                .flatten();
            entries.flatten().any(|entry| is_lua(entry.path()))
        };
        if root.join("configs").is_dir() || is_given("configs") || is_given("scripts") || has_lua()
        {
            return Ok(());
        }
        let message = format!(
            "there is no {what} called `{name}`, as `{}` holds no project",
            tidy(&root).display()
        );
        let help = "open the folder that has `configs` in it. For the shipped files, open a project \
                    without a folder, which in Rust is `Project::embedded()`";
        Err(Error::new(message).of_kind(ErrorKind::NotFound).help(help))
    }

    /// Finds a path, relative to the file that names it, or else to the current folder or the
    /// project.
    pub(super) fn find_path(&self, name: &str, named_by: Option<&Origin>) -> Result<Origin, Error> {
        self.beside(name, named_by)
            .into_iter()
            .find(|origin| self.exists(origin))
            .ok_or_else(|| missing(name, named_by))
    }

    /// Where a path may lead, in the order of looking.
    fn beside(&self, name: &str, named_by: Option<&Origin>) -> Vec<Origin> {
        // A file written on Windows names others with backslashes.
        let name = if named_by.is_some() {
            name.replace('\\', "/")
        } else {
            name.to_owned()
        };
        let path = named_by
            .and_then(|origin| origin.path().parent())
            .unwrap_or(Path::new(""))
            .join(name);
        match named_by {
            Some(Origin::Memory(_)) if self.given.contains_key(&tidy(&path)) => {
                vec![Origin::Memory(tidy(&path))]
            }
            Some(Origin::Memory(_)) => match &self.root {
                Some(root) => vec![Origin::Disk(root.join(&path)), Origin::Memory(tidy(&path))],
                // The current folder is no part of an embedded project, so it must not hide any of
                // it.
                None => vec![Origin::Memory(tidy(&path)), Origin::Disk(path)],
            },
            None if self.given.contains_key(&tidy(&path)) => vec![Origin::Memory(tidy(&path))],
            None => {
                let in_project = self.root.as_ref().map(|root| root.join(&path));
                let paths = std::iter::once(path).chain(in_project);
                paths.map(Origin::Disk).collect()
            }
            Some(Origin::Disk(_)) => vec![Origin::Disk(path)],
        }
    }

    /// A missing file is noted too, so that its arrival is a change.
    fn exists(&self, origin: &Origin) -> bool {
        match origin {
            Origin::Memory(path) => self.in_memory(path).is_some(),
            Origin::Disk(path) if self.base.join(path).exists() => true,
            Origin::Disk(path) => {
                self.reads().insert(self.base.join(path), None);
                false
            }
        }
    }

    pub(super) fn in_memory(&self, path: &Path) -> Option<&[u8]> {
        match self.given.get(path) {
            Some(bytes) => Some(bytes),
            // As in `build.rs`, so that trying a page's project anywhere shows what it lacks.
            #[cfg(feature = "workbench")]
            None if self.is_in_page() && !path.starts_with("scripts") => None,
            None => embedded_file(path),
        }
    }

    pub(super) fn read(&self, origin: &Origin, limit: u64) -> Result<Cow<'_, [u8]>, Error> {
        #[cfg(feature = "workbench")]
        if let Some(journal) = &self.journal {
            let mut journal = journal.lock().unwrap_or_else(PoisonError::into_inner);
            if !journal.contains(origin) {
                journal.push(origin.clone());
            }
        }
        let bytes = match origin {
            Origin::Memory(path) => Ok(Cow::Borrowed(self.in_memory(path).unwrap_or_default())),
            Origin::Disk(path) => {
                let path = self.base.join(path);
                let too_large = path.metadata().is_ok_and(|metadata| metadata.len() > limit);
                let bytes = if too_large {
                    Err(io::ErrorKind::FileTooLarge.into())
                } else {
                    read_up_to(&path, limit + 1)
                };
                let digest = bytes
                    .as_ref()
                    .map_or_else(|_| digest_of(&path), |bytes| Some(digest(bytes)));
                self.reads().insert(path, digest);
                bytes.map(Cow::Owned)
            }
        };
        let bytes = bytes.and_then(|bytes| {
            if bytes.len() as u64 > limit {
                Err(io::ErrorKind::FileTooLarge.into())
            } else {
                Ok(bytes)
            }
        });
        bytes.map_err(|error| {
            let error = match error.kind() {
                io::ErrorKind::FileTooLarge => {
                    Error::new(format!("the file is larger than {} MB", limit >> 20))
                        .help("split it, or check that it is the right file")
                }
                _ => Error::new(format!("can't read the file: {error}"))
                    .help("check its name and permissions"),
            };
            error.in_file(&origin.label())
        })
    }

    /// The names of the files in the same folder as this one, sorted.
    pub(super) fn files_beside(&self, origin: &Origin) -> Vec<String> {
        let folder = origin.path().parent().unwrap_or(Path::new(""));
        let mut paths: Vec<PathBuf> = self.given.keys().cloned().collect();
        paths.retain(|path| path.parent() == Some(folder));
        if let Origin::Disk(_) = origin
            && let Ok(entries) = std::fs::read_dir(self.base.join(folder))
        {
            paths.extend(entries.flatten().map(|entry| entry.path()));
        }
        let file_name = |path: &PathBuf| Some(path.file_name()?.to_str()?.to_owned());
        let mut names: Vec<String> = paths.iter().filter_map(file_name).collect();
        names.sort();
        names.dedup();
        names
    }

    /// The first file with this extension in the same folder as `origin`, or else in the nearest of
    /// the `levels` folders above it.
    pub(super) fn nearest_file(
        &self,
        origin: &Origin,
        extension: &str,
        levels: usize,
    ) -> Option<Origin> {
        let mut neighbour = origin.clone();
        for _ in 0..=levels {
            let mut names = self.files_beside(&neighbour).into_iter();
            // macOS leaves a hidden `._` file beside each one on some disks.
            let is_wanted = |name: &String| {
                !name.starts_with("._") && Path::new(name).extension() == Some(extension.as_ref())
            };
            if let Some(name) = names.find(is_wanted) {
                return self.find_path(&name, Some(&neighbour)).ok();
            }
            let above = neighbour.path().with_file_name("..").join(origin.stem());
            neighbour = match origin {
                Origin::Disk(_) => Origin::Disk(above),
                Origin::Memory(_) => Origin::Memory(tidy(&above)),
            };
        }
        None
    }

    /// The bare names in a folder, on disk and embedded, sorted.
    pub(crate) fn names(&self, folder: Folder) -> Vec<String> {
        let (directory, extensions, _) = folder.describe();
        let mut paths: Vec<PathBuf> = self.given.keys().cloned().collect();
        paths.extend(embedded_files().into_iter().map(|(path, _)| path));
        paths.retain(|path| path.parent() == Some(Path::new(directory)));
        if let Some(root) = &self.root
            && let Ok(entries) = std::fs::read_dir(self.base.join(root).join(directory))
        {
            paths.extend(entries.flatten().map(|entry| entry.path()));
        }
        let mut names = Vec::new();
        for path in &paths {
            let file_name = path.file_name().unwrap_or_default().to_str();
            // A second dot leaves out editors' hidden files, scenarios and the Lua definitions.
            if let Some((name, extension)) = file_name.and_then(|name| name.split_once('.'))
                && !name.is_empty()
                && extensions.contains(&extension)
            {
                names.push(name.to_owned());
            }
        }
        names.sort();
        names.dedup();
        names
    }
}

fn missing(name: &str, named_by: Option<&Origin>) -> Error {
    let start = if named_by.is_some() {
        "the file that names it"
    } else {
        "the current folder, or else to the project"
    };
    Error::new(format!("can't find the file `{name}`"))
        .of_kind(ErrorKind::NotFound)
        .help(format!("a path is relative to {start}"))
}

/// Without `.` and `..`.
pub(super) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part != Component::ParentDir || tidy.ends_with("..") || !tidy.pop() {
            tidy.push(part);
        }
    }
    tidy
}
