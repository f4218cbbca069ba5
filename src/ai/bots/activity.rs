//! What the AI can be asked to do with a character, and what it is doing.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A place to send a character to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Destination {
    /// Any of the level's goals.
    Goal,
    /// The zone with this name.
    Zone(String),
    /// The place to stand that is nearest this point, in px, preferring one below it.
    Point([f64; 2]),
}

/// What the AI is doing with a character. It prints as a short label, which is empty for `Idle`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Activity {
    /// Nothing. A bot is idle for a moment at first, while its surface graph is begun.
    #[default]
    Idle,
    /// On the way to a [`Destination`], or running a `go_to` node.
    GoingTo,
    /// Running a `chase` node.
    Chasing,
    /// Running a `flee` node.
    Fleeing,
    /// Running a `patrol` node.
    Patrolling,
    /// Running a `wait` node.
    Waiting,
    /// It got to its [`Destination`]. A bot goes back to its tree in the next tick.
    Arrived,
    /// It found no way to its [`Destination`]. A bot goes back to its tree in the next tick.
    GaveUp,
}

impl fmt::Display for Activity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Idle => "",
            Self::GoingTo => "go to",
            Self::Chasing => "chase",
            Self::Fleeing => "flee",
            Self::Patrolling => "patrol",
            Self::Waiting => "wait",
            Self::Arrived => "arrived",
            Self::GaveUp => "gave up",
        })
    }
}
