//! A question that is being answered, a little at a time.
//!
//! The work is an `async` function, so that it reads straight through and can still stop anywhere.
//! No runtime is involved: `Inquiry::work` polls it, and it waits for nothing but the next slice.

use crate::error::Error;

use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

/// What both an `Inquiry` and its work see.
#[derive(Clone)]
pub(super) struct Shared<T>(Arc<Mutex<T>>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(Mutex::new(value)))
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone)]
pub(super) struct Meter {
    pub progress: Progress,
    /// Simulated ticks, and the like of them in other work.
    pub spent: u64,
    /// Of the present slice.
    pub deadline: u64,
}

impl Shared<Meter> {
    /// Waits for the next slice, if this one is used up.
    pub async fn pause(&self) {
        let has_time = |meter: &Meter| meter.spent < meter.deadline;
        poll_fn(|_| match has_time(&self.lock()) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        })
        .await;
    }
}

/// A search for a [`Route`](super::Route) or a [`Survey`](super::Survey), to be spread over frames
/// or sent to a thread.
///
/// It has its own copy of the character and the level, so the game can go on, and reload.
/// The answer is the same however the work is cut up.
///
/// ```
/// # use pronk::{Game, Project, Question};
/// # let mut game = Game::open(Project::embedded(), "assists", 60)?;
/// # let hero = game.add("hero")?;
/// let mut inquiry = game.start_route_search(hero, &Question::default())?;
/// while !inquiry.work(5_000)? {
///     println!("{}", inquiry.progress());
/// }
/// assert!(inquiry.answer().arrives());
/// # Ok::<(), pronk::Error>(())
/// ```
pub struct Inquiry<Answer> {
    work: Pin<Box<dyn Future<Output = Result<(), Error>> + Send>>,
    meter: Shared<Meter>,
    /// Given the simulated ticks so far.
    answer: Box<dyn Fn(u64) -> Answer + Send>,
    /// Whether it is over, or else why it can't go on.
    ending: Result<bool, Error>,
}

/// How far an [`Inquiry`] has got. It prints as a short label.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// So far.
    /// The question's budget is the most that there can be, and most answers come long before.
    pub simulated_ticks: u64,
    /// The nearest that it has come to the goal, in px.
    /// It is 0 once a route is known, and infinite before the search begins or without a goal.
    pub distance: f64,
    /// The share of the level's ground that it has stood on, from 0 to 1.
    pub explored: f64,
}

impl fmt::Display for Progress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{:.0}% of the ground reached",
            self.explored * 100.0
        )?;
        if self.distance == 0.0 {
            formatter.write_str(", and the goal")?;
        } else if self.distance.is_finite() {
            write!(formatter, ", {:.0} px from the goal", self.distance)?;
        }
        Ok(())
    }
}

impl<Answer> fmt::Debug for Inquiry<Answer> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_tuple("Inquiry")
            .field(&self.progress())
            .finish()
    }
}

impl<Answer> Inquiry<Answer> {
    pub(super) fn new(
        meter: Shared<Meter>,
        answer: impl Fn(u64) -> Answer + Send + 'static,
        work: impl Future<Output = Result<(), Error>> + Send + 'static,
    ) -> Self {
        Self {
            work: Box::pin(work),
            meter,
            answer: Box::new(answer),
            ending: Ok(false),
        }
    }

    /// Works for about this many simulated ticks, and returns whether the answer is final.
    /// A simulated tick takes about a microsecond.
    ///
    /// # Errors
    /// If a script fails. Every later call gives the same error.
    pub fn work(&mut self, ticks: u64) -> Result<bool, Error> {
        let deadline = self.meter.lock().spent.saturating_add(ticks);
        self.meter.lock().deadline = deadline;
        let mut context = Context::from_waker(Waker::noop());
        if matches!(self.ending, Ok(false))
            && let Poll::Ready(ending) = self.work.as_mut().poll(&mut context)
        {
            self.ending = ending.map(|()| true);
        }
        self.ending.clone()
    }

    /// It costs next to nothing.
    pub fn progress(&self) -> Progress {
        self.meter.lock().progress
    }

    /// The answer as it lately stood.
    /// Until it is final, its status may be `Budget`, and a route may lack its windows.
    pub fn answer(&self) -> Answer {
        (self.answer)(self.progress().simulated_ticks)
    }

    /// Does all the work that is left.
    ///
    /// # Errors
    /// If a script fails.
    pub fn finish(mut self) -> Result<Answer, Error> {
        self.work(u64::MAX)?;
        Ok(self.answer())
    }
}
