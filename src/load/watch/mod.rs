//! Noticing saves, however the editor makes them.
//!
//! A rename-save ends a watch on a file, so its folder is watched instead. No folder above that is:
//! macOS would then report all that happens on the disk. A swap further up, network drives, hard
//! links and refused watches give no events, so the files are always polled as well. Either only
//! prompts a look: the contents decide.

mod events;
mod poll;

use super::disk::{digest, digest_of};
use super::project::Project;
use events::Watches;
use poll::Poll;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A save is over once its files have been quiet for this long.
const QUIET: Duration = Duration::from_millis(30);
/// A file that is empty or gone is most likely halfway through a save.
/// After this long, it is believed.
const PATIENCE: Duration = Duration::from_millis(250);
/// Files that never go quiet get a look after this long.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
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

    /// True once for each save that changed a file's contents.
    /// It doesn't block, so call it every frame.
    pub fn changed(&mut self) -> bool {
        let now = Instant::now();
        // A file may have changed between its loading and its watch, so new files get a look too.
        let has_new_files = !self.project.reads().keys().eq(&self.poll.files);
        if has_new_files {
            self.follow_files();
        }
        let has_events = self.watches.take_events();
        let has_new_stamps = self.poll.advance(now);
        if has_new_stamps && !has_events && self.activity.is_none() {
            // The watches may be on folders that have been moved away.
            self.watches.distrust();
        }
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
