//! Letting the AI play, and asking it for routes.

use crate::arguments::{List, optional_text, required};
use crate::hosted::{PronkGame, lending, on_game};
use crate::status::PronkStatus;
use crate::values::{PronkInput, PronkLine, PronkVector};
use pronk::{Activity, Destination, Question, RouteStatus};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// What the AI is doing with an actor, or how its last trip ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum PronkActivity {
    Idle = 0,
    GoingTo = 1,
    Chasing = 2,
    Fleeing = 3,
    Patrolling = 4,
    Waiting = 5,
    Arrived = 6,
    GaveUp = 7,
}

/// How a search for a route ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PronkRouteStatus {
    /// The inputs arrive alive.
    Found = 0,
    /// So do these, but a jump is tighter than was asked for.
    Tight = 1,
    /// None was found, which is not a proof that there is none.
    Exhausted = 2,
    /// The budget ran out, so the answer is unknown.
    Budget = 3,
}

/// The answer of pronk_actor_find_route.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PronkRoute {
    /// One for each tick: to the goal, or else to the closest approach.
    pub inputs: *const PronkInput,
    pub count: usize,
    /// A sentence or two.
    pub summary: *const c_char,
    pub status: PronkRouteStatus,
}

/// Lets the AI play it until it gets to the zone of this name, or gives up. With a null `zone`, to any goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_send_to_zone(
    game: *mut PronkGame,
    actor: u64,
    zone: *const c_char,
) -> PronkStatus {
    on_game(game, |game| {
        let destination = match unsafe { optional_text("zone", zone) }? {
            Some(name) => Destination::Zone(name.to_owned()),
            None => Destination::Goal,
        };
        Ok(game.send_to(actor.into(), destination)?)
    })
}

/// Likewise, to the place to stand that is nearest this point.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_send_to_point(
    game: *mut PronkGame,
    actor: u64,
    x: f64,
    y: f64,
) -> PronkStatus {
    on_game(game, |game| {
        Ok(game.send_to(actor.into(), Destination::Point([x, y]))?)
    })
}

/// A character goes back to what is held, and a bot to its tree.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_clear_destination(game: *mut PronkGame, actor: u64) -> PronkStatus {
    on_game(game, |game| Ok(game.clear_destination(actor.into())?))
}

/// Reads what the AI is doing with it.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_activity(
    game: *mut PronkGame,
    actor: u64,
    activity: Option<&mut MaybeUninit<PronkActivity>>,
) -> PronkStatus {
    on_game(game, |game| {
        required("activity", activity)?.write(match game.actor(actor.into())?.activity() {
            Activity::GoingTo => PronkActivity::GoingTo,
            Activity::Chasing => PronkActivity::Chasing,
            Activity::Fleeing => PronkActivity::Fleeing,
            Activity::Patrolling => PronkActivity::Patrolling,
            Activity::Waiting => PronkActivity::Waiting,
            Activity::Arrived => PronkActivity::Arrived,
            Activity::GaveUp => PronkActivity::GaveUp,
            _ => PronkActivity::Idle,
        });
        Ok(())
    })
}

/// The positions that the AI plans to take it through, one for each tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_path(
    game: *mut PronkGame,
    actor: u64,
    points: *mut PronkVector,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    on_game(game, |game| {
        let list = unsafe { List::new(points, capacity, count) }?;
        list.fill(game.actor(actor.into())?.path(), PronkVector::from);
        Ok(())
    })
}

/// Searches for inputs that take it to the goal of this name, or with a null `goal` to any. It changes nothing, and
/// may take seconds. `budget` is in simulated ticks and `min_window` in ticks, and 0 leaves either at its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_find_route(
    game: *mut PronkGame,
    actor: u64,
    goal: *const c_char,
    budget: u64,
    min_window: u32,
    route: Option<&mut MaybeUninit<PronkRoute>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let route = required("route", route)?;
        let mut question = Question::default();
        if let Some(goal) = unsafe { optional_text("goal", goal) }? {
            question = question.goal(goal);
        }
        if budget > 0 {
            question = question.budget(budget);
        }
        if min_window > 0 {
            question = question.min_window(min_window.into());
        }
        let found = game.find_route(actor.into(), &question)?;
        let loan = loans.route.renew();
        route.write(PronkRoute {
            inputs: loan.inputs(&found.inputs),
            count: found.inputs.len(),
            summary: loan.text(&found.to_string()),
            status: match found.status {
                RouteStatus::Found => PronkRouteStatus::Found,
                RouteStatus::Tight => PronkRouteStatus::Tight,
                RouteStatus::Exhausted => PronkRouteStatus::Exhausted,
                _ => PronkRouteStatus::Budget,
            },
        });
        Ok(())
    })
}

/// For a debug view: builds a tick's worth more of its surface graph, and says whether that is complete.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_build_surface_graph(
    game: *mut PronkGame,
    actor: u64,
    complete: Option<&mut MaybeUninit<bool>>,
) -> PronkStatus {
    on_game(game, |game| {
        required("complete", complete)?.write(game.build_surface_graph(actor.into())?);
        Ok(())
    })
}

/// For a debug view: the stretches where it can stand, and then its flights between them, as far as they are built.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_surface_graph(
    game: *mut PronkGame,
    actor: u64,
    lines: *mut PronkLine,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(lines, capacity, count) }?;
        let graph = game.surface_graph(actor.into())?;
        let loan = loans.surface_graph.renew();
        let paths = graph.links.iter().map(|link| &link.path);
        let flights = paths.filter(|path| !path.is_empty());
        list.fill(graph.sections.iter().chain(flights), |points| {
            loan.line(points.iter().copied())
        });
        Ok(())
    })
}
