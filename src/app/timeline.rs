//! The recent past, to draw from and to rewind through.

use crate::draw::Puff;
use crate::{Actor, Input, Snapshot};
use std::collections::VecDeque;

/// Everything after one tick.
pub(super) struct Record {
    pub snapshot: Snapshot,
    pub puffs: Vec<Puff>,
    pub stopwatch: Stopwatch,
}

impl Record {
    /// The trace's, which is that of the first actor.
    pub fn hash(&self) -> u64 {
        self.snapshot
            .actors()
            .next()
            .map_or(0, |player| player.hash())
    }

    pub fn tick(&self) -> u64 {
        self.snapshot.tick_count()
    }
}

/// Times the player from the first move to a goal. Both fields are ticks.
#[derive(Clone, Copy, Default)]
pub(super) struct Stopwatch {
    pub started: u64,
    pub stopped: Option<u64>,
}

impl Stopwatch {
    /// Follows the tick that has brought the player to `tick`.
    pub fn watch(&mut self, player: Actor, tick: u64) {
        let is_waiting = self.started + 1 == tick && self.stopped.is_none();
        if player.events().contains("die") {
            *self = Self {
                started: tick,
                stopped: None,
            };
        } else if player.events().contains("goal") {
            self.stopped.get_or_insert(tick);
        } else if is_waiting && player.input() == Input::default() {
            self.started = tick;
        }
    }
}

pub(super) struct Timeline {
    /// Never empty.
    records: VecDeque<Record>,
    /// The record on show. Those after it are a future that a rewind has left.
    cursor: usize,
    capacity: usize,
}

impl Timeline {
    /// It remembers `ticks` ticks before the present.
    pub fn new(first: Snapshot, ticks: usize) -> Self {
        let mut timeline = Self {
            records: VecDeque::new(),
            cursor: 0,
            capacity: ticks + 1,
        };
        timeline.restart(first);
        timeline
    }

    pub fn restart(&mut self, first: Snapshot) {
        self.records.clear();
        self.records.push_back(Record {
            snapshot: first,
            puffs: Vec::new(),
            stopwatch: Stopwatch::default(),
        });
        self.cursor = 0;
    }

    pub fn now(&self) -> &Record {
        &self.records[self.cursor]
    }

    /// Returns the snapshot that was there.
    pub fn replace_now(&mut self, snapshot: Snapshot) -> Snapshot {
        std::mem::replace(&mut self.records[self.cursor].snapshot, snapshot)
    }

    /// From the present backwards.
    pub fn past(&self) -> impl ExactSizeIterator<Item = &Record> {
        self.records.range(..=self.cursor).rev()
    }

    /// How many ticks the present is behind the latest.
    pub fn behind(&self) -> usize {
        self.records.len() - 1 - self.cursor
    }

    /// Moves the present, as far as there are records.
    pub fn seek(&mut self, ticks: isize) {
        let wanted = self.cursor.saturating_add_signed(ticks);
        self.cursor = wanted.min(self.records.len() - 1);
    }

    /// Goes on from the present, in place of any future.
    pub fn push(&mut self, record: Record) {
        self.records.truncate(self.cursor + 1);
        if self.records.len() == self.capacity {
            self.records.pop_front();
        }
        self.records.push_back(record);
        self.cursor = self.records.len() - 1;
    }
}
