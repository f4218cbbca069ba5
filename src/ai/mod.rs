//! The solver, the explorer, and what it serves: routes, surveys and bots. Their output is buttons.
//! They plan with the real tick, and know nothing of files or of any particular script.

mod ballistic;
mod bots;
mod diagnosis;
mod easing;
mod explorer;
mod facts;
mod guide;
mod inquiry;
mod movers;
mod needs;
mod packing;
mod proof;
mod question;
mod reach;
mod route;
mod setting;
mod simulator;
mod strokes;
mod surface_finder;
mod surfaces;
mod survey;
mod surveyor;
mod table;
mod target;
mod threads;
mod traps;
mod variation;
mod windows;

pub use ballistic::{Ballistic, Leap};
pub use bots::{Activity, Destination, Link, LinkKind, SurfaceGraph};
pub(crate) use bots::{Behaviour, Crowd, Landmark, Mind, MindCache, Thinker, Tree, Waypoints};
pub use inquiry::{Inquiry, Progress};
pub use question::Question;
pub(crate) use reach::start_route_search;
pub use route::{Approach, Miss, Route, RouteJump, RoutePress, RouteStatus};
pub(crate) use setting::Subject;
pub use survey::{Gates, Stretch, Survey, SurveyStatus, Trap};
pub(crate) use surveyor::start_survey;
