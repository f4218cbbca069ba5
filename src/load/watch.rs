//! Noticing saves, however the editor makes them.
//!
//! A rename-save ends a watch on a file, and a swapped folder ends a watch on that folder. So every folder on
//! the way to a file is watched, through symlinks too. Network drives, hard links and refused watches give no
//! events, so the files are always polled as well. Either only prompts a look: the contents decide.

use super::project::{Project, digest, digest_of};
use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, PathOp, RecommendedWatcher, Watcher as _};
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant, SystemTime};

/// Linux gives up on a path after this many symlinks.
pub(crate) const MOST_LINKS: usize = 40;
/// A save is over once its files have been quiet for this long.
const QUIET: Duration = Duration::from_millis(30);
/// A file that is empty or gone is most likely halfway through a save. After this long, it is believed.
const PATIENCE: Duration = Duration::from_millis(250);
/// Files that never go quiet get a look after this long.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// Each file is polled this often.
const POLL: Duration = Duration::from_millis(250);
/// Bytes. A poll reads files up to this size, since some disks keep times too coarsely to tell two saves apart.
const SMALL_FILE: u64 = 64 << 10;

/// Tells a game when the files that a [`Project`] has loaded have changed.
pub struct Watcher {
    project: Project,
    watches: Watches,
    poll: Poll,
    /// Signs of a save that have not been looked into.
    activity: Option<Activity>,
}

#[derive(Clone, Copy)]
struct Activity {
    first: Instant,
    last: Instant,
}

impl std::fmt::Debug for Watcher {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Watcher")
            .field("files", &self.poll.files)
            .finish_non_exhaustive()
    }
}

impl Watcher {
    /// Watches all that `project` has loaded, and all that it loads later.
    pub fn new(project: &Project) -> Self {
        Self {
            project: project.clone(),
            watches: Watches::new(),
            poll: Poll::new(Vec::new()),
            activity: None,
        }
    }

    /// True once for each save that changed a file's contents. It doesn't block, so call it every frame.
    pub fn changed(&mut self) -> bool {
        let now = Instant::now();
        // A file may have changed between its loading and its watch, so new files get a look too.
        let has_new_files = !self.project.reads().keys().eq(&self.poll.files);
        if has_new_files {
            self.follow_files();
        }
        let has_events = self.watches.take_events();
        let has_new_stamps = self.poll.advance(now);
        if has_new_files || has_events || has_new_stamps {
            self.activity
                .get_or_insert(Activity {
                    first: now,
                    last: now,
                })
                .last = now;
        }
        let Some(Activity { first, last }) = self.activity else {
            return false;
        };
        if now - last < QUIET && now - first < LONGEST_WAIT {
            return false;
        }
        self.follow_files();
        self.look(now - first)
    }

    fn follow_files(&mut self) {
        let files: Vec<PathBuf> = self.project.reads().keys().cloned().collect();
        self.watches.follow(&files);
        self.poll = Poll::new(files);
    }

    /// Compares the files with what was loaded, `waited` after the first sign of a save.
    fn look(&mut self, waited: Duration) -> bool {
        let mut reads = self.project.reads();
        let mut changes = Vec::new();
        for (path, known) in reads.iter_mut() {
            let current = digest_of(path);
            if current == *known {
                continue;
            }
            let is_empty_or_gone = current.is_none_or(|current| current == digest(&[]));
            if is_empty_or_gone && waited < PATIENCE {
                return false;
            }
            changes.push((known, current));
        }
        self.activity = None;
        let has_changed = !changes.is_empty();
        for (known, current) in changes {
            *known = current;
        }
        has_changed
    }
}

/// Checks the files in turn, a few on each call, so that a slow drive doesn't hold up one frame for them all.
struct Poll {
    files: Vec<PathBuf>,
    stamps: Vec<Option<Stamp>>,
    /// The file whose turn is next, and when the last turn was.
    next: usize,
    last_turn: Instant,
}

/// What can be learnt cheaply about a file's contents.
#[derive(PartialEq)]
enum Stamp {
    Small {
        digest: u64,
    },
    Large {
        size: u64,
        modified: Option<SystemTime>,
    },
}

impl Stamp {
    fn of(file: &Path) -> Option<Self> {
        let metadata = file.metadata().ok()?;
        if metadata.len() <= SMALL_FILE {
            return Some(Self::Small {
                digest: digest_of(file)?,
            });
        }
        Some(Self::Large {
            size: metadata.len(),
            modified: metadata.modified().ok(),
        })
    }
}

impl Poll {
    fn new(files: Vec<PathBuf>) -> Self {
        let stamps = files.iter().map(|file| Stamp::of(file)).collect();
        Self {
            files,
            stamps,
            next: 0,
            last_turn: Instant::now(),
        }
    }

    /// Checks the files whose turn has come, and says whether any differs from its last turn.
    fn advance(&mut self, now: Instant) -> bool {
        let count = self.files.len();
        let mut differs = false;
        for _ in 0..count {
            let turn = self.last_turn + POLL / count as u32;
            if turn > now {
                return differs;
            }
            self.last_turn = turn;
            let stamp = Stamp::of(&self.files[self.next]);
            differs |= stamp != self.stamps[self.next];
            self.stamps[self.next] = stamp;
            self.next = (self.next + 1) % count;
        }
        // Every file has had a turn, so any more that were due are not owed.
        self.last_turn = now;
        differs
    }
}

/// The system's watches on the folders that lead to some files.
struct Watches {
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
    fn new() -> Self {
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
    fn take_events(&mut self) -> bool {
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

    /// Changes only the watches that must change, and all at once: on macOS each change restarts the stream.
    fn follow(&mut self, files: &[PathBuf]) {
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

/// A disk that ignores case reports a name as it is stored, not as it was typed. On other disks, a false match costs a look.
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
                if let Some(target) = here.read_link().ok().filter(|_| links < MOST_LINKS) {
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
