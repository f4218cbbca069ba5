//! The system's events for the folders that hold some files.

use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, PathOp, RecommendedWatcher, Watcher as _};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

/// The system's watches on the folders that hold some files.
pub(super) struct Watches {
    /// `None` if the system refused a watcher.
    system: Option<RecommendedWatcher>,
    events: Receiver<notify::Result<Event>>,
    /// The files and their folders, by their real names in lower case.
    paths: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
    /// Those of `folders` that may now be another folder of the same name.
    replaced: BTreeSet<PathBuf>,
}

impl Watches {
    pub fn new() -> Self {
        let (sender, events) = channel();
        // Without the mask, reading a file would be an event, and each look would prompt another.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let system = RecommendedWatcher::new(sender, config).ok();
        Self {
            system,
            events,
            paths: BTreeSet::new(),
            folders: BTreeSet::new(),
            replaced: BTreeSet::new(),
        }
    }

    /// Whether anything has happened to the files or their folders.
    pub fn take_events(&mut self) -> bool {
        let mut matters = false;
        while let Ok(event) = self.events.try_recv() {
            matters |= match event {
                Ok(event) if !event.need_rescan() => self.note_event(&event),
                // Events were lost, so anything may have happened.
                _ => {
                    self.distrust();
                    true
                }
            };
        }
        matters
    }

    /// Has the next `follow` watch every folder afresh.
    pub fn distrust(&mut self) {
        self.replaced = self.folders.clone();
    }

    fn note_event(&mut self, event: &Event) -> bool {
        let changes_names = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        let mut matters = false;
        for path in event
            .paths
            .iter()
            .map(|path| lower_case(path))
            .filter(|path| self.paths.contains(path))
        {
            matters = true;
            if changes_names {
                let inside = self
                    .folders
                    .iter()
                    .filter(|folder| lower_case(folder).starts_with(&path));
                self.replaced.extend(inside.cloned());
            }
        }
        matters
    }

    /// Changes only the watches that must change, and all at once: on macOS each change restarts
    /// the stream.
    pub fn follow(&mut self, files: &[PathBuf]) {
        let mut changes = self.changes_for(files);
        let Some(system) = &mut self.system else {
            return;
        };
        // A watch is already gone if its folder is, and the poll covers one that is refused.
        while !changes.is_empty() {
            changes = system
                .update_paths(changes)
                .map_or_else(|error| error.remaining, |()| Vec::new());
        }
    }

    fn changes_for(&mut self, files: &[PathBuf]) -> Vec<PathOp> {
        let files: Vec<PathBuf> = files.iter().flat_map(|file| real_names(file)).collect();
        let parents = files.iter().filter_map(|file| file.parent());
        let wanted: BTreeSet<PathBuf> = parents.map(Path::to_owned).collect();
        let kept = &(&self.folders & &wanted) - &self.replaced;
        let ended = self.folders.difference(&kept).map(PathOp::unwatch);
        let begun = wanted.difference(&kept).map(PathOp::watch_non_recursive);
        let changes = ended.chain(begun).collect();
        self.paths = files
            .iter()
            .chain(&wanted)
            .map(|path| lower_case(path))
            .collect();
        self.folders = wanted;
        self.replaced.clear();
        changes
    }
}

/// A disk that ignores case reports a name as it is stored, not as it was typed.
/// On other disks, a false match costs a look.
fn lower_case(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

/// A file's name in its real folder, and that of the file behind it if it is a symlink.
fn real_names(file: &Path) -> impl Iterator<Item = PathBuf> {
    let folder = file.parent().and_then(|folder| folder.canonicalize().ok());
    let in_folder = folder
        .zip(file.file_name())
        .map(|(folder, name)| folder.join(name));
    in_folder.into_iter().chain(file.canonicalize().ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use notify::event::{CreateKind, RemoveKind};

    #[test]
    fn a_files_own_folder_is_watched_and_again_once_replaced_and_case_is_ignored() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().canonicalize().unwrap().join("configs");
        std::fs::create_dir(&folder).unwrap();
        let files = [folder.join("hero.yaml")];
        let mut watches = Watches::new();
        let changes = watches.changes_for(&files);
        assert!(matches!(&changes[..], [PathOp::Watch(only, _)] if *only == folder));

        let created = |name: &str| {
            Event::new(EventKind::Create(CreateKind::File)).add_path(folder.join(name))
        };
        assert!(watches.note_event(&created("Hero.YAML")));
        assert!(!watches.note_event(&created("other.yaml")));
        assert!(watches.changes_for(&files).is_empty());

        assert!(watches.note_event(
            &Event::new(EventKind::Remove(RemoveKind::Folder)).add_path(folder.clone())
        ));
        let changes = watches.changes_for(&files);
        assert!(
            matches!(&changes[..], [PathOp::Unwatch(old), PathOp::Watch(new, _)] if *old == folder && *new == folder)
        );
    }
}
