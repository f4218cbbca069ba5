//! A question that is being answered, a little at a time.

use crate::error::Error;

use std::fmt;

/// The work behind an answer.
pub(super) trait Work<Answer>: Send {
    /// Does one small piece, and returns whether that was the last.
    fn advance(&mut self) -> Result<bool, Error>;
    /// Simulated ticks, and the like of them in other work.
    fn spent(&self) -> u64;
    fn progress(&self) -> Progress;
    fn answer(&self) -> Answer;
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
    work: Box<dyn Work<Answer>>,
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
    pub(super) fn new(work: impl Work<Answer> + 'static) -> Self {
        Self {
            work: Box::new(work),
            ending: Ok(false),
        }
    }

    /// Works for about this many simulated ticks, and returns whether the answer is final.
    /// A simulated tick takes about a microsecond.
    ///
    /// # Errors
    /// If a script fails. Every later call gives the same error.
    pub fn work(&mut self, ticks: u64) -> Result<bool, Error> {
        let deadline = self.work.spent().saturating_add(ticks);
        while matches!(self.ending, Ok(false)) && self.work.spent() < deadline {
            self.ending = self.work.advance();
        }
        self.ending.clone()
    }

    /// It costs next to nothing.
    pub fn progress(&self) -> Progress {
        self.work.progress()
    }

    /// The answer as it stands.
    /// Until it is final, its status may be `Budget`, and a route may lack its windows.
    pub fn answer(&self) -> Answer {
        self.work.answer()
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
