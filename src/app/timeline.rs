//! The recent past, to rewind through.

use crate::draw::Puff;
use crate::sim::Input;
use crate::sim::Tape;
use crate::tools::Actor;
use crate::tools::PressWatcher;
use std::collections::VecDeque;
use std::rc::Rc;

/// Seconds that can be rewound.
const REMEMBERED: f64 = 90.0;

/// An actor, with what it takes to draw it.
#[derive(Clone)]
pub(super) struct Pose {
    pub actor: Actor,
    pub clip: Option<Rc<str>>,
    pub puff: Option<Puff>,
    /// It has just respawned, so it must not be drawn sliding there.
    pub appeared: bool,
}

impl Pose {
    pub fn new(actor: Actor) -> Self {
        Self {
            actor,
            clip: None,
            puff: None,
            appeared: true,
        }
    }
}

/// Everything after one tick.
#[derive(Clone)]
pub(super) struct Record {
    pub tick: u64,
    /// The input that led here.
    pub input: Input,
    pub player: Pose,
    pub bots: Vec<Pose>,
    pub presses: PressWatcher,
    /// The ticks on which the clock started and, at a goal, stopped.
    pub clock: (u64, Option<u64>),
}

pub(super) struct Timeline {
    /// Never empty.
    pub records: VecDeque<Record>,
    /// The record on show. Those after it are a future that a rewind has left.
    cursor: usize,
    /// Every input since tick 0, which reaches further back than the records.
    tape: Tape,
    capacity: usize,
}

impl Timeline {
    pub fn new(first: Record, rate: f64) -> Self {
        Self {
            records: [first].into(),
            cursor: 0,
            tape: Tape::default(),
            capacity: (REMEMBERED * rate) as usize,
        }
    }

    pub fn now(&self) -> &Record {
        &self.records[self.cursor]
    }

    /// From the present backwards.
    pub fn past(&self) -> impl ExactSizeIterator<Item = &Record> + DoubleEndedIterator + Clone {
        self.records.range(..=self.cursor).rev()
    }

    /// How many ticks the present is behind the latest.
    pub fn behind(&self) -> usize {
        self.records.len() - 1 - self.cursor
    }

    pub fn seek(&mut self, ticks: isize) {
        self.cursor = self
            .cursor
            .saturating_add_signed(ticks)
            .min(self.records.len() - 1);
    }

    /// Goes on from the present, in place of any future.
    pub fn push(&mut self, record: Record) {
        self.tape.resize(self.now().tick);
        self.tape.push(record.input, 1);
        self.records.truncate(self.cursor + 1);
        if self.records.len() == self.capacity {
            self.records.pop_front();
        }
        self.records.push_back(record);
        self.cursor = self.records.len() - 1;
    }

    /// The inputs that lead to the present.
    pub fn tape(&self) -> Tape {
        let mut tape = self.tape.clone();
        tape.resize(self.now().tick);
        tape
    }
}
