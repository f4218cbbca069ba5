//! The solver, the surface graph, the planner, bots and the runner. Their output is buttons.
//! They plan with the real tick, and know nothing of files or of any particular script.

mod ballistic;
mod behaviour;
mod graph;
mod guide;
mod key;
mod pilot;
mod polish;
mod reach;
mod runner;
mod search;
mod step;
mod surfaces;
mod waypoints;
mod window;

pub use ballistic::{Ballistic, Leap};
pub(crate) use behaviour::{Behaviour, Brain, Landmark, Senses};
pub(crate) use graph::{Graph, LinkKind};
pub(crate) use guide::Target;
pub(crate) use pilot::Pilot;
pub(crate) use reach::{DEFAULT_BUDGET, Question, Reach, Status, reach};
pub(crate) use runner::{Runner, Stride};
pub(crate) use step::Simulator;
pub(crate) use waypoints::Waypoints;
