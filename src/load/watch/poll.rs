//! Polling, for the changes that give no events.

use crate::load::disk::digest_of;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// Each file is polled this often.
const POLL: Duration = Duration::from_millis(250);
/// Bytes. A poll reads files up to this size, since some disks keep times too coarsely to tell two
/// saves apart.
const SMALL_FILE: u64 = 64 << 10;

/// Checks the files in turn, a few on each call, so that a slow drive doesn't hold up one frame for
/// them all.
pub(super) struct Poll {
    pub files: Vec<PathBuf>,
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
    pub fn new(files: Vec<PathBuf>) -> Self {
        let stamps = files.iter().map(|file| Stamp::of(file)).collect();
        Self {
            files,
            stamps,
            next: 0,
            last_turn: Instant::now(),
        }
    }

    /// Checks the files whose turn has come, and says whether any differs from its last turn.
    pub fn advance(&mut self, now: Instant) -> bool {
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
