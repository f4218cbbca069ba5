//! The system's events for every folder on the way to some files.

use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, PathOp, RecommendedWatcher, Watcher as _};
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

/// Linux gives up on a path after this many symlinks.
pub(crate) const MOST_LINKS: usize = 40;

/// The system's watches on the folders that lead to some files.
pub(super) struct Watches {
    /// `None` if the system refused a watcher.
    system: Option<RecommendedWatcher>,
    events: Receiver<notify::Result<Event>>,
    /// Every folder, link and file on the way to the files, in lower case.
    steps: BTreeSet<PathBuf>,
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
            steps: BTreeSet::new(),
            folders: BTreeSet::new(),
            replaced: BTreeSet::new(),
        }
    }

    /// Whether anything has happened on the way to the files.
    pub fn take_events(&mut self) -> bool {
        let mut matters = false;
        while let Ok(event) = self.events.try_recv() {
            matters |= match event {
                Ok(event) if !event.need_rescan() => self.note_event(&event),
                // Events were lost, so anything may have happened.
                _ => {
                    self.replaced = self.folders.clone();
                    true
                }
            };
        }
        matters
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
            .filter(|path| self.steps.contains(path))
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
        let steps: BTreeSet<PathBuf> = files.iter().flat_map(|file| steps_to(file)).collect();
        let parents: BTreeSet<&Path> = steps.iter().filter_map(|step| step.parent()).collect();
        let wanted: BTreeSet<PathBuf> = parents
            .into_iter()
            .filter(|folder| folder.is_dir())
            .map(Path::to_owned)
            .collect();
        let kept = &(&self.folders & &wanted) - &self.replaced;
        let ended = self.folders.difference(&kept).map(PathOp::unwatch);
        let begun = wanted.difference(&kept).map(PathOp::watch_non_recursive);
        let changes = ended.chain(begun).collect();
        self.steps = steps.iter().map(|step| lower_case(step)).collect();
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

/// Follows a path as the system would, and gives each step by its real name.
fn steps_to(file: &Path) -> Vec<PathBuf> {
    let mut steps = Vec::new();
    let mut here = PathBuf::new();
    let mut rest = file.to_owned();
    let mut links = 0;
    while let Some(part) = rest.components().next() {
        let mut after: PathBuf = rest.components().skip(1).collect();
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = here.pop(),
            _ => {
                here.push(part);
                steps.push(here.clone());
                if links < MOST_LINKS
                    && let Ok(target) = here.read_link()
                {
                    links += 1;
                    here.pop();
                    after = target.join(after);
                }
            }
        }
        rest = after;
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;
    use notify::event::{CreateKind, RemoveKind};

    #[test]
    fn only_a_replaced_folder_is_watched_again_and_case_is_ignored() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().canonicalize().unwrap().join("configs");
        std::fs::create_dir(&folder).unwrap();
        let files = [folder.join("hero.yaml")];
        let mut watches = Watches::new();
        assert!(!watches.changes_for(&files).is_empty());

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
