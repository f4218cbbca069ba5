//! The solver, the explorer, and what it serves: routes, surveys and bots. Their output is buttons.
//! They plan with the real tick, and know nothing of files or of any particular script.

mod activity;
mod audit;
mod ballistic;
mod behaviour;
mod cache;
mod draft;
mod explorer;
mod graph;
mod guide;
mod inquiry;
mod loosening;
mod mind;
mod pilot;
mod places;
mod plan;
mod polish;
mod question;
mod reach;
mod route;
mod setting;
mod simulator;
mod surface_finder;
mod surface_graph;
mod surfaces;
mod survey;
mod surveyor;
mod target;
mod traps;
mod trial;
mod waypoints;
mod windows;

pub use activity::{Activity, Destination};
pub use ballistic::{Ballistic, Leap};
pub(crate) use behaviour::{Behaviour, Landmark, Tree};
pub(crate) use cache::{MindCache, Thinker};
pub use inquiry::{Inquiry, Progress};
pub(crate) use mind::{Crowd, Mind};
pub use question::Question;
pub(crate) use reach::start_route_search;
pub use route::{Approach, Route, RouteJump, RoutePress, RouteStatus};
pub(crate) use setting::Subject;
pub use surface_graph::{Link, LinkKind, SurfaceGraph};
pub use survey::{Gates, Stretch, Survey, SurveyStatus, Trap};
pub(crate) use surveyor::start_survey;
pub(crate) use waypoints::Waypoints;
