//! Noticing saves, however the editor makes them.
//!
//! A rename-save ends a watch on a file, and a swapped folder ends a watch on that folder. So every folder on
//! the way to a file is watched, through symlinks too. An event only prompts a look: the contents decide.

use super::project::{Project, digest, digest_of};
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// A save is over once its files have been quiet for this long.
const QUIET: Duration = Duration::from_millis(30);
/// A file that is empty or gone is most likely halfway through a save. After this long, it is believed.
const PATIENCE: Duration = Duration::from_millis(250);
/// How often to look where the system gives no events.
const POLL: Duration = Duration::from_millis(60);
const MOST_LINKS: usize = 40;

/// Tells a game when the files that a [`Project`] has loaded have changed.
pub struct Watcher {
    project: Project,
    /// `None` if the system refused a watcher or a watch.
    system: Option<RecommendedWatcher>,
    events: Receiver<notify::Result<notify::Event>>,
    /// The files that `steps` was worked out for.
    files: Vec<PathBuf>,
    /// Every folder, link and file on the way to them.
    steps: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
    /// The first and the last event that has not been looked into.
    stirred: Option<(Instant, Instant)>,
}

impl std::fmt::Debug for Watcher {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Watcher").field("files", &self.files).finish_non_exhaustive()
    }
}

impl Watcher {
    /// Watches all that `project` has loaded, and all that it loads later.
    pub fn new(project: &Project) -> Self {
        let (sender, events) = channel();
        // Without the mask, reading a file would be an event, and each look would prompt another.
        let system = RecommendedWatcher::new(sender, Config::default().with_event_kinds(EventKindMask::CORE)).ok();
        Self {
            project: project.clone(),
            system,
            events,
            files: Vec::new(),
            steps: BTreeSet::new(),
            folders: BTreeSet::new(),
            stirred: None,
        }
    }

    /// True once for each save that changed a file's contents. It doesn't block, so call it every frame.
    pub fn changed(&mut self) -> bool {
        let now = Instant::now();
        let concerns_us = |event: &notify::Event| event.need_rescan() || event.paths.iter().any(|path| self.steps.contains(path));
        if self.events.try_iter().filter(|event| event.as_ref().map_or(true, concerns_us)).count() > 0 {
            self.stirred = Some((self.stirred.map_or(now, |(first, _)| first), now));
        }
        // A file may have changed between its loading and its watch, so new files get a look too.
        let new_files = !self.project.reads().keys().eq(&self.files);
        if new_files {
            self.watch_files();
        }
        if new_files || self.system.is_none() {
            self.stirred.get_or_insert((now, now));
        }
        let quiet = if self.system.is_some() { QUIET } else { POLL };
        let Some((first, _)) = self.stirred.filter(|&(first, last)| now - last >= quiet || now - first >= 2 * PATIENCE) else {
            return false;
        };
        self.watch_files();
        let mut reads = self.project.reads();
        let changes: Vec<_> = reads
            .iter_mut()
            .map(|(path, known)| (known, digest_of(path)))
            .filter(|(known, current)| **known != *current)
            .collect();
        if now - first < PATIENCE && changes.iter().any(|(_, current)| current.is_none_or(|current| current == digest(&[]))) {
            return false;
        }
        self.stirred = None;
        changes.into_iter().map(|(known, current)| *known = current).count() > 0
    }

    /// Watches afresh, since a folder of the same name may be a new one.
    fn watch_files(&mut self) {
        self.files = self.project.reads().keys().cloned().collect();
        self.steps.clear();
        self.files.iter().for_each(|file| note_steps(file, &mut self.steps));
        let folders: BTreeSet<PathBuf> =
            self.steps.iter().filter_map(|step| step.parent()).filter(|folder| folder.is_dir()).map(Path::to_owned).collect();
        let Some(system) = &mut self.system else { return };
        for folder in std::mem::replace(&mut self.folders, folders) {
            // The watch is already gone if its folder is.
            _ = system.unwatch(&folder);
        }
        let over_limit = |error: notify::Error| matches!(error.kind, notify::ErrorKind::MaxFilesWatch);
        if self.folders.iter().any(|folder| system.watch(folder, RecursiveMode::NonRecursive).is_err_and(over_limit)) {
            self.system = None;
        }
    }
}

/// Follows a path as the system would, and notes each step by its real name.
fn note_steps(file: &Path, steps: &mut BTreeSet<PathBuf>) {
    let (mut here, mut rest, mut links) = (PathBuf::new(), file.to_owned(), 0);
    while let Some(part) = rest.components().next() {
        let mut after: PathBuf = rest.components().skip(1).collect();
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = here.pop(),
            _ => {
                here.push(part);
                steps.insert(here.clone());
                if let Some(target) = here.read_link().ok().filter(|_| links < MOST_LINKS) {
                    links += 1;
                    here.pop();
                    after = target.join(after);
                }
            }
        }
        rest = after;
    }
}
