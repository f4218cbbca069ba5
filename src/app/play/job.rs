//! Long work beside play, as slices that each give some news.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

/// Simulated ticks in a slice: about a millisecond, which fits between two frames.
pub(super) const SLICE: u64 = 1_000;

/// Where slices are worked.
#[derive(Clone, Copy, Default)]
pub(crate) enum Pace {
    #[default]
    OwnThread,
    /// By whoever asks for news, up to this moment. A page has no threads.
    #[cfg_attr(not(feature = "panel"), allow(dead_code, reason = "only a page does"))]
    Until(Instant),
}

enum Source<News> {
    /// Dropping it stops the thread.
    Thread(Receiver<News>),
    Slices(Box<dyn Iterator<Item = News>>),
}

/// One piece of work at a time. News comes only from the one that is open.
pub(super) struct Job<News> {
    open: Option<Source<News>>,
    thread: Option<JoinHandle<()>>,
}

impl<News> Default for Job<News> {
    fn default() -> Self {
        Self {
            open: None,
            thread: None,
        }
    }
}

impl<News: Send + 'static> Job<News> {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// The last thread must be gone before the next starts, so that a drag can't pile them up.
    pub fn can_start(&self) -> bool {
        !self.is_open() && self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn start(&mut self, pace: Pace, mut slices: impl Iterator<Item = News> + Send + 'static) {
        self.open = Some(match pace {
            Pace::Until(_) => Source::Slices(Box::new(slices)),
            Pace::OwnThread => {
                let (sender, receiver) = mpsc::channel();
                let work = move || _ = slices.try_for_each(|news| sender.send(news));
                self.thread = thread::Builder::new().spawn(work).ok();
                Source::Thread(receiver)
            }
        });
    }

    pub fn stop(&mut self) {
        self.open = None;
    }

    /// The next news, if there is any yet. After the last, the job is no longer open.
    pub fn news(&mut self, pace: Pace) -> Option<News> {
        let news = match (self.open.as_mut()?, pace) {
            (Source::Thread(receiver), _) => match receiver.try_recv() {
                Err(TryRecvError::Empty) => return None,
                received => received.ok(),
            },
            (_, Pace::Until(deadline)) if Instant::now() >= deadline => return None,
            (Source::Slices(slices), _) => slices.next(),
        };
        if news.is_none() {
            self.stop();
        }
        news
    }
}
