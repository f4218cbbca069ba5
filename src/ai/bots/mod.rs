//! Playing in real time. A `mind` runs a `behaviour` tree, whose `pilot` has the explorer search a
//! little in each tick, guided by a `graph` of the surfaces.

mod activity;
mod behaviour;
mod cache;
mod estimate;
mod graph;
mod imagining;
mod mind;
mod pilot;
mod places;
mod plan;
mod surface_graph;
mod trial;
mod waypoints;

pub use activity::{Activity, Destination};
pub(crate) use behaviour::{Behaviour, Landmark, Tree};
pub(crate) use cache::{MindCache, Thinker};
pub(crate) use mind::{Crowd, Mind};
pub use surface_graph::{Link, LinkKind, SurfaceGraph};
pub(crate) use waypoints::Waypoints;
