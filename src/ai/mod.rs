//! The solver, the surface graph, the planner and bots. Their output is buttons.
//! They plan with the real tick, and know nothing of files or of any particular script.

mod activity;
mod ballistic;
mod behaviour;
mod cache;
mod draft;
mod frontier;
mod graph;
mod guide;
mod jump_window;
mod key;
mod mind;
mod moves;
mod pilot;
mod places;
mod plan;
mod polish;
mod reach;
mod route;
mod search;
mod simulator;
mod surface_graph;
mod surfaces;
mod target;
mod trial;
mod waypoints;

pub use activity::{Activity, Destination};
pub use ballistic::{Ballistic, Leap};
pub(crate) use behaviour::{Behaviour, Landmark, Tree};
pub(crate) use cache::MindCache;
pub(crate) use mind::Mind;
pub(crate) use reach::reach;
pub use route::{Approach, Question, Route, RouteJump, RouteStatus};
pub use surface_graph::{Link, LinkKind, SurfaceGraph};
pub(crate) use waypoints::Waypoints;
